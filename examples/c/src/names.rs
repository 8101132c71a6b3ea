//! Tells typedef names from other names, so that `T * x;` has one reading.
//!
//! The scopes hold exactly the typedef names that are visible where the parser is. The parser may
//! have read a token ahead, so every change to them is followed by a second look at that token.
//!
//! After an error, any typedef may have been lost. So from then on a name that is not known to be
//! local is unsure, and the parser takes it as whichever fits.

use std::collections::HashSet;

use muskox::{Element, Match, Parsed, Scopes, Token, TypedNode};

use crate::syntax::{AnySuffix, Declarator, Enumerator, Hooks, OfParameter, Specifiers, TokenKind};

/// The hooks of the grammar. Use a new one for each file.
#[derive(Default)]
pub struct Names {
    typedefs: Scopes,
    /// Whether the latest declaration has `typedef` among its specifiers.
    in_typedef: bool,
    is_after_error: bool,
    /// What the blocks and parameter lists since the first error have declared.
    locals: HashSet<String>,
}

impl Names {
    fn kind_of(&self, name: &str) -> TokenKind {
        if self.typedefs.contains(name) {
            TokenKind::TypeName
        } else if self.is_after_error && !self.locals.contains(name) {
            TokenKind::UnsureName
        } else {
            TokenKind::Name
        }
    }

    fn reclassify(&mut self, parsed: &mut Parsed) {
        self.is_after_error = parsed.has_errors();
        parsed.reclassify(|token| is_name(&token).then(|| self.kind_of(token.text())));
    }

    fn hide(&mut self, name: Option<&str>) {
        let Some(name) = name else { return };
        self.typedefs.hide(name);
        if self.is_after_error && self.typedefs.depth() > 0 {
            self.locals.insert(name.to_owned());
        }
    }

    /// What a function's parameter list declared is visible again in its body.
    fn hide_parameters(&mut self, function: Declarator) {
        let Some(AnySuffix::Parameters(list)) = function.nearest_suffix() else { return };
        for parameter in list.parameters() {
            if let Some(OfParameter::Declarator(declarator)) = parameter.declarator() {
                self.hide(declarator.declared_name());
            }
            for enumerator in parameter.specifiers().descendants().filter_map(Enumerator::cast) {
                self.typedefs.hide(enumerator.name().text());
            }
        }
    }
}

fn is_name(token: &Token) -> bool {
    [TokenKind::Name, TokenKind::TypeName, TokenKind::UnsureName]
        .iter()
        .any(|&it| token.kind() == it)
}

/// The node that stands `distance` places before a hook, if it is a `T`.
fn node_before<'t, T: TypedNode<'t>>(parsed: &'t Parsed, distance: usize) -> Option<T> {
    T::cast(parsed.before().nth(distance)?.as_node()?)
}

fn name_before<'t>(parsed: &'t Parsed) -> Option<&'t str> {
    node_before(parsed, 0).and_then(Declarator::declared_name)
}

impl Hooks for Names {
    fn classify(&mut self, matched: &mut Match) {
        self.is_after_error = matched.has_errors();
        matched.accept(self.kind_of(matched.text()));
    }

    fn declare(&mut self, parsed: &mut Parsed) {
        // Only the first declarator follows the specifiers. The others follow a comma.
        if let Some(specifiers) = node_before::<Specifiers>(parsed, 1) {
            self.in_typedef = specifiers.words().any(|it| it.kind() == TokenKind::TypedefKeyword);
        }
        match name_before(parsed) {
            Some(name) if self.in_typedef && !name.is_empty() => self.typedefs.declare(name, ()),
            name => self.hide(name),
        }
        self.reclassify(parsed);
    }

    fn declare_parameter(&mut self, parsed: &mut Parsed) {
        self.hide(name_before(parsed));
        self.reclassify(parsed);
    }

    fn declare_enumerator(&mut self, parsed: &mut Parsed) {
        self.hide(parsed.before().filter_map(Element::as_token).find(is_name).map(|it| it.text()));
        self.reclassify(parsed);
    }

    fn enter_function(&mut self, parsed: &mut Parsed) {
        self.typedefs.enter();
        if let Some(function) = node_before(parsed, 0) {
            self.hide_parameters(function);
        }
        self.reclassify(parsed);
    }

    fn enter(&mut self, parsed: &mut Parsed) {
        self.typedefs.enter();
        // The repair of the first error has read ahead.
        if parsed.has_errors() {
            self.reclassify(parsed);
        }
    }

    fn leave(&mut self, parsed: &mut Parsed) {
        self.typedefs.leave();
        self.reclassify(parsed);
    }
}
