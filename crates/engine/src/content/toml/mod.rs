//! TOML values that remember where they were written.
//!
//! serde can neither lay a mod over data with source positions, nor report all errors in one pass.

mod fields;
mod hints;
mod node;
mod site;
mod syntax;

pub use fields::Fields;
pub use node::{CERTAIN, LARGEST, Node, choose};
pub use site::Site;
