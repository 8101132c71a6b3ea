//! A walk over a tree that knows the labels.

use std::iter::Peekable;

use muskox_runtime::tree::{Children, Element, Event, Tree};

/// The events of a walk from the root, each with the label that its parent gives it.
pub fn labelled_walk<'t>(tree: &'t Tree<'_>) -> impl Iterator<Item = (Event<'t>, Option<&'t str>)> {
    // For each open node, what each of its labels has yet to cover.
    let mut open: Vec<Vec<(&str, Peekable<Children<'t>>)>> = Vec::new();
    tree.root().walk().map(move |event| {
        let element = match event {
            Event::Enter(node) => Element::Node(node),
            Event::Token(token) => Element::Token(token),
            Event::Leave(_) => {
                open.pop();
                return (event, None);
            }
        };
        let mut labels = open.last_mut().into_iter().flatten();
        let label = labels.find_map(|(label, rest)| rest.next_if_eq(&element).map(|_| *label));
        if let Element::Node(node) = element {
            open.push(
                node.labels().map(|it| (it, node.children_by_label(it).peekable())).collect(),
            );
        }
        (event, label)
    })
}
