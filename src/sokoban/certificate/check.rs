//! Checks a certificate's solution, and that its parts add up to its bound.
//!
//! Every push costs 1 in the first part. This is cost partitioning: each part passes some of each
//! push's cost on to the next, and proves a lower bound under the costs that it keeps.

use super::floor::FloorGraph;
use super::lone_box::{Components, Cost, live_squares};
use super::part::{Header, Part};
use super::text::{self, Fault, Line, Lines};
use crate::grid::Direction;
use crate::search::control::{Meter, Work};
use crate::sokoban::level::Level;
use crate::sokoban::rules::Solution;

const MAX_SQUARES: usize = 2048;

/// What an accepted certificate shows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Certified {
    /// No solution has fewer pushes.
    pub lower_bound: usize,
    /// The certificate's own solution, replayed. It has the fewest pushes if it meets the bound.
    pub solution: Option<Solution>,
}

/// What a certificate says of itself, before its argument is checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CertificateClaim {
    /// The pushes that it claims to be needed.
    pub lower_bound: usize,
    /// The pushes of its solution, which has been replayed.
    pub solution_pushes: Option<usize>,
}

pub fn claim(level: &Level, text: &str) -> Result<CertificateClaim, Fault> {
    let (Certified { lower_bound, solution }, ..) = open(level, text)?;
    Ok(CertificateClaim { lower_bound, solution_pushes: solution.as_ref().map(Solution::pushes) })
}

/// What is claimed, the line that has the bound, and the lines of the argument.
fn open<'a>(level: &Level, text: &'a str) -> Result<(Certified, Line<'a>, Lines<'a>), Fault> {
    let mut lines = text::open(text, level)?;
    let (solution, line) = (replay(level, lines.require()?)?, lines.require()?);
    let lower_bound = line.number(line.value("bound")?)? as usize;
    Ok((Certified { lower_bound, solution }, line, lines))
}

pub fn check(level: &Level, text: &str, meter: &mut Meter) -> Result<Certified, Fault> {
    let (claimed, bound_line, mut lines) = open(level, text)?;
    let floor = &FloorGraph::of(level);
    if floor.size() > MAX_SQUARES {
        return Err(Fault::TooLarge(MAX_SQUARES));
    }
    let _lease = meter.memory().lease(floor.size().pow(2))?;
    meter.spend(40 * floor.size().pow(2) as Work)?;
    let components = &Components::of(floor);
    let live = &live_squares(floor, components);

    let (mut costs, mut shown) = (vec![1; floor.pushes()], 0);
    while !lines.is_at_end() {
        meter.spend(2000 * floor.size() as Work)?;
        let header = Header::read(&mut lines, floor)?;
        let mut part = Part::new(floor, components, live, &costs, &header, meter)?;
        part.check(lines.lemmas(), meter)?;
        shown += header.adds;
        costs = header.leaves;
    }

    // A push changes the chequerboard colour under one box, so all solutions share a parity.
    let points = floor.boxes.iter().chain(&floor.goals).map(|&square| floor.points[square]);
    let colours = points.map(|point| point.row + point.column).sum::<usize>() as Cost;
    let bound = claimed.lower_bound as Cost;
    if shown + (shown + colours) % 2 < bound {
        return Err(bound_line.fault(format!("the parts do not add up to {bound} pushes")));
    }
    Ok(claimed)
}

fn replay(level: &Level, line: Line) -> Result<Option<Solution>, Fault> {
    let letters = match line.value("solution")? {
        "-" => return Ok(None),
        "()" => "",
        letters => letters,
    };
    let moves: Option<Vec<_>> = letters.chars().map(Direction::from_letter).collect();
    let moves =
        moves.ok_or_else(|| line.fault("the solution has to be the letters l, u, r and d"))?;
    level.check(&moves).map(Some).map_err(|rejection| line.fault(rejection))
}
