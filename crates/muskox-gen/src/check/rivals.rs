//! Warns of a contextual token that the parser's context does not always tell from its rival.

use std::collections::BTreeSet;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::tables::{LexRuleId, Tables, TokenKind};

use super::takeable::{Place, Takeable};
use crate::model::{Grammar, Token};

/// Warns, once for each contextual token, where what it would otherwise be can be taken too.
pub(super) fn undecided_tokens(
    grammar: &Grammar,
    tables: &Tables,
    takeable: &Takeable<'_>,
    diagnostics: &mut Vec<Diagnostic>,
) {
    // A lex file's author has declared no contextual token.
    if grammar.options.lenient {
        return;
    }
    let token = |kind: TokenKind| &grammar.tokens[kind.index()];
    let mut warned = BTreeSet::new();
    for (kind, rival) in rivals(tables) {
        let is_known = warned.contains(&kind) || warned.contains(&rival);
        if !is_known
            && !is_settled(token(kind), token(rival))
            && let Some(place) = takeable.both(kind, rival)
        {
            warned.insert(kind);
            diagnostics.push(warning(grammar, token(kind), token(rival), place));
        }
    }
}

/// Each contextual token, with each other kind that it can win over.
fn rivals(tables: &Tables) -> Vec<(TokenKind, TokenKind)> {
    let lexer = &tables.lexer;
    let kind = |rule: &LexRuleId| lexer.rules[rule.index()].kind;
    let mut ties = BTreeSet::new();
    for accepts in lexer.states.iter().map(|state| &state.accepts).filter(|it| it.len() > 1) {
        let kinds = Vec::from_iter(accepts.iter().map(kind).filter(|&it| lexer.is_contextual(it)));
        for (index, &winner) in kinds.iter().enumerate() {
            ties.extend(kinds[index..].iter().filter(|&&it| it != winner).map(|&it| (winner, it)));
        }
    }
    let guesses = lexer.contextual.iter().flat_map(|token| {
        // A contextual guess is the best match, and gives way only where it cannot be taken.
        let pair = |&guess: &TokenKind| match lexer.is_contextual(guess) {
            true => (guess, token.kind),
            false => (token.kind, guess),
        };
        token.instead_of.iter().filter(|&&guess| guess != token.kind).map(pair)
    });
    ties.into_iter().chain(guesses).collect()
}

/// Whether the grammar's author means one of the two to win where both fit.
fn is_settled(token: &Token, rival: &Token) -> bool {
    let lengths = [token, rival].map(|it| it.info.literal.as_ref().map(String::len));
    let are_two_literals = matches!(lengths, [Some(a), Some(b)] if a != b);
    token.is_greedy || rival.is_greedy || rival.info.is_trivia || are_two_literals
}

fn warning(grammar: &Grammar, token: &Token, rival: &Token, place: Place) -> Diagnostic {
    let (name, other) = (&token.info.name, &rival.info.name);
    let place = match place.after {
        Some(kind) => format!("after `{}`", grammar.tokens[kind.index()].info.name),
        None => "at the start of the input".to_owned(),
    };
    let is_word = token.info.literal.as_ref().is_some_and(|it| it.contains(char::is_alphabetic));
    let help = match is_word && !rival.is_contextual {
        true => format!("to let the text after it decide, write `soft {name} as {other};` instead"),
        false => format!(
            "let the rules take only one of them there, or write `contextual greedy {name};`"
        ),
    };
    let message = format!("the parser can take both `{name}` and `{other}` {place}");
    Diagnostic::warning("undecided-token", message)
        .at(token.origin)
        .with_label(rival.origin, "what the same text can otherwise be")
        .with_note(format!("text that can be either is always `{name}` there"))
        .with_help(help)
}
