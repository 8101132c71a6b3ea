//! What is worked out about a tree when it is first asked for: parents, the flawed tokens and
//! the owners of comments.
//!
//! A rule's hook may ask while the tree is still growing. What it caused to be worked out is then
//! extended before each later hook, so a parse pays for it once.

use std::sync::OnceLock;

use super::owners::Owned;
use super::{Record, Tree};
use crate::tables::TokenKind;
use crate::tokens::flags;

#[derive(Clone, Default)]
pub(super) struct Derived {
    /// By node. A node with no parent has itself.
    parents: OnceLock<Vec<u32>>,
    /// The missing, skipped and unmatched tokens.
    flaws: OnceLock<Vec<u32>>,
    /// The tokens before this index are as they were when `flaws` was brought up to date.
    settled_tokens: u32,
    comments: OnceLock<Vec<Owned>>,
}

impl Tree<'_> {
    /// The node at `index` and all its ancestors, hidden ones too.
    pub(super) fn ancestry(&self, index: u32) -> impl Iterator<Item = u32> {
        let parents = self.derived.parents.get_or_init(|| {
            let mut parents = Vec::new();
            extend_parents(&mut parents, &self.nodes);
            parents
        });
        let parent = |&index: &u32| Some(parents[index as usize]).filter(|&up| up != index);
        std::iter::successors(Some(index), parent)
    }

    pub(super) fn has_flaw_among(&self, first: u32, end: u32) -> bool {
        let flaws = self.derived.flaws.get_or_init(|| flaws_from(0, self.tokens.kinds()).collect());
        flaws.get(flaws.partition_point(|&flaw| flaw < first)).is_some_and(|&flaw| flaw < end)
    }

    pub(super) fn owned_comments(&self) -> &[Owned] {
        self.derived.comments.get_or_init(|| self.find_owners())
    }

    /// Brings what has been worked out up to date with a tree whose tokens before `taken_end` have
    /// been parsed.
    #[inline]
    pub(crate) fn extend_derived(&mut self, taken_end: u32) {
        let Derived { parents, flaws, settled_tokens, comments } = &mut self.derived;
        comments.take();
        if let Some(parents) = parents.get_mut() {
            extend_parents(parents, &self.nodes);
        }
        if let Some(flaws) = flaws.get_mut() {
            flaws.truncate(flaws.partition_point(|flaw| flaw < settled_tokens));
            flaws.extend(flaws_from(*settled_tokens, &self.tokens.kinds()[..taken_end as usize]));
        }
        *settled_tokens = taken_end;
    }

    /// Removes the nodes from `node` on, which are whole subtrees over the tokens from `token` on.
    pub(crate) fn truncate(&mut self, node: u32, token: u32) {
        self.nodes.truncate(node as usize);
        if let Some(parents) = self.derived.parents.get_mut() {
            parents.truncate(node as usize);
        }
        self.derived.settled_tokens = self.derived.settled_tokens.min(token);
    }

    pub(crate) fn forget_derived(&mut self) {
        self.derived = Derived::default();
    }
}

fn flaws_from(first: u32, kinds: &[TokenKind]) -> impl Iterator<Item = u32> {
    let tokens = (first..).zip(kinds.get(first as usize..).unwrap_or_default());
    tokens.filter(|&(_, &code)| flags::is_flawed(code)).map(|(index, _)| index)
}

/// Adds the nodes that `parents` lacks.
fn extend_parents(parents: &mut Vec<u32>, nodes: &[Record]) {
    let first = parents.len();
    parents.extend(first as u32..nodes.len() as u32);
    for (parent, record) in (first as u32..).zip(&nodes[first..]) {
        let mut end = parent;
        while end > record.first_descendant {
            parents[end as usize - 1] = parent;
            end = nodes[end as usize - 1].first_descendant;
        }
    }
    // A list is as deep as it is long, so its items go straight to its outermost node.
    for index in (first..parents.len()).rev() {
        let parent = parents[index] as usize;
        let above = parents[parent];
        if nodes[parent].head.is_hidden() && nodes[above as usize].head.is_hidden() {
            parents[index] = above;
        }
    }
}
