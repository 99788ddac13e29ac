//! Writes pages as PDF, with the part of each font that they use.

use indexmap::IndexMap;
use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::{
    CidFontType, FontFlags, LineCapStyle, LineJoinStyle, SystemInfo, TextRenderingMode, UnicodeCmap,
};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};
use quandary_puzzle::{Colour, Element, Label, Nib, Pen};
use subsetter::GlyphRemapper;

use crate::fonts::Glyph;
use crate::panel::Layer;
use crate::{Error, Fonts};

const IDENTITY: SystemInfo<'static> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// Quick, and nearly as small as the best.
const COMPRESSION: u8 = 3;
/// How far a Bézier curve's handles reach, for a quarter of a circle of radius 1.
const HANDLE: f32 = 0.552_285;

/// A page's drawing, compressed.
pub(crate) struct Page(Vec<u8>);

/// The character and the width of each glyph.
type Glyphs = IndexMap<u16, (char, f64)>;

pub(crate) struct Document<'a> {
    pub(crate) fonts: Fonts<'a>,
    /// For each font, its glyphs so far: their new numbers, and for each of those a character and a width.
    used: Vec<(GlyphRemapper, Glyphs)>,
}

fn parts(colour: Colour) -> [f32; 3] {
    colour.map(|part| (f32::from(part) / 0.255).round() / 1000.0)
}

/// To two places, which keeps the file small.
fn rounded(number: f64) -> f32 {
    ((number * 100.0).round() / 100.0) as f32
}

fn paint(content: &mut Content, fill: Option<Colour>, pen: Option<Pen>) {
    if let Some([red, green, blue]) = fill.map(parts) {
        content.set_fill_rgb(red, green, blue);
    }
    if let Some(Pen { colour, width, nib }) = pen {
        let [red, green, blue] = parts(colour);
        content.set_stroke_rgb(red, green, blue).set_line_width(width as f32);
        content.set_dash_pattern([4.0, 3.0].into_iter().filter(|_| nib == Nib::Dashed), 0.0);
        content.set_line_cap(match nib {
            Nib::Round => LineCapStyle::RoundCap,
            Nib::Square => LineCapStyle::ProjectingSquareCap,
            Nib::Flat | Nib::Dashed => LineCapStyle::ButtCap,
        });
    }
}

impl<'a> Document<'a> {
    pub(crate) fn new(fonts: Fonts<'a>) -> Self {
        Self { used: fonts.faces.iter().map(|_| (GlyphRemapper::new(), IndexMap::new())).collect(), fonts }
    }

    pub(crate) fn page(&mut self, layers: &[Layer], height: f64) -> Result<Page, Error> {
        Ok(Page(compress_to_vec_zlib(&self.content(layers, height)?, COMPRESSION)))
    }

    fn content(&mut self, layers: &[Layer], height: f64) -> Result<Vec<u8>, Error> {
        let mut content = Content::new();
        for &Layer { ref elements, scale, offset: (x, y) } in layers {
            // A sketch runs down, and a PDF up.
            content.save_state().transform([
                scale as f32,
                0.0,
                0.0,
                -scale as f32,
                rounded(x),
                rounded(height - y),
            ]);
            content.set_line_join(LineJoinStyle::RoundJoin);
            elements.iter().try_for_each(|element| self.draw(element, &mut content))?;
            content.restore_state();
        }
        Ok(content.finish().into_vec())
    }

    fn draw(&mut self, element: &Element, content: &mut Content) -> Result<(), Error> {
        let (fill, pen) = match *element {
            Element::Text(ref label) => return self.write(label, content),
            Element::Path { ref runs, .. } if runs.iter().all(|run| run.len() < 2) => return Ok(()),
            Element::Rectangle { fill, .. } => (Some(fill), None),
            Element::Circle { fill, edge, .. } => {
                (fill, edge.map(|colour| Pen { colour, width: 1.5, nib: Nib::Round }))
            }
            Element::Path { pen, fill, .. } => (fill, Some(pen)),
        };
        paint(content, fill, pen);
        match *element {
            Element::Rectangle { corner, size, .. } => {
                _ = content.rect(rounded(corner.0), rounded(corner.1), rounded(size.0), rounded(size.1))
            }
            Element::Circle { centre, radius, .. } => {
                let at = |(a, b): (f32, f32)| {
                    (rounded(centre.0 + radius * f64::from(a)), rounded(centre.1 + radius * f64::from(b)))
                };
                content.move_to(at((1.0, 0.0)).0, at((1.0, 0.0)).1);
                for (a, b) in [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)] {
                    let [first, second, end] =
                        [(a - HANDLE * b, b + HANDLE * a), (HANDLE * a - b, HANDLE * b + a), (-b, a)].map(at);
                    content.cubic_to(first.0, first.1, second.0, second.1, end.0, end.1);
                }
            }
            Element::Path { ref runs, .. } => {
                for (place, &(x, y)) in runs.iter().flat_map(|run| run.iter().enumerate()) {
                    if place == 0 {
                        content.move_to(rounded(x), rounded(y))
                    } else {
                        content.line_to(rounded(x), rounded(y))
                    };
                }
            }
            Element::Text(_) => {}
        }
        match (fill, pen) {
            (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
            (Some(_), None) => content.fill_nonzero(),
            (None, Some(_)) => content.stroke(),
            (None, None) => content.end_path(),
        };
        Ok(())
    }

    fn write(&mut self, label: &Label, content: &mut Content) -> Result<(), Error> {
        let glyph = |character| self.fonts.glyph(character, label.is_bold).map(|glyph| (character, glyph));
        let glyphs: Vec<(char, Glyph)> = label.text.chars().map(glyph).collect::<Result<_, _>>()?;
        if glyphs.is_empty() {
            return Ok(());
        }
        let width = label.size * glyphs.iter().map(|(_, glyph)| glyph.advance).sum::<f64>();
        let (x, y) = (label.at.0 - if label.is_centred { width / 2.0 } else { 0.0 }, label.at.1);
        if label.has_halo {
            paint(content, Some([255; 3]), None);
            content
                .rect(
                    rounded(x - 1.0),
                    rounded(y - 0.85 * label.size),
                    rounded(width + 2.0),
                    rounded(label.size),
                )
                .fill_nonzero();
        }
        paint(content, Some(label.colour), None);
        content.begin_text().set_text_rendering_mode(TextRenderingMode::Fill).set_text_matrix([
            1.0,
            0.0,
            0.0,
            -1.0,
            rounded(x),
            rounded(y),
        ]);
        for run in glyphs.chunk_by(|a, b| a.1.font == b.1.font) {
            let (numbers, meanings) = &mut self.used[run[0].1.font];
            let code = |&(character, glyph): &(char, Glyph)| {
                let number = numbers.remap(glyph.id.0);
                meanings.entry(number).or_insert((character, glyph.advance));
                number.to_be_bytes()
            };
            let codes = Vec::from_iter(run.iter().flat_map(code));
            content
                .set_font(Name(&[b'F', b'0' + run[0].1.font as u8]), rounded(label.size))
                .show(Str(&codes));
        }
        content.end_text();
        Ok(())
    }

    /// The whole file. Each page gets its number, if there are several.
    pub(crate) fn finish(
        mut self,
        pages: Vec<Page>,
        (width, height): (f64, f64),
        title: &str,
    ) -> Result<Vec<u8>, Error> {
        let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
        let (catalog, tree, info, mut kids) = (next.bump(), next.bump(), next.bump(), Vec::new());
        for (number, page) in (1..).zip(&pages) {
            let (own, drawing, footer) = (next.bump(), next.bump(), next.bump());
            let label = Label {
                is_centred: true,
                ..Label::new(&number.to_string(), (width / 2.0, height - 24.0), 9.0)
            };
            let elements = Vec::from_iter((pages.len() > 1).then_some(Element::Text(label)));
            pdf.stream(drawing, &page.0).filter(Filter::FlateDecode);
            pdf.stream(footer, &self.content(&[Layer { elements, scale: 1.0, offset: (0.0, 0.0) }], height)?);
            pdf.page(own)
                .parent(tree)
                .media_box(Rect::new(0.0, 0.0, width as f32, height as f32))
                .contents_array([drawing, footer]);
            kids.push(own);
        }
        let fonts = (0..self.used.len()).filter(|&font| !self.used[font].1.is_empty());
        let fonts: Vec<(usize, Ref)> = fonts
            .map(|font| Ok((font, self.embed(font, &mut pdf, &mut next)?)))
            .collect::<Result<_, Error>>()?;
        let mut root = pdf.pages(tree);
        root.count(kids.len() as i32).kids(kids);
        let mut resources = root.resources();
        let mut names = resources.fonts();
        fonts.iter().for_each(|&(font, own)| _ = names.pair(Name(&[b'F', b'0' + font as u8]), own));
        names.finish();
        resources.finish();
        root.finish();
        pdf.catalog(catalog).pages(tree);
        pdf.document_info(info).title(TextStr(title)).producer(TextStr("Quandary"));
        Ok(pdf.finish())
    }

    fn embed(&self, font: usize, pdf: &mut Pdf, next: &mut Ref) -> Result<Ref, Error> {
        let ((face, data), (numbers, meanings)) = (&self.fonts.faces[font], &self.used[font]);
        let subset = subsetter::subset(data, 0, numbers).map_err(|error| Error::Font(error.to_string()))?;
        let [own, descendant, descriptor, file, characters] = [(); 5].map(|()| next.bump());
        let (name, is_postscript) =
            (format!("QNDRY{}+Text", char::from(b'A' + font as u8)), face.tables().cff.is_some());
        let name = Name(name.as_bytes());
        pdf.type0_font(own)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(characters);

        let mut glyphs = pdf.cid_font(descendant);
        glyphs.subtype(if is_postscript { CidFontType::Type0 } else { CidFontType::Type2 });
        glyphs.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        if !is_postscript {
            glyphs.cid_to_gid_map_predefined(Name(b"Identity"));
        }
        let (mut widths, mut map) = (glyphs.widths(), UnicodeCmap::<u16>::new(Name(b"Text"), IDENTITY));
        for (&number, &(character, advance)) in meanings {
            widths.consecutive(number, [rounded(1000.0 * advance)]);
            map.pair(number, character);
        }
        widths.finish();
        glyphs.finish();
        pdf.cmap(characters, &map.finish());

        let (scaled, bounds) = (
            |units: i16| f32::from(units) * 1000.0 / f32::from(face.units_per_em()),
            face.global_bounding_box(),
        );
        let mut about = pdf.font_descriptor(descriptor);
        about.name(name).flags(FontFlags::SYMBOLIC).italic_angle(0.0).stem_v(80.0);
        about.bbox(Rect::new(
            scaled(bounds.x_min),
            scaled(bounds.y_min),
            scaled(bounds.x_max),
            scaled(bounds.y_max),
        ));
        about
            .ascent(scaled(face.ascender()))
            .descent(scaled(face.descender()))
            .cap_height(scaled(face.capital_height().unwrap_or(face.ascender())));
        if is_postscript {
            about.font_file3(file)
        } else {
            about.font_file2(file)
        };
        about.finish();
        let compressed = compress_to_vec_zlib(&subset, COMPRESSION);
        let mut stream = pdf.stream(file, &compressed);
        stream.filter(Filter::FlateDecode);
        if is_postscript {
            stream.pair(Name(b"Subtype"), Name(b"OpenType"));
        }
        Ok(own)
    }
}
