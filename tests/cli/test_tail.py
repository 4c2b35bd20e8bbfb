"""tail without a terminal: the stream of findings, and what it follows."""
import gzip
import json
import os
import random
import re
import select
import signal
import subprocess
import sys
import time

from support import FIXTURES, PROGRAM, ROOT, Case, run, scan, stamped, sweep

sys.path.insert(0, str(ROOT / "tests" / "bench"))
import logs  # noqa: E402

RULES = r"""
format: 1
rules:
  - {id: acme.stall, severity: error, match: '^acme ring (?<ring>\d+) stalled', title: 'ring {ring} stalled',
     subject: '{ring}', recovered_by: {match: '^acme ring (?<ring>\d+) running', same: ring}}
  - {id: acme.no-answer, severity: error, match: '^acme request sent', title: no answer,
     not_followed_by: {match: '^acme reply came', within: 200ms}}
"""
SQL_RULES = """
format: 1
rules:
  - {id: acme.open, severity: warning, title: '{subject} is open',
     sql: "SELECT source_id, line, side AS subject FROM endpoints WHERE state = 'established'"}
"""
HUNG = (FIXTURES / "made-up" / "hung-nfsd.log").read_text()


def gist(found):
    """Findings without what depends on the order in which they were numbered."""
    lines = {f["id"]: (f["rule"], f["line"]) for f in found}
    mates = lambda f: sorted(lines[g["id"]] for g in found if g["incident"] == f["incident"])
    return sorted(json.dumps({**f, "id": 0, "incident": mates(f), "follows": lines.get(f["follows"])},
                             sort_keys=True) for f in found)


def still_open(text):
    last = {f["id"]: f for f in map(json.loads, text.splitlines())}
    return [f for f in last.values() if f["state"] == "open"]


class Following(Case):
    def start(self, *args, rules=RULES):
        self.tail = subprocess.Popen(
            [PROGRAM, "tail", "--format", "jsonl", "--rules", self.write("rules.yaml", rules), *args],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, bufsize=0)
        self.addCleanup(self.stop, self.tail)

    @staticmethod
    def stop(process):
        process.kill()
        process.stdin.close()
        process.stdout.close()
        process.wait()

    def send(self, text):
        self.tail.stdin.write(text.encode())

    def await_finding(self, **wanted):
        while True:
            self.assertTrue(select.select([self.tail.stdout], [], [], 60)[0], f"never saw {wanted}")
            finding = json.loads(self.tail.stdout.readline())
            if wanted.items() <= finding.items():
                return finding


class Tail(Following):
    @sweep
    def test_random_pieces_end_in_the_findings_of_scan(self):
        chance = random.Random(6)
        for log in sorted([*FIXTURES.glob("lab/*.log"), *FIXTURES.glob("made-up/*.log")]):
            data = log.read_bytes()
            cuts = sorted(chance.randrange(len(data) + 1) for _ in range(6))
            with self.subTest(log=log.name), open(self.folder / "out", "w+") as out:
                with subprocess.Popen([PROGRAM, "tail", "-f", "jsonl"], stdin=subprocess.PIPE, stdout=out,
                                      stderr=subprocess.DEVNULL, bufsize=0) as tail:
                    for start, end in zip([0, *cuts], [*cuts, len(data)]):
                        tail.stdin.write(data[start:end])
                        time.sleep(chance.choice([0, 0.002, 0.025]))
                out.seek(0)
                self.assertEqual(tail.returncode, 0)
                self.assertEqual(gist(still_open(out.read())), gist(scan(data)["findings"]))

    def test_a_finding_grows_and_recovers_under_one_id(self):
        self.start()
        self.send(stamped((1, "acme ring 4 stalled")))
        first = self.await_finding(title="ring 4 stalled", count=1, outcome="ongoing")
        self.send(stamped((2, "acme ring 4 stalled")))
        self.await_finding(id=first["id"], count=2)
        self.send(stamped((3, "acme ring 4 running")))
        self.await_finding(id=first["id"], outcome="recovered")
        self.tail.stdin.close()
        self.assertEqual((self.tail.stdout.read(), self.tail.wait()), (b"", 0))

    def test_a_wait_ends_in_silence_and_a_line_that_was_in_time_takes_it_back(self):
        for reply_at, state in ((1.1, "withdrawn"), (1.5, "open")):
            self.start()
            self.send(stamped((1, "acme request sent")))
            missed = self.await_finding(rule="acme.no-answer", state="open")
            self.send(stamped((reply_at, "acme reply came")))
            self.tail.stdin.close()
            last = [missed, *map(json.loads, self.tail.stdout.read().splitlines())][-1]
            self.assertEqual((last["id"], last["state"], last["count"]), (missed["id"], state, 1))

    def test_a_stack_shows_with_no_line_after_it(self):
        one = "".join(HUNG.splitlines(keepends=True)[:14])
        untimed = "".join(line.split("] ", 1)[-1] for line in one.splitlines(keepends=True))
        for text in (one, untimed):
            self.start()
            self.send(text)
            self.assertEqual(self.await_finding(count=1)["rule"], scan(text)["findings"][0]["rule"])

    def test_a_file_is_followed_through_rotation_and_truncation(self):
        log = self.write("kern.log", stamped((1, "acme ring 1 stalled")))
        self.start(log)
        self.await_finding(subject="1", line=1)
        with open(log, "a") as old:
            log.rename(self.folder / "kern.log.1")
            log.touch()
            old.write(stamped((2, "acme ring 2 stalled")))
        self.await_finding(subject="2", line=2)
        log.write_text(stamped((3, "acme ring 3 stalled")))
        self.await_finding(subject="3", line=1)
        log.write_text(stamped((4, "acme ring 1 running"), (5, "acme ring 5 stalled")))
        self.await_finding(subject="1", outcome="recovered")
        self.tail.send_signal(signal.SIGTERM)
        self.assertEqual(self.tail.wait(), 0)

    def test_a_query_is_counted_once_and_withdrawn_when_its_rows_go(self):
        text = (FIXTURES / "lab" / "nvme-clean-p-6.1.log").read_text()
        cut = text.rindex("\n", 0, text.index("Removing ctrl")) + 1
        self.start(rules=SQL_RULES)
        self.send(text[:cut])
        found = self.await_finding(subject="passive", count=3)
        self.send(text[cut:])
        self.await_finding(id=found["id"], state="withdrawn")

    @sweep
    def test_findings_outlive_the_rows_that_age_out(self):
        answers = logs.write(self.folder / "long.log", sparse=False, megabytes=12)
        done = run("tail", "--no-follow", "-f", "jsonl", self.folder / "long.log")
        found = still_open(done.stdout)
        self.assertEqual(gist(found), gist(scan(self.folder / "long.log")["findings"]))
        self.assertEqual(sum(f["count"] for f in found if f["rule"] == "cm.unpaired-disconnect"),
                         answers["unpaired_disconnects"])

    def test_text_has_a_safe_line_for_each_finding(self):
        rules = self.write("any.yaml", "format: 1\nrules:\n  - {id: a.b, severity: error, "
                           "match: '^acme says (?<what>.*)', title: '{what}'}\n")
        done = run("tail", "--rules", rules, stdin=stamped((1, "acme says \x07\u202ehi")))
        self.assertRegex(done.stdout, r"^new +error +#1 \S*hi \[a\.b\] stdin:1\n$")
        self.assertTrue(done.stdout.isascii() and "\x07" not in done.stdout)

    def test_a_compressed_log_is_read_once(self):
        packed = self.write("old.log.gz", gzip.compress(HUNG.encode()))
        self.assertEqual(gist(still_open(run("tail", "-f", "jsonl", packed).stdout)),
                         gist(scan(packed)["findings"]))

    def test_it_ends_when_its_reader_does(self):
        self.start(self.write("kern.log", ""))
        self.tail.stdout.close()
        self.assertEqual(self.tail.wait(timeout=60), 0)

    def test_what_cannot_be_followed_is_refused(self):
        self.assert_refused(run("tail", self.folder / "absent.log"), "absent.log", os.strerror(2))
        log = self.write("kern.log", stamped((1, "acme ring 1 stalled")))
        self.assert_refused(run("tail", log, self.folder / "absent.log"), "absent.log", os.strerror(2))
        self.assert_refused(run("tail", log, log), "the same log")
        self.assert_refused(run("tail", log, self.write("syslog", "")), "one machine", "count twice")
        program = self.write("daemon.log", "Mar  3 09:14:07 n1 acmed[3]: started\n")
        self.assert_refused(run("tail", program, self.folder / "syslog"), "one machine")


def halves(log):
    """A capture's lines in their order, each with the log of its machine, whose clocks differ."""
    return [("target.log", stamped((float(seconds) + 1000, text))) if "nvmet" in text
            else ("host.log", stamped((float(seconds), text)))
            for seconds, text in re.findall(r"(?m)^\[ *([\d.]+)\] (.*)", log.read_text())]


def links(found):
    """Without info findings, some of whose counts rise once more when the logs end."""
    rules = {f["id"]: f["rule"] for f in found}
    return sorted((f["host"] or "", f["rule"], f["line"], f["count"], rules.get(f["follows"], ""))
                  for f in found if f["severity"] != "info")


class SeveralLogs(Following):
    def append(self, name, text):
        with open(self.folder / name, "a") as log:
            log.write(text)

    def scan_all(self, *logs):
        return json.loads(run("scan", "--format", "json", *logs).stdout)["findings"]

    def await_state(self, wanted, seen):
        """Reads on until the open findings are those, with the program still following."""
        while links(still_open("".join(seen))) != links(wanted):
            if not select.select([self.tail.stdout], [], [], 20)[0]:
                self.assertEqual(links(still_open("".join(seen))), links(wanted))
            seen.append(self.tail.stdout.readline().decode())
            self.assertTrue(seen[-1], "it has ended")

    @sweep
    def test_two_ends_that_grow_at_any_rate_give_the_findings_of_scan(self):
        chance = random.Random(19)
        for capture in sorted(FIXTURES.glob("lab/nvme-*.log")):
            lines = halves(capture)
            for lagging in chance.sample(("host.log", "target.log", None), 2):
                with self.subTest(log=capture.name, lagging=lagging):
                    logs = [self.write(name, "") for name in ("host.log", "target.log")]
                    self.start(*logs)
                    cuts = chance.choices(range(len(lines)), k=3)
                    for at, (name, text) in enumerate(sorted(lines, key=lambda line: line[0] == lagging)):
                        self.append(name, text)
                        time.sleep(0.05 if at in cuts else 0)
                    self.await_state(self.scan_all(*logs), [])
                    self.tail.terminate()
                    self.tail.wait()

    def test_a_step_is_printed_again_once_the_other_log_has_answered_it(self):
        lines = halves(FIXTURES / "lab" / "nvme-port-removed-6.1.log")
        logs = [self.write(name, "") for name in ("host.log", "target.log")]
        self.start(*logs)
        for log, words in zip(logs, ("Read the target's log", "No rule finds a cause in the target's log")):
            self.append(log.name, "".join(text for name, text in lines if name == log.name))
            printed = ""
            while words not in printed:
                self.assertTrue(select.select([self.tail.stdout], [], [], 20)[0], words)
                printed = self.tail.stdout.readline().decode()
                self.assertTrue(printed, "it has ended")

    def test_a_clean_pair_raises_nothing_while_either_log_lags(self):
        for capture in sorted([*FIXTURES.glob("lab/nvme-clean*.log"), *FIXTURES.glob("lab/nvme-reset*.log")]):
            for lagging in ("host.log", "target.log"):
                lines = halves(capture)
                late = [text for name, text in lines if name == lagging]
                logs = [self.write(name, "".join(text for each, text in lines if each == name != lagging))
                        for name in ("host.log", "target.log")]
                self.start(*logs)
                for third in range(3):
                    self.append(lagging, "".join(late[len(late) * third // 3:len(late) * (third + 1) // 3]))
                    time.sleep(0.25)
                self.tail.terminate()
                with self.subTest(log=capture.name, lagging=lagging):
                    self.assertEqual([f["title"] for f in map(json.loads, self.tail.stdout)
                                      if f["severity"] != "info"], [])

    @sweep
    def test_two_ends_that_have_ended_give_the_findings_of_scan(self):
        for capture in sorted(FIXTURES.glob("lab/nvme-*.log")):
            logs = [self.write(name, "".join(text for each, text in halves(capture) if each == name))
                    for name in ("host.log", "target.log")]
            with self.subTest(log=capture.name):
                self.assertEqual(gist(still_open(run("tail", "--no-follow", "-f", "jsonl", *logs).stdout)),
                                 gist(self.scan_all(*logs)))

    def test_what_needs_both_ends_is_counted_once_however_often_they_are_joined(self):
        logs = [self.write(name, "") for name in ("host.log", "target.log")]
        for name, text in halves(FIXTURES / "lab" / "nvme-lost-disconnect-p-6.12.log"):
            self.append(name, text)
        self.start(*logs)
        seen = []
        self.await_state(self.scan_all(*logs), seen)
        self.append("target.log", stamped((1100, "acme ring 1 stalled")))
        self.await_state(json.loads(run("scan", "-f", "json", "--rules", self.folder / "rules.yaml",
                                        *logs).stdout)["findings"], seen)
        self.tail.terminate()
        found = [f for f in map(json.loads, seen + self.tail.stdout.readlines())
                 if f["rule"] == "cm.unpaired-disconnect"]
        self.assertEqual({(f["id"], f["count"], f["state"]) for f in found},
                         {(found[0]["id"], found[0]["count"], "open")})

    def test_half_a_line_waits_while_another_log_is_read_and_rotated(self):
        one, two = self.write("n1.log", "[1.0] acme ring 1 sta"), self.write("n2.log", "[9.0] acme ring 2 stalled\n")
        self.start(one, two)
        self.await_finding(host="n2", subject="2")
        two.rename(self.folder / "old")
        two.write_text("[10.0] acme ring 3 stalled\n")
        self.await_finding(host="n2", subject="3", line=1)
        self.append("n1.log", "lled\n")
        self.await_finding(host="n1", subject="1", line=1)

    def test_a_flood_in_one_log_holds_up_neither_lines_nor_waits_in_another(self):
        quiet = self.write("quiet.log", "")
        self.start("-", quiet)
        flood = subprocess.Popen(["yes", "[5.0] all is well"], stdout=self.tail.stdin)
        self.addCleanup(flood.wait)
        self.addCleanup(flood.kill)
        self.append("quiet.log", stamped((1, "acme request sent")))
        self.await_finding(host="quiet", rule="acme.no-answer")

    def test_a_pipe_that_ends_and_an_old_rotation_leave_the_rest_followed(self):
        old = self.write("n1.log.1.gz", gzip.compress(stamped((1, "acme ring 1 stalled")).encode()))
        self.start(self.write("n1.log", ""), old, "-")
        self.send(stamped((1, "acme ring 2 stalled")))
        self.tail.stdin.close()
        self.await_finding(host="stdin", subject="2")
        self.append("n1.log", stamped((2, "acme ring 1 running")))
        self.await_finding(host="n1", subject="1", outcome="recovered")

    def test_a_programs_log_is_followed_beside_the_kernels_even_while_it_is_empty(self):
        kernel = self.write("kern.log", "Mar  3 09:14:07 n1 kernel: acme ring 1 stalled\n")
        for name, first, prefix in (("out.txt", "", ""), ("stdout", "", ""),
                                    ("daemon.log", "Mar  3 09:14:07 n1 acmed[3]: started\n", "Mar  3 09:14:08 n1 acmed[3]: ")):
            with self.subTest(name):
                self.start(self.write(name, first), kernel)
                self.await_finding(subject="1", count=1)
                self.append(name, prefix + "libibverbs: Fatal: couldn't frob the ring\n")
                self.await_finding(rule="generic.library", count=1)

    def test_a_job_is_one_incident_with_its_node_while_the_logs_go_on(self):
        subprocess.run([sys.executable, "-B", ROOT / "tests" / "tools" / "make-job", "link-down", self.folder / "job",
                        "--seed", "7", "--nodes", "4"], check=True, stdout=subprocess.DEVNULL)
        logs = sorted(path for path in (self.folder / "job").rglob("*") if path.is_file())
        self.start(*logs)
        self.await_state(self.scan_all(*logs), [])
