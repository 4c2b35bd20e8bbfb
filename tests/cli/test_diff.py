"""rdmatriage diff"""
import json
import re
import shlex
import shutil
import sqlite3

from support import FIXTURES, Case, run, stamped
from test_docs import blocks

LAB = FIXTURES / "lab"
RULES = """format: 1
rules:
  - id: %s
    severity: %s
    match: '^acme (?<dev>\\S+): stalled'
    title: a ring stalled
    subject: '{dev}'
    %s
"""


def session(start=50.0, salt=1, name="nvme0", queues=4, slow=None, lost=(), quiet_host=(), reject=None):
    """A loopback controller's life. `slow` maps a queue to how long each step of its connect takes."""
    lines, now = [], start

    def say(message, after=0.0002):
        nonlocal now
        now += after
        lines.append((now, message))

    def host(qid, event, status=0):
        return f"nvme nvme{name[4:]}: {event}: status {status} id {salt * 0xa1b2c3 + qid:016x}"

    def target(qid, event):
        return f"nvmet_rdma: {event}: status 0 id {salt * 0xfedcba + qid:016x}"

    for qid in range(queues + 1):
        step = (slow or {}).get(qid, 0.0002)
        say(host(qid, "address resolved (0)"))
        say(host(qid, "route resolved  (2)"), step)
        if qid == reject:
            say(host(qid, "rejected (8)", 28))
            return stamped(*lines)
        say(target(qid, "connect request (4)"), step)
        say(host(qid, "established (9)"), step)
        say(target(qid, "established (9)"))
        if not qid:
            say(f"nvmet: creating nvm controller {salt} for subsystem pool for NQN nqn.2026-01.test:h{salt}.")
            say(f"nvme {name}: creating {queues} I/O queues.")
    say(f'nvme {name}: new ctrl: NQN "pool", addr 192.0.2.{salt}:4420')
    say(f'nvme {name}: Removing ctrl: NQN "pool"', 2)
    for qid in [*range(1, queues + 1), 0]:
        if qid not in lost:
            say(target(qid, "disconnected (10)"))
        if qid not in quiet_host:
            say(host(qid, "disconnected (10)"))
    say("usb 1-1: new device", 30)
    return stamped(*lines)


class Diff(Case):
    def diff(self, good, bad, *args, status=0):
        paths = [self.write(name, log) if isinstance(log, str) else log
                 for name, log in (("good.log", good), ("bad.log", bad))]
        self.text = run("diff", *args, *paths).stdout
        done = run("diff", "--format", "json", *args, *paths)
        self.assertEqual((done.returncode, done.stderr), (status, ""), self.text)
        report = json.loads(done.stdout)
        self.assertEqual(self.text.splitlines()[0], report["answer"])
        return report

    def saved(self, name, log, *args):
        path = self.folder / name
        self.assertEqual(run("scan", "--db", path, *args, "-", stdin=log).returncode, 0)
        return path

    def rules(self, name="acme.stall", severity="error", more=""):
        return "--rules", self.write("acme.yaml", RULES % (name, severity, more))

    def test_other_ids_names_and_times_are_no_difference(self):
        self.diff(session(), session(start=9000.5, salt=77, name="nvme3"))
        self.assertRegex(self.text, r"\A.*no differences found.*\n\Z")

    def test_a_lost_disconnect_names_its_queue(self):
        report = self.diff(session(), session(salt=5, lost=[3]), status=1)
        self.assertEqual([f["rule"] for f in report["new"]], ["cm.unpaired-disconnect"])
        self.assertIn("queue 3", report["answer"])
        (departure,) = report["departures"]
        self.assertEqual((departure["qids"], departure["side"], departure["step"], departure["good"]["next"]),
                         ([3], "passive", 3, "disconnected"))
        report = self.diff(session(lost=[3]), session())
        self.assertEqual([f["rule"] for f in report["gone"]], ["cm.unpaired-disconnect"])

    def test_the_starter_need_not_log_its_disconnect(self):
        for good, bad in ((session(), session(quiet_host=[0, 2])), (session(quiet_host=[1]), session())):
            self.assertEqual(self.diff(good, bad)["departures"], [])

    def test_the_side_that_missed_the_disconnect_is_the_one_that_departs(self):
        report = self.diff(LAB / "nvme-clean-p-6.1.log", LAB / "nvme-lost-disconnect-p-6.12.log", status=1)
        self.assertEqual([(d["side"], d["qids"]) for d in report["departures"]], [("passive", [0, 1, 2])])

    def test_a_reject_departs_first_and_later_queues_are_missing(self):
        departures = self.diff(session(), session(reject=0), status=1)["departures"]
        self.assertEqual([(d["qids"], d["step"]) for d in departures], [([0], 3), ([1, 2, 3, 4], None)])
        self.assertEqual(departures[0]["bad"]["next"], "rejected (8), status 28")
        self.assertIsNone(departures[1]["bad"])

    def test_controllers_are_matched_by_order(self):
        good = session(queues=2) + session(start=100, salt=2)
        bad = session(queues=2, name="nvme4") + session(start=100, salt=2, name="nvme1", lost=[4])
        departures = self.diff(good, bad, status=1)["departures"]
        self.assertEqual([(d["controller"], d["qids"]) for d in departures], [("nvme1", [4])])

    def test_a_run_without_cm_lines_is_not_said_to_lack_connections(self):
        report = self.diff(session(), re.sub(r".* id \w+\n", "", session()))
        self.assertEqual(report["departures"], [])
        self.assertIn("Only GOOD logs the active side", self.text)

    def test_connect_times(self):
        everywhere = dict.fromkeys(range(5), 0.002)
        for slow, moved in (({2: 0.0009}, []), ({2: 0.1}, [[2]]), (everywhere, [[0, 1, 2, 3, 4]]),
                            ({**everywhere, 1: 0.5}, [[0, 1, 2, 3, 4], [1]])):
            times = self.diff(session(), session(slow=slow))["connect_times"]
            self.assertEqual([time["qids"] for time in times], moved)
        self.assertEqual((times[0]["good"]["connect_us"], times[0]["bad"]["connect_us"]), (600, 6000))

    def test_a_known_fault_that_spreads_is_told_but_is_not_new(self):
        once = stamped((1, "acme a: stalled"))
        self.assertEqual(self.diff(once, once * 2, *self.rules())["worse"], [])
        self.assertEqual(self.diff(once, once * 9, *self.rules())["worse"][0]["count"], 9)
        report = self.diff(once, once + stamped((2, "acme b: stalled")), *self.rules())
        self.assertEqual(report["worse"][0]["new_subjects"], ["b"])

    def test_info_does_not_fail_and_excuses_nothing(self):
        log = stamped((1, "acme a: stalled"))
        self.assertEqual(len(self.diff("", log, *self.rules(severity="info"))["new"]), 1)
        good = self.saved("good.db", log, *self.rules(severity="info"))
        self.assertEqual(self.diff(good, log, *self.rules(), status=1)["new"][0]["good_severity"], "info")

    def test_a_renamed_rule_answers_to_its_former_fingerprint(self):
        log = stamped((1, "acme a: stalled"))
        old = self.saved("old.db", log, *self.rules())
        self.diff(old, log, *self.rules("acme.ring"), status=1)
        for pair in ((old, log), (log, old)):
            report = self.diff(*pair, *self.rules("acme.ring", more="formerly: acme.stall"))
            self.assertEqual((report["new"], report["gone"]), ([], []))

    def test_settings_differ_and_addresses_and_counters_do_not(self):
        def log(conf, base):
            return (f"[Register] RN_RDMA_QCSR_QPCONFi=0x60300, qpid=2, value={conf}\n"
                    f"[Register] RN_RDMA_QCSR_SQBAi=0x60310, qpid=2, value={base}\n"
                    f"[Register] RN_RDMA_GCSR_INSRRPKTCNT=0x60100, value={base}\n")

        (change,) = self.diff(log("0x431", "0x7000"), log("0x231", "0x9000"))["registers"]
        self.assertEqual((change["name"], change["queue"], change["good"], change["bad"], change["fields"]),
                         ("QPCONF", 2, ["0x431"], ["0x231"], ["PMTU 0x4 -> 0x2"]))

    def test_messages_that_no_rule_knows(self):
        good = stamped((1, "zork eth0: peer 02:11:22:33:44:55 fe80::1 at 000000001a2b3c4d slot [ 7] rc 0"))
        bad = stamped((1, "zork:zork_up: zork eth12: peer fe:ab:cd:ef:aa:0b fe80::ab:face at (____ptrval____) slot [123] rc 4"),
                      (2, "zork: key ab cd 0f ff \x07"), (3, "zork: key 11 22 33 \x07"),
                      (4, " ? zork_poll+0x1a/0x40 [zork]"))
        (message,) = self.diff(good, bad)["messages"]
        self.assertEqual((message["shape"][:12], message["count"], message["line"]), ("zork: key # ", 2, 2))
        self.assertNotIn("\x07", self.text)

    def test_new_shapes_are_bounded(self):
        words = ("".join("ghijklmnop"[int(digit)] for digit in str(n)) for n in range(10_050))
        report = self.diff(stamped((1, "zork")), stamped(*((1, f"zork {word}") for word in words)))
        self.assertEqual(len(report["messages"]), 10_000)
        self.assertIn("first 10000 new shapes", self.text)
        self.assertLess(len(self.text.splitlines()), 30)

    def test_a_database_gives_the_same_answer_and_no_false_novelty(self):
        good, bad = (LAB / "nvme-clean-p-6.1.log").read_text(), (LAB / "nvme-lost-disconnect-p-6.12.log").read_text()
        good_db, bad_db = self.saved("good.db", good), self.saved("bad.db", bad)
        self.assertEqual(self.diff(good_db, good + stamped((9999, "zork: hello")))["messages"], [])
        self.assertIn("only the messages that its rules know", self.text)
        reports = [self.diff(*pair, status=1) for pair in ((good, bad), (good_db, bad), (good, bad_db), (good_db, bad_db))]
        for report in reports:
            self.assertEqual([f["fingerprint"] for f in report["new"]], [f["fingerprint"] for f in reports[0]["new"]])
            self.assertEqual([d["qids"] for d in report["departures"]], [d["qids"] for d in reports[0]["departures"]])
            self.assertIn("keep-alive timer (# seconds) expired", str(report["messages"]))

    def test_two_machines_are_joined_as_in_scan(self):
        for name, log in (("good", session()), ("bad", session(lost=[3]))):
            for side, word in (("host", "] nvme "), ("target", "] nvmet")):
                self.write(f"{name}/{side}.log", "".join(
                    line for line in log.splitlines(True) if word in line or "usb" in line))
        self.assertIn("queue 3", self.diff(self.folder / "good", self.folder / "bad", status=1)["answer"])

    def test_no_capture_differs_from_itself(self):
        for log in [*sorted(LAB.glob("*.log"))[::6], *(FIXTURES / "made-up").glob("*.log")]:
            done = run("diff", log, "-", stdin=log.read_bytes())
            self.assertIn("no differences found", done.stdout, log)

    def test_trouble(self):
        log, db = self.write("a.log", session()), self.saved("a.db", session())
        self.assert_refused(run("diff", log), "GOOD and BAD")
        self.assert_refused(run("diff", log, self.folder / "absent.log"), "absent.log")
        self.assert_refused(run("diff", "-", "-"), "only once")
        self.assert_refused(run("diff", "--host", "a", db, db), "applies to logs")
        connection = sqlite3.connect(db)
        connection.execute("PRAGMA user_version = 99")
        connection.close()
        self.assert_refused(run("diff", log, db), "newer release")

    def test_the_page_works_as_taught(self):
        shutil.copy(LAB / "nvme-clean-p-6.1.log", self.folder / "good.log")
        shutil.copy(LAB / "nvme-no-listener-p-6.12.log", self.folder / "bad.log")
        statuses = [run(*shlex.split(command)[1:], cwd=self.folder).returncode
                    for command in blocks("reference/diff.md", "sh")[0].splitlines()]
        self.assertEqual(statuses, [1, 0, 1])
