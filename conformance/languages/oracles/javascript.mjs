// Says what acorn makes of each text: one line of JSON in, one out.
//
// A text is taken if it is a script or a module. Offsets count bytes of UTF-8.

import { createInterface } from "node:readline";
import { parse } from "acorn";

/** The tree, or else the error of the reading that got further. */
function parseEitherWay(text) {
  const errors = [];
  for (const sourceType of ["script", "module"]) {
    try {
      return { tree: parse(text, { ecmaVersion: 2025, sourceType, preserveParens: true }) };
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      errors.push(error);
    }
  }
  const [script, module] = errors;
  return { error: module.pos > script.pos ? module : script };
}

/** By each offset in UTF-16, which acorn counts, the offset in bytes. */
function byteOffsets(text) {
  const offsets = new Uint32Array(text.length + 1);
  let index = 0;
  for (const character of text) {
    offsets[index + character.length] = offsets[index] + Buffer.byteLength(character);
    index += character.length;
  }
  return offsets;
}

function spans(tree, text, types) {
  const offsets = byteOffsets(text);
  const found = [];
  const pending = [tree];
  while (pending.length > 0) {
    const node = pending.pop();
    if (types.has(node.type)) found.push([node.type, offsets[node.start], offsets[node.end]]);
    for (const child of Object.values(node).flat()) {
      if (child?.type) pending.push(child);
    }
  }
  return found;
}

function answer({ text, nodes }) {
  const { tree, error } = parseEitherWay(text);
  if (error) {
    const unexpected = error.message.startsWith("Unexpected token");
    return { error: error.message, line: error.loc.line, unexpected };
  }
  return { spans: nodes.length > 0 ? spans(tree, text, new Set(nodes)) : [] };
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(answer(JSON.parse(line))));
}
