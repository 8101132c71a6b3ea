//! What flex, bison, GPLEX and GPPG take, and the files of other tools that look like theirs.

use crate::support::{folder, muskox};

/// The matches of a lex file, each as its rule's number and its text.
#[track_caller]
fn matches(lex: &str, text: &str) -> String {
    let run = muskox(folder(&[("s.l", lex.as_bytes())]), "lex s.l - --rules", text);
    assert_eq!(run.status, 0, "{}", run.stderr);
    let show = |line: &str| {
        let numbers = Vec::from_iter(line.split(' ').map(|it| it.parse::<usize>().unwrap()));
        (numbers[0] > 0).then(|| format!("{}:{}", numbers[0], &text[numbers[1]..numbers[2]]))
    };
    Vec::from_iter(run.stdout.lines().filter_map(show)).join(" ")
}

#[track_caller]
fn check(name: &str, text: &str) -> (i32, String) {
    let run = muskox(folder(&[(name, text.as_bytes())]), &format!("check {name}"), "");
    (run.status, run.stderr)
}

#[test]
fn a_definition_can_hold_an_anchor() {
    for head in ["", "%namespace N\n", "%option rust\n%option default\n"] {
        assert_eq!(matches(&format!("{head}END a+$\n%%\n{{END}} ;"), "a$ aa\n"), "1:aa");
        assert_eq!(matches(&format!("{head}END a$\r\n%%\r\nb{{END}} ;\r\n"), "ba$ ba\n"), "1:ba");
        assert_eq!(matches(&format!("{head}START ^a\n%%\n{{START}}b ;"), "ab ab"), "1:ab");
        assert_eq!(matches(&format!("{head}SIGN $\n%%\n{{SIGN}}a ;"), "$a"), "1:$a");
    }
}

#[test]
fn gplex_has_patterns_of_its_own() {
    let gplex = |lex: &str, text| matches(&format!("%namespace N\n{lex} {{ }}"), text);
    assert_eq!(gplex("%%\n[^]", "\n]"), "1:\n 1:]");
    assert_eq!(gplex("E a/b\n%%\n{E}", "ac ab"), "1:a");
    assert_eq!(gplex("E a|b$\n%%\nx{E}", "xa b\nxa\nxb\n"), "1:xa 1:xb");
    assert_eq!(gplex("E a|b\\$\n%%\nx{E}y", "xay xb$y"), "1:xay 1:xb$y");
    assert_eq!(gplex("BAR |.*\n%%\n{BAR}", "a|b"), "1:|b");
    assert_eq!(gplex("%%\n\\u2192|[[:IsLetter:]]", "→é"), "1:→ 1:é");
    assert_eq!(gplex("%option caseinsen list nopersistbuff\n%%\na", "A"), "1:A");
    for (lex, words) in
        [("E a/b\n%%\n{E}c ;", "only end a rule"), ("%option nounicode\n%%\n\\u2192 ;", "a byte")]
    {
        let (status, messages) = check("s.lex", &format!("%namespace N\n{lex}"));
        assert!(status == 1 && messages.contains(words), "{messages}");
    }
}

#[test]
fn gppg_has_declarations_of_its_own() {
    let yacc =
        b"%namespace N\n%union { int a; int b; }\n%token <a> NUM \"number\" 300\n%token <b> NUM\n\
        %left PLUS \"+\"\n%%\ne: e \"+\" e | NUM ;";
    let lex = b"%%\n[0-9] { return (int)Tokens.NUM; }\n\"+\" { return (int)Tokens.PLUS; }";
    let run = muskox(
        folder(&[("s.y", yacc), ("s.lex", lex)]),
        "parse s.y - --lexer s.lex --format sexp",
        "1+2+3",
    );
    assert_eq!(
        (&*run.stdout, &*run.stderr),
        ("(e (e (e \"1\") \"+\" (e \"2\")) \"+\" (e \"3\"))\n", "")
    );
}

#[test]
fn what_the_tools_only_warn_of_is_no_error() {
    let (status, messages) = check("s.l", "%s INITIAL\n%x A\n%s A\n%%\na ;");
    assert!(status == 0 && messages.matches("declared twice").count() == 2, "{messages}");
    let rules = "%%\ns: s s | 'a' | b ;\nb: 'a' ;";
    for (head, expected) in [
        ("%expect-rr 1\n", 0),
        ("%expect 5\n%expect-rr 2\n", 1),
        ("%expect 1\n", 1),
        ("%glr-parser\n%expect-rr 1\n", 1),
    ] {
        let (status, messages) = check("s.y", &format!("{head}{rules}"));
        assert!(status == expected && messages.contains("conflict"), "{head}{messages}");
    }
    let (_, messages) = check("s.y", &format!("%glr-parser\n{rules}"));
    assert!(
        messages.contains("another tree than `%dprec`") && messages.contains("`split`"),
        "{messages}"
    );
}

#[test]
fn another_tool_is_named_with_the_line_that_shows_it() {
    let ocaml = "ocamlyacc or Menhir";
    for (name, tool, line, text) in [
        ("g.flex", "JFlex", 2, "// Words.\nimport java.util.*;\n%%\n%%\na { }"),
        ("g.flex", "JFlex", 1, "package a.b;\n%%\n%%\na { }"),
        ("g.flex", "JFlex", 2, "%%\n%class Words\n%%\na { }"),
        ("g.lex", "JFlex", 2, "%%\n%line\n%%\na { }"),
        ("g.lex", "JFlex", 2, "%%\nWORD = [a-z]+\n%%\n{WORD} { }"),
        ("g.jflex", "JFlex", 2, "%%\n%cup\n%%\na { }"),
        ("g.l", "Jison", 3, "%%\n\\s+ /* skip */\n[0-9]+\\b return 'NUM'"),
        ("g.l", "Jison", 2, "%%\n[a-z]+ { return 'NAME'; }"),
        ("g.l", "Jison", 2, "%%\n[0-9]+ return \"NUM\";"),
        ("g.l", "Jison", 2, "%%\n\"+\" return '+'"),
        ("g.y", "Jison", 2, "%%\ntop: 'a' EOF { return $1; } ;"),
        ("g.jison", "Jison", 1, "%lex\n%%\na return 'A';\n/lex\n%%\ns: A;"),
        ("g.y", ocaml, 1, "%{ open Tree %}\n%token A\n%%\ns:\n| A { Leaf }"),
        ("g.y", ocaml, 2, "%token A\n%type <Tree.t> s\n%%\ns:\n| A { Leaf }"),
        ("g.y", ocaml, 1, "%token <int> A\n%type <int> s\n%%\ns:\n| A { $1 }"),
        ("g.mly", ocaml, 2, "%token A\n%start <unit> s\n%%\ns: x = A { () }"),
        ("g.y", "lemon", 1, "%token_prefix TK_\ntop ::= NUM."),
        ("g.y", "lemon", 2, "%left PLUS.\nsum(A) ::= NUM(B). { A = B; }"),
        ("g.y", "grmtools", 3, "%start Sum\n%%\nSum -> u32: \"NUM\" { 1 } ;"),
        ("g.y", "grmtools", 1, "%avoid_insert \"NUM\"\n%%\nSum: \"NUM\" ;"),
        ("g.l", "grmtools", 2, "%%\n[0-9]+ \"NUM\"\n[ ]+ ;"),
    ] {
        for text in [text.to_owned(), format!("\u{FEFF}{}\r\n", text.replace('\n', "\r\n"))] {
            let (status, messages) = check(name, &text);
            let is_refused = status == 1
                && messages.starts_with(&format!(
                    "error[other-dialect]: this file is written for {tool}\n"
                ));
            let warning =
                format!("warning[other-dialect]: this file seems to be written for {tool}\n");
            assert!(is_refused || messages.contains(&warning), "{text}\n{messages}");
            assert!(messages.contains(&format!("{name}:{line}:")), "{text}\n{messages}");
        }
    }
}

#[test]
fn a_sign_of_another_tool_refuses_only_a_file_that_cannot_be_read() {
    for (name, text) in [
        ("g.l", "%%\n\"<=\" return 'LE';"),
        ("g.l", "%%\na ={ f(); }"),
        ("g.l", "%%\n%line\n"),
        ("g.l", "import foo;\n%%\na ;"),
        ("g.y", "%token <Node.value> A\n%%\ns: A ;"),
    ] {
        let (status, messages) = check(name, text);
        assert!(status == 0 && messages.contains("warning[other-dialect]"), "{text}\n{messages}");
        let (status, messages) = check(name, &format!("{text}\n( ;"));
        assert!(status == 1 && !messages.contains("warning[other-dialect]"), "{text}\n{messages}");
    }
}

#[test]
fn a_mistake_is_shown_though_the_file_mentions_those_signs() {
    for (name, text) in [
        ("g.l", "/*\nimport java.util.*;\n*/\n%%\n{nope} ;"),
        ("g.l", "%{\n/* Now\n   let us see. */\n%}\n%%\n{nope} ;"),
        ("g.l", "%%\n%inline {\n  return 1; }\n{nope} ;"),
        ("g.y", "/* The\n   terminal symbols of\n   s ::= A\n*/\n%token A\n%%\ns: A { ;"),
        ("g.y", "/*\nsum -> term: one\n*/\n%%\ns: ( ;"),
    ] {
        let (status, messages) = check(name, text);
        assert!(status == 1 && !messages.contains("other-dialect"), "{text}\n{messages}");
    }
}

#[test]
fn a_file_that_only_mentions_those_signs_is_read() {
    for (name, text) in [
        (
            "g.l",
            "import [a-z]+\n%%\n%class return CLASS;\n%type { return TYPE; }\n{import} {\nx = 1;\n}",
        ),
        ("g.l", "/*\nimport java.util.*;\n*/\n%%\na return '<=';\nb puts(\"return 'NUM'\");"),
        ("g.y", "%union { int i; }\n%token <Node.kind> A\n%%\ns: A { use($1) } ;"),
        ("g.l", "%{\n#define KEY return 1;\n%}\n%%\n%type KEY\n%inline KEY"),
        ("g.l", "%{\n# include <stdio.h>\n%}\n%%\n\"<=\" return 'LE';"),
        ("g.y", "%{\n#define USE(x) f(x);\n%}\n%token <int> A\n%%\ns: A { USE($1) } ;"),
        ("g.y", "%token <struct list> A\n%token <char * const> B\n%%\ns: A B ;"),
        ("g.y", "%token <int> A\n%%\n/* s ::= A. */\ns: | A { use($1); } ;"),
    ] {
        let (status, messages) = check(name, text);
        assert!(status == 0 && !messages.contains("other-dialect"), "{text}\n{messages}");
    }
    let files = folder(&[("g.l", b"%%\n[0-9]+ \"NUM\"")]);
    let run = muskox(files, "check g.l --dialect flex", "");
    assert!(run.status == 0 && !run.stderr.contains("other-dialect"), "{run:?}");
}
