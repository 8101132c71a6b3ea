//! Makes a pattern or a template of a node's own text, with holes for some of the nodes in it.

use muskox::{Element, Node, Span, Tree};

use crate::case::Choices;

const NAMES: [&str; 4] = ["A", "B", "C", "D"];
const LONGEST: usize = 60;

pub struct Holed {
    pub text: String,
    /// The name of each hole, and the span that it stands for.
    pub holes: Vec<(&'static str, Span)>,
}

impl Holed {
    /// `spell` writes the hole of a name, in the place of a node.
    pub fn new(
        node: Node<'_>,
        choices: &mut Choices<'_>,
        mut spell: impl FnMut(&str, Node<'_>) -> String,
    ) -> Self {
        let is_part = |it: &Node<'_>| !it.text().trim().is_empty() && it.span() != node.span();
        let parts = Vec::from_iter(node.descendants().filter(is_part));
        let count = if parts.is_empty() { 0 } else { choices.below(NAMES.len() + 1) };
        let mut chosen = Vec::from_iter((0..count).map(|_| choices.pick(&parts)));
        chosen.sort_by_key(|part| part.span().start);
        let source = node.tree().text();
        let mut holed = Holed { text: String::new(), holes: Vec::new() };
        let mut end = node.span().start;
        for (part, name) in chosen.into_iter().zip(NAMES) {
            let span = written_span(part);
            if span.start >= end && is_set_apart(source, span) {
                holed.text += &quoted(node, Span::new(end, span.start));
                holed.text += &spell(name, part);
                holed.holes.push((name, part.span()));
                end = span.end;
            }
        }
        holed.text += &quoted(node, Span::new(end, node.span().end));
        holed
    }
}

/// The span of a node's code. Tokens of no width can lie beyond that, past a line break.
pub fn written_span(node: Node<'_>) -> Span {
    let code = node.tokens().filter(|it| !it.is_trivia() && !it.text().trim().is_empty());
    code.map(|token| token.span()).reduce(Span::cover).unwrap_or(node.span())
}

/// The same for what a pattern has found.
pub fn found_span(element: Element<'_>) -> Span {
    element.as_node().map_or(element.span(), written_span)
}

/// A part of a node's text, with its dollars escaped, and moved to the margin.
fn quoted(node: Node<'_>, part: Span) -> String {
    let line = node.tree().text()[..node.span().start].rsplit('\n').next().unwrap();
    let margin = format!("\n{}", &line[..line.len() - line.trim_start().len()]);
    let tokens = Vec::from_iter(node.tokens().filter(|token| part.contains(token.span().start)));
    let runs = tokens.chunk_by(|one, next| one.is_trivia() == next.is_trivia()).map(|run| {
        let text = String::from_iter(run.iter().map(|token| token.text())).replace('$', "\\$");
        if run[0].is_trivia() { text.replace(&margin, "\n") } else { text }
    });
    runs.collect()
}

/// Whether a hole there would not run into the text around it.
fn is_set_apart(source: &str, span: Span) -> bool {
    let (before, after) = (&source[..span.start], &source[span.end..]);
    let is_word = |it: char| it.is_ascii_alphanumeric() || it == '_';
    let names_kind = after.strip_prefix(':').is_some_and(|it| it.starts_with(is_word));
    !before.ends_with(['\\', '$']) && !after.starts_with(is_word) && !names_kind
}

/// A node that is short, since a pattern's reading takes time for each token in each state.
pub fn short_node<'t>(tree: &'t Tree<'t>, choices: &mut Choices<'_>) -> Option<Node<'t>> {
    let is_short = |node: &Node<'_>| (1..=LONGEST).contains(&node.text().trim().len());
    let nodes = Vec::from_iter(tree.root().descendants().filter(is_short));
    // Most nodes are leaves, and the longer of two is less often one.
    let two = [(); 2].map(|()| nodes.get(choices.below(nodes.len())).copied());
    two.into_iter().flatten().max_by_key(|node| node.span().len())
}
