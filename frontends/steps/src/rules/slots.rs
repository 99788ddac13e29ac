//! Slots, whose cells spell one of a table's rows: which rows fit, which are used up, and where a row can go.
//!
//! A row is used by each slot that is full, so all of this is read from the grid afresh.

use std::sync::Arc;

use indexmap::IndexMap;
use quandary_engine::Kind;
use quandary_puzzle::Budget;

use super::words::some_of;
use super::{doublings, offer};
use crate::candidate::Candidate;
use crate::finding::{Finding, Finds, Flow, GO_ON, Reason, Technique};
use crate::position::Position;
use crate::structure::{Look, Rule, Structure, Supply};

pub(super) static TECHNIQUES: [Technique; 4] = [
    Technique { name: "only-fit", about: "Only one entry that is not used up fits a slot.", find },
    Technique { name: "only-slot", about: "An entry that must be used fits only one slot.", find },
    Technique {
        name: "possible-fits",
        about: "The entries that fit a slot agree on a cell, or none has a value there.",
        find,
    },
    Technique {
        name: "crossing",
        about: "The entries that fit two slots have only one value in common where they cross.",
        find,
    },
];

/// A sentence lists no more entries than this.
const MOST_ENTRIES: usize = 5;

/// A slot that is not full.
struct Open<'a> {
    rule: &'a Rule,
    /// What it allows, of the rows that are not used up.
    look: Arc<Look>,
    /// The supply that has run out of some rows which would fit.
    short: Option<&'a Supply>,
}

enum Argument<'a> {
    Fits(&'a Open<'a>),
    OnlySlot { slot: &'a Open<'a>, supply: &'a Supply, row: i64, copies: usize },
    Crossing([&'a Open<'a>; 2]),
}

pub(super) fn find(position: &Position, finds: &mut Finds<'_>) -> Flow {
    let supplies = &position.structure.book.supplies;
    let used = supplies.iter().map(|supply| used(position, supply, finds.budget));
    let Some(used) = used.collect::<Option<Vec<_>>>() else { return GO_ON };
    let Some(open) = open_slots(position, &used, finds.budget) else { return GO_ON };
    let mut steps = Vec::new();
    open.values().for_each(|slot| steps.extend(fits(position, slot)));
    supplies
        .iter()
        .zip(&used)
        .for_each(|(supply, used)| only_slots(position, (supply, used), &open, &mut steps));
    crossings(position, &open, &mut steps);
    offer(finds, steps, |finding, argument| reason(position, finding, argument))
}

/// How many full slots spell each row.
fn used(position: &Position, supply: &Supply, budget: &Budget) -> Option<IndexMap<i64, usize>> {
    let mut used = IndexMap::new();
    let rules = supply.slots.iter().map(|&slot| &position.structure.book.rules[slot]);
    for rule in rules.filter(|rule| position.open(&rule.cells) == 0) {
        if let [row] = rule.look(position, &[], budget)?.rows[..] {
            *used.entry(row).or_default() += 1;
        }
    }
    Some(used)
}

fn open_slots<'a>(
    position: &'a Position,
    used: &[IndexMap<i64, usize>],
    budget: &Budget,
) -> Option<IndexMap<usize, Open<'a>>> {
    let (book, mut open) = (&position.structure.book, IndexMap::new());
    for (slot, rule) in book.rules.iter().enumerate() {
        if rule.row.is_some() && position.open(&rule.cells) > 0 {
            open.insert(slot, Open { rule, look: rule.look(position, &[], budget)?, short: None });
        }
    }
    for (supply, used) in book.supplies.iter().zip(used) {
        let most = |row| supply.uses.as_ref().map_or(1, |uses| uses.get(row).map_or(usize::MAX, |own| own.1));
        let gone = Vec::from_iter(used.iter().filter(|&(row, &times)| times >= most(row)).map(|own| *own.0));
        for slot in &supply.slots {
            let Some(Open { rule, look, short: short @ None }) = open.get_mut(slot) else { continue };
            let (var, gone) = (rule.row?, gone.iter().filter(|row| look.rows.binary_search(row).is_ok()));
            let further = Vec::from_iter(gone.map(|&row| var.is_not(row)));
            if !further.is_empty() {
                (*look, *short) = (rule.look(position, &further, budget)?, Some(supply));
            }
        }
    }
    Some(open)
}

/// The step that writes a whole row into a slot.
fn writing(position: &Position, technique: &'static Technique, rule: &Rule, row: i64) -> Option<Finding> {
    let structure = &*position.structure;
    let cells =
        structure.constraint(rule.constraints[0]).vars().iter().filter_map(|var| structure.cell_of.get(var));
    let all = cells.zip(values(structure, rule, row)).filter(|own| position.placed[*own.0].is_none());
    let place = all.map(|(&cell, value)| Some(Candidate { cell, value: structure.index_of(value)? }));
    Some(Finding {
        place: place.collect::<Option<_>>()?,
        ..Finding::removing(technique, Default::default(), [])
    })
}

fn fits<'a>(
    position: &Position,
    slot @ Open { rule, look, short }: &'a Open<'a>,
) -> Option<(Finding, Argument<'a>)> {
    let cases = doublings(look.rows.len());
    let finding = if let [row] = look.rows[..] {
        writing(position, &TECHNIQUES[0], rule, row)?.rated(if short.is_some() { 15 } else { 12 })
    } else {
        let is_lost = |candidate| !rule.allows(look, position, candidate);
        let finding = position.step(&TECHNIQUES[2], rule.cells.iter().copied(), is_lost)?;
        match finding.place.is_empty() {
            true => finding.rated(28 + cases.min(5)),
            false => Finding { remove: Default::default(), ..finding }.rated(20 + cases.min(5)),
        }
    };
    Some((finding, Argument::Fits(slot)))
}

fn only_slots<'a>(
    position: &Position,
    (supply, used): (&'a Supply, &IndexMap<i64, usize>),
    open: &'a IndexMap<usize, Open<'a>>,
    steps: &mut Vec<(Finding, Argument<'a>)>,
) {
    for (&row, &(least, _)) in supply.uses.iter().flatten() {
        let copies = least.saturating_sub(used.get(&row).copied().unwrap_or(0));
        let slots = supply.slots.iter().filter_map(|slot| open.get(slot));
        // A full slot that could be either of two equal rows may be where this one has gone.
        let is_counted = used.values().sum::<usize>() + slots.clone().count() == supply.slots.len();
        let slots = slots.filter(|slot| slot.look.rows.binary_search(&row).is_ok());
        if copies > 0 && is_counted && slots.clone().take(copies + 1).count() == copies {
            for slot in slots {
                let finding = writing(position, &TECHNIQUES[1], slot.rule, row).map(|own| own.rated(19));
                steps.extend(finding.map(|own| (own, Argument::OnlySlot { slot, supply, row, copies })));
            }
        }
    }
}

fn crossings<'a>(
    position: &Position,
    open: &'a IndexMap<usize, Open<'a>>,
    steps: &mut Vec<(Finding, Argument<'a>)>,
) {
    let mut first = vec![None; position.placed.len()];
    for slot in open.values() {
        for (&cell, left) in slot.rule.cells.iter().zip(&slot.look.left).filter(|own| own.1.size() > 1) {
            let Some((other, others)) = first[cell].replace((slot, left)) else { continue };
            let shared = left.intersection(others);
            if shared.size() == 1 {
                let is_lost = |own: Candidate| !shared.contains(position.structure.values[own.value]);
                let rating = 22 + doublings(slot.look.rows.len() + other.look.rows.len()).min(6);
                let finding = position.step(&TECHNIQUES[3], [cell], is_lost);
                steps.extend(finding.map(|own| (own.rated(rating), Argument::Crossing([other, slot]))));
            }
        }
    }
}

fn values(structure: &Structure, rule: &Rule, row: i64) -> Vec<i64> {
    let Kind::TableRow(table) = structure.constraint(rule.constraints[0]).kind() else { return Vec::new() };
    table.rows().nth(row as usize).unwrap_or_default()
}

fn spelled(symbols: Vec<String>) -> String {
    symbols.join(if symbols.iter().all(|symbol| symbol.chars().count() == 1) { "" } else { "-" })
}

impl Open<'_> {
    fn entry(&self, structure: &Structure, row: i64) -> String {
        spelled(values(structure, self.rule, row).into_iter().map(|value| structure.written(value)).collect())
    }

    /// As in "ALOHA or ALONE", or "one of 12 entries".
    fn entries(&self, structure: &Structure) -> String {
        match self.look.rows.len() {
            count if count > MOST_ENTRIES => format!("one of {count} entries"),
            _ => some_of(
                self.look.rows.iter().map(|&row| self.entry(structure, row)).collect(),
                MOST_ENTRIES,
                "or",
                "",
            ),
        }
    }

    /// As in "1 across (??O??)".
    fn with_pattern(&self, position: &Position) -> String {
        let (structure, Rule { label, cells, constraints, .. }) = (&*position.structure, self.rule);
        let order =
            structure.constraint(constraints[0]).vars().iter().filter_map(|var| structure.cell_of.get(var));
        let shown =
            |&cell: &usize| position.placed[cell].map_or("?", |value| structure.symbol(value)).to_owned();
        let marks =
            if cells.iter().any(|&cell| position.is_narrowed(cell)) { " with its candidates" } else { "" };
        format!("{label} ({}){marks}", spelled(order.map(shown).collect()))
    }
}

fn reason(position: &Position, finding: &Finding, argument: Argument<'_>) -> Reason {
    let structure = &*position.structure;
    let goes_in =
        |slot: &Open<'_>, row| Some(format!("{} is {}", slot.rule.label, slot.entry(structure, row)));
    let (slots, supply, text, conclusion) = match argument {
        Argument::Fits(slot) => {
            let (place, entries) = (slot.with_pattern(position), slot.entries(structure));
            let left = if slot.short.is_some() { "Of the entries that are left, only" } else { "Only" };
            let (text, conclusion) = match slot.look.rows[..] {
                [row] => (format!("{left} {entries} fits {place}"), goes_in(slot, row)),
                _ => (format!("{left} {entries} can go in {place}"), kept(position, finding)),
            };
            (vec![slot], slot.short, text, conclusion)
        }
        Argument::OnlySlot { slot, supply, row, copies } => {
            let text = match (slot.entry(structure, row), copies) {
                (entry, 1) => format!("{entry} must go somewhere, and fits no other slot"),
                (entry, _) => format!("{entry} is needed {copies} more times, and fits only {copies} slots"),
            };
            (vec![slot], Some(supply), text, goes_in(slot, row))
        }
        Argument::Crossing(slots) => {
            let [a, b] = slots.map(|slot| format!("{} is {}", slot.rule.label, slot.entries(structure)));
            (slots.to_vec(), None, format!("{a}, and {b}; they can cross in only one way"), None)
        }
    };
    let rules = slots.iter().map(|slot| &slot.rule.label).chain(supply.map(|supply| &supply.label));
    Reason { rules: rules.cloned().collect(), conclusion, ..Reason::new(text) }
        .at(slots.iter().flat_map(|slot| slot.rule.cells.iter().copied()))
}

/// A removal, told by what it leaves, which is far less.
fn kept(position: &Position, finding: &Finding) -> Option<String> {
    let structure = &*position.structure;
    let told = finding.remove.chunk_by(|a, b| a.cell == b.cell).map(|lost| {
        let cell = lost[0].cell;
        let kept =
            Vec::from_iter(position.values(cell).filter(|&value| !lost.contains(&Candidate { cell, value })));
        let (verb, values) = if kept.len() <= lost.len() {
            ("is", kept)
        } else {
            ("is not", lost.iter().map(|own| own.value).collect())
        };
        let symbols = values.into_iter().map(|value| structure.symbol(value));
        format!("{} {verb} {}", structure.cells[cell], Vec::from_iter(symbols).join("/"))
    });
    finding.place.is_empty().then(|| some_of(told.collect(), MOST_ENTRIES, "and", "cells lose candidates"))
}
