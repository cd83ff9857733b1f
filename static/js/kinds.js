// Each decision is saved at once, but the list holds still until it is finished or asked for again.

const panel = document.getElementById("suggestions");
const rows = () => [...panel.querySelectorAll("tr[data-word]")];
const verdictOf = (row) => row.querySelector("[aria-pressed=true]")?.value ?? row.dataset.verdict ?? "undo";
const undecided = () => rows().filter((row) => verdictOf(row) === "undo");
let saving = Promise.resolve();
let waiting = false;
// Each step is a verdict, with the previous verdict of every word that it was given to.
const history = [];

function show(row, verdict) {
  for (const button of row.querySelectorAll("[aria-pressed]")) {
    button.setAttribute("aria-pressed", button.value === verdict);
  }
}

const findRow = (word) => rows().find((row) => row.dataset.word === word);

// `seen` maps each word to the verdict that it has now.
function save(seen, verdict) {
  const token = document.querySelector("#examples [name=csrfmiddlewaretoken]").value;
  const body = new URLSearchParams({ kind: panel.dataset.kind, verdict });
  const showAll = (getVerdict) => {
    for (const row of rows()) if (seen.has(row.dataset.word)) show(row, getVerdict(row.dataset.word));
  };
  for (const [word, previous] of seen) {
    body.append("word", word);
    body.append("seen", previous);
  }
  showAll(() => verdict);
  saving = saving.then(async () => {
    const options = { method: "POST", headers: { "X-CSRFToken": token }, body, keepalive: true };
    const response = await fetch(panel.dataset.decide, options).catch(() => null);
    if (response?.status === 204) return;
    if (response?.status === 409) {
      Object.assign(document.getElementById("overtaken"), { textContent: await response.text(), hidden: false });
      suggestAgain();
      return;
    }
    document.getElementById("unsaved").hidden = false;
    showAll((word) => seen.get(word));
  });
}

function decide(elements, verdict) {
  if (!elements.length) return;
  const seen = new Map(elements.map((element) => [element.dataset.word, verdictOf(element)]));
  history.push({ seen, verdict });
  updateUndoButton();
  save(seen, verdict);
}

function undo() {
  if (!history.length) return;
  const { seen, verdict } = history.pop();
  updateUndoButton();
  for (const previous of new Set(seen.values())) {
    const words = [...seen.keys()].filter((word) => seen.get(word) === previous);
    save(new Map(words.map((word) => [word, verdict])), previous);
  }
  const undoneRows = [...seen.keys()].map(findRow);
  if (undoneRows.every(Boolean)) undoneRows[0].focus();
  else suggestAgain();
}

function updateUndoButton() {
  const button = panel.querySelector("[data-undo]");
  if (button) button.disabled = !history.length;
}

async function suggestAgain() {
  waiting = true;
  await saving;
  panel.dispatchEvent(new Event("again"));
}

function confirmTheRest() {
  decide(undecided(), "yes");
  suggestAgain();
}

function judge(row, verdict) {
  decide([row], verdict);
  if (!undecided().length) suggestAgain();
}

panel?.addEventListener("htmx:afterRequest", () => { waiting = false; });

panel?.addEventListener("htmx:afterSwap", () => {
  const examples = panel.querySelector("[data-examples]")?.dataset.examples;
  if (!examples) return;
  updateUndoButton();
  document.querySelector(".kind-choices [aria-current] span").textContent = examples;
  if (document.activeElement === document.body) rows()[0]?.focus({ preventScroll: true });
});

panel?.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button || waiting || button.closest(".job")) return;
  const holder = button.closest("[data-word]");
  if (button.matches("[data-undo]")) undo();
  else if (button.dataset.next === "confirm") confirmTheRest();
  else if (button.dataset.next) suggestAgain();
  else if (button.value) judge(holder, verdictOf(holder) === button.value ? "undo" : button.value);
  else {
    decide([holder], "undo");
    suggestAgain();
  }
});

panel?.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || waiting) return;
  const row = event.target.closest("tr[data-word]");
  if (!row) return;
  const next = () => row.nextElementSibling?.focus();
  const action = {
    arrowdown: next,
    arrowup: () => row.previousElementSibling?.focus(),
    y: () => { judge(row, "yes"); next(); },
    n: () => { judge(row, "no"); next(); },
    u: undo,
    a: confirmTheRest,
    s: suggestAgain,
  }[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || event.key.startsWith("Arrow")) action();
});
