//! Files as people save them give the results of clean ones, and what is written is whole.

use std::fs;

use crate::support::{Run, command, folder, muskox, utf16};

/// From clean text to the bytes of a file.
type Saving = fn(&str) -> Vec<u8>;

const SAVINGS: [Saving; 6] = [
    |text| text.replace('\n', "\r\n").into(),
    |text| format!("\u{FEFF}{text}").into(),
    |text| utf16(&format!("\u{FEFF}{}", text.replace('\n', "\r\n")), u16::to_le_bytes),
    |text| utf16(&format!("\u{FEFF}{text}"), u16::to_be_bytes),
    |text| text.replace("  ", "\t").into(),
    |text| text.trim_end().into(),
];

const GRAMMARS: [(&str, &str); 4] = [
    ("g.mox", "// Café.\nimport \"mots é.mox\";\n/// Tout.\nList =  words:Word+;\n"),
    ("mots é.mox", "skip  Space = /\\s+/; // Rien.\ntoken Word = /\\pL+/;\n"),
    ("g.l", "/* Café. */\nL  [a-z]\n%%\n{L}+  { // Un mot.\n  return WORD; }\n[ \\t\\r\\n]  ;\n"),
    ("g.y", "// Café.\n%token WORD\n%%\nlist: WORD\n  | list WORD;\n"),
];

const INPUTS: [(&str, &str); 2] = [("words", "thé  vert\nnoir\n"), ("tokens", "WORD\n  WORD\n")];

/// What every command gives, with the grammars and the inputs saved in these ways.
fn results(grammars: Saving, inputs: Saving) -> Vec<Run> {
    let files = folder(&[("plain", b"un deux")]);
    for (all, save) in [(&GRAMMARS[..], grammars), (&INPUTS[..], inputs)] {
        all.iter().for_each(|(name, text)| fs::write(files.path().join(name), save(text)).unwrap());
    }
    let commands = [
        "parse g.mox words --format sexp",
        "parse g.y --lexer g.l plain --format sexp",
        "parse g.y tokens --tokens --format sexp",
        "check g.mox",
        "lex g.l plain",
        "generate g.mox -o -",
        "export g.mox --format tables",
        "export g.l --format textmate",
        "convert g.y g.l",
    ];
    commands.map(|arguments| muskox(&files, arguments, "")).into()
}

#[test]
fn every_way_of_saving_gives_the_same_results() {
    let plain: Saving = |text| text.into();
    let clean = results(plain, plain);
    assert!(clean.iter().all(|run| run.status == 0), "{clean:?}");
    assert_eq!(clean[0].stdout, "(List \"thé\" \"vert\" \"noir\")\n");
    assert_eq!(clean[1].stdout, "(list (list \"un\") \"deux\")\n");
    assert_eq!(clean[2].stdout, "(list (list \"WORD\") \"WORD\")\n");
    let with_returns: Saving = |text| text.replace('\n', "\r").into();
    for (index, save) in SAVINGS.into_iter().chain([with_returns]).enumerate() {
        for (run, clean) in results(save, save).iter().zip(&clean) {
            assert_eq!((run.status, &run.stdout), (0, &clean.stdout), "{index}: {}", run.stderr);
        }
    }
}

#[test]
fn a_test_passes_however_its_files_are_saved() {
    let grammar = br"skip Space = /\s+/; token Word = /\pL+/; List = words:Word+;";
    let files = folder(&[("g.mox", grammar)]);
    let cases = files.path().join("mes cas é");
    fs::create_dir(&cases).unwrap();
    for (index, save) in SAVINGS.into_iter().enumerate() {
        fs::write(cases.join(format!("{index}")), save("thé\nvert\n")).unwrap();
        let expected = "List\n  words: Word \"thé\"\n  words: Word \"vert\"\n";
        // The indentation of a tree is its shape, so tabs cannot stand for it.
        let saved = Some(save(expected)).filter(|bytes| !bytes.contains(&b'\t'));
        fs::write(cases.join(format!("{index}.expected")), saved.unwrap_or(expected.into()))
            .unwrap();
    }
    let output = command(&files, "test g.mox").arg(&cases).output().unwrap();
    let summary = String::from_utf8(output.stdout).unwrap();
    assert!(summary.starts_with("6 passed, 0 failed"), "{summary}");
}

#[test]
fn a_way_of_saving_that_cannot_be_read_is_named() {
    let files = folder(&[
        ("g.mox", br"skip Space = /[ \n]+/; token Word = /\pL+/;"),
        ("latin.mox", b"token A = \"\xE9\";"),
        ("wide.y", &utf16("%%\ns: 'a';", u16::to_le_bytes)),
        ("wide", &utf16("un deux", u16::to_be_bytes)),
        ("returns", b"un\rdeux\r"),
        ("cut", b"\xFF\xFEu\0n"),
    ]);
    for (arguments, advice) in [
        ("check latin.mox", "`--encoding windows-1252`"),
        ("lex latin.mox returns", "here `--encoding` is the inputs'"),
        ("check wide.y", "`--encoding utf-16le`"),
        ("lex g.mox wide", "`--encoding utf-16be`"),
        ("lex g.mox cut", "line 1 is not UTF-16LE"),
        ("lex g.mox returns", "lines end in a carriage return alone"),
    ] {
        let run = muskox(&files, arguments, "");
        assert!(run.status > 0 && run.stderr.matches(advice).count() == 1, "{arguments}: {run:?}");
    }
}

#[test]
fn a_comment_that_takes_every_later_line_draws_a_warning() {
    for (language, text, warns) in [
        ("rust", "// One.\rfn a() {}\r", true),
        ("rust", "fn a() {}\r/* One.\rTwo. */\r", false),
        ("javascript", "// One.\ra\r// Two.\r", false),
    ] {
        let run = muskox(folder(&[]), &format!("parse {language} -"), text);
        assert_eq!((run.status, run.stderr.contains("warning[line-ends]")), (0, warns), "{run:?}");
    }
}

#[test]
fn the_warning_about_line_ends_holds_for_any_start_rule() {
    let grammar =
        br#"skip Space = /\s+/; skip Comment = /#[^\n]*/; File = "!" Items; Items = "a"*;"#;
    let run = muskox(folder(&[("g.mox", grammar)]), "parse g.mox - --start Items", "a #\ra\r");
    assert!(run.status == 0 && run.stderr.contains("warning[line-ends]"), "{run:?}");
}

#[cfg(unix)]
mod writing {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
    use std::process::Command;

    use super::*;

    /// Each writes to `t/in.expected`.
    const WRITERS: [&str; 4] = [
        "generate g.mox -o t/in.expected",
        "export g.mox --format tables -o t/in.expected",
        "report g.mox -o t/in.expected",
        "test g.mox t --update",
    ];
    const OLD: &str = concat!("// @", "generated by Muskox");

    fn project() -> tempfile::TempDir {
        let files = folder(&[("g.mox", b"A = \"a\"+;"), ("g.y", b"%%\ns: 'a';")]);
        fs::create_dir(files.path().join("t")).unwrap();
        fs::write(files.path().join("t/in"), "aaa").unwrap();
        symlink("../real", files.path().join("t/in.expected")).unwrap();
        files
    }

    #[test]
    fn a_link_and_permissions_are_kept() {
        for arguments in WRITERS {
            let files = project();
            let (link, real) = (files.path().join("t/in.expected"), files.path().join("real"));
            assert_eq!(muskox(&files, arguments, "").status, 0, "{arguments}");
            let text = fs::read_to_string(&real).unwrap();

            fs::write(&real, OLD).unwrap();
            fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
            assert_eq!(muskox(&files, arguments, "").status, 0, "{arguments}");
            assert!(link.is_symlink() && fs::read_to_string(&real).unwrap() == text);
            assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
        }
    }

    /// Each changes a file: its name, and its text before and after.
    const CHANGERS: [(&str, &str, &str, &str); 2] = [
        ("fmt", "a.mox", "A=B;", "A = B;\n"),
        ("find json [$X] --rewrite $X --write", "a.json", "[1]", "1"),
    ];

    #[test]
    fn a_read_only_file_is_not_changed() {
        for (arguments, name, old, _) in CHANGERS {
            let files = folder(&[(name, old.as_bytes())]);
            let path = files.path().join(name);
            fs::set_permissions(&path, PermissionsExt::from_mode(0o444)).unwrap();
            let run = muskox(&files, arguments, "");
            assert!(run.status == 2 && run.stderr.contains("it is read-only"), "{run:?}");
            assert_eq!(fs::read_to_string(path).unwrap(), old);
        }
    }

    #[test]
    fn a_changed_file_keeps_its_owner_and_tells_of_its_other_names() {
        for (arguments, name, old, new) in CHANGERS {
            let files = folder(&[(name, old.as_bytes())]);
            let (path, link) = (files.path().join(name), files.path().join("link"));
            fs::hard_link(&path, &link).unwrap();
            // Only root can do this.
            _ = chown(&path, Some(1234), Some(1234));
            let run = muskox(&files, arguments, "");
            assert!(run.status == 0 && run.stderr.contains("warning[hard-link]"), "{run:?}");
            assert_eq!([&path, &link].map(|it| fs::read_to_string(it).unwrap()), [new, old]);
            let owners =
                [path, link].map(|it| it.metadata().unwrap()).map(|it| (it.uid(), it.gid()));
            assert_eq!(owners[0], owners[1]);
        }
    }

    #[test]
    fn a_write_that_fails_changes_nothing() {
        for arguments in
            WRITERS.into_iter().chain(["convert g.y -o fresh", "new fresh --git nowhere"])
        {
            let files = project();
            fs::write(files.path().join("real"), OLD).unwrap();
            // With no room for a byte, and the signal for that ignored, a write fails.
            let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {arguments}");
            let mut shell = Command::new("sh");
            shell.current_dir(&files).args(["-c", &script, env!("CARGO_BIN_EXE_muskox")]);
            let messages = String::from_utf8(shell.output().unwrap().stderr).unwrap();
            assert!(messages.contains("error[unwritable-file]"), "{arguments}: {messages}");
            assert_eq!(fs::read_to_string(files.path().join("real")).unwrap(), OLD);
            assert_eq!(files.path().read_dir().unwrap().count(), 4, "{arguments}");
        }
    }
}
