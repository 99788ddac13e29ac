//! How a file's bytes become a puzzle type's records.

use std::io::Read;

use quandary::puzzle::{Board, Form, Input, InputError, Options, Puzzle, Record, Violation};
use quandary::{Model, Var};

/// A type that keeps each record as it came.
struct Echo {
    text: String,
    bytes: Vec<u8>,
}

impl Puzzle for Echo {
    const KIND: &'static str = "echo";
    const FORMS: &'static [Form] = &[Form::lines("line"), Form::binary("bin", 2, b"ECHO")];

    fn parse(record: &Record<'_>) -> Result<Self, InputError> {
        Ok(Self { text: record.text().to_owned(), bytes: record.bytes().to_owned() })
    }

    fn board(&self) -> Board {
        Board::new(0, 0)
    }

    fn model(&self, _: &mut Model) -> Vec<Var> {
        Vec::new()
    }

    fn verify(&self, _: &[i64]) -> Result<(), Violation> {
        Ok(())
    }
}

fn lines_of(reader: impl Read) -> Vec<String> {
    let puzzles = Input::new("test", reader).puzzles::<Echo>(&Options::new()).unwrap();
    puzzles.map(|puzzle| puzzle.unwrap().text).collect()
}

#[test]
fn a_binary_file_is_found_after_a_preamble_and_kept_whole() {
    let body = b"..ECHO\0\r\x01\r\n\xff\x1a";
    for preamble in [&b""[..], b"\r\n", b"\xef\xbb\xbf", b"\xff\xfe", b"Content-Type: a\rb\r\n\r\n"] {
        let file = [preamble, body].concat();
        for cut in 0..file.len() {
            assert_eq!(Echo::read(file[..cut].chain(&file[cut..])).unwrap().bytes, file);
        }
    }
}

#[test]
fn text_that_mentions_the_magic_is_text() {
    assert_eq!(lines_of(&b"one\nan ECHO\n"[..]), ["one", "an ECHO"]);
}
