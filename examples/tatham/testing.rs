//! Checks of what one text gives.

use quandary::puzzle::{Format, Puzzle};

/// What `solve` prints for one puzzle.
pub fn solved<P: Puzzle>(text: &str, format: Format) -> String {
    let mut out = Vec::new();
    P::read(text.as_bytes()).unwrap().solve().unwrap().write(&mut out, format).unwrap();
    String::from_utf8(out).unwrap()
}

/// The text is refused at this `LINE:COLUMN`, in these words.
pub fn refuses<P: Puzzle>(text: &str, place: &str, words: &str) {
    let error = P::read(text.as_bytes()).err().expect(text).to_string();
    assert!(error.contains(&format!(":{place}")) && error.contains(words), "{error}");
}
