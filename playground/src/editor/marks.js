// Stretches of text that stand out: the one that the tree points at, and a pattern's matches.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

// An extension, and the effect that gives it its ranges.
function marks(className) {
  const mark = Decoration.mark({ class: className });
  const set = StateEffect.define();
  const field = StateField.define({
    create: () => Decoration.none,
    update(old, { effects, changes, newDoc }) {
      const ranges = effects.find((it) => it.is(set))?.value;
      if (!ranges) return old.map(changes);
      const fitting = ranges.filter(({ from, to }) => from < to && to <= newDoc.length);
      return Decoration.set(
        fitting.map(({ from, to }) => mark.range(from, to)),
        true,
      );
    },
    provide: (it) => EditorView.outerDecorations.from(it),
  });
  return { field, set };
}

export const lit = marks("lit");
export const matches = marks("match");
