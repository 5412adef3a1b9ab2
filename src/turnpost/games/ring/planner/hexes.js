// The geometry of a board, as in hexes.py: flat-topped hexes, even columns half a hex lower.

const { atlas } = data;
const SIDES = [[0, -2], [1, -1], [1, 1], [0, 2], [-1, 1], [-1, -1]]; // clockwise from north

// A column, and how many half rows down.
function position(hex) {
  const column = Number(hex.slice(0, 2));
  return [column, 2 * hex.slice(2) + 1 - (column % 2)];
}

function numbered(column, row) {
  const hex = String(column).padStart(2, "0") + String(row).padStart(2, "0");
  return hex in atlas.cells ? hex : null;
}

const adjacent = new Map(Object.keys(atlas.cells).map((hex) => {
  const [x, y] = position(hex);
  return [hex, SIDES.map(([dx, dy]) => numbered(x + dx, Math.floor((y + dy) / 2))).filter(Boolean)];
}));
const neighbours = (hex) => adjacent.get(hex);

function centre(hex) {
  const [x, y] = position(hex);
  return [x * atlas.column, (y * atlas.row) / 2];
}

function hexAt(x, y) {
  const rough = numbered(Math.round(x / atlas.column), Math.round(y / atlas.row));
  return rough && least([rough, ...neighbours(rough)], (hex) => Math.hypot(centre(hex)[0] - x, centre(hex)[1] - y));
}

function offLine(hex, a, b) {
  const [[x, y], [ax, ay], [bx, by]] = [hex, a, b].map(position);
  return Math.abs((bx - ax) * (y - ay) - (by - ay) * (x - ax));
}

// The first of those with the lowest measure.
const least = (items, measure) => items.reduce((best, item) => (measure(item) < measure(best) ? item : best));
