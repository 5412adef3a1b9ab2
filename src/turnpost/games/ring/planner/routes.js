// Routes, as board/routes.py finds them and forecast/routes.py times them.

const costOf = (hex, rope) => atlas.cells[hex][rope ? "roped" : "cost"];

const bars = (bound, hex) => bound.hexes.includes(hex) !== bound.outside;

// For each hex from which the goal can be reached, the points to enter it and go on there.
function spread(goal, avoid, rope) {
  const field = new Map();
  const waiting = [[goal]];
  for (let points = 0; points < waiting.length; points++) {
    for (const hex of waiting[points] ?? []) {
      if (field.has(hex) || avoid.has(hex) || !costOf(hex, rope)) continue;
      field.set(hex, points + costOf(hex, rope));
      (waiting[field.get(hex)] ??= []).push(...neighbours(hex));
    }
  }
  return field;
}

function descend(start, goal, field) {
  const way = [];
  for (let here = start; here !== goal; way.push(here)) {
    const open = neighbours(here).filter((hex) => field.has(hex));
    if (!open.length) return null;
    const cheapest = Math.min(...open.map((hex) => field.get(hex)));
    here = least(open.filter((hex) => field.get(hex) === cheapest), (hex) => offLine(hex, start, goal));
  }
  return way;
}

// The cheapest way, without its start, or null. If every way is barred, it is the direct one.
const found = new Map();
function cheapestWay(start, goal, rope, bounds = []) {
  const key = [start, goal, rope, ...bounds.map((bound) => bound.why)].join();
  if (!found.has(key)) {
    const barred = new Set(Object.keys(atlas.cells).filter((hex) => bounds.some((bound) => bars(bound, hex))));
    const direct = descend(start, goal, spread(goal, new Set(), rope));
    const round = direct?.some((hex) => barred.has(hex)) && descend(start, goal, spread(goal, barred, rope));
    found.set(key, round || direct);
  }
  return found.get(key);
}

// How many turns from now it enters each hex. It can always make one a turn.
function timed(way, { points, later, rope }) {
  let turn = 0, spent = 0;
  return way.map((hex) => {
    const cost = costOf(hex, rope);
    if (spent && spent + cost > points) [turn, points, spent] = [turn + 1, later, 0];
    spent += cost;
    return turn;
  });
}
