import doctest
import os
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy
import pytest

import quandary as q


def pigeons(model):
    model.add(q.predicate(lambda *values: sum(values) < 0, model.vars(30, 0, 9)))
    return model


# None of these would ever end.
ENDLESS = {
    "count": lambda queens: queens(40)[0].count(),
    "solutions": lambda _: list(pigeons(q.Model()).solutions()),
    "assumptions": lambda _: pigeons(q.Model()).solve([]),
    "puzzle": lambda _: q.Puzzle("." * 81).count(),
    "generate": lambda _: q.generate_many("sudoku", 10**9, difficulty="hard"),
    "array": lambda _: q.check_many(numpy.zeros((10_000, 49, 49), "uint8")),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_ctrl_c_stops_a_search_while_other_threads_run(name, queens):
    # A job in the background starts with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        ENDLESS[name](queens)


def test_the_command_is_installed_with_its_exit_codes():
    command = Path(sys.executable).with_name("quandary")
    done = subprocess.run([command, "count"], input="." * 16, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "288\n")
    assert subprocess.run([command, "solve"], input=b"11" + b"." * 79, capture_output=True).returncode == 1
    assert subprocess.run([command, "--no-such-flag"], capture_output=True).returncode == 2


def test_the_stubs_match_the_module(tmp_path):
    subprocess.run([sys.executable, "-m", "mypy.stubtest", "quandary._native"], cwd=tmp_path, check=True)


def test_the_examples_in_the_docs_print_what_they_show():
    blocks = re.findall(r"(?s)```pycon\n(.*?)```", Path("docs/python.md").read_text())
    examples = doctest.DocTestParser().get_doctest("\n".join([*blocks, q.__doc__]), {}, "docs/python.md", None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried > len(blocks) > 0 == failed
