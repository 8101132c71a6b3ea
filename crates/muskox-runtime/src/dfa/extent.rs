//! From the text that the DFA matched to the token: trailing context is cut off, and an opener
//! is followed to its closer.

use super::closer::Closer;
use super::walk::{Candidate, Supply, Walker};
use crate::tables::{DfaStateId, Extent};

/// Where a token ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TokenEnd {
    pub end: usize,
    /// If the input ended before the token's closer, the end of its opener.
    pub unclosed_opener: Option<usize>,
}

impl Walker<'_> {
    #[inline]
    pub(crate) fn token_end<S: Supply>(
        self,
        supply: &mut S,
        start: usize,
        Candidate { rule, end }: Candidate,
    ) -> Result<TokenEnd, S::Unknown> {
        let closed = |end| TokenEnd { end, unclosed_opener: None };
        let up_to = |closer_end: Option<usize>, supply: &S| match closer_end {
            Some(end) => closed(end),
            None => TokenEnd { end: supply.bytes().len(), unclosed_opener: Some(end) },
        };
        Ok(match self.tables.rules[rule.index()].extent {
            Extent::Whole => closed(end),
            Extent::KeepFirst { bytes } => closed(end.min(start.saturating_add(bytes as usize))),
            Extent::DropLast { bytes } => closed(start.max(end.saturating_sub(bytes as usize))),
            Extent::Split { head, reversed_tail } => {
                closed(start + self.split(&supply.bytes()[start..end], head, reversed_tail))
            }
            Extent::Nested { open, close } => {
                up_to(self.closer_end(supply, end, open, close)?, supply)
            }
            Extent::Labelled {
                before,
                reversed_rest,
                label,
                reversed_after,
                close_before,
                close_after,
                at_line_end,
                ..
            } => {
                let opener = &supply.bytes()[start..end];
                let rest = &opener[self.split(opener, before, reversed_rest)..];
                let label = &rest[..self.split(rest, label, reversed_after)];
                let closer = Closer::new(self.dfa, close_before, label, close_after, at_line_end);
                up_to(closer.find(supply, end)?, supply)
            }
            Extent::Unclosed { open } => {
                let opener = self.probe(supply, open, start)?;
                TokenEnd { end, unclosed_opener: Some(opener.unwrap_or(start)) }
            }
        })
    }

    /// The length of the longest head of `matched` that leaves a whole tail.
    fn split(self, matched: &[u8], head: DfaStateId, reversed_tail: DfaStateId) -> usize {
        let accepts = |state| self.dfa.facts(state).winner.is_some();
        let mut state = head;
        let mut is_head = vec![accepts(state)];
        is_head.extend(matched.iter().map(|&byte| {
            state = self.dfa.next(state, byte);
            accepts(state)
        }));
        let (mut state, mut length) = (reversed_tail, matched.len());
        while length > 0 && !(is_head[length] && accepts(state)) {
            length -= 1;
            state = self.dfa.next(state, matched[length]);
        }
        length
    }

    /// The end of the closer that pairs with the opener before `offset`.
    fn closer_end<S: Supply>(
        self,
        supply: &mut S,
        mut offset: usize,
        open: DfaStateId,
        close: DfaStateId,
    ) -> Result<Option<usize>, S::Unknown> {
        let starts = |state, byte| self.dfa.next(state, byte) != DfaStateId::DEAD;
        let mut depth = 1_usize;
        while depth > 0 {
            let rest = supply.bytes()[offset..].iter();
            offset += rest.take_while(|&&byte| !starts(open, byte) && !starts(close, byte)).count();
            if supply.byte(offset)?.is_none() {
                return Ok(None);
            } else if let Some(end) = self.probe(supply, close, offset)? {
                (offset, depth) = (end, depth - 1);
            } else if let Some(end) = self.probe(supply, open, offset)? {
                (offset, depth) = (end, depth + 1);
            } else {
                offset += 1;
            }
        }
        Ok(Some(offset))
    }

    /// The end of the longest match of an opener or a closer at `start`.
    pub(super) fn probe<S: Supply>(
        self,
        supply: &mut S,
        from: DfaStateId,
        start: usize,
    ) -> Result<Option<usize>, S::Unknown> {
        let walked = self.last_accept(supply, from, start, &mut Default::default())?;
        Ok(walked.best.map(|best| best.end))
    }
}
