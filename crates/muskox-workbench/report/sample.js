// Shows the sample's text beside its tree. Pointing at either lights up the other.

import { element } from "../views/dom.js";
import { RowList } from "../views/row-list.js";
import { Rows } from "../views/rows.js";
import { Source } from "./source.js";

export class Sample {
  element;
  #source;
  #tree;

  constructor({ text, legend, tokens, tree, messages }) {
    const rows = new Rows(tree, legend, text);
    this.#source = new Source(new Rows(tokens, legend, text), (offset) => {
      const index = rows.tokenAt(offset);
      this.#tree.select(index);
      this.#source.light(index < 0 ? undefined : rows.at(index));
    });
    const reveal = (row) => this.#source.reveal(row);
    this.#tree = new RowList("Tree", { onPoint: reveal, onChoose: reveal });
    this.#tree.show(rows);
    this.element = element("div", { className: "sample" }, [
      this.#source.element,
      this.#tree.element,
      messages.length && element("pre", { className: "messages" }, [messages.join("\n\n")]),
    ]);
  }

  get position() {
    return { source: this.#source.element.scrollTop, tree: this.#tree.position };
  }

  show({ position }) {
    this.#source.element.scrollTop = position?.source ?? 0;
    this.#tree.position = position?.tree ?? 0;
  }

  focus() {
    this.#tree.focus();
  }
}
