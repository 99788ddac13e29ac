//! Generated fill-ins, checked by a search that knows nothing of the engine.

use quandary_crossword::{Crossword, CrosswordGenerator};
use quandary_puzzle::{Error, Generator, Options, Random, Source, Task};
use rand_core::SeedableRng;
use rand_pcg::Pcg32;

use crate::brute_force::{below, runs};
use crate::{dictionary, read, text, words};

pub fn generate(options: &Options, seed: u64) -> Result<Crossword, Error> {
    CrosswordGenerator::new(options, &Task::generate(None))?.generate(&mut [Random::new(seed, 0)]).remove(0)
}

pub fn with_grid(options: Options, grid: &str) -> Options {
    options.with_file("grid", Source::read("grid", grid.as_bytes()).unwrap())
}

/// The rows and the sorted words of a puzzle.
fn parts(crossword: &Crossword) -> (Vec<Vec<u8>>, Vec<String>) {
    let line = text(crossword, "line");
    let (rows, words) = line.trim().split_once(' ').unwrap();
    let mut words: Vec<String> = words.split(',').map(str::to_owned).collect();
    words.sort();
    (rows.split_terminator('/').map(|row| row.into()).collect(), words)
}

/// Counts solutions, as far as 2, by trying each distinct word in the slot that has the fewest blanks.
fn count(rows: &[Vec<u8>], words: &[String], mut slots: Vec<Vec<(usize, usize)>>) -> usize {
    slots.sort_by_key(|cells| cells.iter().filter(|&&(r, c)| rows[r][c] != b'_').count());
    let Some(cells) = slots.pop() else { return 1 };
    let mut found = 0;
    for (index, word) in words.iter().enumerate() {
        let agrees =
            cells.iter().zip(word.bytes()).all(|(&(r, c), letter)| [b'_', letter].contains(&rows[r][c]));
        if found < 2 && word.len() == cells.len() && agrees && !words[..index].contains(word) {
            let mut rows = rows.to_vec();
            cells.iter().zip(word.bytes()).for_each(|(&(r, c), letter)| rows[r][c] = letter);
            found += count(&rows, &[&words[..index], &words[index + 1..]].concat(), slots.clone());
        }
    }
    found.min(2)
}

fn slots(rows: &[Vec<u8>]) -> Vec<Vec<(usize, usize)>> {
    let cells = |(r, c, direction, word): (usize, usize, char, String)| {
        (0..word.len()).map(|step| if direction == 'h' { (r, c + step) } else { (r + step, c) }).collect()
    };
    runs(rows).into_iter().map(cells).collect()
}

fn is_connected(mut slots: Vec<Vec<(usize, usize)>>) -> bool {
    let mut reached = slots.pop().unwrap();
    while let Some(next) = slots.iter().position(|cells| cells.iter().any(|cell| reached.contains(cell))) {
        reached.extend(slots.swap_remove(next));
    }
    slots.is_empty()
}

fn random_words(rng: &mut Pcg32, count: usize, letters: &[u8]) -> Vec<String> {
    let word = |_| (0..3 + below(rng, 2)).map(|_| char::from(letters[below(rng, letters.len())])).collect();
    (0..count).map(word).collect()
}

#[test]
fn two_hundred_fill_ins_are_unique_and_need_every_starter() {
    let (mut starters, mut complete) = (0, 0);
    for seed in 0..200 {
        let rng = &mut Pcg32::seed_from_u64(seed);
        let is_laid_out = seed % 2 == 0;
        let mut list = random_words(rng, if is_laid_out { 7 } else { 150 }, b"abcd");
        let grid = [
            "___\n___\n___",
            "____\n_##_\n_##_\n____",
            "#___\n_#_#\n____\n_#_#",
            "___#___\n_#####_\n___#___",
        ];
        let options = match is_laid_out {
            true => words(&list.join("\n")),
            false => with_grid(dictionary(&list.join("\n")), grid[seed as usize / 2 % 4]),
        };
        let crossword = generate(&options, seed).unwrap();
        let (rows, used) = parts(&crossword);
        assert_eq!(parts(&read(&text(&crossword, "drawn"))), parts(&crossword));
        // Words that touched would make a run that no word is left for.
        assert_eq!((slots(&rows).len(), count(&rows, &used, slots(&rows))), (used.len(), 1), "seed {seed}");
        for (r, c) in (0..rows.len()).flat_map(|r| (0..rows[0].len()).map(move |c| (r, c))) {
            if rows[r][c].is_ascii_lowercase() {
                let mut fewer = rows.clone();
                fewer[r][c] = b'_';
                assert_eq!(count(&fewer, &used, slots(&rows)), 2, "seed {seed}");
                starters += 1;
            }
        }
        assert!(used.iter().all(|word| list.contains(word)));
        if is_laid_out {
            list.sort();
            assert!(is_connected(slots(&rows)), "seed {seed}");
            assert_eq!(used == list, crossword.notes().warnings.is_empty(), "seed {seed}");
            complete += usize::from(used == list);
        }
    }
    assert!(starters > 100 && complete > 95, "{starters} starters, {complete} complete");
}

#[test]
fn words_that_cannot_be_placed_are_named() {
    let crossword = generate(&words("frog\nzzzzzzz\nfan\na\ngem\nnorm"), 1).unwrap();
    assert_eq!(parts(&crossword).1, ["fan", "frog", "gem", "norm"]);
    assert_eq!(crossword.notes().warnings, ["2 words could not be placed: zzzzzzz, a"]);
}

#[test]
fn a_seed_settles_the_puzzle() {
    let options = words("apple banana cherry grape lemon mango melon orange");
    let of = |seed| text(&generate(&options, seed).unwrap(), "line");
    assert_eq!(of(1), of(1));
    assert_ne!(of(1), of(2));
}

#[test]
fn a_grids_own_letters_steer_the_fill_but_are_no_starters() {
    let crossword = generate(&with_grid(dictionary("cat\ndog\ngo\nto"), "d__\n##_"), 0).unwrap();
    assert_eq!(text(&crossword, "line"), "___/##_ go,dog\n");
}

#[test]
fn a_fill_in_with_two_solutions_gains_one_starter() {
    let crossword = generate(&with_grid(words("bit are nod ban iro ted"), "___\n___\n___"), 0).unwrap();
    assert_eq!(parts(&crossword).0.concat().iter().filter(|&&cell| cell != b'_').count(), 1);
}

#[test]
fn what_cannot_make_a_puzzle_is_refused() {
    for (options, cause) in [
        (Options::new(), "give --words FILE"),
        (dictionary("cat"), "give --words FILE"),
        (words("a b"), "no word of 2 to 1,000 letters"),
        (words(""), "no word of 2 to 1,000 letters"),
        (words("cat\nd$g"), "list:2:2"),
        (with_grid(dictionary("cat"), "____"), "cannot be filled: 1 slot of four letters but no such words"),
        (with_grid(dictionary("cat\ndog"), "___\n_##\n_##"), "cannot be filled"),
        (with_grid(dictionary("cat"), "__?"), "`?` leaves out"),
    ] {
        let error = generate(&options, 0).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
