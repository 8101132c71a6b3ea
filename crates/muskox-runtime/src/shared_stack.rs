//! A stack whose copies share their items, so that a copy takes constant time at any depth.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub(crate) struct SharedStack<T>(Option<Arc<Cell<T>>>);

struct Cell<T> {
    item: T,
    depth: usize,
    below: SharedStack<T>,
}

impl<T> SharedStack<T> {
    #[inline]
    pub fn depth(&self) -> usize {
        self.0.as_ref().map_or(0, |cell| cell.depth)
    }

    #[inline]
    pub fn top(&self) -> Option<&T> {
        self.0.as_ref().map(|cell| &cell.item)
    }

    /// The items, the top one first.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.tails().filter_map(SharedStack::top)
    }

    pub fn push(&mut self, item: T) {
        let below = std::mem::take(self);
        self.0 = Some(Arc::new(Cell { item, depth: below.depth() + 1, below }));
    }

    /// How many items at the bottom the two have from a common original.
    pub fn shared_depth(&self, other: &Self) -> usize {
        let depth = self.depth().min(other.depth());
        let ours = self.tails().skip(self.depth() - depth);
        let theirs = other.tails().skip(other.depth() - depth);
        ours.zip(theirs).find(|(a, b)| a.is(b)).map_or(0, |(shared, _)| shared.depth())
    }

    /// The stack itself, then without its top, and so on to the empty one.
    fn tails(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |stack| stack.0.as_ref().map(|cell| &cell.below))
    }

    fn is(&self, other: &Self) -> bool {
        self.0.as_ref().map(Arc::as_ptr) == other.0.as_ref().map(Arc::as_ptr)
    }
}

impl<T: Copy> SharedStack<T> {
    pub fn pop(&mut self) -> Option<T> {
        let cell = self.0.take()?;
        *self = cell.below.clone();
        Some(cell.item)
    }

    pub fn pop_if(&mut self, is_wanted: impl FnOnce(&T) -> bool) -> Option<T> {
        if self.top().is_some_and(is_wanted) { self.pop() } else { None }
    }
}

impl<T> Default for SharedStack<T> {
    fn default() -> Self {
        SharedStack(None)
    }
}

impl<T> Clone for SharedStack<T> {
    fn clone(&self) -> Self {
        SharedStack(self.0.clone())
    }
}

/// In a loop, since the stack can be as deep as the input is long.
impl<T> Drop for SharedStack<T> {
    fn drop(&mut self) {
        while let Some(mut cell) = self.0.take().and_then(Arc::into_inner) {
            self.0 = cell.below.0.take();
        }
    }
}

/// It compares only what the two do not share.
impl<T: PartialEq> PartialEq for SharedStack<T> {
    fn eq(&self, other: &Self) -> bool {
        let mut apart = self.tails().zip(other.tails()).take_while(|(a, b)| !a.is(b));
        self.depth() == other.depth() && apart.all(|(a, b)| a.top() == b.top())
    }
}

impl<T: Eq> Eq for SharedStack<T> {}

impl<T: Hash> Hash for SharedStack<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.depth(), self.top()).hash(state);
    }
}

impl<T: fmt::Debug> fmt::Debug for SharedStack<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::SharedStack;

    #[test]
    fn copies_share_a_bottom_of_any_depth() {
        let mut original = SharedStack::default();
        (0..1_000_000).for_each(|item| original.push(item));
        let mut copy = original.clone();
        assert_eq!(copy.pop(), Some(999_999));
        assert_ne!(copy.depth(), original.depth());
        copy.push(999_999);
        assert!(copy == original);
        assert_eq!(copy.shared_depth(&original), 999_999);
    }
}
