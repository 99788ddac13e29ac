//! No damage to a file makes reading, modelling, drawing or writing panic.

use quandary_engine::Model;
use quandary_puzzle::Random;

use super::*;

#[test]
fn damaged_text_is_read_or_refused() {
    const PIECES: [&str; 24] = [
        "",
        "0",
        "9",
        "99",
        "-1",
        " ",
        "\n",
        "\n\n",
        "\t",
        ",",
        ":",
        "#",
        "|",
        "-",
        "é",
        "│",
        "░",
        "[",
        "]",
        "{}",
        "\"",
        "z",
        "r1",
        "99999999999999999999",
    ];
    let mut texts = forms::texts(PUZZLE, ANSWER);
    texts.extend(
        variants::texts()
            .flat_map(|text| ["variant", "fpuzzles", "ipuz"].map(|form| written(&read(&text), form)))
            .flatten(),
    );
    texts.extend(
        [BLOCKED, "2x2k:p,maaaaaaa,20g20g", "cages:\naabb\naabb\n....\n....\nsums: a=10 b=?"]
            .map(String::from),
    );
    texts.push(format!("<opensudoku><game data='{PUZZLE}'/></opensudoku>"));
    let rounds = std::env::var("DAMAGE_ROUNDS").map_or(12, |rounds| rounds.parse().unwrap());
    let (mut random, mut outcomes) = (Random::new(6, 0), [0, 0]);
    for text in texts.iter().cycle().take(texts.len() * rounds) {
        let mut characters: Vec<char> = text.chars().collect();
        for _ in 0..=random.below(3) {
            let start = random.below(characters.len());
            let end = (start + [0, 1, 1, 5, 60][random.below(5)]).min(characters.len());
            characters.splice(start..end, PIECES[random.below(PIECES.len())].chars());
        }
        let form = Sudoku::FORMS.get(random.below(3 * Sudoku::FORMS.len()));
        let flags = form.map(|form| format!("from {}", form.name())).unwrap_or_default();
        for puzzle in read_all(characters.into_iter().collect::<String>(), &flags) {
            outcomes[usize::from(puzzle.is_ok())] += 1;
            let Ok(puzzle) = puzzle else { continue };
            let mut model = Model::new();
            puzzle.model(&mut model);
            model.compile().unwrap();
            assert!(
                written(&puzzle, "svg").is_ok()
                    || puzzle.notes().extras.iter().any(|extra| extra.is_unread())
            );
            assert_eq!(read(&written(&puzzle, "variant").unwrap()).shape(), puzzle.shape());
        }
    }
    assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
}
