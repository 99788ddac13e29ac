//! Crosswords as drawings, slot lists and lines, with word lists and dictionaries.

#![no_main]

use quandary_fuzz::{Case, crosswords};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let case = Case::of(bytes);
    crosswords(case.file, &case.options());
});
