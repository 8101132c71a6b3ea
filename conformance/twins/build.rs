//! Generates the Rust twins.

use muskox::Grammar;

fn main() {
    muskox::build("grammars/words.l");
    let lexer = Grammar::from_path("grammars/lines.l");
    Grammar::from_path("grammars/lines.y").with_lexer(lexer).build();
}
