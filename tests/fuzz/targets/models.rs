//! DIMACS graphs and FlatZinc models as puzzles: drawn, and searched for a moment in two ways.

#![no_main]

use quandary::classics::Colouring;
use quandary::puzzle::{Error, Format, Options, Puzzle, Status, Task};
use quandary::{Preset, Settings};
use quandary_flatzinc::FlatZinc;
use quandary_fuzz::limits;

fn try_out<P: Puzzle>(bytes: &[u8], options: &Options) {
    let Some(puzzle) = P::read_with(bytes, options).ok().filter(|own| own.board().rows() < 60) else {
        return;
    };
    let statuses = [Preset::Auto, Preset::Backjumping, Preset::Mac].map(|preset| {
        match puzzle.run(&Task::solve().with_settings(Settings::from(preset)).with_limits(limits())) {
            Ok(outcome) => {
                outcome.write(std::io::sink(), Format::Pretty).unwrap();
                outcome.status()
            }
            Err(Error::Unsound(violation)) => panic!("{violation}"),
            Err(_) => Status::Unknown,
        }
    });
    assert!(!statuses.contains(&Status::Solved) || !statuses.contains(&Status::None));
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    try_out::<Colouring>(bytes, &Options::new().with_value("colours", "3"));
    try_out::<FlatZinc>(bytes, &Options::new());
});
