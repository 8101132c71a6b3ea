//! What every command promises: exit statuses, streams, encodings and the order of output.

use std::io::Read;

use serde_json::{Value, json};

use crate::support::{command, folder, muskox, root, utf16};

const WORDS: (&str, &[u8]) = ("words.mox", br"token Word = /\pL+/; skip Space = /\s+/;");

#[test]
fn the_exit_status_tells_errors_from_bad_usage() {
    let yacc = ("p.y", &b"%%\ns: 'a';"[..]);
    let files = folder(&[WORDS, yacc, ("bad.mox", b"A = B;"), ("good", b"a"), ("bad", b"a 1")]);
    for (arguments, status, message) in [
        ("check words.mox", 0, ""),
        ("lex words.mox good", 0, ""),
        ("check bad.mox", 1, "error[undefined-name]"),
        ("lex bad.mox good", 1, "error[undefined-name]"),
        ("lex words.mox bad good", 1, "--> bad:1:3"),
        ("check none.mox", 2, "cannot read `none.mox`"),
        ("check .", 2, "cannot read `.`"),
        ("lex words.mox none bad", 2, "cannot read `none`"),
        ("lex words.mox - -", 2, "`-` can stand for only one file"),
        ("lex words.mox", 2, "<INPUT>"),
        ("lex words.mox good --encoding klingon", 2, "windows-1252"),
        ("lex p.y good", 2, "--lexer"),
        ("check words.mox --lexer a.l", 2, "only with a yacc file"),
        ("export words.mox --format tables --name w", 2, "only with a highlighter"),
        ("", 2, "Usage"),
    ] {
        let run = muskox(&files, arguments, "");
        assert_eq!(run.status, status, "{arguments}: {run:?}");
        assert!(run.stderr.contains(message), "{arguments}: {run:?}");
        assert_eq!(run.stderr.is_empty(), status == 0, "{arguments}: {run:?}");
    }
}

#[test]
fn check_counts_a_grammar_that_has_conflicts() {
    let run = muskox(root(), "check - --format json", r#"E = "n" | E "+" E;"#);
    let sizes = json!({
        "rules": 2, "terminals": 4, "nonterminals": 1, "states": 6,
        "shift_reduce": 1, "reduce_reduce": 0, "lexer_rules": 2, "modes": 1,
    });
    assert_eq!((run.status, run.stdout.parse::<Value>().unwrap()), (1, sizes));
}

#[test]
fn a_message_is_one_line_of_json() {
    let run = muskox(folder(&[WORDS]), "lex words.mox - --message-format json", "ok\r\né\t?");
    let message = json!({
        "severity": "error", "code": "unmatched-text", "message": "unexpected `?`",
        "file": "<stdin>", "start": 7, "end": 8, "line": 2, "column": 3,
    });
    assert_eq!(run.stderr.lines().count(), 1);
    assert_eq!(run.stderr.parse::<Value>().unwrap(), message);
}

#[test]
fn many_inputs_come_out_in_order() {
    let files = folder(&[WORDS]);
    let lengths = || (1..200).map(|index| if index % 7 == 1 { 20_000 + index } else { index });
    for length in lengths() {
        std::fs::write(files.path().join(length.to_string()), "a".repeat(length) + "?").unwrap();
    }
    let names: String = lengths().map(|length| format!(" {length}")).collect();
    let run = muskox(&files, &format!("lex words.mox --format tsv{names}"), "");
    let rows: String =
        lengths().map(|n| format!("Word\t0\t{n}\nerror\t{n}\t{}\n", n + 1)).collect();
    assert_eq!(run.stdout, rows);
    let places = run.stderr.lines().filter_map(|line| line.split_once("--> ")?.1.split(':').next());
    assert!(places.eq(names.split_whitespace()));
}

#[test]
fn every_encoding_gives_the_same_tokens() {
    let files = folder(&[WORDS]);
    let lex = |options, text: &[u8]| muskox(&files, &format!("lex words.mox - {options}"), text);
    let expected = lex("", "café au\r\nlait".as_bytes());
    assert_eq!(expected.status, 0);
    assert_eq!(lex("", &utf16("\u{FEFF}café au\r\nlait", u16::to_le_bytes)), expected);
    assert_eq!(lex("", &utf16("\u{FEFF}café au\r\nlait", u16::to_be_bytes)), expected);
    assert_eq!(lex("--encoding utf-16le", &utf16("café au\r\nlait", u16::to_le_bytes)), expected);
    assert_eq!(lex("--encoding latin1", b"caf\xE9 au\r\nlait"), expected);
    assert_eq!(lex("", "\u{FEFF}a".as_bytes()).stdout, "1:1  3..4  Word  \"a\"\n");
}

#[test]
fn text_in_the_wrong_encoding_is_placed() {
    let files = folder(&[WORDS]);
    let run = muskox(&files, "lex words.mox -", b"un\ncaf\xE9");
    for part in ["error[invalid-utf8]", "<stdin>:2:4", "--encoding"] {
        assert!(run.status == 1 && run.stderr.contains(part), "{run:?}");
    }
    let run = muskox(&files, "lex words.mox - --encoding shift_jis", b"un\ncaf\x81");
    assert!(run.status == 2 && run.stderr.contains("line 2 is not Shift_JIS"), "{run:?}");
}

#[test]
fn a_grammar_and_its_imports_may_have_any_encoding() {
    let main = utf16("\u{FEFF}import \"e.mox\";\r\nA = E;", u16::to_le_bytes);
    let files = folder(&[("a.mox", &main), ("e.mox", b"token E = \"\xE9\";")]);
    assert_eq!(muskox(&files, "check a.mox --encoding latin1", "").status, 0);
    assert!(muskox(&files, "check a.mox", "").stderr.contains("e.mox:1:12"));
}

#[test]
#[cfg(unix)] // Elsewhere the file would take its whole size on disk.
fn four_gibibytes_are_refused() {
    let files = folder(&[WORDS]);
    std::fs::File::create(files.path().join("huge")).unwrap().set_len(1 << 32).unwrap();
    let run = muskox(&files, "lex words.mox huge", "");
    let message = "error[input-too-large]: cannot read `huge`: an input must be under 4 GiB";
    assert_eq!((run.status, run.stderr.trim()), (2, message));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let files = folder(&[WORDS, ("long", "word ".repeat(20_000).as_bytes())]);
    for inputs in ["long", "long long"] {
        let mut child = command(&files, &format!("lex words.mox {inputs}")).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
    }
}

#[test]
fn no_color_overrides_forced_colour() {
    let has_colour = |no_color| {
        let mut command = command(root(), "check none.mox");
        let output = command.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color).output();
        output.unwrap().stderr.contains(&0x1B)
    };
    assert!(has_colour("") && !has_colour("1"));
}

#[test]
fn hooks_are_passed_over_and_said_once() {
    let grammar = b"token A = \"a\" -> call(first); token B = \"b\" -> call(second);";
    let files = folder(&[("g.mox", grammar), ("in", b"ab")]);
    let run = muskox(&files, "lex g.mox in in --format tsv", "");
    assert_eq!((run.status, &*run.stdout), (0, &*"A\t0\t1\nB\t1\t2\n".repeat(2)));
    assert_eq!(run.stderr.matches("`first`, `second`").count(), 1);
}

#[test]
fn input_cannot_steer_the_terminal() {
    let run = muskox(folder(&[WORDS]), "lex words.mox -", "a\u{1B}[2J\u{9B}\u{202E}");
    assert!(!(run.stdout + &run.stderr).contains(['\u{1B}', '\u{9B}', '\u{202E}']));
}

#[test]
fn no_output_takes_the_place_of_an_input() {
    let grammar = br#"import "b.mox"; S = A;"#;
    let folder = folder(&[("a.mox", grammar), ("b.mox", br#"A = "a";"#), ("c.y", b"%%\ns: 'a';")]);
    for command in [
        "report a.mox -o ./a.mox",
        "export a.mox --format tables -o b.mox",
        "convert c.y -o a.mox",
        "report a.mox --sample c.y -o c.y",
    ] {
        assert_eq!(muskox(&folder, command, "").status, 2, "{command}");
    }
    assert_eq!(std::fs::read(folder.path().join("a.mox")).unwrap(), grammar);
}
