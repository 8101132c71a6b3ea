// The menu's starting points, read from the manual, the examples and the shipped grammars.

import fs from "node:fs";
import path from "node:path";
import { REPOSITORY } from "./paths.js";

// Each language's title, and its sample in `grammars/samples`.
const LANGUAGES = {
  go: ["Go", "words.go"],
  java: ["Java", "Shapes.java"],
  javascript: ["JavaScript", "queue.js"],
  json: ["JSON", "package.json"],
  jsx: ["JSX", "counter.jsx"],
  lua: ["Lua", "stack.lua"],
  oberon00: ["Oberon00", "collatz.obr"],
  python: ["Python", "shapes.py"],
  rust: ["Rust", "words.rs"],
  toml: ["TOML", "garden.toml"],
  tsx: ["TSX", "list.tsx"],
  typescript: ["TypeScript", "cache.ts"],
};

const read = (file) =>
  fs.readFileSync(path.join(REPOSITORY, file), "utf8").replaceAll("\r\n", "\n");
const fileIn = (folder, name) => ({ name, text: read(`${folder}/${name}`) });

function examples() {
  const calculator = {
    title: "Calculator",
    files: [fileIn("examples/calculator/src", "calculator.mox")],
    input:
      "# The area of a ring.\nlet outer = 5;\nlet inner = 3;\n3.14 * (outer ^ 2 - inner ^ 2)\n",
  };
  const conflict = {
    title: "A conflict",
    files: [fileIn("playground/starts", "conflict.mox")],
    input: "if hungry then if late then snack else cook\n",
  };
  const pair = {
    title: "Lex and yacc",
    files: ["y", "l"].map((end) => fileIn("examples/calculator-yacc/src", `calculator.${end}`)),
    input: "r = 2\n3.14 * r ^ 2",
  };
  return Object.entries({ calculator, conflict, "lex-and-yacc": pair });
}

// A recipe's words become a comment, and its first example the input.
function recipe(section) {
  const parts = section.match(/^(.*?)\n\n(.*?)\n\n```mox\n(.*?)```.*?```example\n(.*?)\n=> /s);
  const [, heading, words, grammar, input] = parts;
  const prose = words.replace(/\[([^\]]*)\]\([^)]*\)/g, "$1").replaceAll("\n", " ");
  const comment = prose.replace(/(.{1,76})(?: |$)/g, "// $1\n");
  const id = heading.toLowerCase().match(/\w+/g).join("-");
  const files = [{ name: "recipe.mox", text: `${comment}\n${grammar}` }];
  return [id, { title: heading, files, input }];
}

const recipes = () => read("docs/how-to/recipes.md").split("\n## ").slice(1).map(recipe);

// The grammar's file, and then all that it imports.
function withImports(main) {
  const names = new Set([main]);
  for (const name of names) {
    for (const [, imported] of read(`grammars/${name}`).matchAll(/^import "(.*)";/gm)) {
      names.add(path.posix.join(path.posix.dirname(name), imported));
    }
  }
  return Array.from(names, (name) => fileIn("grammars", name));
}

function languages() {
  return Object.entries(LANGUAGES).map(([id, [title, sample]]) => [
    id,
    { title, files: withImports(`${id}.mox`), input: read(`grammars/samples/${sample}`) },
  ]);
}

// The first is what a newcomer sees.
export function startingPoints() {
  const groups = { Examples: examples(), Recipes: recipes(), Languages: languages() };
  return Object.entries(groups).flatMap(([group, works]) =>
    works.map(([id, work]) => ({ group, id, work: { ...work, pattern: "" } })),
  );
}
