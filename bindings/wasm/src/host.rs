//! The boundary with JavaScript: one export and three imports. `web/wasm/instance.js` is the other side.
//!
//! Only bytes cross it, so it needs no generated glue, and no tool beside `cargo` to build.

#![allow(unsafe_code)]

use std::time::Duration;

/// What a message to the host holds.
#[derive(Clone, Copy)]
pub enum Message {
    /// The answer to the call.
    Reply,
    /// News of a call that goes on, as JSON.
    Event,
    /// Why the call has no answer, as JSON in every language.
    Refusal,
    /// The text of a panic. A trap follows, and one that comes with no text is a failed allocation.
    Panic,
}

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// `performance.now()`.
    safe fn milliseconds() -> f64;
    /// Copies the head and the body of the request to memory.
    fn receive(head: *mut u8, body: *mut u8);
    /// Copies a message from memory.
    fn deliver(message: u32, bytes: *const u8, length: usize);
}

/// Answers the request that the host holds, whose head and body have these lengths.
#[unsafe(no_mangle)]
extern "C" fn serve(head_length: usize, body_length: usize) {
    let (mut head, mut body) = (vec![0; head_length], vec![0; body_length]);
    // SAFETY: the host writes as many bytes as it has announced, and keeps neither pointer.
    unsafe { receive(head.as_mut_ptr(), body.as_mut_ptr()) };
    crate::serve(&head, &body);
}

pub fn now() -> Duration {
    Duration::from_nanos((milliseconds() * 1e6) as u64)
}

pub fn send(message: Message, bytes: &[u8]) {
    // SAFETY: the host only reads the slice, and has copied it when it returns.
    unsafe { deliver(message as u32, bytes.as_ptr(), bytes.len()) }
}

/// The size of the instance's memory, which never shrinks.
#[cfg(feature = "npm")]
pub fn memory_bytes() -> usize {
    std::arch::wasm32::memory_size::<0>().saturating_mul(1 << 16)
}
