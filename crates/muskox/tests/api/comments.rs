//! The owners of comments.

use muskox::Tree;

use crate::search::{JAVASCRIPT, PYTHON};

fn owners(tree: &Tree<'_>) -> Vec<String> {
    let line = |it: muskox::Comment<'_>| {
        assert_eq!(it.owner().comments().filter(|&owned| owned == it).count(), 1);
        format!("{} {:?} {}", it.text(), it.placement(), it.owner().text())
    };
    tree.comments().map(line).collect()
}

#[test]
fn a_comment_goes_with_what_its_writer_meant() {
    for (text, expected) in [
        ("f(a, // 1\n b)", "// 1 After a"),
        ("f(a,\n // 1\n b)", "// 1 Before b"),
        ("f(a, /* 1 */ b)", "/* 1 */ Before b"),
        ("f(a /* 1 */, b)", "/* 1 */ After a"),
        ("f(/* 1 */)", "/* 1 */ Inside f(/* 1 */)"),
        ("a; // 1\nb;", "// 1 After a;"),
        ("a;\n// 1\nb;", "// 1 Before b;"),
        ("{ a;\n// 1\n}", "// 1 After a;"),
    ] {
        assert_eq!(owners(&JAVASCRIPT.parse(text)), [expected]);
    }
    assert_eq!(owners(&JAVASCRIPT.parse("// 1\n/* 2 */")).len(), 2);
    assert_eq!(owners(&PYTHON.parse("if a:\n    b  # 1\n# 2\nc\n")).len(), 2);
}

#[test]
fn a_comment_knows_the_blank_lines_around_it() {
    for line_break in ["\n", "\r\n"] {
        let tree = JAVASCRIPT.parse("a; // 1\n\n\n// 2\nb;".replace('\n', line_break));
        let breaks = tree.comments().map(|it| (it.line_breaks_before(), it.line_breaks_after()));
        assert_eq!(Vec::from_iter(breaks), [(0, 3), (3, 1)]);
    }
}
