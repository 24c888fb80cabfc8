//! The picture of the part of a level that is in view. It is kept until the game moves on, so that a frame of an
//! animation only copies it, and its ground is kept for longer still.

pub mod ground;
mod interior;
pub mod light;
mod monsters;
pub mod paints;
pub mod picture;
pub mod window;
