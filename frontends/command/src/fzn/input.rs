//! Reads a model's bytes. It may be of any size, so what cannot be FlatZinc is refused before it fills the memory.

use std::io::{self, BufRead, BufReader, Read};

const LONGEST_LINE: usize = 64 << 20;

pub(super) fn read(reader: impl Read) -> io::Result<Vec<u8>> {
    let (mut reader, mut bytes) = (BufReader::with_capacity(1 << 16, reader), Vec::new());
    for line in 1_u64.. {
        let start = bytes.len();
        let refusal = match reader.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut bytes)? {
            0 => break,
            _ if bytes[start..].contains(&0) => "expected FlatZinc as UTF-8 text, found binary data",
            length if length > LONGEST_LINE => "expected at most 64 MiB on one line",
            _ => continue,
        };
        return Err(io::Error::other(format!("line {line}: {refusal}")));
    }
    Ok(bytes)
}
