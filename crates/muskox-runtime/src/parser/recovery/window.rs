//! The tokens around an error, as the search reads them.
//!
//! View 0 is the queue. Where an edit changes the layout after it, a further view replays the
//! layout from there, and the queue itself changes only if that edit wins.

use std::collections::BTreeMap;

use super::message::Change;
use crate::layout::{Amendment, Bookmark, Replay};
use crate::parser::feed::Feed;
use crate::parser::queue::Ahead;
use crate::parser::repair::{Class, Cursor, Window};
use crate::parser::stacks::Step;
use crate::source::Span;
use crate::tables::TokenKind;
use crate::tree::Tree;

pub(super) struct Input<'i, 'a, 'h> {
    feed: &'i mut Feed<'a, 'h>,
    tree: &'i mut Tree<'a>,
    /// The last token that was taken, if the layout can be amended at it.
    taken: Option<u32>,
    /// From view 1 on.
    views: Vec<View>,
    /// The views by their parent, their token's index and their amendment.
    known: BTreeMap<(u32, u32, Amendment), u32>,
    /// The work spent on layout, in the search's steps.
    pub steps: usize,
}

/// The input as another view has it, up to a token at which the layout is amended.
struct View {
    parent: u32,
    /// That token's index in the arrays.
    amended: u32,
    bookmark: Bookmark,
    replay: Replay,
    /// The place in the window of the first of `tokens`.
    first: u32,
    /// A layout token has the index of the next token that has width.
    tokens: Vec<Ahead>,
    /// How far down the queue the replay has come.
    distance: usize,
}

impl<'i, 'a, 'h> Input<'i, 'a, 'h> {
    pub fn new(feed: &'i mut Feed<'a, 'h>, tree: &'i mut Tree<'a>, floor: u32) -> Self {
        let last = feed.queue.taken_end().checked_sub(1);
        let mut taken = None;
        if let (Some(layout), Some(last)) = (&mut feed.layout, last) {
            layout.bookmark = layout.bookmark.moved_to(last, tree);
            let has_width = !tree.tokens.span(last as usize).is_empty();
            taken =
                (has_width && last >= floor && layout.bookmark.reaches(last, tree)).then_some(last);
        }
        Input { feed, tree, taken, views: Vec::new(), known: BTreeMap::new(), steps: 0 }
    }

    #[inline]
    fn token(&mut self, at: Cursor) -> Ahead {
        match at.view {
            0 => self.feed.peek(at.index as usize, self.tree),
            _ => self.replayed(at),
        }
    }

    fn replayed(&mut self, mut at: Cursor) -> Ahead {
        while at.view > 0 && at.index < self.views[at.view as usize - 1].first {
            at.view = self.views[at.view as usize - 1].parent;
        }
        let Some(view) = self.views.get_mut((at.view as usize).wrapping_sub(1)) else {
            return self.token(at);
        };
        loop {
            let wanted = view.tokens.get((at.index - view.first) as usize);
            if let Some(&token) =
                wanted.or(view.tokens.last().filter(|it| it.kind == TokenKind::END))
            {
                return token;
            }
            let next = self.feed.peek(view.distance, self.tree);
            (view.distance, self.steps) = (view.distance + 1, self.steps + 1);
            let made = |kind| view.tokens.push(Ahead { kind, ..next });
            if next.kind == TokenKind::END {
                view.replay.finish(self.tree, made);
            } else if next.index > view.amended && Replay::takes(next.index as usize, self.tree) {
                view.replay.feed_until(next.index as usize + 1, self.tree, made);
            } else {
                continue;
            }
            view.tokens.push(next);
        }
    }

    /// Where a token lies in the tree's text. One that has no text is at the next one's start.
    fn span(&self, token: Ahead) -> Span {
        let (tokens, index) = (&self.tree.tokens, token.index as usize);
        match token.kind == TokenKind::END || is_layout(token, self.tree) {
            true => Span::at(tokens.arrays.start(index) as usize),
            false => tokens.span(index),
        }
    }

    /// Where the last token before a place ends.
    fn end_before(&mut self, at: Cursor) -> usize {
        for index in (0..at.index).rev() {
            let token = self.token(Cursor { index, ..at });
            if !is_layout(token, self.tree) {
                return self.span(token).end;
            }
        }
        self.tree.tokens.arrays.start(self.feed.queue.taken_end() as usize) as usize
    }

    /// Where a token would be typed: right after the one before, unless it begins a line or block.
    pub fn insertion_point(&mut self, at: Cursor) -> usize {
        let before = match at.index.checked_sub(1) {
            Some(index) => Some(self.token(Cursor { index, ..at }).kind),
            None => self.feed.queue.taken_end().checked_sub(1).map(|it| self.tree.token(it).kind()),
        };
        let (next, guide) = (self.token(at), self.tree.language().guide());
        match before.is_none_or(|kind| guide.class(kind) == Class::Layout) {
            true => self.span(next).start,
            false => self.end_before(at),
        }
    }

    /// The view in which a token of this kind is skipped at a place, or inserted there.
    fn view_after(&mut self, at: Cursor, kind: TokenKind, is_skipped: bool) -> u32 {
        let Some(layout) = &self.feed.layout else { return at.view };
        let mut amendment = layout.bookmark.amendment_for(kind, is_skipped);
        if amendment == Amendment::default() {
            return at.view;
        }
        let Some((amended, first)) = self.anchor(at, is_skipped) else { return at.view };
        let mut parent = at.view;
        if let Some(view) = self.view(parent).filter(|view| view.amended >= amended) {
            if view.amended > amended {
                return at.view;
            }
            amendment.nesting += view.bookmark.amendment.nesting;
            amendment.disowns_block |= view.bookmark.amendment.disowns_block;
            parent = view.parent;
        }
        if amendment == Amendment::default() {
            return parent;
        }
        if let Some(&known) = self.known.get(&(parent, amended, amendment)) {
            return known;
        }
        let root = self.feed.layout.as_ref().map(|layout| &layout.bookmark);
        let from =
            self.view(parent).map(|view| &view.bookmark).or(root).expect("there is a layout");
        let mut bookmark = from.moved_to(amended, self.tree);
        bookmark.amendment = amendment;
        let replay = bookmark.replay(self.tree);
        let (tokens, distance) = (Vec::new(), self.feed.queue.distance_to(amended));
        self.views.push(View { parent, amended, bookmark, replay, first, tokens, distance });
        self.known.insert((parent, amended, amendment), self.views.len() as u32);
        self.steps += first as usize;
        self.views.len() as u32
    }

    fn view(&self, id: u32) -> Option<&View> {
        self.views.get((id as usize).wrapping_sub(1))
    }

    /// The index of the token with width that an edit at a place belongs to, and the place after it.
    fn anchor(&mut self, at: Cursor, is_skipped: bool) -> Option<(u32, u32)> {
        if !is_skipped && at.index == 0 && self.taken.is_some() {
            return Some((self.taken?, 0));
        }
        for index in at.index.saturating_sub(u32::from(!is_skipped)).. {
            let token = self.token(Cursor { index, ..at });
            if token.kind == TokenKind::END {
                break;
            } else if !self.span(token).is_empty() {
                let layout = self.feed.layout.as_ref()?;
                let is_reached = layout.bookmark.reaches(token.index, self.tree);
                return is_reached.then_some((token.index, index + 1));
            }
        }
        None
    }

    /// Makes the queue the view that `steps` lead to, and says what they change.
    pub fn adopt(&mut self, steps: &[Step], error_at: u32) -> Vec<Change> {
        let (mut at, mut changes) = (Cursor::default(), Vec::new());
        for step in steps {
            let is_at_error = at.index == error_at;
            match *step {
                Step::Reduce { .. } => {}
                Step::Shift { .. } => at = at.next(),
                Step::Skip => {
                    let token = self.token(at);
                    let (kind, span) = (token.kind, self.span(token));
                    changes.push(Change { kind, span, is_skip: true, is_at_error });
                    at = self.after_skipping(at);
                }
                Step::Insert { kind, .. } => {
                    let span = Span::at(self.insertion_point(at));
                    changes.push(Change { kind, span, is_skip: false, is_at_error });
                    at = self.after_inserting(at, kind);
                }
            }
        }
        let lineage = std::iter::successors(self.view(at.view), |view| self.view(view.parent));
        let mut amended: Vec<Bookmark> = lineage.map(|view| view.bookmark.clone()).collect();
        amended.reverse();
        if let Some(layout) = self.feed.layout.as_mut().filter(|_| !amended.is_empty()) {
            let queue = &mut self.feed.queue;
            let has_ended = queue.distance_to_end().is_some();
            let first = layout.amend(&amended, has_ended, self.tree);
            queue.truncate(first as u32);
            queue.extend(&self.tree.tokens, first, self.tree.language(), has_ended);
            self.steps += (self.tree.tokens.len() - first) / 4;
        }
        changes
    }
}

fn is_layout(token: Ahead, tree: &Tree<'_>) -> bool {
    tree.language().guide().class(token.kind) == Class::Layout
}

impl Window for Input<'_, '_, '_> {
    #[inline]
    fn kind(&mut self, at: Cursor) -> TokenKind {
        self.token(at).kind
    }

    fn starts_line(&mut self, at: Cursor) -> bool {
        let (token, end) = (self.token(at), self.end_before(at));
        self.tree.bytes().get(end..self.span(token).start).is_some_and(|gap| gap.contains(&b'\n'))
    }

    fn text(&mut self, at: Cursor) -> &[u8] {
        let token = self.token(at);
        &self.tree.bytes()[self.span(token)]
    }

    fn after_inserting(&mut self, at: Cursor, kind: TokenKind) -> Cursor {
        Cursor { view: self.view_after(at, kind, false), ..at }
    }

    fn after_skipping(&mut self, at: Cursor) -> Cursor {
        let kind = self.kind(at);
        Cursor { view: self.view_after(at, kind, true), ..at.next() }
    }
}
