"""The kiosk's disk image, running in QEMU: its panel, its keyboard and a root shell."""

import contextlib
import json
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

FULL_SCALE = 0x7FFF
PATIENCE_SECONDS = 240


def wait_for(what: str, happened: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not happened():
        if time.monotonic() > deadline:
            sys.exit(f"it never came about that {what}")
        time.sleep(1)
    print(what, flush=True)


def connect(path: Path) -> socket.socket:
    connection = socket.socket(socket.AF_UNIX)
    wait_for(f"QEMU offers its {path.name}", lambda: not connection.connect_ex(str(path)))
    connection.settimeout(PATIENCE_SECONDS)
    return connection


class Machine:
    def __init__(self, sockets: Path, panel: tuple[int, int]) -> None:
        self.panel = panel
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

    def press(self, *keys: str) -> None:
        self.command("send-key", keys=[{"type": "qcode", "data": key} for key in keys])
        time.sleep(1)

    def touch(self, across: float, down: float) -> None:
        """Taps the panel, at shares of its width and height."""

        def finger(kind: str, tracking: int, axis: str = "x", share: float = 0) -> dict[str, object]:
            data = {"type": kind, "slot": 0, "tracking-id": tracking, "axis": axis, "value": int(share * FULL_SCALE)}
            return {"type": "mtt", "data": data}

        contact = {"type": "btn", "data": {"button": "touch", "down": True}}
        place = [finger("data", 1, "x", across), finger("data", 1, "y", down)]
        self.command("input-send-event", events=[finger("begin", 1), contact, *place])
        self.command("input-send-event", events=[finger("end", -1)])


@contextlib.contextmanager
def boot(work: Path, panel: tuple[int, int]) -> Iterator[Machine]:
    with tempfile.TemporaryDirectory() as sockets:
        kernel = "root=/dev/vda ro console=ttyS0 init=/lib/systemd/systemd systemd.debug_shell=ttyS1"
        options = [
            ("-m", "1024"),
            ("-nic", "none"),
            ("-display", "none"),
            ("-vga", "none"),
            ("-kernel", next(work.glob("root/boot/vmlinuz-*"))),
            ("-initrd", next(work.glob("root/boot/initrd.img-*"))),
            ("-append", f"{kernel} systemd.journald.forward_to_console=1"),
            ("-drive", f"file={work / 'disk.img'},format=raw,if=virtio,readonly=on"),
            ("-serial", f"file:{work / 'console.txt'}"),
            ("-serial", f"unix:{sockets}/shell,server,nowait"),
            ("-qmp", f"unix:{sockets}/monitor,server,nowait"),
            ("-device", f"virtio-gpu-pci,xres={panel[0]},yres={panel[1]}"),
            ("-device", "virtio-multitouch-pci"),
        ]
        qemu = subprocess.Popen(["qemu-system-x86_64", *(str(word) for pair in options for word in pair)])
        try:
            yield Machine(Path(sockets), panel)
        finally:
            qemu.kill()
            qemu.wait()
