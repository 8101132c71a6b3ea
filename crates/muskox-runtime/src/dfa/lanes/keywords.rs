//! Finds a large set of keywords in a DFA, so that they can be looked up after the walk and the
//! lanes' table stays in the cache.
//!
//! The stored DFA spells every keyword out. Most of those states act just as the state inside a
//! name does, but for the kind that they accept. They are merged into that state, the *host*, and
//! a hash of the names then restores the kinds. The hash knows only ASCII, so a keyword that is
//! spelt otherwise, as `ſelect` may be, runs into a trap.

use super::keyword_hash::{Keyword, KeywordHash};
use crate::dfa::dense::Dfa;
use crate::tables::{DfaStateId, Extent, Mode, Tables, TokenKind};

/// With fewer states of keywords than this, the rows in use are few enough as they are.
const WORTHWHILE_STATES: usize = 700;
/// More letters than this in all the keywords means that they are really some other pattern.
const MOST_LETTERS: usize = 100_000;
const LONGEST_KEYWORD: usize = 64;

pub(super) struct Keywords {
    pub host: DfaStateId,
    pub hash: KeywordHash,
    /// By state. The host itself is not merged.
    is_merged: Vec<bool>,
    /// By class: whether a merged state moves on it otherwise than the host.
    differs: Vec<bool>,
    /// By state: whether it accepts a keyword that is merged, or can lead to one that does.
    leads_to_keyword: Vec<bool>,
}

impl Keywords {
    /// The keywords of `mode`, whose states are `states`, if it is worth looking them up.
    pub fn find(tables: &Tables, dfa: &Dfa, mode: &Mode, states: &[DfaStateId]) -> Option<Self> {
        if states.len() < WORTHWHILE_STATES || mode.start != mode.line_start {
            return None;
        }
        let plain_kind = |state: DfaStateId| {
            let rule = &tables.lexer.rules[dfa.facts(state).winner?.index()];
            let is_plain = rule.commands.is_empty() && rule.extent == Extent::Whole;
            let ends_alike = tables.lexer.states[state.index()].accepts_at_end.is_empty();
            (is_plain && ends_alike).then_some(rule.kind)
        };
        let mut arrivals = vec![0_usize; dfa.state_count()];
        states.iter().flat_map(|&state| dfa.row(state)).for_each(|to| arrivals[to.index()] += 1);
        let loops = states.iter().copied().filter(|&state| dfa.row(state).contains(&state));
        let host = loops.max_by_key(|state| arrivals[state.index()])?;
        let name = plain_kind(host)?;

        let is_merged = like_host(dfa, host, states, |state| plain_kind(state).is_some());
        if is_merged.iter().filter(|&&is_merged| is_merged).count() < WORTHWHILE_STATES {
            return None;
        }
        let mut differs = vec![false; dfa.row(host).len()];
        for &state in states.iter().filter(|state| is_merged[state.index()]) {
            for ((differs, own), hosts) in differs.iter_mut().zip(dfa.row(state)).zip(dfa.row(host))
            {
                *differs |= own != hosts;
            }
        }
        let keyword_kind = |state: DfaStateId| {
            plain_kind(state).filter(|&kind| is_merged[state.index()] && kind != name)
        };
        let mut leads_to_keyword = vec![false; dfa.state_count()];
        grow(&mut leads_to_keyword, states, |leads, state| {
            keyword_kind(state).is_some() || dfa.row(state).iter().any(|to| leads[to.index()])
        });
        let spellings = spell(dfa, mode.start, &leads_to_keyword, keyword_kind)?;
        let hash = KeywordHash::new(name, &spellings)?;
        Some(Keywords { host, hash, is_merged, differs, leads_to_keyword })
    }

    /// The state that stands for `state`.
    pub fn merged(&self, state: DfaStateId) -> DfaStateId {
        if self.is_merged[state.index()] { self.host } else { state }
    }

    /// Whether this move could be part of a keyword that the hash does not know. The keyword may
    /// come to a merged state only later, by ASCII, as `écrire` does beside `état-civil`.
    pub fn needs_trap(&self, dfa: &Dfa, state: DfaStateId, byte: u8) -> bool {
        let is_ambiguous = state == self.host && self.differs[dfa.class(byte)];
        !byte.is_ascii() && (is_ambiguous || self.leads_to_keyword[dfa.next(state, byte).index()])
    }
}

/// By state: whether on ASCII it stays in the name wherever `host` does, and leaves it as it does.
fn like_host(
    dfa: &Dfa,
    host: DfaStateId,
    states: &[DfaStateId],
    accepts: impl Fn(DfaStateId) -> bool,
) -> Vec<bool> {
    let mut classes: Vec<usize> = (0..128).map(|byte| dfa.class(byte)).collect();
    classes.sort_unstable();
    classes.dedup();
    let mut is_merged = vec![false; dfa.state_count()];
    grow(&mut is_merged, states, |is_merged, state| {
        let agrees = |&class: &usize| {
            let (own, hosts) = (dfa.row(state)[class], dfa.row(host)[class]);
            own == hosts || hosts == host && is_merged[own.index()]
        };
        state != host && accepts(state) && classes.iter().all(agrees)
    });
    is_merged
}

/// Adds to `set` each state that `belongs`, until there is none left to add.
fn grow(set: &mut [bool], states: &[DfaStateId], belongs: impl Fn(&[bool], DfaStateId) -> bool) {
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        // The farthest first, since a state belongs for the sake of its successors.
        for &state in states.iter().rev() {
            if !set[state.index()] && belongs(set, state) {
                (set[state.index()], has_grown) = (true, true);
            }
        }
    }
}

/// Every ASCII text that leads to a keyword's state, unless there are too many.
fn spell(
    dfa: &Dfa,
    start: DfaStateId,
    leads_to_keyword: &[bool],
    kind_of: impl Fn(DfaStateId) -> Option<TokenKind>,
) -> Option<Vec<Keyword>> {
    let (mut keywords, mut letters) = (Vec::new(), 0);
    let mut paths = vec![(start, Keyword::default())];
    while let Some((state, prefix)) = paths.pop() {
        for byte in (0..128_u8).filter(|&byte| leads_to_keyword[dfa.next(state, byte).index()]) {
            let next = dfa.next(state, byte);
            let is_caseless = byte.is_ascii_alphabetic() && dfa.next(state, byte ^ 0x20) == next;
            if is_caseless && byte.is_ascii_uppercase() {
                continue;
            }
            let longer = prefix.followed_by(byte, is_caseless);
            letters += 1;
            if letters > MOST_LETTERS || longer.len() > LONGEST_KEYWORD {
                return None;
            }
            keywords.extend(kind_of(next).map(|kind| longer.of_kind(kind)));
            paths.push((next, longer));
        }
    }
    Some(keywords)
}
