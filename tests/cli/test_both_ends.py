"""A host's log and its target's, given as two files."""
import json
import re
import time

from support import FIXTURES, Case, cause_of, run, scan, sweep

LAB = FIXTURES / "lab"


def gist(report):
    found = {f["id"]: f for f in report["findings"]}
    return sorted((found[i["cause"]]["fingerprint"], i["outcome"], i["severity"],
                   sorted((found[n]["fingerprint"], found[n]["count"]) for n in i["findings"]
                          if found[n]["severity"] != "info")) for i in report["incidents"])


def dmesg(seconds, message):
    return f"[{seconds:12.6f}] {message}\n"


def syslog(host, ahead=0):
    def line(seconds, message):
        return f"{time.strftime('%b %e %H:%M:%S', time.gmtime(1_772_000_000 + seconds + ahead))} {host} kernel: {message}\n"
    return line


class BothEnds(Case):
    def split(self, name, host=dmesg, target=lambda seconds, text: dmesg(seconds + 1000, text)):
        lines = [(float(seconds), text) for seconds, text in
                 re.findall(r"(?m)^\[ *([\d.]+)\] (.*)", (LAB / name).read_text())]
        return (self.write("host.log", "".join(host(*each) for each in lines if "nvmet" not in each[1])),
                self.write("target.log", "".join(target(*each) for each in lines if "nvmet" in each[1])))

    def scan_both(self, *logs):
        return json.loads(run("scan", "--format", "json", *logs).stdout)

    def note_of(self, report):
        (note,) = [note for note in report["notes"] if "lined up" in note]
        return note

    @sweep
    def test_the_two_halves_give_the_incidents_of_the_whole(self):
        for log in sorted(LAB.glob("nvme-*.log")):
            with self.subTest(log=log.name):
                self.assertEqual(gist(self.scan_both(*self.split(log.name))), gist(scan(log)))

    @sweep
    def test_the_two_halves_count_each_unconfirmed_disconnect_once(self):
        def counts(report):
            return sorted((f["subject"], f["count"]) for f in report["findings"]
                          if f["rule"] == "cm.disconnect-unconfirmed")

        self.assertEqual(sum(count for _, count in counts(scan(LAB / "nvme-cycles-p-6.12.log"))), 19)
        for log in sorted(LAB.glob("nvme-*.log")):
            with self.subTest(log=log.name):
                self.assertEqual(counts(self.scan_both(*self.split(log.name))), counts(scan(log)))

    @sweep
    def test_no_step_asks_for_the_log_that_was_lined_up(self):
        def asking(report):
            return [step for f in report["findings"] for step in f["next"]
                    if re.search("(target|host|peer|other end)'s log", step) and not step.startswith("No rule finds")]

        asked_alone = []
        for log in sorted(LAB.glob("nvme-*.log")):
            host, target = self.split(log.name)
            asked_alone += asking(scan(host)) + asking(scan(target))
            report = self.scan_both(host, target)
            if any("were lined up" in note for note in report["notes"]):
                with self.subTest(log=log.name):
                    self.assertEqual(asking(report), [])
        self.assertTrue(asked_alone)

    def test_a_step_gives_the_moment_in_the_other_log_and_still_asks_for_a_third_machines(self):
        host, target = self.split("nvme-clean-p-6.1.log")
        host.write_text(host.read_text() + dmesg(500, "nvme nvme7: disconnected (10): status 0 id 00000000aaaa0001")
                        + dmesg(500.1, "nvme nvme7: starting error recovery")
                        + dmesg(900, "RDS/IB: send completion <10.0.0.1,10.0.0.9,0> had status 12 (transport retry counter "
                                     "exceeded), vendor err 0x81, disconnecting and reconnecting"))
        steps = {f["rule"]: " ".join(f["next"]) for f in self.scan_both(host, target)["findings"]}
        self.assertRegex(steps["cm.unexpected-disconnect"],
                         r"^No rule finds a cause in the target's log, where this moment is \[(1499\.9|1500\.0)\d+\]\.$")
        self.assertRegex(next(text for rule, text in steps.items() if rule.startswith("rds.")), "Read the .*'s log")

    def refused(self, asked, lacking):
        return self.scan_both(
            self.write("host.log", dmesg(49.6, f'nvme nvme0: Connect Invalid Data Parameter, subsysnqn "{asked}"')),
            self.write("target.log", dmesg(7000, f"nvmet: connect request for invalid subsystem {lacking}!")))

    def test_a_refusal_that_both_ends_name_is_one_incident_and_the_target_leads(self):
        report = self.refused("nqn.2024-01.com.example:vol9", "nqn.2024-01.com.example:vol9")
        self.assertEqual((len(report["incidents"]), cause_of(report)["rule"]), (1, "nvmet.subsystem-unknown"))
        self.assertIn("1 refused connect", self.note_of(report))

    def test_refusals_of_different_subsystems_stay_apart(self):
        report = self.refused("nqn.2024-01.com.example:vol9", "nqn.2024-01.com.example:vol7")
        self.assertEqual(len(report["incidents"]), 2)

    def test_a_refused_srp_login_is_one_incident_in_two_files(self):
        report = self.scan_both(
            self.write("host.log", dmesg(9, "scsi host0: ib_srp: SRP LOGIN REJECTED, reason 0x00010006")),
            self.write("target.log", dmesg(53.38, "ib_srpt Rejected login for initiator 192.0.2.2: ret = -13.")
                       + dmesg(53.4, "ib_srpt Rejecting login with reason 0x10006")))
        self.assertEqual((len(report["incidents"]), cause_of(report)["rule"]), (1, "srpt.no-acl"))

    def test_either_file_may_come_first_and_the_note_gives_the_offset(self):
        host, target = self.split("nvme-lost-disconnect-p-6.12.log")
        for logs in ((host, target), (target, host)):
            report = self.scan_both(*logs)
            self.assertEqual([i["title"] for i in report["incidents"]],
                             ["the target never saw the disconnect of 3 queues of nvme0"])
            self.assertRegex(self.note_of(report), r"3 queue connects .* within \d\.\d ms \(offset -(999\.99|1000\.00)\d s\)")

    def test_the_ends_are_paired_across_the_files(self):
        done = run("query", "--format", "json", "SELECT c.qid, a.host AS active, p.host AS passive FROM connections c"
                   " JOIN endpoints a ON a.id = active_id JOIN endpoints p ON p.id = passive_id ORDER BY 1",
                   *self.split("nvme-clean-p-6.1.log"))
        self.assertEqual(json.loads(done.stdout),
                         [{"qid": qid, "active": "host", "passive": "target"} for qid in range(3)])

    def test_a_clock_that_drifts_raises_nothing(self):
        logs = self.split("nvme-cycles-p-6.12.log", target=lambda s, text: dmesg(s * 1.00015 + 7, text))
        self.assertEqual(self.scan_both(*logs)["verdict"], "clean")

    def test_a_target_log_that_ends_early_owes_nothing(self):
        host, target = self.split("nvme-clean-p-6.1.log")
        text = target.read_text()
        target.write_text(text[:text.rindex("\n", 0, text.index("disconnected")) + 1])
        host.write_text(host.read_text() + dmesg(500, "much later"))
        self.assertEqual(self.scan_both(host, target)["verdict"], "clean")

    def test_dates_line_up_logs_that_share_no_connect(self):
        name = "nvme-link-down-long-6.12.log"
        host, target = self.split(name, syslog("n1"), syslog("n2"))
        host.write_text("".join(l for l in host.read_text().splitlines(True) if "I/O queues" not in l))
        report = self.scan_both(host, target)
        self.assertIn("dates alone", self.note_of(report))
        (incident,) = report["incidents"]
        found = {f["id"]: f for f in report["findings"]}
        across = [f for f in found.values() if f["follows"] and found[f["follows"]]["host"] != f["host"]]
        self.assertEqual({found[n]["host"] for n in incident["findings"]}, {"n1", "n2"})
        self.assertTrue(across and all(f["inferred"] for f in across))

    def test_connects_win_over_dates_that_are_wrong(self):
        def stamped(host, ahead):
            return lambda s, text: syslog(host, ahead)(s, dmesg(s + ahead, text).rstrip("\n"))
        report = self.scan_both(*self.split("nvme-lost-disconnect-p-6.12.log", stamped("n1", 0), stamped("n2", 300)))
        self.assertEqual(len(report["incidents"]), 1)
        self.assertRegex(self.note_of(report), r"though their dates are (299|300|301)\.\d s apart")

    def test_logs_with_nothing_in_common_are_read_alone(self):
        report = self.scan_both(*self.split("nvme-starts-connected-p-6.12.log"))
        self.assertIn("read alone", self.note_of(report))
        self.assertEqual(report["verdict"], "clean")

    def test_the_targets_own_trouble_is_not_blamed_on_the_host(self):
        host, target = self.split("nvme-link-down-recovers-p-6.12.log")
        last = float(re.findall(r"(?m)^\[ *([\d.]+)\]", target.read_text())[-1])
        target.write_text(target.read_text() + dmesg(last - 2, "INFO: task sync:7 blocked for more than 120 seconds."))
        self.assertEqual(len(self.scan_both(host, target)["incidents"]), 2)
