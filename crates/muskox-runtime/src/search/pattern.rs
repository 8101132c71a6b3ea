//! A pattern, and what it finds.

use std::cmp::Reverse;

use memchr::memmem;

use super::fragment;
use super::holes::HoledText;
use super::matcher::{Binding, Matcher};
use super::shape::Shape;
use crate::diagnostic::Diagnostic;
use crate::language::Language;
use crate::source::Span;
use crate::tree::{Element, Node, Token};

/// Matching recurses once for each token of a pattern.
const LONGEST_PATTERN: usize = 2000;
/// The steps that a search of one text may take, and how many more each byte allows.
const MATCH_STEPS: usize = 50_000_000;
const MATCH_STEPS_PER_BYTE: usize = 50;

/// A piece of code with holes in it.
///
/// | Write | Matches |
/// |---|---|
/// | `$X` | any one node or token. If the name is used again, it must match the same tokens |
/// | `$X:Call` | one of that kind of node, choice or token |
/// | `$_` | the same as `$X`, with no name |
/// | `$$$XS`, `$$$` | any number of items of a list |
/// | `\$` | a dollar |
///
/// ```
/// # let json = muskox::load("grammars/json.mox")?;
/// let pattern = muskox::search::Pattern::new(&json, "[$X, $$$, $X]")?;
/// let tree = json.parse("[[1, 2, 1], [1, 2], [true, true]]");
/// let ends: Vec<_> = pattern.find(tree.root()).map(|it| it.get("X").unwrap().text()).collect();
/// assert_eq!(ends, ["1", "true"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pattern {
    pub(super) language: Language,
    pub(super) text: HoledText,
    shapes: Vec<Shape>,
    /// The texts that every match holds, the longest first.
    words: Vec<String>,
}

/// One match of a [`Pattern`].
#[derive(Clone, Debug)]
pub struct Found<'p, 't> {
    pattern: &'p Pattern,
    element: Element<'t>,
    pub(super) bindings: Vec<Binding<'t>>,
    pub(super) has_brackets: bool,
}

impl Pattern {
    /// Parses `text` as any part of `language`.
    ///
    /// # Errors
    /// If it is no node of the language, or can be grouped in two ways. The error's places are in
    /// `text`, so show it with `error.render("pattern", text)`.
    pub fn new(language: &Language, text: &str) -> Result<Pattern, Box<Diagnostic>> {
        if text.len() > LONGEST_PATTERN {
            let message = format!("a pattern may have at most {LONGEST_PATTERN} bytes");
            return Err(Diagnostic::error("bad-pattern", message).into());
        }
        let text = HoledText::new(text, language)?;
        check_names(&text)?;
        let shapes = fragment::shapes(language, &text)?;
        let mut words = shapes[0].words();
        words.retain(|word| !word.is_caseless && shapes.iter().all(|it| it.words().contains(word)));
        let mut words = Vec::from_iter(words.iter().map(|word| text.text[word.span].to_owned()));
        words.retain(|word| word != ";");
        words.sort_by_key(|word| Reverse(word.len()));
        Ok(Pattern { language: language.clone(), text, shapes, words })
    }

    /// Whether a text has all the pattern's words. If it has not, there is no need to parse it.
    pub fn may_match(&self, text: impl AsRef<[u8]>) -> bool {
        self.words.iter().all(|word| memmem::find(text.as_ref(), word.as_bytes()).is_some())
    }

    /// Every match in `root`, in the order of the text. One that holds another comes before it.
    ///
    /// The time is linear, unless runs leave a choice of what a repeated name stands for. Each such
    /// name multiplies it by the length of its list.
    ///
    /// # Panics
    /// If the tree is another language's.
    pub fn find<'p, 't, N: Into<Node<'t>>>(
        &'p self,
        root: N,
    ) -> impl Iterator<Item = Found<'p, 't>> + use<'p, 't, N> {
        self.find_with(root.into(), &mut Matcher::new(&self.text, usize::MAX)).into_iter()
    }

    /// The same, or an error if that would take very long.
    #[doc(hidden)]
    pub fn find_within_limit<'t>(
        &self,
        root: Node<'t>,
    ) -> Result<Vec<Found<'_, 't>>, Box<Diagnostic>> {
        let limit =
            MATCH_STEPS_PER_BYTE.saturating_mul(root.span().len()).saturating_add(MATCH_STEPS);
        let mut matcher = Matcher::new(&self.text, limit);
        let found = self.find_with(root, &mut matcher);
        if matcher.steps_left > 0 {
            return Ok(found);
        }
        let error = Diagnostic::error(
            "limit",
            "the pattern can be laid over this text in too many ways",
        )
        .at(root.tree().tokens.locate(Span::at(root.span().start)))
        .with_note(format!(
            "trying them takes over {MATCH_STEPS} steps and {MATCH_STEPS_PER_BYTE} for each byte"
        ));
        Err(error.with_help("repeat fewer names, or use fewer runs").into())
    }

    fn find_with<'t>(&self, root: Node<'t>, matcher: &mut Matcher<'_, 't>) -> Vec<Found<'_, 't>> {
        assert!(self.language.is(root.tree().language()), "the pattern is of another grammar");
        let mut found = Vec::new();
        // Every group has the same candidates.
        let is_group = |shape: &&Shape| matches!(shape, Shape::Group(_));
        let others = self.shapes.iter().filter(|shape| !is_group(shape));
        let sorts = others.chain(self.shapes.iter().find(is_group));
        for element in sorts.flat_map(|shape| self.candidates(shape, root)) {
            if self.shapes.iter().any(|shape| matcher.matches(shape, element)) {
                let (bindings, has_brackets) = (matcher.bindings.clone(), matcher.has_brackets);
                found.push(Found { pattern: self, element, bindings, has_brackets });
            }
        }
        found.sort_by_key(|it| (it.span().start, Reverse(it.span().end)));
        found.dedup_by_key(|it| it.span());
        found
    }

    /// Whether it has brackets that only group, which are no part of its shape.
    pub(super) fn has_brackets(&self) -> bool {
        let count = |text: &str| text.matches('(').count();
        let own =
            |shape: &Shape| shape.words().iter().map(|it| count(&self.text.text[it.span])).sum();
        self.shapes.iter().any(|shape| count(&self.text.text) > own(shape))
    }

    /// The elements that could match a shape, each after those inside it.
    fn candidates<'t>(&self, shape: &Shape, root: Node<'t>) -> Vec<Element<'t>> {
        let nodes = root.descendants();
        let tokens = root.tokens().filter(|token| token.is_code());
        match shape {
            Shape::Token(word) => {
                let text = &self.text.text[word.span];
                tokens
                    .filter(|it| word.is_caseless || it.text() == text)
                    .map(with_wrapper)
                    .collect()
            }
            &Shape::Hole { index, .. } => match &self.text.holes[index].kinds {
                Some(kinds) if kinds.token.is_some() => tokens.map(Element::Token).collect(),
                Some(kinds) => {
                    nodes.filter(|it| kinds.nodes.contains(&it.kind())).map(Element::Node).collect()
                }
                None => nodes.filter(|it| !it.span().is_empty()).map(Element::Node).collect(),
            },
            Shape::Group(_) | Shape::Run { .. } => {
                let word = self.words.first().map(|word| memmem::find_iter(root.bytes(), word));
                let places = word.map(|all| Vec::from_iter(all.map(|at| root.span().start + at)));
                let has_word = |span: Span| {
                    places.as_ref().is_none_or(|places| {
                        let next = places.get(places.partition_point(|&at| at < span.start));
                        next.is_some_and(|&at| at < span.end)
                    })
                };
                let nodes =
                    nodes.filter(|it| has_word(it.span()) && it.inside_brackets().is_none());
                nodes.map(Element::Node).collect()
            }
        }
    }
}

/// The node that is only this token, or else the token.
fn with_wrapper(token: Token<'_>) -> Element<'_> {
    let wrapper = token.parent().filter(|parent| parent.span() == token.span());
    wrapper.map_or(token.into(), Element::Node)
}

fn check_names(text: &HoledText) -> Result<(), Box<Diagnostic>> {
    for hole in &text.holes {
        let first = hole.name.as_deref().and_then(|name| text.named(name));
        if let Some(first) = first.filter(|first| first.is_run != hole.is_run) {
            let error =
                Diagnostic::error("bad-pattern", "one name stands for both a node and a run");
            let error = error.at(text.as_written(hole.span));
            return Err(error.with_label(text.as_written(first.span), "its first use").into());
        }
    }
    Ok(())
}

impl<'p, 't> Found<'p, 't> {
    /// The node that matches. It is a token only if the pattern is one, and no node is just that.
    pub fn element(&self) -> Element<'t> {
        self.element
    }

    /// Its offsets in the tree's text.
    pub fn span(&self) -> Span {
        self.element.span()
    }

    /// What the hole `$name` matched, without any brackets.
    pub fn get(&self, name: &str) -> Option<Element<'t>> {
        self.get_all(name).first().copied()
    }

    /// The items that the run `$$$name` matched, without their separators.
    pub fn get_all(&self, name: &str) -> &[Element<'t>] {
        self.binding(name).map_or(&[], |binding| &binding.items)
    }

    /// Each name in the pattern, with the span of what it matched.
    #[doc(hidden)]
    pub fn captures(&self) -> impl Iterator<Item = (&'p str, Span)> {
        let text = &self.pattern.text;
        text.holes.iter().filter_map(move |hole| {
            let name = hole.name.as_deref().filter(|name| text.named(name) == Some(hole))?;
            let binding = self.binding(name)?;
            Some((name, if hole.is_run { binding.span } else { binding.items[0].span() }))
        })
    }

    pub(super) fn binding(&self, name: &str) -> Option<&Binding<'t>> {
        let is_named = |hole: usize| self.pattern.text.holes[hole].name.as_deref() == Some(name);
        self.bindings.iter().find(|binding| binding.hole.is_some_and(is_named))
    }
}
