//! A fill's entries with their scores.

use serde_json::{Value, json};

use super::paragraph;
use crate::outline::DIRECTIONS;
use crate::words::Supply;
use crate::{Crossword, Slot};

struct Entry {
    slot: Slot,
    word: String,
    score: Option<i32>,
}

pub(super) struct Entries {
    entries: Vec<Entry>,
    /// The least score that is not weak, if the list has scores.
    sound: Option<i32>,
    /// Those of the alphabet that no entry has.
    unused: Vec<String>,
}

impl Entries {
    pub(super) fn of(Crossword { grid, alphabet, supply, .. }: &Crossword, answer: &[i64]) -> Self {
        let dictionary = if let Supply::Dictionary(dictionary) = supply { Some(dictionary) } else { None };
        let whole = grid.slots.iter().copied().filter(|&slot| grid.is_whole(slot));
        let entries = Vec::from_iter(whole.map(|slot| {
            let pattern = grid.pattern(slot, |place| answer.get(place).copied());
            let score = dictionary.and_then(|own| own.shelf(slot.letters()).matches(&pattern).next());
            Entry { slot, word: alphabet.spell_pattern(&pattern), score }
        }));
        let letters = (0..alphabet.len() as i64).map(|letter| alphabet.show(letter));
        let is_unused = |letter: &&str| {
            !letter.contains(char::is_numeric) && entries.iter().all(|own| !own.word.contains(letter))
        };
        let unused = letters.filter(is_unused).take(100).map(str::to_owned).collect();
        Self { entries, sound: dictionary.filter(|own| own.is_scored()).map(|own| own.sound_score()), unused }
    }

    pub(super) fn are_scored(&self) -> bool {
        self.sound.is_some()
    }

    /// The worst score and the mean.
    fn scores(&self) -> Option<(i32, f64)> {
        let scores = || self.entries.iter().filter_map(|entry| entry.score);
        let mean = scores().map(f64::from).sum::<f64>() / scores().count() as f64;
        scores().min().map(|worst| (worst, (100.0 * mean).round() / 100.0))
    }

    fn weak(&self) -> Vec<&Entry> {
        let mut weak = Vec::from_iter(
            self.entries.iter().filter(|entry| entry.score.is_some() && entry.score < self.sound),
        );
        weak.sort_by_key(|entry| entry.score);
        weak
    }

    pub(super) fn text(&self) -> String {
        let item = |name: String, entry: &Entry| {
            let score = entry
                .score
                .filter(|_| self.are_scored())
                .map(|score| format!(" ({score})"))
                .unwrap_or_default();
            format!("{name} {}{score}", entry.word).replace(' ', "~")
        };
        let mut lines = Vec::from(DIRECTIONS.map(|direction| {
            let own = self.entries.iter().filter(|entry| entry.slot.direction() == direction);
            format!(
                "{direction}: {}",
                Vec::from_iter(own.map(|entry| item(entry.slot.number().to_string(), entry))).join(", ")
            )
        }));
        if let (Some(sound), Some((worst, mean))) = (self.sound, self.scores()) {
            let weak =
                Vec::from_iter(self.weak().into_iter().map(|entry| item(entry.slot.to_string(), entry)));
            lines.push(format!("scores: worst {worst}, mean {mean:.1}"));
            lines.push(format!(
                "weak, below {sound}: {}",
                if weak.is_empty() { "none".to_owned() } else { weak.join(", ") }
            ));
        }
        lines.extend((!self.unused.is_empty()).then(|| format!("unused letters: {}", self.unused.join(" "))));
        lines.iter().map(|line| paragraph(line)).collect()
    }

    pub(super) fn json(&self) -> Value {
        let entry = |entry: &Entry| json!({ "slot": entry.slot.to_string(), "word": entry.word, "score": entry.score });
        let (worst, mean) = self.scores().unzip();
        let weak = Vec::from_iter(self.weak().into_iter().map(|entry| entry.slot.to_string()));
        json!({ "entries": Vec::from_iter(self.entries.iter().map(entry)), "worst": worst, "mean": mean, "weak": weak })
    }
}
