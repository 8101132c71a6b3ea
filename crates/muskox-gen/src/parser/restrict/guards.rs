//! Finds what each `not_before` does, from the tokens that can come after it.
//!
//! The search leaves a finished rule by every use of it, whichever it came in by. So it may find a
//! token too many and miss a fault, but never reports a false one.

use std::collections::{BTreeMap, BTreeSet};

use muskox_runtime::tables::{ProductionId, Symbol, TokenKind};

use super::effects::Effects;
use super::template::Templates;
use crate::model::markers::RestrictionKind;

/// A production, and how many of its symbols have been read.
type Position = (ProductionId, usize);

pub fn judge(templates: &Templates, effects: &mut Effects) {
    let mut guards: BTreeMap<_, Vec<Position>> = BTreeMap::new();
    let mut after_uses = vec![Vec::new(); templates.of.len()];
    for (index, template) in templates.list.iter().enumerate() {
        let production = ProductionId::new(index);
        for span in &template.spans {
            if let RestrictionKind::NotBefore(bars) = &span.restriction.kind {
                let guard = (span.restriction.origin, bars);
                guards.entry(guard).or_default().push((production, span.range.start));
            }
        }
        for (at, used) in template.right.iter().enumerate() {
            if let Symbol::Nonterminal { id } = used.symbol {
                after_uses[id.index()].push((production, at + 1));
            }
        }
    }
    for ((origin, bars), positions) in guards {
        let next = next_tokens(templates, &after_uses, positions);
        let barring = bars.iter().filter(|bar| next.contains(&bar.barred[0]));
        effects.barring.extend(barring.map(|bar| bar.origin));
        if next.iter().any(|&kind| bars.iter().all(|bar| bar.barred != [kind])) {
            effects.passed.insert(origin);
        }
    }
}

fn next_tokens(
    templates: &Templates,
    after_uses: &[Vec<Position>],
    mut pending: Vec<Position>,
) -> BTreeSet<TokenKind> {
    let mut tokens = BTreeSet::new();
    let mut entered = BTreeSet::new();
    let mut finished = BTreeSet::new();
    while let Some((production, at)) = pending.pop() {
        let template = &templates.list[production.index()];
        let left = template.production.left;
        match template.right.get(at).map(|used| used.symbol) {
            Some(Symbol::Token { kind }) => _ = tokens.insert(kind),
            Some(Symbol::Nonterminal { id }) if entered.insert(id) => {
                pending.extend(templates.of[id.index()].iter().map(|&inner| (inner, 0)));
            }
            None if finished.insert(left) => {
                pending.extend(&after_uses[left.index()]);
                if templates.desugared.syntax.starts.contains(&left) {
                    tokens.insert(TokenKind::END);
                }
            }
            _ => {}
        }
    }
    tokens
}
