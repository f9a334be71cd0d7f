"""Plays the visits that examples/kiosk-visits.rs has rehearsed, and waits for each picture that it drew."""

import subprocess
import time
from pathlib import Path

from machine import Machine, wait_for

# Longer than the time within which two taps are a double click.
PAUSE_SECONDS = 1
# This allows for 16-bit colour, and for the shade of a round corner through which the edge of a repaint has run.
SAME_COLOUR = "15%"


class Visitor:
    """Sees the screen as it is mounted."""

    def __init__(self, machine: Machine, work: Path, degrees: int = 0) -> None:
        self.machine = machine
        self.work = work
        self.degrees = degrees

    def play(self, visit: str) -> None:
        for step in (self.work / "visits" / f"{visit}.txt").read_text().splitlines():
            self.do(*step.split())

    def do(self, action: str, *words: str) -> None:
        machine = self.machine
        match action:
            case "see":
                wait_for(f"the screen is {words[0]}", lambda: self.sees(self.work / "visits" / words[0]))
            case "pause":
                time.sleep(PAUSE_SECONDS)
            case "hold":
                machine.put_finger(0, *self.on_panel(*words))
            case "lift":
                machine.lift_finger(0)
            case "tap":
                self.do("hold", *words)
                self.do("lift")
            case "drag":
                self.do("hold", *words[:2])
                machine.put_finger(1, *self.on_panel(*words[4:]))
                self.do("hold", *words[2:4])
                machine.lift_finger(1)
                self.do("lift")
            case "point":
                machine.point(*self.on_panel(*words))
            case "click":
                self.do("point", *words)
                machine.click("left")
            case "scroll":
                machine.click("wheel-down")
            case "press":
                machine.press(*words)
            case "hold-key" | "release-key":
                machine.key(words[0], is_down=action == "hold-key")
            case _:
                raise ValueError(action)

    def on_panel(self, *shares: str) -> tuple[float, float]:
        across, down = map(float, shares)
        for _ in range(self.degrees // 90):
            across, down = 1 - down, across
        return across, down

    def sees(self, picture: Path) -> bool:
        """Whether no pixel differs from the picture's, but where that is transparent."""
        dump = self.work / "screen.ppm"
        self.machine.command("screendump", filename=str(dump))
        upright = ["convert", str(dump), "-rotate", str(-self.degrees), "+repage"]
        covered = ["(", "+clone", str(picture), "-composite", ")"]
        count = ["-fuzz", SAME_COLOUR, "-metric", "AE", "-compare", "-format", "%[distortion]", "info:"]
        return subprocess.run([*upright, *covered, *count], check=True, capture_output=True).stdout == b"0"
