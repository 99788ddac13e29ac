//! Steps as one illustrated page, with no script and no other file.

use indexmap::IndexMap;
use quandary_puzzle::text::escape;

use super::Scene;
use super::svg::{LINK, LINKS, PARTS, TINT};
use crate::stage::Stage;
use crate::step::Step;

/// About how many bytes of pictures a page may have. Beyond that, only every so many steps have one.
const PICTURE_BYTES: usize = 4 << 20;

/// Some steps of one puzzle, each with its picture.
///
/// ```no_run
/// # fn write(coach: quandary_steps::Coach) -> Result<(), Box<dyn std::error::Error>> {
/// let steps = coach.steps()?.collect::<Result<Vec<_>, _>>()?;
/// std::fs::write("walk.html", quandary_steps::Walkthrough::new(&steps).to_html())?;
/// # Ok(()) }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Walkthrough<'a> {
    steps: &'a [Step],
    stage: Stage,
}

impl<'a> Walkthrough<'a> {
    /// Takes the steps, in order.
    pub fn new(steps: &'a [Step]) -> Self {
        Self { steps, stage: Stage::Step }
    }

    pub(crate) fn at(self, stage: Stage) -> Self {
        Self { stage, ..self }
    }

    /// A whole HTML document.
    pub fn to_html(self) -> String {
        let own = self.steps.first().map(|step| step.board.title()).filter(|title| !title.is_empty());
        let title = escape(own.unwrap_or("Step by step"));
        let body =
            if self.steps.is_empty() { "<p>There are no steps.</p>\n".to_owned() } else { self.body() };
        format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>{title}</title>\n\
             <style>\n{}</style>\n</head>\n<body>\n<h1>{title}</h1>\n{body}</body>\n</html>\n",
            include_str!("page.css")
        )
    }

    fn body(self) -> String {
        let (first, last) = (&self.steps[0], &self.steps[self.steps.len() - 1]);
        let start = Scene::bare(&first.position, &first.board);
        let backdrop = start.backdrop();
        let picture = |scene: &Scene<'_>| {
            let elements = scene.elements(&backdrop, r##"<use href="#board"/>"##, true);
            format!(
                "<svg viewBox=\"{}\" role=\"img\" aria-label=\"The grid\">{elements}</svg>\n",
                backdrop.view_box()
            )
        };
        let width = (first.board.columns() as f64 * 3.2).clamp(18.0, 60.0);
        let mut out = format!(
            "<svg width=\"0\" height=\"0\" style=\"position:absolute\" aria-hidden=\"true\"><defs><g id=\"board\">\n{}\
             </g></defs></svg>\n<main style=\"--width:{width:.0}rem\">\n",
            backdrop.elements
        );
        let is_whole = self.stage == Stage::Step;
        if is_whole && self.steps.len() > 1 {
            out += &format!("<section>{}<div>{}</div></section>\n", picture(&start), self.summary());
        }
        let sample = picture(&Scene::of(&self.steps[self.steps.len() / 3], self.stage)).len();
        let stride = (sample * self.steps.len()).div_ceil(PICTURE_BYTES);
        let hardest = self.steps.iter().rev().max_by_key(|step| step.rating());
        for (at, step) in self.steps.iter().enumerate() {
            let is_drawn = at % stride == 0 || hardest.is_some_and(|hardest| std::ptr::eq(hardest, step));
            let scene = is_drawn.then(|| Scene::of(step, self.stage));
            let (drawn, key) = scene.map(|scene| (picture(&scene), scene.key())).unwrap_or_default();
            let (name, about) = (step.technique().name(), escape(step.technique().about()));
            let (heading, about) = match is_whole && !step.is_mistake() {
                true => (
                    format!("{}. {name} <small>{}</small>", at + 1, step.rating()),
                    format!("<p class=\"about\">{about}</p>"),
                ),
                false => ("Hint".to_owned(), String::new()),
            };
            let text = escape(&step.text_at(self.stage));
            out += &format!(
                "<section id=\"step-{}\">{drawn}<div><h2>{heading}</h2>\n<p>{text}</p>{about}{key}</div></section>\n",
                at + 1
            );
        }
        let mut end = last.position.clone();
        last.finding.apply(&mut end);
        if is_whole && !last.is_mistake() && end.is_solved() {
            out += &format!(
                "<section>{}<div><h2>The solution</h2></div></section>\n",
                picture(&Scene::bare(&end, &last.board))
            );
        }
        out + "</main>\n"
    }

    /// Each technique, with how often it is used and a link to the first time.
    fn summary(self) -> String {
        let mut uses = IndexMap::<&str, (usize, usize)>::new();
        for (at, step) in self.steps.iter().enumerate() {
            uses.entry(step.technique().name()).or_insert((at + 1, 0)).1 += 1;
        }
        let items = uses
            .iter()
            .map(|(name, (first, count))| format!("<li><a href=\"#step-{first}\">{name}</a> × {count}</li>"));
        let hardest = self.steps.iter().map(Step::rating).max().unwrap_or_default();
        format!(
            "<h2>The puzzle</h2>\n<p>{} steps, of which the hardest is rated {hardest}. r3c4 is the cell in row 3 and \
             column 4. Small figures are candidates: values that a cell may still have.</p>\n<ul>{}</ul>",
            self.steps.len(),
            String::from_iter(items)
        )
    }
}

impl Scene<'_> {
    fn key(&self) -> String {
        let disc =
            |fill: &str, name: &str| format!("<span><i style=\"background:{fill}\"></i>{name}</span> ");
        let tint = self.is_tinted.contains(&true).then(|| disc(TINT, "look here"));
        let parts = PARTS.iter().filter(|own| self.has(own.0)).map(|own| disc(own.1, own.2));
        let links = [(true, "solid"), (false, "dashed")].into_iter();
        let links = links.filter(|own| self.links.iter().any(|link| link.is_strong == own.0)).map(
            |(is_strong, line)| {
                let name = LINKS[usize::from(is_strong)];
                format!("<span><i class=\"link\" style=\"border-top:2px {line} {LINK}\"></i>{name}</span> ")
            },
        );
        format!("<p class=\"key\">{}</p>", String::from_iter(tint.into_iter().chain(parts).chain(links)))
    }
}
