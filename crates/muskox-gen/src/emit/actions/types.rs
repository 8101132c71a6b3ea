//! Gives each symbol its Rust type, if it has a value.
//!
//! Each type has a stack of its own, so a value needs no tag and a symbol with none costs nothing.

use std::collections::BTreeMap;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Span;

use super::references::Action;
use super::snippet::{File, Snippet};
use crate::read::yacc::{Class, Spelling, SymbolId, YaccFile};

pub(super) struct Types {
    /// Each type, and the comment that says where it is written.
    pub stacks: Vec<(String, String)>,
    /// By symbol, an index into `stacks`.
    of_symbols: Vec<Option<usize>>,
    /// The members of `%union`.
    members: BTreeMap<String, Span>,
}

impl Types {
    pub fn new(
        yacc: &YaccFile,
        file: &File<'_>,
        actions: &[Action<'_>],
        errors: &mut Vec<Diagnostic>,
    ) -> Self {
        let members = members(yacc, file, errors);
        let mut types =
            Types { stacks: Vec::new(), of_symbols: vec![None; yacc.symbols.len()], members };
        for (id, symbol) in yacc.symbols() {
            symbol.tag.into_iter().for_each(|tag| types.give(id, file, tag));
        }
        // Each symbol whose value is named, with the place of the name.
        let mut named = Vec::new();
        for (production, action) in yacc.productions.iter().zip(actions) {
            let Some(snippet) = &action.snippet else { continue };
            for reference in action.references.iter().filter(|it| !it.is_location) {
                let id =
                    reference.position.map_or(&production.left, |at| &action.visible[at]).symbol;
                named.push((id, snippet.span_of(reference.words.clone())));
                reference
                    .tag
                    .clone()
                    .into_iter()
                    .for_each(|it| types.give(id, file, snippet.span_of(it)));
            }
        }
        if let Some(default) = yacc.value_type {
            named.iter().for_each(|&(id, _)| types.give(id, file, default));
            types.spread(yacc, actions, |types, id| types.give(id, file, default));
        }
        for (id, span) in named.into_iter().filter(|&(id, _)| types.of(id).is_none()) {
            errors.push(untyped(yacc, id).at(file.at(span)));
        }
        types
    }

    /// The stack that holds a symbol's values.
    pub fn of(&self, id: SymbolId) -> Option<usize> {
        self.of_symbols[id.index()]
    }

    pub fn name_of(&self, id: SymbolId) -> Option<&str> {
        self.of(id).map(|stack| &*self.stacks[stack].0)
    }

    /// Gives a type to a symbol that has none and can have one.
    fn give(&mut self, id: SymbolId, file: &File<'_>, tag: Span) {
        let written = |span| {
            let snippet = Snippet::new(file, span);
            snippet.line(0..snippet.len())
        };
        let span = self.members.get(&written(tag)).copied().unwrap_or(tag);
        let name = written(span);
        if self.of(id).is_some() || id <= SymbolId::UNDEFINED || name.is_empty() {
            return;
        }
        let stack = self.stacks.iter().position(|(known, _)| *known == name);
        self.of_symbols[id.index()] = stack.or(Some(self.stacks.len()));
        self.stacks.extend(stack.is_none().then(|| (name, file.place(span.start))));
    }

    /// `api.value.type` goes only to symbols whose value is wanted, so that `IF` needs none. This
    /// finds those that a production with no action passes on, and the start rules that get one so.
    fn spread(
        &mut self,
        yacc: &YaccFile,
        actions: &[Action<'_>],
        give: impl Fn(&mut Self, SymbolId),
    ) {
        let plain = yacc.productions.iter().zip(actions).filter(|it| it.1.snippet.is_none());
        let passes: Vec<_> =
            plain.filter_map(|(it, _)| Some((it.left.symbol, it.right.first()?.symbol))).collect();
        loop {
            let before = self.of_symbols.clone();
            for &start in &yacc.starts {
                let own =
                    yacc.productions.iter().zip(actions).filter(|it| it.0.left.symbol == start);
                let gives_value =
                    own.into_iter().all(|(production, action)| match action.snippet {
                        Some(_) => action.ends_in_expression(),
                        None => {
                            production.right.first().is_some_and(|it| self.of(it.symbol).is_some())
                        }
                    });
                if gives_value {
                    give(self, start);
                }
            }
            for &(left, first) in &passes {
                if self.of(left).is_some()
                    && matches!(yacc.symbol(first).spelling, Spelling::Name(_))
                {
                    give(self, first);
                }
            }
            if before == self.of_symbols {
                return;
            }
        }
    }
}

fn members(
    yacc: &YaccFile,
    file: &File<'_>,
    errors: &mut Vec<Diagnostic>,
) -> BTreeMap<String, Span> {
    let mut members = BTreeMap::new();
    for snippet in yacc.unions.iter().map(|&union| Snippet::new(file, union)) {
        for member in snippet.list(0) {
            if member.len() < 3 || snippet.word(member.start + 1) != ":" {
                let message = "a member of `%union` is written as in a struct: `name: Type`";
                errors.push(snippet.error("bad-declaration", member, message));
                continue;
            }
            let name = snippet.word(member.start).to_owned();
            members.insert(name, snippet.span_of(member.start + 2..member.end));
        }
    }
    members
}

fn untyped(yacc: &YaccFile, id: SymbolId) -> Diagnostic {
    let symbol = yacc.symbol(id);
    let name = &yacc.symbol(id).spelling;
    let (what, help) = match symbol.class {
        Some(Class::MidRule) => {
            ("the mid-rule action".to_owned(), "put one before it: `<Type>{ … }`".to_owned())
        }
        _ if id <= SymbolId::UNDEFINED => (format!("`{name}`"), "it cannot have one".to_owned()),
        Some(Class::Token) => (format!("`{name}`"), format!("declare it: `%token <Type> {name}`")),
        _ => (format!("`{name}`"), format!("declare it: `%type <Type> {name}`")),
    };
    Diagnostic::error("untyped-value", format!("{what} has no type, and so no value"))
        .with_help(help)
}
