//! Lookaheads from the follow sets of gotos (DeRemer and Pennello, 1982).
//!
//! On the LR(0) automaton they are LALR(1)'s. On an automaton whose states were split, each state
//! gets the union of the canonical lookaheads of the paths that reach it.

use muskox_runtime::tables::{NonterminalId, Symbol};

use super::automaton::{Automaton, Lookaheads, RawId};
use super::bits::{BarringEdge, BitRows};
use super::items::{ItemId, Items};

/// A transition on a nonterminal.
#[derive(Clone, Copy, Debug)]
pub struct Goto {
    pub from: RawId,
    pub on: NonterminalId,
    pub to: RawId,
}

/// What can follow each goto and each kernel item.
#[derive(Debug)]
pub struct Follows {
    /// Sorted by state, then nonterminal.
    pub gotos: Vec<Goto>,
    /// By state: the index of its first goto.
    first_goto: Vec<usize>,
    /// By goto: the tokens that can follow it.
    pub of_goto: BitRows,
    /// By goto: the gotos that end where it ends, whose follows it therefore includes unless
    /// `not_before` bars them.
    pub includes: Vec<Vec<u32>>,
    /// By state: a row for each kernel item.
    pub of_kernel: Vec<BitRows>,
}

impl Follows {
    pub fn new(items: &Items, automaton: &Automaton) -> Self {
        let mut gotos = Vec::new();
        let mut first_goto = Vec::new();
        for from in automaton.ids() {
            first_goto.push(gotos.len());
            let core = automaton.core(from);
            let targets = &automaton.states[from.index()].targets[core.shift_count..];
            gotos.extend(core.gotos().zip(targets).map(|(on, &to)| Goto { from, on, to }));
        }
        let rows = |state| BitRows::new(automaton.core(state).kernel.len(), items.token_count);
        let mut this = Follows {
            of_goto: BitRows::new(gotos.len(), items.token_count),
            includes: vec![Vec::new(); gotos.len()],
            of_kernel: automaton.ids().map(rows).collect(),
            gotos,
            first_goto,
        };

        let mut barring = Vec::new();
        for index in 0..this.gotos.len() {
            let goto = this.gotos[index];
            // The items' first sets already look past what is nullable, as `reads` would.
            for item in &automaton.core(goto.to).kernel {
                this.of_goto.add(index, items.first.row(item.index()));
            }
            for &initial in items.initial(goto.on) {
                for (state, item) in walk(items, automaton, goto.from, initial) {
                    if let Some(last) = items.next_nonterminal(item)
                        && items.rest_is_nullable(item.advanced())
                    {
                        let inner = this.goto(automaton, state, last);
                        if items.bars_any(item) {
                            barring.push(BarringEdge {
                                from: inner,
                                to: index,
                                barred: items.barred(item),
                            });
                        } else {
                            this.includes[inner].push(index as u32);
                        }
                    }
                }
            }
        }
        this.of_goto.close_with_bars(&this.includes, &barring);
        barring.iter().for_each(|edge| this.includes[edge.from].push(edge.to as u32));

        for (index, goto) in this.gotos.iter().enumerate() {
            for &initial in items.initial(goto.on) {
                for (state, item) in walk(items, automaton, goto.from, initial).skip(1) {
                    let position = automaton.core(state).position(item);
                    let position = position.expect("a moved dot is in the kernel");
                    this.of_kernel[state.index()].add(position, this.of_goto.row(index));
                }
            }
        }
        this
    }

    /// The index of the goto from `state` on `nonterminal`.
    pub fn goto(&self, automaton: &Automaton, state: RawId, nonterminal: NonterminalId) -> usize {
        self.first_goto[state.index()] + automaton.core(state).goto_position(nonterminal)
    }

    pub fn lookaheads(&self, items: &Items, automaton: &Automaton) -> Lookaheads {
        let of_state = |state: RawId| {
            let core = automaton.core(state);
            let mut rows = BitRows::new(core.reductions.len(), items.token_count);
            for (row, &item) in core.reductions.iter().enumerate() {
                let left = items.left(item).expect("only the grammar's productions are reduced");
                let tokens = match core.position(item) {
                    Some(position) => self.of_kernel[state.index()].row(position),
                    None => self.of_goto.row(self.goto(automaton, state, left)),
                };
                rows.add(row, tokens);
            }
            rows
        };
        automaton.ids().map(of_state).collect()
    }
}

/// Each position of a production from `item` on, with the state in which the parser reaches it.
pub fn walk(
    items: &Items,
    automaton: &Automaton,
    state: RawId,
    item: ItemId,
) -> impl Iterator<Item = (RawId, ItemId)> {
    std::iter::successors(Some((state, item)), |&(state, item)| {
        let next: Symbol = items.get(item).next?;
        Some((automaton.target(state, next)?, item.advanced()))
    })
}
