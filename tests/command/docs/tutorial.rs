//! Follows the tutorial to the letter.

use super::Desk;
use super::shell::{ROOT, blocks};

#[test]
#[ignore = "builds a new crate, with the registry's help"]
fn the_tutorial_works_in_a_new_crate_outside_the_checkout() {
    let desk = Desk::new();
    std::os::unix::fs::symlink(ROOT, desk.0.path().join("quandary")).unwrap();
    // Cargo needs the real home.
    let (home, target) = (std::env::var("HOME").unwrap(), env!("CARGO_TARGET_TMPDIR"));
    let preamble = format!("export HOME='{home}' CARGO_TARGET_DIR='{target}/tutorial'");
    for (language, text, _) in blocks(include_str!("../../../docs/tutorial.md")) {
        match language {
            "sh" => drop(desk.run(&format!("{preamble}\n{text}"))),
            "console" => desk.play(text, &format!("{preamble}\ncd magic")),
            _ => desk.write("magic/src/main.rs", text),
        }
    }
    assert!(desk.0.path().join("magic/square.svg").exists());
}
