//! The part of a file that detection sees. Long comments and long lines must not crowd the puzzles out of it.

/// How many bytes it takes of comments, of other lines, and of any one line.
pub(super) const HEAD: usize = 64 << 10;
/// It has this many other lines, however long they are.
const FEWEST_LINES: usize = 16;

/// The head of some lines, and whether more lines would add nothing.
pub(super) fn of(lines: &[u8]) -> (Vec<u8>, bool) {
    let (mut head, mut in_comments, mut others) = (Vec::new(), 0, 0);
    let mut start = 0;
    while start < lines.len() {
        let end = memchr::memchr(b'\n', &lines[start..]).map_or(lines.len(), |end| start + end + 1);
        let line = &lines[std::mem::replace(&mut start, end)..end];
        let may_be_a_comment = matches!(line.trim_ascii_start(), [] | [b'#', ..] | [b'/', b'/', ..]);
        if may_be_a_comment && in_comments >= HEAD {
            continue;
        }
        let before = head.len();
        append(&mut head, line);
        if may_be_a_comment {
            in_comments += head.len() - before;
        } else {
            others += 1;
        }
        if others >= FEWEST_LINES && head.len() - in_comments >= HEAD {
            return (head, true);
        }
    }
    (head, false)
}

fn append(head: &mut Vec<u8>, line: &[u8]) {
    if line.len() <= HEAD {
        return head.extend_from_slice(line);
    }
    let starts_a_character = |&at: &usize| line[at] & 0xc0 != 0x80;
    head.extend_from_slice(&line[..(HEAD - 3..=HEAD).rfind(starts_a_character).unwrap_or(HEAD)]);
    head.push(b'\n');
}
