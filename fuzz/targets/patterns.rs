//! Any pattern is refused or searches, and one that is made from a node finds that node.
//!
//! The text is some code and then, if there is a form feed, a pattern.

#![no_main]

use muskox::search::{Found, Pattern};
use muskox::{Diagnostic, Node, Tree};
use muskox_fuzz::case::{Case, Choices};
use muskox_fuzz::holed::{Holed, found_span, short_node, written_span};
use muskox_fuzz::shown;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some(mut case) = Case::new(data) else { return };
    let Some(subject) = case.subject("patterns") else { return };
    let (code, pattern) = case.halves();
    let tree = subject.language.parser().stop_at_first_error().parse(code);
    let Some(node) = short_node(&tree, &mut case.choices) else { return };
    match pattern {
        Some(pattern) => any_pattern_runs(&String::from_utf8_lossy(pattern), &tree),
        None if str::from_utf8(code).is_err() => {}
        None if tree.errors().is_empty() && stands_alone(node) && !case.choices.one_in(4) => {
            own_text_finds(node, &mut case.choices);
        }
        None => {
            let holes = ["$A", "$_", "$$$", "$$$R", "$A $B", "$$$, $A", "$$$ $$$", "($A)"];
            let mut spellings = case.choices.clone();
            let holed = Holed::new(node, &mut case.choices, |_, _| spellings.pick(&holes).into());
            any_pattern_runs(&holed.text, &tree);
        }
    }
});
muskox_fuzz::mutate_by_nodes!();

fn any_pattern_runs(text: &str, tree: &Tree<'_>) {
    shown::on_failure(&[tree.text(), text]);
    match Pattern::new(tree.language(), text) {
        Ok(pattern) => _ = search(&pattern, tree),
        Err(error) => refusal_renders(&error, text),
    }
}

fn refusal_renders(error: &Diagnostic, text: &str) {
    assert!(error.location.is_none_or(|it| it.span.end <= text.len()));
    assert!(error.render("pattern", text).contains(&*error.code));
}

fn search<'p, 't>(pattern: &'p Pattern, tree: &'t Tree<'t>) -> Vec<Found<'p, 't>> {
    let all = Vec::from_iter(pattern.find(tree.root()));
    assert!(all.is_sorted_by_key(|found| found.span().start));
    for found in &all {
        assert!(pattern.may_match(&tree.bytes()[found.span()]), "{found:?}");
        assert!(found.captures().all(|(_, span)| found.span().cover(span) == found.span()));
    }
    all
}

fn own_text_finds(node: Node<'_>, choices: &mut Choices<'_>) {
    let has_kinds = choices.one_in(2);
    let holed = Holed::new(node, choices, |name, part| match has_kinds || !could_be_name(part) {
        true => format!("${name}:{}", part.name()),
        false => format!("${name}"),
    });
    let tree = node.tree();
    shown::on_failure(&[tree.text(), &holed.text]);
    match Pattern::new(tree.language(), &holed.text) {
        Ok(pattern) => {
            // Brackets that only group do not count, nor does a last `,` or `;`.
            let own = written_span(node);
            let is_node = |found: &Found<'_, '_>| {
                let span = found_span(found.element());
                let mut others =
                    node.tokens().filter(|it| !it.is_trivia() && !span.contains(it.span().start));
                span.start < own.end
                    && own.start < span.end
                    && others.all(|it| matches!(it.text().trim(), "" | "(" | ")" | "," | ";"))
            };
            // Several items are no one node, but their text may be one of another sort.
            let is_several = node == tree.root() && node.children().nth(1).is_some();
            let is_found = search(&pattern, tree).iter().any(is_node);
            assert!(is_found || is_several, "{node:?} is not found");
        }
        Err(error) => {
            refusal_renders(&error, &holed.text);
            let excuses = ["two ways", "is several", "too deeply", "too many ways"];
            assert!(excuses.iter().any(|it| error.message.contains(it)), "{}", error.message);
        }
    }
}

/// Under a layout, brackets around a node can be what keeps its line breaks from counting.
fn stands_alone(node: Node<'_>) -> bool {
    let before = || node.tree().tokens().take_while(|it| it.span().start < node.span().start);
    let count = |texts: [&str; 3]| before().filter(|token| texts.contains(&token.text())).count();
    node.tree().language().tables().layout.is_none()
        || !node.text().contains('\n')
        || count(["(", "[", "{"]) == count([")", "]", "}"])
}

/// A hole with no kind is read as a name wherever it can be, so any other needs its kind.
fn could_be_name(node: Node<'_>) -> bool {
    let (tree, span) = (node.tree(), written_span(node));
    let text = [&tree.text()[..span.start], "x", &tree.text()[span.end..]].concat();
    let other = tree.language().parser().stop_at_first_error().parse(&text);
    let around = Vec::from_iter(node.ancestors().map(Node::kind));
    other.errors().is_empty()
        && other.token_at(span.start).is_some_and(|name| {
            let parents = std::iter::successors(name.parent(), |it| it.parent());
            let parents = parents.skip_while(|it| written_span(*it) == name.span());
            name.span().len() == 1 && parents.map(Node::kind).eq(around)
        })
}
