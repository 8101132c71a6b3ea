//! Makes the node of the readings that have shifted into one state at one place.
//!
//! A reduction makes a node for each node below it. So where rules follow one another with no token
//! between them, as in `S = S S`, the nodes would multiply at each. Once a token has been shifted
//! onto them they are complete, and those that have one state become one node with all their links.

use crate::lr::moves::Cursor;
use crate::lr::stacks::{Link, StackId, Stacks};
use crate::tables::StateId;

/// The occasion on which a token was given to some heads.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Round {
    pub token: Cursor,
    /// The first node that its reductions made.
    pub first_node: StackId,
}

/// A link of a node that is to be made.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub link: Link,
    /// If it has one, its moves depend only on that and on the states at its two ends.
    pub round: Option<Round>,
}

impl Way {
    /// Ways from one node that are alike in this differ only in what is under the node below.
    pub fn likeness(&self, stacks: &Stacks<'_>) -> Option<(Round, StateId)> {
        self.round.map(|round| (round, stacks.top(self.link.below)))
    }

    fn is_like(&self, other: &Way, stacks: &Stacks<'_>) -> bool {
        self.round.is_some() && self.likeness(stacks) == other.likeness(stacks)
    }
}

/// A node to make.
struct Plan {
    state: StateId,
    links: Vec<PlannedLink>,
}

struct PlannedLink {
    link: Link,
    /// The later plan whose node it leads to, if it stands for several ways.
    joined_below: Option<usize>,
}

/// Makes a node of `ways`, which are sorted by their likeness.
#[inline]
pub(super) fn join(
    stacks: &mut Stacks<'_>,
    state: StateId,
    ways: impl Iterator<Item = Way> + Clone,
) -> StackId {
    let mut pairs = ways.clone().zip(ways.clone().skip(1));
    match pairs.any(|(way, next)| way.is_like(&next, stacks)) {
        true => join_below(stacks, state, ways.collect()),
        false => push_node(stacks, state, ways.map(|way| way.link)),
    }
}

/// Empty rules stack several nodes in one round, so the joining may go on downwards.
#[cold]
fn join_below(stacks: &mut Stacks<'_>, state: StateId, ways: Vec<Way>) -> StackId {
    let mut wanted = vec![(state, ways)];
    let mut plans = Vec::new();
    while let Some((state, ways)) = wanted.get_mut(plans.len()) {
        let (state, ways) = (*state, std::mem::take(ways));
        let mut links = Vec::new();
        for alike in ways.chunk_by(|way, next| way.is_like(next, stacks)) {
            // They have the same moves, since no rule derives itself, so the first stands for all.
            let link = alike[0].link;
            let joined_below = (alike.len() > 1).then_some(wanted.len());
            if joined_below.is_some() {
                wanted.push((stacks.top(link.below), ways_below(stacks, alike)));
            }
            links.push(PlannedLink { link, joined_below });
        }
        plans.push(Plan { state, links });
        stacks.steps += ways.len();
    }
    let mut nodes = vec![stacks.base(); plans.len()];
    for (index, plan) in plans.iter().enumerate().rev() {
        let links = plan.links.iter().map(|&PlannedLink { link, joined_below }| Link {
            below: joined_below.map_or(link.below, |later| nodes[later]),
            ..link
        });
        nodes[index] = push_node(stacks, plan.state, links);
    }
    nodes[0]
}

/// The links of the nodes that `ways` lead to. One that stays within the round is an empty rule's.
fn ways_below(stacks: &Stacks<'_>, ways: &[Way]) -> Vec<Way> {
    let mut below = Vec::new();
    for &Way { link: Link { below: node, .. }, round } in ways {
        let links = (0..stacks.link_count(node)).filter_map(|index| stacks.link(node, index));
        let way = |link: Link| Way { link, round: round.filter(|it| link.below >= it.first_node) };
        below.extend(links.map(way));
    }
    below.sort_by_key(|way| way.likeness(stacks));
    below
}

#[inline]
fn push_node(
    stacks: &mut Stacks<'_>,
    state: StateId,
    links: impl Iterator<Item = Link>,
) -> StackId {
    let node = stacks.next_id();
    links.for_each(|link| _ = stacks.push_link(state, link));
    stacks.merge(node);
    node
}
