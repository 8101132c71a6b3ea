//! The plain longest-match walk: one token, one byte at a time. Every other path gives its tokens.
//!
//! Backing up stays linear because the walk remembers pairs of a state and an offset from which
//! nothing can match (Reps, "Maximal-munch tokenization in linear time", 1998).

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use smallvec::SmallVec;

use super::dense::Dfa;
use crate::source::Span;
use crate::tables::{DfaStateId, LexRuleId, LexerTables};

type Ranked = SmallVec<[(Rank, Candidate); 8]>;

/// Text that may be only the start of the input.
pub(crate) trait Supply {
    /// The reason why it cannot say whether the input goes on.
    type Unknown;

    fn bytes(&self) -> &[u8];

    /// Makes `bytes` longer, or returns `false` at the end of input.
    fn extend(&mut self) -> Result<bool, Self::Unknown>;

    /// The byte at `offset`, unless the input ends before it.
    fn byte(&mut self, offset: usize) -> Result<Option<u8>, Self::Unknown> {
        while offset >= self.bytes().len() && self.extend()? {}
        Ok(self.bytes().get(offset).copied())
    }
}

/// A rule, and where its match ends, trailing context included.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    pub rule: LexRuleId,
    pub end: usize,
}

/// How good a match is. The greater one wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    end: usize,
    needs_end_of_input: bool,
    rule: Reverse<LexRuleId>,
}

/// How a walk ended.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walked {
    pub best: Option<Candidate>,
    /// The offset of the byte that the DFA could not take, or of the end of input.
    pub stuck_at: usize,
}

/// The pairs of an offset and a state from which nothing matches, in one source.
#[derive(Debug, Default)]
pub(crate) struct Failures {
    /// Only offsets that are multiples of `SPACING`: a walk then repeats few steps, and this is
    /// small beside the text. Each has the offset at which a walk from it gets stuck, so that a
    /// walk which stops here can still name the cause.
    pairs: BTreeMap<(usize, DfaStateId), usize>,
    /// No pair lies at or past this offset.
    frontier: usize,
}

impl Failures {
    const SPACING: usize = 16;

    pub fn clear(&mut self) {
        *self = Failures::default();
    }
}

/// Walks the DFA of one lexer.
#[derive(Clone, Copy)]
pub(crate) struct Walker<'a> {
    pub dfa: &'a Dfa,
    pub tables: &'a LexerTables,
}

impl Walker<'_> {
    /// Finds the longest match at `start`, and reads no further than it must to be certain.
    #[inline]
    pub(crate) fn longest<S: Supply>(
        self,
        supply: &mut S,
        from: DfaStateId,
        start: usize,
        failures: &mut Failures,
    ) -> Result<Walked, S::Unknown> {
        let mut walked = self.last_accept(supply, from, start, failures)?;
        if let Some(best) = walked.best
            && self.opener(best.rule).is_some()
            && self.has_rivals(&supply.bytes()[start..best.end], from)
        {
            walked.best = self.longest_up_to(supply, from, start, best.end)?.pop();
        }
        Ok(walked)
    }

    fn opener(self, rule: LexRuleId) -> Option<DfaStateId> {
        self.tables.rules[rule.index()].extent.opener()
    }

    /// Whether the state after `matched` lists more rules than one.
    fn has_rivals(self, matched: &[u8], from: DfaStateId) -> bool {
        let state = matched.iter().fold(from, |state, &byte| self.dfa.next(state, byte));
        let state = &self.tables.states[state.index()];
        state.accepts.len() + state.accepts_at_end.len() > 1
    }

    /// The first rule of the last state that accepts.
    #[inline]
    pub(super) fn last_accept<S: Supply>(
        self,
        supply: &mut S,
        from: DfaStateId,
        start: usize,
        failures: &mut Failures,
    ) -> Result<Walked, S::Unknown> {
        self.last_accept_noting(supply, from, start, failures, |_, _| ())
    }

    /// The same, and gives `note` each state that accepts, with its offset. Where a state stays the
    /// same, it may be given only at the end.
    #[inline]
    fn last_accept_noting<S: Supply>(
        self,
        supply: &mut S,
        from: DfaStateId,
        start: usize,
        failures: &mut Failures,
        mut note: impl FnMut(DfaStateId, usize),
    ) -> Result<Walked, S::Unknown> {
        let (mut state, mut offset, mut best) = (from, start, None);
        let stuck_at = 'walk: loop {
            let text = supply.bytes();
            while let Some(&byte) = text.get(offset) {
                state = self.dfa.next(state, byte);
                if state == DfaStateId::DEAD {
                    break 'walk offset;
                }
                offset += 1;
                let facts = self.dfa.facts(state);
                if offset < failures.frontier {
                    if offset % Failures::SPACING == 0
                        && let Some(&stuck_at) = failures.pairs.get(&(offset, state))
                    {
                        break 'walk stuck_at;
                    }
                } else if let Some(exits) = facts.exits {
                    offset += exits.skip(&text[offset..]);
                }
                if let Some(rule) = facts.winner {
                    best = Some(Candidate { rule, end: offset });
                    note(state, offset);
                }
            }
            if self.dfa.facts(state).is_certain {
                break offset;
            }
            if !supply.extend()? {
                let at_end = self.tables.states[state.index()].accepts_at_end.first();
                let at_end = at_end.filter(|_| offset > start);
                best = at_end.map(|&rule| Candidate { rule, end: offset }).or(best);
                break offset;
            }
        };
        let matched = best.map_or(start, |best| best.end);
        if offset - matched > 2 * Failures::SPACING {
            self.remember(&supply.bytes()[..offset], from, start, matched, stuck_at, failures);
        }
        Ok(Walked { best, stuck_at })
    }

    /// Notes the states of a walk over `text` that matched nothing after `matched`.
    #[cold]
    fn remember(
        self,
        text: &[u8],
        from: DfaStateId,
        start: usize,
        matched: usize,
        stuck_at: usize,
        to: &mut Failures,
    ) {
        if start >= to.frontier {
            to.clear();
        }
        let mut state = from;
        for (offset, &byte) in (start + 1..).zip(&text[start..]) {
            state = self.dfa.next(state, byte);
            if offset > matched && offset % Failures::SPACING == 0 {
                to.pairs.insert((offset, state), stuck_at);
            }
        }
        to.frontier = to.frontier.max(text.len() + 1);
    }

    /// Every match at `start`, the best one last: by length and then by rule, as flex's REJECT
    /// tries them, or the other way round where the first match wins.
    pub(crate) fn candidates<S: Supply>(
        self,
        supply: &mut S,
        from: DfaStateId,
        start: usize,
    ) -> Result<Vec<Candidate>, S::Unknown> {
        let mut found = Ranked::new();
        self.for_each_match(supply, (from, start), usize::MAX, |_, _| true, |it| found.push(it))?;
        Ok(self.in_order(supply, start, found)?.collect())
    }

    /// The same with only the longest match of each rule. It remembers where nothing matches, as
    /// [`longest`](Self::longest) does.
    pub(crate) fn longest_of_each_rule<S: Supply>(
        self,
        supply: &mut S,
        from: DfaStateId,
        start: usize,
        failures: &mut Failures,
    ) -> Result<SmallVec<[Candidate; 8]>, S::Unknown> {
        let mut accepting = SmallVec::<[(DfaStateId, usize); 16]>::new();
        let note = |state, end| match accepting.last_mut() {
            Some(last) if last.0 == state => last.1 = end,
            _ => accepting.push((state, end)),
        };
        let Some(last) = self.last_accept_noting(supply, from, start, failures, note)?.best else {
            return Ok(SmallVec::new());
        };
        if last.end == supply.bytes().len() {
            // Some rules match only at the end of input.
            return self.longest_up_to(supply, from, start, last.end);
        }
        let mut found = Ranked::new();
        for &(state, end) in accepting.iter().rev() {
            for &rule in &self.tables.states[state.index()].accepts {
                if found.iter().all(|(_, longer)| longer.rule != rule) {
                    let rank = Rank { end, needs_end_of_input: false, rule: Reverse(rule) };
                    found.push((rank, Candidate { rule, end }));
                }
            }
        }
        found.reverse();
        Ok(self.in_order(supply, start, found)?.collect())
    }

    /// The same, where the DFA is known to accept nothing past `limit`.
    fn longest_up_to<S: Supply>(
        self,
        supply: &mut S,
        from: DfaStateId,
        start: usize,
        limit: usize,
    ) -> Result<SmallVec<[Candidate; 8]>, S::Unknown> {
        let mut found = Ranked::new();
        // While the state stays the same, each match is only a shorter one of the next.
        self.for_each_match(
            supply,
            (from, start),
            limit,
            |state, next| state != next,
            |it| {
                found.retain(|(_, shorter)| shorter.rule != it.1.rule);
                found.push(it);
            },
        )?;
        Ok(self.in_order(supply, start, found)?.collect())
    }

    /// Gives the matches up to `limit` in the order of their ranks. One that a further byte takes to
    /// the `next` state is given only if `is_wanted(state, next)`.
    #[inline]
    fn for_each_match<S: Supply>(
        self,
        supply: &mut S,
        (mut state, start): (DfaStateId, usize),
        limit: usize,
        is_wanted: impl Fn(DfaStateId, DfaStateId) -> bool,
        mut give: impl FnMut((Rank, Candidate)),
    ) -> Result<(), S::Unknown> {
        let mut add = |state: DfaStateId, end, needs_end_of_input| {
            let Some(state) = self.tables.states.get(state.index()).filter(|_| end > start) else {
                return;
            };
            let rules = if needs_end_of_input { &state.accepts_at_end } else { &state.accepts };
            for &rule in rules.iter().rev() {
                give((
                    Rank { end, needs_end_of_input, rule: Reverse(rule) },
                    Candidate { rule, end },
                ));
            }
        };
        let mut end = start;
        while state != DfaStateId::DEAD && !self.dfa.facts(state).is_certain && end <= limit {
            let Some(byte) = supply.byte(end)? else {
                add(state, end, false);
                add(state, end, true);
                return Ok(());
            };
            let next = self.dfa.next(state, byte);
            if is_wanted(state, next) {
                add(state, end, false);
            }
            (state, end) = (next, end + 1);
        }
        add(state, end, false);
        Ok(())
    }

    fn in_order<S: Supply>(
        self,
        supply: &mut S,
        start: usize,
        mut found: Ranked,
    ) -> Result<impl Iterator<Item = Candidate> + use<S>, S::Unknown> {
        if self.tables.first_match {
            found.sort_by_key(|(rank, _)| rank.rule);
        } else if found.iter().any(|(_, candidate)| self.opener(candidate.rule).is_some()) {
            self.rank_opened(supply, start, &mut found)?;
        }
        Ok(found.into_iter().map(|(_, candidate)| candidate))
    }

    /// Moves each rule of which the DFA matches only the opener to the place that its token earns.
    fn rank_opened<S: Supply>(
        self,
        supply: &mut S,
        start: usize,
        found: &mut Ranked,
    ) -> Result<(), S::Unknown> {
        let rules = found.iter().map(|(_, candidate)| candidate.rule);
        let opened: BTreeSet<_> = rules.filter(|&rule| self.opener(rule).is_some()).collect();
        found.retain(|(_, candidate)| !opened.contains(&candidate.rule));
        for rule in opened {
            if let Some(open) = self.opener(rule)
                && let Some(end) = self.probe(supply, open, start)?
            {
                let opener = Candidate { rule, end };
                let token = self.token_end(supply, start, opener)?;
                let needs_end_of_input = token.unclosed_opener.is_some();
                let rank = Rank { end: token.end, needs_end_of_input, rule: Reverse(rule) };
                let place = found.iter().position(|(other, _)| *other > rank);
                found.insert(place.unwrap_or(found.len()), (rank, opener));
            }
        }
        Ok(())
    }

    /// Where the error token at `start` ends: after one character, or one malformed sequence.
    pub(crate) fn unmatched_end<S: Supply>(
        self,
        supply: &mut S,
        start: usize,
    ) -> Result<usize, S::Unknown> {
        let mut end = start + 1;
        while self.tables.is_utf8
            && let Err(error) = str::from_utf8(&supply.bytes()[start..end])
        {
            match error.error_len() {
                Some(length) => return Ok(start + length),
                None if supply.byte(end)?.is_some() => end += 1,
                None => break,
            }
        }
        Ok(end)
    }

    /// The character that holds the byte at `offset`, reading characters from `start`.
    pub(crate) fn character_around<S: Supply>(
        self,
        supply: &mut S,
        start: usize,
        offset: usize,
    ) -> Result<Span, S::Unknown> {
        // UTF-8 finds its footing again within one character.
        let mut character = Span::at(start.max(offset.saturating_sub(3)));
        while character.end <= offset && supply.byte(character.end)?.is_some() {
            character = Span::new(character.end, self.unmatched_end(supply, character.end)?);
        }
        Ok(if character.end > offset { character } else { Span::at(offset) })
    }
}
