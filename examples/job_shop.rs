//! A job shop: each job visits the machines in its own order, a machine does one thing at a time, and all is to be
//! done as soon as can be. An answer has a row of start times for each job, and is drawn as a Gantt chart.
//!
//! A file is as in the OR-Library and JSPLIB: `JOBS MACHINES`, and then for each job a line of `MACHINE DURATION` pairs.
//!
//! `cargo run --release --example job_shop -- solve examples/puzzles/job-shop.txt -o chart.svg`

mod tatham;

use std::collections::BTreeMap;

use quandary::puzzle::{Board, Drawing, Form, Gantt, InputError, Parts, Puzzle, Record, Violation};
use quandary::{Interval, Model, Var, disjunctive};
use tatham::{cell, exactly, number};

struct JobShop {
    /// How many operations each job has.
    steps: usize,
    /// The duration of each operation, job by job.
    durations: Vec<i64>,
    /// Each machine's number, with its operations.
    machines: BTreeMap<i64, Vec<usize>>,
}

impl JobShop {
    fn drawing(&self, answer: Option<&[i64]>) -> Option<Drawing> {
        let starts = answer?;
        let mut chart = Gantt::new(format!("makespan {}", self.makespan(starts)));
        for (machine, operations) in &self.machines {
            let bar = |&at: &usize| ((at / self.steps + 1).to_string(), starts[at]..self.end(starts, at));
            chart.add_row(format!("machine {machine}"), operations.iter().map(bar));
        }
        Some(chart.into())
    }

    fn end(&self, starts: &[i64], operation: usize) -> i64 {
        starts[operation] + self.durations[operation]
    }

    fn makespan(&self, starts: &[i64]) -> i64 {
        (0..starts.len()).map(|operation| self.end(starts, operation)).max().unwrap_or(0)
    }
}

/// Whether a line is empty, a comment, or one of the titles and rules round an instance.
fn is_filler(line: &[u8]) -> bool {
    !line.trim_ascii_start().first().is_some_and(u8::is_ascii_digit)
}

fn fields(line: &str) -> Vec<&str> {
    let line = line.split('#').next().unwrap_or(line);
    line.split(|c: char| c.is_whitespace() || ",;".contains(c)).filter(|field| !field.is_empty()).collect()
}

/// An instance runs up to the next one's `JOBS MACHINES`, less the titles above that.
fn instance(text: &[u8], is_last: bool) -> Option<usize> {
    let (mut length, mut end, mut rows, mut jobs) = (0, 0, 0, 0);
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        length += line.len();
        let words = String::from_utf8_lossy(line);
        match fields(&words)[..] {
            [first, ..] if rows == 0 => jobs = first.parse().unwrap_or(0),
            _ if is_filler(line) && (rows > jobs || fields(&words).is_empty()) => continue,
            [_, _] if rows > jobs => return Some(end),
            _ => {}
        }
        (end, rows) = (length, rows + 1);
    }
    is_last.then_some(end)
}

impl Puzzle for JobShop {
    const KIND: &'static str = "job-shop";
    const FORMS: &'static [Form] = &[Form::split_by("jobs", instance).skipping(is_filler)];
    const PARTS: Parts<Self> = Parts { drawing: Self::drawing, ..Parts::DEFAULT };

    fn parse(record: &Record<'_>) -> Result<Self, InputError> {
        let mut lines = record.text().lines().filter(|line| !fields(line).is_empty());
        let first = lines.next().unwrap_or_default();
        let size = exactly(record, first, 2, "numbers, of jobs and of machines", fields(first))?;
        let (jobs, steps) =
            (number(record, size[0], 1, 1000)? as usize, number(record, size[1], 1, 100)? as usize);
        let mut shop = Self { steps, durations: Vec::new(), machines: BTreeMap::new() };
        for line in exactly(record, size[0], jobs, "lines of jobs", lines)? {
            let what = "numbers, a machine and a duration for each step";
            for pair in exactly(record, line, 2 * steps, what, fields(line))?.chunks(2) {
                // Machines count from 0, or else from 1.
                let (has_first, has_last) =
                    (shop.machines.contains_key(&0), shop.machines.contains_key(&(steps as i64)));
                let machine = number(record, pair[0], has_last.into(), steps - usize::from(has_first))?;
                shop.machines.entry(machine).or_default().push(shop.durations.len());
                shop.durations.push(number(record, pair[1], 0, 1_000_000)?);
            }
        }
        Ok(shop)
    }

    fn board(&self) -> Board {
        let mut board = Board::new(self.durations.len() / self.steps, self.steps);
        for (machine, operations) in &self.machines {
            for &at in operations {
                board.set_corner_text(cell(at, self.steps), format!("m{machine}:{}", self.durations[at]));
            }
        }
        board
    }

    fn model(&self, model: &mut Model) -> Vec<Var> {
        let horizon: i64 = self.durations.iter().sum();
        let operation = |&duration: &i64| Interval::new(model.var(0..=horizon - duration), duration);
        let operations = Vec::from_iter(self.durations.iter().map(operation));
        let makespan = model.var(0..=horizon);
        for (job, steps) in (1..).zip(operations.chunks(self.steps)) {
            let next_starts = steps[1..].iter().map(|next| next.start).chain([makespan]);
            for (step, next_start) in steps.iter().zip(next_starts) {
                model.post(step.end().at_most(next_start)).label(format!("job {job}"));
            }
        }
        for (machine, own) in &self.machines {
            model
                .post(disjunctive(own.iter().map(|&step| operations[step])))
                .label(format!("machine {machine}"));
        }
        model.minimise(makespan);
        operations.iter().map(|operation| operation.start).collect()
    }

    fn verify(&self, starts: &[i64]) -> Result<(), Violation> {
        for (at, &start) in starts.iter().enumerate() {
            if start < if at % self.steps == 0 { 0 } else { self.end(starts, at - 1) } {
                let job = format!("job {}", at / self.steps + 1);
                return Err(Violation::new(job, "a step starts too soon").at([cell(at, self.steps)]));
            }
        }
        for (machine, operations) in &self.machines {
            let mut queue = Vec::from_iter(operations.iter().copied().filter(|&at| self.durations[at] > 0));
            queue.sort_by_key(|&at| starts[at]);
            if let Some(pair) = queue.windows(2).find(|pair| starts[pair[1]] < self.end(starts, pair[0])) {
                let cells = pair.iter().map(|&at| cell(at, self.steps));
                return Err(Violation::new(format!("machine {machine}"), "two steps overlap").at(cells));
            }
        }
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    quandary::command::main::<JobShop>()
}

#[cfg(test)]
mod tests {
    use quandary::puzzle::{Format, Input, Options, Puzzle, Random};

    use super::JobShop;
    use crate::tatham::testing::{refuses, solved};

    const SMALL: &str = "2 2\n0 3 1 2\n1 3 0 2";

    /// The least makespan of all orders in which the jobs' next steps can be started, each as soon as may be.
    fn by_dispatching(jobs: &[&[(usize, i64)]], ready: [i64; 3], free: [i64; 3]) -> i64 {
        let next = |job: usize| {
            let (&(machine, duration), rest) = jobs[job].split_first()?;
            let (mut jobs, mut ready, mut free) = (jobs.to_vec(), ready, free);
            if duration > 0 {
                ready[job] = ready[job].max(free[machine]) + duration;
                free[machine] = ready[job];
            }
            jobs[job] = rest;
            Some(by_dispatching(&jobs, ready, free))
        };
        (0..jobs.len()).filter_map(next).min().unwrap_or(ready.into_iter().fold(0, i64::max))
    }

    #[test]
    fn no_order_of_the_steps_is_done_sooner() {
        let mut random = Random::new(1, 0);
        for _ in 0..30 {
            let steps = Vec::from_iter((0..9).map(|_| (random.below(3), random.below(9) as i64)));
            let jobs = Vec::from_iter(steps.chunks(3));
            let line =
                |job: &&[(usize, i64)]| String::from_iter(job.iter().map(|(m, d)| format!("{m} {d} ")));
            let text = format!("3 3\n{}", Vec::from_iter(jobs.iter().map(line)).join("\n"));
            let shop = JobShop::read(text.as_bytes()).unwrap();
            let makespan = shop.makespan(&shop.solve().unwrap().answers()[0]);
            assert_eq!(makespan, by_dispatching(&jobs, [0; 3], [0; 3]), "{text}");
        }
    }

    #[test]
    fn the_verifier_names_what_is_broken() {
        let shop = JobShop::read(SMALL.as_bytes()).unwrap();
        let broken = |starts: [i64; 4]| shop.verify(&starts).err().map(|fault| fault.rule().to_owned());
        assert_eq!(broken([0, 3, 0, 3]), None);
        assert_eq!(broken([0, 3, 0, 2]).unwrap(), "job 2");
        assert_eq!(broken([0, 3, 1, 4]).unwrap(), "machine 1");
    }

    #[test]
    fn files_may_have_titles_several_instances_and_machines_from_one() {
        let text = format!(
            "# two\n{SMALL}\n +++\n\n instance b\n +++\n A 2x2\n 2 2\n\n1,3,2,2\n# and\n2\t3\t1\t2\n EOF\n"
        );
        let shops = Input::new("shops", text.as_bytes()).puzzles::<JobShop>(&Options::new()).unwrap();
        let starts = shops.map(|shop| shop.unwrap().solve().unwrap().answers()[0].clone());
        assert_eq!(Vec::from_iter(starts), [[0, 3, 0, 3]; 2]);
    }

    #[test]
    fn bad_input_is_refused_at_its_place() {
        refuses::<JobShop>("2 2\n0 3 1 2\n1 3 0", "3:1", "expected 4 numbers");
        refuses::<JobShop>("2 2\n0 3 1 2\n2 3 0 2", "3:1", "from 0 to 1");
        refuses::<JobShop>("2 2\n0 3 1 -2\n1 3 0 2", "2:7", "found `-2`");
        refuses::<JobShop>("3 2\n0 3 1 2\n1 3 0 2", "1:1", "expected 3 lines");
        refuses::<JobShop>("1 2\n0 3 1 2\n1 3 0 2", "1:1", "expected 1 lines");
    }

    #[test]
    fn the_schedule_is_drawn() {
        let lines = [
            "makespan 5",
            "machine 0 │1═══════════2═══════",
            "machine 1 │2═══════════1═══════",
            "          ╰┬───┬───┬───┬───┬───┬",
            "           0   1   2   3   4   5",
            "optimal: no solution is better\n",
        ];
        assert_eq!(solved::<JobShop>(SMALL, Format::Pretty), lines.join("\n"));
        assert!(solved::<JobShop>(SMALL, Format::Svg).contains(">machine 1</text>"));
    }
}
