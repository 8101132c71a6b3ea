// The works that have been edited in this browser, each under a key of its own.

import { VERSION, checkVersion, checkedWork } from "./work.js";

const PREFIX = "muskox-playground/";

export const newDraftId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

// It throws if the storage is full or forbidden.
export function storeDraft(id, work) {
  localStorage.setItem(PREFIX + id, JSON.stringify({ version: VERSION, saved: Date.now(), work }));
}

export function removeDraft(id) {
  localStorage.removeItem(PREFIX + id);
}

// One that cannot be read has an `error` in place of its `work`, and is left as it is.
function readDraft(key) {
  const id = key.slice(PREFIX.length);
  try {
    const { version, saved, work } = JSON.parse(localStorage.getItem(key));
    checkVersion(version);
    return { id, saved, work: checkedWork(work) };
  } catch (error) {
    return { id, saved: 0, error: error.name === "Error" ? error.message : "it is damaged" };
  }
}

// The draft with this id, if there is one that can be read.
export function findDraft(id) {
  const draft = readDraft(PREFIX + id);
  return draft.work ? draft : undefined;
}

// The latest first. A browser that forbids storage has none, and says so at the first edit.
export function allDrafts() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map(readDraft).sort((one, other) => other.saved - one.saved);
  } catch {
    return [];
  }
}

// Tells of each draft that another tab changes.
export function watchDrafts(onChange) {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX)) onChange(key.slice(PREFIX.length));
  });
}
