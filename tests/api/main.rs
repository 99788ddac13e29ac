//! The library's reference, used as an outsider would. Unlike `tests/compatibility`, these follow the API as it changes.
#![cfg(feature = "command")]

mod brancher;
mod built_in;
mod model;
mod observer;
mod propagator;
mod puzzle_type;
