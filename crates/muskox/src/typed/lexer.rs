//! A lexer whose tokens have a generated enum for their kind.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use super::{Kind, known};
use crate::{Hooks, Lexeme, Lexer, Provider, Sink, TokenKind};

/// What a generated `lexer` function returns: a [`Lexer`](struct@Lexer) that gives kinds of type `K`.
pub struct TypedLexer<'a, K, H = ()> {
    lexer: Lexer<'a, H>,
    kinds: PhantomData<K>,
}

impl<'a, K, H> TypedLexer<'a, K, H> {
    #[inline]
    pub(crate) fn new(lexer: Lexer<'a, H>) -> Self {
        TypedLexer { lexer, kinds: PhantomData }
    }

    /// See [`Lexer::with_trivia`].
    #[must_use]
    pub fn with_trivia(self) -> Self {
        Self::new(self.lexer.with_trivia())
    }

    /// See [`Lexer::with_name`].
    #[must_use]
    pub fn with_name(self, name: impl Into<Cow<'a, str>>) -> Self {
        Self::new(self.lexer.with_name(name))
    }

    /// See [`Lexer::with_sink`].
    #[must_use]
    pub fn with_sink(self, sink: &'a mut (dyn Sink + Send)) -> Self {
        Self::new(self.lexer.with_sink(sink))
    }

    /// See [`Lexer::with_provider`].
    #[must_use]
    pub fn with_provider(self, provider: impl Provider + Send + 'a) -> Self {
        Self::new(self.lexer.with_provider(provider))
    }

    /// The lexer itself, whose kinds are ids.
    pub fn into_inner(self) -> Lexer<'a, H> {
        self.lexer
    }
}

impl<K: Kind<Id = TokenKind>, H: Hooks> Iterator for TypedLexer<'_, K, H> {
    type Item = Lexeme<K>;

    #[inline]
    fn next(&mut self) -> Option<Lexeme<K>> {
        let Lexeme { kind, source, span } = self.lexer.next()?;
        Some(Lexeme { kind: known(kind), source, span })
    }
}

impl<'a, K, H> Deref for TypedLexer<'a, K, H> {
    type Target = Lexer<'a, H>;

    #[inline]
    fn deref(&self) -> &Lexer<'a, H> {
        &self.lexer
    }
}

impl<K, H> DerefMut for TypedLexer<'_, K, H> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.lexer
    }
}

muskox_runtime::opaque_debug!(TypedLexer<'_, K, H> for K, H);
