//! A lex rule, or a part of one, with all that its action comes to.

use muskox_runtime::source::Span;
use muskox_runtime::tables::{Command, ModeId};

use crate::read::lex::file::Pattern;
use crate::read::yacc::Spelling;

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// The index of its rule in the file.
    pub rule: usize,
    pub conditions: Vec<ModeId>,
    /// `None` for `<<EOF>>`.
    pub pattern: Option<Pattern>,
    pub target: Target,
    pub commands: Vec<Command>,
    pub choice: Choice,
    pub doubt: Option<Doubt>,
    /// Whether it is the part of its rule for some first characters.
    pub is_by_first: bool,
    /// Whether its token is so many characters from the start of `yytext`.
    pub counts_from_start: bool,
    pub tested: Tested,
    /// The first bytes which show that a token holds text of `yymore`, so that those tests were wrong.
    pub misjudged_firsts: Vec<u8>,
    pub origin: Span,
}

/// Which bytes from the start of `yytext` were taken from the pattern, to follow the action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tested {
    Nothing,
    First,
    Later,
}

/// What a match becomes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Skip,
    /// A token, spelt as the parser spells it if there is one.
    Token(Spelling),
    /// Whichever of these the parser can take, and of those the first. A lexer alone gives the first
    /// if it `is_named` after that one.
    OneOf {
        tokens: Vec<Spelling>,
        is_named: bool,
    },
    /// A token that only the action could name.
    Unknown,
    /// A token that the parser does not have.
    Unmatched,
}

impl Target {
    /// The tokens that it can be.
    pub fn tokens(&self) -> &[Spelling] {
        match self {
            Target::Token(token) => std::slice::from_ref(token),
            Target::OneOf { tokens, .. } => tokens,
            _ => &[],
        }
    }
}

/// When an entry makes its token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Always,
    /// Only where the parser can take it. An entry with the same pattern follows.
    Contextual,
    /// At the end of input, if the parser needs it there.
    Implied,
}

/// Why the file's own program may lex otherwise, from a match on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Doubt {
    /// What the action does, in words that follow "the action".
    pub deed: &'static str,
    /// Whether it probably does.
    pub is_grave: bool,
}
