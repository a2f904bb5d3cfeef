//! Learns the weights by which beam search ranks positions of numbered tiles.
//!
//! ```sh
//! cargo run --release --example train_tiles -- 24000 src/klotski/tiles/beam/weights.bin
//! ```
//!
//! It starts from the Manhattan and squared distances, and solves that many random boards with the
//! weights so far. In each layer of a beam one position turns out to lead to the solution. The loss
//! is the cross-entropy of that one under the softmax of the layer's scores, and Adam descends it.

use std::collections::HashMap;

use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sokoban_klotski::Direction;
use sokoban_klotski::internal::klotski::tiles::beam::features::{
    self, CODES, Code, FEATURES, FIRST_PAIR, MANHATTAN, PAIRS, REACH, SQUARED, Space,
};
use sokoban_klotski::internal::klotski::tiles::beam::{Beam, Model, Node};
use sokoban_klotski::internal::klotski::tiles::{Offset, Puzzle};
use sokoban_klotski::internal::search::control::Control;

/// The score that stands for a factor of e in probability.
const UNIT: f32 = 256.0;
/// For each half of the boards. Narrow beams learn cheaply, and wide ones then find better paths.
const WIDTHS: [usize; 2] = [256, 2048];
const BOARDS_PER_UPDATE: usize = 4;
/// One layer in this many is learned from, since neighbouring layers say much the same.
const LAYER_STRIDE: usize = 2;
const LEARNING_RATE: f32 = 0.015;
const SIDES: [usize; 16] = [2, 3, 4, 5, 5, 5, 6, 6, 6, 7, 7, 7, 8, 8, 9, 11];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, boards, file] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: train_tiles BOARDS FILE".into());
    };
    let updates = boards.parse::<usize>()? / BOARDS_PER_UPDATE;
    let (mut random, mut parameters) = (ChaCha8Rng::seed_from_u64(1), Parameters::new());
    let (mut steps, mut manhattan) = (0, 0);
    for update in 1..=updates {
        let (model, mut gradient) = (Model::new(parameters.weights()), vec![0.0; FEATURES]);
        for _ in 0..BOARDS_PER_UPDATE {
            let puzzle = random_puzzle(&mut random);
            let layers = search(&model, &puzzle, WIDTHS[usize::from(2 * update >= updates)])?;
            add_gradient(&puzzle, &layers, &mut gradient, &mut random);
            (steps, manhattan) = (steps + layers.len() - 1, manhattan + puzzle.manhattan());
        }
        parameters.descend(&gradient, LEARNING_RATE * (1.0 - update as f32 / updates as f32));
        if update % updates.div_ceil(10) == 0 {
            println!("{:.3} steps for each of Manhattan", steps as f64 / f64::from(manhattan));
            (steps, manhattan) = (0, 0);
        }
    }
    let bytes: Vec<_> = parameters.weights().into_iter().flat_map(i16::to_le_bytes).collect();
    Ok(std::fs::write(file, bytes)?)
}

/// When part of a solution is solved again, the tiles are near their homes, as they are after a
/// random walk, and the blank does not belong in a corner.
fn random_puzzle(random: &mut impl Rng) -> Puzzle {
    let [width, height] = [(); 2].map(|()| *SIDES.choose(random).expect("there are sides"));
    let last = width * height - 1;
    let blank_home = if random.random_bool(0.5) { last } else { random.random_range(0..=last) };
    let mut puzzle = Puzzle::solved(width, height, blank_home);
    if random.random_bool(0.5) {
        return puzzle.shuffled(random);
    }
    for _ in 0..puzzle.cells() * random.random_range(4..60) {
        let direction = *Direction::ALL.choose(random).expect("there are directions");
        if puzzle.neighbour(puzzle.blank, direction).is_some() {
            puzzle.move_blank(direction);
        }
    }
    puzzle
}

/// Every layer of a beam, up to the goal if that is reached in reasonable time.
fn search(
    model: &Model,
    puzzle: &Puzzle,
    width: usize,
) -> Result<Vec<Vec<Node>>, Box<dyn std::error::Error>> {
    let control = Control::unlimited();
    let meter = &mut control.meter();
    let mut beam = Beam::new(model, puzzle, width, usize::MAX, 1, meter)?;
    let mut layers = Vec::new();
    while !beam.layer().is_empty() && layers.len() < 2 * puzzle.manhattan() as usize + 100 {
        layers.push(beam.layer().to_vec());
        if beam.solved().is_some() {
            break;
        }
        beam.advance(meter)?;
    }
    Ok(layers)
}

/// For a layer, the gradient is the features of the winner less their mean under the softmax. One
/// rival, drawn from the softmax, stands for that mean.
fn add_gradient(start: &Puzzle, layers: &[Vec<Node>], gradient: &mut [f32], random: &mut impl Rng) {
    let last = &layers[layers.len() - 1];
    let mut winners = vec![(0..last.len()).min_by_key(|&it| last[it].rank).unwrap_or(0)];
    for layer in layers[1..].iter().rev() {
        winners.push(layer[winners[winners.len() - 1]].parent as usize);
    }
    winners.reverse();

    let mut winner = start.clone();
    for (depth, layer) in layers.iter().enumerate().skip(1) {
        winner.move_blank(layer[winners[depth]].direction);
        if random.random_range(0..LAYER_STRIDE) > 0 {
            continue;
        }
        let least = layer.iter().map(|it| it.rank).min().unwrap_or(0);
        let odds = layer.iter().map(|it| ((least - it.rank) as f32 / UNIT).exp());
        let mut place = WeightedIndex::new(odds).expect("the best has odds of 1").sample(random);
        // The rival is reached by way of the last position that the two paths share.
        let (mut rival, mut way_down, mut fork) = (winner.clone(), Vec::new(), depth);
        while place != winners[fork] {
            rival.move_blank(layers[fork][winners[fork]].direction.opposite());
            way_down.push(layers[fork][place].direction);
            (place, fork) = (layers[fork][place].parent as usize, fork - 1);
        }
        way_down.into_iter().rev().for_each(|direction| rival.move_blank(direction));
        features::of_position(&winner, |feature, value| gradient[feature] += value as f32);
        features::of_position(&rival, |feature, value| gradient[feature] -= value as f32);
    }
}

/// A weight is a sum of parameters. That of a pair shares them with its mirror images, and has one
/// for each of several coarser views of the pair, so that rare pairs learn from common ones.
struct Parameters {
    all: Vec<Parameter>,
    /// A feature, and a parameter that is part of its weight.
    links: Vec<(usize, usize)>,
    updates: i32,
}

#[derive(Clone, Copy, Default)]
struct Parameter {
    value: f32,
    /// Its share of the learning rate.
    rate: f32,
    /// Adam's running means of the gradient and of its square.
    mean: f32,
    square: f32,
}

impl Parameters {
    fn new() -> Self {
        let mut all = vec![Parameter { rate: 1.0, ..Parameter::default() }; FIRST_PAIR];
        all[MANHATTAN].value = 0.5;
        all[SQUARED] = Parameter { value: 0.2, rate: 0.2, ..Parameter::default() };
        let mut links: Vec<_> = (0..FIRST_PAIR).map(|it| (it, it)).collect();
        let mut places = HashMap::new();
        for index in 0..FEATURES - FIRST_PAIR {
            let (space, offset) = PAIRS[index / CODES / CODES];
            let codes = [index / CODES % CODES, index % CODES].map(|it| it as Code);
            for reach in 1..=REACH {
                let place = places.entry(view(space, offset, codes, reach)).or_insert_with(|| {
                    all.push(Parameter { rate: 0.3, ..Parameter::default() });
                    all.len() - 1
                });
                links.push((FIRST_PAIR + index, *place));
            }
        }
        Self { all, links, updates: 0 }
    }

    fn weights(&self) -> Vec<i16> {
        let mut sums = vec![0.0; FEATURES];
        self.links.iter().for_each(|&(feature, place)| sums[feature] += self.all[place].value);
        sums.into_iter().map(|sum| (sum * UNIT).round() as i16).collect()
    }

    fn descend(&mut self, gradient: &[f32], rate: f32) {
        const DECAYS: [f32; 2] = [0.8, 0.99];
        let mut slopes = vec![0.0; self.all.len()];
        self.links.iter().for_each(|&(feature, place)| slopes[place] += gradient[feature]);
        self.updates += 1;
        let warmed = 1.0 - DECAYS[1].powi(self.updates);
        for (it, slope) in self.all.iter_mut().zip(slopes) {
            it.mean += (1.0 - DECAYS[0]) * (slope - it.mean);
            it.square += (1.0 - DECAYS[1]) * (slope * slope - it.square);
            it.value -= rate * it.rate * it.mean / ((it.square / warmed).sqrt() + 1.0);
        }
    }
}

/// A pair with its displacements clamped to `reach`, in the least of its symmetric forms.
fn view(
    space: Space,
    offset: Offset,
    codes: [Code; 2],
    reach: i32,
) -> (Space, i32, (Offset, [Code; 2])) {
    let form = |symmetry: u8| {
        let sign = |bit: u8| if symmetry & bit == 0 { 1 } else { -1 };
        let image = |[x, y]: Offset| match symmetry & 4 {
            0 => [sign(1) * x, sign(2) * y],
            _ => [sign(2) * y, sign(1) * x],
        };
        let clamped = |way| features::code(image(way).map(|it| it.clamp(-reach, reach)));
        let [own, other] = codes.map(|it| features::displacement(it).map_or(it, clamped));
        (
            image(offset).map(|it| sign(8) * it),
            if sign(8) > 0 { [own, other] } else { [other, own] },
        )
    };
    (space, reach, (0..16).map(form).min().expect("there are symmetries"))
}
