"""CM lifecycles, on lab captures and on a made-up log of one controller with 33 queues."""
import json
import random
import re
import unittest

from support import FIXTURES, Case, cause_of, findings, query, rules_of, run, scan, sweep

LAB = FIXTURES / "lab"
QUEUES = 33
CLOSE_ORDER = [*range(1, QUEUES), 0]
UNPAIRED, UNCONFIRMED = "cm.unpaired-disconnect", "cm.disconnect-unconfirmed"
WORDS = {0: "address resolved", 2: "route resolved ", 4: "connect request", 9: "established",
         10: "disconnected"}
REMOVING = 'nvme nvme5: Removing ctrl: NQN "nqn.2025-03.org.example:scratch"'
UNRELATED = "loop4: detected capacity change from 0 to 8192"
PAIRS = """SELECT c.qid, a.cm_id, p.cm_id FROM connections c JOIN endpoints a ON a.id = c.active_id
           JOIN endpoints p ON p.id = c.passive_id ORDER BY c.qid"""


def host_id(qid):
    return f"{0xa1100000 + qid:016x}"


def target_id(qid):
    return f"{0xb2200000 + qid:016x}"


def host(event, qid, ctrl="nvme5"):
    return f"nvme {ctrl}: {WORDS[event]} ({event}): status 0 id {host_id(qid)}"


def target(event, qid):
    return f"nvmet_rdma: {WORDS[event]} ({event}): status 0 id {target_id(qid)}"


def target_closes(qid):
    return f"nvmet_rdma: cm_id= {target_id(qid)} queue->state= 1"


def connect():
    lines = [host(0, 0), host(2, 0), target(4, 0), host(9, 0), target(9, 0),
             "nvmet: creating nvm controller 7 for subsystem scratch for NQN nqn.2025-03.org.example:h.",
             f"nvme nvme5: creating {QUEUES - 1} I/O queues."]
    for qid in range(1, QUEUES):
        # The target's event 9 comes after the host has begun the next queue.
        lines += [host(0, qid), *[target(9, qid - 1)] * (qid > 1), host(2, qid), target(4, qid),
                  host(9, qid)]
    return [*lines, f"nvme nvme5: mapped {QUEUES - 1}/0/0 default/read/poll queues.",
            target(9, QUEUES - 1),
            'nvme nvme5: new ctrl: NQN "nqn.2025-03.org.example:scratch", addr 198.51.100.7:4420']


def disconnect():
    """The target runs a queue ahead, so that the nearest line is not the peer's."""
    lines = [REMOVING, target(10, 1), target_closes(1)]
    for qid, ahead in zip(CLOSE_ORDER, CLOSE_ORDER[1:]):
        lines += [target(10, ahead), target_closes(ahead), host(10, qid)]
    return [*lines, host(10, 0), "nvmet: ctrl 7 stop keep-alive"]


HEALTHY = connect() + disconnect()


def without(*dropped, lines=HEALTHY):
    return [line for line in lines if line not in dropped]


def log(lines):
    """Lines 100 microseconds apart. A number among them is a pause in seconds."""
    text, now = "", 50.0
    for line in lines:
        if isinstance(line, str):
            text += f"[{now:12.6f}] {line}\n"
        now += 0.0001 if isinstance(line, str) else line
    return text


def boots(logs):
    """Many logs for one run of the program. No state crosses a reboot."""
    return "".join("[    0.000000] Linux version 6.12.0 (made@up) #1\n" + log(x) for x in logs)


def hidden(lines):
    return [re.sub(r"\b[0-9a-f]{16}\b", "(____ptrval____)", x) if isinstance(x, str) else x
            for x in lines]


class Healthy(unittest.TestCase):
    def test_it_has_no_finding(self):
        self.assertEqual(scan(log(HEALTHY))["findings"], [])

    def test_ends_are_paired_and_numbered(self):
        self.assertEqual(query(log(HEALTHY), PAIRS),
                         [(qid, host_id(qid), target_id(qid)) for qid in range(QUEUES)])
        self.assertEqual(
            query(log(HEALTHY), "SELECT side, controller, state, count(*) FROM endpoints GROUP BY 1, 2, 3"),
            [("active", "nvme5", "closed", QUEUES), ("passive", "7", "closed", QUEUES)])

    def test_each_event_is_stored_once(self):
        self.assertEqual(
            query(log(HEALTHY), "SELECT event, name, count(*) FROM cm_events GROUP BY 1"),
            [(0, "address resolved", 33), (2, "route resolved", 33), (4, "connect request", 33),
             (9, "established", 66), (10, "disconnected", 66)])

    def test_times(self):
        self.assertEqual(
            query(log(HEALTHY), "SELECT connect_us, teardown_us FROM endpoints WHERE qid = 1 ORDER BY id"),
            [(300, 500), (300, 100)])

    def test_a_log_without_times_still_shows_what_was_established(self):
        self.assertEqual(query("\n".join(HEALTHY), "SELECT sum(established), count(connect_us) FROM endpoints"),
                         [(66, 0)])

    def test_cut_after_any_line(self):
        self.assertEqual(rules_of(scan(boots(HEALTHY[:n] for n in range(len(HEALTHY))))), [])

    def test_started_at_any_line(self):
        for lines in HEALTHY, hidden(HEALTHY):
            text = boots([*lines[n:], 30, UNRELATED] for n in range(len(lines)))
            self.assertEqual(rules_of(scan(text)), [])

    def test_a_late_start_claims_no_wrong_qid(self):
        rows = query(boots(HEALTHY[n:] for n in range(len(HEALTHY))),
                     "SELECT DISTINCT cm_id, qid FROM endpoints WHERE qid IS NOT NULL")
        self.assertEqual([row for row in rows if row[0] not in (host_id(row[1]), target_id(row[1]))], [])

    def test_one_side_alone(self):
        for prefix, ident in ("nvme ", host_id), ("nvmet", target_id):
            text = log([*(x for x in HEALTHY if x.startswith(prefix)), 30, UNRELATED])
            self.assertEqual(rules_of(scan(text)), [])
            self.assertEqual(query(text, "SELECT qid, cm_id FROM endpoints"),
                             [(qid, ident(qid)) for qid in range(QUEUES)])

    def test_reused_ids_begin_new_lives(self):
        text = log(HEALTHY * 3)
        self.assertEqual(scan(text)["findings"], [])
        self.assertEqual(query(text, "SELECT count(*), count(passive_id) FROM connections"), [(99, 99)])

    def test_a_silent_reset(self):
        reset = without(REMOVING, lines=disconnect()) + connect()[:-1]
        self.assertEqual(rules_of(scan(log([*connect(), *reset, 30, *disconnect()]))), [])

    def test_a_slow_teardown_that_makes_progress(self):
        slow = [part for line in disconnect() for part in (line, 0.2)]
        self.assertEqual(rules_of(scan(log(connect() + slow))), [])

    def test_ids_that_are_hashed_only_later(self):
        text = log([*hidden(connect()), *disconnect(), 30, UNRELATED])
        self.assertEqual(rules_of(scan(text)), [])
        self.assertEqual(query(text, "SELECT count(*) FROM endpoints"), [(66,)])

    def test_a_connect_that_moves_on_has_not_stalled(self):
        for qid in 0, 9, QUEUES - 1:
            text = log([*without(host(9, qid), lines=connect()), 30, UNRELATED])
            self.assertEqual(rules_of(scan(text)), [])


class Pairing(unittest.TestCase):
    def test_two_senders_at_once_are_not_paired(self):
        lines = [host(0, 0), host(0, 1, "nvme6"), host(2, 0), host(2, 1, "nvme6"), target(4, 1),
                 target(4, 0), host(9, 0), host(9, 1, "nvme6")]
        self.assertEqual(query(log(lines), PAIRS), [])

    def test_a_second_request_undoes_the_pair(self):
        lines = [host(0, 0), host(2, 0), target(4, 8), target(4, 0), host(9, 0)]
        self.assertEqual(query(log(lines), "SELECT count(peer_id) FROM endpoints"), [(0,)])


class Disconnects(unittest.TestCase):
    def only(self, lines, at_least="warning"):
        found = findings(scan(log(lines)), at_least)
        self.assertEqual(len(found), 1, found)
        return found[0]

    def test_each_queue_that_the_target_misses(self):
        for qid in range(QUEUES):
            found = self.only(without(target(10, qid), target_closes(qid)), "info")
            self.assertEqual((found["rule"], found["fields"]["qid"], found["subject"]),
                             (UNPAIRED, qid, f"nvme5 queue {qid}"))

    def test_the_starter_may_miss_its_own(self):
        found = self.only(without(host(10, 5)), "info")
        self.assertEqual((found["rule"], found["severity"], found["fields"]["qid"]),
                         (UNCONFIRMED, "info", 5))

    def test_a_whole_controller_is_one_finding(self):
        found = self.only([*connect(), REMOVING, 11, UNRELATED], "info")
        self.assertEqual((found["rule"], found["subject"], found["fields"]["queues"]),
                         (UNPAIRED, "nvme5", QUEUES))
        self.assertNotIn("qid", found["fields"])

    def test_what_makes_it_due(self):
        for why, then in (("silence", [11, UNRELATED]), ("reused", [host(0, 0)]),
                          ("ended", [2, target_closes(0)]), ("ended", ["nvmet: ctrl 7 stop keep-alive"])):
            self.assertEqual(self.only([*connect(), REMOVING, *then])["fields"]["why"], why)

    def test_what_does_not(self):
        crossing = [target_closes(qid) for qid in range(QUEUES)]
        for then in [9, UNRELATED], ["nvmet: ctrl 8 stop keep-alive"], [*crossing, 30, UNRELATED]:
            self.assertEqual(rules_of(scan(log([*connect(), REMOVING, *then]))), [])

    def test_nothing_is_concluded_across_lost_lines(self):
        lines = [*connect(), REMOVING, "** 90 printk messages dropped **", 11, UNRELATED]
        self.assertEqual(rules_of(scan(log(lines))), [])

    def test_hidden_ids_give_no_qid(self):
        found = self.only(hidden(without(target(10, 17), target_closes(17))))
        self.assertEqual((found["rule"], found["subject"]), (UNPAIRED, "nvme5"))

    def test_the_host_misses_the_close_of_the_target(self):
        found = self.only([*connect(), target_closes(3), 11, UNRELATED])
        self.assertEqual((found["rule"], found["fields"]["side"], found["fields"]["qid"]),
                         (UNPAIRED, "active", 3))

    def test_an_id_that_was_never_established(self):
        found = self.only([*connect(), REMOVING, host(10, 77)])
        self.assertEqual((found["rule"], found["fields"]["why"]), (UNPAIRED, "never-established"))

    def test_a_disconnect_that_comes_late(self):
        lines = [*without(target(10, 4), target_closes(4))[:-1], 11, target(10, 4)]
        self.assertEqual(self.only(lines)["outcome"], "recovered")


class Lab(unittest.TestCase):
    def test_counts_equal_the_labels(self):
        sql = """SELECT total(established AND side = 'active'), total(established AND side = 'passive'),
                        total(disconnected AND side = 'active'), total(disconnected AND side = 'passive')
                 FROM endpoints WHERE transport = 'nvme'"""
        keys = ["host_connections", "target_connections", "host_disconnected_events",
                "target_disconnected_events"]
        checked = 0
        for path in sorted(LAB.glob("*nvme*.log")):
            facts = json.loads(path.with_suffix(".json").read_text())["facts"]
            if all(key in facts for key in keys):
                with self.subTest(path.name):
                    self.assertEqual([int(float(n)) for n in query(path, sql)[0]],
                                     [facts[key] for key in keys])
                checked += 1
        self.assertGreater(checked, 20)

    def test_only_a_lost_disconnect_is_unpaired(self):
        for path in sorted(LAB.glob("*nvme*.log")):
            with self.subTest(path.name):
                self.assertEqual(rules_of(scan(path)).count(UNPAIRED), "lost-disconnect" in path.name)

    def test_healthy_captures_cut_or_started_anywhere(self):
        for name in "reset-p-6.12", "two-controllers-pmf-6.12", "clean-ptrval-p-6.12":
            lines = (LAB / f"nvme-{name}.log").read_text().splitlines(keepends=True)
            parts = [part for n in range(len(lines)) for part in (lines[:n], lines[n:])]
            text = "".join(boots([[]]) + "".join(part) for part in parts)
            self.assertEqual(rules_of(scan(text)), [], name)

    def test_causes(self):
        for name, rule, line in (("lost-disconnect-p-6.12", UNPAIRED, 29),
                                 ("connect-stalls-pmf-6.12", "cm.connect-stalled", 459),
                                 ("connect-blackhole-p-6.12", "cm.peer-unreachable", 6),
                                 ("no-listener-p-6.12", "cm.connect-rejected", 7),
                                 ("port-removed-p-6.12", "cm.unexpected-disconnect", 35)):
            with self.subTest(name):
                report = scan(LAB / f"nvme-{name}.log")
                self.assertEqual((cause_of(report)["rule"], cause_of(report)["line"]), (rule, line))
                self.assertEqual(len(report["incidents"]), 1)

    def test_a_lost_disconnect_quotes_the_expiry(self):
        cause = cause_of(scan(LAB / "nvme-lost-disconnect-p-6.12.log"))
        self.assertEqual([line["line"] for line in cause["evidence"]], [29, 30])

    def test_controllers_are_followed_with_debug_lines_off(self):
        lines = (LAB / "nvme-drop-ctrl-loss-6.12.log").read_text().splitlines(keepends=True)
        sql = "SELECT name, state, reconnect_attempts FROM controllers WHERE side = 'active'"
        for count, state, attempts in ((7, "connected", 0), (9, "recovering", 0),
                                       (12, "reconnecting", 1), (len(lines), "removed", 2)):
            self.assertEqual(query("".join(lines[:count]), sql), [("nvme0", state, attempts)])

    def test_a_reconnect_is_the_same_controller(self):
        self.assertEqual(query(LAB / "nvme-port-removed-p-6.12.log",
                               "SELECT state, reconnects FROM controllers WHERE side = 'active'"),
                         [("removed", 1)])

    def test_smb_direct_events_are_read_by_name(self):
        text = "".join(f"CIFS: VFS: smbd_conn_upcall:1 event={WORDS[n]} status=0\n" for n in (0, 2, 9, 10))
        self.assertEqual(query(text, "SELECT event FROM cm_events ORDER BY line"), [(0,), (2,), (9,), (10,)])

    def test_smb_direct_falls_back_to_port_445(self):
        path = LAB / "smbd-umount-warning-p-6.12.log"
        self.assertEqual(query(path, "SELECT transport, state, phase FROM endpoints"),
                         [("smbd", "failed", "connecting"), ("smbd", "closed", "rdma session destroyed")])
        self.assertEqual([rule for rule in rules_of(scan(path), "info") if rule.startswith("cm.")], [])


class Limits(unittest.TestCase):
    @sweep
    def test_ends_that_never_close_are_capped_and_all_stored(self):
        text = "".join(target(4, n) + "\n" for n in range(100_100))
        self.assertEqual(query(text, "SELECT count(*) FROM endpoints"), [(100_100,)])
        self.assertIn("open at once", " ".join(scan(text)["notes"]))

    def test_any_order_of_lines_keeps_the_model_whole(self):
        rng = random.Random(7)
        others = ["nvme nvme5: starting error recovery", "nvme nvme5: Reconnecting in 1 seconds...",
                  "nvme nvme5: resetting controller", "nvme nvme5: failed to connect queue: 1 ret=-5",
                  "nvmet: ctrl 7 keep-alive timer (5 seconds) expired!", "** 9 printk messages dropped **",
                  REMOVING, 2, 11, *(x for x in HEALTHY if " id " not in x and "cm_id" not in x),
                  *(f"CIFS: VFS: smbd_conn_upcall:1 event={n} status=0" for n in (0, 2, 8, 9, 10, 15)),
                  *(f"CIFS: VFS: smbd_destroy:1 {x}" for x in ("destroying rdma session", "destroying qp",
                    "rdma session destroyed", "reconnecting rdma session"))]
        lines = []
        for _ in range(4000):
            start = rng.choice([0, rng.randrange(len(HEALTHY))])
            part = HEALTHY[start:start + rng.randrange(20)] + rng.sample(others, rng.randrange(3))
            if rng.random() < 0.2:
                part = [x.replace("(9)", f"({rng.randrange(16)})").replace("nvme5", "nvme6")
                        for x in part if isinstance(x, str)]
            lines += hidden(part) if rng.random() < 0.2 else part
        events = sum(bool(re.search(r"\): status| event=", str(line))) for line in lines)
        self.assertEqual(query(log(lines), """
            SELECT (SELECT count(*) FROM cm_events JOIN endpoints e ON e.id = endpoint_id) AS events,
                   (SELECT count(*) FROM endpoints a JOIN endpoints b ON b.id = a.peer_id
                    WHERE b.peer_id IS NOT a.id OR a.side = b.side) AS lopsided"""), [(events, 0)])


class OwnTransport(Case):
    RULES = """format: 1
transports:
  acme: {label: Acme, timeout: 2s}
events:
  - name: acme.cm
    match: '^acme link: (?<what>route known|link is up)$'
    fields: {event: "{what == 'route known' ? 2 : 9}"}
    cm: {transport: acme, side: active, do: event}
"""

    def test_a_transport_is_only_data(self):
        rules = self.write("acme.yaml", self.RULES)
        text = log(["acme link: route known", "acme link: link is up", "acme link: route known", 3,
                    UNRELATED])
        self.assertEqual(query(text, "SELECT transport_label, state FROM endpoints", "--rules", rules),
                         [("Acme", "established"), ("Acme", "connecting")])
        self.assertEqual(rules_of(scan(text, "--rules", rules)), ["cm.connect-stalled"])

    def test_bad_roles_are_refused(self):
        for old, new, words in (("transport: acme", "transport: acne", "no transport is named 'acne'"),
                                ("do: event", "do: expired", "only the passive side"),
                                ("do: event", "do: evnt", "acme.yaml:8:")):
            rules = self.write("acme.yaml", self.RULES.replace(old, new))
            self.assert_refused(run("scan", "--rules", rules, "-"), words)


class ManyHosts(unittest.TestCase):
    """Hosts that have gone quiet forget their ends once others hold too many."""

    @staticmethod
    def of(name, lines):
        return "".join(f"Mar  3 09:00:00 {name} kernel: {line}" for line in log(lines).splitlines(True))

    def others(self, *events):
        lines = [target(event, qid) for qid in range(1000) for event in events]
        return "".join(self.of(f"n{number}", lines) for number in range(68 if len(events) == 1 else 20))

    def test_the_end_of_a_quiet_log_is_still_judged(self):
        first = self.of("first", [*without(host(10, 7)), 1, UNRELATED])
        alone = findings(scan(first), "info")
        self.assertEqual([finding["rule"] for finding in alone], [UNCONFIRMED])
        for others in (self.others(9), self.others(4, 10)):
            report = scan(first + others)
            self.assertEqual([finding["title"] for finding in findings(report, "info") if finding["host"] == "first"],
                             [alone[0]["title"]])
            self.assertNotIn("not followed", json.dumps(report["notes"]))

    def test_a_host_that_forgot_open_ends_says_so_if_it_goes_on(self):
        text = self.of("first", connect()) + self.others(9)
        self.assertEqual(query(text, "SELECT count(*) FROM endpoints WHERE state = 'established'"),
                         [(2 * QUEUES + 68000,)])
        report = scan(text + self.of("first", disconnect()))
        self.assertIn("not followed", json.dumps(report["notes"]))
        self.assertEqual(findings(report), [])
