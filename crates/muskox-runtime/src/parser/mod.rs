//! The parser.
//!
//! The [`machine`] runs the dense [`table`] over the tokens that the [`feed`] puts in the
//! [`queue`], with steps that [`build`] a tree. A [`run`] takes the rare steps between. After an
//! error, [`recovery`] applies the [`repair`] that does best on trial [`stacks`].

mod build;
mod feed;
pub(crate) mod machine;
mod own_tokens;
mod parsed;
mod queue;
pub(crate) mod recovery;
mod repair;
mod replay;
pub(crate) mod run;
mod scopes;
mod soft;
pub(crate) mod stacks;
pub(crate) mod table;

use std::borrow::Cow;

use feed::Feed;
use own_tokens::OwnTokens;
pub use parsed::Parsed;
pub(crate) use recovery::Summaries;
pub(crate) use repair::Guide;
#[doc(hidden)]
pub use replay::Move;
use run::Run;
pub use scopes::Scopes;
pub(crate) use table::ParseTable;

use crate::hooks::Hooks;
use crate::language::Language;
use crate::lexer::Lexer;
use crate::source::{Provider, Text};
use crate::tokens::Lexeme;
use crate::tree::Tree;

crate::id! {
    /// One of a grammar's start rules.
    pub struct StartId(u32);
}

/// The settings for one parse. [`Language::parse`] is the same with none.
///
/// ```
/// # let json = muskox::load("../../grammars/json.mox")?;
/// let tree = json.parser().with_name("list.json").stop_at_first_error().parse("[1 2 3]");
/// let [error] = tree.errors() else { panic!() };
/// assert!(error.render_in(tree.sources()).contains("list.json:1:4"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Parser<'p> {
    language: &'p Language,
    start: StartId,
    hooks: Box<dyn Hooks + 'p>,
    name: Option<Cow<'p, str>>,
    provider: Option<Box<dyn Provider + Send + 'p>>,
    stops_at_error: bool,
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
            hooks: Box::new(()),
            name: None,
            provider: None,
            stops_at_error: false,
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
        Parser { hooks: Box::new(hooks), ..self }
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

    /// Parses `text`.
    pub fn parse<'s>(self, text: impl Into<Text<'s>>) -> Tree<'s> {
        self.parse_text(text.into(), None)
    }

    /// Parses `text` as a lexer of your own divides it. The tokens come in order, and are pulled
    /// only as the parser needs them. Text between them is kept as trivia. The grammar's `layout`
    /// does not apply, but you can pass them through a [`LayoutFilter`](crate::layout::LayoutFilter).
    pub fn parse_tokens<'s>(
        self,
        text: impl Into<Text<'s>>,
        tokens: impl IntoIterator<Item = Lexeme>,
    ) -> Tree<'s> {
        self.parse_text(text.into(), Some(&mut tokens.into_iter()))
    }

    /// Parses all that `lexer` has yet to give, with the lexer's own hooks, name and sink. This is
    /// the way to parse from a reader, or in another mode.
    ///
    /// # Panics
    /// If the lexer is another language's.
    pub fn parse_lexer<'s>(mut self, lexer: Lexer<'s, impl Hooks>) -> Tree<'s> {
        assert!(self.language.is(lexer.language()), "the lexer is of another grammar");
        let (lexer, mut hooks) = lexer.split();
        self.run(lexer, &mut hooks, None)
    }

    fn parse_text<'s>(
        mut self,
        text: Text<'s>,
        tokens: Option<&mut dyn Iterator<Item = Lexeme>>,
    ) -> Tree<'s> {
        let mut lexer = self.language.lexer(text.clone());
        if let Some(name) = self.name.take() {
            lexer = lexer.with_name(name);
        }
        if let Some(provider) = self.provider.take() {
            lexer.scanner.provider = Some(provider);
        }
        let tokens = tokens.map(|tokens| OwnTokens::new(tokens, text.len()));
        let mut hooks = std::mem::replace(&mut self.hooks, Box::new(()));
        self.run(lexer, &mut *hooks, tokens).with_first_text(text)
    }

    fn run<'a, 'h>(
        &mut self,
        Lexer { scanner, layout, .. }: Lexer<'a>,
        hooks: &'h mut dyn Hooks,
        own_tokens: Option<OwnTokens<'h>>,
    ) -> Tree<'a> {
        let mut tree = Tree::new(self.language.clone());
        let mut feed = Feed::new(scanner, hooks, &mut tree);
        let layout = layout.filter(|_| own_tokens.is_none());
        feed.layout = layout.map(|mut layout| layout.continue_in(&mut tree.tokens));
        feed.queue.extend(&tree.tokens, 0, self.language, false);
        feed.own_tokens = own_tokens;
        let start = self.language.tables().parser.starts[self.start.index()].state;
        let mut run = Run::new(start, feed, tree);
        run.parse(self.stops_at_error);
        let mut tree = run.finish();
        if self.stops_at_error {
            tree.errors.truncate(1);
        }
        tree
    }
}

crate::opaque_debug!(Parser<'_>);
