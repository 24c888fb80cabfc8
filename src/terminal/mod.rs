//! The app on a real terminal. It sleeps until there is input, a signal, or a frame of an animation.

mod detect;
mod driver;
mod frames;
mod modes;
mod news;
mod platform;

pub use detect::obstacle;
pub use driver::play;
pub use frames::fixed_terminal;
