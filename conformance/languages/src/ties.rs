//! Names the ties in a text, so that the table can say which are expected.

use muskox::{Event, Language, Span, Tree};
use muskox_runtime::api::Ties;

/// How many of one file's ties are looked at. Each costs a parse.
const TIES_PER_FILE: usize = 200;

/// A choice between two trees for the same text.
pub struct Tie {
    pub start: usize,
    /// "Winner over Loser": the outermost nodes, or else the tokens, at which the trees part.
    pub name: String,
}

pub fn ties(language: &Language, text: &str) -> Vec<Tie> {
    let mut ties = Ties::default();
    let winner = language.parser().with_ties(&mut ties).parse(text);
    let tie = |number| {
        let mut overturned = Ties { count: 0, overturned: Some(number) };
        let loser = language.parser().with_ties(&mut overturned).parse(text);
        let (won, lost) = parts(&winner).zip(parts(&loser)).find(|(won, lost)| won != lost)?;
        Some(Tie { start: won.1.start, name: format!("{} over {}", won.0, lost.0) })
    };
    (0..ties.count.min(TIES_PER_FILE)).filter_map(tie).collect()
}

fn parts<'t>(tree: &'t Tree<'_>) -> impl Iterator<Item = (&'t str, Span)> {
    tree.walk().filter_map(|event| match event {
        Event::Enter(node) => Some((node.name(), node.span())),
        Event::Token(token) => Some((token.name(), token.span())),
        Event::Leave(_) => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tie_is_named_by_both_readings() {
        let grammar = r#"S = "x" (A | B); A = split("(") ")"; B = "(" ")" | "(" "b";"#;
        let language = muskox::load_str(grammar).unwrap();
        let found =
            Vec::from_iter(ties(&language, "x()").into_iter().map(|it| (it.start, it.name)));
        assert_eq!(found, [(1, "A over B".to_owned())]);
        assert!(ties(&language, "x(b").is_empty());
    }
}
