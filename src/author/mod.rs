//! Tools for level authors: checking, solving and generating.

pub mod check;

pub mod generator;
pub mod hindsight;
pub mod solver;
