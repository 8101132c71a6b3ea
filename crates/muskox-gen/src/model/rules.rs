//! The syntactic half of the model: rules as written.

use muskox_runtime::source::Location;
use muskox_runtime::tables::{HookId, TokenKind};

use super::name::Name;

muskox_runtime::id! {
    /// A syntax rule as written.
    pub struct RuleId(u32);
}

/// A syntax rule.
#[derive(Clone, Debug)]
pub struct Rule {
    /// Its name.
    pub name: Name,
    /// What it is in the tree.
    pub shape: Shape,
    /// A helper's parameters.
    pub parameters: Vec<Name>,
    /// In the order of writing, those of a `precedence` block included.
    pub alternatives: Vec<Alternative>,
    /// Its name in messages, from `#[name]`.
    pub description: Option<String>,
    /// The lines of its doc comment.
    pub docs: Vec<String>,
    /// The class of its tokens in editors.
    pub highlight: Option<String>,
    /// From `#[shared]`: whether it is a helper that is not expanded in place.
    pub is_shared: bool,
}

/// What a rule is in the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Every alternative builds the node that has the rule's name. So does every rule of a yacc
    /// file, which makes each of its alternatives exactly one production.
    Node,
    /// One of several nodes, with no node of its own. If its name is in lower case, it has no type
    /// either.
    Choice,
    /// No node: its fields belong to the node that uses it.
    Helper,
}

/// One alternative of a rule.
#[derive(Clone, Debug)]
pub struct Alternative {
    /// What it matches, in order.
    pub terms: Vec<Term>,
    /// The node after `->`.
    pub builds: Option<Name>,
    /// Its level in the rule's `precedence` block or, with yacc's ways, that of its `%prec` token
    /// or else of its last token.
    pub precedence: Option<Precedence>,
    /// Where the token after its `%prec` is written.
    pub prec_token: Option<Location>,
    /// The lines of its doc comment.
    pub docs: Vec<String>,
    /// The whole alternative.
    pub origin: Location,
}

/// A level of precedence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Precedence {
    /// The higher binds tighter. In a `precedence` block, levels compare only within their rule.
    pub level: u32,
    /// How the level groups with itself, if it says.
    pub associativity: Option<Associativity>,
    /// The level's declaration.
    pub origin: Location,
}

/// How operators of one level group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Associativity {
    /// `(a + b) + c`
    Left,
    /// `a ^ (b ^ c)`
    Right,
    /// `a < b < c` is an error.
    Nonassoc,
}

/// One element of an alternative.
#[derive(Clone, Debug)]
pub struct Term {
    /// What it matches.
    pub kind: TermKind,
    /// The whole element.
    pub origin: Location,
}

/// What an element matches.
#[derive(Clone, Debug)]
pub enum TermKind {
    /// A token.
    Token(TokenKind),
    /// A token that continues the rule wherever it could also follow it.
    Greedy(TokenKind),
    /// A rule, with an argument for each of its parameters.
    Rule(RuleId, Vec<Term>),
    /// The enclosing helper's parameter with this index.
    Parameter(usize),
    /// `@hook`
    Hook(HookId),
    /// `label:X`
    Label(Name, Box<Term>),
    /// `(a b | c)`
    Group(Vec<Vec<Term>>),
    /// `X?`
    Optional(Box<Term>),
    /// `X*`, `X+`, `list(X, S)` and `list1(X, S)`
    List {
        /// What repeats.
        term: Box<Term>,
        /// What stands between two of them.
        separator: Option<Box<Term>>,
        /// Whether there may be none.
        may_be_empty: bool,
    },
    /// `split(X)`, `same_line(X)`, `touching(X)`, and `greedy X` where `X` is no token.
    Marked(Mark, Box<Term>),
    /// `without(X, A, B)`
    Without(Box<Term>, Vec<Excluded>),
    /// `not_first(X, "a", "b" "c")`
    NotFirst(Box<Term>, Vec<Excluded>),
    /// `not_before("a", "b")`
    NotBefore(Vec<Term>),
    /// `any_except("a", "b")`
    AnyExcept(Vec<Term>),
    /// `#[error("…")]`, which stands first in its alternative and reads nothing.
    Mistake(String),
}

/// What is said of the tokens that an element can begin with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// `split`
    Split,
    /// `same_line`
    SameLine,
    /// `touching`
    Touching,
    /// `greedy`
    Greedy,
}

impl Mark {
    /// How it is written.
    pub fn word(self) -> &'static str {
        match self {
            Mark::Split => "split",
            Mark::SameLine => "same_line",
            Mark::Touching => "touching",
            Mark::Greedy => "greedy",
        }
    }
}

/// An argument of `without` or `not_first`, after the first.
#[derive(Clone, Debug)]
pub enum Excluded {
    /// Tokens, nodes' rules and choices.
    Term(Term),
    /// A node that only `->` names.
    Node(Name),
    /// In `without`, a helper that is named with no arguments.
    Helper(RuleId, Location),
}

impl Rule {
    /// Its terms at every depth, in no useful order.
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.alternatives.iter().flat_map(|it| &it.terms).flat_map(Term::and_inner)
    }
}

impl Term {
    /// This term and all those inside it, in no useful order.
    pub fn and_inner(&self) -> impl Iterator<Item = &Term> {
        let mut pending = vec![self];
        std::iter::from_fn(move || pending.pop().inspect(|term| pending.extend(term.parts())))
    }

    /// What it matches, with the marks and restrictions around it left out.
    pub fn unrestricted(&self) -> &Term {
        match &self.kind {
            TermKind::Marked(_, term)
            | TermKind::Without(term, _)
            | TermKind::NotFirst(term, _) => term.unrestricted(),
            _ => self,
        }
    }

    /// Whether it only says something of its alternative, and is no element of it.
    pub fn is_annotation(&self) -> bool {
        matches!(self.kind, TermKind::NotBefore(_) | TermKind::Mistake(_))
    }

    /// The terms directly inside this one, in the order of writing.
    pub(crate) fn parts(&self) -> Vec<&Term> {
        match &self.kind {
            TermKind::Token(_) | TermKind::Greedy(_) => Vec::new(),
            TermKind::Parameter(_) | TermKind::Hook(_) | TermKind::Mistake(_) => Vec::new(),
            TermKind::Rule(_, arguments)
            | TermKind::NotBefore(arguments)
            | TermKind::AnyExcept(arguments) => arguments.iter().collect(),
            TermKind::Label(_, term) | TermKind::Optional(term) | TermKind::Marked(_, term) => {
                vec![term]
            }
            TermKind::Without(term, excluded) | TermKind::NotFirst(term, excluded) => {
                let terms = excluded.iter().filter_map(|it| match it {
                    Excluded::Term(term) => Some(term),
                    Excluded::Node(_) | Excluded::Helper(..) => None,
                });
                std::iter::once(&**term).chain(terms).collect()
            }
            TermKind::Group(alternatives) => alternatives.iter().flatten().collect(),
            TermKind::List { term, separator, .. } => {
                std::iter::once(&**term).chain(separator.as_deref()).collect()
            }
        }
    }
}
