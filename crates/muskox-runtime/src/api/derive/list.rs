//! All the tokens of a derived lexer at once.
//!
//! Where a token is only its kind, the engine's own arrays are the list. Values and errors need
//! room of their own, so with a callback or an error the tokens are pulled one by one.

use std::ops::Range;

use super::{Lex, LexError, Lexer, Source};
use crate::tables::TokenKind;
use crate::tokens::Tokens;

/// The tokens of one text, as [`Lexer::read_all`] leaves them. Reuse one to lex many texts with no
/// allocation.
#[derive(Clone, Debug)]
pub struct TokenList<T, E = LexError> {
    form: Form,
    arrays: Tokens,
    kept: Vec<u32>,
    pulled: Vec<(Result<T, E>, Range<usize>)>,
}

/// Where the tokens are.
#[derive(Clone, Copy, Debug)]
enum Form {
    Arrays,
    /// In `arrays`, at the indexes in `kept`.
    Kept,
    Pulled,
}

impl<T, E> Default for TokenList<T, E> {
    fn default() -> Self {
        TokenList {
            form: Form::Arrays,
            arrays: Tokens::new(),
            kept: Vec::new(),
            pulled: Vec::new(),
        }
    }
}

impl<T, E> TokenList<T, E> {
    /// No tokens.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of tokens and errors.
    #[inline]
    pub fn len(&self) -> usize {
        match self.form {
            Form::Arrays => self.arrays.len(),
            Form::Kept => self.kept.len(),
            Form::Pulled => self.pulled.len(),
        }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl<'s, T: Lex<'s, Error = E> + Clone, E: Clone> TokenList<T, E> {
    /// The token or error at `index`, and its span.
    #[inline]
    pub fn get(&self, index: usize) -> Option<(Result<T, E>, Range<usize>)> {
        let index = match self.form {
            Form::Arrays => index,
            Form::Kept => *self.kept.get(index)? as usize,
            Form::Pulled => return self.pulled.get(index).cloned(),
        };
        let token = T::plain(self.arrays.kinds().get(index)?.0)?;
        Some((Ok(token), self.arrays.span(index).range()))
    }

    /// Every token and error, with its span.
    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Result<T, E>, Range<usize>)> {
        (0..self.len()).filter_map(|index| self.get(index))
    }
}

impl<'s, T: Lex<'s>> Lexer<'s, T> {
    /// Replaces the contents of `list` with all that the iterator has yet to give. For a new lexer
    /// with no fields or callbacks, and a text with no errors, this is much the fastest way.
    pub fn read_all(&mut self, list: &mut TokenList<T, T::Error>) {
        list.pulled.clear();
        if !T::HAS_CALLBACKS && self.peeked.is_none() && self.engine.is_at_start() {
            self.engine.read_all(&mut list.arrays);
            if self.engine.diagnostics().is_empty() {
                self.span = self.engine.next_location().span;
                let kinds = list.arrays.kinds();
                list.form = Form::Arrays;
                if T::HAS_SKIPS || kinds.first() == Some(&TokenKind::SKIPPED) {
                    list.form = Form::Kept;
                    keep(kinds, |kind| T::plain(kind.0).is_some(), &mut list.kept);
                }
                return;
            }
            self.engine = T::language().lexer(self.source.bytes());
        }
        list.form = Form::Pulled;
        while let Some(item) = self.next() {
            list.pulled.push((item, self.span()));
        }
    }
}

/// Lists the indexes of the wanted kinds, with no branch on a kind.
#[inline]
fn keep(kinds: &[TokenKind], is_wanted: impl Fn(TokenKind) -> bool, kept: &mut Vec<u32>) {
    kept.resize(kinds.len(), 0);
    let (room, mut count) = (&mut kept[..], 0);
    for (index, &kind) in (0..).zip(kinds) {
        room[count] = index;
        count += usize::from(is_wanted(kind));
    }
    kept.truncate(count);
}
