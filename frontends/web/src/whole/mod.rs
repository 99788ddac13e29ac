//! The calls that only the whole module answers. Each group of modules uses only those above it.

mod crossword;
mod progress;

mod open;
mod watch;

mod coaching;
mod drawing;
mod explain;
mod export;
mod invent;

use std::cell::RefCell;
use std::ops::ControlFlow;

use quandary_engine::Settings;
use quandary_puzzle::{Candidates, Task};
use serde_json::json;

use self::coaching::with_lesson;
use self::watch::Watch;
use crate::reply::{Question, Reply, json, sentence};
use crate::sheet::{Kind, Sheet};
use crate::solve;

thread_local! {
    static WATCHED: RefCell<Option<Watch>> = const { RefCell::new(None) };
}

pub(crate) fn answer(name: &str, question: &Question, bytes: &[u8]) -> Reply<Vec<u8>> {
    let sheet = || question.get::<Sheet>("sheet");
    let is_a_crossword = sheet().is_ok_and(|sheet| sheet.kind != Kind::Sudoku);
    match name {
        "useWords" => json(&crossword::use_words(bytes)?),
        "open" => json(&open::open(bytes, question.get("expected")?)?),
        "wordList" => json(&open::word_list(bytes)),
        "review" if is_a_crossword => json(&crossword::review(&sheet()?)),
        "solve" if is_a_crossword => {
            json(&solve::report(&sheet()?.crossword()?, &Task::solve_up_to(question.get("limit")?))?)
        }
        "explain" => json(&explain::explanation(&sheet()?)?),
        "watch" => {
            let watch = Watch::new(&sheet()?, &question.get::<String>("preset")?)?;
            json(&WATCHED.with_borrow_mut(|watched| watched.insert(watch).advance(0)))
        }
        "advance" => {
            let steps = question.get("steps")?;
            json(&WATCHED.with_borrow_mut(|watched| watched.as_mut().map(|watch| watch.advance(steps))))
        }
        "invent" => json(&invent::puzzle(question)?),
        "exercise" => json(&invent::exercise(&question.get::<String>("technique")?, question.get("seed")?)?),
        "mistakes" => {
            json(&with_lesson(&sheet()?, |lesson| lesson.mistakes(&question.get::<Vec<_>>("grid")?))?)
        }
        "pencil" => json(&with_lesson(&sheet()?, |lesson| lesson.pencil(&question.get::<Vec<_>>("grid")?))?),
        "hint" => json(&with_lesson(&sheet()?, |lesson| lesson.hint(&question.get::<Vec<_>>("grid")?))?),
        "step" => json(&with_lesson(&sheet()?, |lesson| lesson.step(question.get("number")?))?),
        "draw" => {
            json(&drawing::draw(&sheet()?, &question.get::<String>("heading")?, question.get("cells")?)?)
        }
        "erase" => json(&drawing::erase(&sheet()?, question.get("place")?)?),
        "assess" => json(&explain::assess(&sheet()?)?),
        "fill" => {
            let mut settings = Settings::default();
            settings.seed = question.get("seed")?;
            json(&solve::report(&sheet()?.crossword()?, &Task::solve().with_settings(settings))?)
        }
        "slotWords" => {
            json(&slot_words(&sheet()?, &question.get::<String>("slot")?, question.get("limit")?)?)
        }
        "export" => export::file(&sheet()?, &question.get::<String>("form")?),
        "print" => {
            export::pdf(&sheet()?, bytes.split_at_checked(question.get("boldAt")?).unwrap_or_default())
        }
        _ => crate::about_a_sudoku(name, question, bytes),
    }
}

/// Reports each word as it is proved, and returns whether those were all.
fn slot_words(sheet: &Sheet, slot: &str, limit: usize) -> Reply<bool> {
    let mut left = limit;
    let take = |word, score| {
        progress::report(&json!({ "word": word, "score": score }));
        left = left.saturating_sub(1);
        if left > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    Candidates::for_each_word(&sheet.crossword()?, slot, &Task::solve(), take).map_err(sentence)?;
    Ok(left > 0)
}
