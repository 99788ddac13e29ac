//! What a crossword's file holds beside its grid and its words, and which forms keep each part.

use quandary_puzzle::Extra;

use crate::exchange::puz;
use crate::wording::some_of;
use crate::{Crossword, html};

const IPUZ: &[&str] = &["ipuz"];
const PUZ: &[&str] = &["puz"];
const BOTH: &[&str] = &["ipuz", "puz"];
const WITH_PREFACE: &[&str] = &["ipuz", "puz", "drawn", "plain", "slots"];
const TITLED: &[&str] = &["ipuz", "puz", "drawn", "plain", "slots", "svg", "pretty"];
const WITH_LETTERS: &[&str] = &["ipuz", "puz", "drawn", "plain", "line"];

pub(crate) fn of(crossword: &Crossword) -> Vec<Extra> {
    let Crossword { grid, details, supply, .. } = crossword;
    let mut extras = Vec::new();
    let mut add = |is_there, name: &str, forms| add_if(&mut extras, is_there, name, forms);
    let has = |text: &str| !text.trim().is_empty();

    add(has(&details.title), "the title", TITLED);
    add(has(&details.author), "the author", WITH_PREFACE);
    add(has(&details.copyright), "the copyright", WITH_PREFACE);
    add(has(&details.notes), "the notes", WITH_PREFACE);
    add(details.has_comments, "the comments among the words", &[]);
    let mut texts = details.texts().into_iter().chain(details.clues.values());
    add(details.is_html && texts.any(|text| html::has_markup(text)), "italics and other markup", IPUZ);

    // A grid with no words is drawn with its solution in it.
    let solution = Extra::solution().kept_by(if supply.is_none() { WITH_LETTERS } else { BOTH });
    extras.extend((!details.solution.is_empty()).then_some(solution));
    let mut add = |is_there, name: &str, forms| add_if(&mut extras, is_there, name, forms);
    let entries_fit = details.saved.values().all(|entry| puz::entry_byte(entry).is_some());
    add(details.has_entries(), "a player's entries", if entries_fit { BOTH } else { IPUZ });

    let is_from_puz = details.puz.is_some();
    let (shape, numbers): (_, &[&str]) = match is_from_puz {
        true => (BOTH, &["ipuz", "puz", "svg", "pretty"]),
        false => (IPUZ, &["ipuz", "svg", "pretty"]),
    };
    add(!details.hidden.is_empty(), "which blocks are hidden squares", shape);
    add(
        details.unused.iter().any(|&cell| grid.place(cell).is_none()),
        "the open cells that are in no slot",
        BOTH,
    );
    add(details.labels.is_some(), "the file's own numbers of cells", numbers);
    let in_slots = grid.slots.iter().filter(|&&slot| !details.clue(slot).is_empty()).count();
    add(details.clues.len() > in_slots, "the clues of single letters", numbers);

    let ipuz = &details.ipuz;
    let names = some_of(ipuz.fields.iter().map(|(key, _)| key.as_str()));
    add(names.is_some(), &format!("the fields {}", names.unwrap_or_default()), IPUZ);
    let names = some_of(ipuz.clue_fields.iter().map(String::as_str));
    add(names.is_some(), &format!("the clues' {}", names.unwrap_or_default()), IPUZ);
    add(
        ipuz.kind.as_ref().is_some_and(|kind| kind.to_string().contains("cryptic")),
        "that it is cryptic",
        IPUZ,
    );

    if let Some(rest) = &details.puz {
        let names: Vec<_> =
            rest.sections.iter().map(|section| String::from_utf8_lossy(&section[..4])).collect();
        let names = some_of(names.iter().map(|name| &**name));
        add(names.is_some(), &format!("the sections {}", names.unwrap_or_default()), PUZ);
        add(rest.marks.iter().any(|&mark| mark != 0), "the marks on a player's entries", PUZ);
        add(rest.is_wrapped, "the text before or after the puzzle", &[]);
    }
    extras
}

fn add_if(extras: &mut Vec<Extra>, is_there: bool, name: &str, forms: &'static [&'static str]) {
    extras.extend(is_there.then(|| Extra::new(name).kept_by(forms)));
}
