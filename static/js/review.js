// Review by keyboard. A decision is [verdict, kind], or null; it is shown before it is saved.

import { Outbox, filled } from "./outbox.js";
import { showLostConnection, useShortcut } from "./page.js";

const AHEAD = 15;
const review = document.getElementById("review");
const texts = review.dataset;
const labels = JSON.parse(document.getElementById("labels").textContent);
const kindLabels = new Map(labels.kinds);
const [lines, said, everything] = ["lines", "said", "everything"].map((id) => document.getElementById(id));
const outbox = document.getElementById("outbox") && new Outbox(show, answered);
const previews = new Map();
let rows = [];
let current = null;
let loading = null;
let pause = null;

const idOf = (row) => Number(row.dataset.id);
const wordOf = (row) => row.querySelector(".han").textContent;
const boxOf = (row) => row.querySelector("input");
const decisionOf = ({ dataset }) => (dataset.verdict ? [dataset.verdict, dataset.kind] : null);
const filters = () => new URLSearchParams(new FormData(document.getElementById("filters")));

async function fetched(url) {
  const response = await fetch(url);
  if (!response.ok || response.redirected) throw new Error(response.statusText);
  return response.text();
}

const failed = () => showLostConnection(true);

function draw(row, decision) {
  const [verdict, kind] = decision ?? ["", ""];
  Object.assign(row.dataset, { verdict, kind });
  row.querySelector(".verdict").textContent = labels.verdicts[verdict] ?? row.dataset.pattern ?? "";
  row.querySelector(".kind b").textContent = kindLabels.get(kind) ?? kind;
}

function show(edits) {
  const decisions = new Map(edits.map(([id, , now]) => [id, now]));
  for (const row of rows) if (decisions.has(idOf(row))) draw(row, decisions.get(idOf(row)));
}

function answered({ overtaken, sizes = {}, error, word, by }) {
  for (const [role, size] of Object.entries(sizes)) {
    document.querySelector(`[data-size="${role}"]`).textContent = size.toLocaleString("en");
  }
  // In a pause, have the server match the lists and suggest kinds afresh, before a page needs it.
  clearTimeout(pause);
  pause = setTimeout(() => fetch(`${texts.unreviewed}?min_length=99`).catch(() => {}), 1000);
  if (!overtaken.length) return;
  const notice = document.getElementById("overtaken");
  notice.textContent = error ?? filled(texts.overtaken, { name: by || texts.somebody, word, count: overtaken.length });
  notice.hidden = false;
}

function preview(row) {
  const id = idOf(row);
  if (!previews.has(id)) {
    const html = fetched(`${texts.lines}?word=${id}&limit=12&context=14`);
    previews.set(id, html);
    html.catch(() => previews.delete(id));
  }
  return previews.get(id);
}

async function showLines(row) {
  lines.ariaBusy = true;
  // A key that is held down passes words without asking for their lines.
  if (!previews.has(idOf(row))) await new Promise((resume) => setTimeout(resume, 50));
  if (row !== current) return;
  const html = await preview(row).catch(failed);
  if (row !== current || !html) return;
  showLostConnection(false);
  lines.innerHTML = html;
  lines.ariaBusy = false;
  rows.slice(rows.indexOf(row) + 1, rows.indexOf(row) + 3).forEach(preview);
}

// Offers each beginning and ending of the word as a pattern, the shortest first.
function suggestPatterns(word) {
  const characters = [...word];
  const patterns = characters.slice(1).flatMap((_, index) => [
    `*${characters.slice(-index - 1).join("")}`,
    `${characters.slice(0, index + 1).join("")}*`,
  ]);
  document.getElementById("pattern-suggestions")?.replaceChildren(...[...patterns, `*${word}*`].map((pattern) => new Option("", pattern)));
}

function goTo(row, { focus = true } = {}) {
  if (!row) return;
  if (focus) {
    row.focus({ preventScroll: true });
    row.scrollIntoView({ block: "nearest" });
  }
  if (row === current) return;
  if (current) current.tabIndex = -1;
  (current = row).tabIndex = 0;
  document.getElementById("headword").textContent = wordOf(row);
  suggestPatterns(wordOf(row));
  showLines(row);
  if (rows.length - rows.indexOf(row) < AHEAD) loadMore();
}

const move = (by) => goTo(rows[Math.min(Math.max(rows.indexOf(current) + by, 0), rows.length - 1)]);
const nearTheEnd = new IntersectionObserver((seen) => seen.some((each) => each.isIntersecting) && loadMore(), { rootMargin: "300px" });

function takeRows() {
  rows = [...review.querySelectorAll("tr[data-id]")];
  for (const row of rows) draw(row, decisionOf(row));
  outbox?.showWaiting();
  nearTheEnd.disconnect();
  if (rows.length) nearTheEnd.observe(rows.at(-1));
}

async function loadMore() {
  const body = review.querySelector("tbody[data-more]");
  if (!body || loading === body) return;
  loading = body;
  await outbox?.emptied();
  const html = await fetched(body.dataset.more).catch(failed);
  if (loading === body) loading = null;
  if (!html || !body.isConnected) return;
  delete body.dataset.more;
  body.insertAdjacentHTML("afterend", html);
  takeRows();
}

function ticksChanged() {
  for (const row of rows) row.ariaSelected = boxOf(row).checked;
  if (!everything) return;
  everything.hidden = !rows.some((row) => boxOf(row).checked);
  if (everything.hidden) everything.firstChild.checked = false;
}

function announce(edits, opening = "") {
  const [[id, , now]] = edits;
  const row = edits.length === 1 && rows.find((row) => idOf(row) === id);
  const outcome = now ? [labels.verdicts[now[0]], kindLabels.get(now[1]) ?? now[1]].join(" ") : texts.none;
  said.textContent = `${opening}${row ? wordOf(row) : filled(texts.many, { count: edits.length })}: ${outcome}`;
}

// `change` gives a word's new decision from its present one.
async function decide(change) {
  if (!current) return;
  const ticked = rows.filter((row) => boxOf(row).checked);
  let chosen = (ticked.length ? ticked : [current]).map((row) => [idOf(row), decisionOf(row)]);
  if (everything.firstChild.checked) {
    await outbox.emptied();
    const json = await fetched(`${texts.unreviewed}?${filters()}`).catch(failed);
    if (!json) return;
    chosen = JSON.parse(json).words.map((id) => [id, null]);
  }
  const edits = chosen.map(([id, was]) => [id, was, change(was)]).filter(([, was, now]) => String(was) !== String(now));
  document.getElementById("overtaken").hidden = true;
  if (edits.length) {
    outbox.add(edits);
    announce(edits);
  }
  for (const box of review.querySelectorAll("#table :checked")) box.checked = false;
  ticksChanged();
  move(ticked.length ? 0 : 1);
}

function giveKind(typed) {
  const name = typed.trim().replace(/\s+/g, " ");
  const usual = labels.kinds.find((names) => names.some((each) => each.toLowerCase() === name.toLowerCase()));
  decide((was) => [was?.[0] === "hidden" ? "hidden" : "known", usual?.[0] ?? name]);
}

const actions = {
  known: () => decide((was) => ["known", was?.[1] ?? ""]),
  hidden: () => decide((was) => ["hidden", was?.[1] ?? ""]),
  forbidden: () => decide(() => ["forbidden", ""]),
  clear: () => decide(() => null),
  kind: ({ value }) => giveKind(value),
  undo() {
    const edits = outbox.undo();
    if (edits) announce(edits, `${texts.undone}. `);
    goTo(rows.find((row) => idOf(row) === edits?.[0][0]) ?? current);
  },
};
const STEPS = { arrowdown: 1, j: 1, arrowup: -1, k: -1, pagedown: 10, pageup: -10 };

document.addEventListener("keydown", (event) => {
  const { target, altKey, ctrlKey, metaKey } = event;
  const key = event.key?.toLowerCase();
  if (["kind", "pattern"].includes(target.name) && key === "escape") goTo(current);
  const isOurs = target === document.body || (review.contains(target) && target.type !== "text");
  if (!isOurs || !current || altKey || ((ctrlKey || metaKey) && key !== "z")) return;
  if (key in STEPS) move(STEPS[key]);
  else if (key === " " && target === current) (boxOf(current).click(), move(1));
  else if (key === "enter" && target === current) current.querySelector("a").click();
  else if (!useShortcut(key)) return;
  event.preventDefault();
});

review.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-act]");
  if (button) actions[button.dataset.act](button);
  else if (!target.closest("a")) goTo(target.closest("tr[data-id]"));
});
// After the page's own handler has ticked all the boxes.
window.addEventListener("change", ticksChanged);
document.getElementById("kind")?.addEventListener("submit", (event) => {
  event.preventDefault();
  giveKind(event.target.elements.kind.value);
});

function start(focus) {
  current = null;
  lines.replaceChildren();
  document.getElementById("headword").textContent = "";
  takeRows();
  ticksChanged();
  goTo(rows.find((row) => !decisionOf(row)) ?? rows[0], { focus });
}

document.addEventListener("htmx:afterSettle", () => rows[0]?.isConnected || start(false));
start(true);
