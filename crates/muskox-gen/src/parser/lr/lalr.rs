//! Lookaheads from the follow sets of gotos (DeRemer and Pennello, 1982).
//!
//! On the LR(0) automaton they are LALR(1)'s. On an automaton whose states were split, each state
//! gets the union of the canonical lookaheads of the paths that reach it.
//!
//! The kernel items are vertices of the relation too, so that no production is walked from each
//! state in which it begins.

use muskox_runtime::tables::{NonterminalId, Symbol, TokenKind};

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

/// Where an item of a state gets its lookaheads.
#[derive(Clone, Copy)]
pub enum Source {
    /// It is at this position in the kernel.
    Kernel(usize),
    /// It begins here, and is followed by what follows this goto.
    Goto(usize),
}

/// What can follow each goto and each kernel item.
#[derive(Debug)]
pub struct Follows {
    /// Sorted by state, then nonterminal.
    pub gotos: Vec<Goto>,
    /// By state: the index of its first goto.
    first_goto: Vec<usize>,
    /// By state: the row of its first kernel item.
    first_item: Vec<usize>,
    /// A row of tokens for each goto, and then for each kernel item.
    rows: BitRows,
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
        let mut first_item = Vec::new();
        let mut count = gotos.len();
        for state in automaton.ids() {
            first_item.push(count);
            count += automaton.core(state).kernel.len();
        }
        let rows = BitRows::new(count, items.token_count);
        let mut this = Follows { gotos, first_goto, first_item, rows };
        let includes = this.moved_dots(items, automaton, count);
        this.close(items, automaton, includes);
        this
    }

    /// By row, the rows that it includes: for a kernel item, those of the item a step before it.
    fn moved_dots(&self, items: &Items, automaton: &Automaton, count: usize) -> Vec<Vec<u32>> {
        let mut includes = vec![Vec::new(); count];
        // By nonterminal, its goto from the state in hand.
        let mut goto_on = vec![0; items.syntax.nonterminals.len()];
        for from in automaton.ids() {
            let core = automaton.core(from);
            for (on, index) in core.gotos().zip(self.first_goto[from.index()]..) {
                goto_on[on.index()] = index;
            }
            for &to in &automaton.states[from.index()].targets {
                let rows = self.first_item[to.index()]..;
                for (&item, row) in automaton.core(to).kernel.iter().zip(rows) {
                    let Some(left) = items.left(item) else { continue };
                    let earlier = match items.get(item).dot {
                        1 => goto_on[left.index()],
                        _ => self.row(from, self.source(items, automaton, from, item.before())),
                    };
                    includes[row].push(earlier as u32);
                }
            }
        }
        includes
    }

    /// Gives each goto the tokens after it, and the follows of each item that it ends.
    fn close(&mut self, items: &Items, automaton: &Automaton, mut includes: Vec<Vec<u32>>) {
        let mut barring = Vec::new();
        for (index, goto) in self.gotos.iter().enumerate() {
            for &item in &automaton.core(goto.to).kernel {
                // The items' first sets already look past what is nullable, as `reads` would.
                self.rows.add(index, items.first.row(item.index()));
                if items.left(item).is_none() || !items.rest_is_nullable(item) {
                    continue;
                }
                let to =
                    self.row(goto.from, self.source(items, automaton, goto.from, item.before()));
                if items.bars_any(item) {
                    barring.push(BarringEdge { from: index, to, barred: items.barred(item) });
                } else {
                    includes[index].push(to as u32);
                }
            }
        }
        self.rows.close_with_bars(&includes, &barring);
    }

    /// Where an item in the closure of `state` gets its lookaheads.
    pub fn source(
        &self,
        items: &Items,
        automaton: &Automaton,
        state: RawId,
        item: ItemId,
    ) -> Source {
        automaton.core(state).position(item).map(Source::Kernel).unwrap_or_else(|| {
            let left = items.left(item).expect("a start is in its kernel");
            Source::Goto(self.goto(automaton, state, left))
        })
    }

    fn row(&self, state: RawId, source: Source) -> usize {
        match source {
            Source::Kernel(position) => self.first_item[state.index()] + position,
            Source::Goto(index) => index,
        }
    }

    /// The tokens that can follow a kernel item or a goto of `state`.
    pub fn of(&self, state: RawId, source: Source) -> &[u64] {
        self.rows.row(self.row(state, source))
    }

    pub fn contains(&self, state: RawId, source: Source, token: TokenKind) -> bool {
        self.rows.contains(self.row(state, source), token.index())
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
                rows.add(row, self.of(state, self.source(items, automaton, state, item)));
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
