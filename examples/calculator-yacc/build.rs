use muskox::Grammar;

fn main() {
    Grammar::from_path("src/calculator.y")
        .with_lexer(Grammar::from_path("src/calculator.l"))
        .build();
}
