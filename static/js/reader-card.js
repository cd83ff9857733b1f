// A word's card, beside the word.

import { renderCorrectionControls } from "./reader-card-controls.js";
import { getMainText, text } from "./reader-page.js";

const card = document.getElementById("card");
const content = document.getElementById("card-content");
let opened = null;

export function closeCard() {
  opened = null;
  if (card.contains(document.activeElement)) text().focus({ preventScroll: true });
  card.hidden = true;
}

export async function openCard(word) {
  opened = word;
  const id = Number(word.dataset.word);
  const printed = new URLSearchParams({ printed: getMainText(word) });
  // Measured before the request, during which a correction may redraw the text.
  const [box, frame] = [word, card.parentElement].map((each) => each.getBoundingClientRect());
  renderCorrectionControls(word);
  if (id < 0) content.textContent = card.dataset.new;
  else await htmx.ajax("get", `words/${id}/?${printed}`, { source: content, target: content });
  if (opened !== word) return;
  card.hidden = false;
  const isLow = box.bottom > innerHeight * 0.6;
  card.classList.toggle("below", !isLow);
  card.style.left = `clamp(0px, ${box.left - frame.left}px, 100% - ${card.offsetWidth}px)`;
  card.style.top = isLow ? "" : `${box.bottom - frame.top + 6}px`;
  card.style.bottom = isLow ? `${frame.bottom - box.top + 6}px` : "";
  card.focus({ preventScroll: true });
}
