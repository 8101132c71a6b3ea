// A text in CodeMirror, which knows no language: its colours and problems are given to it.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { diagnosticCount, forEachDiagnostic, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { colours, setTokens } from "./colours.js";
import { completion } from "./completion.js";
import { lit, matches } from "./marks.js";

// Applies the first quick fix on the cursor's line, or else the first of all.
function applyFix(view) {
  const line = view.state.doc.lineAt(view.state.selection.main.head);
  const fixes = [];
  forEachDiagnostic(view.state, ({ actions }, from, to) => {
    if (actions.length) fixes.push({ ...actions[0], isNear: from <= line.to && line.from <= to });
  });
  (fixes.find((fix) => fix.isNear) ?? fixes[0])?.apply();
  return true;
}

// Tab is left to move the focus, so the keyboard is never trapped.
const COMMON = [
  lineNumbers(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  history(),
  bracketMatching(),
  keymap.of([{ key: "Mod-.", run: applyFix }]),
  keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
  colours,
  lit.field,
  matches.field,
];

export class Editor {
  #view;

  constructor({ name, text, isReadOnly, complete, onChange, onCursor }) {
    this.name = name;
    const listener = EditorView.updateListener.of(({ docChanged, selectionSet }) => {
      if (docChanged) onChange();
      else if (selectionSet) onCursor?.();
    });
    const extensions = [
      isReadOnly ? EditorState.readOnly.of(true) : completion(complete),
      listener,
      EditorView.contentAttributes.of({ "aria-label": name }),
      COMMON,
    ];
    this.#view = new EditorView({ doc: text, extensions });
    this.element = this.#view.dom;
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  get selection() {
    return this.#view.state.selection.main;
  }

  get hasFocus() {
    return this.#view.hasFocus;
  }

  focus() {
    this.#view.focus();
  }

  destroy() {
    this.#view.destroy();
  }

  // Makes edits that one undo takes back.
  edit(changes) {
    this.#view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  // Replaces only what differs at the two ends, so that the cursor and the view mostly stay.
  replaceAll(text) {
    const old = this.text;
    const shorter = Math.min(old.length, text.length);
    let [from, kept] = [0, 0];
    while (from < shorter && old[from] === text[from]) from++;
    while (from + kept < shorter && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
    this.edit({ from, to: old.length - kept, insert: text.slice(from, text.length - kept) });
  }

  select({ from, to }) {
    const selection = { anchor: this.#clamped(from), head: this.#clamped(to) };
    this.#view.dispatch({ selection, scrollIntoView: true });
  }

  lineAt(offset) {
    return this.#view.state.doc.lineAt(this.#clamped(offset)).number;
  }

  showTokens(tokens) {
    this.#view.dispatch({ effects: setTokens.of(tokens) });
  }

  showDiagnostics(diagnostics) {
    const { state } = this.#view;
    if (!diagnostics.length && !diagnosticCount(state)) return;
    this.#view.dispatch(setDiagnostics(state, diagnostics));
  }

  showMatches(ranges) {
    if (!ranges.length && !this.#view.state.field(matches.field).size) return;
    this.#view.dispatch({ effects: matches.set.of(ranges) });
  }

  // Lights up a range, or none.
  light(range) {
    this.#view.dispatch({ effects: lit.set.of(range ? [range] : []) });
  }

  scrollTo({ from }) {
    this.#view.dispatch({
      effects: EditorView.scrollIntoView(this.#clamped(from), { yMargin: 40 }),
    });
  }

  // A tree or a problem may be of a longer text than this has become.
  #clamped(offset) {
    return Math.min(offset, this.#view.state.doc.length);
  }
}
