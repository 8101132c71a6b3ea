//! What the grammar says of each pair of choices in a contest, by either policy.

use muskox_runtime::source::Location;
use muskox_runtime::tables::TokenKind;

use super::choice::{Choice, Verdict};
use super::greedy::{self, Units};
use super::levels;
use super::scene::Scene;
use crate::model::Grammar;
use crate::parser::lr::items::{ItemId, Items};

/// What the grammar says of two choices, which are given by their positions in the contest.
#[derive(Clone, Debug)]
pub struct Ruling {
    pub ending: usize,
    pub continuing: usize,
    pub verdict: Verdict,
    /// The levels and the uses of `greedy` that say so.
    pub grounds: Vec<Location>,
    /// The kernel items for which the ruling holds only if the token is one of their own rule's
    /// operators, and follows them for no other reason.
    pub presumes: Vec<ItemId>,
}

/// yacc compares the level of each reduction with that of the token to shift.
pub fn token_rulings(
    grammar: &Grammar,
    items: &Items,
    token: TokenKind,
    choices: &[Choice],
) -> Vec<Ruling> {
    let ruling = |(ending, choice): (usize, &Choice)| {
        let (Choice::Shift, Choice::Reduce(item)) = (choices[0], *choice) else { return None };
        let of_token = grammar.tokens[token.index()].precedence?;
        let of_rule = items.syntax.productions[items.get(item).production?.index()].precedence?;
        let verdict = Verdict::by_level(of_rule, of_token)?;
        let grounds = vec![of_rule.origin, of_token.origin];
        Some(Ruling { ending, continuing: 0, verdict, grounds, presumes: Vec::new() })
    };
    choices.iter().enumerate().filter_map(ruling).collect()
}

impl Scene<'_> {
    /// The uses of `token` to which a reduction would give way if they were `greedy`.
    pub fn would_yield(
        &self,
        units: &Units,
        reduced: ItemId,
        token: TokenKind,
    ) -> Option<Vec<Location>> {
        greedy::yields(self, units, &self.items.first, reduced, token)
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
    pub fn rulings(&self, units: &Units, token: TokenKind, choices: &[Choice]) -> Vec<Ruling> {
        let owners: Vec<_> = choices.iter().map(|&choice| self.owners(choice, token)).collect();
        let is_greedy = |at: usize| {
            owners[at]
                .iter()
                .any(|item| self.items.greedy_first.contains(item.index(), token.index()))
        };
        let mut rulings: Vec<Ruling> = Vec::new();
        for (ending, choice) in choices.iter().enumerate() {
            let Choice::Reduce(item) = *choice else { continue };
            let yields = greedy::yields(self, units, &self.items.greedy_first, item, token);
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
