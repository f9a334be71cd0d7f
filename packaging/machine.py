"""The kiosk's disk image, running in QEMU: its panel, keyboard and mouse, and a root shell."""

import contextlib
import json
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

FULL_SCALE = 0x7FFF
PATIENCE_SECONDS = 120

Event = Mapping[str, object]


def wait_for(what: str, happened: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not happened():
        if time.monotonic() > deadline:
            sys.exit(f"it never came about that {what}")
        time.sleep(0.1)
    print(what, flush=True)


def connect(path: Path) -> socket.socket:
    connection = socket.socket(socket.AF_UNIX)
    wait_for(f"QEMU offers its {path.name}", lambda: not connection.connect_ex(str(path)))
    connection.settimeout(PATIENCE_SECONDS)
    return connection


class Machine:
    def __init__(self, sockets: Path) -> None:
        self.monitor = connect(sockets / "monitor").makefile("rw")
        self.serial = connect(sockets / "shell").makefile("rw", errors="replace")
        self.command("qmp_capabilities")

    def command(self, name: str, **arguments: object) -> None:
        print(json.dumps({"execute": name, "arguments": arguments}), file=self.monitor, flush=True)
        while "return" not in (reply := json.loads(self.monitor.readline())):
            if "error" in reply:
                sys.exit(f"{name}: {reply}")

    def run(self, line: str) -> str:
        """What a shell command prints. The markers are split, so that the command's echo is not taken for them."""
        print(f"echo OPE''NS; ({line}) | cat; echo END''S", file=self.serial, flush=True)
        text = ""
        while "ENDS" not in text:
            text += self.serial.readline()
        return text.split("OPENS")[-1].split("ENDS")[0].strip()

    def send(self, *events: Event) -> None:
        self.command("input-send-event", events=events)

    def key(self, code: str, *, is_down: bool) -> None:
        self.send({"type": "key", "data": {"key": {"type": "qcode", "data": code}, "down": is_down}})

    def press(self, *codes: str) -> None:
        for code in codes:
            self.key(code, is_down=True)
        for code in reversed(codes):
            self.key(code, is_down=False)

    def put_finger(self, slot: int, across: float, down: float) -> None:
        """Lands or moves a finger, at shares of the panel's width and height."""
        contact = {"type": "btn", "data": {"button": "touch", "down": True}}
        self.send(finger("update", slot), contact, finger("data", slot, "x", across), finger("data", slot, "y", down))

    def lift_finger(self, slot: int) -> None:
        self.send(finger("end", slot))

    def point(self, across: float, down: float) -> None:
        shares = {"x": across, "y": down}
        self.send(*({"type": "abs", "data": {"axis": x, "value": int(at * FULL_SCALE)}} for x, at in shares.items()))

    def click(self, button: str) -> None:
        for is_down in (True, False):
            self.send({"type": "btn", "data": {"button": button, "down": is_down}})


def finger(kind: str, slot: int, axis: str = "x", share: float = 0) -> Event:
    tracking = -1 if kind == "end" else slot + 1
    data = {"type": kind, "slot": slot, "tracking-id": tracking, "axis": axis, "value": int(share * FULL_SCALE)}
    return {"type": "mtt", "data": data}


@contextlib.contextmanager
def boot(work: Path, display: str, kernel_flags: str = "") -> Iterator[Machine]:
    with tempfile.TemporaryDirectory() as sockets:
        kernel = "root=/dev/vda ro console=ttyS0 init=/lib/systemd/systemd systemd.debug_shell=ttyS1"
        options = [
            ("-m", "1024"),
            ("-nic", "none"),
            ("-display", "none"),
            ("-vga", "none"),
            ("-kernel", next(work.glob("root/boot/vmlinuz-*"))),
            ("-initrd", next(work.glob("root/boot/initrd.img-*"))),
            ("-append", f"{kernel} systemd.journald.forward_to_console=1 {kernel_flags}"),
            ("-drive", f"file={work / 'disk.img'},format=raw,if=virtio,readonly=on"),
            ("-serial", f"file:{work / 'console.txt'}"),
            ("-serial", f"unix:{sockets}/shell,server,nowait"),
            ("-qmp", f"unix:{sockets}/monitor,server,nowait"),
            ("-device", display),
            ("-device", "virtio-multitouch-pci"),
            ("-device", "virtio-tablet-pci"),
        ]
        qemu = subprocess.Popen(["qemu-system-x86_64", *(str(word) for pair in options for word in pair)])
        try:
            machine = Machine(Path(sockets))
            wait_for("it has booted", lambda: "Multi-User" in (work / "console.txt").read_text("latin1"))
            yield machine
        finally:
            qemu.kill()
            qemu.wait()
