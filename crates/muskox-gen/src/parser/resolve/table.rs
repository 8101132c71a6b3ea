//! From an automaton with lookaheads to stored states: contests are settled, and the states that
//! this cuts off are dropped.

use std::collections::BTreeSet;

use muskox_runtime::source::Location;
use muskox_runtime::tables::{Action, ProductionId, State, StateId, Symbol, TokenKind};

use super::choice::{Bid, Choice};
use super::contest::{Contest, Contests, Settlement};
use super::heat::{Heat, Standing};
use super::levels::NonOperatorFollows;
use crate::parser::lr::automaton::{Automaton, Lookaheads, RawId};
use crate::parser::lr::bits::BitRows;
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
    /// For each action, the token or the variant of it on which it is taken.
    pub terminals: Vec<TokenKind>,
}

impl Conflict {
    /// Whether it is between a token under a condition and the same token under a laxer one.
    pub fn is_crossing(&self) -> bool {
        self.terminals[0] != self.terminals[1]
    }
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
    /// The states that bar a lookahead, which a default reduction would let through.
    pub barring: BTreeSet<StateId>,
    /// How many states lie beyond the end of input. They are counted but not stored.
    pub final_states: usize,
    /// Whether it is LALR(1)'s, and may have conflicts that only merging states has made.
    pub is_merged: bool,
}

impl Table {
    /// All that a state could do on a terminal: the actions of its conflict or its split too.
    pub fn actions(&self, id: StateId, terminal: TokenKind) -> Vec<Action> {
        let state = &self.states[id.index()];
        let later = &self.conflicts[self.conflicts.partition_point(|it| it.state < id)..];
        let conflicts = later.iter().take_while(|it| it.state == id);
        let rivals = conflicts.filter(|it| !it.is_crossing() && it.terminals[0] == terminal);
        let mut actions: Vec<Action> = rivals.flat_map(|it| &it.actions).copied().collect();
        if actions.is_empty() {
            actions.extend(Some(state.action(terminal)).filter(|&it| it != Action::Error));
            actions.extend(state.splits_on(terminal).iter().map(|&(_, action)| action));
        }
        actions
    }

    /// By state: those that have a shift or a goto into it.
    pub fn predecessors(&self) -> Vec<Vec<StateId>> {
        let mut predecessors = vec![Vec::new(); self.states.len()];
        for (from, action) in self.all_actions() {
            if let Action::Shift { state } = action {
                predecessors[state.index()].push(from);
            }
        }
        for (from, state) in self.states.iter().enumerate() {
            state
                .gotos
                .iter()
                .for_each(|(_, to)| predecessors[to.index()].push(StateId::new(from)));
        }
        predecessors.iter_mut().for_each(Vec::dedup);
        predecessors
    }

    /// Each action with its state, those that lose a conflict included.
    pub fn all_actions(&self) -> impl Iterator<Item = (StateId, Action)> {
        let listed = self.states.iter().enumerate().flat_map(|(index, state)| {
            state.actions.iter().chain(&state.splits).map(move |it| (StateId::new(index), it.1))
        });
        let rivals = self.conflicts.iter().flat_map(|it| it.actions.iter().map(|&a| (it.state, a)));
        listed.chain(rivals)
    }

    /// A stack after a reduction, unless it is too short.
    pub fn reduced(
        &self,
        items: &Items,
        stack: &[StateId],
        id: ProductionId,
    ) -> Option<Vec<StateId>> {
        let production = &items.syntax.productions[id.index()];
        let kept = &stack[..stack.len().checked_sub(production.right.len())?];
        let top = self.states[kept.last()?.index()].goto(production.left)?;
        Some([kept, &[top]].concat())
    }
}

pub fn settle(
    items: &Items,
    automaton: &Automaton,
    lookaheads: &Lookaheads,
    contests: &Contests,
    non_operators: &NonOperatorFollows,
    budget: &Budget,
) -> Result<Table, Excess> {
    let mut settler = Settler {
        items,
        automaton,
        non_operators,
        table: Table::default(),
        numbers: Numbers { order: Vec::new(), ids: vec![None; automaton.states.len()] },
        finals: BTreeSet::new(),
        entries: vec![None; items.token_count],
        splits: Vec::new(),
        unsettled: Vec::new(),
    };
    automaton.ids().take(items.starts.len()).for_each(|start| _ = settler.numbers.of(start));
    while let Some(&raw) = settler.numbers.order.get(settler.table.states.len()) {
        let lookaheads = &lookaheads[raw.index()];
        settler.enter_choices(raw, lookaheads);
        for contest in contests.of_core(automaton.states[raw.index()].core) {
            settler.hold(contest, raw, lookaheads);
        }
        let open: usize = settler.unsettled.iter().map(Vec::len).sum();
        let state = settler.store(raw);
        budget.spend(ACTION * state.actions.len() + RECORD * open, &automaton.core(raw).kernel)?;
        settler.table.states.push(state);
    }
    Ok(Table { final_states: settler.finals.len(), ..settler.table })
}

/// What a state does on a terminal.
#[derive(Clone, Copy)]
enum Entry {
    Take(Choice),
    /// `nonassoc` forbids it.
    Forbid,
    /// `not_before`, or a ruling for another terminal, has taken away all its choices.
    Bar,
}

struct Settler<'a> {
    items: &'a Items<'a>,
    automaton: &'a Automaton,
    non_operators: &'a NonOperatorFollows,
    table: Table,
    numbers: Numbers,
    finals: BTreeSet<RawId>,
    /// By terminal, for the state in hand.
    entries: Vec<Option<Entry>>,
    /// Its further choices at splits.
    splits: Vec<Bid>,
    /// Its conflicts.
    unsettled: Vec<Vec<Bid>>,
}

impl Settler<'_> {
    fn state_in_hand(&self) -> StateId {
        StateId::new(self.table.states.len())
    }

    /// Enters some choice for each terminal. Where there are several, a contest follows.
    fn enter_choices(&mut self, raw: RawId, lookaheads: &BitRows) {
        let core = self.automaton.core(raw);
        for (row, &item) in core.reductions.iter().enumerate() {
            for terminal in lookaheads.ones(row) {
                if self.items.is_barred(item, TokenKind::new(terminal)) {
                    self.entries[terminal].get_or_insert(Entry::Bar);
                } else {
                    self.entries[terminal] = Some(Entry::Take(Choice::Reduce(item)));
                }
            }
        }
        for symbol in &core.symbols {
            if let Symbol::Token { kind } = symbol {
                self.entries[kind.index()] = Some(Entry::Take(Choice::Shift));
            }
        }
    }

    fn hold(&mut self, contest: &Contest, raw: RawId, lookaheads: &BitRows) {
        let reductions = &self.automaton.core(raw).reductions;
        let is_present = |(terminal, choice): &Bid| match choice {
            Choice::Shift => true,
            Choice::Reduce(item) => (reductions.binary_search(item))
                .is_ok_and(|row| lookaheads.contains(row, terminal.index())),
        };
        let present: Vec<bool> = contest.bids.iter().map(is_present).collect();
        let Settlement { standings, overrides } = contest.settle(&present);
        for applied in overrides {
            self.table.grounds.extend(&applied.grounds);
            self.entries[contest.bids[applied.loser].0.index()] = Some(Entry::Bar);
        }
        for (heat, standing) in contest.heats.iter().zip(&standings) {
            self.table.grounds.extend(standing.applied.iter().flat_map(|it| &it.grounds));
            let bid = |&choice: &Choice| (heat.terminal, choice);
            if let [first, rest @ ..] = heat.taken(standing) {
                self.entries[heat.terminal.index()] = Some(Entry::Take(*first));
                self.splits.extend(rest.iter().map(bid));
            } else if standing.is_forbidden {
                self.entries[heat.terminal.index()] = Some(Entry::Forbid);
            }
            let open = self.left_open(heat, standing, raw);
            if open.len() > 1 && !heat.is_split() {
                self.unsettled.push(open.iter().map(bid).collect());
            }
        }
        self.unsettled.extend(contest.crossings(&standings).into_iter().map(Vec::from));
    }

    /// The choices that stand, and those of each ruling that presumes too much in this state.
    fn left_open(&mut self, heat: &Heat, standing: &Standing, raw: RawId) -> Vec<Choice> {
        let mut open = standing.open.clone();
        let follows = |&item: &ItemId| self.non_operators.contains(raw, item, heat.terminal);
        for ruling in standing.applied.iter().filter(|it| it.presumes.iter().any(follows)) {
            self.table.follows_rule.insert((self.state_in_hand(), heat.terminal));
            open.extend([ruling.ending, ruling.continuing].map(|at| heat.choices[at]));
        }
        open.sort_unstable();
        open.dedup();
        open
    }

    /// Makes a state of the entries, and leaves them empty.
    fn store(&mut self, raw: RawId) -> State {
        let id = self.state_in_hand();
        let mut state = State::default();
        for index in 0..self.entries.len() {
            let terminal = TokenKind::new(index);
            let action = match self.entries[index].take() {
                None => continue,
                Some(Entry::Take(choice)) => self.action(raw, (terminal, choice)),
                Some(Entry::Forbid) => Action::Error,
                Some(Entry::Bar) => {
                    self.table.barring.insert(id);
                    Action::Error
                }
            };
            state.actions.push((terminal, action));
        }
        state.actions.shrink_to_fit();
        let mut splits = std::mem::take(&mut self.splits);
        splits.sort_unstable();
        state.splits = splits.into_iter().map(|bid| (bid.0, self.action(raw, bid))).collect();
        for bids in std::mem::take(&mut self.unsettled) {
            let actions = bids.iter().map(|&bid| self.action(raw, bid)).collect();
            let terminals = bids.iter().map(|&(terminal, _)| terminal).collect();
            let token = self.items.kind(bids[0].0);
            self.table.conflicts.push(Conflict { state: id, token, actions, terminals });
        }
        let core = self.automaton.core(raw);
        let gotos =
            core.gotos().zip(&self.automaton.states[raw.index()].targets[core.shift_count..]);
        state.gotos = gotos.map(|(on, &target)| (on, self.numbers.of(target))).collect();
        self.table.kernels.push(core.kernel.clone());
        state
    }

    fn action(&mut self, raw: RawId, (kind, choice): Bid) -> Action {
        if let Choice::Reduce(item) = choice {
            return Action::Reduce { production: production(self.items, item) };
        }
        let target = self.automaton.target(raw, Symbol::Token { kind });
        let target = target.expect("a shift is a choice only where there is a transition");
        if is_final(self.items, self.automaton, target) {
            self.finals.insert(target);
            return Action::Accept;
        }
        Action::Shift { state: self.numbers.of(target) }
    }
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
