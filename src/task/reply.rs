//! One line of JSON. It is formatted by hand, as serialising takes much of a query's time.

use serde_json::value::RawValue;

use crate::report::{SCHEMA, Status, json};
use crate::{Distance, Evaluation};

/// The last answer of `solve evaluate`.
#[derive(Debug)]
pub struct Reply {
    /// With its line end.
    pub text: String,
    /// Whether `next` is filled in.
    has_distances: bool,
}

impl Reply {
    /// With `solvable_only`, `next` is left empty.
    pub fn new(solvable_only: bool) -> Self {
        Self { text: String::new(), has_distances: !solvable_only }
    }

    /// For a position, and what was assumed to read it.
    pub fn of_evaluation(&mut self, evaluation: &Evaluation, assumed: &[String]) -> Status {
        let status = match (evaluation.stop(), evaluation.distance()) {
            (Some(_), _) => Status::Limit,
            (None, Distance::Lost) => Status::Unsolvable,
            (None, _) => Status::Solved,
        };
        let message = evaluation.stop().map(|stop| stop.to_string());
        self.write(status, Some(evaluation), message.as_deref(), assumed);
        status
    }

    /// For a line that has no evaluation.
    pub fn because(&mut self, status: Status, message: &str) -> Status {
        self.write(status, None, Some(message), &[]);
        status
    }

    /// Adds the key `id` to the reply that has been written.
    pub fn add_id(&mut self, id: &RawValue) {
        self.text.truncate(self.text.len() - "}\n".len());
        self.text.extend([",\"id\":", json::line(&id).trim_end(), "}\n"]);
    }

    fn write(
        &mut self,
        status: Status,
        evaluation: Option<&Evaluation>,
        message: Option<&str>,
        assumed: &[String],
    ) {
        let text = &mut self.text;
        text.clear();
        text.push_str("{\"schema\":");
        number(Some(SCHEMA as usize), text);
        text.extend([",\"status\":\"", status.name(), "\",\"distance\":"]);
        number(evaluation.and_then(|it| it.distance().exact()), text);
        text.push_str(",\"next\":{");
        if let Some(evaluation) = evaluation.filter(|_| self.has_distances) {
            for (name, distance) in evaluation.next().filter(|next| next.1 != Distance::Open) {
                key(name, text);
                number(distance.exact(), text);
            }
        }
        text.push_str("},\"solvable\":");
        text.push_str(evaluation.and_then(Evaluation::solvable).map_or("null", boolean));
        text.push_str(",\"safe\":{");
        if let Some(evaluation) = evaluation {
            for (name, is_safe) in evaluation.safe().filter_map(|it| Some((it.0, it.1?))) {
                key(name, text);
                text.push_str(boolean(is_safe));
            }
        }
        if message.is_none() && assumed.is_empty() {
            return text.push_str("},\"message\":null,\"assumed\":[]}\n");
        }
        let (message, assumed) = (json::line(&message), json::line(&assumed));
        text.extend(["},\"message\":", message.trim_end()]);
        text.extend([",\"assumed\":", assumed.trim_end(), "}\n"]);
    }
}

/// The name of a move has letters, digits and a colon, which need no escaping.
fn key(name: &str, text: &mut String) {
    text.extend([if text.ends_with('{') { "\"" } else { ",\"" }, name, "\":"]);
}

fn boolean(value: bool) -> &'static str {
    if value { "true" } else { "false" }
}

fn number(value: Option<usize>, text: &mut String) {
    let mut digits = itoa::Buffer::new();
    text.push_str(value.map_or("null", |value| digits.format(value)));
}
