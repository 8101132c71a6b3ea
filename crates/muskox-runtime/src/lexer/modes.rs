//! The stack of modes. Each remembers where it was entered, for the message if it is never left.

use std::hash::{Hash, Hasher};

use crate::shared_stack::SharedStack;
use crate::source::Location;
use crate::tables::ModeId;

#[derive(Clone, Copy, Debug, Default, Eq)]
pub(crate) struct Entered {
    pub mode: ModeId,
    pub at: Option<Location>,
}

/// Where a mode was entered has no bearing on the tokens that follow.
impl PartialEq for Entered {
    fn eq(&self, other: &Self) -> bool {
        self.mode == other.mode
    }
}

impl Hash for Entered {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.mode.hash(state);
    }
}

/// The modes at one moment, in a form that is cheap to copy and to compare.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ModeSnapshot {
    pub current: Entered,
    saved: SharedStack<Entered>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Modes {
    pub current: Entered,
    pub saved: Vec<Entered>,
    /// The modes from each offset on, for a lexer that may go back. Otherwise it is empty.
    history: Vec<(usize, ModeSnapshot)>,
}

impl Modes {
    #[inline]
    pub fn begin(&mut self, mode: ModeId, at: Location) {
        self.current = Entered { mode, at: Some(at) };
        self.note_change(at);
    }

    #[inline]
    pub fn push(&mut self, mode: ModeId, at: Location) {
        self.saved.push(self.current);
        self.begin(mode, at);
    }

    /// Returns `false`, and changes nothing, if no mode is saved.
    #[inline]
    pub fn pop(&mut self, at: Location) -> bool {
        let Some(saved) = self.saved.pop() else { return false };
        self.current = saved;
        self.note_change(at);
        true
    }

    pub fn entrances(&self) -> impl Iterator<Item = Location> {
        self.saved.iter().chain([&self.current]).filter_map(|entered| entered.at)
    }

    /// Where the current mode was entered, if another waits for its end.
    pub fn pushed_at(&self) -> Option<Location> {
        self.current.at.filter(|_| !self.saved.is_empty())
    }

    /// Remembers every change from now on.
    pub fn keep_history(&mut self) {
        let mut saved = SharedStack::default();
        self.saved.iter().for_each(|&entered| saved.push(entered));
        self.history = vec![(0, ModeSnapshot { current: self.current, saved })];
    }

    #[inline]
    fn note_change(&mut self, at: Location) {
        if !self.history.is_empty() {
            self.record(at.span.end);
        }
    }

    #[inline(never)]
    fn record(&mut self, offset: usize) {
        let mut saved = self.at(usize::MAX).saved.clone();
        if saved.depth() > self.saved.len() {
            saved.pop();
        } else if let Some(&entered) = self.saved.get(saved.depth()) {
            saved.push(entered);
        }
        self.history.push((offset, ModeSnapshot { current: self.current, saved }));
    }

    /// The modes in which the token at `offset` was lexed. There is a history.
    pub fn at(&self, offset: usize) -> &ModeSnapshot {
        &self.history[self.history.partition_point(|&(since, _)| since <= offset) - 1].1
    }

    /// Forgets the changes after `offset`, and takes on `modes` there. There is a history.
    pub fn restore(&mut self, offset: usize, modes: ModeSnapshot) {
        let shared = modes.saved.shared_depth(&self.at(usize::MAX).saved);
        self.saved.truncate(shared);
        self.saved.extend(modes.saved.iter().take(modes.saved.depth() - shared));
        self.saved[shared..].reverse();
        self.current = modes.current;
        self.history.truncate(self.history.partition_point(|&(since, _)| since < offset));
        self.history.push((if self.history.is_empty() { 0 } else { offset }, modes));
    }
}
