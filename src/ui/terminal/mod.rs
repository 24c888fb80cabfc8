//! The app on a real terminal. It sleeps until there is input, a signal, or a frame of an animation.

mod detect;
mod driver;
mod modes;
mod news;
mod platform;

pub use detect::obstacle;
pub use driver::play;
