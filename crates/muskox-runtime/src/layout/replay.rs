//! Lays tokens out again as if a repair had inserted or skipped a bracket, or skipped an indent.
//!
//! Only the lexer's tokens are replayed, and not those that the layout or a repair has made.

use super::arrays::ArrayLayout;
use super::tracker::{Amendment, Event, Tracker};
use crate::language::Language;
use crate::tables::TokenKind;
use crate::tokens::flags;
use crate::tree::Tree;

/// The layout's state just before a token, and the repairs at that token.
#[derive(Clone, Debug)]
pub(crate) struct Bookmark {
    tracker: Tracker,
    /// Where the token starts. Unlike its index, no insertion changes that.
    offset: u32,
    pub amendment: Amendment,
}

/// The layout on its way through the tokens after a bookmark.
pub(crate) struct Replay {
    tracker: Tracker,
    /// The index of the next token to feed.
    next: usize,
}

impl Bookmark {
    pub(super) fn new(tracker: Tracker, offset: u32) -> Self {
        Bookmark { tracker, offset, amendment: Amendment::default() }
    }

    /// What inserting a token of this kind means, or skipping one.
    pub fn amendment_for(&self, kind: TokenKind, is_skipped: bool) -> Amendment {
        self.tracker.amendment(kind, is_skipped)
    }

    fn index(&self, tree: &Tree<'_>) -> usize {
        tree.tokens.ends().partition_point(|&end| end <= self.offset)
    }

    /// Whether it can move to the token at `index`.
    pub fn reaches(&self, index: u32, tree: &Tree<'_>) -> bool {
        tree.tokens.arrays.start(index as usize) >= self.offset
    }

    /// The bookmark at the token at `index`, or this one if that is not further on.
    pub fn moved_to(&self, index: u32, tree: &Tree<'_>) -> Bookmark {
        let offset = tree.tokens.arrays.start(index as usize);
        if offset <= self.offset {
            return self.clone();
        }
        let mut replay = self.replay(tree);
        replay.feed_until(index as usize, tree, |_| {});
        Bookmark::new(replay.tracker, offset)
    }

    /// Starts right after the bookmark's token.
    pub fn replay(&self, tree: &Tree<'_>) -> Replay {
        let (index, tracker) = (self.index(tree), self.tracker.clone());
        let mut replay = Replay { tracker, next: index };
        if self.amendment == Amendment::default() {
            replay.feed_until(index + 1, tree, |_| {});
        } else {
            let (kind, text) = token(index, tree);
            replay.tracker.feed_amended(kind, text, self.amendment);
            replay.next += 1;
        }
        replay
    }
}

fn token<'t>(index: usize, tree: &'t Tree<'_>) -> (TokenKind, &'t [u8]) {
    (flags::kind(tree.tokens.kinds()[index]), &tree.bytes()[tree.tokens.span(index)])
}

/// Whether the layout or the parser made a token. A hook can give the lexer's own any kind, or no
/// width, so it takes both to tell.
fn is_made(code: TokenKind, is_empty: bool, language: &Language) -> bool {
    let (kind, layout) = (flags::kind(code), &language.tables().layout);
    let is_layout = || layout.as_ref().is_some_and(|layout| layout.tokens().contains(&kind));
    is_empty && (code.0 & flags::MISSING != 0 || kind == TokenKind::END || is_layout())
}

impl Replay {
    /// Whether the token at `index` is one to replay.
    pub fn takes(index: usize, tree: &Tree<'_>) -> bool {
        !is_made(tree.tokens.kinds()[index], tree.tokens.span(index).is_empty(), tree.language())
    }

    /// Feeds the tokens before the index `end`, and gives `made` the layout tokens that they call for.
    pub fn feed_until(&mut self, end: usize, tree: &Tree<'_>, mut made: impl FnMut(TokenKind)) {
        let tokens = (self.next..end).filter(|&index| Replay::takes(index, tree));
        for (kind, text) in tokens.map(|index| token(index, tree)) {
            let emit = |event| {
                if let Event::Closing(kind) | Event::Opening(kind) = event {
                    made(kind);
                }
            };
            self.tracker.feed(kind, tree.language().is_trivia(kind), || text, emit);
        }
        self.next = self.next.max(end);
    }

    /// Feeds what is left at the end of input.
    pub fn finish(&mut self, tree: &Tree<'_>, mut made: impl FnMut(TokenKind)) {
        self.feed_until(tree.tokens.len(), tree, &mut made);
        self.tracker.finish(made);
    }
}

impl ArrayLayout {
    /// Lays out again all that has been read after the first of `amended`, which are in order.
    /// Returns the index of the first token that may have changed.
    pub fn amend(&mut self, amended: &[Bookmark], has_ended: bool, tree: &mut Tree<'_>) -> usize {
        let resumed = |it: &Bookmark| (it.index(tree) + 1, it.replay(tree).tracker);
        let resumptions: Vec<(usize, Tracker)> = amended.iter().map(resumed).collect();
        let (first, count) = (resumptions[0].0, tree.tokens.len());
        let ends: Vec<usize> = resumptions[1..].iter().map(|it| it.0).chain([count]).collect();
        let (language, origin) = (tree.language().clone(), tree.tokens.arrays.start(first));
        let Tree { tokens, text, .. } = tree;
        let kinds = tokens.arrays.kinds.split_off(first);
        let token_ends = tokens.arrays.ends.split_off(first);
        self.problems.truncate(self.problems.partition_point(|it| it.1.start < origin as usize));
        (self.closing_at, self.final_count) = (first, 0);

        for ((from, tracker), to) in resumptions.into_iter().zip(ends) {
            let (batch, start) = (tokens.len(), tokens.end() as usize);
            for index in from - first..to - first {
                if !is_made(kinds[index], token_ends[index] == tokens.end(), &language) {
                    tokens.arrays.push(kinds[index], token_ends[index]);
                }
            }
            self.tracker = tracker;
            self.insert(tokens, batch, Some(&text.as_bytes()[start..]), &language);
        }
        if has_ended {
            self.insert(tokens, tokens.len(), None, &language);
        }
        self.bookmark = amended[amended.len() - 1].clone();
        first
    }
}
