//! Paints one puzzle as a PNG.

use quandary_puzzle::{Colour, Element, Label, Nib, Pen, Sketch};
use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, StrokeDash, Transform,
};
use ttf_parser::OutlineBuilder;

use crate::panel::{Layer, Panel};
use crate::{Error, Fonts};

const MARGIN: f64 = 16.0;
/// Pixels for each unit of a sketch, unless that would make more than the most.
const RESOLUTION: f64 = 2.0;
const MOST_PIXELS: f64 = 16e6;
/// Words are not set in narrower lines than this.
const NARROWEST: f64 = 420.0;

/// The bytes of a PNG of a sketch, with its title, rules and lists.
///
/// # Errors
/// If no font has one of its characters.
pub fn picture(mut sketch: Sketch, fonts: &Fonts<'_>) -> Result<Vec<u8>, Error> {
    sketch.instruction.clear();
    let has_words = !sketch.rules.is_empty() || !sketch.lists.is_empty();
    let panel = Panel { heading: [sketch.title.clone(), String::new()], sketch };
    // A large grid is laid out smaller, so that its words keep in proportion.
    let (natural, _) = panel.size();
    let width = natural.clamp(if has_words { NARROWEST } else { 0.0 }, 600.0);
    let laid = panel.lay_out((MARGIN, MARGIN), (width, f64::from(f32::MAX)), fonts);
    let size = [width, laid.height].map(|side| side + 2.0 * MARGIN);
    let zoom = (RESOLUTION * (natural / width).max(1.0)).min((MOST_PIXELS / size[0] / size[1]).sqrt());
    let [width, height] = size.map(|side| (side * zoom).ceil() as u32);
    let mut pixmap =
        Pixmap::new(width, height).ok_or_else(|| Error::Picture("it is too large".to_owned()))?;
    pixmap.fill(tiny_skia::Color::WHITE);
    for Layer { elements, scale, offset } in &laid.layers {
        let transform = Transform::from_scale((zoom * scale) as f32, (zoom * scale) as f32);
        let mut painter = Painter {
            pixmap: &mut pixmap,
            transform: transform.post_translate((zoom * offset.0) as f32, (zoom * offset.1) as f32),
        };
        elements.iter().try_for_each(|element| painter.draw(element, fonts))?;
    }
    pixmap.encode_png().map_err(|error| Error::Picture(error.to_string()))
}

struct Painter<'a> {
    pixmap: &'a mut Pixmap,
    transform: Transform,
}

impl Painter<'_> {
    fn draw(&mut self, element: &Element, fonts: &Fonts<'_>) -> Result<(), Error> {
        match *element {
            Element::Rectangle { corner: (x, y), size: (width, height), fill } => {
                self.paint(
                    Rect::from_xywh(x as f32, y as f32, width as f32, height as f32)
                        .map(PathBuilder::from_rect),
                    Some(fill),
                    None,
                );
            }
            Element::Circle { centre: (x, y), radius, fill, edge } => {
                let pen = edge.map(|colour| Pen { colour, width: 1.5, nib: Nib::Round });
                self.paint(PathBuilder::from_circle(x as f32, y as f32, radius as f32), fill, pen);
            }
            Element::Path { ref runs, pen, fill } => {
                let mut path = PathBuilder::new();
                for (place, &(x, y)) in runs.iter().flat_map(|run| run.iter().enumerate()) {
                    if place == 0 {
                        path.move_to(x as f32, y as f32)
                    } else {
                        path.line_to(x as f32, y as f32)
                    }
                }
                self.paint(path.finish(), fill, Some(pen));
            }
            Element::Text(ref label) => {
                let letters = outlines(label, fonts)?;
                self.paint(
                    letters.clone(),
                    None,
                    label.has_halo.then_some(Pen { colour: [255; 3], width: 3.0, nib: Nib::Round }),
                );
                self.paint(letters, Some(label.colour), None);
            }
        }
        Ok(())
    }

    fn paint(&mut self, path: Option<Path>, fill: Option<Colour>, pen: Option<Pen>) {
        let Some(path) = path else { return };
        let of = |[red, green, blue]: Colour| {
            let mut paint = Paint::default();
            paint.set_color_rgba8(red, green, blue, 255);
            paint
        };
        if let Some(fill) = fill {
            self.pixmap.fill_path(&path, &of(fill), FillRule::Winding, self.transform, None);
        }
        if let Some(Pen { colour, width, nib }) = pen {
            let line_cap = match nib {
                Nib::Round => LineCap::Round,
                Nib::Square => LineCap::Square,
                Nib::Flat | Nib::Dashed => LineCap::Butt,
            };
            let dash = StrokeDash::new(vec![4.0, 3.0], 0.0).filter(|_| nib == Nib::Dashed);
            let stroke = Stroke {
                width: width as f32,
                line_cap,
                line_join: LineJoin::Round,
                dash,
                ..Stroke::default()
            };
            self.pixmap.stroke_path(&path, &of(colour), &stroke, self.transform, None);
        }
    }
}

fn outlines(label: &Label, fonts: &Fonts<'_>) -> Result<Option<Path>, Error> {
    let indent =
        if label.is_centred { fonts.width(&label.text, label.is_bold) * label.size / 2.0 } else { 0.0 };
    let mut tracer = Tracer {
        path: PathBuilder::new(),
        origin: ((label.at.0 - indent) as f32, label.at.1 as f32),
        scale: 1.0,
    };
    for character in label.text.chars() {
        let glyph = fonts.glyph(character, label.is_bold)?;
        let face = &fonts.faces[glyph.font].0;
        tracer.scale = label.size as f32 / f32::from(face.units_per_em());
        face.outline_glyph(glyph.id, &mut tracer);
        tracer.origin.0 += (glyph.advance * label.size) as f32;
    }
    Ok(tracer.path.finish())
}

/// Follows a glyph's outline, whose points run up from its origin.
struct Tracer {
    path: PathBuilder,
    origin: (f32, f32),
    scale: f32,
}

impl Tracer {
    fn at(&self, x: f32, y: f32) -> (f32, f32) {
        (self.origin.0 + self.scale * x, self.origin.1 - self.scale * y)
    }
}

impl OutlineBuilder for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.at(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.at(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (handle, end) = (self.at(x1, y1), self.at(x, y));
        self.path.quad_to(handle.0, handle.1, end.0, end.1);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (first, second, end) = (self.at(x1, y1), self.at(x2, y2), self.at(x, y));
        self.path.cubic_to(first.0, first.1, second.0, second.1, end.0, end.1);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
