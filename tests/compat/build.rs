//! Runs each release's build script.

#[path = "0.1/programs/build.rs"]
mod release_0_1;
#[path = "0.2/programs/build.rs"]
mod release_0_2;

fn main() {
    release_0_1::main();
    release_0_2::main();
}
