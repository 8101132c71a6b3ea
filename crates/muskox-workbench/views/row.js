// Draws one row of a tree or of a list of tokens.

import { element, visible } from "./dom.js";

const LONGEST_TEXT = 80;

// A token's text on one line. White space would not be seen without its quotes.
function excerpt(text) {
  const start = text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
  return visible(/^\s|\s$|[\n\r]/.test(start) ? JSON.stringify(start) : start);
}

// All that its element shows, and no offsets, which an edit would change for every later row.
export function describeRow(rows, index, isFolded) {
  const { name, href, label, style, from, to } = rows.at(index);
  const text = style === "node" ? "" : excerpt(rows.text.slice(from, to));
  const expanded = rows.hasChildren(index) ? `${!isFolded}` : null;
  return { index, depth: rows.depth(index), expanded, name, href, label, style, text };
}

export function drawRow({ index, depth, expanded, name, href, label, style, text }, listId) {
  const isLiteral = text !== "" && name.slice(1, -1) === text;
  const isFlawed = style === "missing" || style === "skipped";
  const properties = {
    id: `${listId}-${index}`,
    className: style === "node" ? "row node" : "row",
    role: "treeitem",
    ariaLevel: `${depth + 1}`,
    ariaExpanded: expanded,
  };
  const row = element("div", properties, [
    element("span", { className: "fold" }),
    label && element("span", { className: "label" }, [`${label}: `]),
    isFlawed && element("span", { className: "flaw" }, [`${style} `]),
    element("span", { className: isLiteral ? `name literal ${style}` : "name" }, [name]),
    text && !isLiteral && element("span", { className: `text ${style}` }, [` ${text}`]),
    href && element("a", { href, tabIndex: -1, ariaLabel: `About ${name}`, title: "Its card" }),
  ]);
  row.dataset.index = index;
  row.style.setProperty("--depth", depth);
  return row;
}
