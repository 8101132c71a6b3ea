// The links between a page's sections.

import { element } from "./dom.js";
import { addressOf } from "./places.js";

// A tab keeps the search, which filters every section at once.
export function drawTab({ section, title, count, query, isCurrent }) {
  const name = title ?? section[0].toUpperCase() + section.slice(1);
  const href = addressOf({ section, query });
  return element("a", { href, ariaCurrent: isCurrent ? "page" : null }, [
    name,
    count !== undefined && element("small", {}, [`${count}`]),
  ]);
}
