"""The gate on saved logs: statuses, tests, waivers, baselines and expected faults."""
import gzip
import lzma
import re

from gating import (CLEAN, FROZEN, HUNG_NFSD, QUIET, REFUSED, REJECTED, SLOW, GateCase, blktest, dmesg,
                    last_line, standings, verdicts)
from support import FIXTURES, findings, query, run, scan, stamped, sweep

LINK_DOWN = FIXTURES / "lab" / "nvme-link-down-long-6.12.log"
PORT_REMOVED = FIXTURES / "lab" / "nvme-port-removed-6.1.log"
BOOT = "Linux version 6.1.42-demo (build@example.com) (gcc 12.2.0) #3 SMP"
STACK = ["CPU: 1 PID: 90 Comm: demo Not tainted 6.1.0 #1", "Call Trace:",
         " nvme_rdma_free_queue+0x10/0x80 [nvme_rdma]",
         " nvme_rdma_error_recovery_work+0x10/0x80 [nvme_rdma]", "---[ end trace 0000000000000000 ]---"]
OOPS = ["BUG: kernel NULL pointer dereference, address: 0000000000000008", "Oops: 0002 [#1] SMP", *STACK]
WARNING = ["WARNING: CPU: 1 PID: 90 at drivers/nvme/host/rdma.c:77 nvme_rdma_free_queue+0x10/0x80 [nvme_rdma]",
           *STACK]
PANIC = ["Kernel panic - not syncing: stack-protector: Kernel stack is corrupted in: nvme_rdma_free_queue", *STACK]
KASAN = ["BUG: KASAN: use-after-free in nvme_rdma_free_queue+0x10/0x80 [nvme_rdma]", *STACK]


def fault_test(report):
    (finding,) = findings(report, "error")
    return finding["test"]


class Statuses(GateCase):
    def test_the_last_line_is_the_verdict_and_its_reason(self):
        self.assertRegex(last_line(self.gate(0, CLEAN)), r"^PASS: nothing at error or worse in \d+ lines$")
        self.assertRegex(last_line(self.gate(1, HUNG_NFSD)), "^FAIL: 3 findings .* NFS server threads")

    def test_words_that_trip_a_grep_pass(self):
        self.gate(0, dmesg("acme 0000:3b:00.0: DEBUG: ring 4 started", "ODEBUG: selftest passed"))

    def test_the_threshold(self):
        logs = [dmesg(QUIET), dmesg(SLOW), REFUSED, HUNG_NFSD]
        for severity, statuses in [("warning", "0111"), ("error", "0011"), ("critical", "0001")]:
            for log, status in zip(logs, statuses):
                self.gate(int(status), log, "--fail-on", severity)
        self.assertEqual(list(standings(self.judged(0, dmesg(SLOW))).values()), ["below"])
        self.assert_refused(run("gate", "--fail-on", "fatal", CLEAN), "fatal", "critical")

    def test_what_cannot_be_read_is_not_judged(self):
        for args in (["absent.log"], ["--waivers", "absent.yaml", CLEAN], ["--baseline", "absent.json", CLEAN],
                     ["--rules", "absent.yaml", CLEAN]):
            done = run("gate", *args, cwd=self.folder)
            self.assert_refused(done, "absent.")
            self.assertEqual(done.stdout, "")
        rules = self.write("bad.yaml", "format: 1\nrules: [{id: acme.x}]\n")
        self.assert_refused(run("gate", "--rules", rules, CLEAN), "bad.yaml:2:")

    def test_a_damaged_log_is_incomplete_whatever_it_holds(self):
        for log in (CLEAN, HUNG_NFSD):
            cut = self.write("cut.log.gz", gzip.compress(log.read_bytes())[:-30])
            self.assertRegex(last_line(self.gate(2, cut)), "^INCOMPLETE: ")

    def test_min_lines(self):
        self.gate(0, "", "--min-lines", 0)
        self.gate(2, "", "--min-lines", 1)
        self.gate(0, dmesg(QUIET, QUIET), "--min-lines", 2)
        self.assertEqual(last_line(self.gate(2, dmesg(QUIET, QUIET), "--min-lines", 3)),
                         "INCOMPLETE: the log has 2 lines, fewer than the 3 required")
        self.assertIn("1 finding", last_line(self.gate(2, dmesg(REJECTED), "--min-lines", 3)))
        for bad in ("-1", "many"):
            self.assert_refused(run("gate", "--min-lines", bad, CLEAN), "--min-lines")

    def test_strict(self):
        self.gate(0, CLEAN, "--strict")
        for log, words in [(f"6,10,1000,-;{QUIET}\n6,15,2000,-;{QUIET}\n", "4 lines lost"),
                           (dmesg(QUIET, "** 7 printk messages dropped **", QUIET), "7 lines lost"),
                           (dmesg(QUIET, "long " * 20000), "1 line not read whole")]:
            with self.subTest(words):
                self.gate(0, log)
                self.assertIn(words, last_line(self.gate(2, log, "--strict")))

    def test_every_reason_is_shown_when_the_last_line_cannot_hold_them(self):
        rules = ["nvme.connect-rejected", "nvme.connection-lost", "nvmet.keep-alive-expired", "port.down"]
        done = self.gate(1, CLEAN, *(f"--expect={rule}" for rule in rules))
        for rule in rules:
            self.assertIn(f"{rule} was expected and did not fire", done.stdout)
        self.assertRegex(last_line(done), "^FAIL: ")


class Tests(GateCase):
    def test_each_harness(self):
        for marker, name in [
                (blktest("nvme/004"), "nvme/004"),
                ("run fstests generic/013 at 2031-05-06 07:08:09", "generic/013"),
                ("kselftest: Running tests in drivers/net", "drivers/net"),
                ("# selftests: net/rds: run.sh", "net/rds:run.sh"),
                ("LTP: starting fork01", "fork01"),
                ("LTP: starting fork02 (fork02 -i 3)", "fork02"),
                ("kirk[812]: starting test fork03 (fork03)", "fork03"),
                ("/opt/ltp/kirk[812]: fork04: start (command: fork04 -i 3)", "fork04"),
                ("kirk[812]: fork05: start (command: fork05)", "fork05"),
                ("tag=fork06 stime=1935817689", "fork06"),
                ("Running test [R:41 T:7 - Fabric - soak - Kernel: 6.1.42-demo]", "Fabric - soak"),
                ("<LAVA_SIGNAL_STARTRUN 0_fabric 77_1.2.3>", "0_fabric"),
                ("<LAVA_SIGNAL_STARTTC connect>", "connect")]:
            for log in (dmesg(QUIET, marker, REJECTED), f"{marker}\n{dmesg(REJECTED)}"):
                with self.subTest(log):
                    report = self.judged(1, log)
                    self.assertEqual((fault_test(report), verdicts(report)), (name, {name: "fail"}))

    def test_each_end_marker(self):
        for start, end in [("# selftests: net: a.sh", "ok 1 selftests: net: a.sh"),
                           ("# selftests: net: a.sh", "not ok 1 selftests: net: a.sh # exit=1"),
                           ("tag=a stime=5", "<<<test_end>>>"),
                           ("kirk[8]: a: start (command: a)", "kirk[8]: a: end (returncode: 0)"),
                           ("<LAVA_SIGNAL_STARTRUN a 1>", "<LAVA_SIGNAL_ENDRUN a 1>"),
                           ("<LAVA_SIGNAL_STARTTC a>", "<LAVA_SIGNAL_ENDTC a>")]:
            with self.subTest(end):
                report = self.judged(1, dmesg(start, end, REJECTED))
                self.assertEqual((fault_test(report), list(verdicts(report).values())), (None, ["pass"]))

    def test_the_innermost_test_counts(self):
        outer, inner = "<LAVA_SIGNAL_STARTRUN outer 1>", "<LAVA_SIGNAL_STARTTC inner>"
        for lines, name in [([outer, inner, blktest("a/1")], "a/1"),
                            ([outer, inner, blktest("a/1"), blktest("a/2")], "a/2"),
                            ([outer, inner, blktest("a/1"), "<LAVA_SIGNAL_ENDTC inner>"], "outer"),
                            ([outer, "<LAVA_SIGNAL_ENDTC stray>"], "outer"),
                            ([outer, inner, "<LAVA_SIGNAL_ENDRUN outer 1>"], None),
                            (["kselftest: Running tests in net", "# selftests: net: a.sh",
                              "ok 1 selftests: net: a.sh"], "net")]:
            report = self.judged(1, dmesg(*lines, REJECTED))
            self.assertEqual(fault_test(report), name, lines)
            self.assertEqual([n for n, v in verdicts(report).items() if v == "fail"], [name] * bool(name))

    def test_each_test_has_its_own_verdict(self):
        log = dmesg(blktest("a/1"), REJECTED, blktest("a/2"), blktest("a/3"), REJECTED, blktest("a/2"))
        self.assertEqual(verdicts(self.judged(1, log)), {"a/1": "fail", "a/2": "pass", "a/3": "fail"})
        self.assertIn("Tests: 1 passed, 2 failed", self.gate(1, log).stdout)
        self.assertEqual(query(log, "SELECT name, line, runs FROM tests"),
                         [("a/1", 1, 1), ("a/2", 3, 2), ("a/3", 4, 1)])

    def test_a_reboot_ends_a_test(self):
        log = dmesg(blktest("a/1"), QUIET) + dmesg(BOOT, REJECTED, start=0)
        self.assertEqual(verdicts(self.judged(1, log)), {"a/1": "pass"})
        self.assertIn("fail  (outside any test)", self.gate(1, log).stdout)

    def test_hosts_have_their_own_tests(self):
        log = "".join(f"May  6 07:08:09 {host} kernel: {line}\n" for host, line in
                      [("n1", blktest("a/1")), ("n2", blktest("a/1")), ("n2", REJECTED)])
        self.assertEqual([(t["host"], t["verdict"]) for t in self.judged(1, log)["tests"]],
                         [("n1", "pass"), ("n2", "fail")])

    def test_a_marker_of_your_own(self):
        log = dmesg("=== (case) one [x] two", blktest("a/1"), REJECTED)
        for regex, name in [(r"^=== \S+ (\w+)", "one"), (r"^=== (\S+) (?<test>\w+)", "one"),
                            (r"^=== \S+ (?<name>\w+)", "one"), (r"^(?:=+) \(case\) (\w+) (\S+)", "one"),
                            (r"^=== [(]case[)] (\w+)", "one"), (r"\Q(case)\E (\w+)", "one"),
                            (r"^=== [^]()]?[[:punct:](]case. (\w+)", "one"), (r"(?i)CASE. (\w+)", "one"),
                            (r"(?#(why)case. (\w+)", "one"), (r"(?<open>\()?case(?(<open>)\)) (\w+)", "one"),
                            (r"one \[", "one [x] two"), ("^===", "=== (case) one [x] two"),
                            ("^never|one", "one [x] two")]:
            with self.subTest(regex):
                self.assertEqual(verdicts(self.judged(1, log, "--test-marker", regex)), {name: "fail"})
        both = self.judged(1, dmesg("begin a", "start b", REJECTED),
                           "--test-marker", r"^begin (\w)", "--test-marker", r"^start (\w)")
        self.assertEqual(verdicts(both), {"a": "pass", "b": "fail"})

    def test_a_bad_marker(self):
        for regex in ("case (", "(?<a>case) (?<b>one)", ""):
            with self.subTest(regex):
                self.assert_refused(run("gate", "--test-marker", regex, CLEAN), "marker")

    def test_a_hang_that_began_in_an_earlier_test(self):
        for second_at, began in [(450, "a/1"), (310, None)]:
            log = stamped((300, blktest("a/1")), (second_at, blktest("a/2"))) + HUNG_NFSD.read_text()
            report = self.judged(1, log)
            self.assertEqual(verdicts(report), {"a/1": "pass", "a/2": "fail"})
            self.assertEqual(findings(report)[0]["began_in_test"], began)
            self.assertEqual(query(log, "SELECT began_in_test FROM findings WHERE id = 1"), [(began,)])
            for form in ("text", "junit", "tap", "sarif", "github", "markdown", "html"):
                text = " ".join(self.gate(1, log, "--format", form).stdout.split())
                self.assertEqual("began in the earlier test a/1" in text, bool(began), form)

    def test_logs_joined_without_a_newline(self):
        first = dmesg(blktest("a/1"), QUIET, start=900).rstrip("\n")
        for start in (20, 2000, 200000):
            report = self.judged(1, first + dmesg(blktest("a/2"), REJECTED, start=start))
            self.assertEqual(verdicts(report), {"a/1": "pass", "a/2": "fail"})
            self.assertEqual(findings(self.judged(1, first + dmesg(REJECTED, start=start)))[0]["line"], 2)
        self.gate(0, dmesg(f'acme: last time it said "{dmesg(REJECTED).strip()}"'))

    def test_tests_past_the_limit_are_one(self):
        log = "".join(f"LTP: starting t{i}\n" for i in range(100_002)) + REJECTED + "\n"
        done = self.gate(1, log)
        self.assertIn("fail  (others)", done.stdout)
        self.assertIn("more than 100000 tests", done.stdout)


class Waivers(GateCase):
    def test_each_key(self):
        log = stamped((1, blktest("nfs/007"))) + HUNG_NFSD.read_text()
        for key, hit, miss in [("rule", "hung.nfsd-*", "hung.nfsd"), ("test", "nfs/00?", "nfs/0?"),
                               ("subject", "svc_rdma_* [rpcrdma]", "svc_rdma"),
                               ("frame", "svc_rdma_recv*", "svc_rdma"),
                               ("fingerprint", "9b2fa51202e16f42", "9b2fa51202e16f43")]:
            with self.subTest(key):
                self.gate(0, log, *self.waivers(f"{key}: '{hit}'"))
                self.gate(1, log, *self.waivers(f"{key}: '{miss}'"))
        self.gate(0, log, *self.waivers("rule: hung.*, test: nfs/007, frame: svc_recv"))
        self.gate(1, log, *self.waivers("rule: hung.*, test: nfs/008, frame: svc_recv"))
        self.gate(1, HUNG_NFSD, *self.waivers("test: '*'"))

    def test_a_cause_takes_what_follows_and_nothing_else(self):
        waivers = self.waivers("frame: svc_rdma_process_read_list")
        self.assertEqual([(f["standing"], f["waived_for"]) for f in findings(self.judged(0, HUNG_NFSD, *waivers))],
                         [("waived", "seen before")] * 3)
        done = self.gate(0, HUNG_NFSD, *waivers)
        self.assertEqual(done.stdout.count("[waived]"), 3)
        self.assertIn("PASS: 3 findings waived", last_line(done))
        self.gate(1, FROZEN, *waivers)

    def test_a_consequence_does_not_take_its_cause(self):
        self.assertEqual(standings(self.judged(1, HUNG_NFSD, *self.waivers("frame: kthread_stop"))),
                         {"hung.nfsd-rdma-read": "fails", "hung.task": "waived", "hung.lock-wait": "waived"})

    def test_a_kernel_bug_after_an_excused_fault_still_fails(self):
        fault = ["nvme nvme4: I/O 41 QID 6 timeout", "nvme nvme4: starting error recovery"]
        for bug in (OOPS, WARNING, KASAN, PANIC):
            log = dmesg(*fault, *bug, step=0.001)
            for excuse in (self.waivers("rule: nvme.command-timeout"), ("--expect", "nvme.command-timeout")):
                with self.subTest(bug=bug[0], excuse=excuse[0]):
                    self.gate(0, dmesg(*fault), *excuse)
                    (failing,) = [f for f in findings(self.judged(1, log, *excuse)) if f["standing"] == "fails"]
                    self.assertRegex(failing["rule"], r"^kernel\.")
                    self.assertIsNotNone(failing["follows"])
            self.gate(0, log, *self.pasted(self.gate(1, log)))

    def test_an_oops_or_a_hang_takes_the_panic_that_it_sets_off(self):
        log = dmesg(*OOPS, "Kernel panic - not syncing: Fatal exception", step=0.001)
        self.gate(0, log, *self.waivers("rule: kernel.oops"))
        log = HUNG_NFSD.read_text()
        end = float(re.findall(r"(?m)^\[ *([\d.]+)\]", log)[-1])
        log += dmesg("Kernel panic - not syncing: hung_task: blocked tasks", start=end + 0.01)
        report = self.judged(0, log, *self.waivers("rule: hung.nfsd-rdma-read"))
        self.assertEqual(standings(report)["kernel.panic"], "waived")

    def test_max_counts_repeats(self):
        self.gate(0, HUNG_NFSD, *self.waivers("rule: hung.nfsd-*, max: 6"))
        waivers = self.waivers("rule: hung.nfsd-*, max: 5")
        (use,) = self.judged(1, HUNG_NFSD, *waivers)["gate"]["waivers"]
        self.assertEqual((use["state"], use["count"]), ("exceeded", 6))
        self.assertIn("allows 5, and the log has 6", " ".join(self.gate(1, HUNG_NFSD, *waivers).stdout.split()))

    def test_unused_and_expired_entries_are_reported(self):
        old = "rule: nvme.*, until: 2020-02-29"
        self.assertIn("expired after 2020-02-29", " ".join(self.gate(1, REFUSED, *self.waivers(old)).stdout.split()))
        waivers = self.waivers(old, "rule: port.down", "rule: nvme.*, until: 9999-12-31")
        self.assertEqual([(use["place"], use["state"]) for use in self.judged(0, REFUSED, *waivers)["gate"]["waivers"]],
                         [(f"{waivers[1]}:3", "expired"), (f"{waivers[1]}:4", "unused"), (f"{waivers[1]}:5", "used")])
        self.assertIn("is unused: seen before", " ".join(self.gate(0, REFUSED, *waivers).stdout.split()))

    def test_several_files_and_empty_ones(self):
        for text in ("format: 1\nwaivers:\n", "format: 1\nwaivers: []\n"):
            empty = self.write("empty.yaml", text)
            self.gate(1, REFUSED, "--waivers", empty)
            self.gate(0, REFUSED, *self.waivers("rule: nvme.*"), "--waivers", empty)

    def test_bad_entries(self):
        for entry, words in [("max: 1", "waive everything"), ("rul: a", "rul"), ("rule: ''", "empty"),
                             ("rule: [a]", ""), ("fingerprint: 12ab", "16 hexadecimal"),
                             ("rule: a, max: -1", "negative"), ("rule: a, max: few", "few"),
                             ("rule: a, until: 2031-02-29", "not a date"), ("rule: a, until: soon", "not a date"),
                             ("rule: a, rule: b", "rule")]:
            with self.subTest(entry):
                self.assert_refused(run("gate", *self.waivers(entry), CLEAN), "waivers.yaml:3:", words)

    def test_bad_files(self):
        for text, words in [("", ""), ("- a\n", "not a waiver file"), ("waivers: []\n", "format"),
                            ("format: 2\nwaivers: []\n", "format 2"), ("format: 1\n", "waivers"),
                            ("format: 1\nwaivers: [{rule: a}]\n", "reason"), ("format: 1\nwaivers: [a]\n", ""),
                            ("format: 1\nwaivers: all\n", ""), ("format: 1\nwaivers: [\n", ""), (b"\xff\x00", "")]:
            with self.subTest(text):
                self.assert_refused(run("gate", "--waivers", self.write("w.yaml", text), CLEAN), "w.yaml", words)

    @sweep
    def test_the_printed_entries_waive_every_fixture_and_no_other_fault(self):
        failed = 0
        for log in [*FIXTURES.glob("lab/*.log"), *FIXTURES.glob("made-up/*.log")]:
            done = run("gate", log)
            if done.returncode:
                failed += 1
                uses = self.judged(0, log, *self.pasted(done))["gate"]["waivers"]
                self.assertEqual({use["state"] for use in uses}, {"used"}, log)
        self.assertGreater(failed, 20)
        self.gate(1, FROZEN, *self.pasted(self.gate(1, HUNG_NFSD)))

    def test_the_printed_entry_is_for_its_test_whatever_that_is_called(self):
        for name in (b"a*", b"it's \"#1\": {x} \\n", "grün".encode(), b"a\xff\x01\x7fb", b"a\x00b", b"true",
                     b"x" * 255 + b" y"):
            with self.subTest(name):
                marker = "--test-marker", "^=== (.*)"
                log = b"[  1.000000] === " + name + b"\n" + dmesg(REJECTED).encode()
                self.assertEqual(list(verdicts(self.judged(1, log, *marker)).values()), ["fail"])
                waivers = self.pasted(self.gate(1, log, *marker))
                self.gate(0, log, *marker, *waivers)
                self.gate(1, dmesg("=== another", REJECTED), *marker, *waivers)


class Baselines(GateCase):
    def test_it_holds_when_times_pids_pointers_and_offsets_change(self):
        for name in ("made-up/hung-nfsd", "lab/smbd-ksmbd-oops-console-p-6.1", "lab/smbd-umount-warning-p-6.12",
                     "lab/nvme-hung-io-p-6.1"):
            old = new = (FIXTURES / f"{name}.log").read_text()
            for pattern, change in [(r"\[ *(\d+)\.(?=\d{6}\])", lambda m: f"[{int(m[1]) + 7000:5}."),
                                    (r"(?i)(pid: ?|task [\w./-]+:)(\d+)", lambda m: f"{m[1]}{int(m[2]) + 311}"),
                                    (r"\+0x\w+/0x\w+", "+0x1b/0x9f0"), (r"\bffff[89a-e]", "ffff7"),
                                    (r"nvme0", "nvme7")]:
                new = re.sub(pattern, change, new)
            with self.subTest(name):
                self.assertNotEqual(old, new)
                self.gate(1, new)
                report = self.judged(0, new, *self.baseline(old))
                self.assertEqual(report["gate"]["gone"], [])
                self.assertIn("known", standings(report).values())

    def test_it_holds_in_another_line_form(self):
        def form(name):
            return lzma.decompress((FIXTURES / "forms" / "hung-io" / f"{name}.log.xz").read_bytes()).decode()
        baseline = self.baseline(form("dmesg"))
        for name in ("kmsg", "dmesg-ctime", "dmesg-notime", "journal-json", "journal-short", "rsyslog-kern"):
            self.assertIn("known", last_line(self.gate(0, form(name), *baseline)))

    def test_one_new_fault_fails(self):
        log = HUNG_NFSD.read_text() + dmesg(REJECTED, start=9000)
        self.assertRegex(last_line(self.gate(1, log, *self.baseline(HUNG_NFSD))), "^FAIL: 1 new finding .*rejected")

    def test_a_new_consequence_of_a_known_cause_fails(self):
        self.assertEqual(standings(self.judged(1, REFUSED, *self.baseline(dmesg(REJECTED)))),
                         {"nvme.connect-rejected": "known", "nvme.connect-failed": "fails"})

    def test_what_was_harmless_then_is_new(self):
        option, path = self.baseline(REFUSED)
        path.write_text(path.read_text().replace('"error"', '"warning"'))
        self.gate(1, REFUSED, option, path)

    def test_what_went_away_is_listed(self):
        baseline = self.baseline(PORT_REMOVED)
        self.assertEqual([f["rule"] for f in self.judged(0, REFUSED, *baseline)["gate"]["gone"]],
                         ["nvme.connection-lost", "nvme.reconnect-failed"])
        self.assertEqual(self.gate(0, REFUSED, *baseline).stdout.count("Gone since the baseline"), 2)

    def test_bad_baselines(self):
        for text, words in [("", "scan --format json"), ("[]", "not an rdmatriage report"),
                            ('{"format": 2}', "format 2"), ('{"format": 1, "findings": [{}]}', "finding 1")]:
            self.assert_refused(run("gate", "--baseline", self.write("b.json", text), CLEAN), "b.json", words)

    def test_the_fingerprints_that_users_have_stored(self):
        for name, pinned in {
                "made-up/hung-nfsd": {"hung.nfsd-rdma-read": "9b2fa51202e16f42", "hung.task": "eaa863055ba9f2a9",
                                      "hung.lock-wait": "63cdcbe50404d020"},
                "made-up/reconic-thread": {"ernic.cqhead-sqpi-mismatch": "001e9e1bb2ab9517"},
                "lab/nvme-port-removed-6.1": {"nvme.connection-lost": "454153e096ab1470",
                                              "nvme.connect-rejected": "55259021105d83bc"},
                "lab/nvme-link-down-long-6.12": {"port.down": "a4f2861d9926a524",
                                                 "nvme.command-timeout": "d9f13844447b754a"},
                "lab/nvme-lost-disconnect-p-6.12": {"cm.unpaired-disconnect": "96cb7f7cf7e68ac5"},
                "lab/smbd-ksmbd-oops-console-p-6.1": {"kernel.oops": "9a7e9578c09c31b6"},
                "lab/smbd-umount-warning-p-6.12": {"kernel.warning": "41a94461267ec08e"}}.items():
            found = {(f["rule"], f["fingerprint"]) for f in findings(scan(FIXTURES / f"{name}.log"))}
            self.assertLessEqual(set(pinned.items()), found)


class Expected(GateCase):
    def test_it_takes_what_follows(self):
        self.assertEqual(set(standings(self.judged(0, LINK_DOWN, "--expect", "port.down")).values()), {"expected"})
        self.gate(1, LINK_DOWN, "--expect", "nvme.connection-lost")

    def test_each_must_fire(self):
        args = "--expect", "nvme.connect-rejected", "--expect", "port.down"
        self.assertEqual(self.judged(1, REFUSED, *args)["gate"]["missing"], ["port.down"])
        self.assertEqual(last_line(self.gate(1, REFUSED, *args)), "FAIL: port.down was expected and did not fire")

    def test_another_fault_still_fails(self):
        self.gate(1, REFUSED.read_text() + HUNG_NFSD.read_text(), "--expect", "nvme.connect-rejected")

    def test_a_misspelt_rule(self):
        self.assert_refused(run("gate", "--expect", "port.dwon", CLEAN), "did you mean port.down?")
