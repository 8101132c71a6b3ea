// Times Muskox and web-tree-sitter in turn, from a JavaScript string to a tree that is then freed.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Language, Parser } from "web-tree-sitter";

const ROUNDS = 5;
const CORPUS = "../../conformance/corpus/text";
const WORKLOADS = [
  { name: "javascript", extension: ".js", folders: ["eslint", "webpack"] },
  { name: "python", extension: ".py", folders: ["libpython3.11-minimal", "libpython3.11-stdlib"] },
];

// Each tool takes a text, and gives -1 for an error, or else its number of `return`s if it `counts`.

async function muskox(name) {
  const module = readFileSync("target/wasm32-unknown-unknown/release/wasm.wasm");
  const { exports } = (await WebAssembly.instantiate(module)).instance;
  const encoder = new TextEncoder();
  return (text, counts) => {
    const mostBytes = 3 * text.length;
    const start = exports.room(mostBytes);
    const { written } = encoder.encodeInto(text, new Uint8Array(exports.memory.buffer, start, mostBytes));
    return exports[name](written, counts);
  };
}

async function treeSitter(name) {
  const parser = new Parser();
  parser.setLanguage(await Language.load(`node_modules/tree-sitter-${name}/tree-sitter-${name}.wasm`));
  return (text, counts) => {
    const tree = parser.parse(text);
    const count = counts ? tree.rootNode.descendantsOfType("return_statement").length : 0;
    const hasError = tree.rootNode.hasError;
    tree.delete();
    return hasError ? -1 : count;
  };
}

function read({ folders, extension }) {
  return folders
    .flatMap((folder) => readdirSync(join(CORPUS, folder), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile() && entry.name.endsWith(extension))
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"));
}

function isTakenByAll(text, tools) {
  const [ours, theirs] = tools.map((tool) => tool(text, true));
  if (ours >= 0 && theirs >= 0 && ours !== theirs) {
    throw new Error(`the tools count ${ours} and ${theirs} in the file that begins ${text.slice(0, 200)}`);
  }
  return ours >= 0 && theirs >= 0;
}

await Parser.init();
for (const workload of WORKLOADS) {
  const tools = [await muskox(workload.name), await treeSitter(workload.name)];
  const all = read(workload);
  const texts = all.filter((text) => isTakenByAll(text, tools));
  const best = tools.map(() => Infinity);
  for (let round = 0; round < ROUNDS; round++) {
    tools.forEach((tool, index) => {
      const start = performance.now();
      texts.forEach((text) => tool(text, false));
      best[index] = Math.min(best[index], performance.now() - start);
    });
  }
  const bytes = texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0);
  const [ours, theirs] = best.map((milliseconds) => bytes / milliseconds / 1000);
  console.log(
    `${workload.name}, ${texts.length} of ${all.length} files: muskox ${ours.toFixed(0)} MB/s, ` +
      `web-tree-sitter ${theirs.toFixed(1)} MB/s, lead ${(ours / theirs).toFixed(1)}`,
  );
}
