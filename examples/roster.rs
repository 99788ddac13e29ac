//! A roster that cannot be filled: which wishes clash, and which rules of the ward make them clash.

use quandary::{Answer, Literal, Model, Var, cardinality, count};

const NURSES: [&str; 4] = ["Ada", "Ben", "Cleo", "Dev"];
const DAYS: [&str; 5] = ["Mon", "Tue", "Wed", "Thu", "Fri"];
const OFF: i64 = 0;
const DAY: i64 = 1;
const NIGHT: i64 = 2;

/// The ward's rules, and each nurse's shift on each day.
fn ward() -> (Model, Vec<Vec<Var>>) {
    let mut model = Model::new();
    let shifts = Vec::from_iter(NURSES.map(|_| model.vars(DAYS.len(), OFF..=NIGHT)));
    for (at, day) in DAYS.iter().enumerate() {
        let on_duty = shifts.iter().map(|own| own[at]);
        model.post(cardinality(on_duty, [(DAY, 2..=2), (NIGHT, 1..=1)])).label(format!("{day} is covered"));
    }
    for (nurse, own) in NURSES.iter().zip(&shifts) {
        for pair in own.windows(2) {
            let rest = pair[1].differs_from(DAY).only_if(pair[0].is(NIGHT));
            model.post(rest).label(format!("{nurse} rests after a night"));
        }
        let days_off = model.var(1..=DAYS.len() as i64);
        model.post(count(own, OFF, days_off)).label(format!("{nurse} has a day off"));
    }
    (model, shifts)
}

/// A Boolean for each wish, which makes it come true.
fn wishes(model: &mut Model, shifts: &[Vec<Var>]) -> Vec<Literal> {
    let wishes = [
        ("Dev is off on Friday", shifts[3][4].is(OFF)),
        ("Ada works Monday night", shifts[0][0].is(NIGHT)),
        ("Ben works Thursday by day", shifts[1][3].is(DAY)),
        ("Ben is off on Tuesday", shifts[1][1].is(OFF)),
        ("Cleo works Tuesday night", shifts[2][1].is(NIGHT)),
    ];
    Vec::from_iter(wishes.map(|(name, wish)| {
        let is_granted = model.reify(wish);
        Literal::from(model.name(is_granted, name))
    }))
}

fn report() -> Result<Vec<String>, Box<dyn std::error::Error>> {
    let (mut model, shifts) = ward();
    let mut wishes = wishes(&mut model, &shifts);
    let (mut solver, mut lines) = (model.solver()?, Vec::new());
    let roster = loop {
        let core = match solver.solve_assuming(&wishes) {
            Answer::Solved(roster) => break roster,
            Answer::Impossible(core) => solver.shrink(&core),
            Answer::Stopped(why) => return Err(why.into()),
        };
        lines.push(format!("these clash: {core}"));
        let rules = model.solver()?.assume(core.literals()).clash()?.ok_or("a core has no solution")?;
        lines.push(format!("because: {}", rules.labels.join(", ")));
        let latest = *core.literals().last().ok_or("the rules clash with no wish at all")?;
        lines.push(format!("refused: {}", model.show(latest)));
        wishes.retain(|&wish| wish != latest);
    };
    for (nurse, own) in NURSES.iter().zip(&shifts) {
        let week = roster.values(own).into_iter().map(|shift| [" -", " D", " N"][shift as usize]);
        lines.push(format!("{nurse:4}{}", String::from_iter(week)));
    }
    Ok(lines)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("{}", report()?.join("\n"));
    Ok(())
}

#[test]
fn three_wishes_clash_and_the_others_are_granted() {
    let lines = report().unwrap();
    assert_eq!(
        lines[0],
        "these clash: Ada works Monday night, Ben is off on Tuesday, Cleo works Tuesday night"
    );
    assert_eq!(lines[1], "because: Tue is covered, Ada rests after a night");
    assert_eq!(lines[2], "refused: Cleo works Tuesday night");
    assert!(lines[3].starts_with("Ada  N") && lines[4][6..].starts_with(" -") && lines[6].ends_with('-'));
}
