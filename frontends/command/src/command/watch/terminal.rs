//! Takes the terminal over, and gives it back however the program ends.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyModifiers};
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};

use crate::command::exit::INTERRUPTED;
use crate::command::interrupt::GRACE;

/// The alternate screen, with keys read one by one, until this is dropped.
pub(super) struct Terminal {
    /// What is on the screen.
    shown: Vec<String>,
    events: Receiver<io::Result<Event>>,
}

impl Terminal {
    pub(super) fn take() -> io::Result<Self> {
        #[cfg(unix)]
        leave_on_signals()?;
        // A panic's message would be lost with the alternate screen.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            leave();
            report(panic);
        }));
        let events = enter().and_then(|()| read_events()).inspect_err(|_| leave())?;
        Ok(Self { shown: Vec::new(), events })
    }

    /// The next key or change of size, if one comes in this time.
    pub(super) fn event(&self, wait: Duration) -> io::Result<Option<Event>> {
        match self.events.recv_timeout(wait) {
            Err(RecvTimeoutError::Timeout) => Ok(None),
            event => event.map_err(io::Error::other)?.map(Some),
        }
    }

    /// Does what Ctrl-Z usually does, and returns when the shell resumes the program.
    pub(super) fn suspend(&mut self) -> io::Result<()> {
        leave();
        #[cfg(unix)]
        signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
        self.forget();
        enter()
    }

    /// Makes the next [`show`](Self::show) draw everything.
    pub(super) fn forget(&mut self) {
        self.shown.clear();
    }

    /// Draws the lines that have changed.
    pub(super) fn show(&mut self, lines: Vec<String>) -> io::Result<()> {
        let mut out = Vec::new();
        if lines.len() != self.shown.len() {
            self.forget();
            queue!(out, Clear(ClearType::All))?;
        }
        for (row, line) in
            (0..).zip(&lines).filter(|&(row, line)| self.shown.get(usize::from(row)) != Some(line))
        {
            queue!(out, cursor::MoveTo(0, row), Clear(ClearType::UntilNewLine), Print(line))?;
        }
        self.shown = lines;
        io::stdout().write_all(&out).and_then(|()| io::stdout().flush())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        leave();
    }
}

pub(super) fn is_ctrl_c(event: &Event) -> bool {
    matches!(event, Event::Key(key) if key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL))
}

/// Ctrl-C is now a key like any other, so keys have a thread that can obey it while a step or a model takes long.
fn read_events() -> io::Result<Receiver<io::Result<Event>>> {
    let (send, events) = mpsc::channel();
    let read = move || loop {
        let event = event::read();
        let (is_interrupt, is_broken) = (event.as_ref().is_ok_and(is_ctrl_c), event.is_err());
        if send.send(event).is_err() || is_broken {
            return;
        } else if is_interrupt {
            thread::sleep(GRACE);
            quit(INTERRUPTED.into());
        }
    };
    thread::Builder::new().spawn(read).map(|_| events)
}

fn quit(code: i32) -> ! {
    let _no_more_frames = io::stdout().lock();
    leave();
    std::process::exit(code)
}

/// A thread of its own, since the main one may be deep in a step, or reading a terminal that has gone.
#[cfg(unix)]
fn leave_on_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    let wait = move || {
        if let Some(signal) = signals.forever().next() {
            quit(128 + signal);
        }
    };
    thread::Builder::new().spawn(wait).map(drop)
}

fn enter() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), terminal::EnterAlternateScreen, terminal::DisableLineWrap, cursor::Hide)
}

/// A terminal that has gone needs no restoring, so errors are dropped.
fn leave() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        let _ =
            execute!(io::stdout(), cursor::Show, terminal::EnableLineWrap, terminal::LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}
