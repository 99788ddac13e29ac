//! The generator's flags, and which of them go together.

use quandary_puzzle::{Flag, Options, Puzzle};

use crate::Crossword;
use crate::limits::MAX_SIDE;
use crate::read::flags::{
    self, ALLOW_REPEATS, ALLOW_SIMILAR, BLOCK, DICTIONARY, EXCLUDE, EXCLUDE_FILE, FOLD_ACCENTS, MIN_SCORE,
    WORDS, has_dictionary,
};

pub(super) const GRID: Flag =
    Flag::file("grid", "Fill this grid from --dictionary, or with exactly the words of --words");
const SIZE: Flag = Flag::value(
    "size",
    "WxH",
    "With --words, the largest grid; with --dictionary, invent a grid and fill it",
)
.checked_by(|size| Size::parse(size).map(drop));
pub(super) const THEME: Flag =
    Flag::value("theme", "WORDS", "Invent the grid around these entries, split by commas").repeatable();
pub(super) const CODEWORD: Flag =
    Flag::switch("codeword", "Make a codeword, whose numbers stand for letters");

pub(super) const FLAGS: &[Flag] = &[
    Flag::file(
        WORDS.name(),
        "Lay these words out as one connected grid; lines of `word: clue` make a puzzle with clues",
    ),
    GRID,
    SIZE,
    THEME,
    CODEWORD,
    DICTIONARY,
    MIN_SCORE,
    EXCLUDE,
    EXCLUDE_FILE,
    ALLOW_SIMILAR,
    ALLOW_REPEATS,
    FOLD_ACCENTS,
    BLOCK,
];

pub(super) const CHOICES: &str =
    "give --words FILE, or --grid FILE and --dictionary FILE, or --size WxH and --dictionary FILE";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Size {
    pub(super) rows: usize,
    pub(super) columns: usize,
}

impl Size {
    pub(super) const LARGEST: Self = Self { rows: MAX_SIDE, columns: MAX_SIDE };

    fn parse(text: &str) -> Result<Self, String> {
        let (width, height) = text.split_once(['x', 'X', '×', '*']).unwrap_or((text, text));
        let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
        let size = side(width).zip(side(height)).map(|(columns, rows)| Self { rows, columns });
        size.ok_or_else(|| "expected a width and a height of up to 1,000, such as 15x15".to_owned())
    }
}

/// Refuses flags that would have no effect together, and gives the size.
pub(super) fn check(options: &Options) -> Result<Option<Size>, String> {
    let is_set = |flag: Flag| options.is_set(flag.name());
    let invents = is_set(SIZE) && has_dictionary(options);
    let refusals = [
        (is_set(SIZE) && is_set(GRID), "give --grid or --size, not both"),
        (is_set(THEME) && !invents, "--theme goes with --size and --dictionary"),
        (is_set(BLOCK) && !is_set(GRID) && (invents || is_set(WORDS)), "--block goes with --grid"),
        (is_set(CODEWORD) && !has_dictionary(options), "--codeword goes with --dictionary"),
    ];
    // Beside a size and a dictionary, the words are the theme.
    if !invents {
        flags::check(options)?;
    }
    match refusals.into_iter().find(|refusal| refusal.0) {
        Some((_, refusal)) => Err(refusal.to_owned()),
        None => options.value(SIZE.name()).map(Size::parse).transpose(),
    }
}

/// Those of the options that a crossword is read with.
pub(super) fn for_reading(options: &Options) -> Options {
    let mut reading = Options::new();
    for flag in Crossword::FLAGS.iter().filter(|flag| options.is_set(flag.name())) {
        let name = flag.name();
        reading = if flag.is_switch() { reading.with_switch(name) } else { reading };
        reading = options.values(name).fold(reading, |reading, value| reading.with_value(name, value));
        reading = options.files(name).fold(reading, |reading, file| reading.with_file(name, file.clone()));
    }
    reading
}
