//! The picture of the part of a level that is in view. It is kept until the game moves on, so that a frame of an
//! animation only copies it, and its ground is kept for longer still.

mod figures;
pub mod ground;
pub mod light;
pub mod paints;
pub mod picture;
mod plan;
pub mod window;
