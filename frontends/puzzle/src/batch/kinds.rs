//! A registry of puzzle types, and the choice among them for an input.

use std::io::Read;
use std::path::Path;

use indexmap::IndexMap;

use crate::batch::{Generate, NewWorker, generate, new_worker};
use crate::input::KeepWaiting;
use crate::input::flag::Takes;
use crate::input::form::Framing;
use crate::puzzle::format::Outputs;
use crate::{
    AnyPuzzle, Error, Export, Fit, Flag, Form, Format, Generator, Input, InputError, Options, Puzzle, Record,
};

/// A [`Puzzle`] type, as a value.
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    pub(crate) outputs: Outputs,
    forms: &'static [Form],
    flags: &'static [Flag],
    check_options: fn(&Options) -> Result<(), String>,
    pub(crate) new_worker: Option<NewWorker>,
    pub(crate) parse: fn(&Record<'_>) -> Result<AnyPuzzle, InputError>,
    pub(crate) generator: Option<(&'static [Flag], Generate)>,
}

impl Kind {
    pub(crate) fn of<P: Puzzle>() -> Self {
        Self {
            outputs: Outputs::of::<P>(),
            forms: P::FORMS,
            flags: P::FLAGS,
            check_options: P::PARTS.check_options,
            new_worker: None,
            parse: AnyPuzzle::parse::<P>,
            generator: None,
        }
    }

    /// The type's [`Puzzle::KIND`].
    pub fn name(&self) -> &'static str {
        self.outputs.name
    }

    /// The type's [`Puzzle::FORMS`].
    pub fn forms(&self) -> &'static [Form] {
        self.forms
    }

    /// The type's [`Puzzle::FLAGS`].
    pub fn flags(&self) -> &'static [Flag] {
        self.flags
    }

    /// The type's [`Puzzle::EXPORTS`].
    pub fn exports(&self) -> &'static [Export] {
        self.outputs.exports
    }

    /// The [`Generator::FLAGS`] of the type's generator, if it has one.
    pub fn generator_flags(&self) -> Option<&'static [Flag]> {
        self.generator.map(|(flags, _)| flags)
    }

    /// The shared formats, and then the type's own.
    pub fn formats(&self) -> impl Iterator<Item = Format> + use<> {
        self.outputs.formats()
    }
}

/// The puzzle types that a [`Run`](crate::Run) tells apart by content. Of equal fits, the first added wins.
#[derive(Clone, Debug, Default)]
pub struct Kinds(IndexMap<&'static str, Kind>);

impl Kinds {
    /// An empty registry.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a type.
    #[must_use]
    pub fn with<P: Puzzle>(self) -> Self {
        let mut kinds = self.with_reader::<P>();
        kinds.0[P::KIND].new_worker = Some(new_worker::<P>);
        kinds
    }

    /// Adds a type for [`puzzles`](Self::puzzles) alone, so that a program with no [`Run`](crate::Run) stays small.
    #[must_use]
    pub fn with_reader<P: Puzzle>(mut self) -> Self {
        self.0.entry(P::KIND).or_insert_with(Kind::of::<P>);
        self
    }

    /// Adds a generator, and the type that it makes.
    #[must_use]
    pub fn with_generator<G: Generator>(self) -> Self {
        let mut kinds = self.with::<G::Puzzle>();
        kinds.0[G::Puzzle::KIND].generator = Some((G::flags(), generate::<G>));
        kinds
    }

    /// Drops every type but the one of this name.
    #[must_use]
    pub fn only(mut self, name: &str) -> Self {
        self.0.retain(|&kind, _| kind == name);
        self
    }

    /// The types, in the order in which they were added.
    pub fn iter(&self) -> impl Iterator<Item = &Kind> {
        self.0.values()
    }

    /// The format that a file's extension implies, if any.
    pub fn format_of_path(&self, path: &Path) -> Option<Format> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "jsonl" | "ndjson" => Some(Format::Json),
            "sdm" => Some(Format::Line),
            name => self.iter().flat_map(Kind::formats).find(|format| format.name() == name),
        }
    }

    /// The kinds that have all the options among their `flags`. An option that nothing would obey is refused.
    pub(crate) fn obeying(
        &self,
        options: &Options,
        flags: fn(&Kind) -> &'static [Flag],
    ) -> Result<Vec<Kind>, Error> {
        let mut kinds: Vec<Kind> = self.iter().copied().collect();
        for (name, given, value) in options.given() {
            let flag = |kind: &Kind| flags(kind).iter().find(|flag| flag.name() == name);
            let described = describe(&kinds);
            kinds.retain(|kind| flag(kind).is_some());
            let Some(flag) = kinds.first().and_then(flag) else {
                return Err(Error::Usage(format!("--{name} does not apply to {described}")));
            };
            match flag.takes {
                Takes::Value if given == Takes::Value => {
                    (flag.check)(value).map_err(|cause| format!("{value}: {cause}"))
                }
                takes if takes == given => Ok(()),
                Takes::Nothing => Err("takes no value".to_owned()),
                Takes::Value => Err("takes a value".to_owned()),
                Takes::File => Err("takes a file".to_owned()),
            }
            .map_err(|cause| Error::Usage(format!("--{name} {cause}")))?;
        }
        Ok(kinds)
    }

    /// The forms that the options leave open.
    pub(crate) fn candidates(&self, options: &Options) -> Result<Vec<(Kind, Form)>, Error> {
        let kinds = self.obeying(options, Kind::flags)?;
        kinds.iter().try_for_each(|kind| (kind.check_options)(options)).map_err(Error::Usage)?;
        let forms = kinds.iter().flat_map(|&kind| kind.forms.iter().map(move |&form| (kind, form)));
        let is_wanted = |form: &Form| options.form.as_ref().is_none_or(|name| name == form.name());
        let candidates: Vec<_> = forms.clone().filter(|(_, form)| is_wanted(form)).collect();
        if candidates.is_empty() {
            let names: Vec<&str> = forms.map(|(_, form)| form.name()).collect();
            let (kinds, names) = (describe(&kinds), names.join(", "));
            return Err(Error::Usage(format!("--from: the forms of {kinds} are: {names}")));
        }
        Ok(candidates)
    }

    /// Chooses the kind and form that fit the start of the input best, reading no more than it must.
    pub(crate) fn detect(
        &self,
        input: &mut Input<impl Read>,
        options: &Options,
        keep_waiting: KeepWaiting<'_>,
    ) -> Result<(Kind, Form), Error> {
        let candidates = self.candidates(options)?;
        input.keep_original();
        let (kind, form) = match candidates[..] {
            [only] => only,
            _ => self.choose(&candidates, input, options, keep_waiting)?,
        };
        input.settle(matches!(form.framing, Framing::Binary(..)));
        Ok((kind, form))
    }

    fn choose(
        &self,
        candidates: &[(Kind, Form)],
        input: &mut Input<impl Read>,
        options: &Options,
        keep_waiting: KeepWaiting<'_>,
    ) -> Result<(Kind, Form), Error> {
        let first = candidates[0];
        loop {
            if !input.fill(keep_waiting)? {
                return Ok(first);
            }
            for &(kind, form) in candidates {
                if let Framing::Binary(offset, magic) = form.framing
                    && input.has_magic(offset, magic)
                {
                    return Ok((kind, form));
                }
            }
            let (head, is_final) = input.head();
            // A file's last line may have no line end, and may change what the others mean.
            if !is_final && input.is_in_mid_line() {
                continue;
            }
            let (mut best, mut chosen) = (Fit::No, first);
            for &(kind, form) in candidates {
                let fit = (form.fit)(&head, options);
                if fit > best {
                    (best, chosen) = (fit, (kind, form));
                }
                if fit == Fit::Certain {
                    break;
                }
            }
            // A form that takes the whole file gains nothing from haste, and the next lines may show it to be wrong.
            if best == Fit::Certain && (is_final || !matches!(chosen.1.framing, Framing::Whole)) {
                return Ok(chosen);
            }
            if !is_final {
                continue;
            }
            // This comes last so that it cannot matter how much had arrived with a puzzle that is certain.
            if input.is_binary() {
                let expected = describe(&self.iter().copied().collect::<Vec<_>>());
                let message =
                    format!("expected {expected}, found binary data; a compressed file must be unpacked");
                return Err(InputError::new(input.name(), 1, "", 0..0, message).into());
            }
            // Once the form or the kind is known, its own reader has the better message, and keeps the good records.
            let is_named =
                options.form.is_some() || candidates.iter().all(|(kind, _)| kind.name() == first.0.name());
            if best > Fit::No || is_named {
                return Ok(chosen);
            }
            return Err(self.unrecognised(input.name(), &head).into());
        }
    }

    fn unrecognised(&self, file: &str, head: &str) -> InputError {
        let expected = describe(&self.iter().copied().collect::<Vec<_>>());
        let (start, found) = match head.find(|c: char| !c.is_whitespace()) {
            Some(start) => (start, "but the text looks like none; --kind and --from say how to read it"),
            None => (0, "found no text"),
        };
        InputError::new(file, 1, head, start..head.len(), format!("expected {expected}, {found}"))
    }
}

/// As in "a sudoku or a crossword".
fn describe(kinds: &[Kind]) -> String {
    let names: Vec<String> = kinds.iter().map(|kind| format!("a {}", kind.name())).collect();
    match names.len() {
        0 => "no puzzle".to_owned(),
        1 | 2 => names.join(" or "),
        _ => format!("{}, or a puzzle of another kind", names[..2].join(" or ")),
    }
}
