//! What the 256 marks stand for.
//!
//! A compressed token has a 16-bit *code*. For most tokens that is the kind, and there is nothing
//! more to do. A *special* code stands for a rule with commands, or sends the token to the plain
//! walk. With few kinds the mark is the code; with many, marks are translated.

use crate::tables::{Extent, LexRuleId, Tables, TokenKind};

/// No token ends here.
pub(super) const NONE: u8 = 0;
/// A token ends here, and the plain walk must say what it is.
pub(super) const WALK: u8 = 254;
/// The marks since the last token, and some that follow, may be wrong.
pub(super) const TRAP: u8 = 255;

/// The most kinds that can be their own marks.
const DIRECT_KINDS: u8 = 192;
/// Added to a special mark to translate it. No such code is trivia.
const SPECIAL: u16 = TokenKind::LIMIT as u16;

#[derive(Debug)]
pub(crate) struct MarkMeanings {
    by_rule: Vec<u8>,
    special_rules: Box<[Option<LexRuleId>; 256]>,
    codes: Option<Box<[u16; 256]>>,
    /// A code below this is a kind.
    pub first_special_code: u16,
    /// Whether a block may hold a special code even if nothing in it was mended.
    pub(super) has_special: bool,
}

impl MarkMeanings {
    pub(super) const TRANSLATED_WALK: TokenKind = TokenKind(SPECIAL | WALK as u16);

    /// Gives out marks, first to `winners`. Rules with commands take theirs from the top.
    pub(super) fn new(
        tables: &Tables,
        winners: impl Iterator<Item = LexRuleId>,
        has_keywords: bool,
    ) -> Self {
        let rules = &tables.lexer.rules;
        let winners: Vec<LexRuleId> = winners.collect();
        let has_commands = |rule: &LexRuleId| !rules[rule.index()].commands.is_empty();
        let is_direct = tables.tokens.len() <= usize::from(DIRECT_KINDS) && !has_keywords;
        let mut codes = Box::new(std::array::from_fn(|mark| SPECIAL | mark as u16));
        let mut special_rules = Box::new([None; 256]);
        let mut by_rule = vec![WALK; rules.len()];
        let mut by_kind = vec![WALK; tables.tokens.len()];
        let mut free = if is_direct { DIRECT_KINDS..WALK } else { 1..WALK };
        let others = (0..rules.len()).map(LexRuleId::new).filter(|rule| !has_commands(rule));
        for id in winners.iter().copied().chain(others) {
            let (rule, mark) = (&rules[id.index()], &mut by_rule[id.index()]);
            // Once its context is cut off, a token can be neither rejected nor looked up.
            if *mark != WALK || rule.extent != Extent::Whole && (has_commands(&id) || has_keywords)
            {
                continue;
            } else if has_commands(&id) {
                *mark = free
                    .next_back()
                    .inspect(|&m| special_rules[usize::from(m)] = Some(id))
                    .unwrap_or(WALK);
            } else if is_direct {
                *mark = rule.kind.0 as u8;
            } else {
                let shared = &mut by_kind[rule.kind.index()];
                if *shared == WALK
                    && let Some(new) = free.next()
                {
                    (*shared, codes[usize::from(new)]) = (new, rule.kind.0);
                }
                *mark = *shared;
            }
        }
        MarkMeanings {
            by_rule,
            special_rules,
            codes: (!is_direct).then_some(codes),
            first_special_code: if is_direct { DIRECT_KINDS.into() } else { SPECIAL },
            has_special: !is_direct || winners.iter().any(has_commands),
        }
    }

    /// The mark for a token of `rule`.
    #[inline]
    pub(super) fn of_rule(&self, rule: LexRuleId) -> u8 {
        self.by_rule[rule.index()]
    }

    /// Whether a mark that mending writes calls for more than `has_special` already says.
    pub(super) fn is_special(mark: u8) -> bool {
        mark >= DIRECT_KINDS
    }

    /// Each mark's code, unless the mark is the code.
    #[inline]
    pub(super) fn codes(&self) -> Option<&[u16; 256]> {
        self.codes.as_deref()
    }

    /// The rule that matched a special token, unless only the plain walk can tell.
    #[inline]
    pub fn rule_of(&self, code: u16) -> Option<LexRuleId> {
        self.special_rules[usize::from(code as u8)]
    }
}
