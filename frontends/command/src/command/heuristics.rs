//! The flags that choose heuristics, and the configurations that they spell.

use std::fmt;
use std::sync::Arc;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, ArgMatches};
use quandary_engine::{Branch, Preset, Restarts, Settings};
use quandary_puzzle::Task;

use super::flags::distinct;

/// One flag: its values with their meanings, and what a value does to the settings.
struct Heuristic {
    name: &'static str,
    help: &'static str,
    values: &'static [(&'static str, &'static str)],
    apply: fn(&mut Settings, &str),
}

const MIN_CONFLICTS: &str = "min-conflicts";
/// How many presets come before the textbook's. The last of them is `auto`.
const GRID_PRESETS: usize = 6;

/// The preset comes first, so that the single flags override it.
const HEURISTICS: [Heuristic; 7] = [
    Heuristic {
        name: "preset",
        help: "A bundle of heuristics, which the flags below override",
        values: &[
            ("naive", "input, min, check"),
            ("candidates", "input, min, root"),
            ("shuffled", "random, min, check"),
            ("mrv", "dom, min, forward"),
            ("crossing", "neighbour, min, check, words"),
            ("auto", "The default search"),
            ("backtracking", "The textbook's: input, min, check, with its constraint checks counted"),
            ("forward-checking", "The same, with forward"),
            ("mac", "The same, with ac3: maintaining arc consistency"),
            ("backjumping", "Backtracking that jumps back by conflict sets"),
            (MIN_CONFLICTS, "Local search, which finds a solution or gives up"),
        ],
        apply: |settings, name| {
            *settings = match name {
                "crossing" => quandary_crossword::crossing(),
                _ => name.parse().unwrap_or(Preset::Auto).into(),
            }
        },
    },
    Heuristic {
        name: "var-order",
        help: "Which variable, cell or word to guess next",
        values: &[
            ("input", "The first"),
            ("random", "Any"),
            ("dom", "The one with the fewest values left"),
            ("mrv", "The same as dom: minimum remaining values"),
            ("degree", "The one with the most constraints on open variables"),
            ("mrv-degree", "As mrv, with degree to break ties"),
            ("dom-deg", "The fewest values per constraint that is still open"),
            ("dom-wdeg", "As dom-deg, with constraints weighed by their failures"),
            ("neighbour", "One that crosses the last"),
            ("activity", "The one that the search has lately touched most"),
            ("support", "The fewest values, words and failures, taken together"),
        ],
        apply: |settings, name| settings.var_order = if name == "mrv" { "dom" } else { name }.parse().ok(),
    },
    Heuristic {
        name: "value-order",
        help: "Which value to try first",
        values: &[
            ("min", "The least"),
            ("max", "The greatest"),
            ("random", "Any"),
            ("least-constraining", "The one that takes the fewest values from its neighbours"),
            ("lcv", "The same as least-constraining"),
            ("saved", "The one that it last had"),
        ],
        apply: |settings, name| {
            settings.value_order = if name == "lcv" { "least-constraining" } else { name }.parse().ok()
        },
    },
    Heuristic {
        name: "propagation",
        help: "How much to deduce after each guess",
        values: &[
            ("check", "Nothing: only test against the values already placed"),
            ("root", "Filter once by the givens, and then check"),
            ("forward", "Filter the neighbours of each value placed"),
            ("ac3", "Revise binary arcs to a fixpoint, as the textbook does"),
            ("arc", "Each constraint's usual filtering, to a fixpoint"),
            ("strong", "Full domain consistency, where a constraint offers it"),
        ],
        apply: |settings, name| settings.propagation = name.parse().ok(),
    },
    Heuristic {
        name: "restarts",
        help: "When to start again from the top",
        values: Restarts::SUMMARIES,
        apply: |settings, name| settings.restarts = name.parse().ok(),
    },
    Heuristic {
        name: "learning",
        help: "Whether to learn a clause from each dead end",
        values: &[("on", "From the start"), ("off", "Never")],
        apply: |settings, name| settings.learning = Some(name == "on"),
    },
    Heuristic {
        name: "branch",
        help: "What to guess in a crossword",
        values: &[("letters", "One cell at a time"), ("words", "One slot at a time")],
        apply: |settings, name| {
            settings.branch = Some(if name == "words" { Branch::Rows } else { Branch::Values })
        },
    },
];

/// A further value of one of the flags, from a library's user.
#[derive(Clone)]
pub(super) struct Own {
    pub(super) flag: &'static str,
    pub(super) name: &'static str,
    pub(super) apply: Arc<dyn Fn(&mut Settings) + Send + Sync>,
}

impl fmt::Debug for Own {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--{} {}", self.flag, self.name)
    }
}

/// The flags, each of which takes one value.
pub(super) fn flags(own: &[Own]) -> Vec<Arg> {
    let flag = |&Heuristic { name, help, values, .. }| {
        let more = own.iter().filter(|own| own.flag == name).map(|own| (own.name, "This program's own"));
        let values = distinct(more.chain(values.iter().copied()), |value| value.0);
        let values = values.into_iter().map(|(value, help)| PossibleValue::new(value).help(help));
        let flag = Arg::new(name).long(name).value_name("NAME").help(help).help_heading("Heuristics");
        flag.value_parser(PossibleValuesParser::new(values))
    };
    HEURISTICS.iter().map(flag).collect()
}

pub(super) fn is_flag(name: &str) -> bool {
    HEURISTICS.iter().any(|heuristic| heuristic.name == name)
}

/// Settings, and the flags and values that gave them.
#[derive(Clone, Default)]
pub(super) struct Configuration {
    pub(super) choices: Vec<(&'static str, String)>,
    pub(super) settings: Settings,
}

impl Configuration {
    /// As in `mrv value-order=max`.
    pub(super) fn label(&self) -> String {
        let choice = |(flag, value): &(_, String)| {
            if *flag == "preset" { value.clone() } else { format!("{flag}={value}") }
        };
        let choices = Vec::from_iter(self.choices.iter().map(choice));
        if choices.is_empty() { Preset::Auto.name().to_owned() } else { choices.join(" ") }
    }

    pub(super) fn with(&self, flag: &'static str, value: &str, apply: impl FnOnce(&mut Settings)) -> Self {
        let mut next = self.clone();
        next.choices.push((flag, value.to_owned()));
        apply(&mut next.settings);
        next
    }

    /// The task, searched in this way.
    pub(super) fn applied_to(&self, task: Task, seed: u64) -> Task {
        let mut settings = self.settings.clone();
        settings.seed = seed;
        if self.is_local() { task.by_min_conflicts() } else { task }.with_settings(settings)
    }

    fn is_local(&self) -> bool {
        self.choices.first().is_some_and(|(flag, value)| (*flag, &**value) == ("preset", MIN_CONFLICTS))
    }
}

/// One configuration for each preset that suits grids, or else for each of the textbook's and `auto`.
pub(super) fn presets(are_for_grids: bool) -> Vec<Configuration> {
    let Heuristic { name, values, apply, .. } = HEURISTICS[0];
    let (for_grids, textbook) = values.split_at(GRID_PRESETS);
    let values = if are_for_grids { for_grids } else { &[textbook, &for_grids[GRID_PRESETS - 1..]].concat() };
    values
        .iter()
        .map(|(value, _)| Configuration::default().with(name, value, |settings| apply(settings, value)))
        .collect()
}

/// Every combination of the values given, with the last flag's changing fastest. There is at least one.
pub(super) fn configurations(flags: &ArgMatches, own: &[Own]) -> Vec<Configuration> {
    let mut all = vec![Configuration::default()];
    for Heuristic { name, apply, .. } in &HEURISTICS {
        let Ok(Some(values)) = flags.try_get_many::<String>(name) else { continue };
        let values = distinct(values, |value| value);
        let with = |base: &Configuration, value: &str| {
            base.with(name, value, |settings| {
                match own.iter().find(|own| (own.flag, own.name) == (name, value)) {
                    Some(own) => (own.apply)(settings),
                    None => apply(settings, value),
                }
            })
        };
        // Beside other presets, min-conflicts is run once, as the flags are for those.
        let combined = |base: &Configuration| match base.is_local() && all.len() > 1 {
            true => vec![base.clone()],
            false => values.iter().map(|value| with(base, value)).collect(),
        };
        all = all.iter().flat_map(combined).collect();
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_value_of_every_flag_gives_settings_of_its_own() {
        let mut seen = vec![Settings::default()];
        for heuristic in &HEURISTICS {
            for (value, _) in heuristic.values.iter().filter(|(value, help)| {
                !["auto", MIN_CONFLICTS].contains(value) && !help.starts_with("The same as")
            }) {
                let mut settings = Settings::default();
                (heuristic.apply)(&mut settings, value);
                assert!(!seen.contains(&settings), "--{} {value}", heuristic.name);
                seen.push(settings);
            }
        }
    }
}
