//! The stored tables: all that the engines need to know of a grammar, as plain data.
//!
//! Generated code embeds this form and `muskox export` writes it. The engines derive their tuned
//! layouts from it on first use, so tuning never breaks tables that someone has stored. They
//! are [`check`]ed before any engine runs.

#[macro_use]
mod codec;
mod check;
mod derivations;
mod growth;
#[cfg(feature = "json")]
mod json;
mod kernels;
mod lexer;
mod parser;

pub use check::PARSER_CELL_LIMIT;
pub use codec::LoadError;
pub use derivations::DERIVATION_LIMIT;
pub(crate) use derivations::{Derivation, cost};
pub use growth::{Growth, growth};
pub(crate) use kernels::{Item, Kernels};
pub use lexer::*;
pub use parser::*;

/// The number of the stored format. Every release reads every earlier format.
pub const FORMAT: u32 = 1;

stored_id! {
    /// A kind of token: an index into the grammar's tokens.
    pub struct TokenKind(u16);
    /// A hook: an index into the grammar's hook names.
    pub struct HookId(u16);
}

impl TokenKind {
    /// The end of input. No token in a tree or from a lexer has this kind.
    pub const END: TokenKind = TokenKind(0);
    /// Text that no rule matches.
    pub const ERROR: TokenKind = TokenKind(1);
    /// Trivia that no rule names: a byte-order mark, or text that a hook skipped.
    pub const SKIPPED: TokenKind = TokenKind(2);
    /// The most kinds that a grammar may have.
    #[doc(hidden)]
    pub const LIMIT: usize = 16_384;
}

stored! {
    /// A compiled grammar.
    #[derive(Default)]
    pub struct Tables {
        /// Indexed by [`TokenKind`], starting with [`TokenInfo::built_in`].
        pub tokens: Vec<TokenInfo>,
        /// Indexed by [`HookId`]: the names after `call(…)` and `@`.
        pub hooks: Vec<String>,
        /// Has no modes if the grammar has no token rules, as a yacc file has none.
        pub lexer: LexerTables,
        /// The filter between the lexer and the parser.
        pub layout: Option<Layout>,
        /// Has no starts if the grammar is only a lexer.
        pub parser: ParserTables,
    }

    /// A kind of token.
    pub struct TokenInfo {
        /// As the grammar spells it: `Name`, or `"+"` with its quotes.
        pub name: String,
        /// The token's name in messages, where the grammar gives it one.
        pub description: Option<String>,
        /// The token's text, if it is always this, case aside.
        pub literal: Option<String>,
        /// Whether the parser never sees it.
        pub is_trivia: bool,
        /// For a soft keyword, the kind that it has where it is no keyword.
        pub soft: Option<TokenKind>,
    }
}

impl Tables {
    /// The hook of each `call(…)`.
    pub fn token_hooks(&self) -> impl Iterator<Item = HookId> {
        let commands = self.lexer.rules.iter().flat_map(|rule| &rule.commands);
        commands.filter_map(|it| if let Command::Call { hook } = it { Some(*hook) } else { None })
    }

    /// The hook of each `@`.
    pub fn rule_hooks(&self) -> impl Iterator<Item = HookId> {
        self.parser.productions.iter().filter_map(Production::hook)
    }
}

impl TokenInfo {
    /// A token that the parser sees.
    pub fn named(name: impl Into<String>) -> Self {
        let name = name.into();
        TokenInfo { name, description: None, literal: None, is_trivia: false, soft: None }
    }

    /// The kinds that every grammar starts with.
    pub fn built_in() -> Vec<TokenInfo> {
        let token = |name, description: &str, is_trivia| TokenInfo {
            description: Some(description.to_owned()),
            is_trivia,
            ..TokenInfo::named(name)
        };
        vec![
            token("$end", "end of input", false),
            token("error", "unrecognised text", false),
            token("skipped", "skipped text", true),
        ]
    }

    /// What messages call this kind: its description, its text in backticks, or its name.
    pub fn display_name(&self) -> String {
        match (&self.description, &self.literal) {
            (Some(description), _) => description.clone(),
            (None, Some(literal)) => crate::diagnostic::quoted(literal.as_bytes()),
            (None, None) => self.name.clone(),
        }
    }
}
