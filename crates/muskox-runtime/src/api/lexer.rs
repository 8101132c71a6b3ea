//! A lexer as users hold it: a scanner, its layout and its hooks.

use std::any::Any;
use std::borrow::Cow;
use std::io::Read;
use std::path::Path;

use super::hooks::Hooks;
use crate::dfa::walk::Supply;
use crate::diagnostic::{Counts, Diagnostic, Sink};
use crate::language::Language;
use crate::layout::LayoutFilter;
use crate::lexer::{Include, Input, LexerState, Match, Scanner};
use crate::source::{Location, Provider, SourceId, Sources, Text};
use crate::tables::ModeId;
use crate::tokens::{Arrays, Lexeme, Tokens};

/// An iterator over the tokens of one input. It leaves trivia out unless asked
/// [`with_trivia`](Self::with_trivia).
///
/// Text that no rule matches becomes a token of kind [`ERROR`](crate::tables::TokenKind::ERROR),
/// with a message.
///
/// ```
/// # let json = muskox::load("grammars/json.mox")?;
/// let mut lexer = json.lexer("[1, true]");
/// let second = lexer.nth(1).unwrap();
/// assert_eq!((json.token_name(second.kind), lexer.text(second)), ("Number", "1"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Lexer<'a, H = ()> {
    pub(crate) scanner: Scanner<'a>,
    pub(crate) layout: Option<Box<LayoutFilter>>,
    pub(crate) hooks: H,
}

impl Language {
    /// A lexer over `text`.
    #[inline]
    pub fn lexer<'a>(&'a self, text: impl Into<Text<'a>>) -> Lexer<'a> {
        Lexer::new(self, Input::whole(text.into()))
    }

    /// A lexer that reads as it goes, in bounded memory, and gives each token as soon as no further
    /// text could change it. A token's text is at hand until the next token is pulled.
    ///
    /// ```
    /// # let json = muskox::load("grammars/json.mox")?;
    /// let pipe = std::io::Cursor::new("[1, 2]");
    /// assert_eq!(json.lexer_from_reader(pipe).count(), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn lexer_from_reader<'a>(&'a self, reader: impl Read + Send + 'a) -> Lexer<'a> {
        Lexer::new(self, Input::stream(Box::new(reader)))
    }
}

impl<'a> Lexer<'a> {
    #[inline]
    fn new(language: &'a Language, input: Input<'a>) -> Self {
        let mut scanner = Scanner::new(language, input);
        let layout = language.layout().map(|rules| Box::new(LayoutFilter::new(rules.clone())));
        scanner.matcher.gives_trivia = layout.is_some();
        Lexer { scanner, layout, hooks: () }
    }
}

/// Settings.
impl<'a, H> Lexer<'a, H> {
    /// Runs `hooks` for the grammar's `call(…)` commands and, in a parser, its `@` hooks.
    #[inline]
    pub fn with_hooks<Other: Hooks>(self, hooks: Other) -> Lexer<'a, Other> {
        Lexer { scanner: self.scanner, layout: self.layout, hooks }
    }

    /// Gives trivia too, so that the tokens cover the whole input.
    #[must_use]
    pub fn with_trivia(mut self) -> Self {
        self.scanner.matcher.give_trivia();
        self.layout.iter_mut().for_each(|layout| layout.gives_trivia = true);
        self
    }

    /// Names the input in messages. For a file this is its path, to which includes are relative.
    #[must_use]
    pub fn with_name(mut self, name: impl Into<Cow<'a, str>>) -> Self {
        self.scanner.state.sources.input.rename(name.into());
        self
    }

    /// Hands each message to `sink` as it arises, instead of keeping it.
    #[must_use]
    pub fn with_sink(mut self, sink: &'a mut (dyn Sink + Send)) -> Self {
        self.scanner.state.log.sink = Some(sink);
        self
    }

    /// Reads included files from `provider`, instead of from the disk.
    #[must_use]
    pub fn with_provider(mut self, provider: impl Provider + Send + 'a) -> Self {
        self.scanner.state.sources.provider = Some(Box::new(provider));
        self
    }

    /// Recognises tokens with a function instead of the rules. It is given an empty match, reads
    /// on by hand, and accepts a kind; or it rejects, which leaves that token to the rules.
    #[must_use]
    pub fn with_recognizer(
        mut self,
        recognize: impl FnMut(&mut Match<'_, '_>) + Send + 'a,
    ) -> Self {
        self.scanner.set_recognizer(Box::new(recognize));
        self
    }
}

/// What it has read.
impl<'a, H> Lexer<'a, H> {
    /// The language that is being lexed.
    pub fn language(&self) -> &'a Language {
        self.scanner.state.language
    }

    /// The hooks.
    #[inline]
    pub fn hooks(&self) -> &H {
        &self.hooks
    }

    /// The hooks, to change their state.
    #[inline]
    pub fn hooks_mut(&mut self) -> &mut H {
        &mut self.hooks
    }

    /// Ends the lexing and gives the hooks back.
    pub fn into_hooks(self) -> H {
        self.hooks
    }

    /// A token's text. It is empty once a stream has passed it or its source is released.
    #[inline]
    pub fn text<K>(&self, token: Lexeme<K>) -> &str {
        self.scanner
            .state
            .sources
            .input
            .find(token.location())
            .map_or("", |(text, span)| text.slice(span))
    }

    /// The same as bytes.
    #[inline]
    pub fn bytes<K>(&self, token: Lexeme<K>) -> &[u8] {
        self.scanner.state.sources.bytes(token.location())
    }

    /// Takes the value that a hook gave the latest token that had one, if it is a `T`.
    pub fn take_value<T: Any>(&mut self) -> Option<T> {
        let value = self.scanner.state.value.take_if(|value| value.is::<T>())?;
        value.downcast().ok().map(|value| *value)
    }

    /// The sources so far, which give the names, lines and columns of locations.
    pub fn sources(&self) -> &Sources<'a> {
        self.scanner.state.sources.input.sources()
    }

    /// The messages so far, if there is no sink: the first 1,000 errors and the first 1,000 other
    /// messages, and for each sort one that says if there were more.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.scanner.state.log.kept.all()
    }

    /// Takes the messages so far, which makes room for as many again.
    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        self.scanner.state.log.kept.take()
    }

    /// How many messages there were, kept or not.
    pub fn counts(&self) -> Counts {
        self.scanner.state.log.counts
    }
}

/// Steering from outside, between two tokens.
impl<H> Lexer<'_, H> {
    /// Where the next token will be sought: the end of the latest one.
    #[inline]
    pub fn next_location(&self) -> Location {
        self.scanner.state.sources.next_location()
    }

    /// Goes on from `offset` in the current source. An offset outside the text at hand counts as
    /// its nearer end.
    #[inline]
    pub fn seek(&mut self, offset: usize) {
        let sources = &mut self.scanner.state.sources;
        let offset = offset.saturating_sub(sources.input.base());
        sources.place.offset = offset.min(sources.input.bytes().len());
        self.scanner.follow();
    }

    /// The mode in which the next token will be matched.
    #[inline]
    pub fn mode(&self) -> ModeId {
        self.scanner.state.modes.current.mode
    }

    /// Replaces the mode.
    pub fn begin(&mut self, mode: impl Into<ModeId>) {
        self.steer(|state, at| state.enter_mode(mode.into(), false, at));
    }

    /// Saves the mode and enters another.
    pub fn push(&mut self, mode: impl Into<ModeId>) {
        self.steer(|state, at| state.enter_mode(mode.into(), true, at));
    }

    /// Returns to the saved mode. If there is none, that is reported and the mode stays.
    pub fn pop(&mut self) {
        self.steer(LexerState::pop_mode);
    }

    /// Lexes the file `path` next, as [`Match::include`] does.
    pub fn include(&mut self, path: impl AsRef<Path>, how: Include) -> Option<SourceId> {
        self.steer(|state, at| {
            let result = state.sources.include_file(path.as_ref(), how, at);
            state.included(result)
        })
    }

    /// Lexes `text` next, as [`Match::include_text`] does.
    pub fn include_text(
        &mut self,
        name: impl Into<String>,
        text: impl Into<Text<'static>>,
        how: Include,
    ) -> Option<SourceId> {
        self.steer(|state, at| {
            let result = state.sources.include_text(name.into(), text.into(), how, at);
            state.included(result)
        })
    }

    /// Skips the rest of an included source and returns to its includer. In the first source it
    /// does nothing, and returns `false`.
    pub fn leave(&mut self) -> bool {
        self.steer(|state, _| state.sources.leave())
    }

    /// Reports a message as if the lexer had.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.scanner.state.log(diagnostic);
    }
}

impl<'a, H> Lexer<'a, H> {
    pub(crate) fn split(self) -> (Lexer<'a>, H) {
        (Lexer { scanner: self.scanner, layout: self.layout, hooks: () }, self.hooks)
    }

    fn steer<R>(&mut self, change: impl FnOnce(&mut LexerState<'a>, Location) -> R) -> R {
        let at = self.next_location();
        let result = change(&mut self.scanner.state, at);
        self.scanner.state.sources.enter_include();
        self.scanner.follow();
        result
    }
}

/// For a derived lexer, which has one source, no layout and no hooks.
impl<'a> Lexer<'a> {
    /// Whether nothing has been lexed or steered.
    #[inline]
    pub(crate) fn is_at_start(&self) -> bool {
        let LexerState { sources, modes, .. } = &self.scanner.state;
        let place = &sources.place;
        place.offset == 0 && place.ended_modes.is_empty() && modes.current.at.is_none()
    }

    /// A lexer at the same place in the same `text`.
    pub(crate) fn duplicate(&self, text: &'a [u8]) -> Self {
        // Most copies look a few tokens ahead, and a whole block would be wasted on them.
        const PLAIN_START: usize = 512;
        let mut copy = self.language().lexer(text);
        let state = &mut copy.scanner.state;
        state.modes = self.scanner.state.modes.clone();
        state.sources.place = self.scanner.state.sources.place.clone();
        state.sources.place.lanes_from = state.sources.place.offset + PLAIN_START;
        copy
    }
}

impl<H: Hooks> Lexer<'_, H> {
    /// Lexes all the rest of the input into `tokens`, trivia included. This is the fastest way.
    /// Input of 4 GiB or more is refused with a message.
    ///
    /// ```
    /// # let json = muskox::load("grammars/json.mox")?;
    /// let mut tokens = muskox::Tokens::new();
    /// json.lexer("[10, 2]").read_all(&mut tokens);
    /// assert_eq!(tokens.ends(), [1, 3, 4, 5, 6, 7]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read_all(&mut self, tokens: &mut Tokens) {
        tokens.clear();
        let Some(layout) = &mut self.layout else {
            while self.scanner.read_batch(tokens, &mut self.hooks).is_some() {}
            return;
        };
        let (mut layout, queued) = layout.hand_over();
        layout.skips_lines = !self.scanner.state.language.is_plain();
        queued.into_iter().for_each(|token| tokens.push(token));
        let mut batch = Arrays::default();
        loop {
            let first = tokens.len();
            let Some(covered) = self.scanner.read_batch(tokens, &mut self.hooks) else { break };
            let state = &mut self.scanner.state;
            tokens.arrays.move_tail(first, &mut batch);
            layout.append(&batch, state.sources.bytes(covered), &mut tokens.arrays);
            layout.take_problems(tokens).for_each(|problem| state.log(problem));
        }
        layout.finish(&mut tokens.arrays);
    }

    /// The next token that the layout lets through.
    #[inline(never)]
    fn next_through_layout(&mut self) -> Option<Lexeme> {
        let (scanner, layout) = (&mut self.scanner, self.layout.as_mut()?);
        let mut _pin = None;
        loop {
            if let Some(token) = layout.pop() {
                return Some(token);
            }
            if layout.holds_trivia() {
                _pin = Some(scanner.state.sources.pin());
            }
            let Some(token) = scanner.next(&mut self.hooks) else {
                if scanner.state.sources.is_outermost() {
                    layout.finish();
                }
                return layout.pop();
            };
            let state = &mut scanner.state;
            let text = state.sources.bytes(token.location());
            if let Err(problem) = layout.push(token, text, state.language.is_trivia(token.kind)) {
                state.log(*problem);
            }
        }
    }
}

impl<H: Hooks> Iterator for Lexer<'_, H> {
    type Item = Lexeme;

    #[inline]
    fn next(&mut self) -> Option<Lexeme> {
        if self.layout.is_some() {
            self.next_through_layout()
        } else {
            self.scanner.next(&mut self.hooks)
        }
    }
}

crate::opaque_debug!(Lexer<'_, H> for H);
