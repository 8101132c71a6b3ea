//! One entry of the fast loop's [table](super::table), and how it follows from the stored automaton.

use super::key::{Key, PENDING, terminal_of};
use super::terminals::Terminals;
use crate::schema::Head;
use crate::tables::{
    Action, Builds, ParserTables, ProductionId, State, StateId, Symbol, TokenKind,
};

/// The most symbols that the fast loop reduces at once.
pub const LONGEST_REDUCTION: usize = (1 << 14) - 1;

/// The state that a key leads to from the state below, and the step to take there.
///
/// Every step has one form: it may shift the lookahead, it pops some symbols, and it pushes one. A
/// state that can only reduce is fused into the shift that leads to it.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(crate) struct Entry {
    pub(super) key: Key,
    pub(super) state: StateId,
    pub(super) step: Step,
    pub shifts: bool,
    /// Whether the step makes a node.
    pub builds: bool,
    /// How many symbols come off the stack. A token that is shifted and reduced is never on it.
    pub popped: u16,
    /// The symbol that takes their place.
    pub(super) pushed: Key,
    /// To be added to the state below that symbol, for the next lookup. See [`Automaton::shared`].
    pub(super) offset: u32,
    /// Whether the step after it is certain to need the next token.
    pub(super) awaits_token: bool,
    pub head: Head,
}

const _: () = assert!(size_of::<Entry>() == 32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Shift,
    Reduce,
    /// The automaton has no action.
    Refuse,
    /// The slow step must decide: it needs a token, or is an acceptance, a hook, a known mistake,
    /// a choice or a shift of the end of input.
    Slow,
}

/// All that an entry is worked out from.
#[derive(Clone, Copy)]
pub(super) struct Automaton<'a> {
    pub tables: &'a ParserTables,
    pub terminals: &'a Terminals,
    /// By production.
    pub heads: &'a [Head],
}

impl Entry {
    /// No key finds it.
    pub(super) const VACANT: Entry = Entry {
        key: Key::NONE,
        state: StateId(0),
        step: Step::Slow,
        shifts: false,
        builds: false,
        popped: 0,
        pushed: Key::NO_SYMBOL,
        offset: 0,
        awaits_token: false,
        head: Head { production: ProductionId(0), kind: Head::NONE },
    };

    /// Whether the fast loop can take its step.
    #[inline(always)]
    pub fn is_fast(&self) -> bool {
        matches!(self.step, Step::Shift | Step::Reduce)
    }
}

impl Automaton<'_> {
    pub fn entry(self, key: Key, below: StateId) -> Entry {
        let (symbol, lookahead) = key.parts();
        let state = symbol.map_or(below, |it| self.state_after(it, below, lookahead));
        let slow = Entry { key, state, ..Entry::VACANT };
        let (kind, _) = terminal_of(lookahead);
        match self.action(state, lookahead) {
            Some(Action::Shift { state }) if kind != TokenKind::END => {
                let forced = only_reduction(&self.tables.states[state.index()]);
                let pushed = Key::of_symbol(Symbol::Token { kind });
                let shift = Entry { step: Step::Shift, shifts: true, pushed, ..slow };
                let fused = forced.and_then(|production| self.reducing(shift, production));
                self.shared(fused.unwrap_or(shift))
            }
            Some(Action::Reduce { production }) => self.reducing(slow, production).unwrap_or(slow),
            Some(Action::Error) => Entry { step: Step::Refuse, ..slow },
            Some(Action::Shift { .. } | Action::Accept) | None => slow,
        }
    }

    /// A step that pops nothing often leads to one state whatever comes next. Then it looks up that
    /// state's own entries, which all the ways into it share, so that fewer need be in the cache.
    fn shared(self, entry: Entry) -> Entry {
        let (Some(symbol), 0) = (entry.pushed.parts().0, entry.popped) else { return entry };
        let target = self.state_after(symbol, entry.state, PENDING);
        let state = &self.tables.states[target.index()];
        let passes =
            |id: ProductionId| self.tables.productions[id.index()].builds == Builds::Nothing;
        let mut actions = state.actions.iter().map(|&(_, action)| action);
        if state.otherwise.is_some_and(passes)
            || actions.any(|it| matches!(it, Action::Reduce { production } if passes(production)))
        {
            return entry;
        }
        let offset = target.0.wrapping_sub(entry.state.0);
        let awaits_token = only_reduction(state).is_none();
        Entry { pushed: Key::NO_SYMBOL, offset, awaits_token, ..entry }
    }

    /// The state on top once a symbol is pushed, and has passed through the rules that build nothing.
    fn state_after(self, symbol: Symbol, below: StateId, lookahead: TokenKind) -> StateId {
        let source = &self.tables.states[below.index()];
        let passed = |&state: &StateId| match self.action(state, lookahead)? {
            Action::Reduce { production } => {
                let production = &self.tables.productions[production.index()];
                let is_idle = production.builds == Builds::Nothing && production.error.is_none();
                source.goto(production.left).filter(|_| is_idle)
            }
            _ => None,
        };
        let states = std::iter::successors(source.target(symbol), passed);
        states.take(source.gotos.len() + 1).last().unwrap_or(below)
    }

    /// The action in a state, if there is only one to consider.
    fn action(self, id: StateId, lookahead: TokenKind) -> Option<Action> {
        let state = &self.tables.states[id.index()];
        let (terminal, is_chosen) = terminal_of(lookahead);
        if lookahead == PENDING {
            only_reduction(state).map(|production| Action::Reduce { production })
        } else if is_chosen {
            state.splits_on(terminal).is_empty().then(|| state.action(terminal))
        } else {
            self.terminals.is_settled(state, terminal).then(|| state.action(terminal))
        }
    }

    /// `entry` with a reduction after any shift, if the fast loop can do that one.
    fn reducing(self, entry: Entry, id: ProductionId) -> Option<Entry> {
        let production = &self.tables.productions[id.index()];
        let length = production.right.len();
        if length > LONGEST_REDUCTION || production.hook().is_some() || production.error.is_some() {
            return None;
        }
        Some(Entry {
            step: Step::Reduce,
            popped: length.checked_sub(entry.shifts.into())? as u16,
            pushed: Key::of_symbol(Symbol::Nonterminal { id: production.left }),
            builds: production.builds != Builds::Nothing,
            head: self.heads[id.index()],
            ..entry
        })
    }
}

/// The reduction of a state that needs no lookahead.
pub(crate) fn only_reduction(state: &State) -> Option<ProductionId> {
    state.otherwise.filter(|_| state.actions.is_empty())
}
