// Reads a tree or a list of tokens from the flat array that `src/rows.rs` writes.

const [DEPTH, NAME, LABEL, STYLE, START, END] = [0, 1, 2, 3, 4, 5];
const ROW_LENGTH = 6;

export class Rows {
  #numbers;
  #legend;

  constructor(numbers, legend, text) {
    this.#numbers = numbers;
    this.#legend = legend;
    this.text = text;
    this.length = numbers.length / ROW_LENGTH;
  }

  #field(index, field) {
    return this.#numbers[index * ROW_LENGTH + field];
  }

  depth(index) {
    return this.#field(index, DEPTH);
  }

  hasChildren(index) {
    return this.depth(index + 1) > this.depth(index);
  }

  at(index) {
    const [name, href] = this.#legend.names[this.#field(index, NAME)];
    return {
      name,
      href,
      label: this.#legend.labels[this.#field(index, LABEL)],
      style: this.#legend.styles[this.#field(index, STYLE)],
      from: this.#field(index, START),
      to: this.#field(index, END),
    };
  }

  // The index of the row's parent, or -1.
  parent(index) {
    let other = index - 1;
    while (other >= 0 && this.depth(other) >= this.depth(index)) other--;
    return other;
  }

  // The index of the last row that begins at or before `offset`, or -1.
  lastAt(offset) {
    let [low, high] = [0, this.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#field(middle, START) <= offset) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }

  // The index of the token that holds the character at `offset`, or -1 if that has no row.
  tokenAt(offset) {
    let index = this.lastAt(offset);
    while (index >= 0 && this.#field(index, START) === this.#field(index, END)) index--;
    const holds = index >= 0 && offset < this.#field(index, END);
    return holds && this.at(index).style !== "node" ? index : -1;
  }

  // The index of the token that a cursor touches, or of the least row that holds a selection.
  covering({ from, to }) {
    const selected = this.text.slice(from, to);
    if (!selected.trim()) return this.tokenAt(this.text[from]?.trim() ? from : from - 1);
    let index = this.tokenAt(to - selected.trimStart().length);
    const end = from + selected.trimEnd().length;
    while (index >= 0 && this.#field(index, END) < end) index = this.parent(index);
    return index;
  }
}
