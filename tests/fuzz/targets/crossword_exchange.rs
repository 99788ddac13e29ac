//! Crosswords as ipuz and `.puz`.

#![no_main]

use quandary::puzzle::Options;
use quandary_fuzz::crosswords;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let options = Options::new().for_conversion();
    match with_checksum(bytes) {
        Some(file) => crosswords(&file, &options),
        None if bytes.starts_with(b"{") => crosswords(bytes, &options.with_form("ipuz")),
        None => crosswords(bytes, &options.with_form("puz")),
    }
});

/// A `.puz` file with its checksum made right, since nearly every mutation would be refused for that alone.
fn with_checksum(bytes: &[u8]) -> Option<Vec<u8>> {
    let shape = bytes.get(0x2c..0x34).filter(|_| bytes[2..].starts_with(b"ACROSS&DOWN"))?;
    let (cells, clues) =
        (usize::from(shape[0]) * usize::from(shape[1]), u16::from_le_bytes([shape[2], shape[3]]));
    let (grids, strings) = bytes[0x2c..].split_at_checked(shape.len() + 2 * cells)?;
    let (mut summed, clues) = (grids.to_vec(), 3..3 + usize::from(clues));
    let counted = clues.end + usize::from(bytes[0x18..0x1b] >= b"1.3"[..]);
    for (index, string) in strings.split(|&byte| byte == 0).take(counted).enumerate() {
        summed.extend(string);
        summed.extend((!string.is_empty() && !clues.contains(&index)).then_some(0));
    }
    let sum = summed.iter().fold(0u16, |sum, &byte| sum.rotate_right(1).wrapping_add(byte.into()));
    Some([&sum.to_le_bytes(), &bytes[2..]].concat())
}
