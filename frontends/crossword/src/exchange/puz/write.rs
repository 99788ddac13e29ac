//! Writes a `.puz` file.

use std::collections::HashSet;

use quandary_puzzle::text::decode;

use super::{BLOCK, CIRCLED, GAP, HIDDEN, MAGIC, NO_SOLUTION, REVEALED, SHAPE, checksum, rebus, summed_text};
use crate::alphabet::graphemes;
use crate::details::{circle, text_of};
use crate::exchange::Sheet;
use crate::wording::{BARS, CODES, quoted};

/// A text in Latin-1, if it has that and would be read back.
fn latin_1(text: &str) -> Option<Vec<u8>> {
    // Readers differ on 0x80 to 0x9f.
    let byte = |c| u8::try_from(c).ok().filter(|byte| !(0x80..0xa0).contains(byte));
    let bytes: Vec<u8> = text.chars().map(byte).collect::<Option<_>>()?;
    (text.is_ascii() || decode(&bytes) == text).then_some(bytes)
}

/// What a player has entered in a cell, if one byte can hold it.
pub(crate) fn entry_byte(entry: &str) -> Option<u8> {
    let [byte] = latin_1(entry)?[..] else { return None };
    (byte > b' ' && ![GAP, BLOCK].contains(&byte)).then_some(byte)
}

/// Appends the file, or says what it would lose.
pub(crate) fn write(sheet: &Sheet, out: &mut Vec<u8>) -> Result<(), String> {
    let (Ok(columns), Ok(rows)) = (u8::try_from(sheet.outline.columns), u8::try_from(sheet.outline.rows))
    else {
        return Err("the rows and columns past 255".to_owned());
    };
    let (details, others) = (&sheet.details, sheet.details.puz.as_ref());
    if !sheet.outline.bars.is_empty() {
        return Err(BARS.to_owned());
    } else if !sheet.codes.is_empty() {
        return Err(CODES.to_owned());
    } else if details.styles.values().any(|style| *style != circle()) {
        return Err("the styles of cells, other than circles".to_owned());
    } else if others.is_none() {
        check_references(sheet)?;
    }
    let slots = || sheet.slots.iter().map(|slot| (slot.start(), slot.direction())).collect();
    let clued: Vec<_> = others.map_or_else(slots, |others| others.clued.clone());
    let clues = clued.iter().map(|start| details.clues.get(start).map_or("", String::as_str));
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
    let bytes = |text: &String| {
        let byte = |letter| entry_byte(letter).filter(|byte| latin.is_some() || byte.is_ascii());
        graphemes(text)
            .map(byte)
            .collect::<Option<Vec<u8>>>()
            .ok_or_else(|| format!("the letter {}", quoted(text)))
    };
    // The grids have a rebus's first letter.
    let byte = |text| bytes(text).map(|bytes| bytes.first().copied().unwrap_or(GAP));
    let (mut solution, mut player, mut marks, mut rebuses) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (at, (cell, is_open)) in sheet.cells().enumerate() {
        // Not every program knows a hidden square, so only a file that had them gets them.
        let block = if others.is_some() && details.hidden.contains(&cell) { HIDDEN } else { BLOCK };
        let (unmarked, shown) = (if is_open { GAP } else { block }, sheet.shown.get(&cell));
        let entry = details.saved.get(&cell).and_then(|entry| entry_byte(entry));
        solution.push(sheet.solution.get(&cell).map_or(Ok(unmarked), byte)?);
        player.push(shown.map_or(Ok(entry.unwrap_or(unmarked)), byte)?);
        rebuses
            .push(sheet.solution.get(&cell).or(shown).map(bytes).transpose()?.filter(|text| text.len() > 1));
        let own = others.and_then(|others| others.marks.get(at)).unwrap_or(&0);
        let is_circled = details.styles.contains_key(&cell);
        marks.push(own + u8::from(shown.is_some()) * REVEALED + u8::from(is_circled) * CIRCLED);
    }
    let state = if sheet.withholds_solution { NO_SOLUTION } else { 0 };
    // 255 × 255 cells, and the slots among them, can be counted in 16 bits.
    let shape = [[columns, rows], (clued.len() as u16).to_le_bytes(), [1, 0], state.to_le_bytes()].concat();
    let parts = [&shape, &solution, &player, &summed_text(&strings, true)];
    let sums = parts.map(|part| checksum(part, 0).to_le_bytes());
    let [keys, table] = rebus::write(&rebuses)?;

    let start = out.len();
    out.extend(parts.iter().fold(0, |sum, part| checksum(part, sum)).to_le_bytes());
    out.extend(MAGIC);
    out.extend(sums[0]);
    out.extend(b"ICHEATED".iter().enumerate().map(|(at, mask)| mask ^ sums[at % 4][at / 4]));
    out.extend(version);
    out.resize(start + SHAPE.start, 0);
    out.extend([shape, solution, player].concat());
    out.extend(strings.iter().flat_map(|string| string.iter().chain(&[0])));
    let section = |name: &[u8; 4], data: &[u8]| {
        let (length, sum) = ((data.len() as u16).to_le_bytes(), checksum(data, 0).to_le_bytes());
        if data.iter().any(|&byte| byte != 0) {
            [name, &length[..], &sum, data, &[0]].concat()
        } else {
            Vec::new()
        }
    };
    out.extend([section(rebus::KEYS, &keys), section(rebus::TABLE, &table)].concat());
    out.extend(others.iter().flat_map(|others| others.sections.iter().flatten()));
    out.extend(section(b"GEXT", &marks));
    Ok(())
}

/// Refuses a text that names a cell by a label that the form's own numbering would take away.
fn check_references(sheet: &Sheet) -> Result<(), String> {
    let details = &sheet.details;
    let Some(labels) = &details.labels else { return Ok(()) };
    let mut moved: HashSet<String> = labels.values().map(text_of).collect();
    for slot in sheet
        .slots
        .iter()
        .filter(|slot| labels.get(&slot.start()).map(text_of) == Some(slot.number().to_string()))
    {
        moved.remove(&slot.number().to_string());
    }
    for text in details.clues.values().chain([&details.notes]).map(|text| details.plain(text)) {
        // The numbers in brackets at a clue's end are lengths.
        let is_lengths = |rest: &str| rest.chars().all(|c| c.is_ascii_digit() || ",-) ".contains(c));
        let words =
            text.rsplit_once('(').filter(|(_, rest)| is_lengths(rest)).map_or(&*text, |(words, _)| words);
        let names_one =
            |word: &str| moved.contains(word) || moved.contains(word.trim_end_matches(char::is_alphabetic));
        if words.split(|c: char| !c.is_alphanumeric()).any(names_one) {
            return Err(format!("the file's own numbers, to which {} refers", quoted(&text)));
        }
    }
    Ok(())
}
