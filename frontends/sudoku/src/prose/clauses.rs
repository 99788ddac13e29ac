//! Tells a rule in words from a title, where either may stand.

/// What rules are about.
const SUBJECTS: &str = "digit digits cell cells numbers cage cages boxes diagonal diagonals";
/// What else they are about, though titles often are too.
const FURTHER_SUBJECTS: &str = "number values evens odds primes neighbours neighbors corners row rows column columns \
    box region regions line lines circles squares dots";
/// Words that rules often have.
const HINTS: &str = "must cannot can't sum sums add adds repeat repeats differ consecutive increase apart";
/// What a rule says of its subject.
const PREDICATES: &str = "must cannot touch touches adjacent repeat differ different increase decrease alternate \
    consecutive odd even prime equal same contain contains apart";

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric() && c != '\'').filter(|word| !word.is_empty())
}

fn pairs(line: &str) -> impl Iterator<Item = (&str, &str)> {
    words(line).zip(words(line).skip(1))
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether a line that stands where a title might is rather a rule in words.
pub(crate) fn sounds_like_a_rule(line: &str) -> bool {
    let has = |list| words(line).any(|word| is_among(word, list));
    // Before a number, "May" is the month.
    let permits = || pairs(line).any(|(a, b)| is_among(a, "may") && b.starts_with(char::is_alphabetic));
    words(line).nth(3).is_some() && has(SUBJECTS) && (has(HINTS) || permits()) || is_a_clause(line)
}

/// Whether a text says something of a rule's subject, as "Even digits may not touch" does and "Diagonal sums" does
/// not. That makes a rule even of what its file calls a title.
pub(crate) fn is_a_clause(text: &str) -> bool {
    let is_subject = |word: &str| is_among(word, SUBJECTS) || is_among(word, FURTHER_SUBJECTS);
    if !text.trim().contains(' ') || !words(text).any(is_subject) {
        return false;
    }
    let has_pair = |firsts, seconds| pairs(text).any(|(a, b)| is_among(a, firsts) && is_among(b, seconds));
    let mut said = words(text).skip_while(|word| !is_subject(word)).skip(1);
    words(text).nth(2).is_some() && said.any(|word| is_among(word, PREDICATES))
        || has_pair("sum sums add adds", "to up")
        || has_pair("may", "not")
        || has_pair("no without", "boxes regions repeats repeated adjacent consecutive")
}
