//! Finds the code outside a lexer's actions that moves it: the parser's actions, and what runs
//! whenever a token is asked for.

use muskox_runtime::source::Location;

use super::entry::Doubt;
use crate::read::lex::action::{Action, Actions, End, GIVES_BACK, Given, Path, READS_ON, STEERS};
use crate::read::yacc::{Class, Production, Spelling, YaccFile};

/// Code that is not run, and the token after which it would be. With none, it may be anywhere.
pub(crate) struct Steering {
    pub code: Location,
    pub after: Option<Spelling>,
    pub doubt: Doubt,
}

const DOUBT: Doubt = Doubt { deed: "steers the lexer", is_grave: false };

fn steers(actions: &Actions<'_>, action: &Action, may_return: bool) -> bool {
    let moves = |path: &Path| {
        !path.effects.commands.is_empty()
            || path.unfollowed.is_some_and(|deed| [STEERS, READS_ON, GIVES_BACK].contains(&deed))
            || !may_return && path.end != End::Skip
    };
    actions.run(action, Given::default()).paths.iter().any(|path| !path.is_failure && moves(path))
}

pub(super) fn by_entry_code(actions: &Actions<'_>, code: &(Location, Action)) -> Option<Steering> {
    steers(actions, &code.1, false).then_some(Steering { code: code.0, after: None, doubt: DOUBT })
}

/// `code` has the action of each production.
pub(super) fn by_parser(
    actions: &Actions<'_>,
    file: &YaccFile,
    code: &[Option<Action>],
) -> Vec<Steering> {
    let mut found = Vec::new();
    for (index, (production, action)) in file.productions.iter().zip(code).enumerate() {
        let Some((span, action)) = production.action.zip(action.as_ref()) else { continue };
        if !steers(actions, action, true) {
            continue;
        }
        // The rule of a mid-rule action comes before the production that has it.
        let is_written =
            |it: &&Production| file.symbol(it.left.symbol).class != Some(Class::MidRule);
        let whole = file.productions[index..].iter().find(is_written).unwrap_or(production);
        let before = whole.right.iter().filter(|used| used.origin.end <= span.start);
        let token =
            before.map(|used| file.symbol(used.symbol)).rfind(|it| it.class == Some(Class::Token));
        let after = token.map(|token| token.spelling.clone());
        found.push(Steering { code: Location::new(file.source, span), after, doubt: DOUBT });
    }
    found
}
