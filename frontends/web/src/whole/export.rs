//! Files and links, as the command writes them.

use quandary_crossword::Crossword;
use quandary_print::{Booklet, Fonts};
use quandary_puzzle::{Options, Puzzle, Sketch, Source};

use crate::reply::{Reply, cause, sentence};
use crate::sheet::{Kind, Sheet, exported};

/// A constructor's grid, with its title, its author and its clues.
fn clued(sheet: &Sheet) -> Reply<Crossword> {
    let mut whole: serde_json::Value = serde_json::from_str(&exported(&sheet.grid(Options::new())?, "ipuz")?)
        .map_err(|error| error.to_string())?;
    for (field, text) in
        [("title", &sheet.title), ("author", &sheet.author)].into_iter().filter(|own| !own.1.is_empty())
    {
        whole[field] = quandary_puzzle::text::escape(text).into();
    }
    let clues = (!sheet.words.trim().is_empty()).then(|| Source::read("", sheet.words.as_bytes()));
    let options = clues
        .transpose()
        .map_err(sentence)?
        .into_iter()
        .fold(Options::new(), |all, own| all.with_file("clues", own));
    Crossword::read_with(whole.to_string().as_bytes(), &options.for_conversion()).map_err(cause)
}

pub(super) fn file(sheet: &Sheet, form: &str) -> Reply<Vec<u8>> {
    let mut out = Vec::new();
    let written = match sheet.kind {
        Kind::Sudoku => sheet.sudoku()?.export(form, None, &mut out),
        _ => clued(sheet)?.export(form, None, &mut out),
    };
    written.map(|()| out).map_err(|lost| format!("that form cannot hold {lost}"))
}

/// `fonts` are the files of the regular and the bold one.
pub(super) fn pdf(sheet: &Sheet, fonts: (&[u8], &[u8])) -> Reply<Vec<u8>> {
    let mut page = quandary_puzzle::Sheet::default();
    page.puzzle = Some(match sheet.kind {
        Kind::Sudoku => Sketch::of(&sheet.sudoku()?, None),
        _ => Sketch::of(&clued(sheet)?, None),
    });
    let print = || {
        let mut booklet = Booklet::new(Fonts::of(fonts.0, fonts.1)?);
        booklet.add(page)?;
        booklet.finish()
    };
    print().map_err(|error| error.to_string().split("; --").take(1).collect())
}
