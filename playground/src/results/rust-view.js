// What `muskox generate` writes for the last good grammar. It is made only while in view.

import { drawEmpty, element } from "views/dom.js";
import { fileEditor } from "../editor/file-editor.js";

export class RustView {
  element = element("div", { className: "view editors" });
  #compiler;
  #runner;
  #editor;
  #files;
  #drawnFiles;

  constructor(compiler, runner) {
    this.#compiler = compiler;
    this.#runner = runner;
  }

  show() {
    this.update();
  }

  focus() {
    this.#editor?.focus();
  }

  // With no files, it forgets the grammar.
  setGrammar(files) {
    this.#files = files;
    if (!files) this.#showInstead(drawEmpty("There is no Rust until the grammar compiles."));
  }

  // Asks for what is not yet drawn.
  async update() {
    const files = this.#files;
    if (this.element.hidden || !files || files === this.#drawnFiles) return;
    if (!this.#editor) this.#showInstead(drawEmpty("Generating…"));
    const reply = await this.#compiler.ask("view", { rust: { files } });
    if (!reply) return;
    this.#drawnFiles = files;
    if (reply.code) this.#showCode(reply.code);
    else this.#showInstead(element("pre", {}, [reply.failure ?? reply.errors.join("\n\n")]));
  }

  #showCode(text) {
    if (this.#editor) return this.#editor.replaceAll(text);
    this.#editor = fileEditor(this.#runner, { name: "generated.rs", text, isReadOnly: true });
    this.element.replaceChildren(this.#editor.element);
  }

  #showInstead(message) {
    this.#editor?.destroy();
    this.#editor = undefined;
    this.element.replaceChildren(message);
  }
}
