//! Many small sets of numbers in one allocation, and their closure under a relation.

use std::collections::{BTreeMap, BTreeSet};

/// The row `from` includes the row `to`, but for some bits.
pub struct BarringEdge<'b> {
    pub from: usize,
    pub to: usize,
    pub barred: &'b [u64],
}

/// Rows of bits, all of one width.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct BitRows {
    words_in_row: usize,
    words: Vec<u64>,
}

impl BitRows {
    pub fn new(rows: usize, width: usize) -> Self {
        let words_in_row = width.div_ceil(64);
        BitRows { words_in_row, words: vec![0; rows * words_in_row] }
    }

    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.words_in_row..][..self.words_in_row]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        &mut self.words[row * self.words_in_row..][..self.words_in_row]
    }

    pub fn insert(&mut self, row: usize, bit: usize) {
        self.row_mut(row)[bit / 64] |= 1 << (bit % 64);
    }

    pub fn contains(&self, row: usize, bit: usize) -> bool {
        self.row(row)[bit / 64] >> (bit % 64) & 1 == 1
    }

    /// Adds `bits` to a row, and says whether any was new.
    pub fn add(&mut self, row: usize, bits: &[u64]) -> bool {
        union(self.row_mut(row), bits)
    }

    /// Adds those of `bits` that are not `barred` to a row, and says whether any was new.
    pub fn add_unless(&mut self, row: usize, bits: &[u64], barred: &[u64]) -> bool {
        let mut new = 0;
        for ((target, bits), barred) in self.row_mut(row).iter_mut().zip(bits).zip(barred) {
            new |= bits & !barred & !*target;
            *target |= bits & !barred;
        }
        new != 0
    }

    /// Adds another row to a row, and says whether any bit was new.
    pub fn add_row(&mut self, row: usize, other: usize) -> bool {
        let mut new = 0;
        for word in 0..self.words_in_row {
            let bits = self.words[other * self.words_in_row + word];
            let target = &mut self.words[row * self.words_in_row + word];
            new |= bits & !*target;
            *target |= bits;
        }
        new != 0
    }

    /// Adds each row of `other` to the same row here, and says whether any bit was new.
    pub fn add_all(&mut self, other: &BitRows) -> bool {
        union(&mut self.words, &other.words)
    }

    /// Drops every bit that `other` lacks.
    pub fn retain(&mut self, other: &BitRows) {
        self.words.iter_mut().zip(&other.words).for_each(|(word, kept)| *word &= kept);
    }

    /// How many members all the rows have.
    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The members of a row, in rising order.
    pub fn ones(&self, row: usize) -> impl Iterator<Item = usize> {
        self.row(row).iter().enumerate().flat_map(|(index, &word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            let rests = rests.take_while(|&rest| rest != 0);
            rests.map(move |rest| index * 64 + rest.trailing_zeros() as usize)
        })
    }

    /// As [`close`](Self::close), with further edges that each hold some bits back.
    pub fn close_with_bars(&mut self, edges: &[Vec<u32>], barring: &[BarringEdge]) {
        self.close(edges);
        if barring.is_empty() {
            return;
        }
        // The rows of a cycle need not end up equal, so each growth is passed on by itself.
        let mut heirs = vec![Vec::new(); edges.len()];
        for (targets, from) in edges.iter().zip(0_u32..) {
            targets.iter().for_each(|&to| heirs[to as usize].push(from));
        }
        let mut barred_heirs: BTreeMap<usize, Vec<&BarringEdge>> = BTreeMap::new();
        barring.iter().for_each(|edge| barred_heirs.entry(edge.to).or_default().push(edge));
        let mut grown: BTreeSet<usize> = barred_heirs.keys().copied().collect();
        while let Some(row) = grown.pop_first() {
            let bits = self.row(row).to_vec();
            for heir in heirs[row].iter().map(|&heir| heir as usize) {
                grown.extend(self.add(heir, &bits).then_some(heir));
            }
            for edge in barred_heirs.get(&row).into_iter().flatten() {
                grown.extend(self.add_unless(edge.from, &bits, edge.barred).then_some(edge.from));
            }
        }
    }

    /// Adds to each row all the rows that `edges` lead to from it, in any number of steps.
    ///
    /// This is DeRemer and Pennello's `Digraph`: the rows of a strongly connected component end up
    /// equal, so each edge is followed once.
    pub fn close(&mut self, edges: &[Vec<u32>]) {
        const DONE: usize = usize::MAX;
        let mut low = vec![0; edges.len()];
        let mut open = Vec::new();
        // A row, its depth in `open`, and its next edge.
        let mut calls: Vec<(usize, usize, usize)> = Vec::new();
        for root in 0..edges.len() {
            let mut entered = (low[root] == 0).then_some(root);
            loop {
                if let Some(row) = entered.take() {
                    open.push(row);
                    low[row] = open.len();
                    calls.push((row, open.len(), 0));
                }
                let Some(&mut (row, depth, ref mut edge)) = calls.last_mut() else { break };
                match edges[row].get(*edge).map(|&next| next as usize) {
                    Some(next) if low[next] == 0 => entered = Some(next),
                    Some(next) => {
                        low[row] = low[row].min(low[next]);
                        self.add_row(row, next);
                        *edge += 1;
                    }
                    None => {
                        calls.pop();
                        if low[row] == depth {
                            for member in open.drain(depth - 1..) {
                                low[member] = DONE;
                                self.add_row(member, row);
                            }
                        }
                    }
                }
            }
        }
    }
}

fn union(target: &mut [u64], bits: &[u64]) -> bool {
    let mut new = 0;
    for (target, bits) in target.iter_mut().zip(bits) {
        new |= bits & !*target;
        *target |= bits;
    }
    new != 0
}
