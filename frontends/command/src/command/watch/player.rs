//! Plays a search at a chosen speed, and lays out what there is to see.

use std::time::{Duration, Instant};

use indicatif::HumanCount;
use quandary_engine::Stats;
use quandary_puzzle::text::printable;
use quandary_puzzle::{Action, Event, Replay, Status};

use crate::command::puzzles::unread_note;

/// In events per second.
const SPEEDS: [u32; 12] = [1, 2, 5, 10, 20, 50, 100, 300, 1000, 10_000, 100_000, 1_000_000];
/// The longest that the search runs between two looks at the keys.
pub(super) const FRAME: Duration = Duration::from_millis(30);

const KEYS: &str = "space pause  n step  + - speed  r again  q quit";
const PLAIN_LEGEND: &str = "[given]  (guessed)  forced  *undone*  -rejected-";
const COLOURED_LEGEND: &str = "\x1b[1;4mgiven\x1b[0m  \x1b[1;7m guessed \x1b[0m  forced  \
    \x1b[1;97;41m undone \x1b[0m  \x1b[2;9mrejected\x1b[0m";

pub(super) struct Player {
    pub(super) replay: Replay,
    pub(super) title: String,
    pub(super) colour: bool,
    pub(super) speed: u32,
    pub(super) is_paused: bool,
    pub(super) latest: Option<Event>,
    /// The events that the time so far has earned and that are not yet played.
    pub(super) credit: f64,
    /// The grid's first line on the screen, where it is too tall.
    pub(super) scroll: usize,
}

impl Player {
    pub(super) fn is_over(&self) -> bool {
        self.latest.as_ref().is_some_and(|event| event.action() == Action::End)
    }

    /// Whether the search has come to a verdict that a rule which was not read could change.
    pub(super) fn is_in_doubt(&self) -> bool {
        self.replay.status() == Status::Unknown && (self.is_over() || self.replay.solutions() > 0)
    }

    /// Plays one event, and pauses at a solution or the end.
    pub(super) fn step(&mut self) {
        self.latest = self.replay.next().or(self.latest.take());
        self.is_paused |=
            self.latest.as_ref().is_some_and(|event| matches!(event.action(), Action::Solve | Action::End));
    }

    /// Plays the events of this much time, or as many as fit in a frame.
    pub(super) fn play(&mut self, time: Duration) {
        let started = Instant::now();
        self.credit += time.min(FRAME * 4).as_secs_f64() * f64::from(self.speed);
        while self.credit >= 1.0 && !self.is_paused && started.elapsed() < FRAME {
            self.step();
            self.credit -= 1.0;
        }
        self.credit = self.credit.fract();
    }

    pub(super) fn faster(&mut self) {
        self.speed = SPEEDS.into_iter().find(|&speed| speed > self.speed).unwrap_or(self.speed);
    }

    pub(super) fn slower(&mut self) {
        self.speed = SPEEDS.into_iter().rfind(|&speed| speed < self.speed).unwrap_or(self.speed);
    }

    /// The lines of a screen of this height.
    pub(super) fn screen(&mut self, height: usize) -> Vec<String> {
        let pace = match self.latest.as_ref().map(Event::action) {
            Some(Action::End) => "finished".to_owned(),
            Some(Action::Solve) if self.is_paused => "space looks for another".to_owned(),
            _ => format!(
                "{}{} steps/s",
                if self.is_paused { "paused, " } else { "" },
                HumanCount(self.speed.into())
            ),
        };
        let grid = self.replay.to_pretty(self.colour);
        let legend = if self.colour { COLOURED_LEGEND } else { PLAIN_LEGEND };
        let mut below =
            vec![format!("{:<30}  {pace}", self.news()), self.counters(), legend.to_owned(), KEYS.to_owned()];
        below.extend(unread_note(&self.replay).map(|note| printable(&note)));
        let room = height.saturating_sub(below.len() + 1).max(1);
        let hidden = grid.lines().count().saturating_sub(room);
        below[3] += if hidden > 0 { "  ↑ ↓ scroll" } else { "" };
        self.scroll = self.scroll.min(hidden);
        let grid = grid.lines().skip(self.scroll).take(room).map(str::to_owned);
        [self.title.clone()].into_iter().chain(grid).chain(below).take(height).collect()
    }

    /// What stays on the screen afterwards.
    pub(super) fn parting(&self) -> String {
        format!("{}{}\n{}\n", self.replay.to_pretty(self.colour), self.news(), self.counters())
    }

    fn news(&self) -> String {
        match (&self.latest, self.replay.solutions()) {
            (None, _) => "start".to_owned(),
            (_, count) if self.is_in_doubt() && self.is_over() => {
                format!("unknown: the rules that were read allow {count}")
            }
            (Some(event), _) if self.is_in_doubt() && event.action() == Action::Solve => {
                "unknown: this fits the rules that were read".to_owned()
            }
            (_, 0) if self.is_over() => {
                let reason = self.replay.obstacle().map(|reason| printable(&reason));
                reason.map_or("no solution".to_owned(), |reason| format!("no solution: {reason}"))
            }
            (_, 1) if self.is_over() => "no other solution".to_owned(),
            (_, count) if self.is_over() => format!("{count} solutions in all"),
            (Some(event), count @ 2..) if event.action() == Action::Solve => format!("solution {count}"),
            (Some(event), _) => printable(&event.to_string()),
        }
    }

    fn counters(&self) -> String {
        let Stats { decisions, undos, failures, checks, restarts, .. } = self.replay.stats();
        let always = [
            ("decisions", decisions),
            ("undos", undos),
            ("depth", decisions - undos),
            ("failures", failures),
        ];
        let if_any = [("checks", checks), ("restarts", restarts)].into_iter().filter(|counter| counter.1 > 0);
        let counters =
            always.into_iter().chain(if_any).map(|(name, count)| format!("{name} {}", HumanCount(count)));
        counters.collect::<Vec<_>>().join("  ")
    }
}
