//! Reads a model's text. It may be of any size, so what cannot be FlatZinc is refused before it fills the memory.

use std::io::{self, BufRead, BufReader, Read};

const LONGEST_LINE: usize = 64 << 20;

pub(super) fn read(reader: impl Read) -> io::Result<String> {
    let (mut reader, mut bytes) = (BufReader::with_capacity(1 << 16, reader), Vec::new());
    for line in 1_u64.. {
        let start = bytes.len();
        let refusal = match reader.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut bytes)? {
            0 => break,
            _ if bytes[start..].contains(&0) => "expected FlatZinc as UTF-8 text, found binary data",
            length if length > LONGEST_LINE => "expected at most 64 MiB on one line",
            // Room for the next line is made here, where a lack of memory can be an error.
            _ if bytes.try_reserve(LONGEST_LINE + 1).is_err() => "out of memory",
            _ => continue,
        };
        return Err(io::Error::other(format!("line {line}: {refusal}")));
    }
    // Other encodings do no harm in comments and strings, and are an error anywhere else.
    Ok(String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into()))
}
