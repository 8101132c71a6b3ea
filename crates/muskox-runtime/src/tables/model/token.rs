//! Kinds of token and hooks, which the lexer and the parser both name.

crate::id! {
    /// A kind of token: an index into the grammar's tokens.
    pub struct TokenKind(u16);
}

crate::id! {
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

/// A kind of token.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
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
    /// The further kinds that it can be read as. Each loses a tie to those before it.
    pub also_soft: Vec<TokenKind>,
}

impl TokenInfo {
    /// A token that the parser sees.
    pub fn named(name: impl Into<String>) -> Self {
        TokenInfo { name: name.into(), ..TokenInfo::default() }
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

    /// Every other kind that the parser can read it as, in order of priority.
    pub fn fallbacks(&self) -> impl Iterator<Item = TokenKind> {
        self.soft.iter().chain(&self.also_soft).copied()
    }

    /// Replaces its [`fallbacks`](Self::fallbacks).
    pub fn set_fallbacks(&mut self, kinds: &[TokenKind]) {
        self.soft = kinds.first().copied();
        self.also_soft = kinds.iter().skip(1).copied().collect();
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
