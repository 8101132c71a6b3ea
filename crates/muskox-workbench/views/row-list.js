// A tree or a list of tokens, for the pointer and the keyboard. Only the rows in view are drawn.

import { element } from "./dom.js";
import { describeRow, drawRow } from "./row.js";

const ROW_HEIGHT = 22;
// Rows beyond each edge, so that scrolling shows no gap.
const SPARE_ROWS = 8;

export class RowList {
  element;
  #drawn = element("div", { className: "drawn", role: "none" });
  #listeners;
  #rows = { length: 0 };
  #folded = new Set();
  // The indexes of the rows that no fold hides.
  #lines = new Uint32Array();
  #selected = -1;
  // Those that are drawn, each by all that it shows.
  #elements = new Map();

  // `onPoint(row)` is told what to light up, which may be nothing, and `onChoose(row)` what to go to.
  constructor(name, listeners) {
    this.#listeners = listeners;
    const properties = { id: `${name.toLowerCase()}-rows`, ariaLabel: name, tabIndex: 0 };
    this.element = element("div", { ...properties, className: "rows", role: "tree" }, [
      this.#drawn,
    ]);
    this.element.style.setProperty("--row-height", `${ROW_HEIGHT}px`);
    this.element.onscroll = () => this.#draw();
    this.element.onclick = (event) => this.#click(event);
    this.element.onkeydown = (event) => this.#press(event);
    this.element.onpointerover = (event) => this.#point(this.#indexAt(event));
    this.element.onpointerleave = () => this.#point(-1);
    new ResizeObserver(() => this.#draw()).observe(this.element);
  }

  get position() {
    return this.element.scrollTop;
  }

  set position(top) {
    this.element.scrollTop = top;
    this.#draw();
  }

  focus() {
    this.element.focus({ preventScroll: true });
  }

  // A fold outlives an edit if the same kind of node is still in its row.
  show(rows) {
    const isSame = (index) =>
      index < rows.length && rows.at(index).name === this.#rows.at(index).name;
    this.#folded = new Set([...this.#folded].filter(isSame));
    this.#rows = rows;
    this.#selected = -1;
    this.#layOut();
  }

  // Selects a row and brings it into view. For -1, the view stays where it is.
  select(index) {
    this.#selected = index;
    if (index >= 0) {
      this.#unfoldAbove(index);
      this.#scrollTo(this.#lines.indexOf(index));
    }
    this.#draw();
  }

  // A step scrolls as little as it can, and a leap puts the line in the middle.
  #scrollTo(line) {
    const { scrollTop, clientHeight } = this.element;
    const top = line * ROW_HEIGHT;
    const nearest = Math.min(Math.max(scrollTop, top + ROW_HEIGHT - clientHeight), top);
    const isLeap = Math.abs(nearest - scrollTop) > 2 * ROW_HEIGHT;
    this.element.scrollTop = isLeap ? top - clientHeight / 2 : nearest;
  }

  #unfoldAbove(index) {
    if (!this.#folded.size) return;
    for (let at = this.#rows.parent(index); at >= 0; at = this.#rows.parent(at)) {
      this.#folded.delete(at);
    }
    this.#layOut();
  }

  #layOut() {
    const lines = new Uint32Array(this.#rows.length);
    let count = 0;
    let foldDepth = Infinity;
    for (let index = 0; index < this.#rows.length; index++) {
      const depth = this.#rows.depth(index);
      if (depth > foldDepth) continue;
      foldDepth = this.#folded.has(index) ? depth : Infinity;
      lines[count++] = index;
    }
    this.#lines = lines.subarray(0, count);
    this.#drawn.style.height = `${count * ROW_HEIGHT}px`;
    this.#draw();
  }

  #draw() {
    const { scrollTop, clientHeight } = this.element;
    const first = Math.max(Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS, 0);
    const end = Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS;
    this.#drawn.style.paddingTop = `${first * ROW_HEIGHT}px`;
    this.#drawLines(this.#lines.subarray(first, end));
    let selectedId = "";
    for (const line of this.#drawn.children) {
      const isSelected = Number(line.dataset.index) === this.#selected;
      if (line.ariaSelected !== `${isSelected}`) line.ariaSelected = `${isSelected}`;
      if (isSelected) selectedId = line.id;
    }
    this.element.setAttribute("aria-activedescendant", selectedId);
  }

  // An edit or a scroll changes few rows. The others are left alone, and need no new layout.
  #drawLines(indexes) {
    const old = this.#elements;
    this.#elements = new Map();
    for (const index of indexes) {
      const row = describeRow(this.#rows, index, this.#folded.has(index));
      const key = JSON.stringify(row);
      this.#elements.set(key, old.get(key) ?? drawRow(row, this.element.id));
    }
    for (const [key, line] of old) if (!this.#elements.has(key)) line.remove();
    let next = this.#drawn.firstElementChild;
    for (const line of this.#elements.values()) {
      if (line === next) next = line.nextElementSibling;
      else this.#drawn.insertBefore(line, next);
    }
  }

  #indexAt({ target }) {
    return Number(target.closest(".row")?.dataset.index ?? -1);
  }

  #point(index) {
    this.#listeners.onPoint(index < 0 ? undefined : this.#rows.at(index));
  }

  #choose(index) {
    if (index < 0) return;
    this.select(index);
    this.#listeners.onChoose(this.#rows.at(index));
  }

  #toggle(index) {
    if (!this.#rows.hasChildren(index)) return;
    if (!this.#folded.delete(index)) this.#folded.add(index);
    this.#layOut();
  }

  #click(event) {
    const index = this.#indexAt(event);
    if (index < 0 || event.target.matches("a")) return;
    if (event.target.matches(".fold")) this.#toggle(index);
    this.#choose(index);
  }

  #press(event) {
    if (event.altKey || event.metaKey || !this.#rows.length) return;
    const index = this.#selected;
    const line = this.#lines.indexOf(index);
    const page = Math.floor(this.element.clientHeight / ROW_HEIGHT) - 1;
    const goTo = (to) =>
      this.#choose(this.#lines[Math.min(Math.max(to, 0), this.#lines.length - 1)]);
    const isOpen = this.#rows.hasChildren(index) && !this.#folded.has(index);
    const action = {
      ArrowUp: () => goTo(line - 1),
      ArrowDown: () => goTo(line + 1),
      PageUp: () => goTo(line - page),
      PageDown: () => goTo(line + page),
      Home: () => goTo(0),
      End: () => goTo(Infinity),
      ArrowLeft: () => (isOpen ? this.#toggle(index) : this.#choose(this.#rows.parent(index))),
      ArrowRight: () => (this.#folded.has(index) ? this.#toggle(index) : goTo(line + 1)),
      Enter: () => this.#drawn.querySelector('[aria-selected="true"] a')?.click(),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
