//! Turns declarations into a [`Grammar`].
//!
//! Every name is declared before any is looked up, so the order of declarations does not matter.
//! A part with a mistake is reported and left out; a grammar that lacks a part is never returned.

mod contextual;
mod filters;
mod literals;
mod modes;
mod options;
mod resolver;
mod restrictions;
mod rules;
mod tokens;
mod yacc;

use std::collections::BTreeMap;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::{Location, SourceId};

use self::resolver::Resolver;
use super::ast::File;
use crate::check;
use crate::model::Grammar;
use crate::read::pattern::Patterns;

/// Resolves `file`, which is `root` and its imports. `diagnostics` holds their syntax errors.
pub(super) fn resolve(
    file: &File,
    root: SourceId,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Grammar> {
    if file.declarations.is_empty() && diagnostics.is_empty() {
        let error = Diagnostic::error("empty-grammar", "this grammar declares nothing");
        let help = "begin with a token, such as `token Word = /[a-z]+/;`";
        diagnostics.push(error.at(Location::new(root, 0..0)).with_help(help));
    }
    let mut resolver = Resolver {
        declarations: &file.declarations,
        root,
        grammar: Grammar { symbols: file.symbols.clone(), ..Grammar::default() },
        caseless: false,
        names: BTreeMap::new(),
        broken: file.broken.iter().map(|name| &*name.text).collect(),
        hooks: BTreeMap::new(),
        literals: Default::default(),
        modes: Default::default(),
        patterns: Patterns::new(false),
        levels: Default::default(),
        diagnostics,
    };
    resolver.options();
    resolver.patterns = Patterns::new(resolver.grammar.options.bytes);
    resolver.declare_modes();
    resolver.declare_patterns(&file.broken);
    resolver.declare_tokens();
    let rules = resolver.declare_rules();
    resolver.token_rules();
    resolver.token_levels();
    resolver.rules(&rules);
    resolver.filters();
    resolver.contextual_tokens();
    resolver.starts(&rules);
    resolver.unused_levels();
    resolver.order_modes();
    resolver.finish()
}

impl Resolver<'_> {
    fn finish(self) -> Option<Grammar> {
        let Resolver { grammar, patterns, root, diagnostics, .. } = self;
        let unused_patterns = patterns.finish(diagnostics);
        if diagnostics.iter().any(Diagnostic::is_error) {
            return None;
        }
        // An imported file may offer more patterns than one grammar needs.
        for name in unused_patterns.iter().filter(|name| name.origin.source == root) {
            let message = format!("the pattern `{}` is never used", name.text);
            let help = format!("to use it, write `{{{}}}` inside a regex", name.text);
            let warning = Diagnostic::warning("unused-pattern", message).at(name.origin);
            diagnostics.push(warning.with_help(help));
        }
        check::unused_tokens(&grammar, diagnostics);
        check::unused_modes(&grammar, diagnostics);
        Some(grammar)
    }
}
