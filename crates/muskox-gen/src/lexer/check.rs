//! What is said about a token rule: that it matches the empty string, can never win, or makes the
//! lexer too large.

use std::collections::{HashSet, VecDeque};

use muskox_runtime::diagnostic::{Diagnostic, quoted};
use muskox_runtime::tables::{Command, DfaStateId, Extent, LexRuleId};
use regex_syntax::hir::{Hir, HirKind};

use super::dfa::{Dfa, Move};
use super::limits::{Excess, Limit};
use super::lower::{Lowered, Starts};
use super::nfa::{NODE_LIMIT, Nfa, Node, NodeId};
use super::subset::{STATE_LIMIT, STEP_LIMIT};
use crate::model::{Ending, Grammar, TokenRule, TokenRuleId};

pub(super) fn too_large(grammar: &Grammar, Excess { rule, limit }: Excess) -> Diagnostic {
    let rule = &grammar.token_rules[rule.index()];
    let (count, things) = match limit {
        Limit::Rules => (LexRuleId::LIMIT, "rules"),
        Limit::Nodes => (NODE_LIMIT, "NFA states"),
        Limit::States => (STATE_LIMIT, "states"),
        Limit::Steps => (STEP_LIMIT, "steps to build"),
    };
    let name = name(grammar, rule);
    let message = format!("{name} takes the lexer past its limit of {count} {things}");
    let error = Diagnostic::error("lexer-too-large", message).at(rule.origin);
    if matches!(limit, Limit::Rules) {
        return error;
    }
    error
        .with_note(
            "a counted repetition needs states for every count, hundreds each for a Unicode \
             class, and for every set of counts if it can begin at several places",
        )
        .with_help("repeat with `*` or `+`, and check the token's length afterwards")
}

/// Fails if a token, or a delimiter that is searched for, can be empty.
pub(super) fn refuse_empty_matches(
    grammar: &Grammar,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<()> {
    let before = diagnostics.len();
    for rule in &grammar.token_rules {
        let Some(pattern) = &rule.pattern else { continue };
        let part = match &pattern.ending {
            Ending::Until { closer, .. } if can_be_empty(closer) => "the closer of ",
            Ending::Until { nested: true, .. } if can_be_empty(&pattern.body) => "the opener of ",
            Ending::Until { .. } => continue,
            Ending::Labelled(parts) if can_be_empty(&parts.any_closer()) => "the closer of ",
            Ending::Labelled(_) if can_be_empty(&pattern.body) => "the opener of ",
            Ending::Before { .. } if only_changes_mode(grammar, rule, &pattern.body) => continue,
            _ if can_be_empty(&pattern.body) && !grammar.options.empty_matches => "",
            _ => continue,
        };
        let message = format!("{part}{} matches the empty string", name(grammar, rule));
        let error = Diagnostic::error("empty-token", message).at(rule.origin);
        diagnostics
            .push(error.with_help("make it match at least one character, as `+` does for `*`"));
    }
    (diagnostics.len() == before).then_some(())
}

/// Whether a rule is `"" before …`, and so has its context lexed in another mode.
fn only_changes_mode(grammar: &Grammar, rule: &TokenRule, body: &Hir) -> bool {
    let moves =
        |it: &Command| matches!(it, Command::Push { .. } | Command::Begin { .. } | Command::Pop);
    *body.kind() == HirKind::Empty && rule.commands.iter().any(moves) && grammar.layout.is_none()
}

fn can_be_empty(hir: &Hir) -> bool {
    match hir.kind() {
        HirKind::Empty | HirKind::Look(_) => true,
        HirKind::Literal(_) | HirKind::Class(_) => false,
        HirKind::Repetition(repetition) => repetition.min == 0 || can_be_empty(&repetition.sub),
        HirKind::Capture(capture) => can_be_empty(&capture.sub),
        HirKind::Concat(parts) => parts.iter().all(can_be_empty),
        HirKind::Alternation(choices) => choices.iter().any(can_be_empty),
    }
}

/// Warns of each rule that wins on no text in any of its modes.
pub(super) fn warn_of_shadowed_rules(
    grammar: &Grammar,
    lexer: &Lowered,
    dfa: &Dfa,
    diagnostics: &mut Vec<Diagnostic>,
) {
    // Rules are known by where they are written, since a reader may make several of one.
    let mut settled = HashSet::new();
    for rule in winners(grammar, lexer, dfa).into_iter().map(|id| &lexer.rules[id.index()]) {
        if !matches!(rule.stored.extent, Extent::Unclosed { .. }) {
            settled.insert(grammar.token_rules[rule.written.index()].origin);
        }
    }
    for (mode, starts) in grammar.modes.iter().zip(&lexer.modes) {
        for &id in &mode.rules {
            let origin = grammar.token_rules[id.index()].origin;
            // Nobody wrote a rule that has no text, such as lex's default one.
            if !origin.span.is_empty() && settled.insert(origin) {
                diagnostics.push(shadowed(grammar, lexer, dfa, starts, id));
            }
        }
    }
}

/// The rules that can make a token.
fn winners(grammar: &Grammar, lexer: &Lowered, dfa: &Dfa) -> Vec<LexRuleId> {
    let mut winners: Vec<_> = lexer.modes.iter().filter_map(|mode| mode.at_end).collect();
    let starts = lexer.modes.iter().flat_map(Starts::of_all_rules);
    let mut stack: Vec<_> = starts.map(|start| dfa.starts[start.index()]).collect();
    let mut seen = vec![false; dfa.states.len()];
    while let Some(id) = stack.pop() {
        if !seen[id.index()] {
            seen[id.index()] = true;
            let state = &dfa.states[id.index()];
            let listed = || state.accepts.winner_first();
            let is_hidden = |rule| {
                let mut earlier = listed().take_while(|&other| other != rule);
                earlier.any(|other| hides(grammar, lexer, other, rule))
            };
            winners.extend(listed().filter(|&rule| {
                !lexer.rules[rule.index()].is_measured_later() || !is_hidden(rule)
            }));
            stack.extend(state.moves.iter().map(|step| step.target));
        }
    }
    winners
}

/// Whether two rules that the engine measures are written alike, so that the `earlier` always wins.
fn hides(grammar: &Grammar, lexer: &Lowered, earlier: LexRuleId, later: LexRuleId) -> bool {
    let delimiters = |id: LexRuleId| {
        let pattern = &grammar.token_rules[lexer.rules[id.index()].written.index()].pattern;
        pattern.as_ref().map(|pattern| (&pattern.body, &pattern.ending))
    };
    let rule = &lexer.rules[earlier.index()];
    let may_reject =
        rule.is_contextual || rule.stored.has_hook() && !grammar.options.hooks_never_reject;
    !may_reject && delimiters(earlier) == delimiters(later)
}

fn shadowed(
    grammar: &Grammar,
    lexer: &Lowered,
    dfa: &Dfa,
    mode: &Starts,
    id: TokenRuleId,
) -> Diagnostic {
    let rule = &grammar.token_rules[id.index()];
    let message = format!("{} can never match", name(grammar, rule));
    let warning = Diagnostic::warning("shadowed-token", message).at(rule.origin);
    let (text, winner) = if let Some(pattern) = &rule.pattern {
        let entry = lexer.rules.iter().find(|rule| rule.written == id).and_then(|rule| rule.entry);
        let Some(example) = entry.and_then(|entry| shortest_match(&lexer.nfa, entry)) else {
            return warning.with_note("no text fits its pattern");
        };
        let start = if pattern.at_line_start { mode.line_start } else { mode.start };
        (quoted(&example), winner(dfa, dfa.starts[start.index()], &example))
    } else {
        ("the end of input".to_owned(), mode.at_end)
    };
    let Some(winner) = winner else { return warning };
    let winner = &grammar.token_rules[lexer.rules[winner.index()].written.index()];
    let verb = if grammar.options.first_match { "matches first on" } else { "takes" };
    warning
        .with_label(winner.origin, format!("{} {verb} {text}", name(grammar, winner)))
        .with_help(remedy(grammar, rule, winner))
}

/// What lets `rule` match. With the same pattern as `winner`, the order only picks which one can.
fn remedy(grammar: &Grammar, rule: &TokenRule, winner: &TokenRule) -> String {
    let [token, other] = [rule, winner].map(|rule| &grammar.tokens[rule.kind.index()]);
    let is_seen = !token.info.is_trivia && !other.info.is_trivia;
    if token.is_contextual {
        "put it before the rule that wins, or declare it `contextual greedy`".to_owned()
    } else if rule.pattern != winner.pattern {
        "put it before the rule that wins, or remove it".to_owned()
    } else if rule.kind == winner.kind || !is_seen {
        "the two have one pattern, so remove one of them".to_owned()
    } else if grammar.rules.is_empty() || grammar.has_token_hooks() || grammar.options.lenient {
        "the two have one pattern, so make them one token".to_owned()
    } else {
        let (first, second) = (&other.info.name, &token.info.name);
        format!(
            "make them one token or, to let the parser choose, write `contextual {first}, {second};`"
        )
    }
}

/// The rule of the longest match at the start of `text`.
fn winner(dfa: &Dfa, start: DfaStateId, text: &[u8]) -> Option<LexRuleId> {
    let mut state = &dfa.states[start.index()];
    let mut winner = None;
    for byte in text {
        let step = state.moves.iter().find(|step| (step.first..=step.last).contains(byte));
        state = &dfa.states[step.map_or(DfaStateId::DEAD, |step| step.target).index()];
        winner = state.accepts.anywhere.first().copied().or(winner);
    }
    winner
}

/// One of the shortest texts, other than the empty one, that lead from `entry` to an accept.
fn shortest_match(nfa: &Nfa, entry: NodeId) -> Option<Vec<u8>> {
    // Each text is the index of a shorter one, and a further byte.
    let mut texts: Vec<(Option<usize>, u8)> = Vec::new();
    let mut queue = VecDeque::from([(entry, None)]);
    let mut seen = HashSet::new();
    while let Some((node, text)) = queue.pop_front() {
        if !seen.insert((node, text.is_some())) {
            continue;
        }
        match &nfa[node] {
            Node::Fork(next) => next.iter().rev().for_each(|&next| queue.push_front((next, text))),
            Node::Read(moves) => {
                let mut moves: Vec<_> = moves.iter().map(|m| (plainest(m), m.target)).collect();
                moves.sort();
                for ((_, byte), target) in moves {
                    texts.push((text, byte));
                    queue.push_back((target, Some(texts.len() - 1)));
                }
            }
            _ if text.is_none() => {}
            _ => {
                let path = std::iter::successors(text, |&text| texts[text].0);
                let mut bytes: Vec<u8> = path.map(|text| texts[text].1).collect();
                bytes.reverse();
                return Some(bytes);
            }
        }
    }
    None
}

/// The byte of a move that reads best in a message, after its rank.
fn plainest(step: &Move<NodeId>) -> (u8, u8) {
    let rank = |byte: u8| match byte {
        b'a'..=b'z' => 0,
        b'A'..=b'Z' | b'0'..=b'9' => 1,
        b' '..=b'~' => 2,
        _ => 3,
    };
    (step.first..=step.last).map(|byte| (rank(byte), byte)).min().unwrap_or_default()
}

fn name(grammar: &Grammar, rule: &TokenRule) -> String {
    quoted(grammar.tokens[rule.kind.index()].info.name.as_bytes())
}
