//! Contests: the places where a state has several things to do on one token, and who wins them.
//!
//! How two choices compare depends on the core alone, never on the path to it. So the contests of
//! the LALR(1) automaton serve every method: a split state only lacks some of their choices.

use std::collections::BTreeMap;

use muskox_runtime::tables::{Symbol, TokenKind};

use super::choice::{Choice, Outcome, Verdict};
use super::greedy::Units;
use super::rulings::{Ruling, token_rulings};
use super::scene::Scene;
use crate::model::Grammar;
use crate::parser::lr::automaton::{Automaton, Core, CoreId, Lookaheads};
use crate::parser::lr::bits::BitRows;
use crate::parser::lr::budget::{ACTION, Budget, Excess, RECORD};
use crate::parser::lr::items::Items;

muskox_runtime::id! {
    /// A contest.
    pub struct ContestId(u32);
}

#[derive(Debug)]
pub struct Contest {
    pub core: CoreId,
    pub token: TokenKind,
    /// Sorted: the shift, then the reductions in the order of writing.
    pub choices: Vec<Choice>,
    rulings: Vec<Ruling>,
    has_token_precedence: bool,
}

/// How a contest ends among the choices that are present.
#[derive(Debug)]
pub struct Settlement<'c> {
    pub outcome: Outcome,
    /// The choices that the grammar leaves open. Two or more are a conflict.
    pub open: Vec<Choice>,
    pub applied: Vec<&'c Ruling>,
}

impl Contest {
    /// `None` if no choice is present.
    pub fn outcome(&self, present: &[bool]) -> Option<Outcome> {
        present.contains(&true).then(|| self.settle(present).outcome)
    }

    /// Some choice must be present.
    pub fn settle(&self, present: &[bool]) -> Settlement<'_> {
        let mut stands = present.to_vec();
        let mut applied = Vec::new();
        for ruling in &self.rulings {
            // To yacc, a shift that has lost to one reduction no longer meets the later ones.
            let meets = if self.has_token_precedence { &stands } else { present };
            if meets[ruling.ending] && meets[ruling.continuing] {
                stands[ruling.ending] &= ruling.verdict == Verdict::End;
                stands[ruling.continuing] &= ruling.verdict == Verdict::Continue;
                applied.push(ruling);
            }
        }
        let positions = |flags: &[bool]| (0..flags.len()).filter(|&at| flags[at]).collect();
        let mut open: Vec<usize> = positions(&stands);
        let mut is_forbidden = applied.iter().any(|ruling| ruling.verdict == Verdict::Neither);
        if !self.has_token_precedence {
            // Losing to a choice that itself loses settles nothing.
            let rivals = present.iter().filter(|&&is_present| is_present).count() - 1;
            let meets_all = |at: usize| {
                applied.iter().filter(|r| r.ending == at || r.continuing == at).count() == rivals
            };
            let is_settled = match open[..] {
                [] => applied.iter().any(|r| r.verdict == Verdict::Neither && meets_all(r.ending)),
                [winner] => meets_all(winner),
                _ => false,
            };
            is_forbidden = is_settled && open.is_empty();
            if !is_settled && open.len() < 2 {
                open = positions(present);
            }
        }
        let open: Vec<Choice> = open.into_iter().map(|at| self.choices[at]).collect();
        let outcome = if is_forbidden { Outcome::Forbid } else { Outcome::Take(open[0]) };
        Settlement { outcome, open, applied }
    }
}

/// All the contests of a grammar, sorted by core and token.
#[derive(Debug)]
pub struct Contests(Vec<Contest>);

impl Contests {
    pub fn new(
        grammar: &Grammar,
        items: &Items,
        lr0: &Automaton,
        lalr: &Lookaheads,
        budget: &Budget,
    ) -> Result<Self, Excess> {
        let has_token_precedence = grammar.options.conflicts.has_token_precedence();
        let mut contests = Vec::new();
        let units = Units::new(items);
        for (index, (core, lookaheads)) in lr0.cores.iter().zip(lalr).enumerate() {
            if core.reductions.len() > 1 {
                budget.spend(ACTION * lookaheads.count(), &core.kernel)?;
            }
            let contested = contested(core, lookaheads);
            if contested.is_empty() {
                continue;
            }
            let scene = Scene::new(items, &core.kernel);
            let size: usize = scene.kernel.iter().map(|(_, closure)| closure.len()).sum();
            for (token, choices) in contested {
                // Ruling on a choice searches the scene, and so does explaining its conflict.
                budget.spend(choices.len() * (RECORD + size + choices.len()), &core.kernel)?;
                let rulings = match has_token_precedence {
                    true => token_rulings(grammar, items, token, &choices),
                    false => scene.rulings(&units, token, &choices),
                };
                contests.push(Contest {
                    core: CoreId::new(index),
                    token,
                    choices,
                    rulings,
                    has_token_precedence,
                });
            }
        }
        Ok(Contests(contests))
    }

    pub fn get(&self, id: ContestId) -> &Contest {
        &self.0[id.index()]
    }

    pub fn iter(&self) -> impl Iterator<Item = (ContestId, &Contest)> {
        self.0.iter().enumerate().map(|(index, contest)| (ContestId::new(index), contest))
    }

    pub fn of_core(&self, core: CoreId) -> &[Contest] {
        let start = self.0.partition_point(|contest| contest.core < core);
        &self.0[start..self.0.partition_point(|contest| contest.core <= core)]
    }
}

/// The tokens on which a state has more than one choice.
fn contested(core: &Core, lookaheads: &BitRows) -> BTreeMap<TokenKind, Vec<Choice>> {
    let mut contested = BTreeMap::new();
    if core.reductions.len() + core.shift_count.min(1) < 2 {
        return contested;
    }
    let rows = 0..core.reductions.len();
    for token in rows.clone().flat_map(|row| lookaheads.ones(row)) {
        let kind = TokenKind::new(token);
        let shift = core.symbols.binary_search(&Symbol::Token { kind }).map(|_| Choice::Shift);
        let reductions = rows.clone().filter(|&row| lookaheads.contains(row, token));
        let choices =
            shift.into_iter().chain(reductions.map(|r| Choice::Reduce(core.reductions[r])));
        if !contested.contains_key(&kind) && choices.clone().nth(1).is_some() {
            contested.insert(kind, choices.collect());
        }
    }
    contested
}
