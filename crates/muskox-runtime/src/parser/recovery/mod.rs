//! Goes on after a token that does not fit: finds a repair, reports the error, and applies it.
//!
//! The search reads the input through a [`window`], and may [`undo`] a few shifts first. A grammar
//! with [`error_rules`] recovers as yacc does.

mod error_rules;
mod message;
mod summary;
mod undo;
mod window;

pub(crate) use error_rules::QUIET;
use message::{Change, Fault};
pub(crate) use summary::{Summaries, chained, unexpected};
use window::Input;

use super::repair::{Budget, Class, Cursor, Effort, Mender, Then};
use super::run::{Outcome, Run};
use super::stacks::Step;
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::tables::TokenKind;
use crate::tokens::flags;

/// How many tokens before an error a repair may begin.
const BACKING_UP: u32 = 10;
/// The lexer's hooks may depend on those of rules, and then tokens far ahead mean little.
const HOOKED_HORIZON: u32 = 24;

struct Recovery<'r, 'a, 'h> {
    run: &'r mut Run<'a, 'h>,
    mender: Mender<'a>,
    errors: usize,
    /// The index of the first token that no repair has dealt with. Nothing before it is undone.
    floor: u32,
    /// What to do about an error at that very token.
    relapse: Relapse,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Relapse {
    /// It is a new error.
    Report,
    /// It is the last error still.
    Resync,
    /// The last repair passed no token and has not helped.
    Skip,
}

impl Run<'_, '_> {
    /// Parses to the end of input, whatever it holds.
    pub(super) fn parse(&mut self, stops_at_error: bool) {
        if self.advance() == Outcome::Accepted {
            return;
        }
        let mender = Mender::new(self.language.tables(), self.language.guide());
        let mut recovery =
            Recovery { run: self, mender, errors: 0, floor: 0, relapse: Relapse::Report };
        while recovery.recover(stops_at_error) != Then::Finish {
            if recovery.run.advance() == Outcome::Accepted {
                return;
            }
        }
        let completion = recovery.mender.completion(recovery.run.machine.states());
        recovery.apply(&completion);
    }
}

impl Recovery<'_, '_, '_> {
    fn recover(&mut self, stops_at_error: bool) -> Then {
        let failed_in = self.run.machine.top();
        self.mender.spent += 1 + self.run.unreduce();
        if self.drop_last_layout() {
            return Then::Resume;
        }
        let found = self.run.feed.peek(0, &mut self.run.tree);
        let relapse = if found.index == self.floor { self.relapse } else { Relapse::Report };
        let fault = (relapse == Relapse::Report).then(|| self.fault(failed_in)).flatten();
        let (tokens, spent) = (found.index as usize, self.mender.spent);
        let budget = Budget { tokens, spent, errors: self.errors };
        self.errors += 1;
        if found.kind == TokenKind::END || stops_at_error {
            let has_advice = found.kind == TokenKind::END && fault.is_some();
            let closers = if has_advice { self.closers() } else { Vec::new() };
            self.report(fault, &closers);
            return self.skip_the_rest();
        }
        if budget.is_exhausted() {
            let at = self.run.tree.tokens.locate(self.run.tree.tokens.span(tokens));
            let message = "there are too many errors, so the rest of the input is skipped";
            self.run.report(Diagnostic::error("too-many-errors", message).at(at));
            return self.skip_the_rest();
        }
        if let Some(rule) = self.error_rule() {
            return self.use_error_rule(rule, fault);
        }
        match relapse {
            Relapse::Report => self.repair(budget.effort(), fault),
            Relapse::Resync => self.repair(Effort { steps: 0, ..budget.effort() }, fault),
            Relapse::Skip => {
                self.apply(&[Step::Skip]);
                Then::Resume
            }
        }
    }

    /// A start rule such as an expression is complete without the end of its line.
    fn drop_last_layout(&mut self) -> bool {
        let (guide, run) = (self.run.language.guide(), &mut *self.run);
        let kinds = (0..).map(|distance| run.feed.peek(distance, &mut run.tree).kind);
        let count = kinds.take_while(|&kind| guide.class(kind) == Class::Layout).count();
        let is_last = count > 0 && run.feed.peek(count, &mut run.tree).kind == TokenKind::END;
        if !is_last || !run.can_take(TokenKind::END) {
            return false;
        }
        for _ in 0..count {
            let index = run.feed.queue.lookahead().index;
            run.skip();
            run.tree.tokens.arrays.kinds[index as usize] = TokenKind::SKIPPED;
        }
        true
    }

    fn repair(&mut self, mut effort: Effort, fault: Option<Fault>) -> Then {
        let run = &mut *self.run;
        let (found, mut error_at) = (run.feed.queue.lookahead(), 0);
        while error_at < BACKING_UP && run.unshift(self.floor) {
            self.mender.spent += run.unreduce();
            error_at += 1;
        }
        if run.language.lexer_has_hooks() {
            effort.horizon = effort.horizon.min(HOOKED_HORIZON);
        }
        let mut input = Input::new(&mut run.feed, &mut run.tree, self.floor);
        let repair = self.mender.repair(run.machine.states(), &mut input, error_at, effort);
        let changes = input.adopt(&repair.steps, error_at);
        self.mender.spent += input.steps;
        run.remark();
        if changes.is_empty() && repair.then == Then::Resume {
            // The way back to the error is too deep to try. The parser takes it, and we start there.
            (self.floor, self.relapse) = (found.index, Relapse::Report);
            return Then::Resume;
        }
        self.report(fault, &changes);
        self.apply(&repair.steps);
        repair.then
    }

    /// What would finish the input, if that is only punctuation. Anything else would be made up.
    fn closers(&mut self) -> Vec<Change> {
        let (guide, run) = (self.run.language.guide(), &mut *self.run);
        let completion = self.mender.completion(run.machine.states());
        let mut kinds = Vec::from_iter(completion.iter().filter_map(Step::inserted));
        while kinds.pop_if(|kind| guide.class(*kind) == Class::Layout).is_some() {}
        if kinds.iter().any(|&kind| guide.class(kind) != Class::Punctuation) {
            return Vec::new();
        }
        let mut input = Input::new(&mut run.feed, &mut run.tree, self.floor);
        let span = Span::at(input.insertion_point(Cursor::default()));
        let change = |kind| Change { kind, span, is_skip: false, is_at_error: true };
        kinds.into_iter().map(change).collect()
    }

    fn report(&mut self, fault: Option<Fault>, changes: &[Change]) {
        if let Some(fault) = fault {
            self.run.report(fault.explain(changes, &self.run.tree));
        }
    }

    fn skip_the_rest(&mut self) -> Then {
        let run = &mut *self.run;
        while run.feed.queue.lookahead().kind != TokenKind::END {
            if run.feed.queue.is_pending() {
                run.feed.abandon();
                run.feed.read(&mut run.tree);
            } else {
                run.feed.queue.skip(&mut run.tree.tokens);
            }
        }
        run.remark();
        Then::Finish
    }

    fn apply(&mut self, steps: &[Step]) {
        let run = &mut *self.run;
        let passes_token = |step: &Step| matches!(step, Step::Skip | Step::Shift { .. });
        let missing = |step: &Step| Some(TokenKind(step.inserted()?.0 | flags::MISSING));
        for stretch in steps.split_inclusive(passes_token) {
            // An insertion moves all the tokens after it, so neighbours go in together.
            let codes: Vec<TokenKind> = stretch.iter().filter_map(missing).collect();
            if !codes.is_empty() {
                run.insert(run.feed.queue.taken_end(), &codes);
            }
            for &step in stretch {
                match step {
                    Step::Reduce { production, state } => run.reduce_into(production, state),
                    Step::Insert { state, .. } => run.shift(state),
                    Step::Skip => {
                        run.feed.peek(0, &mut run.tree);
                        run.skip();
                    }
                    Step::Shift { kind, state } => {
                        run.feed.peek(0, &mut run.tree);
                        run.feed.queue.set_kind(0, kind, &mut run.tree.tokens);
                        run.remark();
                        run.shift(state);
                    }
                }
            }
        }
        self.relapse = if steps.iter().any(passes_token) { Relapse::Resync } else { Relapse::Skip };
        self.floor = run.feed.peek(0, &mut run.tree).index;
        run.remark();
    }
}
