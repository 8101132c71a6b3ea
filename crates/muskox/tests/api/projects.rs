//! Trees of several files, and nodes that are kept.

use std::collections::HashSet;

use muskox::{Diagnostic, Location, NodeId, Sources, Span, Tree};

use crate::tree::statements;

#[test]
fn every_part_of_a_tree_knows_its_file() {
    let language = statements();
    let mut sources = Sources::new();
    let ids =
        Vec::from_iter((0..40).map(|n| sources.add(format!("{n}.txt"), format!("a = {n} ?;"))));
    let trees = sources.parse_all(|source| language.parse(source));
    assert_eq!(Vec::from_iter(trees.iter().map(Tree::source)), ids);
    for (n, (tree, id)) in trees.iter().zip(ids).enumerate() {
        assert_eq!(tree.text(), format!("a = {n} ?;"));
        assert!(tree.root().descendants().all(|node| node.location().source == id));
        assert!(tree.tokens().all(|token| token.location().source == id));
        assert!(tree.errors()[0].render_in(&sources).contains(&format!(" {n}.txt:1:")));
    }
}

#[test]
fn a_message_can_show_two_files() {
    let language = statements();
    let mut sources = Sources::new();
    sources.add("one.txt", "first = 1;");
    sources.add("two.txt", "\nsecond = 2;");
    let trees = sources.parse_all(|source| language.parse(source));
    let [one, two] = [0, 1].map(|index| Location::from(trees[index].node_at(2)));
    let message = Diagnostic::error("twice", "again").at(two).with_label(one, "here");
    let shown = message.render_in(&sources);
    for part in ["two.txt:2:1", "second = 2;", "one.txt:1:1", "first = 1;"] {
        assert!(shown.contains(part), "{shown}");
    }
}

#[test]
fn an_id_leads_back_to_its_node_and_to_none_in_another_file() {
    let language = statements();
    let mut sources = Sources::new();
    sources.add("one.txt", "a = f(b + 1);");
    sources.add("two.txt", "a = f(b + 1);");
    let trees = sources.parse_all(|source| language.parse(source));
    let ids: HashSet<NodeId> =
        trees.iter().flat_map(|it| it.root().descendants()).map(|it| it.id()).collect();
    assert_eq!(ids.len(), 2 * trees[0].root().descendants().count());
    for node in trees[1].root().descendants() {
        assert_eq!((trees[1].get(node.id()), trees[0].get(node.id())), (Some(node), None));
    }
}

#[test]
fn a_tree_can_be_a_value_in_a_database() {
    fn store<T: Clone + Eq + std::hash::Hash + Send + Sync + 'static>(values: [T; 3]) -> usize {
        HashSet::from(values).len()
    }
    let language = statements();
    assert_eq!(store(["a = 1;", "a = 1;", "a = 2;"].map(|it| language.parse(it.to_owned()))), 2);
}

#[test]
fn the_smallest_node_covers_a_span() {
    let tree = statements().parse("a = f(b + 1) * 2; ");
    let covering = |start, end| tree.node_covering(Span::new(start, end)).text();
    assert_eq!([covering(6, 7), covering(6, 9), covering(4, 7)], ["b", "b + 1", "f(b + 1)"]);
    assert_eq!(tree.node_covering(Span::new(3, 99)), tree.root());
}
