//! How Interactive Sudoku Solver writes a kind of mark: the usual layouts, and the parts that others are made of.

use super::mark::{Draft, Mark};
use super::placement;
use crate::geometry::{Geometry, REGION_LAYER, SIDES};

/// The characters that stand for six bits each.
pub(crate) const BASE_64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// What an item is read as.
pub(crate) type Drafts = Result<Vec<Draft>, String>;
/// What a mark is written as, each without its leading dot; `None` if it cannot be.
pub(crate) type Items = Option<Vec<String>>;

pub(crate) struct Iss {
    /// The names of the items that it reads, split by spaces.
    pub(crate) names: &'static str,
    /// It gives no mark for an item that is another kind's.
    pub(crate) read: fn(&Item<'_>) -> Drafts,
    pub(crate) write: fn(&Mark, &Geometry) -> Items,
}

/// One constraint of a file, such as `Cage~12~R1C1~R1C2`.
pub(crate) struct Item<'a> {
    pub(crate) name: &'a str,
    pub(crate) words: &'a [&'a str],
    pub(crate) geometry: &'a Geometry,
    /// How far (down, right) its cells are moved, if it is a copy.
    pub(crate) shift: (isize, isize),
}

impl Iss {
    pub(crate) const NONE: Self = Self::only_written(|_, _| None);

    /// For a mark that is written in the terms of others.
    pub(crate) const fn only_written(write: fn(&Mark, &Geometry) -> Items) -> Self {
        Self { names: "", read: |_| Ok(Vec::new()), write }
    }

    /// `Thermo~R1C1~R1C2`, with `-` between any groups.
    pub(crate) const fn cells(names: &'static str) -> Self {
        Self { names, read: |item| Ok(vec![Draft::of_groups(Vec::new(), item.groups(0)?)]), write: plain }
    }

    /// `Lunchbox~12~R1C1~R1C2`
    pub(crate) const fn numbered(names: &'static str) -> Self {
        Self { names, read: |item| Ok(vec![Draft::new(Some(item.number(0)?), item.cells(1)?)]), write: plain }
    }

    /// `WhiteDot~R1C1~R1C2~R2C2`: a mark on each edge between the cells.
    pub(crate) const fn edges(names: &'static str) -> Self {
        Self { names, read: |item| item.on_edges(None), write: unnumbered }
    }

    /// `XSum~R3~12~20`, with a number or none for each end.
    pub(crate) const fn outside(names: &'static str) -> Self {
        let read = |item: &Item<'_>| {
            let (line, is_given) =
                (item.line(0)?, |at: &usize| item.words.get(*at).is_some_and(|word| !word.is_empty()));
            let from = |at: usize| if at == 1 { line.clone() } else { line.iter().rev().copied().collect() };
            [1, 2]
                .into_iter()
                .filter(is_given)
                .map(|at| Ok(Draft::new(Some(item.number(at)?), from(at))))
                .collect()
        };
        let write = |mark: &Mark, geometry: &Geometry| {
            let ends = if mark.cells.is_sorted() {
                format!("{}~", mark.value())
            } else {
                format!("~{}", mark.value())
            };
            Some(vec![format!("{}~{}~{ends}", mark.kind.iss.names, line_name(mark, geometry))])
        };
        Self { names, read, write }
    }
}

impl Item<'_> {
    pub(crate) fn word(&self, at: usize) -> Result<&str, String> {
        self.words.get(at).copied().ok_or_else(|| format!("expected more after `{}`", self.name))
    }

    pub(crate) fn number(&self, at: usize) -> Result<i64, String> {
        number(self.word(at)?)
    }

    /// A word such as `1_2_5`.
    pub(crate) fn numbers(&self, at: usize) -> Result<Vec<i64>, String> {
        self.word(at)?.split('_').map(number).collect()
    }

    /// The cell of a name such as `R1Ca`, `VS12` or `CC3`.
    pub(crate) fn cell(&self, name: &str) -> Result<usize, String> {
        let line = |digit: u8| (char::from(digit).to_digit(17)? as usize).checked_sub(1);
        let index = match *name.as_bytes() {
            [b'R' | b'r', row, b'C' | b'c', column] => {
                line(row).zip(line(column)).and_then(|(row, column)| self.geometry.in_grid(row, column))
            }
            _ => {
                let prefix = name.trim_end_matches(|c: char| c.is_ascii_digit());
                let number = Some(&name[prefix.len()..]).filter(|number| !number.is_empty()).unwrap_or("1");
                self.geometry.named(&format!("{}.{number}", layer_name(prefix))).ok()
            }
        };
        let index =
            index.ok_or_else(|| format!("expected a cell of the grid or a variable, found `{name}`"))?;
        self.geometry.step(index, self.shift).ok_or_else(|| format!("a copy of `{name}` is off the grid"))
    }

    /// The cells from one word on.
    pub(crate) fn cells(&self, from: usize) -> Result<Vec<usize>, String> {
        self.words.iter().skip(from).map(|name| self.cell(name)).collect()
    }

    pub(crate) fn groups(&self, from: usize) -> Result<Vec<Vec<usize>>, String> {
        let groups = self.words.get(from..).unwrap_or_default().split(|&word| word == "-");
        groups.map(|words| Item { words, ..*self }.cells(0)).collect()
    }

    /// The row or the column of a name such as `R3`.
    pub(crate) fn line(&self, at: usize) -> Result<Vec<usize>, String> {
        let word = self.word(at)?;
        let line = |letter| word.strip_prefix(letter)?.parse::<usize>().ok()?.checked_sub(1);
        let row = line('R').and_then(|row| self.geometry.in_grid(row, 0)).map(|first| (first, (0, 1)));
        let column =
            line('C').and_then(|column| self.geometry.in_grid(0, column)).map(|first| (first, (1, 0)));
        let (first, step) = row
            .or(column)
            .ok_or_else(|| format!("expected a row or column, such as `R3`, found `{word}`"))?;
        Ok(self.geometry.ray(first, step))
    }

    /// A mark from each cell to each later one beside it.
    pub(crate) fn on_edges(&self, number: Option<i64>) -> Drafts {
        let cells = indexmap::IndexSet::<usize>::from_iter(self.cells(0)?);
        let later = |(at, &cell): (usize, &usize)| {
            let beside = SIDES.into_iter().filter_map(|step| self.geometry.step(cell, step));
            Vec::from_iter(
                beside
                    .filter(|other| cells.get_index_of(other) > Some(at))
                    .map(|other| Draft::new(number, vec![cell, other])),
            )
        };
        let drafts = Vec::from_iter(cells.iter().enumerate().flat_map(later));
        if drafts.is_empty() {
            Err(format!("`{}` needs two cells side by side", self.name))
        } else {
            Ok(drafts)
        }
    }
}

pub(crate) fn number(word: &str) -> Result<i64, String> {
    word.parse::<i32>().map(i64::from).map_err(|_| format!("expected a whole number, found `{word}`"))
}

/// The name of the variables whose cells start with this, as `VS` and `CC` do.
pub(crate) fn layer_name(prefix: &str) -> String {
    if prefix == "CC" {
        REGION_LAYER.to_owned()
    } else {
        prefix.strip_prefix('V').unwrap_or(prefix).to_lowercase()
    }
}

/// The reverse of [`layer_name`].
pub(crate) fn prefix(layer: &str) -> String {
    if layer == REGION_LAYER { "CC".to_owned() } else { format!("V{}", layer.to_uppercase()) }
}

pub(crate) fn cell_name(index: usize, geometry: &Geometry) -> String {
    let digit = |line: usize| char::from_digit(line as u32 + 1, 17).unwrap_or('?');
    match geometry.layer_of(index) {
        Some((layer, cells)) if cells.len() == 1 => prefix(&layer.name),
        Some((layer, cells)) => format!("{}{}", prefix(&layer.name), index - cells.start + 1),
        None => format!("R{}C{}", digit(geometry.cell(index).row()), digit(geometry.cell(index).column())),
    }
}

/// The name of the row or the column that a mark runs along.
pub(crate) fn line_name(mark: &Mark, geometry: &Geometry) -> String {
    let first = geometry.cell(mark.cells[0]);
    match placement::inward_step(mark, geometry) {
        (0, _) => format!("R{}", first.row() + 1),
        _ => format!("C{}", first.column() + 1),
    }
}

/// An item: a head such as `Cage~12`, and then some cells.
pub(crate) fn item(head: impl ToString, cells: &[usize], geometry: &Geometry) -> String {
    cells.iter().fold(head.to_string(), |item, &index| item + "~" + &cell_name(index, geometry))
}

/// An item with `-` between a mark's groups.
pub(crate) fn grouped_item<'a>(
    head: String,
    groups: impl Iterator<Item = &'a [usize]>,
    geometry: &Geometry,
) -> String {
    head + &Vec::from_iter(groups.map(|cells| item("", cells, geometry))).join("~-")
}

pub(crate) fn joined(numbers: impl IntoIterator<Item = i64>, between: &str) -> String {
    Vec::from_iter(numbers.into_iter().map(|number| number.to_string())).join(between)
}

/// The kind's name, the mark's numbers, and its cells.
pub(crate) fn plain(mark: &Mark, geometry: &Geometry) -> Items {
    let head =
        mark.numbers.iter().fold(mark.kind.iss.names.to_owned(), |head, number| format!("{head}~{number}"));
    Some(vec![grouped_item(head, mark.groups(), geometry)])
}

fn unnumbered(mark: &Mark, geometry: &Geometry) -> Items {
    Some(vec![item(mark.kind.iss.names, &mark.cells, geometry)])
}

/// Six bits to a character, the first of them lowest, without the zeros at the end.
pub(crate) fn packed(bits: impl IntoIterator<Item = bool>) -> String {
    let character = |bits: &[bool]| {
        char::from(BASE_64[bits.iter().rfold(0, |sextet, &bit| sextet << 1 | usize::from(bit))])
    };
    String::from_iter(Vec::from_iter(bits).chunks(6).map(character)).trim_end_matches('A').to_owned()
}

/// Whole bytes in the Base64 of links, the first bit highest.
pub(crate) fn in_base_64(mut bits: Vec<bool>) -> String {
    bits.resize(bits.len().next_multiple_of(8).next_multiple_of(6), false);
    bits.chunks(6)
        .map(|bits| char::from(BASE_64[bits.iter().fold(0, |sextet, &bit| sextet << 1 | usize::from(bit))]))
        .collect()
}

pub(crate) fn text_in_base_64(text: &str) -> String {
    in_base_64(text.bytes().flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1 == 1)).collect())
}

/// The reverse of [`in_base_64`].
pub(crate) fn from_base_64(text: &str) -> Option<Vec<bool>> {
    let sextets = sextets(text.trim_end_matches('='))?;
    let bits = sextets.iter().flat_map(|sextet| (0..6).rev().map(move |bit| sextet >> bit & 1 == 1));
    Some(bits.take(sextets.len() * 6 / 8 * 8).collect())
}

/// The reverse of [`packed`].
pub(crate) fn unpacked(text: &str) -> Option<Vec<bool>> {
    Some(sextets(text)?.iter().flat_map(|sextet| (0..6).map(move |bit| sextet >> bit & 1 == 1)).collect())
}

fn sextets(text: &str) -> Option<Vec<usize>> {
    text.bytes().map(|byte| BASE_64.iter().position(|&own| own == byte)).collect()
}

/// A table of the pairs of digits.
pub(crate) fn key(geometry: &Geometry, allows: &dyn Fn(i64, i64) -> bool) -> String {
    packed(geometry.digits().flat_map(|a| geometry.digits().map(move |b| allows(a, b))))
}

/// The name of a `Pair` or an `NFA`, with nothing in it that would end the item.
pub(crate) fn title(text: &str) -> String {
    format!("_{}", percent_encoding::utf8_percent_encode(text, percent_encoding::NON_ALPHANUMERIC))
}

/// A `Pair` or a `PairX`. It is titled with the mark's heading, by which it is read back as that mark.
pub(crate) fn relation(
    name: &str,
    mark: &Mark,
    geometry: &Geometry,
    allows: &dyn Fn(i64, i64) -> bool,
) -> Items {
    Some(vec![item(
        format!("{name}~{}~{}", key(geometry, allows), title(&mark.heading(geometry))),
        &mark.cells,
        geometry,
    )])
}

/// Each of a mark's cells has only digits that `allows` takes.
pub(crate) fn only_digits(mark: &Mark, geometry: &Geometry, allows: &dyn Fn(i64) -> bool) -> Items {
    let digits = joined(geometry.digits().filter(|&digit| allows(digit)), "_");
    Some(vec![mark.cells.iter().map(|&index| format!("~{}_{digits}", cell_name(index, geometry))).collect()])
}
