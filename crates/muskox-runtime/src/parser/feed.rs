//! Brings tokens into the tree's arrays and the queue, a batch at a time and no sooner than the
//! parser needs them.

use std::sync::Arc;

use super::own_tokens::OwnTokens;
use super::queue::{Ahead, Queue};
use crate::hooks::Hooks;
use crate::layout::ArrayLayout;
use crate::lexer::{BLOCK, MARGIN, Scanner};
use crate::memory;
use crate::tables::TokenKind;
use crate::tokens::Arrays;
use crate::tree::Tree;

/// For this much text the room is a guess, and after that a forecast.
const GUESSED_LENGTH: usize = 512 << 10;

pub(crate) struct Feed<'a, 'h> {
    pub scanner: Scanner<'a>,
    pub hooks: &'h mut dyn Hooks,
    pub layout: Option<ArrayLayout>,
    pub own_tokens: Option<OwnTokens<'h>>,
    pub queue: Queue,
    /// Whether the tree's text is put together from the batches, as it is for includes and streams.
    is_spliced: bool,
    /// The offset from which to estimate the tree's size again.
    next_forecast: usize,
}

impl<'a, 'h> Feed<'a, 'h> {
    pub fn new(mut scanner: Scanner<'a>, hooks: &'h mut dyn Hooks, tree: &mut Tree<'a>) -> Self {
        let queue = Queue::new(scanner.language.parse_table().pending());
        let whole = scanner.keep_whole_text();
        let is_spliced = whole.is_none();
        scanner.messages.damaged = Some(Vec::new());
        tree.text = whole.unwrap_or_default();
        let guess = tree.text.len().min(GUESSED_LENGTH);
        let tokens = guess.min(guess / 4 + BLOCK) + MARGIN;
        tree.tokens.arrays.kinds.reserve(tokens);
        tree.tokens.arrays.ends.reserve(tokens);
        tree.nodes.reserve(guess / 8);
        Feed {
            scanner,
            hooks,
            layout: None,
            own_tokens: None,
            queue,
            is_spliced,
            next_forecast: GUESSED_LENGTH / 4,
        }
    }

    /// The token `distance` after the next, read now if need be. Past the last it is the end.
    pub fn peek(&mut self, distance: usize, tree: &mut Tree<'a>) -> Ahead {
        loop {
            match self.queue.get(distance) {
                Some(token) => return token,
                None => self.read(tree),
            }
        }
    }

    /// Reads a batch, which may be all trivia.
    pub fn read(&mut self, tree: &mut Tree<'a>) {
        let (mut first, start) = (tree.tokens.len(), tree.tokens.end() as usize);
        if start >= self.next_forecast {
            self.make_room(start, tree);
        }
        let covered = match &mut self.own_tokens {
            None => self.scanner.read_batch(&mut tree.tokens, self.hooks),
            Some(own) => own.read(&mut tree.tokens, &mut self.scanner),
        };
        if let Some(value) = self.scanner.value.take().filter(|_| first < tree.tokens.len()) {
            tree.values.push((tree.tokens.span(first), Arc::from(value)));
        }
        let text = covered.map(|covered| self.scanner.bytes(covered));
        if self.is_spliced || tree.tokens.is_spliced() {
            if !std::mem::replace(&mut self.is_spliced, true) {
                tree.text = tree.text.as_bytes()[..start].to_vec().into();
            }
            tree.text.edit(|all| all.extend(text.unwrap_or_default()));
        }
        let (language, mut hooked_end) = (self.scanner.language, first + 1);
        if let Some(layout) = &mut self.layout {
            let count = tree.tokens.len();
            first = layout.insert(&mut tree.tokens, first, text, language);
            hooked_end += tree.tokens.len() - count;
        }
        self.queue.hooked_end = hooked_end as u32;
        self.queue.extend(&tree.tokens, first, language, covered.is_none());
    }

    /// Makes room for the whole tree, judging by the text up to `offset`. Room that is never used
    /// costs only addresses, so it is generous.
    fn make_room(&mut self, offset: usize, tree: &mut Tree<'a>) {
        let (length, Arrays { kinds, ends }) = (tree.text.len(), &mut tree.tokens.arrays);
        let foreseen = |count: usize| count.saturating_mul(length.div_ceil(offset));
        if foreseen(kinds.len()) + BLOCK > kinds.capacity() {
            let total = foreseen(kinds.len()).saturating_mul(2).min(length) + BLOCK;
            memory::expect(kinds, total);
            memory::expect(ends, total);
        }
        let nodes = foreseen(tree.nodes.len());
        if nodes > tree.nodes.capacity() {
            memory::expect(&mut tree.nodes, nodes.saturating_mul(2));
        }
        self.next_forecast = offset.saturating_mul(4);
    }

    /// Makes tokens of no width the next ones, at `index` in the arrays.
    pub fn insert(&mut self, index: u32, codes: &[TokenKind], tree: &mut Tree<'a>) {
        self.queue.insert(index, codes, &mut tree.tokens);
        self.layout.iter_mut().for_each(|layout| layout.note_insertion(codes.len()));
    }

    /// Makes the next batch all the text that is left of the current source, as trivia.
    pub fn abandon(&mut self) {
        self.own_tokens.iter_mut().for_each(OwnTokens::abandon);
        self.scanner.abandon();
    }

    /// Problems of layout wait for the end of the parse, since a repair can undo them.
    pub fn report_layout(&mut self, tree: &Tree<'a>) {
        for problem in self.layout.iter_mut().flat_map(|it| it.take_problems(&tree.tokens)) {
            self.scanner.report(problem);
        }
    }
}
