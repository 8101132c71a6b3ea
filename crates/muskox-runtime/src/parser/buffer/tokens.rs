//! The buffer itself: peek, skip, insert, rewind, and lex again.
//!
//! An insertion moves every later token that has been read. Where insertions come thick, those
//! tokens are *parked* beside the arrays, and come back a few at a time as the parser needs them.

use super::layout::{BufferLayout, is_made};
use super::source::{Read, Rematch, TokenSource};
use crate::dfa::lanes::GROUP;
use crate::diagnostic::Diagnostic;
use crate::language::Language;
use crate::layout::{Amendment, LayoutFilter, LayoutState};
use crate::lexer::{Assistant, LexerState};
use crate::lr::Gap;
use crate::parser::parsed::RuleHooks;
use crate::parser::queue::{Ahead, Queue};
use crate::source::Span;
use crate::tables::TokenKind;
use crate::tokens::flags;
use crate::tree::Tree;

/// How many tokens come back from the parked at once. Moving twice as many is always cheap.
const UNPARKED: usize = GROUP;
/// For each token that has been parsed, how many may be moved in long runs before any are parked.
const MOVES_PER_TOKEN: usize = 8;

pub(crate) struct Buffer<'a, 'h> {
    pub language: &'a Language,
    pub read: Read<'a>,
    pub queue: Queue,
    pub hooks: &'h mut dyn RuleHooks,
    /// Whether the text is only the start of an input.
    pub is_open_ended: bool,
    pub(super) source: TokenSource<'a, 'h>,
    layout: Option<BufferLayout>,
    /// The kinds and the ends of the tokens that follow those in the arrays, the next one last.
    parked: Vec<(TokenKind, u32)>,
    /// How many tokens insertions have moved in long runs.
    moved: usize,
    /// Up to this offset, the tokens ahead may be the parser's own choices and not the lexer's guesses.
    rewound_end: u32,
    has_ended: bool,
}

impl<'a, 'h> Buffer<'a, 'h> {
    pub fn new(
        mut source: TokenSource<'a, 'h>,
        layout: Option<&mut LayoutFilter>,
        hooks: &'h mut dyn RuleHooks,
    ) -> Self {
        let language = source.scanner.state.language;
        let (layout, queued) = layout.map(LayoutFilter::hand_over).unzip();
        let read = source.start(queued.into_iter().flatten());
        let mut queue = Queue::new();
        queue.extend(read.tokens.kinds(), 0, language, false);
        Buffer {
            language,
            read,
            queue,
            hooks,
            is_open_ended: false,
            source,
            layout: layout.map(|arrays| BufferLayout::new(arrays, language)),
            parked: Vec::new(),
            moved: 0,
            rewound_end: 0,
            has_ended: false,
        }
    }

    #[inline]
    pub fn lexer(&mut self) -> &mut LexerState<'a> {
        &mut self.source.scanner.state
    }

    #[inline]
    pub fn assistant(&self) -> Option<&Assistant> {
        self.source.scanner.matcher.assistant.as_deref()
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.lexer().log(diagnostic);
    }

    /// Logs what the lexer said of the tokens up to the one at `offset`, which are now certain.
    pub fn release_messages(&mut self, offset: usize) {
        let offset = self.source.local(offset);
        self.lexer().release_messages(offset);
    }

    /// Swaps what has been read with the text and the tokens of `tree`.
    #[inline]
    pub fn swap_with(&mut self, tree: &mut Tree<'a>) {
        std::mem::swap(&mut self.read.text, &mut tree.text);
        std::mem::swap(&mut self.read.tokens, &mut tree.tokens);
        std::mem::swap(&mut self.read.values, &mut tree.values);
    }

    /// Reports all that was waiting in case a repair undid it, and gives the lexer back.
    pub fn finish(mut self, tree: &mut Tree<'a>) -> LexerState<'a> {
        self.unpark(usize::MAX);
        self.swap_with(tree);
        let mut lexer = self.source.scanner.state;
        lexer.release_messages(usize::MAX);
        if let Some(layout) = &mut self.layout {
            layout.arrays.take_problems(&tree.tokens).for_each(|problem| lexer.log(problem));
        }
        lexer
    }
}

/// Reading.
impl<'a> Buffer<'a, '_> {
    /// The token `distance` after the next, read now if need be. Past the last it is the end.
    #[inline]
    pub fn peek(&mut self, distance: usize) -> Ahead {
        loop {
            match self.queue.get(distance) {
                Some(token) => return token,
                None => self.read_more(),
            }
        }
    }

    /// Adds some tokens to the arrays. They may all be trivia.
    pub fn read_more(&mut self) {
        let mut first = self.read.tokens.len();
        if !self.parked.is_empty() {
            self.unpark(UNPARKED);
        } else if !self.has_ended {
            self.has_ended = !self.source.read(&mut self.read, self.hooks);
            let Read { text, tokens, .. } = &mut self.read;
            first = match &mut self.layout {
                None => first,
                Some(layout) if self.has_ended => layout.finish(tokens, self.is_open_ended),
                Some(layout) => layout.lay_out(tokens, first, text.as_bytes(), self.language),
            };
        }
        self.enqueue(first);
    }

    #[inline]
    fn enqueue(&mut self, first: usize) {
        let has_ended = self.has_ended && self.parked.is_empty();
        self.queue.extend(self.read.tokens.kinds(), first, self.language, has_ended);
    }

    fn unpark(&mut self, count: usize) {
        let rest = self.parked.len().saturating_sub(count);
        let arrays = &mut self.read.tokens.arrays;
        arrays.kinds.extend(self.parked[rest..].iter().rev().map(|&(kind, _)| kind));
        arrays.ends.extend(self.parked[rest..].iter().rev().map(|&(_, end)| end));
        self.parked.truncate(rest);
    }

    /// Where a token that is ahead lies. The end of input is right after the last token before it.
    pub fn span(&self, token: Ahead) -> Span {
        let tokens = &self.read.tokens;
        match token.index as usize {
            index if index < tokens.len() => tokens.span(index),
            index => Span::at(tokens.arrays.start(self.end_of_last_seen(index)) as usize),
        }
    }

    /// The offset at which the last token that was taken ends. An `error` stands after the trivia.
    #[inline]
    pub(super) fn taken_offset(&self) -> usize {
        self.read.tokens.arrays.start(self.queue.taken_end() as usize) as usize
    }

    /// The index after the last token before `index` that the parser sees.
    fn end_of_last_seen(&self, index: usize) -> usize {
        let is_seen = |&code: &TokenKind| !flags::is_trivia(code, self.language.trivia());
        self.read.tokens.kinds()[..index].iter().rposition(is_seen).map_or(0, |last| last + 1)
    }

    /// Whether the text has ended before a token, though the layout may yet have some to give.
    pub fn is_past_text(&self, token: Ahead) -> bool {
        let final_from = self.layout.as_ref().and_then(|layout| layout.final_from);
        token.kind == TokenKind::END || final_from.is_some_and(|it| token.index as usize >= it)
    }

    /// Whether the token at `index` is one that the layout made.
    pub(super) fn is_layout(&self, index: usize) -> bool {
        let Some(&code) = self.read.tokens.kinds().get(index) else { return false };
        code.0 & flags::MISSING == 0
            && self.language.layout().is_some_and(|rules| rules.makes(flags::kind(code)))
            && self.read.tokens.span(index).is_empty()
    }

    /// The last token before `index` that the parser has taken or skipped, or would, and that is
    /// the lexer's or the layout's.
    #[inline]
    pub(super) fn previous(&self, index: usize) -> Option<usize> {
        (0..index).rfind(|&index| {
            let is_trivia = self.language.is_trivia(flags::kind(self.read.tokens.kinds()[index]));
            !is_trivia
                && (!is_made(&self.read.tokens, index, self.language) || self.is_layout(index))
        })
    }

    /// What stands before a token that is ahead.
    #[inline]
    pub fn gap_before(&self, token: Ahead) -> Gap {
        let index = token.index as usize;
        let end = self.read.tokens.arrays.start(index) as usize;
        Gap::of(&self.read.text.as_bytes()[self.text_end_before(index)..end])
    }

    /// The offset at which the last token before `index` ends that has text and is not trivia.
    #[inline]
    pub(super) fn text_end_before(&self, index: usize) -> usize {
        let tokens = &self.read.tokens;
        let mut end = index;
        while end > 0 && self.language.is_trivia(flags::kind(tokens.kinds()[end - 1])) {
            end -= 1;
        }
        // A token that opens a block stands after the trivia, and any other of no width before it.
        if end > 0 && self.is_layout(end - 1) {
            end -= 1;
            while end > 0 && self.language.is_trivia(flags::kind(tokens.kinds()[end - 1])) {
                end -= 1;
            }
        }
        tokens.arrays.start(end) as usize
    }

    /// The index at which the stretch of the token at `index` starts.
    #[inline]
    pub(super) fn stretch_start(&self, mut index: usize) -> usize {
        loop {
            match self.previous(index) {
                Some(previous) if self.is_layout(previous) => index = previous,
                previous => return previous.map_or(0, |previous| previous + 1),
            }
        }
    }

    /// The layout's state where a stretch starts.
    pub(super) fn layout_at(&mut self, index: usize) -> Option<LayoutState> {
        let Read { text, tokens, .. } = &self.read;
        Some(self.layout.as_mut()?.state_at(index, tokens, text.as_bytes(), self.language))
    }

    /// For a rule's hook: the tokens ahead that the lexer's hooks may have seen, and the lexer. The
    /// next token is one of those if it has been read.
    pub fn lend_hooked(
        &mut self,
        tree: &mut Tree<'a>,
    ) -> (&mut [Ahead], &mut LexerState<'a>, &mut dyn RuleHooks) {
        let hooked_end = self.source.hooked_end;
        while !self.parked.is_empty()
            && (self.queue.is_pending() || self.read.tokens.end() < hooked_end)
        {
            self.read_more();
        }
        self.swap_with(tree);
        let ahead = self.queue.ahead_mut();
        let is_hooked = |token: &&Ahead| tree.tokens.ends()[token.index as usize] <= hooked_end;
        let count = ahead.iter().take_while(is_hooked).count().max(1).min(ahead.len());
        (&mut ahead[..count], &mut self.source.scanner.state, self.hooks)
    }
}

/// Editing.
impl Buffer<'_, '_> {
    /// Gives the next token another kind. It has been read, and is not the end.
    #[inline]
    pub fn set_kind(&mut self, kind: TokenKind) {
        let token = &mut self.queue.ahead_mut()[0];
        let code = &mut self.read.tokens.arrays.kinds[token.index as usize];
        token.kind = kind;
        *code = flags::with_kind(*code, kind);
    }

    /// Makes the next token trivia, unless it is the end.
    pub fn skip(&mut self) {
        let token = self.peek(0);
        if token.kind != TokenKind::END {
            self.read.tokens.arrays.kinds[token.index as usize].0 |= flags::SKIPPED;
            self.queue.skip();
        }
    }

    /// Makes the next token trivia that recovery has had no part in. It is not the end.
    pub fn hide(&mut self) {
        let token = self.peek(0);
        self.read.tokens.arrays.kinds[token.index as usize] = TokenKind::SKIPPED;
        self.queue.skip();
    }

    /// Skips all that is left, and lexes as little of it as it can.
    pub fn skip_the_rest(&mut self) {
        while self.queue.lookahead().kind != TokenKind::END {
            if self.queue.is_pending() {
                self.source.abandon();
                self.read_more();
            } else {
                self.skip();
            }
        }
    }

    /// Makes a token of no width the next one, at `index` in the arrays.
    pub fn insert(&mut self, index: u32, code: TokenKind) {
        self.prepare_to_move(index);
        self.read.tokens.arrays.insert_empty(index as usize, code);
        self.queue.insert(Ahead { kind: flags::kind(code), index });
        if let Some(layout) = &mut self.layout {
            layout.note_insertion(index as usize);
        }
    }

    /// Parks most of the tokens from `index` on, if moving them all would cost too much.
    fn prepare_to_move(&mut self, index: u32) {
        let arrays = &mut self.read.tokens.arrays;
        let tail = arrays.kinds.len() - index as usize;
        let is_long = tail > 2 * UNPARKED;
        if is_long && self.moved + tail <= MOVES_PER_TOKEN.saturating_mul(index as usize) {
            self.moved += tail;
        } else if is_long {
            let first = index as usize + UNPARKED;
            let tail = arrays.kinds[first..].iter().zip(&arrays.ends[first..]);
            self.parked.extend(tail.rev().map(|(&kind, &end)| (kind, end)));
            arrays.truncate(first);
            self.queue.truncate(first as u32);
        }
    }

    /// Makes the token that was taken last the next one again.
    pub fn rewind(&mut self) {
        let index = self.queue.taken_end() - 1;
        self.rewound_end = self.rewound_end.max(self.read.tokens.ends()[index as usize]);
        self.queue.prepend(Ahead { kind: self.read.tokens.kinds()[index as usize], index });
        self.queue.set_taken_end(self.end_of_last_seen(index as usize) as u32);
    }

    /// Skips the tokens from `index` on that have been taken. An empty rule begins after them all.
    pub fn skip_taken(&mut self, index: u32) {
        let end = self.queue.taken_end().max(index);
        let taken = &mut self.read.tokens.arrays.kinds[index as usize..end as usize];
        for code in
            taken.iter_mut().filter(|code| !flags::is_trivia(**code, self.language.trivia()))
        {
            code.0 |= flags::SKIPPED;
        }
        self.queue.set_taken_end(self.end_of_last_seen(index as usize) as u32);
    }

    /// Drops the next token and all after it, and lexes on from `rematch`. That starts at the next
    /// token, or in the trivia around it.
    pub fn lex_again(&mut self, rematch: Rematch) {
        let next = self.peek(0);
        let mut first = next.index as usize;
        while self.read.tokens.arrays.start(first) as usize > rematch.start {
            first -= 1;
        }
        debug_assert!(first >= self.queue.taken_end() as usize, "what is taken stays");
        if self.merge(first, rematch).is_some() {
            return;
        }
        let Read { text, tokens, .. } = &mut self.read;
        tokens.arrays.truncate(first);
        self.queue.truncate(first as u32);
        self.parked.clear();
        self.has_ended = false;
        let offset = tokens.end() as usize;
        self.source.lex_again(tokens, rematch);
        if let Some(layout) = &mut self.layout {
            layout.forget_from(first, offset + 1);
            layout.arrays.state =
                layout.state_at(tokens.len(), tokens, text.as_bytes(), self.language);
            layout.arrays.closing_at = tokens.len();
        }
        self.enqueue(first);
    }

    /// Makes the guesses from `first` on one token, if `rematch` covers whole ones and leaves the later
    /// ones right. That spares lexing those again.
    fn merge(&mut self, first: usize, rematch: Rematch) -> Option<()> {
        let (kind, span) = self.source.plain_token(rematch).filter(|_| self.layout.is_none())?;
        let (start, end) = (self.read.tokens.arrays.start(first), span.end as u32);
        if start as usize != span.start
            || start < self.rewound_end
            || !self.source.is_traceless(span)
        {
            return None;
        }
        while self.read.tokens.end() < end && !self.parked.is_empty() {
            self.read_more();
        }
        let ends = &self.read.tokens.ends()[first..];
        let last =
            first + ends.iter().position(|&it| it >= end).filter(|&index| ends[index] == end)?;
        if first == last && first == self.queue.lookahead().index as usize {
            self.set_kind(kind);
            return Some(());
        }
        self.read.tokens.arrays.kinds[last] = kind;
        if first < last {
            self.prepare_to_move(last as u32);
            let arrays = &mut self.read.tokens.arrays;
            arrays.kinds.drain(first..last);
            arrays.ends.drain(first..last);
        }
        self.queue.merge(first as u32..last as u32, kind);
        Some(())
    }

    /// Where the layout is to be told of a repair just before the token `distance` after the next,
    /// and in what words. That is the end of a stretch: the one before, or else the token's own.
    pub(super) fn amendment(
        &mut self,
        mut distance: usize,
        amendment: Amendment,
    ) -> Option<(usize, Amendment)> {
        let mut token = self.peek(distance);
        let previous = self.previous(token.index as usize);
        if !previous.is_some_and(|previous| self.is_layout(previous)) {
            return Some((previous.map_or(0, |previous| previous + 1), amendment));
        }
        while !self.is_past_text(token) {
            if !self.is_layout(token.index as usize) {
                return Some((token.index as usize + 1, amendment.deferred()));
            }
            distance += 1;
            token = self.peek(distance);
        }
        None
    }

    #[inline]
    pub(super) fn is_amended_by(&self, amendment: Amendment) -> bool {
        self.layout.as_ref().is_some_and(|it| it.arrays.rules.is_affected_by(amendment.kind()))
    }

    /// Lays the text out as if a repair before the next token had been written. Returns how many
    /// tokens that took.
    pub fn amend(&mut self, amendment: Amendment) -> usize {
        let Some(rules) = self.language.layout().filter(|_| self.is_amended_by(amendment)) else {
            return 0;
        };
        let Some((stretch_end, amendment)) = self.amendment(0, amendment) else { return 0 };
        let Some(state) = self.layout_at(stretch_end).and_then(|it| it.amended(rules, amendment))
        else {
            return 0;
        };
        self.unpark(usize::MAX);
        let first = stretch_end.max(self.queue.taken_end() as usize);
        let (Some(layout), Read { text, tokens, .. }) = (&mut self.layout, &mut self.read) else {
            return 0;
        };
        layout.lay_out_again((stretch_end, state), tokens, first, text.as_bytes(), self.language);
        if self.has_ended {
            layout.finish(tokens, self.is_open_ended);
        }
        self.queue.truncate(first as u32);
        self.enqueue(first);
        self.read.tokens.len() - first
    }
}
