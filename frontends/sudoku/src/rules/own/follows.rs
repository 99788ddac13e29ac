//! `follows` and `pattern`: the digits along a line are accepted by a machine, or match a regular expression.

use std::collections::BTreeSet;

use quandary_engine::{Constraint, Var};

use super::machine::{Moves, Symbol};
use super::{Meaning, pairs};
use crate::geometry::Geometry;
use crate::rules::common::{
    Diagram, Encoder, Filled, Iss, MANY, Mark, MarkKind, State, checks, iss, placement,
};

/// ISS's field for the count of symbols has four bits.
const MOST_SYMBOLS: usize = 16;

pub(crate) static FOLLOWS: MarkKind = MarkKind {
    about: |mark, geometry| {
        format!("The digits along {} follow the rule “{}”.", placement::in_words(mark, geometry), text(mark))
    },
    groups: 1..=MANY,
    weight: |mark, _| moves(mark).count().max(1),
    iss: Iss::only_written(|mark, geometry| {
        let head = format!("NFA~{}~{}", packed(moves(mark), geometry)?, iss::title(text(mark)));
        Some(vec![iss::grouped_item(head, mark.groups(), geometry)])
    }),
    ..MarkKind::new("follows", constraints, verify, pairs::draw)
};

pub(crate) static PATTERN: MarkKind = MarkKind {
    about: |mark, geometry| {
        format!("The digits along {} match the pattern {}", placement::in_words(mark, geometry), text(mark))
    },
    weight: |mark, _| moves(mark).count().max(1),
    iss: Iss::only_written(|mark, geometry| {
        Some(vec![iss::item(format!("Regex~{}", iss::text_in_base_64(text(mark))), &mark.cells, geometry)])
    }),
    ..MarkKind::new("pattern", constraints, verify, pairs::draw)
};

fn text(mark: &Mark) -> &str {
    mark.own.as_ref().map_or("", |own| &own.text)
}

fn moves(mark: &Mark) -> &Moves {
    match mark.own.as_ref().map(|own| &own.meaning) {
        Some(Meaning::Moves(moves)) => moves,
        _ => unreachable!("only the notation makes these kinds"),
    }
}

/// The states that one symbol leads to from any of some.
fn after(moves: &Moves, states: impl IntoIterator<Item = usize>, symbol: Symbol) -> BTreeSet<usize> {
    states
        .into_iter()
        .flat_map(|state| &moves.from[state])
        .filter(|own| own.0 == symbol)
        .map(|own| own.1)
        .collect()
}

fn constraints(mark: &Mark, line: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    let moves = moves(mark);
    // How many gaps come before each cell, and after the last.
    let (mut gaps, mut position) = (vec![0; line.len() + 1], 0);
    for group in mark.groups().take(mark.groups().count() - 1) {
        position += group.len();
        gaps[position] += 1;
    }
    let past_gaps = |state: State, position: usize| {
        (0..gaps[position]).fold(crate::set_of([state[0] as usize]), |states, _| after(moves, states, None))
    };
    let step = |position, state, digit| {
        after(moves, past_gaps(state, position), Some(digit))
            .into_iter()
            .map(|to| [to as i64, 0, 0, 0])
            .collect()
    };
    let accepts = |state| past_gaps(state, line.len()).iter().any(|state| moves.accepting.contains(state));
    let (key, shape) =
        (format!("{} {} {gaps:?}", mark.kind.name, text(mark)), (line.len(), encoder.digits()));
    vec![
        encoder
            .shared_diagram(key, &|| Diagram::new(shape.clone(), State::default(), &step, &accepts))
            .on(line),
    ]
}

fn verify(mark: &Mark, digits: &[i64], _: &Filled<'_>) -> Result<(), String> {
    let symbols = mark
        .in_groups(digits)
        .flat_map(|group| [None].into_iter().chain(group.iter().copied().map(Some)))
        .skip(1);
    let ends = symbols.fold(crate::set_of([0]), |states, symbol| after(moves(mark), states, symbol));
    checks::require(
        ends.iter().any(|state| moves(mark).accepting.contains(state)),
        "the digits do not fit it",
    )
}

/// A machine as ISS packs it: a header, and then each state's moves. The accepting states come straight after the start.
pub(super) fn packed(moves: &Moves, geometry: &Geometry) -> Option<String> {
    let (least, values) = (*geometry.digits().start(), geometry.values());
    let number_of = |symbol: Symbol| {
        symbol.map_or(Some(values), |digit| {
            geometry.digits().contains(&digit).then(|| (digit - least) as usize)
        })
    };
    let mut order = Vec::from_iter(0..moves.from.len());
    order[1..].sort_by_cached_key(|state| !moves.accepting.contains(state));
    let mut places = order.clone();
    order.iter().enumerate().for_each(|(place, &state)| places[state] = place);
    let own = |&state: &usize| {
        let all = moves.from[state].iter().filter_map(|&(symbol, to)| Some((number_of(symbol)?, places[to])));
        crate::set_of(all.filter(|&(symbol, _)| symbol < MOST_SYMBOLS))
    };
    let rows = Vec::from_iter(order.iter().map(own));
    let bits_for = |greatest: usize| (usize::BITS - greatest.leading_zeros()) as usize;
    let symbols = (values + 1).min(MOST_SYMBOLS);
    let (state_bits, count_bits) =
        (bits_for(order.len()), bits_for(rows.iter().map(BTreeSet::len).max()?).max(1));
    let starts_accepting = usize::from(moves.accepting.contains(&0));
    let mut fields = vec![(0, 2), (state_bits - 1, 4), (symbols - 1, 4), (1, state_bits)];
    fields.extend([
        (moves.accepting.len() - starts_accepting, state_bits),
        (starts_accepting, 1),
        (count_bits, 4),
    ]);
    for row in rows {
        fields.push((row.len(), count_bits));
        fields.extend(
            row.into_iter().flat_map(|(symbol, to)| [(symbol, bits_for(symbols - 1)), (to, state_bits)]),
        );
    }
    let bits =
        fields.into_iter().flat_map(|(value, width)| (0..width).rev().map(move |bit| value >> bit & 1 == 1));
    (count_bits < 16).then(|| iss::in_base_64(bits.collect()))
}

/// The reverse of [`packed`], for either of ISS's layouts. Several starts become one.
pub(crate) fn unpacked(text: &str, geometry: &Geometry) -> Option<Moves> {
    let mut bits = iss::from_base_64(text)?.into_iter();
    let mut take = |width: usize| {
        (0..width).try_fold(0_usize, |value, _| Some(value.checked_mul(2)? | usize::from(bits.next()?)))
    };
    let (is_masked, state_bits, symbols) =
        (take(2).filter(|&layout| layout < 2)? == 1, take(4)? + 1, take(4)? + 1);
    let (starts, accepting) = (take(state_bits)?, take(state_bits)?);
    let accepting_starts = take(starts)?;
    let count_bits = if is_masked { symbols } else { take(4)? };
    let symbol_bits = (usize::BITS - (symbols - 1).leading_zeros()) as usize;
    let symbol =
        |number: usize| (number < geometry.values()).then(|| geometry.digits().start() + number as i64);
    let mut moves = Moves::default();
    while let Some(head) = take(count_bits).filter(|_| count_bits > 0) {
        let mut row = Vec::new();
        for at in 0..if is_masked { symbols } else { head } {
            if !is_masked || head >> at & 1 == 1 {
                row.push((if is_masked { at } else { take(symbol_bits)? }, take(state_bits)?));
            }
        }
        moves.from.push(
            row.into_iter()
                .filter(|own| own.0 <= geometry.values())
                .map(|(number, to)| (symbol(number), to))
                .collect(),
        );
    }
    let is_accepting = |&state: &usize| {
        state >= starts || accepting_starts.checked_shr(state as u32).is_some_and(|own| own & 1 == 1)
    };
    moves.accepting = (0..starts + accepting).filter(is_accepting).collect();
    if starts != 1 {
        let first = moves.from.iter().take(starts).flatten().copied().collect();
        moves.from.insert(0, first);
        moves.from.iter_mut().flatten().for_each(|own| own.1 += 1);
        let of_start = (accepting_starts != 0).then_some(0);
        moves.accepting = of_start.into_iter().chain(moves.accepting.iter().map(|state| state + 1)).collect();
    }
    Some(moves)
}
