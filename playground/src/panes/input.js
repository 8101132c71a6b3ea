// The input in its editor, with its problems and the matches of the pattern.

import { Editor } from "../editor/editor.js";
import { PatternBox } from "./pattern.js";
import { Problems } from "./problems.js";

export class InputPane {
  #listeners;
  #frame;
  #problems;
  #patternBox;
  #editor;
  // The range that stays lit while the pointer is on no other.
  #chosen;

  // The listeners are `onChange`, `onCursor`, `onPattern` and `complete`.
  constructor(root, listeners) {
    this.#listeners = listeners;
    this.#frame = root.querySelector(".editors");
    this.#problems = new Problems(root.querySelector(".problems"));
    const onVisit = (match) => this.choose(match);
    this.#patternBox = new PatternBox(root, { onChange: listeners.onPattern, onVisit });
  }

  get text() {
    return this.#editor.text;
  }

  get pattern() {
    return this.#patternBox.text;
  }

  get selection() {
    return this.#editor.selection;
  }

  get hasFocus() {
    return this.#editor.hasFocus;
  }

  open(text, pattern) {
    this.#editor?.destroy();
    this.#editor = new Editor({
      name: "Input",
      text,
      complete: this.#listeners.complete,
      onChange: () => {
        this.#problems.expire();
        this.#listeners.onChange();
      },
      onCursor: () => {
        this.#dropChoice();
        this.#listeners.onCursor();
      },
    });
    this.#frame.replaceChildren(this.#editor.element);
    this.#patternBox.text = pattern;
    this.showParse(null, []);
    this.showMatches({});
  }

  showParse(tokens, problems) {
    this.#dropChoice();
    this.#editor.showTokens(tokens);
    this.#problems.show(problems, [this.#editor]);
  }

  showMatches({ matches, error }) {
    const ranges = matches?.map(([from, to]) => ({ from, to }));
    this.#editor.showMatches(ranges ?? []);
    this.#patternBox.show({ matches: ranges, error });
  }

  point(range) {
    this.#editor.light(range ?? this.#chosen);
  }

  choose(range) {
    this.#chosen = range;
    this.#editor.light(range);
    this.#editor.scrollTo(range);
  }

  #dropChoice() {
    if (this.#chosen) this.#editor.light();
    this.#chosen = undefined;
  }
}
