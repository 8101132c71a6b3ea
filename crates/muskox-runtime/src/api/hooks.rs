//! The user's code, which a grammar calls by name.

use std::fmt;

use crate::language::Language;
use crate::lexer::{Match, TokenHooks};
use crate::parser::{Parsed, RuleHooks};
use crate::tables::HookId;

/// The Rust side of a grammar's `call(hook)` commands and `@hook` marks. `()` passes over them all.
///
/// Generated code has a trait with a method for each hook instead. For a grammar that is loaded at
/// run time, [`NamedHooks`] implements this one.
pub trait Hooks {
    /// Runs for `call(hook)`, when the matched token is pulled.
    fn token(&mut self, hook: HookId, matched: &mut Match<'_, '_>) {
        _ = (hook, matched);
    }

    /// Runs for `@hook`, when the parser passes that point. It never runs for a reading or a repair
    /// that was only tried.
    fn rule(&mut self, hook: HookId, parsed: &mut Parsed<'_, '_>) {
        _ = (hook, parsed);
    }
}

impl Hooks for () {}

impl<H: Hooks> TokenHooks for H {
    #[inline]
    fn on_token(&mut self, hook: HookId, matched: &mut Match<'_, '_>) {
        self.token(hook, matched);
    }
}

impl<H: Hooks> RuleHooks for H {
    #[inline]
    fn on_rule(&mut self, hook: HookId, parsed: &mut Parsed<'_, '_>) {
        self.rule(hook, parsed);
    }
}

impl<H: Hooks + ?Sized> Hooks for &mut H {
    #[inline]
    fn token(&mut self, hook: HookId, matched: &mut Match<'_, '_>) {
        (**self).token(hook, matched);
    }

    #[inline]
    fn rule(&mut self, hook: HookId, parsed: &mut Parsed<'_, '_>) {
        (**self).rule(hook, parsed);
    }
}

type TokenHook<'c, State> = Box<dyn FnMut(&mut State, &mut Match<'_, '_>) + 'c>;
type RuleHook<'c, State> = Box<dyn FnMut(&mut State, &mut Parsed<'_, '_>) + 'c>;

/// A closure for each of a grammar's hooks, and the state that they share. A hook that is given no
/// closure is passed over.
///
/// ```
/// let language = muskox::load_str(r#"skip Space = " "; token Word = /[a-z]+/ -> call(note);"#)?;
/// let hooks = muskox::NamedHooks::new(&language, Vec::new())
///     .on_token("note", |lengths, word| lengths.push(word.text().len()))?;
/// let mut lexer = language.lexer("a musk ox").with_hooks(hooks);
/// lexer.by_ref().for_each(drop);
/// assert_eq!(lexer.hooks().state(), &[1, 4, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct NamedHooks<'c, State = ()> {
    language: Language,
    state: State,
    tokens: Vec<Option<TokenHook<'c, State>>>,
    rules: Vec<Option<RuleHook<'c, State>>>,
}

/// A closure was given for a hook that the grammar never calls in that way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownHook {
    wanted: String,
    known: Vec<String>,
}

impl<'c, State> NamedHooks<'c, State> {
    /// No closures yet.
    pub fn new(language: &Language, state: State) -> Self {
        let hooks = &language.tables().hooks;
        let tokens = hooks.iter().map(|_| None).collect();
        let rules = hooks.iter().map(|_| None).collect();
        NamedHooks { language: language.clone(), state, tokens, rules }
    }

    /// Runs `code` for `call(name)`.
    pub fn on_token(
        mut self,
        name: &str,
        code: impl FnMut(&mut State, &mut Match<'_, '_>) + 'c,
    ) -> Result<Self, UnknownHook> {
        let hook = self.find(format!("call({name})"))?;
        self.tokens[hook.index()] = Some(Box::new(code));
        Ok(self)
    }

    /// Runs `code` for `@name`.
    pub fn on_rule(
        mut self,
        name: &str,
        code: impl FnMut(&mut State, &mut Parsed<'_, '_>) + 'c,
    ) -> Result<Self, UnknownHook> {
        let hook = self.find(format!("@{name}"))?;
        self.rules[hook.index()] = Some(Box::new(code));
        Ok(self)
    }

    /// The state that the closures share.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The same, to change it.
    pub fn state_mut(&mut self) -> &mut State {
        &mut self.state
    }

    /// Drops the closures and gives the state back.
    pub fn into_state(self) -> State {
        self.state
    }

    /// The hook that the grammar writes as `wanted`.
    fn find(&self, wanted: String) -> Result<HookId, UnknownHook> {
        let tables = self.language.tables();
        let name = |hook: HookId| &tables.hooks[hook.index()];
        let calls = tables.token_hooks().map(|hook| (format!("call({})", name(hook)), hook));
        let marks = tables.rule_hooks().map(|hook| (format!("@{}", name(hook)), hook));
        let known: std::collections::BTreeMap<_, _> = calls.chain(marks).collect();
        let found = known.get(&wanted).copied();
        found.ok_or_else(|| UnknownHook { wanted, known: known.into_keys().collect() })
    }
}

impl<State> Hooks for NamedHooks<'_, State> {
    #[inline]
    fn token(&mut self, hook: HookId, matched: &mut Match<'_, '_>) {
        if let Some(Some(code)) = self.tokens.get_mut(hook.index()) {
            code(&mut self.state, matched);
        }
    }

    fn rule(&mut self, hook: HookId, parsed: &mut Parsed<'_, '_>) {
        if let Some(Some(code)) = self.rules.get_mut(hook.index()) {
            code(&mut self.state, parsed);
        }
    }
}

impl fmt::Display for UnknownHook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the grammar has no `{}`: ", self.wanted)?;
        match &self.known[..] {
            [] => f.write_str("it has no hooks"),
            known => write!(f, "its hooks are `{}`", known.join("`, `")),
        }
    }
}

impl std::error::Error for UnknownHook {}

crate::opaque_debug!(NamedHooks<'_, State> for State);
