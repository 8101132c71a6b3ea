//! A lexer that is built: the engine's own, with the user's kinds in place of ids and closures for
//! hooks. Each type derefs to what it wraps, and so has all of its methods.

use std::collections::HashMap;
use std::fmt::{self, Debug};
use std::hash::Hash;
use std::ops::{Deref, DerefMut};

use muskox_runtime::opaque_debug;

use crate::{Diagnostic, HookId, Hooks, Language, Lexeme, Sources, Text, TokenKind};

pub(super) type Action<K, S> = Box<dyn Fn(&mut Match<'_, '_, '_, K>, &mut S) + Send + Sync>;

/// What a [`Builder`](super::Builder) builds, and lexers are made from. Threads can share it.
pub struct Lexicon<K, S = ()> {
    pub(super) language: Language,
    /// Indexed by `TokenKind`.
    pub(super) kinds: Vec<K>,
    pub(super) ids: HashMap<K, TokenKind>,
    /// Indexed by `HookId`.
    pub(super) actions: Vec<Action<K, S>>,
    pub(super) warnings: Vec<Diagnostic>,
    pub(super) sources: Sources<'static>,
}

impl<K: Eq + Hash, S> Lexicon<K, S> {
    /// A lexer over `text`, whose state starts as the default.
    #[inline]
    pub fn lexer<'a>(&'a self, text: impl Into<Text<'a>>) -> Lexer<'a, K, S>
    where
        S: Default,
    {
        self.attach(self.language.lexer(text), S::default())
    }

    /// Gives the kinds and the actions, with `state`, to a lexer of this [`language`](Self::language).
    /// That one may read a stream, or have a name, a sink, a provider or a recogniser.
    ///
    /// # Panics
    /// If the lexer is another language's.
    #[inline]
    #[track_caller]
    pub fn attach<'a>(&'a self, lexer: crate::Lexer<'a>, state: S) -> Lexer<'a, K, S> {
        let is_own = std::ptr::eq(lexer.language().tables(), self.language.tables());
        assert!(is_own, "a lexicon can be attached only to a lexer of its own language");
        Lexer { kinds: &self.kinds, engine: lexer.with_hooks(Actions { lexicon: self, state }) }
    }

    /// The tables, as any grammar's.
    pub fn language(&self) -> &Language {
        &self.language
    }

    /// The id of a kind, unless the builder never saw it.
    pub fn id(&self, kind: &K) -> Option<TokenKind> {
        self.ids.get(kind).copied()
    }

    /// The kind that an id stands for.
    ///
    /// # Panics
    /// If the id is another language's.
    #[inline]
    pub fn kind(&self, id: TokenKind) -> &K {
        &self.kinds[id.index()]
    }

    /// For a soft keyword, the kind that it has where it is no keyword.
    pub fn fallback(&self, keyword: &K) -> Option<&K> {
        Some(self.kind(self.language.tables().tokens[self.id(keyword)?.index()].soft?))
    }

    /// What is probably a mistake in the rules, such as one that can never match.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The patterns, in which the warnings' locations lie.
    pub fn sources(&self) -> &Sources<'static> {
        &self.sources
    }
}

impl<K: Debug, S> Debug for Lexicon<K, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lexicon").field("kinds", &&self.kinds[1..]).finish_non_exhaustive()
    }
}

/// A [`Lexer`](struct@crate::Lexer) that gives kinds of type `K`.
pub struct Lexer<'a, K, S = ()> {
    engine: crate::Lexer<'a, Actions<'a, K, S>>,
    kinds: &'a [K],
}

impl<K, S> Lexer<'_, K, S> {
    /// Gives trivia too, so that the tokens cover the whole input.
    #[must_use]
    pub fn with_trivia(self) -> Self {
        Lexer { engine: self.engine.with_trivia(), ..self }
    }

    /// The state that the actions share.
    pub fn state(&self) -> &S {
        &self.engine.hooks().state
    }

    /// The same, to change it between two tokens.
    pub fn state_mut(&mut self) -> &mut S {
        &mut self.engine.hooks_mut().state
    }

    /// Ends the lexing and gives the state back.
    pub fn into_state(self) -> S {
        self.engine.into_hooks().state
    }
}

impl<K: Clone, S> Iterator for Lexer<'_, K, S> {
    type Item = Lexeme<K>;

    #[inline]
    fn next(&mut self) -> Option<Lexeme<K>> {
        let Lexeme { kind, source, span } = self.engine.next()?;
        Some(Lexeme { kind: self.kinds[kind.index()].clone(), source, span })
    }
}

impl<'a, K, S> Deref for Lexer<'a, K, S> {
    type Target = crate::Lexer<'a, Actions<'a, K, S>>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.engine
    }
}

impl<K, S> DerefMut for Lexer<'_, K, S> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.engine
    }
}

/// The hooks of a [`Lexer`]: its lexicon's actions, and their state.
pub struct Actions<'a, K, S> {
    lexicon: &'a Lexicon<K, S>,
    state: S,
}

impl<K, S> Hooks for Actions<'_, K, S> {
    #[inline]
    fn token(&mut self, hook: HookId, engine: &mut crate::Match<'_, '_>) {
        let Lexicon { kinds, ids, actions, .. } = self.lexicon;
        actions[hook.index()](&mut Match { engine, kinds, ids }, &mut self.state);
    }
}

/// A [`muskox::Match`](crate::Match) whose kinds are of type `K`: what an action sees and can do.
pub struct Match<'x, 'm, 'a, K> {
    engine: &'x mut crate::Match<'m, 'a>,
    kinds: &'x [K],
    ids: &'x HashMap<K, TokenKind>,
}

impl<K: Debug + Eq + Hash> Match<'_, '_, '_, K> {
    /// The kind that the token is to have.
    pub fn kind(&self) -> &K {
        &self.kinds[self.engine.kind().index()]
    }

    /// Makes the token one of `kind`. A kind that has no rule must have been declared with
    /// [`Builder::kind`](super::Builder::kind), or this is reported and makes an error token.
    pub fn accept(&mut self, kind: K) {
        let id = self.ids.get(&kind).copied().unwrap_or_else(|| {
            let error =
                Diagnostic::error("unknown-id", format!("this lexer has no kind `{kind:?}`"));
            self.engine.report(error.with_help("declare it with `Builder::kind`"));
            TokenKind::ERROR
        });
        self.engine.accept(id);
    }

    /// See [`muskox::Match::alternatives`](crate::Match::alternatives).
    pub fn alternatives(&mut self) -> Vec<Lexeme<&K>> {
        let typed = |Lexeme { kind, source, span }: Lexeme| Lexeme {
            kind: &self.kinds[kind.index()],
            source,
            span,
        };
        self.engine.alternatives().into_iter().map(typed).collect()
    }
}

impl<'m, 'a, K> Deref for Match<'_, 'm, 'a, K> {
    type Target = crate::Match<'m, 'a>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        self.engine
    }
}

impl<K> DerefMut for Match<'_, '_, '_, K> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.engine
    }
}

opaque_debug!(Lexer<'_, K, S> for K, S);
opaque_debug!(Actions<'_, K, S> for K, S);
opaque_debug!(Match<'_, '_, '_, K> for K);
