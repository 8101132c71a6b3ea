//! Finds ways in which a parser could go on for ever without reading a token.
//!
//! Its stack can come back to what it was, which takes a nonterminal that derives itself. A yacc
//! file may also use the end of input as a token, which can be shifted again and again. A stack
//! that only grows is found by [`growth`](muskox_runtime::tables::growth).

use std::collections::BTreeSet;

use muskox_runtime::tables::{Action, NonterminalId, State, StateId, TokenKind};

use super::bits::BitRows;
use super::items::{ItemId, Items};
use crate::syntax::Syntax;

/// For each group of nonterminals that derive one another and nothing else, an item whose dot
/// stands before a use that closes the circle.
pub fn cycles(items: &Items) -> Vec<ItemId> {
    let count = items.syntax.nonterminals.len();
    let mut steps = Vec::new();
    for left in (0..count).map(NonterminalId::new) {
        for mut item in items.initial(left).iter().copied() {
            while let Some(next) = items.next_nonterminal(item) {
                steps.extend(items.rest_is_nullable(item.advanced()).then_some((left, next, item)));
                if !items.get(item).next.is_some_and(|symbol| items.is_nullable(symbol)) {
                    break;
                }
                item = item.advanced();
            }
        }
    }
    let (mut derives, mut edges) = (BitRows::new(count, count), vec![Vec::new(); count]);
    for &(left, next, _) in &steps {
        derives.insert(left.index(), next.index());
        edges[left.index()].push(u32::from(next.0));
    }
    derives.close(&edges);
    let mut found: Vec<(NonterminalId, ItemId)> = Vec::new();
    for (left, next, item) in steps {
        let is_same = |other: NonterminalId| {
            derives.contains(left.index(), other.index())
                && derives.contains(other.index(), left.index())
        };
        if is_same(next) && !found.iter().any(|&(reported, _)| is_same(reported)) {
            found.push((left, item));
        }
    }
    found.into_iter().map(|(_, item)| item).collect()
}

/// A state from which the parser would shift the end of input without end.
pub fn after_the_end(syntax: &Syntax, states: &[State]) -> Option<StateId> {
    let shifted = |state: &State| match state.action(TokenKind::END) {
        Action::Shift { state } => Some(state),
        _ => None,
    };
    states.iter().find_map(shifted)?;
    let runs_for_ever = |base: &State, first: StateId| {
        let (mut stack, mut seen) = (vec![first], BTreeSet::new());
        loop {
            let top = &states[stack.last()?.index()];
            let next = match top.action(TokenKind::END) {
                Action::Shift { state } => state,
                Action::Reduce { production } => {
                    let production = &syntax.productions[production.index()];
                    stack.truncate(stack.len().checked_sub(production.right.len())?);
                    stack.last().map_or(base, |id| &states[id.index()]).goto(production.left)?
                }
                Action::Accept | Action::Error => return None,
            };
            if stack.contains(&next) || !seen.insert((stack.clone(), next)) {
                return Some(next);
            }
            stack.push(next);
        }
    };
    states.iter().find_map(|base| {
        let mut firsts = base.gotos.iter().map(|&(_, state)| state).chain(shifted(base));
        firsts.find_map(|first| runs_for_ever(base, first))
    })
}
