const $ = (id) => document.getElementById(id);

$("unopened").textContent = "Opening the chronicle…";
const packed = Uint8Array.from(atob($("story").textContent), (letter) => letter.charCodeAt(0));
const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
const story = await new Response(unpacked).json();
const last = story.chapters.length - 1;
const shown = { turn: 0, seat: "gm", tab: "words" };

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
  if ("tab" in change) return;
  $("map").innerHTML = markup(angle.map);
  $("figure").hidden = !$("map").firstElementChild;
  $("words").innerHTML = markup(angle.words);
  $("orders").replaceChildren(...orders(chapter));
  $("dice").replaceChildren(...dice(chapter));
}

// The spot that was tapped comes to the middle, and stays there from turn to turn.
function zoom(event) {
  const pane = $("window");
  const before = $("map").firstElementChild;
  const spot = new DOMPoint(event.clientX, event.clientY).matrixTransform(before.getScreenCTM().inverse());
  $("map").classList.toggle("close");
  pane.scrollTo(spot.x - pane.clientWidth / 2, spot.y - pane.clientHeight / 2);
}

for (const [value, name] of Object.entries(story.seats)) {
  $("seats").append(Object.assign(element("button", name), { value }));
}
for (const button of $("seats").children) button.onclick = () => show({ seat: button.value });
for (const button of $("tabs").children) button.onclick = () => show({ tab: button.value });
$("seats").hidden = $("seats").children.length < 2;
$("tabs").lastElementChild.hidden = !story.chapters.some((chapter) => chapter.rolls.length);
$("back").onclick = () => show({ turn: shown.turn - 1 });
$("on").onclick = () => show({ turn: shown.turn + 1 });
$("slider").max = last;
$("slider").oninput = () => show({ turn: Number($("slider").value) });
$("map").onclick = zoom;
document.onkeydown = (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || event.altKey || event.metaKey) return;
  event.preventDefault();
  show({ turn: shown.turn + step });
};

show({});
$("unopened").hidden = true;
$("controls").hidden = $("chapter").hidden = false;
