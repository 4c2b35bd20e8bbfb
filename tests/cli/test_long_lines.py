"""No line ends a scan or is passed over in silence, however long. Every log here is made up."""
from support import Case, query, rules_of, run, scan, stamped

BEFORE = stamped((1, "infiniband rxe0: set down"))
AFTER = stamped((2, "rpcrdma: connection to 10.0.0.1:20049 closed (-111)"))
NCCL = "NCCL WARN NET/IB : Got completion from peer 10.0.0.2<51234> with error 12, opcode 1, len 9, vendor err 129"
UCX = "UCX  ERROR ibv_reg_mr(address=0x7f00, length=4096) failed: Cannot allocate memory"


class LongLines(Case):
    def test_a_harmless_one_changes_nothing(self):
        ranks = "".join(f" rank{n} status=0 errors=0" for n in range(2400))
        usual = scan(BEFORE + "app: fine\n" + AFTER)
        for line in (f"app:{ranks} last was fine", "NCCL WARN " * 6000, "UCX  ERROR " * 5400):
            report = scan(f"{BEFORE}{line}\n{AFTER}")
            self.assertEqual((rules_of(report), report["notes"]), (rules_of(usual), usual["notes"]))

    def test_a_known_error_is_found_anywhere_in_one(self):
        for error, filler in ((NCCL, "NCCL WARN "), (UCX, "UCX  ERROR "), (NCCL, "rank status=0 ")):
            wanted = rules_of(scan(error + "\n"))
            self.assertTrue(wanted)
            for before, after in ((4000, 0), (2000, 2000), (0, 4000)):
                with self.subTest((filler, before)):
                    self.assertEqual(rules_of(scan(f"{filler * before}{error} {filler * after}\n")), wanted)


class CostlyPatterns(Case):
    RULES = """format: 1
rules:
  - id: acme.lost
    severity: warning
    title: lost
    match:
      - 'acme qp (\\d+) .*qp \\1 lost'
      - 'acme qp (a|aa)+\\1 lost'
"""
    LONG = "acme qp 1 " * 6000 + "qp 2 lost"
    SHORT = "acme qp " + "a" * 60 + "b lost"

    def setUp(self):
        super().setUp()
        self.rules = self.write("acme.yaml", self.RULES)

    def test_the_scan_goes_on_and_names_the_line_and_the_pattern(self):
        for line, pattern in ((self.LONG, 7), (self.SHORT, 8)):
            log = self.write("a.log", BEFORE + stamped((1.5, line)) + AFTER)
            report = scan(log, "--rules", self.rules, "--jobs", 1)
            self.assertEqual(rules_of(report), rules_of(scan(BEFORE + AFTER)))
            (note,) = report["notes"]
            self.assertRegex(note, rf"a\.log:2 was not fully checked: the pattern at \S*acme\.yaml:{pattern} ")
            self.assertEqual(scan(log, "--rules", self.rules, "--jobs", 4), report)

    def test_another_pattern_still_finds_an_error_in_that_line(self):
        self.assertEqual(rules_of(scan(f"{self.LONG} {NCCL}\n", "--rules", self.rules)), rules_of(scan(NCCL + "\n")))

    def test_only_a_strict_gate_gives_no_verdict(self):
        log = self.write("a.log", stamped((1, self.LONG)))
        self.assertEqual(run("gate", "--rules", self.rules, log).returncode, 0)
        self.assert_refused(run("gate", "--strict", "--rules", self.rules, log), "1 line not read whole")

    def test_each_line_counts_once_and_the_notes_are_few(self):
        log = stamped((0, f"{self.SHORT} {self.LONG}"), *((n, self.SHORT) for n in range(1, 30)))
        self.assertEqual(query(log, "SELECT unread_lines FROM sources", "--rules", self.rules), [(30,)])
        self.assertEqual(len(scan(log, "--rules", self.rules)["notes"]), 21)
