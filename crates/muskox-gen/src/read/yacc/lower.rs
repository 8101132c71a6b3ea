//! Lowers a yacc file to the grammar model.
//!
//! Each nonterminal becomes a node rule, and each production one alternative. As in yacc, what
//! derives no sentence is left out with a warning.

use muskox_runtime::diagnostic::{Diagnostic, printable, quoted};
use muskox_runtime::source::Location;
use muskox_runtime::tables::{TokenInfo, TokenKind};

use super::file::{Class, Production, Spelling, Symbol, SymbolId, Use, YaccFile};
use crate::model::{Alternative, Grammar, Name, Rule, RuleId, Shape, Term, TermKind, Token};

/// A yacc file's grammar, and the way back from it to the file.
#[derive(Clone, Debug)]
pub struct Lowered {
    /// It has tokens but no patterns.
    pub(crate) grammar: Grammar,
    /// Indexed by [`SymbolId`].
    pub meanings: Vec<Meaning>,
    /// For each rule and each of its alternatives, an index into [`YaccFile::productions`].
    pub(crate) productions: Vec<Vec<usize>>,
}

/// What a symbol became.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// A token.
    Token(TokenKind),
    /// A rule.
    Rule(RuleId),
    /// Nothing, as it derives no sentence.
    Useless,
}

/// Lowers `file`. There is no result if an error was reported.
pub(crate) fn lower(file: &YaccFile, diagnostics: &mut Vec<Diagnostic>) -> Option<Lowered> {
    let at = |span| Location::new(file.source, span);
    let derives = derive_sentences(file);
    let mut grammar = Grammar::default();
    let mut meanings = Vec::new();
    for (id, symbol) in file.symbols() {
        let origin = at(symbol.origin);
        meanings.push(match (id, symbol.class) {
            (SymbolId::END, _) => Meaning::Token(TokenKind::END),
            (SymbolId::UNDEFINED, _) => Meaning::Token(TokenKind::ERROR),
            (_, Some(Class::Token)) if grammar.tokens.len() == TokenKind::LIMIT => {
                let message = format!("a grammar may have at most {} tokens", TokenKind::LIMIT);
                diagnostics.push(Diagnostic::error("limit", message).at(origin));
                return None;
            }
            (_, Some(Class::Token)) => {
                grammar.tokens.push(Token::new(token_info(symbol), origin));
                Meaning::Token(TokenKind::new(grammar.tokens.len() - 1))
            }
            _ if derives[id.index()] => {
                grammar.rules.push(rule(Name { text: symbol.spelling.to_string(), origin }));
                Meaning::Rule(RuleId::new(grammar.rules.len() - 1))
            }
            _ => {
                let message = format!("`{}` derives no sentence", symbol.spelling);
                if file.starts.contains(&id) {
                    diagnostics.push(Diagnostic::error("no-sentence", message).at(origin));
                    return None;
                }
                let warning = Diagnostic::warning("useless-rule", message).at(origin);
                diagnostics.push(warning.with_note("every alternative that uses it is left out"));
                Meaning::Useless
            }
        });
        if let Meaning::Token(kind) = meanings[id.index()] {
            grammar.tokens[kind.index()].precedence = symbol.precedence;
            if id == SymbolId::ERROR {
                grammar.error_token = Some(kind);
            }
        }
    }

    let rule_of = |id: SymbolId| match meanings[id.index()] {
        Meaning::Rule(rule) => Some(rule),
        _ => None,
    };
    let mut productions = vec![Vec::new(); grammar.rules.len()];
    for (index, production) in file.productions.iter().enumerate() {
        let alternative = alternative(file, production, &meanings);
        if let Some((rule, alternative)) = rule_of(production.left.symbol).zip(alternative) {
            grammar.rules[rule.index()].alternatives.push(alternative);
            productions[rule.index()].push(index);
        }
    }
    grammar.starts = file.starts.iter().copied().filter_map(rule_of).collect();
    grammar.options.method = file.method;
    grammar.options.follow_yacc(file.expectations.clone());
    Some(Lowered { grammar, meanings, productions })
}

impl Spelling {
    /// A token that is spelt so.
    pub(crate) fn token_info(&self) -> TokenInfo {
        let literal = match self {
            Spelling::Name(_) => None,
            Spelling::Character(text) | Spelling::String(text) => {
                String::from_utf8(text.clone()).ok()
            }
        };
        TokenInfo { literal, ..TokenInfo::named(self.to_string()) }
    }
}

pub(crate) fn token_info(symbol: &Symbol) -> TokenInfo {
    // An alias is either the token's text, as "<=" is, or words about it, as "end of line" is.
    let description = symbol.alias.as_ref().map(|alias| match alias.first() {
        Some(first) if !first.is_ascii_punctuation() => {
            printable(&String::from_utf8_lossy(alias)).into_owned()
        }
        _ => quoted(alias),
    });
    TokenInfo { description, ..symbol.spelling.token_info() }
}

fn rule(name: Name) -> Rule {
    Rule {
        name,
        shape: Shape::Node,
        parameters: Vec::new(),
        alternatives: Vec::new(),
        description: None,
        docs: Vec::new(),
        highlight: None,
        is_shared: false,
    }
}

fn alternative(file: &YaccFile, written: &Production, meanings: &[Meaning]) -> Option<Alternative> {
    let term = |used: &Use| {
        let kind = match meanings[used.symbol.index()] {
            Meaning::Token(kind) => TermKind::Token(kind),
            Meaning::Rule(rule) => TermKind::Rule(rule, Vec::new()),
            Meaning::Useless => return None,
        };
        Some(Term { kind, origin: Location::new(file.source, used.origin) })
    };
    Some(Alternative {
        terms: written.right.iter().map(term).collect::<Option<_>>()?,
        builds: None,
        precedence: written.precedence_of.and_then(|token| file.symbol(token).precedence),
        prec_token: written.prec_token.map(|span| Location::new(file.source, span)),
        docs: Vec::new(),
        origin: Location::new(file.source, written.origin),
    })
}

/// For each symbol, whether it derives a sentence.
pub(crate) fn derive_sentences(file: &YaccFile) -> Vec<bool> {
    let mut users = vec![Vec::new(); file.symbols.len()];
    let mut unproven = Vec::new();
    let tokens = file.symbols().filter(|(_, symbol)| symbol.class == Some(Class::Token));
    let mut proven: Vec<SymbolId> = tokens.map(|(id, _)| id).collect();
    for (index, Production { left, right, .. }) in file.productions.iter().enumerate() {
        right.iter().for_each(|used| users[used.symbol.index()].push(index));
        unproven.push(right.len());
        proven.extend(right.is_empty().then_some(left.symbol));
    }
    let mut derives = vec![false; file.symbols.len()];
    while let Some(symbol) = proven.pop() {
        derives[symbol.index()] = true;
        for user in std::mem::take(&mut users[symbol.index()]) {
            unproven[user] -= 1;
            proven.extend((unproven[user] == 0).then_some(file.productions[user].left.symbol));
        }
    }
    derives
}
