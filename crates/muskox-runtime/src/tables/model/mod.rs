//! A compiled grammar as plain data. Nothing here says how it is stored: a new field changes no
//! format, and is stored once `format/v2.rs` has a section for it.

mod lexer;
mod parser;
mod token;

pub use lexer::*;
pub use parser::*;
pub use token::*;

/// A compiled grammar.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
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

impl Tables {
    /// The number of kinds of token and of their variants.
    pub fn terminal_count(&self) -> usize {
        self.tokens.len() + self.parser.variants.len()
    }

    /// What a terminal stands for, unless it is a kind of token itself.
    #[inline]
    pub fn variant(&self, terminal: TokenKind) -> Option<&Variant> {
        self.parser.variants.get(terminal.index().wrapping_sub(self.tokens.len()))
    }

    /// The kind of token that a terminal of a production or an action reads.
    #[inline]
    pub fn kind_of(&self, terminal: TokenKind) -> TokenKind {
        self.variant(terminal).map_or(terminal, |variant| variant.kind)
    }

    /// Whether a kind is named after the one that it is first read as. A lex rule that chooses among
    /// tokens can have such a kind.
    pub fn is_twin(&self, kind: TokenKind) -> bool {
        let token = &self.tokens[kind.index()];
        token.soft.is_some_and(|first| self.tokens[first.index()].name == token.name)
    }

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
