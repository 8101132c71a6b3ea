//! The subset construction, with priorities.
//!
//! A subset lists its nodes rule by rule, in order of priority. Each step keeps that order, so a
//! state need not know its mode, and modes that agree on the rules still alive share their states.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use muskox_runtime::tables::{DfaStateId, LexRuleId};

use super::dfa::{Accepts, Dfa, Move, State, push_move};
use super::limits::{Excess, Limit};
use super::lower::{Lowered, Rule, Start};
use super::nfa::{Node, NodeId};
use crate::model::Options;

/// The most states that the DFA may have before it is minimised.
pub(super) const STATE_LIMIT: usize = 1 << 16;
/// The most nodes that the construction may visit. Few states can still be huge ones.
pub(super) const STEP_LIMIT: usize = 30_000_000;

pub(super) fn determinize(lexer: &Lowered, options: &Options) -> Result<Dfa, Excess> {
    let dead: Rc<[u32]> = Rc::new([]);
    let may_reject =
        |rule: &Rule| rule.is_contextual || rule.stored.has_hook() && !options.hooks_never_reject;
    let mut builder = Builder {
        lexer,
        first_match: options.first_match,
        may_reject: lexer.rules.iter().map(may_reject).collect(),
        subsets: vec![Rc::clone(&dead)],
        ids: HashMap::from([(dead, DfaStateId::DEAD)]),
        state_of_node: vec![None; lexer.nfa.len()],
        visited_in: vec![0; lexer.nfa.len()],
        closures: 0,
        steps: 0,
        targets: vec![Vec::new(); 256],
    };
    builder.run().map_err(|limit| Excess {
        rule: lexer.rules[builder.most_varied_rule().index()].written,
        limit,
    })
}

struct Builder<'l> {
    lexer: &'l Lowered,
    first_match: bool,
    /// Indexed by `LexRuleId`: whether a hook or the parser may refuse its match.
    may_reject: Vec<bool>,
    /// Indexed by `DfaStateId`. The nodes are bare integers, which hash as one slice.
    subsets: Vec<Rc<[u32]>>,
    ids: HashMap<Rc<[u32]>, DfaStateId>,
    /// The state for a move to one node alone. Most moves are such, and need no hashing.
    state_of_node: Vec<Option<DfaStateId>>,
    /// For each node, the number of the last closure that reached it.
    visited_in: Vec<usize>,
    closures: usize,
    steps: usize,
    /// Scratch space: for each run of bytes, the nodes that it leads to.
    targets: Vec<Vec<NodeId>>,
}

impl Builder<'_> {
    fn run(&mut self) -> Result<Dfa, Limit> {
        let starts = self.lexer.starts.iter().map(|start| self.start(start));
        let starts = starts.collect::<Result<_, _>>()?;
        let mut states = Vec::new();
        while let Some(subset) = self.subsets.get(states.len()).cloned() {
            states.push(State { moves: self.moves(&subset)?, accepts: self.accepts(&subset) });
        }
        Ok(Dfa { states, starts })
    }

    fn start(&mut self, start: &Start) -> Result<DfaStateId, Limit> {
        let subset = self.closure(&start.nodes, start.accepts_empty);
        self.intern(&subset)
    }

    fn moves(&mut self, subset: &[u32]) -> Result<Vec<Move<DfaStateId>>, Limit> {
        let mut all: Vec<Move<NodeId>> = Vec::new();
        for &node in subset {
            match &self.lexer.nfa[NodeId(node)] {
                Node::Read(moves) => all.extend_from_slice(moves),
                Node::Opened => all.push(Move { first: 0, last: u8::MAX, target: NodeId(node) }),
                _ => {}
            }
        }
        // Between two neighbouring cuts, every byte leads to the same nodes.
        let mut cuts = Vec::with_capacity(2 * all.len());
        let mut run_at = [usize::MAX; 257];
        for step in &all {
            for cut in [step.first as usize, step.last as usize + 1] {
                if run_at[cut] == usize::MAX {
                    run_at[cut] = 0;
                    cuts.push(cut);
                }
            }
        }
        cuts.sort_unstable();
        cuts.iter().enumerate().for_each(|(run, &cut)| run_at[cut] = run);
        let mut targets = std::mem::take(&mut self.targets);
        for step in &all {
            let runs = &mut targets[run_at[step.first as usize]..run_at[step.last as usize + 1]];
            runs.iter_mut().for_each(|nodes| nodes.push(step.target));
        }
        let mut moves = Vec::new();
        for (run, nodes) in targets.iter_mut().enumerate().take(cuts.len().saturating_sub(1)) {
            let (first, last) = (cuts[run] as u8, (cuts[run + 1] - 1) as u8);
            push_move(&mut moves, Move { first, last, target: self.state_after(nodes)? });
            nodes.clear();
        }
        self.targets = targets;
        Ok(moves)
    }

    fn state_after(&mut self, nodes: &[NodeId]) -> Result<DfaStateId, Limit> {
        let known = match nodes {
            [] => Some(DfaStateId::DEAD),
            [node] => self.state_of_node[node.index()],
            _ => None,
        };
        if let Some(state) = known {
            return Ok(state);
        }
        let subset = self.closure(nodes, true);
        let state = self.intern(&subset)?;
        if let [node] = nodes {
            self.state_of_node[node.index()] = Some(state);
        }
        Ok(state)
    }

    /// The nodes that `nodes` reach without reading, less those that can no longer win.
    fn closure(&mut self, nodes: &[NodeId], with_accepts: bool) -> Vec<u32> {
        let nfa = &self.lexer.nfa;
        self.closures += 1;
        let mut subset = Vec::new();
        let mut stack = Vec::new();
        let mut closed = None;
        for group in nodes.chunk_by(|&a, &b| nfa.owner(a) == nfa.owner(b)) {
            let rule = nfa.owner(group[0]);
            // The rule for an unclosed `until` follows the closed one, and ends with it.
            let written = self.lexer.rules[rule.index()].written;
            if closed == Some(written) {
                continue;
            }
            let from = subset.len();
            let mut matches = false;
            let mut stop = None;
            stack.extend_from_slice(group);
            while let Some(node) = stack.pop() {
                self.steps += 1;
                if self.visited_in[node.index()] == self.closures {
                    continue;
                }
                self.visited_in[node.index()] = self.closures;
                match &nfa[node] {
                    Node::Fork(next) => stack.extend_from_slice(next),
                    Node::Read(_) | Node::Opened => subset.push(node.0),
                    _ if !with_accepts => {}
                    Node::AcceptAtEnd => subset.push(node.0),
                    Node::AcceptAndStop => (matches, stop) = (true, Some(node)),
                    Node::Accept => {
                        matches = true;
                        subset.push(node.0);
                    }
                }
            }
            if let Some(stop) = stop {
                subset.truncate(from);
                subset.push(stop.0);
                closed = Some(written);
            }
            subset[from..].sort_unstable();
            if matches && self.first_match && !self.may_reject[rule.index()] {
                break;
            }
        }
        if subset.iter().all(|&node| matches!(nfa[NodeId(node)], Node::Opened)) {
            subset.clear();
        }
        subset
    }

    fn intern(&mut self, subset: &[u32]) -> Result<DfaStateId, Limit> {
        if self.steps > STEP_LIMIT {
            return Err(Limit::Steps);
        }
        if let Some(&id) = self.ids.get(subset) {
            return Ok(id);
        }
        if self.subsets.len() == STATE_LIMIT {
            return Err(Limit::States);
        }
        let id = DfaStateId::new(self.subsets.len());
        let subset = Rc::from(subset);
        self.subsets.push(Rc::clone(&subset));
        self.ids.insert(subset, id);
        Ok(id)
    }

    /// The rules that have opened come first, so that the engine knows to measure them.
    fn accepts(&self, subset: &[u32]) -> Accepts {
        let nfa = &self.lexer.nfa;
        let nodes = subset.iter().map(|&node| (&nfa[NodeId(node)], nfa.owner(NodeId(node))));
        let opened = nodes.clone().filter(|(node, _)| matches!(node, Node::Opened));
        let opened: Vec<LexRuleId> = opened.map(|(_, rule)| rule).collect();
        let mut accepts = Accepts::default();
        for (node, rule) in nodes {
            let list = match node {
                Node::Accept | Node::AcceptAndStop => &mut accepts.anywhere,
                Node::AcceptAtEnd => &mut accepts.at_end,
                Node::Read(_) | Node::Fork(_) | Node::Opened => continue,
            };
            if list.is_empty() {
                list.extend(&opened);
            }
            let better = list[opened.len()..].last();
            if !opened.contains(&rule) && better.is_none_or(|it| self.may_reject[it.index()]) {
                list.push(rule);
            }
        }
        accepts
    }

    /// The rule that does most to tell the latest states apart, and so is to blame for them.
    fn most_varied_rule(&self) -> LexRuleId {
        const SAMPLE: usize = 1000;
        let owner = |&node: &u32| self.lexer.nfa.owner(NodeId(node));
        let mut forms: BTreeMap<LexRuleId, HashSet<&[u32]>> = BTreeMap::new();
        for subset in self.subsets.iter().rev().take(SAMPLE) {
            for group in subset.chunk_by(|a, b| owner(a) == owner(b)) {
                forms.entry(owner(&group[0])).or_default().insert(group);
            }
        }
        let most = forms.iter().max_by_key(|(_, forms)| forms.len());
        most.map(|(&rule, _)| rule).unwrap_or_default()
    }
}
