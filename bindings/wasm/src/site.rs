//! The calls of the page. `solve play` has the same ones under `/api/`.

use std::io;

use serde::{Deserialize, Serialize};
use sokoban_klotski::page::{self, Collection, Export, Options, Question, Refusal, Written, parse};
use sokoban_klotski::report::json;
use sokoban_klotski::{Attempt, Solver, decode};

use crate::host::{Message, send};

#[derive(Deserialize)]
struct Head {
    call: String,
    seed: Option<u64>,
}

pub fn answer(head: &[u8], body: &[u8], solver: &Solver) -> Result<Vec<u8>, Refusal> {
    let (head, memory) = (parse::<Head>(head)?, solver.memory());
    match head.call.as_str() {
        "collections" => Ok(json(&Collection::built_in(memory)?)),
        "read" => {
            let text = decode(body, None).and_then(io::read_to_string).map_err(Refusal::invalid)?;
            Ok(json(&Collection::read("", &text, memory)?))
        }
        "boards" => Ok(json(&page::boards(&parse::<Vec<Written>>(body)?, memory)?)),
        "export" => parse::<Export>(body)?.write(memory),
        "search" => {
            let question: Question = parse(body)?;
            let attempt = solver.attempt_within(question.time_limit(), None);
            let attempt = attempt.seed(head.seed.unwrap_or(Attempt::DEFAULT_SEED));
            question.answer(&Options::default(), attempt, |it| send(Message::Event, &json(&it)));
            Ok(Vec::new())
        }
        other => Err(Refusal::invalid(format!("there is no call {other}"))),
    }
}

fn json(value: &impl Serialize) -> Vec<u8> {
    json::line(value).into_bytes()
}
