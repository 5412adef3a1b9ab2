// Moving and zooming the map, by finger, mouse, wheel and key.

const $ = (id) => document.getElementById(id);
const pane = $("pane"), sheet = $("sheet");
const [LEFT, TOP, WIDTH, HEIGHT] = atlas.box;
const LEGIBLE = 1.25, MOST_SCALE = 3.5;
const TAP = 8; // how many pixels a tap may wander

// The point of the board that is in the middle of the pane.
const eye = { x: LEFT + WIDTH / 2, y: TOP + HEIGHT / 2, scale: LEGIBLE };
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

function look(change = {}) {
  Object.assign(eye, change);
  const { clientWidth: width, clientHeight: height } = pane;
  eye.scale = clamp(eye.scale, Math.min(width / WIDTH, height / HEIGHT), MOST_SCALE);
  const within = (at, start, length, shown) => {
    const half = Math.min(shown / eye.scale, length) / 2;
    return clamp(at, start + half, start + length - half);
  };
  eye.x = within(eye.x, LEFT, WIDTH, width);
  eye.y = within(eye.y, TOP, HEIGHT, height);
  const [x, y] = [width / 2 - (eye.x - LEFT) * eye.scale, height / 2 - (eye.y - TOP) * eye.scale];
  sheet.style.transform = `translate(${x}px, ${y}px) scale(${eye.scale})`;
}

function onBoard({ clientX, clientY }) {
  const { x, y, width, height } = pane.getBoundingClientRect();
  return [eye.x + (clientX - x - width / 2) / eye.scale, eye.y + (clientY - y - height / 2) / eye.scale];
}

// Zooms, and keeps under the point `to` what was under `from`.
function drag(from, to, factor) {
  const [x, y] = onBoard(from);
  look({ scale: eye.scale * factor });
  const [nowX, nowY] = onBoard(to);
  look({ x: eye.x + x - nowX, y: eye.y + y - nowY });
}

const zoom = (factor) => look({ scale: eye.scale * factor });

function lookAt(hex) {
  const [x, y] = centre(hex);
  look({ x, y, scale: Math.max(eye.scale, LEGIBLE) });
}

function keepInSight(hex) {
  const [x, y] = centre(hex);
  const [across, down] = [pane.clientWidth, pane.clientHeight].map((side) => side / 2 / eye.scale - 1.5 * atlas.row);
  look({ x: clamp(eye.x, x - across, x + across), y: clamp(eye.y, y - down, y + down) });
}

function watchGestures(onTap) {
  const fingers = new Map();
  let wandered = 0;
  function grip() {
    const [one, other = one] = fingers.values();
    return {
      clientX: (one.clientX + other.clientX) / 2,
      clientY: (one.clientY + other.clientY) / 2,
      span: Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1,
    };
  }
  pane.onpointerdown = (event) => {
    pane.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, event);
    wandered = fingers.size > 1 || event.button ? Infinity : 0;
  };
  pane.onpointermove = (event) => {
    if (!fingers.has(event.pointerId)) return;
    const before = grip();
    fingers.set(event.pointerId, event);
    const after = grip();
    wandered += Math.hypot(after.clientX - before.clientX, after.clientY - before.clientY);
    sheet.classList.add("moving");
    drag(before, after, after.span / before.span);
  };
  pane.onpointerup = pane.onpointercancel = (event) => {
    fingers.delete(event.pointerId);
    sheet.classList.toggle("moving", fingers.size > 0);
  };
  // Not on lifting the finger: the panel may then grow, and take the click that follows.
  pane.onclick = (event) => wandered < TAP && onTap(hexAt(...onBoard(event)));
  pane.onwheel = (event) => {
    event.preventDefault();
    drag(event, event, 2 ** (-clamp(event.deltaY * (event.deltaMode ? 30 : 1), -120, 120) / (event.ctrlKey ? 100 : 300)));
  };
  new ResizeObserver(() => look()).observe(pane);
}
