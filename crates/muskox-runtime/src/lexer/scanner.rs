//! Gives the next token: from the lanes' cache where it can, and by a plain step where it must.
//!
//! The scanner's own offsets count from the start of the text at hand, which for a stream is not
//! the start of its source.

use std::sync::Arc;

use super::cache::{Cache, Cached};
use super::include::Suspended;
use super::input::Input;
use super::lanes::{BLOCK, Block, Lanes, Lexed};
use super::messages::Messages;
use super::modes::Modes;
use super::step::Step;
use super::walk::{Failures, Supply};
use super::{Engine, Include, Match, Value};
use crate::diagnostic::Diagnostic;
use crate::hooks::Hooks;
use crate::language::Language;
use crate::source::{BYTE_ORDER_MARK, Location, Provider, SourceId, Sources, Span, Text};
use crate::tables::{ModeId, TokenKind};
use crate::tokens::{Arrays, Lexeme};

pub(super) type Recognizer<'a> = Box<dyn FnMut(&mut Match<'_, '_>) + Send + 'a>;

pub(crate) struct Scanner<'a> {
    pub language: &'a Language,
    pub messages: Messages<'a>,
    /// What a hook gave the latest token.
    pub value: Option<Value>,
    pub(super) input: Input<'a>,
    pub(super) place: Place,
    pub(super) modes: Modes,
    /// The sources that include the current one, the outermost first.
    pub(super) suspended: Vec<Suspended<'a>>,
    /// The source that a hook has asked for. It is entered once the hook's token is complete.
    pub(super) entering: Option<(SourceId, Include)>,
    pub provider: Option<Box<dyn Provider + Send + 'a>>,
    pub(super) recognizer: Option<Recognizer<'a>>,
    pub(super) gives_trivia: bool,
    pub(super) has_stalled: bool,
    forgets: bool,
    /// While anyone else holds this, a stream forgets no text.
    pub(super) pin: Option<Arc<()>>,
    pub(super) failures: Failures,
    pub(super) cache: Cache,
}

/// The progress through one source.
#[derive(Clone, Debug, Default)]
pub(super) struct Place {
    pub offset: usize,
    /// No block starts before this. That bounds the work that the lanes can waste.
    pub lanes_from: usize,
    /// How many matches in a row took no text, and the kind of the last.
    pub stalls: (u32, TokenKind),
    /// The modes whose rule for the end of input has run.
    pub ended_modes: Vec<ModeId>,
    pub how_included: Include,
    pub is_leaving: bool,
}

impl<'a> Scanner<'a> {
    #[inline]
    pub(super) fn new(language: &'a Language, input: Input<'a>) -> Self {
        Scanner {
            language,
            messages: Messages::default(),
            value: None,
            input,
            place: Place::default(),
            modes: Modes::default(),
            suspended: Vec::new(),
            entering: None,
            provider: None,
            recognizer: None,
            gives_trivia: false,
            has_stalled: false,
            forgets: true,
            pin: None,
            failures: Failures::default(),
            cache: Cache::default(),
        }
    }

    #[inline]
    pub fn next(&mut self, hooks: &mut dyn Hooks) -> Option<Lexeme> {
        self.next_cached().or_else(|| self.next_uncached(hooks))
    }

    /// The next token, if it is cached and needs nothing done.
    #[inline]
    pub(super) fn next_cached(&mut self) -> Option<Lexeme> {
        self.cache.next_plain().map(|token| self.take(token))
    }

    #[inline]
    fn take(&mut self, Cached { code, start, end }: Cached) -> Lexeme {
        let Location { source, span } = self.cache.origin_in_source;
        self.place.offset = self.cache.origin + usize::from(end);
        let span = Span::new(span.start + usize::from(start), span.start + usize::from(end));
        Lexeme { kind: TokenKind(code), source, span }
    }

    #[inline(never)]
    fn next_uncached(&mut self, hooks: &mut dyn Hooks) -> Option<Lexeme> {
        self.make_next(hooks)
    }

    /// Inlined, since a token that is returned through memory stalls its first reader.
    #[inline(always)]
    pub(super) fn make_next(&mut self, hooks: &mut dyn Hooks) -> Option<Lexeme> {
        loop {
            if self.is_block_due() {
                let mut arrays = std::mem::take(&mut self.cache.work().arrays);
                arrays.truncate(0);
                self.lex_block(0, &mut arrays);
                self.cache.work().arrays = arrays;
                self.fill_cache();
            }
            if let Some(token) = self.cache.next_plain() {
                return Some(self.take(token));
            }
            if self.cache.end_if_drained().is_some() {
                continue;
            }
            let known = self.cache.peek().and_then(|token| {
                self.place.offset = self.cache.origin + usize::from(token.start);
                let rule = self.lanes()?.table.marks.rule_of(token.code)?;
                Some((rule, self.cache.origin + usize::from(token.end)))
            });
            let step = self.step(known, hooks);
            self.find_in_cache();
            match step {
                Step::End => return None,
                Step::Token(token) if self.gives_trivia || !self.language.is_trivia(token.kind) => {
                    return Some(token);
                }
                Step::Token(_) | Step::Again => {}
            }
        }
    }

    /// Passes the trivia after the last cached token, and says whether to lex a new block.
    #[inline(always)]
    pub(super) fn is_block_due(&mut self) -> bool {
        self.cache.peek().is_none() && self.is_block_due_off_cache()
    }

    fn is_block_due_off_cache(&mut self) -> bool {
        if let Some(end) = self.cache.end_if_drained() {
            self.place.offset = end;
            self.cache.suspend();
        }
        if self.input.should_drop(self.place.offset) {
            self.forget_passed_text();
        }
        (self.place.lanes_from..self.input.bytes().len()).contains(&self.place.offset)
            && !self.is_off_lanes()
            && self.lanes().is_some()
    }

    /// Whether the next token is one that only a plain step can make.
    #[inline]
    pub(super) fn is_off_lanes(&self) -> bool {
        self.place.is_leaving
            || self.place.stalls.0 > 0
            || self.recognizer.is_some()
            || self.may_be_at_byte_order_mark()
    }

    pub(super) fn may_be_at_byte_order_mark(&self) -> bool {
        self.place.offset + self.input.base() == 0
            && self.language.tables().lexer.is_utf8
            && self.input.bytes().first() == BYTE_ORDER_MARK.first()
    }

    #[inline]
    pub(super) fn lanes(&self) -> Option<Lanes<'a>> {
        let (language, engine) = (self.language, self.language.engine());
        let table =
            (engine != Engine::Plain).then(|| language.lane_table(self.modes.current.mode))??;
        Some(Lanes { table, walker: language.walker(), engine })
    }

    pub(super) fn lex_block(&mut self, bias: u32, out: &mut Arrays) -> Lexed {
        let lanes = self.lanes().expect("a block is due only if there are lanes");
        let (start, all) = (self.place.offset, self.input.bytes());
        let end = all.len().min(start + BLOCK);
        let is_last = end == all.len() && self.input.is_complete();
        let block =
            Block { text: &all[..end], start, at_line_start: self.is_line_start(start), is_last };
        self.cache.clear();
        self.cache.first_special_code = lanes.table.marks.first_special_code;
        let lexed = lanes.lex(block, &mut self.cache.work().scratch, &mut self.failures, bias, out);
        let was_worthwhile = 2 * lexed.covered > end - start;
        self.place.lanes_from = if was_worthwhile { start + lexed.covered } else { end };
        lexed
    }

    pub(super) fn fill_cache(&mut self) {
        let hidden = (!self.gives_trivia).then(|| self.language.trivia());
        let origin = self.place.offset;
        self.cache.fill(
            self.input.locate(origin, origin),
            self.modes.current.mode,
            origin,
            hidden,
            self.language.engine(),
        );
    }

    /// Where the current mode was entered, if another waits for its end.
    pub fn pushed_at(&self) -> Option<Location> {
        self.modes.current.at.filter(|_| !self.modes.saved.is_empty())
    }

    /// To be called whenever the offset, the mode or the source has changed.
    #[inline(always)]
    pub(super) fn find_in_cache(&mut self) {
        if self.place.is_leaving || self.place.stalls.0 > 0 {
            self.cache.suspend();
        } else {
            self.cache.seek(self.input.source(), self.modes.current.mode, self.place.offset);
        }
    }

    pub(super) fn give_trivia(&mut self) {
        if !std::mem::replace(&mut self.gives_trivia, true) {
            self.clear_cache();
        }
    }

    pub(super) fn clear_cache(&mut self) {
        self.cache.clear();
    }

    #[inline]
    pub(super) fn is_line_start(&self, offset: usize) -> bool {
        self.input.bytes()[..offset].last() == Some(&b'\n') || self.is_source_start(offset)
    }

    #[inline]
    pub(super) fn is_source_start(&self, offset: usize) -> bool {
        let follows_mark = || self.input.bytes()[..offset] == *BYTE_ORDER_MARK;
        self.input.base() == 0
            && (offset == 0 || follows_mark() && self.language.tables().lexer.is_utf8)
    }

    /// Drops what a stream has passed, except for a little that messages can show.
    #[cold]
    fn forget_passed_text(&mut self) {
        const CONTEXT: usize = 1024;
        if !self.forgets || self.pin.as_ref().is_some_and(|pin| Arc::strong_count(pin) > 1) {
            return;
        }
        let (bytes, floor) = (self.input.bytes(), self.place.offset - CONTEXT);
        let is_boundary = |&offset: &usize| bytes[offset] as i8 >= -0x40;
        let length = (floor..floor + 4).find(is_boundary).unwrap_or(floor);
        let messages = self.messages.kept.iter().filter_map(|message| message.location);
        let landmarks =
            self.modes.entrances().chain(messages).filter(|at| at.source == SourceId::FIRST);
        self.input.drop_start(length, landmarks.map(|at| at.span.start));
        self.place.offset -= length;
        self.place.lanes_from = self.place.lanes_from.saturating_sub(length);
        self.cache.clear();
        self.failures.clear();
    }

    /// Makes a stream forget nothing from now on. Returns the text, unless it is a stream's.
    pub fn keep_whole_text(&mut self) -> Option<Text<'a>> {
        self.forgets = false;
        let is_first = self.input.source() == SourceId::FIRST;
        (is_first && !self.input.is_stream()).then(|| self.input.text().clone())
    }

    /// Makes the rest of the current source one skipped token.
    pub fn abandon(&mut self) {
        self.place.is_leaving = true;
        self.find_in_cache();
    }

    /// The mode that a pop would return to.
    pub fn saved_mode(&self) -> Option<ModeId> {
        self.modes.saved.last().map(|saved| saved.mode)
    }

    pub fn into_sources(self) -> Sources<'a> {
        self.input.into_sources()
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.messages.report(diagnostic, self.input.sources());
    }

    /// The text of `location`, or nothing if it is gone.
    #[inline]
    pub fn bytes(&self, location: Location) -> &[u8] {
        self.input.find(location).map_or(&[], |(text, span)| &text.as_bytes()[span])
    }
}
