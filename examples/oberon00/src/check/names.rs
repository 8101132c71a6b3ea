//! Declares names and looks them up.

use muskox::{Diagnostic, Span};

use super::Checker;
use crate::semantic::{Meaning, Place};
use crate::syntax::{Name, Path, SYSTEM, Type};

pub struct Binding {
    meaning: Option<Meaning>,
    span: Span,
    scope_depth: usize,
}

/// One place where a name is written.
#[derive(Clone)]
pub struct Mention {
    pub name: Name,
    pub owner: Owner,
    pub meaning: Meaning,
    pub is_declaration: bool,
}

/// With its text, this tells a name from all others.
#[derive(Clone, PartialEq)]
pub enum Owner {
    Module(String),
    /// It is local, and declared here.
    Procedure(Span),
}

impl Checker<'_> {
    /// The system's names lie in a scope of their own, so that a module may reuse them.
    pub(super) fn declare_imports(&mut self, imports: &[Name]) {
        for (text, meaning) in self.imports[SYSTEM].into_iter().flatten() {
            self.declare(&Name { text: text.clone(), ..Name::default() }, Some(meaning.clone()));
        }
        // Modules have names apart from all else, since only they can stand before a dot.
        self.scopes.enter();
        imports.iter().for_each(|name| self.declare(name, None));
        self.scopes.leave();
        self.scopes.enter();
    }

    pub(super) fn declare(&mut self, name: &Name, meaning: Option<Meaning>) {
        let (Name { text, span }, scope_depth) = (name, self.scopes.depth());
        match self.scopes.get(text).filter(|earlier| earlier.scope_depth == scope_depth) {
            Some(earlier) => {
                let error =
                    Diagnostic::error("duplicate-name", format!("`{text}` is declared twice"));
                self.errors.push(error.at(*span).with_label(earlier.span, "first here"));
            }
            None => {
                self.scopes.declare(text, Binding { meaning, span: *span, scope_depth });
                self.mention_own(name, true);
            }
        }
    }

    /// Notes a name that is written with no module.
    fn mention_own(&mut self, name: &Name, is_declaration: bool) {
        let Some(Binding { meaning: Some(meaning), span, scope_depth }) =
            self.scopes.get(&name.text)
        else {
            return;
        };
        let owner = match scope_depth {
            0 => Owner::Module(SYSTEM.to_owned()),
            1 => Owner::Module(self.prefix.to_owned()),
            _ => Owner::Procedure(*span),
        };
        self.mention(Mention {
            name: name.clone(),
            owner,
            meaning: meaning.clone(),
            is_declaration,
        });
    }

    /// A name that a front end has made up is written nowhere.
    fn mention(&mut self, mention: Mention) {
        self.mentions.extend(Some(mention).filter(|it| it.name.span.len() == it.name.text.len()));
    }

    /// Notes the name at the end of a procedure.
    pub(super) fn mention_again(&mut self, declared: &Name, again: &Name) {
        let first = self
            .mentions
            .iter()
            .find(|it| it.name.span == declared.span && it.name.text == again.text);
        if let Some(first) = first.cloned() {
            self.mention(Mention { name: again.clone(), is_declaration: false, ..first });
        }
    }

    pub(super) fn look_up(&mut self, path: &Path) -> Option<Meaning> {
        let Name { text, span } = &path.name;
        let Some(module) = &path.module else {
            self.mention_own(&path.name, false);
            if let Some(binding) = self.scopes.get(text) {
                return binding.meaning.clone();
            }
            // Its other uses in this scope are the same mistake.
            self.declare(&path.name, None);
            return self.error("unknown-name", *span, format!("`{text}` is not declared"));
        };
        let Some(exports) = self.imports.get(module.text.as_str()) else {
            let message = format!("the module `{}` is not imported", module.text);
            return self.error("unknown-name", module.span, message);
        };
        let Some(meaning) = (*exports)?.get(text) else {
            return self.error(
                "unknown-name",
                *span,
                format!("`{}` does not export `{text}`", module.text),
            );
        };
        let (name, owner) = (path.name.clone(), Owner::Module(module.text.clone()));
        self.mention(Mention { name, owner, meaning: meaning.clone(), is_declaration: false });
        Some(meaning.clone())
    }

    /// Looks up a variable that is about to be changed.
    pub(super) fn target(&mut self, path: &Path) -> Option<(Place, Type)> {
        let text = &path.name.text;
        let message = match (self.look_up(path)?, &path.module) {
            (Meaning::Variable(place, of_type), None) => return Some((place, of_type)),
            (Meaning::Variable(..), Some(owner)) => {
                format!("only `{}` can change `{text}`", owner.text)
            }
            _ => format!("`{text}` is not a variable"),
        };
        self.error("not-variable", path.span(), message)
    }
}
