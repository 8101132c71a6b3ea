//! Parses a text that the host has written into this module's memory.

use std::cell::RefCell;

use muskox_languages::muskox::Language;
use muskox_languages::{javascript, python};

thread_local! {
    static TEXT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Where to write a text of up to `length` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn room(length: usize) -> *mut u8 {
    TEXT.with_borrow_mut(|text| {
        text.resize(length.max(text.len()), 0);
        text.as_mut_ptr()
    })
}

/// Gives -1 after a syntax error. Otherwise it counts the nodes called `counted`, if there is a name.
fn parse(language: &Language, length: usize, counted: Option<&str>) -> i32 {
    TEXT.with_borrow(|text| {
        let tree = language.parse(&text[..length]);
        let count = |name| tree.root().descendants().filter(|node| node.name() == name).count();
        if tree.errors().is_empty() { counted.map_or(0, count) as i32 } else { -1 }
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn javascript(length: usize, counts_returns: bool) -> i32 {
    parse(javascript::language(), length, counts_returns.then_some("ReturnStatement"))
}

#[unsafe(no_mangle)]
pub extern "C" fn python(length: usize, counts_returns: bool) -> i32 {
    parse(python::language(), length, counts_returns.then_some("Return"))
}
