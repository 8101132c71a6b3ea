//! The lexer: one DFA that holds every mode, and what to do when a rule matches.

use super::token::{HookId, TokenKind};

crate::id! {
    /// A state of the DFA.
    pub struct DfaStateId(u16);
}

crate::id! {
    /// A rule of the lexer. A rule as written may be stored as several.
    pub struct LexRuleId(u16);
}

crate::id! {
    /// A mode of the lexer. Lexing starts in the first.
    pub struct ModeId(u16);
}

impl DfaStateId {
    /// The state with no moves that accepts nothing.
    pub const DEAD: DfaStateId = DfaStateId(0);
}

impl LexRuleId {
    /// The most rules that a lexer may have.
    pub const LIMIT: usize = 32_000;
}

impl ModeId {
    /// The mode in which lexing starts.
    pub const DEFAULT: ModeId = ModeId(0);
}

/// A lexer.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct LexerTables {
    /// Whether an unmatched character is one UTF-8 sequence, not one byte.
    pub is_utf8: bool,
    /// Whether a match of a lower rule beats a longer match. The DFA already stops following
    /// the rules after one that has matched, unless that one calls a hook, which may reject.
    pub first_match: bool,
    /// For each of the 256 bytes, its class. The DFA treats the bytes of a class alike.
    pub classes: Vec<u8>,
    /// Indexed by [`DfaStateId`].
    pub states: Vec<DfaState>,
    /// Indexed by [`LexRuleId`].
    pub rules: Vec<LexRule>,
    /// Indexed by [`ModeId`].
    pub modes: Vec<Mode>,
    /// The tokens that match only where the parser can take them.
    pub contextual: Vec<Contextual>,
}

/// A token that matches only where the parser can take it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Contextual {
    /// The token.
    pub kind: TokenKind,
    /// Whether it then wins over every other match.
    pub is_greedy: bool,
    /// Each kind, trivia included, that a lexer with no parser can give where this token could win.
    pub instead_of: Vec<TokenKind>,
}

/// A state of the DFA.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct DfaState {
    /// An earlier state, whose moves this one has for every class not in `moves`.
    pub like: DfaStateId,
    /// Pairs of a class and the state that it leads to.
    pub moves: Vec<(u8, DfaStateId)>,
    /// The rules that match here, the winner first. The list ends at the first rule that has
    /// no hook and is not contextual, since that one always wins.
    pub accepts: Vec<LexRuleId>,
    /// The rules that match here only if the input ends here. They go before `accepts`.
    pub accepts_at_end: Vec<LexRuleId>,
}

/// A set of rules that are active together.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Mode {
    /// The name in the grammar.
    pub name: String,
    /// Where a match starts in the middle of a line.
    pub start: DfaStateId,
    /// Where a match starts at the start of a source or after `\n`.
    pub line_start: DfaStateId,
    /// The rule that runs once when the input ends in this mode.
    pub at_end: Option<LexRuleId>,
    /// If the mode has contextual tokens, `start` and `line_start` leave their rules out, and these
    /// two states are the same with all its rules.
    pub contextual_starts: Option<(DfaStateId, DfaStateId)>,
}

/// What a match means.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct LexRule {
    /// The kind of the token.
    pub kind: TokenKind,
    /// How the token differs from the text that the DFA matched.
    pub extent: Extent,
    /// Run in order.
    pub commands: Vec<Command>,
}

/// How a token differs from the text that the DFA matched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Extent {
    /// It is the same.
    #[default]
    Whole,
    /// Trailing context: the token is the first `bytes`.
    KeepFirst { bytes: u32 },
    /// Trailing context: the token is all but the last `bytes`.
    DropLast { bytes: u32 },
    /// Trailing context: the token is the longest start of the match that the DFA accepts
    /// from `head`, such that it accepts the rest, read backwards, from `reversed_tail`.
    Split { head: DfaStateId, reversed_tail: DfaStateId },
    /// The match is an opener, and the token runs on to the closer that pairs with it. At each
    /// offset the DFA's longest match from `close` is tried, then that from `open`.
    Nested { open: DfaStateId, close: DfaStateId },
    /// The input ended before the closer. The error is at the DFA's longest match from `open`.
    Unclosed { open: DfaStateId },
    /// The match is an opener, the DFA's longest from `open`, and the token runs on to the first
    /// closer that repeats its label. The opener is divided as by `Split`: first into what comes
    /// `before` the label and the rest, then that into the `label` and what comes after. The closer
    /// is a match from `close_before`, the label's text, and a match from `close_after`, which
    /// a line's end must follow if `at_line_end`.
    Labelled {
        open: DfaStateId,
        before: DfaStateId,
        reversed_rest: DfaStateId,
        label: DfaStateId,
        reversed_after: DfaStateId,
        close_before: DfaStateId,
        close_after: DfaStateId,
        at_line_end: bool,
    },
}

impl Extent {
    /// Where the DFA matches the opener, if it leaves the rest of the token to the engine. Such a
    /// token still competes with its whole length.
    #[inline]
    pub fn opener(&self) -> Option<DfaStateId> {
        match *self {
            Extent::Nested { open, .. } | Extent::Labelled { open, .. } => Some(open),
            _ => None,
        }
    }

    /// Every state that it names.
    pub fn states_mut(&mut self) -> Vec<&mut DfaStateId> {
        match self {
            Extent::Whole | Extent::KeepFirst { .. } | Extent::DropLast { .. } => vec![],
            Extent::Split { head, reversed_tail } => vec![head, reversed_tail],
            Extent::Nested { open, close } => vec![open, close],
            Extent::Unclosed { open } => vec![open],
            Extent::Labelled {
                open,
                before,
                reversed_rest,
                label,
                reversed_after,
                close_before,
                close_after,
                ..
            } => {
                vec![open, before, reversed_rest, label, reversed_after, close_before, close_after]
            }
        }
    }
}

/// What a rule does besides making a token.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Command {
    /// Saves the mode and enters another.
    Push { mode: ModeId },
    /// Returns to the saved mode.
    Pop,
    /// Replaces the mode.
    Begin { mode: ModeId },
    /// Makes no token: this text starts the next one.
    More,
    /// Reports an error.
    Error { message: String },
    /// Runs the user's code.
    Call { hook: HookId },
}

/// Turns indentation into tokens that have no width.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Layout {
    /// As in Python. Line breaks do not count between `brackets` or inside a token of `joins`.
    Lines {
        newline: TokenKind,
        indent: TokenKind,
        dedent: TokenKind,
        brackets: Vec<(TokenKind, TokenKind)>,
        joins: Vec<TokenKind>,
    },
    /// As in Haskell. A block begins after each of `openers`.
    Blocks {
        begin: TokenKind,
        separator: TokenKind,
        end: TokenKind,
        openers: Vec<TokenKind>,
        brackets: Vec<(TokenKind, TokenKind)>,
        joins: Vec<TokenKind>,
    },
    /// As in Go. A line break makes `end` between a token of `after`, or any if that is empty, and
    /// one that is not of `unless`. Between a pair of `inside`, line breaks count again.
    Newlines {
        end: TokenKind,
        after: Vec<TokenKind>,
        unless: Vec<TokenKind>,
        brackets: Vec<(TokenKind, TokenKind)>,
        joins: Vec<TokenKind>,
        inside: Vec<(TokenKind, TokenKind)>,
    },
}

impl LexerTables {
    /// Whether tokens of this kind match only where the parser can take them.
    pub fn is_contextual(&self, kind: TokenKind) -> bool {
        self.contextual.iter().any(|token| token.kind == kind)
    }
}

impl Mode {
    /// Where a match of all its rules starts, if some are contextual.
    pub(crate) fn contextual_start(&self, at_line_start: bool) -> Option<DfaStateId> {
        self.contextual_starts
            .map(|(start, line_start)| if at_line_start { line_start } else { start })
    }
}

impl LexRule {
    /// Whether the rule runs the user's code, and so may reject its match.
    pub fn has_hook(&self) -> bool {
        self.commands.iter().any(|command| matches!(command, Command::Call { .. }))
    }
}

impl Layout {
    /// The kinds of token that it makes.
    pub fn tokens(&self) -> Vec<TokenKind> {
        match *self {
            Layout::Lines { newline, indent, dedent, .. } => vec![newline, indent, dedent],
            Layout::Blocks { begin, separator, end, .. } => vec![begin, separator, end],
            Layout::Newlines { end, .. } => vec![end],
        }
    }
}
