// Says what TypeScript's parser makes of each text, in the nodes of typescript-estree.
//
// That parser takes some texts only so that its checker can refuse them in better words. Those that
// typescript-estree or `laterFault` knows are refused here too, but not as plain syntax errors.

import { parse, TSError } from "@typescript-eslint/typescript-estree";
import ts from "typescript";
import { serve } from "./estree.mjs";

const TARGETS = new Set([
  "Identifier", "MemberExpression", "ArrayPattern", "ObjectPattern",
  "TSAsExpression", "TSNonNullExpression", "TSSatisfiesExpression", "TSTypeAssertion",
]);

function* descendants(node) {
  yield node;
  for (const child of Object.values(node).flat()) {
    if (child?.type) yield* descendants(child);
  }
}

function isReserved(name) {
  const scanner = ts.createScanner(ts.ScriptTarget.Latest, true, undefined, name);
  scanner.scan();
  return scanner.isReservedWord();
}

/** What TypeScript's checker always says of this node, whatever the rest of the program is. */
function laterFault(node, text) {
  switch (node.type) {
    case "AssignmentExpression":
      return !TARGETS.has(node.left.type) && "TS2364: this cannot be assigned to";
    case "ExpressionStatement":
      // The parser does not miss a semicolon after this one word.
      return text.slice(...node.range) === "declare" && "TS2304: nothing has this name";
    case "JSXAttribute":
      return node.value?.expression?.type === "JSXEmptyExpression" && "TS17000: this is empty";
    case "MetaProperty":
      return !/^(target|meta)$/.test(node.property.name) && "TS17012: no such meta-property";
    case "ObjectExpression":
      return (
        node.properties.some((it) => it.value?.type === "AssignmentPattern") &&
        "TS1312: only a pattern's property can have a default"
      );
    case "TSTypeReference": {
      const { typeName, typeArguments } = node;
      if (typeArguments && text.slice(typeName.range[1], typeArguments.range[0]).trim() === ".") {
        return "TS8020: `A.<B>` is a type only in JSDoc";
      }
      const { name = "const" } = typeName;
      return name !== "const" && isReserved(name) && "TS2304: no type has this name";
    }
  }
}

/** Makes the changes that the top of `typescript.mox` lists, where they bear on a span. */
function reshape(node) {
  node.type = node.type.replace(/^TSAbstract(?!Keyword)/, "");
  if (node.type === "TSParameterProperty") node.parameter = formal(node.parameter);
  if (node.type === "TSIndexSignature") node.parameters = node.parameters.map(formal);
  if (node.params && !node.type.startsWith("TSTypeParameter")) {
    node.params = node.params.map(formal);
  }
  const [first] = node.declaration?.decorators ?? [];
  if (first?.range[0] < node.range[0]) node.range[0] = first.range[0];
  for (const part of [node, node.parameter]) {
    const start = part?.decorators?.[0]?.range[0];
    if (!node.type.startsWith("Class") && start < node.range[0]) node.range[0] = start;
  }
}

function formal(parameter) {
  if (/^(RestElement|TSParameterProperty)$/.test(parameter.type)) return parameter;
  return { ...parameter, type: "FormalParameter" };
}

function isSyntaxError(text, path) {
  return ts.createSourceFile(path, text, ts.ScriptTarget.Latest).parseDiagnostics.length > 0;
}

function parseText(text, path) {
  try {
    const options = { filePath: path, range: true, loc: true, jsDocParsingMode: "none" };
    const tree = parse(text, { ...options, jsx: path.endsWith(".tsx") });
    const nodes = [...descendants(tree)];
    for (const node of nodes) {
      const error = laterFault(node, text);
      if (error) return { error, line: node.loc.start.line, unexpected: false };
    }
    nodes.reverse().forEach(reshape);
    return { tree };
  } catch (error) {
    if (!(error instanceof TSError)) throw error;
    return { error: error.message, line: error.lineNumber, unexpected: isSyntaxError(text, path) };
  }
}

await serve(parseText);
