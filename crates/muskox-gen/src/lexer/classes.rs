//! Turns a class of characters into the smallest deterministic automaton over its UTF-8.

use std::collections::HashMap;

use regex_syntax::hir::ClassUnicode;
use regex_syntax::utf8::{Utf8Sequence, Utf8Sequences};

use super::dfa::Move;

/// An acyclic automaton that reads one character. It starts in its last state and ends in its
/// first, and every move leads to an earlier state.
pub(super) struct Fragment {
    pub states: Vec<Vec<Move<usize>>>,
}

impl Fragment {
    pub fn new(class: &ClassUnicode) -> Self {
        let encode = |range: &regex_syntax::hir::ClassUnicodeRange| {
            Utf8Sequences::new(range.start(), range.end())
        };
        let sequences: Vec<_> = class.iter().flat_map(encode).collect();
        let mut fragment = Fragment { states: vec![Vec::new()] };
        fragment.add(&sequences, 0, &mut HashMap::new());
        fragment
    }

    /// The state that reads what `sequences` have after `depth` bytes, up to which they are equal.
    fn add(
        &mut self,
        sequences: &[Utf8Sequence],
        depth: usize,
        known: &mut HashMap<Vec<Move<usize>>, usize>,
    ) -> usize {
        let range = |sequence: &Utf8Sequence| sequence.as_slice()[depth];
        let mut moves = Vec::new();
        for alike in sequences.chunk_by(|a, b| range(a) == range(b)) {
            let is_last = alike[0].len() == depth + 1;
            let target = if is_last { 0 } else { self.add(alike, depth + 1, known) };
            moves.push(Move { first: range(&alike[0]).start, last: range(&alike[0]).end, target });
        }
        *known.entry(moves).or_insert_with_key(|moves| {
            self.states.push(moves.clone());
            self.states.len() - 1
        })
    }

    /// The automaton that reads the same bytes backwards. It is not deterministic.
    pub fn reversed(&self) -> Self {
        let last = self.states.len() - 1;
        let mut states = vec![Vec::new(); self.states.len()];
        for (source, moves) in self.states.iter().enumerate() {
            for step in moves {
                states[last - step.target].push(step.to(last - source));
            }
        }
        Fragment { states }
    }
}
