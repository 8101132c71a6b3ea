//! What the grammar says of each pair of choices in a contest, by either policy.

use muskox_runtime::source::Location;
use muskox_runtime::tables::{TokenKind, Variant};

use super::choice::{Bid, Choice, Verdict};
use super::greedy::{self, Units};
use super::heat::{Heat, Ruling};
use super::levels;
use super::scene::Scene;
use crate::model::Grammar;
use crate::parser::lr::items::{ItemId, Items};

/// A ruling between two terminals of one kind. The bids are given by their positions in the contest.
#[derive(Debug)]
pub struct Override {
    pub winner: usize,
    pub loser: usize,
    pub grounds: Vec<Location>,
}

/// Rules on contests by the grammar's policy.
pub struct Judge<'a> {
    grammar: &'a Grammar,
    pub items: &'a Items<'a>,
    units: Units,
}

impl<'a> Judge<'a> {
    pub fn new(grammar: &'a Grammar, items: &'a Items) -> Self {
        Judge { grammar, items, units: Units::new(items) }
    }

    /// `bids` are all on one terminal.
    pub fn heat(&self, scene: &Scene, bids: &[Bid]) -> Heat {
        let terminal = bids[0].0;
        let choices: Vec<Choice> = bids.iter().map(|&(_, choice)| choice).collect();
        let has_token_precedence = self.grammar.options.conflicts.has_token_precedence();
        let by_token = |(ending, &bid): (usize, &Bid)| {
            let (verdict, grounds) = self.by_token(bid, bids[0])?;
            Some(Ruling { ending, continuing: 0, verdict, grounds, presumes: Vec::new() })
        };
        let rulings = match has_token_precedence {
            true => bids.iter().enumerate().filter_map(by_token).collect(),
            false => scene.rulings(&self.units, terminal, &choices),
        };
        let variant = self.items.variant(terminal);
        Heat { terminal, variant, choices, rulings, has_token_precedence }
    }

    /// A bid can override another only if it is open to every token that the other is.
    ///
    /// Levels have no part in this. They compare the operators that begin with one terminal, and
    /// that terminal follows each operand, so its own heat has both sides.
    pub fn overrides(&self, scene: &Scene, bids: &[Bid]) -> Vec<Override> {
        let condition = |at: usize| self.items.variant(bids[at].0).condition;
        let mut overrides = Vec::new();
        for (ending, &reduction) in bids.iter().enumerate() {
            for (continuing, &other) in bids.iter().enumerate() {
                if other.0 == reduction.0 || other.1 == reduction.1 {
                    continue;
                }
                let ruling = match self.grammar.options.conflicts.has_token_precedence() {
                    true => self.by_token(reduction, other),
                    false => self.by_greed(scene, reduction, other),
                };
                let (winner, loser, grounds) = match ruling {
                    Some((Verdict::End, grounds)) => (ending, continuing, grounds),
                    Some((Verdict::Continue, grounds)) => (continuing, ending, grounds),
                    _ => continue,
                };
                if condition(winner) <= condition(loser) {
                    overrides.push(Override { winner, loser, grounds });
                }
            }
        }
        overrides
    }

    /// yacc compares the level of a reduction with that of the token to shift.
    fn by_token(&self, ending: Bid, continuing: Bid) -> Option<(Verdict, Vec<Location>)> {
        let ((_, Choice::Reduce(item)), (terminal, Choice::Shift)) = (ending, continuing) else {
            return None;
        };
        let of_token = self.grammar.tokens[self.items.kind(terminal).index()].precedence?;
        let of_rule = self.items.production(item)?.precedence?;
        Some((Verdict::by_level(of_rule, of_token)?, vec![of_rule.origin, of_token.origin]))
    }

    fn by_greed(
        &self,
        scene: &Scene,
        ending: Bid,
        (terminal, choice): Bid,
    ) -> Option<(Verdict, Vec<Location>)> {
        let (follower, Choice::Reduce(item)) = ending else { return None };
        let greedy_first = &self.items.greedy_first;
        let uses = greedy::yields(scene, &self.units, greedy_first, terminal, item, follower)?;
        let is_greedy = |item: &ItemId| greedy_first.contains(item.index(), terminal.index());
        scene.owners(choice, terminal).iter().any(is_greedy).then_some((Verdict::Continue, uses))
    }
}

impl Scene<'_> {
    /// Whether a reduction on `follower` would give way if the uses of `token` were `greedy`.
    pub fn would_yield(
        &self,
        units: &Units,
        token: TokenKind,
        reduced: ItemId,
        follower: TokenKind,
    ) -> bool {
        greedy::yields(self, units, &self.items.first, token, reduced, follower).is_some()
    }

    /// Whether every item that has just read an operand refuses to let these operators extend it.
    /// One level cannot forbid an operator that some other use of the same text allows.
    fn all_refuse(&self, operators: &[ItemId]) -> bool {
        self.kernel.iter().all(|&(item, _)| {
            levels::after_first_operand(self.items, item).is_some()
                || levels::compare(self.items, &[item], operators)
                    .is_some_and(|(verdict, _)| verdict != Verdict::Continue)
        })
    }

    /// At most one ruling for each pair of choices.
    fn rulings(&self, units: &Units, token: TokenKind, choices: &[Choice]) -> Vec<Ruling> {
        let owners: Vec<_> = choices.iter().map(|&choice| self.owners(choice, token)).collect();
        // A condition that holds acts as `greedy`, but never decides a split.
        let greedy_first = match self.items.variant(token) {
            Variant { condition: Some(_), split: None, .. } => &self.items.first,
            _ => &self.items.greedy_first,
        };
        let is_greedy = |at: usize| {
            owners[at].iter().any(|item| greedy_first.contains(item.index(), token.index()))
        };
        let mut rulings: Vec<Ruling> = Vec::new();
        for (ending, choice) in choices.iter().enumerate() {
            let Choice::Reduce(item) = *choice else { continue };
            let yields = greedy::yields(self, units, greedy_first, token, item, token);
            for continuing in (0..choices.len()).filter(|&other| other != ending) {
                let by_level = levels::compare(self.items, &owners[ending], &owners[continuing])
                    .filter(|(verdict, _)| {
                        *verdict == Verdict::Continue || self.all_refuse(&owners[continuing])
                    });
                let by_greed = yields.clone().filter(|_| is_greedy(continuing));
                let (verdict, grounds, presumes) = match (by_level, by_greed) {
                    (Some((Verdict::End, levels)), _) => (Verdict::End, levels, Vec::new()),
                    (Some((verdict, levels)), None) => (verdict, levels, owners[ending].clone()),
                    (Some((verdict, levels)), Some(_)) => (verdict, levels, Vec::new()),
                    (None, Some(uses)) => (Verdict::Continue, uses, Vec::new()),
                    (None, None) => continue,
                };
                // Two choices that would each give way to the other have settled nothing.
                match rulings.iter().position(|r| (r.continuing, r.ending) == (ending, continuing))
                {
                    Some(opposite) => _ = rulings.remove(opposite),
                    None => rulings.push(Ruling { ending, continuing, verdict, grounds, presumes }),
                }
            }
        }
        rulings
    }
}
