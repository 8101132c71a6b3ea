// Offers what the engine says can come at the cursor.

import { acceptCompletion, autocompletion, insertCompletionText } from "@codemirror/autocomplete";
import { keymap } from "@codemirror/view";

// `ask(text, cursor)` gives the engine's reply.
export function completion(ask) {
  async function offer(context) {
    const { state, pos: cursor, explicit: isAskedFor } = context;
    if (!isAskedFor && !context.matchBefore(/[\p{L}_][\p{L}\p{N}_]*/u)) return null;
    const reply = await ask(state.doc.toString(), cursor);
    const typed = ({ from }) => state.sliceDoc(from, cursor);
    const isBegun = (it) => it.text.toLowerCase().startsWith(typed(it).toLowerCase());
    const fitting = reply?.completions?.filter(isBegun) ?? [];
    // After a whole word, Enter should break the line.
    if (!isAskedFor && fitting.some((it) => it.text === typed(it))) return null;
    const options = fitting.map(({ text, from, class: type }) => ({
      label: text,
      type,
      apply: (view) => view.dispatch(insertCompletionText(view.state, text, from, cursor)),
    }));
    return { from: fitting.at(-1)?.from ?? cursor, options, filter: false };
  }
  return [
    autocompletion({ override: [offer], icons: false, optionClass: ({ type }) => type }),
    keymap.of([{ key: "Tab", run: acceptCompletion }]),
  ];
}
