// The grammar's files, each in its editor, with their problems and how the compilation stands.

import { element } from "views/dom.js";
import { fileEditor } from "../editor/file-editor.js";
import { notify } from "../notice.js";
import { Problems } from "./problems.js";
import { counted } from "./words.js";

function summary({ problems, automaton, language, milliseconds }, hasGoodGrammar) {
  if (language) {
    const size = automaton.states ? counted(automaton.states, "state") : "A lexer alone";
    return `${size}, built in ${counted(Math.ceil(milliseconds), "ms", "ms")}`;
  }
  const errors = counted(problems.filter((it) => it.severity === "error").length, "error");
  return hasGoodGrammar ? `${errors}. The last good grammar stays in use.` : errors;
}

export class GrammarPane {
  #runner;
  #onChange;
  #tabs;
  #frame;
  #formatButton;
  #status;
  #problems;
  #editors = [];
  #shown;

  constructor(root, runner, onChange) {
    this.#runner = runner;
    this.#onChange = onChange;
    this.#tabs = root.querySelector("nav");
    this.#frame = root.querySelector(".editors");
    this.#status = root.querySelector("footer");
    this.#problems = new Problems(root.querySelector(".problems"), (file) => this.#showFile(file));
    this.#formatButton = root.querySelector(".format");
    this.#formatButton.onclick = () => this.#format(this.#shown);
  }

  get files() {
    return this.#editors.map(({ name, text }) => ({ name, text }));
  }

  open(files) {
    for (const editor of this.#editors) editor.destroy();
    const onChange = () => {
      this.#problems.expire();
      this.#onChange();
    };
    this.#editors = files.map((file) => fileEditor(this.#runner, { ...file, onChange }));
    const drawTab = ({ name }, index) =>
      element("button", { title: name, onclick: () => this.#showFile(index) }, [
        name.split("/").at(-1),
      ]);
    this.#tabs.replaceChildren(...files.map(drawTab));
    this.#frame.replaceChildren(
      ...this.#editors.map((editor) => element("div", {}, [editor.element])),
    );
    this.#problems.show([], this.#editors);
    this.#showFile(0);
  }

  showBusy(words) {
    this.#showStatus("busy", words);
  }

  showOutcome(outcome, hasGoodGrammar) {
    this.#problems.show(outcome.problems, this.#editors);
    this.#showStatus(outcome.language ? "good" : "bad", summary(outcome, hasGoodGrammar));
  }

  #showStatus(state, words) {
    this.#status.className = state;
    this.#status.textContent = words;
  }

  #showFile(shown) {
    this.#shown = this.#editors[shown];
    this.#editors.forEach((_, index) => {
      this.#frame.children[index].hidden = index !== shown;
      this.#tabs.children[index].ariaCurrent = index === shown ? "true" : null;
    });
    this.#formatButton.hidden = !this.#shown.name.endsWith(".mox");
  }

  async #format(editor) {
    const { text } = editor;
    const reply = await this.#runner.ask("format", { format: { text } });
    if (!reply || editor.text !== text) return;
    if (reply.text === undefined) notify(`It cannot be formatted: ${reply.error ?? reply.failure}`);
    else editor.replaceAll(reply.text);
  }
}
