// What the oracles of JavaScript and its dialects share: one line of JSON in, one out.

import { createInterface } from "node:readline";

/** By each offset in UTF-16, which the parsers count, the offset in bytes of UTF-8. */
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
    if (types.has(node.type)) found.push([node.type, ...node.range.map((at) => offsets[at])]);
    for (const child of Object.values(node).flat()) {
      if (child?.type) pending.push(child);
    }
  }
  return found;
}

/** Answers each request. `parse(text, path)` gives `{tree}`, or `{error, line, unexpected}`. */
export async function serve(parse) {
  for await (const line of createInterface({ input: process.stdin })) {
    const { path, text, nodes } = JSON.parse(line);
    const { tree, ...answer } = parse(text, path);
    if (tree) answer.spans = nodes.length > 0 ? spans(tree, text, new Set(nodes)) : [];
    console.log(JSON.stringify(answer));
  }
}
