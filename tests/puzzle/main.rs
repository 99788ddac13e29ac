//! What every type of puzzle inherits, tested on a type of the tests' own against brute force.

mod clues;
mod diagnosis;
mod generating;
mod json;
mod latin;
mod limits;
mod objective;
mod reading;
mod unread;
mod writing;
