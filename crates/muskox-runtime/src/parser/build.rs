//! The semantics that build a tree.

#![allow(unsafe_code, reason = "an inner loop")]

use std::hint::select_unpredictable;
use std::mem::MaybeUninit;

use super::queue::{Ahead, Queue};
use crate::lr::{Entry, Key, Semantics};
use crate::schema::Head;
use crate::tree::Record;

/// Where a symbol on the stack begins in the tree's arrays.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(8))]
pub(crate) struct SymbolStart {
    pub token: u32,
    pub node: u32,
}

/// Holds by value all that the loop changes, so that it stays in registers.
pub(super) struct Builder<'b> {
    /// There is one more than can be taken, so that it can be loaded before the shift is certain.
    queue: &'b [Ahead],
    /// The place in `queue` of the token that was taken last.
    taken: usize,
    /// The next token's kind, or else the terminal that it is to be read as.
    pub lookahead: Key,
    /// The room for all the nodes, of which the first `node_count` have been written.
    nodes: &'b mut [MaybeUninit<Record>],
    node_count: usize,
}

/// Lets `work` take tokens from `queue` and add to `nodes`. There is room for at least one.
#[inline(always)]
pub(super) fn build<T>(
    queue: &mut Queue,
    nodes: &mut Vec<Record>,
    work: impl FnOnce(&mut Builder<'_>) -> T,
) -> T {
    let (tokens, next) = queue.lend();
    nodes.reserve(1);
    let node_count = nodes.len();
    // SAFETY: a record needs no dropping, so this only makes all the room spare.
    unsafe { nodes.set_len(0) };
    let mut builder = Builder {
        queue: tokens,
        taken: *next - 1,
        lookahead: Key::of_lookahead(tokens[*next].kind),
        nodes: nodes.spare_capacity_mut(),
        node_count,
    };
    let result = work(&mut builder);
    *next = builder.taken + 1;
    let node_count = builder.node_count;
    // SAFETY: the first were there before, and `add_node` counts a node only once it is written.
    unsafe { nodes.set_len(node_count) };
    result
}

impl Semantics for Builder<'_> {
    type Start = SymbolStart;

    #[inline(always)]
    fn lookahead(&self) -> Key {
        self.lookahead
    }

    #[inline(always)]
    fn has_room(&self) -> bool {
        self.node_count < self.nodes.len()
    }

    #[inline(always)]
    fn start(&self) -> SymbolStart {
        SymbolStart { token: self.window()[1].index, node: self.node_count as u32 }
    }

    #[inline(always)]
    fn shift(&mut self, count: usize) {
        let following = Key::of_lookahead(self.window()[2].kind);
        self.lookahead = select_unpredictable(count == 0, self.lookahead, following);
        self.taken += count;
    }

    #[inline(always)]
    fn read(&mut self) -> bool {
        false
    }

    #[inline(always)]
    fn reduce(&mut self, head: Head, _: usize, first: SymbolStart) -> bool {
        self.add_node(head, first, head.kind != Head::NONE);
        true
    }

    #[inline(always)]
    fn complete(&mut self, entry: &Entry, first: SymbolStart) -> bool {
        self.add_node(entry.head, first, entry.builds);
        true
    }
}

impl Builder<'_> {
    /// The token that was taken last, and the two after it.
    #[inline(always)]
    fn window(&self) -> &[Ahead; 3] {
        self.queue[self.taken..].first_chunk().expect("the queue has room after its last token")
    }

    /// To write a node and not count it costs less than to guess whether there is one.
    #[inline(always)]
    fn add_node(&mut self, head: Head, first: SymbolStart, counts: bool) {
        let end_token = self.queue[self.taken].index.wrapping_add(1);
        let (first_token, first_descendant) = (first.token, first.node);
        let record = Record { head, first_token, end_token, first_descendant };
        self.nodes[self.node_count].write(record);
        self.node_count += usize::from(counts);
    }
}
