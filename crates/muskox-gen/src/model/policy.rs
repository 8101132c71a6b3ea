//! How a grammar's conflicts are resolved. A stage asks the policy, never which notation was read.

use muskox_runtime::source::Location;

/// What decides between the actions that a state could take on one token.
#[derive(Clone, Debug, Default)]
pub enum ConflictPolicy {
    /// Only what the grammar says: the levels of a rule's alternatives, and `greedy`. Any other
    /// conflict is an error.
    #[default]
    Explicit,
    /// Precedence belongs to tokens, then the shift wins, then the earlier rule.
    Yacc(ExpectedConflicts),
}

/// How many conflicts a grammar says that it leaves to the default.
#[derive(Clone, Debug, Default)]
pub struct ExpectedConflicts {
    /// `%expect`
    pub shift_reduce: Option<(usize, Location)>,
    /// `%expect-rr`
    pub reduce_reduce: Option<(usize, Location)>,
    /// Whether only a wrong `%expect` is an error, and `%expect-rr` does no more than quieten.
    pub is_reduce_count_advisory: bool,
}

impl ConflictPolicy {
    /// Whether a reduction's level meets the lookahead's, and not that of another alternative.
    pub fn has_token_precedence(&self) -> bool {
        matches!(self, ConflictPolicy::Yacc(_))
    }

    /// Whether a conflict that precedence leaves open still has a winner, and so is no error.
    pub(crate) fn has_default_winner(&self) -> bool {
        self.expected().is_some()
    }

    /// The declared counts, if conflicts are allowed at all.
    pub(crate) fn expected(&self) -> Option<&ExpectedConflicts> {
        match self {
            ConflictPolicy::Explicit => None,
            ConflictPolicy::Yacc(expected) => Some(expected),
        }
    }
}
