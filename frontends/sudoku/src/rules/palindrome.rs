//! A palindrome: the line reads the same both ways.

use quandary_engine::{Constraint, Var};
use quandary_puzzle::{Board, Ink};

use super::common::{Claim, Encoder, Filled, Fpuzzles, Iss, Mark, MarkKind, Site, Wording, checks};
use crate::geometry::Geometry;

const NAME: &str = "palindrome";

pub(super) static KIND: MarkKind = MarkKind {
    survives_relabelling: |_| true,
    fpuzzles: Some(Fpuzzles::lines(NAME)),
    about: |_, _| "A grey line with no bulb reads the same from either end.".to_owned(),
    site: Some(Site::Line(4, 7)),
    iss: Iss::cells("Palindrome"),
    wording: &[Wording::of(Claim::Marks(&[NAME]))
        .named("palindromeline")
        .loosely_named("palindrome")
        .with_terms(&[("palindrome", "palindrome palindromes palindromic")])
        .stated(&[
            "colour? line form|forms? palindrome",
            "colour? line form|forms? palindrome read same way* from? both? end|way*",
            "colour? line read same way* from? both? end|way*",
        ])],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(_: &Mark, line: &[Var], _: &mut Encoder<'_>) -> Vec<Constraint> {
    let mirrored = line.iter().zip(line.iter().rev()).take(line.len() / 2);
    mirrored.map(|(&a, &b)| a.equals(b)).collect()
}

fn verify(_: &Mark, line: &[i64], _: &Filled<'_>) -> Result<(), String> {
    checks::require(line.iter().eq(line.iter().rev()), "the line reads otherwise backwards")
}

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    board.add_line(mark.places(geometry), Ink::Grey);
}
