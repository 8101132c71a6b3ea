//! From an automaton with lookaheads to stored states: contests are settled, the states that this
//! cuts off are dropped, and each state gets its default reduction.

use std::collections::BTreeSet;

use muskox_runtime::source::Location;
use muskox_runtime::tables::{Action, ProductionId, State, StateId, Symbol, TokenKind};

use super::choice::{Choice, Outcome};
use super::contest::Contests;
use super::levels::NonOperatorFollows;
use crate::parser::lr::automaton::{Automaton, Lookaheads, RawId};
use crate::parser::lr::budget::{ACTION, Budget, Excess, RECORD};
use crate::parser::lr::items::{ItemId, Items};

/// A state and a token for which the grammar leaves more than one action open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// The state.
    pub state: StateId,
    /// The lookahead.
    pub token: TokenKind,
    /// A shift or the acceptance, if there is one, then the reductions in the order of writing.
    pub actions: Vec<Action>,
}

/// The settled automaton. Every action is listed: there are no default reductions yet.
#[derive(Debug, Default)]
pub struct Table {
    pub states: Vec<State>,
    /// By state.
    pub kernels: Vec<Vec<ItemId>>,
    pub conflicts: Vec<Conflict>,
    /// The levels and uses of `greedy` that settled something.
    pub grounds: BTreeSet<Location>,
    /// The conflicts that levels would settle, but that the token can also follow their rule.
    pub follows_rule: BTreeSet<(StateId, TokenKind)>,
    /// How many states lie beyond the end of input. They are counted but not stored.
    pub final_states: usize,
}

pub fn settle(
    items: &Items,
    automaton: &Automaton,
    lookaheads: &Lookaheads,
    contests: &Contests,
    non_operators: &NonOperatorFollows,
    budget: &Budget,
) -> Result<Table, Excess> {
    let mut table = Table::default();
    let mut numbers = Numbers { order: Vec::new(), ids: vec![None; automaton.states.len()] };
    automaton.ids().take(items.starts.len()).for_each(|start| _ = numbers.of(start));
    let mut finals = BTreeSet::new();
    let mut outcomes: Vec<Option<Outcome>> = vec![None; items.token_count];
    while let Some(&raw) = numbers.order.get(table.states.len()) {
        let core = automaton.core(raw);
        let lookaheads = &lookaheads[raw.index()];
        let targets = &automaton.states[raw.index()].targets;
        let mut shifts = core.symbols[..core.shift_count].iter().zip(targets).peekable();
        for (row, &item) in core.reductions.iter().enumerate() {
            let outcome = Some(Outcome::Take(Choice::Reduce(item)));
            lookaheads.ones(row).for_each(|token| outcomes[token] = outcome);
        }
        let mut unsettled = Vec::new();
        for contest in contests.of_core(automaton.states[raw.index()].core) {
            let token = contest.token;
            let is_present = |choice: &Choice| match choice {
                Choice::Shift => true,
                Choice::Reduce(item) => (core.reductions.binary_search(item))
                    .is_ok_and(|row| lookaheads.contains(row, token.index())),
            };
            let present: Vec<bool> = contest.choices.iter().map(is_present).collect();
            if !present.contains(&true) {
                continue;
            }
            let mut settlement = contest.settle(&present);
            for ruling in settlement.applied {
                table.grounds.extend(&ruling.grounds);
                if ruling.presumes.iter().any(|&item| non_operators.contains(raw, item, token)) {
                    table.follows_rule.insert((StateId::new(table.states.len()), token));
                    settlement
                        .open
                        .extend([ruling.ending, ruling.continuing].map(|at| contest.choices[at]));
                }
            }
            settlement.open.sort_unstable();
            settlement.open.dedup();
            if settlement.open.len() > 1 {
                unsettled.push((token, settlement.open));
            }
            outcomes[token.index()] = Some(settlement.outcome);
        }

        let mut action = |choice, target: Option<RawId>| match (choice, target) {
            (Choice::Reduce(item), _) => Action::Reduce { production: production(items, item) },
            (Choice::Shift, Some(target)) if is_final(items, automaton, target) => {
                finals.insert(target);
                Action::Accept
            }
            (Choice::Shift, Some(target)) => Action::Shift { state: numbers.of(target) },
            (Choice::Shift, None) => Action::Error,
        };
        let mut state = State::default();
        for (token, outcome) in outcomes.iter_mut().enumerate() {
            let kind = TokenKind::new(token);
            let shift = shifts.next_if(|(symbol, _)| **symbol == Symbol::Token { kind });
            let target = shift.map(|(_, &target)| target);
            match outcome.take().or(target.map(|_| Outcome::Take(Choice::Shift))) {
                Some(Outcome::Take(choice)) => state.actions.push((kind, action(choice, target))),
                Some(Outcome::Forbid) => state.actions.push((kind, Action::Error)),
                None => {}
            }
        }
        let open: usize = unsettled.iter().map(|(_, open)| open.len()).sum();
        budget.spend(ACTION * state.actions.len() + RECORD * open, &core.kernel)?;
        state.actions.shrink_to_fit();
        for (token, open) in unsettled {
            let target = automaton.target(raw, Symbol::Token { kind: token });
            let actions = open.into_iter().map(|choice| action(choice, target)).collect();
            table.conflicts.push(Conflict {
                state: StateId::new(table.states.len()),
                token,
                actions,
            });
        }
        let gotos = core.gotos().zip(&targets[core.shift_count..]);
        state.gotos = gotos.map(|(on, &target)| (on, numbers.of(target))).collect();
        table.states.push(state);
        table.kernels.push(core.kernel.clone());
    }
    table.final_states = finals.len();
    Ok(table)
}

/// Numbers states in the order in which they are reached.
struct Numbers {
    order: Vec<RawId>,
    ids: Vec<Option<StateId>>,
}

impl Numbers {
    fn of(&mut self, raw: RawId) -> StateId {
        *self.ids[raw.index()].get_or_insert_with(|| {
            self.order.push(raw);
            StateId::new(self.order.len() - 1)
        })
    }
}

fn production(items: &Items, item: ItemId) -> ProductionId {
    items.get(item).production.expect("only the grammar's productions are reduced")
}

/// Whether a state has read a start rule and the end of input.
fn is_final(items: &Items, automaton: &Automaton, state: RawId) -> bool {
    let last = automaton.core(state).kernel.last().map(|&item| items.get(item));
    last.is_some_and(|item| item.production.is_none() && item.next.is_none())
}

/// Makes each state's most frequent reduction its default.
///
/// A state that shifts yacc's `error` gets none, so that an error is noticed while that state is
/// still on the stack.
pub fn with_defaults(states: &[State], error_token: Option<TokenKind>) -> Vec<State> {
    let with_default = |state: &State| {
        let mut counts: Vec<(ProductionId, usize)> = Vec::new();
        for (_, action) in &state.actions {
            let Action::Reduce { production } = *action else { continue };
            match counts.iter_mut().find(|(counted, _)| *counted == production) {
                Some((_, count)) => *count += 1,
                None => counts.push((production, 1)),
            }
        }
        let catches = error_token.is_some_and(|t| matches!(state.action(t), Action::Shift { .. }));
        let most = counts.iter().min_by_key(|&&(id, count)| (std::cmp::Reverse(count), id));
        let otherwise = most.filter(|_| !catches).map(|&(production, _)| production);
        let implied = otherwise.map_or(Action::Error, |production| Action::Reduce { production });
        let actions = state.actions.iter().copied().filter(|(_, a)| *a != implied).collect();
        State { actions, otherwise, gotos: state.gotos.clone(), splits: Vec::new() }
    };
    states.iter().map(with_default).collect()
}
