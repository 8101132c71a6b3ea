//! Changes to a tree's text.

use muskox::{Edits, Span};

use crate::tree::statements;

/// The text without the smallest nodes that are these texts.
fn without(text: &str, removed: &[&str]) -> String {
    let tree = statements().parse(text);
    let mut edits = Edits::new(&tree);
    for part in removed {
        let start = text.find(part).unwrap();
        edits.remove(tree.node_covering(Span::new(start, start + part.len())));
    }
    edits.apply().unwrap()
}

#[test]
fn an_item_goes_with_one_separator() {
    let call = "x = f(a, (b), c);";
    assert_eq!(without(call, &["a"]), "x = f((b), c);");
    assert_eq!(without(call, &["b"]), "x = f(a, c);");
    assert_eq!(without(call, &["c"]), "x = f(a, (b));");
    assert_eq!(without(call, &["c", "b"]), "x = f(a);");
    assert_eq!(without(call, &["a", "b", "c"]), "x = f();");
}

#[test]
fn a_node_that_has_lines_to_itself_takes_them_along() {
    assert_eq!(without("a = 1;\r\n  b = 2;\r\nc = 3;", &["b = 2;"]), "a = 1;\r\nc = 3;");
    assert_eq!(without("\u{FEFF}a = 1;\nb = 2;", &["a = 1;"]), "\u{FEFF}b = 2;");
    assert_eq!(without("a = 1; # Kept.\n", &["a = 1;"]), "# Kept.\n");
}

#[test]
fn edits_come_in_any_order_and_keep_all_other_bytes() {
    let tree = statements().parse("a  =\t1; # é\r\n");
    let mut edits = Edits::new(&tree);
    edits.replace(tree.node_at(5), "2").insert(0, "b").insert(0, "c");
    assert_eq!(edits.apply().unwrap(), "bca  =\t2; # é\r\n");
}

#[test]
fn a_message_mends_its_text() {
    let tree = statements().parse("a = 1 b = 2;");
    assert_eq!(Edits::new(&tree).fix(&tree.errors()[0]).apply().unwrap(), "a = 1; b = 2;");
}

#[test]
fn a_bad_edit_is_refused() {
    let tree = statements().parse("a = 1 + 2; # é");
    let refusal = |spans: &[(usize, usize)]| {
        let mut edits = Edits::new(&tree);
        spans.iter().for_each(|&(start, end)| _ = edits.replace(Span::new(start, end), "x"));
        edits.apply().unwrap_err().message
    };
    assert_eq!(refusal(&[(4, 9), (8, 9)]), "two edits overlap");
    assert_eq!(refusal(&[(4, 9), (6, 6)]), "two edits overlap");
    assert!(refusal(&[(4, 99)]).contains("outside"));
    assert!(refusal(&[(14, 15)]).contains("not UTF-8"));
}

#[test]
fn a_node_gives_its_span_with_its_brackets() {
    let tree = statements().parse("a = ((b + 1)) * f(c);");
    assert_eq!(tree.node_at(8).span_with_brackets(), Span::new(4, 13));
    assert_eq!(tree.node_at(18).span_with_brackets(), Span::new(18, 19));
}

#[test]
#[should_panic = "a part of another tree"]
fn a_node_of_another_tree_is_not_taken_for_its_span() {
    let [one, other] = ["a = 1;", "b = 2;"].map(|text| statements().parse(text));
    Edits::new(&one).replace(other.node_at(4), "3");
}
