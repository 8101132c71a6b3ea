//! A whole grammar, and the settings that hold for it.
//!
//! Names are resolved, nothing is desugared, and every part remembers where it was written.

use muskox_runtime::doubt::Doubt;
use muskox_runtime::source::Location;
use muskox_runtime::tables::{Implied, Layout, TokenInfo, TokenKind};
use regex_syntax::hir::{Class, Hir, HirKind};

use super::name::Name;
use super::policy::{ConflictPolicy, ExpectedConflicts};
use super::rules::{Rule, RuleId};
use super::tokens::{Mode, Token, TokenRule};

/// A language's tokens, syntax and tree.
#[derive(Clone, Debug)]
pub struct Grammar {
    /// The settings that hold for the whole grammar.
    pub options: Options,
    /// Indexed by `TokenKind`.
    pub tokens: Vec<Token>,
    /// Indexed by `ModeId`.
    pub modes: Vec<Mode>,
    /// Indexed by `TokenRuleId`.
    pub token_rules: Vec<TokenRule>,
    /// Indexed by `HookId`.
    pub hooks: Vec<Name>,
    /// The layout filter, and its declaration.
    pub layout: Option<(Layout, Location)>,
    /// The tokens that the parser supplies.
    pub implied: Vec<Implied>,
    /// Indexed by [`RuleId`].
    pub rules: Vec<Rule>,
    /// The entry points, the default one first. Empty if the grammar is only a lexer.
    pub starts: Vec<RuleId>,
    /// yacc's `error` token, if the grammar has yacc's ways.
    pub error_token: Option<TokenKind>,
    /// The nodes that an outline shows, those of imported files first.
    pub symbols: Vec<SymbolMark>,
    /// What the code of a lex or yacc file, which is not run, leaves in doubt.
    pub doubts: Vec<Doubt>,
}

/// A `#[symbol(kind)]`, for one node.
#[derive(Clone, Debug)]
pub struct SymbolMark {
    /// The node's name.
    pub node: String,
    /// One of `SYMBOL_KINDS`.
    pub kind: &'static str,
    /// The label that names the symbol, if that is not `name`.
    pub label: Option<Name>,
    /// Where the word `symbol` stands.
    pub origin: Location,
}

impl Grammar {
    /// The token rules that are active in `mode`, in their order of priority.
    pub fn rules_in<'g>(&'g self, mode: &'g Mode) -> impl Iterator<Item = &'g TokenRule> {
        mode.rules.iter().map(|id| &self.token_rules[id.index()])
    }

    /// Whether any token rule runs the user's code.
    pub fn has_token_hooks(&self) -> bool {
        self.token_rules.iter().any(TokenRule::has_hook)
    }

    /// Whether a line break is trivia that nothing makes a token of.
    pub(crate) fn skips_line_breaks(&self) -> bool {
        let is_trivia = |rule: &&TokenRule| self.tokens[rule.kind.index()].info.is_trivia;
        let mut patterns = self.token_rules.iter().filter(is_trivia).flat_map(|it| &it.pattern);
        self.layout.is_none() && patterns.any(|it| can_begin_with_line_break(&it.body))
    }

    /// The tokens of no width, which the layout makes or the parser supplies.
    pub fn made_tokens(&self) -> Vec<TokenKind> {
        let layout = self.layout.iter().flat_map(|(layout, _)| layout.tokens());
        layout.chain(self.implied.iter().map(|implied| implied.kind)).collect()
    }
}

fn can_begin_with_line_break(hir: &Hir) -> bool {
    match hir.kind() {
        HirKind::Literal(text) => text.0.starts_with(b"\n"),
        HirKind::Class(Class::Unicode(set)) => {
            set.iter().any(|it| (it.start()..=it.end()).contains(&'\n'))
        }
        HirKind::Class(Class::Bytes(set)) => {
            set.iter().any(|it| (it.start()..=it.end()).contains(&b'\n'))
        }
        HirKind::Concat(parts) => {
            let may_be_empty = |it: &&Hir| it.properties().minimum_len() == Some(0);
            let leading = 1 + parts.iter().take_while(may_be_empty).count();
            parts.iter().take(leading).any(can_begin_with_line_break)
        }
        kind => kind.subs().iter().any(can_begin_with_line_break),
    }
}

impl Default for Grammar {
    /// A grammar with only the built-in tokens.
    fn default() -> Self {
        let token = |info| Token::new(info, Location::default());
        Grammar {
            options: Options::default(),
            tokens: TokenInfo::built_in().into_iter().map(token).collect(),
            modes: Vec::new(),
            token_rules: Vec::new(),
            hooks: Vec::new(),
            layout: None,
            implied: Vec::new(),
            rules: Vec::new(),
            starts: Vec::new(),
            error_token: None,
            symbols: Vec::new(),
            doubts: Vec::new(),
        }
    }
}

/// The settings that hold for a whole grammar.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Patterns and input are bytes, not UTF-8.
    pub bytes: bool,
    /// The first rule that matches wins, however short.
    pub first_match: bool,
    /// A token rule may match the empty string, as in lex. Such a match is never taken.
    pub empty_matches: bool,
    /// No hook rejects its match, so a rule with a hook shadows later ones as any other does.
    pub hooks_never_reject: bool,
    /// How the parser's automaton is built.
    pub method: Method,
    /// How the automaton's conflicts are resolved.
    pub conflicts: ConflictPolicy,
    /// What yacc accepts passes: a rule that can never be complete is dropped with a warning, and
    /// nothing is said of a state or a literal that no input gets past.
    pub lenient: bool,
    /// How the names of the language's files end, after a dot.
    pub extensions: Vec<String>,
}

impl Options {
    /// Takes yacc's ways, as a yacc file and `option yacc;` do.
    pub(crate) fn follow_yacc(&mut self, expected: ExpectedConflicts) {
        self.conflicts = ConflictPolicy::Yacc(expected);
        self.lenient = true;
    }
}

/// A construction of the LR automaton.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// LALR(1).
    Lalr,
    /// IELR(1): the language of canonical LR(1) at about the size of LALR(1).
    #[default]
    Ielr,
    /// Canonical LR(1).
    Canonical,
}
