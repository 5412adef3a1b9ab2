// The words and controls beside the map. Whatever is shown goes in as text, never as markup.

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const titleOf = (hex) => atlas.cells[hex].title;

// A checkbox or a radio button, as a chip. Its id lets it keep the focus when it is made again.
function chip(type, group, label, checked, onchange, disabled = false) {
  const input = element("input", { type, name: group, id: `${group}-${label}`, checked, disabled, onchange });
  return element("label", { className: "chip" }, input, element("span", {}, label));
}

function row(words, note, price, onclick, className = "") {
  const parts = [element("span", {}, words, element("small", {}, note)), element("b", {}, price)];
  return element("li", { className }, element(onclick ? "button" : "div", { onclick }, ...parts));
}

function foretold(order) {
  if (!isWhole(order)) {
    if (!order.names.length) return "Choose who is to go.";
    if (modeOf(order).aim === "choice") return "Choose one.";
    if (order.hexes.length) return `There is no way to ${titleOf(order.hexes.at(-1))}.`;
    if (modeOf(order).aim === "patrol") return "Tap the hex at which it turns back.";
    return order.byPath && modeOf(order).aim === "route" ? "Tap each hex of the path in turn." : "Tap its goal on the map.";
  }
  const { track, turns, flies, deferred, warnings } = forecast(order), start = stackOf(order).hex;
  const arrival = data.turn + turns.at(-1) + deferred;
  const said = [];
  if (track.length && deferred) {
    const breaksOff = order.mode === "Flee" && stackOf(order).engaged;
    said.push(breaksOff ? `If there is a fight, it breaks off to ${track[0]}. If not, next turn:` : "It can move no more this turn. Next turn:");
  }
  if (track.length) said.push(`${flies ? "Flies to" : `${[start, ...track].join("-")}, ending at`} ${titleOf(track.at(-1))}.`);
  else if (order.mode !== "Pursue") said.push(`Stays at ${titleOf(start)}.`);
  if (turns.at(-1) && !isEndless(order) && !warnings.length) {
    said.push(arrival > data.last_turn ? "It cannot get there before the game ends." : `It arrives in turn ${arrival} if you keep it going.`);
  }
  const met = track.find((hex) => atlas.sighted.includes(hex));
  if (met) said.push(`Others are in sight at ${met}.`);
  return [...said, ...warnings].join(" ");
}

function company(order) {
  const along = partyOf(order).slice(order.names.length).map(({ name }) => name);
  const deserted = order.names.map((name) => units.get(name)).filter(({ follows }) => follows && !order.names.includes(follows));
  return [along.length ? `With ${along.join(", ")}.` : "", ...deserted.map(({ name, follows }) => `${name} leaves ${follows}.`)].join(" ");
}

function showEditor(order, change, turnTo) {
  const stack = stackOf(order), mode = order.names.length ? modeOf(order) : null;
  const toggled = (name) => stack.units.map((unit) => unit.name).filter((one) => order.names.includes(one) !== (one === name));
  const beside = data.stacks.filter((one) => one.hex === stack.hex && one !== stack);
  const here = [stack, ...beside].flatMap((one) => one.units.map((unit) => [data.stacks.indexOf(one), unit]));
  $("where").textContent = titleOf(stack.hex);
  $("who").replaceChildren(...here.map(([at, { name, label }]) => {
    const picked = () => (at === order.stack ? change({ names: toggled(name) }) : turnTo(at, [name]));
    return chip("checkbox", at === order.stack ? "who" : "others", label, order.names.includes(name), picked, ![undefined, order].includes(orderFor(name)));
  }));
  $("modes").replaceChildren(...stack.modes.flatMap(({ name, able }) => {
    const names = order.names.filter((one) => able.includes(one)); // to fly, it leaves the walkers behind
    return names.length ? [chip("radio", "mode", name, name === order.mode, () => change({ mode: name, names, choice: -1 }))] : [];
  }));
  const choices = mode?.choices.length > 1 ? mode.choices : [];
  $("choices").replaceChildren(...choices.map(({ words }, choice) => chip("radio", "choice", words, choice === order.choice, () => change({ choice }))));
  $("aim").hidden = !mode || mode.aim === "choice";
  $("by-path").checked = order.byPath;
  $("by-path").parentElement.hidden = mode?.aim !== "route";
  const conditions = Object.entries(mode?.conditions ?? {}).map(([words, cost]) => new Option(`${words} (+${cost})`, words));
  $("condition").replaceChildren(new Option("No condition", ""), ...conditions);
  $("condition").value = order.condition;
  $("line").textContent = isWhole(order) ? wording(order) : mode?.advice ?? "";
  $("cost").textContent = isWhole(order) ? counted(priceOf(order), "point") : "";
  $("done").disabled = !isWhole(order);
  $("forecast").textContent = `${foretold(order)} ${company(order)}`.trim();
}

const unordered = (stack) => stack.units.filter(({ name }) => !orderFor(name));

// Of a stack, those who would stay where they are. Whoever follows another goes with that one.
function idle(stack) {
  const free = unordered(stack);
  return free.filter(({ follows }) => !units.has(follows) || free.some(({ name }) => name === follows));
}

function showList(edit, begin) {
  $("planned").replaceChildren(...written().map((order) => row(wording(order), foretold(order), priceOf(order), () => edit(order))));
  $("forces").replaceChildren(...data.stacks.flatMap((stack, at) => {
    const free = idle(stack), following = unordered(stack).filter((unit) => !free.includes(unit));
    const followed = [...new Set(following.map(({ follows }) => follows))].join(", ");
    return [free, following].filter((force) => force.length).map((force) => {
      const sent = data.entered.some(({ saved }) => force.every(({ name }) => name in saved));
      const note = titleOf(stack.hex) + (sent ? ", with an order entered" : force === following ? `, going with ${followed}` : "");
      return row(force.map(({ label }) => label).join(", "), note, "›", () => begin(at, force.map(({ name }) => name)));
    });
  }));
  $("entered").replaceChildren(...data.entered.map((one) => row(one.text, "", stillOwed(one), null, isReplaced(one) ? "replaced" : "")));
  $("orders").value = written().map(wording).join("\n");
  $("orders").rows = written().length + 1;
  $("to-copy").hidden = $("copy").disabled = !written().length;
}

function showTotal() {
  const over = total() - data.allowance;
  $("total").value = `${total()} of ${data.allowance} points`;
  $("total").classList.toggle("over", over > 0);
  $("over").textContent = over > 0 ? `That is ${counted(over, "point")} too many, so the last orders would be cut.` : "";
}

function showHex(hex) {
  const { title, terrain, cost, known } = atlas.cells[hex];
  $("hex").replaceChildren(element("b", {}, title), ` ${terrain}, ${cost ? counted(cost, "point") : "closed"}. ${known.join("; ")}`);
}
