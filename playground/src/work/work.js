// A work is all that the user has written: a `title`, the grammar's `files` with the main one first,
// the `input` and the `pattern`.
//
// People keep links and drafts, so both name this version, and every later release must read it.

export const VERSION = 1;
const MOST_FILES = 100;

const isText = (value) => typeof value === "string";
const isFile = (file) => isText(file?.name) && isText(file.text);

export function checkVersion(version) {
  if (version > VERSION) throw new Error("it was made by a later version of the playground");
  if (version !== VERSION) throw new Error("it is damaged");
}

// The work in a value that came from outside.
export function checkedWork(value) {
  const { title, files, input, pattern } = value ?? {};
  const hasFiles = Array.isArray(files) && files.length > 0 && files.every(isFile);
  if (!hasFiles || ![title, input, pattern].every(isText)) {
    throw new Error("it does not hold a grammar and an input");
  }
  if (files.length > MOST_FILES) throw new Error(`it has more than ${MOST_FILES} files`);
  if (new Set(files.map((file) => file.name)).size < files.length) {
    throw new Error("two of its files have one name");
  }
  return { title, files: files.map(({ name, text }) => ({ name, text })), input, pattern };
}
