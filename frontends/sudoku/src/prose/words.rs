//! Prose as sentences, phrases and words, and each word as the term that statements of rules are matched by.

use std::ops::Range;

use super::wordings;

/// No rule is stated in a longer sentence, so one is not studied.
const MOST_WORDS: usize = 80;

/// Words that end a phrase, as a comma does.
const CONJUNCTIONS: &str = "and but while also";
/// Words that start one.
const SUBORDINATORS: &str = "if when where which";

/// Words that no statement depends on.
const STOP_WORDS: &str = "a an the this that these those such its it their they them each every any is are be been \
    must has have to of in on within along inside at by with for as into so digit digits number numbers value \
    values cell cells contain contains containing contained hold holds include includes appear appears place \
    placed put fill filled complete do does will should always small little top upper left corner hand marked \
    indicated indicate indicates show shows give gives mark marks mean means denote denotes constitutes written \
    drawn corresponding respective connected attached separated joined linked join joins separate connect \
    connects sharing equals strictly exactly grid chess which there opaque using other's";

/// The terms that rules share, each with the words that mean it.
const TERMS: &[(&str, &str)] = &[
    ("not", "not no cannot can't don't doesn't mustn't never without non"),
    ("may", "may can"),
    ("same", "same identical"),
    ("repeat", "repeat repeats repeated repeating repetition duplicate duplicates"),
    ("differ", "differ differs difference"),
    ("different", "different distinct unique"),
    ("sum", "sum sums summing add adds adding total totals"),
    ("clue", "clue clues"),
    ("given", "given shown provided present"),
    ("if", "if when where"),
    ("row", "row rows"),
    ("column", "column columns"),
    ("box", "box boxes block blocks"),
    ("region", "region regions"),
    ("circle", "circle circles circled pill"),
    ("square", "square squares"),
    ("end", "end ends tip tips"),
    ("increase", "increase increases increasing ascend rise"),
    ("line", "line lines"),
    ("dot", "dot dots"),
    ("move", "move moves"),
    ("apart", "apart away"),
    ("adjacent", "adjacent neighbouring neighboring neighbours neighbors"),
    ("main", "main long major"),
    ("read", "read reads reading"),
    ("way", "way ways direction directions forwards forward backwards backward"),
    ("run", "run set sequence string"),
    ("colour", "grey gray green purple pink blue orange shaded"),
    ("1", "one"),
    ("2", "two"),
    ("4", "four"),
    ("5", "five"),
    ("6", "six"),
    ("9", "nine"),
    ("10", "ten"),
];

/// Words of which no rule can be made.
const COURTESIES: &str = "a an the this that that's it it's is are was i you your my our we for to of on in from \
    with here here's today today's puzzle puzzles sudoku one enjoy have fun good luck happy solving solve \
    playing thanks thank hope like please welcome hello very quite fairly rather bit easy gentle simple medium \
    moderate hard tough difficult tricky fiendish expert evil beginner beginners difficulty level rating daily \
    weekly morning evening weekend warm up start day week new year birthday christmas merry nice little first \
    logic alone guessing needed required solution has unique there just classic standard normal regular \
    monday tuesday wednesday thursday friday saturday sunday january february march april may june july august \
    september october november december";
/// Words that lead a credit: "Set by", "Generated with".
const CREDITS: &str = "set created made generated written constructed published designed edited tested exported puzzle \
    sudoku a this";

pub(super) fn is_among(word: &str, list: &str) -> bool {
    !word.is_empty() && list.split(' ').any(|known| known == word)
}

fn term_of(word: &str) -> Option<&'static str> {
    let of_rules = wordings::all().flat_map(|wording| wording.terms);
    TERMS.iter().chain(of_rules).find(|(_, words)| is_among(word, words)).map(|&(term, _)| term)
}

/// As in `9x9`.
pub(super) fn is_size(word: &str) -> bool {
    word.split_once('x')
        .is_some_and(|(height, width)| height.parse::<u8>().is_ok() && width.parse::<u8>().is_ok())
}

/// Whether a phrase is a greeting, a date, a grade or a credit.
pub(super) fn is_courtesy(phrase: &[String]) -> bool {
    let lead = phrase.iter().take_while(|word| is_among(word, CREDITS)).count();
    let is_credit = match phrase.get(lead).map(String::as_str) {
        Some("by") => true,
        Some("with" | "from") => {
            lead > 0 && ["generated", "made", "created", "exported"].contains(&&*phrase[lead - 1])
        }
        Some(word) => lead == 0 && is_among(word, "copyright © author source"),
        None => false,
    };
    let is_year = |word: &String| word.parse().is_ok_and(|year: u16| (1900..2200).contains(&year));
    let is_dated = phrase.iter().any(is_year);
    // A number alone may be the name of a rule, as 159 is.
    let is_harmless = |word: &String| is_among(word, COURTESIES) || is_dated && word.parse::<u16>().is_ok();
    let is_a_name = || phrase.len() <= lead + 5 && phrase[lead..].iter().all(|word| term_of(word).is_none());
    is_credit && is_a_name() || phrase.iter().all(is_harmless)
}

/// The sentences of some prose, without their bullets. Links are left out.
pub(super) fn sentences(prose: &str) -> impl Iterator<Item = &str> {
    let is_bullet = |c: char| c.is_whitespace() || "-–—+*•·#".contains(c);
    let parts = prose.split(['\n', '!']).flat_map(|line| line.split(". "));
    let parts = parts.map(move |part| part.trim_start_matches(is_bullet).trim_end().trim_end_matches('.'));
    let is_link = |part: &str| part.starts_with("http") && !part.contains(' ');
    let is_numbering = |part: &str| part.len() <= 2 && part.bytes().all(|byte| byte.is_ascii_digit());
    parts.filter(move |part| !is_link(part) && !is_numbering(part))
}

/// The words of a sentence, in lower case and in phrases. A sign such as `<` is a word.
pub(super) struct Sentence {
    phrases: Vec<Vec<String>>,
    is_too_long: bool,
}

impl Sentence {
    pub(super) fn new(text: &str) -> Self {
        let characters: Vec<char> = text.chars().take(16 * MOST_WORDS).flat_map(char::to_lowercase).collect();
        let mut spaced = String::new();
        for (place, &c) in characters.iter().enumerate() {
            let beside = [place.wrapping_sub(1), place + 1].map(|place| characters.get(place).copied());
            let is_between = |test: fn(char) -> bool| beside.iter().all(|c| c.is_some_and(test));
            match c {
                '\'' | '’' if is_between(char::is_alphanumeric) => spaced.push('\''),
                '×' if is_between(char::is_numeric) => spaced.push('x'),
                '-' | '–' | '/' | '_' if is_between(char::is_alphanumeric) => spaced.push(' '),
                ':' if is_between(char::is_numeric) => spaced.push(' '),
                '.' if is_between(char::is_alphanumeric) => spaced.push(' '),
                '\'' | '‘' | '’' | '"' | '“' | '”' => spaced.push(' '),
                ',' | ';' | ':' | '.' | '(' | ')' | '[' | ']' | '-' | '–' | '—' | '&' => spaced += " , ",
                _ if c.is_alphanumeric() || c.is_whitespace() => spaced.push(c),
                _ => spaced.extend([' ', c, ' ']),
            }
        }
        let mut phrases = vec![Vec::new()];
        for word in spaced.split_whitespace() {
            let is_conjunction = word == "," || is_among(word, CONJUNCTIONS);
            if is_conjunction || is_among(word, SUBORDINATORS) {
                phrases.push(Vec::new());
            }
            phrases
                .last_mut()
                .into_iter()
                .filter(|_| !is_conjunction)
                .for_each(|last| last.push(word.to_owned()));
        }
        phrases.retain(|phrase| !phrase.is_empty());
        let is_too_long = text.len() > 8 * MOST_WORDS || phrases.iter().flatten().count() > MOST_WORDS;
        Self { phrases, is_too_long }
    }

    /// `None` if the sentence is too long to study.
    pub(super) fn phrase_count(&self) -> Option<usize> {
        (!self.is_too_long).then_some(self.phrases.len())
    }

    pub(super) fn phrase(&self, place: usize) -> &[String] {
        &self.phrases[place]
    }

    pub(super) fn phrases(&self) -> impl Iterator<Item = &[String]> {
        self.phrases.iter().map(Vec::as_slice)
    }

    /// The terms of a run of phrases. A word that has no term stands for itself.
    pub(super) fn terms(&self, phrases: Range<usize>) -> Vec<&str> {
        let mut terms = Vec::new();
        for word in self.phrases[phrases].iter().flatten() {
            let term = term_of(word).unwrap_or(word);
            match (terms.last().copied(), term) {
                (Some("may"), "not") => *terms.last_mut().expect("it has a last term") = "not",
                (Some("sum"), "up") | (Some(_), "equal") => {}
                (None, "equal") => terms.push("same"),
                _ if is_among(term, STOP_WORDS) || is_size(term) => {}
                _ => terms.push(term),
            }
        }
        terms
    }
}
