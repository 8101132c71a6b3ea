//! Splices imported files into the one that imports them.
//!
//! A file is read once however many import it, so files may import each other.

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::{Location, Provider, SourceId, Sources};

use super::ast::{DeclarationKind, File};
use super::overrides::{self, Imports};
use super::{additions, parse};
use crate::saved::{self, SizeLimit};

/// The most files that a grammar may import. Links can give one file any number of names.
const FILE_LIMIT: usize = 1000;

/// The declarations of `root`, with each `import` replaced by those of its file. There are none if
/// a file cannot be read, since every use of its names would then be an error too.
pub(super) fn gather(
    root: SourceId,
    sources: &mut Sources<'_>,
    provider: &dyn Provider,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<File> {
    let mut whole = parse_source(root, sources, diagnostics)?;
    let mut pending = std::mem::take(&mut whole.declarations);
    pending.reverse();
    let mut is_complete = true;
    let mut imports = Imports::default();
    let mut size = sources[root].text()?.len();
    while let Some(declaration) = pending.pop() {
        let DeclarationKind::Import(literal) = &declaration.kind else {
            whole.declarations.push(declaration);
            continue;
        };
        let path = sources.resolve(literal.origin.source, literal.string());
        if let Some(known) = sources.find(&path).filter(|&known| known >= root) {
            imports.add(literal.origin.source, known);
            continue;
        }
        if sources.iter().len() - root.index() > FILE_LIMIT {
            let message = format!("a grammar can import at most {FILE_LIMIT} files");
            diagnostics.push(Diagnostic::error("limit", message).at(literal.origin));
            return None;
        }
        let text = provider.read(&path).and_then(saved::grammar).and_then(|text| {
            size += text.len();
            SizeLimit::GRAMMAR.check(size as u64).map(|()| text)
        });
        let text = text.map_err(|error| {
            diagnostics.push(saved::unreadable(&path.to_string_lossy(), &error).at(literal.origin));
        });
        let source =
            text.map(|text| sources.add_included(path.to_string_lossy(), text, literal.origin));
        if let Ok(source) = source {
            imports.add(literal.origin.source, source);
        }
        match source.ok().and_then(|source| parse_source(source, sources, diagnostics)) {
            Some(file) => {
                pending.extend(file.declarations.into_iter().rev());
                whole.broken.extend(file.broken);
                whole.symbols.splice(..0, file.symbols);
            }
            None => is_complete = false,
        }
    }
    let overridden = is_complete.then(|| overrides::apply(whole, &imports, diagnostics))?;
    Some(additions::apply(overridden, &imports, diagnostics))
}

fn parse_source(
    source: SourceId,
    sources: &Sources<'_>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<File> {
    match str::from_utf8(sources[source].text()?.as_bytes()) {
        Ok(text) => Some(parse(text, source, diagnostics)),
        Err(error) => {
            let at = Location::new(source, error.valid_up_to()..error.valid_up_to() + 1);
            let error = Diagnostic::error("invalid-encoding", "this grammar is not UTF-8").at(at);
            diagnostics.push(error.with_help("save it as UTF-8"));
            None
        }
    }
}
