//! Resolves the `option` declarations, which every other declaration may depend on.

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Location;

use super::resolver::Resolver;
use super::yacc;
use crate::model::{ExpectedConflicts, Method, Name};
use crate::read::mox::ast::DeclarationKind;

impl Resolver<'_> {
    pub fn options(&mut self) {
        let mut method: Option<(Method, &Name)> = None;
        let mut counts = ExpectedConflicts::default();
        let mut yacc = None;
        for declaration in self.declarations {
            let DeclarationKind::Option(name, count) = &declaration.kind else { continue };
            let count = count.map(|count| (count, declaration.origin));
            let mut choose = |chosen| {
                let earlier = method.replace((chosen, name));
                earlier.filter(|earlier| earlier.0 != chosen).map(|earlier| earlier.1.origin)
            };
            let set = |slot: &mut Option<(usize, Location)>| {
                std::mem::replace(slot, count).map(|earlier| earlier.1)
            };
            let mut earlier = None;
            match &*name.text {
                "caseless" => self.caseless = true,
                "bytes" => self.grammar.options.bytes = true,
                "first_match" => self.grammar.options.first_match = true,
                "yacc" => yacc = Some(name.origin),
                "lalr" => earlier = choose(Method::Lalr),
                "ielr" => earlier = choose(Method::Ielr),
                "canonical" => earlier = choose(Method::Canonical),
                "expect" => earlier = set(&mut counts.shift_reduce),
                _ => earlier = set(&mut counts.reduce_reduce),
            }
            if let Some(earlier) = earlier {
                self.report(set_twice(name.origin, earlier));
            }
        }
        match yacc {
            Some(origin) => self.take_yacc_ways(counts, origin),
            None => {
                let counts = [counts.shift_reduce, counts.reduce_reduce];
                for (_, origin) in counts.into_iter().flatten() {
                    self.report(yacc::needs_yacc("a count of conflicts", origin));
                }
            }
        }
        if let Some((method, _)) = method {
            self.grammar.options.method = method;
        }
        self.extensions();
    }

    /// Only the main file's count: a dialect does not take the files of the grammar it imports.
    fn extensions(&mut self) {
        let mut first = None;
        for declaration in self.declarations {
            let DeclarationKind::Extensions(extensions) = &declaration.kind else { continue };
            if declaration.origin.source != self.root {
                continue;
            }
            if let Some(earlier) = first {
                self.report(set_twice(declaration.origin, earlier));
            } else {
                first = Some(declaration.origin);
                self.grammar.options.extensions.clone_from(extensions);
            }
        }
    }
}

fn set_twice(again: Location, first: Location) -> Diagnostic {
    let error = Diagnostic::error("duplicate-option", "this is set twice");
    error.at(again).with_label(first, "the first setting")
}
