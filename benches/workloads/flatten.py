"""Has MiniZinc flatten a model for each solver, with that solver's own library, before anything is timed."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

from row import OTHER_BUILD, BenchError, Setup

BENCHES = Path(__file__).resolve().parent.parent
MODELS = BENCHES / "models"
GECODE = "gecode"
GECODE_CONFIGURATION = BENCHES / "peers/gecode.msc"


def call(setup: Setup, *words: str | Path, text: str = "") -> str:
    """Runs an untimed helper, and returns what it prints."""
    try:
        done = subprocess.run(words, input=text, capture_output=True, text=True, timeout=setup.timeout, check=False)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise BenchError(f"cannot run {words[0]}: {error}") from error
    if done.returncode != 0:
        raise BenchError(f"{words[0]} exited with {done.returncode}: {done.stderr.strip()[-300:]}")
    return done.stdout


def configuration(setup: Setup, program: str) -> Path:
    if program == GECODE:
        return GECODE_CONFIGURATION
    registered = setup.scratch / program / "quandary.msc"
    if not registered.exists():
        registered.parent.mkdir(exist_ok=True)
        call(setup, *setup.programs[program], "--register", registered.parent)
    return registered


def flatten(setup: Setup, name: str, model: Sequence[str | Path], programs: Sequence[str]) -> dict[str, Path]:
    """The FlatZinc file of each build of these programs that is present. Its output model lies beside it, as `.ozn`."""
    builds = [*programs, *(OTHER_BUILD[program] for program in programs if program in OTHER_BUILD)]
    files = {program: setup.scratch / f"{name}.{program}.fzn" for program in builds if program in setup.programs}
    for program, file in files.items():
        outputs = ("--fzn", file, "--ozn", file.with_suffix(".ozn"), "--output-mode", "dzn", "--output-objective")
        call(setup, "minizinc", "--compile", "--solver", configuration(setup, program), *outputs, *model)
        if program == GECODE:
            file.write_text(file.read_text().replace("constraint gecode_count(", "constraint count("))
    return files
