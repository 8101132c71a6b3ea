//! A parser as users hold it: the settings for one parse.

use std::borrow::Cow;
use std::ops::Range;

use super::hooks::Hooks;
use super::lexer::Lexer;
use crate::language::Language;
use crate::lexer::Assistant;
use crate::lr::Ties;
use crate::parser::recovery::{Attempt, blame_actions, parse_correcting};
use crate::parser::{Buffer, OwnTokens, Parse, RuleHooks, TokenSource};
use crate::source::{Provider, Text};
use crate::tables::{ModeId, TokenKind};
use crate::tokens::Lexeme;
use crate::tree::Tree;

/// The lengths of text for which a second thread is worth starting, and whose offsets fit a tree.
const SHARED_LENGTHS: Range<usize> = 1 << 20..u32::MAX as usize;

crate::id! {
    /// One of a grammar's start rules.
    pub struct StartId(u32);
}

/// The settings for one parse. [`Language::parse`] is the same with none.
///
/// ```
/// # let json = muskox::load("grammars/json.mox")?;
/// let tree = json.parser().with_name("list.json").stop_at_first_error().parse("[1 2 3]");
/// let [error] = tree.errors() else { panic!() };
/// assert!(error.render_in(tree.sources()).contains("list.json:1:4"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Parser<'p> {
    language: &'p Language,
    start: StartId,
    hooks: Option<Box<dyn RuleHooks + 'p>>,
    name: Option<Cow<'p, str>>,
    provider: Option<Box<dyn Provider + Send + 'p>>,
    stops_at_error: bool,
    threads: usize,
    ties: Option<&'p mut Ties>,
}

impl Language {
    /// Parses `text` as the first start rule. Whatever the text, the tree fits the grammar.
    ///
    /// # Panics
    /// If the grammar is only a lexer, and so has no [`starts`](Self::starts).
    pub fn parse<'s>(&self, text: impl Into<Text<'s>>) -> Tree<'s> {
        self.parser().parse(text)
    }

    /// A parser whose settings can be changed.
    ///
    /// # Panics
    /// If the grammar is only a lexer, and so has no [`starts`](Self::starts).
    pub fn parser(&self) -> Parser<'_> {
        assert!(self.starts().len() > 0, "this grammar has no syntax rules, so it can only lex");
        Parser {
            language: self,
            start: StartId(0),
            hooks: None,
            name: None,
            provider: None,
            stops_at_error: false,
            threads: 1,
            ties: None,
        }
    }

    /// The names of the start rules, the default one first.
    pub fn starts(&self) -> impl ExactSizeIterator<Item = &str> {
        self.tables().parser.starts.iter().map(|start| start.name.as_str())
    }

    /// The start rule called `name`.
    pub fn start(&self, name: &str) -> Option<StartId> {
        self.starts().position(|start| start == name).map(StartId::new)
    }

    /// Every kind of token that can begin where `prefix` ends. Errors in it are repaired first.
    #[doc(hidden)]
    pub fn expected_after(&self, start: StartId, prefix: &str) -> Vec<TokenKind> {
        let mut hooks = ();
        let mut parse = self.parser().with_start(start).begin(self.lexer(prefix), &mut hooks, None);
        parse.run_to_open_end().kinds().collect()
    }
}

impl<'p> Parser<'p> {
    /// Parses another start rule.
    ///
    /// # Panics
    /// If the rule is another language's.
    pub fn with_start(self, start: StartId) -> Self {
        assert!(
            start.index() < self.language.starts().len(),
            "this grammar has no such start rule"
        );
        Parser { start, ..self }
    }

    /// Runs `hooks` for the grammar's `call(…)` commands and `@` hooks.
    pub fn with_hooks(self, hooks: impl Hooks + 'p) -> Self {
        Parser { hooks: Some(Box::new(hooks)), ..self }
    }

    /// Names the input in messages. For a file this is its path, to which includes are relative.
    pub fn with_name(self, name: impl Into<Cow<'p, str>>) -> Self {
        Parser { name: Some(name.into()), ..self }
    }

    /// Reads included files from `provider`, instead of from the disk.
    pub fn with_provider(self, provider: impl Provider + Send + 'p) -> Self {
        Parser { provider: Some(Box::new(provider)), ..self }
    }

    /// Seeks no repair, and keeps only the first error. The tree still fits the grammar and holds
    /// the whole text: what follows the error is skipped.
    pub fn stop_at_first_error(self) -> Self {
        Parser { stops_at_error: true, ..self }
    }

    /// Lets [`parse`](Self::parse) use up to `count` threads, the caller's among them, on a text of
    /// a megabyte or more. The tree is the same, and hooks still run on the caller's thread. At
    /// present no more than two are used.
    pub fn with_threads(self, count: usize) -> Self {
        Parser { threads: count, ..self }
    }

    /// Counts the ties between readings in `ties`, and overturns the one that it names.
    #[doc(hidden)]
    pub fn with_ties(self, ties: &'p mut Ties) -> Self {
        Parser { ties: Some(ties), ..self }
    }

    /// Parses `text`.
    pub fn parse<'s>(mut self, text: impl Into<Text<'s>>) -> Tree<'s> {
        self.parse_text(text.into())
    }

    /// Parses `text` as a lexer of your own divides it. The tokens come in order, and are pulled
    /// only as the parser needs them. Text between them is kept as trivia. The grammar's `layout`
    /// does not apply, but you can pass them through a [`LayoutFilter`](super::LayoutFilter).
    pub fn parse_tokens<'s>(
        mut self,
        text: impl Into<Text<'s>>,
        tokens: impl IntoIterator<Item = Lexeme>,
    ) -> Tree<'s> {
        self.attempt(text.into(), Some(&mut tokens.into_iter()), self.repairs_before()).tree
    }

    /// Parses all that `lexer` has yet to give, with the lexer's own hooks, name and sink. This is
    /// the way to parse from a reader, or in another mode.
    ///
    /// # Panics
    /// If the lexer is another language's.
    pub fn parse_lexer<'s>(mut self, lexer: Lexer<'s, impl Hooks>) -> Tree<'s> {
        assert!(self.language.is(lexer.language()), "the lexer is of another grammar");
        let (lexer, mut hooks) = lexer.split();
        self.run(lexer, &mut hooks, None, self.repairs_before()).tree
    }

    fn repairs_before(&self) -> usize {
        if self.stops_at_error { 0 } else { usize::MAX }
    }

    fn parse_text<'s>(&mut self, text: Text<'s>) -> Tree<'s> {
        let tables = self.language.tables();
        // A hook must not run twice, and `error` rules are the grammar's own way to recover.
        let runs_hooks = self.hooks.is_some() && !tables.hooks.is_empty();
        let recovers_itself = tables.parser.error_token.is_some();
        // Where the tokens are in doubt, so is any edit to the text.
        let has_doubts = !self.language.doubts().is_empty();
        if runs_hooks || self.stops_at_error || recovers_itself || has_doubts {
            return self.attempt(text, None, self.repairs_before()).tree;
        }
        let ties = self.ties.as_deref().copied();
        parse_correcting(text, &mut |text, repairs_before| {
            if let (Some(counted), Some(ties)) = (&mut self.ties, ties) {
                **counted = ties;
            }
            self.attempt(text, None, repairs_before)
        })
    }

    fn attempt<'s>(
        &mut self,
        text: Text<'s>,
        tokens: Option<&mut dyn Iterator<Item = Lexeme>>,
        repairs_before: usize,
    ) -> Attempt<'s> {
        let mut lexer = self.language.lexer(text.clone());
        if let Some(name) = self.name.clone() {
            lexer = lexer.with_name(name);
        }
        if let Some(provider) = self.provider.take() {
            lexer.scanner.state.sources.provider = Some(provider);
        }
        let tokens = tokens.map(|tokens| OwnTokens::new(tokens, text.len()));
        let mut hooks = self.hooks.take().unwrap_or_else(|| Box::new(()));
        let is_shared =
            self.threads > 1 && tokens.is_none() && SHARED_LENGTHS.contains(&text.len());
        let lanes = is_shared.then(|| self.language.lanes(ModeId::default())).flatten();
        let Attempt { tree, stopped_at, steps } = match lanes {
            None => self.run(lexer, &mut *hooks, tokens, repairs_before),
            Some(lanes) => std::thread::scope(|scope| {
                let assistant = Assistant::start(scope, lanes, text.as_bytes());
                lexer.scanner.matcher.assistant = assistant.map(Box::new);
                self.run(lexer, &mut *hooks, None, repairs_before)
            }),
        };
        Attempt { tree: tree.with_first_text(text), stopped_at, steps }
    }

    fn begin<'a, 'h>(
        &self,
        Lexer { scanner, layout, .. }: Lexer<'a>,
        hooks: &'h mut dyn RuleHooks,
        own_tokens: Option<OwnTokens<'h>>,
    ) -> Parse<'a, 'h> {
        let mut layout = layout.filter(|_| own_tokens.is_none());
        let buffer =
            Buffer::new(TokenSource::new(scanner, own_tokens), layout.as_deref_mut(), hooks);
        let start = self.language.tables().parser.starts[self.start.index()].state;
        Parse::new(start, buffer, self.ties.as_deref().copied())
    }

    fn run<'a, 'h>(
        &mut self,
        lexer: Lexer<'a>,
        hooks: &'h mut dyn RuleHooks,
        own_tokens: Option<OwnTokens<'h>>,
        repairs_before: usize,
    ) -> Attempt<'a> {
        let doubts = if own_tokens.is_some() { &[] } else { self.language.doubts() };
        let mut parse = self.begin(lexer, hooks, own_tokens);
        let (stopped_at, steps) = parse.run(repairs_before);
        if let (Some(ties), Some(counted)) = (&mut self.ties, parse.ties()) {
            **ties = counted;
        }
        let mut tree = parse.finish();
        blame_actions(&mut tree, doubts);
        if self.stops_at_error {
            tree.errors.truncate(1);
        }
        Attempt { tree, stopped_at, steps }
    }
}

crate::opaque_debug!(Parser<'_>);
