//! A rule as a railroad diagram, as it is written. The notation limits how deep terms nest.

use std::collections::BTreeSet;

use muskox_gen::model::{Alternative, Associativity, Excluded, Rule, Term, TermKind};
use railroad::{
    Choice, Comment, Diagram, Empty, LabeledBox, Link, Node, NonTerminal, Optional, Repeat,
    Sequence, SimpleEnd, SimpleStart, Stack, Terminal,
};

use super::card::Piece;
use super::cards::Stages;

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
        let builds = alternative.builds.iter().map(|name| remark(format!("→ {}", name.text)));
        sequence(terms.chain(builds).chain(self.level(alternative)))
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
            TermKind::Token(kind) => linked(self.stages.token_link(*kind), Terminal::new),
            TermKind::Greedy(kind) => {
                labelled(linked(self.stages.token_link(*kind), Terminal::new), "greedy")
            }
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
            TermKind::NotFirst(inner, barred) => {
                Box::new(LabeledBox::new(self.term(inner), self.call("not_first", barred)))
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

    fn call(&self, word: &str, barred: &[Term]) -> Track {
        arguments(word, barred.iter().map(|term| self.term(term)))
    }

    fn excluded(&self, excluded: &Excluded) -> Track {
        match excluded {
            Excluded::Term(term) => self.term(term),
            Excluded::Node(name) => Box::new(NonTerminal::new(name.text.clone())),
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
    Box::new(Comment::new(text))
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
