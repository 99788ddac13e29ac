"""Runs one command on one case, and takes its CPU time, wall time and peak memory."""

import contextlib
import os
import re
import resource
import shutil
import signal
import subprocess
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from row import BenchError, Case, Command, Setup

#: 1 is the verdict "none" or "multiple", which is an answer like any other.
ANSWERED = (0, 1)
#: The seconds beyond a limit in which a self-timed peer may start up and build its model.
GRACE = 5


class Usage(NamedTuple):
    cpu: float
    wall: float
    #: It reached the limit, which is then its time.
    stopped: bool = False


def run_watched(setup: Setup, command: Command, case: Case, output: Path, limit: int | None) -> tuple[Usage, float]:
    """Runs a command with a limit on its CPU time, keeping its output. Also returns its peak memory in MB."""
    memory = setup.scratch / "memory"
    # A child's peak memory starts at its parent's, so the small GNU time must be the parent.
    usage = run(setup, command, case, output, limit, (gnu_time(), "-f", "%M", "-o", str(memory)))
    return usage, int(memory.read_text().split()[-1]) * 1024 / 1e6


def run(
    setup: Setup,
    command: Command,
    case: Case,
    output: Path = Path(os.devnull),
    limit: int | None = None,
    parent: Sequence[str] = (),
) -> Usage:
    errors = setup.scratch / "errors"
    argv = [*parent, *setup.programs[command.program], *(arg.format_map(case.values) for arg in command.args)]
    env = {key: value for key, value in os.environ.items() if key != "QUANDARY_SIMD"} | dict(command.env)
    allowed = (limit or 0) + GRACE * command.self_timed
    # Setting the limit inside the child makes Python copy itself first, and the child is charged for that. It must be
    # done there for a command that runs under a parent, though, or the command could start before it is set.
    limits_itself = bool(parent) or not hasattr(resource, "prlimit")
    cpu_limit = (resource.RLIMIT_CPU, (allowed, allowed))
    with contextlib.ExitStack() as stack:
        stdout, stderr = (stack.enter_context(path.open("wb")) for path in (output, errors))
        feeder = ["cat", str(case.values.get("input"))]
        pipe = stack.enter_context(subprocess.Popen(feeder, stdout=subprocess.PIPE)) if command.piped else None
        start = time.perf_counter()
        child = subprocess.Popen(
            argv,
            stdin=pipe.stdout if pipe else subprocess.DEVNULL,
            stdout=stdout,
            stderr=stdout if command.answers_on_stderr else stderr,
            env=env,
            # Some peers leave files where they run.
            cwd=setup.scratch,
            start_new_session=True,
            preexec_fn=(lambda: resource.setrlimit(*cpu_limit)) if limit and limits_itself else None,
        )
        if limit and not limits_itself:
            resource.prlimit(child.pid, *cpu_limit)
        cpu = wait(child, setup.timeout)
        wall = time.perf_counter() - start
    if wall >= setup.timeout:
        raise BenchError(f"was stopped after {setup.timeout:g} s")
    # The kernel counts CPU time in ticks for the limit, so it may stop a process a little early.
    if limit and child.returncode - 128 in (signal.SIGKILL, signal.SIGXCPU) and cpu > 0.8 * allowed:
        return Usage(limit, wall, stopped=True)
    said = errors.read_text(errors="replace").strip()
    if child.returncode not in ANSWERED:
        raise BenchError(f"exited with {child.returncode}: {said[:300]}")
    if not command.self_timed:
        return Usage(cpu, wall)
    if not (reported := re.search(r"(?m)^seconds=(\d[\d.e-]*)$", said)):
        raise BenchError(f"did not print its time as seconds=S: {said[-300:]}")
    return Usage(float(reported[1]), wall)


def watch_briefly(argv: Sequence[str], output: Path, seconds: float) -> float:
    """Runs a command for at most this much wall time, keeping its output. Returns its peak memory in MB."""
    memory = output.with_suffix(".memory")
    limited = ["timeout", "--foreground", "-s", "KILL", f"{seconds:g}", *argv]
    watched = [gnu_time(), "-f", "%M", "-o", str(memory), *limited]
    with output.open("wb") as stdout:
        done = subprocess.run(watched, stdin=subprocess.DEVNULL, stdout=stdout, stderr=subprocess.DEVNULL, check=False)
    # Ctrl-C reaches only the main thread, and a run that it cut short must not be taken for a whole one.
    if done.returncode in (-signal.SIGINT, 128 + signal.SIGINT):
        raise KeyboardInterrupt
    kilobytes = int(memory.read_text().split()[-1])
    memory.unlink()
    return kilobytes * 1024 / 1e6


def wait(child: "subprocess.Popen[bytes]", timeout: float) -> float:
    """Returns the CPU time of a child and its own children, which a timeout or Ctrl-C ends together."""

    def stop() -> None:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGKILL)

    timer = threading.Timer(timeout, stop)
    timer.start()
    try:
        _, status, usage = os.wait4(child.pid, 0)
    except KeyboardInterrupt:
        stop()
        raise
    finally:
        timer.cancel()
    child.returncode = os.waitstatus_to_exitcode(status)
    return usage.ru_utime + usage.ru_stime


def gnu_time() -> str:
    path = shutil.which("gtime") or shutil.which("time")
    if path is None:
        raise BenchError("GNU time is needed to take peak memory (Debian: time; Homebrew: gnu-time)")
    return path
