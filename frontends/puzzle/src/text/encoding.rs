//! The one place where bytes become text: any encoding and any line ends, to UTF-8 with `\n`.

use std::borrow::Cow;
use std::collections::BTreeSet;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Whether this build knows more than UTF-8.
pub(crate) const DECODES: bool = cfg!(feature = "encodings");
/// How many bytes [`utf16`] needs.
pub(crate) const SIGNATURE: usize = 4;
pub(crate) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// DOS programs end a text file with Ctrl-Z.
pub(crate) const END_OF_FILE: u8 = 0x1a;
/// How many bytes the detector gets. It is a hundred times slower than decoding.
const SAMPLE: usize = 64 << 10;
/// How many different bytes make an alphabet.
const FEWEST_LETTERS: usize = 8;

/// Bytes as text, in whichever encoding they are, with `\n` for every line end.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // Files that were joined with `cat` have marks in the middle, so a mark does not prove UTF-8.
    let bytes = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
    let text =
        if DECODES { detect(bytes).decode_with_bom_removal(bytes).0 } else { String::from_utf8_lossy(bytes) };
    if memchr::memchr(b'\r', text.as_bytes()).is_none() && !text.ends_with(char::from(END_OF_FILE)) {
        return text;
    }
    let text = text.strip_suffix(char::from(END_OF_FILE)).unwrap_or(&text);
    if ends_lines_in_cr(text.as_bytes()) == Some(true) {
        return Cow::Owned(text.replace('\r', "\n"));
    }
    let lines: Vec<&str> = text.split('\n').map(|line| line.trim_end_matches('\r')).collect();
    Cow::Owned(lines.join("\n"))
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    if let Some(encoding) = utf16(bytes).or_else(|| str::from_utf8(bytes).is_ok().then_some(UTF_8)) {
        return encoding;
    }
    let sample = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(2)..];
    let sample = &sample[..sample.len().min(SAMPLE)];
    // The detector is made for prose, and takes a grid of `·` or `×` for Japanese or Russian. So it is asked
    // only about text with whole words in another alphabet.
    let words = sample.split(u8::is_ascii).filter(|word| word.len() >= 3);
    if words.flatten().collect::<BTreeSet<_>>().len() < FEWEST_LETTERS {
        return WINDOWS_1252;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    detector.guess(None, Utf8Detection::Deny)
}

/// Which UTF-16 some bytes start in, if any. The detector knows neither, and some programs write no mark.
pub(crate) fn utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// Whether lines end in a lone `\r`, going by the first line end; `None` until there is one to go by.
pub(crate) fn ends_lines_in_cr(bytes: &[u8]) -> Option<bool> {
    let first = memchr::memchr2(b'\r', b'\n', bytes)?;
    bytes[first..].iter().find(|&&byte| byte != b'\r').map(|&next| next != b'\n')
}
