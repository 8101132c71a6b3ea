//! The plain step: one token's match, its commands and its hook, and the end of a source.

use super::matched::{Draft, Match, TokenHooks, Verdict};
use super::messages::{self, Obstacle};
use super::state::LexerState;
use crate::dfa::walk::{Candidate, Failures, Supply};
use crate::diagnostic::Diagnostic;
use crate::source::{BYTE_ORDER_MARK, Location};
use crate::tables::{Command, LexRuleId, Mode, TokenKind};
use crate::tokens::Lexeme;

/// How many matches in a row may take no text. A hook may need many, to close blocks for one.
const STALL_LIMIT: u32 = 4096;

pub(crate) type Recognizer<'a> = Box<dyn FnMut(&mut Match<'_, '_>) + Send + 'a>;

/// What is known of the next token before its step.
#[derive(Clone, Copy)]
pub(super) enum Found {
    Nothing,
    /// Its rule and its end, from the lanes.
    Token(LexRuleId, usize),
    /// The match that the parser has chosen.
    Match(Candidate),
}

pub(super) enum Produced {
    Token(Lexeme),
    /// The source changed, and there is no token yet.
    Nothing,
    End,
}

/// What the plain step keeps from one token to the next.
#[derive(Default)]
pub(super) struct Runner<'a> {
    pub recognizer: Option<Recognizer<'a>>,
    has_stalled: bool,
}

impl<'a> Runner<'a> {
    /// Makes the next token.
    #[inline(always)]
    pub fn step(
        &mut self,
        state: &mut LexerState<'a>,
        failures: &mut Failures,
        mut found: Found,
        hooks: &mut dyn TokenHooks,
    ) -> Produced {
        let start = state.sources.place.offset;
        loop {
            let offset = state.sources.place.offset;
            let Ok(next) = state.sources.input.byte(offset);
            let mut draft = Draft::new(start, offset);
            if next.is_none() || state.sources.place.is_leaving {
                if !end_source(state, &mut draft, hooks) {
                    let has_resumed = state.sources.resume_includer();
                    return if has_resumed { Produced::Nothing } else { Produced::End };
                }
            } else {
                let is_unusual =
                    offset == 0 || state.sources.place.stalls > 0 || self.recognizer.is_some();
                if !(is_unusual && self.match_without_rules(state, &mut draft)) {
                    match_rules(state, failures, &mut draft, found, hooks);
                }
                found = Found::Nothing;
                let place = &mut state.sources.place;
                place.stalls = if draft.end > offset { 0 } else { place.stalls + 1 };
                place.last_kind = draft.kind;
            }
            state.sources.place.offset = draft.end;
            // No token crosses from one source into another.
            if draft.verdict != Verdict::More || state.sources.is_entering() {
                let Location { source, span } = state.sources.input.locate(start, draft.end);
                state.sources.enter_include();
                return Produced::Token(Lexeme { kind: draft.kind, source, span });
            }
        }
    }

    /// Handles a byte-order mark, a lexer that is stuck, and the user's own recogniser.
    fn match_without_rules(&mut self, state: &mut LexerState<'a>, draft: &mut Draft) -> bool {
        let offset = draft.end;
        if state.may_be_at_byte_order_mark() {
            let Ok(_) = state.sources.input.byte(BYTE_ORDER_MARK.len() - 1);
            if state.sources.input.bytes().starts_with(BYTE_ORDER_MARK) {
                draft.kind = TokenKind::SKIPPED;
                draft.end = BYTE_ORDER_MARK.len();
                return true;
            }
        }
        // After one stall the limit is lower, or a long input would take for ever.
        let limit = if self.has_stalled { STALL_LIMIT.isqrt() } else { STALL_LIMIT };
        if state.sources.place.stalls >= limit {
            let Ok(end) = state.language.walker().unmatched_end(&mut state.sources.input, offset);
            let kind = &state.language.tables().tokens[state.sources.place.last_kind.index()];
            let at = state.sources.input.locate(offset, end);
            state.report(messages::stalled(at, &kind.display_name()));
            draft.end = end;
            self.has_stalled = true;
            return true;
        }
        let Some(recognizer) = &mut self.recognizer else { return false };
        let mut attempt = *draft;
        call(state, &mut attempt, offset, recognizer);
        if attempt.verdict == Verdict::Reject {
            return false;
        }
        *draft = attempt;
        true
    }
}

#[inline(always)]
fn match_rules(
    state: &mut LexerState<'_>,
    failures: &mut Failures,
    draft: &mut Draft,
    found: Found,
    hooks: &mut dyn TokenHooks,
) {
    let (offset, walker) = (draft.end, state.language.walker());
    let Some(mode) = walker.tables.modes.get(state.modes.current.mode.index()) else {
        return unmatched(state, draft, None);
    };
    draft.from = if state.is_line_start(offset) { mode.line_start } else { mode.start };
    let is_taken = match found {
        Found::Token(rule, end) => try_rule(state, draft, rule, end, hooks),
        Found::Match(candidate) => try_candidate(state, draft, candidate, hooks),
        Found::Nothing if state.language.needs_every_candidate() => false,
        Found::Nothing => {
            let Ok(walked) = walker.longest(&mut state.sources.input, draft.from, offset, failures);
            let best = walked.best.or_else(|| contextual_match(state, failures, mode, offset));
            let Some(best) = best else { return unmatched(state, draft, Some(walked.stuck_at)) };
            try_candidate(state, draft, best, hooks)
        }
    };
    if !is_taken {
        try_candidates(state, draft, hooks);
    }
}

/// The longest match of a contextual token, which is the guess where nothing else matches.
#[cold]
fn contextual_match(
    state: &mut LexerState<'_>,
    failures: &mut Failures,
    mode: &Mode,
    offset: usize,
) -> Option<Candidate> {
    let from = mode.contextual_start(state.is_line_start(offset))?;
    let Ok(walked) =
        state.language.walker().longest(&mut state.sources.input, from, offset, failures);
    walked.best
}

/// Tries in turn every match that has not been rejected, until one is not.
#[cold]
fn try_candidates(state: &mut LexerState<'_>, draft: &mut Draft, hooks: &mut dyn TokenHooks) {
    let walker = state.language.walker();
    let Ok(candidates) = walker.candidates(&mut state.sources.input, draft.from, draft.end);
    let mut candidates = candidates.into_iter().rev().skip(draft.rejected as usize);
    if !candidates.any(|candidate| try_candidate(state, draft, candidate, hooks)) {
        unmatched(state, draft, None);
    }
}

/// Finds where a match's token ends, and runs its rule.
#[inline]
fn try_candidate(
    state: &mut LexerState<'_>,
    draft: &mut Draft,
    candidate: Candidate,
    hooks: &mut dyn TokenHooks,
) -> bool {
    let offset = draft.end;
    let Ok(token) = state.language.walker().token_end(&mut state.sources.input, offset, candidate);
    let is_taken = try_rule(state, draft, candidate.rule, token.end, hooks);
    if let Some(end) = token.unclosed_opener.filter(|_| is_taken) {
        let input = &state.sources.input;
        let error = messages::unclosed(input.locate(offset, end), &input.bytes()[offset..end]);
        let text = &input.bytes()[offset..token.end];
        state.report(messages::with_far_end(error, input.locate(offset, token.end), text));
    }
    is_taken
}

/// Runs a rule on a token that ends at `end`. If it is rejected, the draft only counts that.
#[inline(always)]
fn try_rule(
    state: &mut LexerState<'_>,
    draft: &mut Draft,
    rule: LexRuleId,
    end: usize,
    hooks: &mut dyn TokenHooks,
) -> bool {
    let rule = &state.language.tables().lexer.rules[rule.index()];
    let before = *draft;
    draft.kind = rule.kind;
    draft.end = end;
    if rule.commands.is_empty() && end == before.end {
        // Nothing has changed, so it would match here for ever.
        state.sources.place.stalls = STALL_LIMIT;
    }
    run_commands(state, &rule.commands, draft, before.end, None, hooks);
    if draft.verdict != Verdict::Reject {
        return true;
    }
    *draft = Draft { rejected: before.rejected + 1, ..before };
    false
}

#[inline(always)]
fn run_commands(
    state: &mut LexerState<'_>,
    commands: &[Command],
    draft: &mut Draft,
    match_start: usize,
    error_at: Option<Location>,
    hooks: &mut dyn TokenHooks,
) {
    for command in commands {
        let at = state.sources.input.locate(draft.start, draft.end);
        match command {
            Command::Push { mode } => state.modes.push(*mode, at),
            Command::Begin { mode } => state.modes.begin(*mode, at),
            Command::Pop => state.pop_mode(at),
            Command::More => draft.verdict = Verdict::More,
            Command::Error { message } => {
                let code = if error_at.is_some() { "unclosed-token" } else { "lexical" };
                state.report(Diagnostic::error(code, message).at(error_at.unwrap_or(at)));
            }
            Command::Call { hook } => {
                call(state, draft, match_start, &mut |matched| hooks.on_token(*hook, matched));
                if draft.verdict == Verdict::Reject {
                    return;
                }
            }
        }
    }
}

/// Runs the user's code, and makes sure that what it leaves is a token of this grammar.
#[inline(always)]
fn call(
    state: &mut LexerState<'_>,
    draft: &mut Draft,
    match_start: usize,
    code: &mut impl FnMut(&mut Match<'_, '_>),
) {
    let errors = state.log.counts.errors;
    code(&mut Match::new(state, draft, match_start));
    let at = state.sources.input.locate(draft.start, draft.end);
    if draft.verdict == Verdict::Reject {
        state.value = None;
    } else if !state.language.can_be_token(draft.kind) {
        state.report(messages::foreign(at, "kind of token", draft.kind.index()));
        draft.kind = TokenKind::ERROR;
    } else if draft.kind == TokenKind::ERROR
        && draft.verdict == Verdict::Accept
        && errors == state.log.counts.errors
        && !at.span.is_empty()
    {
        state.report(messages::unmatched(at, state.sources.bytes(at), false, None));
    }
}

/// Makes one character an error token.
#[cold]
fn unmatched(state: &mut LexerState<'_>, draft: &mut Draft, stuck_at: Option<usize>) {
    let (offset, walker) = (draft.end, state.language.walker());
    let input = &mut state.sources.input;
    let Ok(end) = walker.unmatched_end(input, offset);
    draft.kind = TokenKind::ERROR;
    draft.end = end;
    if state.log.is_full() {
        state.log.counts.errors += 1;
        return;
    }
    let obstacle = stuck_at.filter(|&stuck_at| stuck_at >= end).map(|stuck_at| {
        // A byte that only begins a character is taken, and the walk fails at the next.
        let Ok(before) = walker.character_around(input, end, stuck_at - 1);
        let Ok(character) = walker.character_around(input, end, stuck_at);
        let is_malformed = walker.tables.is_utf8 && str::from_utf8(&input.bytes()[before]).is_err();
        if is_malformed { before } else { character }
    });
    let at = input.locate(offset, end);
    if state.log.extends_damage(at, obstacle.is_some()) {
        return;
    }
    let bytes = input.bytes();
    if let Some(obstacle) = obstacle.filter(|obstacle| !obstacle.is_empty()) {
        let begun = &bytes[offset..obstacle.start];
        let literals = state.language.tables().tokens.iter().filter_map(|it| it.literal.as_deref());
        let literals = Vec::from_iter(literals.filter(|it| it.as_bytes().starts_with(begun)));
        if !literals.is_empty() && begun.iter().all(u8::is_ascii_punctuation) {
            let error =
                messages::part_of_literal(input.locate(offset, obstacle.start), begun, &literals);
            return state.report(error);
        }
    }
    let obstacle = obstacle
        .map(|span| Obstacle { location: input.locate(span.start, span.end), text: &bytes[span] });
    let message = messages::unmatched(at, &bytes[offset..end], walker.tables.is_utf8, obstacle);
    state.report(message);
}

/// Makes a token at the end of a source, if there is one to make.
#[cold]
fn end_source(state: &mut LexerState<'_>, draft: &mut Draft, hooks: &mut dyn TokenHooks) -> bool {
    let offset = draft.end;
    if let Some(error) = state.sources.input.take_failure() {
        let message = format!("cannot read any further: {error}");
        let at = state.sources.input.locate(offset, offset);
        state.log(Diagnostic::error("unreadable-input", message).at(at));
    }
    if state.sources.place.is_leaving {
        draft.kind = TokenKind::SKIPPED;
        draft.end = state.sources.input.bytes().len();
        return draft.end > draft.start;
    }
    let (tables, entered) = (&state.language.tables().lexer, state.modes.current);
    if let Some(rule) = tables.modes.get(entered.mode.index()).and_then(|mode| mode.at_end)
        && state.sources.ends_input()
        && !state.sources.place.ended_modes.contains(&entered.mode)
    {
        let rule = &tables.rules[rule.index()];
        state.sources.place.ended_modes.push(entered.mode);
        draft.kind = rule.kind;
        run_commands(state, &rule.commands, draft, offset, entered.at, hooks);
        if draft.verdict == Verdict::Reject {
            draft.verdict = Verdict::More;
        }
        return true;
    }
    if draft.start < offset {
        let Ok(first) =
            state.language.walker().unmatched_end(&mut state.sources.input, draft.start);
        let input = &state.sources.input;
        let error = messages::unfinished(input.locate(draft.start, first));
        let text = &input.bytes()[draft.start..offset];
        state.report(messages::with_far_end(error, input.locate(draft.start, offset), text));
    }
    draft.start < offset
}
