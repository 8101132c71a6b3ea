//! Contests: the places where a state has several things to do on one token, and who wins them.
//!
//! How two choices compare depends on the core alone, never on the path to it. So the contests of
//! the LALR(1) automaton serve every method: a split state only lacks some of their choices.

mod greedy;
mod levels;

use std::cmp::Ordering;
use std::collections::BTreeMap;

use muskox_runtime::source::Location;
use muskox_runtime::tables::{NonterminalId, Symbol, TokenKind};

pub use greedy::Units;
pub use levels::{Outsiders, compare as compare_levels};

use super::automaton::{Automaton, Core, CoreId, Lookaheads};
use super::bits::BitRows;
use super::budget::{ACTION, Budget, Excess, RECORD};
use super::items::{ItemId, Items};
use crate::grammar::{Associativity, Grammar, Precedence};

muskox_runtime::id! {
    /// A contest.
    pub struct ContestId(u32);
}

/// One thing that a state could do on a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Choice {
    Shift,
    /// Completes the production of this item.
    Reduce(ItemId),
}

/// What a state does on a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Take(Choice),
    /// `nonassoc` forbids the token here.
    Forbid,
}

/// How a choice that would end something compares with one that would continue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    End,
    Continue,
    Neither,
}

impl Verdict {
    fn by_level(ending: Precedence, continuing: Precedence) -> Option<Verdict> {
        Some(match (ending.level.cmp(&continuing.level), continuing.associativity) {
            (Ordering::Greater, _) => Verdict::End,
            (Ordering::Less, _) => Verdict::Continue,
            (Ordering::Equal, associativity) => match associativity? {
                Associativity::Left => Verdict::End,
                Associativity::Right => Verdict::Continue,
                Associativity::Nonassoc => Verdict::Neither,
            },
        })
    }
}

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

#[derive(Debug)]
pub struct Contest {
    pub core: CoreId,
    pub token: TokenKind,
    /// Sorted: the shift, then the reductions in the order of writing.
    pub choices: Vec<Choice>,
    rulings: Vec<Ruling>,
    is_yacc: bool,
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
            let meets = if self.is_yacc { &stands } else { present };
            if meets[ruling.ending] && meets[ruling.continuing] {
                stands[ruling.ending] &= ruling.verdict == Verdict::End;
                stands[ruling.continuing] &= ruling.verdict == Verdict::Continue;
                applied.push(ruling);
            }
        }
        let positions = |flags: &[bool]| (0..flags.len()).filter(|&at| flags[at]).collect();
        let mut open: Vec<usize> = positions(&stands);
        let mut is_forbidden = applied.iter().any(|ruling| ruling.verdict == Verdict::Neither);
        if !self.is_yacc {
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
        let is_yacc = grammar.options.yacc.is_some();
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
                let rulings = match is_yacc {
                    true => yacc_rulings(grammar, items, token, &choices),
                    false => scene.rulings(&units, token, &choices),
                };
                contests.push(Contest {
                    core: CoreId::new(index),
                    token,
                    choices,
                    rulings,
                    is_yacc,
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

/// yacc compares the level of each reduction with that of the token to shift.
fn yacc_rulings(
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

/// A core with all its items, as levels and `greedy` need to see it.
pub struct Scene<'a> {
    items: &'a Items<'a>,
    pub closure: Vec<ItemId>,
    /// Each kernel item with its own closure.
    kernel: Vec<(ItemId, Vec<ItemId>)>,
}

impl<'a> Scene<'a> {
    pub fn new(items: &'a Items, kernel: &[ItemId]) -> Self {
        let closure = items.closure(kernel);
        let kernel = kernel.iter().map(|&item| (item, items.closure(&[item]))).collect();
        Scene { items, closure, kernel }
    }

    /// The rule, if all these items are its alternatives at the two sides of one operand.
    pub fn operators_of(&self, ending: &[ItemId], continuing: &[ItemId]) -> Option<NonterminalId> {
        let rule = self.items.left(*ending.first()?);
        let ends = |&item: &ItemId| levels::after_last_operand(self.items, item).map(|p| p.left);
        let begins = |&item: &ItemId| levels::after_first_operand(self.items, item).map(|p| p.left);
        let mut rules = ending.iter().map(ends).chain(continuing.iter().map(begins));
        rule.filter(|_| rules.all(|other| other == rule))
    }

    /// The uses of `token` to which a reduction would give way if they were `greedy`.
    pub fn would_yield(
        &self,
        units: &Units,
        reduced: ItemId,
        token: TokenKind,
    ) -> Option<Vec<Location>> {
        greedy::yields(self, units, &self.items.first, reduced, token)
    }

    /// The kernel items on whose behalf the parser would make a choice.
    pub fn owners(&self, choice: Choice, kind: TokenKind) -> Vec<ItemId> {
        let items = self.items;
        let owns = |(item, closure): &&(ItemId, Vec<ItemId>)| match choice {
            Choice::Shift => {
                closure.iter().any(|&i| items.get(i).next == Some(Symbol::Token { kind }))
            }
            Choice::Reduce(reduced) => {
                closure.contains(&reduced)
                    && (items.can_begin_with(*item, kind) || items.rest_is_nullable(*item))
            }
        };
        self.kernel.iter().filter(owns).map(|(item, _)| *item).collect()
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
