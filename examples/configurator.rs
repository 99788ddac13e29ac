//! An interactive configurator. It offers only the options that lead to a whole bicycle, and says why others do not.
//!
//! Type an option such as `carbon`, `undo`, or nothing to stop.

use std::io::{BufRead, Write};

use quandary::{Literal, Model, Solver, Var, any_of, element, sum};

/// Each part, with its options and their prices.
const PARTS: [(&str, [(&str, i64); 3]); 4] = [
    ("frame", [("steel", 300), ("aluminium", 450), ("carbon", 1100)]),
    ("gears", [("single-speed", 40), ("hub", 220), ("derailleur", 150)]),
    ("drive", [("chain", 20), ("belt", 130), ("motor", 900)]),
    ("brakes", [("rim", 40), ("coaster", 30), ("disc", 160)]),
];
const BUDGET: i64 = 1500;

struct Shop {
    solver: Solver,
    parts: Vec<Var>,
    chosen: Vec<Literal>,
}

/// The literal that the bicycle has this option.
fn option(parts: &[Var], name: &str) -> Option<Literal> {
    let position = |options: &[(&str, i64)]| options.iter().position(|option| option.0 == name);
    parts.iter().zip(&PARTS).find_map(|(part, (_, options))| Some(part.is(position(options)? as i64)))
}

impl Shop {
    fn new() -> Result<Self, Box<dyn std::error::Error>> {
        let mut model = Model::new();
        let (parts, prices) = (model.vars(PARTS.len(), 0..3), model.vars(PARTS.len(), 0..=BUDGET));
        for ((&part, &price), (_, options)) in parts.iter().zip(&prices).zip(PARTS) {
            model.post(element(part, options.map(|option| option.1), price));
        }
        model.post(sum(&prices).at_most(BUDGET)).label(format!("the budget is {BUDGET}"));
        let has = |name| option(&parts, name).expect("the rules name options that exist");
        for (a, b) in [("belt", "derailleur"), ("coaster", "derailleur"), ("motor", "single-speed")] {
            model.post(any_of([!has(a), !has(b)])).label(format!("{a} does not fit {b}"));
        }
        for a in ["carbon", "motor"] {
            model.post(any_of([!has(a), has("disc")])).label(format!("{a} needs disc"));
        }
        Ok(Shop { solver: model.solver()?, parts, chosen: Vec::new() })
    }

    /// A line for each part, with the options that are still in some bicycle.
    fn offers(&mut self) -> Result<String, quandary::Stopped> {
        let left = self.solver.assume(&self.chosen).supported(&self.parts)?;
        let lines = PARTS.iter().zip(left).map(|((part, options), left)| {
            format!("{part}: {}\n", Vec::from_iter(left.values().map(|at| options[at as usize].0)).join(", "))
        });
        Ok(lines.collect())
    }

    /// Takes an option, or returns why not.
    fn choose(&mut self, name: &str) -> Result<Option<String>, quandary::Stopped> {
        let Some(wanted) = option(&self.parts, name) else {
            return Ok(Some("there is no such option".into()));
        };
        let clash = self.solver.assume(self.chosen.iter().chain([&wanted])).clash()?;
        self.chosen.extend(clash.is_none().then_some(wanted));
        Ok(clash.map(|clash| {
            if clash.labels.is_empty() { "that part is chosen".into() } else { clash.labels.join("; ") }
        }))
    }
}

fn serve(input: impl BufRead, mut out: impl Write) -> Result<(), Box<dyn std::error::Error>> {
    let mut shop = Shop::new()?;
    write!(out, "{}", shop.offers()?)?;
    for line in input.lines() {
        let refusal = match line?.trim() {
            "" => break,
            "undo" => shop.chosen.pop().map_or(Some("nothing is chosen".into()), |_| None),
            name => shop.choose(name)?,
        };
        write!(out, "{}", refusal.map_or_else(|| shop.offers(), |why| Ok(format!("no: {why}\n")))?)?;
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("Type an option, `undo`, or nothing to stop.");
    serve(std::io::stdin().lock(), std::io::stdout())
}

#[test]
fn a_choice_narrows_the_offers_and_a_refusal_has_its_reasons() {
    let mut out = Vec::new();
    serve("carbon\nhub\nbelt\nundo\nundo\n".as_bytes(), &mut out).unwrap();
    let lines = Vec::from_iter(std::str::from_utf8(&out).unwrap().lines());
    assert_eq!(
        lines[4..8],
        ["frame: carbon", "gears: single-speed, hub, derailleur", "drive: chain, belt", "brakes: disc"]
    );
    assert_eq!(lines[10], "drive: chain");
    assert_eq!(lines[12], "no: the budget is 1500; carbon needs disc");
    assert_eq!(lines[17..], lines[..4]);
}
