//! The tokens ahead, as a trial reads them: along the buffer, or along a branch of its own.

use smallvec::SmallVec;

use super::branches::{Branches, Checkpoint, Departure, LexedToken, LexerAt, detour};
use super::source::Rematch;
use super::tokens::Buffer;
use crate::dfa::walk::Candidate;
use crate::layout::Amendment;
use crate::lexer::{ModeSnapshot, Scanner};
use crate::lr::fork::TokensAhead;
use crate::lr::{Cursor, Gap, Terminal};
use crate::source::Span;
use crate::tables::TokenKind;

/// Its cursors hold until the buffer is edited, or the parser takes a token.
pub(crate) struct Lookahead<'l, 'a, 'h> {
    pub buffer: &'l mut Buffer<'a, 'h>,
    pub branches: &'l mut Branches<'a>,
}

impl<'l, 'a, 'h> Lookahead<'l, 'a, 'h> {
    /// The default cursor is at the parser's next token.
    #[inline]
    pub fn new(buffer: &'l mut Buffer<'a, 'h>, branches: &'l mut Branches<'a>) -> Self {
        branches.clear();
        Lookahead { buffer, branches }
    }

    /// Where a token lies in the tree's text. The end of input is at the text's end.
    #[inline]
    pub fn span(&mut self, at: Cursor) -> Span {
        if let Some(token) = self.branches.token(at) {
            return token.span;
        }
        let index = self.buffer.peek(at.0 as usize).index as usize;
        let tokens = &self.buffer.read.tokens;
        if index < tokens.len() { tokens.span(index) } else { Span::at(tokens.end() as usize) }
    }

    pub fn text(&mut self, at: Cursor) -> &[u8] {
        let span = self.span(at);
        &self.buffer.read.text.as_bytes()[span]
    }

    /// Where a token would be typed: right after the one before, unless it begins a line or block.
    pub fn insertion_point(&mut self, at: Cursor) -> usize {
        match self.stretch_offset(at) {
            offset if offset > 0 && self.is_first(at) => offset,
            _ => self.span(at).start,
        }
    }

    /// Where the input goes on if a token of this kind is inserted at a place.
    pub fn after_inserting(&mut self, at: Cursor, kind: TokenKind) -> Cursor {
        self.amend(at, Amendment::Insert(kind))
    }

    /// Where the input goes on if the token at a place is skipped.
    pub fn after_skipping(&mut self, at: Cursor) -> Cursor {
        let (kind, next) = (self.kind(at), self.next(at));
        self.amend(next, Amendment::Skip(kind))
    }

    /// Whether no layout token comes right before a place.
    fn is_first(&mut self, at: Cursor) -> bool {
        if let Some(token) = self.branches.token(at) {
            return token.is_first;
        }
        let index = self.buffer.peek(at.0 as usize).index as usize;
        !self.buffer.previous(index).is_some_and(|previous| self.buffer.is_layout(previous))
    }

    /// Where the stretch that a place is in starts.
    #[inline]
    fn stretch_offset(&mut self, at: Cursor) -> usize {
        if let Some(token) = self.branches.token(at) {
            return self.branches.stretches[token.stretch].before.offset;
        }
        let index = self.buffer.peek(at.0 as usize).index as usize;
        self.buffer.text_end_before(index)
    }

    /// The checkpoint at the start of the stretch that a place is in.
    fn stretch_start(&mut self, at: Cursor) -> Checkpoint {
        if let Some(token) = self.branches.token(at) {
            return self.branches.stretches[token.stretch].before.clone();
        }
        let index = self.buffer.peek(at.0 as usize).index as usize;
        let start = self.buffer.stretch_start(index);
        self.branches.work += (index - start) / 4;
        self.trunk_checkpoint(start)
    }

    fn trunk_checkpoint(&mut self, index: usize) -> Checkpoint {
        let offset = self.buffer.read.tokens.arrays.start(index) as usize;
        Checkpoint { offset, lexer: LexerAt::Trunk(index), layout: self.buffer.layout_at(index) }
    }

    /// The place as it is once the layout knows of a repair just before it.
    #[inline]
    fn amend(&mut self, at: Cursor, amendment: Amendment) -> Cursor {
        if !self.buffer.is_amended_by(amendment) {
            return at;
        }
        let key = (at, Departure::Amended(amendment));
        if let Some(&known) = self.branches.departures.get(&key) {
            return known;
        }
        let amended = self.depart(at, amendment).unwrap_or(at);
        self.branches.departures.insert(key, amended);
        amended
    }

    /// This mirrors [`Buffer::amend`], which the parser calls if the repair wins.
    fn depart(&mut self, at: Cursor, amendment: Amendment) -> Option<Cursor> {
        let rules = self.buffer.language.layout()?;
        if self.is_first(at) {
            let mut from = self.stretch_start(at);
            from.layout = Some(from.layout?.amended(rules, amendment)?);
            return Some(self.branches.begin(from, self.buffer));
        }
        // The rest of this stretch stands, and the change is to the one after.
        let mut after = match self.branches.token(at) {
            Some(token) => self.branches.stretches[token.stretch].after.clone(),
            None => {
                let (end, _) = self.buffer.amendment(at.0 as usize, amendment)?;
                self.trunk_checkpoint(end)
            }
        };
        after.layout = Some(after.layout?.amended(rules, amendment.deferred())?);
        let mut rest = SmallVec::<[(TokenKind, Span); 4]>::new();
        let mut place = at;
        loop {
            let (kind, span) = (self.kind(place), self.span(place));
            rest.push((kind, span));
            if !rules.makes(kind) || !span.is_empty() {
                break;
            }
            place = self.next(place);
        }
        let before = self.stretch_start(at);
        Some(self.branches.add((before, after), detour(self.buffer), &rest, false))
    }

    /// The contextual match that beats the lexer's guess of `token`, if there is one to take.
    fn better_match(
        &mut self,
        token: &LexedToken,
        modes: &ModeSnapshot,
        can_take: impl Fn(TokenKind) -> bool,
    ) -> Option<Candidate> {
        let walker = self.buffer.language.walker();
        let terminals = &self.buffer.language.parse_table().terminals;
        if !terminals.contenders(token.kind).iter().any(|&rival| can_take(rival)) {
            return None;
        }
        let start = self.buffer.source.local(token.span.start);
        let Scanner { state: lexer, matcher, .. } = self.branches.scout(self.buffer);
        let mode = walker.tables.modes.get(modes.current.mode.index())?;
        let from = mode.contextual_start(lexer.is_line_start(start))?;
        let failures = matcher.failures(lexer);
        let Ok(candidates) =
            walker.longest_of_each_rule(&mut lexer.sources.input, from, start, failures);
        let contextual = |candidate: &Candidate| {
            let kind = walker.tables.rules[candidate.rule.index()].kind;
            walker.tables.contextual.iter().find(|it| it.kind == kind)
        };
        let mut best_first = candidates.iter().rev();
        let is_greedy =
            |it: &&Candidate| contextual(it).is_some_and(|it| it.is_greedy && can_take(it.kind));
        let is_allowed = |it: &&Candidate| contextual(it).is_none_or(|it| can_take(it.kind));
        let best = best_first.clone().find(is_greedy).or_else(|| best_first.find(is_allowed))?;
        contextual(best).map(|_| *best)
    }

    /// The branch whose first token is `rematch`. `passed` is the trivia before it in its stretch.
    fn branch_with(
        &mut self,
        (at, before): (Cursor, Checkpoint),
        passed: &[LexedToken],
        modes: ModeSnapshot,
        rematch: Rematch,
    ) -> Option<Cursor> {
        let Rematch { start, candidate: Candidate { rule, end } } = rematch;
        let key = (at, Departure::Matched { start, rule, end });
        if let Some(&known) = self.branches.departures.get(&key) {
            return Some(known);
        }
        let (kind, span, modes) = match self.buffer.source.plain_token(rematch) {
            Some((kind, span)) => (kind, span, modes),
            None => {
                let scout = self.branches.scout(self.buffer);
                scout.go_to(self.buffer.source.local(start), modes);
                let token = scout.take_match(rematch.candidate)?;
                let modes = scout.state.modes.at(usize::MAX).clone();
                (token.kind, Span::new(start, start + token.span.len()), modes)
            }
        };
        if (kind, span) == (self.kind(at), self.span(at)) {
            return None;
        }
        let mut layout = before.layout.clone();
        let (language, text) = (self.buffer.language, self.buffer.read.text.as_bytes());
        if let (Some(state), Some(rules)) = (&mut layout, language.layout()) {
            passed.iter().for_each(|it| state.feed(rules, it.kind, true, || &text[it.span], drop));
            state.feed(rules, kind, false, || &text[span], drop);
        }
        let after = Checkpoint { offset: span.end, lexer: LexerAt::Own(modes), layout };
        let is_first = self.is_first(at);
        let chosen = self.branches.add((before, after), None, &[(kind, span)], is_first);
        self.branches.set_rematch(rematch);
        self.branches.departures.insert(key, chosen);
        Some(chosen)
    }
}

impl TokensAhead for Lookahead<'_, '_, '_> {
    #[inline]
    fn kind(&mut self, at: Cursor) -> TokenKind {
        match self.branches.token(at) {
            Some(token) => token.kind,
            None => self.buffer.peek(at.0 as usize).kind,
        }
    }

    #[inline]
    fn next(&mut self, at: Cursor) -> Cursor {
        match self.branches.token(at) {
            Some(_) => self.branches.next(at, self.buffer),
            None => Cursor(at.0 + 1),
        }
    }

    #[inline]
    fn end(&mut self, at: Cursor) -> usize {
        self.span(at).end
    }

    #[inline]
    fn gap_before(&mut self, at: Cursor) -> Gap {
        let (start, end) = (self.stretch_offset(at), self.span(at).start);
        Gap::of(&self.buffer.read.text.as_bytes()[start..end])
    }

    #[inline]
    fn is_layout(&self, kind: TokenKind) -> bool {
        self.buffer.language.layout().is_some_and(|rules| rules.makes(kind))
    }

    /// A contextual token may begin at any of the lexer's tokens in the stretch, but cannot take
    /// back a layout token or an `error` that has been taken, nor go before a layout token that the
    /// line break calls for.
    fn choose(&mut self, at: Cursor, takeable: &[Terminal]) -> Cursor {
        let kind = self.kind(at);
        let (is_first, is_layout) = (self.is_first(at), self.is_layout(kind));
        if self.buffer.source.origin().is_none() || is_layout && !is_first {
            return at;
        }
        let before = self.stretch_start(at);
        let (lexed, _) = self.branches.lex(&before, self.buffer);
        let mut gap = Gap::None;
        let earliest = self.buffer.taken_offset();
        for (index, token) in lexed.iter().enumerate() {
            if is_layout && gap == Gap::LineBreak {
                break;
            }
            let holds = |it: &&Terminal| it.condition.is_none_or(|condition| gap.meets(condition));
            let can_take = |kind| takeable.iter().filter(holds).any(|it| it.kind == kind);
            let trunk_modes = || self.buffer.source.modes_at(token.span.start).clone();
            let modes = token.modes.clone().unwrap_or_else(trunk_modes);
            if (is_first || index + 1 == lexed.len())
                && token.span.start >= earliest
                && let Some(candidate) = self.better_match(token, &modes, can_take)
            {
                let rematch = Rematch { start: token.span.start, candidate };
                return self
                    .branch_with((at, before), &lexed[..index], modes, rematch)
                    .unwrap_or(at);
            }
            gap = gap.max(Gap::of(&self.buffer.read.text.as_bytes()[token.span]));
        }
        at
    }

    fn is_open_ended(&self) -> bool {
        self.buffer.is_open_ended
    }
}
