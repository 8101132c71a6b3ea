//! A grammar's `layout` line, expanded so that a token's role is one lookup.

use crate::tables::{Layout, TokenInfo, TokenKind};

#[derive(Clone, Copy, Debug)]
pub(super) enum Style {
    Lines { newline: TokenKind, indent: TokenKind, dedent: TokenKind },
    Blocks { begin: TokenKind, separator: TokenKind, end: TokenKind },
    Newlines { end: TokenKind },
}

/// What a kind of token means to the layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(8))]
pub(super) struct Role {
    /// 1 for a bracket that stops line breaks from counting, and -1 for its closer.
    pub nesting: i8,
    /// 1 for a bracket that makes them count again, and -1 for its closer.
    pub reopening: i8,
    pub is_join: bool,
    /// Only a grammar's own rules know this.
    pub is_trivia: bool,
    /// Whether a block begins after it, or for `newlines` whether a line may end after it.
    pub is_listed: bool,
    /// Whether it continues the line before it.
    pub continues: bool,
}

impl Role {
    const NONE: Role = Role {
        nesting: 0,
        reopening: 0,
        is_join: false,
        is_trivia: false,
        is_listed: false,
        continues: false,
    };
}

#[derive(Clone, Debug)]
pub(crate) struct LayoutRules {
    pub(super) style: Style,
    roles: Vec<Role>,
    /// Whether a line may end after any token.
    pub(super) ends_after_any: bool,
    /// Whether the token after a line break has a say.
    pub(super) looks_ahead: bool,
    can_reopen: bool,
}

impl LayoutRules {
    pub fn new(layout: &Layout) -> Self {
        let (style, brackets, joins) = match *layout {
            Layout::Lines { newline, indent, dedent, ref brackets, ref joins } => {
                (Style::Lines { newline, indent, dedent }, brackets, joins)
            }
            Layout::Blocks { begin, separator, end, ref brackets, ref joins, .. } => {
                (Style::Blocks { begin, separator, end }, brackets, joins)
            }
            Layout::Newlines { end, ref brackets, ref joins, .. } => {
                (Style::Newlines { end }, brackets, joins)
            }
        };
        let mut rules = LayoutRules {
            style,
            // Enough for most grammars, so that no lookup mispredicts.
            roles: vec![Role::NONE; 256],
            ends_after_any: false,
            looks_ahead: false,
            can_reopen: false,
        };
        brackets.iter().for_each(|&(open, close)| rules.add_brackets(open, close));
        joins.iter().for_each(|&kind| rules.add_join(kind));
        match layout {
            Layout::Lines { .. } => {}
            Layout::Blocks { openers, .. } => {
                openers.iter().for_each(|&kind| rules.role_mut(kind).is_listed = true);
            }
            Layout::Newlines { after, unless, inside, .. } => {
                after.iter().for_each(|&kind| rules.role_mut(kind).is_listed = true);
                unless.iter().for_each(|&kind| rules.role_mut(kind).continues = true);
                for &(open, close) in inside {
                    rules.role_mut(open).reopening = 1;
                    rules.role_mut(close).reopening = -1;
                }
                rules.ends_after_any = after.is_empty();
                rules.looks_ahead = !unless.is_empty();
                rules.can_reopen = !inside.is_empty();
            }
        }
        rules
    }

    /// Notes the trivia, and lets a line end after each soft keyword if it can after its name.
    pub fn with_tokens(mut self, tokens: &[TokenInfo]) -> Self {
        for (keyword, token) in tokens.iter().enumerate() {
            self.role_mut(TokenKind::new(keyword)).is_trivia = token.is_trivia;
            let is_listed = token.fallbacks().any(|name| self.role(name).is_listed);
            if is_listed && matches!(self.style, Style::Newlines { .. }) {
                self.role_mut(TokenKind::new(keyword)).is_listed = true;
            }
        }
        self
    }

    pub(super) fn add_brackets(&mut self, open: TokenKind, close: TokenKind) {
        self.role_mut(open).nesting = 1;
        self.role_mut(close).nesting = -1;
    }

    pub(super) fn add_join(&mut self, kind: TokenKind) {
        self.role_mut(kind).is_join = true;
    }

    fn role_mut(&mut self, kind: TokenKind) -> &mut Role {
        self.roles.resize(self.roles.len().max(kind.index() + 1), Role::NONE);
        &mut self.roles[kind.index()]
    }

    #[inline]
    pub(super) fn role(&self, kind: TokenKind) -> Role {
        self.roles.get(kind.index()).copied().unwrap_or(Role::NONE)
    }

    /// The role of a code in a tree. One that is no kind is a skipped token's.
    #[inline]
    pub(super) fn role_of_code(&self, code: TokenKind) -> &Role {
        const SKIPPED: &Role = &Role { is_trivia: true, ..Role::NONE };
        self.roles.get(code.index()).unwrap_or(SKIPPED)
    }

    /// Whether it only counts brackets, from a line's first token to the line's end.
    #[inline]
    pub(super) fn acts_only_at_line_breaks(&self) -> bool {
        !matches!(self.style, Style::Blocks { .. }) && !self.can_reopen
    }

    /// Whether the layout makes tokens of this kind.
    #[inline]
    pub fn makes(&self, kind: TokenKind) -> bool {
        match self.style {
            Style::Lines { newline, indent, dedent } => [newline, indent, dedent].contains(&kind),
            Style::Blocks { begin, separator, end } => [begin, separator, end].contains(&kind),
            Style::Newlines { end } => kind == end,
        }
    }

    /// Whether inserting or skipping a token of this kind can change the layout after it.
    pub fn is_affected_by(&self, kind: TokenKind) -> bool {
        match self.style {
            Style::Lines { indent, .. } if kind == indent => true,
            Style::Lines { .. } | Style::Blocks { .. } => self.role(kind).nesting != 0,
            Style::Newlines { end } => kind != end,
        }
    }
}
