// Shows and hides. Every number is already in the page.
const rows = [...document.querySelectorAll("main [data-row]")];
const byName = new Map(rows.map((row) => [row.dataset.row, row]));
const [origin, given] = ["origin", "given"].map((id) => document.getElementById(id));
let at = -1;

function light(row) {
  const held = row?.dataset.units ? row.dataset.units.split(" ") : [];
  const backward = Boolean(row && "backward" in row.dataset);
  document.querySelector(".network")?.classList.toggle("backward", backward);
  for (const part of document.querySelectorAll(".network [data-units]")) {
    const units = part.dataset.units.split(" ");
    // A unit in hand also lights the weights that bring it its signal.
    const feeds = held.length === 1 && units.length === 2 && units[backward ? 0 : 1] === held[0];
    part.classList.toggle("lit", feeds || units.every((unit) => held.includes(unit)));
  }
}

function go(to) {
  at = Math.max(-1, Math.min(to, rows.length - 1));
  rows.forEach((row, n) => {
    row.classList.toggle("current", n === at);
    row.classList.toggle("later", at >= 0 && n > at);
  });
  document.body.classList.toggle("walking", at >= 0);
  origin.hidden = true;
  light(rows[at]);
  rows[at]?.scrollIntoView({ block: "nearest" });
}

function choose(number) {
  const row = byName.get(number.dataset.q);
  const copy = row?.cloneNode(true);
  if (copy) copy.querySelector(".symbols").hidden = false;
  given.firstChild.textContent = number.dataset.label ?? number.textContent;
  given.hidden = Boolean(row);
  origin.querySelector(".working").replaceChildren(...(copy ? [copy] : []));
  origin.hidden = false;
  light(row);
}

const actions = {
  next: () => go(at + 1),
  previous: () => go(at - 1),
  all: () => go(-1),
  close: () => (origin.hidden = true),
};
document.addEventListener("click", ({ target }) => {
  const number = target.closest("[data-q]");
  if (number) choose(number);
  else actions[target.closest("button")?.id]?.();
});
document.addEventListener("keydown", (event) => {
  const [back, on] = document.dir === "rtl" ? ["ArrowRight", "ArrowLeft"] : ["ArrowLeft", "ArrowRight"];
  const action = { [on]: "next", n: "next", [back]: "previous", p: "previous", Escape: "close" }[event.key];
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Enter" && event.target.dataset?.q) choose(event.target);
  else if (action) actions[action]();
});
for (const result of document.querySelectorAll("main .result[data-q]")) result.tabIndex = 0;
document.body.classList.add("live");
document.querySelector("footer").hidden = false;
