// The report's cards, for the latest grammar that has an automaton. They are made only while in view.

import { CardList } from "views/card-list.js";
import { element } from "views/dom.js";
import { Sections } from "views/sections.js";
import { drawTab } from "views/tabs.js";

export class CardsView {
  #list = new CardList();
  #tabs = element("nav", { ariaLabel: "Sections" });
  #searchBox = element("input", { type: "search", placeholder: "Search", ariaLabel: "Search" });
  #bar = element("header", {}, [this.#tabs, this.#searchBox]);
  element = element("div", { className: "view" }, [this.#bar, this.#list.element]);
  #compiler;
  #files;
  #sections;
  #failure;
  // The files that the sections are of.
  #drawnFiles;
  #place;

  constructor(compiler, onSearch) {
    this.#compiler = compiler;
    this.#searchBox.oninput = () => onSearch(this.#place.section, this.#searchBox.value);
  }

  get position() {
    return this.#sections ? this.#list.position : this.#place.position;
  }

  show(place) {
    this.#place = place;
    this.#searchBox.value = place.query;
    this.#bar.hidden = place.section === "conflicts";
    this.#draw();
    this.update();
  }

  focus() {
    this.#list.focus();
  }

  // With no files, it forgets the grammar.
  setGrammar(files) {
    this.#files = files;
    if (!files) {
      this.#sections = undefined;
      this.#failure = undefined;
      this.#draw();
    }
  }

  // Asks for what is not yet drawn.
  async update() {
    const files = this.#files;
    if (this.element.hidden || !files || files === this.#drawnFiles) return;
    const reply = await this.#compiler.ask("view", { cards: { files } });
    if (!reply) return;
    this.#place = { ...this.#place, position: this.position };
    this.#sections = reply.failure ? undefined : new Sections(reply);
    this.#failure = reply.failure && `The cards could not be made: ${reply.failure}`;
    this.#drawnFiles = files;
    this.#draw();
  }

  #draw() {
    const sections = this.#sections;
    if (!sections) {
      this.#tabs.replaceChildren();
      const waiting = this.#files ? "Drawing…" : "There is no grammar to draw yet.";
      return this.#list.showMessage(this.#failure ?? waiting);
    }
    const { section: current, query } = this.#place;
    const tab = (section) => {
      const count = sections.matching(section, query).length;
      return drawTab({ section, count, query, isCurrent: section === current });
    };
    this.#tabs.replaceChildren(...sections.names.filter((it) => it !== "conflicts").map(tab));
    this.#list.show(sections, this.#place);
  }
}
