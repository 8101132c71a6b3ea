//! The generator and the runtime as WebAssembly, for the playground's workers.
//!
//! A worker writes a request where [`reserve`] says, calls [`answer`], and reads the reply. Each is
//! a list of [`parts`], of which the first is JSON. A request holds all that its answer depends on,
//! and the engine only remembers work so as not to repeat it. So the page may end a worker at any
//! moment, and go on with a new one.

// Exports need `no_mangle`. No pointer is ever followed on this side.
#![expect(unsafe_code)]

mod grammar;
mod input;
mod notation;
mod parts;
mod problems;
mod reply;
mod requests;
mod stored;
#[cfg(test)]
mod tests;

use std::cell::RefCell;

use reply::Reply;
use requests::Engine;

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::default();
    static REQUEST: RefCell<Vec<u8>> = RefCell::default();
    static REPLY: RefCell<Vec<u8>> = RefCell::default();
}

/// Where to write a request of `length` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    REQUEST.with_borrow_mut(|request| {
        request.resize(length, 0);
        request.as_mut_ptr()
    })
}

/// Answers the request. If it traps on a panic, the reply says why.
#[unsafe(no_mangle)]
pub extern "C" fn answer() {
    REPLY.take();
    std::panic::set_hook(Box::new(|panic| REPLY.set(Reply::failure(panic).into_bytes())));
    let reply = REQUEST.with_borrow(|request| ENGINE.with_borrow_mut(|it| it.answer(request)));
    REPLY.set(reply.into_bytes());
}

/// Where the reply is.
#[unsafe(no_mangle)]
pub extern "C" fn reply_start() -> *const u8 {
    REPLY.with_borrow(|reply| reply.as_ptr())
}

/// How many bytes the reply has.
#[unsafe(no_mangle)]
pub extern "C" fn reply_length() -> usize {
    REPLY.with_borrow(Vec::len)
}
