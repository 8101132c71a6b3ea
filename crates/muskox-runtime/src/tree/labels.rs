//! From a child to the label that its parent gives it.

use std::iter::Peekable;

use super::{Children, Element, Event, Node, Token, Walk};

impl<'t> Node<'t> {
    /// The label that its parent gives it. It takes time for each of its siblings.
    pub fn label(self) -> Option<&'t str> {
        self.parent()?.label_of(self.into())
    }

    fn label_of(self, child: Element<'t>) -> Option<&'t str> {
        self.labels().find(|label| self.children_by_label(label).any(|other| other == child))
    }
}

impl<'t> Token<'t> {
    /// The label that its parent gives it. It takes time for each of its siblings.
    pub fn label(self) -> Option<&'t str> {
        self.parent()?.label_of(self.into())
    }
}

impl<'t> Walk<'t> {
    /// Its events, each with the label that the parent gives its node or token.
    #[doc(hidden)]
    pub fn labelled(self) -> impl Iterator<Item = (Event<'t>, Option<&'t str>)> {
        // For each open node, what each of its labels has yet to cover.
        let mut open: Vec<Vec<(&str, Peekable<Children<'t>>)>> = Vec::new();
        self.map(move |event| {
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
                let covered = |label| (label, node.children_by_label(label).peekable());
                open.push(node.labels().map(covered).collect());
            }
            (event, label)
        })
    }
}
