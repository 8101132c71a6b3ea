//! Runs a language on a text. Colours, errors and completions are those of the language server.

use muskox::search::Pattern;
use muskox::{Diagnostic, Language, Span, Tokens, lsp};
use muskox_workbench::rows::Rows;
use muskox_workbench::utf16::Utf16;
use serde_json::{Value, json};

use crate::problems;
use crate::reply::Reply;

fn has_syntax(language: &Language) -> bool {
    language.starts().len() > 0
}

/// The tokens, the tree and the problems.
pub fn parse(language: &Language, text: &str) -> Reply {
    let (rows, diagnostics) = if has_syntax(language) {
        let tree = language.parse(text);
        (Rows::of_tree(&tree), [tree.errors(), tree.warnings()].concat())
    } else {
        lex(language, text)
    };
    let problems = problems::in_text(text, &diagnostics);
    Reply::new(json!({ "legend": rows.legend, "problems": problems }))
        .with_rows("tokens", &rows.tokens)
        .with_rows("tree", &rows.tree)
}

fn lex(language: &Language, text: &str) -> (Rows, Vec<Diagnostic>) {
    let mut lexer = language.lexer(text);
    let mut tokens = Tokens::new();
    lexer.read_all(&mut tokens);
    (Rows::of_tokens(language, text, &tokens), lexer.take_diagnostics())
}

/// What could be typed at `cursor`.
pub fn complete(language: &Language, text: &str, cursor: u32) -> Reply {
    let offsets = Utf16::new(text.as_bytes());
    let tree = has_syntax(language).then(|| language.parse(text));
    let offered = tree.iter().flat_map(|tree| lsp::completions(tree, offsets.bytes(cursor)));
    let offered = offered.map(|it| {
        json!({ "text": it.text, "from": offsets.units(it.span.start), "class": it.class.name() })
    });
    Reply::new(json!({ "completions": Value::from_iter(offered) }))
}

/// The matches of `pattern`, or what is wrong with it.
pub fn find(language: &Language, text: &str, pattern: &str) -> Reply {
    if !has_syntax(language) {
        let message = "this grammar has no syntax rules, so it has no nodes to find";
        return Reply::new(json!({ "matches": [], "error": message }));
    }
    match Pattern::new(language, pattern) {
        Ok(pattern) => {
            let offsets = Utf16::new(text.as_bytes());
            let range = |Span { start, end }| [start, end].map(|offset| offsets.units(offset));
            let tree = language.parse(text);
            let matches = pattern.find(tree.root()).map(|found| range(found.span()));
            Reply::new(json!({ "matches": Vec::from_iter(matches) }))
        }
        Err(error) => {
            let message = Vec::from_iter([error.message].into_iter().chain(error.help)).join("; ");
            Reply::new(json!({ "matches": [], "error": message }))
        }
    }
}
