//! Crossword files against the Python packages `ipuz` and `puzpy`.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::support::*;

fn python(folder: &Path, program: &str) {
    let mut python = Command::new("python3");
    python.current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let ran = feed(&mut python, format!("import ipuz, puz\n{program}"));
    assert_eq!(ran.code, 0, "{}", ran.err);
}

fn quandary(folder: &Path, arguments: &str) -> Ran {
    feed(command(arguments).current_dir(folder), "")
}

const MAKE: &str = r#"
def make(name: str, version: str = "1.3", title: str = "Café & co") -> puz.Puzzle:
    p = puz.Puzzle(version)
    p.width, p.height, p.solution, p.fill = 4, 3, "FROGA..ENORM", "-----..-----"
    p.title, p.author, p.copyright, p.notes = title, "A. Setter", "© nobody", "A note"
    p.clues = ["Hopper", "Cooler", "Jewel", "Standard <5>"]
    p.markup().markup = [0x80] + [0] * 11
    p.save(name)
    return p
"#;

#[test]
#[ignore = "needs the Python packages ipuz and puzpy"]
fn a_puz_file_goes_through_ipuz_and_back_byte_for_byte() {
    let folder = tempfile::tempdir().unwrap();
    for arguments in [r#""a.puz""#, r#""a.puz", "2.0", "Лягушка""#] {
        python(folder.path(), &format!("{MAKE}\nmake({arguments})"));
        for conversion in ["convert a.puz -o b.ipuz", "convert b.ipuz -o c.puz"] {
            assert_eq!(quandary(folder.path(), conversion).code, 0);
        }
        let check = r##"
assert open("c.puz", "rb").read() == open("a.puz", "rb").read()
b = ipuz.read(open("b.ipuz", encoding="utf-8").read())
assert b["clues"]["Down"] == [[1, "Cooler"], [2, "Jewel"]] and b["solution"][1] == ["A", "#", "#", "E"]
"##;
        python(folder.path(), check);
    }
}

#[test]
#[ignore = "needs the Python packages ipuz and puzpy"]
fn a_game_in_progress_keeps_its_entries_its_timer_and_its_flag() {
    let folder = tempfile::tempdir().unwrap();
    let program = r#"
p = make("a.puz")
p.preamble, p.fill, p.solution_state = b"\r\n", "FU---..-----", 2
p.extensions[b"LTIM"] = b"42,1"
p.save("a.puz")
"#;
    python(folder.path(), &format!("{MAKE}{program}"));
    assert_eq!(quandary(folder.path(), "convert a.puz -o b.puz").err, "");
    assert!(
        quandary(folder.path(), "convert a.puz -o b.ipuz").err.contains("leaves out the sections `LTIM`")
    );
    let check = r#"
a, b, i = puz.read("a.puz"), puz.read("b.puz"), ipuz.read(open("b.ipuz", encoding="utf-8").read())
assert (b.fill, b.solution_state, b.extensions) == (a.fill, 2, a.extensions)
assert i["saved"][0] == ["F", "U", 0, 0] and "solution" not in i
"#;
    python(folder.path(), check);
}

#[test]
#[ignore = "needs the Python packages ipuz and puzpy"]
fn a_locked_solution_is_refused_by_name_and_a_rebus_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let program = r#"
p = make("locked.puz")
p.lock_solution(1234)
p.save("locked.puz")
p = make("rebus.puz")
p.extensions[b"GRBS"], p.extensions[b"RTBL"] = bytes([1] + [0] * 11), b" 0:FROG;"
p.save("rebus.puz")
"#;
    python(folder.path(), &format!("{MAKE}{program}"));
    let [locked, rebus] =
        ["locked", "rebus"].map(|file| quandary(folder.path(), &format!("convert {file}.puz --to ipuz")));
    assert!(locked.code == 2 && locked.err.contains("has a locked"), "{}", locked.err);
    assert!(rebus.out.contains(r#""FROG""#), "{}{}", rebus.out, rebus.err);
}

#[test]
#[ignore = "needs the Python packages ipuz and puzpy"]
fn a_generated_fill_in_opens_with_its_solution_and_its_starter() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("square"), "___\n___\n___\n\nbit are nod ban iro ted\n").unwrap();
    for form in ["ipuz", "puz"] {
        assert_eq!(
            quandary(folder.path(), &format!("generate crossword --grid square --seed 1 -o a.{form}")).code,
            0
        );
    }
    let check = r#"
p, i = puz.read("a.puz"), ipuz.read(open("a.ipuz").read())
assert p.solution == "".join(sum(i["solution"], [])) and p.solution in ("BITARENOD", "BANIROTED")
assert [c for c in p.fill if c != "-"] == [c["value"] for c in sum(i["puzzle"], []) if isinstance(c, dict)] != []
assert len(p.clue_numbering().across) == 3 and "are, ban" in p.notes
"#;
    python(folder.path(), check);
}
