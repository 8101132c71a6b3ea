//! The built-in helpers that mark and restrict. A rule, a token or a parameter of the same name
//! hides one, so none of their names is reserved.

use muskox_runtime::diagnostic::Diagnostic;

use super::resolver::{Meaning, Resolver};
use crate::model::{Excluded, Mark, Name, Shape, TermKind};
use crate::read::mox::ast::{self, DeclarationKind, Symbol};

const RESTRICTIONS: [&str; 7] =
    ["split", "same_line", "touching", "without", "not_first", "not_before", "any_except"];

/// Whether a helper of this name needs no declaration.
pub fn is_built_in(name: &str) -> bool {
    matches!(name, "list" | "list1") || RESTRICTIONS.contains(&name)
}

fn is_parameter(name: &Name, parameters: &[Name]) -> bool {
    parameters.iter().any(|parameter| parameter.text == name.text)
}

impl<'a> Resolver<'a> {
    pub(super) fn is_restriction(&self, name: &Name, parameters: &[Name]) -> bool {
        RESTRICTIONS.contains(&&*name.text)
            && !self.names.contains_key(&*name.text)
            && !is_parameter(name, parameters)
    }

    pub(super) fn restriction(
        &mut self,
        name: &Name,
        arguments: &'a [ast::Term],
        parameters: &[Name],
    ) -> Option<TermKind> {
        let word = &*name.text;
        let mark =
            [Mark::Split, Mark::SameLine, Mark::Touching].into_iter().find(|it| it.word() == word);
        let (wanted, help) = match (word, mark, arguments) {
            ("not_before", ..) => {
                return Some(TermKind::NotBefore(self.sequence(arguments, parameters)));
            }
            ("any_except", ..) => {
                return Some(TermKind::AnyExcept(self.sequence(arguments, parameters)));
            }
            (_, Some(mark), [only]) => {
                return Some(TermKind::Marked(mark, self.term(only, parameters).into()));
            }
            (_, Some(_), _) => ("1 argument", "to mark one of several, put `|` between them"),
            (_, None, [] | [_]) => {
                ("2 or more arguments", "give what to match, and then what to bar")
            }
            (_, None, [first, rest @ ..]) => {
                let term = self.term(first, parameters).into();
                let bars_helpers = word == "without";
                let excluded = rest.iter().map(|it| self.excluded(it, parameters, bars_helpers));
                let kind = if bars_helpers { TermKind::Without } else { TermKind::NotFirst };
                return Some(kind(term, excluded.collect()));
            }
        };
        self.sequence(arguments, parameters);
        let message = format!("`{word}` takes {wanted}, and is given {}", arguments.len());
        self.fail(Diagnostic::error("wrong-arity", message).at(name.origin).with_help(help))
    }

    /// A helper's bare name stands for its alternatives if `bars_helpers`, and else for its tokens.
    fn excluded(
        &mut self,
        argument: &'a ast::Term,
        parameters: &[Name],
        bars_helpers: bool,
    ) -> Excluded {
        if let ast::TermKind::Symbol(Symbol::Name(name)) = &argument.kind
            && !is_parameter(name, parameters)
        {
            match self.names.get(&*name.text) {
                Some(&Meaning::Rule(id))
                    if bars_helpers && self.grammar.rules[id.index()].shape == Shape::Helper =>
                {
                    return Excluded::Helper(id, name.origin);
                }
                None if self.is_built_by_arrow(name) => return Excluded::Node(name.clone()),
                _ => {}
            }
        }
        Excluded::Term(self.term(argument, parameters))
    }

    fn is_built_by_arrow(&self, node: &Name) -> bool {
        self.declarations.iter().any(|declaration| match &declaration.kind {
            DeclarationKind::Rule(rule) => {
                rule.alternatives.iter().flat_map(|it| &it.builds).any(|it| it.text == node.text)
            }
            _ => false,
        })
    }
}
