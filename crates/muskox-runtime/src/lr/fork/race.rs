//! Settles a choice on the fast loop's table, where that can be done with no graph.
//!
//! Most choices have one reading that takes even the first token, and most of the rest are over in
//! a few. So the readings first *race*, and record nothing but the terminal that they began with.
//! Once all that are left began alike, the parser takes the token that way and goes on at full
//! speed. At anything that needs more, the race is off and the graph decides.
//!
//! Runners share no work, and the parser races again at each choice that the winner has met. So
//! races have an allowance, which keeps the time linear.

use smallvec::SmallVec;

use super::ahead::TokensAhead;
use crate::lr::entry::Step;
use crate::lr::key::{Key, PENDING, chosen};
use crate::lr::moves::Cursor;
use crate::lr::stacks::{StackId, Stacks};
use crate::lr::table::Lookup;
use crate::lr::terminals::{Terminal, Terminals};
use crate::tables::{Action, Implied, TokenKind};

/// With more readings than this, the graph is the quicker way.
const MOST_RUNNERS: usize = 16;

/// The race cannot tell.
pub(crate) struct Undecided;

#[derive(Clone, Copy)]
struct Runner {
    stack: StackId,
    /// The rank of the terminal that it took the first token as. In a tie the lower one wins.
    origin: u32,
}

type Runners = SmallVec<[Runner; MOST_RUNNERS]>;

pub(crate) struct Race<'r, I> {
    pub lookup: Lookup<'r>,
    pub terminals: &'r Terminals,
    pub stacks: Stacks<'r>,
    pub input: &'r mut I,
    /// It gives up when the stacks have taken this many steps.
    pub step_limit: usize,
    /// Whether ties are left to the graph, which counts them.
    pub avoids_ties: bool,
    /// Whether a terminal has had several actions.
    pub has_split: bool,
}

impl<I: TokensAhead> Race<'_, I> {
    /// The next token, which may be a contextual one, and the only terminal that it can be. If it can
    /// be none, that may be any.
    #[inline]
    pub fn winner(&mut self) -> Result<(Cursor, Terminal), Undecided> {
        let start = self.stacks.base();
        let first = self.token_for(start, Cursor::default())?;
        let kind = self.input.kind(first);
        let terminals = self.terminals.of(kind);
        let mut runners = Runners::new();
        // The parser is told only the terminal, so it could not follow one of several actions.
        let mut split_origins = SmallVec::<[u32; 2]>::new();
        for (origin, terminal) in (0..).zip(terminals) {
            // A token that can be nothing else need not be tried as itself.
            if runners.is_empty() && origin as usize + 1 == terminals.len() && terminal.id == kind {
                return Ok((first, *terminal));
            }
            self.has_split = false;
            self.offer(Runner { stack: start, origin }, terminal, first, &mut runners)?;
            split_origins.extend(self.has_split.then_some(origin));
        }
        let terminal_of = |runner: &Runner| &terminals[runner.origin as usize];
        if is_any_outranked(runners.iter().map(terminal_of)) {
            return Err(Undecided);
        }
        let origin = self.run(runners, first)?;
        match split_origins.contains(&origin) {
            true => Err(Undecided),
            false => Ok((first, terminals[origin as usize])),
        }
    }

    /// The implied token that makes the next one fit. The parser has found that it does not as it is.
    #[inline]
    pub fn implied(&mut self) -> Result<TokenKind, Undecided> {
        let [implied] = &self.stacks.tables.parser.implied[..] else { return Err(Undecided) };
        let (start, at) = (Runner { stack: self.stacks.base(), origin: 0 }, Cursor::default());
        let mut runners = Runners::new();
        self.supply(start, implied, at, &mut runners)?;
        let is_certain = !runners.is_empty() && self.terminals.is_plain(implied.kind);
        if is_certain { Ok(implied.kind) } else { Err(Undecided) }
    }

    /// Takes runners on from the token at `at`, which they have passed, until they have one origin.
    #[inline]
    fn run(&mut self, mut runners: Runners, mut at: Cursor) -> Result<u32, Undecided> {
        let mut moved = Runners::new();
        loop {
            // They are in the order of their origins.
            let origin = runners.first().ok_or(Undecided)?.origin;
            if runners.last().is_some_and(|last| last.origin == origin) {
                return Ok(origin);
            } else if self.input.kind(at) == TokenKind::END
                || runners.len() > MOST_RUNNERS
                || self.stacks.steps > self.step_limit
            {
                return Err(Undecided);
            }
            let guess = self.input.next(at);
            let kind = self.input.kind(guess);
            if kind == TokenKind::END && self.input.is_open_ended() {
                return Err(Undecided);
            }
            moved.clear();
            for (index, &runner) in runners.iter().enumerate() {
                let taken = self.advance(runner, guess, kind, &mut moved)?;
                if index > 0 && taken != at {
                    return Err(Undecided);
                }
                at = taken;
            }
            runners.clear();
            for &runner in &moved {
                match runners.iter().find(|it| self.stacks.are_alike(it.stack, runner.stack)) {
                    Some(_) if self.avoids_ties => return Err(Undecided),
                    Some(_) => {}
                    None => runners.push(runner),
                }
            }
        }
    }

    /// The lexer's guess, or the contextual token that a stack takes in its place.
    #[inline]
    fn token_for(&mut self, stack: StackId, guess: Cursor) -> Result<Cursor, Undecided> {
        let mut takeable = SmallVec::<[Terminal; 4]>::new();
        for rival in self.terminals.rivals(self.input.kind(guess)) {
            let mut is_taken = false;
            if self.terminals.can_come(self.stacks.top(stack), rival) {
                self.take(stack, rival, &mut |_| is_taken = true)?;
            }
            if is_taken {
                takeable.push(*rival);
            }
        }
        Ok(if takeable.is_empty() { guess } else { self.input.choose(guess, &takeable) })
    }

    /// Appends all that a runner becomes past a guess of this kind, and returns the token that it
    /// took there.
    #[inline]
    fn advance(
        &mut self,
        runner: Runner,
        guess: Cursor,
        kind: TokenKind,
        moved: &mut Runners,
    ) -> Result<Cursor, Undecided> {
        // Where the fast loop would not stop, there is no choice.
        if let Ran::Shifted(stack) = self.run_fast(runner.stack, kind) {
            moved.push(Runner { stack, ..runner });
            return Ok(guess);
        }
        let at = self.token_for(runner.stack, guess)?;
        if !self.offer_each(runner, at, moved)? && at == guess {
            for implied in &self.stacks.tables.parser.implied {
                self.supply(runner, implied, at, moved)?;
            }
        }
        Ok(at)
    }

    /// Appends all that a runner becomes past an implied token and the one at `at`.
    fn supply(
        &mut self,
        runner: Runner,
        implied: &Implied,
        at: Cursor,
        moved: &mut Runners,
    ) -> Result<(), Undecided> {
        let is_allowed = self.input.allows(implied, at, self.terminals);
        if !is_allowed && !self.terminals.is_rival_listed(implied, self.input.kind(at)) {
            return Ok(());
        }
        let mut supplied = SmallVec::<[StackId; 2]>::new();
        for terminal in self.terminals.of(implied.kind) {
            self.take(runner.stack, terminal, &mut |stack| supplied.push(stack))?;
        }
        for stack in supplied {
            let is_open_end = self.input.kind(at) == TokenKind::END && self.input.is_open_ended();
            if is_open_end || self.token_for(stack, at)? != at {
                return Err(Undecided);
            } else if is_allowed {
                self.offer_each(Runner { stack, ..runner }, at, moved)?;
            }
        }
        Ok(())
    }

    /// Offers a token as each terminal that it can be, and says whether any was taken.
    #[inline]
    fn offer_each(
        &mut self,
        runner: Runner,
        at: Cursor,
        moved: &mut Runners,
    ) -> Result<bool, Undecided> {
        let mut taken = SmallVec::<[&Terminal; 4]>::new();
        for terminal in self.terminals.of(self.input.kind(at)) {
            let count = moved.len();
            self.offer(runner, terminal, at, moved)?;
            if moved.len() > count {
                taken.push(terminal);
            }
        }
        match taken.len() > 1 && is_any_outranked(taken.iter().copied()) {
            true => Err(Undecided),
            false => Ok(!taken.is_empty()),
        }
    }

    /// Appends all that a runner becomes if it takes the token at a place as `terminal`.
    #[inline]
    fn offer(
        &mut self,
        Runner { stack, origin }: Runner,
        terminal: &Terminal,
        at: Cursor,
        moved: &mut Runners,
    ) -> Result<(), Undecided> {
        if !self.terminals.can_come(self.stacks.top(stack), terminal)
            || terminal.condition.is_some_and(|it| !self.input.gap_before(at).meets(it))
        {
            return Ok(());
        }
        self.take(stack, terminal, &mut |stack| moved.push(Runner { stack, origin }))?;
        // Each will be compared with every other.
        if moved.len() > 2 * MOST_RUNNERS { Err(Undecided) } else { Ok(()) }
    }

    /// Gives `found` each stack that has shifted or accepted a terminal.
    #[inline]
    fn take(
        &mut self,
        stack: StackId,
        terminal: &Terminal,
        found: &mut impl FnMut(StackId),
    ) -> Result<(), Undecided> {
        let mut untried = SmallVec::<[StackId; 4]>::new();
        let mut next = Some(stack);
        while let Some(stack) = next {
            self.stacks.steps += 1;
            match self.run_fast(stack, chosen(terminal.id)) {
                Ran::Shifted(stack) => found(stack),
                Ran::Refused => {}
                Ran::Stopped(_) if self.stacks.steps > self.step_limit => return Err(Undecided),
                Ran::Stopped(stack) => self.step_slowly(stack, terminal, found, &mut untried),
            }
            next = untried.pop();
        }
        Ok(())
    }

    /// The fast loop with no semantics, for one token.
    #[inline]
    fn run_fast(&mut self, mut stack: StackId, lookahead: TokenKind) -> Ran {
        let lookahead = Key::of_lookahead(lookahead);
        let mut entry = self.lookup.at(self.stacks.top(stack), lookahead);
        loop {
            self.stacks.steps += 1;
            match entry.step {
                Step::Refuse => return Ran::Refused,
                Step::Slow => return Ran::Stopped(stack),
                Step::Shift | Step::Reduce => {}
            }
            let below = self.stacks.pop(stack, entry.popped.into());
            let below = below.expect("a state stands on its production");
            let has_shifted = entry.shifts;
            let key =
                entry.pushed + if has_shifted { Key::of_lookahead(PENDING) } else { lookahead };
            let offset = entry.offset;
            entry = self.lookup.after(key, offset, self.stacks.top(below));
            stack = self.stacks.push(below, entry.state);
            if has_shifted {
                return Ran::Shifted(stack);
            }
        }
    }

    /// Takes each action that the stored automaton has.
    #[cold]
    fn step_slowly(
        &mut self,
        stack: StackId,
        terminal: &Terminal,
        found: &mut impl FnMut(StackId),
        reduced: &mut SmallVec<[StackId; 4]>,
    ) {
        let state = self.stacks.state(stack);
        let others = state.splits_on(terminal.id).iter().map(|&(_, action)| action);
        self.has_split |= others.len() > 0;
        for action in others.chain([state.action(terminal.id)]) {
            match action {
                Action::Shift { state } => found(self.stacks.push(stack, state)),
                Action::Reduce { production } => {
                    reduced.extend(self.stacks.reduce(stack, production));
                }
                Action::Accept => found(stack),
                Action::Error => {}
            }
        }
    }
}

enum Ran {
    Shifted(StackId),
    Refused,
    /// The table has no step for this stack.
    Stopped(StackId),
}

fn is_any_outranked<'t>(terminals: impl Iterator<Item = &'t Terminal> + Clone) -> bool {
    terminals.clone().any(|one| terminals.clone().any(|other| one.outranks(other)))
}
