//! What compressed links hold. The target packs it, since nearly every mutation of a link would only damage it.

#![no_main]

use base64::prelude::{BASE64_STANDARD, Engine};
use quandary::puzzle::Options;
use quandary_fuzz::sudokus;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let link = if !text.starts_with('{') {
        let packed = miniz_oxide::deflate::compress_to_vec(bytes, 0);
        format!("https://swaroopg92.github.io/penpa-edit/#m=solve&p={}", BASE64_STANDARD.encode(packed))
    } else if text.starts_with(r#"{"formatVersion""#) {
        format!("https://sudokumaker.app/?puzzle={}", lz_str::compress_to_encoded_uri_component(&*text))
    } else {
        format!("https://sudokupad.app/scl{}", lz_str::compress_to_base64(&*text))
    };
    sudokus(link.as_bytes(), &Options::new());
});
