//! Tools for level authors: checking, solving and generating.

pub mod check;
