//! `muskox fmt`.

use std::fs;

use crate::support::{folder, muskox, root};

#[test]
fn a_file_is_checked_or_laid_out_and_keeps_its_mark_and_line_ends() {
    let files = folder(&[("a.mox", "\u{FEFF}A=\"a\"  B ;// One.\r\nB=\"b\";".as_bytes())]);
    let run = muskox(&files, "fmt --check", "");
    assert!(run.status == 1 && run.stdout.contains("+B = \"b\";"), "{run:?}");
    assert_eq!(muskox(&files, "fmt", "").status, 0);
    let text = fs::read_to_string(files.path().join("a.mox")).unwrap();
    assert_eq!(text, "\u{FEFF}A = \"a\" B; // One.\r\nB = \"b\";\r\n");
    assert_eq!(muskox(&files, "fmt --check", "").status, 0);
}

#[test]
fn a_file_with_a_mistake_is_left_alone() {
    let files = folder(&[("a.mox", b"A=(\"a\";")]);
    let run = muskox(&files, "fmt", "");
    assert!(run.status == 1 && run.stderr.contains("a.mox:1:"), "{run:?}");
    assert_eq!(fs::read(files.path().join("a.mox")).unwrap(), b"A=(\"a\";");
}

#[test]
fn a_comment_can_stand_between_any_two_tokens() {
    let text = r#"#[highlight(type)] token A = /a/ -> push(m); mode m { skip B = "b"; }
        S = | a:A? ("x" | list(A, ","))* -> T | precedence { left S "+" S -> U; };"#;
    let tree = muskox_fmt::syntax::parse(text);
    let format = |text: &str| muskox_fmt::format(&muskox_fmt::syntax::parse(text)).unwrap();
    // A helper's name must touch its bracket.
    let tokens = tree.tokens().filter(|it| !it.is_trivia() && it.text() != "list");
    for offset in tokens.map(|it| it.span().end) {
        for comment in [" // c\n", " /* c */ ", "\n// c\n"] {
            let once = format(&[&text[..offset], comment, &text[offset..]].concat());
            assert_eq!(once.matches(comment.trim()).count(), 1, "{once}");
            assert_eq!(format(&once), once);
        }
    }
}

#[test]
fn every_grammar_here_keeps_its_comments_and_tables_and_is_then_left_as_it_is() {
    let comments = |text: &str| {
        let tree = muskox_fmt::syntax::parse(text);
        Vec::from_iter(tree.comments().map(|it| it.text().to_owned()))
    };
    let (root, copy) = (root().canonicalize().unwrap(), folder(&[]));
    let paths = ignore::Walk::new(&root).map(|entry| entry.unwrap().into_path());
    let mut changed = Vec::new();
    for path in paths.filter(|path| path.extension() == Some("mox".as_ref())) {
        let (name, bytes) = (path.strip_prefix(&root).unwrap(), fs::read(&path).unwrap());
        let tree = muskox_fmt::syntax::parse(&bytes);
        let saved = copy.path().join(name);
        fs::create_dir_all(saved.parent().unwrap()).unwrap();
        let Ok(once) = muskox_fmt::format(&tree) else {
            assert_eq!(
                muskox(&root, &format!("check {}", name.display()), "").status,
                1,
                "{name:?}"
            );
            fs::write(saved, &bytes).unwrap();
            continue;
        };
        assert_eq!(
            muskox_fmt::format(&muskox_fmt::syntax::parse(&once)).unwrap(),
            once,
            "{name:?}"
        );
        assert_eq!(comments(&once), comments(tree.text()), "{name:?}");
        changed.extend(
            (once != tree.text() && !name.starts_with("crates/muskox-languages"))
                .then(|| name.to_owned()),
        );
        fs::write(saved, once).unwrap();
    }
    assert!(changed.len() > 20);
    for name in changed {
        let command = format!("export {} --format tables", name.display());
        let [old, new] = [&root, copy.path()].map(|folder| muskox(folder, &command, ""));
        assert!((old.status, old.stdout) == (new.status, new.stdout), "{name:?}");
    }
}

#[test]
fn lines_that_end_in_a_return_alone_stay_so() {
    let files = folder(&[("a.mox", b"token A=/a # One.\r b/x;\r\rS=A // Two.\r A;\r")]);
    let clean = muskox(&files, "fmt -", "token A=/a # One.\n b/x;\n\nS=A // Two.\n A;\n").stdout;
    assert!(clean.starts_with("token A = /a # One.\n b/x;\n\nS ="), "{clean}");
    assert_eq!(muskox(&files, "fmt", "").status, 0);
    assert_eq!(fs::read_to_string(files.path().join("a.mox")).unwrap(), clean.replace('\n', "\r"));
}
