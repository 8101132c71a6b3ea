//! Checks a syntax tree and makes the semantic tree. This file handles declarations.
//!
//! `None` always means that an error has been reported, so whatever depends on it stays silent and
//! each mistake is reported once.

mod expressions;
mod fold;
mod names;
mod statements;

use std::collections::HashMap;

use muskox::{Diagnostic, Scopes, Span};

use crate::semantic::{
    Exports, Local, LocalId, Meaning, Module, Place, Procedure, Signature, Symbol,
};
use crate::syntax::{self, Block, Declared, Name, Type};
use names::Binding;
pub use names::{Mention, Owner};

/// The exports of each module by name, or `None` for one that could not be compiled.
pub type Imports<'a> = HashMap<&'a str, Option<&'a Exports>>;

struct Checker<'a> {
    /// What this module's symbols begin with.
    prefix: &'a str,
    imports: &'a Imports<'a>,
    scopes: Scopes<Binding>,
    /// Those of the procedure that is being checked.
    locals: Vec<Local>,
    globals: Vec<Symbol>,
    exports: Exports,
    errors: Vec<Diagnostic>,
    mentions: Vec<Mention>,
}

pub struct Checked {
    /// It is whole only if there are no errors and no import is `None`.
    pub module: Module,
    pub errors: Vec<Diagnostic>,
    /// Each name that has a meaning, wherever it is written.
    pub mentions: Vec<Mention>,
}

pub fn check(module: &syntax::Module, prefix: &str, imports: &Imports) -> Checked {
    let mut checker = Checker {
        prefix,
        imports,
        scopes: Scopes::new(),
        locals: Vec::new(),
        globals: Vec::new(),
        exports: Exports::new(),
        errors: Vec::new(),
        mentions: Vec::new(),
    };
    checker.declare_imports(&module.imports);
    checker.declare_data(&module.block, false);
    // All are declared before any is checked, so that they can call each other.
    module.procedures.iter().for_each(|it| checker.declare_procedure(it));
    let procedures = module.procedures.iter().map(|it| checker.procedure(it)).collect();
    let body = checker.body(&module.block, prefix.to_owned());
    let Checker { exports, globals, errors, mentions, .. } = checker;
    Checked { module: Module { exports, globals, procedures, body }, errors, mentions }
}

impl Checker<'_> {
    fn error<T>(
        &mut self,
        code: &'static str,
        span: Span,
        message: impl Into<String>,
    ) -> Option<T> {
        self.errors.push(Diagnostic::error(code, message).at(span));
        None
    }

    fn symbol(&self, name: &Name) -> Symbol {
        format!("{}.{}", self.prefix, name.text)
    }

    fn new_local(&mut self, local: Local) -> Place {
        self.locals.push(local);
        Place::Local(LocalId(self.locals.len() - 1))
    }

    fn declare_data(&mut self, block: &Block, is_local: bool) {
        for (declared, value) in &block.constants {
            let meaning = self.constant(value);
            self.declare_member(declared, meaning, is_local);
        }
        for (declared, of_type) in &block.variables {
            let place = if is_local {
                self.new_local(Local::Value)
            } else {
                self.globals.push(self.symbol(&declared.name));
                Place::Global(self.symbol(&declared.name))
            };
            self.declare_member(declared, Some(Meaning::Variable(place, *of_type)), is_local);
        }
    }

    fn constant(&mut self, value: &syntax::Expr) -> Option<Meaning> {
        let checked = self.expression(value)?;
        match checked.constant() {
            Some(number) => Some(Meaning::Constant(number, checked.of_type)),
            None => self.error("not-constant", value.span, "a constant needs a constant value"),
        }
    }

    fn declare_member(&mut self, declared: &Declared, meaning: Option<Meaning>, is_local: bool) {
        let Declared { name, is_exported } = declared;
        if *is_exported && is_local {
            let message =
                format!("`{}` is local to a procedure, and cannot be exported", name.text);
            self.error::<()>("local-export", name.span, message);
        } else if *is_exported {
            self.exports.extend(meaning.clone().map(|it| (name.text.clone(), it)));
        }
        self.declare(name, meaning);
    }

    fn declare_procedure(&mut self, procedure: &syntax::Procedure) {
        let parameters = procedure.parameters.iter().map(|(_, parameter)| *parameter).collect();
        let signature = Signature { parameters, returns: procedure.returns };
        let name = procedure.block.name.clone();
        let meaning = Meaning::Procedure(self.symbol(&name), signature);
        let declared = Declared { name, is_exported: procedure.is_exported };
        self.declare_member(&declared, Some(meaning), false);
    }

    fn procedure(&mut self, procedure: &syntax::Procedure) -> Procedure {
        self.scopes.enter();
        for (name, parameter) in &procedure.parameters {
            let local = if parameter.by_reference { Local::Reference } else { Local::Value };
            let place = self.new_local(local);
            self.declare(name, Some(Meaning::Variable(place, parameter.of_type)));
        }
        let block = &procedure.block;
        self.declare_data(block, true);
        let Name { text, span } = &block.name;
        let result = match (&procedure.result, procedure.returns) {
            (Some(result), Some(wanted)) => self.expression_of(wanted, result),
            (Some(result), None) => {
                self.error("result", result.span, format!("`{text}` has no result type"))
            }
            (None, Some(wanted)) => {
                self.error("result", *span, format!("`{text}` must return {}", a(wanted)))
            }
            (None, None) => None,
        };
        let body = self.body(block, self.symbol(&block.name));
        self.scopes.leave();
        Procedure { parameter_count: procedure.parameters.len(), result, ..body }
    }

    fn body(&mut self, block: &Block, symbol: Symbol) -> Procedure {
        let Name { text, span } = &block.name;
        if let Some(end) = block.end_name.as_ref().filter(|end| end.text != *text) {
            let message = format!("`{text}` ends with the name `{}`", end.text);
            let error = Diagnostic::error("end-name", message).at(end.span);
            self.errors.push(error.with_label(*span, "it begins here"));
        }
        block.end_name.iter().for_each(|end| self.mention_again(&block.name, end));
        let body = self.statements(&block.body);
        let locals = std::mem::take(&mut self.locals);
        Procedure { symbol, span: span.range(), parameter_count: 0, locals, body, result: None }
    }
}

/// A type as messages name it.
fn a(of_type: Type) -> &'static str {
    match of_type {
        Type::Integer => "an integer",
        Type::Boolean => "a boolean",
    }
}
