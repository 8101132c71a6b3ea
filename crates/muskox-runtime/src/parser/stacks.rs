//! Runs the automaton on stacks that share the parser's own and never change it.
//!
//! A stack is a handle: either a prefix of the real stack, or a state on top of another handle. So
//! a trial costs what it pushes, however deep the real stack is.

use crate::tables::{Action, ParserTables, ProductionId, State, StateId, Tables, TokenKind};

/// How far below the top of the real stack a search may reduce.
const REACH: usize = 512;

/// One thing for the parser to do. Each `state` is the one to push.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// Turns the next token into trivia.
    Skip,
    /// Takes the next token as `kind`, which is its own unless it is a soft keyword.
    Shift { kind: TokenKind, state: StateId },
    /// Takes a token that is not there.
    Insert { kind: TokenKind, state: StateId },
    /// Completes a production.
    Reduce { production: ProductionId, state: StateId },
}

impl Step {
    pub fn inserted(&self) -> Option<TokenKind> {
        if let Step::Insert { kind, .. } = *self { Some(kind) } else { None }
    }
}

/// Below the real stack's length it is the index of its top there. The rest index the pushes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stack(usize);

#[derive(Clone, Copy)]
struct Push {
    below: Stack,
    state: StateId,
    hash: u64,
}

#[derive(Default)]
pub(crate) struct Memory {
    pushes: Vec<Push>,
    /// By token kind, for [`Stacks::moves`].
    is_decided: Vec<bool>,
}

/// What comes of giving a token to a stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fed {
    Shifted(Stack),
    Accepted,
    Refused,
    /// It closes more rules than are in reach, so only the parser itself will tell.
    OutOfReach,
}

pub(crate) struct Stacks<'a> {
    pub tables: &'a Tables,
    parser: &'a ParserTables,
    real: &'a [StateId],
    memory: &'a mut Memory,
    /// How many actions have been looked up.
    pub steps: usize,
}

#[inline]
pub(super) fn mix(hash: u64, value: u32) -> u64 {
    let product = (hash ^ u64::from(value)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (product ^ (product >> 29)).wrapping_add(1)
}

impl<'a> Stacks<'a> {
    pub fn whole(tables: &'a Tables, real: &'a [StateId], memory: &'a mut Memory) -> Self {
        memory.pushes.clear();
        Stacks { tables, parser: &tables.parser, real, memory, steps: 0 }
    }

    pub fn near_top(tables: &'a Tables, real: &'a [StateId], memory: &'a mut Memory) -> Self {
        Self::whole(tables, &real[real.len().saturating_sub(REACH)..], memory)
    }

    /// The real stack.
    pub fn base(&self) -> Stack {
        Stack(self.real.len() - 1)
    }

    #[inline]
    fn pushed(&self, stack: Stack) -> Option<&Push> {
        self.memory.pushes.get(stack.0.wrapping_sub(self.real.len()))
    }

    #[inline]
    pub fn top(&self, stack: Stack) -> StateId {
        self.pushed(stack).map_or_else(|| self.real[stack.0], |push| push.state)
    }

    #[inline]
    pub fn state(&self, stack: Stack) -> &'a State {
        &self.parser.states[self.top(stack).index()]
    }

    /// Equal for stacks of the same states.
    #[inline]
    pub fn hash(&self, stack: Stack) -> u64 {
        self.pushed(stack).map_or_else(|| mix(u64::MAX, stack.0 as u32), |push| push.hash)
    }

    #[inline]
    pub fn push(&mut self, below: Stack, state: StateId) -> Stack {
        // A prefix of the real stack has one handle only, or equal stacks would hash apart.
        if self.real.get(below.0 + 1) == Some(&state) {
            return Stack(below.0 + 1);
        }
        let hash = mix(self.hash(below), state.0);
        self.memory.pushes.push(Push { below, state, hash });
        Stack(self.real.len() + self.memory.pushes.len() - 1)
    }

    #[inline]
    pub fn pop(&self, mut stack: Stack, mut count: usize) -> Option<Stack> {
        while count > 0
            && let Some(push) = self.pushed(stack)
        {
            (stack, count) = (push.below, count - 1);
        }
        stack.0.checked_sub(count).map(Stack)
    }

    #[inline]
    pub fn reduce(&mut self, stack: Stack, production: ProductionId) -> Option<Stack> {
        let production = &self.parser.productions[production.index()];
        let below = self.pop(stack, production.right.len())?;
        let state = self.state(below).goto(production.left)?;
        Some(self.push(below, state))
    }

    #[inline]
    pub fn feed(&mut self, stack: Stack, kind: TokenKind) -> Fed {
        self.feed_noting(stack, kind, |_| {})
    }

    /// The stack once it has shifted or accepted `kind`, if it can.
    pub fn taking(&mut self, stack: Stack, kind: TokenKind) -> Option<Stack> {
        match self.feed(stack, kind) {
            Fed::Shifted(shifted) => Some(shifted),
            Fed::Accepted => Some(stack),
            Fed::Refused | Fed::OutOfReach => None,
        }
    }

    /// Feeds a token, and tells `note` of each reduction on the way.
    #[inline]
    pub fn feed_noting(
        &mut self,
        mut stack: Stack,
        kind: TokenKind,
        mut note: impl FnMut(Step),
    ) -> Fed {
        // Tables that someone has tampered with could reduce for ever.
        for _ in 0..self.parser.states.len().saturating_mul(self.real.len() + REACH) {
            self.steps += 1;
            match self.state(stack).action(kind) {
                Action::Shift { state } => return Fed::Shifted(self.push(stack, state)),
                Action::Reduce { production } => {
                    let Some(reduced) = self.reduce(stack, production) else {
                        return Fed::OutOfReach;
                    };
                    stack = reduced;
                    note(Step::Reduce { production, state: self.top(stack) });
                }
                Action::Accept => return Fed::Accepted,
                Action::Error => break,
            }
        }
        Fed::Refused
    }

    /// The kinds that a token can be taken as: its own, and then what a soft keyword also is.
    #[inline]
    pub fn readings(&self, kind: TokenKind) -> impl Iterator<Item = TokenKind> + use<> {
        let soft = self.tables.tokens.get(kind.index()).and_then(|token| token.soft);
        std::iter::once(kind).chain(soft)
    }

    /// Every token that the real stack could take next, in order of kind, with the state that would
    /// take it. Default reductions and merged states neither add to the set nor take from it.
    pub fn expected(&mut self) -> Vec<(TokenKind, StateId)> {
        let (base, mut moves) = (self.base(), Vec::new());
        self.moves(base, &mut moves);
        moves.retain(|&(kind, _)| Some(kind) != self.parser.error_token);
        moves.sort_unstable_by_key(|&(kind, _)| kind);
        let taker = |fed| match fed {
            Fed::Shifted(stack) => self.top(self.pop(stack, 1).unwrap_or(base)),
            _ => self.top(base),
        };
        moves.into_iter().map(|(kind, fed)| (kind, taker(fed))).collect()
    }

    /// Adds each token that `stack` can take to `moves`, with what comes of it. The tokens that no
    /// state lists go down the default reductions together.
    pub fn moves(&mut self, mut stack: Stack, moves: &mut Vec<(TokenKind, Fed)>) {
        self.memory.is_decided.clear();
        self.memory.is_decided.resize(self.tables.tokens.len(), false);
        for _ in 0..self.parser.states.len().saturating_mul(self.real.len() + REACH) {
            let state = self.state(stack);
            for &(kind, action) in &state.actions {
                if std::mem::replace(&mut self.memory.is_decided[kind.index()], true) {
                    continue;
                }
                self.steps += 1;
                let fed = match action {
                    Action::Shift { state } => Fed::Shifted(self.push(stack, state)),
                    _ => self.feed(stack, kind),
                };
                if matches!(fed, Fed::Shifted(_) | Fed::Accepted) {
                    moves.push((kind, fed));
                }
            }
            self.steps += 1;
            match state.otherwise.and_then(|production| self.reduce(stack, production)) {
                Some(reduced) => stack = reduced,
                None => return,
            }
        }
    }
}
