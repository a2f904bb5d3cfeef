//! Feature-space search over macro moves: one loop, and the guides that give it a purpose.

pub mod aim;
mod cells;
pub mod guide;
pub mod hotspots;
pub mod loosen;
pub mod macros;
pub mod pack;
pub mod plan;
pub mod rooms;
pub mod search;
pub mod temper;
pub mod unpack;
mod wear;
