//! A fuzzer's bytes as a file, its flags and a side file.

use quandary::puzzle::{Flag, Options, Source};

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

    /// Those of the `known` flags that the case has. Other words are passed over.
    pub fn options(&self, known: &[Flag]) -> Options {
        let flags = String::from_utf8_lossy(self.flags);
        let (mut options, mut words) = (Options::new(), flags.split(' '));
        while let Some(word) = words.next() {
            options = match (word, known.iter().find(|flag| flag.name() == word)) {
                ("from", _) => options.with_form(words.next().unwrap_or_default()),
                ("convert", _) => options.for_conversion(),
                (_, Some(flag)) if flag.is_switch() => options.with_switch(word),
                (_, Some(flag)) if flag.names_a_file() => options.with_file(word, self.source()),
                (_, Some(_)) => options.with_value(word, words.next().unwrap_or_default()),
                (_, None) => options,
            };
        }
        options
    }
}
