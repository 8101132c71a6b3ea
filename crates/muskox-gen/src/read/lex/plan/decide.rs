//! From the paths through an action to what its match becomes.
//!
//! Good input takes no path that reports an error, so those are dropped where there are others. Of
//! the rest, the parser chooses as far as the tokens differ. What is left over is a doubt.

use muskox_runtime::tables::Command;

use super::entry::{Choice, Doubt, Target};
use super::tokens::ParserTokens;
use crate::read::lex::action::{Effects, End, GIVES_BACK, Path, STEERS};
use crate::read::yacc::Spelling;

const COMPUTES: &str = "computes its token";
const UNDECLARED: &str = "returns a name that is no token of the parser";
const CHOOSES: &str = "chooses what its match does";
const ENDS_INPUT: &str = "ends the input";
const REJECTS: &str = "rejects its match";
const KEEPS_TEXT: &str = "both returns its text and keeps it with `yymore()`";

/// The outcomes of a match, in the order in which the parser tries them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Decision {
    pub outcomes: Vec<Outcome>,
    pub doubt: Option<Doubt>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Outcome {
    pub target: Target,
    pub effects: Effects,
    pub choice: Choice,
}

pub(super) struct Decider<'d> {
    pub parser: Option<&'d ParserTokens<'d>>,
    /// What the action returns last of all. It wins wherever it fits.
    pub last_resort: Option<Spelling>,
    pub is_at_end: bool,
}

/// A path, with its end as the parser sees it.
struct Way {
    target: Target,
    path: Path,
}

impl Decider<'_> {
    pub fn decide(&self, paths: &[Path]) -> Decision {
        let mut decision = Decision::default();
        let mut ways = Vec::from_iter(paths.iter().rev().map(|path| self.way(path.clone())));
        ways.sort_by_key(|way| (!self.is_last_resort(way), way.target == Target::Skip));
        let is_undeclared = |way: &Way| self.parser.is_some_and(|it| it.lacks_name(&way.target));
        let undeclared = ways.iter().any(is_undeclared).then_some(UNDECLARED);
        drop_if_others(&mut ways, |way| way.path.is_failure && !self.could_win(way));
        if let Some(parser) = self.parser {
            drop_if_others(&mut ways, |way| !parser.can_take(&way.target));
            ways.truncate(if ways.iter().any(|way| parser.can_take(&way.target)) {
                usize::MAX
            } else {
                1
            });
        }
        drop_if_others(&mut ways, |way| way.path.end == End::Reject);
        if !self.is_at_end {
            drop_if_others(&mut ways, |way| way.path.end == End::Terminate);
        }
        if let Some(deed) = ways.iter().find_map(|way| self.deed(way)) {
            let has_token = ways.iter().any(|way| matches!(way.target, Target::Token(_)));
            ways.retain(|way| !has_token || way.target != Target::Unknown);
            drop_if_others(&mut ways, |way| {
                way.path.unfollowed.is_some() && !self.is_last_resort(way)
            });
            let is_grave =
                ways.iter().any(|it| it.path.unfollowed.is_some() || it.path.end == End::Reject);
            decision.doubt = Some(Doubt { deed, is_grave });
        }
        let assumed = ways.iter().find_map(|way| way.path.assumed).or(undeclared);
        decision.doubt = decision.doubt.or(assumed.map(|deed| Doubt { deed, is_grave: false }));
        let usual = Vec::from_iter(
            ways.iter().filter(|it| !it.path.is_configured).map(|it| it.target.clone()),
        );
        // A plain build settles how a token is made, though not whether it can be.
        ways.retain(|way| !way.path.is_configured || !usual.contains(&way.target));
        ways.into_iter().for_each(|way| decision.add(way));
        self.arrange(&mut decision);
        decision
    }

    fn way(&self, mut path: Path) -> Way {
        let target = match (&path.end, self.parser) {
            (End::Skip | End::Reject, _) => Target::Skip,
            (End::Terminate, _) => return self.ending(path),
            (End::Token(token), None) => Target::Token(token.clone()),
            (&End::Byte(byte), None) if byte.is_ascii() && byte != 0 => {
                Target::Token(Spelling::Character(vec![byte]))
            }
            (End::Token(_) | End::Byte(_) | End::Number(_), Some(parser)) => {
                let Some(target) = parser.target(&path.end) else {
                    return self.ending(Path { end: End::Terminate, ..path });
                };
                path.is_failure |= !parser.can_take(&target);
                target
            }
            _ => Target::Unknown,
        };
        // The model has no text that is both a token and the start of the next one.
        if target != Target::Skip && path.effects.commands.contains(&Command::More) {
            path.effects.commands.retain(|command| *command != Command::More);
            path.unfollowed.get_or_insert(KEEPS_TEXT);
        }
        Way { target, path }
    }

    fn ending(&self, mut path: Path) -> Way {
        if !self.is_at_end {
            let is_error = path.is_failure && self.parser.is_some();
            return Way {
                target: if is_error { Target::Unmatched } else { Target::Unknown },
                path,
            };
        }
        path.unfollowed = None;
        Way { target: Target::Skip, path }
    }

    fn is_last_resort(&self, way: &Way) -> bool {
        matches!(&way.path.end, End::Token(token) if Some(token) == self.last_resort.as_ref())
    }

    fn could_win(&self, way: &Way) -> bool {
        self.is_last_resort(way) && self.parser.is_none_or(|parser| parser.can_take(&way.target))
    }

    /// What a path does that is not followed.
    fn deed(&self, way: &Way) -> Option<&'static str> {
        way.path.unfollowed.or(match (&way.target, &way.path.end) {
            (_, End::Reject) => Some(REJECTS),
            (Target::Unknown, End::Terminate) => Some(ENDS_INPUT),
            (Target::Unknown, _) => Some(COMPUTES),
            _ => None,
        })
    }

    /// Says when each outcome is chosen, or makes one of them where nothing can choose.
    fn arrange(&self, decision: &mut Decision) {
        let Decision { outcomes, doubt } = decision;
        let Some(first) = outcomes.first().cloned() else {
            // It never comes to an end.
            *doubt = Some(Doubt { deed: COMPUTES, is_grave: false });
            let effects = Effects::default();
            return outcomes.push(Outcome {
                target: Target::Unknown,
                effects,
                choice: Choice::Always,
            });
        };
        if outcomes.len() == 1 {
            return;
        }
        let tokens = Vec::from_iter(outcomes.iter().filter_map(|it| match &it.target {
            Target::Token(token) => Some(token.clone()),
            _ => None,
        }));
        let is_named = self.last_resort.is_some();
        let may_skip = outcomes.iter().any(|it| it.target == Target::Skip);
        let have_same_effects = outcomes.iter().all(|it| it.effects == first.effects);
        let only =
            |target, choice| vec![Outcome { target, effects: first.effects.clone(), choice }];
        if self.parser.is_none() || tokens.is_empty() {
            let fewest = outcomes.iter().min_by_key(|it| it.effects.commands.len());
            let mut outcome = fewest.filter(|_| !is_named).unwrap_or(&first).clone();
            outcome.target = if is_named { first.target } else { Target::Unknown };
            outcome.effects.commands.retain(|command| *command != Command::More);
            doubt.get_or_insert(Doubt { deed: COMPUTES, is_grave: false });
            *outcomes = vec![outcome];
        } else if self.is_at_end && may_skip {
            *outcomes = only(Target::OneOf { tokens, is_named: false }, Choice::Implied);
        } else if self.is_at_end || have_same_effects && !may_skip {
            *outcomes = only(Target::OneOf { tokens, is_named }, Choice::Always);
        } else {
            outcomes.retain(|it| matches!(it.target, Target::Token(_) | Target::Skip));
            outcomes
                .iter_mut()
                .filter(|it| it.target != Target::Skip)
                .for_each(|it| it.choice = Choice::Contextual);
            outcomes.extend((!may_skip).then(|| first.clone()));
            doubt.get_or_insert(Doubt { deed: CHOOSES, is_grave: false });
        }
    }
}

impl Decision {
    /// Of two ways to one token, nothing can choose. The one that does less is taken.
    fn add(&mut self, Way { target, path: Path { effects, .. } }: Way) {
        let Some(known) = self.outcomes.iter_mut().find(|it| it.target == target) else {
            return self.outcomes.push(Outcome { target, effects, choice: Choice::Always });
        };
        if known.effects != effects {
            // A token of the wrong length soon shows, but a wrong start condition can hide the rest.
            let is_grave = known.effects.commands != effects.commands;
            let doubt = Doubt { deed: if is_grave { STEERS } else { GIVES_BACK }, is_grave };
            self.doubt = self.doubt.filter(|known| known.is_grave).or(Some(doubt));
            let size = |it: &Effects| (it.commands.len(), it.kept != Default::default());
            if size(&effects) < size(&known.effects) {
                known.effects = effects;
            }
        }
    }
}

fn drop_if_others(ways: &mut Vec<Way>, is_dropped: impl Fn(&Way) -> bool) {
    if !ways.iter().all(&is_dropped) {
        ways.retain(|way| !is_dropped(way));
    }
}
