import json
import random
import re
import signal
import socket
import subprocess
import time
from pathlib import Path

from harness import NO_DISPLAY, PROGRAM, SOURCE, CommandTest
from relay import LOOPBACK, Relay
from desktop import GameTest

ANY_PORT = LOOPBACK + ":0"


def udp_addresses(process):
    """The local addresses of its UDP sockets, as Linux writes them."""
    sockets = {link.readlink().name for link in Path(f"/proc/{process.pid}/fd").iterdir() if link.is_socket()}
    rows = map(str.split, Path("/proc/net/udp").read_text().splitlines()[1:])
    return [row[1].split(":")[0] for row in rows if f"socket:[{row[9]}]" in sockets]


class ComputersTest(CommandTest):
    def simulate(self, *flags):
        process = self.enterContext(subprocess.Popen(
            [PROGRAM, "simulate", "--json", *map(str, flags)], cwd=self.folder, env=NO_DISPLAY, text=True,
            stdout=subprocess.PIPE, stderr=subprocess.PIPE))
        self.addCleanup(process.kill)
        return process

    def host(self, *flags):
        process = self.simulate("--host", ANY_PORT, *flags)
        return process, int(re.fullmatch(r"Waiting for a player on 127.0.0.1:(\d+)\n", process.stderr.readline())[1])

    def join(self, port, *flags):
        return self.simulate("--join", f"{LOOPBACK}:{port}", *flags)

    def outcome(self, process, status=0):
        printed, messages = process.communicate(timeout=600)
        self.assertEqual(process.returncode, status, messages)
        return json.loads(printed) if status == 0 else messages

    def until_recording(self, name):
        deadline = time.monotonic() + 60
        while not (self.folder / name).exists():
            self.assertLess(time.monotonic(), deadline, "gave up waiting")
            time.sleep(0.02)


class Computers(ComputersTest):
    def test_only_a_guest_with_the_join_code_gets_the_seat(self):
        host = self.simulate("--host", ANY_PORT + "/k7qd2m9xtb4whc6e", "--ticks", 20)
        port = host.stderr.readline().strip().rpartition(":")[2]
        self.assertIn("The join code is K7QD-2M9X-TB4W-HC6E", host.stderr.readline())
        self.assertIn("needs its join code", self.outcome(self.join(port), status=1))
        self.assertIn("the join code is wrong", self.outcome(self.join(port + "/K7QD-2M9X-TB4W-HC6F"), status=1))
        guest = self.join(port + "/K7QD-2M9X-TB4W-HC6E", "--ticks", 20)
        self.assertEqual(self.outcome(guest)["hash"], self.outcome(host)["hash"])

    def test_a_game_outlasts_other_rules_a_third_player_and_a_flood_of_rubbish(self):
        pace = ("--ticks", 900, "--speed", 6)
        host, port = self.host(*pace, "--faction", "energy", "-o", "host.crec")
        self.write("other/rules.toml", (SOURCE / "data/rules.toml").read_text().replace("health = ", "health = 1", 1))
        self.assertIn("different rules", self.outcome(self.join(port, "--data", "other"), status=1))
        self.assertIn("different rules", host.stderr.readline())

        guest = self.join(port, *pace, "--faction", "organic")
        self.until_recording("host.crec")
        self.assertEqual([udp_addresses(host), udp_addresses(guest)], [["0100007F"]] * 2)
        guest.send_signal(signal.SIGSTOP)  # so that the game cannot end first
        self.assertIn("has its two players", self.outcome(self.join(port), status=1))
        guest.send_signal(signal.SIGCONT)
        dice = random.Random(1)
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as stranger:
            stranger.bind((LOOPBACK, 0))
            for _ in range(5000):
                stranger.sendto(dice.randbytes(dice.choice([0, 1, 12, 52, 1400, 9000])), (LOOPBACK, port))

        ours, theirs = self.outcome(host), self.outcome(guest)
        self.assertEqual((ours["tick"], ours["hash"]), (900, theirs["hash"]))
        self.assertEqual([player["faction"] for player in theirs["players"]], ["energy", "organic"])

    def test_refuses_flags_that_do_not_fit(self):
        self.assertIn("like 127.0.0.1:7460", self.refusal("simulate", "--join", "7460", status=2))
        self.assertIn("like 7460", self.refusal("play", "--host", LOOPBACK + ":70000", status=2))
        self.assertIn("excludes", self.refusal("play", "--join", LOOPBACK + ":1", "--map", "town", status=2))


class SlowNetwork(ComputersTest):
    def test_ten_thousand_ticks_end_in_equal_hashes_through_delay_jitter_and_loss(self):
        # Bases that outlast the test, since the delays make every game different.
        rules, bases = re.subn(r'(role = "base"\n(?:.+\n)*?health = )\d+(\n(?:.+\n)*?armour = )\d+',
                               r"\g<1>30000\g<2>200", (SOURCE / "data/rules.toml").read_text())
        self.assertEqual(bases, 3)
        pace = ("--ticks", 10000, "--speed", 12, "--level", "easy", "--data", self.write("d/rules.toml", rules).parent)
        host, port = self.host(*pace, "--map", "riverlands", "--seed", 7)
        with Relay(port, delay=0.150, jitter=0.030, loss=0.10) as relay:
            guest = self.join(relay.port, *pace)
            ours, theirs = self.outcome(host), self.outcome(guest)
        self.assertEqual((ours["tick"], theirs["tick"], ours["hash"]), (10000, 10000, theirs["hash"]))
        self.assertGreater(min(player["made"] for player in ours["players"]), 10)
        self.assertGreater(sum(player["lost"] for player in ours["players"]), 0)
        self.assertGreater(min(ours["delay"], theirs["delay"]), 0.150 * 24 * 12)
        self.assertAlmostEqual(relay.lost / (relay.lost + relay.passed), 0.10, delta=0.03)

    def test_silence_ends_both_games_with_whole_recordings(self):
        host, port = self.host("--speed", 4, "-o", "host.crec")
        with Relay(port) as relay:
            guest = self.join(relay.port, "--speed", 4, "-o", "guest.crec")
            self.until_recording("guest.crec")
            relay.loss = 1
            for process, name in (host, "host.crec"), (guest, "guest.crec"):
                tick = re.search(r"the other player went silent at tick (\d+)", self.outcome(process, status=1))[1]
                self.assertEqual(self.info(name)["last_tick"], int(tick))
                self.assertEqual(self.run_program("check", name, "--strict").stderr, "")


class Windows(GameTest):
    def use(self, player):
        self.program, self.window = player
        self.xdotool("windowraise", self.window, "windowfocus", "--sync", self.window)

    def say(self, text):
        self.xdotool("type", text)
        self.key("Return")

    def players_on_minimap(self):
        colors = {(0x24, 0x68, 0xF0): "blue", (0xE8, 0x28, 0x18): "red"}
        return {colors[pixel] for pixel in self.screenshot((12, 544, 180, 712)).getdata() if pixel in colors}

    def test_two_people_meet_chat_and_play_until_one_resigns(self):
        self.play("--seed", 3)
        host = self.program, self.window
        self.click(240, 382, until="Connect")
        self.assertEqual(udp_addresses(self.program), [])
        self.click(600, 377)
        self.key("ctrl+a")
        self.xdotool("type", ANY_PORT)
        self.until_state(f"host on {ANY_PORT} ")
        self.key("Return", until="Host a game")
        self.click(860, 568, until="Waiting for a player on 127.0.0.1:")
        self.play("--join", re.search(r"127.0.0.1:\d+", self.state())[0], state="Lobby: The game starts.*")
        guest = self.program, self.window

        self.use(guest)
        self.say("Good luck & have fun")
        self.click(870, 568)
        self.use(host)
        self.until_state("chat 1")
        self.click(870, 568, until="supply 6/12 | 1 selected")

        self.use(guest)
        self.until_state("supply 6/12 | 1 selected")
        # Stopped, it gets all the keys in one frame. An empty line would not be sent.
        guest[0].send_signal(signal.SIGSTOP)
        self.key("Return", "q", "exclam", "Return")
        guest[0].send_signal(signal.SIGCONT)
        self.until_state("chat 2")
        self.assertEqual(self.number("supply"), 6, "typing q has made a worker")
        self.key("q", until="supply 7/12")
        self.until(lambda: self.players_on_minimap() == {"red"})

        self.use(host)
        self.until_state("chat 2")
        self.assertEqual(self.number("supply"), 6)
        self.until(lambda: self.players_on_minimap() == {"blue"})
        guest[0].send_signal(signal.SIGSTOP)
        self.addCleanup(guest[0].send_signal, signal.SIGCONT)
        self.until_state("waiting")
        guest[0].send_signal(signal.SIGCONT)
        self.until(lambda: "waiting" not in self.state())

        self.key("Escape", until="Pause: Still playing")
        self.click(640, 452, until="Confirm: Resign")
        self.click(772, 498, until="Result: Defeat")
        self.assertEqual(self.quit(), "")
        self.use(guest)
        self.until_state("Result: Victory")
        self.assertEqual(self.quit(), "")
        self.assertEqual(len(list(self.folder.glob("data/craterline/recordings/*.crec"))), 2)
