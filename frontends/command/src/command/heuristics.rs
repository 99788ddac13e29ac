//! The flags that choose heuristics, and the configurations that they spell.

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, ArgMatches};
use quandary_engine::{Branch, Preset, Restarts, Settings};

use super::flags::distinct;

/// One flag: its values with their meanings, and what a value does to the settings.
struct Heuristic {
    name: &'static str,
    help: &'static str,
    values: &'static [(&'static str, &'static str)],
    apply: fn(&mut Settings, &str),
}

/// The preset comes first, so that the single flags override it.
const HEURISTICS: [Heuristic; 7] = [
    Heuristic {
        name: "preset",
        help: "A bundle of heuristics, which the flags below override",
        values: &[
            ("naive", "input, min, check: the textbook backtracker"),
            ("candidates", "input, min, root"),
            ("shuffled", "random, min, check"),
            ("mrv", "dom, min, forward"),
            ("crossing", "neighbour, min, check, words"),
            ("auto", "The default search"),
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
        help: "Which cell or word to guess next",
        values: &[
            ("input", "The first"),
            ("random", "Any"),
            ("dom", "The one with the fewest values left"),
            ("dom-deg", "The fewest values per constraint that is still open"),
            ("dom-wdeg", "As dom-deg, with constraints weighed by their failures"),
            ("neighbour", "One that crosses the last"),
            ("activity", "The one that the search has lately touched most"),
            ("support", "The fewest values, words and failures, taken together"),
        ],
        apply: |settings, name| settings.var_order = name.parse().ok(),
    },
    Heuristic {
        name: "value-order",
        help: "Which value to try first",
        values: &[
            ("min", "The least"),
            ("max", "The greatest"),
            ("random", "Any"),
            ("least-constraining", "The one that takes the fewest values from its neighbours"),
            ("saved", "The one that it last had"),
        ],
        apply: |settings, name| settings.value_order = name.parse().ok(),
    },
    Heuristic {
        name: "propagation",
        help: "How much to deduce after each guess",
        values: &[
            ("check", "Nothing: only test against the values already placed"),
            ("root", "Filter once by the givens, and then check"),
            ("forward", "Filter the neighbours of each value placed"),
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

/// The flags, each of which takes one value.
pub(super) fn flags() -> Vec<Arg> {
    let flag = |&Heuristic { name, help, values, .. }| {
        let values = values.iter().map(|&(value, help)| PossibleValue::new(value).help(help));
        let flag = Arg::new(name).long(name).value_name("NAME").help(help).help_heading("Heuristics");
        flag.value_parser(PossibleValuesParser::new(values))
    };
    HEURISTICS.iter().map(flag).collect()
}

pub(super) fn is_flag(name: &str) -> bool {
    HEURISTICS.iter().any(|heuristic| heuristic.name == name)
}

/// Settings, and the flags that gave them, as in `mrv value-order=max`. With no flag the name is empty.
#[derive(Clone, Default)]
pub(super) struct Configuration {
    pub(super) name: String,
    pub(super) settings: Settings,
}

impl Configuration {
    /// The name, or that of the default search.
    pub(super) fn label(&self) -> &str {
        if self.name.is_empty() { Preset::Auto.name() } else { &self.name }
    }

    pub(super) fn with(&self, flag: &str, value: &str, apply: impl FnOnce(&mut Settings)) -> Self {
        let name = if flag == "preset" { value.to_owned() } else { format!("{} {flag}={value}", self.name) };
        let mut settings = self.settings.clone();
        apply(&mut settings);
        Self { name: name.trim_start().to_owned(), settings }
    }
}

/// One configuration for each preset.
pub(super) fn presets() -> Vec<Configuration> {
    let Heuristic { name, values, apply, .. } = HEURISTICS[0];
    values
        .iter()
        .map(|(value, _)| Configuration::default().with(name, value, |settings| apply(settings, value)))
        .collect()
}

/// Every combination of the values given, with the last flag's changing fastest. There is at least one.
pub(super) fn configurations(flags: &ArgMatches) -> Vec<Configuration> {
    let mut all = vec![Configuration::default()];
    for Heuristic { name, apply, .. } in &HEURISTICS {
        let Ok(Some(values)) = flags.try_get_many::<String>(name) else { continue };
        let values = distinct(values, |value| value);
        let with =
            |base: &Configuration, value: &str| base.with(name, value, |settings| apply(settings, value));
        all = all.iter().flat_map(|base| values.iter().map(|value| with(base, value))).collect();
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
            for (value, _) in heuristic.values.iter().filter(|(value, _)| *value != "auto") {
                let mut settings = Settings::default();
                (heuristic.apply)(&mut settings, value);
                assert!(!seen.contains(&settings), "--{} {value}", heuristic.name);
                seen.push(settings);
            }
        }
    }
}
