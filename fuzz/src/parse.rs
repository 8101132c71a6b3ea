//! Holds the parser to its plain twin and to the reference, where it has choices to make.

use muskox::{Engine, Tree};

use crate::case::{Case, is_sampled};
use crate::invented::{Feature, Invented, jumble};
use crate::languages::Subject;
use crate::reference::{self, Reading};
use crate::{check, shown};

/// Parses the case's text in its language. If the target has none on that line, the text is a
/// script for a sentence of an invented one.
pub fn choices_are_right(target: &str, feature: Feature, data: &[u8]) {
    let Some(mut case) = Case::new(data) else { return };
    // Recovery takes many times as long as all the rest.
    let recovers = is_sampled(data, 8);
    if let Some(subject) = case.subject(target) {
        shown::on_failure(&[&String::from_utf8_lossy(case.text)]);
        parse_every_way(subject, case.text, recovers);
        return;
    }
    let invented = Invented::chosen(feature, &mut case.choices);
    let text = invented.text(case.text);
    shown::on_failure(&[&invented.notation, &text]);
    let tree = parse_every_way(&invented.subject, text.as_bytes(), recovers);
    let is_refused = check::is_too_ambiguous(&tree);
    // Only readings that take different tokens can take more than cubic time.
    assert!(!is_refused || invented.features.chooses_tokens());
    if let Some(expected) = reference::read(invented, &text).filter(|_| !is_refused) {
        let taken = tree.tokens().filter(|it| !it.is_trivia() && !it.span().is_empty());
        let tokens = taken.map(|token| token.span()).collect();
        assert_eq!(Reading { tokens, is_sentence: tree.errors().is_empty() }, expected);
    }
}

/// Recovers from a jumble of tokens in an invented language.
pub fn recovery_is_sound(mut case: Case<'_>) {
    let invented = Invented::chosen(Feature::Recovery, &mut case.choices);
    let text = jumble(case.text);
    shown::on_failure(&[&invented.notation, &text]);
    parse_every_way(&invented.subject, text.as_bytes(), true);
}

/// Returns the tree that stops at the first error.
fn parse_every_way<'t>(subject: &Subject, text: &'t [u8], recovers: bool) -> Tree<'t> {
    let language = &subject.language;
    let stopped = language.parser().stop_at_first_error().parse(text);
    let plain = language.with_engine(Engine::Plain).unwrap();
    check::trees_agree(&stopped, &plain.parser().stop_at_first_error().parse(text));
    let recovered = recovers.then(|| language.parse(text));
    for tree in recovered.iter().chain([&stopped]) {
        check::tree_is_whole(tree, text);
        subject.node_rules().check(tree);
        assert_eq!(tree.errors().is_empty(), stopped.errors().is_empty());
    }
    if let Some(recovered) = recovered.filter(|tree| tree.errors().is_empty()) {
        check::trees_agree(&recovered, &stopped);
    }
    stopped
}
