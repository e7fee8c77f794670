"""Times whole commands, as their users wait for them. craterline-bench runs it: PROGRAM GROUP RESULTS.json."""
import contextlib
import json
import os
import random
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

PROGRAM = sys.argv[1]
EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
RUNS = 5
PATIENCE = 30  # seconds

Fields = dict[str, Any]
Figures = dict[str, float]
Row = tuple[str, Figures, Figures]  # its scene, its milliseconds and its counts


def cpu_ms(process: int) -> tuple[float, float]:
    """Its own, and that of the children that it has waited for."""
    ticks = [int(field) for field in Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[11:15]]
    ms_a_tick = 1000 / os.sysconf("SC_CLK_TCK")
    return sum(ticks[:2]) * ms_a_tick, sum(ticks[2:]) * ms_a_tick


def empty_cache() -> None:
    shutil.rmtree(os.environ["XDG_CACHE_HOME"], ignore_errors=True)


def render(source: str, *flags: str, is_cold: bool = False) -> tuple[float, int]:
    """The median milliseconds, and the most MiB."""
    times = []
    for _ in range(RUNS):
        if is_cold:
            empty_cache()
        start = time.perf_counter()
        # GNU time, because the peak that Python is told of a child is never below its own.
        subprocess.run(["time", "-f", "%M", "-o", "peak", PROGRAM, "render", source, "-o", "out.png", *flags],
                       check=True)
        times.append((time.perf_counter() - start) * 1000)
    return statistics.median(times), int(Path("peak").read_text()) // 1024


@contextlib.contextmanager
def running(command: list[str], output: int | None = None) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.terminate()


def shows_something() -> bool:
    """In the middle row of Xvfb's screen, which is the end of its file."""
    with open("Xvfb_screen0", "rb") as screen:
        screen.seek(-1280 * 400 * 4, os.SEEK_END)
        return any(screen.read(1280 * 4)[1::4])


def wait_until_screen(shows: bool) -> None:
    deadline = time.monotonic() + PATIENCE
    while shows_something() != shows:
        if time.monotonic() > deadline:
            sys.exit("the window did not come, or did not go")
        time.sleep(0.002)


def window(scene: str, *arguments: str) -> Row:
    times = []
    for run in range(RUNS):
        wait_until_screen(False)
        start = time.perf_counter()
        with running([PROGRAM, *arguments]) as program:
            wait_until_screen(True)
            times.append((time.perf_counter() - start) * 1000)
            if run == 0:
                time.sleep(12)  # until the last animations have played out
                before = cpu_ms(program.pid)[0]
                time.sleep(4)
                idle_percent = (cpu_ms(program.pid)[0] - before) / 40
    return scene, {"first_frame": statistics.median(times)}, {"idle_cpu_percent": idle_percent}


@contextlib.contextmanager
def desktop() -> Iterator[None]:
    server = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-fbdir", ".", "-nolisten", "tcp", "-noreset",
              "-nocursor"]
    with running(server, subprocess.PIPE) as display:
        assert display.stdout
        # With no GPU, SDL's OpenGL would time Mesa's compiler.
        os.environ.update(DISPLAY=":" + display.stdout.readline().decode().strip(), SDL_VIDEODRIVER="x11",
                          SDL_RENDER_DRIVER="software", SDL_FRAMEBUFFER_ACCELERATION="0", SDL_AUDIODRIVER="dummy",
                          XDG_CONFIG_HOME=os.getcwd(), XDG_DATA_HOME=os.getcwd())
        yield


def first_time(scene: str, seconds: float, *arguments: str) -> Row:
    """A window with an empty cache. Its first frame counts as part of the wait."""
    empty_cache()
    wait_until_screen(False)
    log = Path(os.environ.setdefault("CRATERLINE_FRAME_LOG", os.path.abspath("frames")))
    log.write_text("")
    start = time.perf_counter()
    with running([PROGRAM, *arguments]):
        wait_until_screen(True)
        waited = (time.perf_counter() - start) * 1000
        time.sleep(seconds)
    frames = [float(line) for line in log.read_text().split()[1:]]
    return scene, {"first_frame": waited, "median_frame": statistics.median(frames), "slowest_frame": max(frames)}, {}


def installed_mb() -> float:
    subprocess.run(["cmake", "--install", Path(PROGRAM).parent, "--prefix", "prefix"], check=True, capture_output=True)
    return round(sum(path.lstat().st_size for path in Path("prefix").rglob("*") if not path.is_dir()) / 1e6, 1)


def resident_mib() -> int:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") >> 20


def many_games() -> Row:
    """Each shows the same 30 types walking and turning, on one `Art`."""
    import craterline
    art, view = craterline.Art(), craterline.View(640, 400, zoom=2)
    games, times, mib = [], [], [resident_mib()]
    for _ in range(64):
        start = time.perf_counter()
        games.append(craterline.Game([["dirt"] * 10] * 7, 2, art=art))
        for tick in range(32):
            games[-1].submit(tick, [{"id": i, "type": f"starcraft:{35 + i + i // 13 * 10}", "owner": i % 2,
                                     "x": 30 + i % 6 * 50, "y": 30 + i // 6 * 40, "heading": tick * 11.25,
                                     "action": "move"} for i in range(30)])
            games[-1].render(view)
        times.append((time.perf_counter() - start) * 1000)
        mib.append(resident_mib())
    return ("64_games", {"first_game": times[0], "each_other": statistics.median(times[1:])},
            {"mib_of_one": mib[1] - mib[0], "mib_of_64": mib[-1] - mib[0]})


def art() -> Iterator[Row]:
    cold, warm = (render(str(EXAMPLES / "skirmish.jsonl"), is_cold=is_cold)[0] for is_cold in (True, False))
    yield "to_png", {"warm_cache": warm, "empty_cache": cold}, {"installed_mb": installed_mb()}
    with desktop():
        yield first_time("new_menu", 15, "play")
        yield first_time("new_game", 30, "play", "--mode", "skirmish")
    yield many_games()


def video(feed: str) -> Row:
    start = time.perf_counter()
    with subprocess.Popen([PROGRAM, "render", feed, "-o", "game.mp4", "--speed", "16"]) as program:
        os.waitid(os.P_PID, program.pid, os.WEXITED | os.WNOWAIT)
        own, encoder = cpu_ms(program.pid)
    if program.returncode != 0:
        sys.exit("the video failed")
    return "video", {"craterline_cpu": own, "ffmpeg_cpu": encoder, "whole": (time.perf_counter() - start) * 1000}, {}


def waits() -> Iterator[Row]:
    with desktop():
        yield window("menu", "play")
        yield window("watch", "watch", write_game("still.jsonl", units=400, side=48))
    ms, mib = render(str(EXAMPLES / "skirmish.jsonl"), "--view", "first", "--follow", "2", "--tick", "64", "--size",
                     "64x64")
    yield "first_64", {"to_png": ms}, {"peak_mib": mib}
    ms, mib = render(os.environ.get("CRATERLINE_BENCH_MAP", str(EXAMPLES / "tiled/meadow.tmx")), "--whole-map")
    yield "map", {"to_png": ms}, {"peak_mib": mib}
    if feed := os.environ.get("CRATERLINE_BENCH_FEED"):
        ms, mib = render(feed)
        yield "feed", {"to_last_tick": ms}, {"peak_mib": mib, "feed_mib": Path(feed).stat().st_size >> 20}
        yield video(feed)


def write_game(name: str, units: int = 0, scars: int = 0, side: int = 128, ticks: int = 1,
               mix: Sequence[Fields] = ({},), spread: int | None = None, shoots: bool = False) -> str:
    """Units walk to and fro, all over the map or within `spread` pixels of its corner. Each takes its turn of `mix`."""
    chance = random.Random(1)
    rows = ["".join(".,"[(x // 5 + y // 3) % 2] for x in range(side)) for y in range(side)]
    reach = spread or side * 32 - 64
    places = [(chance.randrange(reach), chance.randrange(reach)) for _ in range(units + scars)]
    with open(name, "w") as feed:
        print(json.dumps({"craterline": 1, "map": {"legend": {".": "grass", ",": "dirt"}, "rows": rows},
                          "players": [{"name": "Red"}, {"name": "Blue"}]}), file=feed)
        marks = [{"kind": "crater", "x": x, "y": y, "radius": 8} for x, y in places[units:]]
        for tick in range(ticks):
            army = [{"id": i, "type": "tank", "owner": i % 2, "x": x + abs(tick * 4 % 128 - 64), "y": y,
                     **mix[i // 2 % len(mix)]} for i, (x, y) in enumerate(places[:units])]
            shots = [{"type": "shell", "x": unit["x"], "y": unit["y"], "to": [0, 0], "ticks": 3}
                     for unit in army[::2] if shoots]
            print(json.dumps({"tick": tick, "units": army, "scars": marks if tick == 0 else [], "effects": shots}),
                  file=feed)
    return name


def crowds() -> Iterator[tuple[str, list[str], Fields, Fields]]:
    """Each state in which units have to do with one another, with all of them close together and in view."""
    attack, first_person = {"action": "attack"}, ["--view", "first", "--follow", "0"]
    mixes: dict[str, tuple[list[str], Fields]] = {
        "attacking": ([], {"mix": [attack | {"heading": 37 * turn} for turn in range(9)]}),
        "attacking_no_enemy": ([], {"mix": [attack | {"owner": 0}]}),
        "attacking_one_spot": ([], {"mix": [attack], "spread": 1}),
        "cloaked": ([], {"mix": [{"cloaked": True}, {"type": "floater"}]}),
        "burrowed_undetected": ([], {"mix": [{"burrowed": True}, {"type": "floater", "sight": 1}]}),
        "shooting": ([], {"mix": [attack], "shoots": True}),
        "shooting_flyers": (first_person, {"mix": [{}, {"type": "gunship"}], "shoots": True}),
        "wounded_buildings": ([], {"mix": [{}, {"type": "bunker", "health": 0.2}]})}
    for name, (flags, mix) in mixes.items():
        game = {"ticks": 12, "side": 48, "spread": 700} | mix
        yield name, ["--player", "0", *flags], game | {"units": 5000}, game | {"units": 50_000}


def growth() -> Iterator[Row]:
    scenes: list[tuple[str, list[str], Fields, Fields]] = [
        ("units", ["--player", "0"], {"units": 2000, "ticks": 50}, {"units": 20_000, "ticks": 50}),
        ("scars", ["--whole-map"], {"scars": 10_000}, {"scars": 100_000}),
        ("area", ["--whole-map", "--zoom", "1"], {"side": 80}, {"side": 253}),
        ("length", ["--player", "0"], {"units": 50, "ticks": 2000}, {"units": 50, "ticks": 20_000})]
    for scene, flags, small, large in [*scenes, *crowds()]:
        once, ten_times = (render(write_game("game.jsonl", **size), *flags) for size in (small, large))
        yield ("10x_" + scene, {"once": once[0], "ten_times": ten_times[0]},
               {"peak_mib": once[1], "peak_mib_ten_times": ten_times[1]})


def main() -> None:
    signal.pthread_sigmask(signal.SIG_SETMASK, [])  # it is started as ffmpeg is, deaf to TERM, and its children inherit
    for name in ("CRATERLINE_BENCH_MAP", "CRATERLINE_BENCH_FEED"):
        if name in os.environ:
            os.environ[name] = os.path.abspath(os.environ[name])
    with tempfile.TemporaryDirectory(prefix="craterline-bench-") as folder, contextlib.chdir(folder):
        os.environ["XDG_CACHE_HOME"] = os.path.join(folder, "cache")
        rows = list({"waits": waits, "art": art, "growth": growth}[sys.argv[2]]())
    Path(sys.argv[3]).write_text(json.dumps(rows))


if __name__ == "__main__":
    main()
