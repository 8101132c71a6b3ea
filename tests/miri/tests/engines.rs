//! Each engine gives the plain one's tokens and trees, on texts that fill the arrays to their edges.

use muskox::{Engine, Tokens};

mod items {
    muskox::include_grammar!("items.mox");
}

fn texts() -> Vec<String> {
    let mixed = "abc, (1.5, (a) > 2.b), /* , */ 12, ";
    let mut texts = vec![
        String::new(),
        // A lane's guess is wrong, and there are chunks with no token.
        format!("{mixed}/*{}*/ {mixed}a", " 'a', ".repeat(100)),
        format!("{}a", mixed.repeat(4)),
        // The mode changes so often that one lane follows it.
        format!("{}a", "'b c',".repeat(40)),
        // Every node is made at the last token.
        format!("{}{}", "(".repeat(10), ")".repeat(10)),
        "a, (b ? c".to_owned(),
    ];
    // A token at every byte, around the size of a chunk and of the lanes' first tiles.
    texts.extend([65, 193, 513].map(|length| "a,".repeat(length / 2) + "a"));
    texts
}

#[test]
fn every_engine_agrees_with_the_plain_one() {
    let texts = texts();
    let mut results = Engine::available().map(|engine| {
        println!("{engine}");
        let language = items::language().with_engine(engine).unwrap();
        let result_of = |text: &str| {
            let mut tokens = Tokens::new();
            language.lexer(text).read_all(&mut tokens);
            // Miri takes far longer to parse a token than to lex it.
            let parsed = if text.len() < 150 { text } else { "" };
            let tree = language.parser().stop_at_first_error().parse(parsed);
            let nodes = tree.root().descendants().map(|node| (node.kind(), node.span()));
            (tokens.kinds().to_vec(), tokens.ends().to_vec(), Vec::from_iter(nodes))
        };
        (engine, Vec::from_iter(texts.iter().map(|text| result_of(text))))
    });
    let (_, expected) = results.next().unwrap();
    results.for_each(|(engine, found)| assert!(found == expected, "{engine}"));
}
