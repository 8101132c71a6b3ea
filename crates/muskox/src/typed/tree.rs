//! A parser and a tree that know the type of their root.

use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::Deref;

use super::TypedNode;
use crate::{Hooks, Lexeme, Lexer, Parser, Provider, Text, TokenKind, Tree};

/// What a generated `parse` function returns: a [`Tree`] whose root is an `R`.
pub struct TypedTree<'a, R> {
    tree: Tree<'a>,
    root: PhantomData<fn() -> R>,
}

impl<'a, R: TypedNode<'static>> TypedTree<'a, R> {
    fn new(tree: Tree<'a>) -> Self {
        TypedTree { tree, root: PhantomData }
    }

    /// `tree` with its type, if it is of this grammar and its root is an `R`.
    pub fn cast(tree: Tree<'a>) -> Option<Self> {
        R::In::cast(tree.root()).is_some().then(|| Self::new(tree))
    }

    /// The node of the start rule.
    #[inline]
    pub fn root(&self) -> R::In<'_> {
        R::In::__wrap(self.tree.root())
    }

    /// The same tree with no borrow. Only borrowed text is copied.
    pub fn into_owned(self) -> TypedTree<'static, R> {
        TypedTree::new(self.tree.into_owned())
    }

    /// The tree itself, with no type.
    pub fn into_inner(self) -> Tree<'a> {
        self.tree
    }
}

impl<'a, R> Deref for TypedTree<'a, R> {
    type Target = Tree<'a>;

    #[inline]
    fn deref(&self) -> &Tree<'a> {
        &self.tree
    }
}

impl<'a, R> AsRef<Tree<'a>> for TypedTree<'a, R> {
    fn as_ref(&self) -> &Tree<'a> {
        &self.tree
    }
}

/// For [`Sources::parse`](crate::Sources::parse). Put no tree of another grammar in its place.
impl<'a, R> AsMut<Tree<'a>> for TypedTree<'a, R> {
    fn as_mut(&mut self) -> &mut Tree<'a> {
        &mut self.tree
    }
}

impl<'a, R> From<TypedTree<'a, R>> for Tree<'a> {
    fn from(typed: TypedTree<'a, R>) -> Self {
        typed.tree
    }
}

impl<R> Hash for TypedTree<'_, R> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.tree.hash(state);
    }
}

impl<R> Clone for TypedTree<'_, R> {
    fn clone(&self) -> Self {
        TypedTree { tree: self.tree.clone(), root: PhantomData }
    }
}

impl<R> PartialEq<TypedTree<'_, R>> for TypedTree<'_, R> {
    fn eq(&self, other: &TypedTree<'_, R>) -> bool {
        self.tree == other.tree
    }
}

impl<R> Eq for TypedTree<'_, R> {}

impl<R> fmt::Debug for TypedTree<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.tree, f)
    }
}

impl<R> fmt::Display for TypedTree<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.tree, f)
    }
}

/// What a generated `parser` function returns: a [`Parser`] of trees whose root is an `R`.
#[must_use]
pub struct TypedParser<'p, R> {
    parser: Parser<'p>,
    root: PhantomData<fn() -> R>,
}

impl<'p, R: TypedNode<'static>> TypedParser<'p, R> {
    pub(crate) fn new(parser: Parser<'p>) -> Self {
        TypedParser { parser, root: PhantomData }
    }

    /// See [`Parser::with_hooks`].
    pub fn with_hooks(self, hooks: impl Hooks + 'p) -> Self {
        Self::new(self.parser.with_hooks(hooks))
    }

    /// See [`Parser::with_name`].
    pub fn with_name(self, name: impl Into<Cow<'p, str>>) -> Self {
        Self::new(self.parser.with_name(name))
    }

    /// See [`Parser::with_threads`].
    pub fn with_threads(self, count: usize) -> Self {
        Self::new(self.parser.with_threads(count))
    }

    /// See [`Parser::with_provider`].
    pub fn with_provider(self, provider: impl Provider + Send + 'p) -> Self {
        Self::new(self.parser.with_provider(provider))
    }

    /// Seeks no repair, and keeps only the first error. What follows it is skipped.
    pub fn stop_at_first_error(self) -> Self {
        Self::new(self.parser.stop_at_first_error())
    }

    /// Parses `text`.
    pub fn parse<'a>(self, text: impl Into<Text<'a>>) -> TypedTree<'a, R> {
        TypedTree::new(self.parser.parse(text))
    }

    /// Parses `text` as a lexer of your own divides it. See [`Parser::parse_tokens`].
    pub fn parse_tokens<'a>(
        self,
        text: impl Into<Text<'a>>,
        tokens: impl IntoIterator<Item = Lexeme<impl Into<TokenKind>>>,
    ) -> TypedTree<'a, R> {
        let untyped =
            |Lexeme { kind, source, span }| Lexeme { kind: Into::into(kind), source, span };
        TypedTree::new(self.parser.parse_tokens(text, tokens.into_iter().map(untyped)))
    }

    /// See [`Parser::parse_lexer`].
    pub fn parse_lexer<'a>(self, lexer: Lexer<'a, impl Hooks>) -> TypedTree<'a, R> {
        TypedTree::new(self.parser.parse_lexer(lexer))
    }
}

muskox_runtime::opaque_debug!(TypedParser<'_, R> for R);
