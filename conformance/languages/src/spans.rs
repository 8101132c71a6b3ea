//! Compares the nodes of our tree with the oracle's, by name and span.

use languages::table::Language;
use muskox::{Node, Span, Token, Tree};

/// A node that only one of the two trees has.
pub struct Difference {
    pub start: usize,
    pub description: String,
}

/// Whether an oracle would see it too: trivia and tokens of no width are ours alone.
pub fn is_written(token: &Token<'_>) -> bool {
    !token.is_trivia() && !token.span().is_empty()
}

fn written_span(node: Node<'_>) -> Option<Span> {
    let first = node.tokens().find(is_written)?;
    let last = node.tokens().rfind(is_written)?;
    Some(Span::new(first.span().start, last.span().end))
}

/// The oracle's name for a node, if it is one of those compared.
fn compared_name<'l>(language: &'l Language, ours: &str) -> Option<&'l str> {
    let theirs = language.renamed.get(ours).map_or(ours, String::as_str);
    language.nodes.iter().map(String::as_str).find(|&name| name == theirs)
}

/// The difference that ends first, which is the innermost.
pub fn first_difference(
    language: &Language,
    tree: &Tree<'_>,
    theirs: &[(String, usize, usize)],
) -> Option<Difference> {
    let ours = tree.root().descendants().filter_map(|node| {
        let name = compared_name(language, node.name())?;
        let span = written_span(node)?;
        Some((span.end, span.start, name))
    });
    let mut ours = Vec::from_iter(ours);
    let mut theirs =
        Vec::from_iter(theirs.iter().map(|(name, start, end)| (*end, *start, &**name)));
    ours.sort_unstable();
    theirs.sort_unstable();
    let same = ours.iter().zip(&theirs).take_while(|(ours, theirs)| ours == theirs).count();
    let next = [(ours.get(same), "we have"), (theirs.get(same), "the oracle has")];
    let (&(end, start, name), who) =
        next.into_iter().filter_map(|(node, who)| Some((node?, who))).min()?;
    Some(Difference { start, description: format!("only {who} {name} at {start}..{end}") })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn difference(spans: &[(usize, usize)]) -> Option<String> {
        let grammar = r#"skip Space = " "; E = "n" -> Number | left:E "+" "n" -> Sum;"#;
        let parser = muskox::load_str(grammar).unwrap();
        let sums = Language {
            nodes: vec!["Binary".into()],
            renamed: [("Sum".into(), "Binary".into())].into(),
            ..Language::default()
        };
        let theirs =
            Vec::from_iter(spans.iter().map(|&(start, end)| ("Binary".into(), start, end)));
        first_difference(&sums, &parser.parse(" n+n+n "), &theirs).map(|it| it.description)
    }

    #[test]
    fn order_does_not_count_but_every_node_does() {
        assert_eq!(difference(&[(1, 6), (1, 4)]), None);
        assert_eq!(difference(&[(1, 6), (3, 6)]).unwrap(), "only we have Binary at 1..4");
        assert_eq!(difference(&[(1, 4)]).unwrap(), "only we have Binary at 1..6");
        let twice = difference(&[(1, 4), (1, 6), (1, 6)]);
        assert_eq!(twice.unwrap(), "only the oracle has Binary at 1..6");
    }
}
