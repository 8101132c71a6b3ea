// The input's tree or its tokens, or the reason that there are none.

import { drawEmpty, element } from "views/dom.js";
import { RowList } from "views/row-list.js";

export class RowsView {
  #list;
  #message = drawEmpty();
  #input;
  #rows;
  // Where to be once there are rows, as after a reload.
  #pendingPosition;

  constructor(name, input) {
    this.#input = input;
    const onPoint = (row) => input.point(row);
    const onChoose = (row) => input.choose(row);
    this.#list = new RowList(name, { onPoint, onChoose });
    this.element = element("div", { className: "view" }, [this.#list.element, this.#message]);
  }

  get position() {
    return this.#pendingPosition ?? this.#list.position;
  }

  show({ position }) {
    this.#pendingPosition = position;
    if (position === undefined) this.followCursor();
    else if (this.#rows) this.#restorePosition();
  }

  focus() {
    this.#list.focus();
  }

  showRows(rows) {
    this.#setRows(rows);
    this.#list.show(rows);
    this.#restorePosition();
    // While the grammar is being edited, the reader's place in the tree matters more.
    if (this.#input.hasFocus) this.followCursor();
  }

  showMessage(words) {
    this.#setRows(undefined);
    this.#message.textContent = words;
  }

  followCursor() {
    if (!this.#rows || this.element.hidden) return;
    this.#list.select(this.#rows.covering(this.#input.selection));
  }

  #setRows(rows) {
    this.#rows = rows;
    this.#list.element.hidden = !rows;
    this.#message.hidden = Boolean(rows);
  }

  #restorePosition() {
    if (this.#pendingPosition !== undefined) this.#list.position = this.#pendingPosition;
    this.#pendingPosition = undefined;
  }
}
