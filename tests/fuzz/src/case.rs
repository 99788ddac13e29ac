//! A fuzzer's bytes as a file, its flags and a side file.

use quandary::puzzle::{Options, Source};

/// The line between the parts. Without one, a sample file is a case as it is.
const BREAK: &[u8] = b"\n%%\n";

/// One use of the command.
pub struct Case<'a> {
    /// The puzzle's file.
    pub file: &'a [u8],
    /// Words such as `from rows box 2x3`.
    flags: &'a [u8],
    /// The file of each flag that takes one.
    pub side: &'a [u8],
}

impl<'a> Case<'a> {
    /// Cuts the bytes at their first two breaks.
    pub fn of(bytes: &'a [u8]) -> Self {
        let cut = |bytes: &'a [u8]| match bytes.windows(BREAK.len()).position(|window| window == BREAK) {
            Some(at) => (&bytes[..at], &bytes[at + BREAK.len()..]),
            None => (bytes, &[][..]),
        };
        let (file, rest) = cut(bytes);
        let (flags, side) = cut(rest);
        Self { file, flags, side }
    }

    /// The side file, decoded.
    pub fn source(&self) -> Source {
        Source::read("side", self.side).expect("any bytes are text in some encoding")
    }

    /// The flags. Other words are passed over.
    pub fn options(&self) -> Options {
        let flags = String::from_utf8_lossy(self.flags);
        let (mut options, mut words) = (Options::new(), flags.split(' '));
        while let Some(flag) = words.next() {
            options = match flag {
                "from" => options.with_form(words.next().unwrap_or_default()),
                "convert" => options.for_conversion(),
                "optimise" => options.with_switch(flag),
                "words" | "dictionary" | "exclude-file" => options.with_file(flag, self.source()),
                "rules" | "box" | "symbols" | "block" | "min-score" | "exclude" => {
                    options.with_value(flag, words.next().unwrap_or_default())
                }
                _ => options,
            };
        }
        options
    }
}
