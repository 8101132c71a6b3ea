//! Compiling grammars while the program runs.

use std::path::Path;

use muskox::{Files, Grammar, LrMethod};

#[test]
fn every_ready_grammar_compiles_with_no_warning() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../grammars");
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let grammars: Vec<_> = paths.filter(|path| path.extension() == Some("mox".as_ref())).collect();
    assert!(grammars.len() >= 6);
    for path in grammars {
        let compiled = Grammar::from_path(&path).compile().unwrap();
        assert_eq!(compiled.warnings, [], "{}", path.display());
    }
}

#[test]
fn an_error_prints_with_its_source_line() {
    let error = muskox::load_str("token Name = /[a-z]+/;\nList = Nmae*;").unwrap_err();
    assert_eq!(error.diagnostics()[0].code, "undefined-name");
    for printed in [error.to_string(), format!("{error:?}")] {
        assert!(printed.contains("grammar.mox:2:8") && printed.contains("List = Nmae*;"));
    }
}

#[test]
fn a_missing_file_is_named() {
    let error = muskox::load("no/such.mox").unwrap_err().to_string();
    assert!(error.starts_with("error[unreadable-file]: cannot read `no/such.mox`"), "{error}");
}

#[test]
fn a_provider_serves_the_grammar_and_its_imports() {
    let mut files = Files::new();
    files.insert("unsaved/main.mox", "import \"tokens.mox\"; Words = Word*;");
    files.insert("unsaved/tokens.mox", "token Word = /[a-z]+/;");
    let compiled = Grammar::from_path("unsaved/main.mox").with_provider(&files).compile().unwrap();
    assert!(compiled.language.token_kind("Word").is_some());
    assert_eq!(compiled.sources.iter().len(), 2);
}

#[test]
fn a_yacc_file_takes_a_lexer_and_nothing_else_does() {
    let lexer = || Grammar::from_text("sum.l", "%%\n[0-9]+ return NUM;\n\"+\" return '+';\n");
    let parser = Grammar::from_text("sum.y", "%token NUM\n%%\nsum: NUM | sum '+' NUM;\n");
    let language = parser.with_lexer(lexer()).compile().unwrap().language;
    assert!(language.mode("INITIAL").is_some() && language.node_kind("sum").is_some());
    let error =
        Grammar::from_text("a.mox", "A = \"a\";").with_lexer(lexer()).compile().unwrap_err();
    assert_eq!(error.diagnostics()[0].code, "wrong-notation");
}

#[test]
fn the_method_overrides_the_grammar() {
    let text = r#"S = "a" X "c" | "a" Y "d" | "b" X "d" | "b" Y "c"; X = "e"; Y = "e";"#;
    assert!(muskox::load_str(text).is_ok());
    assert!(Grammar::from_text("a.mox", text).with_lr_method(LrMethod::Lalr).compile().is_err());
}

#[test]
fn a_grammar_and_its_imports_may_be_utf16() {
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let folder = tempfile::tempdir().unwrap();
    let (main, tokens) = (folder.path().join("ma langue.mox"), folder.path().join("é.mox"));
    std::fs::write(&main, utf16("\u{FEFF}import \"é.mox\";\r\nA = E E;")).unwrap();
    std::fs::write(&tokens, utf16("\u{FEFF}token E = \"é\";")).unwrap();
    assert_eq!(muskox::load(&main).unwrap().parse("éé").sexp().to_string(), r#"(A "é" "é")"#);

    std::fs::write(&tokens, b"token E = \"\xE9\";").unwrap();
    let error = muskox::load(&main).unwrap_err().to_string();
    assert!(error.contains("é.mox:1:12") && error.contains("save it as UTF-8"), "{error}");
}
