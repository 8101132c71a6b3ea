// Keeps the work in the address and, once it is edited, as a draft.
//
// Each entry of the history names its draft. That is fresher than the entry's address, which is
// written a moment after an edit and cannot be written as the page closes.

import { warn } from "../notice.js";
import { allDrafts, findDraft, newDraftId, storeDraft, watchDrafts } from "./drafts.js";
import { fromLink, toLink } from "./link.js";

const SAVE_DELAY = 300;

export class Keeper {
  #page;
  #id;
  #isEdited = false;
  #isStored = true;
  #isInAddress = true;
  #hasWarned = false;
  #withdrawLinkWarning;
  #timer;
  // Counts the moves through the history, so that a slow one can tell that it was overtaken.
  #arrivals = 0;

  // `page` has `work()`, `open(work)`, `firstWork()` for a newcomer, and `linkInAddress()`.
  constructor(page) {
    this.#page = page;
    addEventListener("popstate", () => this.resume());
    document.addEventListener("visibilitychange", () => this.#store());
    addEventListener("beforeunload", (event) => {
      this.#store();
      if (this.#isAtRisk) event.preventDefault();
    });
    watchDrafts((id) => id === this.#id && this.#fork());
    // While a page is in the browser's cache, it is told of no change.
    addEventListener("pageshow", ({ persisted }) => persisted && this.#isOutdated && this.#fork());
  }

  get #isAtRisk() {
    return !this.#isStored && !this.#isInAddress;
  }

  get #isOutdated() {
    const stored = findDraft(this.#id)?.work;
    return stored && JSON.stringify(stored) !== JSON.stringify(this.#page.work());
  }

  // Opens the work of the history's current entry.
  async resume() {
    const arrival = ++this.#arrivals;
    const id = history.state?.draft;
    if (id && id === this.#id) return this.save();
    clearTimeout(this.#timer);
    this.#store();
    if (!this.#mayLeave()) {
      // The move cannot be taken back, so the work gets a new entry.
      history.pushState(null, "");
      return this.save();
    }
    const { draft, error } = await this.#draftOfEntry(id);
    if (arrival !== this.#arrivals) return;
    if (draft) this.#open(draft);
    // A link that cannot be read stays in the address until the first edit.
    if (error) this.#withdrawLinkWarning = warn(`This link cannot be opened: ${error.message}.`);
    else await this.save();
  }

  // Opens a work or a draft in a new entry, so that Back returns to this one.
  async switchTo({ id, work }) {
    await this.save();
    if (!this.#mayLeave()) return;
    this.#arrivals++;
    history.pushState(null, "");
    this.#open(findDraft(id) ?? { work });
    await this.save();
  }

  noteEdit() {
    this.#isEdited = true;
    this.#isStored = false;
    this.#isInAddress = false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), SAVE_DELAY);
  }

  // Returns whether the address now holds the work.
  async save() {
    if (!this.#id) return false;
    clearTimeout(this.#timer);
    this.#store();
    const id = this.#id;
    const arrival = this.#arrivals;
    const link = await toLink(this.#page.work());
    if (id !== this.#id || arrival !== this.#arrivals) return false;
    const address = location.pathname + location.search + (link ?? "");
    history.replaceState({ ...history.state, draft: id }, "", address);
    this.#isInAddress = Boolean(link);
    return this.#isInAddress;
  }

  #mayLeave() {
    return !this.#isAtRisk || confirm("Your edits are neither stored nor in a link. Drop them?");
  }

  #open({ id = newDraftId(), work }) {
    clearTimeout(this.#timer);
    this.#withdrawLinkWarning?.();
    this.#id = id;
    this.#isEdited = false;
    this.#isStored = true;
    this.#page.open(work);
  }

  async #draftOfEntry(id) {
    const stored = findDraft(id);
    if (stored) return { draft: stored };
    const link = this.#page.linkInAddress();
    if (!link) return { draft: await this.#defaultDraft() };
    try {
      return { draft: { id, work: await fromLink(link) } };
    } catch (error) {
      return { draft: await this.#defaultDraft(), error };
    }
  }

  // Nothing, if some work is open already.
  async #defaultDraft() {
    if (this.#id) return undefined;
    return allDrafts().find((it) => it.work) ?? { work: await this.#page.firstWork() };
  }

  // Two tabs have one draft open, and neither may overwrite the other's text.
  #fork() {
    this.#id = newDraftId();
    this.#isStored = !this.#isEdited;
    this.save();
  }

  #store() {
    if (this.#isStored) return;
    try {
      storeDraft(this.#id, this.#page.work());
      this.#isStored = true;
      this.#hasWarned = false;
    } catch (error) {
      // A reload must not prefer the stale draft to the address.
      if (findDraft(this.#id)) this.#id = newDraftId();
      if (!this.#hasWarned) warn(storageWarning(error));
      this.#hasWarned = true;
    }
  }
}

function storageWarning({ name }) {
  const cause =
    name === "QuotaExceededError"
      ? "The browser's storage is full. Remove some work in the menu"
      : "The browser forbids storage. Allow it";
  return `${cause}, or copy the link or the text: your edits are not being stored.`;
}
