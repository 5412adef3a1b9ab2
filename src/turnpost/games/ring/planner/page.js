// Ties the map, the panel and the plan together.

let editing = null; // the order that is open
let cursor = null; // the hex last tapped, or where the arrow keys are
// A plan that was kept must be for these very forces and choices.
const made = JSON.stringify([data.turn, data.stacks], (key, value) => (["bounds", "route", "roped"].includes(key) ? 0 : value));

function refresh() {
  const focused = document.activeElement.id;
  $("editor").hidden = !editing;
  $("list").hidden = $("copy").hidden = Boolean(editing);
  $("labels").classList.toggle("aside", Boolean(editing));
  $("copy").textContent = "Copy orders";
  if (editing) showEditor(editing, change, turnTo);
  else showList(edit, begin);
  showTotal();
  drawOverlay(editing, cursor);
  $(focused)?.focus();
  // A phone may reload the page while its owner is in the mail.
  history.replaceState({ plan: written(), made }, "");
}

// Whatever the change leaves unfit is put right.
function change(changes) {
  const order = Object.assign(editing, changes);
  const mode = modeOf(order) ?? modesFor(order)[0];
  if (mode) {
    if (mode.name !== order.mode) Object.assign(order, { mode: mode.name, choice: -1 });
    if (mode.choices.length === 1) order.choice = 0;
    if (mode.aim !== "route" || !order.byPath) order.hexes = order.hexes.slice(-1);
    if (!(order.condition in mode.conditions)) order.condition = "";
  }
  refresh();
}

function edit(order) {
  editing = order;
  point(stackOf(order).hex);
  change({});
  lookAt(cursor);
  $("who").querySelector(":checked")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  $("panel").scrollTo(0, 0);
  pane.focus();
}

// Characters and armies never share an order, so the one that is open is kept if it is whole.
function turnTo(at, names) {
  plan = written();
  begin(at, names);
}

function begin(at, names = idle(data.stacks[at]).map(({ name }) => name)) {
  const stack = data.stacks[at];
  const order = { stack: at, names, hexes: [], byPath: false, choice: -1, condition: "" };
  const likeliest = stack.form === "armies" ? ["March"] : ["Fly", "Scout"];
  order.mode = likeliest.find((name) => modesFor(order).some((mode) => mode.name === name));
  plan.push(order);
  edit(order);
}

function close() {
  plan = written();
  editing = null;
  refresh();
  pane.focus();
}

function point(hex) {
  cursor = hex;
  showHex(hex);
}

// With an order open a hex is its goal. Otherwise it opens the force that stands there.
function choose(hex) {
  if (!hex) return;
  point(hex);
  const waiting = data.stacks.findIndex((stack) => stack.hex === hex && idle(stack).length);
  const given = plan.find((order) => stackOf(order).hex === hex);
  if (editing?.names.length) aimAt(editing, hex);
  else if (!editing && waiting >= 0) return begin(waiting);
  else if (!editing && given) return edit(given);
  refresh();
  keepInSight(hex);
}

function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const factor = { "+": 1.4, "=": 1.4, "-": 1 / 1.4, 0: 0 }[event.key];
  const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  if (event.key === "Escape" && editing) close();
  else if (factor !== undefined && !event.target.matches("#goal, select")) zoom(factor);
  else if (event.target !== pane) return;
  else if (event.key === "Enter" || event.key === " ") choose(cursor);
  else if (step) {
    point(numbered(Number(cursor.slice(0, 2)) + step[0], Number(cursor.slice(2)) + step[1]) ?? cursor);
    drawOverlay(editing, cursor);
    keepInSight(cursor);
  } else return;
  event.preventDefault();
}

function onGoalTyped() {
  const typed = $("goal").value.trim(), plain = (name) => name.toLowerCase().replace(/[^a-z0-9]/g, "");
  const named = Object.keys(atlas.places).filter((name) => plain(name).startsWith(plain(typed)));
  const name = named.find((one) => plain(one) === plain(typed)) ?? (named.length === 1 && named[0]);
  const hex = name ? atlas.places[name] : Object.hasOwn(atlas.cells, typed) && typed;
  if (hex) {
    $("goal").value = "";
    choose(hex);
  } else if (typed) $("forecast").textContent = `"${typed}" is not ${named.length ? "one place" : "a place or a hex"}.`;
}

async function copy() {
  $("orders").select();
  const copied = await navigator.clipboard?.writeText($("orders").value).then(() => true, () => false);
  $("copy").textContent = copied || document.execCommand("copy") ? "Copied" : "Copy by hand";
}

// Only the judge's own drawing goes in as markup.
$("land").innerHTML = atlas.land;
$("labels").innerHTML = atlas.labels;
Object.assign(sheet.style, { width: `${WIDTH}px`, height: `${HEIGHT}px` });
$("overlay").setAttribute("viewBox", atlas.box.join(" "));
$("places").append(...Object.keys(atlas.places).map((name) => new Option(name)));

$("closer").onclick = () => zoom(1.4);
$("further").onclick = () => zoom(1 / 1.4);
$("goal").onchange = onGoalTyped;
$("by-path").onchange = ({ target }) => change({ byPath: target.checked, hexes: target.checked ? [] : editing.hexes });
$("condition").onchange = ({ target }) => change({ condition: target.value });
$("done").onclick = close;
$("remove").onclick = () => {
  editing.names = [];
  close();
};
$("copy").onclick = copy;
document.onkeydown = onKey;
watchGestures(choose);

if (history.state?.made === made) plan = history.state.plan;
$("unopened").hidden = true;
$("app").hidden = false;
point(data.stacks[0]?.hex ?? Object.values(atlas.places)[0]);
refresh();
lookAt(cursor);
