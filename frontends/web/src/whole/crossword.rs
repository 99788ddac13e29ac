//! A sheet's translation to and from the three kinds of crossword, and the word list that two of them draw on.

use std::cell::RefCell;

use quandary_crossword::{Crossword, Direction};
use quandary_puzzle::{Options, Puzzle, Source};

use crate::reply::{Reply, cause, sentence};
use crate::review::{Review, Slot};
use crate::sheet::{BLOCK, Kind, Sheet, exported, place};

thread_local! {
    /// For reading a fill and a codeword. Each keeps the list once it has loaded it.
    static WITH_WORDS: RefCell<[Options; 2]> = RefCell::default();
}

/// Takes the list for later calls, and refuses one that is none.
pub(super) fn use_words(bytes: &[u8]) -> Reply<()> {
    let options = Options::new().with_file("dictionary", Source::read("", bytes).map_err(sentence)?);
    let for_fills = options.clone().with_form("line");
    Crossword::read_with(&b"___/"[..], &for_fills).map_err(sentence)?;
    WITH_WORDS.set([for_fills, options]);
    Ok(())
}

pub(super) fn with_words() -> Options {
    WITH_WORDS.with_borrow(|[_, options]| options.clone())
}

/// Each square's number, if the puzzle is a codeword.
fn codes(puzzle: &Crossword) -> Vec<String> {
    let board = puzzle.board();
    let code = |cell| board.corner_text(cell).unwrap_or_default().to_owned();
    board.cells().filter(|_| puzzle.is_codeword()).map(code).collect()
}

impl Sheet {
    /// The sheet, and the form in which it holds the puzzle.
    pub(super) fn of_crossword(puzzle: &Crossword) -> Reply<(Self, &'static str)> {
        let held = |form| exported(puzzle, form).map(|text| (form, text));
        let (kind, (form, text)) = match puzzle.special_squares() {
            _ if puzzle.is_codeword() => (Kind::Codeword, held("drawn")?),
            Some(what) => return Err(format!("the page cannot hold {what}")),
            None => (Kind::Crossword, held("line").or_else(|_| held("slots")).or_else(|_| held("ipuz"))?),
        };
        let (rules, words) = match form {
            "line" => (String::new(), puzzle.words().join(", ")),
            _ => (text, String::new()),
        };
        Ok((Self::new(kind, puzzle, rules, words, puzzle.title()), form))
    }

    /// A constructor's grid, with any letters and clues that its file has.
    pub(super) fn of_fill(puzzle: &Crossword) -> Reply<(Self, &'static str)> {
        puzzle.special_squares().map_or(Ok(()), |what| Err(format!("the page cannot hold {what}")))?;
        let mut sheet = Self::new(Kind::Fill, puzzle, String::new(), String::new(), puzzle.title());
        let open = sheet.cells.iter_mut().filter(|cell| *cell != BLOCK);
        for (cell, letter) in
            open.zip(puzzle.notes().answer.into_iter().flatten()).filter(|own| !own.1.is_empty())
        {
            *cell = letter;
        }
        sheet.cells.iter_mut().for_each(|cell| *cell = cell.to_uppercase());
        if sheet.grid(Options::new())?.slots() != puzzle.slots() {
            return Err("the page cannot hold bars".to_owned());
        }
        let (board, cells) = (puzzle.board(), &sheet.cells);
        let line = |&slot| {
            let entry = String::from_iter(
                quandary_crossword::Slot::cells(slot).map(|cell| &*cells[place(&board, cell)]),
            );
            Some(format!("{entry}: {}\n", puzzle.clue(slot)?.replace('\n', " ")))
        };
        (sheet.words, sheet.author) = (puzzle.slots().iter().filter_map(line).collect(), puzzle.author());
        Ok((sheet, "line"))
    }

    pub(super) fn crossword(&self) -> Reply<Crossword> {
        match self.kind {
            Kind::Fill => {
                WITH_WORDS.with_borrow(|[options, _]| Crossword::read_with(self.line().as_bytes(), options))
            }
            Kind::Codeword => {
                WITH_WORDS.with_borrow(|[_, options]| Crossword::read_with(self.rules.as_bytes(), options))
            }
            _ if !self.words.trim().is_empty() => {
                let words = Source::read("", self.words.as_bytes()).map_err(sentence)?;
                return self.grid(Options::new().with_file("words", words));
            }
            _ if self.rules.is_empty() => return Err("mark the blocks, and add the words".to_owned()),
            _ => return self.grid(Options::new()).and_then(with_its_own_words),
        }
        .map_err(cause)
    }

    fn line(&self) -> String {
        self.rows("_", BLOCK, "").join("/") + "/"
    }

    /// The crossword with no words but those of its `rules` or of the options.
    pub(super) fn grid(&self, options: Options) -> Reply<Crossword> {
        let options = options.for_conversion();
        let read = match &*self.rules {
            "" => Crossword::read_with(self.line().as_bytes(), &options.with_form("line")),
            whole => Crossword::read_with(whole.as_bytes(), &options),
        };
        read.map_err(sentence)
    }
}

fn with_its_own_words(puzzle: Crossword) -> Reply<Crossword> {
    if puzzle.words().is_empty() { Err("add the words".to_owned()) } else { Ok(puzzle) }
}

pub(super) fn review(sheet: &Sheet) -> Review {
    let fill_in = (sheet.kind == Kind::Crossword).then(|| sheet.crossword());
    let obstacle = fill_in
        .as_ref()
        .and_then(|own| own.as_ref().map_or_else(|why| Some(why.clone()), Crossword::obstacle));
    let Ok(grid) = sheet.grid(Options::new()) else { return Review { obstacle, ..Review::default() } };
    let board = grid.board();
    let slot = |slot: &quandary_crossword::Slot| Slot {
        number: slot.number(),
        is_down: slot.direction() == Direction::Down,
        cells: slot.cells().map(|cell| place(&board, cell)).collect(),
    };
    let report = (sheet.kind == Kind::Fill).then(|| exported(&grid, "report").ok()).flatten();
    Review {
        obstacle,
        words: fill_in.and_then(Result::ok).as_ref().unwrap_or(&grid).words(),
        slots: grid.slots().iter().map(slot).collect(),
        codes: codes(&grid),
        report: report.unwrap_or_default(),
        ..Review::default()
    }
}
