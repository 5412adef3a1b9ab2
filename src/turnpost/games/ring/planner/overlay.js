// What is drawn over the map: the routes, and the hexes that are chosen.

function shape(tag, kind, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries({ class: kind, ...attributes })) made.setAttribute(name, value);
  made.textContent = text;
  return made;
}

function outline(hex, kind) {
  const [x, y] = centre(hex);
  return shape("polygon", kind, { points: atlas.corners.map(([dx, dy]) => [x + dx, y + dy]).join(" ") });
}

// Lines run below the middle of a hex, clear of its number.
const low = (hex) => [centre(hex)[0], centre(hex)[1] + 4];

function lineThrough(hexes, kind) {
  const points = hexes.map(low).join(" ");
  return hexes.length > 1 ? [shape("polyline", "halo", { points }), shape("polyline", kind, { points })] : [];
}

// A numbered dot where each turn's travel ends.
function stops({ allowed, turns, deferred }) {
  return allowed.flatMap((hex, n) => {
    const [x, y] = low(hex), kind = turns[n] ? "stop later" : "stop";
    if (turns[n + 1] === turns[n]) return [];
    return [shape("circle", kind, { cx: x, cy: y, r: 7.5 }), shape("text", kind, { x, y: y + 3 }, data.turn + turns[n] + deferred)];
  });
}

function routeOf(order, open) {
  const start = stackOf(order).hex, foreseen = forecast(order), { track, allowed } = foreseen;
  const shown = open && !isEndless(order) ? foreseen : { ...foreseen, allowed: track, turns: track.map(() => 0) };
  return [
    ...lineThrough([track.at(-1) ?? start, ...shown.allowed.slice(track.length)], "onward"),
    ...lineThrough([start, ...track], foreseen.flies ? "onward" : "track"),
    ...stops(shown),
  ];
}

function drawOverlay(editing, cursor) {
  const kept = data.entered.flatMap(({ tracks }) => tracks).filter(({ names }) => !names.every(orderFor));
  $("overlay").replaceChildren(
    ...(editing ? [outline(stackOf(editing).hex, "chosen")] : []),
    ...kept.flatMap(({ hexes }) => lineThrough(hexes, "entered")),
    ...written().flatMap((order) => routeOf(order, order === editing)),
    ...(cursor ? [outline(cursor, "cursor")] : []),
  );
}
