// Makes elements. A child that is a string is set as text, so nothing needs escaping.

export function element(tag, properties = {}, children = []) {
  const made = Object.assign(document.createElement(tag), properties);
  for (const child of children) if (child) made.append(child);
  return made;
}

// Text in which backticks mark code, as in messages and doc comments.
export function withCode(text) {
  const parts = text.split(/`(`|[^`\n]+)`/);
  return parts.map((part, index) => (index % 2 ? element("code", {}, [part]) : part));
}

// What stands in a view that has nothing to show.
export const drawEmpty = (...children) => element("p", { className: "empty" }, children);

const UNSEEN = /[^\P{Cc}\t\n\r]|[\u202A-\u202E\u2066-\u2069]/gu;

// `text` with an escape for each character that would hide or reorder others.
export const visible = (text) =>
  text.replace(UNSEEN, (character) => `\\u{${character.charCodeAt(0).toString(16)}}`);
