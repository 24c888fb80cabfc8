//! Tools for level authors: checking, solving and generating.

pub mod check;

pub mod hindsight;
pub mod solver;
