const $ = (id) => document.getElementById(id);

const story = data;
const last = story.chapters.length - 1;
const shown = { turn: 0, seat: "gm", tab: "words", scale: 0 };
const pane = $("window");
const STEP = 1.5, MOST_SCALE = 3;

// What people wrote goes in as text. Only the judge's own maps and typesetting go in as markup.
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

const markup = (indexes) => indexes.map((index) => story.lines[index]).join("\n");

function listing(heading, given) {
  const items = given.map(([text, reading]) => element("li", text, element("i", reading ?? "")));
  return [element("h3", heading), items.length ? element("ol", ...items) : "No orders."];
}

function orders(chapter) {
  const known = chapter.orders.filter(({ seat }) => ["gm", seat].includes(shown.seat));
  const parts = known.flatMap(({ heading, given }) => listing(heading, given));
  if (shown.seat === "gm" && chapter.rulings.length) {
    parts.push(...listing("The gamesmaster ruled", chapter.rulings.map((text) => [text])));
  }
  return parts.length ? parts : [element("p", "No orders were given.")];
}

function dice(chapter) {
  const rows = chapter.rolls.map(([purpose, sides, result]) =>
    element("tr", element("td", chapter.dice_prefix + purpose), element("td", `${result} of ${sides}`)));
  if (!rows.length) return [element("p", "There are no dice to show.")];
  return [element("p", "Each die by its name. The foot of this page says how to check one."), element("table", ...rows)];
}

function messages(chapter) {
  const parts = chapter.press.flatMap(([heading, text]) => [element("h3", heading), element("blockquote", text)]);
  return parts.length ? parts : [element("p", "There was no public press.")];
}

function press(group, value) {
  for (const button of $(group).children) button.setAttribute("aria-pressed", button.value === value);
}

function show(change) {
  Object.assign(shown, change);
  shown.turn = Math.min(Math.max(shown.turn, 0), last);
  const chapter = story.chapters[shown.turn];
  const angle = chapter.angles[shown.seat];
  $("title").value = chapter.title;
  $("slider").value = shown.turn;
  $("back").disabled = shown.turn === 0;
  $("on").disabled = shown.turn === last;
  press("seats", shown.seat);
  press("tabs", shown.tab);
  for (const { value } of $("tabs").children) $(value).hidden = value !== shown.tab;
  remember();
  if ("tab" in change) return;
  $("map").innerHTML = markup(angle.map);
  magnify();
  $("figure").hidden = !$("map").firstElementChild;
  $("words").innerHTML = markup(angle.words);
  $("orders").replaceChildren(...orders(chapter));
  $("press").replaceChildren(...messages(chapter));
  $("dice").replaceChildren(...dice(chapter));
}

// A new turn is read from its top. The map keeps its zoom, so that one spot can be watched.
function turnTo(turn) {
  const before = shown.turn;
  show({ turn });
  const hidden = $("controls").getBoundingClientRect().bottom - $("chapter").getBoundingClientRect().top;
  if (shown.turn !== before && hidden > 0) scrollBy(0, -hidden);
}

// The scale is of the map's own pixels, and 0 fits it to the window. The spot comes to the middle.
function zoom(scale, spot) {
  const picture = $("map").firstElementChild;
  if (!picture) return;
  const { x, y, width, height } = pane.getBoundingClientRect();
  const middle = new DOMPoint(x + width / 2, y + height / 2);
  const at = (spot ?? middle).matrixTransform(picture.getScreenCTM().inverse());
  shown.scale = scale * picture.getAttribute("width") > pane.clientWidth ? Math.min(scale, MOST_SCALE) : 0;
  magnify();
  const now = at.matrixTransform(picture.getScreenCTM());
  const after = pane.getBoundingClientRect();
  pane.scrollBy(now.x - after.x - after.width / 2, now.y - after.y - after.height / 2);
  remember();
}

function magnify() {
  const width = $("map").firstElementChild?.getAttribute("width");
  $("map").classList.toggle("close", shown.scale > 0);
  $("map").style.setProperty("--width", `${width * shown.scale}px`);
}

function onKey(event) {
  if (event.altKey || event.metaKey || event.ctrlKey) return;
  const inMap = event.target === pane;
  const scale = shown.scale || pane.clientWidth / $("map").firstElementChild?.getAttribute("width");
  const factor = { "+": STEP, "=": STEP, "-": 1 / STEP, 0: 0 }[event.key];
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (factor !== undefined) {
    zoom(scale * factor);
    pane.focus({ preventScroll: true });
  } else if (inMap && event.key === "Enter") zoom(shown.scale ? 0 : 1);
  else if (step && !(inMap && shown.scale)) turnTo(shown.turn + step);
  else return;
  event.preventDefault();
}

// The address names the page, so that it can be linked to. The history's entry has the rest.
let remembering;
function remember() {
  clearTimeout(remembering);
  remembering = setTimeout(() => {
    const { turn, seat, tab, scale } = shown;
    const place = { scale, page: scrollY, map: [pane.scrollLeft, pane.scrollTop] };
    history.replaceState(place, "", `#${new URLSearchParams({ turn, seat, tab })}`);
  }, 100);
}

function recall() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const offered = (name, group) => [...$(group).children].find((button) => button.value === asked.get(name) && !button.hidden);
  const place = history.state ?? { scale: 0, page: 0, map: [0, 0] };
  shown.seat = offered("seat", "seats")?.value ?? shown.seat;
  shown.tab = offered("tab", "tabs")?.value ?? shown.tab;
  show({ turn: parseInt(asked.get("turn") ?? story.opens_at) || 0, scale: place.scale });
  pane.scrollTo(...place.map);
  scrollTo(0, place.page);
}

for (const [value, name] of Object.entries(story.seats)) {
  $("seats").append(Object.assign(element("button", name), { value }));
}
for (const button of $("seats").children) button.onclick = () => show({ seat: button.value });
for (const button of $("tabs").children) button.onclick = () => show({ tab: button.value });
$("seats").hidden = $("seats").children.length < 2;
$("tabs").querySelector("[value=press]").hidden = !story.chapters.some((chapter) => chapter.press.length);
$("tabs").lastElementChild.hidden = !story.chapters.some((chapter) => chapter.rolls.length);
$("back").onclick = () => turnTo(shown.turn - 1);
$("on").onclick = () => turnTo(shown.turn + 1);
$("slider").max = last;
$("slider").oninput = () => turnTo(Number($("slider").value));
$("map").onclick = (event) => zoom(shown.scale ? 0 : 1, new DOMPoint(event.clientX, event.clientY));
document.onkeydown = onKey;
document.onscroll = pane.onscroll = remember;
window.onhashchange = recall;
history.scrollRestoration = "manual";

$("unopened").hidden = true;
$("controls").hidden = $("chapter").hidden = false;
recall();
