// Draws a card. Its diagram is markup that the generator has escaped; all else is set as text.

import { element, withCode } from "./dom.js";

// A symbol in a state also names the state that it leads to.
function drawPiece([textContent, href, next]) {
  const piece = href ? element("a", { textContent, href }) : element("span", { textContent });
  if (next === undefined) return piece;
  const arrow = drawPiece([`→${next}`, `#states/${next}`]);
  return element("span", { className: "step" }, [piece, arrow]);
}

function drawDiagram(markup) {
  const frame = element("div", { className: "diagram", innerHTML: markup });
  const svg = frame.querySelector("svg");
  // It shrinks to fit only as far as it stays legible, and then scrolls.
  const { width } = svg.viewBox.baseVal;
  svg.style.width = `clamp(${0.75 * width}px, 100%, ${width}px)`;
  return frame;
}

function drawCardRow([heading, pieces, spacing = "spaced"]) {
  const gap = spacing === "spaced" && " ";
  const children = pieces.flatMap((piece) => [drawPiece(piece), gap]);
  return [element("dt", {}, [heading]), element("dd", { className: spacing }, children)];
}

export function drawCard(card, section) {
  const title = element("div", { className: "title" }, [
    element("h2", {}, [drawPiece([card.title, `#${section}/${card.id}`])]),
    element("span", { className: "tag" }, [card.tag]),
    element("span", { className: "place" }, [card.place]),
  ]);
  const rows = card.rows.flatMap(drawCardRow);
  return element("article", { tabIndex: -1 }, [
    title,
    card.docs && element("p", {}, withCode(card.docs)),
    card.diagram && drawDiagram(card.diagram),
    rows.length && element("dl", {}, rows),
    card.listing && element("pre", {}, [card.listing]),
  ]);
}
