//! The lexer behind `#[derive(Lexer)]`: the engine's tokens, turned into the variants of an enum.
//!
//! Callbacks are not hooks. They run here, on a token that the engine has already given, so a
//! token with a value is still served from the lanes' cache. Every rule that can draw a message
//! has a kind that is not trivia, so each message belongs to the token that is being pulled.

mod callback;
mod error;
mod list;
mod source;

use std::fmt;
use std::ops::{Deref, DerefMut, Range};

pub use callback::{
    ByDisplay, ByInto, Filter, FilterResult, Skip, choose, make_error, skip, with_slice, with_value,
};
pub use error::LexError;
pub use list::TokenList;
pub use source::Source;

use super::lexer;
use crate::language::Language;
use crate::source::Span;
use crate::tables::{ModeId, TokenKind};

/// An enum of tokens that are read from text that lives for `'s`. Only `#[derive(Lexer)]`
/// implements it.
pub trait Lex<'s>: Sized {
    /// `str`, or `[u8]` with `utf8 = false`.
    type Source: Source + ?Sized + 's;
    /// What the lexer gives in place of a token.
    type Error: From<LexError>;
    /// The state that callbacks share.
    type Extras;
    /// The enum of the modes, or `()` if there is only one.
    type Mode: Copy + PartialEq + 'static;

    /// How a callback's error becomes an `Error`.
    #[doc(hidden)]
    type Conversion;
    /// Indexed by `ModeId`.
    #[doc(hidden)]
    const MODES: &'static [Self::Mode];
    #[doc(hidden)]
    const HAS_SKIPS: bool;
    #[doc(hidden)]
    const HAS_CALLBACKS: bool;

    /// The tables, as any grammar's.
    fn language() -> &'static Language;

    /// The variant that a kind stands for with no more ado.
    #[doc(hidden)]
    fn plain(kind: u16) -> Option<Self>;

    /// Makes the lexer's error, by the callback of `error(…)` if there is one.
    #[doc(hidden)]
    #[inline]
    fn error(error: LexError, _: &mut Lexer<'s, Self>) -> Self::Error {
        error.into()
    }

    /// Runs the callback of any other kind. `None` skips the token.
    #[doc(hidden)]
    fn call(kind: u16, lexer: &mut Lexer<'s, Self>) -> Option<Result<Self, Self::Error>>;
}

type Item<'s, T> = Result<T, <T as Lex<'s>>::Error>;

/// An iterator over the tokens of one text. Callbacks are given it too.
pub struct Lexer<'s, T: Lex<'s>> {
    engine: lexer::Lexer<'s>,
    source: &'s T::Source,
    span: Span,
    peeked: Option<(Option<Item<'s, T>>, Span)>,
    /// The state that callbacks share.
    pub extras: T::Extras,
}

impl<'s, T: Lex<'s>> Lexer<'s, T> {
    /// A lexer at the start of `source`.
    #[inline]
    pub fn new(source: &'s T::Source) -> Self
    where
        T::Extras: Default,
    {
        Self::with_extras(source, T::Extras::default())
    }

    /// The same, with this state for the callbacks.
    #[inline]
    pub fn with_extras(source: &'s T::Source, extras: T::Extras) -> Self {
        let engine = T::language().lexer(source.bytes());
        Lexer { engine, source, span: Span::default(), peeked: None, extras }
    }

    /// All of the text.
    #[inline]
    pub fn source(&self) -> &'s T::Source {
        self.source
    }

    /// The offsets of the latest token or error. After the last, the empty span at the text's end.
    #[inline]
    pub fn span(&self) -> Range<usize> {
        self.span.range()
    }

    /// The text of [`span`](Self::span).
    #[inline]
    pub fn slice(&self) -> &'s T::Source {
        self.source.slice(self.span())
    }

    /// The text after [`span`](Self::span).
    #[inline]
    pub fn remainder(&self) -> &'s T::Source {
        self.source.slice(self.span.end..self.source.bytes().len())
    }

    /// Adds the next `length` bytes to the latest token. A token that was peeked at is forgotten.
    ///
    /// # Panics
    /// If the token would then end past the text, or inside a character of a `str`.
    #[track_caller]
    pub fn bump(&mut self, length: usize) {
        let end = self.span.end.saturating_add(length);
        assert!(self.source.is_boundary(end), "a token cannot end at offset {end} of this text");
        (self.span.end, self.peeked) = (end, None);
        self.engine.seek(end);
    }

    /// What [`next`](Iterator::next) will give. That token is lexed now, so its callback runs and
    /// its rule changes the mode, but [`span`](Self::span) stays with the latest token.
    #[inline]
    pub fn peek(&mut self) -> Option<&Result<T, T::Error>> {
        self.look_ahead().0.as_ref()
    }

    /// The offsets of what [`peek`](Self::peek) gives.
    #[inline]
    pub fn peek_span(&mut self) -> Range<usize> {
        self.look_ahead().1.range()
    }

    /// An iterator that gives each token with its span.
    pub fn spanned(self) -> Spanned<'s, T> {
        Spanned(self)
    }

    /// The mode in which the next token that is not yet lexed will be.
    pub fn mode(&self) -> T::Mode {
        T::MODES[self.engine.mode().index()]
    }

    /// Replaces the mode.
    pub fn begin(&mut self, mode: T::Mode) {
        self.engine.begin(Self::id(mode));
    }

    /// Saves the mode and enters another.
    pub fn push(&mut self, mode: T::Mode) {
        self.engine.push(Self::id(mode));
    }

    /// Returns to the saved mode. If there is none, the mode stays, and this is `false`.
    pub fn pop(&mut self) -> bool {
        self.engine.pop();
        self.engine.take_diagnostics().is_empty()
    }

    fn id(mode: T::Mode) -> ModeId {
        ModeId::new(T::MODES.iter().take_while(|&&other| other != mode).count())
    }

    #[inline]
    fn look_ahead(&mut self) -> &(Option<Item<'s, T>>, Span) {
        let peeked = self.peeked.take().unwrap_or_else(|| {
            let latest = self.span;
            (self.pull(), std::mem::replace(&mut self.span, latest))
        });
        self.peeked.insert(peeked)
    }

    #[inline]
    fn pull(&mut self) -> Option<Item<'s, T>> {
        loop {
            let kind = match self.engine.scanner.pop() {
                Some(token) => {
                    self.span = token.span;
                    token.kind
                }
                None => match advance(&mut self.engine, &mut self.span) {
                    TokenKind::END => return None,
                    TokenKind::ERROR => {
                        return Some(Err(T::error(take_error(&mut self.engine), self)));
                    }
                    kind => kind,
                },
            };
            if let Some(item) = T::plain(kind.0).map(Ok).or_else(|| T::call(kind.0, self)) {
                return Some(item);
            }
        }
    }
}

/// The next token's kind: `ERROR` if it drew a message, and `END` if there is none.
#[inline(never)]
fn advance(engine: &mut lexer::Lexer<'_>, span: &mut Span) -> TokenKind {
    let Some(token) = engine.next() else {
        *span = engine.next_location().span;
        return TokenKind::END;
    };
    *span = token.span;
    if engine.diagnostics().is_empty() { token.kind } else { TokenKind::ERROR }
}

#[cold]
fn take_error(engine: &mut lexer::Lexer<'_>) -> LexError {
    let first = engine.take_diagnostics().into_iter().next();
    first.expect("the engine reports every error token").into()
}

impl<'s, T: Lex<'s>> Iterator for Lexer<'s, T> {
    type Item = Result<T, T::Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.peeked.is_some() {
            let item;
            (item, self.span) = self.peeked.take()?;
            return item;
        }
        self.pull()
    }
}

impl<'s, T: Lex<'s, Error: Clone, Extras: Clone> + Clone> Clone for Lexer<'s, T> {
    fn clone(&self) -> Self {
        let engine = self.engine.duplicate(self.source.bytes());
        Lexer { engine, peeked: self.peeked.clone(), extras: self.extras.clone(), ..*self }
    }
}

impl<'s, T: Lex<'s>> fmt::Debug for Lexer<'s, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lexer").field("span", &self.span).finish_non_exhaustive()
    }
}

/// An iterator over tokens and their spans. It derefs to its lexer.
#[derive(Debug)]
pub struct Spanned<'s, T: Lex<'s>>(Lexer<'s, T>);

impl<'s, T: Lex<'s>> Deref for Spanned<'s, T> {
    type Target = Lexer<'s, T>;

    fn deref(&self) -> &Lexer<'s, T> {
        &self.0
    }
}

impl<'s, T: Lex<'s>> DerefMut for Spanned<'s, T> {
    fn deref_mut(&mut self) -> &mut Lexer<'s, T> {
        &mut self.0
    }
}

impl<'s, T: Lex<'s>> Iterator for Spanned<'s, T> {
    type Item = (Result<T, T::Error>, Range<usize>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        Some((self.0.next()?, self.0.span()))
    }
}
