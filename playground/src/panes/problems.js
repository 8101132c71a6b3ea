// The problems of some editors: underlined in each, and listed below them, with their quick fixes.

import { element, withCode } from "views/dom.js";

const MOST_LISTED = 30;

// A problem of the whole text, which the page itself has found.
export function generalProblem(message) {
  return { file: 0, from: 0, to: 0, severity: "error", message, details: [], edits: [] };
}

function drawExplanation({ code, message, details, help }) {
  // A conflict's readings are code, one aligned above the other.
  const drawDetail = (text) =>
    code === "conflict" ? element("pre", {}, [text]) : element("p", {}, withCode(text));
  return element("div", { className: "explanation" }, [
    element("p", {}, withCode(message)),
    ...details.map(drawDetail),
    help && element("p", {}, withCode(`help: ${help}`)),
  ]);
}

export class Problems {
  #list;
  #bringForward;
  #editors = [];
  // Those that are of the text as it stands.
  #current = [];

  // `bringForward(index)` makes an editor visible.
  constructor(list, bringForward = () => {}) {
    this.#list = list;
    this.#bringForward = bringForward;
    // The list takes its room from the editor, and must not cover the line that is being typed.
    new ResizeObserver(() => {
      const editor = this.#editors.find((it) => it.hasFocus);
      editor?.scrollTo({ from: editor.selection.head });
    }).observe(list);
  }

  show(problems, editors) {
    this.#editors = editors;
    this.#current = problems;
    editors.forEach((editor, file) => {
      const own = problems.filter((problem) => problem.file === file);
      editor.showDiagnostics(own.map((problem) => this.#diagnostic(problem)));
    });
    const items = problems.slice(0, MOST_LISTED).map((problem) => this.#drawItem(problem));
    const unlisted = problems.length - items.length;
    if (unlisted) items.push(element("li", { className: "more" }, [`and ${unlisted} more`]));
    this.#list.replaceChildren(...items);
    this.#list.ariaBusy = "false";
  }

  // After an edit they stay in view until the next come, but their fixes no longer fit.
  expire() {
    this.#current = [];
    this.#list.ariaBusy = "true";
  }

  #diagnostic(problem) {
    const { from, to, severity, message, edits } = problem;
    const actions = edits.length ? [{ name: "Fix", apply: () => this.#fix(problem) }] : [];
    return { from, to, severity, message, actions, renderMessage: () => drawExplanation(problem) };
  }

  #drawItem(problem) {
    const editor = this.#editors[problem.file];
    const line = editor.lineAt(problem.from);
    const place = this.#editors.length > 1 ? `${editor.name}:${line}` : `Line ${line}`;
    const visit = {
      className: "where",
      title: problem.code ?? "",
      onclick: () => this.#visit(problem),
    };
    const fix = {
      className: "fix",
      title: "Ctrl+. in the editor",
      onclick: () => this.#fix(problem),
    };
    return element("li", { className: problem.severity }, [
      element("button", { ...visit, ariaLabel: `${problem.severity} at ${place}` }, [place]),
      drawExplanation(problem),
      problem.edits.length && element("button", fix, ["Fix"]),
    ]);
  }

  #visit(place) {
    this.#bringForward(place.file);
    this.#editors[place.file].select(place);
    this.#editors[place.file].focus();
  }

  #fix(problem) {
    if (!this.#current.includes(problem)) return;
    const [first] = problem.edits;
    this.#visit({ ...first, from: first.to });
    for (const [file, edits] of Map.groupBy(problem.edits, (edit) => edit.file)) {
      this.#editors[file].edit(edits);
    }
  }
}
