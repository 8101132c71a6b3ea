//! Thompson's construction over bytes.
//!
//! An expression is compiled back to front, given the node that follows it, so only a loop is ever
//! patched. Every node belongs to one stored rule, and no edge joins two rules.

use std::collections::HashMap;
use std::ops::Index;
use std::rc::Rc;

use muskox_runtime::tables::LexRuleId;
use regex_syntax::hir::{Class, ClassUnicode, Hir, HirKind, Repetition};

use super::classes::Fragment;
use super::dfa::Move;

/// The most nodes that all the patterns together may need.
pub(super) const NODE_LIMIT: usize = 1_000_000;

muskox_runtime::id! {
    pub(super) struct NodeId(u32);
}

pub(super) enum Node {
    /// Reads one byte. The moves may overlap.
    Read(Vec<Move<NodeId>>),
    /// Goes on to all of these without reading.
    Fork(Vec<NodeId>),
    /// The rule matches.
    Accept,
    /// The rule matches, and makes no longer match.
    AcceptAndStop,
    /// The rule matches if the input ends here.
    AcceptAtEnd,
    /// A token has opened, and only the engine can find the closer that fits. The node stays
    /// on any byte for as long as another rule could still match.
    Opened,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Direction {
    Forward,
    Backward,
}

/// The automaton would pass [`NODE_LIMIT`].
pub(super) struct TooManyNodes;

pub(super) type Compiled = Result<NodeId, TooManyNodes>;

/// A class's ranges, and the direction in which it is read.
type FragmentKey = (Vec<u32>, Direction);

#[derive(Default)]
pub(super) struct Nfa {
    nodes: Vec<Node>,
    owners: Vec<LexRuleId>,
    /// The rule to which new nodes belong.
    pub current_rule: LexRuleId,
    fragments: HashMap<FragmentKey, Rc<Fragment>>,
}

impl Index<NodeId> for Nfa {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }
}

impl Nfa {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn owner(&self, node: NodeId) -> LexRuleId {
        self.owners[node.index()]
    }

    pub fn add(&mut self, node: Node) -> Compiled {
        if self.nodes.len() == NODE_LIMIT {
            return Err(TooManyNodes);
        }
        self.nodes.push(node);
        self.owners.push(self.current_rule);
        Ok(NodeId::new(self.nodes.len() - 1))
    }

    /// The node that reads `hir` and then arrives at a new node, `end`.
    pub fn compile_to(&mut self, hir: &Hir, direction: Direction, end: Node) -> Compiled {
        let end = self.add(end)?;
        self.compile(hir, direction, end)
    }

    /// The node that reads `hir` and goes on to `next`.
    pub fn compile(&mut self, hir: &Hir, direction: Direction, next: NodeId) -> Compiled {
        match hir.kind() {
            HirKind::Empty => Ok(next),
            HirKind::Literal(literal) => chain(&literal.0, direction, next, |&byte, target| {
                self.add(Node::Read(vec![Move { first: byte, last: byte, target }]))
            }),
            HirKind::Class(Class::Bytes(class)) => {
                let ranges = class.iter();
                let moves = ranges.map(|r| Move { first: r.start(), last: r.end(), target: next });
                self.add(Node::Read(moves.collect()))
            }
            HirKind::Class(Class::Unicode(class)) => self.characters(class, direction, next),
            HirKind::Look(_) => unreachable!("a pattern's anchors are not in its expressions"),
            HirKind::Repetition(repetition) => self.repetition(repetition, direction, next),
            HirKind::Capture(capture) => self.compile(&capture.sub, direction, next),
            HirKind::Concat(parts) => {
                chain(parts, direction, next, |part, next| self.compile(part, direction, next))
            }
            HirKind::Alternation(choices) => {
                let choices = choices.iter().map(|choice| self.compile(choice, direction, next));
                let fork = Node::Fork(choices.collect::<Result<_, _>>()?);
                self.add(fork)
            }
        }
    }

    fn repetition(&mut self, this: &Repetition, direction: Direction, next: NodeId) -> Compiled {
        let mut start = next;
        let mut required = this.min;
        if let Some(max) = this.max {
            // As `(x(x)?)?`, not `x?x?`, so that the DFA's subsets stay small.
            for _ in this.min..max {
                let once = self.compile(&this.sub, direction, start)?;
                start = self.add(Node::Fork(vec![once, next]))?;
            }
        } else {
            let again = self.add(Node::Fork(Vec::new()))?;
            let once = self.compile(&this.sub, direction, again)?;
            self.nodes[again.index()] = Node::Fork(vec![once, next]);
            start = if required == 0 { again } else { once };
            required = required.saturating_sub(1);
        }
        (0..required).try_fold(start, |next, _| self.compile(&this.sub, direction, next))
    }

    fn characters(&mut self, class: &ClassUnicode, direction: Direction, next: NodeId) -> Compiled {
        let ranges = class.iter().flat_map(|range| [range.start(), range.end()].map(u32::from));
        let fragment = self.fragments.entry((ranges.collect(), direction)).or_insert_with(|| {
            let forward = Fragment::new(class);
            Rc::new(if direction == Direction::Forward { forward } else { forward.reversed() })
        });
        let fragment = Rc::clone(fragment);
        let mut nodes = vec![next];
        for moves in &fragment.states[1..] {
            let moves = moves.iter().map(|step| step.to(nodes[step.target])).collect();
            nodes.push(self.add(Node::Read(moves))?);
        }
        Ok(nodes[nodes.len() - 1])
    }
}

/// Compiles `parts` so that they are read one after another, and `next` after them.
fn chain<Part>(
    parts: &[Part],
    direction: Direction,
    next: NodeId,
    mut compile: impl FnMut(&Part, NodeId) -> Compiled,
) -> Compiled {
    let prepend = |next, part| compile(part, next);
    match direction {
        Direction::Forward => parts.iter().try_rfold(next, prepend),
        Direction::Backward => parts.iter().try_fold(next, prepend),
    }
}
