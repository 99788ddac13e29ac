//! The native half of the Python package. Its Python half, in `python/quandary`, is what users see.

mod arrays;
mod constraints;
mod errors;
mod model;
mod puzzles;
mod questions;
mod settings;
mod sums;
mod waiting;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::arrays::{solve_array, solve_line};
    #[pymodule_export]
    use crate::model::Model;
    #[pymodule_export]
    use crate::puzzles::{command, file_flags, inspect, run};
    #[pymodule_export]
    use crate::questions::Solutions;
    #[pymodule_export]
    use crate::sums::flatten;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
