// The browser's selection as offsets into the run's searchable text, in which each note has its own.
// Offsets count code points, as in Python; a JavaScript string's length does not.

import { getMainText, offset, text } from "./reader-page.js";

const getNote = (node) => (node.closest ? node : node.parentElement).closest(".note");

// The offset of the DOM position (`node`, `index`), which is in a note or in a paragraph.
function getOffset(node, index) {
  const container = (node.closest ? node : node.parentElement).closest(".note, p[data-at]");
  const range = new Range();
  range.setStart(container, 0);
  range.setEnd(node, index);
  return offset(container) + [...getMainText(range.cloneContents())].length;
}

// The offset of a clicked word, or of the clicked character of a note.
export function getClickOffset(element) {
  const { anchorNode, anchorOffset } = getSelection();
  const start = getOffset(element, 0);
  if (!element.matches(".note") || !element.contains(anchorNode)) return start;
  return Math.max(getOffset(anchorNode, anchorOffset) - 1, start);
}

// The selected part of each visible text node of the paragraphs, as { node, start, end }.
function listSelectedParts(range) {
  const parts = [];
  const walker = document.createTreeWalker(text(), NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    if (!range.intersectsNode(node) || !node.parentElement.closest("p[data-at]") || node.parentElement.closest(".cite")) continue;
    const start = node === range.startContainer ? range.startOffset : 0;
    const end = node === range.endContainer ? range.endOffset : node.length;
    if (start < end && getNote(node)?.offsetParent !== null) parts.push({ node, start, end });
  }
  return parts;
}

function formatSpan(parts) {
  if (!parts.length) return null;
  const [first, last] = [parts[0], parts.at(-1)];
  return `at=${getOffset(first.node, first.start)}&to=${getOffset(last.node, last.end)}`;
}

// Query strings for the selection, or null. A link highlights one span, so `linked` has the main
// text alone if the selection has both main text and commentary.
export function getSelectedSpans() {
  const selection = getSelection();
  const parts = selection.isCollapsed ? [] : listSelectedParts(selection.getRangeAt(0));
  const quoted = formatSpan(parts);
  return { quoted, linked: formatSpan(parts.filter(({ node }) => !getNote(node))) ?? quoted };
}
