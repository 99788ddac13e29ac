//! The alphabets in which values are written, and how a puzzle's is told from its cells.

use std::sync::Arc;

use crate::geometry::{Geometry, MAX_SIDE, MIN_SIDE};

/// The marks that stand for an empty cell, unless the alphabet needs them.
pub(crate) const BLANKS: &[u8] = b"0._-*?xX";

/// The digits and then the letters: the single characters that can be values.
const CHARACTERS: usize = 36;
/// The place of `A` among them.
const FIRST_LETTER: u8 = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Symbols {
    /// `1` to the side.
    Numbers,
    /// Digits and then letters, starting at `first`: 1, 0 for hexadecimal, or 10 for letters alone.
    Characters { first: u8, lower_case: bool },
    /// Any others, in the order of their values.
    Listed(Arc<[String]>),
}

pub(crate) fn is_blank(cell: &str) -> bool {
    match cell.as_bytes() {
        [mark] => BLANKS.contains(mark),
        _ => matches!(cell, "" | "-1" | "00" | "·"),
    }
}

impl Symbols {
    /// `1` to `9`, then `A` onwards.
    pub(crate) const CAPITALS: Self = Self::Characters { first: 1, lower_case: false };

    /// A grid's own digits.
    pub(crate) fn of_digits(geometry: &Geometry) -> Self {
        if geometry.digit_offset() == 0 {
            Self::Numbers
        } else {
            Self::Listed(geometry.digits().map(|digit| digit.to_string()).collect())
        }
    }

    /// The alphabet of these cells. `packed` says that nothing stood between them.
    pub(crate) fn of(cells: &[&str], side: usize, packed: bool) -> Self {
        let filled = || cells.iter().filter(|cell| !is_blank(cell));
        let letters: Vec<u8> =
            filled().flat_map(|cell| cell.bytes()).filter(u8::is_ascii_alphabetic).collect();
        let lower_case = !letters.is_empty() && letters.iter().all(u8::is_ascii_lowercase);
        let numbers = filled().count().saturating_sub(letters.len());
        // The majority decides, so that a stray symbol is the one that is blamed.
        let late_letters = letters.iter().filter(|&&letter| usize::from(letter & 31) + 9 > side).count();
        let is_lettered = late_letters > numbers || !letters.is_empty() && numbers == 0;
        if is_lettered && side <= 26 {
            return Self::Characters { first: FIRST_LETTER, lower_case };
        }
        if side <= 9 {
            return Self::Numbers;
        }
        let zeros = cells.iter().filter(|&&cell| cell == "0").count();
        let has_other_blanks = filled().count() + zeros < cells.len();
        if side >= CHARACTERS || !packed && letters.len() <= filled().filter(|cell| cell.len() > 1).count() {
            let starts_at_zero = zeros > 0 && has_other_blanks && !cells.contains(&&*side.to_string());
            return if starts_at_zero {
                Self::Listed((0..side).map(|n| n.to_string()).collect())
            } else {
                Self::Numbers
            };
        }
        // A zero is a value if something else marks the blanks, or if it is too rare to mark them.
        let zero_is_a_value = zeros > 0 && (zeros <= side || has_other_blanks);
        let is_hexadecimal = side == 16 && zero_is_a_value && letters.iter().all(u8::is_ascii_hexdigit);
        Self::Characters { first: u8::from(!is_hexadecimal), lower_case }
    }

    /// Reads the value of `--symbols`: characters and ranges, or symbols and ranges split by commas.
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let mut list: Vec<String> = Vec::new();
        let is_split = text.contains([',', ' ']);
        for item in text.split([',', ' ']).filter(|item| !item.is_empty()).take(MAX_SIDE + 1) {
            let ends = item.split_once('-').map(|(from, to)| (from.parse::<u8>(), to.parse::<u8>()));
            match ends {
                Some((Ok(from), Ok(to))) => list.extend((from..=to).map(|n| n.to_string())),
                None if is_split => list.push(item.to_owned()),
                _ => list.extend(with_ranges_filled(item)?.into_iter().map(String::from)),
            }
        }
        if !(MIN_SIDE..=MAX_SIDE).contains(&list.len()) {
            return Err(format!("expected {MIN_SIDE} to {MAX_SIDE} symbols, such as A-I, 0-F or WORDPLAYS"));
        }
        let is_reserved = |c: char| c.is_control() || c.is_whitespace() || ".#;:|!\"[]{}=+@/\\".contains(c);
        if let Some(symbol) = list.iter().find(|symbol| symbol.contains(is_reserved)) {
            return Err(format!("`{symbol}` has another meaning in a grid, and cannot be a symbol"));
        }
        match (0..list.len()).find(|&position| list[..position].contains(&list[position])) {
            Some(position) => Err(format!("expected each symbol once, found `{}` twice", list[position])),
            None => Ok(Self::Listed(list.into())),
        }
    }

    /// How many symbols there are, if the alphabet itself says.
    pub(crate) fn count(&self) -> Option<usize> {
        if let Self::Listed(list) = self { Some(list.len()) } else { None }
    }

    /// A cell's value, 0 for a blank; `None` if it is neither.
    pub(crate) fn value(&self, cell: &str, side: usize) -> Option<u8> {
        let value = match (self, cell.as_bytes()) {
            (Self::Numbers, digits) if digits.iter().all(u8::is_ascii_digit) => cell.parse().ok(),
            (&Self::Characters { first, .. }, &[character]) => char::from(character)
                .to_digit(CHARACTERS as u32)
                .and_then(|digit| (digit as u8 + 1).checked_sub(first)),
            (Self::Listed(list), _) => (list.iter().position(|symbol| symbol == cell))
                .or_else(|| list.iter().position(|symbol| symbol.eq_ignore_ascii_case(cell)))
                .map(|position| position as u8 + 1),
            _ => None,
        };
        value.filter(|&value| (1..=side).contains(&usize::from(value))).or(is_blank(cell).then_some(0))
    }

    /// Appends a value's symbol, or its number if it has none.
    pub(crate) fn write(&self, value: i64, out: &mut String) {
        let digit = |first: u8, radix: usize| {
            let digit = u32::try_from(value.saturating_add(i64::from(first) - 1)).ok()?;
            char::from_digit(digit, radix as u32)
        };
        let character = match self {
            Self::Numbers => digit(1, 10),
            &Self::Characters { first, lower_case: true } => digit(first, CHARACTERS),
            &Self::Characters { first, .. } => digit(first, CHARACTERS).map(|c| c.to_ascii_uppercase()),
            Self::Listed(list) => match list.get((value as usize).wrapping_sub(1)) {
                Some(symbol) => return out.push_str(symbol),
                None => None,
            },
        };
        match character {
            Some(character) => out.push(character),
            None => out.push_str(&value.to_string()),
        }
    }

    pub(crate) fn symbol(&self, value: i64) -> String {
        let mut symbol = String::new();
        self.write(value, &mut symbol);
        symbol
    }

    /// Every symbol, in the order of their values.
    pub(crate) fn list(&self, side: usize) -> Vec<String> {
        (1..=side as i64).map(|value| self.symbol(value)).collect()
    }

    /// Whether each value is one character, so that cells need nothing between them.
    pub(crate) fn can_be_packed(&self, side: usize) -> bool {
        match self {
            Self::Numbers => side <= 9,
            Self::Characters { .. } => true,
            Self::Listed(list) => list.iter().all(|symbol| symbol.chars().count() == 1),
        }
    }

    /// As in "1-9, A-G".
    pub(crate) fn describe(&self, side: usize) -> String {
        let (lowest, highest) = (self.symbol(1), self.symbol(side as i64));
        match self {
            Self::Numbers | Self::Characters { first: FIRST_LETTER, .. } => format!("{lowest}-{highest}"),
            &Self::Characters { first, .. } => {
                format!("{first}-9, {}-{highest}", self.symbol(11 - i64::from(first)))
            }
            Self::Listed(list) => format!("one of {}", list.join(" ")),
        }
    }
}

/// The characters of a text such as `1-9A-G`. A range runs through the digits and then the letters.
fn with_ranges_filled(text: &str) -> Result<Vec<char>, String> {
    let (mut characters, mut rest) = (Vec::<char>::new(), text.chars());
    while let Some(character) = rest.next() {
        if character != '-' {
            characters.push(character);
            continue;
        }
        let digit = |c: Option<char>| c?.to_digit(CHARACTERS as u32);
        let last = rest.next();
        let range = digit(characters.pop()).zip(digit(last)).filter(|(from, to)| from < to);
        let (from, to) = range.ok_or("expected a rising range of digits or letters, such as 1-9 or A-G")?;
        let is_upper = last.is_some_and(char::is_uppercase);
        let range = (from..=to).filter_map(|digit| char::from_digit(digit, CHARACTERS as u32));
        characters.extend(range.map(|c| if is_upper { c.to_ascii_uppercase() } else { c }));
    }
    Ok(characters)
}

/// Whether a byte is a digit or a mark for a blank, as most of a puzzle is.
pub(crate) fn is_cell_like(byte: u8) -> bool {
    byte.is_ascii_digit() || BLANKS.contains(&byte)
}
