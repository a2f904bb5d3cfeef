//! A reflection of the board that maps each class, with its goals, onto a class of the same size.
//!
//! It then maps moves to moves and solved positions to solved ones, so a position is exactly as far
//! from being solved as its image, and a search needs only one of the two.

use super::class::Class;
use super::geometry::{Geometry, NOWHERE, Placement};
use super::packing::Packing;
use crate::grid::Point;

pub struct Mirror {
    images: Vec<Placement>,
    /// For each slot, the corresponding slot of the class that its class is mapped onto.
    twins: Vec<usize>,
    /// The slots that are not the first of their class, each with that first one.
    followers: Vec<(usize, usize)>,
}

impl Mirror {
    /// Tries the left-right reflection, and then the top-bottom one.
    pub fn find(geometry: &Geometry, classes: &[Class]) -> Option<Self> {
        let mut domains: Vec<_> = classes.iter().map(|class| class.domain).collect();
        domains.sort_unstable();
        domains.dedup();
        let placements =
            || domains.iter().flat_map(|&domain| geometry.domains[domain].placements.clone());
        let ends = |coordinate: fn(Point) -> usize| {
            let all =
                || placements().flat_map(|placement| geometry.points_of(placement)).map(coordinate);
            Some(all().min()? + all().max()?)
        };
        let (rows, columns) = (ends(|at| at.row)?, ends(|at| at.column)?);
        let flips: [&dyn Fn(Point) -> Point; 2] =
            [&|at| Point { column: columns - at.column, ..at }, &|at| Point {
                row: rows - at.row,
                ..at
            }];
        flips.into_iter().find_map(|flip| Self::of(geometry, classes, &domains, flip))
    }

    fn of(
        geometry: &Geometry,
        classes: &[Class],
        domains: &[usize],
        flip: &dyn Fn(Point) -> Point,
    ) -> Option<Self> {
        let mut images = vec![NOWHERE; geometry.placements.len()];
        let mut cells = Vec::new();
        for &domain in domains {
            let placements = &geometry.domains[domain].placements;
            let mut maps_onto = |&other: &usize| {
                placements.clone().all(|placement| {
                    cells.clear();
                    cells.extend(geometry.points_of(placement).map(flip));
                    cells.sort_unstable();
                    images[placement as usize] =
                        geometry.placement_covering(other, &cells).unwrap_or(NOWHERE);
                    images[placement as usize] != NOWHERE
                })
            };
            let is_as_long =
                |&&other: &&usize| geometry.domains[other].placements.len() == placements.len();
            domains.iter().filter(is_as_long).find(|other| maps_onto(other))?;
        }

        let (mut twins, mut followers) = (Vec::new(), Vec::new());
        for class in classes {
            let domain = geometry
                .domain_of(images[geometry.domains[class.domain].placements.start as usize]);
            let mut goals: Vec<_> = class.goals.iter().map(|&goal| images[goal as usize]).collect();
            goals.sort_unstable();
            let twin = classes.iter().find(|other| {
                other.domain == domain
                    && other.goals == goals
                    && other.slots.len() == class.slots.len()
            })?;
            twins.extend(twin.slots.clone());
            followers.extend(class.slots.clone().skip(1).map(|slot| (slot, class.slots.start)));
        }
        // Two domains can cover the same placements, and must not both map onto one.
        let is_own_inverse = (0..twins.len()).all(|slot| twins[twins[slot]] == slot);
        is_own_inverse.then_some(Self { images, twins, followers })
    }

    #[inline]
    pub fn image(&self, placement: Placement) -> Placement {
        self.images[placement as usize]
    }

    /// A slot of the class that is the image of the class of `slot`.
    #[inline]
    pub fn twin(&self, slot: usize) -> usize {
        self.twins[slot]
    }

    /// The slot of `image` that has the image of the piece which is in `slot`, on `placement`.
    #[inline]
    pub fn slot_in(
        &self,
        packing: &Packing,
        image: &[Placement],
        slot: usize,
        placement: Placement,
    ) -> usize {
        let (class, wanted) = (packing.class_slots(self.twin(slot)), self.image(placement));
        class.start + image[class].iter().filter(|&&it| it < wanted).count()
    }

    /// The two may both leave out the last classes.
    #[inline]
    pub fn reflect(&self, position: &[Placement], image: &mut [Placement]) {
        for (&placement, &twin) in position.iter().zip(&self.twins) {
            image[twin] = self.image(placement);
        }
        // An insertion sort of each class, as a reflection leaves the rows in order.
        for &(mut slot, first) in self.followers.iter().take_while(|it| it.0 < position.len()) {
            let placement = image[slot];
            while slot > first && image[slot - 1] > placement {
                image[slot] = image[slot - 1];
                slot -= 1;
            }
            image[slot] = placement;
        }
    }
}
