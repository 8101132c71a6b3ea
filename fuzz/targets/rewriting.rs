//! A rewrite is refused, or gives a clean text that differs only at the matches.
//!
//! The text is some code and then, if there is a form feed, a template.

#![no_main]

use muskox::search::{Found, Pattern, Rewrite, Rewritten};
use muskox::{Element, Span, Tree};
use muskox_fuzz::case::{Case, Choices};
use muskox_fuzz::holed::{Holed, short_node};
use muskox_fuzz::{check, shown};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some(mut case) = Case::new(data) else { return };
    let Some(subject) = case.subject("rewriting") else { return };
    let ((code, written), choices) = (case.halves(), &mut case.choices);
    let tree = subject.language.parser().stop_at_first_error().parse(code);
    if str::from_utf8(code).is_err() || !tree.errors().is_empty() {
        return;
    }
    let Some(node) = short_node(&tree, choices) else { return };
    let runs = choices.byte();
    let mut holes = Vec::new();
    let holed = Holed::new(node, choices, |name, _| {
        let marks = if runs >> (2 * holes.len()) & 3 == 3 { "$$$" } else { "$" };
        holes.push(format!("{marks}{name}"));
        holes[holes.len() - 1].clone()
    });
    let Ok(pattern) = Pattern::new(&subject.language, &holed.text) else { return };
    let template = match written {
        Some(written) => String::from_utf8_lossy(written).into_owned(),
        None => invent_template(&holed.text, &holes, &tree, choices),
    };
    shown::on_failure(&[tree.text(), &holed.text, &template]);
    let same = apply(&pattern, &holed.text, &tree).expect("a pattern is a template for itself");
    assert_eq!(same.tree.bytes(), code);
    if let Some(Rewritten { tree: new, warnings, .. }) = apply(&pattern, &template, &tree) {
        assert_eq!(subject.language.parse(new.bytes()).errors(), []);
        let matches = Vec::from_iter(pattern.find(tree.root()));
        other_text_is_kept(&tree, &new, &matches, &template);
        comments_are_kept(&tree, &new, &matches, &template);
        if !matches.is_empty() && warnings.is_empty() {
            template_is_written(&new, &template);
        }
    }
});
muskox_fuzz::mutate_by_nodes!();

fn invent_template(
    pattern: &str,
    holes: &[String],
    tree: &Tree<'_>,
    choices: &mut Choices<'_>,
) -> String {
    let mut picks = choices.clone();
    let mut hole = || holes.get(picks.below(holes.len())).map_or("x", String::as_str);
    match choices.below(8) {
        0 => String::new(),
        1 => hole().to_owned(),
        2 => {
            let forms = ["@ + @", "-@", "f(@, @)", "@.g", "[@]", "@; @", "@\n@", "@ = @", "@ // h"];
            let mut parts = choices.pick(&forms).split('@');
            let first = parts.next().unwrap().to_owned();
            parts.fold(first, |text, part| text + hole() + part)
        }
        3 | 4 => {
            let (old, new) = (hole(), hole());
            pattern.replacen(old, new, 1)
        }
        _ => Holed::new(short_node(tree, choices).unwrap(), choices, |_, _| hole().to_owned()).text,
    }
}

fn apply(pattern: &Pattern, template: &str, tree: &Tree<'_>) -> Option<Rewritten<Tree<'static>>> {
    let rewrite = match Rewrite::new(pattern.clone(), template) {
        Ok(rewrite) => rewrite,
        Err(error) => {
            assert!(error.render("template", template).contains(&*error.code));
            return None;
        }
    };
    match rewrite.apply(tree, |text| tree.language().parse(text)) {
        Ok(rewritten) => {
            check::messages_render(&rewritten.warnings, tree.sources());
            Some(rewritten)
        }
        Err(error) => {
            check::messages_render(&[*error], tree.sources());
            None
        }
    }
}

/// Each word of the template is in the new text, but for its holes.
fn template_is_written(new: &Tree<'_>, template: &str) {
    let words = template.split(|it: char| !it.is_ascii_alphanumeric() && !"_$:".contains(it));
    for word in words.filter(|word| !word.contains(['$', ':'])) {
        if !new.text().contains(word) {
            lost(word, new)
        }
    }
}

/// What lies before, between and after the matches is in the new text, in that order.
fn other_text_is_kept(old: &Tree<'_>, new: &Tree<'_>, matches: &[Found<'_, '_>], template: &str) {
    let (mut gaps, mut end) = (Vec::new(), 0);
    for found in matches {
        let span = if template.trim().is_empty() { removable(old, found) } else { found.span() };
        gaps.push(&old.text()[end..span.start.max(end)]);
        end = end.max(span.end);
    }
    let last = &old.text()[end..];
    let mut rest = new.text().strip_suffix(last).unwrap_or_else(|| lost(last, new));
    for (index, gap) in gaps.into_iter().enumerate() {
        let at = rest.find(gap).filter(|&at| index > 0 || at == 0);
        rest = &rest[at.unwrap_or_else(|| lost(gap, new)) + gap.len()..];
    }
    assert!(!matches.is_empty() || rest.is_empty());
}

/// A match with its brackets, and the punctuation and trivia around it, among which is its separator.
fn removable(tree: &Tree<'_>, found: &Found<'_, '_>) -> Span {
    let span = with_brackets(found.element());
    let is_firm = |it: char| it.is_alphanumeric() || "()[]{}\"'".contains(it);
    let firm = || tree.tokens().filter(|it| !it.is_trivia() && it.text().contains(is_firm));
    let start = firm().map(|token| token.span().end).take_while(|&end| end <= span.start).last();
    let end = firm().map(|token| token.span().start).find(|&start| start >= span.end);
    Span::new(start.unwrap_or(0), end.unwrap_or(tree.bytes().len()))
}

/// A comment may go only with a hole that is not used, or with a match that is removed.
fn comments_are_kept(old: &Tree<'_>, new: &Tree<'_>, matches: &[Found<'_, '_>], template: &str) {
    let mut dropped = Vec::new();
    for found in matches {
        dropped.extend(template.trim().is_empty().then(|| with_brackets(found.element())));
        for (name, span) in found.captures().filter(|(name, _)| !uses(template, name)) {
            let items = found.get_all(name).iter().map(|&item| with_brackets(item));
            dropped.push(items.fold(span, Span::cover));
        }
    }
    let is_kept = |span: Span| !dropped.iter().any(|it| it.contains(span.start));
    let kept = old.comments().filter(|comment| is_kept(comment.token().span()));
    let kept = Vec::from_iter(kept.map(|comment| comment.text()));
    for &text in &kept {
        if new.text().matches(text).count() < kept.iter().filter(|&&it| it == text).count() {
            lost(text, new)
        }
    }
}

fn uses(template: &str, name: &str) -> bool {
    let hole = format!("${name}");
    template.match_indices(&hole).any(|(at, _)| !template[..at].ends_with('\\'))
}

/// The brackets may be around a node that only wraps it.
fn with_brackets(element: Element<'_>) -> Span {
    let around = std::iter::successors(element.as_node(), |node| node.parent());
    let wrappers = around.take_while(|node| node.span() == element.span());
    wrappers.map(|node| node.span_with_brackets()).fold(element.span(), Span::cover)
}

#[track_caller]
fn lost(text: &str, new: &Tree<'_>) -> ! {
    panic!("{text:?} is lost from {:?}", new.text())
}
