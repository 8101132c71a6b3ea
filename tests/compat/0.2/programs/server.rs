// Uses the module `syntax`.

use muskox::Location;
use muskox::lsp::{Class, Completion, File, Server};

fn mentions(file: File<'_>, offset: usize) -> Vec<Location> {
    let name = file.token_near(offset).unwrap().text();
    let tokens = file.project().flat_map(|other| other.tree().tokens());
    tokens.filter(|token| token.text() == name).map(Location::from).collect()
}

#[test]
fn a_server() {
    let server = Server::new("core", syntax::language())
        .parse_with(|parser, text| parser.parse(text))
        .diagnostics(|file| vec![muskox::Diagnostic::warning("mine", "look").at(file.root())])
        .definition(|file, offset| mentions(file, offset).pop())
        .references(mentions)
        .rename(|file, offset, _: &str| Ok(mentions(file, offset)))
        .hover(|file, _| Some(format!("{:?}", file.read("absent").map(|it| it.path().to_owned()))))
        .completion(|_, _| vec![("offered".to_owned(), Class::Function)])
        .formatting(|file| Some(file.text().replace("  ", " ")))
        .classes(|file| vec![(file.root().span(), Class::Type)]);
    let document = r#""textDocument":{"uri":"untitled:a","languageId":"core","version":1,"text":"let a  = a"}"#;
    let params = format!(
        r#"{{{document},"position":{{"line":0,"character":9}},"newName":"new","options":{{"tabSize":2,"insertSpaces":true}},"context":{{"includeDeclaration":true}}}}"#
    );
    let mut messages = vec![
        r#"{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"processId":null,"rootUri":null,"capabilities":{}}}"#.to_owned(),
        r#"{"jsonrpc":"2.0","method":"initialized","params":{}}"#.to_owned(),
        format!(r#"{{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{{{document}}}}}"#),
    ];
    for method in ["definition", "references", "rename", "hover", "completion", "formatting"] {
        messages.push(format!(r#"{{"jsonrpc":"2.0","id":"{method}","method":"textDocument/{method}","params":{params}}}"#));
    }
    let framed = messages.iter().map(|it| format!("Content-Length: {}\r\n\r\n{it}", it.len()));
    let mut output = Vec::new();
    let _: std::process::ExitCode =
        server.serve(std::io::Cursor::new(String::from_iter(framed)), &mut output);
    let output = String::from_utf8(output).unwrap();
    for wanted in [r#""mine""#, r#""new""#, r#""None""#, r#""offered""#, r#""let a = a""#] {
        assert!(output.contains(wanted) && !output.contains(r#""error""#), "{wanted} in {output}");
    }
    let _: fn(Server<'static>) -> std::process::ExitCode = Server::run;
}

#[test]
fn features_with_no_server() {
    let tree = syntax::parse("let a = 1");
    assert_eq!(muskox::lsp::classes(&tree)[0], (Span::new(0, 3), Class::Keyword));
    let Completion { text, span, class, .. } =
        muskox::lsp::completions(&syntax::parse("let a "), 6).remove(0);
    assert_eq!((&*text, span, class.name()), ("=", Span::at(6), "operator"));

    use Class::*;
    let all = [
        Keyword,
        Comment,
        String,
        Number,
        Regexp,
        Operator,
        Variable,
        Type,
        Function,
        Parameter,
        Property,
        Namespace,
        Macro,
        Constant,
        Punctuation,
        None,
    ];
    assert_eq!(std::collections::HashSet::from(all.map(Class::name)).len(), 16);
}
