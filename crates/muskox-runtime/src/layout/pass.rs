//! Lays out one batch of tokens.
//!
//! Within a line, most layouts only count brackets. So a scan with no branch finds the trivia that
//! could end a line, and the machine is fed only from there to the next line's first token. The
//! lexer's tokens are copied late, and so a layout token is seldom inserted among them.

use super::column::Column;
use super::machine::{Event, LayoutState, Problem};
use super::rules::{LayoutRules, Style};
use crate::source::Span;
use crate::tables::TokenKind;
use crate::tokens::Arrays;

/// How many tokens are scanned at once, each for one bit.
const SCANNED: usize = u64::BITS as usize;
/// To copy a fixed number of tokens takes no branch, and most lines have fewer.
const COPIED: usize = 32;

pub(super) struct Pass<'p> {
    pub rules: &'p LayoutRules,
    pub state: &'p mut LayoutState,
    pub batch: &'p Arrays,
    /// The batch's text, and the offset at which that starts.
    pub text: &'p [u8],
    pub origin: u32,
    /// How many of the batch's tokens the machine has passed.
    pub fed: usize,
    pub output: Output<'p>,
}

pub(super) struct Output<'p> {
    pub batch: &'p Arrays,
    /// How many of the batch's tokens are in `out`.
    pub copied: usize,
    /// Where closing tokens go in `out`, once enough has been copied.
    pub closing_at: usize,
    pub out: &'p mut Arrays,
    pub problems: &'p mut Vec<(Problem, Span)>,
}

impl Pass<'_> {
    /// Passes the whole batch, for a layout that [acts only at line
    /// breaks](LayoutRules::acts_only_at_line_breaks).
    pub fn feed_line_breaks(&mut self) {
        let count = self.batch.kinds.len();
        let mut brackets = self.state.brackets();
        self.feed_to_first_of_line();
        for first in (0..count).step_by(SCANNED) {
            let mut breaks = self.possible_breaks(first, &mut brackets);
            while breaks != 0 {
                let index = first + breaks.trailing_zeros() as usize;
                breaks &= breaks - 1;
                if index >= self.fed {
                    self.skip_to(index, 0);
                    self.feed_trivia();
                    self.feed_to_first_of_line();
                    // The rest of that trivia has been fed.
                    breaks &= u64::MAX.unbounded_shl((self.fed - first).min(SCANNED) as u32);
                }
            }
        }
        self.skip_to(count, brackets);
    }

    /// A bit for each token from `first` on that is trivia outside brackets, and not one space.
    #[inline(never)]
    fn possible_breaks(&self, first: usize, open: &mut isize) -> u64 {
        let end = self.batch.kinds.len().min(first + SCANNED);
        let (mut start, mut brackets, mut breaks) = (self.start(first), *open, 0_u64);
        for (&code, &end) in self.batch.kinds[first..end].iter().zip(&self.batch.ends[first..end]) {
            let role = self.rules.role_of_code(code);
            let byte = self.text.get((start - self.origin) as usize).copied().unwrap_or(0);
            let unlike_one_space = ((end - start) ^ 1) | u32::from(byte ^ b' ');
            brackets = brackets.max(0);
            let is_possible = role.is_trivia & (unlike_one_space != 0) & (brackets == 0);
            breaks = 2 * breaks + u64::from(is_possible);
            brackets += isize::from(role.nesting);
            start = end;
        }
        *open = brackets;
        breaks.reverse_bits() >> (SCANNED - (end - first))
    }

    /// Passes tokens that end no line. After them `brackets` are open.
    #[inline(always)]
    fn skip_to(&mut self, end: usize, brackets: isize) {
        let kinds = &self.batch.kinds[self.fed..end];
        let last = kinds.iter().rposition(|&code| !self.rules.role_of_code(code).is_trivia);
        self.state.pass_within_line(self.rules, brackets, last.map(|last| kinds[last]));
        if let Some(last) = last {
            self.output.close_after(self.fed + last);
        }
        self.fed = end;
    }

    /// Feeds the next token, which is trivia outside brackets. If indentation counts and is plain to
    /// see, all the trivia up to the next line is passed at once.
    #[inline(always)]
    fn feed_trivia(&mut self) {
        let Style::Lines { newline, .. } = self.rules.style else { return self.feed_next() };
        let roles = self.batch.kinds[self.fed..].iter().map(|&it| self.rules.role_of_code(it));
        let end = self.fed + roles.take_while(|role| role.is_trivia && !role.is_join).count();
        let [from, to] = [self.fed, end].map(|index| (self.start(index) - self.origin) as usize);
        match Column::after_spaces(&self.text[..to], from) {
            Some(column) => {
                let output = &mut self.output;
                self.state.end_line(newline, column, |event| output.add(event, end, Span::at(0)));
                self.fed = end;
            }
            None => (self.fed..end.max(self.fed + 1)).for_each(|_| self.feed_out_of_line()),
        }
    }

    #[inline(always)]
    fn feed_to_first_of_line(&mut self) {
        while !self.state.line_has_token() && self.fed < self.batch.kinds.len() {
            self.feed_next();
        }
    }

    #[inline(never)]
    fn feed_out_of_line(&mut self) {
        self.feed_next();
    }

    #[inline(always)]
    pub fn feed_next(&mut self) {
        let index = self.fed;
        let (code, start, end) =
            (self.batch.kinds[index], self.start(index), self.batch.ends[index]);
        let is_trivia = self.rules.role_of_code(code).is_trivia;
        let text = || &self.text[(start - self.origin) as usize..(end - self.origin) as usize];
        let span = Span::new(start as usize, end as usize);
        let output = &mut self.output;
        self.state.feed(self.rules, code, is_trivia, text, |event| output.add(event, index, span));
        if !is_trivia {
            self.output.close_after(index);
        }
        self.fed += 1;
    }

    #[inline(always)]
    fn start(&self, index: usize) -> u32 {
        if index == 0 { self.origin } else { self.batch.ends[index - 1] }
    }
}

impl Output<'_> {
    /// Acts on an event of the batch's token at `index`.
    #[inline(always)]
    fn add(&mut self, event: Event, index: usize, span: Span) {
        match event {
            Event::Closing(kind) => self.close(kind),
            Event::Opening(kind) => {
                self.copy_up_to(index);
                self.out.push(kind, span.start as u32);
            }
            Event::Problem(problem) => self.problems.push((problem, span)),
        }
    }

    fn close(&mut self, kind: TokenKind) {
        match self.closing_at.checked_sub(self.out.kinds.len()) {
            Some(count) => {
                self.copy_up_to(self.copied + count);
                self.out.push(kind, self.out.start(self.closing_at));
            }
            None => self.out.insert_empty(self.closing_at, kind),
        }
        self.closing_at += 1;
    }

    #[inline(always)]
    fn close_after(&mut self, index: usize) {
        self.closing_at = self.out.kinds.len() + (index + 1 - self.copied);
    }

    #[inline(always)]
    pub fn copy_up_to(&mut self, end: usize) {
        let Output { batch, copied, out, .. } = self;
        let (kinds, ends) = (&batch.kinds[*copied..], &batch.ends[*copied..]);
        let count = end - *copied;
        if count <= COPIED
            && let (Some(kinds), Some(ends)) =
                (kinds.first_chunk::<COPIED>(), ends.first_chunk::<COPIED>())
        {
            let length = out.kinds.len() + count;
            out.kinds.extend_from_slice(kinds);
            out.ends.extend_from_slice(ends);
            out.truncate(length);
        } else {
            out.kinds.extend_from_slice(&kinds[..count]);
            out.ends.extend_from_slice(&ends[..count]);
        }
        *copied = end;
    }
}
