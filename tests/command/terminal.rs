//! Runs the command in a real terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;
use std::process::Child;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use crate::support::command;

pub struct Terminal {
    pub keyboard: File,
    pub child: Child,
    unread: String,
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

impl Terminal {
    pub fn start(arguments: &str, folder: &Path) -> Self {
        let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
        let name = ptsname(&master, Vec::new()).unwrap().into_string().unwrap();
        let side = || File::options().read(true).write(true).open(&name).unwrap();
        let mut command = command(arguments);
        command.current_dir(folder).env("NO_COLOR", "1").stdin(side()).stdout(side()).stderr(side());
        Self { keyboard: master.into(), child: command.spawn().unwrap(), unread: String::new() }
    }

    /// Waits until a text is shown, and returns what came before it.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> String {
        while !self.unread.contains(text) {
            let patience = Timespec { tv_sec: 60, tv_nsec: 0 };
            let is_ready =
                poll(&mut [PollFd::new(&self.keyboard, PollFlags::IN)], Some(&patience)).unwrap() > 0;
            let mut bytes = [0; 4096];
            let length = if is_ready { self.keyboard.read(&mut bytes).unwrap_or(0) } else { 0 };
            assert!(length > 0, "expected {text:?} after {:?}", self.unread);
            self.unread += &String::from_utf8_lossy(&bytes[..length]);
        }
        let (before, after) = self.unread.split_once(text).unwrap();
        let before = before.to_owned();
        self.unread = after.to_owned();
        before
    }

    #[track_caller]
    pub fn answer(&mut self, prompt: &str, line: &str) -> String {
        let before = self.expect(prompt);
        writeln!(self.keyboard, "{line}").unwrap();
        before
    }

    pub fn exit_code(mut self) -> i32 {
        self.child.wait().unwrap().code().unwrap()
    }
}
