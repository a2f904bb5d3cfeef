//! Replays a game of Sokoban. If it is lost, says why and undoes moves. Then finishes it with hints.
//!
//! `cargo run --release --example coach RRR`

use std::error::Error;
use std::time::Duration;

use sokoban_klotski::{Limits, Outcome, Sokoban, SokobanOptions, Solver};

const LEVEL: &str = "\
#######
#@$ . #
# $ . #
#     #
#######";

fn main() -> Result<(), Box<dyn Error>> {
    let level: Sokoban = LEVEL.parse()?;
    let mut played = Sokoban::parse_moves(&std::env::args().nth(1).unwrap_or_default())?;
    let solver = Solver::new(&Limits::default().time(Duration::from_secs(10)));
    let options = SokobanOptions::default();

    loop {
        let now = level.after(&played)?;
        println!("{now}");
        if now.is_solved() {
            return Ok(());
        }
        let attempt = solver.attempt();
        let report = level.hint(&played, &options, &attempt)?;
        match (report.outcome, report.reason) {
            (Outcome::Solved(rest), _) => {
                let line = rest.first_line();
                println!("{} pushes to go. Play {line:?}.\n", rest.pushes());
                played.extend(line);
            }
            (_, Some(reason)) => {
                let point = level.last_solvable(&played, &attempt)?;
                let last = point.solvable_after.ok_or("no way back was found")?;
                println!("Lost: {reason}. Go back to move {last}.\n");
                played.truncate(last);
            }
            _ => return Err("the search gave up".into()),
        }
    }
}
