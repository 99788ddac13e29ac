//! FlatZinc: read, simplified, translated and searched for a moment.

#![no_main]

use std::time::Duration;

use quandary_flatzinc::{Options, solve};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let verdict = |learning| {
        let (mut options, mut out) = (Options::default(), Vec::new());
        (options.timeout, options.learning) = (Some(Duration::from_millis(20)), Some(learning));
        solve(&text, &options, &mut out, |_| ()).ok()?;
        let out = String::from_utf8(out).unwrap();
        (!out.ends_with("=====UNKNOWN=====\n")).then(|| out.contains("----------\n"))
    };
    if let Some(is_solved) = verdict(false) {
        assert_ne!(verdict(true), Some(!is_solved), "learning changed the verdict");
    }
});
