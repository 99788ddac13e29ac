//! `watch`: one puzzle's search, played in the terminal under the keys' control.

mod frame;
mod player;
mod terminal;

use std::io::{self, IsTerminal, Write};
use std::time::Instant;

use clap::ArgAction;
use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};
use player::{FRAME, Player};
use quandary_puzzle::text::printable;
use quandary_puzzle::{Kinds, Replay, Status};
use terminal::{Terminal, is_ctrl_c};

use super::console::{Console, wants_colour};
use super::exit::{Failure, INTERRUPTED, INVALID, NEGATIVE, UNKNOWN};
use super::flags::{at_least_one, input_flags, option, output_flags, search_flags, switch, verb};
use super::inputs::{refuse_clashing_files, with_side_files};
use super::request::{Request, get};
use super::{heuristics, puzzles};

const SPEED: u32 = 10;
/// For a terminal that does not know its own.
const SIZE: (u16, u16) = (80, 24);

pub(super) fn define(kinds: &Kinds, own: &[heuristics::Own]) -> clap::Command {
    let shared = output_flags([].into_iter(), "").into_iter().chain(search_flags());
    verb("watch", "See the search guess and undo, in the terminal")
        .arg(
            option("puzzle", "N", "Which of the file's puzzles [default: 1]")
                .value_parser(at_least_one::<usize>),
        )
        .arg(
            option("speed", "N", "Steps per second at the start [default: 10]")
                .value_parser(at_least_one::<u32>),
        )
        .arg(switch("paused", "Wait for a key before the first step"))
        .args(input_flags(kinds))
        .mut_arg("files", |file| {
            file.action(ArgAction::Set).help("The puzzle's file; none, or -, is standard input")
        })
        .args(
            shared.filter(|flag| ["color", "verbose", "seed", "strategy"].contains(&flag.get_id().as_str())),
        )
        .args(heuristics::flags(own))
}

pub(super) fn run(request: Request, console: &Console) -> Result<u8, Failure> {
    console.end_progress();
    refuse_clashing_files(&request)?;
    let ([origin], number) = (&request.origins()[..], get(&request.flags, "puzzle").unwrap_or(1)) else {
        return Err(Failure::Other("watch takes one --size".to_owned()));
    };
    let (options, name) = (with_side_files(request.options, &request.side_files)?, printable(&origin.name()));
    if origin.is_typed() {
        console.note("reading the puzzle from the terminal; Ctrl-D ends the input");
    }
    let read = puzzles::read(origin, (&request.kinds, &options), number - 1..number, console).pop();
    let read = read.ok_or_else(|| Failure::Other(format!("{name} has no puzzle {number}")))?;
    let Some(puzzle) = read else { return Ok(INVALID) };
    let replay = Replay::of_task(puzzle, &request.task)?;
    if !io::stdout().is_terminal() {
        return Err(Failure::Other(
            "watch needs a terminal; solve --trace FILE writes the same steps".to_owned(),
        ));
    }

    let title = format!("{name}, puzzle {number}: {}", request.configurations[0].label());
    let mut player = Player::new(replay, title, wants_colour(request.colour, Some(io::stdout())));
    player.speed = get(&request.flags, "speed").unwrap_or(SPEED);
    player.is_paused = get(&request.flags, "paused") == Some(true);
    let failed = |error| Failure::Write("to the terminal".to_owned(), error);
    let mut terminal = Terminal::take().map_err(failed)?;
    let code = loop {
        match perform(&mut player, &mut terminal).map_err(failed)? {
            Ending::Quit if player.replay.status() == Status::None => break NEGATIVE,
            Ending::Quit if player.is_in_doubt() => break UNKNOWN,
            Ending::Quit => break 0,
            Ending::Interrupt => break INTERRUPTED,
            Ending::Rewind(position) => {
                player = player.rewound(position, |puzzle| Replay::of_task(puzzle, &request.task))?;
            }
        }
    };
    drop(terminal);
    io::stdout().write_all(player.parting().as_bytes()).map_err(failed)?;
    puzzles::unread_note(&player.replay).iter().for_each(|note| console.note(note));
    Ok(code)
}

enum Ending {
    Quit,
    /// To the last event before this position of the search.
    Rewind(u64),
    Interrupt,
}

/// Plays, draws and obeys the keys.
fn perform(player: &mut Player, terminal: &mut Terminal) -> io::Result<Ending> {
    let mut before = Instant::now();
    loop {
        let now = Instant::now();
        player.play(now - std::mem::replace(&mut before, now));
        let (width, height) =
            crossterm::terminal::size().ok().filter(|size| size.0 > 0 && size.1 > 0).unwrap_or(SIZE);
        terminal.show(player.screen(width.into(), height.into()))?;
        let key = match terminal.event(FRAME.saturating_sub(now.elapsed()))? {
            Some(event) if is_ctrl_c(&event) => return Ok(Ending::Interrupt),
            Some(Event::Key(key)) if key.kind != KeyEventKind::Release => key,
            Some(Event::Resize(..)) => {
                terminal.forget();
                continue;
            }
            _ => continue,
        };
        match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
            (KeyCode::Char('z'), true) => terminal.suspend()?,
            (KeyCode::Char('l'), true) => terminal.forget(),
            (KeyCode::Char('q' | 'Q') | KeyCode::Esc, _) => return Ok(Ending::Quit),
            (KeyCode::Char('r'), _) => return Ok(Ending::Rewind(0)),
            (KeyCode::Char('b') | KeyCode::Left | KeyCode::Backspace, _) => {
                if let Some(position) = player.step_back() {
                    return Ok(Ending::Rewind(position));
                }
            }
            (KeyCode::Char('f'), _) => player.run_to_a_failure(),
            (KeyCode::Char(' ' | 'p'), _) => player.pause(!player.is_paused),
            (KeyCode::Char('n') | KeyCode::Right | KeyCode::Enter, _) => {
                player.pause(true);
                player.step();
            }
            (KeyCode::Char('+' | '='), _) => player.faster(),
            (KeyCode::Char('-' | '_'), _) => player.slower(),
            (KeyCode::Up, _) => player.scroll = player.scroll.saturating_sub(1),
            (KeyCode::Down, _) => player.scroll += 1,
            _ => {}
        }
    }
}
