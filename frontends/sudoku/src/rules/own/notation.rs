//! A mark's line in the `variant` form, such as `cage 12: r1c1 r1c2`. A requirement has such lines inside it.

use std::collections::HashMap;
use std::sync::Arc;

use super::machine::Machine;
use super::{Meaning, Own, follows, pairs, pattern, require};
use crate::geometry::Geometry;
use crate::rules::common::{Draft, Mark, MarkKind, MarkLimit};
use crate::rules::kind_named;
use crate::text::cells::TOO_MANY;
use crate::text::{Fault, cell_named};

/// What the marks of one puzzle are read with.
pub(crate) struct Scope<'g> {
    pub(crate) geometry: &'g Geometry,
    pub(crate) limit: MarkLimit,
    machines: HashMap<String, Arc<Machine>>,
    /// The rules that have been read, by their words and the length that they were made for.
    known: HashMap<(&'static str, String, usize), Arc<Own>>,
}

impl<'g> Scope<'g> {
    pub(crate) fn new(geometry: &'g Geometry) -> Self {
        Self { geometry, limit: MarkLimit::default(), machines: HashMap::new(), known: HashMap::new() }
    }

    pub(crate) fn has_machine(&self, name: &str) -> bool {
        self.machines.contains_key(&name.to_lowercase())
    }

    /// Takes the lines under `machine NAME:`.
    pub(crate) fn define<'a>(&mut self, name: &'a str, body: &'a str) -> Result<(), Fault<'a>> {
        if name.is_empty()
            || !name.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_')
            || self.has_machine(name)
        {
            return Err((
                name,
                "expected a new name of letters, digits and hyphens after `machine`".to_owned(),
            ));
        }
        let machine = Machine::parse(name, body)?;
        self.limit.take_work(machine.states()).map_err(|message| (name, message))?;
        self.machines.insert(name.to_lowercase(), Arc::new(machine));
        Ok(())
    }

    /// The mark of a heading's name, the rest of that heading, and what follows its colon.
    pub(crate) fn mark<'a>(
        &mut self,
        name: &'a str,
        rest: &'a str,
        body: &'a str,
    ) -> Result<Mark, Fault<'a>> {
        let (kind, number) =
            kind_named(name).ok_or_else(|| (name, format!("expected the name of a mark, found `{name}`")))?;
        let mut draft = match crate::modern::IS_ON && kind == &require::KIND {
            true if rest.is_empty() => require::read(body, self)?,
            true => return Err((rest, "expected the rule after `require:`".to_owned())),
            false => Draft::of_groups(Vec::new(), groups(body, self.geometry)?),
        };
        if crate::modern::IS_ON
            && [&pairs::NEIGHBOURS, &pairs::ALL_PAIRS, &follows::FOLLOWS, &follows::PATTERN].contains(&kind)
        {
            draft.own = Some(self.own(kind, rest, &draft.groups)?);
        } else {
            let read = |word: &'a str| {
                word.parse().map_err(|_| (word, format!("expected a whole number, found `{word}`")))
            };
            let stated = rest.split([' ', ',']).filter(|word| !word.is_empty()).take(TOO_MANY).map(read);
            draft.numbers = number.map(Ok).into_iter().chain(stated).collect::<Result<_, _>>()?;
        }
        self.limit.mark(kind, draft, self.geometry).map_err(|message| (name, message))
    }

    /// The mark of a whole line, which may not be a requirement.
    pub(crate) fn inner_mark<'a>(&mut self, line: &'a str) -> Result<Mark, Fault<'a>> {
        let (head, body) = line
            .split_once(':')
            .ok_or((line, "expected a mark such as `[cage 12: r1c1 r1c2]`".to_owned()))?;
        let (name, rest) = head.trim().split_once(' ').unwrap_or((head.trim(), &head[head.len()..]));
        if name.eq_ignore_ascii_case(require::KIND.name) {
            return Err((name, "expected round brackets, and no `require`, inside a requirement".to_owned()));
        }
        self.mark(name, rest.trim(), body)
    }

    /// What the words in a heading mean.
    pub(crate) fn own<'a>(
        &mut self,
        kind: &'static MarkKind,
        words: &'a str,
        groups: &[Vec<usize>],
    ) -> Result<Arc<Own>, Fault<'a>> {
        let length = if kind == &follows::FOLLOWS {
            groups.iter().map(|cells| cells.len() + 1).sum::<usize>().saturating_sub(1)
        } else {
            0
        };
        let key = (kind.name, words.to_owned(), length);
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }
        let at_words = |message| (words, message);
        let own = if kind == &follows::FOLLOWS {
            let unknown = || (words, format!("expected the name of a `machine`, found `{words}`"));
            let machine = self.machines.get(&words.to_lowercase()).ok_or_else(unknown)?.clone();
            let moves = machine
                .moves(length, self.geometry.digits(), &mut |work| self.limit.take_work(work))
                .map_err(at_words)?;
            Arc::new(Own {
                text: machine.name.clone(),
                machines: vec![machine],
                meaning: Meaning::Moves(moves.into()),
            })
        } else if kind == &follows::PATTERN {
            let moves = pattern::moves(words, self.geometry.digits())?;
            self.limit.take_work(moves.count()).map_err(at_words)?;
            Arc::new(Own {
                text: words.split_whitespace().collect(),
                machines: Vec::new(),
                meaning: Meaning::Moves(moves.into()),
            })
        } else {
            let (own, work) = pairs::read(words, self.geometry)?;
            self.limit.take_work(work).map(|()| own).map_err(at_words)?
        };
        self.known.insert(key, own.clone());
        Ok(own)
    }
}

/// The words of some lines, without comments.
pub(crate) fn words(body: &str) -> impl Iterator<Item = &str> {
    let lines = body.lines().map(|line| line.split('#').next().unwrap_or(line));
    lines
        .flat_map(|line| line.split(|c: char| c.is_whitespace() || c == ',' || c == ';'))
        .filter(|word| !word.is_empty())
}

/// A mark's cells. `/` starts a new group.
fn groups<'a>(body: &'a str, geometry: &Geometry) -> Result<Vec<Vec<usize>>, Fault<'a>> {
    let (mut groups, mut cells, mut count) = (Vec::new(), Vec::new(), 0);
    for word in words(body) {
        let more = if word == "/" { vec![] } else { cells_of(word, geometry)? };
        count += more.len().max(1);
        if count > 2 * TOO_MANY {
            return Err((word, "expected no more cells than the largest grid has".to_owned()));
        }
        cells.extend(more);
        groups.extend((word == "/").then(|| std::mem::take(&mut cells)));
    }
    groups.push(cells);
    Ok(groups)
}

/// One cell; a row `r3`; a column `c4`; a straight run `r1c9-r1c1`; the whole `grid`; or all variables of one name.
fn cells_of<'a>(word: &'a str, geometry: &Geometry) -> Result<Vec<usize>, Fault<'a>> {
    let line = |letters: [char; 2]| word.strip_prefix(letters)?.parse::<usize>().ok()?.checked_sub(1);
    let row = line(['r', 'R'])
        .map(|row| Vec::from_iter((0..geometry.side()).filter_map(|at| geometry.in_grid(row, at))));
    let column = line(['c', 'C'])
        .map(|column| Vec::from_iter((0..geometry.height()).filter_map(|at| geometry.in_grid(at, column))));
    let layer = geometry
        .layers()
        .iter()
        .find(|(layer, _)| layer.name.eq_ignore_ascii_case(word))
        .map(|(_, cells)| cells.clone());
    let whole =
        layer.or(word.eq_ignore_ascii_case("grid").then(|| 0..geometry.grid_size())).map(Vec::from_iter);
    if let Some(cells) = row.or(column).or(whole).filter(|cells| !cells.is_empty()) {
        return Ok(cells);
    }
    let Some((first, last)) = word.split_once('-') else { return Ok(vec![cell_named(word, geometry)?]) };
    let (first, last) = (cell_named(first, geometry)?, cell_named(last, geometry)?);
    let (from, to) = (geometry.cell(first), geometry.cell(last));
    let ray =
        geometry.ray(first, (to.row().cmp(&from.row()) as isize, to.column().cmp(&from.column()) as isize));
    match ray.iter().position(|&cell| cell == last) {
        Some(end) => Ok(ray[..=end].to_vec()),
        None => Err((word, format!("expected two cells in one row, column or diagonal, found `{word}`"))),
    }
}
