//! The moves that readings have made, shared among them, and the choice between those that tie.
//!
//! A history is a rope of moves. Where two readings come to the same stack, its history becomes
//! *either* of theirs. Both start from one configuration, so the first move in which they differ
//! is a choice, and the lower rank wins. That is settled only for the winner, at the end, since
//! until then a third reading may join them.

use super::moves::Move;

/// So many ropes are compared in the time of one step of the graph.
const COMPARISONS_PER_STEP: usize = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct HistoryId(u32);

impl HistoryId {
    pub const EMPTY: HistoryId = HistoryId(0);
}

/// The priority of a move among those that one configuration allows. The lowest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Priority {
    pub terminal: u16,
    pub action: u16,
    pub is_split: bool,
}

#[derive(Clone, Copy)]
enum Rope {
    Empty,
    Move(Move, Priority),
    Then(HistoryId, HistoryId),
    /// Once it is settled, the winner is the first.
    Either(HistoryId, HistoryId),
}

/// The ties that a parse has met, in the order of the text.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Ties {
    pub count: usize,
    /// The number of one that is to go to its loser, so that a tool can show both readings.
    pub overturned: Option<usize>,
}

#[derive(Default)]
pub(super) struct Histories {
    ropes: Vec<Rope>,
    has_ties: bool,
    /// Whether a move at a `split` loses to any other, whatever their priorities.
    pub prefers_unmarked: bool,
    /// By rope, its number of moves, once it is settled.
    lengths: Vec<Option<u32>>,
    pending: Vec<HistoryId>,
}

impl Histories {
    pub fn clear(&mut self) {
        self.ropes.clear();
        self.ropes.push(Rope::Empty);
        self.has_ties = false;
        self.prefers_unmarked = false;
    }

    #[inline]
    fn add(&mut self, rope: Rope) -> HistoryId {
        self.ropes.push(rope);
        HistoryId(self.ropes.len() as u32 - 1)
    }

    #[inline]
    pub fn single(&mut self, only: Move, rank: Priority) -> HistoryId {
        self.add(Rope::Move(only, rank))
    }

    #[inline]
    pub fn then(&mut self, first: HistoryId, second: HistoryId) -> HistoryId {
        if first == HistoryId::EMPTY { second } else { self.add(Rope::Then(first, second)) }
    }

    /// The same moves under an id of their own, which can be [widened](Self::widen).
    #[inline]
    pub fn copy(&mut self, history: HistoryId) -> HistoryId {
        self.add(Rope::Then(HistoryId::EMPTY, history))
    }

    /// Makes `other` an alternative to `history`, for all that refers to it.
    pub fn widen(&mut self, history: HistoryId, other: HistoryId) {
        let own = self.add(self.ropes[history.0 as usize]);
        self.ropes[history.0 as usize] = Rope::Either(own, other);
        self.has_ties = true;
    }

    pub fn either(&mut self, one: HistoryId, other: HistoryId) -> HistoryId {
        self.has_ties = true;
        self.add(Rope::Either(one, other))
    }

    /// Appends the moves of the best reading in `history`, and returns the steps that it took. It
    /// appends none if that would be over `limit`.
    pub fn write_best(
        &mut self,
        history: HistoryId,
        limit: usize,
        ties: &mut Ties,
        out: &mut Vec<Move>,
    ) -> Option<usize> {
        let steps = if self.has_ties { self.settle(history, limit)? } else { 0 };
        self.pending.push(history);
        while let Some(id) = self.pending.pop() {
            match self.ropes[id.0 as usize] {
                Rope::Empty => {}
                Rope::Move(only, _) => out.push(only),
                Rope::Then(first, second) => self.pending.extend([second, first]),
                Rope::Either(winner, loser) => {
                    let is_overturned = ties.overturned == Some(ties.count);
                    self.pending.push(if is_overturned { loser } else { winner });
                    ties.count += 1;
                }
            }
        }
        Some(steps)
    }

    /// Settles every tie in `history`, the inner ones first. Each may take a walk over the passage.
    fn settle(&mut self, history: HistoryId, limit: usize) -> Option<usize> {
        self.lengths.clear();
        self.lengths.resize(self.ropes.len(), None);
        let mut work = 0;
        let mut sides = [Vec::new(), Vec::new()];
        self.pending.push(history);
        while let Some(&id) = self.pending.last() {
            let rope = self.ropes[id.0 as usize];
            let length = match rope {
                _ if self.length(id).is_some() => self.length(id),
                Rope::Empty => Some(0),
                Rope::Move(..) => Some(1),
                Rope::Then(a, b) | Rope::Either(a, b) => {
                    let (Some(first), Some(second)) = (self.length(a), self.length(b)) else {
                        self.pending.extend([a, b]);
                        continue;
                    };
                    if matches!(rope, Rope::Then(..)) {
                        Some(first.saturating_add(second))
                    } else if self.beats(b, a, &mut sides, &mut work) {
                        self.ropes[id.0 as usize] = Rope::Either(b, a);
                        Some(second)
                    } else {
                        Some(first)
                    }
                }
            };
            self.lengths[id.0 as usize] = length;
            self.pending.pop();
            if work / COMPARISONS_PER_STEP > limit {
                self.pending.clear();
                return None;
            }
        }
        Some(work / COMPARISONS_PER_STEP)
    }

    fn length(&self, id: HistoryId) -> Option<u32> {
        self.lengths[id.0 as usize]
    }

    /// Whether `one` has the lower rank at the first move in which it differs from `other`. The
    /// longer side is opened first, so that what the two share is met whole and passed at once.
    fn beats(
        &self,
        one: HistoryId,
        other: HistoryId,
        [ours, theirs]: &mut [Vec<HistoryId>; 2],
        work: &mut usize,
    ) -> bool {
        ours.splice(.., [one]);
        theirs.splice(.., [other]);
        while let (Some(&a), Some(&b)) = (ours.last(), theirs.last()) {
            *work += 1;
            let side = match (self.ropes[a.0 as usize], self.ropes[b.0 as usize]) {
                (Rope::Move(_, first), Rope::Move(_, second)) if first != second => {
                    let order = |it: Priority| (self.prefers_unmarked && it.is_split, it);
                    return order(first) < order(second);
                }
                (Rope::Move(..), Rope::Move(..)) => None,
                _ if a == b => None,
                (Rope::Move(..), _) => Some(&mut *theirs),
                (_, Rope::Move(..)) => Some(&mut *ours),
                _ if self.length(a) >= self.length(b) => Some(&mut *ours),
                _ => Some(&mut *theirs),
            };
            match side {
                Some(side) => self.open(side),
                None => {
                    ours.pop();
                    theirs.pop();
                }
            }
        }
        false
    }

    /// Replaces the rope on top of `side` by its parts.
    fn open(&self, side: &mut Vec<HistoryId>) {
        match side.pop().map(|id| self.ropes[id.0 as usize]) {
            Some(Rope::Then(first, second)) => side.extend([second, first]),
            Some(Rope::Either(winner, _)) => side.push(winner),
            Some(Rope::Empty | Rope::Move(..)) | None => {}
        }
    }
}
