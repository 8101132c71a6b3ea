//! All that a command or a hook can see and change.

use std::any::Any;

use super::input::Input;
use super::log::Log;
use super::messages;
use super::modes::Modes;
use super::sources::SourceStack;
use crate::dfa::walk::Supply;
use crate::diagnostic::Diagnostic;
use crate::language::Language;
use crate::source::{BYTE_ORDER_MARK, Location, SourceId};
use crate::tables::ModeId;

pub(crate) struct LexerState<'a> {
    pub language: &'a Language,
    pub sources: SourceStack<'a>,
    pub modes: Modes,
    pub log: Log<'a>,
    /// What a hook gave the latest token.
    pub value: Option<Box<dyn Any + Send + Sync>>,
    /// While tokens may yet be lexed again, their messages wait here, each with its offset.
    pub held: Option<Vec<(usize, Diagnostic)>>,
}

impl<'a> LexerState<'a> {
    #[inline]
    pub fn new(language: &'a Language, input: Input<'a>) -> Self {
        LexerState {
            language,
            sources: SourceStack::new(input),
            modes: Modes::default(),
            log: Log::default(),
            value: None,
            held: None,
        }
    }

    /// Reports a message about the token that is being made.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        match &mut self.held {
            Some(held) => held.push((self.sources.place.offset, diagnostic)),
            None => self.log(diagnostic),
        }
    }

    /// Reports a message that is never withdrawn.
    pub fn log(&mut self, diagnostic: Diagnostic) {
        self.log.report(diagnostic, self.sources.input.sources());
    }

    /// Logs the messages that were held for the tokens up to the one at `offset`.
    pub fn release_messages(&mut self, offset: usize) {
        let Some(held) = &mut self.held else { return };
        let count = held.partition_point(|&(at, _)| at <= offset);
        for (_, diagnostic) in held.drain(..count) {
            self.log.report(diagnostic, self.sources.input.sources());
        }
    }

    /// The source that an include gave, or nothing once its error is reported.
    pub fn included(&mut self, result: Result<SourceId, Box<Diagnostic>>) -> Option<SourceId> {
        result.map_err(|error| self.report(*error)).ok()
    }

    #[inline]
    pub fn pop_mode(&mut self, at: Location) {
        if !self.modes.pop(at) {
            self.report(messages::empty_mode_stack(at));
        }
    }

    /// Enters a mode that the user names, which need not exist.
    pub fn enter_mode(&mut self, mode: ModeId, saves: bool, at: Location) {
        if mode.index() >= self.language.tables().lexer.modes.len() {
            self.report(messages::foreign(at, "mode", mode.index()));
        } else if saves {
            self.modes.push(mode, at);
        } else {
            self.modes.begin(mode, at);
        }
    }

    #[inline]
    pub fn is_line_start(&self, offset: usize) -> bool {
        self.sources.input.bytes()[..offset].last() == Some(&b'\n') || self.is_source_start(offset)
    }

    #[inline]
    pub fn is_source_start(&self, offset: usize) -> bool {
        let input = &self.sources.input;
        let follows_mark = || input.bytes()[..offset] == *BYTE_ORDER_MARK;
        input.base() == 0 && (offset == 0 || follows_mark() && self.language.tables().lexer.is_utf8)
    }

    pub fn may_be_at_byte_order_mark(&self) -> bool {
        let SourceStack { input, place, .. } = &self.sources;
        place.offset + input.base() == 0
            && self.language.tables().lexer.is_utf8
            && input.bytes().first() == BYTE_ORDER_MARK.first()
    }
}
