//! Certificates that are written pass and are true, and no change to one makes a false one pass.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sokoban_klotski::internal::search::control::{Control, MILLISECOND};
use sokoban_klotski::internal::sokoban::board::frame::floor_of;
use sokoban_klotski::internal::sokoban::certificate::{Fault, check, checksum_line, level_line};
use sokoban_klotski::internal::sokoban::{
    Algorithm, Level, Metric, Options, Params, certify, solve,
};
use sokoban_klotski::{Direction, Sokoban};

use crate::random::{SAMPLES, draw};
use crate::reverse_play::LARGE;

fn accepted_bound(level: &Level, body: &str) -> Result<usize, Fault> {
    let text = format!("{body}\n{}\n", checksum_line(body));
    check(level, &text, &mut Control::unlimited().meter()).map(|it| it.lower_bound)
}

/// A certificate for `optimum`, without its checksum.
fn body(level: &Level, optimum: usize) -> String {
    let made = certify(level, None, optimum as u32, &Params::default(), &Control::unlimited());
    let made = made.unwrap();
    assert_eq!(made.lower_bound, optimum, "{level}");
    made.text.trim_end().rsplit_once('\n').unwrap().0.to_owned()
}

/// Solvable positions from all over each sample's space, as levels with their optima.
fn positions() -> impl Iterator<Item = (Level, usize)> {
    SAMPLES.iter().flat_map(|(level, space)| {
        let costs = space.states.iter().zip(space.costs_to_finish(Metric::Pushes));
        let solvable: Vec<_> = costs.filter_map(|(state, cost)| Some((state, cost?))).collect();
        let step = solvable.len() / 12 + 1;
        solvable.into_iter().rev().step_by(step).map(|(state, cost)| {
            let (floor, boxes): (Vec<_>, Vec<_>) =
                (floor_of(level).collect(), state.boxes.iter().copied().collect());
            let size = (level.height(), level.width());
            (draw(size, &floor, level.goals(), &boxes, state.player).unwrap(), cost as usize)
        })
    })
}

/// Crowded at both ends, so that their bounds take two stages.
fn crowded() -> impl Iterator<Item = (Level, usize)> {
    let levels = [
        "14#|#-#---##---#-#|#-#-$--#-.#--#|#-@--##-#.--##|#--$$$---.-###|#--#---#.----#|##----##-#---#|14#",
        "14#|#----#-#----##|#--$---#..-#-#|###--$---.---#|#--#-$-#.-####|#-@-$-#------#|#------#-----#|14#",
        "14#|#-#----#---###|#------#---###|#--$--#-.#---#|#-##$$--..---#|##-@-$-#.-#--#|#------#-----#|14#",
    ];
    levels.into_iter().map(|text| {
        let level = Level::from(text.parse::<Sokoban>().unwrap());
        let options = Options { algorithm: Algorithm::Bidirectional, ..Options::default() };
        let pushes = solve(&level, &options, &Control::unlimited()).solution().unwrap().pushes();
        (level, pushes)
    })
}

/// Raises the bound, and what one part adds, by 2.
fn overclaim(body: &str, optimum: usize) -> String {
    let mut lines: Vec<_> = body.lines().map(str::to_owned).collect();
    lines[3] = format!("bound {}", optimum + 2);
    if let Some((part, adds)) = lines.get(4).and_then(|line| line.rsplit_once(' ')) {
        lines[4] = format!("{part} {}", adds.parse::<usize>().unwrap() + 2);
    }
    lines.join("\n")
}

/// Changes a number, drops a line, or makes every lemma claim more.
fn tamper(body: &str, random: &mut ChaCha8Rng) -> String {
    let mut lines: Vec<_> = body.lines().map(str::to_owned).collect();
    let place = random.random_range(4..lines.len().max(5)).min(lines.len() - 1);
    match random.random_range(0..8) {
        0 if place > 7 => drop(lines.remove(place)),
        1 | 2 => lines.iter_mut().for_each(|line| {
            if let Some((penalty, rest)) =
                line.strip_prefix("lemma ").and_then(|it| it.split_once(' '))
            {
                *line = format!(
                    "lemma {} {rest}",
                    penalty.parse().map_or(u32::MAX, |it: u32| it.saturating_add(2))
                );
            }
        }),
        _ => {
            let digits: Vec<_> =
                lines[place].match_indices(char::is_numeric).map(|it| it.0).collect();
            if let Some(&at) = digits.get(random.random_range(0..digits.len().max(1))) {
                lines[place].replace_range(at..=at, &random.random_range(0..10).to_string());
            }
        }
    }
    lines.join("\n")
}

#[test]
fn every_optimum_gets_a_certificate_and_no_forgery_passes_it() {
    let (random, mut lemmas, mut refuted) = (&mut ChaCha8Rng::seed_from_u64(1), 0, 0);
    let mut in_stages = 0;
    for (level, optimum) in positions().chain(crowded()) {
        let (body, level) = (body(&level, optimum), &level);
        assert_eq!(accepted_bound(level, &body), Ok(optimum));
        in_stages += usize::from(body.matches("\npart ").count() > 1);
        lemmas += body.matches("\nlemma ").count();
        for _ in 0..if body.contains("lemma") { 20 } else { 1 } {
            let mut forged = overclaim(&body, optimum);
            for _ in 0..4 {
                match accepted_bound(level, &forged) {
                    Ok(bound) => assert!(bound <= optimum, "{forged}"),
                    Err(fault) => {
                        refuted += usize::from(fault.to_string().contains("nothing covers"))
                    }
                }
                forged = tamper(&forged, random);
            }
        }
    }
    assert!(lemmas > 80 && refuted > 200 && in_stages > 0, "{lemmas}, {refuted}, {in_stages}");
}

#[test]
fn a_toll_cannot_be_used_in_two_parts() {
    for (level, optimum) in crowded() {
        let body = body(&level, optimum);
        let leaves = body.lines().find(|line| line.starts_with("leaves")).unwrap();
        let count = leaves.split(',').count();
        let greedy = body.replacen(leaves, &format!("leaves {}", vec!["2"; count].join(",")), 1);
        assert!(accepted_bound(&level, &greedy).unwrap_err().to_string().contains("more is left"));
        let first = body.split("\npart ").nth(1).unwrap().replacen(leaves, "leaves -", 1);
        let twice =
            format!("{}\npart {first}\npart {first}", body.split("\npart ").next().unwrap());
        assert!(accepted_bound(&level, &twice).is_err(), "{twice}");
    }
}

#[test]
fn a_proof_does_not_carry_over_to_a_level_that_is_easier() {
    let mut tried = 0;
    for (level, space) in SAMPLES.iter() {
        let costs = space.costs_to_finish(Metric::Pushes);
        let Some(optimum) = costs[0].map(|it| it as usize) else { continue };
        let body = body(level, optimum);
        for direction in Direction::ALL {
            let Ok(easier) = level.after(&[direction]) else { continue };
            let state = crate::naive::State::of(&easier);
            let cost = space.states.iter().position(|it| *it == state).and_then(|it| costs[it]);
            if cost.is_some_and(|cost| (cost as usize) < optimum) {
                assert_eq!(accepted_bound(&easier, &body), Err(Fault::OtherLevel));
                let moved = body.replace(&level_line(level), &level_line(&easier));
                assert!(
                    matches!(accepted_bound(&easier, &moved), Err(Fault::At { .. })),
                    "{moved}"
                );
                tried += 1;
            }
        }
    }
    assert!(tried > 10, "{tried}");
}

#[test]
fn no_certificate_of_a_large_level_contradicts_its_known_solution() {
    let mut with_lemmas = 0;
    for (level, known) in LARGE.iter() {
        let control = Control::unlimited().with_work_budget(60 * MILLISECOND);
        let too_many = known.pushes() as u32 + 2;
        if let Ok(made) = certify(level, Some(known), too_many, &Params::default(), &control) {
            assert!(made.lower_bound <= known.pushes(), "{level}");
            with_lemmas += usize::from(made.text.contains("\nlemma "));
        }
    }
    assert!(with_lemmas > 0, "{with_lemmas}");
}
