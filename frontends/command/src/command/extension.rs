//! What a file's extension promises. A name that stands for a format gets that format, or is refused.

use std::path::Path;

use quandary_puzzle::Kind;
use quandary_puzzle::{Format, Kinds};

use super::exit::Failure;
use super::{print, reasoning};

/// Extensions that stand for a format, beside the names of the output forms. Any other, such as `txt` or `out`,
/// promises nothing.
const FORMATS: [&str; 8] = [
    "pdf ps eps xps doc docx odt rtf pages epub ppt pptx odp tex typ html htm xhtml mhtml md markdown rst adoc",
    "png apng jpg jpeg jfif jxl gif bmp tif tiff webp avif heic ico svgz emf wmf pbm pgm ppm pnm psd",
    "mp4 webm mov avi mkv mp3 wav ogg cast",
    "xls xlsx xlsm xlsb ods numbers tsv tab parquet arrow feather avro sqlite sqlite3 db sql npy npz pkl pickle h5 mat",
    "xml yaml yml toml json5 plist cbor msgpack dot gv graphml gml gexf mmd",
    "gz tgz bz2 xz zst lz4 lzma br zip 7z rar tar",
    "ipuz puz jpz xd xpf cfp ccw rgz sdk sdx ss spf msk hsol opensudoku fpuzzles scl",
    "fzn mzn dzn cnf dimacs smt2 lp mps",
];

/// In lower case.
pub(super) fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_string_lossy().to_lowercase())
}

/// The extension, if it stands for a format.
pub(super) fn promise(path: &Path, kinds: &Kinds) -> Option<String> {
    let is_listed = |own: &str| FORMATS.iter().flat_map(|group| group.split(' ')).any(|other| other == own);
    extension(path).filter(|own| is_listed(own) || kinds.format_of_path(path).is_some())
}

/// Refuses the file of a `flag` unless it promises nothing or has one of these extensions.
pub(super) fn expect(
    flag: &str,
    path: &Path,
    kinds: &Kinds,
    fitting: &[&str],
    what: &str,
) -> Result<(), Failure> {
    match promise(path, kinds).filter(|own| !fitting.contains(&own.as_str())) {
        Some(own) => Err(Failure::Other(format!("{flag} {}: cannot write .{own}; {what}", path.display()))),
        None => Ok(()),
    }
}

/// The refusal of a name that promises another format than `--to` names.
pub(super) fn contradiction(path: &Path, form: &str) -> Failure {
    let (own, path) = (extension(path).unwrap_or_default(), path.display());
    Failure::Other(format!("-o {path}: --to {form} does not write .{own}; change the name or the form"))
}

/// The format of a verb's results: the one that `--to` names, or else the one that their file implies.
pub(super) fn format_of(
    verb: &str,
    named: Option<Format>,
    path: &Path,
    kinds: &Kinds,
) -> Result<Option<Format>, Failure> {
    let Some(own) = promise(path, kinds) else {
        let is_text = extension(path).is_some_and(|own| own == "txt");
        return if is_text && named == Some(Format::named("puz")) {
            Err(contradiction(path, "puz"))
        } else {
            Ok(named)
        };
    };
    let implied = match (reasoning::formats(verb), &*own) {
        (Some(formats), "csv") => formats.into_iter().find(|&format| format == Format::Table),
        (Some(formats), "html" | "htm") => formats.into_iter().find(|format| format.name() == "html"),
        (Some(formats), _) => kinds.format_of_path(path).filter(|format| formats.contains(format)),
        (None, "pdf" | "png") if print::VERBS.contains(&verb) => {
            print::formats().into_iter().find(|format| format.name() == own)
        }
        (None, _) => kinds.format_of_path(path),
    };
    match (named, implied) {
        (Some(named), implied) if implied == Some(named) || is_dialect(named, &own) => Ok(Some(named)),
        (Some(named), Some(_)) => Err(contradiction(path, named.name())),
        (None, Some(implied)) => Ok(Some(implied)),
        (_, None) => {
            let (path, offers) = (path.display(), offers(verb, kinds));
            Err(Failure::Other(format!("-o {path}: cannot write .{own}; {verb} writes {offers}")))
        }
    }
}

/// Whether a format is a special case of the one that an extension stands for.
fn is_dialect(format: Format, extension: &str) -> bool {
    matches!(
        (format.name(), extension),
        ("ipuz" | "fpuzzles", "json") | ("fpuzzles", "jsonl" | "ndjson") | ("svg", "xml") | ("table", "csv")
    )
}

/// The extensions of the well-known formats that a verb can write, in a sentence.
pub(super) fn offers(verb: &str, kinds: &Kinds) -> String {
    if let Some(formats) = reasoning::formats(verb) {
        let names = [("html", ".html"), ("svg", ".svg"), ("json", ".json"), ("table", ".csv")].into_iter();
        let written = names.filter(|own| formats.iter().any(|format| format.name() == own.0));
        return written.map(|own| own.1).collect::<Vec<_>>().join(", ") + " and text (.txt)";
    }
    let is_exported = |name: &str| kinds.iter().flat_map(Kind::exports).any(|export| export.name() == name);
    let is_written = |name: &&str| match *name {
        "json" | "csv" => !matches!(verb, "convert" | "generate") || is_exported(name),
        "svg" => verb != "count",
        "pdf" | "png" => print::VERBS.contains(&verb),
        _ => verb != "count" && is_exported(name),
    };
    let names = ["pdf", "png", "svg", "json", "csv", "ipuz", "puz"].into_iter().filter(is_written);
    names.map(|name| format!(".{name}")).collect::<Vec<_>>().join(", ") + " and text (.txt)"
}
