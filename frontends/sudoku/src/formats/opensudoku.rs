//! The `opensudoku` form: XML with a `<game data="…"/>` for each puzzle.

use std::ops::Range;

use quandary_puzzle::{Fit, Form, Options};
use quick_xml::Reader;
use quick_xml::events::Event;

use super::common::interpret::Reading;
use super::line;
use crate::Sudoku;
use crate::flags::Stated;
use crate::geometry::Geometry;
use crate::text::as_ascii;

pub(super) const OPENSUDOKU: Form = Form::whole("opensudoku").with_parts(games).recognised_by(fit);

const MAX_DEPTH: usize = 128;

/// Where the `game` tags are, or the offset and the cause of a mistake.
fn scan(document: &str) -> Result<Vec<Range<usize>>, (usize, String)> {
    let (mut reader, mut games, mut depth) = (Reader::from_str(document), Vec::new(), 0_usize);
    loop {
        let start = reader.buffer_position() as usize;
        let event =
            reader.read_event().map_err(|error| (start, format!("expected well-formed XML: {error}")))?;
        if matches!(&event, Event::Start(tag) | Event::Empty(tag) if tag.name().as_ref() == "game") {
            games.push(start..reader.buffer_position() as usize);
        }
        match event {
            Event::Start(_) if depth == MAX_DEPTH => {
                return Err((start, format!("expected nesting of at most {MAX_DEPTH} levels")));
            }
            Event::Start(_) => depth += 1,
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Eof if depth > 0 => {
                return Err((start, "expected a closing tag, found the end".to_owned()));
            }
            Event::Eof => return Ok(games),
            _ => {}
        }
    }
}

fn games(document: &[u8]) -> Vec<Range<usize>> {
    scan(&as_ascii(document)).unwrap_or_default()
}

/// Reads one tag, or says what is wrong with a document in which none was found.
pub(super) fn read<'a>(text: &'a str, stated: &Stated) -> Reading<'a> {
    let (Ok(Event::Start(tag) | Event::Empty(tag)), true) =
        (Reader::from_str(text).read_event(), text.starts_with("<game"))
    else {
        let (offset, message) =
            scan(text).err().unwrap_or((0, "expected a `game` tag, found none".to_owned()));
        return Err((text.get(offset..).unwrap_or(text), message));
    };
    let attribute =
        |name: &str| tag.try_get_attribute(name).ok().flatten().map(|attribute| attribute.value.into_owned());
    let data = attribute("data").or_else(|| attribute("cells_data"));
    let cells = data.and_then(|data| Some(&text[text.find(&data)?..][..data.len()]));
    let cells = cells.ok_or((text, "expected a `data` attribute with the cells".to_owned()))?;
    let mut puzzle =
        if cells.starts_with("version:") { read_saved(cells)? } else { line::read(cells, stated)? };
    puzzle.origin.layout = None;
    Ok(puzzle)
}

/// Reads a game as the app saves it. After the version, each cell has its value, some fields of pencil marks, and
/// whether a player may edit it, each ended by `|`.
fn read_saved(data: &str) -> Reading<'_> {
    let damaged = || (data, "expected 81 cells as OpenSudoku saves them, such as `5|-|0|`".to_owned());
    let text = quick_xml::escape::unescape(data).map_err(|_| damaged())?;
    let (version, cells) =
        text["version:".len()..].trim_start().split_once(char::is_whitespace).ok_or_else(damaged)?;
    let fields: Vec<&str> = cells.trim().split('|').filter(|field| !field.is_empty()).take(1000).collect();
    if fields.len() < 3 * 81 || !fields.len().is_multiple_of(81) {
        return Err(damaged());
    }
    let mut puzzle = Sudoku::empty(Geometry::Boxes { height: 3, width: 3 });
    for (index, cell) in fields.chunks(fields.len() / 81).enumerate() {
        let is_marked = |digit: &u8| match version {
            "1" => cell[1].contains(char::from(b'0' + digit)),
            _ => cell[1].parse().is_ok_and(|mask: u16| mask >> (digit - 1) & 1 == 1),
        };
        match (cell[0].parse(), cell[cell.len() - 1]) {
            (Ok(0), "0" | "1") => puzzle.pencil_in(index, &(1..=9).filter(is_marked).collect::<Vec<u8>>()),
            (Ok(given @ 1..=9), "0") => puzzle.givens[index] = given,
            (Ok(entry @ 1..=9), "1") => puzzle.enter(index, entry.into()),
            _ => return Err(damaged()),
        }
    }
    Ok(puzzle)
}

pub(super) fn fit(head: &str, _: &Options) -> Fit {
    let is_named =
        head.contains("<opensudoku") || head.trim_start().starts_with('<') && head.contains("<game ");
    if is_named { Fit::Certain } else { Fit::No }
}
