//! The crossword frontend, tested through its public API.

mod advising;
mod brute_force;
mod codewords;
mod constructing;
mod converting;
mod damage;
mod filling;
mod generating;
mod grids;
mod keeping;
mod lists;
mod messages;
mod reading;
mod squares;
mod teaching;
mod verifying;

use quandary_crossword::Crossword;
use quandary_puzzle::{Error, Format, Options, Puzzle, Source, Status, Task};

fn words(list: &str) -> Options {
    Options::new().with_file("words", Source::read("list", list.as_bytes()).unwrap())
}

fn block(mark: &str) -> Options {
    Options::new().with_value("block", mark)
}

fn read_with(text: &str, options: &Options) -> Crossword {
    Crossword::read_with(text.as_bytes(), options).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn read(text: &str) -> Crossword {
    read_with(text, &Options::new())
}

fn line(crossword: &Crossword, answer: &[i64]) -> String {
    let mut line = String::new();
    (Crossword::PARTS.write_line)(crossword, answer, &mut line);
    line
}

/// The only solution in the `line` form, or `multiple`, or `none` and the reason.
fn verdict(crossword: &Crossword) -> String {
    let outcome = crossword.run(&Task::check()).unwrap();
    match outcome.status() {
        Status::Unique => {
            assert_eq!(crossword.verify(&outcome.answers()[0]), Ok(()));
            line(crossword, &outcome.answers()[0])
        }
        Status::Multiple => "multiple".to_owned(),
        Status::None => outcome.reason().map_or("none".to_owned(), |reason| format!("none: {reason}")),
        other => panic!("a check ended as {other:?}"),
    }
}

fn check(text: &str) -> String {
    verdict(&read(text))
}

fn refusal_with(text: &str, options: &Options) -> String {
    match Crossword::read_with(text.as_bytes(), options) {
        Err(Error::Input(error)) => error.to_string().replace("<input>:", ""),
        Err(other) => panic!("{other}\n{text}"),
        Ok(crossword) => panic!("read as {}:\n{text}", verdict(&crossword)),
    }
}

fn refusal(text: &str) -> String {
    refusal_with(text, &Options::new())
}

fn dictionary(list: &str) -> Options {
    Options::new().with_file("dictionary", Source::read("list", list.as_bytes()).unwrap())
}

/// The puzzle in one of its own forms, or why it cannot be.
fn written(crossword: &Crossword, form: &'static str) -> Result<Vec<u8>, String> {
    let mut out = Vec::new();
    crossword.write(&mut out, Format::named(form)).map(|()| out).map_err(|error| error.to_string())
}

fn text(crossword: &Crossword, form: &'static str) -> String {
    String::from_utf8(written(crossword, form).unwrap()).unwrap()
}
