//! Serves `.mox` files. An open document takes the place of its file, also where it is imported.
//!
//! Colours, folds and the outline come from the formatter's grammar of `.mox`. Errors and names come
//! from Muskox's own reader, whose locations are then turned into the project's.

use std::path::Path;

use muskox::lsp::{File, Server};
use muskox_gen::pipeline::{self, Compilation, GrammarFile, Options};
use muskox_gen::read::mox;
use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::{Files, Location, Provider, SourceId, Sources, Span, Text, Unit};
use muskox_workbench::mentions::{Mention, Mentions, Space};

pub fn server() -> Server<'static> {
    let places = |found: Vec<Mention>| Vec::from_iter(found.into_iter().map(|it| it.at));
    Server::new("muskox", muskox_fmt::syntax::language())
        .without_syntax_errors()
        .diagnostics(diagnostics)
        .definition(|file, offset| {
            let definitions = mentions(file, offset).into_iter().filter(|it| it.is_definition);
            Vec::from_iter(definitions.map(|it| it.at).chain(imported(file, offset)))
        })
        .references(move |file, offset| places(mentions(file, offset)))
        .rename(move |file, offset, name| {
            let found = mentions(file, offset);
            check_rename(file, &found, name).map(|()| places(found))
        })
        .formatting(|file| muskox_fmt::format(&file).ok())
}

/// The grammar whose main file is `root`, as far as the model.
fn read(root: File<'_>) -> Compilation {
    let provider = |path: &Path| match root.read(path) {
        Some(file) => Ok(Text::from(file.bytes().to_vec())),
        None => Files::new().read(path),
    };
    let file = GrammarFile::new(root.path().to_string_lossy(), root.bytes().to_vec());
    pipeline::read(file, Options { provider: Some(&provider), ..Options::default() })
}

/// The project's id for each of a grammar's sources.
fn project_ids(file: File<'_>, sources: &Sources<'_>) -> Vec<Option<SourceId>> {
    sources.iter().map(|(_, source)| Some(file.read(source.name())?.source())).collect()
}

fn may_import(file: &File<'_>) -> bool {
    file.tokens().any(|token| token.text() == "import" && !token.is_trivia())
}

fn diagnostics(file: File<'_>) -> Vec<Diagnostic> {
    let mut compilation = read(file);
    // A part may use what its importer declares, and is then checked as a part of that.
    if compilation.grammar().is_none() {
        let importers =
            file.open_files().filter(|it| it.path() != file.path() && may_import(it)).map(read);
        let importers = importers.filter(|it| it.sources.find(file.path()).is_some());
        compilation = importers.max_by_key(|it| it.sources.iter().len()).unwrap_or(compilation);
    }
    compilation.build();
    let mut diagnostics = std::mem::take(&mut compilation.diagnostics);
    compilation.editor_tables(&mut diagnostics);
    let ids = project_ids(file, &compilation.sources);
    diagnostics
        .into_iter()
        .filter_map(|it| as_seen_from(file, it, &compilation.sources, &ids))
        .collect()
}

/// What is wrong in an imported file is shown at the import, and what is wrong in an importer is not.
fn as_seen_from(
    file: File<'_>,
    mut diagnostic: Diagnostic,
    sources: &Sources<'_>,
    ids: &[Option<SourceId>],
) -> Option<Diagnostic> {
    let is_here = |at: &Location| ids[at.source.index()] == Some(file.source());
    if let Some(at) = diagnostic.location.filter(|at| !is_here(at)) {
        let source = &sources[at.source];
        let place = source.line_column(at.span.start, Unit::Chars);
        diagnostic.message = format!("{}:{place}: {}", source.name(), diagnostic.message);
        diagnostic.location = Some(sources.include_chain(at.source).find(is_here)?);
    }
    let labels = diagnostic.labels.iter_mut().map(|label| &mut label.location);
    let edits = diagnostic.edits.iter_mut().map(|edit| &mut edit.location);
    for at in diagnostic.location.iter_mut().chain(labels).chain(edits) {
        at.source = ids[at.source.index()].unwrap_or(file.source());
    }
    Some(diagnostic)
}

/// All the mentions in each grammar of the project that `file` is a part of.
fn grammars(file: File<'_>) -> impl Iterator<Item = Vec<Mention>> {
    let roots = file.project().filter(move |it| it.path() == file.path() || may_import(it));
    roots.filter_map(move |root| {
        let sources = read(root).sources;
        let ids = project_ids(file, &sources);
        let mut mentions = Mentions::default();
        for ((_, source), id) in
            sources.iter().zip(&ids).filter(|_| ids.contains(&Some(file.source())))
        {
            // A file that is not UTF-8 has had its error.
            let text = source.text().and_then(|text| str::from_utf8(text.as_bytes()).ok());
            let parsed = mox::parse(text.unwrap_or_default(), (*id)?, &mut Vec::new());
            parsed
                .declarations
                .iter()
                .for_each(|declaration| mentions.add_declaration(declaration));
        }
        Some(mentions.0)
    })
}

/// The mentions of the name at `offset`.
fn mentions(file: File<'_>, offset: usize) -> Vec<Mention> {
    let is_sought = |it: &&Mention| {
        it.at.source == file.source() && (it.at.span.start..=it.at.span.end).contains(&offset)
    };
    let mut found = Vec::new();
    for mut all in grammars(file) {
        let Some((space, name)) = all.iter().find(is_sought).map(|it| (it.space, it.name.clone()))
        else {
            continue;
        };
        let is_in_scope =
            |it: &Mention| it.at.source == file.source() || !matches!(space, Space::Parameters(_));
        all.retain(|it| it.space == space && it.name == name && is_in_scope(it));
        found.extend(all);
    }
    found
}

/// The start of the file whose path is at `offset`.
fn imported(file: File<'_>, offset: usize) -> Option<Location> {
    let path = file
        .token_near(offset)
        .filter(|it| it.parent().is_some_and(|node| node.text().starts_with("import")))?;
    Some(Location::new(
        file.read(path.text().strip_prefix('"')?.strip_suffix('"')?)?.source(),
        Span::at(0),
    ))
}

fn check_rename(file: File<'_>, found: &[Mention], name: &str) -> Result<(), String> {
    let Some(first) = found.first() else { return Ok(()) };
    if first.space == Space::Literals {
        Err("a literal is text of the language, and no name".to_owned())
    } else if !found.iter().any(|it| it.is_definition) {
        Err(format!("`{}` is not defined in this grammar", first.name))
    } else if matches!(name, "error" | "greedy" | "list" | "list1") {
        Err(format!("`{name}` has a meaning of its own"))
    } else if name != first.name
        && grammars(file).flatten().any(|it| it.space == first.space && it.name == name)
    {
        Err(format!("`{name}` is already in use"))
    } else {
        Ok(())
    }
}
