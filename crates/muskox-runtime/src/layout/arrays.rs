//! Places the layout tokens in arrays of tokens, a batch at a time.

use super::replay::Bookmark;
use super::tracker::{Event, Problem, Tracker};
use crate::diagnostic::Diagnostic;
use crate::language::Language;
use crate::source::Span;
use crate::tokens::{Arrays, Tokens};

#[derive(Clone, Debug)]
pub(crate) struct ArrayLayout {
    pub(super) tracker: Tracker,
    /// The index after the last token that is not trivia.
    pub(super) closing_at: usize,
    pub(super) problems: Vec<(Problem, Span)>,
    /// How many tokens the end of input called for.
    pub final_count: usize,
    /// Where the layout can be replayed from. It only moves on after an error.
    pub bookmark: Bookmark,
    batch: Arrays,
}

impl ArrayLayout {
    /// A filter for what follows `tokens`.
    pub(super) fn new(tracker: Tracker, closing_at: usize, tokens: &Tokens) -> Self {
        let bookmark = Bookmark::new(tracker.clone(), tokens.end());
        let (problems, batch) = Default::default();
        ArrayLayout { tracker, closing_at, problems, final_count: 0, bookmark, batch }
    }

    /// To be called when tokens are put in among those that have been laid out.
    pub fn note_insertion(&mut self, count: usize) {
        self.closing_at += count;
    }

    pub fn take_problems(&mut self, tokens: &Tokens) -> impl Iterator<Item = Diagnostic> {
        self.problems.drain(..).map(|(problem, span)| problem.at(tokens.locate(span)))
    }

    /// Lays out the tokens from `first` on, which cover `text`. `None` is the end of input.
    /// Returns the index of the first token that changed. Of earlier batches only trivia can move.
    pub fn insert(
        &mut self,
        tokens: &mut Tokens,
        first: usize,
        text: Option<&[u8]>,
        language: &Language,
    ) -> usize {
        let ArrayLayout { tracker, closing_at, problems, final_count, batch, .. } = self;
        let (out, mut first_changed) = (&mut tokens.arrays, first);
        let mut close = |out: &mut Arrays, closing_at: &mut usize, kind| {
            out.insert_empty(*closing_at, kind);
            first_changed = first_changed.min(*closing_at);
            *closing_at += 1;
        };
        batch.truncate(0);
        batch.kinds.extend(&out.kinds[first..]);
        batch.ends.extend(&out.ends[first..]);
        out.truncate(first);
        let origin = out.start(first);
        let mut start = origin;
        let mut index = 0;
        while index < batch.kinds.len() {
            if tracker.is_within_line() {
                // Up to the next line break only brackets count, which takes no branch on the kind.
                let rest = &text.unwrap_or_default()[(start - origin) as usize..];
                let limit = start + memchr::memchr(b'\n', rest).unwrap_or(rest.len()) as u32;
                let count = batch.ends[index..].iter().take_while(|&&end| end <= limit).count();
                let kinds = &batch.kinds[index..index + count];
                tracker.pass_brackets(kinds);
                let last = kinds.iter().rposition(|&kind| !language.is_trivia(kind));
                *closing_at = last.map_or(*closing_at, |last| out.kinds.len() + last + 1);
                out.kinds.extend_from_slice(kinds);
                out.ends.extend_from_slice(&batch.ends[index..index + count]);
                (index, start) = (index + count, out.start(out.kinds.len()));
            }
            let Some(&kind) = batch.kinds.get(index) else { break };
            let end = batch.ends[index];
            index += 1;
            let is_trivia = language.is_trivia(kind);
            let text =
                || &text.unwrap_or_default()[(start - origin) as usize..(end - origin) as usize];
            tracker.feed(kind, is_trivia, text, |event| match event {
                Event::Closing(kind) => close(out, closing_at, kind),
                Event::Opening(kind) => out.push(kind, start),
                Event::Problem(problem) => {
                    problems.push((problem, Span::new(start as usize, end as usize)))
                }
            });
            out.push(kind, end);
            *closing_at = if is_trivia { *closing_at } else { out.kinds.len() };
            start = end;
        }
        if text.is_none() {
            let count = out.kinds.len();
            tracker.finish(|kind| close(out, closing_at, kind));
            *final_count += out.kinds.len() - count;
        }
        first_changed
    }
}
