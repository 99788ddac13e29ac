//! What the fuzz targets share: how their bytes are cut up, and what must hold of any puzzle that is read.

mod case;
mod checks;

pub use case::Case;
pub use checks::{crosswords, limits, sudokus};
