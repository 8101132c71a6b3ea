//! The style: what stands between each two pieces of a node.

use muskox::{Element, Node, Span, TypedNode};
use pretty::{Arena, DocAllocator, DocBuilder};

use crate::pieces::{Piece, comment_breaks, pieces};
use crate::syntax::{Alternative, Group, NodeKind, Symbol, Term};

const INDENT: isize = 2;

type Doc<'a> = DocBuilder<'a, Arena<'a>>;

#[derive(Clone, Copy)]
enum Gap {
    None,
    Space,
    /// A space if the next piece fits on the line, and otherwise a line break.
    Fill,
    /// A space or a line break, as all others in its group.
    Line,
    /// Nothing if its group is on one line, and otherwise a space.
    Pad,
    /// Nothing if its group is on one line, and otherwise a line break.
    Tight,
    /// So many line breaks, of which two are the most that are kept.
    Breaks(usize),
}

#[derive(Clone, Copy)]
pub struct Printer<'a> {
    pub arena: &'a Arena<'a>,
}

impl<'a> Printer<'a> {
    pub fn node(self, node: Node<'a>) -> Doc<'a> {
        let pieces = pieces(node);
        let is = |kind| node.kind() == kind;
        // A declaration's attributes stand on lines of their own.
        let is_attribute = |it: &Piece<'_>| {
            it.node().is_none_or(|it| it.kind() == NodeKind::Attribute) && it.token().is_empty()
        };
        let count =
            pieces.iter().take_while(|it| is_attribute(it) && !is(NodeKind::Alternative)).count();
        match pieces.split_at(count) {
            _ if is(NodeKind::File) => self.joined(None, &pieces, |a, b| on_lines(node, a, b)),
            (attributes @ [.., last], rest @ [first, ..]) => {
                let gap = comment_breaks(*last, *first).map_or(Gap::Breaks(1), after_comment);
                let attributes = self.joined(None, attributes, |_, _| Gap::Breaks(1));
                attributes + self.after(gap, self.body(node, rest))
            }
            _ => self.body(node, &pieces),
        }
    }

    fn body(self, node: Node<'a>, pieces: &[Piece<'a>]) -> Doc<'a> {
        let position = |texts: &[&str]| pieces.iter().position(|it| texts.contains(&it.token()));
        let is_rule = node.kind() == NodeKind::Rule || node.kind() == NodeKind::Helper;
        if let (Some(open), Some(close)) = (position(&["{"]), position(&["}"])) {
            return self.block(node, pieces, open, close);
        } else if let Some(sign) = position(&["=", "|="]).filter(|_| is_rule) {
            return self.rule(node, pieces, sign);
        } else if let Some(open) = position(&["("]).filter(|&open| begins_with_bar(&pieces[open..]))
        {
            return self.barred(node, pieces, open);
        } else if is_ladder(node) {
            let gap = |a: Piece<'_>, b: Piece<'_>| match (a.token(), b.token()) {
                ("(", _) => Gap::Pad,
                (_, ")") => Gap::Tight,
                _ => Gap::Line,
            };
            return self.joined(None, pieces, gap).align().group();
        }
        let words = self.joined(None, pieces, |a, b| between_words(node, a, b));
        if is_indented(node) { words.nest(INDENT) } else { words }
    }

    fn block(self, node: Node<'a>, pieces: &[Piece<'a>], open: usize, close: usize) -> Doc<'a> {
        let head = self.joined(None, &pieces[..=open], |a, b| between_words(node, a, b));
        let lines =
            |a: Piece<'_>, b| if a.token() == "{" { Gap::Breaks(1) } else { on_lines(node, a, b) };
        let inside = self.joined(Some(pieces[open]), &pieces[open + 1..close], lines);
        let gap = if close == open + 1 { Gap::None } else { Gap::Breaks(1) };
        head + inside.nest(INDENT)
            + self.after(gap, self.joined(None, &pieces[close..], |_, _| Gap::None))
    }

    /// Brackets whose first alternative has a bar are laid out as a block.
    fn barred(self, node: Node<'a>, pieces: &[Piece<'a>], open: usize) -> Doc<'a> {
        let close = pieces.len() - 1;
        let head = self.joined(None, &pieces[..=open], |a, b| between_words(node, a, b));
        let inside = self.joined(Some(pieces[open]), &pieces[open + 1..close], |a, b| {
            if a.token() == "(" || is_ladder(node) {
                Gap::Breaks(1)
            } else {
                between_words(node, a, b)
            }
        });
        head + inside.nest(INDENT) + self.after(Gap::Breaks(1), self.arena.text(")"))
    }

    /// A rule is on one line, or has its alternatives on the next, or has a line for each. An author
    /// who writes a bar before the first asks for the last of these.
    fn rule(self, node: Node<'a>, pieces: &[Piece<'a>], sign: usize) -> Doc<'a> {
        let head = self.joined(None, &pieces[..=sign], |a, b| between_words(node, a, b));
        let body = &pieces[sign + 1..];
        let alternatives =
            Vec::from_iter(body.iter().filter_map(|it| Alternative::cast(it.node()?)));
        let Some(&first) = alternatives.first() else {
            return head + self.joined(Some(pieces[sign]), body, |_, _| Gap::Space).nest(INDENT);
        };
        let has_bar = first.text().starts_with('|');
        let are_literals = alternatives.iter().all(|it| is_literal(*it));
        let gap = |a: Piece<'_>, b: Piece<'_>| match b.token() {
            ";" => Gap::None,
            _ if are_literals => Gap::Fill,
            _ if has_bar || line_breaks(node, a, b) > 1 => on_lines(node, a, b),
            _ => Gap::Line,
        };
        let start = body.iter().position(|it| it.node() == Some(*first)).unwrap_or(0);
        let needs_bar = !has_bar && alternatives.len() > 1;
        let bar = self.arena.text(if needs_bar { "| " } else { "" }).flat_alt("");
        let all = (bar + self.joined(None, &body[start..], gap)).group();
        let is_block = alternatives.len() == 1 && first.levels().is_some() && !has_bar;
        let lead = match comment_breaks(pieces[sign + start], body[start]) {
            Some(breaks) if breaks > 0 || !has_bar => after_comment(breaks),
            _ if has_bar => Gap::Breaks(1),
            _ if is_block => return head + " " + all,
            _ => Gap::Fill,
        };
        let comments = self.joined(Some(pieces[sign]), &body[..start], |_, _| Gap::Space);
        head + (comments + self.after(lead, all)).nest(INDENT)
    }

    /// The pieces, each after its gap. `previous` has been printed, and the first gap follows it.
    fn joined(
        self,
        mut previous: Option<Piece<'a>>,
        pieces: &[Piece<'a>],
        gap: impl Fn(Piece<'a>, Piece<'a>) -> Gap,
    ) -> Doc<'a> {
        self.arena.concat(pieces.iter().map(|&piece| {
            let gap = previous.replace(piece).map_or(Gap::None, |previous| {
                match (comment_breaks(previous, piece), gap(previous, piece)) {
                    // Code that has a line of its own keeps it after a comment.
                    (Some(0), Gap::Breaks(_)) if piece.node().is_some() => Gap::Breaks(1),
                    (Some(breaks), _) => after_comment(breaks),
                    (None, gap) => gap,
                }
            });
            self.after(
                gap,
                match piece {
                    Piece::Code(Element::Node(node)) => self.node(node),
                    Piece::Code(Element::Token(token)) => self.arena.text(token.text()),
                    Piece::Comment(comment) => self.arena.text(comment.text()),
                },
            )
        }))
    }

    fn after(self, gap: Gap, next: Doc<'a>) -> Doc<'a> {
        let arena = self.arena;
        match gap {
            Gap::None => next,
            Gap::Space => arena.space() + next,
            Gap::Fill => (arena.line() + next).group(),
            Gap::Line => arena.line() + next,
            Gap::Pad => arena.space().flat_alt("") + next,
            Gap::Tight => arena.line_() + next,
            Gap::Breaks(..2) => arena.hardline() + next,
            // A blank line has no indentation.
            Gap::Breaks(_) => arena.text("\n") + arena.hardline() + next,
        }
    }
}

fn after_comment(breaks: usize) -> Gap {
    if breaks == 0 { Gap::Space } else { Gap::Breaks(breaks) }
}

fn line_breaks(parent: Node<'_>, left: Piece<'_>, right: Piece<'_>) -> usize {
    parent.tree().text()[Span::new(left.span().end, right.span().start)].matches('\n').count()
}

/// A line break, and a blank line where the author has any.
fn on_lines(parent: Node<'_>, left: Piece<'_>, right: Piece<'_>) -> Gap {
    Gap::Breaks(line_breaks(parent, left, right))
}

fn between_words(parent: Node<'_>, left: Piece<'_>, right: Piece<'_>) -> Gap {
    let is_name = left.token().starts_with(char::is_alphabetic) || left.token().starts_with('_');
    let is_attribute = left.node().is_some_and(|it| it.kind() == NodeKind::Attribute);
    match (left.token(), right.token()) {
        (_, ";" | "," | ":" | ")" | "]" | "?" | "*" | "+")
        | ("(" | "[" | "#" | "@" | "%" | ":", _) => Gap::None,
        (_, "(") if is_name => Gap::None,
        ("|" | "->" | "greedy" | "token" | "skip" | "let", _) | (_, "=" | "|=" | "{") => Gap::Space,
        _ if is_attribute || is_name && parent.kind() == NodeKind::Level => Gap::Space,
        _ => Gap::Fill,
    }
}

/// Whether the later lines of a node are deeper than its first. Those of a rule's only alternative
/// are not, since it has no bar to stand out from.
fn is_indented(node: Node<'_>) -> bool {
    let Some(alternative) = Alternative::cast(node) else {
        let is_inner = Term::cast(node).is_some() || node.kind() == NodeKind::Argument;
        return !is_inner && node.kind() != NodeKind::TokenLevels;
    };
    node.parent().is_some_and(|parent| {
        let is_in_rule = parent.kind() == NodeKind::Rule || parent.kind() == NodeKind::Helper;
        is_ladder(parent)
            || is_in_rule
                && (alternative.text().starts_with('|')
                    || parent.children_by_label("alternatives").nth(1).is_some())
    })
}

fn begins_with_bar(pieces: &[Piece<'_>]) -> bool {
    pieces.iter().find_map(|it| it.node()).is_some_and(|first| first.text().starts_with('|'))
}

/// Whether a node is a group that, if it is too long for one line, has a line for each alternative.
/// One of single symbols fills its lines.
fn is_ladder(node: Node<'_>) -> bool {
    Group::cast(node).is_some_and(|group| {
        group.alternatives().len() > 1 && group.alternatives().any(|it| only_symbol(it).is_none())
    })
}

fn only_symbol(alternative: Alternative<'_>) -> Option<Symbol<'_>> {
    let mut terms = alternative.terms();
    let only = terms.next().filter(|_| terms.len() == 0 && alternative.builds().is_none());
    Symbol::cast(*only?)
}

fn is_literal(alternative: Alternative<'_>) -> bool {
    only_symbol(alternative).is_some_and(|symbol| symbol.text().starts_with('"'))
}
