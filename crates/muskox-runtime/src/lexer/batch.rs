//! Gives many tokens at once, straight into arrays.

use super::lanes::BLOCK;
use super::walk::Supply;
use super::{Scanner, messages};
use crate::hooks::Hooks;
use crate::source::Location;
use crate::tables::{Command, TokenKind};
use crate::tokens::{Arrays, Lexeme, Tokens};

/// After this many bytes in one mode, the lanes of that mode are the faster way.
const SETTLED: usize = 512;

impl Scanner<'_> {
    /// Appends tokens, trivia included, and returns the text that they cover, or `None` at the end
    /// of input. Only the first of them may run a hook, so none runs before its token is wanted.
    pub fn read_batch(&mut self, out: &mut Tokens, hooks: &mut dyn Hooks) -> Option<Location> {
        self.give_trivia();
        let mut mode = self.modes.current.mode;
        let mut covered = match self.is_block_due().then(|| self.read_block(out)).flatten() {
            Some(covered) => covered,
            None => {
                self.value = None;
                let token = self.next_at_any_depth(hooks)?;
                let rest =
                    if token.source == self.input.source() { self.input.bytes().len() } else { 0 };
                if !out.has_room(token.span.len() + rest.saturating_sub(self.place.offset)) {
                    self.report(messages::too_large(token.location()));
                    return None;
                }
                out.push(token);
                token.location()
            }
        };
        let is_alone = self.suspended.is_empty() && !self.input.is_stream();
        let runs_ahead = is_alone && self.recognizer.is_none() && !self.language.lexer_has_hooks();
        while covered.source == self.input.source() && self.value.is_none() {
            let before = out.end();
            if mode != self.modes.current.mode
                && covered.span.end == self.input.locate(0, self.place.offset).span.end
            {
                self.read_through_modes(out);
                mode = self.modes.current.mode;
            }
            self.read_cached(out);
            covered.span.end += (out.end() - before) as usize;
            if !runs_ahead || covered.span.len() >= BLOCK || self.is_block_due() {
                break;
            }
            let Some(token) = self.next(hooks) else { break };
            out.push_adjacent(token);
            covered.span.end = token.span.end;
        }
        Some(covered)
    }

    /// Like `next`, but nobody is there to return from an include by hand.
    #[inline(always)]
    fn next_at_any_depth(&mut self, hooks: &mut dyn Hooks) -> Option<Lexeme> {
        loop {
            match self.make_next(hooks) {
                None if self.leave() => {}
                token => return token,
            }
        }
    }

    /// Lexes a block straight into `out`, up to its first special token. The rest is cached.
    #[inline(never)]
    fn read_block(&mut self, out: &mut Tokens) -> Option<Location> {
        if !out.has_room(self.input.bytes().len() - self.place.offset) {
            return None;
        }
        let (start, first, bias) = (self.place.offset, out.len(), out.end());
        out.continue_at(self.input.locate(start, start));
        let lexed = self.lex_block(bias, &mut out.arrays);
        let Arrays { kinds, ends } = &out.arrays;
        let is_special = |code: TokenKind| code.0 >= self.cache.first_special_code;
        let special = lexed.may_be_special.then(|| position(&kinds[first..], is_special)).flatten();
        let plain_end = special.map_or(kinds.len(), |index| first + index);
        let plain_bias = ends[first..plain_end].last().copied().unwrap_or(bias);
        self.place.offset += (plain_bias - bias) as usize;
        if special.is_some() {
            let rest = &mut self.cache.work().arrays;
            rest.truncate(0);
            rest.kinds.extend(&kinds[plain_end..]);
            rest.ends.extend(ends[plain_end..].iter().map(|end| end - plain_bias));
            out.arrays.truncate(plain_end);
            self.fill_cache();
        }
        (plain_end > first).then(|| self.input.locate(start, self.place.offset))
    }

    /// Appends the cached tokens up to the next special one.
    #[inline]
    fn read_cached(&mut self, out: &mut Tokens) {
        let (before, mut end) = (out.end(), out.end());
        while let Some(token) = self.cache.next_plain() {
            end += u32::from(token.end - token.start);
            out.arrays.push(TokenKind(token.code), end);
        }
        self.place.offset += (end - before) as usize;
    }

    /// Appends tokens for as long as the mode keeps changing, and nothing else needs doing. A
    /// guess at the mode would be worthless here, so there is only one lane.
    #[inline(never)]
    fn read_through_modes(&mut self, out: &mut Tokens) {
        let (start, rules) = (self.place.offset, &self.language.tables().lexer.rules);
        if self.is_off_lanes() || !out.has_room(self.input.bytes().len() - start) {
            return;
        }
        while let Some(lanes) = self.lanes().filter(|_| self.place.offset - start < BLOCK) {
            let (from, all) = (self.place.offset, self.input.bytes());
            let (text, at_line_start) =
                (&all[from..all.len().min(from + SETTLED)], self.is_line_start(from));
            let bias = out.end();
            let special = lanes.table.walk_alone(text, at_line_start, bias, &mut out.arrays);
            self.place.offset += (out.end() - bias) as usize;
            let Some((rule, length)) = special else { break };
            let (rule, end) = (&rules[rule.index()], from + length);
            let at = self.input.locate(self.place.offset, end);
            match rule.commands[..] {
                [Command::Push { mode }] => self.modes.push(mode, at),
                [Command::Begin { mode }] => self.modes.begin(mode, at),
                [Command::Pop] if self.modes.pop() => {}
                _ => break,
            }
            out.arrays.push(rule.kind, bias + length as u32);
            self.place.offset = end;
            self.place.lanes_from = self.place.lanes_from.max(end + SETTLED / 2);
        }
        self.find_in_cache();
    }
}

/// Like `Iterator::position`, in a form that compiles to vector comparisons.
fn position(codes: &[TokenKind], is_wanted: impl Fn(TokenKind) -> bool) -> Option<usize> {
    const CHUNK: usize = 64;
    let has_any =
        |chunk: &[TokenKind]| chunk.iter().fold(false, |any, &code| any | is_wanted(code));
    let start = codes.chunks(CHUNK).position(has_any)? * CHUNK;
    codes[start..].iter().position(|&code| is_wanted(code)).map(|index| start + index)
}
