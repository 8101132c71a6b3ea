//! The table that the lanes walk: one mode's DFA with the restart fused in.
//!
//! Where a state accepts and has no move on a byte, its entry is the start state's move on that
//! byte, marked with the token that just ended. Where the table cannot tell what ended, the mark is
//! a trap. Rows are 256 wide, because byte classes cost a load and 15% of the speed.
//!
//! Every entry names a row of its own table. The unchecked loads rest on that alone.

use super::keyword_hash::KeywordHash;
use super::keywords::Keywords;
use super::marks::{MarkMeanings, NONE, TRAP};
use crate::dfa::dense::Dfa;
use crate::dfa::exits::Exits;
use crate::tables::{DfaStateId, Extent, LexRuleId, Mode, Tables, TokenKind};
use crate::tokens::Arrays;

/// The rows before those of the DFA's states: a token's start in a line, and at a line's start.
const START_ROWS: usize = 2;

/// The next row times 256, plus a mark.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry(u32);

impl Entry {
    pub fn start(at_line_start: bool) -> Entry {
        Entry::new(usize::from(at_line_start), NONE)
    }

    fn new(row: usize, mark: u8) -> Entry {
        Entry((row as u32) << 8 | u32::from(mark))
    }

    /// With `mark`, unless the entry is a trap.
    fn marked(self, mark: u8) -> Entry {
        Entry(self.0 | u32::from(mark))
    }

    #[inline]
    fn row(self) -> usize {
        (self.0 >> 8) as usize
    }

    #[inline]
    pub fn mark(self) -> u8 {
        self.0 as u8
    }

    /// All of it, with the mark in the low byte.
    #[cfg(target_arch = "x86_64")]
    #[inline]
    pub fn bits(self) -> u32 {
        self.0
    }

    #[inline]
    fn index(self, byte: u8) -> usize {
        (self.0 & !0xFF | u32::from(byte)) as usize
    }
}

#[derive(Debug)]
pub(crate) struct LaneTable {
    entries: Vec<Entry>,
    rows: Vec<Row>,
    pub(crate) marks: MarkMeanings,
    keywords: Option<KeywordHash>,
    pub(super) mode: Mode,
}

#[derive(Clone, Copy, Debug)]
struct Row {
    mark_at_end: u8,
    exits: Option<Exits>,
}

impl LaneTable {
    pub fn new(tables: &Tables, dfa: &Dfa, mode: &Mode) -> LaneTable {
        let mut states = reachable(dfa, mode, |state| state);
        let keywords = Keywords::find(tables, dfa, mode, &states);
        let merged = |state| keywords.as_ref().map_or(state, |found| found.merged(state));
        if keywords.is_some() {
            states = reachable(dfa, mode, merged);
        }
        let winners = states.iter().filter_map(|&state| dfa.facts(state).winner);
        let marks = MarkMeanings::new(tables, winners, keywords.is_some());
        let mut row_of = vec![0; dfa.state_count()];
        for (index, state) in states.iter().enumerate() {
            row_of[state.index()] = START_ROWS + index;
        }
        // The entry for a move inside a token, or `otherwise` if there is none.
        let step = |state, byte, otherwise: Entry| {
            let entry = match dfa.next(state, byte) {
                DfaStateId::DEAD => otherwise,
                next => Entry::new(row_of[merged(next).index()], NONE),
            };
            let is_unsure = keywords.as_ref().is_some_and(|all| all.needs_trap(dfa, state, byte));
            entry.marked(if is_unsure { TRAP } else { NONE })
        };

        let healing = healing_rows(dfa, &states);
        let [in_line, at_line_start] = [mode.start, mode.line_start].map(|start| {
            by_byte(|byte| step(start, byte, Entry::new(healing[dfa.class(byte)], TRAP)))
        });
        let at_either = by_byte(|byte| {
            let is_same = dfa.next(mode.start, byte) == dfa.next(mode.line_start, byte);
            in_line[usize::from(byte)].marked(if is_same { NONE } else { TRAP })
        });

        let mut entries = Vec::with_capacity((START_ROWS + states.len()) * 256);
        entries.extend(in_line.iter().chain(&at_line_start));
        let mut rows = vec![Row { mark_at_end: TRAP, exits: None }; START_ROWS];
        let arrivals = arrivals(dfa, mode, &states, merged);
        for &state in &states {
            let facts = dfa.facts(state);
            let is_whole =
                |rule: &LexRuleId| tables.lexer.rules[rule.index()].extent == Extent::Whole;
            let mark = facts.winner.filter(is_whole).map_or(TRAP, |rule| marks.of_rule(rule));
            let restarts = match arrivals[state.index()] {
                Arrivals { by_newline: false, .. } => &in_line,
                Arrivals { by_other: false, .. } => &at_line_start,
                _ => &at_either,
            };
            entries.extend(by_byte(|byte| {
                step(state, byte, restarts[usize::from(byte)].marked(mark))
            }));
            let is_plain_at_end = tables.lexer.states[state.index()].accepts_at_end.is_empty();
            let mark_at_end = if is_plain_at_end { mark } else { TRAP };
            let stands_for_others = keywords.as_ref().is_some_and(|found| found.host == state);
            rows.push(Row { mark_at_end, exits: facts.exits.filter(|_| !stands_for_others) });
        }
        assert!(entries.iter().all(|entry| entry.row() < rows.len()));
        assert_eq!(entries.len(), rows.len() * 256);
        let keywords = keywords.map(|found| found.hash);
        LaneTable { entries, rows, marks, keywords, mode: mode.clone() }
    }

    #[inline]
    pub(super) fn next(&self, entry: Entry, byte: u8) -> Entry {
        self.entries[entry.index(byte)]
    }

    /// Like [`next`](Self::next), with no check.
    ///
    /// # Safety
    /// `entry` is a start, or came from this table.
    #[inline(always)]
    pub(super) unsafe fn next_unchecked(&self, entry: Entry, byte: u8) -> Entry {
        // SAFETY: `new` checked that every entry's row is in the table, and rows are 256 wide.
        unsafe { *self.entries.get_unchecked(entry.index(byte)) }
    }

    /// Walks one lane, and appends tokens up to the first that is not plain. If that has commands,
    /// returns its rule and its end in `text`. The ends in `out` count from `bias`.
    #[inline]
    pub(crate) fn walk_alone(
        &self,
        text: &[u8],
        at_line_start: bool,
        bias: u32,
        out: &mut Arrays,
    ) -> Option<(LexRuleId, usize)> {
        if self.marks.codes().is_some() {
            return None;
        }
        out.kinds.reserve(text.len());
        out.ends.reserve(text.len());
        let (kinds, ends) = (out.kinds.spare_capacity_mut(), out.ends.spare_capacity_mut());
        let (mut entry, mut count, mut special) = (Entry::start(at_line_start), 0, None);
        for (offset, &byte) in text.iter().enumerate() {
            entry = self.next(entry, byte);
            if MarkMeanings::is_special(entry.mark()) {
                special = self.marks.rule_of(entry.mark().into()).map(|rule| (rule, offset));
                break;
            }
            kinds[count].write(TokenKind(entry.mark().into()));
            ends[count].write(bias.wrapping_add(offset as u32));
            count += usize::from(entry.mark() != NONE);
        }
        // SAFETY: `count` entries of each have been written.
        unsafe {
            out.kinds.set_len(out.kinds.len() + count);
            out.ends.set_len(out.ends.len() + count);
        }
        special
    }

    #[inline]
    pub(super) fn exits(&self, entry: Entry) -> Option<Exits> {
        self.rows[entry.row()].exits
    }

    /// The mark for the token that the end of input ends.
    pub(super) fn mark_at_end(&self, entry: Entry) -> u8 {
        self.rows[entry.row()].mark_at_end
    }

    /// Turns the marks of some tokens into their codes. `ends` count from `bias` at `text`'s start.
    pub(super) fn translate(
        &self,
        engine: super::Engine,
        text: &[u8],
        bias: u32,
        codes: &mut [TokenKind],
        ends: &[u32],
    ) {
        let Some(meanings) = self.marks.codes() else { return };
        codes.iter_mut().for_each(|mark| mark.0 = meanings[usize::from(mark.0 as u8)]);
        if let Some(keywords) = &self.keywords {
            keywords.look_up(engine, text, bias, codes, ends);
        }
    }
}

fn by_byte(entry: impl Fn(u8) -> Entry) -> [Entry; 256] {
    std::array::from_fn(|byte| entry(byte as u8))
}

/// The states that a token of `mode` can be in after its first byte, the nearest first.
fn reachable(dfa: &Dfa, mode: &Mode, merged: impl Fn(DfaStateId) -> DfaStateId) -> Vec<DfaStateId> {
    let mut is_seen = vec![false; dfa.state_count()];
    is_seen[DfaStateId::DEAD.index()] = true;
    let (mut states, mut done) = (vec![mode.start, mode.line_start], 0);
    while let Some(&state) = states.get(done) {
        let targets = dfa.row(state).iter().map(|&target| merged(target));
        states.extend(
            targets.filter(|target| !std::mem::replace(&mut is_seen[target.index()], true)),
        );
        done += 1;
    }
    states.split_off(START_ROWS)
}

/// For each class, the row in which to go on when such a byte can start no token.
///
/// The lane has probably guessed wrong and is inside a string or a comment, so this is the state
/// with the widest loop on that class. Otherwise a lane never recovers on minified JSON.
fn healing_rows(dfa: &Dfa, states: &[DfaStateId]) -> Vec<usize> {
    let mut best = vec![(0, 0); dfa.row(DfaStateId::DEAD).len()];
    for (index, &state) in states.iter().enumerate() {
        if dfa.row(state).contains(&state) {
            let width = (0..=255).filter(|&byte| dfa.next(state, byte) == state).count();
            for (best, &next) in best.iter_mut().zip(dfa.row(state)) {
                if next == state && width > best.0 {
                    *best = (width, START_ROWS + index);
                }
            }
        }
    }
    best.into_iter().map(|(_, row)| row).collect()
}

/// The bytes that lead to a state, and so whether the token after it starts a line.
#[derive(Clone, Copy, Default)]
struct Arrivals {
    by_newline: bool,
    by_other: bool,
}

fn arrivals(
    dfa: &Dfa,
    mode: &Mode,
    states: &[DfaStateId],
    merged: impl Fn(DfaStateId) -> DfaStateId,
) -> Vec<Arrivals> {
    let mut arrivals = vec![Arrivals::default(); dfa.state_count()];
    if mode.start != mode.line_start {
        for &state in states.iter().chain([&mode.start, &mode.line_start]) {
            for byte in 0..=255 {
                let arrival = &mut arrivals[merged(dfa.next(state, byte)).index()];
                *(if byte == b'\n' { &mut arrival.by_newline } else { &mut arrival.by_other }) =
                    true;
            }
        }
    }
    arrivals
}
