//! What a lexer's hook sees and can do.

use std::any::Any;
use std::path::Path;

use super::sources::Include;
use super::state::LexerState;
use crate::dfa::walk::{Candidate, Supply};
use crate::diagnostic::Diagnostic;
use crate::language::Language;
use crate::source::{LineColumn, Location, SourceId, Sources, Span, Text, Unit};
use crate::tables::{DfaStateId, HookId, ModeId, TokenKind};
use crate::tokens::Lexeme;

/// The lexer's half of the user's hooks.
pub(crate) trait TokenHooks {
    fn on_token(&mut self, hook: HookId, matched: &mut Match<'_, '_>);
}

/// Passes over every hook.
pub(crate) struct NoHooks;

impl TokenHooks for NoHooks {
    fn on_token(&mut self, _: HookId, _: &mut Match<'_, '_>) {}
}

/// A token in the making.
#[derive(Clone, Copy)]
pub(super) struct Draft {
    pub kind: TokenKind,
    /// Where the token starts, which after `more` is before the match.
    pub start: usize,
    pub end: usize,
    pub verdict: Verdict,
    /// The state from which the rules matched.
    pub from: DfaStateId,
    /// How many better matches were rejected.
    pub rejected: u32,
}

/// What a match's commands and hook make of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Accept,
    More,
    Reject,
}

impl Draft {
    #[inline]
    pub fn new(start: usize, end: usize) -> Draft {
        let (kind, verdict) = (TokenKind::ERROR, Verdict::Accept);
        Draft { kind, start, end, verdict, from: DfaStateId::DEAD, rejected: 0 }
    }
}

/// A match, as its hook sees it. Unless the hook says otherwise, it becomes a token of its rule's
/// kind.
///
/// The match's end is also a cursor: [`bump`](Self::bump) reads on by hand, and
/// [`keep`](Self::keep) gives text back.
pub struct Match<'m, 'a> {
    state: &'m mut LexerState<'a>,
    draft: &'m mut Draft,
    /// Text before this came from `more`, and cannot be given back.
    match_start: usize,
}

impl<'m, 'a> Match<'m, 'a> {
    #[inline]
    pub(super) fn new(
        state: &'m mut LexerState<'a>,
        draft: &'m mut Draft,
        match_start: usize,
    ) -> Self {
        Match { state, draft, match_start }
    }

    /// The language that is being lexed.
    pub fn language(&self) -> &'a Language {
        self.state.language
    }

    /// The token's text so far, with any that `more` put before it.
    #[inline]
    pub fn text(&self) -> &str {
        self.state.sources.input.text().slice(Span::new(self.draft.start, self.draft.end))
    }

    /// The same as bytes.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.state.sources.input.bytes()[self.draft.start..self.draft.end]
    }

    /// The token's offsets in its source.
    #[inline]
    pub fn span(&self) -> Span {
        self.location().span
    }

    /// The token's source and offsets.
    #[inline]
    pub fn location(&self) -> Location {
        self.state.sources.input.locate(self.draft.start, self.draft.end)
    }

    /// The line and the column, in characters, at which the token starts.
    pub fn line_column(&self) -> LineColumn {
        let Location { source, span } = self.location();
        self.state.sources.input.sources()[source].line_column(span.start, Unit::Chars)
    }

    /// The kind that the token is to have.
    #[inline]
    pub fn kind(&self) -> TokenKind {
        self.draft.kind
    }

    /// Makes the token one of `kind`.
    #[inline]
    pub fn accept(&mut self, kind: impl Into<TokenKind>) {
        self.draft.kind = kind.into();
        self.draft.verdict = Verdict::Accept;
    }

    /// Gives the token a value, which the lexer or the tree hands out later.
    pub fn set_value(&mut self, value: impl Any + Send + Sync) {
        self.state.value = Some(Box::new(value));
    }

    /// Hides the token from the parser. It stays in the tree, as [`TokenKind::SKIPPED`].
    #[inline]
    pub fn skip(&mut self) {
        self.accept(TokenKind::SKIPPED);
    }

    /// Makes no token: this text starts the next one.
    pub fn more(&mut self) {
        self.draft.verdict = Verdict::More;
    }

    /// Tries the next best match instead: the later rules that match as much, then each shorter
    /// length in turn. They are the rules of the mode in which the match began. Changes of mode
    /// and messages stand. If no match is left, one character becomes an error token.
    pub fn reject(&mut self) {
        self.draft.verdict = Verdict::Reject;
    }

    /// The matches that [`reject`](Self::reject) would try, in order. At each length they end
    /// with the first rule that has no hook, since only a hook can reject.
    pub fn alternatives(&mut self) -> Vec<Lexeme> {
        let (walker, input) = (self.state.language.walker(), &mut self.state.sources.input);
        let Ok(candidates) = walker.candidates(input, self.draft.from, self.match_start);
        let lexeme = |candidate: Candidate| {
            let Ok(token) = walker.token_end(input, self.match_start, candidate);
            let Location { source, span } = input.locate(self.draft.start, token.end);
            Lexeme { kind: walker.tables.rules[candidate.rule.index()].kind, source, span }
        };
        candidates.into_iter().rev().skip(self.draft.rejected as usize + 1).map(lexeme).collect()
    }

    /// Keeps the first `length` bytes of [`text`](Self::text), and gives the rest back to be lexed
    /// again. Text from `more`, and the whole of a character that `length` splits, are kept too.
    pub fn keep(&mut self, length: usize) {
        let mut end =
            self.draft.start.saturating_add(length).clamp(self.match_start, self.draft.end);
        let (bytes, is_utf8) =
            (self.state.sources.input.bytes(), self.language().tables().lexer.is_utf8);
        while is_utf8
            && self.match_start < end
            && end < self.draft.end
            && (bytes[end] as i8) < -0x40
        {
            end += 1;
        }
        self.draft.end = end;
    }

    /// Gives the last `length` bytes back to be lexed again.
    pub fn give_back(&mut self, length: usize) {
        self.keep(self.bytes().len().saturating_sub(length));
    }

    /// The character after the match, and its end. With `option bytes` a byte is a character.
    fn character(&mut self) -> Option<(char, usize)> {
        let (start, walker) = (self.draft.end, self.language().walker());
        let Ok(byte) = self.state.sources.input.byte(start);
        if byte?.is_ascii() || !walker.tables.is_utf8 {
            return Some((byte?.into(), start + 1));
        }
        let Ok(end) = walker.unmatched_end(&mut self.state.sources.input, start);
        let character = String::from_utf8_lossy(&self.state.sources.input.bytes()[start..end])
            .chars()
            .next()?;
        Some((character, end))
    }

    /// The character after the match, or `None` at the end of the source.
    pub fn peek(&mut self) -> Option<char> {
        self.character().map(|(character, _)| character)
    }

    /// Adds the next character to the match.
    pub fn bump(&mut self) -> Option<char> {
        let (character, end) = self.character()?;
        self.draft.end = end;
        Some(character)
    }

    /// Adds characters to the match for as long as they are `wanted`.
    pub fn bump_while(&mut self, mut wanted: impl FnMut(char) -> bool) {
        while let Some((_, end)) = self.character().filter(|&(character, _)| wanted(character)) {
            self.draft.end = end;
        }
    }

    /// Adds the rest of the line to the match, without its line break.
    pub fn bump_to_line_end(&mut self) {
        while !self.at_line_end() {
            self.bump();
        }
    }

    /// Whether `text` comes right after the match.
    pub fn is_followed_by(&mut self, text: impl AsRef<[u8]>) -> bool {
        let mut expected = (self.draft.end..).zip(text.as_ref());
        expected.all(|(offset, &byte)| self.state.sources.input.byte(offset) == Ok(Some(byte)))
    }

    /// Adds `text` to the match if it comes next.
    pub fn eat(&mut self, text: impl AsRef<[u8]>) -> bool {
        let is_next = self.is_followed_by(&text);
        self.draft.end += if is_next { text.as_ref().len() } else { 0 };
        is_next
    }

    /// Whether the cursor, which is the match's end, is at the start of a line.
    pub fn at_line_start(&self) -> bool {
        self.state.is_line_start(self.draft.end)
    }

    /// Whether `\n`, `\r\n` or the end of the source comes next.
    pub fn at_line_end(&mut self) -> bool {
        self.at_source_end() || self.is_followed_by("\n") || self.is_followed_by("\r\n")
    }

    /// Whether the cursor is at the start of the source.
    pub fn at_source_start(&self) -> bool {
        self.state.is_source_start(self.draft.end)
    }

    /// Whether the cursor is at the end of the source.
    pub fn at_source_end(&mut self) -> bool {
        self.state.sources.input.byte(self.draft.end) == Ok(None)
    }

    /// The mode in which the next token will be matched.
    pub fn mode(&self) -> ModeId {
        self.state.modes.current.mode
    }

    /// Where the current mode was entered, unless lexing began in it.
    ///
    /// ```
    /// let language = muskox::load_str(r#"
    ///     token Open = "<" -> push(tag);
    ///     mode tag { token Close = ">" -> call(close), pop; }
    /// "#)?;
    /// let hooks = muskox::NamedHooks::new(&language, None)
    ///     .on_token("close", |opener, matched| *opener = matched.mode_entered_at())?;
    /// let mut lexer = language.lexer("<>").with_hooks(hooks);
    /// lexer.by_ref().for_each(drop);
    /// assert_eq!(lexer.hooks().state().unwrap().span.range(), 0..1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn mode_entered_at(&self) -> Option<Location> {
        self.state.modes.current.at
    }

    /// Replaces the mode.
    pub fn begin(&mut self, mode: impl Into<ModeId>) {
        self.state.enter_mode(mode.into(), false, self.location());
    }

    /// Saves the mode and enters another.
    pub fn push(&mut self, mode: impl Into<ModeId>) {
        self.state.enter_mode(mode.into(), true, self.location());
    }

    /// Returns to the saved mode. If there is none, that is reported and the mode stays.
    pub fn pop(&mut self) {
        self.state.pop_mode(self.location());
    }

    /// The sources so far. With these a hook can search for a file beside the current one.
    pub fn sources(&self) -> &Sources<'a> {
        self.state.sources.input.sources()
    }

    /// After this token, lexes the file `path`, which is relative to the current source. A missing
    /// file or a cycle is reported, and gives `None`.
    pub fn include(&mut self, path: impl AsRef<Path>, how: Include) -> Option<SourceId> {
        let at = self.location();
        let result = self.state.sources.include_file(path.as_ref(), how, at);
        self.state.included(result)
    }

    /// After this token, lexes `text`. If a source called `name` is still open, that is reported
    /// as a cycle, and gives `None`.
    pub fn include_text(
        &mut self,
        name: impl Into<String>,
        text: impl Into<Text<'static>>,
        how: Include,
    ) -> Option<SourceId> {
        let at = self.location();
        let result = self.state.sources.include_text(name.into(), text.into(), how, at);
        self.state.included(result)
    }

    /// After this token, skips the rest of an included source and returns to its includer. In the
    /// first source it does nothing, and returns `false`.
    pub fn leave(&mut self) -> bool {
        self.state.sources.leave()
    }

    /// Whether any error has been reported so far, by the lexer or by the parser that reads from it.
    #[inline]
    pub fn has_errors(&self) -> bool {
        self.state.log.counts.errors > 0
    }

    /// Reports an error at the token.
    pub fn error(&mut self, message: impl Into<String>) {
        self.report(Diagnostic::error("lexical", message));
    }

    /// Reports a message. If it has no place, it is at the token.
    pub fn report(&mut self, mut diagnostic: Diagnostic) {
        diagnostic.location.get_or_insert(self.location());
        self.state.report(diagnostic);
    }
}

crate::opaque_debug!(Match<'_, '_>);
