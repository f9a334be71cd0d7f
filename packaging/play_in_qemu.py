"""Plays the kiosk in QEMU, on several kinds of display, upsets it, and reads its journal.

check-kiosk prepares the folder and runs this.
"""

import sys
import time
from pathlib import Path

from machine import Machine, boot, wait_for
from visitor import Visitor

UNIT = "parlour-kiosk"
PANEL = "virtio-gpu-pci,xres=800,yres=480"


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


def expect_rest(machine: Machine) -> None:
    """In five seconds it wakes once at most, for the watchdog."""

    def sleeps() -> int:
        return int(machine.run("grep ^voluntary /proc/$(pidof parlour)/status").split()[-1])

    def is_at_rest() -> bool:
        before = sleeps()
        time.sleep(5)
        return sleeps() - before <= 1

    wait_for("it rests", is_at_rest)


def play_plain(machine: Machine, work: Path) -> None:
    Visitor(machine, work).play("everything")
    for degrees in (90, 180, 270):
        restart(machine, f"--rotate {degrees}")
        Visitor(machine, work, degrees).play(f"turned-{degrees}")
    Visitor(machine, work, 270).play("turned-270-more")
    expect_rest(machine)
    expect_in_journal(machine, "visit games=guess,puzzle,hangman,tictactoe rounds=3 minutes=")

    machine.run("mkdir /run/data; seq 2000 >/run/data/parlour.db; mount --bind /run/data /var/lib/parlour")
    restart(machine, "")
    expect_in_journal(machine, "parlour.db: the file is damaged")
    restart(machine, "--rotat 90")
    Visitor(machine, work).play("fault")
    expect_in_journal(machine, "unexpected argument")

    stop(machine)
    for moment in ("0.05", "0.3", "1"):
        status = machine.run(f"timeout -k 20 {moment} /usr/games/parlour --kiosk 2>/dev/null; echo $?")
        if status != "124":
            sys.exit(f"SIGTERM after {moment} s did not end it: {status}")

    # That the keys are kept from the console means something only if they reach it without --kiosk.
    machine.run("systemd-run --service-type=notify /usr/games/parlour --data-dir /run/own")
    machine.press("alt", "f2")
    wait_for("without --kiosk, Alt+F2 reaches the console", lambda: console(machine) == "tty2")
    machine.press("ctrl", "alt", "delete")
    wait_for(
        "and Ctrl+Alt+Del stops the system", lambda: "Stopped target" in (work / "console.txt").read_text("latin1")
    )


def process(machine: Machine) -> str:
    return machine.run(f"systemctl show {UNIT} -p MainPID -p ActiveState")


def plug_in_input(machine: Machine) -> None:
    """That is the touch screen and the mouse."""

    def opened() -> int:
        return int(machine.run("ls -l /proc/$(pidof parlour)/fd | grep -c 'event[0-9]*$'"))

    before = opened()
    machine.run("modprobe virtio_input")
    wait_for("it has opened the new devices", lambda: opened() == before + 2)


def play_late(machine: Machine, work: Path) -> None:
    """The display and the touch screen come after the kiosk has started, are unplugged, and come back in use."""
    visitor = Visitor(machine, work)
    expect_in_journal(machine, "waiting for a display")
    before = process(machine)
    machine.run("modprobe virtio_gpu")
    plug_in_input(machine)
    visitor.play("small")
    driver = "/sys/bus/virtio/drivers/virtio_gpu"
    unplug = f"rmmod virtio_input; cd {driver}; gpu=$(echo virtio*); echo $gpu >unbind; sleep 1"
    # Whoever opens a card first is its master, as a boot splash would be.
    plug_in = "echo $gpu >bind; udevadm settle; exec 3<>$(echo /dev/dri/card*)"
    machine.run(f"{unplug}; kill -STOP $(pidof parlour); {plug_in}; kill -CONT $(pidof parlour); sleep 3")
    expect_in_journal(machine, "the display cannot be taken yet")
    plug_in_input(machine)
    visitor.play("small-more")
    wait_for("it has run all along", lambda: process(machine) == before)
    for name in "ABCD":
        machine.run(f"echo cat >/run/{name}.txt; /usr/games/parlour words add /run/{name}.txt --data-dir /run/data")
    machine.run("chown -R parlour /run/data; mount --bind /run/data /var/lib/parlour")
    restart(machine, "")
    visitor.play("mouse")


def play_museum(machine: Machine, work: Path) -> None:
    visitor = Visitor(machine, work, 90)
    visitor.play("museum")
    before = process(machine)
    for chord in ("alt f2", "ctrl alt f3", "ctrl alt backspace", "ctrl alt delete"):
        machine.press(*chord.split())
    visitor.play("museum-asleep")
    wait_for("no key has escaped", lambda: (console(machine), process(machine)) == ("tty1", before))
    expect_in_journal(machine, "visit games=puzzle,hangman rounds=2 minutes=")

    machine.run(f"systemctl kill --signal STOP {UNIT}")
    expect_in_journal(machine, "Watchdog timeout")
    wait_for("it has started again", lambda: process(machine) != before and "=active" in process(machine))
    visitor.play("museum-home")


def main(work: Path, setup: str) -> None:
    if setup == "museum":
        # The owner's mode wins over the one that the display prefers.
        with boot(work, "virtio-gpu-pci,xres=1024,yres=768", "video=800x480") as machine:
            play_museum(machine, work)
        return
    with boot(work, PANEL) as machine:
        play_plain(machine, work)
    with boot(work, "virtio-gpu-pci,xres=480,yres=272", "modprobe.blacklist=virtio_gpu,virtio_input") as machine:
        play_late(machine, work)
    # This gives a framebuffer of 800x600 and 16 bits, and no DRM.
    with boot(work, "VGA", "vga=0x314 nomodeset") as machine:
        Visitor(machine, work).play("framebuffer")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
