//! Reading a download as it was delivered, and telling whose each file is.

mod mail;
pub mod names;
pub mod owners;
mod page;
pub mod place;
pub mod platforms;
mod tree;
pub mod unpack;
