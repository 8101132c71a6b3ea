// The sample's text in its colours.
//
// It is cut into blocks of lines, and the browser lays out only those in view.

import { element, visible } from "../views/dom.js";

const LINES_IN_BLOCK = 40;

// Each block's spans, with the stretch of text that each shows. A block ends after a line break,
// which may be within a token.
function blocksOf(tokens) {
  const blocks = [[]];
  let lines = 0;
  for (let index = 0; index < tokens.length; index++) {
    const { style, from, to } = tokens.at(index);
    let offset = from;
    for (const text of tokens.text.slice(from, to).match(/[^\n]*\n|[^\n]+/g) ?? []) {
      const span = element("span", { className: style }, [visible(text)]);
      blocks.at(-1).push({ span, from: offset });
      offset += text.length;
      if (text.endsWith("\n") && ++lines % LINES_IN_BLOCK === 0) blocks.push([]);
    }
  }
  return blocks;
}

export class Source {
  element = element("pre", { className: "source", tabIndex: 0, ariaLabel: "Text" });
  #pieces;
  #lit = [];

  // `onPoint(offset)` is told of the token under the pointer.
  constructor(tokens, onPoint) {
    const blocks = blocksOf(tokens);
    for (const block of blocks) {
      const spans = block.map(({ span }) => span);
      this.element.append(element("div", {}, spans));
    }
    this.element.style.setProperty("--lines", LINES_IN_BLOCK);
    this.#pieces = blocks.flat();
    const offsets = new Map(this.#pieces.map(({ span, from }) => [span, from]));
    this.element.onpointerover = ({ target }) => {
      if (offsets.has(target)) onPoint(offsets.get(target));
    };
  }

  // Lights up the text of a row, or none.
  light(row) {
    for (const { span } of this.#lit) span.classList.remove("lit");
    this.#lit = row ? this.#pieces.filter(({ from }) => row.from <= from && from < row.to) : [];
    for (const { span } of this.#lit) span.classList.add("lit");
  }

  // The same, and brings it into view.
  reveal(row) {
    this.light(row);
    this.#lit[0]?.span.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
