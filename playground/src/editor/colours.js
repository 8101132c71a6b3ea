// Colours the text in view from the engine's tokens, which follow each edit until newer ones come.

import { ChangeSet, RangeSetBuilder, StateEffect, StateField } from "@codemirror/state";
import { Decoration, ViewPlugin } from "@codemirror/view";

export const setTokens = StateEffect.define();

const PLAIN_STYLES = new Set(["none", "punctuation", "operator", "variable"]);

// The tokens, and the changes to the text since they were read.
const known = StateField.define({
  create: () => null,
  update(old, { effects, docChanged, changes, newDoc }) {
    const effect = effects.find((it) => it.is(setTokens));
    if (effect)
      return effect.value && { tokens: effect.value, since: ChangeSet.empty(newDoc.length).desc };
    return old && docChanged ? { ...old, since: old.since.composeDesc(changes.desc) } : old;
  },
});

function decorate({ state, visibleRanges }) {
  if (!state.field(known)) return Decoration.none;
  const { tokens, since } = state.field(known);
  const undone = since.invertedDesc;
  const builder = new RangeSetBuilder();
  let index = 0;
  for (const range of visibleRanges) {
    index = Math.max(index, tokens.lastAt(undone.mapPos(range.from, -1)));
    for (const last = tokens.lastAt(undone.mapPos(range.to, 1)); index <= last; index++) {
      const token = tokens.at(index);
      // What is typed at the end of a token has its colour for now.
      const [from, to] = [since.mapPos(token.from, 1), since.mapPos(token.to, 1)];
      if (from < to && !PLAIN_STYLES.has(token.style)) {
        builder.add(from, to, Decoration.mark({ class: token.style }));
      }
    }
  }
  return builder.finish();
}

class Painter {
  constructor(view) {
    this.decorations = decorate(view);
  }

  update({ view, viewportChanged, startState, state }) {
    const areNew = startState.field(known) !== state.field(known);
    if (viewportChanged || areNew) this.decorations = decorate(view);
  }
}

export const colours = [
  known,
  ViewPlugin.fromClass(Painter, { decorations: (it) => it.decorations }),
];
