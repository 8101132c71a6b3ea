//! The sample, and each form of token.

use std::process::Command;

use muskox::Files;
use pascal::{Directives, syntax};

/// The tokens as `Kind text`, and the codes of the errors.
fn lex(text: impl AsRef<[u8]>) -> (String, Vec<String>) {
    let mut hooks = Directives { follows_includes: true, include_folders: Vec::new() };
    let mut files = Files::new();
    files.insert("a b.inc", "x {$i inner.inc} z");
    files.insert("inner.inc", "y");
    files.insert("loop.inc", "{$i loop.inc}");
    let mut lexer = syntax::lexer(text.as_ref(), &mut hooks).with_provider(files);
    let mut tokens = Vec::new();
    while let Some(token) = lexer.next() {
        tokens.push(format!("{:?} {}", token.kind, lexer.text(token)));
    }
    (tokens.join(", "), lexer.diagnostics().iter().map(|it| it.code.to_string()).collect())
}

#[test]
fn the_sample_gives_the_tokens_beside_it() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pascal"));
    let output = command.current_dir("samples").arg("greeting.pas").output().unwrap();
    assert!(output.status.success());
    assert_eq!(str::from_utf8(&output.stdout).unwrap(), include_str!("../samples/greeting.out"));
}

#[test]
fn each_form_is_one_token() {
    for (text, expected) in [
        ("BeGiN true &end ends", "Keyword BeGiN, Keyword true, Identifier &end, Identifier ends"),
        ("$fF &17 %10", "Integer $fF, Integer &17, Integer %10"),
        ("1e5 1.5E-3 1.e2 1.;", "Real 1e5, Real 1.5E-3, Real 1.e2, Real 1., Symbol ;"),
        ("(.1..5.)", "Symbol (., Integer 1, Symbol .., Integer 5, Symbol .)"),
        ("'it''s'#13#$0A''", "String 'it''s', Character #13, Character #$0A, String ''"),
        ("{} (**) (*) *) {{}} (* (* *) *) // }\na", "Identifier a"),
        ("{$MODE Delphi} {{} a", "Directive {$MODE Delphi}, Identifier a"),
        ("{$ifdef A { b } c", "Directive {$ifdef A { b }, Identifier c"),
        ("{$I+} (*$i %DATE%*)", "Directive {$I+}, Directive (*$i %DATE%*)"),
        ("NOT Shl +=", "TightOperator NOT, MultiplyingOperator Shl, AssigningOperator +="),
        (
            "asm %ax @end end @a",
            "Keyword asm, Assembler %ax, Assembler @end, Keyword end, TightOperator @, Identifier a",
        ),
        ("\u{feff}a\r\nb", "Identifier a, Identifier b"),
    ] {
        assert_eq!(lex(text), (expected.into(), vec![]), "{text}");
    }
}

#[test]
fn comments_and_strings_may_hold_any_byte() {
    assert_eq!(lex(b"{\xE9} '\xFF'"), ("String '?'".into(), vec![]));
}

#[test]
fn includes_nest_and_return() {
    let expected = "Directive {$INCLUDE 'a b.inc'}, Identifier x, Directive {$i inner.inc}, \
        Identifier y, Identifier z, Symbol ;";
    assert_eq!(lex("{$INCLUDE 'a b.inc'};"), (expected.into(), vec![]));
    assert_eq!(lex("{$i loop.inc} {$i absent.inc}").1, ["include-cycle", "missing-include"]);
}

#[test]
fn each_mistake_is_one_error() {
    for text in ["$", "%", "#", "?", "'open\na", "{ open", "(* open", "{$open", "{$i }"] {
        assert_eq!(lex(text).1.len(), 1, "{text}");
    }
}
