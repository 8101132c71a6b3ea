//! Places the layout tokens in arrays of tokens, many at a time.

use std::sync::Arc;

use super::machine::{Event, LayoutState, Problem};
use super::pass::{Output, Pass};
use super::rules::LayoutRules;
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::tables::TokenKind;
use crate::tokens::{Arrays, Tokens};

pub(crate) struct ArrayLayout {
    pub rules: Arc<LayoutRules>,
    pub state: LayoutState,
    /// The index after the last token that is not trivia, where closing tokens go.
    pub closing_at: usize,
    problems: Vec<(Problem, Span)>,
    /// Otherwise every token is fed, which gives the same result.
    pub skips_lines: bool,
}

impl ArrayLayout {
    pub(super) fn new(rules: Arc<LayoutRules>, state: LayoutState, closing_at: usize) -> Self {
        ArrayLayout { rules, state, closing_at, problems: Vec::new(), skips_lines: true }
    }

    pub fn take_problems(&mut self, tokens: &Tokens) -> impl Iterator<Item = Diagnostic> {
        self.problems.drain(..).map(|(problem, span)| problem.at(tokens.locate(span)))
    }

    /// Forgets the problems from `offset` on.
    pub fn withdraw_problems(&mut self, offset: usize) {
        self.problems.truncate(self.problems.partition_point(|(_, span)| span.start < offset));
    }

    /// Appends the lexer's tokens to `out`, with the layout tokens that they call for.
    /// `text` starts where they do. Of the tokens that were in `out`, only trivia can move.
    pub fn append(&mut self, batch: &Arrays, text: &[u8], out: &mut Arrays) {
        let origin = out.start(out.kinds.len());
        let ArrayLayout { rules, state, closing_at, problems, skips_lines } = self;
        let mut pass = Pass {
            rules,
            state,
            batch,
            text,
            origin,
            fed: 0,
            output: Output { batch, copied: 0, closing_at: *closing_at, out, problems },
        };
        if *skips_lines && rules.acts_only_at_line_breaks() {
            pass.feed_line_breaks();
        } else {
            (0..batch.kinds.len()).for_each(|_| pass.feed_next());
        }
        pass.output.copy_up_to(batch.kinds.len());
        *closing_at = pass.output.closing_at;
    }

    /// Adds the tokens that the end of input calls for.
    pub fn finish(&mut self, out: &mut Arrays) {
        let mut closers = Vec::new();
        self.state.finish(&self.rules, |kind| closers.push(kind));
        out.insert_all_empty(self.closing_at, &closers);
        self.closing_at += closers.len();
    }

    /// Adds the tokens that would come before one more token, of no particular kind.
    pub fn leave_open(&mut self, out: &mut Arrays) {
        let ArrayLayout { rules, state, closing_at, .. } = self;
        let emit = |event| match event {
            Event::Closing(kind) => {
                out.insert_empty(*closing_at, kind);
                *closing_at += 1;
            }
            Event::Opening(kind) => out.insert_empty(out.kinds.len(), kind),
            Event::Problem(_) => {}
        };
        state.feed(rules, TokenKind::ERROR, false, || &[], emit);
    }
}
