//! Settles a choice on the dense table, where that can be done with no graph.
//!
//! Most choices have one reading that takes even the first token, and most of the rest are over in
//! a few. So the readings first *race*, each on a small stack of its own, and record nothing. If
//! one is left, the parser takes the token its way and goes on at full speed. At anything that
//! needs more, such as a reading that forks again, the race is off and the graph decides.
//!
//! A winner has not forked on its way, so no token is raced over twice.

use smallvec::SmallVec;

use super::ahead::TokensAhead;
use crate::lr::moves::Cursor;
use crate::lr::table::{Entry, ParseTable};
use crate::lr::terminals::Terminal;
use crate::tables::{Action, ParserTables, ProductionId, StateId, TokenKind};

/// How many states a runner can have above the parser's own.
const HEIGHT: usize = 12;
/// How many tokens a race may last. Readings that go on for longer have probably tied.
const DISTANCE: usize = 400;

/// The race cannot tell.
pub(crate) struct Undecided;

/// A stack: the first `base` states of the parser's, and `height` of its own.
#[derive(Clone, Copy)]
struct Runner {
    base: usize,
    height: usize,
    own: [StateId; HEIGHT],
}

pub(crate) struct Race<'r, I> {
    pub tables: &'r ParserTables,
    pub table: &'r ParseTable,
    /// The parser's stack.
    pub states: &'r [StateId],
    pub input: &'r mut I,
}

impl<I: TokensAhead> Race<'_, I> {
    /// The next token, which may be a contextual one, and the only terminal that it can be. If it can
    /// be none, that may be any.
    #[inline]
    pub fn winner(&mut self) -> Result<(Cursor, Terminal), Undecided> {
        let start = self.start();
        let first = self.token_for(&start, Cursor::default())?;
        let kind = self.input.kind(first);
        let mut runners = SmallVec::<[(&Terminal, Runner); 2]>::new();
        let Some((last, others)) = self.table.terminals.of(kind).split_last() else {
            return Err(Undecided);
        };
        for terminal in others {
            runners.extend(self.after(&start, terminal, first)?.map(|runner| (terminal, runner)));
        }
        // A token that can be nothing else need not be tried as itself.
        if runners.is_empty() && last.id == kind {
            return Ok((first, *last));
        }
        runners.extend(self.after(&start, last, first)?.map(|runner| (last, runner)));
        if runners.iter().any(|(one, _)| runners.iter().any(|(other, _)| one.outranks(other))) {
            return Err(Undecided);
        }
        let mut at = first;
        for _ in 0..DISTANCE {
            match &runners[..] {
                [] => break,
                [(winner, _)] => return Ok((first, **winner)),
                [(_, one), (_, other)] if one.is(other) => break,
                _ if self.input.kind(at) == TokenKind::END => break,
                _ => at = self.input.next(at),
            }
            for index in (0..runners.len()).rev() {
                if !self.advance(&mut runners[index].1, at)? {
                    runners.swap_remove(index);
                }
            }
        }
        Err(Undecided)
    }

    /// The lexer's guess, or the contextual token that a runner takes in its place.
    #[inline]
    fn token_for(&mut self, runner: &Runner, guess: Cursor) -> Result<Cursor, Undecided> {
        let terminals = &self.table.terminals;
        let mut takeable = SmallVec::<[Terminal; 4]>::new();
        for rival in terminals.rivals(self.input.kind(guess)) {
            if terminals.can_come(self.top(runner), rival)
                && self.take(&mut runner.clone(), rival)?
            {
                takeable.push(*rival);
            }
        }
        Ok(if takeable.is_empty() { guess } else { self.input.choose(guess, &takeable) })
    }

    /// The implied token that makes the next one fit. The parser has found that it does not as it is.
    #[inline]
    pub fn implied(&mut self) -> Result<TokenKind, Undecided> {
        let (mut runner, at) = (self.start(), Cursor::default());
        let [implied] = &self.tables.implied[..] else { return Err(Undecided) };
        let is_certain = self.input.allows(implied, at, &self.table.terminals)
            && self.table.terminals.is_plain(implied.kind)
            && self.take(&mut runner, &self.table.terminals.of(implied.kind)[0])?
            && self.advance(&mut runner, at)?;
        if is_certain { Ok(implied.kind) } else { Err(Undecided) }
    }

    fn start(&self) -> Runner {
        Runner { base: self.states.len(), height: 0, own: [StateId::default(); HEIGHT] }
    }

    /// Moves a runner past a token, and says whether it could be.
    #[inline]
    fn advance(&mut self, runner: &mut Runner, at: Cursor) -> Result<bool, Undecided> {
        let kind = self.input.kind(at);
        if kind == TokenKind::END && self.input.is_open_ended() || self.token_for(runner, at)? != at
        {
            return Err(Undecided);
        }
        let mut next = None;
        for terminal in self.table.terminals.of(kind) {
            match self.after(runner, terminal, at)? {
                Some(_) if next.is_some() => return Err(Undecided),
                Some(moved) => next = Some(moved),
                None => {}
            }
        }
        if let Some(moved) = next {
            *runner = moved;
            return Ok(true);
        }
        for implied in &self.tables.implied {
            if self.input.allows(implied, at, &self.table.terminals)
                || self.table.terminals.is_rival_listed(implied, kind)
            {
                self.rule_out(runner, self.table.terminals.of(implied.kind))?;
            }
        }
        Ok(false)
    }

    /// Fails if a runner can take any of `terminals`.
    #[inline]
    fn rule_out(&self, runner: &Runner, terminals: &[Terminal]) -> Result<(), Undecided> {
        for terminal in terminals {
            if self.table.terminals.can_come(self.top(runner), terminal)
                && self.take(&mut runner.clone(), terminal)?
            {
                return Err(Undecided);
            }
        }
        Ok(())
    }

    /// A runner once it has taken the token at a place as `terminal`, if it can.
    #[inline]
    fn after(
        &mut self,
        runner: &Runner,
        terminal: &Terminal,
        at: Cursor,
    ) -> Result<Option<Runner>, Undecided> {
        if !self.table.terminals.can_come(self.top(runner), terminal)
            || terminal
                .condition
                .is_some_and(|condition| !self.input.gap_before(at).meets(condition))
        {
            return Ok(None);
        }
        let mut moved = *runner;
        Ok(self.take(&mut moved, terminal)?.then_some(moved))
    }

    /// Gives a runner a terminal, and says whether it was shifted. This is the fast loop with no
    /// semantics, and it looks in the stored tables where that would stop.
    fn take(&self, runner: &mut Runner, terminal: &Terminal) -> Result<bool, Undecided> {
        let is_variant = terminal.id != terminal.kind;
        loop {
            let state = self.top(runner);
            let entry = if is_variant {
                Entry::UNUSUAL
            } else {
                self.table.actions(terminal.id)[state.index()]
            };
            if entry.reduces() {
                self.reduce(runner, entry.production(), entry.length() - entry.shifts())?;
                if entry.shifts() == 1 {
                    return Ok(true);
                }
            } else if entry != Entry::UNUSUAL {
                return runner.push(entry.state()).map(|()| true);
            } else if !self.table.terminals.can_come(state, terminal) {
                return Ok(false);
            } else {
                let stored = &self.tables.states[state.index()];
                match stored.action(terminal.id) {
                    _ if !stored.splits_on(terminal.id).is_empty() => return Err(Undecided),
                    Action::Shift { state } => return runner.push(state).map(|()| true),
                    Action::Reduce { production } => {
                        let length = self.tables.productions[production.index()].right.len();
                        self.reduce(runner, production, length)?;
                    }
                    Action::Accept => return Ok(true),
                    Action::Error => return Ok(false),
                }
            }
        }
    }

    /// Takes `count` symbols off a runner for a production, and follows the fused gotos.
    #[inline]
    fn reduce(
        &self,
        runner: &mut Runner,
        mut production: ProductionId,
        mut count: usize,
    ) -> Result<(), Undecided> {
        loop {
            let own = count.min(runner.height);
            runner.height -= own;
            runner.base -= count - own;
            let entry = self.table.gotos(production).1[self.top(runner).index()];
            if !entry.reduces() {
                return runner.push(entry.state());
            }
            production = entry.production();
            count = entry.length() - 1;
        }
    }

    #[inline]
    fn top(&self, runner: &Runner) -> StateId {
        match runner.own.get(runner.height.wrapping_sub(1)) {
            Some(&state) => state,
            None => self.states[runner.base - 1],
        }
    }
}

impl Runner {
    #[inline]
    fn push(&mut self, state: StateId) -> Result<(), Undecided> {
        *self.own.get_mut(self.height).ok_or(Undecided)? = state;
        self.height += 1;
        Ok(())
    }

    #[inline]
    fn is(&self, other: &Runner) -> bool {
        self.base == other.base && self.own[..self.height] == other.own[..other.height]
    }
}
