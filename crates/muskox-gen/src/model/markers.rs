//! Markers: how desugaring hands marks and restrictions to the pass that applies them.
//!
//! A marker is an empty nonterminal, so expansion copies, shares and hides it like any symbol. In
//! each production, every `Open` has its `Close`. None is left once restrictions are applied.

use muskox_runtime::source::Location;
use muskox_runtime::tables::{Condition, TokenKind};

use super::rules::RuleId;

/// What a nonterminal is to a restriction.
#[derive(Clone, Debug)]
pub enum Role {
    /// A node or a choice.
    Rule,
    /// A list.
    List,
    /// A shared or recursive helper, whose alternatives count as those of a rule do.
    Helper,
    /// A stretch of an alternative, which counts as if it were expanded in place.
    Part,
    /// A hook, which is no element of its alternative.
    Hook,
    /// A marker.
    Marker(Marker),
}

/// A place in a production.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Marker {
    /// What the restriction applies to begins here.
    Open(Restriction),
    /// What the last open restriction applies to ends here.
    Close,
    /// `not_before`, which applies from here to the token after the production.
    Guard(Restriction),
    /// In a list's production that adds an item, the item begins here.
    Item,
    /// The production reports this error.
    Mistake(String),
}

/// One use of a mark or a restriction.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Restriction {
    /// What it asks.
    pub kind: RestrictionKind,
    /// The whole call.
    pub origin: Location,
}

/// What a restriction asks of the elements that it covers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum RestrictionKind {
    /// `split`
    Split,
    /// `same_line` or `touching`
    Condition(Condition),
    /// `without`
    Without(Vec<Bar<Exposed>>),
    /// `not_first`
    NotFirst {
        /// The sequences of tokens that may not come first.
        tokens: Vec<Bar<Vec<TokenKind>>>,
        /// The nodes and choices that may not.
        rules: Vec<Bar<Exposed>>,
    },
    /// `not_before`, whose sequences each have one token.
    NotBefore(Vec<Bar<Vec<TokenKind>>>),
    /// Nothing: they are this helper's expansion, which some `without` names.
    Helper(RuleId),
}

/// One thing that a restriction bars.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bar<T> {
    /// The thing.
    pub barred: T,
    /// The argument that names it.
    pub origin: Location,
}

/// What `without` can bar.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Exposed {
    /// The node of this name, whichever rule builds it.
    Node(String),
    /// The alternatives of this choice.
    Choice(RuleId),
    /// The alternatives of this helper.
    Helper(RuleId),
    /// The alternatives that have this token after their first element.
    Operator(TokenKind),
}
