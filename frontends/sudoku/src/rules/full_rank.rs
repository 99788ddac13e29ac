//! Full rank: read every row and column as a number from both ends, and sort them. A clue is its line's rank.

use quandary_engine::{Constraint, Var, any_of, lex_at_most, lex_less, sum};
use quandary_puzzle::Board;

use super::common::{
    Claim, Encoder, Filled, GridRule, Iss, Mark, MarkKind, Site, Windows, Wording, checks, placement,
};
use super::diagonal;
use crate::geometry::Geometry;

const NAME: &str = "full-rank";
const DISTINCT_NAME: &str = "distinct-ranks";

const fn kind(name: &'static str, about: fn(&Mark, &Geometry) -> String) -> MarkKind {
    MarkKind {
        about,
        numbers: 1..=1,
        check: |clue, geometry| {
            diagonal::check(geometry).and(placement::along_a_row_or_column(clue, geometry))
        },
        weight: |_, digits| 16 * digits,
        iss: Iss::outside("FullRank"),
        ..MarkKind::new(name, constraints, verify, draw)
    }
}

/// No other line ties with the clue's.
pub(crate) static KIND: MarkKind = MarkKind {
    site: Some(Site::Outside),
    wording: &[Wording::of(Claim::Marks(&[NAME])).named("fullrank")],
    ..kind(NAME, |_, _| {
        "Read each row and column as a number from both ends. # outside is the rank of one from the least, and no other ties with it."
            .to_owned()
    })
};

/// Lines that tie have the lowest of their ranks.
pub(crate) static SHARED: MarkKind = kind("shared-rank", |_, _| {
    "Read each row and column as a number from both ends. #= outside is one more than how many are less than that one."
        .to_owned()
});

/// No two lines tie, with a clue or without.
pub(crate) static DISTINCT: GridRule = GridRule {
    check: |geometry| {
        diagonal::check(geometry).and((geometry.side() <= 25).then_some(()).ok_or("a side of at most 25"))
    },
    windows: Some(Windows {
        cells: |geometry| {
            let lines = lines(geometry);
            (0..lines.len())
                .flat_map(|a| (0..a).map(move |b| [b, a]))
                .map(|[a, b]| [&lines[a][..], &lines[b]].concat())
                .collect()
        },
        constraints: |_, both, encoder| {
            let (first, second) = both.split_at(both.len() / 2);
            let unlike = first.iter().zip(second).map(|(&a, &b)| encoder.model.reify(a.differs_from(b)));
            vec![any_of(Vec::from_iter(unlike))]
        },
        holds: |_, both, _| both[..both.len() / 2] != both[both.len() / 2..],
    }),
    iss: Some("FullRankTies~none"),
    ..GridRule::new(DISTINCT_NAME, "No row or column reads the same as another, from either end.")
};

fn lines(geometry: &Geometry) -> Vec<Vec<usize>> {
    let forwards = geometry.rows().into_iter().chain(geometry.columns()).map(|line| line.cells);
    forwards.flat_map(|line| [line.iter().rev().copied().collect(), line]).collect()
}

fn constraints(clue: &Mark, own: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    let (mut constraints, mut lesser) = (Vec::new(), Vec::new());
    for line in lines(encoder.geometry).into_iter().filter(|line| *line != clue.cells) {
        let (other, is_less) = (encoder.vars(&line), encoder.model.bool());
        let otherwise = if clue.kind == &SHARED { lex_at_most(own, &other) } else { lex_less(own, &other) };
        constraints.extend([lex_less(&other, own).only_if(is_less), otherwise.only_if(!is_less)]);
        lesser.push(is_less);
    }
    // Each digit starts one line on each of the four sides.
    if encoder.geometry.values() == own.len() {
        encoder.implied.push(own[0].equals(encoder.least + (clue.value() - 1).div_euclid(4)));
    }
    [constraints, vec![sum(lesser).equals(clue.value() - 1)]].concat()
}

fn verify(clue: &Mark, own: &[i64], grid: &Filled<'_>) -> Result<(), String> {
    let read = |line: &Vec<usize>| Vec::from_iter(line.iter().map(|&index| grid.digits[index]));
    let numbers = Vec::from_iter(lines(grid.geometry).iter().map(read));
    let rank = numbers.iter().filter(|number| number[..] < *own).count() as i64 + 1;
    checks::require(rank == clue.value(), &format!("the rank is {rank}"))?;
    let is_alone = numbers.iter().filter(|number| number[..] == *own).count() == 1;
    checks::require(is_alone || clue.kind == &SHARED, "another line ties with it")
}

fn draw(clue: &Mark, geometry: &Geometry, board: &mut Board) {
    let sign = if clue.kind == &SHARED { "#=" } else { "#" };
    placement::draw_outside(clue, format!("{sign}{}", clue.value()), None, geometry, board);
}
