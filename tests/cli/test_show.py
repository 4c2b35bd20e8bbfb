"""rdmatriage show."""
import csv
import io
import json

from support import FIXTURES, Case, query, run, stamped

LAB = FIXTURES / "lab"
NFSD = FIXTURES / "made-up" / "hung-nfsd.log"
QDMA = FIXTURES / "made-up" / "qdma-descriptor-error.log"
RECOVERS = LAB / "nvme-link-down-recovers-p-6.12.log"
SUBJECTS = {"connections": RECOVERS, "stacks": NFSD, "registers": QDMA, "timeline": RECOVERS}
ACME = r"""format: 1
registers:
  acme: {registers: {0x20: {name: ERROR, fields: {STALL: 31, RING: [7, 0], IDLE: 8}}}}
events:
  - name: acme.read
    match: '^acme read (?<address>0x\w+): (?<value>0x\w+)$'
    register: {do: value, map: acme}
"""


def rows(*args, stdin=""):
    done = run("show", "--format", "json", *args, stdin=stdin)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def queues(count, slow=None):
    lines = []
    for n in range(count):
        steps = ((0, "address resolved (0)"), (0.0002, "route resolved (2)"),
                 (0.09 if n == slow else 0.001, "established (9)"))
        lines += [(10 + n / 10 + after, f"nvme nvme3: {what}: status 0 id {n + 1:016x}") for after, what in steps]
    return stamped(*lines)


def hung(comm, offset):
    return stamped(*((5, line) for line in (
        f"INFO: task {comm}:7 blocked for more than 120 seconds.", "Call Trace:", " schedule+0x5a/0xc0",
        " ? stale+0x1/0x2", f" acme_wait.isra.0+{offset}/0x90 [acme]")))


class Show(Case):
    def test_a_saved_model_gives_the_same_and_tables_fit(self):
        for subject, log in SUBJECTS.items():
            saved = self.folder / f"{subject}.db"
            run("scan", "--db", saved, log)
            for form in [("-f", "table"), ("-f", "csv"), ("-f", "json")] + [("--raw",)] * (subject == "stacks"):
                direct = run("show", subject, *form, log).stdout
                self.assertGreater(len(direct.splitlines()), 3)
                self.assertEqual(run("show", subject, *form, "--db", saved).stdout, direct)
            self.assertLessEqual(max(map(len, run("show", subject, log).stdout.splitlines())), 100)

    def test_nothing_to_show_is_said(self):
        for subject in SUBJECTS:
            self.assertIn("to show", run("show", subject, stdin="hello\n").stdout)
            done = run("show", subject, "-f", "json", stdin="hello\n")
            self.assertEqual((done.returncode, done.stdout), (0, "[]\n"))
            self.assertIn("to show", done.stderr)

    def test_misuse(self):
        self.assert_refused(run("show"), "connections")
        self.assert_refused(run("show", "stack", NFSD), "did you mean 'stacks'")
        self.assert_refused(run("show", "timeline", "--raw", NFSD), "only to stacks")
        self.assert_refused(run("show", "stacks", "--raw", "-f", "csv", NFSD), "--format")

    def test_connections_have_both_ends_and_failed_attempts(self):
        found = rows("connections", RECOVERS)
        self.assertEqual([(row["active_id"], row["passive_id"], row["active_connect_us"]) for row in found],
                         query(RECOVERS, "SELECT id, peer_id, connect_us FROM endpoints WHERE side = 'active'"))
        self.assertEqual([row["outlier"] for row in found if row["active_state"] == "failed"], [1, 1])

    def test_only_a_disconnect_that_was_expected_is_marked(self):
        self.assertEqual({row["remarks"] for row in rows("connections", LAB / "nvme-cycles-p-6.12.log")
                          if "disconnect" in (row["remarks"] or "")}, set())
        self.assertEqual([row["remarks"] for row in rows("connections", LAB / "nvme-lost-disconnect-p-6.12.log")],
                         ["passive end logged no disconnect"] * 3)

    def test_a_long_table_keeps_its_outlier(self):
        log = queues(300, slow=280)
        table = run("show", "connections", stdin=log).stdout
        self.assertRegex(table, r"(?m)^! +841 .*\n.*slow to connect: 90 times the median")
        self.assertIn("99 rows are left out", table)
        self.assertEqual(run("show", "connections", "--all", stdin=log).stdout.count("established"), 300)
        self.assertEqual(len(rows("connections", stdin=log)), 300)

    def test_stacks_fold(self):
        self.assertEqual([(row["reports"], row["task_count"], row["wait_site"]) for row in rows("stacks", NFSD)][0],
                         (6, 2, "svc_rdma_process_read_list"))

    def test_raw_stacks_keep_their_own_offsets(self):
        log = hung("dd", "0x11") + hung("cp", "0x22") + hung("mv", "0x22")
        self.assertEqual(len(rows("stacks", stdin=log)), 1)
        raw = run("show", "stacks", "--raw", stdin=log).stdout
        for offset in ("0x11", "0x22"):
            self.assertEqual(raw.count(f" ? stale+0x1/0x2\n acme_wait.isra.0+{offset}/0x90 [acme]\n"), 1)

    def test_log_text_stays_text(self):
        done = run("show", "stacks", "-f", "csv", stdin=hung("=1+2", "0x1"))
        self.assertEqual(next(csv.DictReader(io.StringIO(done.stdout)))["tasks"], "'=1+2:7")
        log = self.write("a\x1b[2J.log", hung("dd", "0x1"))
        for args in (["stacks"], ["stacks", "--raw"], ["timeline"]):
            self.assertIn("a\\x1b[2J", run("show", *args, log, NFSD).stdout)

    def test_registers_hide_zeros_but_not_a_change_to_zero(self):
        args = ("registers", "--rules", self.write("acme.yaml", ACME))
        log = stamped((1, "acme read 0x20: 0x80000005"), (2, "acme read 0x20: 0x5"))
        self.assertEqual([(row["field"], row["value"], row["previous"], row["changed"])
                          for row in rows(*args, stdin=log) if row["line"] == 2],
                         [(None, 5, 0x80000005, 1), ("ERROR_STALL", 0, 1, 1), ("ERROR_RING", 5, 5, 0)])
        self.assertEqual(len(rows(*args, "--all", stdin=log)), 8)
        self.assertRegex(run("show", *args, stdin=log).stdout, r"(?m)^\* .*STALL +0 +was 1$")

    def test_timeline_has_bursts_and_recoveries(self):
        found = rows("timeline", RECOVERS)
        self.assertEqual([row["count"] for row in found if row["kind"] == "queues-connected"], [3] * 4)
        self.assertEqual([(row["kind"], row["line"]) for row in found if row["text"] == "rxe0 went down"],
                         [("finding", 29), ("recovered", 61)])

    def test_a_rule_file_adds_a_step_to_the_timeline(self):
        text = r"""format: 1
events:
  - {name: acme.paused, match: '^acme (?<unit>\w+): paused$'}
display:
  controller_steps: {"%s": is paused}
  controller_fields: unit
"""
        log = stamped((5, "acme u7: paused"))
        found = rows("timeline", "--rules", self.write("good.yaml", text % "acme.*"), stdin=log)
        self.assertEqual([(row["kind"], row["subject"], row["text"]) for row in found],
                         [("controller", "u7", "controller u7 is paused")])
        self.assert_refused(run("show", "timeline", "--rules", self.write("bad.yaml", text % "acme's"), stdin=log),
                            "bad.yaml:5", "event's name")

    def test_timeline_puts_a_target_on_its_hosts_clock(self):
        lines = [line for line in (LAB / "nvme-lost-disconnect-p-6.12.log").read_text().splitlines() if "nvme" in line]
        host = self.write("host.log", "".join(f"{line}\n" for line in lines if "nvmet" not in line))
        parts = (line[1:].split("] ", 1) for line in lines if "nvmet" in line)
        target = self.write("target.log", stamped(*((float(at) + 1000, text) for at, text in parts)))
        found = rows("timeline", host, target)
        self.assertEqual({(row["clock"], row["host"]) for row in found}, {(1, "host"), (1, "target")})
        self.assertLess(found[-1]["clock_us"] - found[0]["clock_us"], 20_000_000)

    def test_timeline_orders_by_date_or_says_that_it_cannot(self):
        def dated(host, *seconds):
            return self.write(f"{host}.log", "".join(
                f"2031-03-04T05:06:{at}+0000 {host} kernel: nvme nvme0: resetting controller\n" for at in seconds))
        found = rows("timeline", dated("ash", 10, 30), dated("elm", 20))
        self.assertEqual([row["host"] for row in found if row["kind"] == "controller"], ["ash", "elm", "ash"])
        self.assertIn("cannot be compared", run("show", "timeline", NFSD, RECOVERS).stdout)
