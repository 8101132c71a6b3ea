//! Finds a state from which no input leads to acceptance.
//!
//! Every rule derives a sentence, but settling conflicts takes actions away: after `(greedy "a")*`
//! no `"a"` can follow. So this looks at the settled table, where a production can end only on a
//! token that the state after it has an action for.

use std::ops::Range;

use muskox_runtime::tables::{Action, NonterminalId, State, StateId, Symbol};

use crate::parser::lr::items::{ItemId, Items};
use crate::parser::resolve::Table;

/// One production, from one state that has a goto on its left side.
struct Path {
    goto: usize,
    /// The state after that goto.
    exit: StateId,
    /// Its part of the list of all steps.
    steps: Range<usize>,
}

/// A state of a path after its first, with the goto that leads to it, if it is one.
type Step = (Option<u32>, StateId);

/// The stuck state nearest to the start.
pub fn find(items: &Items, table: &Table) -> Option<StateId> {
    let states = &table.states;
    let mut gotos: Vec<(StateId, NonterminalId, StateId)> = Vec::new();
    let mut first_goto = Vec::new();
    for (index, state) in states.iter().enumerate() {
        first_goto.push(gotos.len());
        gotos.extend(state.gotos.iter().map(|&(on, to)| (StateId::new(index), on, to)));
    }
    let goto = |from: StateId, on| {
        let own = &states[from.index()].gotos;
        let at = own.binary_search_by_key(&on, |&(on, _)| on).ok()?;
        Some((Some((first_goto[from.index()] + at) as u32), own[at].1))
    };
    let mut steps: Vec<Step> = Vec::new();
    let mut path = |index: usize, mut item: ItemId| {
        let (mut state, _, exit) = gotos[index];
        let first = steps.len();
        while let Some(symbol) = items.get(item).next {
            steps.push(match symbol {
                Symbol::Nonterminal { id } => goto(state, id)?,
                Symbol::Token { kind } => match states[state.index()].action(kind) {
                    Action::Shift { state } => (None, state),
                    _ => return None,
                },
            });
            state = steps.last()?.1;
            item = item.advanced();
        }
        let reduce = Action::Reduce { production: items.get(item).production? };
        let State { actions, splits, .. } = &states[state.index()];
        let mut ends = actions.iter().chain(splits).filter(|(_, action)| *action == reduce);
        let can_end = ends.any(|&(token, _)| states[exit.index()].action(token) != Action::Error);
        can_end.then_some(Path { goto: index, exit, steps: first..steps.len() })
    };
    let mut paths = Vec::new();
    for (index, &(_, on, _)) in gotos.iter().enumerate() {
        paths.extend(items.initial(on).iter().filter_map(|&item| path(index, item)));
    }

    let mut can_take = vec![false; gotos.len()];
    let accepts = |&(_, action): &(_, Action)| action == Action::Accept;
    let mut can_accept: Vec<bool> = states.iter().map(|s| s.actions.iter().any(accepts)).collect();
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        // A path is kept for as long as it has something left to prove.
        paths.retain(|path| {
            let mut prove = |fact: &mut bool| has_grown |= !std::mem::replace(fact, true);
            let has_exit = can_accept[path.exit.index()];
            for &(goto, state) in steps[path.steps.clone()].iter().rev() {
                if has_exit {
                    prove(&mut can_accept[state.index()]);
                }
                if goto.is_some_and(|goto| !can_take[goto as usize]) {
                    return true;
                }
            }
            prove(&mut can_take[path.goto]);
            !has_exit
        });
    }
    // A start has no path of its own. If it is stuck, so is a state after it.
    (items.starts.len()..states.len()).find(|&state| !can_accept[state]).map(StateId::new)
}
