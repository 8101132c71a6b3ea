//! What `option yacc;` adds: the `error` token, and precedence that belongs to tokens.

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Location;
use muskox_runtime::tables::{TokenInfo, TokenKind};

use super::resolver::{Meaning, Resolver};
use crate::check;
use crate::model::{ExpectedConflicts, Method, Precedence, Term, TermKind};
use crate::read::mox::ast::{self, DeclarationKind, Symbol};

pub(super) fn needs_yacc(what: &str, at: Location) -> Diagnostic {
    Diagnostic::error("needs-yacc", format!("{what} needs `option yacc;`")).at(at)
}

/// The precedence of the level at `index`, where the first is the tightest.
pub(super) fn precedence(level: &ast::Level, index: usize, count: usize) -> Precedence {
    let ast::Level { associativity, origin } = *level;
    Precedence { level: (count - index) as u32, associativity, origin }
}

fn last_token<'i>(terms: impl DoubleEndedIterator<Item = &'i Term>) -> Option<TokenKind> {
    terms.rev().find_map(|term| match term.kind {
        TermKind::Token(kind) | TermKind::Greedy(kind) => Some(kind),
        _ => last_token(term.parts().into_iter()),
    })
}

impl<'a> Resolver<'a> {
    pub(super) fn take_yacc_ways(&mut self, counts: ExpectedConflicts, origin: Location) {
        self.grammar.options.follow_yacc(counts);
        self.grammar.options.method = Method::Lalr;
        self.grammar.error_token = self.add_token(TokenInfo::named("error"), origin);
        self.names.extend(self.grammar.error_token.map(|kind| ("error", Meaning::Token(kind))));
    }

    pub(super) fn token_levels(&mut self) {
        let mut first = None;
        for declaration in self.declarations {
            let DeclarationKind::Precedence(levels) = &declaration.kind else { continue };
            let Location { source, span } = declaration.origin;
            let at = Location::new(source, span.start..span.start + "precedence".len());
            if !self.grammar.options.conflicts.has_token_precedence() {
                let help = "put the operators' alternatives in a `precedence` block in their rule";
                self.report(needs_yacc("precedence on tokens", at).with_help(help));
            } else if let Some(first) = first.replace(at) {
                let message = "a grammar has only one `precedence` block for its tokens";
                let error = Diagnostic::error("invalid-precedence", message).at(at);
                self.report(error.with_label(first, "the other one"));
            }
            for (index, (level, symbols)) in levels.iter().enumerate() {
                let level = precedence(level, index, levels.len());
                symbols.iter().for_each(|symbol| _ = self.set_level(symbol, level));
            }
        }
    }

    fn set_level(&mut self, symbol: &'a Symbol, level: Precedence) -> Option<()> {
        let earlier = match symbol {
            Symbol::Name(name) if !self.names.contains_key(&*name.text) => {
                self.levels.insert(&name.text, (symbol, level, false))?.1
            }
            _ => {
                let kind = self.token(symbol)?;
                self.grammar.tokens[kind.index()].precedence.replace(level)?
            }
        };
        let error = Diagnostic::error("invalid-precedence", "this token already has a precedence");
        self.fail(error.at(symbol.origin()).with_label(earlier.origin, "its first level"))
    }

    /// The precedence of an alternative's `%prec` token, or else of its last token.
    pub(super) fn token_precedence(
        &mut self,
        chosen: Option<&Symbol>,
        terms: &[Term],
    ) -> Option<Precedence> {
        let Some(symbol) = chosen else {
            return self.grammar.tokens[last_token(terms.iter())?.index()].precedence;
        };
        if let Symbol::Name(name) = symbol
            && let Some((_, level, is_used)) = self.levels.get_mut(&*name.text)
        {
            *is_used = true;
            return Some(*level);
        }
        let kind = self.token(symbol)?;
        self.grammar.tokens[kind.index()].precedence.or_else(|| {
            let error = Diagnostic::error("invalid-precedence", "this token has no precedence");
            self.fail(error.at(symbol.origin()).with_help("list it in the `precedence` block"))
        })
    }

    /// A name that is neither a token nor used by a `%prec` is a misspelt token.
    pub(super) fn unused_levels(&mut self) {
        for (symbol, _, is_used) in std::mem::take(&mut self.levels).into_values() {
            if let (Symbol::Name(name), false) = (symbol, is_used)
                && self.should_report(name)
            {
                let error = check::undefined("token", name, self.names.keys());
                self.report(error.with_note("and no `%prec` uses it as the name of a level"));
            }
        }
    }
}
