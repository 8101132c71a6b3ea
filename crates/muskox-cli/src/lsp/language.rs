//! Serves the language that a grammar describes, by the last version of it that had no errors.

use muskox::lsp::Server;
use muskox_runtime::language::Language;
use muskox_runtime::source::Unit;

use crate::console::{Outcome, usage};
use crate::context::Context;
use crate::grammar::{self, Encoded, GrammarArgs};
use crate::input;
use crate::watch::Watch;

/// Refuses what no edit to the grammar would mend.
pub fn server<'s>(grammar: &'s GrammarArgs, context: &'s Context) -> Outcome<Server<'s>> {
    if grammar.paths().any(|path| input::is_stream(path)) {
        let error = usage("the editor speaks on standard input, so the grammar must be a file");
        return Err(context.console.refuse(error));
    }
    let mut files = Watch::default();
    files.add(grammar.paths());
    let compilation = grammar.read(Encoded::Grammar, context)?;
    if compilation.input.is_some_and(|input| input.yacc.is_some()) && grammar.lexer.is_none() {
        return Err(context.console.refuse(grammar::no_lexer()));
    }
    // Loading waits until there is an editor to tell of a failure.
    let mut is_tried = false;
    Ok(Server::reloading("muskox", move || {
        let is_due = files.has_changed() || !is_tried;
        is_tried = true;
        is_due.then(|| load(grammar, context, &mut files))
    }))
}

fn load(grammar: &GrammarArgs, context: &Context, files: &mut Watch) -> Result<Language, String> {
    let compilation = grammar.read_watching(Encoded::Grammar, context, files);
    let mut compilation = compilation.map_err(|_| "it cannot be read")?;
    compilation.build();
    let mut warnings = Vec::new();
    compilation.editor_tables(&mut warnings);
    compilation.diagnostics.extend(warnings);
    // Standard error is the server's log.
    let language = grammar::take_language(&mut compilation, context).ok();
    language.filter(|it| !it.tables().lexer.modes.is_empty()).ok_or_else(|| {
        let Some(error) = compilation.diagnostics.iter().find(|it| it.is_error()) else {
            return "it has no token rules".to_owned();
        };
        let Some(at) = error.location else { return error.message.clone() };
        let source = &compilation.sources[at.source];
        format!(
            "{}:{}: {}",
            source.name(),
            source.line_column(at.span.start, Unit::Chars),
            error.message
        )
    })
}
