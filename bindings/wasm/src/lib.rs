//! The library as WebAssembly. `build` puts it in the site and in the npm package, with the
//! JavaScript of `web/`.
//!
//! Each gets a module with its own calls alone, which keeps the site's download small. Both link
//! the same build of the library.

#![cfg(target_family = "wasm")]

#[cfg_attr(feature = "npm", path = "package.rs")]
#[cfg_attr(not(feature = "npm"), path = "site.rs")]
mod calls;
mod host;

use std::sync::OnceLock;

use serde::Deserialize;
use sokoban_klotski::page::parse;
use sokoban_klotski::report::{Translations, json};
use sokoban_klotski::{Limits, Solver, set_clock};

use host::{Message, send};

/// What the head of every request has.
#[derive(Deserialize)]
struct Budget {
    /// The bytes that searches may lease. Only the first request's counts.
    memory: usize,
}

/// It lasts as long as the instance, so that calls share pattern databases.
static SOLVER: OnceLock<Solver> = OnceLock::new();

fn serve(head: &[u8], body: &[u8]) {
    let reply = parse(head).and_then(|budget| calls::answer(head, body, solver(budget)));
    match reply {
        Ok(reply) => send(Message::Reply, &reply),
        Err(refusal) => send(Message::Refusal, json::line(&Translations::of(refusal)).as_bytes()),
    }
}

fn solver(Budget { memory }: Budget) -> &'static Solver {
    SOLVER.get_or_init(|| {
        std::panic::set_hook(Box::new(|panic| send(Message::Panic, panic.to_string().as_bytes())));
        set_clock(host::now);
        Solver::new(&Limits::default().memory(memory))
    })
}
