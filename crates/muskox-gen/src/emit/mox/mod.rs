//! Writes a lex file, a yacc file or a pair of them as `.mox`.
//!
//! The result accepts the same language, as far as that does not rest on code. Every comment is
//! kept, and every piece of code that is left behind is marked where it stood.

mod end;
mod names;
mod page;
mod pattern;
mod rules;
mod settle;
mod tokens;

use muskox_runtime::diagnostic::Diagnostic;

use self::names::Names;
use self::page::Page;
use crate::pipeline::Compilation;
use crate::read::Input;

/// The `.mox` for the lex and yacc files that `compilation` has built, unless they have errors.
pub fn convert(compilation: &mut Compilation) -> Option<String> {
    compilation.built.tables()?;
    let sources = &compilation.sources;
    let Input { lex, yacc, .. } = compilation.input.as_ref()?;
    let yacc = yacc.as_ref().map(|(file, _)| file);
    let mut names = Names::default();
    let lexer = lex.as_ref().map(|file| tokens::Lexer::new(file, yacc, sources));
    let lexed: Vec<_> = lexer.iter().flat_map(tokens::Lexer::spellings).collect();
    names.give(yacc, &lexed, &|spelling, text| match &lexer {
        Some(lexer) => lexer.is_own_text(spelling, text),
        None => !text.is_empty(),
    });

    let mut page = Page::default();
    let mut found = Vec::new();
    if let Some(lexer) = &lexer {
        page.keep(sources, lexer.file.source, &lexer.file.comments, &mut found);
        let code = [&lexer.file.code, &lexer.file.entry_code, &lexer.file.stray_code];
        page.mark_code(sources, lexer.file.source, code.into_iter().flatten());
        lexer.write(&mut names, &mut page);
        found.extend(lexer.losses());
    }
    let text = match yacc {
        Some(file) => {
            page.keep(sources, file.source, &file.comments, &mut found);
            page.mark_code(sources, file.source, file.code.iter().chain(&file.initial_action));
            let parser = rules::Parser { file, names: &names, lexer: lexer.as_ref(), sources };
            settle::plainest(compilation, &parser, &page, &mut found)
        }
        None => page.render(sources),
    };
    // The marks in the result say this in more detail.
    compilation.diagnostics.retain(|diagnostic| diagnostic.code != "action-not-run");
    compilation.diagnostics.append(&mut found);
    compilation.diagnostics.extend(count_of_marks(&text));
    Some(text)
}

fn count_of_marks(text: &str) -> Option<Diagnostic> {
    let message = match text.matches(page::MARK).count() {
        0 => return None,
        1 => "1 piece of code is not carried over, and is marked `TODO`".to_owned(),
        count => format!("{count} pieces of code are not carried over, and are marked `TODO`"),
    };
    Some(Diagnostic::info("action-not-carried", message))
}
