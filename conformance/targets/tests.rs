//! The engines' property tests, without the other tests' dependencies.

#![cfg(test)]

#[path = "../../crates/muskox/tests/api/engines.rs"]
mod engines;
#[path = "../../crates/muskox/tests/api/random.rs"]
mod random;

#[test]
fn the_vector_engine_is_among_those_tested() {
    assert!(muskox::Engine::available().any(|engine| engine == muskox::Engine::Vector));
    #[cfg(target_arch = "wasm32")]
    {
        #[link(wasm_import_module = "runner")]
        unsafe extern "C" {
            safe fn tests_have_run();
        }
        tests_have_run();
    }
}
