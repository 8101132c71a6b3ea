// The box for a pattern, with the count of its matches. Enter goes to the next.

import { withCode } from "views/dom.js";
import { counted } from "./words.js";

export class PatternBox {
  #box;
  #count;
  #error;
  #matches = [];
  #visited = -1;

  constructor(root, { onChange, onVisit }) {
    this.#box = root.querySelector("input");
    this.#count = root.querySelector("output");
    this.#error = root.querySelector(".pattern-error");
    this.#box.oninput = onChange;
    this.#box.onkeydown = ({ key, shiftKey }) => {
      if (key === "Enter" && this.#matches.length) onVisit(this.#step(shiftKey));
    };
  }

  get text() {
    return this.#box.value;
  }

  set text(text) {
    this.#box.value = text;
  }

  // With neither matches nor an error, it says nothing.
  show({ matches, error }) {
    this.#matches = matches ?? [];
    this.#visited = -1;
    this.#count.value = matches && !error ? counted(matches.length, "match", "matches") : "";
    this.#error.replaceChildren(...(error ? withCode(error) : []));
    this.#box.ariaInvalid = `${Boolean(error)}`;
  }

  #step(isBackward) {
    const { length } = this.#matches;
    const next = isBackward ? Math.max(this.#visited, 0) - 1 : this.#visited + 1;
    this.#visited = (next + length) % length;
    this.#count.value = `${this.#visited + 1} of ${length}`;
    return this.#matches[this.#visited];
  }
}
