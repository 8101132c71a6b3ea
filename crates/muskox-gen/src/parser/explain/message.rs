//! Words the report of one cause: what is unclear, where it is written, and what kind of change it
//! takes. The help here is general. `advice` replaces it where it finds an edit that works.

use std::collections::{BTreeMap, BTreeSet};

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Location;
use muskox_runtime::tables::{Action, Builds, Condition, NonterminalId, Symbol};

use super::causes::{Cause, Clash, Side};
use super::readings::{Example, Marks, written_name};
use super::uses::{self, Depth, holds};
use crate::model::syntax::Production;
use crate::model::{ConflictPolicy, Grammar};
use crate::parser::lr::items::{ItemId, Items};
use crate::parser::resolve::Table;

/// How many places, or tokens, one report lists.
const MOST_LISTED: usize = 6;

pub struct Message {
    pub diagnostic: Diagnostic,
    pub aim: Aim,
}

/// What a change to the grammar has to do.
pub enum Aim {
    /// Give levels to this rule's operators. Only the user knows which.
    Levels(NonterminalId),
    /// Tell apart operators that have their levels.
    KeepLevels,
    /// Choose between ending something and going on. The words say what going on would achieve.
    Continue(String),
    /// Tell two endings apart.
    Tell,
    /// Something that no small edit does.
    Rewrite,
}

pub fn write(
    grammar: &Grammar,
    items: &Items,
    table: &Table,
    cause: &Cause,
    example: Option<&Example>,
) -> Message {
    let clash = &cause.clashes[0];
    let report = Report {
        grammar,
        items,
        cause,
        clash,
        token: grammar.tokens[clash.token.index()].info.display_name(),
        is_ambiguous: example.is_some_and(|example| example.is_ambiguous),
        policy: &grammar.options.conflicts,
    };
    let Message { mut diagnostic, aim } = match (clash.operators_of, clash.sides[0].action) {
        (Some(rule), _) if clash.follows_rule => report.operator_follows_rule(rule),
        (Some(rule), _) => report.operators(rule),
        (None, Action::Reduce { .. }) => report.two_endings(),
        (None, _) => report.ends_or_continues(),
    };
    match example {
        Some(example @ Example { is_ambiguous, .. }) => {
            let [one, another] = example.lettered();
            diagnostic.notes.push(format!("one reading: {one}"));
            diagnostic.notes.push(format!("another:     {another}"));
            let token = &report.token;
            let point = Marks::unused_by(grammar).point;
            let blind =
                format!("the parser must choose at {point}, where it sees no further than {token}");
            diagnostic.notes.extend((!is_ambiguous).then_some(blind));
        }
        None if table.is_merged && clash.operators_of.is_none() => {
            diagnostic
                .notes
                .push("LALR(1) may have merged two contexts that IELR(1) keeps apart".into());
        }
        None => {}
    }
    diagnostic.notes.extend(report.list_note());
    diagnostic.notes.extend(report.condition_note());
    let tokens: BTreeSet<_> = cause.clashes.iter().map(|other| other.token).collect();
    if tokens.len() > 1 && clash.operators_of.is_none() {
        let others = tokens.iter().filter(|&&token| token != clash.token);
        let names = others.map(|token| grammar.tokens[token.index()].info.display_name());
        diagnostic.notes.push(format!("the same goes for {}", listed(names.collect())));
    }
    if report.policy.has_default_winner() {
        let winner = match clash.sides[0].action {
            _ if clash.sides[0].terminal != clash.sides[1].terminal => "the parser follows both",
            Action::Reduce { .. } => "as in yacc, the earlier rule wins",
            _ => "as in yacc, the shift wins",
        };
        diagnostic.notes.push(winner.to_owned());
    }
    Message { diagnostic, aim }
}

pub fn listed(mut names: Vec<String>) -> String {
    if names.len() > MOST_LISTED {
        let rest = names.split_off(MOST_LISTED - 1);
        names.push(format!("{} more", rest.len()));
    }
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

fn conflict(message: String, location: Location) -> Diagnostic {
    Diagnostic::error("conflict", message).at(location)
}

struct Report<'a> {
    grammar: &'a Grammar,
    items: &'a Items<'a>,
    cause: &'a Cause,
    clash: &'a Clash,
    token: String,
    is_ambiguous: bool,
    policy: &'a ConflictPolicy,
}

impl Report<'_> {
    /// Alternatives that begin or end with their own rule compete for an operand.
    fn operators(&self, rule: NonterminalId) -> Message {
        let id = rule;
        let rule = &self.items.syntax.nonterminals[rule.index()].name;
        let owners = self.cause.clashes.iter().flat_map(|c| &c.sides).flat_map(|s| &s.owners);
        let mut involved: Vec<_> = owners.filter_map(|&item| self.items.production(item)).collect();
        involved.sort_by_key(|production| production.origin);
        involved.dedup_by_key(|production| production.origin);
        let levels: BTreeSet<_> = involved.iter().map(|p| p.precedence.map(|p| p.level)).collect();
        let has_levels = !levels.contains(&None);
        involved.retain(|production| has_levels || production.precedence.is_none());
        let mut aim = Aim::Levels(id);
        let (label, help) = if self.policy.has_token_precedence() {
            let help = "declare the operators with `%left`, `%right` or `%nonassoc`, the loosest first, \
                        and give `%prec` to a rule that has none";
            ("nothing says how tightly this binds", help.to_owned())
        } else if let Some(own) =
            involved.iter().find(|it| self.items.syntax.original(it.left) != id)
        {
            aim = Aim::Rewrite;
            let node = &self.items.syntax.nonterminals[own.left.index()].name;
            let help = format!(
                "write the operators inside `{rule}`, in `precedence {{ … }}`, as in `left … -> {node};`"
            );
            ("this has no level", help)
        } else if !has_levels && levels.len() == 1 && self.has_no_block(involved[0]) {
            let help = "put the operators in `precedence { … }`, the tightest first, each infix level \
                        after `left`, `right` or `nonassoc`";
            ("this has no level", help.to_owned())
        } else if !has_levels {
            ("this has no level", format!("move it into the `precedence` block of `{rule}`"))
        } else if levels.len() == 1 {
            (
                "on one level",
                "begin the level with `left` or `right`, or split it in two".to_owned(),
            )
        } else {
            aim = Aim::KeepLevels;
            let help = format!("mark the {} of one of these operators with `split`", self.token);
            ("levels disagree here", help)
        };
        let message = format!("the grammar does not say how the operators of `{rule}` group");
        let mut diagnostic = conflict(message, involved[0].origin).with_help(help);
        for production in involved.iter().take(MOST_LISTED) {
            diagnostic = diagnostic.with_label(production.origin, label);
        }
        if involved.len() > MOST_LISTED {
            let note = format!("the same goes for {} more", involved.len() - MOST_LISTED);
            diagnostic.notes.push(note);
        }
        Message { diagnostic, aim }
    }

    fn has_no_block(&self, production: &Production) -> bool {
        let mut all = self.items.syntax.productions.iter();
        all.all(|other| other.left != production.left || other.precedence.is_none())
    }

    /// An operator is also a token that can follow its rule.
    fn operator_follows_rule(&self, rule: NonterminalId) -> Message {
        let rule = &self.items.syntax.nonterminals[rule.index()].name;
        let token = &self.token;
        let message = format!("{token} can be an operator of `{rule}` or come after it");
        let help = format!(
            "where {token} follows, use a rule of its own for the operands that bind tighter than it"
        );
        let diagnostic = conflict(message, self.place(&self.clash.sides[0])).with_note(format!(
            "a level compares operators, and says nothing of any other {token}"
        ));
        self.continuing(diagnostic.with_help(help), "to make it always the operator".to_owned())
    }

    /// A shift against a reduction.
    fn ends_or_continues(&self) -> Message {
        let ([shift, reduce], token) = (&self.clash.sides, &self.token);
        let place = self.place(shift);
        let ending = self.place(reduce);
        let begun = self.begun(shift);
        let continued = self.name(begun.unwrap_or(shift.owners[0]));
        let ended = self.list_item(reduce).unwrap_or_else(|| self.name(reduce.items[0]));
        let is_own = holds(ending, place);
        let opener = self.items.production(reduce.items[0]).and_then(|p| self.opener(p));
        let (message, aim) = match opener {
            Some(opener) if self.is_ambiguous && continued == ended && self.nests(reduce) => (
                format!("{token} can belong to either {opener}"),
                format!("to give it to the nearest {opener}"),
            ),
            _ if self.is_hook(reduce) => (
                format!("{token} does not tell whether to call the hook in {ended}"),
                "to pass over the hook".to_owned(),
            ),
            _ if begun.is_some() => (
                format!("{token} can begin {continued} or come after {ended}"),
                format!("to make it begin {continued}"),
            ),
            _ if continued == ended => (
                format!("{token} can continue {ended} or come after it"),
                format!("to make it continue {ended}"),
            ),
            _ => (
                format!("{token} can continue {continued} or come after {ended}"),
                format!("to make it continue {continued}"),
            ),
        };
        let mut diagnostic = conflict(message, place).with_help(self.general_help());
        if !is_own {
            diagnostic = diagnostic.with_label(place, "it can be this token");
            let sides = self.cause.clashes.iter().map(|clash| &clash.sides[1]);
            let endings: BTreeSet<_> =
                sides.map(|side| (self.place(side), self.ending(side))).collect();
            for (ending, what) in endings.into_iter().take(MOST_LISTED) {
                diagnostic = diagnostic.with_label(ending, format!("or {what} before it"));
            }
        }
        self.continuing(diagnostic, aim)
    }

    /// A reduction against another.
    fn two_endings(&self) -> Message {
        if let Some(clones) = self.clash.clones(self.items) {
            return self.two_restrictions(clones);
        }
        let [first, second] = &self.clash.sides;
        let one = self.name(first.items[0]);
        let another = self.name(second.items[0]);
        let token = &self.token;
        let message = match (one == another, self.is_ambiguous) {
            (true, _) => format!("{one} can match the same text in two ways"),
            (false, true) => format!("the same text can be {one} or {another}"),
            (false, false) => format!("{token} does not tell {one} from {another}"),
        };
        let (place, other) = (self.place(first), self.place(second));
        let mut diagnostic = conflict(message, place).with_help(self.general_help());
        if place != other {
            diagnostic = diagnostic
                .with_label(place, self.ending(first))
                .with_label(other, format!("or {}", self.ending(second)));
        }
        Message { diagnostic, aim: Aim::Tell }
    }

    /// The same alternative ends in two clones of its rule.
    fn two_restrictions(&self, clones: [NonterminalId; 2]) -> Message {
        let rule = &self.items.syntax.nonterminals[clones[0].index()].name;
        let message = format!("`{rule}` is restricted in two ways that both fit here");
        let uses = self.parting_uses(clones);
        let [one, other] = uses.map_or([self.place(&self.clash.sides[0]); 2], |(_, uses)| uses);
        let mut diagnostic = conflict(message, one);
        if let Some((alternative, _)) = uses.filter(|_| one == other) {
            diagnostic = diagnostic
                .with_label(one, "a restriction reaches this only if nothing comes after it")
                .with_help("bar this alternative's node too, in that `without`");
            if !holds(alternative, one) {
                diagnostic = diagnostic.with_label(alternative, "in this alternative");
            }
        } else {
            if one != other {
                diagnostic = diagnostic.with_label(one, "one use").with_label(other, "the other");
            }
            diagnostic = diagnostic
                .with_note("uses of a rule are one rule only if they have the same restrictions")
                .with_help("give both uses the same `without` or `not_first`, or `split` one");
        }
        Message { diagnostic, aim: Aim::Tell }
    }

    /// A use of each clone, in productions of one rule that are alike up to there, and the first
    /// one's alternative. Of several such pairs, one that the conflict's token follows is the cause.
    fn parting_uses(&self, clones: [NonterminalId; 2]) -> Option<(Location, [Location; 2])> {
        let [ones, others] = [0, 1].map(|side| {
            let clone = Symbol::Nonterminal { id: clones[side] };
            let token = Symbol::Token { kind: self.clash.sides[side].terminal };
            let mut uses = BTreeMap::new();
            for production in &self.items.syntax.productions {
                let symbols = Vec::from_iter(production.right.iter().map(|used| used.symbol));
                for index in (0..symbols.len()).filter(|&index| symbols[index] == clone) {
                    let start = (production.left, symbols[..index].to_vec());
                    let is_apart = symbols.get(index + 1) != Some(&token);
                    uses.insert(
                        start,
                        (production.origin, production.right[index].origin, is_apart),
                    );
                }
            }
            uses
        });
        let pairs = ones.iter().filter_map(|(start, &one)| Some((one, *others.get(start)?)));
        let ((alternative, one, _), (_, other, _)) =
            pairs.min_by_key(|&((.., one), (.., other))| u8::from(one) + u8::from(other))?;
        Some((alternative, [one, other]))
    }

    fn general_help(&self) -> String {
        if self.clash.sides.iter().any(|side| self.is_hook(side)) {
            "move the hook past the token that tells the two apart".to_owned()
        } else if self.is_ambiguous {
            "remove one of the two ways, or add a token that tells them apart".to_owned()
        } else {
            let put_off = "put off the choice: use the same rule for the text that both begin with, \
                           or write it out in both";
            match self.policy.has_default_winner() {
                true => put_off.to_owned(),
                false => format!("{put_off}; or try `split` where the readings part"),
            }
        }
    }

    fn continuing(&self, mut diagnostic: Diagnostic, purpose: String) -> Message {
        if self.policy.has_default_winner() && self.clash.yields_to_greed && self.is_ambiguous {
            diagnostic.help = Some(format!("{purpose} with no warning, count it in `%expect`"));
        }
        Message { diagnostic, aim: Aim::Continue(purpose) }
    }

    /// Whether the choice is only if a list has begun, so that both readings can look alike.
    fn is_about_a_list(&self) -> bool {
        let is_plain = |side: &Side| {
            side.reduced(self.items).is_none() || side.begun_list(self.items).is_some()
        };
        !self.is_ambiguous
            && self.clash.operators_of.is_none()
            && self.clash.sides.iter().all(is_plain)
    }

    fn list_note(&self) -> Option<String> {
        let mut lists = self.clash.sides.iter().filter_map(|side| side.begun_list(self.items));
        let list = lists.next().filter(|_| self.is_about_a_list())?;
        let name = &self.items.syntax.nonterminals[list.index()].name;
        Some(format!(
            "`{name}` is a rule of its own, which the parser must choose after its first item"
        ))
    }

    /// Says why a condition on the token does not settle the conflict.
    fn condition_note(&self) -> Option<String> {
        let [one, other] =
            self.clash.sides.each_ref().map(|it| self.items.variant(it.terminal).condition);
        let (word, gap) = match one.max(other).filter(|_| one != other)? {
            Condition::SameLine => ("same_line", "no line break"),
            Condition::Touching => ("touching", "nothing"),
        };
        let token = &self.token;
        Some(format!(
            "both fit where {gap} comes before {token}: `{word}` lets a rule go on, but cannot make one end"
        ))
    }

    fn is_hook(&self, side: &Side) -> bool {
        side.reduced(self.items).is_some_and(|it| matches!(it.builds, Builds::Hook { .. }))
    }

    /// The item that a side's token would begin, if no rule is open that it would continue.
    fn begun(&self, shift: &Side) -> Option<ItemId> {
        let is_at_start = self.items.production(shift.owners[0]).is_none();
        Some(shift.items[0]).filter(|&item| is_at_start && self.items.production(item).is_some())
    }

    /// The rule that a side ends as the latest item of a list, which ends nothing around it.
    fn list_item(&self, side: &Side) -> Option<String> {
        let production = side.reduced(self.items)?;
        let all = &self.items.syntax.nonterminals;
        let Symbol::Nonterminal { id } = production.right.last()?.symbol else { return None };
        let is_item = all[production.left.index()].rule.is_none() && all[id.index()].rule.is_some();
        is_item.then(|| format!("`{}`", all[id.index()].name))
    }

    /// The token that a side shifts, or the alternative that it ends.
    fn place(&self, side: &Side) -> Location {
        let shifted =
            || uses::of(self.items, side.owners[0], side.terminal, Depth::Token).pop_first();
        let of_other =
            || self.clash.sides[1].reduced(self.items).map(|production| production.origin);
        side.reduced(self.items)
            .map(|p| p.origin)
            .or_else(shifted)
            .or_else(of_other)
            .unwrap_or_default()
    }

    fn ending(&self, side: &Side) -> &'static str {
        match side.reduced(self.items) {
            Some(Production { builds: Builds::Hook { .. }, .. }) => "this hook is called",
            Some(production) if production.right.is_empty() => "this is empty",
            Some(_) if self.is_about_a_list() && side.begun_list(self.items).is_some() => {
                "this list's first item ends"
            }
            _ => "this ends",
        }
    }

    /// The node or the rule in which an item is written.
    fn name(&self, item: ItemId) -> String {
        let Some(production) = self.items.production(item) else {
            return "the whole input".to_owned();
        };
        format!("`{}`", written_name(self.grammar, production))
    }

    /// The literal that a production begins with.
    fn opener(&self, production: &Production) -> Option<String> {
        let Symbol::Token { kind } = production.right.first()?.symbol else { return None };
        Some(self.grammar.tokens[self.items.kind(kind).index()].info.display_name())
    }

    /// Whether what a side reduces ends in a nonterminal, and so may end in another of its kind.
    fn nests(&self, side: &Side) -> bool {
        matches!(self.items.previous(side.items[0]), Some(Symbol::Nonterminal { .. }))
    }
}
