// Keeps the entries, says when one cannot be read, and saves them as a text sheet. It knows no answer.
const main = document.querySelector("main");
const settings = JSON.parse(main.dataset.settings);
const fields = [...main.querySelectorAll("input")];
const [student, id, ...answers] = fields;
const notice = main.querySelector("[role=status]");
const store = `bptutor-${settings.store}`;

function plain(text) {
  return text.split(/[=≈]/).pop().replace(/[\u200b-\u200f\u202a-\u202e\u2066-\u2069]/g, "")
    .replace(/(?<=^\W?[۰٠0])\/(?=[۰-۹٠-٩]|\d{3})/, ".").replace(/[٠-٩۰-۹]/g, digit => digit.charCodeAt(0) % 16)
    .replace(/[−–—]/g, "-").replace(/٫/g, ".").replace(/،/g, ",").toLowerCase().trim().replace(/[.,;]$/, "");
}

// Numbers and arithmetic shrink to a single N, and nothing else does.
function isReadable(text) {
  let form = text.replace(/^([\d.,]+) ?-$/, "-$1").replace(/(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?/g, "N").replace(/ /g, "");
  for (let before; before !== form;) {
    before = form;
    form = form.replace(/(exp|ln|log|sqrt|tanh|sigmoid|relu|abs|sin|cos)\(N\)|√N|N[⁻⁰¹²³⁴-⁹]+|\be(?=\^)/g, "N")
      .replace(/(?<![N)])[-+]N/g, "N").replace(/N([-+*/^×·÷x]|\*\*)N|N\(N\)|(?<![a-zN])\(N\)/g, "N");
  }
  return form === "N";
}

function problemOf(field) {
  const text = plain(field.value);
  if (!field.value.trim()) return "";
  if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(text)) return settings.two_ways;
  return isReadable(text) ? "" : settings.unreadable;
}

function check(field) {
  const problem = problemOf(field);
  field.setAttribute("aria-invalid", Boolean(problem));
  field.nextElementSibling.textContent = problem;
}

function keep() {
  try {
    localStorage.setItem(store, JSON.stringify(fields.map(field => field.value)));
  } catch {
    notice.textContent = settings.not_kept;
  }
}

function restore() {
  try {
    JSON.parse(localStorage.getItem(store))?.forEach((value, n) => fields[n].value = value);
  } catch {
    notice.textContent = settings.not_kept;
  }
}

function save() {
  const unreadable = answers.find(problemOf);
  if (!student.value.trim() && !id.value.trim()) {
    notice.textContent = settings.no_name;
    return student.focus();
  }
  const now = new Date(Date.now() - new Date().getTimezoneOffset() * 60000).toISOString().slice(0, 19);
  const filled = answers.filter(field => field.value.trim());
  const lines = [`variant: ${settings.variant}`, `student: ${student.value}`, `id: ${id.value}`, `saved: ${now}`,
    ...filled.map(field => `${field.name} = ${field.value.trim()}`), ""];
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([lines.join("\n")], { type: "text/plain;charset=utf-8" }));
  link.download = `${settings.variant}-${id.value || student.value}.txt`;
  link.click();
  notice.textContent = settings.saved.replace("#", answers.filter(field => !field.value.trim() || problemOf(field)).length);
  unreadable?.focus();
}

restore();
for (const field of answers) {
  field.insertAdjacentHTML("afterend", '<span class="problem" dir="auto" aria-live="polite"></span>');
  check(field);
  // A number that is half typed, such as a lone minus, gets a moment before it is objected to.
  let waiting;
  field.addEventListener("input", () => {
    clearTimeout(waiting);
    waiting = setTimeout(check, problemOf(field) ? 500 : 0, field);
  });
  field.addEventListener("blur", () => check(field));
}
main.addEventListener("input", keep);
main.querySelector("button").addEventListener("click", save);
