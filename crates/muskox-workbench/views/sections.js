// A grammar's cards by section, and the search among them.

import { stateCards } from "./states.js";

export const SECTIONS = ["rules", "tokens", "patterns", "modes", "types", "conflicts", "states"];

function textInDiagram(markup) {
  const texts = Array.from(markup.matchAll(/<text[^>]*>([^<]*)/g), ([, text]) => text);
  return new DOMParser().parseFromString(texts.join(" "), "text/html").body.textContent;
}

function searchedText(card) {
  const rowText = ([heading, pieces, spacing]) =>
    `${heading} ${pieces.map(([text]) => text).join(spacing === "joined" ? "" : " ")}`;
  const body = card.searched ?? card.rows.map(rowText);
  const inDiagram = card.diagram && textInDiagram(card.diagram);
  return [card.title, card.docs, inDiagram, ...body].join(" ").toLowerCase();
}

export class Sections {
  #cards;

  constructor(cards) {
    this.#cards = { ...cards, states: stateCards(cards) };
  }

  // Those that are worth a tab. To have no conflicts is news.
  get names() {
    return SECTIONS.filter((name) => this.#cards[name].length || name === "conflicts");
  }

  // The cards that hold the query, those that are named by it first.
  matching(section, query = "") {
    const sought = query.trim().toLowerCase();
    if (!sought) return this.#cards[section];
    const holds = (card) => (card.text ??= searchedText(card)).includes(sought);
    const rank = ({ title }) =>
      title.toLowerCase() === sought ? 0 : title.toLowerCase().includes(sought) ? 1 : 2;
    return this.#cards[section].filter(holds).sort((one, other) => rank(one) - rank(other));
  }
}
