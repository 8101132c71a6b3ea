//! What a `precedence` block settles: to which of two alternatives of one rule an operand between
//! them belongs.
//!
//! The levels compared are those of the kernel items, so it does not matter whether the operator is
//! a token, a nonterminal or absent. The clones of a rule count as that rule.

use std::collections::{BTreeMap, BTreeSet};

use muskox_runtime::source::Location;
use muskox_runtime::tables::{Builds, NonterminalId, Symbol, TokenKind};

use super::choice::Verdict;
use crate::model::syntax::Production;
use crate::parser::lr::automaton::{Automaton, RawId};
use crate::parser::lr::bits::BitRows;
use crate::parser::lr::items::{ItemId, Items};
use crate::parser::lr::lalr::{Follows, walk};

/// The production of an item that has just read an operand: a use of its own rule.
fn after_operand<'s>(items: &Items<'s>, item: ItemId) -> Option<&'s Production> {
    let Symbol::Nonterminal { id } = items.previous(item)? else { return None };
    items.production(item).filter(|p| is_same_rule(items, p.left, id))
}

fn is_same_rule(items: &Items, one: NonterminalId, other: NonterminalId) -> bool {
    items.syntax.original(one) == items.syntax.original(other)
}

/// The same, if that operand is its first symbol.
pub fn after_first_operand<'s>(items: &Items<'s>, item: ItemId) -> Option<&'s Production> {
    after_operand(items, item).filter(|_| items.get(item).dot == 1)
}

/// The same, if nothing but hooks follows that operand.
pub fn after_last_operand<'s>(items: &Items<'s>, item: ItemId) -> Option<&'s Production> {
    let is_hook = |&initial: &ItemId| {
        items.production(initial).is_some_and(|p| matches!(p.builds, Builds::Hook { .. }))
    };
    let mut end = item;
    while items.next_nonterminal(end).is_some_and(|id| items.initial(id).iter().all(is_hook)) {
        end = end.advanced();
    }
    after_operand(items, item).filter(|_| items.get(end).next.is_none())
}

/// The verdict that all the pairs of kernel items agree on, with the levels that gave it.
pub fn compare(
    items: &Items,
    ending: &[ItemId],
    continuing: &[ItemId],
) -> Option<(Verdict, Vec<Location>)> {
    let mut agreed = None;
    let mut grounds = Vec::new();
    for &ending in ending {
        let ending = after_last_operand(items, ending)?;
        for &continuing in continuing {
            let continuing = after_first_operand(items, continuing)
                .filter(|p| is_same_rule(items, p.left, ending.left))?;
            let (before, after) = (ending.precedence?, continuing.precedence?);
            let verdict = Verdict::by_level(before, after)?;
            if *agreed.get_or_insert(verdict) != verdict {
                return None;
            }
            grounds.extend([before.origin, after.origin]);
        }
    }
    Some((agreed?, grounds))
}

/// The tokens that can follow a last operand as something other than an operator of its rule.
///
/// In `"<" Expr ">"`, the `>` after `a || b` may be the closer. That a comparison binds tighter
/// than `||` says nothing about that, so the level must not settle it.
#[derive(Debug, Default)]
pub struct NonOperatorFollows(BTreeMap<(RawId, ItemId), BitRows>);

impl NonOperatorFollows {
    pub fn new(items: &Items, automaton: &Automaton, follows: &Follows) -> Self {
        let syntax = items.syntax;
        let leveled = syntax.productions.iter().filter(|it| it.precedence.is_some());
        let leveled = BTreeSet::from_iter(leveled.map(|it| syntax.original(it.left)));
        let mut outside = BitRows::new(follows.gotos.len(), items.token_count);
        let mut within_rule = vec![Vec::new(); follows.gotos.len()];
        // Each item after a last operand, with the goto that its production leads to.
        let mut endings = Vec::new();
        for (index, goto) in follows.gotos.iter().enumerate() {
            if !leveled.contains(&syntax.original(goto.on)) {
                continue;
            }
            for &item in &automaton.core(goto.to).kernel {
                if after_first_operand(items, item).is_none_or(|p| p.precedence.is_none()) {
                    outside.add(index, items.first.row(item.index()));
                }
                let is_other = items.left(item).is_some_and(|it| !is_same_rule(items, it, goto.on));
                if is_other && items.rest_is_nullable(item) {
                    let source = follows.source(items, automaton, goto.from, item.before());
                    outside.add(index, follows.of(goto.from, source));
                }
            }
            for &initial in items.initial(goto.on) {
                for (state, item) in walk(items, automaton, goto.from, initial) {
                    if let Some(last) = items.next_nonterminal(item)
                        && items.rest_is_nullable(item.advanced())
                        && is_same_rule(items, last, goto.on)
                    {
                        within_rule[follows.goto(automaton, state, last)].push(index as u32);
                    }
                    if after_last_operand(items, item).is_some() {
                        endings.push((state, item, index));
                    }
                }
            }
        }
        outside.close(&within_rule);

        let mut non_operators = BTreeMap::new();
        for (state, item, index) in endings {
            let empty = || BitRows::new(1, items.token_count);
            non_operators.entry((state, item)).or_insert_with(empty).add(0, outside.row(index));
        }
        NonOperatorFollows(non_operators)
    }

    pub fn contains(&self, state: RawId, item: ItemId, token: TokenKind) -> bool {
        self.0.get(&(state, item)).is_some_and(|tokens| tokens.contains(0, token.index()))
    }
}
