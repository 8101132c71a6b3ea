//! Canonical LR(1) (Knuth, 1965): a state is a core with a set of lookaheads for each kernel item.
//!
//! It computes its lookaheads by plain closure and shares nothing of that with the other methods,
//! so that it can be their oracle.

use std::collections::HashMap;

use super::automaton::{Automaton, Core, Lookaheads, RawId, RawState};
use super::bits::BitRows;
use super::budget::{Budget, Excess};
use super::items::{ItemId, Items};

pub fn build(
    items: &Items,
    lr0: &Automaton,
    budget: &Budget,
) -> Result<(Automaton, Lookaheads), Excess> {
    let starts = &lr0.states[..items.starts.len()];
    let mut automaton = Automaton { cores: lr0.cores.clone(), states: starts.to_vec() };
    let mut kernels = vec![BitRows::new(1, items.token_count); starts.len()];
    let mut known: HashMap<(RawId, BitRows), RawId> = HashMap::new();
    let mut lookaheads = Vec::new();
    while let Some(kernel) = kernels.get_mut(lookaheads.len()).map(std::mem::take) {
        let state = RawId::new(lookaheads.len());
        let core = &lr0.cores[automaton.states[state.index()].core.index()];
        let targets = automaton.states[state.index()].targets.iter();
        let passed: usize = targets.map(|&target| lr0.core(target).kernel.len()).sum();
        let kept = 2 * core.kernel.len() + 2 * (core.symbols.len() - core.shift_count);
        budget.spend(kept * budget.set + passed * (8 + budget.set / 3), &core.kernel)?;
        let closure = Closure::new(items, core, kernel);
        lookaheads.push(closure.rows(core.reductions.iter().copied()));
        // Until here, a state's targets are those of its core in the LR(0) automaton.
        for position in 0..core.symbols.len() {
            let plain = automaton.states[state.index()].targets[position];
            let rows = closure.rows(lr0.core(plain).kernel.iter().map(|item| ItemId(item.0 - 1)));
            let target = *known.entry((plain, rows)).or_insert_with_key(|(_, rows)| {
                kernels.push(rows.clone());
                automaton.states.push(RawState::clone(&lr0.states[plain.index()]));
                RawId::new(automaton.states.len() - 1)
            });
            automaton.states[state.index()].targets[position] = target;
        }
        automaton.check_size(budget.states)?;
    }
    Ok((automaton, lookaheads))
}

/// The lookaheads of all the items of a state.
struct Closure<'a> {
    items: &'a Items<'a>,
    core: &'a Core,
    of_kernel: BitRows,
    /// The items that begin in the state share a row if they share a left side.
    of_goto: BitRows,
}

impl<'a> Closure<'a> {
    fn new(items: &'a Items, core: &'a Core, of_kernel: BitRows) -> Self {
        let of_goto = BitRows::new(core.symbols.len() - core.shift_count, items.token_count);
        let mut this = Closure { items, core, of_kernel, of_goto };
        let mut calls = items.closure(&core.kernel);
        calls.retain(|&item| items.next_nonterminal(item).is_some());
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for &item in &calls {
                let Some(next) = items.next_nonterminal(item) else { continue };
                let row = core.goto_position(next);
                has_grown |= this.of_goto.add(row, items.first.row(item.advanced().index()));
                if items.rest_is_nullable(item.advanced()) {
                    let inherited = this.of(item).to_vec();
                    has_grown |= this.of_goto.add_unless(row, &inherited, items.barred(item));
                }
            }
        }
        this
    }

    fn of(&self, item: ItemId) -> &[u64] {
        match (self.core.position(item), self.items.left(item)) {
            (Some(position), _) => self.of_kernel.row(position),
            (None, Some(left)) => self.of_goto.row(self.core.goto_position(left)),
            (None, None) => &[],
        }
    }

    fn rows(&self, items: impl ExactSizeIterator<Item = ItemId>) -> BitRows {
        let mut rows = BitRows::new(items.len(), self.items.token_count);
        for (row, item) in items.enumerate() {
            rows.add(row, self.of(item));
        }
        rows
    }
}
