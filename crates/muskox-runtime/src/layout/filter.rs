//! Places the layout tokens among tokens that come one by one.

use std::collections::VecDeque;
use std::sync::Arc;

use super::arrays::ArrayLayout;
use super::machine::{Event, LayoutState};
use super::rules::LayoutRules;
use crate::diagnostic::Diagnostic;
use crate::source::{Location, Span};
use crate::tables::{Layout, TokenKind};
use crate::tokens::Lexeme;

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
    rules: Arc<LayoutRules>,
    state: LayoutState,
    queue: Queue,
    pub(crate) gives_trivia: bool,
}

#[derive(Clone, Debug, Default)]
struct Queue {
    /// The first `ready` can be taken. The rest is trivia that a closing token may yet go before.
    tokens: VecDeque<Lexeme>,
    ready: usize,
    /// The end of the last token that is not trivia.
    last_end: Location,
}

impl Queue {
    fn close(&mut self, kind: TokenKind) {
        let Location { source, span } = self.last_end;
        self.tokens.insert(self.ready, Lexeme { kind, source, span });
        self.ready += 1;
    }
}

impl LayoutFilter {
    /// As in Python: `newline` ends each line, and `indent` and `dedent` enclose deeper lines.
    pub fn lines(newline: TokenKind, indent: TokenKind, dedent: TokenKind) -> Self {
        let (brackets, joins) = Default::default();
        Self::alone(&Layout::Lines { newline, indent, dedent, brackets, joins })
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
        Self::alone(&Layout::Blocks { begin, separator, end, openers, brackets, joins })
    }

    fn alone(layout: &Layout) -> Self {
        LayoutFilter { gives_trivia: true, ..Self::new(Arc::new(LayoutRules::new(layout))) }
    }

    pub(crate) fn new(rules: Arc<LayoutRules>) -> Self {
        let (state, queue) = Default::default();
        LayoutFilter { rules, state, queue, gives_trivia: false }
    }

    /// Line breaks do not count between `open` and `close`.
    #[must_use]
    pub fn with_brackets(mut self, open: TokenKind, close: TokenKind) -> Self {
        Arc::make_mut(&mut self.rules).add_brackets(open, close);
        self
    }

    /// Line breaks do not count inside a token of this kind.
    #[must_use]
    pub fn with_join(mut self, kind: TokenKind) -> Self {
        Arc::make_mut(&mut self.rules).add_join(kind);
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
        let LayoutFilter { rules, state, queue, gives_trivia } = self;
        let mut result = Ok(());
        let emit = |event| match event {
            Event::Closing(kind) => queue.close(kind),
            Event::Opening(kind) => {
                queue.tokens.push_back(Lexeme { kind, span: Span::at(token.span.start), ..token });
            }
            Event::Problem(problem) => result = Err(Box::new(problem.at(token.location()))),
        };
        state.feed(rules, token.kind, is_trivia, || text, emit);
        if !is_trivia || *gives_trivia {
            queue.tokens.push_back(token);
        }
        if !is_trivia {
            queue.ready = queue.tokens.len();
            queue.last_end = Location::new(token.source, Span::at(token.span.end));
        }
        result
    }

    /// Ends the input, which closes all that is open.
    pub fn finish(&mut self) {
        self.state.finish(&self.rules, |kind| self.queue.close(kind));
        self.queue.ready = self.queue.tokens.len();
    }

    /// The next token whose place is certain.
    pub fn pop(&mut self) -> Option<Lexeme> {
        self.queue.ready = self.queue.ready.checked_sub(1)?;
        self.queue.tokens.pop_front()
    }

    pub(crate) fn holds_trivia(&self) -> bool {
        self.queue.tokens.len() > self.queue.ready
    }

    /// Hands the state on to a layout for arrays, which must start with the tokens that it returns.
    pub(crate) fn hand_over(&mut self) -> (ArrayLayout, VecDeque<Lexeme>) {
        let Queue { tokens, ready, .. } = std::mem::take(&mut self.queue);
        let layout = ArrayLayout::new(self.rules.clone(), self.state.clone(), ready);
        self.state.finish(&self.rules, drop);
        (layout, tokens)
    }
}
