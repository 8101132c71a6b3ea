//! The words of lex and yacc mean in Rust what they do in C.
//!
//! The actions in `grammars/` are both. With another prologue they go through flex and bison, and the
//! two programs must print the same for seeded random texts.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const PROLOGUE: &str = r#"%{
#include <stdio.h>
#define say(what, value) printf(_Generic((value), int: "[%s %d]", default: "[%s %s]"), what, value)
#define yyerror(message) say("error", "")
int yylex(void);
%}
"#;

fn run(folder: &Path, program: impl AsRef<Path>, arguments: &[&str]) -> String {
    let mut command = Command::new(program.as_ref());
    let output = command.current_dir(folder).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Builds the C twin of `name`, whose `main` runs `call`.
fn build(name: &str, call: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::create_dir_all(&folder).unwrap();
    let in_c = |extension| {
        let text = fs::read_to_string(format!("grammars/{name}.{extension}")).ok()?;
        let rest = text.split_once("%}\n").or(text.split_once('\n'))?.1;
        Some(format!("{PROLOGUE}{rest}"))
    };
    let main = format!("int main(int count, char **words) {{ yy_scan_string(words[2]); {call}; }}");
    let lexer = format!("%option noyywrap\n{}%%\nint yyparse(void);\n{main}", in_c("l").unwrap());
    fs::write(folder.join("lexer.l"), lexer).unwrap();
    run(&folder, "flex", &["-olexer.c", "lexer.l"]);
    let mut arguments = vec!["-w", "-otwin", "lexer.c"];
    if let Some(parser) = in_c("y") {
        fs::write(folder.join("parser.y"), parser).unwrap();
        run(&folder, "bison", &["-oparser.c", "parser.y"]);
        arguments.push("parser.c");
    }
    run(&folder, "cc", &arguments);
    folder
}

/// Every one of `signs` must be printed for some text, so that no action goes untried.
fn compare(name: &str, call: &str, pieces: &[&str], signs: &[&str]) {
    let folder = build(name, call);
    let mut seed = 1_u64;
    let mut piece = || {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        pieces[(seed >> 33) as usize % pieces.len()]
    };
    let mut all = String::new();
    for count in (1..=16).cycle().take(480) {
        let text = String::from_iter((0..count).map(|_| piece()));
        let theirs = run(&folder, folder.join("twin"), &[name, &text]);
        assert_eq!(run(&folder, env!("CARGO_BIN_EXE_twins"), &[name, &text]), theirs, "{text:?}");
        all += &theirs;
    }
    signs.iter().for_each(|sign| assert!(all.contains(sign), "nothing prints {sign}"));
}

#[test]
fn a_lexer_does_what_flex_does() {
    let pieces =
        ["a", "b", "c", "abc", "aac", "mab", "s", "ibx", "ib\n", "uab", "e", "\n", "(", ")", ")"];
    let signs = [
        "[abc", "[less", "[context", "[ab mab", "[first", "[last", "[soft", "[line 2", "[over",
        "[still", "[open",
    ];
    compare("words", "yylex()", &pieces, &signs);
}

#[test]
fn a_parser_recovers_as_bison_does() {
    let pieces = ["n", "n;", "n+n", "<n", "(", ")", ";", ",", "!;", "!", "c", ".", "(n"];
    let signs = [
        "recovering",
        "whole",
        "[line skipped",
        "quietly",
        "refused",
        "cleared",
        "[bracket skipped",
        "[status 0",
        "[status 1",
    ];
    compare("lines", r#"say("status", yyparse())"#, &pieces, &signs);
}
