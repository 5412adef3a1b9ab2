// The plan, and what its orders say, cost and come to. Every price is from Python's tables.

// Each is { stack, names, mode, hexes, byPath, choice, condition }.
let plan = [];
const LONGEST_PATH = 40;

const units = new Map(data.stacks.flatMap((stack) => stack.units).map((unit) => [unit.name, unit]));
const stackOf = (order) => data.stacks[order.stack];
const modesFor = (order) => stackOf(order).modes.filter(({ able }) => order.names.every((name) => able.includes(name)));
const modeOf = (order) => modesFor(order).find(({ name }) => name === order.mode);
const choiceOf = (order) => modeOf(order).choices[order.choice];
const hasRope = (order) => order.names.some((name) => units.get(name).rope);
const written = () => plan.filter(isWhole);
const orderFor = (name) => written().find(({ names }) => names.includes(name));

function isWhole(order) {
  const mode = order.names.length > 0 && modeOf(order);
  return Boolean(mode && (mode.aim === "choice" ? choiceOf(order) : order.hexes.length && wayOf(order).way));
}

function wording(order) {
  const { hexes } = order;
  const aim = choiceOf(order)?.words ?? (hexes.length > 1 ? hexes.join("-") : atlas.cells[hexes[0]].goal);
  const from = modeOf(order).aim === "patrol" ? `between ${atlas.cells[stackOf(order).hex].goal} and ` : "";
  return [`${order.names.join(", ")}: ${order.mode} ${from}${aim}`.trim(), order.condition].filter(Boolean).join("; ");
}

function priceOf(order) {
  const mode = modeOf(order);
  const bare = choiceOf(order)?.cost ?? mode.cost + data.word * (order.hexes.length - 1);
  return bare + mode.each * (order.names.length - 1) + (mode.conditions[order.condition] ?? 0);
}

// What an order that is on the sheet already will cost once this plan's have replaced theirs.
function stillOwed({ cost, saved }) {
  const gone = Object.keys(saved).filter(orderFor);
  return isReplaced({ saved }) ? 0 : cost - sum(gone.map((name) => saved[name]));
}

const isReplaced = ({ saved }) => Object.keys(saved).length > 0 && Object.keys(saved).every(orderFor);
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const total = () => sum([...data.entered.map(stillOwed), ...written().map(priceOf)]);

// Those who are named, and whoever follows them and is sent nowhere else.
function partyOf(order) {
  const party = order.names.map((name) => units.get(name));
  for (const { name } of party) {
    party.push(...[...units.values()].filter((one) => one.follows === name && !party.includes(one) && !orderFor(one.name)));
  }
  return party;
}

function wayOf(order) {
  const start = stackOf(order).hex, rope = hasRope(order), { aim } = modeOf(order);
  let bounds = order.names.flatMap((name) => units.get(name).bounds);
  if (aim === "choice") return { bounds, way: choiceOf(order)[rope ? "roped" : "route"] };
  if (aim === "landing") return { bounds, way: order.hexes.every((hex) => costOf(hex, false)) ? order.hexes : null };
  if (order.hexes.length > 1) return { bounds, way: order.hexes.every((hex) => costOf(hex, rope)) ? order.hexes : null };
  bounds = bounds.filter((bound) => !(bound.yields && bars(bound, order.hexes[0])));
  const out = cheapestWay(start, order.hexes[0], rope, bounds);
  if (aim === "route" || !out) return { bounds, way: out };
  const round = [...out, ...(cheapestWay(order.hexes[0], start, rope, bounds) ?? [])];
  return { bounds, way: Array(Math.ceil(LONGEST_PATH / round.length)).fill(round).flat() };
}

// It has no turn of arrival.
const isEndless = (order) => ["Flee", "Patrol"].includes(order.mode);

// `track` is this turn's part of the way, and `turns` says when each hex that it may enter is reached.
function forecast(order) {
  const { way, bounds } = wayOf(order), party = partyOf(order);
  const slowest = (key) => Math.min(...party.map((unit) => unit[key]));
  const left = Math.min(...order.names.map((name) => units.get(name).left ?? slowest("points")));
  const pace = { points: left || slowest("points"), later: slowest("later"), rope: hasRope(order) };
  const met = bounds.filter((bound) => way.some((hex) => bars(bound, hex)));
  const stop = way.findIndex((hex) => met.some((bound) => bars(bound, hex)));
  const allowed = stop < 0 ? way : way.slice(0, stop);
  const flies = modeOf(order).aim === "landing";
  const turns = flies ? allowed.map(() => 0) : timed(allowed, pace);
  const track = allowed.slice(0, turns.lastIndexOf(0) + 1);
  return { allowed, turns, track, flies, deferred: !left && !flies, warnings: [...new Set(met.map(({ why }) => why))] };
}

// A tap on a hex. A path is carried on to it by the cheapest way, or cut back to it.
function aimAt(order, hex) {
  const start = stackOf(order).hex, { aim, choices } = modeOf(order);
  if (aim === "choice") {
    const near = (choice) => choice.words.endsWith(hex) || choice.route.includes(hex);
    if (choices.some(near)) order.choice = choices.findIndex(near);
  } else if (!costOf(hex, hasRope(order))) return; // a slip of the finger loses no goal
  else if (hex === start) order.hexes = [];
  else if (!order.byPath || aim !== "route") order.hexes = [hex];
  else if (order.hexes.includes(hex)) order.hexes.length = order.hexes.indexOf(hex) + 1;
  else order.hexes = [...order.hexes, ...(cheapestWay(order.hexes.at(-1) ?? start, hex, hasRope(order)) ?? [])].slice(0, LONGEST_PATH);
}
