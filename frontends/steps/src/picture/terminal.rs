//! A scene for a terminal: a line for each row, with each cell's candidates side by side.

use unicode_width::UnicodeWidthStr;

use super::{Part, Scene};

/// A wider grid is drawn again with fewer candidates.
const WIDEST: usize = 100;
/// Each part's sign where there is no colour, its style where there is, and its name in the key.
const PARTS: [(Part, &str, &str, &str); 4] = [
    (Part::Pattern, "*", "1;97;44", "in the pattern"),
    (Part::Exception, "~", "1;30;43", "the other case"),
    (Part::Removed, "-", "1;97;41", "removed"),
    (Part::Placed, "+", "1;97;42", "placed"),
];
const TINT: &str = "30;48;5;230";

fn paint(text: &str, style: &str) -> String {
    format!("\x1b[{style}m{text}\x1b[0m")
}

impl Scene<'_> {
    /// The grid and its key.
    pub fn to_terminal(&self, colour: bool) -> String {
        let choices: [&dyn Fn(usize) -> bool; 3] = [
            &|_| true,
            &|cell| self.is_tinted[cell] || self.marks[cell].iter().any(|&(_, part)| part != Part::Bystander),
            &|_| false,
        ];
        let fits = |choice| self.grid(choice, false).lines().all(|line| line.width() <= WIDEST);
        let choice = choices.into_iter().find(|&choice| fits(choice)).unwrap_or(choices[2]);
        let is_pencilled = |cell| choice(cell) && self.marks[cell].iter().any(|own| own.1 == Part::Bystander);
        let mut key = Vec::new();
        if (0..self.marks.len()).any(is_pencilled) {
            key.push(if colour { paint("candidates", "2") } else { "[ ] filled".to_owned() });
        }
        if self.is_tinted.contains(&true) && (colour || self.is_tint_drawn()) {
            key.push(if colour { paint(" look here ", TINT) } else { "? look here".to_owned() });
        }
        for (_, sign, style, name) in PARTS.into_iter().filter(|part| self.has(part.0)) {
            key.push(if colour { paint(&format!(" {name} "), style) } else { format!("{sign} {name}") });
        }
        self.grid(choice, colour)
            + &if key.is_empty() { String::new() } else { format!("   {}\n", key.join("   ")) }
    }

    /// Without colour, the cells to look at have a sign only if no candidate has.
    fn is_tint_drawn(&self) -> bool {
        PARTS.iter().all(|part| !self.has(part.0))
    }

    /// `is_full` says which cells show the candidates that take no part.
    fn grid(&self, is_full: &dyn Fn(usize) -> bool, colour: bool) -> String {
        let (figure, structure) = (self.figure(), &*self.position.structure);
        let glyphs = self.glyphs(&figure);
        let between = if glyphs.iter().all(|glyph| glyph.chars().count() == 1) { "" } else { "," };
        let shown = |cell: usize| {
            self.marks[cell].iter().filter(move |own| own.1 != Part::Bystander || is_full(cell))
        };
        let is_pencilled = (0..self.marks.len()).flat_map(shown).any(|own| own.1 == Part::Bystander);
        let is_tint_drawn = self.is_tint_drawn();

        // A cell is a run of texts, each with its style.
        let runs = |cell: usize| -> Vec<(String, &str)> {
            let is_given = self.board.given(structure.cells[cell]).is_some();
            let joined = |part| {
                Vec::from_iter(shown(cell).filter(|own| own.1 == part).map(|own| &*glyphs[own.0]))
                    .join(between)
            };
            let padded = |text: &str, style| {
                vec![(" ".to_owned(), ""), (text.to_owned(), style), (" ".to_owned(), "")]
            };
            match self.position.placed[cell].map(|value| &glyphs[value]) {
                Some(glyph) if colour => padded(glyph, if is_given { "1;4" } else { "1;38;5;33" }),
                Some(glyph) if is_given || is_pencilled => vec![(format!("[{glyph}]"), "")],
                Some(glyph) => padded(glyph, ""),
                None if !colour => {
                    let sign = if self.is_tinted[cell] && is_tint_drawn { "?" } else { "" };
                    let signed = PARTS.iter().filter(|part| shown(cell).any(|own| own.1 == part.0));
                    let signed = signed.map(|part| format!("{}{}", part.1, joined(part.0)));
                    let all = [format!("{sign}{}", joined(Part::Bystander))].into_iter().chain(signed);
                    let text = Vec::from_iter(all.filter(|own| !own.is_empty())).join(" ");
                    let lead =
                        if text.starts_with(['*', '~', '-', '+']) && text.width() == 2 { "" } else { " " };
                    vec![(format!("{lead}{} ", if text.is_empty() { "·" } else { &text }), "")]
                }
                None if shown(cell).next().is_none() => padded("·", "2"),
                None => {
                    let style = |part| PARTS.iter().find(|own| own.0 == part).map_or("2", |own| own.2);
                    let gaps = std::iter::once(" ").chain(std::iter::repeat(between));
                    let marks = gaps.zip(shown(cell)).flat_map(|(gap, own)| {
                        [(gap.to_owned(), "2"), (glyphs[own.0].clone(), style(own.1))]
                    });
                    marks.chain([(" ".to_owned(), "")]).collect()
                }
            }
        };
        let face = |cell: usize| {
            let runs = runs(cell);
            let styled = runs.chunk_by(|a, b| a.1 == b.1).map(|run| {
                let text = String::from_iter(run.iter().map(|own| &*own.0));
                match run[0].1 {
                    _ if text.is_empty() => text,
                    style if colour && self.is_tinted[cell] => {
                        paint(&text, format!("{TINT};{style}").trim_end_matches(';'))
                    }
                    "" => text,
                    style => paint(&text, style),
                }
            });
            (structure.cells[cell], (styled.collect(), runs.iter().map(|run| run.0.width()).sum()))
        };
        figure.to_text((0..self.marks.len()).map(face), colour)
    }
}
