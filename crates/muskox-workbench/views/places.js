// Where the reader is, kept in the browser's history so that Back and Forward return there.
//
// A place has a `section`, and may have the `id` of a card or a `query`. Once it has been shown it
// has a `position` too, which is whatever its view needs to be just as it was left.

// Browsers limit how often a page may write to its history.
const SAVE_DELAY = 100;

// Reads an address such as `#rules/3` or `#rules?search=while`.
export function placeAt(address) {
  const [path, parameters] = address.replace(/^#/, "").split("?");
  const [section, id] = path.split("/");
  return { section, id, query: new URLSearchParams(parameters).get("search") ?? "" };
}

export function addressOf({ section, id, query }) {
  const search = query ? `?${new URLSearchParams({ search: query })}` : "";
  return `#${section}${id === undefined ? "" : `/${id}`}${search}`;
}

export class Places {
  current;
  #page;
  #timer;

  // `page` has `show(place)`, `position()` and `focus()`, and ties places to its address with
  // `placeInAddress()` and `addressOf(place)`.
  constructor(page) {
    this.#page = page;
    history.scrollRestoration = "manual";
    addEventListener("popstate", () => {
      this.resume();
      page.focus();
    });
    addEventListener("click", (event) => this.#followLink(event));
    for (const type of ["scroll", "click"]) {
      addEventListener(type, () => this.#saveSoon(), { capture: true });
    }
  }

  // Shows the place of the history's current entry.
  resume() {
    this.#show(history.state?.place ?? this.#page.placeInAddress());
  }

  go(place) {
    this.#leaveFor(place);
    this.#page.focus();
  }

  // A search is one entry in the history, however many keys it takes.
  search(section, query) {
    const place = { section, query, isSearch: true };
    if (!this.current.isSearch) return this.#leaveFor(place);
    this.#show(place);
    this.#saveSoon();
  }

  save() {
    clearTimeout(this.#timer);
    const place = { ...this.current, position: this.#page.position() };
    history.replaceState({ ...history.state, place }, "", this.#page.addressOf(place));
  }

  #saveSoon() {
    clearTimeout(this.#timer);
    if (this.current) this.#timer = setTimeout(() => this.save(), SAVE_DELAY);
  }

  #leaveFor(place) {
    this.save();
    history.pushState({ ...history.state, place }, "", this.#page.addressOf(place));
    this.#show(place);
  }

  #show(place) {
    clearTimeout(this.#timer);
    this.current = place;
    this.#page.show(place);
  }

  // Left to the browser, a link to the address that it already has would do nothing.
  #followLink(event) {
    const link = event.target.closest("a");
    const address = link?.getAttribute("href") ?? link?.getAttribute("xlink:href");
    if (!address?.startsWith("#") || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    this.go(placeAt(address));
  }
}
