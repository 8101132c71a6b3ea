//! Lowers a lex file to the grammar model.
//!
//! Rules keep their order in every mode, and the dialect's rule for unmatched text comes last.

use std::collections::BTreeMap;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::doubt::Doubt;
use muskox_runtime::source::{Lines, Location, Sources, Span, Unit};
use muskox_runtime::tables::{Command, HookId, Implied, ModeId, TokenInfo, TokenKind};

use super::file::{Condition, LexFile, Pattern, Rule};
use super::plan::{self, Choice, Entry, Plan, Target};
use super::regex::Regex;
use crate::model::{self, Ending, Grammar, Mode, Name, Token, TokenRule, TokenRuleId};
use crate::read::code::{self, Language, text_of};
use crate::read::dialect::Dialect;
use crate::read::yacc::{Spelling, YaccFile};

/// The lexer of `file` as far as its actions can be followed, added to the grammar of its parser if
/// it has one. There is no result if an error was reported.
pub(crate) fn lower(
    file: &LexFile,
    parser: Option<(&YaccFile, Grammar)>,
    sources: &Sources<'_>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Grammar> {
    let (yacc, grammar) = parser.unzip();
    let plan = plan::plan(file, yacc, sources);
    let lowering = Lowering::new(file, &plan.conditions, grammar.unwrap_or_default());
    let names = lowering.grammar.tokens.iter().map(|token| token.info.name.clone());
    let kinds = names.zip((0..).map(TokenKind)).collect();
    let has_parser = yacc.is_some();
    let mut planned = Planned { lowering, kinds, has_parser, sources, diagnostics };
    for entries in plan.entries.chunk_by(|one, other| one.rule == other.rule) {
        planned.add_rule(entries)?;
    }
    planned.add_choices(&plan);
    let Planned { mut lowering, diagnostics, .. } = planned;
    if !file.options.jams {
        // flex copies unmatched text to the output, so it shows unless a parser is the consumer.
        let is_trivia = has_parser || file.dialect == Dialect::GardensPoint;
        lowering.add_default_rule(TokenInfo { is_trivia, ..TokenInfo::named("error") });
    }
    diagnostics.extend(more_in_actions(file, text_of(sources, file.source), &plan));
    Some(lowering.grammar)
}

/// The lowering of a [`Plan`].
struct Planned<'p> {
    lowering: Lowering<'p>,
    kinds: BTreeMap<String, TokenKind>,
    has_parser: bool,
    sources: &'p Sources<'p>,
    diagnostics: &'p mut Vec<Diagnostic>,
}

impl Planned<'_> {
    fn add_rule(&mut self, entries: &[Entry]) -> Option<()> {
        let file = self.lowering.file;
        let rule = &file.rules[entries[0].rule];
        let rejects = says(file, text_of(self.sources, file.source), rule, "REJECT");
        let mut own_kinds: Vec<(&Target, TokenKind)> = Vec::new();
        for entry in entries {
            let Entry { target, conditions, pattern, .. } = entry;
            if pattern.is_none() && *target == Target::Skip && entry.commands.is_empty() {
                continue;
            }
            if self.lowering.grammar.tokens.len() + target.tokens().len() + 2 > TokenKind::LIMIT {
                let message = format!("a grammar may have at most {} tokens", TokenKind::LIMIT);
                let error = Diagnostic::error("limit", message).at(self.lowering.at(rule.origin));
                self.diagnostics.push(error);
                return None;
            }
            let known = own_kinds.iter().find(|(known, _)| *known == target).map(|it| it.1);
            let kind = known.unwrap_or_else(|| self.kind(target, rule));
            own_kinds.extend(known.is_none().then_some((target, kind)));
            if entry.choice == Choice::Implied {
                let implied = Implied { kind, at_line_break: false, before: vec![TokenKind::END] };
                self.lowering.grammar.implied.extend(known.is_none().then_some(implied));
                continue;
            }
            let mut commands = entry.commands.clone();
            commands.extend(rejects.then(|| self.lowering.hook(rule)));
            self.lowering.add(conditions, pattern.as_ref(), kind, commands, entry.origin);
            if let Some(doubt) = entry.doubt {
                self.doubt_token(kind, rule, doubt, None);
            }
            if !entry.misjudged_firsts.is_empty() {
                let firsts = Some(entry.misjudged_firsts.clone());
                self.doubt_token(kind, rule, plan::TESTS_KEPT_TEXT, firsts);
            }
        }
        Some(())
    }

    /// In a tree, a token has the kind that the parser chose, so each of those is in doubt too.
    fn doubt_token(
        &mut self,
        kind: TokenKind,
        rule: &Rule,
        doubt: plan::Doubt,
        first_bytes: Option<Vec<u8>>,
    ) {
        let info = &self.lowering.grammar.tokens[kind.index()].info;
        for kind in Vec::from_iter(info.fallbacks().chain([kind])) {
            self.add_doubt(Some(kind), self.lowering.at(rule.action), doubt, first_bytes.clone());
        }
    }

    fn kind(&mut self, target: &Target, rule: &Rule) -> TokenKind {
        match target {
            Target::Skip | Target::Unknown => self.lowering.own_kind(rule, *target == Target::Skip),
            Target::Unmatched => TokenKind::ERROR,
            Target::Token(spelling) => self.token(spelling, rule),
            Target::OneOf { tokens, is_named } => {
                let kinds = Vec::from_iter(tokens.iter().map(|token| self.token(token, rule)));
                let own = self.lowering.own_kind(rule, false);
                let all = &mut self.lowering.grammar.tokens;
                if *is_named {
                    all[own.index()].info =
                        TokenInfo { literal: None, ..all[kinds[0].index()].info.clone() };
                }
                all[own.index()].info.set_fallbacks(&kinds);
                own
            }
        }
    }

    fn token(&mut self, spelling: &Spelling, rule: &Rule) -> TokenKind {
        *self.kinds.entry(spelling.to_string()).or_insert_with(|| {
            let at = self.lowering.at(rule.action);
            self.diagnostics.extend(self.has_parser.then(|| undeclared(spelling, at)));
            self.lowering.kind(spelling.token_info(), rule.origin)
        })
    }

    fn add_choices(&mut self, plan: &Plan) {
        let kinds = std::mem::take(&mut self.kinds);
        let kind = |token: &Spelling| kinds.get(&token.to_string()).copied();
        let tokens = &mut self.lowering.grammar.tokens;
        for (token, others) in plan.soft.iter().filter_map(|it| Some((kind(it.0)?, it.1))) {
            tokens[token.index()]
                .info
                .set_fallbacks(&Vec::from_iter(others.iter().filter_map(kind)));
        }
        plan.contextual
            .iter()
            .filter_map(kind)
            .for_each(|it| tokens[it.index()].is_contextual = true);
        for steering in &plan.steering {
            self.add_doubt(
                steering.after.as_ref().and_then(kind),
                steering.code,
                steering.doubt,
                None,
            );
        }
    }

    fn add_doubt(
        &mut self,
        kind: Option<TokenKind>,
        code: Location,
        doubt: plan::Doubt,
        first_bytes: Option<Vec<u8>>,
    ) {
        let source = &self.sources[code.source];
        let line = source.line_column(code.span.start, Unit::Bytes).line;
        let action = format!("the action at {}:{line}", source.name());
        let plan::Doubt { deed, is_grave } = doubt;
        self.lowering.grammar.doubts.push(Doubt { kind, action, deed, is_grave, first_bytes });
    }
}

/// The lexer of `file` with its actions left out: each match has a kind that [`rule_of_kind`] turns
/// into the number of its rule.
pub fn lower_numbered(file: &LexFile) -> Grammar {
    let mut lowering = Lowering::new(file, &file.conditions, Grammar::default());
    for rule in file.rules.iter().filter(|rule| rule.pattern.is_some()) {
        let kind = lowering.own_kind(rule, false);
        lowering.add(&rule.conditions, rule.pattern.as_ref(), kind, Vec::new(), rule.origin);
    }
    lowering.grammar
}

/// The lexer for actions in Rust. Each rule has a kind, in order, and then the default rule does.
pub(crate) fn lower_for_actions(file: &LexFile, text: &[u8]) -> Grammar {
    let mut lowering = Lowering::new(file, &file.conditions, Grammar::default());
    let is_steered = is_steered(file, text);
    for rule in &file.rules {
        let kind = lowering.own_kind(rule, !is_steered && does_nothing(file, text, rule));
        // The engine takes an empty match with no command for one that would repeat for ever.
        let is_empty = |it: &Pattern| it.context.is_some() && it.body.can_be_empty();
        let has_hook =
            rule.pattern.as_ref().is_some_and(is_empty) || says(file, text, rule, "REJECT");
        let commands = Vec::from_iter(has_hook.then(|| lowering.hook(rule)));
        lowering.add(&rule.conditions, rule.pattern.as_ref(), kind, commands, rule.origin);
    }
    if !file.options.jams {
        lowering.add_default_rule(TokenInfo::named("default"));
    }
    lowering.grammar
}

/// Whether an action bears on the next match, so that even a skipped one has to be seen.
pub(crate) fn is_steered(file: &LexFile, text: &[u8]) -> bool {
    file.rules.iter().any(|it| says(file, text, it, "REJECT") || says(file, text, it, "yymore"))
}

pub(crate) fn does_nothing(file: &LexFile, text: &[u8], rule: &Rule) -> bool {
    words(file, text, rule).all(|it| matches!(it, b"{" | b"}" | b";"))
}

fn says(file: &LexFile, text: &[u8], rule: &Rule, word: &str) -> bool {
    words(file, text, rule).any(|it| it == word.as_bytes())
}

fn words<'t>(file: &LexFile, text: &'t [u8], rule: &Rule) -> impl Iterator<Item = &'t [u8]> {
    let pieces = code::significant(text, rule.action, Language::from(file.dialect));
    pieces.into_iter().map(|piece| &text[piece.span])
}

/// The rule of a kind from [`lower_numbered`], counted from 1. Unmatched text has rule 0.
pub fn rule_of_kind(kind: TokenKind) -> usize {
    kind.index().saturating_sub(TokenKind::SKIPPED.index())
}

fn undeclared(spelling: &Spelling, at: Location) -> Diagnostic {
    let message = format!("the parser has no token `{spelling}`");
    Diagnostic::warning("undeclared-token", message).at(at)
}

/// Says which rules have more in their actions than is followed.
fn more_in_actions(file: &LexFile, text: &[u8], plan: &Plan) -> Option<Diagnostic> {
    let rules = Vec::from_iter((0..file.rules.len()).filter(|&rule| plan.has_more[rule]));
    let at = Location::new(file.source, file.rules[*rules.first()?].action);
    let lines = Lines::new(text);
    let line = |rule: usize| lines.line_column(file.rules[rule].origin.start, Unit::Bytes).line;
    let runs = rules.chunk_by(|a, b| a + 1 == *b).map(|run| match *run {
        [first, .., last] => format!("{}-{}", line(first), line(last)),
        _ => line(run[0]).to_string(),
    });
    let runs = runs.collect::<Vec<_>>().join(", ");
    let message = match rules.len() {
        1 => format!("the rule on line {runs} has code that is not run"),
        count => format!("{count} rules have code that is not run, on lines {runs}"),
    };
    Some(Diagnostic::info("action-not-run", message).at(at).with_note(
        "where the code would choose among tokens, a parser takes the one that fits; a lexer alone \
         gives that of a last `return`, or else one named `rule` and its rule's number",
    ))
}

struct Lowering<'f> {
    file: &'f LexFile,
    grammar: Grammar,
}

impl<'f> Lowering<'f> {
    fn new(file: &'f LexFile, conditions: &[Condition], mut grammar: Grammar) -> Self {
        grammar.options.bytes = !file.options.is_unicode;
        grammar.options.empty_matches = true;
        let modes = conditions.iter().map(|condition| {
            let origin = Location::new(file.source, condition.origin);
            Mode { name: Name { text: condition.name.clone(), origin }, rules: Vec::new() }
        });
        grammar.modes = modes.collect();
        Lowering { file, grammar }
    }

    fn at(&self, span: Span) -> Location {
        Location::new(self.file.source, span)
    }

    fn kind(&mut self, info: TokenInfo, origin: Span) -> TokenKind {
        self.grammar.tokens.push(Token::new(info, self.at(origin)));
        TokenKind::new(self.grammar.tokens.len() - 1)
    }

    /// A kind that is named after `rule`.
    fn own_kind(&mut self, rule: &Rule, is_trivia: bool) -> TokenKind {
        let name = match rule.pattern {
            Some(_) => format!("rule{}", rule.number),
            None => "<<EOF>>".to_owned(),
        };
        self.kind(TokenInfo { is_trivia, ..TokenInfo::named(name) }, rule.origin)
    }

    /// The call of a hook, which makes the rules behind this one count.
    fn hook(&mut self, rule: &Rule) -> Command {
        if self.grammar.hooks.is_empty() {
            let origin = self.at(rule.action);
            self.grammar.hooks.push(Name { text: "REJECT".to_owned(), origin });
        }
        Command::Call { hook: HookId(0) }
    }

    fn add(
        &mut self,
        modes: &[ModeId],
        pattern: Option<&Pattern>,
        kind: TokenKind,
        commands: Vec<Command>,
        origin: Span,
    ) {
        let hir = |regex: &Regex| regex.to_hir(self.file.options.is_unicode);
        let pattern = pattern.map(|Pattern { at_line_start, body, context }| model::Pattern {
            at_line_start: *at_line_start,
            body: hir(body),
            ending: context.as_ref().map_or(Ending::None, |context| Ending::Before {
                context: hir(context),
                at_line_end: false,
            }),
        });
        let id = TokenRuleId::new(self.grammar.token_rules.len());
        self.grammar.token_rules.push(TokenRule {
            kind,
            pattern,
            commands,
            origin: self.at(origin),
        });
        modes.iter().for_each(|mode| self.grammar.modes[mode.index()].rules.push(id));
    }

    fn add_default_rule(&mut self, info: TokenInfo) {
        let kind = self.kind(info, Span::default());
        let modes: Vec<_> = (0..self.file.conditions.len()).map(ModeId::new).collect();
        let body = Regex::Set(self.file.options.alphabet());
        let pattern = Pattern { at_line_start: false, body, context: None };
        self.add(&modes, Some(&pattern), kind, Vec::new(), Span::default());
    }
}
