"""How much of the machine a run really had."""

import psutil


class StolenTime:
    """On a virtual machine, the share of the CPU time asked for that the host has given to others."""

    def __init__(self) -> None:
        self._before = psutil.cpu_times()

    def __str__(self) -> str:
        now = psutil.cpu_times()
        stolen, user, system = (
            getattr(now, name, 0) - getattr(self._before, name, 0) for name in ("steal", "user", "system")
        )
        return f"the host withheld {stolen / ((stolen + user + system) or 1):.0%} of the CPU time"
