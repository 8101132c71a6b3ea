//! Plain productions: what desugaring makes of the rules, and what the LR construction reads.
//!
//! Every nonterminal here is reachable from a start and derives some sentence.

use muskox_runtime::source::Location;
use muskox_runtime::tables::{Builds, NonterminalId, Symbol, TokenKind, Variant};

use super::rules::{Precedence, RuleId};

/// A grammar's rules with no EBNF, helpers or labels left.
#[derive(Clone, Debug, Default)]
pub struct Syntax {
    /// Indexed by `NonterminalId`.
    pub nonterminals: Vec<Nonterminal>,
    /// Indexed by `ProductionId`, in the order of writing. The stored productions have these ids.
    pub productions: Vec<Production>,
    /// One for each of the grammar's starts.
    pub starts: Vec<NonterminalId>,
    /// The terminals that `split`, `same_line` and `touching` make. Their numbers follow those of
    /// the grammar's tokens.
    pub variants: Vec<Variant>,
    /// By the `split` of a variant: the uses of `split` that mark it, which are several if they nest.
    pub splits: Vec<Vec<Location>>,
}

impl Syntax {
    /// The nonterminal that stands for `id` and all the other clones of its rule, list or part.
    pub fn original(&self, id: NonterminalId) -> NonterminalId {
        self.nonterminals[id.index()].clone_of.unwrap_or(id)
    }
}

/// A rule, a list, or a part of a rule that is not expanded in place.
#[derive(Clone, Debug)]
pub struct Nonterminal {
    /// In the user's notation: `Expr`, or `list1(Member, ",")`.
    pub name: String,
    /// The node or choice that it is. Messages name no other nonterminal as a rule.
    pub rule: Option<RuleId>,
    /// The rule's name, or the first use of the list or part.
    pub origin: Location,
    /// The first nonterminal of the same rule, list or part, if marks or restrictions have made
    /// several and this is a later one. They all have one name.
    pub clone_of: Option<NonterminalId>,
}

/// A production.
#[derive(Clone, Debug)]
pub struct Production {
    /// What it reduces to.
    pub left: NonterminalId,
    /// What it matches.
    pub right: Vec<Use>,
    /// What it adds to the tree.
    pub builds: Builds,
    /// The rule, and the index of the alternative, in which it is first written.
    pub written_in: (RuleId, usize),
    /// The alternative's precedence. Outside yacc's ways it applies only to a use of `left` itself,
    /// or of a clone of it, at either end of `right`.
    pub precedence: Option<Precedence>,
    /// The kinds of token before which it is not reduced, as any of their variants.
    pub not_before: Vec<TokenKind>,
    /// The message of its `#[error]`.
    pub error: Option<String>,
    /// The alternative, list or part.
    pub origin: Location,
}

/// A symbol in a production.
#[derive(Clone, Copy, Debug)]
pub struct Use {
    /// The symbol.
    pub symbol: Symbol,
    /// Whether the tokens that it can begin with are `greedy`.
    pub is_greedy: bool,
    /// Where it is written.
    pub origin: Location,
}
