//! One token by the plain path: the match, its commands and its hook, and the end of a source.

use super::Match;
use super::messages::{self, Obstacle};
use super::scanner::Scanner;
use super::walk::{Candidate, Supply};
use crate::diagnostic::Diagnostic;
use crate::hooks::Hooks;
use crate::source::{BYTE_ORDER_MARK, Location};
use crate::tables::{Command, DfaStateId, LexRuleId, ModeId, TokenKind};
use crate::tokens::Lexeme;

/// How many matches in a row may take no text. A hook may need many, to close blocks for one.
const STALL_LIMIT: u32 = 4096;

pub(super) enum Step {
    Token(Lexeme),
    /// The source changed, and there is no token yet.
    Again,
    End,
}

/// A token in the making.
#[derive(Clone, Copy)]
pub(super) struct Draft {
    pub kind: TokenKind,
    /// Where the token starts, which after `more` is before the match.
    pub start: usize,
    pub end: usize,
    pub fate: Fate,
    /// The state from which the rules matched, and how many better matches were rejected.
    pub from: DfaStateId,
    pub rejected: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    Accepted,
    More,
    Rejected,
}

impl Scanner<'_> {
    /// Makes the next token. `known` is its rule and its end, if the lanes have found them.
    #[inline(always)]
    pub(super) fn step(
        &mut self,
        mut known: Option<(LexRuleId, usize)>,
        hooks: &mut dyn Hooks,
    ) -> Step {
        let start = self.place.offset;
        loop {
            let offset = self.place.offset;
            let Ok(next) = self.input.byte(offset);
            let (kind, fate, from) = (TokenKind::ERROR, Fate::Accepted, DfaStateId::DEAD);
            let mut draft = Draft { kind, start, end: offset, fate, from, rejected: 0 };
            if next.is_none() || self.place.is_leaving {
                if !self.end_source(&mut draft, hooks) {
                    return if self.resume_includer() { Step::Again } else { Step::End };
                }
            } else {
                self.recognize(&mut draft, known.take(), hooks);
                let (stalls, kind) = &mut self.place.stalls;
                (*stalls, *kind) = (if draft.end > offset { 0 } else { *stalls + 1 }, draft.kind);
            }
            self.place.offset = draft.end;
            // No token crosses from one source into another.
            if draft.fate != Fate::More || self.entering.is_some() {
                let Location { source, span } = self.input.locate(start, draft.end);
                self.enter_include();
                return Step::Token(Lexeme { kind: draft.kind, source, span });
            }
        }
    }

    #[inline(always)]
    fn recognize(
        &mut self,
        draft: &mut Draft,
        known: Option<(LexRuleId, usize)>,
        hooks: &mut dyn Hooks,
    ) {
        let (offset, walker) = (draft.end, self.language.walker());
        let is_unusual = offset == 0 || self.place.stalls.0 > 0 || self.recognizer.is_some();
        if is_unusual && self.recognize_without_rules(draft) {
            return;
        }
        let Some(mode) = walker.tables.modes.get(self.modes.current.mode.index()) else {
            return self.unmatched(draft, None);
        };
        let from = if self.is_line_start(offset) { mode.line_start } else { mode.start };
        draft.from = from;
        if let Some((rule, end)) = known {
            // The lanes give a rule only if the token is all of its match.
            if !self.try_rule(draft, rule, end, hooks) {
                self.try_candidates(draft, hooks);
            }
            return;
        }
        if self.language.needs_every_candidate() {
            return self.try_candidates(draft, hooks);
        }
        let Ok(walked) = walker.longest(&mut self.input, from, offset, &mut self.failures);
        let Some(best) = walked.best else { return self.unmatched(draft, Some(walked.stuck_at)) };
        if !self.try_candidate(draft, best, hooks) {
            self.try_candidates(draft, hooks);
        }
    }

    /// Handles a byte-order mark, a lexer that is stuck, and the user's own recogniser.
    fn recognize_without_rules(&mut self, draft: &mut Draft) -> bool {
        let offset = draft.end;
        if self.may_be_at_byte_order_mark() {
            let Ok(_) = self.input.byte(BYTE_ORDER_MARK.len() - 1);
            if self.input.bytes().starts_with(BYTE_ORDER_MARK) {
                (draft.kind, draft.end) = (TokenKind::SKIPPED, BYTE_ORDER_MARK.len());
                return true;
            }
        }
        // A lexer that was stuck once is given less rope, or a long input would take for ever.
        let (stalls, kind) = self.place.stalls;
        if stalls >= if self.has_stalled { STALL_LIMIT.isqrt() } else { STALL_LIMIT } {
            let Ok(end) = self.language.walker().unmatched_end(&mut self.input, offset);
            let kind = self.language.tables().tokens[kind.index()].display_name();
            self.report(messages::stalled(self.input.locate(offset, end), &kind));
            (draft.end, self.has_stalled) = (end, true);
            return true;
        }
        let Some(mut recognizer) = self.recognizer.take() else { return false };
        let mut attempt = *draft;
        self.call(&mut attempt, offset, &mut recognizer);
        self.recognizer = Some(recognizer);
        let is_recognized = attempt.fate != Fate::Rejected;
        *draft = if is_recognized { attempt } else { *draft };
        is_recognized
    }

    /// Tries in turn every match that has not been rejected, until one is not.
    #[cold]
    fn try_candidates(&mut self, draft: &mut Draft, hooks: &mut dyn Hooks) {
        let walker = self.language.walker();
        let Ok(candidates) = walker.candidates(&mut self.input, draft.from, draft.end);
        let mut candidates = candidates.into_iter().rev().skip(draft.rejected as usize);
        if !candidates.any(|candidate| self.try_candidate(draft, candidate, hooks)) {
            self.unmatched(draft, None);
        }
    }

    /// Runs a rule on its match. If it is rejected, the draft only counts that.
    #[inline]
    fn try_candidate(
        &mut self,
        draft: &mut Draft,
        candidate: Candidate,
        hooks: &mut dyn Hooks,
    ) -> bool {
        let (offset, walker) = (draft.end, self.language.walker());
        let Ok(token) = walker.token_end(&mut self.input, offset, candidate);
        let is_taken = self.try_rule(draft, candidate.rule, token.end, hooks);
        if let Some(end) = token.unclosed_opener.filter(|_| is_taken) {
            let opener = &self.input.bytes()[offset..end];
            self.report(messages::unclosed(self.input.locate(offset, end), opener));
        }
        is_taken
    }

    #[inline(always)]
    fn try_rule(
        &mut self,
        draft: &mut Draft,
        rule: LexRuleId,
        end: usize,
        hooks: &mut dyn Hooks,
    ) -> bool {
        let rule = &self.language.tables().lexer.rules[rule.index()];
        let (kind, start, offset) = (draft.kind, draft.start, draft.end);
        (draft.kind, draft.end) = (rule.kind, end);
        if rule.commands.is_empty() && end == offset {
            // Nothing has changed, so it would match here for ever.
            self.place.stalls.0 = STALL_LIMIT;
        }
        self.run_commands(&rule.commands, draft, offset, None, hooks);
        if draft.fate != Fate::Rejected {
            return true;
        }
        let (fate, rejected) = (Fate::Accepted, draft.rejected + 1);
        *draft = Draft { kind, start, end: offset, fate, rejected, ..*draft };
        false
    }

    #[inline(always)]
    fn run_commands(
        &mut self,
        commands: &[Command],
        draft: &mut Draft,
        match_start: usize,
        error_at: Option<Location>,
        hooks: &mut dyn Hooks,
    ) {
        for command in commands {
            let at = self.input.locate(draft.start, draft.end);
            match command {
                Command::Push { mode } => self.modes.push(*mode, at),
                Command::Begin { mode } => self.modes.begin(*mode, at),
                Command::Pop => self.pop_mode(at),
                Command::More => draft.fate = Fate::More,
                Command::Error { message } => {
                    let code = if error_at.is_some() { "unclosed-token" } else { "lexical" };
                    self.report(Diagnostic::error(code, message).at(error_at.unwrap_or(at)));
                }
                Command::Call { hook } => {
                    self.call(draft, match_start, &mut |matched| hooks.token(*hook, matched));
                    if draft.fate == Fate::Rejected {
                        return;
                    }
                }
            }
        }
    }

    /// Runs the user's code, and makes sure that what it leaves is a token of this grammar.
    #[inline(always)]
    fn call(
        &mut self,
        draft: &mut Draft,
        match_start: usize,
        code: &mut impl FnMut(&mut Match<'_, '_>),
    ) {
        let errors = self.messages.counts.errors;
        code(&mut Match::new(self, draft, match_start));
        let at = self.input.locate(draft.start, draft.end);
        if draft.fate == Fate::Rejected {
            self.value = None;
        } else if !self.language.can_be_token(draft.kind) {
            self.report(messages::foreign(at, "kind of token", draft.kind.index()));
            draft.kind = TokenKind::ERROR;
        } else if draft.kind == TokenKind::ERROR
            && draft.fate == Fate::Accepted
            && errors == self.messages.counts.errors
            && !at.span.is_empty()
        {
            self.report(messages::unmatched(at, self.bytes(at), false, None));
        }
    }

    /// Makes one character an error token.
    #[cold]
    fn unmatched(&mut self, draft: &mut Draft, stuck_at: Option<usize>) {
        let (offset, walker) = (draft.end, self.language.walker());
        let Ok(end) = walker.unmatched_end(&mut self.input, offset);
        (draft.kind, draft.end) = (TokenKind::ERROR, end);
        if self.messages.is_full() {
            self.messages.counts.errors += 1;
            return;
        }
        let obstacle = stuck_at.filter(|&stuck_at| stuck_at >= end).map(|stuck_at| {
            let Ok(character) = walker.character_around(&mut self.input, end, stuck_at);
            character
        });
        let at = self.input.locate(offset, end);
        if self.messages.extends_damage(at, obstacle.is_some()) {
            return;
        }
        let bytes = self.input.bytes();
        let obstacle = obstacle.map(|span| Obstacle {
            location: self.input.locate(span.start, span.end),
            text: &bytes[span],
        });
        self.report(messages::unmatched(at, &bytes[offset..end], walker.tables.is_utf8, obstacle));
    }

    /// Makes a token at the end of a source, if there is one to make.
    #[cold]
    fn end_source(&mut self, draft: &mut Draft, hooks: &mut dyn Hooks) -> bool {
        let offset = draft.end;
        if let Some(error) = self.input.take_failure() {
            let message = format!("cannot read any further: {error}");
            self.report(
                Diagnostic::error("unreadable-input", message)
                    .at(self.input.locate(offset, offset)),
            );
        }
        if self.place.is_leaving {
            (draft.kind, draft.end) = (TokenKind::SKIPPED, self.input.bytes().len());
            return draft.end > draft.start;
        }
        let (tables, entered) = (&self.language.tables().lexer, self.modes.current);
        if let Some(rule) = tables.modes.get(entered.mode.index()).and_then(|mode| mode.at_end)
            && (self.suspended.is_empty() || self.place.how_included.returns_by_hand)
            && !self.place.ended_modes.contains(&entered.mode)
        {
            let rule = &tables.rules[rule.index()];
            self.place.ended_modes.push(entered.mode);
            draft.kind = rule.kind;
            self.run_commands(&rule.commands, draft, offset, entered.at, hooks);
            if draft.fate == Fate::Rejected {
                draft.fate = Fate::More;
            }
            return true;
        }
        if draft.start < offset {
            let Ok(first) = self.language.walker().unmatched_end(&mut self.input, draft.start);
            self.report(messages::unfinished(self.input.locate(draft.start, first)));
        }
        draft.start < offset
    }

    #[inline]
    pub(super) fn pop_mode(&mut self, at: Location) {
        if !self.modes.pop() {
            self.report(messages::empty_mode_stack(at));
        }
    }

    /// Enters a mode that the user names, which need not exist.
    pub(super) fn enter_mode(&mut self, mode: ModeId, saves: bool, at: Location) {
        if mode.index() >= self.language.tables().lexer.modes.len() {
            self.report(messages::foreign(at, "mode", mode.index()));
        } else if saves {
            self.modes.push(mode, at);
        } else {
            self.modes.begin(mode, at);
        }
    }
}
