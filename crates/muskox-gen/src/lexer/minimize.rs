//! Hopcroft's minimisation, over sets of bytes.
//!
//! Two states stay in one block only while, for every block, the same bytes lead from both into
//! it. A block that splits keeps its largest part, and only the other parts split further blocks,
//! so each state serves in a logarithmic number of splits.

use std::collections::HashMap;
use std::ops::Range;

use muskox_runtime::tables::DfaStateId;

use super::dfa::{Dfa, Move, State, push_move};

/// The smallest DFA that accepts as `dfa` does, its states numbered breadth first.
pub(super) fn minimize(dfa: &Dfa) -> Dfa {
    let mut incoming = vec![Vec::new(); dfa.states.len()];
    for (source, state) in dfa.states.iter().enumerate() {
        state.moves.iter().for_each(|step| incoming[step.target.index()].push(step.to(source)));
    }
    let mut partition = Partition::by_accepts(dfa, &can_accept(dfa, &incoming));
    partition.refine(&incoming);
    quotient(dfa, &partition)
}

/// For each state, whether some text leads from it to a match.
fn can_accept(dfa: &Dfa, incoming: &[Vec<Move<usize>>]) -> Vec<bool> {
    let accepts = |state: &State| state.accepts.winner_first().next().is_some();
    let mut live: Vec<bool> = dfa.states.iter().map(accepts).collect();
    let mut stack: Vec<usize> = (0..live.len()).filter(|&state| live[state]).collect();
    while let Some(state) = stack.pop() {
        for step in &incoming[state] {
            if !live[step.target] {
                live[step.target] = true;
                stack.push(step.target);
            }
        }
    }
    live
}

/// A set of bytes, as bits.
type Bytes = (u128, u128);

fn insert(bytes: &mut Bytes, first: u8, last: u8) {
    let below = |end: u32| u128::MAX.unbounded_shr(128u32.saturating_sub(end));
    let (first, end) = (first as u32, last as u32 + 1);
    bytes.0 |= below(end) & !below(first);
    if end > 128 {
        bytes.1 |= below(end - 128) & !below(first.saturating_sub(128));
    }
}

/// The live states, in blocks of those not yet told apart.
struct Partition {
    /// Each block's states lie together.
    states: Vec<usize>,
    /// For each state, its place in `states`.
    position: Vec<usize>,
    /// For each state, its block, or `None` if it can never accept.
    block_of: Vec<Option<usize>>,
    blocks: Vec<Range<usize>>,
}

impl Partition {
    fn by_accepts(dfa: &Dfa, live: &[bool]) -> Self {
        let mut groups = Vec::<Vec<usize>>::new();
        let mut known = HashMap::new();
        for (index, state) in dfa.states.iter().enumerate().filter(|&(index, _)| live[index]) {
            let group = *known.entry(&state.accepts).or_insert(groups.len());
            groups.resize(groups.len().max(group + 1), Vec::new());
            groups[group].push(index);
        }
        let mut this = Partition {
            states: groups.concat(),
            position: vec![0; live.len()],
            block_of: vec![None; live.len()],
            blocks: Vec::new(),
        };
        this.states.iter().enumerate().for_each(|(place, &state)| this.position[state] = place);
        for group in groups {
            let start = this.position[group[0]];
            this.add_block(start..start + group.len());
        }
        this
    }

    fn add_block(&mut self, places: Range<usize>) {
        for &state in &self.states[places.clone()] {
            self.block_of[state] = Some(self.blocks.len());
        }
        self.blocks.push(places);
    }

    fn refine(&mut self, incoming: &[Vec<Move<usize>>]) {
        let mut bytes: Vec<Bytes> = vec![(0, 0); incoming.len()];
        let mut splitter = 0;
        while let Some(places) = self.blocks.get(splitter).cloned() {
            splitter += 1;
            let mut sources = Vec::new();
            for &state in &self.states[places] {
                for &Move { first, last, target: source } in &incoming[state] {
                    let Some(block) = self.block_of[source] else { continue };
                    if self.blocks[block].len() > 1 {
                        if bytes[source] == (0, 0) {
                            sources.push((block, (0, 0), source));
                        }
                        insert(&mut bytes[source], first, last);
                    }
                }
            }
            sources
                .iter_mut()
                .for_each(|(_, set, state)| *set = std::mem::take(&mut bytes[*state]));
            sources.sort_unstable();
            sources.chunk_by(|a, b| a.0 == b.0).for_each(|members| self.split(members));
        }
    }

    /// Splits one block, given in order of their bytes those of its states that have any.
    fn split(&mut self, members: &[(usize, Bytes, usize)]) {
        let block = members[0].0;
        let Range { start: mut next, end } = self.blocks[block];
        let mut parts = Vec::new();
        for alike in members.chunk_by(|a, b| a.1 == b.1) {
            parts.push(next..next + alike.len());
            for &(_, _, state) in alike {
                let place = self.position[state];
                let displaced = self.states[next];
                self.states.swap(place, next);
                self.position.swap(state, displaced);
                next += 1;
            }
        }
        parts.push(next..end);
        parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
        self.blocks[block] = parts[0].clone();
        for part in parts.into_iter().skip(1).filter(|part| !part.is_empty()) {
            self.add_block(part);
        }
    }
}

/// The DFA with one state for each block that a start can reach.
fn quotient(dfa: &Dfa, partition: &Partition) -> Dfa {
    let mut ids = vec![None; partition.blocks.len()];
    let mut order = vec![DfaStateId::DEAD];
    let mut rename = |old: DfaStateId, order: &mut Vec<DfaStateId>| {
        let Some(block) = partition.block_of[old.index()] else { return DfaStateId::DEAD };
        *ids[block].get_or_insert_with(|| {
            order.push(old);
            DfaStateId::new(order.len() - 1)
        })
    };
    let starts = dfa.starts.iter().map(|&start| rename(start, &mut order)).collect();
    let mut states = Vec::new();
    while let Some(old) = order.get(states.len()).map(|old| &dfa.states[old.index()]) {
        let mut moves = Vec::new();
        for step in &old.moves {
            push_move(&mut moves, step.to(rename(step.target, &mut order)));
        }
        states.push(State { moves, accepts: old.accepts.clone() });
    }
    Dfa { states, starts }
}
