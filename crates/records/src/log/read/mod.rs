//! From the bytes of a log, however it was saved, to what each line says.

pub mod line;
mod margins;
pub mod parse;
pub mod stream;
pub mod wrapping;
