//! Checks that the states are an LR automaton of the productions, whatever their lookaheads.
//!
//! Every edge must carry the items of its source to exactly the kernel of its target. Then the
//! stack always spells a viable prefix, a reduction finds its symbols and its goto, and recovery
//! can finish some item of any state. Precedence prunes actions but no gotos, so any shift or
//! reduction may be absent.

use crate::tables::analysis::kernels::{Item, Kernels};
use crate::tables::error::{Checked, LoadError, require};
use crate::tables::model::{
    Action, NonterminalId, ParserTables, State, StateId, Symbol, TokenKind,
};

/// Returns the nonterminal of each start.
pub(super) fn check(parser: &ParserTables) -> Result<Vec<NonterminalId>, LoadError> {
    let mut roots = vec![None; parser.states.len()];
    for start in &parser.starts {
        let root = parser.root(start.state);
        require(root.is_some(), "a start rule is never accepted")?;
        roots[start.state.index()] = root;
    }
    let automaton = Automaton { parser, kernels: Kernels::new(parser), roots };
    // A state that only the loser of a conflict led to is stored, but is never entered.
    let mut is_seen = vec![false; parser.states.len()];
    let mut work: Vec<StateId> = parser.starts.iter().map(|start| start.state).collect();
    while let Some(id) = work.pop() {
        if !std::mem::replace(&mut is_seen[id.index()], true) {
            let state = &parser.states[id.index()];
            automaton.check_gotos(id, state)?;
            automaton.check_edges(id, state)?;
            automaton.check_reductions(id, state)?;
            work.extend(state.edges().map(|(_, target)| target));
        }
    }
    Ok(automaton.roots.into_iter().flatten().collect())
}

struct Automaton<'t> {
    parser: &'t ParserTables,
    kernels: Kernels,
    /// By state: if it is a start, its nonterminal.
    roots: Vec<Option<NonterminalId>>,
}

impl Automaton<'_> {
    /// A state has a goto for each nonterminal that its closure wants, and for no other.
    fn check_gotos(&self, id: StateId, state: &State) -> Checked {
        let next = |&item: &Item| match self.parser.next_symbol(item)? {
            Symbol::Nonterminal { id } => Some(id),
            Symbol::Token { .. } => None,
        };
        let in_kernel = self.kernels.of(id).iter().filter_map(next);
        let mut work: Vec<_> = in_kernel.chain(self.roots[id.index()]).collect();
        let mut is_wanted = vec![false; state.gotos.len()];
        while let Some(wanted) = work.pop() {
            let Ok(index) = state.gotos.binary_search_by_key(&wanted, |&(on, _)| on) else {
                return require(false, "a goto is missing");
            };
            if !std::mem::replace(&mut is_wanted[index], true) {
                work.extend(self.kernels.initial(wanted).iter().filter_map(next));
            }
        }
        require(!is_wanted.contains(&false), "a goto belongs to no rule")
    }

    fn check_edges(&self, id: StateId, state: &State) -> Checked {
        let advance = |item: Item| Some((self.parser.next_symbol(item)?, (item.0, item.1 + 1)));
        let mut advanced: Vec<_> = self.kernels.closure(id, state).filter_map(advance).collect();
        advanced.sort_unstable();
        let root = self.roots[id.index()].map(|id| Symbol::Nonterminal { id });
        for (symbol, target) in state.edges() {
            let mut kernel = self.kernels.of(target).to_vec();
            kernel.sort_unstable();
            let first = advanced.partition_point(|it| it.0 < symbol);
            let carried = advanced[first..].iter().take_while(|it| it.0 == symbol);
            let accepts = self.parser.states[target.index()].accepts();
            let fits = carried.map(|it| &it.1).eq(&kernel)
                && accepts == (Some(symbol) == root)
                && (accepts || !kernel.is_empty())
                && self.roots[target.index()].is_none();
            require(fits, "a shift or a goto leads to the wrong state")?;
        }
        Ok(())
    }

    fn check_reductions(&self, id: StateId, state: &State) -> Checked {
        let is_complete = |&item: &Item| self.parser.next_symbol(item).is_none();
        let complete = self.kernels.closure(id, state).filter(is_complete);
        let mut complete: Vec<_> = complete.map(|(production, _)| production).collect();
        complete.sort_unstable();
        let can_reduce = |production| complete.binary_search(&production).is_ok();
        let fits = |&(kind, action): &(TokenKind, Action)| match action {
            Action::Reduce { production } => can_reduce(production),
            Action::Accept => kind == TokenKind::END && self.roots[id.index()].is_none(),
            Action::Shift { .. } | Action::Error => true,
        };
        let all_fit = state.actions.iter().chain(&state.splits).all(fits)
            && state.otherwise.is_none_or(can_reduce);
        require(all_fit, "a state completes a rule that it has not read")
    }
}
