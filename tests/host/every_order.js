// Works the planning page's own controls through each of these forces, and every mode, choice and condition.
// Returns what the page said of each order.
({ goals, forces }) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const one = (selector) => document.querySelector(selector);
  const set = (selector, value) => {
    one(selector).value = value;
    one(selector).dispatchEvent(new Event("change"));
  };
  const said = [], tried = new Set();
  let turn = 0;
  const note = () => one("#cost").textContent && said.push(["#line", "#cost", "#total", "#forecast"].map((part) => one(part).textContent));
  const each = (selector, act) => all(selector).forEach((_, n) => (all(selector)[n].click(), act()));

  function aim() {
    if (!one("#aim").hidden) {
      for (const byPath of [false, true]) {
        if (one("#by-path").checked !== byPath) one("#by-path").click();
        for (let legs = 1 + byPath; legs--;) set("#goal", goals[turn++ % goals.length]);
        note();
      }
    } else if (all("#choices input").length) each("#choices input", note);
    else note();
  }

  all("#forces button").forEach(({ textContent }, force) => {
    if (forces && !forces.some((name) => textContent.includes(name))) return;
    all("#forces button")[force].click();
    each("#modes input", () => {
      aim();
      for (const { value } of all("#condition option")) {
        const pair = one("#modes :checked").id + value + all("#condition option").map((option) => option.value);
        if (tried.has(pair) || !one("#cost").textContent) continue;
        tried.add(pair);
        set("#condition", value);
        note();
      }
      set("#condition", "");
    });
    each("#who [name=who]", () => all("#who :checked").length && (one("#modes input").click(), aim()));
    one("#remove").click();
  });
  return said;
}
