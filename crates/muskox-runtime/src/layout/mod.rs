//! Turns indentation into tokens that have no width.
//!
//! A token that ends something stands right after the last token of the line before, ahead of any
//! comments and blank lines, so that a block's span is tight. One that opens a block stands right
//! before the block's first token. [`tracker`] decides which tokens there are; this file places
//! them in a stream of tokens, and [`arrays`] in arrays.

mod arrays;
mod replay;
mod tracker;

use std::collections::VecDeque;

pub(crate) use arrays::ArrayLayout;
pub(crate) use replay::{Bookmark, Replay};
pub(crate) use tracker::Amendment;
use tracker::{Event, Tracker};

use crate::diagnostic::Diagnostic;
use crate::source::{Location, Span};
use crate::tables::{Layout, TokenKind};
use crate::tokens::{Lexeme, Tokens};

/// A stage after a lexer that adds tokens for indentation.
///
/// A grammar's `layout` line sets one up by itself. To use one alone, [`push`](Self::push) every
/// token, trivia included, and [`pop`](Self::pop) what is ready.
///
/// A tab reaches the next multiple of eight columns. Lines that hold only trivia do not count.
///
/// ```
/// use muskox::{LayoutFilter, Lexeme, TokenKind};
///
/// let [word, space, join, newline, indent, dedent] = [3, 4, 5, 6, 7, 8].map(TokenKind::new);
/// let text = b"a\\\nb\n c";
/// let mut filter = LayoutFilter::lines(newline, indent, dedent).with_join(join);
/// for (kind, span) in [(word, 0..1), (join, 1..3), (word, 3..4), (space, 4..6), (word, 6..7)] {
///     filter.push(Lexeme::new(kind, span.clone()), &text[span], kind != word)?;
/// }
/// filter.finish();
/// let kinds: Vec<_> = std::iter::from_fn(|| filter.pop()).map(|token| token.kind).collect();
/// assert_eq!(kinds, [word, join, word, newline, space, indent, word, newline, dedent]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct LayoutFilter {
    tracker: Tracker,
    /// The first `ready` can be taken. The rest is trivia that a closing token may yet go before.
    queue: VecDeque<Lexeme>,
    ready: usize,
    last_end: Location,
    pub(crate) gives_trivia: bool,
}

impl LayoutFilter {
    /// As in Python: `newline` ends each line, and `indent` and `dedent` enclose deeper lines.
    pub fn lines(newline: TokenKind, indent: TokenKind, dedent: TokenKind) -> Self {
        let (brackets, joins) = Default::default();
        let filter = Self::of(&Layout::Lines { newline, indent, dedent, brackets, joins });
        LayoutFilter { gives_trivia: true, ..filter }
    }

    /// As in Haskell: a block begins after each of `openers`, at the column of its first token.
    /// The whole input is a block too, with separators but no `begin` or `end`.
    pub fn blocks(
        begin: TokenKind,
        separator: TokenKind,
        end: TokenKind,
        openers: &[TokenKind],
    ) -> Self {
        let (openers, brackets, joins) = (openers.to_vec(), Vec::new(), Vec::new());
        let filter = Self::of(&Layout::Blocks { begin, separator, end, openers, brackets, joins });
        LayoutFilter { gives_trivia: true, ..filter }
    }

    pub(crate) fn of(layout: &Layout) -> Self {
        let (tracker, queue) = (Tracker::new(layout), VecDeque::new());
        LayoutFilter {
            tracker,
            queue,
            ready: 0,
            last_end: Location::default(),
            gives_trivia: false,
        }
    }

    /// Line breaks do not count between `open` and `close`.
    #[must_use]
    pub fn with_brackets(mut self, open: TokenKind, close: TokenKind) -> Self {
        self.tracker.add_brackets(open, close);
        self
    }

    /// Line breaks do not count inside a token of this kind.
    #[must_use]
    pub fn with_join(mut self, kind: TokenKind) -> Self {
        self.tracker.add_join(kind);
        self
    }

    /// Takes the next token and its text. If it is wrongly indented, it is taken all the same, and
    /// the tokens still balance.
    pub fn push(
        &mut self,
        token: Lexeme,
        text: &[u8],
        is_trivia: bool,
    ) -> Result<(), Box<Diagnostic>> {
        let (mut result, mut opening) = (Ok(()), None);
        let LayoutFilter { tracker, queue, ready, last_end, .. } = self;
        tracker.feed(
            token.kind,
            is_trivia,
            || text,
            |event| match event {
                Event::Closing(kind) => insert(queue, ready, kind, *last_end),
                Event::Opening(kind) => opening = Some(kind),
                Event::Problem(problem) => result = Err(Box::new(problem.at(token.location()))),
            },
        );
        if let Some(kind) = opening {
            queue.push_back(Lexeme { kind, span: Span::at(token.span.start), ..token });
        }
        if !is_trivia || self.gives_trivia {
            queue.push_back(token);
        }
        if !is_trivia {
            (*ready, *last_end) =
                (queue.len(), Location::new(token.source, Span::at(token.span.end)));
        }
        result
    }

    /// Ends the input, which closes all that is open.
    pub fn finish(&mut self) {
        let LayoutFilter { tracker, queue, ready, last_end, .. } = self;
        tracker.finish(|kind| insert(queue, ready, kind, *last_end));
        *ready = queue.len();
    }

    /// The next token whose place is certain.
    pub fn pop(&mut self) -> Option<Lexeme> {
        self.ready = self.ready.checked_sub(1)?;
        self.queue.pop_front()
    }

    pub(crate) fn holds_trivia(&self) -> bool {
        self.queue.len() > self.ready
    }

    /// Moves what is queued to `tokens`, and hands the state on to a filter for those arrays.
    pub(crate) fn continue_in(&mut self, tokens: &mut Tokens) -> ArrayLayout {
        let closing_at = tokens.len() + std::mem::take(&mut self.ready);
        self.queue.drain(..).for_each(|token| tokens.push(token));
        let tracker = self.tracker.clone();
        self.tracker.finish(|_| {});
        ArrayLayout::new(tracker, closing_at, tokens)
    }
}

fn insert(queue: &mut VecDeque<Lexeme>, ready: &mut usize, kind: TokenKind, at: Location) {
    queue.insert(*ready, Lexeme { kind, source: at.source, span: at.span });
    *ready += 1;
}
