// The parts of the reader's page. The text is replaced as the threshold moves, so it is looked up.

export const text = () => document.getElementById("text");
export const boundaries = () => [...text().querySelectorAll(".b")];
export const boundaryAt = (at) => text().querySelector(`.b[data-at="${at}"]`);
export const offset = ({ dataset }) => Number(dataset.at ?? dataset.start);

// The text of a node as the run has it: without the commentary and citations printed inside it.
export function getMainText(node) {
  const copy = node.cloneNode(true);
  for (const aside of copy.querySelectorAll(".note, .cite")) aside.remove();
  return copy.textContent;
}

// The boundaries of a word. `previous` and `next` are null at punctuation and at the ends of a paragraph.
export function getWordBoundaries(word) {
  const [previous, next] = ["previousElementSibling", "nextElementSibling"].map((direction) => {
    let sibling = word[direction];
    while (sibling && !sibling.matches(".b, .w")) sibling = sibling[direction];
    return sibling?.matches(".b") ? sibling : null;
  });
  return { previous, inner: [...word.querySelectorAll(".b")], next };
}

const told = document.getElementById("told");
let fading;

// Shows the message of that name, or with none takes it away.
export function tell(name, quoted = "") {
  clearTimeout(fading);
  const quotation = Object.assign(document.createElement("span"), { className: "han", textContent: quoted });
  told.replaceChildren(...(name ? [told.dataset[name] ?? name, " ", quotation] : []));
  if (name === "copied") fading = setTimeout(tell, 6000);
}
