// The cards of one place, drawn a batch at a time.

import { drawCard } from "./card.js";
import { drawEmpty, element } from "./dom.js";

const BATCH = 30;
const MARGIN_ABOVE_TARGET = 12;

export class CardList {
  element = element("div", { className: "cards", tabIndex: -1 });
  #earlier = element("button", { onclick: () => this.#drawEarlier() });
  #later = element("button", { onclick: () => this.#drawLater() });
  #section;
  #cards = [];
  // The cards that are drawn.
  #start = 0;
  #end = 0;

  get position() {
    return { start: this.#start, end: this.#end, top: this.element.scrollTop };
  }

  show(sections, { section, id, query, position }) {
    this.#section = section;
    this.#cards = sections.matching(section, query);
    const target = this.#cards.findIndex((card) => `${card.id}` === id);
    if (id !== undefined && target < 0) {
      const all = element("a", { href: `#${section}` }, [`See all ${section}.`]);
      return this.showMessage(`There is no ${section.slice(0, -1)} ${id}. `, all);
    }
    if (!this.#cards.length) {
      return this.showMessage(query ? `No ${section} match.` : `There are no ${section}.`);
    }
    // A grammar that is being edited may have lost the cards that were in view.
    const kept = position?.start < Math.min(position?.end, this.#cards.length) && position;
    this.#start = kept ? kept.start : target < BATCH ? 0 : target;
    this.#end = kept ? kept.end : this.#start + BATCH;
    const drawn = this.#draw(this.#start, this.#end);
    this.element.replaceChildren(this.#earlier, ...drawn, this.#later);
    this.#count();
    const card = drawn[target - this.#start];
    card?.classList.add("target");
    this.element.scrollTop = kept ? kept.top : card ? card.offsetTop - MARGIN_ABOVE_TARGET : 0;
  }

  showMessage(...children) {
    this.#start = 0;
    this.#end = 0;
    this.element.replaceChildren(drawEmpty(...children));
  }

  // With the focus here the scroll keys work, and Tab goes on from the card that was asked for.
  focus() {
    (this.element.querySelector(".target") ?? this.element).focus({ preventScroll: true });
  }

  #draw(start, end) {
    return this.#cards.slice(start, end).map((card) => drawCard(card, this.#section));
  }

  #drawEarlier() {
    const end = this.#start;
    this.#start = Math.max(end - BATCH, 0);
    const drawn = this.#draw(this.#start, end);
    this.#earlier.after(...drawn);
    this.#count();
    drawn.at(-1).focus();
  }

  #drawLater() {
    const drawn = this.#draw(this.#end, this.#end + BATCH);
    this.#end += BATCH;
    this.#later.before(...drawn);
    this.#count();
    drawn[0].focus({ preventScroll: true });
  }

  #count() {
    const following = this.#cards.length - this.#end;
    this.#earlier.textContent = `${this.#start} earlier`;
    this.#earlier.hidden = this.#start === 0;
    this.#later.textContent = `${following} more`;
    this.#later.hidden = following <= 0;
  }
}
