//! Sliding blocks for the [generator](crate::search::generate).

mod candidate;
mod extras;
mod farthest;
mod huarong;
mod maker;
mod rush_hour;
mod tiles;
mod traffic;
mod vehicle;

pub use maker::{Kind, LayoutMaker};
