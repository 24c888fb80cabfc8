//! A graded class as a grader gets it, and as the platforms take it.

pub mod export;
pub mod html;
pub mod sheet;
mod side_by_side;
pub mod table;
mod wording;
