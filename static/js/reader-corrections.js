// Splitting and joining. A boundary's mark is true (forced), false (barred) or null.

import { Outbox } from "./outbox.js";
import { boundaries, boundaryAt, offset, tell, text } from "./reader-page.js";

export const outbox = document.getElementById("outbox") && new Outbox(show, answered);
let edition = 0;

const isCut = (boundary) => boundary.matches(".cut");
const markOf = (boundary) => (boundary.matches(".fixed") ? isCut(boundary) : null);

function show(edits) {
  edition += 1;
  for (const [at, , mark] of edits) {
    const boundary = boundaryAt(at);
    if (!boundary) continue;
    boundary.dataset.ownCut ??= isCut(boundary);
    boundary.classList.toggle("fixed", mark !== null);
    boundary.classList.toggle("cut", mark ?? boundary.dataset.ownCut === "true");
  }
}

// Only the server knows the words that result, so once it has every edit the text is redrawn.
async function answered({ overtaken, error }) {
  if (overtaken.length) tell(error ?? "overtaken");
  if (outbox.isBusy) return;
  const [asked, shown] = [++edition, text()];
  const html = await fetch(location.href).then((response) => response.text(), () => "");
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("text");
  if (!fresh || asked !== edition || shown !== text()) return;
  shown.replaceChildren(...fresh.childNodes);
  document.dispatchEvent(new Event("reader:redrawn"));
}

// A boundary, then its neighbours on both sides as far as punctuation or one that `isEnd`.
function around(boundary, isEnd) {
  const all = boundaries();
  let [low, high] = [all.indexOf(boundary), all.indexOf(boundary)];
  while (!all[low].matches(".first") && !isEnd(all[--low]));
  while (all[high + 1]?.matches(":not(.first)") && !isEnd(all[++high]));
  return [boundary, ...all.slice(low, high + 1).filter((each) => each !== boundary)];
}

function mark(places, markFor) {
  const edits = places.map((each) => [offset(each), markOf(each), markFor(each)]).filter(([, was, now]) => was !== now);
  if (edits.length) outbox.add(edits);
}

// The words on both sides are fixed whole, so that a later run gives just what is shown now.
export function toggle(boundary) {
  mark(around(boundary, isCut), (each) => isCut(each) !== (each === boundary));
}

// Whether `edge` also ends a word outside `span` whose boundaries are all corrected.
function endsOtherCorrection(edge, span) {
  const outside = around(edge, isCut).filter((each) => !span.includes(each));
  return outside.length > 0 && outside.every((each) => each.matches(".fixed"));
}

// Withdraws what `toggle` fixed: the words beside each of `targets`. A neighbouring correction stays whole.
export function withdraw(...targets) {
  const span = [...new Set(targets.flatMap((target) => around(target, isCut)))];
  mark(span.filter((each) => targets.includes(each) || !isCut(each) || !endsOtherCorrection(each, span)), () => null);
}
