//! Where a yacc file names the end of input, which `.mox` leaves unsaid after a start rule.

use crate::read::yacc::{Production, SymbolId, YaccFile};

/// Whether the end of input has to be a token.
pub(super) fn needs_end_token(file: &YaccFile) -> bool {
    file.productions.iter().any(|production| {
        let mut symbols = production.right.iter().enumerate();
        symbols.any(|(at, it)| it.symbol == SymbolId::END && !is_last_of_all(file, production, at))
    })
}

/// Whether a symbol ends a start rule that nothing uses. The end of input goes without saying there.
pub(super) fn is_last_of_all(
    file: &YaccFile,
    Production { left, right, .. }: &Production,
    at: usize,
) -> bool {
    let mut used = file.productions.iter().flat_map(|it| &it.right);
    at + 1 == right.len()
        && file.starts.contains(&left.symbol)
        && used.all(|it| it.symbol != left.symbol)
}
