// The pane of views, and the tabs that choose among them.

import { Places, addressOf, placeAt } from "views/places.js";
import { SECTIONS } from "views/sections.js";
import { drawTab } from "views/tabs.js";
import { CardsView } from "./cards-view.js";
import { RowsView } from "./rows-view.js";
import { RustView } from "./rust-view.js";

// The input's tokens are `lexemes`, since `tokens` are the grammar's.
const TABS = {
  tree: "Tree",
  lexemes: "Tokens",
  rules: "Diagrams",
  conflicts: "Conflicts",
  rust: "Rust",
};

// Whether an address names a view, as does one of our links that is opened in a new tab.
export function isPlace(address) {
  const { section } = placeAt(address);
  return Object.hasOwn(TABS, section) || SECTIONS.includes(section);
}

export class Results {
  #tabs;
  #cards;
  #rust;
  #views;
  #view;
  #conflicts;
  // Whether the cards are of a grammar with conflicts, and so not of the one that reads the input.
  #areCardsAhead = false;

  constructor(root, { compiler, runner, input }) {
    this.#tabs = root.querySelector("nav");
    this.tree = new RowsView("Tree", input);
    this.tokens = new RowsView("Tokens", input);
    this.#cards = new CardsView(compiler, (section, query) => this.places.search(section, query));
    this.#rust = new RustView(compiler, runner);
    this.#views = [this.tree, this.tokens, this.#cards, this.#rust];
    for (const view of this.#views) {
      view.element.hidden = true;
      root.append(view.element);
    }
    // The address is for the work, so only the history's state has the place.
    this.places = new Places({
      show: (place) => this.#show(place),
      position: () => this.#view.position,
      focus: () => this.#view.focus(),
      placeInAddress: () => placeAt(isPlace(location.hash) ? location.hash : this.#section),
      addressOf: () => undefined,
    });
  }

  get #section() {
    return this.places.current?.section ?? "tree";
  }

  // Each view keeps the latest grammar that got far enough for it.
  showGrammar(files, { automaton, language }) {
    if (automaton) {
      this.#cards.setGrammar(files);
      this.#areCardsAhead = !language;
      this.#showConflictCount(automaton.conflicts);
    }
    if (language) this.#rust.setGrammar(files);
    this.#cards.update();
    this.#rust.update();
  }

  // The rows' legend. Another grammar numbers its cards otherwise, so those are sought by name.
  linkedToCards(legend) {
    if (!this.#areCardsAhead) return legend;
    const byName = ([name, href]) => [
      name,
      href && addressOf({ section: placeAt(href).section, query: name }),
    ];
    return { ...legend, names: legend.names.map(byName) };
  }

  forgetGrammar() {
    this.#cards.setGrammar(undefined);
    this.#rust.setGrammar(undefined);
    this.#showConflictCount(undefined);
  }

  #showConflictCount(count) {
    if (count === this.#conflicts) return;
    this.#conflicts = count;
    this.#drawTabs();
  }

  followCursor() {
    this.tree.followCursor();
    this.tokens.followCursor();
  }

  #show(place) {
    const others = { tree: this.tree, lexemes: this.tokens, rust: this.#rust };
    this.#view = others[place.section] ?? this.#cards;
    for (const view of this.#views) view.element.hidden = view !== this.#view;
    this.#view.show(place);
    this.#drawTabs();
  }

  #drawTabs() {
    const current = Object.hasOwn(TABS, this.#section) ? this.#section : "rules";
    const tabs = Object.entries(TABS).map(([section, title]) => {
      const count = section === "conflicts" ? this.#conflicts : undefined;
      return drawTab({ section, title, count, isCurrent: section === current });
    });
    this.#tabs.replaceChildren(...tabs);
  }
}
