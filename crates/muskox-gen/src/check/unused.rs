//! Warnings for what a grammar declares and never uses.
//!
//! Each speaks once of a cause: desugaring reports an unused rule, so its tokens count as used.

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::tables::{Command, Layout, ModeId, TokenInfo, TokenKind};

use crate::model::{Grammar, Rule, TermKind};

/// Warns of each token that would reach the parser, and that no rule takes.
pub fn unused_tokens(grammar: &Grammar, diagnostics: &mut Vec<Diagnostic>) {
    let mut terms = grammar.rules.iter().flat_map(Rule::terms);
    if grammar.rules.is_empty() || terms.any(|term| matches!(term.kind, TermKind::AnyExcept(_))) {
        return;
    }
    let mut used: Vec<_> = grammar.error_token.into_iter().collect();
    for term in grammar.rules.iter().flat_map(Rule::terms) {
        if let TermKind::Token(kind) | TermKind::Greedy(kind) = term.kind {
            used.push(kind);
        }
    }
    if let Some((layout, _)) = &grammar.layout {
        let (Layout::Lines { joins, .. }
        | Layout::Blocks { joins, .. }
        | Layout::Newlines { joins, .. }) = layout;
        used.extend(joins);
    }
    // These commands give a rule a purpose of its own.
    let has_purpose = |command: &Command| {
        matches!(command, Command::More | Command::Error { .. } | Command::Call { .. })
    };
    let rules = grammar.token_rules.iter().filter(|rule| rule.commands.iter().any(has_purpose));
    used.extend(rules.map(|rule| rule.kind));
    let mut is_used = vec![false; grammar.tokens.len()];
    used.iter().for_each(|kind| is_used[kind.index()] = true);
    for (index, (token, is_used)) in
        grammar.tokens.iter().zip(is_used).enumerate().skip(TokenInfo::built_in().len())
    {
        // One that is no keyword exists only to be read as others.
        let is_stand_in = token.info.soft.is_some() && token.info.literal.is_none();
        if !is_used && !token.info.is_trivia && !is_stand_in && token.info.also_soft.is_empty() {
            let kind = TokenKind::new(index);
            let message = format!("no rule uses the token `{}`", token.info.name);
            let warning = Diagnostic::warning("unused-token", message).at(token.origin);
            diagnostics.push(with_consequence(warning, grammar, kind));
        }
    }
}

/// Adds what becomes of a token that no rule takes, and what to do about it.
fn with_consequence(warning: Diagnostic, grammar: &Grammar, kind: TokenKind) -> Diagnostic {
    let token = &grammar.tokens[kind.index()];
    if let Some(name) = token.info.soft {
        let name = &grammar.tokens[name.index()].info.name;
        let note = format!("it is a soft keyword, so it is always read as `{name}`");
        return warning.with_note(note).with_help("use it in a rule, or remove it from `soft`");
    }
    let (note, help) = if token.is_contextual {
        ("it is contextual, so the parser never chooses it", "use it in a rule, or remove it")
    } else if grammar.implied.iter().any(|implied| implied.kind == kind) {
        ("the parser supplies it only where a rule takes it", "use it in a rule, or remove it")
    } else {
        let help = match grammar.made_tokens().contains(&kind) {
            true => "the layout makes it, so the rules must say where it goes",
            false => "use it in a rule or, to pass over it, declare it with `skip`",
        };
        ("wherever it appears in the input, it is a syntax error", help)
    };
    warning.with_note(note).with_help(help)
}

/// Warns of each mode that nothing enters or inherits. A hook can enter any mode.
pub fn unused_modes(grammar: &Grammar, diagnostics: &mut Vec<Diagnostic>) {
    if grammar.modes.is_empty() || !grammar.hooks.is_empty() {
        return;
    }
    let mut is_entered = vec![false; grammar.modes.len()];
    let mut is_active = vec![false; grammar.token_rules.len()];
    let mut pending = vec![ModeId::DEFAULT];
    while let Some(id) = pending.pop() {
        if is_entered[id.index()] {
            continue;
        }
        is_entered[id.index()] = true;
        for rule in &grammar.modes[id.index()].rules {
            is_active[rule.index()] = true;
            for command in &grammar.token_rules[rule.index()].commands {
                if let Command::Push { mode } | Command::Begin { mode } = command {
                    pending.push(*mode);
                }
            }
        }
    }
    for (mode, is_entered) in grammar.modes.iter().zip(is_entered) {
        let is_inherited =
            !mode.rules.is_empty() && mode.rules.iter().all(|rule| is_active[rule.index()]);
        if !is_entered && !is_inherited {
            let name = &mode.name.text;
            let message = format!("the mode `{name}` is never entered");
            let help = format!("end a token's rule with `-> push({name})` or `-> begin({name})`");
            let warning = Diagnostic::warning("unused-mode", message).at(mode.name.origin);
            diagnostics.push(warning.with_help(help));
        }
    }
}
