//! The semantics that build a tree.

use super::queue::Ahead;
use crate::lr::Semantics;
use crate::schema::Head;
use crate::tables::TokenKind;
use crate::tree::Record;

/// Where a symbol on the stack begins in the tree's arrays.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SymbolStart {
    pub token: u32,
    pub node: u32,
}

/// Holds by value all that the loop changes, so that it stays in registers.
pub(super) struct Builder<'b> {
    pub queue: &'b [Ahead],
    pub next: usize,
    pub nodes: Vec<Record>,
}

impl Semantics for Builder<'_> {
    type Start = SymbolStart;

    #[inline(always)]
    fn lookahead(&self) -> TokenKind {
        self.queue[self.next].kind
    }

    #[inline(always)]
    fn start(&self) -> SymbolStart {
        SymbolStart { token: self.queue[self.next].index, node: self.nodes.len() as u32 }
    }

    #[inline(always)]
    fn shift(&mut self, count: usize) {
        self.next += count;
    }

    #[inline(always)]
    fn read(&mut self) -> bool {
        false
    }

    #[inline(always)]
    fn reduce(&mut self, head: Head, _: usize, first: SymbolStart) -> bool {
        if head.kind != Head::NONE {
            let end_token = self.queue[self.next - 1].index.wrapping_add(1);
            let (first_token, first_descendant) = (first.token, first.node);
            self.nodes.push(Record { head, first_token, end_token, first_descendant });
        }
        true
    }
}
