//! How a file's bytes become a puzzle type's records.

use std::io::Read;

use quandary::puzzle::{Board, Form, Input, InputError, Options, Puzzle, Record, Source, Violation};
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

#[test]
fn western_text_is_never_taken_for_another_alphabet() {
    let late = "word\n".repeat(20_000) + "café";
    let samples =
        ["é", "ÑU", "naïve", "ÅÄÖ", "ÀÉÎÕÜ", "HÄÄYÖ", "ÞÝÐA", "1··4", "1 · · 4", "×××", "§§_¤¤¤", &late];
    for text in samples.into_iter().flat_map(|text| [text.to_owned(), format!("{text}\n").repeat(3)]) {
        let bytes: Vec<u8> = text.chars().map(|c| u8::try_from(c).unwrap()).collect();
        assert_eq!(Source::read("test", &bytes[..]).unwrap().text(), text);
        assert_eq!(lines_of(&bytes[..]), text.lines().collect::<Vec<_>>());
    }
}

#[test]
fn a_list_in_another_code_page_is_read_in_its_own_alphabet() {
    let text = "КОТ\nДОМ\nСЛОН\nМОЛОКО\nРЕКА\n";
    let byte = |c: char| u8::try_from(c).unwrap_or_else(|_| (c as u32 - 'А' as u32) as u8 + 0xc0);
    let bytes: Vec<u8> = text.chars().map(byte).collect();
    assert_eq!(Source::read("test", &bytes[..]).unwrap().text(), text);
}

#[test]
fn a_stream_and_a_side_file_read_alike_in_each_unicode_encoding_and_with_each_line_end() {
    for (mark, end) in
        ["", "\u{feff}"].into_iter().flat_map(|mark| ["\n", "\r\n", "\r"].map(|end| (mark, end)))
    {
        let text = format!("{mark}año{end}猫{end}\u{1a}");
        let wide = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
        for bytes in [text.as_bytes().to_vec(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
            assert_eq!(Source::read("test", &bytes[..]).unwrap().text(), "año\n猫\n", "{bytes:?}");
            for cut in 0..bytes.len() {
                assert_eq!(lines_of(bytes[..cut].chain(&bytes[cut..])), ["año", "猫"], "{bytes:?}");
            }
        }
    }
}

#[test]
fn a_line_that_starts_with_a_block_is_a_puzzle_and_a_comment_is_not() {
    let puzzles = [
        "#..#/....",
        "#12",
        "# 1 2/3 4 #",
        "# a b/c d #",
        "# . 2",
        "#cat",
        "#_/__ ab, cd",
        "# _/_ _ ab, cd, ef, gh",
    ];
    let comments = [
        "# my puzzles",
        "#my puzzles",
        "## Week 1",
        "  # 10 easy ones, from https://example.com/a_b",
        "# 2024-01-05",
        "# 5x5",
        "# -----",
        "# задачи",
        "#",
        "########",
    ];
    let file: String =
        comments.iter().chain(&puzzles).chain(&comments).map(|line| format!("{line}\n")).collect();
    assert_eq!(lines_of(file.as_bytes()), puzzles);
}
