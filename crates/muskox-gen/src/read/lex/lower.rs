//! Lowers a lex file to the grammar model.
//!
//! Rules keep their order in every mode, and the dialect's rule for unmatched text comes last.

use std::collections::BTreeMap;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::{Lines, Location, Span, Unit};
use muskox_runtime::tables::{Command, HookId, ModeId, TokenInfo, TokenKind};
use regex_syntax::hir::ClassUnicode;

use super::file::{LexFile, Pattern, Rule};
use super::plain::{self, Returns};
use super::regex::Regex;
use super::regex::range;
use crate::model::{self, Ending, Grammar, Mode, Name, Token, TokenRule, TokenRuleId};
use crate::read::dialect::Dialect;
use crate::read::yacc::{Class, Spelling, SymbolId, YaccFile};

/// What a match becomes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Skip,
    /// A token, spelt as the parser spells it if there is one.
    Token(Spelling),
    /// A token that only the action could name.
    Unknown,
    /// A token that the parser does not have.
    Unmatched,
}

/// The lexer of `file` as far as its actions are plain, added to the grammar of its parser if it
/// has one. There is no result if an error was reported.
pub(crate) fn lower(
    file: &LexFile,
    text: &[u8],
    parser: Option<(&YaccFile, Grammar)>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Grammar> {
    let (yacc, grammar) = parser.unzip();
    let mut lowering = Lowering::new(file, grammar.unwrap_or_default());
    let names = lowering.grammar.tokens.iter().map(|token| token.info.name.clone());
    let mut kinds: BTreeMap<_, _> = names.zip((0..).map(TokenKind)).collect();
    let mut had_more = Vec::new();
    for (index, rule) in file.rules.iter().enumerate() {
        let action = plain::read(file, text, rule);
        had_more.extend(action.has_more.then_some(index));
        let branches = branches(file, rule, &action.returns, yacc);
        if rule.pattern.is_none() && branches[0].1 == Target::Skip && action.commands.is_empty() {
            continue;
        }
        let mut commands = action.commands;
        commands.extend(says(file, text, rule, "REJECT").then(|| lowering.hook(rule)));
        for (pattern, target) in branches {
            let kind = match &target {
                Target::Skip | Target::Unknown => lowering.own_kind(rule, target == Target::Skip),
                Target::Unmatched => TokenKind::ERROR,
                Target::Token(spelling) => {
                    *kinds.entry(spelling.to_string()).or_insert_with(|| {
                        diagnostics
                            .extend(yacc.map(|_| undeclared(spelling, lowering.at(rule.action))));
                        lowering.kind(spelling.token_info(), rule.origin)
                    })
                }
            };
            lowering.add(&rule.conditions, pattern.as_ref(), kind, commands.clone(), rule.origin);
        }
        if lowering.grammar.tokens.len() >= TokenKind::LIMIT {
            let message = format!("a grammar may have at most {} tokens", TokenKind::LIMIT);
            diagnostics.push(Diagnostic::error("limit", message).at(lowering.at(rule.origin)));
            return None;
        }
    }
    if !file.options.jams {
        // flex copies unmatched text to the output, so it shows unless a parser is the consumer.
        let is_trivia = yacc.is_some() || file.dialect == Dialect::GardensPoint;
        lowering.add_default_rule(TokenInfo { is_trivia, ..TokenInfo::named("error") });
    }
    diagnostics.extend(more_in_actions(file, text, &had_more));
    Some(lowering.grammar)
}

/// The lexer of `file` with its actions left out: each match has a kind that [`rule_of_kind`] turns
/// into the number of its rule.
pub fn lower_numbered(file: &LexFile) -> Grammar {
    let mut lowering = Lowering::new(file, Grammar::default());
    for rule in file.rules.iter().filter(|rule| rule.pattern.is_some()) {
        let kind = lowering.own_kind(rule, false);
        lowering.add(&rule.conditions, rule.pattern.as_ref(), kind, Vec::new(), rule.origin);
    }
    lowering.grammar
}

/// The lexer for actions in Rust. Each rule has a kind, in order, and then the default rule does.
pub(crate) fn lower_for_actions(file: &LexFile, text: &[u8]) -> Grammar {
    let mut lowering = Lowering::new(file, Grammar::default());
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
    plain::words(text, rule.action, file.dialect).iter().all(|it| matches!(*it, b"{" | b"}" | b";"))
}

fn says(file: &LexFile, text: &[u8], rule: &Rule, word: &str) -> bool {
    plain::words(text, rule.action, file.dialect).contains(&word.as_bytes())
}

/// The rule of a kind from [`lower_numbered`], counted from 1. Unmatched text has rule 0.
pub fn rule_of_kind(kind: TokenKind) -> usize {
    kind.index().saturating_sub(TokenKind::SKIPPED.index())
}

/// The tokens that a rule makes, each with its part of the pattern.
pub(crate) fn branches(
    file: &LexFile,
    rule: &Rule,
    returns: &Returns,
    parser: Option<&YaccFile>,
) -> Vec<(Option<Pattern>, Target)> {
    let returns = match (returns, parser) {
        (Returns::Token(spelling), Some(parser)) => match parser.token_returned_as(spelling) {
            Some(SymbolId::END) => &Returns::End,
            Some(SymbolId::ERROR | SymbolId::UNDEFINED) => {
                return vec![(rule.pattern.clone(), Target::Unmatched)];
            }
            Some(id) => &Returns::Token(parser.symbol(id).spelling.clone()),
            None => returns,
        },
        _ => returns,
    };
    let target = match (returns, &rule.pattern) {
        (Returns::Nothing, _) | (Returns::End, None) => Target::Skip,
        (Returns::Token(spelling), _) => Target::Token(spelling.clone()),
        (Returns::FirstCharacter, Some(pattern)) => return by_first(file, pattern, parser),
        _ => Target::Unknown,
    };
    vec![(rule.pattern.clone(), target)]
}

/// Splits a rule that says `return yytext[0]` into one for each first character.
fn by_first(
    file: &LexFile,
    pattern: &Pattern,
    parser: Option<&YaccFile>,
) -> Vec<(Option<Pattern>, Target)> {
    let part = |firsts: &ClassUnicode| {
        let body = pattern.body.starting_in(firsts)?;
        Some(Some(Pattern { body, context: pattern.context.clone(), ..*pattern }))
    };
    let mut branches = Vec::new();
    let mut others = file.options.alphabet();
    for byte in 1_u8..=if file.options.is_unicode { 0x7F } else { 0xFF } {
        let spelling = match parser {
            None => byte.is_ascii().then(|| Spelling::Character(vec![byte])),
            Some(parser) => (parser.token_returned_as(&Spelling::Character(vec![byte])))
                .map(|id| parser.symbol(id).spelling.clone()),
        };
        let first = range(byte.into(), byte.into());
        if let Some(spelling) = spelling {
            branches.extend(part(&first).map(|part| (part, Target::Token(spelling))));
            others.difference(&first);
        }
    }
    let rest = if parser.is_some() { Target::Unmatched } else { Target::Unknown };
    branches.extend(part(&others).map(|part| (part, rest)));
    branches
}

impl YaccFile {
    /// The token that a lexer means when it returns `spelling`.
    fn token_returned_as(&self, spelling: &Spelling) -> Option<SymbolId> {
        let tokens = || self.symbols().filter(|(_, symbol)| symbol.class == Some(Class::Token));
        let by_another_name = || {
            tokens().find(|(id, symbol)| match (spelling, &symbol.spelling) {
                (Spelling::Name(name), _) if name == "YYerror" => *id == SymbolId::ERROR,
                (Spelling::Name(name), Spelling::Name(declared)) => {
                    name.strip_prefix(&self.token_prefix) == Some(declared)
                }
                (Spelling::Character(code), _) => {
                    code.len() == 1 && symbol.number == Some(code[0].into())
                }
                _ => false,
            })
        };
        let found = tokens().find(|(_, symbol)| symbol.spelling == *spelling);
        found.or_else(by_another_name).map(|(id, _)| id)
    }
}

fn undeclared(spelling: &Spelling, at: Location) -> Diagnostic {
    let message = format!("the parser has no token `{spelling}`");
    Diagnostic::warning("undeclared-token", message).at(at)
}

/// Says which rules, given by their indexes, have more in their actions than is plain.
fn more_in_actions(file: &LexFile, text: &[u8], rules: &[usize]) -> Option<Diagnostic> {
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
        "only an unconditional `return`, `BEGIN`, the state stack and `yymore` are followed; a \
         token that the code would choose is named `rule` and its rule's number",
    ))
}

struct Lowering<'f> {
    file: &'f LexFile,
    grammar: Grammar,
}

impl<'f> Lowering<'f> {
    fn new(file: &'f LexFile, mut grammar: Grammar) -> Self {
        grammar.options.bytes = !file.options.is_unicode;
        grammar.options.empty_matches = true;
        let modes = file.conditions.iter().map(|condition| {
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
