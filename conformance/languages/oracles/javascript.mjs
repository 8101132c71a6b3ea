// Says what acorn makes of each text. It is taken if it is a script or a module.

import { Parser } from "acorn";
import jsx from "acorn-jsx";
import { serve } from "./estree.mjs";

const JsxParser = Parser.extend(jsx());
const OPTIONS = { ecmaVersion: 2025, preserveParens: true, ranges: true };

/** The tree, or else the error of the reading that got further. */
function parseEitherWay(text, path) {
  const parser = path.endsWith(".jsx") ? JsxParser : Parser;
  const errors = [];
  for (const sourceType of ["script", "module"]) {
    try {
      return { tree: parser.parse(text, { ...OPTIONS, sourceType }) };
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      errors.push(error);
    }
  }
  const [script, module] = errors;
  const { message, loc } = module.pos > script.pos ? module : script;
  return { error: message, line: loc.line, unexpected: message.startsWith("Unexpected token") };
}

await serve(parseEitherWay);
