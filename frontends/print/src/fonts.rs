//! The fonts that text is set in, and which of them has each character.

use ttf_parser::{Face, GlyphId};

use crate::Error;

const REGULAR: usize = 0;
const BOLD: usize = 1;

/// DejaVu Sans, and perhaps a font that comes before it.
#[derive(Clone)]
pub struct Fonts<'a> {
    /// The regular one, the bold one, and any other.
    pub(crate) faces: Vec<(Face<'a>, &'a [u8])>,
}

/// A character's shape.
#[derive(Clone, Copy)]
pub(crate) struct Glyph {
    pub(crate) font: usize,
    pub(crate) id: GlyphId,
    /// For a size of 1.
    pub(crate) advance: f64,
}

impl Default for Fonts<'_> {
    fn default() -> Self {
        Self::of(dejavu::sans::regular(), dejavu::sans::bold()).expect("the built-in fonts are whole")
    }
}

impl<'a> Fonts<'a> {
    /// Those of two files, in place of the built-in ones.
    ///
    /// # Errors
    /// As for [`with_font`](Self::with_font).
    pub fn of(regular: &'a [u8], bold: &'a [u8]) -> Result<Self, Error> {
        Self { faces: Vec::new() }.with_font(regular)?.with_font(bold)
    }

    /// Sets text in the font of this file, as far as it has the characters.
    ///
    /// # Errors
    /// If the bytes are no TrueType or OpenType font.
    pub fn with_font(mut self, file: &'a [u8]) -> Result<Self, Error> {
        self.faces.push((Face::parse(file, 0).map_err(|error| Error::Font(error.to_string()))?, file));
        Ok(self)
    }

    pub(crate) fn glyph(&self, character: char, is_bold: bool) -> Result<Glyph, Error> {
        let mut order = (BOLD + 1..self.faces.len()).chain(is_bold.then_some(BOLD)).chain([REGULAR]);
        let glyph_in = |font: usize| {
            let face = &self.faces[font].0;
            let id = face.glyph_index(character)?;
            Some(Glyph {
                font,
                id,
                advance: f64::from(face.glyph_hor_advance(id).unwrap_or(0)) / f64::from(face.units_per_em()),
            })
        };
        order.find_map(glyph_in).ok_or(Error::Character(character))
    }

    /// The width of a text, for a size of 1.
    pub(crate) fn width(&self, text: &str, is_bold: bool) -> f64 {
        text.chars().map(|character| self.glyph(character, is_bold).map_or(1.0, |glyph| glyph.advance)).sum()
    }
}
