//! A rule as a railroad diagram, as it is written. The notation limits how deep terms nest.

use std::collections::BTreeSet;

use muskox_gen::model::{Alternative, Associativity, Excluded, Rule, Term, TermKind};
use muskox_runtime::diagnostic::printable;
use muskox_runtime::tables::TokenKind;
use railroad::{
    Choice, Comment, Diagram, Empty, LabeledBox, Link, Node, NonTerminal, Optional, Repeat,
    Sequence, SimpleEnd, SimpleStart, Stack, Terminal,
};

use super::card::Piece;
use super::stages::Stages;

/// In pixels: a longer sequence goes on in another row.
const ROW_WIDTH: i64 = 860;

type Track = Box<dyn Node>;

struct Painter<'p> {
    stages: &'p Stages<'p>,
    rule: &'p Rule,
}

/// An SVG element, in which the library has escaped every text.
pub fn draw(stages: &Stages<'_>, rule: &Rule) -> String {
    let painter = Painter { stages, rule };
    let body = choice(rule.alternatives.iter().map(|it| painter.alternative(it)).collect());
    let track: Vec<Track> = vec![Box::new(SimpleStart), body, Box::new(SimpleEnd)];
    Diagram::new(Sequence::new(track)).to_string()
}

impl Painter<'_> {
    fn alternative(&self, alternative: &Alternative) -> Track {
        let terms = alternative.terms.iter().map(|term| self.term(term));
        let prec = alternative.prec_token.map(|at| self.stages.written(at));
        let prec = prec.map(|token| remark(format!("%prec {token}")));
        let builds = alternative.builds.iter().map(|name| {
            let Piece(name, target) = self.stages.node_link(&name.text);
            linked(Piece(format!("→ {name}"), target), Comment::new)
        });
        sequence(terms.chain(prec).chain(builds).chain(self.level(alternative)))
    }

    /// Its rank among the rule's levels of precedence, the tightest being 1, and how it groups.
    fn level(&self, alternative: &Alternative) -> Option<Track> {
        let is_on_tokens = self.stages.grammar.options.conflicts.has_token_precedence();
        let own = alternative.precedence.filter(|_| !is_on_tokens)?;
        let levels = self.rule.alternatives.iter().filter_map(|it| Some(it.precedence?.level));
        let rank = BTreeSet::from_iter(levels).range(own.level..).count();
        let grouping = match own.associativity {
            Some(Associativity::Left) => ", left",
            Some(Associativity::Right) => ", right",
            Some(Associativity::Nonassoc) => ", nonassoc",
            None => "",
        };
        Some(remark(format!("level {rank}{grouping}")))
    }

    fn term(&self, term: &Term) -> Track {
        match &term.kind {
            TermKind::Token(kind) => self.token(*kind, term),
            TermKind::Greedy(kind) => labelled(self.token(*kind, term), "greedy"),
            TermKind::Rule(id, arguments) => {
                let name = linked(self.stages.rule_link(*id), NonTerminal::new);
                if arguments.is_empty() {
                    return name;
                }
                Box::new(LabeledBox::new(sequence(arguments.iter().map(|it| self.term(it))), name))
            }
            TermKind::Parameter(index) => {
                Box::new(NonTerminal::new(self.rule.parameters[*index].text.clone()))
            }
            TermKind::Hook(id) => {
                remark(format!("@{}", self.stages.grammar.hooks[id.index()].text))
            }
            TermKind::Label(name, inner) => labelled(self.term(inner), &name.text),
            TermKind::Group(branches) => {
                let branch = |terms: &Vec<Term>| sequence(terms.iter().map(|term| self.term(term)));
                choice(branches.iter().map(branch).collect())
            }
            TermKind::Optional(inner) => Box::new(Optional::new(self.term(inner))),
            TermKind::List { term, separator, may_be_empty } => {
                let way_back =
                    separator.as_ref().map_or(Box::new(Empty) as Track, |it| self.term(it));
                let list = Repeat::new(self.term(term), way_back);
                if *may_be_empty { Box::new(Optional::new(list)) } else { Box::new(list) }
            }
            TermKind::Marked(mark, inner) => labelled(self.term(inner), mark.word()),
            TermKind::Without(inner, excluded) => {
                let barred = excluded.iter().map(|it| self.excluded(it));
                Box::new(LabeledBox::new(self.term(inner), arguments("without", barred)))
            }
            TermKind::NotFirst(inner, excluded) => {
                let barred = excluded.iter().map(|it| self.excluded(it));
                Box::new(LabeledBox::new(self.term(inner), arguments("not_first", barred)))
            }
            TermKind::NotBefore(barred) => {
                Box::new(LabeledBox::new(Empty, self.call("not_before", barred)))
            }
            TermKind::AnyExcept(barred) => {
                let any = Terminal::new("any token".to_owned());
                Box::new(LabeledBox::new(any, self.call("except", barred)))
            }
            TermKind::Mistake(message) => remark(format!("error: {message}")),
        }
    }

    /// A token that has both a name and a literal is shown by the one that the rule uses.
    fn token(&self, kind: TokenKind, term: &Term) -> Track {
        let written = self.stages.written(term.origin);
        let written = written.strip_prefix("greedy").unwrap_or(written).trim_start();
        let piece = if written.starts_with(['"', '\'']) {
            Piece::token(written, kind)
        } else {
            self.stages.token_link(kind)
        };
        linked(piece, Terminal::new)
    }

    fn call(&self, word: &str, barred: &[Term]) -> Track {
        arguments(word, barred.iter().map(|term| self.term(term)))
    }

    fn excluded(&self, excluded: &Excluded) -> Track {
        match excluded {
            Excluded::Term(term) => self.term(term),
            Excluded::Node(name) => linked(self.stages.node_link(&name.text), NonTerminal::new),
            Excluded::Helper(id, _) => linked(self.stages.rule_link(*id), NonTerminal::new),
        }
    }
}

fn linked<N: Node + 'static>(Piece(text, target): Piece, shape: fn(String) -> N) -> Track {
    match target {
        Some(target) => Box::new(Link::new(shape(text), target)),
        None => Box::new(shape(text)),
    }
}

/// The label of a restriction: its word, and any one of the things that it bars.
fn arguments(word: &str, barred: impl Iterator<Item = Track>) -> Track {
    Box::new(Sequence::new(vec![remark(word.to_owned()), choice(barred.collect())]))
}

fn remark(text: String) -> Track {
    Box::new(Comment::new(printable(&text).into_owned()))
}

fn labelled(inner: Track, label: &str) -> Track {
    Box::new(LabeledBox::new(inner, Comment::new(label.to_owned())))
}

fn choice(mut branches: Vec<Track>) -> Track {
    if branches.len() == 1 { branches.remove(0) } else { Box::new(Choice::new(branches)) }
}

fn sequence(parts: impl Iterator<Item = Track>) -> Track {
    let (mut rows, mut room): (Vec<Sequence<Track>>, i64) = (Vec::new(), 0);
    for part in parts {
        let width = part.compute_geometry().width;
        if rows.is_empty() || width > room {
            rows.push(Sequence::new(Vec::new()));
            room = ROW_WIDTH;
        }
        room -= width;
        rows.last_mut().map(|row| row.push(part));
    }
    match rows.len() {
        0 => Box::new(Empty),
        1 => Box::new(rows.remove(0)),
        _ => Box::new(Stack::new(rows)),
    }
}
