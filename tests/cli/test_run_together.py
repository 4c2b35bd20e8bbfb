"""No known message is lost to the text before or after it. Lines written out here are made up."""
import json
import lzma
import random
import textwrap

import test_encodings
import test_forms
from support import FIXTURES, Case, findings, query, rules_of, scan

PROGRAM = "cma event RDMA_CM_EVENT_REJECTED, error 8"
KERNEL = "rpcrdma: connection to 10.0.0.1:20049 closed (-111)"
FULL = "[   12.345678] IPv6: ADDRCONF(NETDEV_CHANGE): ib0: link becomes ready now"
ERRORS = [
    PROGRAM,
    "cq completion failed status 12",
    KERNEL,
    f"[ 9000.000000] {KERNEL}",
    f"[Tue Mar  3 09:14:07 2026] {KERNEL}",
    f"Mar  3 09:14:07 node7 kernel: {KERNEL}",
    f"Mar  3 09:14:07 node7 rping[71]: {PROGRAM}",
    "g7:71:90 [2] net_ib.cc:900 NCCL WARN NET/IB : Got completion from peer 10.0.0.2<51234> with "
    "error 12, opcode 1, len 9, vendor err 129",
]


def found(log):
    return sorted((f["rule"], f["fingerprint"]) for f in findings(scan(log)))


class Rejoining(Case):
    def test_a_known_line_is_not_the_rest_of_the_one_before(self):
        for before in [FULL, "[   12.345678] mlx5_core 0000:3b:00.0 enp59s0f0np0: Link up",
                       "[   12.345678] acme 0000:3b:00.0: the ring of queue 7 is set up with",
                       "[   12.345678] acme 0000:3b:00.0: ring 7 of port 1 has sq_size ="]:
            for line in ERRORS[:3]:
                with self.subTest(before=before, line=line):
                    self.assertEqual(found(f"{before}\n{line}\n"), found(line))
                    self.assertEqual(findings(scan(f"{before}\n{line}\n"))[0]["line"], 2)

    def test_a_known_line_is_not_spoilt_by_the_one_after(self):
        line = f"[   12.345678] {KERNEL}\n"
        self.assertEqual(found(line + "server listening on port 7174\n"), found(line))

    def test_a_wrapped_message_is_whole_even_if_its_end_is_known_alone(self):
        head = "[   12.345678] nvme nvme0: RECV for CQE 0x00000000a1b2c3d4 failed with status"
        tail = "transport retry counter exceeded (12)"
        self.assertTrue(found(f"{head} {tail}\n"))
        self.assertEqual(found(f"{head}\n{tail}\n"), found(f"{head} {tail}\n"))
        self.assertEqual(found(f"{head}\n{tail}\n{PROGRAM}\n"), found(f"{head} {tail}\n\n{PROGRAM}\n"))


class OneLine(Case):
    def test_a_line_after_text_with_no_newline(self):
        for before in ["node7 login: ", "root@node7:~# ", "Fetching 45%", "\x01\x02\xff",
                       "[    1.000000] acme: cut sho", "[    1.000000] acme: cut ",
                       "Mar  3 09:00:00 node7 cron[1]: cut", '{"MESSAGE": "a"}', "\0\0\0\0\0",
                       "----------------\nn1\n----------------\nlogin: "]:
            for line in ERRORS[3:6]:
                if before.startswith("[") and not line.startswith("[ "):
                    continue
                with self.subTest(before=before, line=line):
                    self.assertEqual(found(f"{before}{line}\n"), found(line))

    def test_a_program_after_a_progress_bar_or_noise(self):
        for before in ["45%|\u2588\u2588  | 4/10 [00:01<00:02, 3.1it/s]", "Fetching 45%", "45%\r",
                       "Connecting...", "Connecting ... ", "\x01k\x02"]:
            with self.subTest(before):
                self.assertEqual(found(f"{before}{PROGRAM}\n"), found(PROGRAM))

    def test_a_program_before_a_kernel_stamp(self):
        self.assertEqual(found(f"{PROGRAM}[   12.345678] acme: up\n"), found(PROGRAM))

    def test_the_second_line_has_its_own_time_and_host(self):
        self.assertEqual(query(f"login: [   12.500000] {KERNEL}\n", "SELECT time_us FROM events"),
                         [(12500000,)])
        log = f"Mar  3 09:00:00 n1 cron[1]: cutMar  3 09:14:07 n2 kernel: {KERNEL}\n"
        self.assertEqual(query(log, "SELECT host FROM events"), [("n2",)])

    def test_a_line_that_a_program_passes_on_starts_no_boot(self):
        log = ("Mar  3 09:00:00 n1 kernel: [  500.000000] acme: up\n"
               f"Mar  3 09:00:01 n1 check[7]: saw [   12.000000] {KERNEL}\n")
        self.assertEqual(query(log, "SELECT boot FROM events"), [(1,)])

    def test_a_message_that_is_only_named_stays_quiet(self):
        for line in [f"$ grep '{PROGRAM}' out", f"we never saw {PROGRAM}", "Waiting... done"]:
            self.assertEqual(rules_of(scan(f"{FULL}\n\n{line}\n")), [], line)

    def test_narrow_text_added_to_a_wide_file(self):
        for encoding in ("utf-16", "utf-16-be"):
            for line in (PROGRAM, PROGRAM + " "):
                wide = f"{FULL}\r\n" * 5
                log = wide.encode(encoding) + f"{line}\n".encode() + (KERNEL + "\r\n").encode(
                    "utf-16-le" if encoding == "utf-16" else encoding)
                self.assertEqual(found(log), found(f"{line}\n{KERNEL}\n"))


def healthy_logs():
    for path in sorted((FIXTURES / "forms" / "healthy").glob("*.log.xz")):
        yield path.name, lzma.decompress(path.read_bytes())
    text = (FIXTURES / "lab" / "nvme-clean-p-6.1.log").read_text()
    lines = test_forms.kernel_lines(text)
    for name, form in {**test_forms.FORMS, **test_forms.HOST_FORMS}.items():
        yield name, "".join(test_forms.written(lines, form)).encode()
    for margin in ("", "> "):
        yield f"wrapped {margin}", "".join(
            f"{margin}{piece}\n" for line in text.splitlines() for piece in
            textwrap.wrap(line, 72, break_long_words=False, break_on_hyphens=False)).encode()
    yield "pstore", test_encodings.pstore("Panic#1", text.splitlines()).encode()
    yield "clush", b"---------------\nnode[1-2]\n---------------\n" + text.encode()
    yield "pretty", "".join(json.dumps({"_TRANSPORT": "kernel", "MESSAGE": message}, indent=1) + "\n"
                            for _, _, message in lines).encode()
    yield "verbose", "".join("Tue 2026-03-03 09:14:07.104233 CET [s=1;i=2;b=ab;m=10;t=20;x=3]\n"
                             f"    _TRANSPORT=kernel\n    MESSAGE={message}\n    PRIORITY=6\n"
                             for _, _, message in lines).encode()


class Anywhere(Case):
    def test_an_error_added_to_a_healthy_log_is_found(self):
        rng = random.Random(7)
        for name, log in healthy_logs():
            lines = log.split(b"\n")
            places = sorted(rng.choices(range(len(lines)), k=30), reverse=True)
            for at in places:
                indent = rng.choice(["", "", "", "> ", "     "])
                lines.insert(at, (indent + rng.choice(ERRORS)).encode())
            added = {at + 1 + before for before, at in enumerate(reversed(places))}
            with self.subTest(name):
                seen = {line for line, in query(b"\n".join(lines), "SELECT line FROM events")}
                self.assertEqual([lines[line - 2:line] for line in added - seen], [])
