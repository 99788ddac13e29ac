//! The lines above a drawn grid or a slot list, which hold its title, author, copyright and notes.

use quandary_puzzle::text::printable;

use crate::Crossword;
use crate::details::Details;
use crate::exchange::WORDS_HEADING;
use crate::ties;

const KEYS: [&str; 4] = ["Title", "Author", "Copyright", "Notes"];

fn keyed(line: &str) -> Option<(usize, &str)> {
    let (key, text) = line.split_once(':')?;
    Some((KEYS.iter().position(|known| known.eq_ignore_ascii_case(key))?, text.trim()))
}

/// Takes the first line for the title and the others for notes, but for those that say what they are.
pub(crate) fn read(above: &str) -> Details {
    let mut texts: [Vec<&str>; 4] = Default::default();
    let lines = above.lines().map(|line| line.trim().trim_start_matches(['#', '/']).trim());
    for (index, line) in
        lines.filter(|line| !line.is_empty() && *line != WORDS_HEADING && !ties::start(line)).enumerate()
    {
        let (key, text) = keyed(line).unwrap_or((if index == 0 { 0 } else { 3 }, line));
        texts[key].push(text);
    }
    let [title, author, copyright, notes] = texts.map(|lines| lines.join("\n"));
    Details { title, author, copyright, notes, ..Details::default() }
}

/// Comments with an empty line after them, or nothing.
pub(crate) fn write(Crossword { details, grid, .. }: &Crossword) -> String {
    let mut preface = String::new();
    for (key, text) in KEYS.into_iter().zip(details.texts()) {
        for line in details.plain(text).trim().lines().map(|line| printable(line.trim())) {
            let is_bare = preface.is_empty()
                && key == "Title"
                && keyed(&line).is_none()
                && !line.starts_with(['#', '/']);
            let comment = if is_bare { format!("// {line}") } else { format!("// {key}: {line}") };
            preface += comment.trim_end();
            preface.push('\n');
        }
    }
    preface.extend(grid.ties.sentence().map(|sentence| format!("// {sentence}\n")));
    if preface.is_empty() { preface } else { preface + "\n" }
}
