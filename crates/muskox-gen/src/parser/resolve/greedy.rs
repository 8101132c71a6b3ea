//! What `greedy` settles: a rule that could end, or go on with the marked token, goes on.
//!
//! Only a reduction that would end that very rule gives way. One that belongs to some other reading
//! of the same text stays, and is a conflict.

use std::collections::BTreeSet;

use muskox_runtime::source::Location;
use muskox_runtime::tables::{NonterminalId, Symbol, TokenKind};

use super::scene::Scene;
use crate::parser::lr::bits::BitRows;
use crate::parser::lr::items::{ItemId, Items};

/// The productions whose right side is one nonterminal. The clones of a rule count as that rule.
pub struct Units {
    /// By nonterminal.
    originals: Vec<NonterminalId>,
    /// By nonterminal: what it can be.
    below: Vec<Vec<NonterminalId>>,
    /// By nonterminal: the one choice that it is an alternative of, if it has no other use.
    only_in: Vec<Option<NonterminalId>>,
}

impl Units {
    pub fn new(items: &Items) -> Self {
        let count = items.syntax.nonterminals.len();
        let originals: Vec<_> =
            (0..count).map(|index| items.syntax.original(NonterminalId::new(index))).collect();
        let (mut below, mut users) = (vec![Vec::new(); count], vec![BTreeSet::new(); count]);
        for production in &items.syntax.productions {
            let is_unit = production.right.len() == 1;
            for used in &production.right {
                let Symbol::Nonterminal { id } = used.symbol else { continue };
                let id = originals[id.index()];
                let left = originals[production.left.index()];
                below[left.index()].extend(is_unit.then_some(id));
                users[id.index()].insert(is_unit.then_some(left));
            }
        }
        let only = |users: BTreeSet<_>| *users.first().filter(|_| users.len() == 1)?;
        Units { originals, below, only_in: users.into_iter().map(only).collect() }
    }

    /// Whether `other` can stand wherever `rule` does.
    fn can_be(&self, rule: NonterminalId, other: NonterminalId) -> bool {
        let rule = self.originals[rule.index()];
        let choices = std::iter::successors(Some(rule), |rule| self.only_in[rule.index()]);
        self.reach(choices.take(self.only_in.len()).collect(), other)
    }

    /// Whether `other` is `choice`, or an alternative of it at any depth.
    pub fn is_alternative(&self, other: NonterminalId, choice: NonterminalId) -> bool {
        self.reach(vec![self.originals[choice.index()]], other)
    }

    fn reach(&self, mut work: Vec<NonterminalId>, other: NonterminalId) -> bool {
        let mut seen = BTreeSet::new();
        while let Some(rule) = work.pop() {
            if seen.insert(rule) {
                work.extend(&self.below[rule.index()]);
            }
        }
        seen.contains(&self.originals[other.index()])
    }
}

/// The greedy uses of `token` to which a reduction on `follower` gives way, if it does. The two
/// terminals are of one kind.
pub fn yields(
    scene: &Scene,
    units: &Units,
    greedy_first: &BitRows,
    token: TokenKind,
    reduced: ItemId,
    follower: TokenKind,
) -> Option<Vec<Location>> {
    let items = scene.items;
    let is_greedy = |item: &ItemId| greedy_first.contains(item.index(), token.index());
    let greedy: Vec<ItemId> = scene.closure.iter().copied().filter(is_greedy).collect();
    let mut winners = Vec::new();
    // An empty reduction gives way if all that it would serve does.
    let mut work = vec![reduced];
    let mut seen = BTreeSet::new();
    while let Some(item) = work.pop() {
        if greedy.is_empty() || items.can_begin_with(item, follower) {
            return None;
        }
        let left = items.left(item)?;
        let dot = items.get(item).dot;
        let goes_on = |&&other: &&ItemId| {
            let (Some(rule), other_dot) = (items.left(other), items.get(other).dot) else {
                return false;
            };
            let extends =
                |last| matches!(last, Symbol::Nonterminal { id } if units.can_be(id, rule));
            other_dot == dot && units.can_be(left, rule)
                || other_dot == 1 && items.previous(item).is_some_and(extends)
        };
        let before = winners.len();
        winners.extend(greedy.iter().filter(goes_on));
        if winners.len() > before {
            continue;
        } else if dot > 0 {
            return None;
        } else if seen.insert(left) {
            let is_served = |&user: &ItemId| {
                items.next_nonterminal(user) == Some(left)
                    && (items.can_begin_with(user, follower) || items.rest_is_nullable(user))
            };
            work.extend(scene.closure.iter().copied().filter(is_served));
        }
    }
    (!winners.is_empty()).then(|| greedy_uses(items, greedy_first, winners, token))
}

/// Where the greedy `token` that can come first after one of these items is written.
fn greedy_uses(
    items: &Items,
    greedy_first: &BitRows,
    mut work: Vec<ItemId>,
    token: TokenKind,
) -> Vec<Location> {
    let mut uses = Vec::new();
    let mut seen = BTreeSet::new();
    while let Some(item) = work.pop() {
        if !greedy_first.contains(item.index(), token.index()) || !seen.insert(item) {
            continue;
        }
        let Some(used) = items.next_use(item) else { continue };
        match used.symbol {
            Symbol::Token { .. } => uses.push(used.origin),
            Symbol::Nonterminal { .. } if used.is_greedy => uses.push(used.origin),
            Symbol::Nonterminal { id } => work.extend(items.initial(id)),
        }
        work.extend(items.is_nullable(used.symbol).then_some(item.advanced()));
    }
    uses
}
