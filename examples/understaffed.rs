//! A month's roster, in Booleans and sums. With four nights for each nurse it cannot be filled, though no one rule
//! says so: the ward needs 56, and only 48 are allowed. With five, it can.
//!
//! `cargo run --release --example understaffed -- 5`

use quandary::{Model, ModelError, Var, sum};

const SHIFTS: [char; 3] = ['E', 'L', 'N'];
const NIGHT: usize = 2;

struct Ward {
    nurses: usize,
    days: usize,
    /// The fewest nurses on the early, the late and the night shift.
    cover: [i64; 3],
    most_nights: i64,
}

/// A row for each nurse, with a shift's letter or `.` for each day.
fn roster(ward: &Ward) -> Result<Option<Vec<String>>, ModelError> {
    let mut model = Model::new();
    let mut month = || Vec::from_iter((0..ward.days).map(|_| SHIFTS.map(|_| model.bool())));
    let works: Vec<Vec<[Var; 3]>> = (0..ward.nurses).map(|_| month()).collect();
    for day in 0..ward.days {
        for (shift, &fewest) in ward.cover.iter().enumerate() {
            model.post(sum(works.iter().map(|own| own[day][shift])).at_least(fewest));
        }
    }
    for own in &works {
        own.iter().for_each(|day| _ = model.post(sum(day).at_most(1)));
        for days in own.windows(2) {
            model.post(sum([days[0][NIGHT], days[1][0], days[1][1]]).at_most(1));
        }
        model.post(sum(own.iter().map(|day| day[NIGHT])).at_most(ward.most_nights));
    }
    Ok(model.solver()?.solve().map(|solution| {
        let letter =
            |day: &[Var; 3]| day.iter().position(|&on| solution.value(on) == 1).map_or('.', |at| SHIFTS[at]);
        works.iter().map(|own| own.iter().map(letter).collect()).collect()
    }))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let nights = std::env::args().nth(1).map_or(Ok(4), |nights| nights.parse::<u8>());
    let most_nights = nights.map_err(|_| "expected the most nights that a nurse may work")?.into();
    let rows = roster(&Ward { nurses: 12, days: 28, cover: [3, 3, 2], most_nights })?;
    println!("{}", rows.map_or("none".to_owned(), |rows| rows.join("\n")));
    Ok(())
}

#[test]
fn there_is_a_roster_only_if_enough_nights_are_allowed() {
    let ward = |most_nights| Ward { nurses: 5, days: 6, cover: [1, 1, 1], most_nights };
    assert_eq!(roster(&ward(1)).unwrap(), None);
    let rows = roster(&ward(2)).unwrap().unwrap();
    assert!(
        rows.iter().all(|row| row.matches('N').count() <= 2 && !row.contains("NE") && !row.contains("NL"))
    );
    assert!(
        (0..6).all(|day| SHIFTS.iter().all(|&shift| rows.iter().any(|row| row[day..].starts_with(shift))))
    );
}
