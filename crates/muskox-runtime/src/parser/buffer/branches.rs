//! The tokens that trials see where they differ from the buffer's.
//!
//! The buffer is the *trunk*. A *branch* leaves it where a repair changes the layout, or where a
//! reading takes a contextual token. It is made a stretch at a time, from a state of the lexer and
//! the layout that is its own, and joins the trunk or another branch that has the same state.

use smallvec::SmallVec;

use super::layout::is_made;
use super::source::Rematch;
use super::tokens::Buffer;
use crate::hash::{QuickMap, reset};
use crate::layout::{Amendment, Event, LayoutState};
use crate::lexer::{ModeSnapshot, NoHooks, Scanner};
use crate::lr::Cursor;
use crate::source::Span;
use crate::tables::{LexRuleId, TokenKind};
use crate::tokens::flags;

/// A cursor below this is a distance along the trunk. From here on it indexes the branches' tokens.
const FIRST_BRANCHED: u32 = 1 << 31;
/// For how many stretches a repair's branch looks for the trunk. Most never find it.
const SHORT_DETOUR: u8 = 4;

/// All that decides the tokens from the start of a stretch on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Checkpoint {
    pub offset: usize,
    pub lexer: LexerAt,
    pub layout: Option<LayoutState>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum LexerAt {
    /// The lexer's tokens are the trunk's, from this index on.
    Trunk(usize),
    /// They have to be lexed, in these modes.
    Own(ModeSnapshot),
    /// There are none left.
    End,
}

/// A token of the lexer's, with the modes that it was lexed in unless those are the trunk's.
#[derive(Clone)]
pub(super) struct LexedToken {
    pub kind: TokenKind,
    pub span: Span,
    pub modes: Option<ModeSnapshot>,
}

#[derive(Clone, Copy)]
pub(super) struct BranchToken {
    pub kind: TokenKind,
    pub span: Span,
    /// Whether no layout token comes right before it.
    pub is_first: bool,
    pub rematch: Option<Rematch>,
    pub stretch: usize,
}

pub(super) struct Stretch {
    pub before: Checkpoint,
    pub after: Checkpoint,
    /// The index after its last token.
    end: usize,
    next: Option<Cursor>,
    /// How many more stretches look for the trunk, if not all do.
    detour: Option<u8>,
}

/// What a branch can begin with, so that each is made once.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Departure {
    Amended(Amendment),
    Matched { start: usize, rule: LexRuleId, end: usize },
}

#[derive(Default)]
pub(crate) struct Branches<'a> {
    tokens: Vec<BranchToken>,
    pub(super) stretches: Vec<Stretch>,
    starts: QuickMap<Checkpoint, Cursor>,
    pub(super) departures: QuickMap<(Cursor, Departure), Cursor>,
    scout: Option<Box<Scanner<'a>>>,
    /// How many tokens have been made, ever.
    pub work: usize,
}

impl<'a> Branches<'a> {
    #[inline]
    pub(super) fn clear(&mut self) {
        if !self.tokens.is_empty() || !self.departures.is_empty() {
            self.tokens.clear();
            self.stretches.clear();
            reset(&mut self.starts);
            reset(&mut self.departures);
        }
    }

    /// The token at a cursor, unless that is on the trunk.
    #[inline]
    pub(super) fn token(&self, at: Cursor) -> Option<&BranchToken> {
        self.tokens.get(at.0.checked_sub(FIRST_BRANCHED)? as usize)
    }

    /// How the token at a cursor is lexed, if it is not the lexer's guess.
    #[inline]
    pub fn rematch(&self, at: Cursor) -> Option<Rematch> {
        self.token(at)?.rematch
    }

    pub(super) fn scout(&mut self, buffer: &Buffer<'a, '_>) -> &mut Scanner<'a> {
        self.scout.get_or_insert_with(|| Box::new(buffer.source.scout()))
    }

    /// The cursor after one that is on a branch.
    pub(super) fn next(&mut self, at: Cursor, buffer: &mut Buffer<'a, '_>) -> Cursor {
        let index = (at.0 - FIRST_BRANCHED) as usize;
        let BranchToken { kind, stretch, .. } = self.tokens[index];
        let Stretch { ref after, end, next, detour, .. } = self.stretches[stretch];
        if index + 1 < end {
            return Cursor(at.0 + 1);
        } else if kind == TokenKind::END {
            return at;
        } else if let Some(next) = next {
            return next;
        }
        let detour = detour.map(|left| left.saturating_sub(1));
        let next = self.resume(after.clone(), detour, buffer);
        self.stretches[stretch].next = Some(next);
        next
    }

    /// The first token after a checkpoint that a repair has changed.
    pub(super) fn begin(&mut self, from: Checkpoint, buffer: &mut Buffer<'a, '_>) -> Cursor {
        self.resume(from, detour(buffer), buffer)
    }

    fn resume(
        &mut self,
        mut from: Checkpoint,
        detour: Option<u8>,
        buffer: &mut Buffer<'a, '_>,
    ) -> Cursor {
        if detour == Some(0) {
            return self.grow(from, detour, buffer);
        }
        if let Some(index) = on_trunk(&from, buffer) {
            from.lexer = LexerAt::Trunk(index);
            if from.layout == buffer.layout_at(index) {
                return Cursor(buffer.queue.distance_to(index as u32) as u32);
            }
        }
        if let Some(&known) = self.starts.get(&from) {
            return known;
        }
        let first = self.grow(from.clone(), detour, buffer);
        self.starts.insert(from, first);
        first
    }

    /// Lexes and lays out one stretch.
    fn grow(
        &mut self,
        before: Checkpoint,
        detour: Option<u8>,
        buffer: &mut Buffer<'a, '_>,
    ) -> Cursor {
        let (lexed, lexer) = self.lex(&before, buffer);
        let (language, text) = (buffer.language, buffer.read.text.as_bytes());
        let last = lexed.last().filter(|last| !language.is_trivia(last.kind));
        let end = lexed.last().map_or(before.offset, |last| last.span.end);
        let (kind, span) = last.map_or((TokenKind::END, Span::at(end)), |it| (it.kind, it.span));
        let mut tokens = SmallVec::<[(TokenKind, Span); 4]>::new();
        let mut layout = before.layout.clone();
        if let (Some(state), Some(rules)) = (&mut layout, language.layout()) {
            let mut emit = |event| match event {
                Event::Closing(kind) => tokens.push((kind, Span::at(before.offset))),
                Event::Opening(kind) => tokens.push((kind, Span::at(span.start))),
                Event::Problem(_) => {}
            };
            for &LexedToken { kind, span, .. } in &lexed {
                state.feed(rules, kind, language.is_trivia(kind), || &text[span], &mut emit);
            }
            if last.is_none() && !buffer.is_open_ended {
                state.finish(rules, |kind| emit(Event::Closing(kind)));
            }
        }
        tokens.push((kind, span));
        let after = Checkpoint { offset: end, lexer, layout };
        self.add((before, after), detour, &tokens, true)
    }

    /// Adds a stretch, or the end of one if not `is_whole`, and returns its first token.
    pub(super) fn add(
        &mut self,
        (before, after): (Checkpoint, Checkpoint),
        detour: Option<u8>,
        tokens: &[(TokenKind, Span)],
        is_whole: bool,
    ) -> Cursor {
        let (first, stretch) = (self.tokens.len(), self.stretches.len());
        for (index, &(kind, span)) in tokens.iter().enumerate() {
            let is_first = is_whole && index == 0;
            self.tokens.push(BranchToken { kind, span, is_first, rematch: None, stretch });
        }
        self.stretches.push(Stretch { before, after, end: self.tokens.len(), next: None, detour });
        self.work += tokens.len();
        Cursor(FIRST_BRANCHED + first as u32)
    }

    /// Says how the latest token was lexed.
    pub(super) fn set_rematch(&mut self, rematch: Rematch) {
        if let Some(token) = self.tokens.last_mut() {
            token.rematch = Some(rematch);
        }
    }

    /// The lexer's tokens of the stretch that starts at a checkpoint, and the lexer after them.
    pub(super) fn lex(
        &mut self,
        from: &Checkpoint,
        buffer: &mut Buffer<'a, '_>,
    ) -> (SmallVec<[LexedToken; 4]>, LexerAt) {
        let mut lexed = SmallVec::new();
        let language = buffer.language;
        match &from.lexer {
            LexerAt::End => {}
            &LexerAt::Trunk(first) => {
                let mut distance = buffer.queue.distance_to(first as u32);
                let last = loop {
                    let token = buffer.peek(distance);
                    if !buffer.is_layout(token.index as usize) {
                        break token.index as usize;
                    }
                    distance += 1;
                };
                let tokens = &buffer.read.tokens;
                self.work += (last - first) / 4;
                let own = (first..tokens.len().min(last + 1))
                    .filter(|&it| !is_made(tokens, it, language));
                lexed.extend(own.map(|index| LexedToken {
                    kind: flags::kind(tokens.kinds()[index]),
                    span: tokens.span(index),
                    modes: None,
                }));
                if last < tokens.len() {
                    return (lexed, LexerAt::Trunk(last + 1));
                }
            }
            LexerAt::Own(modes) => {
                let scout = self.scout(buffer);
                scout.go_to(buffer.source.local(from.offset), modes.clone());
                let (mut modes, mut offset) = (modes.clone(), from.offset);
                while let Some(token) = scout.next(&mut NoHooks) {
                    let span = Span::new(offset, offset + token.span.len());
                    lexed.push(LexedToken { kind: token.kind, span, modes: Some(modes) });
                    modes = scout.state.modes.at(usize::MAX).clone();
                    offset = span.end;
                    if !language.is_trivia(token.kind) {
                        // A rule for the end of input runs once.
                        let is_spent = span.start == buffer.read.text.len();
                        return (lexed, if is_spent { LexerAt::End } else { LexerAt::Own(modes) });
                    }
                }
            }
        }
        (lexed, LexerAt::End)
    }
}

/// Readings that lex for themselves must find one another however long it takes.
pub(super) fn detour(buffer: &Buffer<'_, '_>) -> Option<u8> {
    buffer.source.origin().is_none().then_some(SHORT_DETOUR)
}

/// The index in the trunk from which the lexer's tokens are those after a checkpoint.
fn on_trunk(checkpoint: &Checkpoint, buffer: &Buffer<'_, '_>) -> Option<usize> {
    let modes = match &checkpoint.lexer {
        LexerAt::Trunk(index) => return Some(*index),
        LexerAt::Own(modes) => modes,
        LexerAt::End => return None,
    };
    let (tokens, taken_end) = (&buffer.read.tokens, buffer.queue.taken_end() as usize);
    let ends = &tokens.ends()[taken_end..];
    let last = taken_end + ends.partition_point(|&end| (end as usize) < checkpoint.offset);
    let is_edge = *tokens.ends().get(last)? as usize == checkpoint.offset
        && !tokens.span(last).is_empty()
        && !buffer.language.is_trivia(tokens.kinds()[last]);
    (is_edge && modes == buffer.source.modes_at(checkpoint.offset)).then_some(last + 1)
}
