//! Recovers as yacc does: pops to a state that takes `error`, and skips until a token fits.

use super::message::Fault;
use super::{Recovery, Relapse};
use crate::parser::repair::Then;
use crate::tables::{StateId, TokenKind};
use crate::tokens::flags;

/// How many tokens must be taken after one error before the next is reported.
pub(crate) const QUIET: usize = 3;

/// Where an error rule takes over: `depth` symbols down, `error` is shifted into `state`.
pub(super) struct ErrorRule {
    depth: usize,
    error: TokenKind,
    state: StateId,
}

impl Recovery<'_, '_, '_> {
    pub(super) fn error_rule(&mut self) -> Option<ErrorRule> {
        let tables = &self.run.language.tables().parser;
        let error = tables.error_token?;
        // The default reductions are part of yacc's meaning: they lead to the state after a list.
        self.run.advance();
        let states = self.run.machine.states();
        let Some((depth, state)) = tables.catcher(states) else {
            self.mender.spent += states.len();
            self.run.unreduce();
            return None;
        };
        self.mender.spent += depth;
        Some(ErrorRule { depth, error, state })
    }

    pub(super) fn use_error_rule(&mut self, rule: ErrorRule, fault: Option<Fault>) -> Then {
        let ErrorRule { depth, error, state } = rule;
        let (found, trivia) = (self.run.feed.queue.lookahead(), self.run.language.trivia());
        let since = &self.run.tree.tokens.kinds()[self.floor as usize..found.index as usize];
        let mut taken = since.iter().filter(|&&code| !flags::is_trivia(code, trivia));
        if self.relapse == Relapse::Report || taken.nth(QUIET - 1).is_some() {
            self.report(fault, &[]);
        }
        let is_stuck = self.relapse != Relapse::Report && found.index == self.floor;

        let run = &mut *self.run;
        let first = run.machine.marks().iter().rev().take(depth).next_back().copied();
        let index = first.map_or(found.index, |mark| mark.token);
        if let Some(mark) = first {
            run.machine.pop(depth);
            run.tree.nodes.truncate(mark.node as usize);
            let popped = &mut run.tree.tokens.arrays.kinds[index as usize..found.index as usize];
            self.mender.spent += popped.len() / 8;
            for code in popped.iter_mut().filter(|code| !flags::is_trivia(**code, trivia)) {
                code.0 |= flags::SKIPPED;
            }
            run.feed.queue.retreat(index, &run.tree.tokens, trivia);
        }
        run.insert(index, &[TokenKind(error.0 | flags::MISSING)]);
        run.shift(state);

        if is_stuck {
            run.skip();
        }
        loop {
            let next = run.feed.peek(0, &mut run.tree);
            run.remark();
            (self.floor, self.relapse) = (next.index, Relapse::Skip);
            match next.kind {
                kind if run.can_take(kind) => return Then::Resume,
                TokenKind::END => return Then::Finish,
                _ => run.skip(),
            }
        }
    }
}
