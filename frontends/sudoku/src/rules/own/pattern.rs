//! A regular expression over digits, as a machine with a state for each digit or class that it writes.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::machine::Moves;
use crate::text::Fault;

/// Once its repetitions are written out. The moves grow with the square of this.
const MOST_CLASSES: usize = 1000;
const DEEPEST: usize = 40;

/// The states that a part of the pattern may start and end with, and whether it may be empty.
#[derive(Clone, Default)]
struct Part {
    first: Vec<usize>,
    last: Vec<usize>,
    may_be_empty: bool,
}

struct Reader<'a> {
    rest: &'a str,
    digits: RangeInclusive<i64>,
    /// For each state but 0, the digits that lead to it.
    classes: Vec<Vec<i64>>,
    follows: BTreeSet<(usize, usize)>,
    /// How many parts have been read, the empty ones too.
    parts: usize,
}

pub(super) fn moves(pattern: &str, digits: RangeInclusive<i64>) -> Result<Moves, Fault<'_>> {
    let mut reader =
        Reader { rest: pattern, digits, classes: vec![Vec::new()], follows: BTreeSet::new(), parts: 0 };
    let whole = reader.choice(0)?;
    if !reader.rest.trim_start().is_empty() {
        return Err(reader.expected("a digit"));
    }
    let whole = reader.then(Part { last: vec![0], ..Part::default() }, whole);
    let mut from = vec![Vec::new(); reader.classes.len()];
    for &(state, next) in &reader.follows {
        from[state].extend(reader.classes[next].iter().map(|&digit| (Some(digit), next)));
    }
    Ok(Moves { from, accepting: whole.last.into_iter().collect() })
}

impl<'a> Reader<'a> {
    fn takes(&mut self, sign: char) -> bool {
        self.rest.trim_start().strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn expected(&self, what: &str) -> Fault<'a> {
        let rest = self.rest.trim_start();
        match rest.split_inclusive(|_| true).next() {
            Some(found) => (found, format!("expected {what} in the pattern, found `{found}`")),
            None => (rest, format!("expected {what}, found the end of the pattern")),
        }
    }

    fn then(&mut self, before: Part, after: Part) -> Part {
        self.follows
            .extend(before.last.iter().flat_map(|&state| after.first.iter().map(move |&next| (state, next))));
        Part {
            first: if before.may_be_empty { [before.first, after.first].concat() } else { before.first },
            last: if after.may_be_empty { [before.last, after.last].concat() } else { after.last },
            may_be_empty: before.may_be_empty && after.may_be_empty,
        }
    }

    fn choice(&mut self, depth: usize) -> Result<Part, Fault<'a>> {
        let mut whole = Part::default();
        loop {
            let mut way = Part { may_be_empty: true, ..Part::default() };
            while !matches!(self.rest.trim_start().chars().next(), None | Some('|' | ')')) {
                let next = self.repetition(depth)?;
                way = self.then(way, next);
            }
            whole.first.extend(way.first);
            whole.last.extend(way.last);
            whole.may_be_empty |= way.may_be_empty;
            if !self.takes('|') {
                return Ok(whole);
            }
        }
    }

    /// Each further copy of a part is made by reading it again.
    fn repetition(&mut self, depth: usize) -> Result<Part, Fault<'a>> {
        let (start, first) = (self.rest, self.single(depth)?);
        let (least, most) = self.times()?;
        let (end, mut first, mut whole) =
            (self.rest, Some(first), Part { may_be_empty: true, ..Part::default() });
        let copies = most.unwrap_or(least.max(1));
        for copy in 1..=copies {
            self.rest = start;
            let mut part = first.take().map_or_else(|| self.single(depth), Ok)?;
            if most.is_none() && copy == copies {
                self.then(part.clone(), part.clone());
            }
            part.may_be_empty |= copy > least;
            whole = self.then(whole, part);
        }
        self.rest = end;
        Ok(whole)
    }

    /// The least and the most times that a sign such as `*` or `{2,3}` allows.
    fn times(&mut self) -> Result<(usize, Option<usize>), Fault<'a>> {
        if let Some((_, times)) = [('*', (0, None)), ('+', (1, None)), ('?', (0, Some(1)))]
            .into_iter()
            .find(|own| self.takes(own.0))
        {
            return Ok(times);
        }
        if !self.takes('{') {
            return Ok((1, Some(1)));
        }
        let (inside, rest) = self.rest.split_once('}').unwrap_or_default();
        let (least, most) = inside.split_once(',').unwrap_or((inside, inside));
        let times = match (least.trim().parse(), most.trim().parse()) {
            (Ok(least), Ok(most)) if least <= most => (least, Some(most)),
            (Ok(least), Err(_)) if most.trim().is_empty() => (least, None),
            _ => return Err(self.expected("a count such as `{2}`, `{2,}` or `{2,4}`")),
        };
        self.rest = rest;
        Ok(times)
    }

    fn single(&mut self, depth: usize) -> Result<Part, Fault<'a>> {
        self.parts += 1;
        if self.classes.len() > MOST_CLASSES || self.parts > 2 * MOST_CLASSES || depth > DEEPEST {
            return Err((
                self.rest,
                format!(
                    "expected a pattern of at most {MOST_CLASSES} digits, {} parts and {DEEPEST} levels",
                    2 * MOST_CLASSES
                ),
            ));
        }
        if self.takes('(') {
            let inner = self.choice(depth + 1)?;
            return if self.takes(')') { Ok(inner) } else { Err(self.expected("`)`")) };
        }
        let class = if self.takes('.') {
            self.digits.clone().collect()
        } else if self.takes('[') {
            let (is_negated, mut listed) = (self.takes('^'), BTreeSet::new());
            while listed.is_empty() || !self.takes(']') {
                let least = self.digit()?;
                listed.extend(least..=if self.takes('-') { self.digit()? } else { least });
            }
            self.digits.clone().filter(|digit| listed.contains(digit) != is_negated).collect()
        } else {
            vec![self.digit()?]
        };
        self.classes.push(class);
        Ok(Part {
            first: vec![self.classes.len() - 1],
            last: vec![self.classes.len() - 1],
            may_be_empty: false,
        })
    }

    /// From 10 on, digits are letters.
    fn digit(&mut self) -> Result<i64, Fault<'a>> {
        let rest = self.rest.trim_start();
        let digit = rest.chars().next().and_then(|first| first.to_digit(36)).map(i64::from);
        let digit = digit
            .filter(|digit| self.digits.contains(digit))
            .ok_or_else(|| self.expected("a digit of the grid"))?;
        self.rest = &rest[1..];
        Ok(digit)
    }
}
