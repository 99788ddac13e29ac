from pathlib import Path

import pytest

import quandary

ROOT = Path(__file__).resolve().parents[3]


@pytest.fixture(autouse=True)
def at_the_root(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.fixture
def sudoku():
    return quandary.read(ROOT / "examples/puzzles/sudoku.txt")


@pytest.fixture
def queens():
    def build(size):
        model = quandary.Model()
        rows = model.vars(size, 0, size - 1)
        for slope in (-1, 0, 1):
            model.add(quandary.all_different(row + slope * at for at, row in enumerate(rows)))
        return model, rows

    return build
