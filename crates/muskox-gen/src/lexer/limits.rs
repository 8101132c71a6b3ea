//! The limits that building a lexer can run into.

use crate::model::TokenRuleId;

/// A limit that was passed, and the rule that is most to blame.
pub(super) struct Excess {
    pub rule: TokenRuleId,
    pub limit: Limit,
}

pub(super) enum Limit {
    Rules,
    Nodes,
    States,
    Steps,
}
