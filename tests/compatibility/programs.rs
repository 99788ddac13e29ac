//! Builds the programs that the release's README, tutorial and examples show, as they stand in its commit.

use std::fs;

use crate::shell::{ROOT, bash, blocks};

const RELEASE: &str = "8c3039b";

#[test]
#[ignore = "needs the git history, and builds a new crate with the registry's help"]
fn the_release_s_programs_compile_and_pass_their_tests() {
    let folder = tempfile::tempdir().unwrap();
    let run = |script: &str| {
        let target = concat!(env!("CARGO_TARGET_TMPDIR"), "/tutorial");
        let output = bash(script, folder.path()).env("CARGO_TARGET_DIR", target).output().unwrap();
        assert!(output.status.success(), "{script}\n{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    run(&format!("git -C '{ROOT}' archive {RELEASE} examples README.md docs/tutorial.md | tar -x"));
    let pages =
        ["README.md", "docs/tutorial.md"].map(|page| fs::read_to_string(folder.path().join(page)).unwrap());
    let programs =
        pages.iter().flat_map(|page| blocks(page)).filter(|(language, ..)| language.starts_with("rust"));
    for (number, (_, program, _)) in programs.enumerate() {
        fs::write(folder.path().join(format!("examples/shown_{number}.rs")), program).unwrap();
    }
    let manifest =
        format!("[package]\nname = 'user'\nedition = '2024'\n[dependencies]\nquandary.path = '{ROOT}'\n");
    fs::write(folder.path().join("Cargo.toml"), manifest).unwrap();

    let tested = run("cargo test --quiet --examples");
    assert!(tested.matches("test result: ok").count() >= 15, "{tested}");
    assert_eq!(run("cargo run --quiet --example shown_0").lines().count(), 92);
    assert!(run("cargo run --quiet --example shown_1").ends_with(" undone\n"));
}
