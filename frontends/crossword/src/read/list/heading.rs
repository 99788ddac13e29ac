//! The headings in a list, such as `4 letters`, `Mots de 5 lettres` or `Across`.

use super::notation::{after_numbering, is_number, without_marker};
use crate::alphabet::fold;
use crate::wording::NUMBER_NAMES;

/// What words are measured in, folded.
const UNITS: &str = "letter letters lettre lettres letra letras lettera lettere buchstabe buchstaben bokstäver \
    bokstaver bogstaver kirjainta liter litery litere písmen písmena betű betűs harf harfli huruf slova буква буквы \
    букв букви літер літери γράμματα أحرف حروف אותיות अक्षर 文字 字 글자 characters digit digits figures chiffre \
    chiffres cifre cifra cifras dígitos digitos algarismos ziffern stellen stellig stellige cijfers siffror cyfr \
    cyfry цифр цифры 桁";
/// The other words of a heading, folded.
const FILLERS: &str = "word words number numbers entries answers of with long mot mots nombres de à en palabras \
    palavras números con com parole numeri di da wörter worte zahlen mit woorden van met ord med слова из";
/// The first words of labels that are nobody's entry, when a colon follows.
const LABELS: &str = "word words wordlist list numbers entries answers across down horizontal vertical";

const DIRECTIONS: [&str; 2] = ["across", "down"];
const MOST_SIDE_BY_SIDE: usize = 50;

fn is_among(word: &str, names: &str) -> bool {
    let word = fold(word);
    names.split(' ').any(|name| name == word)
}

pub(super) fn is_unit(word: &str) -> bool {
    is_among(word, UNITS)
}

pub(super) fn is_filler(word: &str) -> bool {
    is_among(word, FILLERS)
}

/// The runs of digits, and those of other letters.
fn parts(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || c.is_ascii_punctuation() || "–—（）".contains(c));
    let halves = words.flat_map(|word| {
        let (digits, letters) = word.split_at(word.bytes().take_while(u8::is_ascii_digit).count());
        [digits, letters]
    });
    halves.filter(|part| !part.is_empty())
}

fn number(part: &str) -> Option<usize> {
    let named =
        || NUMBER_NAMES.iter().position(|name| part.eq_ignore_ascii_case(name)).map(|index| index + 1);
    if is_number(part) { part.parse().ok() } else { named() }
}

/// The lengths that a text names, if it is nothing but headings: `4 letters  5 letters`, `== 3 DIGITS (12) ==`.
pub(in crate::read) fn lengths(text: &str) -> Option<Vec<usize>> {
    parts(text).nth(1)?;
    let (mut lengths, mut parts) = (Vec::new(), parts(text).peekable());
    while let Some(part) = parts.next().filter(|_| lengths.len() < MOST_SIDE_BY_SIDE) {
        match number(part) {
            Some(length) if parts.next_if(|next| is_unit(next)).is_some() => lengths.push(length),
            Some(_) if !lengths.is_empty() && text.contains('(') => {}
            None if part.eq_ignore_ascii_case("length") => lengths.push(parts.next().and_then(number)?),
            None if is_filler(part) => {}
            _ => return None,
        }
    }
    (1..MOST_SIDE_BY_SIDE).contains(&lengths.len()).then_some(lengths)
}

/// The length that a text starts by naming, and the words that follow, as in `3 letters FAN GEM`.
pub(super) fn leading(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_once(' ').filter(|(digits, _)| is_number(digits))?;
    let (_, words) = rest.split_once(' ').filter(|(unit, _)| is_unit(unit))?;
    Some((digits.parse().ok()?, words))
}

/// Whether the text before a colon only says that words follow.
pub(super) fn is_label(text: &str) -> bool {
    let is_plain = |part: &str| is_number(part) || is_among(part, LABELS) || is_filler(part);
    let first_word = parts(text).find(|part| !is_number(part));
    first_word.is_none_or(|word| is_among(word, LABELS))
        && (parts(text).all(is_plain) || parts(text).nth(1).is_some_and(|second| second == "to"))
}

/// Whether a line has nothing but `Across`, `Down`, or both.
pub(super) fn is_direction(line: &str) -> bool {
    line.len() > 3 && parts(line).all(|part| DIRECTIONS.iter().any(|name| part.eq_ignore_ascii_case(name)))
}

/// Whether a line is only the letter that the next one starts with, as in an index.
pub(super) fn is_initial(line: &str, next: &str) -> bool {
    line.parse().is_ok_and(char::is_uppercase) && fold(without_marker(next)).starts_with(&*fold(line))
}

/// Whether a list has lines that may be the headings of both directions.
pub(super) fn has_directions(text: &str) -> bool {
    let headings = || text.lines().filter(|line| is_direction(line)).flat_map(parts);
    DIRECTIONS.iter().all(|name| headings().any(|part| part.eq_ignore_ascii_case(name)))
}

/// Whether a line may name a length in words that are not known, as `5 llythyren` does above five letters.
pub(super) fn may_be_a_length(line: &str, next: &str) -> bool {
    if !line.contains(|c: char| c.is_ascii_digit()) {
        // The number may be spelt out.
        return line
            .rsplit_once(' ')
            .is_some_and(|(number, unit)| number.split(' ').count() < 4 && is_unit(unit));
    }
    let shape: Vec<&str> = parts(line).take(20).collect();
    let first_entry = without_marker(next).split(['\t', ',', ';', '(']).next().unwrap_or(next);
    let is_beneath = |length: usize| {
        let count = |entry: &str| entry.chars().filter(|c| c.is_alphanumeric()).count();
        first_entry.split("  ").chain(first_entry.split(' ')).any(|entry| count(entry) == length)
    };
    let is_numbered_too = parts(next).next().is_some_and(is_number) && parts(next).nth(1).is_some();
    shape
        .last()
        .is_some_and(|last| !is_number(last) || shape.len() == 1 && next.contains(char::is_alphabetic))
        && shape.iter().filter_map(|part| part.parse().ok()).any(is_beneath)
        && (!is_numbered_too || after_numbering(next.trim()).is_some())
}
