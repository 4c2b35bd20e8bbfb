"""Makes benchmark logs with known answers, from the project's fixtures.

An episode is an NVMe controller with 33 queues that connects and disconnects, 10 hung-task reports
and some QDMA error dumps, all with fresh ids. Every tenth episode loses one queue's disconnect on
the target. A dense log is episodes only. A sparse one has about 100 lines of a healthy boot for each
line of theirs.
"""
import random
import re
import time
from pathlib import Path
from typing import Callable, Iterable, Iterator

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"
STEP_US = 1013
IO_QUEUES = 32
NOISE_LINES = 100_000
BATCH = 10_000
REPEATED = "nvme nvme0: starting error recovery"
CHATTER = [b"systemd[1]: Started Session %d of User root.\n",
           b"sshd[%d]: Accepted publickey for root from 192.0.2.7 port 50112 ssh2\n",
           b"slurmd: launch task StepId=%d.0 request from UID:1000 GID:1000 HOST:192.0.2.1 PORT:4432\n"]
STARTS_A_BOOT = re.compile(r"Linux version|Booting Linux|[Cc]ommand line|Link [Dd]own")
CM_ID = re.compile(r"\b00000000[0-9a-f]{8}\b")
Stamper = Callable[[int, list[str]], str]


def messages(name: str) -> list[str]:
    return re.findall(r"(?m)^\[ *\d+\.\d+\] (.*)", (FIXTURES / name).read_text())


class Episodes:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.count = 0
        nvme = messages("lab/nvme-clean-p-6.1.log")

        def at(text: str) -> int:
            return next(i for i, line in enumerate(nvme) if text in line)

        # The admin queue's connect, and the first I/O queue's close, stand for every queue's.
        self.connect = nvme[at("address resolved"):at("creating nvm controller")]
        self.created, self.ready = nvme[at("creating nvm controller")], nvme[at("new ctrl")]
        self.removing = nvme[at("Removing ctrl")]
        self.close = nvme[at("freeing queue 1") - 2:at("freeing queue 1")]
        self.hung = "\n".join(messages("made-up/hung-nfsd.log"))
        self.qdma = messages("made-up/qdma-descriptor-error.log")
        self.noise = [line for line in messages("lab/boot-6.12.log") if not STARTS_A_BOOT.search(line)]

    def new_id(self) -> str:
        return f"{self.random.getrandbits(32):016x}"

    def connection(self, faulty: bool) -> list[str]:
        lost = self.random.randrange(1, IO_QUEUES + 1) if faulty else None
        lines, closes = [], []
        for qid in range(IO_QUEUES + 1):
            host, target = self.new_id(), self.new_id()
            lines += [CM_ID.sub(target if line.startswith("nvmet") else host, line)
                      for line in self.connect]
            if not qid:
                lines += [self.created, f"nvme nvme0: creating {IO_QUEUES} I/O queues."]
            closes.append([f"nvme nvme0: disconnected (10): status 0 id {host}",
                           "nvme nvme0: disconnect received - connection closed"])
            if qid != lost:
                closes[-1][:0] = [*(CM_ID.sub(target, line) for line in self.close),
                                  f"nvmet_rdma: freeing queue {qid}"]
            else:
                closes[-1] = []
        return [*lines, self.ready, self.removing,
                *(line for close in closes[1:] + closes[:1] for line in close)]

    def next(self, sparse: bool) -> list[str]:
        shift = self.random.randrange(1_000_000)
        hung = re.sub(r"\b2(101|104|230|291)\b", lambda pid: str(int(pid[0]) + shift), self.hung)
        lines = [*self.connection(faulty=self.count % 10 == 0), *hung.split("\n"), *self.qdma]
        self.count += 1
        while sparse and len(lines) < NOISE_LINES:
            lines += self.noise[self.random.randrange(len(self.noise) // 2):]
        return lines

    def answers(self) -> dict[str, int]:
        return {"endpoints": 2 * (IO_QUEUES + 1) * self.count, "hung_task_reports": 10 * self.count,
                "unpaired_disconnects": (self.count + 9) // 10}


def as_dmesg(now_us: int, lines: list[str]) -> str:
    stamps = range(now_us, now_us + len(lines) * STEP_US, STEP_US)
    return "".join(["[%5d.%06d] %s\n" % (us // 10**6, us % 10**6, line)
                    for us, line in zip(stamps, lines)])


def syslog_header(second: int) -> str:
    return time.strftime("%b %e %H:%M:%S node1 kernel: ", time.gmtime(1_772_000_000 + second))


def as_syslog(now_us: int, lines: list[str]) -> str:
    stamps = range(now_us, now_us + len(lines) * STEP_US, STEP_US)
    headers = {second: syslog_header(second)
               for second in range(stamps[0] // 10**6, stamps[-1] // 10**6 + 1)}
    return "".join(["%s[%5d.%06d] %s\n" % (headers[us // 10**6], us // 10**6, us % 10**6, line)
                    for us, line in zip(stamps, lines)])


def stamped(batches: Iterator[list[str]], stamper: Stamper = as_dmesg) -> Iterator[str]:
    now_us = 1_000_000
    for lines in batches:
        yield stamper(now_us, lines)
        now_us += len(lines) * STEP_US


def episodes_text(episodes: Episodes, sparse: bool, size: int, stamper: Stamper = as_dmesg) -> Iterator[str]:
    """Whole episodes, until they come to `size` bytes."""
    for text in stamped(iter(lambda: episodes.next(sparse), None), stamper):
        yield text
        size -= len(text)
        if size <= 0:
            return


def never_closing(count: int) -> Iterator[str]:
    """So many connections that a target accepts, and that stay up."""
    accept = [line for line in Episodes(seed=1).connect if line.startswith("nvmet") and "status" in line]
    forms = [CM_ID.sub("%016x", line) for line in accept]
    return stamped([form % (cm_id + 1) for cm_id in range(first, min(first + BATCH, count)) for form in forms]
                   for first in range(0, count, BATCH))


def repeats(count: int) -> Iterator[str]:
    """One error, so many times."""
    return stamped([REPEATED] * min(BATCH, count - first) for first in range(0, count, BATCH))


def with_syslog_headers(lines: Iterable[bytes]) -> Iterator[bytes]:
    """A dmesg log as a syslog daemon would have kept it."""
    second, header = b"", syslog_header(0).encode()
    for line in lines:
        now = line[1:line.find(b".")]
        if now != second and now.strip().isdigit():
            second, header = now, syslog_header(int(now)).encode()
        yield header + line


def among_programs(lines: Iterable[bytes]) -> Iterator[bytes]:
    """Kernel lines in syslog form as a system log has them: one in five, among programs' lines."""
    dice = random.Random(1)
    for number, line in enumerate(lines):
        yield line
        header = line[:line.find(b"kernel: ")]
        while dice.random() < 0.8:
            yield header + dice.choice(CHATTER) % number


def without_stamps(lines: Iterable[bytes]) -> Iterator[bytes]:
    """A dmesg log as `dmesg -t` prints it."""
    return (line.partition(b"] ")[2] for line in lines)


def write(path: Path, sparse: bool, megabytes: int, stamper: Stamper = as_dmesg) -> dict[str, int]:
    """Returns the counts that a correct analysis must reach."""
    episodes = Episodes(seed=1)
    with path.open("w") as out:
        out.writelines(episodes_text(episodes, sparse, megabytes << 20, stamper))
    return episodes.answers()
