//! A yacc file as it was written, with the code, type tags and comments that the model has no
//! place for.

use muskox_runtime::source::{SourceId, Span};

use crate::model::{ExpectedConflicts, Method, Precedence};
use crate::read::dialect::Dialect;

muskox_runtime::id! {
    /// A token or nonterminal of a yacc file.
    pub struct SymbolId(u32);
}

impl SymbolId {
    /// The end of input, under any of its names.
    pub(crate) const END: SymbolId = SymbolId(0);
    /// `error`
    pub(crate) const ERROR: SymbolId = SymbolId(1);
    /// bison's `YYUNDEF`: a token that the grammar does not know.
    pub(crate) const UNDEFINED: SymbolId = SymbolId(2);
}

/// A yacc file with its names resolved. Spans of code leave out the braces or `%{ %}` around it.
#[derive(Clone, Debug)]
pub struct YaccFile {
    /// The text that the spans lie in.
    pub(crate) source: SourceId,
    /// How it was read.
    pub(crate) dialect: Dialect,
    /// Indexed by [`SymbolId`], in the order of first mention.
    pub(crate) symbols: Vec<Symbol>,
    /// In yacc's order: as written, with the rule of a mid-rule action before the one that has it.
    pub(crate) productions: Vec<Production>,
    /// The entry points. There is at least one.
    pub(crate) starts: Vec<SymbolId>,
    /// `%define lr.type`
    pub(crate) method: Method,
    /// `%expect` and `%expect-rr`
    pub(crate) expectations: ExpectedConflicts,
    /// `%define api.token.prefix`, which a lexer writes before each token's name.
    pub(crate) token_prefix: String,
    /// `%define api.value.type`, if it is a type.
    pub(crate) value_type: Option<Span>,
    /// The members of each `%union`.
    pub(crate) unions: Vec<Span>,
    /// `%parse-param` and `%param`
    pub(crate) parameters: Vec<Span>,
    /// `%initial-action`
    pub(crate) initial_action: Option<Span>,
    /// `%{ %}`, `%code` and the epilogue.
    pub(crate) code: Vec<Span>,
    /// The comments outside code, with their delimiters.
    pub(crate) comments: Vec<Span>,
}

/// A token or nonterminal.
#[derive(Clone, Debug)]
pub struct Symbol {
    /// How rules write it.
    pub(crate) spelling: Spelling,
    /// The string that also names it.
    pub alias: Option<Vec<u8>>,
    /// What it is, if a declaration or a rule has said.
    pub(crate) class: Option<Class>,
    /// The code that its declaration gives it.
    pub(crate) number: Option<u32>,
    /// The type of its value, between `<` and `>`.
    pub(crate) tag: Option<Span>,
    /// A token's precedence.
    pub(crate) precedence: Option<Precedence>,
    /// A nonterminal's first rule, or else the first mention.
    pub(crate) origin: Span,
}

/// How a symbol is written.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spelling {
    /// `expr`, or `$@1` for a mid-rule action.
    Name(String),
    /// `'+'`
    Character(Vec<u8>),
    /// `"<="`
    String(Vec<u8>),
}

/// What a symbol is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    /// A token.
    Token,
    /// A nonterminal.
    Nonterminal,
    /// The empty nonterminal that stands for a mid-rule action.
    MidRule,
}

/// One alternative of a rule.
#[derive(Clone, Debug)]
pub(crate) struct Production {
    /// What it reduces to.
    pub left: Use,
    /// What it matches.
    pub right: Vec<Use>,
    /// The token whose precedence it has: that of `%prec`, or else its last.
    pub precedence_of: Option<SymbolId>,
    /// Where the token after `%prec` is written.
    pub prec_token: Option<Span>,
    /// The code that runs when it is reduced.
    pub action: Option<Span>,
    /// From its first symbol to its action.
    pub origin: Span,
}

/// A symbol in a production.
#[derive(Clone, Debug)]
pub(crate) struct Use {
    /// The symbol.
    pub symbol: SymbolId,
    /// Its name in actions, from `symbol[name]`.
    pub label: Option<String>,
    /// Where it is written.
    pub origin: Span,
}

impl YaccFile {
    /// The symbol with this id.
    pub(crate) fn symbol(&self, id: SymbolId) -> &Symbol {
        &self.symbols[id.index()]
    }

    /// The names by which a lexer returns its tokens.
    pub(crate) fn token_names(&self) -> impl Iterator<Item = String> {
        let tokens = self.symbols.iter().filter(|symbol| symbol.class == Some(Class::Token));
        let named = tokens.filter(|symbol| matches!(symbol.spelling, Spelling::Name(_)));
        named.flat_map(|it| {
            ["", &self.token_prefix].map(|prefix| format!("{prefix}{}", it.spelling))
        })
    }

    /// Every symbol, with its id.
    pub fn symbols(&self) -> impl Iterator<Item = (SymbolId, &Symbol)> {
        self.symbols.iter().enumerate().map(|(index, symbol)| (SymbolId::new(index), symbol))
    }
}

/// As a yacc file writes it, with C's escapes.
impl std::fmt::Display for Spelling {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (quote, bytes) = match self {
            Spelling::Name(name) => return f.write_str(name),
            Spelling::Character(bytes) => ('\'', bytes),
            Spelling::String(bytes) => ('"', bytes),
        };
        write!(f, "{quote}")?;
        for chunk in bytes.utf8_chunks() {
            for c in chunk.valid().chars() {
                match c {
                    '\x07'..='\r' => write!(f, "\\{}", char::from(b"abtnvfr"[c as usize - 7]))?,
                    _ if c == quote || c == '\\' => write!(f, "\\{c}")?,
                    _ if c.is_ascii_control() => write!(f, "\\{:03o}", u32::from(c))?,
                    _ => write!(f, "{c}")?,
                }
            }
            chunk.invalid().iter().try_for_each(|byte| write!(f, "\\{byte:03o}"))?;
        }
        write!(f, "{quote}")
    }
}
