//! Invents a symmetric pattern of blocks around some theme entries, and fills it.
//!
//! Blocks are added greedily, each where it most eases the slots that have fewest words for their lengths. Whether a
//! pattern can be filled is the engine's to say, and each one that it cannot soon fill makes the next less open.

use std::collections::HashMap;

use quandary_engine::Settings;
use quandary_puzzle::{Budget, Cell, Error, Options, Random};

use super::flags::{self, Size, THEME};
use super::themes::{Start, Themes};
use crate::alphabet::{capital, letters_of, unaccented};
use crate::blocks::{SHORTEST, most_words};
use crate::details::Details;
use crate::dictionary::Dictionary;
use crate::outline::Outline;
use crate::read::flags::{ALLOW_REPEATS, FOLD_ACCENTS, WORDS};
use crate::read::{self, Draft};
use crate::wording::counted;
use crate::words::Supply;
use crate::{Crossword, Direction, Slot, asking};

const SIDES: std::ops::RangeInclusive<usize> = SHORTEST..=35;
/// How many patterns are tried, and how many of them keep to the usual number of words.
const ATTEMPTS: usize = 150;
const STRICT_ATTEMPTS: usize = 80;
/// The decisions that may go into filling one, for each of its words.
const EFFORT: u64 = 25;
/// How many places are compared for each block.
const PLACES_COMPARED: usize = 100;
/// The logarithm of the chance that two words agree where they cross, which each bears half of.
const AGREEMENT: f64 = -2.8;
/// What an entry of three letters counts against a pattern, and a block.
const SHORT_COST: f64 = 7.0;
const BLOCK_COST: f64 = 3.0;

pub(super) struct Inventor {
    size: Size,
    themes: Themes,
    options: Options,
    /// A grid with a slot of every length and every theme's letters, for its dictionary.
    sample: Crossword,
    /// The title and the like, from the file of theme entries.
    details: Details,
    has_clues: bool,
}

impl Inventor {
    pub(super) fn new(size: Size, options: &Options) -> Result<Self, Error> {
        if !SIDES.contains(&size.rows) || !SIDES.contains(&size.columns) {
            return Err(Error::Usage(format!(
                "--size: a grid is invented with sides of {} to {}",
                SIDES.start(),
                SIDES.end()
            )));
        }
        let named = options.values(THEME.name()).flat_map(|words| words.split(',')).map(letters_of);
        let mut entries = Vec::from_iter(named.filter(|entry| !entry.is_empty()));
        let (mut details, mut has_clues) = (Details::default(), false);
        if let Some(file) = options.file(WORDS.name()) {
            let list = read::loose_words(file.text(), options.is_set(FOLD_ACCENTS.name()))
                .map_err(|fault| fault.among(options))?;
            (details, has_clues) = (crate::preface::read(&list.preface), !list.clues.is_empty());
            entries.extend(list.words.iter().map(|word| letters_of(&list.alphabet.spell(word))));
        }
        let themes = Themes::new(entries.clone(), size).map_err(Error::Usage)?;
        let (options, letters, side) =
            (flags::for_reading(options), entries.concat(), size.rows.max(size.columns));
        let draft = Draft {
            rows: side + letters.len(),
            columns: side,
            slots: (SHORTEST..=side)
                .map(|length| Slot::new(Cell::new(side - length, 0), Direction::Across, length))
                .collect(),
            givens: (side..).zip(letters).map(|(row, letter)| (Cell::new(row, 0), letter.into())).collect(),
            ..Draft::default()
        };
        let sample = read::fill(draft, &options).map_err(|fault| fault.among(&options))?;
        if let Supply::Dictionary(dictionary) = &sample.supply
            && let words = dictionary.counts().map(|(_, words)| words).sum::<usize>()
            && words + entries.len() < size.rows + size.columns
            && !options.is_set(ALLOW_REPEATS.name())
        {
            return Err(Error::Usage(format!(
                "--dictionary has {} to use, too few for every row and column to get one",
                counted(words, "word")
            )));
        }
        let inventor = Self { size, themes, options, sample, details, has_clues };
        match entries
            .iter()
            .find_map(|entry| Some((entry, entry.iter().find(|letter| !inventor.can_cross(letter))?)))
        {
            Some((entry, letter)) => Err(Error::Usage(format!(
                "no word of the dictionary can cross the {} of {}{}",
                capital(letter),
                capital(&entry.concat()),
                if letter.is_ascii() { "" } else { "; --fold-accents drops accents" }
            ))),
            None => Ok(inventor),
        }
    }

    fn can_cross(&self, letter: &str) -> bool {
        let (Crossword { alphabet, supply, .. }, folds) =
            (&self.sample, self.options.is_set(FOLD_ACCENTS.name()));
        let Supply::Dictionary(dictionary) = supply else { return true };
        let value = alphabet.value(&if folds { unaccented(letter) } else { letter.into() });
        dictionary.shelves.values().any(|shelf| shelf.has_letter(value))
    }

    /// A grid with the theme entries given, and a fill of it.
    pub(super) fn invent(
        &self,
        random: &mut Random,
        settings: &Settings,
        budget: &Budget,
    ) -> Result<(Crossword, Vec<i64>), Error> {
        let Supply::Dictionary(dictionary) = &self.sample.supply else {
            unreachable!("the sample is a fill")
        };
        let (usual, sound) = (most_words(self.size.rows, self.size.columns), dictionary.sound_score());
        let mut judge = Judge { sample: &self.sample, dictionary, sound, costs: HashMap::new() };
        let mut settings = settings.clone();
        settings.seed = random.number();
        for attempt in 0..ATTEMPTS {
            budget.left(None).map_err(Error::Stopped)?;
            let Some(mut start) = (0..10).find_map(|_| self.themes.place(random)) else { continue };
            let beyond = attempt.saturating_sub(STRICT_ATTEMPTS);
            let blocks = self.size.rows * self.size.columns * (150 + attempt.min(60) + 2 * beyond) / 1000;
            judge.add_blocks(&mut start, (usual + usual * beyond / 200, blocks), random);
            let crossword = start.outline.to_fill(&start.letters, self.details.clone(), &self.options);
            let mut crossword = crossword.map_err(|fault| fault.among(&self.options))?;
            let words = crossword.slots().len();
            if beyond == 0 && words > usual
                || crossword.obstacle().is_some()
                || asking::answers_with(&crossword, &settings, (1, EFFORT * words as u64), budget)?
                    .0
                    .is_empty()
            {
                continue;
            }
            // The search that has just succeeded is repeated, and this time its fill is polished.
            if let Some(answer) = asking::fill(&crossword, &settings, budget)? {
                let warning = format!(
                    "the grid has {}, since none of {usual} or fewer was filled",
                    counted(words, "word")
                );
                crossword.warnings.extend((words > usual).then_some(warning));
                let unused = "the theme's clues are left out; `convert --clues` adds them";
                crossword.warnings.extend(self.has_clues.then(|| unused.to_owned()));
                return Ok((crossword, answer));
            }
        }
        Err(Error::Usage(format!(
            "none of {ATTEMPTS} patterns was filled; try a longer --dictionary, fewer theme entries, or another --seed"
        )))
    }
}

/// Says how hard a pattern would be to fill.
struct Judge<'a> {
    sample: &'a Crossword,
    dictionary: &'a Dictionary,
    sound: i32,
    /// By the known letters of a slot.
    costs: HashMap<Vec<Option<i64>>, f64>,
}

impl Judge<'_> {
    /// Adds blocks while that helps, up to these numbers of words and of blocks.
    fn add_blocks(&mut self, start: &mut Start, (words, blocks): (usize, usize), random: &mut Random) {
        let is_kept = |cell| start.letters.contains_key(&cell);
        loop {
            let outline = &start.outline;
            let mut cells =
                Vec::from_iter(outline.open_cells().filter(|&cell| cell <= outline.opposite(cell)));
            random.shuffle(&mut cells);
            let changes = cells.into_iter().filter_map(|cell| outline.with_blocks(&[cell], true, &is_kept));
            let changes = changes
                .take(PLACES_COMPARED)
                .filter(|own| own.open.count_zeros() <= blocks && own.slots().len() <= words);
            let before = self.cost(outline, start);
            // What a change gains for each new block, give or take a third.
            let mut gain = |changed: &Outline| {
                let added = changed.open.count_zeros() - outline.open.count_zeros();
                (before - self.cost(changed, start)) / added as f64 * (100 + random.below(50)) as f64
            };
            match changes.map(|changed| (gain(&changed), changed)).max_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((gain, changed)) if gain > 0.0 => start.outline = changed,
                _ => return,
            }
        }
    }

    fn cost(&mut self, outline: &Outline, Start { letters, .. }: &Start) -> f64 {
        let Self { sample, dictionary, sound, costs } = self;
        let slot_cost = |slot: Slot| {
            let pattern = Vec::from_iter(slot.cells().map(|cell| sample.alphabet.find(letters.get(&cell)?)));
            let open = pattern.iter().filter(|letter| letter.is_none()).count();
            *costs.entry(pattern).or_insert_with_key(|pattern| {
                let worth = |score| if score < *sound { 0.1 } else { 1.0 };
                let words: f64 = dictionary.shelf(slot.length()).matches(pattern).map(worth).sum();
                // The logarithm of the factor by which the slot multiplies the number of fills.
                let slack = words.max(1e-6).ln() + open as f64 * AGREEMENT / 2.0;
                let shortfall = if open == 0 { 0.0 } else { (4.0 - slack).max(0.0) };
                shortfall * shortfall + if slot.length() == SHORTEST { SHORT_COST } else { 0.0 }
            })
        };
        outline.runs().map(slot_cost).sum::<f64>() + BLOCK_COST * outline.open.count_zeros() as f64
    }
}
