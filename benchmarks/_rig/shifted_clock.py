"""A time of day that can be set for the product's processes alone. It needs Linux and a C compiler.

libfaketime 0.9.10 would do the same, but Python's `time.sleep` fails under it.
"""

import struct
import subprocess
from pathlib import Path


class ShiftedClock:
    def __init__(self, folder: Path) -> None:
        self.seconds = 0
        self._file, library = folder / "shift", folder / "shifted_clock.so"
        self._file.write_bytes(struct.pack("q", 0))
        source = Path(__file__).with_suffix(".c")
        subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source, "-ldl"], check=True)
        self.environment = {"LD_PRELOAD": str(library), "SHIFTED_CLOCK": str(self._file)}

    def step(self, seconds: int) -> None:
        self.seconds += seconds
        # In place, since the processes have the file mapped.
        with self._file.open("r+b") as file:
            file.write(struct.pack("q", self.seconds))
