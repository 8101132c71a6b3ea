//! Finds the items of each state again. The stored automaton has only actions and gotos.

use crate::tables::model::{NonterminalId, ParserTables, ProductionId, State, StateId, Symbol};

/// An LR item: a production, and how many of its symbols are on the stack.
pub(crate) type Item = (ProductionId, usize);

/// The start rule's own item, which the end of input completes, is left out.
pub(crate) struct Kernels {
    by_state: Vec<Vec<Item>>,
    /// By nonterminal, its productions with nothing on the stack.
    initial: Vec<Vec<Item>>,
}

impl Kernels {
    /// Every way into a state gives it the same kernel, so the first one found will do.
    pub fn new(parser: &ParserTables) -> Kernels {
        let mut initial = vec![Vec::new(); parser.nonterminals.len()];
        for (index, production) in parser.productions.iter().enumerate() {
            initial[production.left.index()].push((ProductionId::new(index), 0));
        }
        let mut kernels = Kernels { by_state: vec![Vec::new(); parser.states.len()], initial };
        let mut work: Vec<StateId> = parser.starts.iter().map(|start| start.state).collect();
        while let Some(id) = work.pop() {
            let state = &parser.states[id.index()];
            let advance = |item: Item| {
                let target = state.target(parser.next_symbol(item)?)?;
                kernels.of(target).is_empty().then_some((target, (item.0, item.1 + 1)))
            };
            let advanced: Vec<_> = kernels.closure(id, state).filter_map(advance).collect();
            for (target, item) in advanced {
                work.extend(kernels.of(target).is_empty().then_some(target));
                kernels.by_state[target.index()].push(item);
            }
        }
        kernels
    }

    pub fn of(&self, state: StateId) -> &[Item] {
        &self.by_state[state.index()]
    }

    /// The items that a nonterminal adds to a closure.
    pub(crate) fn initial(&self, id: NonterminalId) -> &[Item] {
        &self.initial[id.index()]
    }

    /// The kernel, and the items of each nonterminal that the state has a goto for.
    pub(crate) fn closure(&self, id: StateId, state: &State) -> impl Iterator<Item = Item> {
        let added = state.gotos.iter().flat_map(|&(on, _)| self.initial(on));
        self.of(id).iter().chain(added).copied()
    }
}

impl ParserTables {
    pub(crate) fn next_symbol(&self, (production, dot): Item) -> Option<Symbol> {
        self.productions[production.index()].right.get(dot).copied()
    }
}
