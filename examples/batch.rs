//! Proves the fewest pushes for each level of a file, on two threads under one memory budget.
//!
//! `cargo run --release --example batch levels/sokoban/dense.xsb`

use std::error::Error;
use std::time::Duration;

use sokoban_klotski::{Limits, Outcome, Sokoban, SokobanMetric, SokobanOptions, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("give a file of Sokoban levels")?;
    let levels = Sokoban::parse_all(&std::fs::read_to_string(path)?)?;
    let levels: Vec<Sokoban> = levels.into_iter().collect::<Result<_, _>>()?;

    let limits = Limits::default().time(Duration::from_secs(10)).memory(1 << 30).threads(2);
    let options = SokobanOptions::default().shortest(SokobanMetric::Pushes);
    let reports = Solver::new(&limits)
        .solve_all(&levels, |level, attempt| level.solve_with(&options, &attempt));

    for (number, report) in (1..).zip(reports) {
        match report.outcome {
            Outcome::Solved(solution) => println!("{number}: {} pushes, proved", solution.pushes()),
            Outcome::Limit { stop, lower_bound, .. } => {
                println!("{number}: {stop}; {lower_bound} pushes or more")
            }
            _ => println!("{number}: unsolvable: {}", report.note.unwrap_or_default()),
        }
    }
    Ok(())
}
