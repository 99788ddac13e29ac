//! Plays a search at a chosen speed, forwards and back, and lays out the screen.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use indicatif::HumanCount;
use quandary_puzzle::text::{printable, wrapped};
use quandary_puzzle::{Action, AnyPuzzle, Commentary, Error, Event, Replay};

use super::frame::{Frame, is_in_doubt};
use crate::command::puzzles::unread_note;

/// In events per second.
const SPEEDS: [u32; 12] = [1, 2, 5, 10, 20, 50, 100, 300, 1000, 10_000, 100_000, 1_000_000];
/// Above this speed, most events are played without being drawn or explained.
const FASTEST_EXPLAINED: u32 = 300;
/// The longest that the search runs between two looks at the keys.
pub(super) const FRAME: Duration = Duration::from_millis(30);
/// To go back further than so many events, the search is played again from its start.
const FRAMES_KEPT: usize = 200;
/// A problem with more variables is shown by its counters and its grid alone.
const MOST_EXPLAINED: usize = 5_000;
const REMARK_LINES: usize = 2;

const KEYS: &str = "space pause  n step  b back  f to a failure  + - speed  r again  q quit";
const PLAIN_LEGEND: &str = "[given]  (guessed)  forced  *undone*  -rejected-";
const COLOURED_LEGEND: &str = "\x1b[1;4mgiven\x1b[0m  \x1b[1;7m guessed \x1b[0m  forced  \
    \x1b[1;97;41m undone \x1b[0m  \x1b[2;9mrejected\x1b[0m";

pub(super) struct Player {
    pub(super) replay: Replay,
    title: String,
    colour: bool,
    pub(super) speed: u32,
    pub(super) is_paused: bool,
    /// Whether it runs at full speed until the next dead end.
    seeks_a_failure: bool,
    /// The latest events, with none missing between them, and which of them is shown.
    frames: VecDeque<Frame>,
    shown: usize,
    /// The events that the time so far has earned and that are not yet played.
    credit: f64,
    /// The picture's first line on the screen, where it is too tall.
    pub(super) scroll: usize,
    /// The position last on the screen, and its picture.
    seen: (u64, Vec<String>),
}

impl Player {
    pub(super) fn new(replay: Replay, title: String, colour: bool) -> Self {
        let (frames, shown, credit, scroll, seeks_a_failure, seen) = Default::default();
        let mut player = Player {
            replay,
            title,
            colour,
            speed: 1,
            is_paused: true,
            seeks_a_failure,
            frames,
            shown,
            credit,
            scroll,
            seen,
        };
        player.show_unexplained(None);
        player
    }

    /// A paused player of the same search, at its last event before `position`, or at its start.
    pub(super) fn rewound(
        self,
        position: u64,
        start: impl Fn(AnyPuzzle) -> Result<Replay, Error>,
    ) -> Result<Self, Error> {
        let mut player = Player::new(start(self.replay.into_puzzle())?, self.title, self.colour);
        (player.speed, player.scroll) = (self.speed, self.scroll);
        let mut skipped = None;
        while player.replay.position() + (FRAMES_KEPT as u64) < position
            && let Some(event) = player.replay.next()
        {
            skipped = Some(event);
        }
        player.show_unexplained(skipped.as_ref());
        while player.frame().position < position && player.frame().action != Some(Action::End) {
            player.step();
        }
        player.shown = player.shown.saturating_sub(1);
        Ok(player)
    }

    fn frame(&self) -> &Frame {
        &self.frames[self.shown]
    }

    fn is_explained(&self) -> bool {
        self.replay.board().rows() * self.replay.board().columns() <= MOST_EXPLAINED
    }

    pub(super) fn is_in_doubt(&self) -> bool {
        is_in_doubt(&self.replay, self.frames.back().and_then(|frame| frame.action))
    }

    pub(super) fn pause(&mut self, is_paused: bool) {
        (self.is_paused, self.seeks_a_failure) = (is_paused, false);
    }

    pub(super) fn run_to_a_failure(&mut self) {
        (self.is_paused, self.seeks_a_failure) = (false, true);
    }

    /// Shows the present state, after events that were not drawn.
    fn show_unexplained(&mut self, event: Option<&Event>) {
        let mut commentary = Commentary::default();
        commentary.standings = if self.is_explained() { self.replay.standings() } else { Vec::new() };
        (self.frames, self.shown) = ([Frame::new(&self.replay, event, &commentary, self.colour)].into(), 0);
    }

    /// Plays one event, and pauses at a solution, the end, or the dead end that it seeks.
    pub(super) fn step(&mut self) {
        if self.shown + 1 == self.frames.len() {
            let next = match self.is_explained() {
                true => self.replay.next_explained(),
                false => self.replay.next().map(|event| (event, Commentary::default())),
            };
            self.frames.extend(
                next.map(|(event, commentary)| {
                    Frame::new(&self.replay, Some(&event), &commentary, self.colour)
                }),
            );
            self.frames.drain(..self.frames.len().saturating_sub(FRAMES_KEPT));
            self.shown = self.frames.len() - 1;
        } else {
            self.shown += 1;
        }
        self.pause_at(self.frame().action);
    }

    fn pause_at(&mut self, action: Option<Action>) {
        let is_a_failure = matches!(action, Some(Action::Fail | Action::Repair));
        if matches!(action, Some(Action::Solve | Action::End)) || self.seeks_a_failure && is_a_failure {
            self.pause(true);
        }
    }

    /// Shows the event before. If that is not at hand, it returns the position to be [rewound](Self::rewound) to.
    pub(super) fn step_back(&mut self) -> Option<u64> {
        self.pause(true);
        let missing = (self.shown == 0).then(|| self.frame().position);
        self.shown = self.shown.saturating_sub(1);
        missing
    }

    /// Plays the events of this much time, or as many as fit in a frame.
    pub(super) fn play(&mut self, time: Duration) {
        let (started, mut skipped) = (Instant::now(), None);
        let speed = if self.seeks_a_failure { u32::MAX } else { self.speed };
        self.credit += time.min(FRAME * 4).as_secs_f64() * f64::from(speed);
        let skips = self.speed > FASTEST_EXPLAINED && !self.seeks_a_failure;
        while self.credit >= 1.0 && !self.is_paused && started.elapsed() < FRAME {
            if skips
                && self.shown + 1 == self.frames.len()
                && let Some(event) = self.replay.next()
            {
                self.pause_at(Some(skipped.insert(event).action()));
            } else {
                self.step();
            }
            self.credit -= 1.0;
        }
        skipped.iter().for_each(|event| self.show_unexplained(Some(event)));
        self.credit = self.credit.fract();
    }

    pub(super) fn faster(&mut self) {
        self.speed = SPEEDS.into_iter().find(|&speed| speed > self.speed).unwrap_or(self.speed);
    }

    pub(super) fn slower(&mut self) {
        self.speed = SPEEDS.into_iter().rfind(|&speed| speed < self.speed).unwrap_or(self.speed);
    }

    /// The lines of a screen of this size.
    pub(super) fn screen(&mut self, width: usize, height: usize) -> Vec<String> {
        let frame = self.frame();
        let pace = match frame.action {
            Some(Action::End) => "finished".to_owned(),
            Some(Action::Solve) if self.is_paused => "space looks for another".to_owned(),
            _ => format!(
                "{}{} steps/s",
                if self.is_paused { "paused, " } else { "" },
                HumanCount(self.speed.into())
            ),
        };
        let legend = (!self.replay.board().has_names()).then_some(if self.colour {
            COLOURED_LEGEND
        } else {
            PLAIN_LEGEND
        });
        let mut footer = vec![frame.counters.clone()];
        footer.extend(
            legend
                .map(str::to_owned)
                .into_iter()
                .chain(unread_note(&self.replay).map(|note| printable(&note))),
        );
        let room = height.saturating_sub(footer.len() + REMARK_LINES + 3).max(1);
        let body = frame.body((width, room));
        let (hidden, lines) =
            (body.len().saturating_sub(room), REMARK_LINES + room.saturating_sub(body.len()).min(4));
        let mut remarks = wrapped(&frame.remarks.join("; "), width.saturating_sub(2).max(10));
        if remarks.len() > lines {
            remarks[lines - 1] += " …";
        }
        remarks.resize(lines, String::new());
        let news = format!("{:<30}  {pace}", frame.news);
        if hidden > 0 && self.seen.0 != frame.position {
            let picture = (frame.position, frame.picture.clone());
            let changed = picture.1.iter().zip(&self.seen.1).position(|(new, old)| new != old);
            if let Some(line) = changed.filter(|line| !(self.scroll..self.scroll + room).contains(line)) {
                self.scroll = line.saturating_sub(room / 2);
            }
            self.seen = picture;
        }
        self.scroll = self.scroll.min(hidden);
        let title = format!("{}{}", self.title, if hidden > 0 { "  (↑ ↓ scroll)" } else { "" });
        let body = body.into_iter().skip(self.scroll).take(room);
        [title]
            .into_iter()
            .chain(body)
            .chain([news])
            .chain(remarks)
            .chain(footer)
            .chain([KEYS.to_owned()])
            .take(height)
            .collect()
    }

    /// What stays on the screen afterwards.
    pub(super) fn parting(&self) -> String {
        let Frame { picture, news, counters, .. } = self.frame();
        let body = if picture.is_empty() { &self.frame().body((80, usize::MAX)) } else { picture };
        body.iter().chain([news, counters]).map(|line| format!("{line}\n")).collect()
    }
}
