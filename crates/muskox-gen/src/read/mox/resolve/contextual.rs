//! Marks the tokens that match only where the parser can take them.
//!
//! The parser lexes again to get one, so whatever a token's rule does must be possible to withdraw.

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Location;

use super::resolver::Resolver;
use crate::read::mox::ast::{DeclarationKind, Symbol};

impl Resolver<'_> {
    pub(super) fn contextual_tokens(&mut self) {
        let mut first = None;
        let has_errors = self.diagnostics.iter().any(Diagnostic::is_error);
        for declaration in self.declarations {
            let DeclarationKind::Contextual(symbols, is_greedy) = &declaration.kind else {
                continue;
            };
            first.get_or_insert(declaration.origin);
            symbols
                .iter()
                .for_each(|symbol| _ = self.contextual_token(symbol, *is_greedy, has_errors));
        }
        if let Some(first) = first {
            self.refuse_token_hooks(first);
        }
    }

    fn contextual_token(
        &mut self,
        symbol: &Symbol,
        is_greedy: bool,
        has_errors: bool,
    ) -> Option<()> {
        let kind = self.token(symbol)?;
        let mut rules = self.grammar.token_rules.iter().filter(|rule| rule.kind == kind);
        let token = &mut self.grammar.tokens[kind.index()];
        let name = &token.info.name;
        // A pattern with a mistake has left no rule.
        if !has_errors && !rules.any(|rule| rule.pattern.is_some()) {
            let error = invalid(format!("`{name}` matches no text, so it cannot be contextual"));
            return self.fail(error.at(symbol.origin()));
        }
        if token.is_contextual && token.is_greedy != is_greedy {
            let error = invalid(format!("`{name}` is contextual both with and without `greedy`"));
            return self.fail(error.at(symbol.origin()).with_help("remove one of the two"));
        }
        token.is_contextual = true;
        token.is_greedy = is_greedy;
        Some(())
    }

    fn refuse_token_hooks(&mut self, contextual: Location) {
        let Some(rule) = self.grammar.token_rules.iter().find(|it| it.has_hook()) else { return };
        let error = invalid("a grammar cannot have both `contextual` and `call`".to_owned())
            .at(contextual)
            .with_label(rule.origin, "this token calls a hook")
            .with_note("the parser lexes again to get a contextual token, and cannot undo a hook");
        self.report(error);
    }
}

fn invalid(message: String) -> Diagnostic {
    Diagnostic::error("invalid-contextual", message)
}
