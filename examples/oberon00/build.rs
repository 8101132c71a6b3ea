//! Generates the front ends' parsers.

use muskox::Grammar;

fn main() {
    muskox::build("src/oberon/oberon.mox");
    let lexer = Grammar::from_path("src/pascal/pascal.lex");
    Grammar::from_path("src/pascal/pascal.y").with_lexer(lexer).build();
}
