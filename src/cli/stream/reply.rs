//! One line of JSON. It is formatted by hand, as serialising takes much of a query's time.

use sokoban_klotski::report::json;
use sokoban_klotski::report::{SCHEMA, Status};
use sokoban_klotski::{Distance, Evaluation};

pub fn of_evaluation(evaluation: &Evaluation, assumed: &[String], reply: &mut String) -> Status {
    let status = match (evaluation.stop(), evaluation.distance()) {
        (Some(_), _) => Status::Limit,
        (None, Distance::Lost) => Status::Unsolvable,
        (None, _) => Status::Solved,
    };
    begin(status, evaluation.distance(), reply);
    let mut opening = "\"";
    for (name, distance) in evaluation.next().filter(|next| next.1 != Distance::Open) {
        // Letters, digits and a colon, which need no escaping.
        reply.extend([std::mem::replace(&mut opening, ",\""), name, "\":"]);
        number(distance.exact(), reply);
    }
    end(evaluation.stop().map(|stop| stop.to_string()).as_deref(), assumed, reply);
    status
}

/// For a line that has no evaluation.
pub fn because(status: Status, message: &str, reply: &mut String) -> Status {
    begin(status, Distance::Open, reply);
    end(Some(message), &[], reply);
    status
}

fn begin(status: Status, distance: Distance, reply: &mut String) {
    reply.clear();
    reply.push_str("{\"schema\":");
    number(Some(SCHEMA as usize), reply);
    reply.extend([",\"status\":\"", status.name(), "\",\"distance\":"]);
    number(distance.exact(), reply);
    reply.push_str(",\"next\":{");
}

fn end(message: Option<&str>, assumed: &[String], reply: &mut String) {
    if message.is_none() && assumed.is_empty() {
        return reply.push_str("},\"message\":null,\"assumed\":[]}\n");
    }
    let (message, assumed) = (json::line(&message), json::line(&assumed));
    reply.extend([
        "},\"message\":",
        message.trim_end(),
        ",\"assumed\":",
        assumed.trim_end(),
        "}\n",
    ]);
}

fn number(value: Option<usize>, reply: &mut String) {
    let mut digits = itoa::Buffer::new();
    reply.push_str(value.map_or("null", |value| digits.format(value)));
}
