//! Groups conflicts by what the user would change to be rid of them.
//!
//! One missing level shows in every pair of operators, and in every state that has them. So
//! conflicts are compared by the alternatives that they involve, as written, and never by state.

use std::collections::BTreeMap;

use muskox_runtime::source::Location;
use muskox_runtime::tables::{Action, NonterminalId, StateId, Symbol, TokenKind};

use crate::model::RuleId;
use crate::model::syntax::Production;
use crate::parser::lr::items::{ItemId, Items};
use crate::parser::resolve::Table;
use crate::parser::resolve::{Choice, Scene, Units, compare_levels};

/// Two of the actions of a conflict.
#[derive(Debug)]
pub struct Clash {
    /// An index into the table's conflicts.
    pub conflict: usize,
    pub state: StateId,
    pub token: TokenKind,
    /// If one of them shifts, the first.
    pub sides: [Side; 2],
    /// The rule, if the clash is over which of its alternatives gets an operand between them.
    pub operators_of: Option<NonterminalId>,
    /// Whether levels would settle it, but that the token can also follow the whole rule.
    pub follows_rule: bool,
    /// Whether the second side would give way if the first side's token were `greedy`.
    pub yields_to_greed: bool,
}

/// One action, and why the parser would take it.
#[derive(Debug)]
pub struct Side {
    pub action: Action,
    /// The token, or the variant of it on which the action is taken.
    pub terminal: TokenKind,
    /// The items that shift the token, or the one that is reduced.
    pub items: Vec<ItemId>,
    /// The kernel items that they serve.
    pub owners: Vec<ItemId>,
}

impl Clash {
    /// Whether both sides end alternatives that have the same elements.
    pub fn ends_alike(&self, items: &Items) -> bool {
        let [one, other] = self.sides.each_ref().map(|side| {
            Some(Vec::from_iter(side.reduced(items)?.right.iter().map(|used| used.symbol)))
        });
        one == other
    }

    /// The two clones, if each side ends the same alternative in a different clone of one rule.
    pub fn clones(&self, items: &Items) -> Option<[NonterminalId; 2]> {
        let (one, other) = (self.sides[0].reduced(items)?, self.sides[1].reduced(items)?);
        let are_clones = one.left != other.left
            && items.syntax.original(one.left) == items.syntax.original(other.left)
            && one.origin == other.origin;
        are_clones.then_some([one.left, other.left])
    }
}

impl Side {
    /// The production that it ends, unless it shifts.
    pub fn reduced<'s>(&self, items: &Items<'s>) -> Option<&'s Production> {
        items.production(self.items[0]).filter(|_| matches!(self.action, Action::Reduce { .. }))
    }

    /// The list of which this side would take the text so far as the first item.
    pub fn begun_list(&self, items: &Items) -> Option<NonterminalId> {
        let list = self.reduced(items)?.left;
        let extends = |item: ItemId| {
            let first = items.production(item).and_then(|it| it.right.first());
            first.is_some_and(|used| used.symbol == Symbol::Nonterminal { id: list })
        };
        let is_list = items.syntax.nonterminals[list.index()].rule.is_none()
            && items.initial(list).iter().any(|&item| extends(item));
        (is_list && !extends(self.items[0])).then_some(list)
    }
}

/// Clashes with one cure. The first is the one to show.
#[derive(Debug)]
pub struct Cause {
    pub clashes: Vec<Clash>,
}

/// Clashes that share any of these have one cause.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Trait {
    Operators(NonterminalId),
    /// Two clones of this rule both fit, which shows at each of its alternatives.
    Clones(NonterminalId),
    /// An alternative may end, or one of a rule may go on.
    EndsOrContinues(Location, Option<RuleId>),
    /// A use of a token may be shifted, or something may end.
    Shifts(Location),
    Reductions([Location; 2]),
}

pub fn find(items: &Items, table: &Table) -> Vec<Cause> {
    let clashes = clashes(items, table);
    // Each clash points toward the first of its cause.
    let mut leaders: Vec<usize> = (0..clashes.len()).collect();
    let leader = |leaders: &[usize], mut index: usize| {
        while leaders[index] != index {
            index = leaders[index];
        }
        index
    };
    let mut first_with = BTreeMap::new();
    for (index, clash) in clashes.iter().enumerate() {
        for shared in traits(items, clash) {
            let other = *first_with.entry(shared).or_insert(index);
            let (this, that) = (leader(&leaders, index), leader(&leaders, other));
            leaders[this.max(that)] = this.min(that);
        }
    }
    let mut causes: BTreeMap<usize, Vec<Clash>> = BTreeMap::new();
    for (index, clash) in clashes.into_iter().enumerate() {
        causes.entry(leader(&leaders, index)).or_default().push(clash);
    }
    let cause = |mut clashes: Vec<Clash>| {
        // `a + b + c` is the example that everyone knows.
        let is_infix = |side: &Side| {
            let production = side.owners.first().and_then(|&item| items.production(item));
            production.is_some_and(|p| p.right.len() == 3 && p.right[0].symbol == p.right[2].symbol)
        };
        clashes.sort_by_key(|c| c.operators_of.is_none() || !c.sides.iter().all(is_infix));
        Cause { clashes }
    };
    causes.into_values().map(cause).collect()
}

fn traits(items: &Items, clash: &Clash) -> Vec<Trait> {
    if let Some(rule) = clash.operators_of.filter(|_| !clash.follows_rule) {
        return vec![Trait::Operators(rule)];
    }
    if let Some([clone, _]) = clash.clones(items) {
        return vec![Trait::Clones(items.syntax.original(clone))];
    }
    let origin =
        |side: &Side| items.production(side.items[0]).map(|p| p.origin).unwrap_or_default();
    let [first, second] = &clash.sides;
    if matches!(first.action, Action::Reduce { .. }) {
        return vec![Trait::Reductions([origin(first), origin(second)])];
    }
    let rule = first.owners.first().and_then(|&item| items.production(item));
    let uses = first.items.iter().filter_map(|&item| items.next_use(item));
    let ends = Trait::EndsOrContinues(origin(second), rule.map(|p| p.written_in.0));
    uses.map(|used| Trait::Shifts(used.origin)).chain([ends]).collect()
}

/// The choice, if the two sides are rules of their own among its alternatives, and the one ends
/// with it and the other begins with it.
fn choice_of_operators(items: &Items, units: &Units, sides: &[Side; 2]) -> Option<NonterminalId> {
    let ([shift, reduce], ended) = (sides, sides[1].items[0]);
    let Some(Symbol::Nonterminal { id }) = items.previous(ended) else { return None };
    let is_inside = |item| items.left(item).is_some_and(|left| units.is_alternative(left, id));
    let begins = |&item: &ItemId| items.get(item).dot == 1 && is_inside(item);
    let is_shift = matches!(shift.action, Action::Shift { .. });
    let has_operator = items.get(ended).dot > 1 && reduce.owners == [ended];
    (is_shift && has_operator && is_inside(ended) && shift.owners.iter().all(begins)).then_some(id)
}

/// Each later action of each conflict against its first.
fn clashes(items: &Items, table: &Table) -> Vec<Clash> {
    let units = Units::new(items);
    let mut clashes = Vec::new();
    let mut numbers = 0..;
    for conflicts in table.conflicts.chunk_by(|a, b| a.state == b.state) {
        let scene = Scene::new(items, &table.kernels[conflicts[0].state.index()]);
        for (conflict, number) in conflicts.iter().zip(&mut numbers) {
            let token = conflict.token;
            let side = |at: usize| {
                let action = conflict.actions[at];
                let terminal = conflict.terminals[at];
                let acts = |&item: &ItemId| match (action, items.get(item)) {
                    (Action::Reduce { production }, item) => {
                        item.production == Some(production) && item.next.is_none()
                    }
                    (_, item) => item.next == Some(Symbol::Token { kind: terminal }),
                };
                let acting: Vec<ItemId> = scene.closure.iter().copied().filter(acts).collect();
                let is_reduction = matches!(action, Action::Reduce { .. });
                let choice = if is_reduction { Choice::Reduce(acting[0]) } else { Choice::Shift };
                Side { action, terminal, owners: scene.owners(choice, terminal), items: acting }
            };
            for later in 1..conflict.actions.len() {
                let sides = [side(0), side(later)];
                let [first, second] = &sides;
                let orders = [(second, first), (first, second)];
                let operators =
                    orders.iter().find_map(|(a, b)| scene.operators_of(&a.owners, &b.owners));
                let operators = operators.or_else(|| choice_of_operators(items, &units, &sides));
                let has_verdict = compare_levels(items, &second.owners, &first.owners).is_some();
                let follows_rule =
                    has_verdict && table.follows_rule.contains(&(conflict.state, first.terminal));
                clashes.push(Clash {
                    conflict: number,
                    state: conflict.state,
                    token,
                    operators_of: operators.filter(|_| follows_rule || !has_verdict),
                    follows_rule,
                    yields_to_greed: scene.would_yield(
                        &units,
                        first.terminal,
                        second.items[0],
                        second.terminal,
                    ),
                    sides,
                });
            }
        }
    }
    clashes
}
