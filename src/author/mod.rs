//! Tools for level authors: checking, solving and generating.
