//! Generates the parser here, since Miri would take hours to interpret the generator.

fn main() {
    muskox::build("items.mox");
}
