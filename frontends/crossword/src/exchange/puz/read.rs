//! Reads a `.puz` file.

use quandary_puzzle::Cell;
use quandary_puzzle::text::decode;
use serde_json::json;

use super::{
    BLOCK, CIRCLED, DIAGRAMLESS, GAP, HIDDEN, MAGIC, MAGIC_AT, NO_SOLUTION, REVEALED, SHAPE, VERSION_AT,
    checksum, rebus, summed_text,
};
use crate::Direction;
use crate::details::{PuzRest, circle};
use crate::exchange::{Sheet, letter};
use crate::outline::Outline;
use crate::wording::{counted, unsupported};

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
    // Some servers and mail programs leave bytes before the header.
    let start = bytes.windows(MAGIC_AT + MAGIC.len()).position(|header| header.ends_with(MAGIC));
    let (preamble, file) =
        bytes.split_at(start.ok_or("expected a .puz file, whose header has `ACROSS&DOWN`")?);
    let mut rest = Rest(file);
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
    let open = solution.iter().map(|byte| ![BLOCK, HIDDEN].contains(byte));
    let mut sheet = Sheet::new(Outline::new(rows, columns, open.collect()));
    sheet.withholds_solution = state & NO_SOLUTION != 0;
    let mut others = PuzRest { clued: clued_runs(&sheet, clues)?, ..PuzRest::default() };
    let text = |index: usize| decode(strings[index]).into_owned();
    let details = &mut sheet.details;
    [details.title, details.author, details.copyright, details.notes] = [0, 1, 2, clues + 3].map(text);
    let texts = others.clued.iter().copied().zip((3..).map(text));
    details.clues = texts.filter(|(_, clue)| !clue.trim().is_empty()).collect();
    let numbers =
        others.clued.chunk_by(|a, b| a.0 == b.0).zip(1..).map(|(runs, number)| (runs[0].0, json!(number)));
    details.set_labels(numbers.collect(), &sheet.slots);

    let [marks, keys, table] = read_sections(&mut rest, &mut others.sections)?;
    let rebuses = rebus::read(keys, table)?;
    for (at, (cell, is_open)) in sheet.cells().enumerate().collect::<Vec<_>>() {
        let has = |bit: u8| is_open && marks.get(at).is_some_and(|mark| mark & bit != 0);
        let text =
            |grid: &[u8]| rebuses.get(&at).cloned().unwrap_or_else(|| decode(&grid[at..=at]).into_owned());
        if is_open && !sheet.withholds_solution {
            sheet.solution.extend(letter(&text(solution), cell)?.map(|letter| (cell, letter)));
        }
        if is_open && ![GAP, BLOCK].contains(&player[at]) && player[at] > b' ' {
            sheet.details.saved.insert(cell, decode(&player[at..=at]).into_owned());
        }
        if has(REVEALED) {
            sheet.shown.extend(letter(&text(player), cell)?.map(|letter| (cell, letter)));
        }
        sheet.details.styles.extend(has(CIRCLED).then(|| (cell, circle())));
        sheet.details.hidden.extend((solution[at] == HIDDEN).then_some(cell));
    }
    others.marks = marks.iter().map(|mark| mark & !(REVEALED | CIRCLED)).collect();
    others.is_wrapped = preamble.iter().chain(rest.0).any(u8::is_ascii_alphanumeric);
    sheet.details.puz = Some(others);
    Ok(sheet)
}

/// Where the runs that have clues start. Beside the slots, some programs clue every run of one letter, and others
/// a letter that has no neighbour at all.
fn clued_runs(sheet: &Sheet, clues: usize) -> Result<Vec<(Cell, Direction)>, String> {
    let is_alone = |cell| [Direction::Across, Direction::Down].iter().all(|&way| sheet.is_single(cell, way));
    let habits: [&dyn Fn(Cell, Direction) -> bool; 4] =
        [&|_, _| false, &|_, _| true, &|cell, _| is_alone(cell), &|cell, direction| {
            is_alone(cell) && direction == Direction::Across
        }];
    for is_clued in habits {
        let all = sheet.cells().flat_map(|(cell, _)| [(cell, Direction::Across), (cell, Direction::Down)]);
        let singles =
            all.filter(|&(cell, direction)| sheet.is_single(cell, direction) && is_clued(cell, direction));
        let mut runs: Vec<_> =
            sheet.slots.iter().map(|slot| (slot.start(), slot.direction())).chain(singles).collect();
        if runs.len() == clues {
            runs.sort_unstable();
            return Ok(runs);
        }
    }
    Err(format!("the .puz file has {} for {}", counted(clues, "clue"), counted(sheet.slots.len(), "slot")))
}

/// Returns the cells' marks and the two sections of rebuses, any of which may be empty. The other sections, such as
/// a player's timer, go to `others` whole.
fn read_sections<'a>(rest: &mut Rest<'a>, others: &mut Vec<Vec<u8>>) -> Result<[&'a [u8]; 3], String> {
    const MOST: usize = 100;
    let mut known: [&[u8]; 3] = [&[]; 3];
    while rest.0.len() > 8 && rest.0[..4].iter().all(u8::is_ascii_uppercase) && others.len() < MOST {
        let head = rest.take(8, "a section")?;
        let data = rest.take(number(head, 4).into(), "a section")?;
        rest.0.split_off_first();
        match [b"GEXT", rebus::KEYS, rebus::TABLE].iter().position(|name| name[..] == head[..4]) {
            Some(at) if checksum(data, 0) != number(head, 6) => {
                let what = if at == 0 { "its cells' marks" } else { "its rebuses" };
                return Err(format!("the .puz file is damaged: the checksum of {what} does not match"));
            }
            Some(at) => known[at] = data,
            None => others.push([head, data, &[0]].concat()),
        }
    }
    Ok(known)
}
