//! Finds the first closer that repeats its opener's label, in one pass over the text.
//!
//! A closer is a pattern, the label's text, and another pattern. All three are followed from every
//! offset at once: a pattern as a set of the DFA's states, and the text as by Knuth, Morris and
//! Pratt (1977). So the time is linear, however long the label and however often it nearly matches.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::dense::Dfa;
use super::walk::Supply;
use crate::tables::DfaStateId;

pub(super) struct Closer<'d> {
    before: Walks<'d>,
    label: Label,
    after: Walks<'d>,
    at_line_end: bool,
}

impl<'d> Closer<'d> {
    pub fn new(
        dfa: &'d Dfa,
        before: DfaStateId,
        label: &[u8],
        after: DfaStateId,
        at_line_end: bool,
    ) -> Self {
        let walks = |start| Walks { dfa, start, states: SmallVec::new() };
        Closer { before: walks(before), label: Label::new(label), after: walks(after), at_line_end }
    }

    /// The first offset at which a closer ends that begins at `offset` or later.
    #[inline(never)]
    pub fn find<S: Supply>(
        mut self,
        supply: &mut S,
        mut offset: usize,
    ) -> Result<Option<usize>, S::Unknown> {
        // Where the label may begin, and has not yet had the time to end.
        let mut label_starts = VecDeque::new();
        loop {
            if self.before.states.is_empty()
                && label_starts.is_empty()
                && self.after.states.is_empty()
            {
                offset += self.before.skip(&supply.bytes()[offset..]);
            }
            self.before.begin();
            if self.before.accepts() {
                label_starts.push_back(offset);
            }
            if label_starts.front().is_some_and(|start| start + self.label.text.len() == offset) {
                label_starts.pop_front();
                if self.label.is_complete() {
                    self.after.begin();
                }
            }
            if self.after.accepts() && (!self.at_line_end || is_line_end(supply, offset)?) {
                return Ok(Some(offset));
            }
            let Some(byte) = supply.byte(offset)? else { return Ok(None) };
            self.before.step(byte);
            self.label.step(byte);
            self.after.step(byte);
            offset += 1;
        }
    }
}

fn is_line_end<S: Supply>(supply: &mut S, offset: usize) -> Result<bool, S::Unknown> {
    Ok(match supply.byte(offset)? {
        None | Some(b'\n') => true,
        Some(b'\r') => supply.byte(offset + 1)? == Some(b'\n'),
        Some(_) => false,
    })
}

/// The walks of one pattern that are still alive, wherever they began.
struct Walks<'d> {
    dfa: &'d Dfa,
    start: DfaStateId,
    states: SmallVec<[DfaStateId; 8]>,
}

impl Walks<'_> {
    fn begin(&mut self) {
        self.states.push(self.start);
    }

    fn is_match(&self, state: DfaStateId) -> bool {
        self.dfa.facts(state).winner.is_some()
    }

    fn accepts(&self) -> bool {
        self.states.iter().any(|&state| self.is_match(state))
    }

    fn step(&mut self, byte: u8) {
        self.states.iter_mut().for_each(|state| *state = self.dfa.next(*state, byte));
        self.states.retain(|state| *state != DfaStateId::DEAD);
        self.states.sort_unstable();
        self.states.dedup();
    }

    /// How many of the first bytes of `text` no match can begin at.
    fn skip(&self, text: &[u8]) -> usize {
        if self.is_match(self.start) {
            return 0;
        }
        text.iter().take_while(|&&byte| self.dfa.next(self.start, byte) == DfaStateId::DEAD).count()
    }
}

/// A text, and how much of it the latest bytes spell.
struct Label {
    text: SmallVec<[u8; 16]>,
    /// For each length of its start, the longest shorter start that also ends there.
    borders: SmallVec<[usize; 16]>,
    matched: usize,
}

impl Label {
    fn new(text: &[u8]) -> Label {
        let mut label = Label { text: text.into(), borders: [0, 0][..].into(), matched: 0 };
        for &byte in text.iter().skip(1) {
            label.step(byte);
            label.borders.push(label.matched);
        }
        Label { matched: 0, ..label }
    }

    fn is_complete(&self) -> bool {
        self.matched == self.text.len()
    }

    fn step(&mut self, byte: u8) {
        while self.matched > 0 && self.text.get(self.matched) != Some(&byte) {
            self.matched = self.borders[self.matched];
        }
        self.matched += usize::from(self.text.get(self.matched) == Some(&byte));
    }
}
