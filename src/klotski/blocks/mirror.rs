//! A reflection of the board that maps each class, with its goals, onto a class of the same size.
//!
//! It then maps moves to moves and solved positions to solved ones, so a position is exactly as far
//! from being solved as its image, and a search needs only one of the two.

use super::atlas::{Atlas, NOWHERE, Spot};
use super::board::Class;
use crate::grid::Point;

pub struct Mirror {
    images: Vec<Spot>,
    /// For each slot, its counterpart in the class that is the image of its own.
    twins: Vec<usize>,
    /// The slots that are not the first of their class, each with that first one.
    followers: Vec<(usize, usize)>,
}

impl Mirror {
    /// Tries left for right, and then top for bottom.
    pub fn find(atlas: &Atlas, classes: &[Class]) -> Option<Self> {
        let mut tracks: Vec<_> = classes.iter().map(|class| class.track).collect();
        tracks.sort_unstable();
        tracks.dedup();
        let spots = || tracks.iter().flat_map(|&track| atlas.tracks[track].spots.clone());
        let ends = |coordinate: fn(Point) -> usize| {
            let all = || spots().flat_map(|spot| atlas.points_of(spot)).map(coordinate);
            Some(all().min()? + all().max()?)
        };
        let (rows, columns) = (ends(|at| at.row)?, ends(|at| at.column)?);
        let flips: [&dyn Fn(Point) -> Point; 2] =
            [&|at| Point { column: columns - at.column, ..at }, &|at| Point {
                row: rows - at.row,
                ..at
            }];
        flips.into_iter().find_map(|flip| Self::of(atlas, classes, &tracks, flip))
    }

    fn of(
        atlas: &Atlas,
        classes: &[Class],
        tracks: &[usize],
        flip: &dyn Fn(Point) -> Point,
    ) -> Option<Self> {
        let mut images = vec![NOWHERE; atlas.spots.len()];
        let mut cells = Vec::new();
        for &track in tracks {
            let spots = &atlas.tracks[track].spots;
            let mut maps_onto = |&other: &usize| {
                spots.clone().all(|spot| {
                    cells.clear();
                    cells.extend(atlas.points_of(spot).map(flip));
                    cells.sort_unstable();
                    images[spot as usize] = atlas.spot_covering(other, &cells).unwrap_or(NOWHERE);
                    images[spot as usize] != NOWHERE
                })
            };
            let is_as_long = |&&other: &&usize| atlas.tracks[other].spots.len() == spots.len();
            tracks.iter().filter(is_as_long).find(|other| maps_onto(other))?;
        }

        let (mut twins, mut followers) = (Vec::new(), Vec::new());
        for class in classes {
            let track = atlas.track_of(images[atlas.tracks[class.track].spots.start as usize]);
            let mut goals: Vec<_> = class.goals.iter().map(|&goal| images[goal as usize]).collect();
            goals.sort_unstable();
            let twin = classes.iter().find(|other| {
                other.track == track
                    && other.goals == goals
                    && other.slots.len() == class.slots.len()
            })?;
            twins.extend(twin.slots.clone());
            followers.extend(class.slots.clone().skip(1).map(|slot| (slot, class.slots.start)));
        }
        // Two tracks can cover the same spots, and must not both map onto one.
        let is_own_inverse = (0..twins.len()).all(|slot| twins[twins[slot]] == slot);
        is_own_inverse.then_some(Self { images, twins, followers })
    }

    #[inline]
    pub fn image(&self, spot: Spot) -> Spot {
        self.images[spot as usize]
    }

    /// A slot of the class that is the image of the class of `slot`.
    #[inline]
    pub fn twin(&self, slot: usize) -> usize {
        self.twins[slot]
    }

    #[inline]
    pub fn reflect(&self, position: &[Spot], image: &mut [Spot]) {
        for (&spot, &twin) in position.iter().zip(&self.twins) {
            image[twin] = self.image(spot);
        }
        // An insertion sort of each class, as a reflection leaves the rows in order.
        for &(mut slot, first) in &self.followers {
            let spot = image[slot];
            while slot > first && image[slot - 1] > spot {
                image[slot] = image[slot - 1];
                slot -= 1;
            }
            image[slot] = spot;
        }
    }
}
