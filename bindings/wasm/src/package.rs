//! The calls of the npm package.
//!
//! Each result is sent as an event, so that a failure loses none of those before it. Evaluations are
//! too many for that, and are the reply.

use std::cell::RefCell;
use std::io;
use std::time::Duration;

use serde::Deserialize;
use sokoban_klotski::page::{Refusal, parse};
use sokoban_klotski::task::{
    Arguments, Call, Host, Input, LineEvaluator, Puzzle, SeriesCall, SeriesTask, sokoban,
};
use sokoban_klotski::{Encoding, Solver, decode};

use crate::host::{Message, memory_bytes, send};

#[derive(Deserialize)]
struct Head {
    call: String,
    settings: Settings,
    /// Without it, the text has to hold one puzzle.
    part: Option<Part>,
}

#[derive(Clone, PartialEq, Deserialize)]
struct Settings {
    kind: Kind,
    options: Vec<(String, String)>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Sokoban,
    Klotski,
}

/// Every `step`th puzzle of a text, from the one at `level`.
#[derive(Clone, Copy, Deserialize)]
struct Part {
    level: usize,
    step: usize,
}

struct Instance;

impl Host for Instance {
    fn peak_memory(&self, _: Duration) -> usize {
        memory_bytes()
    }
}

thread_local! {
    /// Its tables serve the next call too, if that has the same settings.
    static EVALUATOR: RefCell<Option<(Settings, LineEvaluator)>> = const { RefCell::new(None) };
}

pub fn answer(head: &[u8], body: &[u8], solver: &Solver) -> Result<Vec<u8>, Refusal> {
    let Head { call, settings, part } = parse(head)?;
    // Evaluators and generators make solvers of their own.
    let memory = ("memoryLimit".to_owned(), solver.memory().limit().to_string());
    let arguments = Arguments::new(settings.options.iter().cloned().chain([memory]));
    match (call.as_str(), settings.kind) {
        ("evaluate", _) => return evaluate(settings, arguments, &parse::<Vec<_>>(body)?),
        ("generate", Kind::Sokoban) => generate(SeriesCall::sokoban(arguments))?,
        ("generate", Kind::Klotski) => generate(SeriesCall::klotski(arguments))?,
        (command, kind) => run(command, kind, arguments, body, part, solver)?,
    }
    Ok(Vec::new())
}

fn run(
    command: &str,
    kind: Kind,
    mut arguments: Arguments,
    bytes: &[u8],
    part: Option<Part>,
    solver: &Solver,
) -> Result<(), Refusal> {
    let by_label = |label: &str| Encoding::for_label(label.as_bytes()).ok_or("it is no encoding");
    let encoding = arguments.take("encoding", by_label).map_err(Refusal::invalid)?;
    let text = decode(bytes, encoding).and_then(io::read_to_string).map_err(Refusal::invalid)?;
    if kind == Kind::Sokoban {
        let legend = arguments.legend().map_err(Refusal::invalid)?;
        let call = Call::sokoban(command, arguments).map_err(Refusal::invalid)?;
        return run_on(
            &call,
            &sokoban::read(&text, legend).map_err(Refusal::invalid)?,
            part,
            solver,
        );
    }
    let reader = arguments.klotski_reader().map_err(Refusal::invalid)?;
    let call = Call::klotski(command, arguments).map_err(Refusal::invalid)?;
    let mut layouts = reader.read(&text);
    if layouts.len() <= 1 {
        // It may be the name of a built-in layout.
        layouts = vec![reader.read_argument(&text)];
    }
    run_on(&call, &layouts, part, solver)
}

fn run_on<P: Puzzle>(
    call: &Call<P>,
    puzzles: &[P],
    part: Option<Part>,
    solver: &Solver,
) -> Result<(), Refusal> {
    let count = puzzles.len();
    let Some(Part { level, step }) = part.or((count == 1).then_some(Part { level: 1, step: 1 }))
    else {
        let advice = "choose one with the option level, or call solveAll";
        return Err(Refusal::invalid(format!("the text holds {count} puzzles: {advice}")));
    };
    for (level, puzzle) in (1..).zip(puzzles).skip_while(|it| it.0 < level).step_by(step) {
        let input = Input { file: None, level, puzzle };
        for json in call.run(&[input], solver, &Instance, |it| it.json) {
            send(Message::Event, json.as_bytes());
        }
    }
    Ok(())
}

/// Gives a JSON array.
fn evaluate(
    settings: Settings,
    arguments: Arguments,
    positions: &[String],
) -> Result<Vec<u8>, Refusal> {
    let kept = EVALUATOR.take().filter(|(known, _)| *known == settings);
    let evaluator = match (kept, settings.kind) {
        (Some((_, evaluator)), _) => Ok(evaluator),
        (None, Kind::Sokoban) => LineEvaluator::sokoban(arguments, Default::default()),
        (None, Kind::Klotski) => LineEvaluator::klotski(arguments, Default::default()),
    };
    let mut evaluator = evaluator.map_err(Refusal::invalid)?;
    let lines: Vec<_> =
        positions.iter().map(|position| evaluator.json(position).to_owned()).collect();
    EVALUATOR.set(Some((settings, evaluator)));
    Ok(format!("[{}]", lines.join(",")).into_bytes())
}

fn generate<T: SeriesTask>(
    call: Result<SeriesCall<T>, sokoban_klotski::Error>,
) -> Result<(), Refusal> {
    let call = call.map_err(Refusal::invalid)?;
    let series = call.start(call.limits.solver(Default::default())).map_err(Refusal::invalid)?;
    for (place, made) in (1..).zip(series) {
        let made = made.map_err(|shortfall| Refusal::invalid(call.shortfall(&shortfall)))?;
        send(Message::Event, call.json(&made, place, &Instance).as_bytes());
    }
    Ok(())
}
