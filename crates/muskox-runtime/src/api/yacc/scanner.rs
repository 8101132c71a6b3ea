//! The lexer, as lex's actions see it. They run between two tokens, so the lanes run ahead of them.

use std::fmt::Display;
use std::marker::PhantomData;

use crate::api::derive::Source;
use crate::api::lexer::Lexer;
use crate::diagnostic::Diagnostic;
use crate::language::Language;
use crate::lexer::{Match, TokenHooks, messages};
use crate::source::Span;
use crate::tables::{HookId, ModeId, TokenKind};

/// How often text may be given back with no headway.
const STALL_LIMIT: usize = 4096;

/// A lex file's start conditions.
pub trait Condition: Copy + 'static {
    /// In the order of their numbers.
    const ALL: &[Self];

    /// The number of its mode.
    fn number(self) -> u16;
}

/// Rejects this many matches.
struct Rejections(usize);

impl TokenHooks for Rejections {
    fn on_token(&mut self, _: HookId, matched: &mut Match<'_, '_>) {
        if let Some(fewer) = self.0.checked_sub(1) {
            self.0 = fewer;
            matched.reject();
        }
    }
}

/// A lexer over text of type `S`, with the start conditions `C`.
pub struct Scanner<'s, S: ?Sized, C> {
    lexer: Lexer<'s>,
    source: &'s S,
    /// The latest match, with any text that `yymore` put before it.
    pub span: Span,
    /// Where that match itself began, in which mode, and how many better ones were rejected.
    attempt: (usize, ModeId, usize),
    is_rejected: bool,
    wants_more: bool,
    /// An offset, and the line that it is on.
    line: (usize, usize),
    /// The furthest offset to which text was given back, and how often since it was reached.
    stalls: (usize, usize),
    conditions: PhantomData<C>,
}

impl<'s, S: Source + ?Sized, C: Condition> Scanner<'s, S, C> {
    /// At the start of `source`.
    pub fn new(language: &'s Language, source: &'s S) -> Self {
        Scanner {
            lexer: language.lexer(source.bytes()),
            source,
            span: Span::at(0),
            attempt: (0, ModeId::DEFAULT, 0),
            is_rejected: false,
            wants_more: false,
            line: (0, 1),
            stalls: (0, 0),
            conditions: PhantomData,
        }
    }

    /// The kind of the next match, where no action says `REJECT` or `yymore`.
    #[inline(always)]
    pub fn next_plain(&mut self) -> u16 {
        match self.lexer.scanner.pop() {
            Some(token) => {
                self.span = token.span;
                token.kind.0
            }
            None => self.next_rejecting(0),
        }
    }

    /// The kind of the next match.
    pub fn next_steered(&mut self) -> u16 {
        let (start, mode) = (self.span.start, self.lexer.mode());
        let wants_more = std::mem::take(&mut self.wants_more);
        if !std::mem::take(&mut self.is_rejected) {
            let kind = self.next_plain();
            self.attempt = (self.span.start, mode, 0);
            self.span.start = if wants_more { start } else { self.span.start };
            return kind;
        }
        // The candidates are those of the condition in which the match began.
        self.attempt.2 += 1;
        self.lexer.seek(self.attempt.0);
        self.lexer.begin(self.attempt.1);
        let kind = self.next_rejecting(self.attempt.2);
        self.lexer.begin(mode);
        self.span.start = start;
        kind
    }

    #[inline(never)]
    fn next_rejecting(&mut self, count: usize) -> u16 {
        let token = self.lexer.scanner.next(&mut Rejections(count));
        self.span = token.map_or_else(|| self.lexer.next_location().span, |token| token.span);
        token.map_or(TokenKind::END, |token| token.kind).0
    }

    /// `yytext`.
    #[inline]
    pub fn text(&self) -> &'s S {
        self.source.slice(self.span.range())
    }

    /// `yytext[0]`.
    #[inline]
    pub fn first(&self) -> char {
        self.character_at(self.span.start).map_or('\0', |(character, _)| character)
    }

    /// The character at `offset`, and its end. In bytes, a byte is a character.
    #[inline]
    fn character_at(&self, offset: usize) -> Option<(char, usize)> {
        let bytes = self.source.bytes();
        let byte = *bytes.get(offset)?;
        if byte.is_ascii() || self.source.is_boundary(offset + 1) {
            return Some((byte.into(), offset + 1));
        }
        let end = (offset + 2..).find(|&end| self.source.is_boundary(end))?;
        Some((str::from_utf8(&bytes[offset..end]).ok()?.chars().next()?, end))
    }

    fn offset(&self) -> usize {
        self.lexer.next_location().span.start
    }

    /// `yylineno`: the line on which the match ends.
    pub fn line(&mut self) -> usize {
        let ((known, line), offset) = (self.line, self.offset());
        let between = &self.source.bytes()[known.min(offset)..known.max(offset)];
        let breaks = memchr::memchr_iter(b'\n', between).count();
        self.line = (offset, if offset < known { line - breaks } else { line + breaks });
        self.line.1
    }

    /// `YY_AT_BOL()`.
    pub fn is_at_line_start(&self) -> bool {
        self.source.bytes()[..self.offset()].last().is_none_or(|&byte| byte == b'\n')
    }

    /// `YY_START`.
    pub fn condition(&self) -> C {
        C::ALL[self.lexer.mode().index()]
    }

    /// `yy_top_state()`. With none saved, it is the current one.
    pub fn saved_condition(&self) -> C {
        let modes = &self.lexer.scanner.state.modes;
        C::ALL[modes.saved.last().unwrap_or(&modes.current).mode.index()]
    }

    /// `BEGIN`.
    pub fn begin(&mut self, condition: C) {
        self.lexer.begin(ModeId(condition.number()));
    }

    /// `yy_push_state`.
    pub fn push(&mut self, condition: C) {
        self.lexer.push(ModeId(condition.number()));
    }

    /// `yy_pop_state`.
    pub fn pop(&mut self) {
        self.lexer.pop();
    }

    /// `yymore`.
    pub fn more(&mut self) {
        self.wants_more = true;
    }

    /// `REJECT`.
    pub fn reject(&mut self) {
        self.is_rejected = true;
    }

    /// `yyless`. A character that `length` splits is kept whole. Returns the new `yytext`.
    pub fn less(&mut self, length: usize) -> &'s S {
        let mut ends = self.span.start.saturating_add(length)..self.span.end;
        self.span.end = ends.find(|&end| self.source.is_boundary(end)).unwrap_or(self.span.end);
        self.go_back(self.span.end);
        self.text()
    }

    /// `input()`, which gives `None` at the end of input.
    pub fn input(&mut self) -> Option<char> {
        let (character, end) = self.character_at(self.offset())?;
        self.lexer.seek(end);
        Some(character)
    }

    /// `unput`, of the character that was read last.
    pub fn unput(&mut self, character: impl Into<char>) {
        let (character, offset) = (character.into(), self.offset());
        let start = (0..offset).rfind(|&start| self.source.is_boundary(start));
        match start.filter(|&start| self.character_at(start) == Some((character, offset))) {
            Some(start) => self.go_back(start),
            None => self.error(format_args!("`unput({character:?})` is not of the text just read")),
        }
    }

    fn go_back(&mut self, offset: usize) {
        let (furthest, count) = self.stalls;
        self.stalls = if offset > furthest { (offset, 0) } else { (furthest, count + 1) };
        // One action may give a long text back a character at a time.
        if self.stalls.1 <= STALL_LIMIT + self.stalls.0 - offset.min(self.stalls.0) {
            return self.lexer.seek(offset);
        }
        let end = self.character_at(furthest).map_or(furthest, |(_, end)| end);
        self.lexer.report(messages::stalled((furthest..end).into(), "this rule"));
        self.lexer.seek(end);
        self.stalls = (end, STALL_LIMIT - STALL_LIMIT.isqrt());
    }

    /// `yyerror`.
    pub fn error(&mut self, message: impl Display) {
        self.lexer.report(Diagnostic::error("lexical", message.to_string()).at(self.span));
    }

    /// The errors that no parser has taken.
    pub fn errors(&self) -> &[Diagnostic] {
        self.lexer.diagnostics()
    }

    /// Takes them.
    pub fn take_errors(&mut self) -> Vec<Diagnostic> {
        self.lexer.take_diagnostics()
    }

    /// The text of any span.
    pub fn bytes(&self, span: Span) -> Option<&[u8]> {
        self.source.bytes().get(span.range())
    }
}
