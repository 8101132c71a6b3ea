//! Contests: the places where a state has several things to do on one token, and who wins them.
//!
//! A token is offered as each terminal that it can be, so a contest has a heat for each of them.
//!
//! How two choices compare depends on the core alone, never on the path to it. So the contests of
//! the LALR(1) automaton serve every method: a split state only lacks some of their choices.

use std::collections::BTreeMap;

use muskox_runtime::tables::{Symbol, TokenKind};

use super::choice::{Bid, Choice};
use super::heat::{Heat, Standing};
use super::levels::NonOperatorFollows;
use super::rulings::{Judge, Override};
use super::scene::Scene;
use crate::parser::lr::automaton::{Automaton, Core, CoreId, Lookaheads, RawId};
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
    /// Sorted by terminal.
    pub heats: Vec<Heat>,
    /// The choices of all the heats, in order. Which are present is a flag for each of these.
    pub bids: Vec<Bid>,
    overrides: Vec<Override>,
}

/// How a contest ends among the choices that are present.
#[derive(Debug)]
pub struct Settlement<'c> {
    /// By heat.
    pub standings: Vec<Standing<'c>>,
    pub overrides: Vec<&'c Override>,
}

/// All of a settlement that merging two states must preserve.
#[derive(Debug, PartialEq, Eq)]
pub struct Outcome {
    /// By bid.
    is_taken: Vec<bool>,
    has_crossing: bool,
}

impl Contest {
    pub fn settle(&self, present: &[bool]) -> Settlement<'_> {
        let standings = self.standings(present);
        if self.overrides.is_empty() {
            return Settlement { standings, overrides: Vec::new() };
        }
        let is_taken = self.taken(&standings);
        let applies = |it: &&Override| is_taken[it.winner] && present[it.loser];
        let applying = || self.overrides.iter().filter(applies);
        let holds = |it: &&Override| applying().all(|other| other.loser != it.winner);
        let overrides: Vec<_> = applying().filter(holds).collect();
        let mut remaining = present.to_vec();
        overrides.iter().for_each(|it| remaining[it.loser] = false);
        Settlement { standings: self.standings(&remaining), overrides }
    }

    fn standings(&self, mut present: &[bool]) -> Vec<Standing<'_>> {
        let mut standings = Vec::with_capacity(self.heats.len());
        for heat in &self.heats {
            standings.push(heat.settle(&present[..heat.choices.len()]));
            present = &present[heat.choices.len()..];
        }
        standings
    }

    /// By bid: whether the parser follows it.
    fn taken(&self, standings: &[Standing]) -> Vec<bool> {
        let mut is_taken = Vec::with_capacity(self.bids.len());
        for (heat, standing) in self.heats.iter().zip(standings) {
            is_taken.extend(heat.choices.iter().map(|it| heat.taken(standing).contains(it)));
        }
        is_taken
    }

    /// The conflicts between terminals: a reduction under a condition, and some other choice under
    /// a laxer one. A shift under a condition has none, since it wins or is followed at run time.
    pub fn crossings(&self, standings: &[Standing]) -> Vec<[Bid; 2]> {
        let heats = self.heats.iter().zip(standings).filter(|(heat, _)| !heat.is_split());
        let winners = heats.filter_map(|(heat, it)| Some((heat, *heat.taken(it).first()?)));
        let mut crossings = Vec::new();
        for (strict, reduction) in winners.clone().filter(|(_, it)| *it != Choice::Shift) {
            for (lax, choice) in winners.clone() {
                if lax.variant.condition < strict.variant.condition && choice != reduction {
                    let mut pair = [(lax.terminal, choice), (strict.terminal, reduction)];
                    pair.sort_by_key(|&(_, choice)| choice);
                    crossings.push(pair);
                }
            }
        }
        crossings
    }

    pub fn outcome(&self, present: &[bool]) -> Outcome {
        let standings = self.settle(present).standings;
        let has_crossing = !self.crossings(&standings).is_empty();
        Outcome { is_taken: self.taken(&standings), has_crossing }
    }

    /// Whether two states, with these choices present, can be one that has the choices of `both`.
    pub fn can_merge(&self, parts: [&[bool]; 2], both: &[bool]) -> bool {
        let merged = self.outcome(both);
        let own = parts.map(|present| self.outcome(present));
        (!merged.has_crossing || own.iter().any(|it| it.has_crossing))
            && parts.iter().zip(&own).all(|(present, own)| self.is_served_by(present, own, &merged))
    }

    /// Whether a state with these choices would lose nothing by ending as `merged` does. One more
    /// reduction at a split does no harm: if its lookahead is not real, it never leads to a shift.
    fn is_served_by(&self, present: &[bool], own: &Outcome, merged: &Outcome) -> bool {
        let mut end = 0;
        self.heats.iter().all(|heat| {
            let mut bids = end..end + heat.choices.len();
            end = bids.end;
            let is_fixed = !heat.is_split() && present[bids.clone()].contains(&true);
            bids.all(|at| own.is_taken[at] == merged.is_taken[at] || !(is_fixed || present[at]))
        })
    }

    /// Whether a bid is simply followed where it is present, and changes nothing for any other.
    pub fn is_independent(&self, bid: usize) -> bool {
        let is_free = |heat: &Heat| heat.is_split() && heat.rulings.is_empty();
        self.heats.iter().any(|heat| heat.terminal == self.bids[bid].0 && is_free(heat))
            && self.overrides.iter().all(|it| it.winner != bid && it.loser != bid)
    }
}

/// All the contests of a grammar, sorted by core and token.
#[derive(Debug)]
pub struct Contests(Vec<Contest>);

impl Contests {
    /// `non_operators` are those of `lr0`.
    pub fn new(
        judge: &Judge,
        lr0: &Automaton,
        lalr: &Lookaheads,
        non_operators: &NonOperatorFollows,
        budget: &Budget,
    ) -> Result<Self, Excess> {
        let mut contests = Vec::new();
        for (index, (core, lookaheads)) in lr0.cores.iter().zip(lalr).enumerate() {
            if core.reductions.len() > 1 {
                budget.spend(ACTION * lookaheads.count(), &core.kernel)?;
            }
            let contested = contested(judge.items, core, lookaheads);
            if contested.is_empty() {
                continue;
            }
            let scene = Scene::new(judge.items, &core.kernel);
            let size: usize = scene.kernel.iter().map(|(_, closure)| closure.len()).sum();
            for bids in contested {
                // Ruling on a choice searches the scene, and so does explaining its conflict.
                budget.spend(bids.len() * (RECORD + size + bids.len()), &core.kernel)?;
                let heats = bids.chunk_by(|a, b| a.0 == b.0).map(|own| judge.heat(&scene, own));
                let mut heats: Vec<Heat> = heats.collect();
                // A split has no conflict to report, so what it follows must not hang on the method.
                for Heat { terminal, rulings, .. } in heats.iter_mut().filter(|it| it.is_split()) {
                    let follows =
                        |&item: &_| non_operators.contains(RawId::new(index), item, *terminal);
                    rulings.retain(|ruling| !ruling.presumes.iter().any(follows));
                }
                let overrides = judge.overrides(&scene, &bids);
                contests.push(Contest { core: CoreId::new(index), heats, bids, overrides });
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

/// The bids for each kind of token on which a state has more than one choice.
fn contested(items: &Items, core: &Core, lookaheads: &BitRows) -> Vec<Vec<Bid>> {
    if core.reductions.len() + core.shift_count.min(1) < 2 {
        return Vec::new();
    }
    let mut by_kind: BTreeMap<TokenKind, Vec<Bid>> = BTreeMap::new();
    for (row, &item) in core.reductions.iter().enumerate() {
        let terminals = lookaheads.ones(row).map(TokenKind::new);
        for terminal in terminals.filter(|&it| !items.is_barred(item, it)) {
            by_kind.entry(items.kind(terminal)).or_default().push((terminal, Choice::Reduce(item)));
        }
    }
    for symbol in &core.symbols {
        if let Symbol::Token { kind: terminal } = *symbol
            && let Some(bids) = by_kind.get_mut(&items.kind(terminal))
        {
            bids.push((terminal, Choice::Shift));
        }
    }
    let differ = |bids: &Vec<Bid>| bids.iter().any(|bid| bid.1 != bids[0].1);
    let mut contested: Vec<_> = by_kind.into_values().filter(differ).collect();
    contested.iter_mut().for_each(|bids| bids.sort_unstable());
    contested
}
