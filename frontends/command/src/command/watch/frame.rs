//! One moment of a search as text: its picture, the values that are left, and what just happened.

use indicatif::HumanCount;
use quandary_engine::Stats;
use quandary_puzzle::text::{printable, width};
use quandary_puzzle::{Action, Commentary, Event, Replay, Standing, Status};

/// A variable's values are listed if there are no more than this.
const MOST_LISTED: usize = 16;

pub(super) struct Frame {
    pub(super) position: u64,
    pub(super) action: Option<Action>,
    pub(super) picture: Vec<String>,
    /// Each variable with its values, and whether the step changed them. There are none if the picture shows them.
    pub(super) variables: Vec<(String, bool)>,
    pub(super) news: String,
    pub(super) remarks: Vec<String>,
    pub(super) counters: String,
}

impl Frame {
    pub(super) fn new(replay: &Replay, event: Option<&Event>, commentary: &Commentary, colour: bool) -> Self {
        let standings = &commentary.standings;
        let own = (!standings.is_empty()).then(|| replay.draw(standings, colour)).flatten();
        let (is_listed, is_a_grid) = (own.is_none() && !standings.is_empty(), !replay.board().has_names());
        let picture = own.or_else(|| is_a_grid.then(|| replay.to_pretty(colour))).unwrap_or_default();
        let is_shown = |own: &&Standing| {
            is_listed && (!is_a_grid || own.placed().is_none() && own.size > 0 || is_changed(own))
        };
        Frame {
            position: replay.position(),
            action: event.map(Event::action),
            picture: picture.lines().map(str::to_owned).collect(),
            variables: standings
                .iter()
                .filter(is_shown)
                .map(|own| (variable(replay, own, colour), is_changed(own)))
                .collect(),
            news: news(replay, event),
            remarks: commentary.remarks.iter().map(|remark| printable(remark)).collect(),
            counters: counters(replay.stats()),
        }
    }

    /// The picture, with the variables in columns beside it if they fit there, and otherwise under it.
    pub(super) fn body(&self, (room, height): (usize, usize)) -> Vec<String> {
        let widest = |lines: &mut dyn Iterator<Item = &String>| {
            lines.map(|line| visible_width(line) + 2).max().unwrap_or(0)
        };
        let (margin, pitch) =
            (widest(&mut self.picture.iter()), widest(&mut self.variables.iter().map(|own| &own.0)).max(1));
        let is_beside = margin + pitch <= room;
        let columns = ((room - if is_beside { margin } else { 0 }) / pitch).max(1);
        let mut variables = Vec::from_iter(&self.variables);
        let rows = variables.len().div_ceil(columns).max(if is_beside {
            self.picture.len().min(variables.len())
        } else {
            0
        });
        // Those that changed must not be the ones that are out of sight.
        variables.sort_by_key(|(_, is_changed)| rows > height && !is_changed);
        let padded = |text: &str, to: usize| format!("{text}{}", " ".repeat(to - visible_width(text)));
        let at = |row: usize, column: usize| {
            if rows > height { row * columns + column } else { column * rows + row }
        };
        let row = |row: usize| {
            String::from_iter(
                (0..columns).filter_map(|column| Some(padded(&variables.get(at(row, column))?.0, pitch))),
            )
        };
        let lines: Vec<String> = if is_beside {
            let line = |at: usize| {
                padded(self.picture.get(at).map_or("", |line| line), margin)
                    + &if at < rows { row(at) } else { String::new() }
            };
            (0..rows.max(self.picture.len())).map(line).collect()
        } else {
            self.picture.iter().cloned().chain((0..rows).map(row)).collect()
        };
        lines.into_iter().map(|line| line.trim_end().to_owned()).collect()
    }
}

/// Without its colours.
fn visible_width(line: &str) -> usize {
    let mut parts = line.split('\x1b');
    parts.next().into_iter().chain(parts.filter_map(|part| Some(part.split_once('m')?.1))).map(width).sum()
}

fn is_changed(standing: &Standing) -> bool {
    !standing.removed.is_empty() || standing.is_in_conflict
}

/// As in `r1c3 1 4 -2-`.
fn variable(replay: &Replay, standing: &Standing, colour: bool) -> String {
    let (name, symbol) =
        (printable(&replay.board().name(standing.cell)), |value| printable(&replay.symbol(value)));
    let gap = if standing.values.iter().chain(&standing.removed).all(|&value| width(&symbol(value)) == 1) {
        ""
    } else {
        " "
    };
    let listed = |values: &[i64], count: u64| match count > MOST_LISTED as u64 {
        true => format!("({})", HumanCount(count)),
        false => Vec::from_iter(values.iter().map(|&value| symbol(value))).join(gap),
    };
    let left = standing
        .placed()
        .map_or_else(|| listed(&standing.values, standing.size), |value| format!("= {}", symbol(value)));
    let lost = listed(&standing.removed, standing.removed.len() as u64);
    let lost = match colour {
        _ if lost.is_empty() => (if standing.is_in_conflict { " !" } else { "" }).to_owned(),
        true => format!(" \x1b[9;31m{lost}\x1b[0m"),
        false => format!(" -{lost}-"),
    };
    if colour { format!("\x1b[2m{name}\x1b[0m {left}{lost}") } else { format!("{name} {left}{lost}") }
}

/// Whether the search has come to a verdict that a rule which was not read could change, or a local search to its end.
pub(super) fn is_in_doubt(replay: &Replay, action: Option<Action>) -> bool {
    replay.status() == Status::Unknown && (action == Some(Action::End) || replay.solutions() > 0)
}

fn news(replay: &Replay, event: Option<&Event>) -> String {
    let Some(event) = event else { return "start".to_owned() };
    match (event.action(), replay.solutions(), is_in_doubt(replay, Some(event.action()))) {
        (Action::End, 0, _) if replay.is_local() => "unknown: there is nothing to try".to_owned(),
        (Action::End, ..) if replay.is_local() => "min-conflicts looks for no other solution".to_owned(),
        (Action::End, count, true) => format!("unknown: the rules that were read allow {count}"),
        (Action::Solve, _, true) => "unknown: this fits the rules that were read".to_owned(),
        (Action::End, 0, _) => replay
            .obstacle()
            .map_or("no solution".to_owned(), |why| format!("no solution: {}", printable(&why))),
        (Action::End, 1, _) => "no other solution".to_owned(),
        (Action::End, count, _) => format!("{count} solutions in all"),
        (Action::Solve, count @ 2.., _) => format!("solution {count}"),
        _ => printable(&event.to_string()),
    }
}

fn counters(Stats { decisions, undos, failures, checks, revisions, restarts, .. }: Stats) -> String {
    let always =
        [("decisions", decisions), ("undos", undos), ("depth", decisions - undos), ("failures", failures)];
    let if_any = [("checks", checks), ("revisions", revisions), ("restarts", restarts)]
        .into_iter()
        .filter(|own| own.1 > 0);
    Vec::from_iter(
        always.into_iter().chain(if_any).map(|(name, count)| format!("{name} {}", HumanCount(count))),
    )
    .join("  ")
}
