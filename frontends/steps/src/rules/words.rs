//! Labels, values and sums in sentences.

use quandary_engine::{Kind, Relation};

use crate::structure::Structure;
use crate::wording::list;

/// A label as part of a sentence. One such as "row 3" stands bare; one such as "tents do not touch" is quoted.
pub(super) fn named(label: &str) -> String {
    let is_name = label.starts_with(char::is_alphabetic) && label.contains(|c: char| c.is_ascii_digit());
    if is_name && !label.contains(['<', '>', '=']) { label.to_owned() } else { format!("\"{label}\"") }
}

/// The same text with a capital, unless it starts with something like a cell's name.
pub(super) fn capitalised(text: &str) -> String {
    let (mut letters, word) = (text.chars(), text.split(' ').next().unwrap_or_default());
    match letters.next().filter(|_| word.chars().all(|c| c.is_alphabetic() || c == '-')) {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => text.to_owned(),
    }
}

/// As in "a, b, c and 4 more rules", where there are more than `most`.
pub(super) fn some_of(mut items: Vec<String>, most: usize, last: &str, noun: &str) -> String {
    if items.len() > most {
        let more = items.split_off(most - 1).len();
        items.push(format!("{more} more {noun}"));
    }
    list(items, last)
}

impl Structure {
    /// How a value of the model is written.
    pub(super) fn written(&self, value: i64) -> String {
        self.index_of(value).map_or_else(|| value.to_string(), |value| self.symbol(value).to_owned())
    }

    /// As in "r1c1 + r1c2 = r2c2 + 3", if the constraint is a comparison of sums of cells.
    pub(super) fn equation(&self, position: usize) -> Option<String> {
        let vars = self.constraint(position).vars();
        let (added, relation, constant) = match *self.constraint(position).kind() {
            Kind::Linear { added, relation, constant } => (added, relation, constant),
            Kind::DistinctSum => (vars.len() - 1, Relation::Is, 0),
            _ => return None,
        };
        let (mut sides, mut constant) = ([Vec::new(), Vec::new()], i128::from(constant));
        for (at, (base, scale, offset)) in vars.iter().map(|var| var.parts()).enumerate() {
            let sign = if at < added { 1 } else { -1 };
            constant -= sign * i128::from(offset);
            let Some(base) = base else { continue };
            let cell = self.cells[*self.cell_of.get(&base)?];
            let term = if scale.unsigned_abs() == 1 {
                cell.to_string()
            } else {
                format!("{}×{cell}", scale.unsigned_abs())
            };
            sides[usize::from(sign * i128::from(scale) < 0)].push(term);
        }
        let (sign, constant) = match (relation, constant) {
            (Relation::AtMost, -1) => ("<", 0),
            (Relation::AtLeast, 1) => (">", 0),
            (Relation::AtMost, _) => ("≤", constant),
            (Relation::AtLeast, _) => ("≥", constant),
            (Relation::Is, _) => ("=", constant),
            (Relation::IsNot, _) => ("≠", constant),
        };
        sides[usize::from(constant > 0)].extend((constant != 0).then(|| constant.abs().to_string()));
        let [left, right] =
            sides.map(|terms| if terms.is_empty() { "0".to_owned() } else { terms.join(" + ") });
        Some(format!("{left} {sign} {right}"))
    }
}
