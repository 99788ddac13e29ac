//! The `opensudoku` form: XML with a `<game data="…"/>` for each puzzle.

use std::ops::Range;

use quandary_puzzle::{Fit, Form, Options};
use quick_xml::Reader;
use quick_xml::events::Event;

use super::{Reading, as_ascii, line};
use crate::flags::Stated;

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
    let data = tag.try_get_attribute("data").ok().flatten().map(|data| data.value.into_owned());
    let cells = data.and_then(|data| Some(&text[text.find(&data)?..][..data.len()]));
    let mut puzzle =
        line::read(cells.ok_or((text, "expected a `data` attribute with the cells".to_owned()))?, stated)?;
    puzzle.origin.is_bare_line = false;
    Ok(puzzle)
}

pub(super) fn fit(head: &str, _: &Options) -> Fit {
    let is_named =
        head.contains("<opensudoku") || head.trim_start().starts_with('<') && head.contains("<game ");
    if is_named { Fit::Certain } else { Fit::No }
}
