//! Places the layout tokens in arrays of tokens, many at a time.

use std::sync::Arc;

use super::machine::{Event, LayoutState, Problem};
use super::rules::LayoutRules;
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::tables::TokenKind;
use crate::tokens::flags::{self, Trivia};
use crate::tokens::{Arrays, Tokens};

pub(crate) struct ArrayLayout {
    pub rules: Arc<LayoutRules>,
    pub state: LayoutState,
    /// The index after the last token that is not trivia, where closing tokens go.
    pub closing_at: usize,
    problems: Vec<(Problem, Span)>,
}

impl ArrayLayout {
    pub(super) fn new(rules: Arc<LayoutRules>, state: LayoutState, closing_at: usize) -> Self {
        ArrayLayout { rules, state, closing_at, problems: Vec::new() }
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
    pub fn append(
        &mut self,
        Arrays { kinds, ends }: &Arrays,
        text: &[u8],
        trivia: &Trivia,
        out: &mut Arrays,
    ) {
        let ArrayLayout { rules, state, closing_at, problems } = self;
        let rules = &**rules;
        let origin = out.start(out.kinds.len());
        let mut start = origin;
        let mut index = 0;
        while index < kinds.len() {
            if state.is_within_line(rules) {
                let rest = &text[(start - origin) as usize..];
                let limit = start + memchr::memchr(b'\n', rest).unwrap_or(rest.len()) as u32;
                let count = ends[index..].iter().take_while(|&&end| end <= limit).count();
                let line = &kinds[index..index + count];
                let last = line.iter().rposition(|&kind| !flags::is_trivia(kind, trivia));
                state.pass_within_line(rules, line, last.map(|last| line[last]));
                if let Some(last) = last {
                    *closing_at = out.kinds.len() + last + 1;
                }
                out.kinds.extend_from_slice(line);
                out.ends.extend_from_slice(&ends[index..index + count]);
                index += count;
                start = out.start(out.kinds.len());
            }
            let Some(&kind) = kinds.get(index) else { break };
            let span = Span::new(start as usize, ends[index] as usize);
            let is_trivia = flags::is_trivia(kind, trivia);
            let text = || &text[span.start - origin as usize..span.end - origin as usize];
            state.feed(rules, kind, is_trivia, text, |event| match event {
                Event::Closing(kind) => close(out, closing_at, kind),
                Event::Opening(kind) => out.push(kind, start),
                Event::Problem(problem) => problems.push((problem, span)),
            });
            start = ends[index];
            out.push(kind, start);
            if !is_trivia {
                *closing_at = out.kinds.len();
            }
            index += 1;
        }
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
            Event::Closing(kind) => close(out, closing_at, kind),
            Event::Opening(kind) => out.insert_empty(out.kinds.len(), kind),
            Event::Problem(_) => {}
        };
        state.feed(rules, TokenKind::ERROR, false, || &[], emit);
    }
}

#[inline]
fn close(out: &mut Arrays, closing_at: &mut usize, kind: TokenKind) {
    out.insert_empty(*closing_at, kind);
    *closing_at += 1;
}
