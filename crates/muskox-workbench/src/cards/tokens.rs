//! The cards of the tokens and the modes.

use std::collections::BTreeSet;

use muskox_gen::model::TokenRule;
use muskox_runtime::editor::Class;
use muskox_runtime::tables::{Command, ModeId, TokenKind};

use super::card::{Card, Piece};
use super::patterns::Patterns;
use super::stages::Stages;

pub fn cards(stages: &Stages<'_>, patterns: &Patterns<'_>) -> Vec<Card> {
    let classes = stages.compilation.editor_tables(&mut Vec::new());
    let users = stages.users().of_token;
    let mut rules = vec![Vec::new(); stages.grammar.tokens.len()];
    stages.grammar.token_rules.iter().for_each(|rule| rules[rule.kind.index()].push(rule));
    let mut modes = vec![BTreeSet::new(); stages.grammar.tokens.len()];
    for (index, mode) in stages.grammar.modes.iter().enumerate() {
        for rule in stages.grammar.rules_in(mode) {
            modes[rule.kind.index()].insert(ModeId::new(index));
        }
    }
    let tokens = stages.grammar.tokens.iter().enumerate().skip(TokenKind::SKIPPED.index() + 1);
    let cards = tokens.map(|(index, token)| {
        let class = Some(classes.class(TokenKind::new(index))).filter(|&it| it != Class::None);
        let tag = if token.info.is_trivia { "trivia" } else { "token" };
        let card = stages.card(index, &token.info.name, tag, &token.docs, token.origin);
        let rules = rules[index].iter().map(|rule| token_rule(stages, patterns, rule));
        let rules = rules.filter(|it| !matches!(&it[..], [only] if only.0 == token.info.name));
        let matches = token.is_contextual.then_some(match token.is_greedy {
            true => "only where the parser can take it, and there before any other token",
            false => "only where the parser can take it",
        });
        let modes = modes[index].iter().filter(|_| stages.grammar.modes.len() > 1);
        rules
            .fold(card, |card, pieces| card.with_code("Pattern", pieces))
            .with("Class", class.map(|class| Piece::text(class.name())))
            .with("Or else", token.info.soft.map(|kind| stages.token_link(kind)))
            .with("Matches", matches.map(Piece::text))
            .with("Made by", maker(stages, TokenKind::new(index)))
            .with("Modes", modes.map(|&mode| stages.mode_link(mode)))
            .with("Used by", users[index].iter().map(|&user| stages.rule_link(user)))
    });
    cards.collect()
}

/// What makes a token of no width, and where.
fn maker(stages: &Stages<'_>, kind: TokenKind) -> Vec<Piece> {
    let Some(implied) = stages.grammar.implied.iter().find(|it| it.kind == kind) else {
        let is_made = stages.grammar.made_tokens().contains(&kind);
        return Vec::from_iter(is_made.then(|| Piece::text("the layout")));
    };
    let mut pieces = vec![Piece::text("the parser, at")];
    pieces.extend(implied.at_line_break.then(|| Piece::text("line_break")));
    pieces.extend(implied.before.iter().map(|&next| match next {
        TokenKind::END => Piece::text("eof"),
        _ => stages.token_link(next),
    }));
    pieces
}

fn token_rule(stages: &Stages<'_>, patterns: &Patterns<'_>, rule: &TokenRule) -> Vec<Piece> {
    let commands = rule.commands.iter().flat_map(|command| match command {
        Command::Push { mode } => vec![Piece::text(" → push "), stages.mode_link(*mode)],
        Command::Begin { mode } => vec![Piece::text(" → begin "), stages.mode_link(*mode)],
        Command::Pop => vec![Piece::text(" → pop")],
        Command::More => vec![Piece::text(" → more")],
        Command::Error { message } => vec![Piece::text(&format!(" → error({message:?})"))],
        Command::Call { hook } => {
            vec![Piece::text(&format!(" → call({})", stages.grammar.hooks[hook.index()].text))]
        }
    });
    patterns.linked(rule.origin).into_iter().chain(commands).collect()
}

pub fn mode_cards(stages: &Stages<'_>) -> Vec<Card> {
    let cards = stages.grammar.modes.iter().enumerate().map(|(index, mode)| {
            let rules = &stages.grammar.token_rules;
            let enters = |command: &Command| {
                matches!(command, Command::Push { mode } | Command::Begin { mode } if mode.index() == index)
            };
            let entries = rules.iter().filter(|rule| rule.commands.iter().any(enters));
            let links = |kinds: BTreeSet<TokenKind>| kinds.into_iter().map(|it| stages.token_link(it));
            stages.card(index, &mode.name.text, "mode", &[], mode.name.origin)
                .with("Entered by", links(entries.map(|rule| rule.kind).collect()))
                .with("Tokens", links(mode.rules.iter().map(|id| rules[id.index()].kind).collect()))
        });
    cards.collect()
}
