//! `brittle generate`

use super::failure::{Answer, Failure};
use std::io::Write;

#[derive(clap::Args)]
pub struct Args {}

pub fn main(_: Args, _: &mut dyn Write) -> Result<Answer, Failure> {
    Err(Failure::Message("`generate` is not built yet".into()))
}
