"""Plays the kiosk by touch in QEMU, upsets it, and reads its screen and its journal.

check-kiosk prepares the folder and runs this. Seed 1 fixes the numbers, the deal and the word.
"""

import re
import subprocess
import sys
import time
from pathlib import Path

from machine import Machine, boot, wait_for

UNIT = "parlour-kiosk"


class Visitor:
    """Finds controls by the touch map, and sees the screen as it is mounted."""

    def __init__(self, machine: Machine, work: Path, degrees: int = 0, setup: str = "plain") -> None:
        self.machine, self.work, self.degrees = machine, work, degrees
        self.size = machine.panel[::-1] if degrees % 180 else machine.panel
        self.layout = f"{setup}-{self.size[0]}x{self.size[1]}"
        rows = (line.split("\t") for line in (work / "touch-map.tsv").read_text().splitlines())
        self.areas = {(row[1], row[2]): [int(n) for n in row[3:]] for row in rows if row[0] == self.layout}
        self.scene = "home"

    def tap(self, controls: str) -> None:
        for control in controls.split():
            left, top, width, height = self.areas[self.scene, control]
            across, down = (left + width / 2) / self.size[0], (top + height / 2) / self.size[1]
            for _ in range(self.degrees // 90):
                across, down = 1 - down, across
            self.machine.touch(across, down)
            time.sleep(1)

    def look(self, name: str) -> Path:
        dump, shot = self.work / "screen.ppm", self.work / f"{self.layout}-{self.degrees}-{name}.png"
        self.machine.command("screendump", filename=str(dump))
        subprocess.run(["convert", dump, "-rotate", str(-self.degrees), "+repage", shot], check=True)
        return shot

    def expect(self, control: str, words: str, trim: str = "0x0") -> None:
        """Waits until `words` can be read where `control` is, or anywhere if it is "screen".

        Where they wrap, what stands beside them is read between their lines. A frame close round them would have them
        taken for a picture, and `trim` cuts it off.
        """
        left, top, width, height = [0, 0, *self.size] if control == "screen" else self.areas[self.scene, control]

        def is_read() -> bool:
            shot, area = self.look(f"{self.scene}-{control}"), f"{width}x{height}+{left}+{top}"
            crop = ["convert", str(shot), "-crop", area, "+repage", "-shave", trim, "-resize", "200%", "png:-"]
            part = subprocess.run(crop, check=True, capture_output=True).stdout
            read = subprocess.run(["tesseract", "-", "-", "--psm", "11"], input=part, check=False, capture_output=True)
            in_order = ".{0,12}".join(re.escape(word) for word in words.split())
            return bool(re.search(in_order, "".join(read.stdout.decode().split()), re.IGNORECASE))

        wait_for(f"{self.layout} turned {self.degrees}°, {self.scene}: the screen says {words!r}", is_read)

    def is_dark(self) -> bool:
        brightest = ["convert", str(self.look("dark")), "-format", "%[max]", "info:"]
        return subprocess.run(brightest, check=True, capture_output=True).stdout == b"0"

    def await_attract(self) -> None:
        self.scene = "attract"
        self.expect("attract-en", "Touch to play", trim="30x6")
        self.scene = "home"

    def open(self, game: str, prompt: str = "Pick a game") -> None:
        self.expect("status", prompt)
        self.tap(f"open-{game}")
        self.scene = game

    def finish(self, message: str) -> None:
        self.expect("dialog", message)
        self.tap("dialog-ok home")
        self.scene = "home"

    def solve_puzzle(self, message: str = "Congratulations") -> None:
        self.tap(" ".join(name for scene, name in self.areas if scene == "puzzle" and name.startswith("move-")))
        self.finish(message)


def stop(machine: Machine) -> None:
    if "Result=timeout" in machine.run(f"systemctl stop {UNIT}; systemctl show {UNIT} -p Result"):
        sys.exit("it did not stop when it was asked to, and had to be killed")


def restart(machine: Machine, flags: str) -> None:
    """The root is read-only, so the new flags are mounted over the old."""
    stop(machine)
    machine.run(f"echo \"PARLOUR_FLAGS='--seed 1 {flags}'\" >/run/flags; mount --bind /run/flags /etc/default/{UNIT}")
    machine.run(f"systemctl start {UNIT}")


def expect_in_journal(machine: Machine, words: str) -> None:
    wait_for(f"the journal says {words!r}", lambda: words in machine.run(f"journalctl -u {UNIT} -o cat"))


def console(machine: Machine) -> str:
    return machine.run("cat /sys/class/tty/tty0/active")


def play_plain(machine: Machine, work: Path) -> None:
    visitor = Visitor(machine, work)
    visitor.open("guess")
    visitor.tap("ready pad-9 check-1 pad-8 check-1 pad-2 check-1")
    visitor.finish("The score is 3 to 0")
    visitor.open("puzzle")
    visitor.solve_puzzle()
    visitor.open("hangman")
    visitor.tap("letter-s letter-z letter-h letter-e letter-p")
    visitor.finish("You found it: sheep")
    visitor.open("tictactoe")
    visitor.tap("name-x key-shift key-a key-d key-a")
    # The system's layout is German, which has Z where the US one has Y.
    machine.press("y")
    visitor.tap("key-done cell-1 cell-4 cell-2 cell-5 cell-3")
    visitor.finish("Adaz wins")

    for degrees in (90, 180, 270):
        restart(machine, f"--rotate {degrees}")
        visitor = Visitor(machine, work, degrees)
        visitor.open("hangman")
        visitor.tap("letter-s letter-h letter-e letter-p")
        visitor.expect("dialog", "You found it: sheep")
    expect_in_journal(machine, "visit games=guess,puzzle,hangman,tictactoe rounds=4 minutes=")

    machine.run("mkdir /run/data; seq 2000 >/run/data/parlour.db; mount --bind /run/data /var/lib/parlour")
    restart(machine, "")
    expect_in_journal(machine, "parlour.db: the file is damaged")
    restart(machine, "--rotat 90")
    Visitor(machine, work).expect("screen", "unexpected argument")

    # That the keys are kept from the console means something only if they reach it without --kiosk.
    stop(machine)
    machine.run("systemd-run --service-type=notify /usr/games/parlour --data-dir /run/own")
    Visitor(machine, work).expect("status", "Pick a game")
    machine.press("alt", "f2")
    wait_for("without --kiosk, Alt+F2 reaches the console", lambda: console(machine) == "tty2")
    machine.press("ctrl", "alt", "delete")
    wait_for(
        "and Ctrl+Alt+Del stops the system", lambda: "Stopped target" in (work / "console.txt").read_text("latin1")
    )


def play_museum(machine: Machine, work: Path) -> None:
    visitor = Visitor(machine, work, 90, "museum")
    visitor.await_attract()
    visitor.tap("open-puzzle")
    visitor.expect("name", "Museum")
    visitor.tap("language-de")
    visitor.open("puzzle", "Spiel")
    visitor.expect("caption", "Ein Fisch aus dem Hafen", trim="12x3")
    visitor.solve_puzzle("mit Kiemen")
    visitor.expect("status", "Spiel")
    visitor.tap("language-en")
    visitor.open("hangman")
    visitor.tap("letter-k letter-e letter-t letter-c letter-h")
    visitor.expect("dialog", "You found it: ketch")
    visitor.scene = "home"

    def process() -> str:
        return machine.run(f"systemctl show {UNIT} -p MainPID -p ActiveState")

    before = process()
    for chord in ("alt f2", "ctrl alt f3", "ctrl alt backspace", "ctrl alt delete"):
        machine.press(*chord.split())
    visitor.await_attract()
    wait_for("the screen goes black", visitor.is_dark)
    wait_for("no key has escaped", lambda: (console(machine), process()) == ("tty1", before))
    expect_in_journal(machine, "visit games=puzzle,hangman rounds=2 minutes=")
    visitor.tap("open-puzzle")
    visitor.expect("name", "Museum")

    machine.run(f"systemctl kill --signal STOP {UNIT}")
    expect_in_journal(machine, "Watchdog timeout")
    wait_for("it has started again", lambda: process() != before and "=active" in process())
    visitor.open("puzzle")
    visitor.expect("caption", "A fish from the harbour", trim="12x3")


def main(work: Path, setup: str) -> None:
    with boot(work, (800, 480)) as machine:
        (play_plain if setup == "plain" else play_museum)(machine, work)
    if setup == "plain":
        with boot(work, (480, 272)) as machine:
            visitor = Visitor(machine, work)
            visitor.open("hangman")
            visitor.tap("letter-s letter-h letter-e letter-p")
            visitor.expect("dialog", "You found it")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
