//! The verbs that have more to say of a puzzle than its verdict: `hint`, `steps`, `rate` and `candidates`.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, ArgMatches, value_parser};
use quandary_engine::Settings;
use quandary_puzzle::{CandidatesVerb, CustomVerb, Format, Kinds, Source, Task};
use quandary_steps::{HintVerb, RateVerb, Stage, StepsVerb, Technique};

use super::flags::{at_least_one, input_flags, option, output_flags, reworded, search_flags, switch, verb};
use super::request::get;

pub(super) const VERBS: [&str; 4] = ["hint", "steps", "rate", "candidates"];
const TO_HELP: &str = "The form of the results [default: pretty for one puzzle on a terminal, else line]";
const STAGES: [(&str, &str, Stage); 3] =
    [("where", "1", Stage::Where), ("technique", "2", Stage::Technique), ("step", "3", Stage::Step)];

/// The forms that one of these verbs writes.
pub(super) fn formats(verb: &str) -> Option<Vec<Format>> {
    let of = |verb: &dyn CustomVerb| verb.forms().iter().map(|form| Format::named(form.name())).collect();
    match verb {
        "hint" => Some(of(&HintVerb::new())),
        "steps" => Some(of(&StepsVerb)),
        "rate" => Some(of(&RateVerb)),
        "candidates" => Some(of(&CandidatesVerb::default())),
        _ => None,
    }
}

pub(super) fn define(kinds: &Kinds) -> [clap::Command; 4] {
    let names = PossibleValuesParser::new(Technique::all().map(Technique::name));
    let technique = |name: String| Technique::named(&name.to_lowercase()).ok_or("no such technique");
    let stages =
        PossibleValuesParser::new(STAGES.map(|(name, number, _)| PossibleValue::new(name).alias(number)));
    let stage = |word: String| {
        STAGES.into_iter().find(|own| word == own.0 || word == own.1).map(|own| own.2).ok_or("no such stage")
    };
    let hint = verb("hint", "Give each puzzle's easiest next step, or point out a player's mistake").args([
        option("answer", "FILE", "Go on from a player's grid, which may have pencil marks")
            .value_parser(value_parser!(PathBuf)),
        option("stage", "STAGE", "How much to give away [default: step]").value_parser(stages.try_map(stage)),
        option("technique", "LIST", "Use only these techniques, with commas between")
            .value_delimiter(',')
            .action(ArgAction::Append)
            .ignore_case(true)
            .value_parser(names.try_map(technique)),
        switch("all", "Give every step of those techniques that the grid offers").requires("technique"),
    ]);
    let steps = verb("steps", "Give the whole way to each puzzle's solution, with the reasons");
    let rate = verb("rate", "Say how hard each puzzle is, on Sudoku Explainer's scale");
    let candidates =
        verb("candidates", "Give the values that each cell has in some solution, or a slot's words").args([
            switch("redundant", "List the clues any one of which could go, with no cell gaining a candidate"),
            option(
                "slot",
                "SLOT",
                "List the words that a slot such as 14-across has in some fill, the best first",
            )
            .conflicts_with("redundant"),
            option("limit", "N", "Stop at N words").value_parser(at_least_one::<u64>).requires("slot"),
        ]);
    [hint, steps, rate, candidates].map(|verb| {
        let formats = formats(verb.get_name()).into_iter().flatten();
        let verb = verb.args(input_flags(kinds)).args(output_flags(formats, TO_HELP)).args(search_flags());
        reworded(
            verb,
            &[("stats", "Print the verdicts, the checks' counters and the time to standard error")],
        )
    })
}

/// The task of one of these verbs, given any file of players' grids.
pub(super) fn task(verb: &str, flags: &ArgMatches, grids: Option<Source>) -> Task {
    match verb {
        "steps" => Task::custom(StepsVerb),
        "rate" => Task::custom(RateVerb),
        "candidates" => {
            let mut settings = Settings::default();
            settings.seed = get(flags, "seed").unwrap_or(settings.seed);
            let (verb, limit) =
                (CandidatesVerb::new(settings, flags.get_flag("redundant")), get(flags, "limit"));
            let slot = flags.get_one::<String>("slot");
            Task::custom(slot.iter().fold(verb, |verb, slot| verb.of_slot(slot, limit.unwrap_or(u64::MAX))))
        }
        _ => {
            let techniques = flags.get_many("technique").into_iter().flatten().copied().collect();
            let hint = HintVerb::new()
                .with_techniques(techniques, flags.get_flag("all"))
                .with_stage(get(flags, "stage").unwrap_or_default());
            Task::custom(grids.into_iter().fold(hint, HintVerb::with_grids))
        }
    }
}
