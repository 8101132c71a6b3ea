//! The lexical half of the model.

use muskox_runtime::source::Location;
use muskox_runtime::tables::{Command, TokenInfo, TokenKind};
use regex_syntax::hir::Hir;

use super::name::Name;
use super::rules::Precedence;

muskox_runtime::id! {
    /// A token rule as written.
    pub struct TokenRuleId(u32);
}

/// A kind of token.
#[derive(Clone, Debug)]
pub struct Token {
    /// What the tables store of it.
    pub info: TokenInfo,
    /// Its first declaration or, for a literal that is not declared, its first use.
    pub origin: Location,
    /// The lines of its doc comment.
    pub docs: Vec<String>,
    /// Its class in editors.
    pub highlight: Option<String>,
    /// Only with yacc's ways does a token have a precedence.
    pub precedence: Option<Precedence>,
    /// Whether it matches only where the parser can take it.
    pub is_contextual: bool,
    /// Whether it is contextual, and wins over every other match there.
    pub is_greedy: bool,
}

impl Token {
    /// An ordinary token with no docs, class or precedence.
    pub fn new(info: TokenInfo, origin: Location) -> Self {
        Token {
            info,
            origin,
            docs: Vec::new(),
            highlight: None,
            precedence: None,
            is_contextual: false,
            is_greedy: false,
        }
    }
}

/// A set of token rules that are active together.
#[derive(Clone, Debug)]
pub struct Mode {
    /// Its name.
    pub name: Name,
    /// Its own and its inherited rules. On a tie the earlier in this list wins, so each notation's
    /// order of priority is settled by its reader.
    pub rules: Vec<TokenRuleId>,
}

/// A pattern, and what a match of it means.
#[derive(Clone, Debug)]
pub struct TokenRule {
    /// The kind of the token.
    pub kind: TokenKind,
    /// What to match, or `None` for the end of input.
    pub pattern: Option<Pattern>,
    /// Run in order after a match.
    pub commands: Vec<Command>,
    /// Where the pattern is written.
    pub origin: Location,
}

impl TokenRule {
    /// Whether it runs the user's code.
    pub fn has_hook(&self) -> bool {
        self.commands.iter().any(|command| matches!(command, Command::Call { .. }))
    }
}

/// The text that a token rule matches. No expression in it holds a look-around assertion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// Whether it matches only at the start of a line.
    pub at_line_start: bool,
    /// The token's text or, if it has a closer, its opener.
    pub body: Hir,
    /// What comes after the body.
    pub ending: Ending,
}

impl From<Hir> for Pattern {
    fn from(body: Hir) -> Self {
        Pattern { at_line_start: false, body, ending: Ending::None }
    }
}

/// What comes after a pattern's body.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Nothing.
    None,
    /// Trailing context, which counts toward the match's length and is not consumed.
    Before {
        /// The context. It matches the empty string if there is only a `$`.
        context: Hir,
        /// Whether `\n`, `\r\n` or the end of input must follow the context.
        at_line_end: bool,
    },
    /// Everything up to and including a closer.
    Until {
        /// The closer.
        closer: Hir,
        /// Whether each opener inside needs a closer of its own.
        nested: bool,
    },
    /// Everything up to and including a closer that repeats a part of the opener.
    Labelled(Box<Labelled>),
}

/// An opener and a closer, each divided at the label that they share.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Labelled {
    /// What comes before the label, the label, and what comes after it.
    pub opener: [Hir; 3],
    /// What comes before the label's text, and what comes after it.
    pub closer: [Hir; 2],
    /// Whether `\n`, `\r\n` or the end of input must follow the closer.
    pub at_line_end: bool,
}

impl Labelled {
    /// A pattern that every closer matches, whatever its opener.
    pub fn any_closer(&self) -> Hir {
        Hir::concat(vec![self.closer[0].clone(), self.opener[1].clone(), self.closer[1].clone()])
    }
}
