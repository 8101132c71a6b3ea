//! `muskox find`.

use std::fs;

use serde_json::{Value, json};

use crate::support::{folder, muskox, utf16};

#[test]
fn matches_print_as_lines_or_as_json() {
    let files = folder(&[("a.js", "g();\n'é'; f(a,\n  b);\n".as_bytes()), ("b.txt", b"f(1, 2)")]);
    let run = muskox(&files, "find javascript f($X,$$$REST) a.js", "");
    assert_eq!((run.status, &*run.stdout), (0, "a.js:2:'é'; f(a,\na.js:3:  b);\n"));
    let run = muskox(&files, "find javascript f($X,$$$REST) a.js --format json", "");
    let found: Value = serde_json::from_str(&run.stdout).unwrap();
    let place = ["file", "start", "end", "line", "column", "text"].map(|it| &found[it]);
    assert_eq!(json!(place), json!(["a.js", 11, 20, 2, 6, "f(a,\n  b)"]));
    assert_eq!([&found["captures"]["X"]["text"], &found["captures"]["REST"]["text"]], ["a", "b"]);
    assert_eq!(muskox(&files, "find javascript f(1,2)", "").stdout, "");
}

#[test]
fn a_bad_pattern_is_bad_usage() {
    let run = muskox(folder(&[]), "find javascript f($X:Cal)", "");
    assert!(run.status == 2 && run.stderr.contains("`CallExpression`"), "{run:?}");
}

#[test]
fn a_file_that_lacks_the_patterns_words_is_not_parsed() {
    let files = folder(&[("a.js", b"other(;"), ("b.js", b"sought(1); other(;")]);
    let run = muskox(&files, "find javascript sought($X)", "");
    assert!(run.stderr.contains("b.js") && !run.stderr.contains("a.js"), "{run:?}");
    assert!(run.stdout.contains("sought(1)"));
}

#[test]
fn a_rewrite_shows_a_diff_and_changes_nothing() {
    let files = folder(&[("a.js", b"twice(x + 1);\n"), ("b.js", b"/*\r*/ twice(1)\n")]);
    let run = muskox(&files, "find javascript twice($X) a.js --rewrite $X*2", "");
    assert_eq!(run.stdout, "--- a.js\n+++ a.js\n@@ -1 +1 @@\n-twice(x + 1);\n+(x + 1)*2;\n");
    let run = muskox(&files, "find javascript twice($X) b.js --rewrite $X*2", "");
    assert!(run.stdout.ends_with("@@ -1 +1 @@\n-/*\r*/ twice(1)\n+/*\r*/ 1*2\n"), "{run:?}");
    assert_eq!(fs::read(files.path().join("a.js")).unwrap(), b"twice(x + 1);\n");
}

#[test]
fn a_written_file_keeps_its_encoding_its_mark_and_its_line_ends() {
    type Save = fn(&str) -> Vec<u8>;
    let ways: [(&str, Save); 5] = [
        ("", |text| text.into()),
        ("", |text| format!("\u{FEFF}{text}").into()),
        ("", |text| utf16(&format!("\u{FEFF}{text}"), u16::to_le_bytes)),
        ("--encoding utf-16be", |text| utf16(text, u16::to_be_bytes)),
        ("--encoding latin1", |text| text.chars().map(|it| it as u8).collect()),
    ];
    for (flag, save) in ways {
        let files = folder(&[("a.js", &save("f('é');\r\nf(1)"))]);
        let run =
            muskox(&files, &format!("find javascript f($X) --rewrite g($X) --write {flag}"), "");
        assert_eq!(run.status, 0, "{run:?}");
        assert_eq!(fs::read(files.path().join("a.js")).unwrap(), save("g('é');\r\ng(1)"));
    }
}

#[test]
fn a_file_that_cannot_be_rewritten_whole_is_left_alone() {
    for (text, template, why) in [
        (&b"f(1); f(2) b"[..], "g($X)", "a text with errors"),
        (b"f(a); f(1)", "$X=>0", "would have an error"),
        (b"f(1); // \xED\x40", "g($X) --encoding shift_jis", "Shift_JIS"),
        (b"f(1)", "\u{3B1}($X) --encoding latin1", "windows-1252"),
    ] {
        let files = folder(&[("a.js", text)]);
        let run =
            muskox(&files, &format!("find javascript f($X) --write --rewrite {template}"), "");
        assert!(run.status != 0 && run.stderr.contains(why), "{run:?}");
        assert_eq!(fs::read(files.path().join("a.js")).unwrap(), text);
    }
}

#[test]
fn a_file_whose_saving_hides_the_matches_is_not_passed_in_silence() {
    for (text, pattern, advice) in [
        (utf16("fn a() { old(1); }", u16::to_le_bytes), "old($X)", "`--encoding utf-16le`"),
        (b"fn a() { caf\xE9(1); }".to_vec(), "café($X)", "`--encoding windows-1252`"),
        (b"// One.\rfn a() { old(1); }\r".to_vec(), "old($X)", "warning[line-ends]"),
    ] {
        let run = muskox(folder(&[("a.rs", &text)]), &format!("find rust {pattern}"), "");
        assert!(run.status == 0 && run.stderr.contains(advice), "{run:?}");
    }
}

#[test]
fn a_diff_is_spelt_as_patch_reads_it() {
    let run = muskox(folder(&[("a é.js", b"f(1)\r")]), "find javascript f($X) --rewrite g($X)", "");
    let lines = Vec::from_iter(run.stdout.split('\n'));
    assert!(lines[0].starts_with("--- \".") && lines[0].ends_with(r#"a \303\251.js""#), "{run:?}");
    let unended = r"\ No newline at end of file";
    assert_eq!(lines[2..], ["@@ -1 +1 @@", "-f(1)\r", unended, "+g(1)\r", unended, ""]);
}
