//! What one rule rules out of its own cells.

use std::sync::Arc;

use quandary_puzzle::Budget;

use super::look::MANY_WAYS;
use super::words::{capitalised, named, some_of};
use super::{doublings, offer};
use crate::candidate::Candidate;
use crate::finding::{Finding, Finds, Flow, Reason, Technique};
use crate::position::Position;
use crate::structure::{Form, Look, Rule};
use crate::wording::list;

const fn technique(name: &'static str, about: &'static str) -> Technique {
    Technique { name, about, find: stated }
}

pub(super) static TECHNIQUES: [Technique; 8] = [
    technique("count", "A rule says how many cells have a value, and there is no room to do otherwise."),
    technique("line-pattern", "All the ways to complete a line agree on a cell, or none has a value there."),
    technique("cage-combination", "Only some sets of different values make a cage's total."),
    technique("bounds", "A value is too high or too low to leave room for the others in its rule."),
    technique("pair-relation", "A value has no partner in the other cell of its rule."),
    technique("sum", "A value leaves the other cells of a sum no way to make it."),
    technique("single-rule", "One rule cannot be met with a value, whatever its other cells hold."),
    Technique {
        name: "implied-sum",
        about: "Whole groups have a known total, which gives that of the cells left over by the cages: the rule of 45.",
        find: implied::<1, { usize::MAX }>,
    },
];

/// A sentence lists no more combinations than this.
const MOST_COMBINATIONS: usize = 5;

pub(super) fn stated(position: &Position, finds: &mut Finds<'_>) -> Flow {
    find(position, finds, |rule, _| !rule.is_implied)
}

/// The rules that follow from others, and have so many empty cells.
pub(super) fn implied<const LEAST: usize, const MOST: usize>(
    position: &Position,
    finds: &mut Finds<'_>,
) -> Flow {
    find(position, finds, |rule, open| rule.is_implied && (LEAST..=MOST).contains(&open))
}

fn find(position: &Position, finds: &mut Finds<'_>, is_wanted: impl Fn(&Rule, usize) -> bool) -> Flow {
    let budget = finds.budget;
    let step = |rule| -> Option<(Finding, (&Rule, Arc<Look>))> {
        let rule: &Rule = rule;
        let open = position.open(&rule.cells);
        (open > 0 && rule.form != Form::Slot && is_wanted(rule, open)).then_some(())?;
        let look = rule.look(position, &[], budget)?;
        let is_lost = |candidate| !rule.allows(&look, position, candidate);
        let finding = position.step(technique_of(rule), rule.cells.iter().copied(), is_lost)?;
        let rating = rating(position, rule, &look, &finding);
        Some((finding.rated(rating), (rule, look)))
    };
    let steps = position.structure.book.rules.iter().filter_map(step).collect();
    offer(finds, steps, |finding, (rule, look)| reason(position, rule, &look, finding, budget))
}

fn technique_of(rule: &Rule) -> &'static Technique {
    &TECHNIQUES[match rule.form {
        Form::Cage(_) | Form::Sum if rule.is_implied => 7,
        Form::Count => 0,
        Form::Line => 1,
        Form::Cage(_) => 2,
        Form::Bounds => 3,
        Form::Pair => 4,
        Form::Sum => 5,
        Form::Slot | Form::Other | Form::Wide { .. } => 6,
    }]
}

/// A step that needs pencil marks is harder than a naked single, and grows with the cases that there are to try.
fn rating(position: &Position, rule: &Rule, look: &Look, finding: &Finding) -> usize {
    let (open, ways) = (position.open(&rule.cells), doublings(look.ways as usize));
    let is_binary = position.structure.values.len() == 2;
    let cases = match rule.form {
        Form::Cage(_) if look.combinations.is_empty() => 10,
        Form::Cage(_) => 2 * doublings(look.combinations.len()),
        _ => ways,
    };
    match rule.form {
        _ if rule.is_implied && open == 1 => 24,
        _ if rule.is_implied => 28 + 2 * open.min(8) + cases,
        Form::Wide { is_local: false } => 30,
        Form::Wide { .. } if finding.remove.is_empty() => 12,
        Form::Wide { .. } | Form::Bounds => 24,
        _ if is_binary => 12 + 2 * ways,
        _ if open == 1 && finding.remove.is_empty() => 15,
        _ => 24 + cases + open.saturating_sub(2).min(6),
    }
}

fn reason(position: &Position, rule: &Rule, look: &Look, finding: &Finding, budget: &Budget) -> Reason {
    let (structure, name) = (&*position.structure, named(&rule.label));
    let mut cells = rule.cells.clone();
    let equation = structure.equation(rule.constraints[0]).filter(|_| rule.constraints.len() == 1);
    let allowed = |at: usize| {
        some_of(look.left[at].values().map(|value| structure.written(value)).collect(), 9, "or", "values")
    };
    let text = match (rule.form, equation) {
        (Form::Wide { .. }, _) => {
            cells = rule.premises(position, finding, budget).unwrap_or_default();
            let text = format!("{}the rule {name} leaves no other way", given(position, &cells));
            cells.extend(finding.changed().map(|own| own.cell));
            capitalised(&text)
        }
        _ if cells.len() == 1 => match rule.is_implied {
            true => format!("By {name}, the one cell that the cages leave over is {}", allowed(0)),
            false => capitalised(&format!("{name} allows only {}", allowed(0))),
        },
        (Form::Cage(_), Some(equation)) if rule.is_implied => match combinations(position, rule, look) {
            Some(sets) => format!("By {name}, {equation}, which can only be {sets}"),
            None => format!("By {name}, {equation}"),
        },
        (Form::Cage(total), _) => cage(position, rule, look, total),
        (Form::Bounds, Some(equation)) if rule.label.contains(['<', '>']) => {
            format!("The sign says {equation}")
        }
        (Form::Sum | Form::Bounds, Some(equation)) => format!("By {name}, {equation}"),
        (Form::Bounds, None) => format!("In {name}, each value must leave room for the others"),
        (Form::Pair, _) if position.open(&cells) == 1 => {
            let at = usize::from(position.placed[cells[0]].is_some());
            format!("{}{name} allows only {}", given(position, &[cells[1 - at]]), allowed(at))
        }
        (Form::Pair, _) => format!("By {name}, each value needs a partner in the other cell"),
        _ => match look.ways {
            1 => format!("There is only one way to satisfy {name}"),
            ways => {
                let all = match ways {
                    2 => "Both ways".to_owned(),
                    MANY_WAYS.. => "All the ways".to_owned(),
                    _ => format!("All {ways} ways"),
                };
                let verb = if finding.remove.is_empty() { "agree here" } else { "leave these values out" };
                format!("{all} to satisfy {name} {verb}")
            }
        },
    };
    Reason { rules: vec![rule.label.clone()], ..Reason::new(text) }.at(cells)
}

/// As in "Given that r1c1 is 4, ".
fn given(position: &Position, cells: &[usize]) -> String {
    let statement = |&cell: &usize| {
        Some(position.structure.statement(Candidate { cell, value: position.placed[cell]? }, true))
    };
    match cells.iter().map(statement).collect::<Option<Vec<_>>>() {
        _ if cells.is_empty() => String::new(),
        Some(statements) if cells.len() <= 3 => format!("Given that {}, ", list(statements, "and")),
        _ => "Given the grid so far, ".to_owned(),
    }
}

/// As in "1+9 or 2+8", if they are few and say more than the total does.
fn combinations(position: &Position, rule: &Rule, look: &Look) -> Option<String> {
    let set =
        |set: &Vec<i64>| Vec::from_iter(set.iter().map(|&own| position.structure.written(own))).join("+");
    let is_told =
        position.open(&rule.cells) > 1 && (1..=MOST_COMBINATIONS).contains(&look.combinations.len());
    is_told.then(|| list(look.combinations.iter().map(set), "or"))
}

fn cage(position: &Position, rule: &Rule, look: &Look, total: i64) -> String {
    let (name, open) = (named(&rule.label), position.open(&rule.cells));
    let placed = rule.cells.iter().filter_map(|&cell| position.placed[cell]);
    let lacking =
        i128::from(total) - placed.map(|value| i128::from(position.structure.values[value])).sum::<i128>();
    let text = match combinations(position, rule, look) {
        Some(sets) => format!("{name} can only be {sets}"),
        None if open == 1 => return capitalised(&format!("{name} needs {lacking} in its last cell")),
        None => {
            format!("no way to make {lacking} in the {open} empty cells of {name} has these values there")
        }
    };
    match rule.cells.iter().any(|&cell| position.is_narrowed(cell)) {
        true => format!("With the candidates that are left, {text}"),
        false => capitalised(&text),
    }
}
