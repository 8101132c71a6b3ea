//! What holds of any language on any text.

use muskox::{
    Diagnostic, Element, Engine, Event, Hooks, Language, Lexeme, Lexer, Node, Sources, Span, Token,
    Tokens, Tree,
};

use crate::hooks::Meddler;

pub fn messages_render(messages: &[Diagnostic], sources: &Sources<'_>) {
    for message in messages.iter().take(8) {
        assert!(!message.render_in(sources).is_empty());
        assert!(!message.to_json(sources).is_empty());
    }
}

/// Every engine gives the plain walk's tokens and messages, pulled or read at once.
pub fn engines_agree(language: &Language, text: &[u8], hooks: &Meddler<'_>) {
    let plain = language.with_engine(Engine::Plain).unwrap();
    let mut reference = plain.lexer(text).with_hooks(hooks.clone()).with_trivia();
    let expected: Vec<Lexeme> = pull(&mut reference).collect();
    messages_render(
        &reference.diagnostics()[..reference.diagnostics().len().min(2)],
        reference.sources(),
    );
    if reference.sources().iter().len() == 1 {
        let end =
            expected.iter().try_fold(0, |end, it| (it.span.start == end).then_some(it.span.end));
        assert_eq!(end, Some(text.len()), "the tokens cover the text");
    }
    for engine in Engine::available() {
        let language = language.with_engine(engine).unwrap();
        let (mut lexer, mut tokens) =
            (language.lexer(text).with_hooks(hooks.clone()), Tokens::new());
        lexer.read_all(&mut tokens);
        assert_same(tokens.iter(), expected.iter().copied(), engine);
        assert_eq!(lexer.counts(), reference.counts(), "{engine}");
        let seen = expected.iter().copied().filter(|token| !language.is_trivia(token.kind));
        assert_same(pull(&mut language.lexer(text).with_hooks(hooks.clone())), seen, engine);
    }
}

/// Returns from each include that waits for it, as `read_all` does.
fn pull(lexer: &mut Lexer<'_, impl Hooks>) -> impl Iterator<Item = Lexeme> {
    std::iter::from_fn(|| {
        loop {
            match lexer.next() {
                None if lexer.leave() => {}
                token => return token,
            }
        }
    })
}

#[track_caller]
fn assert_same(
    mut found: impl Iterator<Item = Lexeme>,
    expected: impl Iterator<Item = Lexeme>,
    engine: Engine,
) {
    for token in expected.map(Some).chain([None]) {
        let found = found.next();
        // Where two sources meet, an empty token is as much in one as in the other.
        let is_on_seam = found.zip(token).is_some_and(|(a, b)| {
            a.kind == b.kind && a.source != b.source && a.span.is_empty() && b.span.is_empty()
        });
        assert!(found == token || is_on_seam, "{engine} gave {found:?} for {token:?}");
    }
}

/// Every accessor answers, the tree holds the text, and a walk meets each token once.
pub fn tree_is_whole(tree: &Tree<'_>, text: &[u8]) {
    let first = tree.sources().iter().next().unwrap().0;
    let own = tree.tokens().filter(|token| token.location().source == first);
    assert_eq!(own.flat_map(Token::bytes).copied().collect::<Vec<_>>(), text);
    let walked = tree.walk().filter_map(|event| match event {
        Event::Token(token) => Some(token),
        _ => None,
    });
    assert!(walked.eq(tree.tokens().filter(|token| !token.is_trivia())));
    for node in tree.root().descendants() {
        let (outer, mut spans) = (node.span(), node.children().map(Element::span));
        assert!(spans.all(|it| outer.start <= it.start && it.end <= outer.end));
        let mut labelled = node.labels().flat_map(|label| node.children_by_label(label));
        // A text keeps the rest of a character that its span cuts.
        assert!(labelled.all(|it| it.text().len() <= it.span().len() + 3));
    }
    let is_flawed = tree.tokens().any(|token| token.is_missing() || token.is_skipped());
    assert!(!is_flawed || !tree.errors().is_empty());
    assert!(!tree.sexp().to_string().is_empty());
    _ = (tree.node_at(text.len() / 2).ancestors().count(), tree.is_unfinished());
    messages_render(tree.errors(), tree.sources());
}

/// The tree's tokens are a sentence, and its nodes have the fields that they have in that sentence.
pub fn tree_fits_grammar(tree: &Tree<'_>) {
    let kinds = |tree: &Tree<'_>| -> Vec<_> {
        tree.tokens().filter(|token| !token.is_trivia()).map(Token::kind).collect()
    };
    let sentence = kinds(tree);
    let text = "x".repeat(sentence.len());
    let lexemes =
        sentence.iter().zip(0..).map(|(&kind, at)| Lexeme::new(kind, Span::new(at, at + 1)));
    let clean = tree.language().parser().parse_tokens(&text, lexemes);
    assert_eq!(clean.errors(), [], "{}", tree.sexp());
    // A soft keyword may be read the other way once the error after it is gone.
    if kinds(&clean) == sentence {
        let shape = |node: Node<'_>| -> (_, Vec<_>) {
            (
                node.kind(),
                node.labels().map(|label| node.children_by_label(label).count()).collect(),
            )
        };
        assert!(tree.root().descendants().map(shape).eq(clean.root().descendants().map(shape)));
    }
}

/// Lexes and parses `text` in every way.
pub fn language_runs(language: &Language, text: &[u8], hooks: &Meddler<'_>) {
    engines_agree(language, text, hooks);
    for name in language.starts().take(3) {
        let parser = || {
            language.parser().with_start(language.start(name).unwrap()).with_hooks(hooks.clone())
        };
        tree_is_whole(&parser().parse(text), text);
        tree_is_whole(&parser().stop_at_first_error().parse(text), text);
    }
}

pub fn is_too_ambiguous(tree: &Tree<'_>) -> bool {
    tree.errors().iter().any(|error| error.code == "too-ambiguous")
}

/// The first error is in the same place, and if there is none, the trees are the same.
pub fn trees_agree(tree: &Tree<'_>, twin: &Tree<'_>) {
    // A race can settle the first tokens of a passage, so the engines reach the limit from different ones.
    if is_too_ambiguous(tree) && is_too_ambiguous(twin) {
        return;
    }
    let first_error = |tree: &Tree<'_>| tree.errors().first().map(|error| error.location);
    assert_eq!(first_error(tree), first_error(twin), "{}\n{}", tree.sexp(), twin.sexp());
    if tree.errors().is_empty() {
        let token = |token: Token<'_>| (token.kind(), token.span());
        let node = |node: Node<'_>| (node.kind(), node.span());
        let is_same = tree.tokens().map(token).eq(twin.tokens().map(token))
            && tree.root().descendants().map(node).eq(twin.root().descendants().map(node));
        assert!(is_same, "{tree}\n{twin}");
    }
}
