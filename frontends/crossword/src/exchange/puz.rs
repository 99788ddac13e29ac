//! Across Lite's `.puz`: a header, two grids of a byte a cell, strings that end in a zero, and extra sections.

use std::ops::Range;

use encoding_rs::WINDOWS_1252;

use super::{Sheet, letter, unsupported};
use crate::details::circle;
use crate::wording::{counted, quoted};

pub(crate) const MAGIC: &[u8] = b"ACROSS&DOWN\0";
pub(crate) const MAGIC_AT: usize = 2;
const VERSION_AT: usize = 0x18;
/// The end of the header: the width, the height, the number of clues, the type and the solution's state.
const SHAPE: Range<usize> = 0x2c..0x34;

const DIAGRAMLESS: u16 = 0x0400;
/// Any other state but 0 says that the solution is scrambled.
const NO_SOLUTION: u16 = 0x0002;
/// The bits of a cell in the section `GEXT`.
const REVEALED: u8 = 0x40;
const CIRCLED: u8 = 0x80;

const BLOCK: u8 = b'.';
const GAP: u8 = b'-';

fn checksum(bytes: &[u8], start: u16) -> u16 {
    bytes.iter().fold(start, |sum, &byte| sum.rotate_right(1).wrapping_add(byte.into()))
}

/// The strings as checksums cover them: the title, author, copyright, clues and notes, but for empty ones, and
/// with no zero after a clue.
fn summed_text(strings: &[&[u8]], with_notes: bool) -> Vec<u8> {
    let clues = 3..strings.len() - 1;
    let mut text = Vec::new();
    for (index, &string) in strings.iter().enumerate().take(clues.end + usize::from(with_notes)) {
        text.extend(string);
        text.extend((!string.is_empty() && !clues.contains(&index)).then_some(0));
    }
    text
}

/// The bytes that are still to be read.
struct Rest<'a>(&'a [u8]);

impl<'a> Rest<'a> {
    fn take(&mut self, length: usize, what: &str) -> Result<&'a [u8], String> {
        self.0.split_off(..length).ok_or_else(|| format!("the .puz file is cut short, in {what}"))
    }

    fn string(&mut self) -> Result<&'a [u8], String> {
        let length = self.0.iter().take_while(|&&byte| byte != 0).count();
        Ok(&self.take(length + 1, "its title, clues or notes")?[..length])
    }
}

fn number(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}

pub(crate) fn read(bytes: &[u8]) -> Result<Sheet, String> {
    if !bytes.get(MAGIC_AT..).is_some_and(|rest| rest.starts_with(MAGIC)) {
        return Err("expected a .puz file, which has `ACROSS&DOWN` after its first two bytes".to_owned());
    }
    let mut rest = Rest(bytes);
    let header = rest.take(SHAPE.end, "its header")?;
    let (shape, version) = (&header[SHAPE], &header[VERSION_AT..][..3]);
    let (columns, rows, state) = (usize::from(shape[0]), usize::from(shape[1]), number(shape, 6));
    if number(shape, 4) & DIAGRAMLESS != 0 {
        return Err(unsupported("a diagramless grid"));
    } else if state & !NO_SOLUTION != 0 {
        return Err(unsupported("a locked (scrambled) solution"));
    }
    let (solution, player) = (rest.take(rows * columns, "its grid")?, rest.take(rows * columns, "its grid")?);
    let clues = usize::from(number(shape, 2));
    let strings = (0..clues + 4).map(|_| rest.string()).collect::<Result<Vec<_>, _>>()?;
    let text = summed_text(&strings, version >= b"1.3".as_slice());
    if [shape, solution, player, &text].iter().fold(0, |sum, part| checksum(part, sum)) != number(header, 0) {
        return Err("the .puz file is damaged: its checksum does not match".to_owned());
    }
    let mut sheet = Sheet::new(rows, columns, solution.iter().map(|&byte| byte != BLOCK).collect());
    if clues != sheet.slots.len() {
        let (clues, slots) = (counted(clues, "clue"), counted(sheet.slots.len(), "slot"));
        return Err(format!("the .puz file has {clues} for {slots}"));
    }
    let latin = |bytes: &[u8]| WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned();
    let decode = |index: usize| match str::from_utf8(strings[index]) {
        Ok(text) if version[0] >= b'2' => text.to_owned(),
        _ => latin(strings[index]),
    };
    let details = &mut sheet.details;
    [details.title, details.author, details.copyright, details.notes] = [0, 1, 2, clues + 3].map(decode);
    let texts =
        sheet.slots.iter().zip(3..).map(|(slot, index)| ((slot.start(), slot.direction()), decode(index)));
    details.clues = texts.filter(|(_, clue)| !clue.trim().is_empty()).collect();

    let marks = read_sections(rest)?;
    for (at, (cell, is_open)) in sheet.cells().enumerate().collect::<Vec<_>>() {
        let has = |bit: u8| is_open && marks.get(at).is_some_and(|mark| mark & bit != 0);
        if is_open && state & NO_SOLUTION == 0 {
            sheet.solution.extend(letter(&latin(&solution[at..=at]), cell)?.map(|letter| (cell, letter)));
        }
        if is_open && ![GAP, BLOCK, b' ', 0].contains(&player[at]) {
            sheet.details.saved.insert(cell, latin(&player[at..=at]));
        }
        if has(REVEALED) {
            sheet.shown.extend(letter(&latin(&player[at..=at]), cell)?.map(|letter| (cell, letter)));
        }
        sheet.details.styles.extend(has(CIRCLED).then(|| (cell, circle())));
    }
    Ok(sheet)
}

/// Returns the cells' marks, if there are any. A player's timer and entries are passed over.
fn read_sections(mut rest: Rest<'_>) -> Result<&[u8], String> {
    let mut marks: &[u8] = &[];
    while rest.0.len() > 8 && rest.0[..4].iter().all(u8::is_ascii_uppercase) {
        let head = rest.take(8, "a section")?;
        let data = rest.take(number(head, 4).into(), "a section")?;
        rest.0.split_off_first();
        match &head[..4] {
            b"GRBS" if data.iter().any(|&entry| entry != 0) => return Err(unsupported("a rebus")),
            b"GEXT" if checksum(data, 0) != number(head, 6) => {
                return Err(
                    "the .puz file is damaged: the checksum of its cells' marks does not match".to_owned()
                );
            }
            b"GEXT" => marks = data,
            _ => {}
        }
    }
    Ok(marks)
}

fn latin_1(text: &str) -> Option<Vec<u8>> {
    // Readers differ on 0x80 to 0x9f.
    text.chars().map(|c| u8::try_from(c).ok().filter(|byte| !(0x80..0xa0).contains(byte))).collect()
}

/// Appends the file, or says what it would lose.
pub(crate) fn write(sheet: &Sheet, out: &mut Vec<u8>) -> Result<(), String> {
    let (Ok(columns), Ok(rows)) = (u8::try_from(sheet.columns), u8::try_from(sheet.rows)) else {
        return Err("the rows and columns past 255".to_owned());
    };
    let details = &sheet.details;
    if details.styles.values().any(|style| *style != circle()) {
        return Err("the styles of cells, other than circles".to_owned());
    }
    let clues = sheet.slots.iter().map(|&slot| details.clue(slot));
    let texts = [&*details.title, &details.author, &details.copyright].into_iter().chain(clues);
    let texts: Vec<String> = texts.chain([&*details.notes]).map(|text| details.plain(text)).collect();
    if texts.iter().any(|text| text.contains('\0')) {
        return Err("the text after a zero byte".to_owned());
    }
    // Version 2 has UTF-8, but fewer programs read it.
    let latin: Option<Vec<Vec<u8>>> = texts.iter().map(|text| latin_1(text)).collect();
    let (version, strings): (_, Vec<&[u8]>) = match &latin {
        Some(strings) => (b"1.3", strings.iter().map(Vec::as_slice).collect()),
        None => (b"2.0", texts.iter().map(String::as_bytes).collect()),
    };
    let byte = |is_open: bool, letter: Option<&String>| match letter.map(|letter| (letter, latin_1(letter))) {
        None => Ok(if is_open { GAP } else { BLOCK }),
        Some((letter, Some(bytes))) if bytes.len() == 1 && (latin.is_some() || letter.is_ascii()) => {
            Ok(bytes[0])
        }
        Some((letter, _)) => Err(format!("the letter {}", quoted(letter))),
    };
    let (mut solution, mut player, mut marks) = (Vec::new(), Vec::new(), Vec::new());
    for (cell, is_open) in sheet.cells() {
        solution.push(byte(is_open, sheet.solution.get(&cell))?);
        player.push(byte(is_open, sheet.shown.get(&cell))?);
        let (is_shown, is_circled) = (sheet.shown.contains_key(&cell), details.styles.contains_key(&cell));
        marks.push(u8::from(is_shown) * REVEALED + u8::from(is_circled) * CIRCLED);
    }
    // 255 × 255 cells, and the slots among them, can be counted in 16 bits.
    let shape = [[columns, rows], (sheet.slots.len() as u16).to_le_bytes(), [1, 0], [0, 0]].concat();
    let parts = [&shape, &solution, &player, &summed_text(&strings, true)];
    let sums = parts.map(|part| checksum(part, 0).to_le_bytes());

    let start = out.len();
    out.extend(parts.iter().fold(0, |sum, part| checksum(part, sum)).to_le_bytes());
    out.extend(MAGIC);
    out.extend(sums[0]);
    out.extend(b"ICHEATED".iter().enumerate().map(|(at, mask)| mask ^ sums[at % 4][at / 4]));
    out.extend(version);
    out.resize(start + SHAPE.start, 0);
    out.extend([shape, solution, player].concat());
    out.extend(strings.iter().flat_map(|string| string.iter().chain(&[0])));
    if marks.iter().any(|&mark| mark != 0) {
        let (length, sum) = ((marks.len() as u16).to_le_bytes(), checksum(&marks, 0).to_le_bytes());
        out.extend([b"GEXT".as_slice(), &length, &sum, &marks, &[0]].concat());
    }
    Ok(())
}
