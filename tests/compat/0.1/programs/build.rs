//! A build script.

use muskox::Grammar;

pub fn main() {
    muskox::build("0.1/grammars/script.mox");
    muskox::build("0.1/grammars/steering.l");
    muskox::build("0.1/grammars/alone.y");
    let lexer = Grammar::from_path("0.1/grammars/sums.l");
    Grammar::from_path("0.1/grammars/sums.y").with_lexer(lexer).build();
}
