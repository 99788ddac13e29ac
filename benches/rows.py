"""The rows of the benchmark, with their targets. A new row is one more entry in `all_rows`."""

from dataclasses import replace

from row import CALLS, FZN_QUANDARY, OTHER_BUILD, QUANDARY, Command, Rival, Row
from workloads.constructing import AllFills, SlotWords, Squares
from workloads.crosswords import DictionaryFills, FillIns
from workloads.generated import Generated
from workloads.hard_sudoku import BigGrids, HardKillers
from workloads.minizinc import AllSolutions, Instances
from workloads.quasigroups import Quasigroups
from workloads.sudoku_sets import Counts, SudokuForm, SudokuSet, SudokuStream

#: For each set, the target beside each peer, with AVX-512.
SETS = {
    "easy": 8.0,
    "unbiased": 5.0,
    "17clue": 5.0,
    "top1465": 4.0,
    "hardest11": 3.0,
    "hardest1106": 3.0,
    "multiple": 3.0,
}
#: Groups of rows, and the target for the geometric mean of their ratios to the faster peer.
MEANS = {"avx2": 3.0}

MILLION = Counts(".7...9...82......4...4.5..9....7..6.6........5............2.......8...9......7..1", 961_565, 5)
MANY = Counts(".7.......82......4.6...5..9....7..6.6.....8..5..........1.2.......8...9..........", 21_743_108, 1)
QUEENS = AllSolutions("queens", 12, 14_200)
ENUMERATIONS = (QUEENS, AllSolutions("langford", 11, 17_792), AllSolutions("magic", 4, 7_040))


def quandary(*args: str, threads: int = 1, label: str = QUANDARY) -> Command:
    return Command(label, QUANDARY, (*args, "--to", "line", "--threads", str(threads)))


def flatzinc(*flags: str, label: str = QUANDARY) -> Command:
    return Command(label, FZN_QUANDARY, (*flags, "-p", "1", "{fzn-quandary}"))


def peer(name: str, target: float | None, *args: str) -> Rival:
    return Rival(Command(name, name, args or ("{input}",), self_timed=name in ("cp-sat", "iss")), target)


def cp_sat(target: float, job: str, *flags: str) -> Rival:
    return peer("cp-sat", target, job, "{input}", *flags)


CHECK, SOLVE, COUNT = ((verb, "{input}") for verb in ("check", "solve", "count"))


def set_row(name: str, avx512: bool) -> Row:
    peers = [peer(own, SETS[name] if avx512 else None) for own in ("tdoku", "sudoku-crate")]
    return Row(f"sudoku/{name}", SudokuSet(name), quandary(*CHECK), peers)


def avx2_row(name: str) -> Row:
    ours = replace(quandary(*CHECK), env={"QUANDARY_SIMD": "avx2"})
    return Row(f"avx2/{name}", SudokuSet(name), ours, [peer("tdoku-avx2", None), peer("sudoku-crate", None)])


def form_rows() -> list[Row]:
    lines, rows = Rival(quandary(*CHECK, label="lines"), 0.25), []
    for form in ("plain", "csv", "json"):
        rows.append(Row(f"read/{form}", SudokuForm("easy", form), quandary("check", "{converted}"), [lines]))
    for form in ("plain", "csv", "json", "table"):
        ours = Command(QUANDARY, QUANDARY, (*CHECK, "--to", form, "--threads", "1"))
        rows.append(Row(f"write/{form}", SudokuForm("easy", None), ours, [lines]))
    return rows


def fill_in_row(name: str, puzzles: FillIns, target: float, *tuning: str) -> Row:
    ours = quandary(*SOLVE, "--words", "{words}", "--seed", "{seed}")
    row = Row(f"fill-in/{name}", puzzles, ours, [cp_sat(target, "fill-in", "--seed", "{seed}", *tuning)], limit=60)
    return replace(row, summary="median") if puzzles.seeds > 1 else row


def dictionary_row(name: str, grids: DictionaryFills, target: float | None = None) -> Row:
    ingrid = Command("ingrid", "ingrid", ("--wordlist", "{words}", "{input}"), answers_on_stderr=True)
    ours = quandary(*SOLVE, "--dictionary", "{words}")
    return Row(f"dictionary/{name}", grids, ours, [Rival(ingrid, target)], summary="geometric mean", limit=10)


def constructing_rows() -> list[Row]:
    # Orca and the first release have no rule against inflections.
    words = ("--dictionary", "{words}")
    every = quandary(*SOLVE, "--all", *words, "--allow-similar")
    orca = peer("orca", 2.0, "fill", "{orca}", "{words}", "--disallow-shared-substring", "0")
    release = peer("release", 10.0, *quandary(*COUNT, *words).args)
    slot = ("candidates", "{input}", *words, "--slot", "{slot}", "--limit")
    first = Rival(quandary(*slot, "1", label="the first word"))
    return [
        Row("fills/all", AllFills(), every, [orca], summary="geometric mean"),
        Row("fills/squares", Squares(5), quandary(*COUNT, *words, "--allow-similar"), [release]),
        Row("fills/slot", SlotWords(), quandary(*slot, "20"), [first], summary="median"),
    ]


def enumeration_row(model: AllSolutions) -> Row:
    # On models this small, Gecode is faster when it copies at every node than when it recomputes.
    gecode = peer("gecode", 5.0 if model.model == "magic" else 2.0, "-a", "-c-d", "1", "{gecode}")
    return Row(f"enumerate/{model.model}", model, flatzinc("-a"), [gecode])


def threads_row(name: str, workload: SudokuSet | Counts, args: tuple[str, ...]) -> Row:
    one = Rival(quandary(*args, label="one thread"), 1.7)
    return Row(f"threads/{name}", workload, quandary(*args, threads=2), [one], clock="wall")


def beside_build(row: Row) -> Row:
    """The row with another build of Quandary as its only rival. The target is "no slower, within noise"."""
    program = OTHER_BUILD[row.ours.program]
    # A program's name stands for the file that was flattened with its library.
    args = [arg.replace(f"{{{row.ours.program}}}", f"{{{program}}}") for arg in row.ours.args]
    other = replace(row.ours, label="other build", program=program, args=args)
    return replace(row, rivals=[Rival(other, 0.95)], no_lower_on=None)


def all_rows(avx512: bool) -> list[Row]:
    return [
        *(set_row(name, avx512) for name in SETS),
        *map(avx2_row, SETS),
        *form_rows(),
        *(
            Row(f"call/{name}", SudokuSet(name), Command(QUANDARY, CALLS), [peer("tdoku", 1.0)])
            for name in ("hardest11", "hardest1106")
        ),
        Row("general/top1465", SudokuSet("top1465"), quandary(*CHECK, "--strategy", "general"), [peer("qqwing", 10.0)]),
        Row("count/million", MILLION, quandary(*COUNT), [peer("tdoku", 3.0, "--count", "{input}")]),
        Row(
            "generate/sudoku",
            Generated(),
            quandary("generate", "sudoku", "--count", "{count}", "--seed", "{seed}"),
            [peer("sudoku-crate", 10.0, "--generate", "{count}")],
        ),
        Row("big/16", BigGrids(16), quandary(*SOLVE), [cp_sat(1.0, "sudoku")]),
        Row("big/25", BigGrids(25), quandary(*SOLVE), [cp_sat(10.0, "sudoku")]),
        Row("killers/hard", HardKillers(), quandary(*CHECK), [peer("iss", 5.0), cp_sat(10.0, "killer")]),
        Row("quasigroups/30", Quasigroups(30, 11, 10), flatzinc("-f"), [cp_sat(1.0, "quasigroup")], limit=60),
        # Over all six, CP-SAT gains from presolving.
        fill_in_row("hard", FillIns("*"), 1.0, "--parameters", "linearization_level:0"),
        *(fill_in_row(name, FillIns(name, seeds=5), 10.0) for name in ("15.01-base2", "23.01-base2")),
        replace(dictionary_row("large", DictionaryFills("large.txt", True), 75.0), may_stop=0, max_megabytes=64),
        replace(dictionary_row("small", DictionaryFills("small.txt")), may_stop=3, max_megabytes=64),
        replace(dictionary_row("scored", DictionaryFills(None), 10.0), no_lower_on=45),
        *constructing_rows(),
        *map(enumeration_row, ENUMERATIONS),
        Row(
            "learning/queens",
            QUEENS,
            flatzinc("-a", "-f"),
            # "No slower, within noise."
            [Rival(flatzinc("-a", "-f", "--learning", "off", label="learning off"), 0.95)],
        ),
        Row(
            "minizinc/instances",
            Instances(),
            flatzinc("-f"),
            [peer("gecode", 2.0, "-f", "{gecode}")],
            summary="geometric mean",
            limit=60,
            may_stop=0,
        ),
        threads_row("batch", SudokuSet("hardest11"), CHECK),
        threads_row("count", MANY, COUNT),
        Row(
            "pipe/easy",
            SudokuStream("easy", 5_000_000),
            replace(quandary("check", "-", threads=2), piped=True),
            [Rival(quandary(*CHECK, threads=2, label="from a file"))],
            max_megabytes=64,
        ),
    ]
