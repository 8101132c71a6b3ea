//! Checks that no token or node is given a role that it cannot have.

use crate::tables::error::{Checked, require};
use crate::tables::model::{
    Action, Builds, FieldStep, Layout, NonterminalId, ParserTables, Symbol, Tables, TokenKind,
};

/// The parser takes no trivia, and only the layout filter makes its tokens.
pub(super) fn of_tokens(tables: &Tables) -> Checked {
    let Tables { tokens, lexer, layout, parser, .. } = tables;
    let is_seen = |kind: TokenKind| !tokens[tables.kind_of(kind).index()].is_trivia;
    let mut symbols = parser.productions.iter().flat_map(|production| &production.right);
    let takes_trivia = symbols.any(|it| matches!(*it, Symbol::Token { kind } if !is_seen(kind)));
    require(!takes_trivia, "a rule takes trivia")?;
    let implied = parser.implied.iter().map(|implied| implied.kind);
    let made: Vec<TokenKind> = layout.iter().flat_map(Layout::tokens).chain(implied).collect();
    let is_written = |kind: TokenKind| kind > TokenKind::SKIPPED && is_seen(kind);
    let is_plain = |kind| is_written(kind) && tokens[kind.index()].soft.is_none();
    let is_matched = |kind| lexer.rules.iter().any(|rule| rule.kind == kind);
    let is_fit = |&kind: &TokenKind| is_written(kind) && !is_matched(kind);
    require(made.iter().all(is_fit), "a layout token has another use")?;
    let is_ordinary = |kind| is_plain(kind) && !made.contains(&kind);
    let is_name = |kind| is_plain(kind) && !parser.is_implied(kind);
    let mut names = tokens.iter().flat_map(|token| token.fallbacks());
    let are_in_order = tokens.iter().all(|it| it.soft.is_some() || it.also_soft.is_empty());
    require(are_in_order && names.all(is_name), "a soft keyword cannot be what it says")?;
    require(parser.variants.iter().all(|it| is_written(it.kind)), "a variant is of no token")?;
    let is_matched = |kind| is_written(kind) && !made.contains(&kind);
    require(
        lexer.contextual.iter().all(|it| is_matched(it.kind)),
        "a contextual token is no match",
    )?;
    let is_split = |&(terminal, action): &(TokenKind, Action)| {
        tables.variant(terminal).is_some_and(|variant| variant.split.is_some())
            && matches!(action, Action::Reduce { .. })
    };
    let mut splits = parser.states.iter().flat_map(|state| &state.splits);
    require(splits.all(is_split), "a state has two actions where there is no split")?;
    let is_error = |kind| kind == TokenKind::ERROR || is_ordinary(kind);
    require(parser.error_token.is_none_or(is_error), "the error token has another use")
}

/// Users never meet a hidden node, whether as a root or in a field.
pub(super) fn of_nodes(parser: &ParserTables, roots: &[NonterminalId]) -> Checked {
    let can_hide = can_hide(parser);
    require(roots.iter().all(|root| !can_hide[root.index()]), "a start rule builds no node")?;
    let is_seen =
        |step: &FieldStep| match parser.next_symbol((step.production, step.position.into())) {
            Some(Symbol::Nonterminal { id }) => step.inside.is_some() || !can_hide[id.index()],
            _ => true,
        };
    let mut steps = parser.fields.iter().flat_map(|field| &field.steps);
    require(steps.all(is_seen), "a field covers a hidden node")
}

/// By nonterminal, whether an accessor that looks through brackets can come to a hidden node.
fn can_hide(parser: &ParserTables) -> Vec<bool> {
    let (mut work, mut around) = (Vec::new(), vec![Vec::new(); parser.nonterminals.len()]);
    for production in &parser.productions {
        let position = match production.builds {
            Builds::Node { .. } => continue,
            Builds::Hidden | Builds::Hook { .. } => {
                work.push(production.left);
                continue;
            }
            Builds::Brackets { position } => position.into(),
            Builds::Nothing => 0,
        };
        if let Symbol::Nonterminal { id } = production.right[position] {
            around[id.index()].push(production.left);
        }
    }
    let mut can_hide = vec![false; around.len()];
    while let Some(id) = work.pop() {
        can_hide[id.index()] = true;
        work.append(&mut around[id.index()]);
    }
    can_hide
}
