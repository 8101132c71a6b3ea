//! Gives the next token, or many at once: from the matcher where it can, and by the plain step
//! where it must.

use super::commands::{Found, Produced, Recognizer, Runner};
use super::input::Input;
use super::matched::{NoHooks, TokenHooks};
use super::matcher::Matcher;
use super::messages;
use super::modes::ModeSnapshot;
use super::sources::Place;
use super::state::LexerState;
use crate::dfa::lanes::BLOCK;
use crate::dfa::walk::{Candidate, Supply};
use crate::language::Language;
use crate::source::Location;
use crate::tokens::{Lexeme, Tokens};

pub(crate) struct Scanner<'a> {
    /// After a change to the place or the mode, call [`follow`](Self::follow).
    pub state: LexerState<'a>,
    pub matcher: Matcher,
    runner: Runner<'a>,
}

impl<'a> Scanner<'a> {
    #[inline]
    pub fn new(language: &'a Language, input: Input<'a>) -> Self {
        let state = LexerState::new(language, input);
        Scanner { state, matcher: Matcher::new(), runner: Runner::default() }
    }

    pub fn set_recognizer(&mut self, recognizer: Recognizer<'a>) {
        self.runner.recognizer = Some(recognizer);
        self.matcher.turn_off();
    }

    /// Lets the matcher catch up with a change to the state.
    #[inline(always)]
    pub fn follow(&mut self) {
        self.matcher.follow(&self.state);
    }

    #[inline]
    pub fn next(&mut self, hooks: &mut dyn TokenHooks) -> Option<Lexeme> {
        self.pop().or_else(|| self.lex_out_of_line(hooks))
    }

    /// The part of [`next`](Self::next) that is worth inlining: a plain token that is ready.
    #[inline]
    pub fn pop(&mut self) -> Option<Lexeme> {
        self.matcher.pop(&mut self.state)
    }

    #[inline(never)]
    fn lex_out_of_line(&mut self, hooks: &mut dyn TokenHooks) -> Option<Lexeme> {
        self.lex(hooks)
    }

    /// Inlined, since a token that is returned through memory stalls its first reader.
    #[inline(always)]
    fn lex(&mut self, hooks: &mut dyn TokenHooks) -> Option<Lexeme> {
        loop {
            if let Some(token) = self.matcher.next(&mut self.state) {
                return Some(token);
            }
            let found = match self.matcher.reach_special(&mut self.state) {
                Some((rule, end)) => Found::Token(rule, end),
                None => Found::Nothing,
            };
            match self.step(found, hooks) {
                Produced::End => return None,
                Produced::Token(token)
                    if self.matcher.gives_trivia || !self.state.language.is_trivia(token.kind) =>
                {
                    return Some(token);
                }
                Produced::Token(_) | Produced::Nothing => {}
            }
        }
    }

    #[inline(always)]
    fn step(&mut self, found: Found, hooks: &mut dyn TokenHooks) -> Produced {
        let failures = self.matcher.failures(&self.state);
        let produced = self.runner.step(&mut self.state, failures, found, hooks);
        self.follow();
        produced
    }

    /// Appends tokens, trivia included, and returns the text that they cover, or `None` at the end
    /// of input. Only the first of them may run a hook, so none runs before its token is wanted.
    pub fn read_batch(&mut self, out: &mut Tokens, hooks: &mut dyn TokenHooks) -> Option<Location> {
        self.matcher.give_trivia();
        let mut mode = self.state.modes.current.mode;
        let is_block_due = self.matcher.is_block_due(&mut self.state);
        let block = is_block_due.then(|| self.matcher.append_block(&mut self.state, out));
        let mut covered = match block.flatten() {
            Some(covered) => covered,
            None => self.read_one(out, hooks)?,
        };
        // A token that may be lexed again is not worth a plain step before it is wanted.
        let runs_ahead = self.is_pure() && self.state.held.is_none();
        let runs_ahead = runs_ahead && !self.state.sources.input.is_stream();
        while covered.source == self.state.sources.input.source() && self.state.value.is_none() {
            let before = out.end();
            if mode != self.state.modes.current.mode
                && covered.span.end == self.state.sources.next_location().span.end
            {
                self.matcher.append_through_modes(&mut self.state, out);
                mode = self.state.modes.current.mode;
            }
            self.matcher.append_cached(&mut self.state, out);
            covered.span.end += (out.end() - before) as usize;
            if !runs_ahead
                || covered.span.len() >= BLOCK
                || self.matcher.is_block_due(&mut self.state)
            {
                break;
            }
            let Some(token) = self.next(hooks) else { break };
            out.push_adjacent(token);
            covered.span.end = token.span.end;
        }
        Some(covered)
    }

    #[inline(always)]
    fn read_one(&mut self, out: &mut Tokens, hooks: &mut dyn TokenHooks) -> Option<Location> {
        self.state.value = None;
        let token = loop {
            match self.lex(hooks) {
                Some(token) => break token,
                // Nobody is there to return from an include by hand.
                None if self.state.sources.leave() => self.follow(),
                None => return None,
            }
        };
        let (input, offset) = (&self.state.sources.input, self.state.sources.place.offset);
        let length = if token.source == input.source() { input.bytes().len() } else { 0 };
        if !out.has_room(token.span.len() + length.saturating_sub(offset)) {
            self.state.log(messages::too_large(token.location()));
            return None;
        }
        out.push(token);
        Some(token.location())
    }

    /// Whether the tokens follow from the offset and the modes alone.
    #[inline]
    pub fn is_pure(&self) -> bool {
        self.state.sources.is_outermost()
            && self.runner.recognizer.is_none()
            && !self.state.language.lexer_has_hooks()
    }

    /// Prepares for [`go_to`](Self::go_to). The scanner [is pure](Self::is_pure), and pinned.
    pub fn allow_going_back(&mut self) {
        while self.state.sources.input.extend() == Ok(true) {}
        self.state.modes.keep_history();
        self.state.held = Some(Vec::new());
    }

    /// Goes on at the source's `offset` in `modes`. The commands and the messages of all tokens
    /// from there on are withdrawn.
    pub fn go_to(&mut self, offset: usize, modes: ModeSnapshot) {
        let LexerState { sources, held, .. } = &mut self.state;
        sources.place = Place::default();
        sources.place.offset = offset - sources.input.base();
        if let Some(held) = held {
            held.truncate(held.partition_point(|&(at, _)| at < sources.place.offset));
        }
        self.state.modes.restore(offset, modes);
        self.matcher.slow_down();
        self.follow();
    }

    /// The longest match of each contextual token at `offset`, which is the scanner's own.
    pub fn contextual_matches(&mut self, offset: usize, modes: &ModeSnapshot) -> Vec<Candidate> {
        let walker = self.state.language.walker();
        let mode = walker.tables.modes.get(modes.current.mode.index());
        let from = mode.and_then(|mode| mode.contextual_start(self.state.is_line_start(offset)));
        let Some(from) = from else { return Vec::new() };
        let Ok(candidates) = walker.candidates(&mut self.state.sources.input, from, offset);
        let mut kinds = Vec::new();
        let is_longest = |candidate: &Candidate| {
            let kind = walker.tables.rules[candidate.rule.index()].kind;
            let is_new = walker.tables.is_contextual(kind) && !kinds.contains(&kind);
            kinds.extend(is_new.then_some(kind));
            is_new
        };
        candidates.into_iter().rev().filter(is_longest).collect()
    }

    /// Makes the next token from `candidate`, in place of the best match.
    pub fn take_match(&mut self, candidate: Candidate) -> Option<Lexeme> {
        match self.step(Found::Match(candidate), &mut NoHooks) {
            Produced::Token(token) => Some(token),
            Produced::Nothing | Produced::End => None,
        }
    }

    /// Makes the rest of the current source one skipped token.
    pub fn abandon(&mut self) {
        self.state.sources.place.is_leaving = true;
        self.follow();
    }
}
