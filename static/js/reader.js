// The reader: moving from boundary to boundary, and what can be done there.

import { showLostConnection, useShortcut } from "./page.js";
import { closeCard, openCard } from "./reader-card.js";
import { outbox, toggle, withdraw } from "./reader-corrections.js";
import { boundaries, boundaryAt, getWordBoundaries, offset, tell, text } from "./reader-page.js";
import { getClickOffset, getSelectedSpans } from "./reader-selection.js";

const figure = document.getElementById("figure");
const threshold = document.getElementById("threshold");
const selectionLink = document.getElementById("selection-link");
const isVertical = () => text().matches(".vertical");
let current = null;
let selected = null;
// The offset that the user last moved to or clicked. It is null while only a link has set the view.
let cursorOffset = null;

// The word that begins at a boundary, or in which it lies.
function wordAt(boundary) {
  let part = boundary.closest(".w") ?? boundary;
  while (part && !part.matches(".w")) part = part.nextElementSibling;
  return part;
}

function show(boundary) {
  text().querySelector(".current")?.classList.remove("current");
  current = boundary;
  boundary?.classList.add("current");
  describe(boundary);
}

function describe(boundary) {
  figure.replaceChildren();
  if (!boundary) return;
  const [before, after] = [boundary.previousSibling, boundary.nextSibling];
  const context = document.createElement("span");
  context.className = "visually-hidden";
  context.textContent = `${before?.textContent ?? ""} | ${after?.textContent ?? ""}: `;
  const verdict = figure.dataset[boundary.matches(".cut") ? "cut" : "uncut"];
  figure.append(context, `${boundary.dataset.p ?? "< 0.05"} · ${verdict}`);
  const box = boundary.getBoundingClientRect();
  const frame = figure.parentElement.getBoundingClientRect();
  figure.style.left = `${box.left + box.width / 2 - frame.left}px`;
  figure.style.top = `${box.top - frame.top}px`;
}

function goTo(boundary) {
  text().focus({ preventScroll: true });
  boundary?.scrollIntoView({ block: "nearest", inline: "nearest" });
  show(boundary ?? current);
  if (boundary) cursorOffset = offset(boundary);
}

function firstInView() {
  const top = document.getElementById("manner").getBoundingClientRect().bottom;
  const { right } = text().getBoundingClientRect();
  const isInView = (box) => box.top > top && box.right < right;
  return boundaries().find((boundary) => isInView(boundary.getBoundingClientRect()));
}

function step(by) {
  const all = boundaries();
  goTo(current ? all[all.indexOf(current) + by] : firstInView());
}

// The query for what Q copies: the selection, or the sentence at the cursor, the hit or the top of the view.
function buildQuotationQuery() {
  if (selected) return selected;
  if (cursorOffset !== null) return `at=${cursorOffset}`;
  if (text().querySelector("mark")) return `${text().dataset.hit}&sentence=1`;
  return `at=${offset(current ?? firstInView() ?? text())}`;
}

// A boundary inside a word, or else the one after or before it.
function findBoundaryOf(word) {
  const { previous, inner, next } = getWordBoundaries(word);
  return inner[0] ?? next ?? previous;
}

function correctAt(boundary, correct) {
  correct(boundary);
  goTo(boundary);
}

const actions = {
  async doubt() {
    const from = current ? offset(current) + 1 : offset(firstInView() ?? text());
    const next = [...text().querySelectorAll(".doubt:not(.fixed)")].find((each) => offset(each) >= from);
    if (next) return goTo(next);
    await outbox?.emptied();
    location.assign(`doubt/?at=${text().dataset.end}${text().dataset.kept}`);
  },
  async quote() {
    const { quotation } = await fetch(`quotation/?${buildQuotationQuery()}`).then((response) => response.json()).catch(() => ({}));
    showLostConnection(!quotation);
    if (!quotation) return;
    // Browsers allow the clipboard only on this computer or over HTTPS.
    const isCopied = await navigator.clipboard?.writeText(quotation).then(() => true, () => false);
    tell(isCopied ? "copied" : "uncopied", quotation);
  },
  undo() {
    const edits = outbox.undo();
    if (edits) goTo(boundaryAt(edits[0][0]));
  },
  // The buttons of a word's card.
  toggle: (button) => correctAt(boundaryAt(offset(button)), toggle),
  withdraw(button) {
    const targets = button.value.split(",").map(boundaryAt);
    correctAt(targets[0], () => withdraw(...targets));
  },
};

function centreContents() {
  const list = document.getElementById("contents");
  const entry = list.querySelector("[aria-current]");
  list.scrollTop = entry ? entry.offsetTop - list.clientHeight / 3 : 0;
}

document.addEventListener("pointermove", ({ target }) => describe(target.closest?.("#text .b")));
document.addEventListener("focusin", ({ target }) => {
  if (target === text() && !current && target.matches(":focus-visible")) show(firstInView());
});
document.addEventListener("focusout", ({ target }) => target === text() && describe(null));
document.addEventListener("click", ({ target }) => {
  const [button, boundary, word, note] = ["[data-act]", "#text .b", "#text .w", "#text .note"].map((part) => target.closest(part));
  if (button || !target.closest("#card")) closeCard();
  if (button) actions[button.dataset.act](button);
  else if (!getSelection().isCollapsed) return;
  else if (note) cursorOffset = getClickOffset(note);
  else if (word) {
    // A boundary inside a word is part of the word: a click on it must not correct anything.
    show(boundary ?? findBoundaryOf(word));
    describe(null);
    cursorOffset = getClickOffset(word);
    openCard(word);
  } else if (boundary) outbox ? correctAt(boundary, toggle) : goTo(boundary);
});
document.addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  if (key === "escape") (closeCard(), describe(null), tell());
  const isModified = event.altKey || event.shiftKey || ((event.ctrlKey || event.metaKey) && key !== "z");
  if (isModified || !event.target.matches("body, #text, #card, .tools button")) return;
  // These keys pass from an open card to the text. Enter does not, lest it correct by accident.
  if (event.target.id === "card" && /^(arrow|delete|backspace|z$|n$)/.test(key)) closeCard();
  const inText = document.activeElement === text();
  const by = (isVertical() ? { arrowdown: 1, arrowup: -1 } : { arrowright: 1, arrowleft: -1 })[key];
  if (inText && by) step(by);
  else if (inText && current && key === "w") (describe(null), openCard(wordAt(current)));
  else if (inText && current && outbox && key === "enter") correctAt(current, toggle);
  else if (inText && current && outbox && ["delete", "backspace"].includes(key)) correctAt(current, withdraw);
  else if (!useShortcut(key)) return;
  event.preventDefault();
});
document.addEventListener("reader:redrawn", () => show(current && boundaryAt(offset(current))));

document.addEventListener("selectionchange", () => {
  const { quoted, linked } = getSelectedSpans();
  selected = quoted;
  selectionLink.hidden = !linked;
  selectionLink.href = `?${linked ?? ""}`;
});

threshold.addEventListener("input", () => {
  threshold.nextElementSibling.value = threshold.valueAsNumber.toFixed(2);
});
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.closest("#card")) return;
  show(null);
  centreContents();
});

// The count of hits sticks below the toolbar, whose height depends on how it wraps.
new ResizeObserver(([{ target }]) => {
  target.parentElement.style.setProperty("--toolbar-height", `${target.offsetHeight}px`);
}).observe(document.getElementById("manner"));

// A link may name a span to highlight, or only a place.
const place = text().dataset.place;
const target =
  text().querySelector("mark") ??
  [...text().querySelectorAll("[data-at]")].findLast((part) => Number(part.dataset.at) <= Number(place));
if (target && (isVertical() || target.getBoundingClientRect().bottom > innerHeight - 80)) {
  target.scrollIntoView({ block: target.matches("p") ? "start" : "center" });
}
if (target?.matches(".b") && location.hash === "#boundary") goTo(target);
centreContents();
