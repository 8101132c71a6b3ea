// An editor for a file whose name gives its language: `.mox`, lex, yacc or Rust.

import { Rows } from "views/rows.js";
import { Editor } from "./editor.js";

export function fileEditor(runner, { name, text, isReadOnly, onChange }) {
  async function colour() {
    const { text } = editor;
    const reply = await runner.ask(`colours of ${name}`, { parse: { name, text } });
    if (reply?.tokens)
      editor.showTokens(new Rows(new Uint32Array(reply.tokens), reply.legend, text));
  }
  function changed() {
    onChange?.();
    colour();
  }
  const complete = (text, cursor) => runner.ask("completion", { complete: { name, text, cursor } });
  const editor = new Editor({ name, text, isReadOnly, complete, onChange: changed });
  colour();
  return editor;
}
