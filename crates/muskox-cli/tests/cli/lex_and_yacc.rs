//! Lex and yacc files at the command line.

use crate::support::{folder, muskox};

const FLEX: &[u8] = b"%option noyywrap\r\n%x NOTE\r\nDIGIT [0-9]\r\n%%\r\n\
{DIGIT}+  { yylval = atoi(yytext); return NUM; }\r\n\
[-+]      return yytext[0];  /* caf\xE9 */\r\n\
\"(*\"    BEGIN(NOTE);\r\n\
<NOTE>{\r\n\"*)\"  BEGIN(INITIAL);\r\n.|\\n  ;\r\n}\r\n\
[ \\n]    ;";

const BISON: &[u8] = b"%token NUM \"number\"\n%left '+' '-'\n%%\n\
/* A sum. */\nsum: NUM | sum '+' sum { $$ = $1 + $3; } | sum '-' sum ;\n";

const GPLEX: &[u8] = b"%namespace Sums\n%option unicode\n%%\n\
[[:IsLetter:]]+  { yylval.text = yytext; return (int)Tokens.NUM; }\n\
\"+\"            { return (int)Tokens.PLUS; }\n\
\" \"            { }\n\
%{\n  yylloc = new LexLocation(tokLin, tokCol, tokELin, tokECol); // \xEC\xE5\xF1\xF2\xEE\n%}\n%%\n";

const GPPG: &[u8] = b"%output=Sums.cs\n%parsertype SumParser\n%namespace Sums\n\
%union { public string text; }\n%token <text> NUM\n%token PLUS\n%left PLUS\n%%\n\
sum: NUM | sum PLUS sum { $$ = Add(@\"C:\\\", $1, $3); } ;\n%%\n";

const TREE: &str = "(sum (sum (sum \"1\") \"-\" (sum \"2\")) \"+\" (sum \"3\"))\n";

#[test]
fn a_pair_runs_with_no_compiler() {
    let folder = folder(&[("s.l", FLEX), ("s.y", BISON), ("g.lex", GPLEX), ("g.y", GPPG)]);
    let run = muskox(&folder, "parse s.y - --lexer s.l --format sexp", "1 - (* no *) 2 + 3\n");
    assert_eq!((run.status, &*run.stdout), (0, TREE), "{}", run.stderr);
    let run = muskox(&folder, "parse g.y - --lexer g.lex --format sexp", "один + b");
    let tree = "(sum (sum \"один\") \"+\" (sum \"b\"))\n";
    assert_eq!((run.status, &*run.stdout), (0, tree), "{}", run.stderr);
}

#[test]
fn a_yacc_file_alone_parses_spelt_tokens() {
    let folder = folder(&[("s.y", BISON)]);
    assert_eq!(muskox(&folder, "parse s.y - --tokens", "NUM '+'\r\n\"number\"").status, 0);
    let run = muskox(&folder, "parse s.y - --tokens --quiet", "NUM ' ' NUM");
    assert!(run.status == 1 && run.stderr.contains("`' '`"), "{run:?}");
    assert_eq!(muskox(&folder, "parse s.y -", "1").status, 2);
}

#[test]
fn a_converted_pair_keeps_its_comments_and_gives_the_same_tree() {
    let folder = folder(&[("s.l", FLEX), ("s.y", BISON)]);
    assert_eq!(muskox(&folder, "convert s.y s.l -o s.mox", "").status, 0);
    let text = std::fs::read_to_string(folder.path().join("s.mox")).unwrap();
    assert!(text.contains("A sum.") && text.contains("TODO(s.y:5)"), "{text}");
    let run = muskox(&folder, "parse s.mox - --format sexp", "1 - (* no *) 2 + 3\n");
    assert_eq!(run.stdout, TREE.replace("sum", "Sum"));
}

#[test]
fn a_conversion_that_loses_an_empty_match_says_so() {
    let lex = b"%x LINE\n%%\n#  BEGIN(LINE);\n<LINE>\" \"*$  BEGIN(INITIAL);\n[a-z]*  return ID;\n";
    let run = muskox(folder(&[("s.l", lex)]), "convert s.l", "");
    assert_eq!(run.stderr.matches("inexact-conversion").count(), 1, "{run:?}");
    assert!(run.stderr.contains("s.l:4:") && run.stdout.contains("TODO(s.l:4)"), "{run:?}");
}

#[test]
fn a_byte_order_mark_that_a_flex_file_trips_on_is_named() {
    let lex = b"%option nodefault\n%%\na  return A;\n";
    for (label, text) in [("utf-8", &b"\xEF\xBB\xBFa"[..]), ("utf-16le", b"\xFF\xFEa\0")] {
        let folder = folder(&[("s.l", lex), ("in", text)]);
        let (run, flag) = (muskox(&folder, "lex s.l in", ""), format!("--encoding {label}"));
        assert!(run.stderr.contains("byte-order mark") && run.stderr.contains(&flag), "{run:?}");
        assert_eq!(muskox(&folder, &format!("lex s.l in {flag}"), "").status, 0);
    }
}

#[test]
fn what_is_lacking_is_named() {
    let glr = [b"%glr-parser\n", BISON].concat();
    let rust = b"%language \"rust\"\n%type <u8> a\n%%\na: 'x' { $$ = $0; } ;";
    let folder = folder(&[("glr.y", &glr), ("rust.y", rust), ("s.y", BISON)]);
    assert!(muskox(&folder, "check glr.y", "").stderr.contains("`%glr-parser` is not supported"));
    for (file, words) in [("rust.y", ["`$0`", "rust.y:4:"]), ("s.y", ["not-rust", "%language"])] {
        let run = muskox(&folder, &format!("generate {file}"), "");
        assert!(run.status == 1 && words.iter().all(|it| run.stderr.contains(it)), "{run:?}");
    }
}

#[test]
fn a_production_too_long_for_actions_is_refused_before_it_is_run() {
    let rust = format!("%language \"rust\"\n%%\nlong: {};", "'x' ".repeat(16_384));
    let run = muskox(folder(&[("s.y", rust.as_bytes())]), "generate s.y", "");
    assert!(run.status == 1 && run.stderr.contains("`long` has over 16383 symbols"), "{run:?}");
}

#[test]
fn each_line_of_an_action_names_its_place() {
    let rust = b"%language \"rust\"\n%%\na: 'x' {\n  first();\n  second();\n} ;";
    let run = muskox(folder(&[("rust.y", rust)]), "generate rust.y -o -", "");
    assert!(run.stdout.contains("second(); // rust.y:5\n"), "{run:?}");
}

#[test]
fn a_pair_given_as_two_arguments_gets_a_tip() {
    let run = muskox(folder(&[]), "check sums.y sums.l", "");
    assert!(run.status == 2 && run.stderr.contains("after `--lexer`"), "{run:?}");
}
