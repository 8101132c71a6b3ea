//! Shows, if a check fails, the texts that a target has made from its input.

use std::cell::RefCell;
use std::panic;
use std::sync::Once;

thread_local! {
    static TEXTS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Replaces the texts. libFuzzer's hook aborts, so no destructor could print them.
pub fn on_failure(texts: &[&str]) {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let abort = panic::take_hook();
        panic::set_hook(Box::new(move |failure| {
            TEXTS.with_borrow(|texts| texts.iter().for_each(|text| eprintln!("{text}\n----")));
            abort(failure);
        }));
    });
    TEXTS.set(texts.iter().map(|&text| text.to_owned()).collect());
}
