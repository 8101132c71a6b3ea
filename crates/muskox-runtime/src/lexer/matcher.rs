//! Serves the *plain* tokens, which are only a kind, from the lanes.
//!
//! It runs no hook and reports nothing. At any other token it stops, and says what the lanes know
//! of it, for the plain step to take.

use super::assistant::Assistant;
use super::cache::{Cache, Cached};
use super::state::LexerState;
use crate::dfa::lanes::{BLOCK, Block, Lanes, Lexed};
use crate::dfa::walk::{Failures, Supply};
use crate::source::{Location, SourceId, Span};
use crate::tables::{Command, LexRuleId, ModeId, TokenKind};
use crate::tokens::{Arrays, Lexeme, Tokens};

/// After this many bytes in one mode, the lanes of that mode are the faster way.
const SETTLED: usize = 512;
/// How far the lanes run ahead just after the lexer has gone back.
const SHORTEST_BLOCK: usize = 160;

pub(crate) struct Matcher {
    cache: Cache,
    failures: Failures,
    /// The text that `failures` are about: its source, and its offset there.
    failures_in: (SourceId, usize),
    pub gives_trivia: bool,
    /// Whether every token must take the plain step.
    is_off: bool,
    /// How many bytes to lex ahead. It starts small again when tokens were lexed in vain, and
    /// doubles, so the waste is in proportion to the progress.
    block_size: usize,
    pub assistant: Option<Box<Assistant>>,
}

impl Matcher {
    #[inline]
    pub fn new() -> Self {
        Matcher {
            cache: Cache::default(),
            failures: Failures::default(),
            failures_in: (SourceId::FIRST, 0),
            gives_trivia: false,
            is_off: false,
            block_size: BLOCK,
            assistant: None,
        }
    }

    pub fn give_trivia(&mut self) {
        if !self.gives_trivia {
            self.gives_trivia = true;
            self.cache.clear();
        }
    }

    /// Leaves every token to the plain step.
    pub fn turn_off(&mut self) {
        self.is_off = true;
        self.cache.clear();
    }

    /// To be called when the tokens that were lexed ahead have been thrown away.
    pub fn slow_down(&mut self) {
        self.block_size = SHORTEST_BLOCK;
    }

    /// The plain walk's memo for the text at hand.
    #[inline]
    pub fn failures(&mut self, state: &LexerState<'_>) -> &mut Failures {
        let text = (state.sources.input.source(), state.sources.input.base());
        if self.failures_in != text {
            self.failures_in = text;
            self.failures.clear();
        }
        &mut self.failures
    }

    /// To be called whenever the offset, the mode or the source has changed.
    #[inline(always)]
    pub fn follow(&mut self, state: &LexerState<'_>) {
        let place = &state.sources.place;
        if place.is_leaving || place.stalls > 0 {
            self.cache.suspend();
        } else {
            self.cache.seek(state.sources.input.source(), state.modes.current.mode, place.offset);
        }
    }

    /// The next token, if it is plain and has been lexed.
    #[inline]
    pub fn pop(&mut self, state: &mut LexerState<'_>) -> Option<Lexeme> {
        let Cached { code, start, end } = self.cache.next_plain()?;
        let Location { source, span } = self.cache.origin_in_source;
        state.sources.place.offset = self.cache.origin + usize::from(end);
        let span = Span::new(span.start + usize::from(start), span.start + usize::from(end));
        Some(Lexeme { kind: TokenKind(code), source, span })
    }

    /// The next token, if it is plain.
    #[inline(always)]
    pub fn next(&mut self, state: &mut LexerState<'_>) -> Option<Lexeme> {
        loop {
            if self.is_block_due(state) {
                let mut arrays = std::mem::take(&mut self.cache.work().arrays);
                arrays.truncate(0);
                self.lex_block(state, 0, &mut arrays);
                self.cache.work().arrays = arrays;
                self.fill_cache(state);
            }
            let token = self.pop(state);
            if token.is_some() || self.cache.end_if_drained().is_none() {
                return token;
            }
        }
    }

    /// Moves on to the token that is not plain. Returns its rule and its end, if they are known.
    #[inline(always)]
    pub fn reach_special(&self, state: &mut LexerState<'_>) -> Option<(LexRuleId, usize)> {
        let token = self.cache.peek()?;
        state.sources.place.offset = self.cache.origin + usize::from(token.start);
        let rule = lanes(state)?.table.marks.rule_of(token.code)?;
        Some((rule, self.cache.origin + usize::from(token.end)))
    }

    /// Passes the trivia after the last cached token, and says whether to lex a new block.
    #[inline(always)]
    pub fn is_block_due(&mut self, state: &mut LexerState<'_>) -> bool {
        self.cache.peek().is_none() && self.is_block_due_off_cache(state)
    }

    fn is_block_due_off_cache(&mut self, state: &mut LexerState<'_>) -> bool {
        let LexerState { sources, modes, log, .. } = state;
        if let Some(end) = self.cache.end_if_drained() {
            sources.place.offset = end;
            self.cache.suspend();
        }
        if sources.input.should_drop(sources.place.offset) {
            let messages = log.kept.all().iter().filter_map(|message| message.location);
            if sources.forget_passed_text(modes.entrances().chain(messages)) {
                self.cache.clear();
            }
        }
        (sources.place.lanes_from..sources.input.bytes().len()).contains(&sources.place.offset)
            && !self.needs_plain_step(state)
            && lanes(state).is_some()
    }

    #[inline]
    fn needs_plain_step(&self, state: &LexerState<'_>) -> bool {
        let place = &state.sources.place;
        place.is_leaving || place.stalls > 0 || self.is_off || state.may_be_at_byte_order_mark()
    }

    fn lex_block(&mut self, state: &mut LexerState<'_>, bias: u32, out: &mut Arrays) -> Lexed {
        let lanes = lanes(state).expect("a block is due only if there are lanes");
        let start = state.sources.place.offset;
        let all = state.sources.input.bytes();
        let end = all.len().min(start + self.block_size);
        let block = Block {
            text: &all[..end],
            start,
            at_line_start: state.is_line_start(start),
            is_last: end == all.len() && state.sources.input.is_complete(),
        };
        self.block_size = BLOCK.min(2 * self.block_size);
        self.cache.clear();
        self.cache.first_special_code = lanes.table.marks.first_special_code;
        if let Some(assistant) = &mut self.assistant
            && state.sources.is_outermost()
            && state.modes.current.mode == ModeId::default()
            && let Some(lexed) = assistant.take(start, end, bias, out)
        {
            state.sources.place.lanes_from = start + lexed.covered;
            return lexed;
        }
        self.failures(state);
        let lexed = lanes.lex(block, &mut self.cache.work().scratch, &mut self.failures, bias, out);
        let was_worthwhile = 2 * lexed.covered > end - start;
        state.sources.place.lanes_from = if was_worthwhile { start + lexed.covered } else { end };
        lexed
    }

    fn fill_cache(&mut self, state: &LexerState<'_>) {
        let LexerState { language, sources, modes, .. } = state;
        let hidden = (!self.gives_trivia).then(|| language.trivia());
        let (at, origin) = (sources.next_location(), sources.place.offset);
        self.cache.fill(at, modes.current.mode, origin, hidden, language.engine());
    }

    /// Lexes a block straight into `out`, up to its first token that is not plain, and returns the
    /// text that it covers. The rest is cached.
    #[inline(never)]
    pub fn append_block(
        &mut self,
        state: &mut LexerState<'_>,
        out: &mut Tokens,
    ) -> Option<Location> {
        let start = state.sources.place.offset;
        if !out.has_room(state.sources.input.bytes().len() - start) {
            return None;
        }
        let (first, bias) = (out.len(), out.end());
        out.continue_at(state.sources.next_location());
        let lexed = self.lex_block(state, bias, &mut out.arrays);
        let Arrays { kinds, ends } = &out.arrays;
        let is_special = |code: TokenKind| code.0 >= self.cache.first_special_code;
        let special = lexed.may_be_special.then(|| position(&kinds[first..], is_special)).flatten();
        let plain_end = special.map_or(kinds.len(), |index| first + index);
        let plain_bias = ends[first..plain_end].last().copied().unwrap_or(bias);
        let end = start + (plain_bias - bias) as usize;
        state.sources.place.offset = end;
        if special.is_some() {
            let rest = &mut self.cache.work().arrays;
            rest.truncate(0);
            rest.kinds.extend(&kinds[plain_end..]);
            rest.ends.extend(ends[plain_end..].iter().map(|end| end - plain_bias));
            out.arrays.truncate(plain_end);
            self.fill_cache(state);
        }
        (plain_end > first).then(|| state.sources.input.locate(start, end))
    }

    /// Appends the plain tokens that come next in the cache.
    #[inline]
    pub fn append_cached(&mut self, state: &mut LexerState<'_>, out: &mut Tokens) {
        let start = out.end();
        let mut length = 0;
        while length < self.block_size
            && let Some(token) = self.cache.next_plain()
        {
            length += usize::from(token.end - token.start);
            out.arrays.push(TokenKind(token.code), start + length as u32);
        }
        if length >= self.block_size {
            self.block_size = BLOCK.min(2 * self.block_size);
        }
        state.sources.place.offset += length;
    }

    /// Appends tokens for as long as the mode keeps changing, and nothing else needs doing. A
    /// guess at the mode would be worthless here, so there is only one lane.
    #[inline(never)]
    pub fn append_through_modes(&mut self, state: &mut LexerState<'_>, out: &mut Tokens) {
        let start = state.sources.place.offset;
        let rules = &state.language.tables().lexer.rules;
        if self.needs_plain_step(state) || !out.has_room(state.sources.input.bytes().len() - start)
        {
            return;
        }
        while state.sources.place.offset - start < self.block_size
            && let Some(lanes) = lanes(state)
        {
            let from = state.sources.place.offset;
            let at_line_start = state.is_line_start(from);
            let LexerState { sources, modes, .. } = state;
            let all = sources.input.bytes();
            let text = &all[from..all.len().min(from + SETTLED)];
            let bias = out.end();
            let special = lanes.table.walk_alone(text, at_line_start, bias, &mut out.arrays);
            sources.place.offset += (out.end() - bias) as usize;
            let Some((rule, length)) = special else { break };
            let rule = &rules[rule.index()];
            let end = from + length;
            let at = sources.input.locate(sources.place.offset, end);
            match rule.commands[..] {
                [Command::Push { mode }] => modes.push(mode, at),
                [Command::Begin { mode }] => modes.begin(mode, at),
                [Command::Pop] if modes.pop(at) => {}
                _ => break,
            }
            out.arrays.push(rule.kind, bias + length as u32);
            sources.place.offset = end;
            sources.place.lanes_from = sources.place.lanes_from.max(end + SETTLED / 2);
        }
        self.follow(state);
    }
}

/// The lanes of the current mode, unless they cannot serve it.
#[inline]
fn lanes<'a>(state: &LexerState<'a>) -> Option<Lanes<'a>> {
    state.language.lanes(state.modes.current.mode)
}

/// Like `Iterator::position`, in a form that compiles to vector comparisons.
fn position(codes: &[TokenKind], is_wanted: impl Fn(TokenKind) -> bool) -> Option<usize> {
    const CHUNK: usize = 64;
    let has_any =
        |chunk: &[TokenKind]| chunk.iter().fold(false, |any, &code| any | is_wanted(code));
    let start = codes.chunks(CHUNK).position(has_any)? * CHUNK;
    codes[start..].iter().position(|&code| is_wanted(code)).map(|index| start + index)
}
