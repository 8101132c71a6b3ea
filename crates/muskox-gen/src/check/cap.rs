//! Keeps the messages about one grammar to a number that someone might read.

use muskox_runtime::diagnostic::Diagnostic;

/// The most errors that are reported for one grammar.
pub(crate) const ERROR_LIMIT: usize = 50;
/// The most warnings. A yacc file that is in use can have hundreds.
const WARNING_LIMIT: usize = 1000;

/// Whether a further error would not be shown. One that suggests a name searches all the names.
pub(crate) fn is_past_error_limit(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().filter(|it| it.is_error()).nth(ERROR_LIMIT).is_some()
}

/// Drops the errors and the warnings beyond their limits, and says so.
pub(crate) fn cap_messages(diagnostics: &mut Vec<Diagnostic>) {
    let mut notices = Vec::new();
    for (is_error, limit, what) in
        [(true, ERROR_LIMIT, "errors"), (false, WARNING_LIMIT, "warnings")]
    {
        let mut count = 0;
        diagnostics.retain(|it| {
            count += usize::from(it.is_error() == is_error);
            it.is_error() != is_error || count <= limit
        });
        if count > limit {
            notices.push(Diagnostic::info(
                "limit",
                format!("only the first {limit} {what} are shown"),
            ));
        }
    }
    diagnostics.append(&mut notices);
}
