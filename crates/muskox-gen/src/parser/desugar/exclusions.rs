//! What `without` names, gathered before any rule is expanded.

use std::collections::BTreeSet;

use crate::model::{Excluded, Grammar, Rule, RuleId, TermKind};

/// What the grammar's uses of `without` need to find again after expansion.
#[derive(Default)]
pub struct Exclusions {
    pub are_used: bool,
    pub helpers: BTreeSet<RuleId>,
}

impl Exclusions {
    pub fn new(grammar: &Grammar) -> Self {
        let mut exclusions = Exclusions::default();
        for term in grammar.rules.iter().flat_map(Rule::terms) {
            let TermKind::Without(_, excluded) = &term.kind else { continue };
            exclusions.are_used = true;
            for excluded in excluded {
                if let Excluded::Helper(id, _) = excluded {
                    exclusions.helpers.insert(*id);
                }
            }
        }
        exclusions
    }
}
