// The buttons of a word's card that split the word, join it to a neighbour or withdraw its correction.
// They name a boundary by its offset, since a correction redraws the text; reader.js handles them.

import { filled } from "./outbox.js";
import { getMainText, getWordBoundaries, offset } from "./reader-page.js";

const controls = document.getElementById("card-corrections");

function createButton(action, boundary, content, label = content) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "small", textContent: content });
  Object.assign(button.dataset, { act: action, at: boundary.dataset.at });
  if (label !== content) button.title = button.ariaLabel = label;
  return button;
}

// The text of `word` from boundary `first` to boundary `last`; a missing one is the word's own end.
function getTextBetween(word, first, last) {
  const range = new Range();
  range.selectNodeContents(word);
  if (first) range.setStartAfter(first);
  if (last) range.setEndBefore(last);
  return getMainText(range.cloneContents()).trim();
}

function createSplitPoints(word, inner) {
  const row = Object.assign(document.createElement("span"), { className: "split-points han" });
  inner.forEach((boundary, index) => {
    const [before, after] = [getTextBetween(word, null, boundary), getTextBetween(word, boundary, null)];
    const label = filled(controls.dataset.split, { before, after });
    row.append(getTextBetween(word, inner[index - 1], boundary), createButton("toggle", boundary, "✂", label));
  });
  row.append(getTextBetween(word, inner.at(-1), null));
  return row;
}

function createJoinButton(boundary, direction) {
  let neighbour = boundary;
  while (neighbour && !neighbour.matches(".w")) neighbour = neighbour[direction];
  return neighbour && createButton("toggle", boundary, filled(controls.dataset.join, { word: getMainText(neighbour) }));
}

export function renderCorrectionControls(word) {
  if (!controls) return;
  const { previous, inner, next } = getWordBoundaries(word);
  const own = [...inner, previous, next].filter(Boolean);
  const isCorrected = own.length > 0 && own.every((boundary) => boundary.matches(".fixed"));
  const parts = [
    createJoinButton(previous, "previousElementSibling"),
    own.length > 0 && createSplitPoints(word, inner),
    createJoinButton(next, "nextElementSibling"),
    isCorrected && Object.assign(createButton("withdraw", own[0], controls.dataset.withdraw), { value: own.map(offset).join() }),
  ];
  controls.replaceChildren(...parts.filter(Boolean));
}
