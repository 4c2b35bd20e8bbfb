"""Advice that is chosen by a finding's values, its neighbours and its machine. The logs are made up."""
import json

from support import Case, findings, run, scan, sweep

RULES = r"""
format: 1
advice:
  old-stack:
    - when: machine.ofed and machine.kernel|release < 515
      explanation: 'OFED on {machine.kernel}'
rules:
  - id: acme.up
    severity: info
    title: up
    match: '^acme (?<dev>\w+): link is up'
  - id: acme.stall
    severity: error
    title: stalled
    subject: '{dev}'
    match: '^acme (?<dev>\w+): stalled at (?<size>\d+)'
    explanation: plain
    next: [Look.]
    points_to: adapter
    advice:
      - {when: size == 0, explanation: empty, next: 'Try: acmectl {dev}', points_to: application}
      - near: {rules: acme.up, within: 1s, same: dev, side: before}
        explanation: '{near.dev} had just come up'
      - near: {match: '^acme: resumed at (?<size>\d+) for (?<who>.+)', side: after, within: 10s}
        when: near.size == size
        severity: info
        next: 'Ask: finger {near.who}'
      - old-stack
"""
STALL = "acme a0: stalled at 5"


def stamped(*lines):
    return "".join(f"[{time:.6f}] {text}\n" for time, text in lines)


class Advice(Case):
    def setUp(self):
        super().setUp()
        self.rules = self.write("acme.yaml", RULES)

    def stall(self, log, *args):
        report = scan(log, "--rules", self.rules, *args)
        return next(f for f in findings(report, "info") if f["rule"] == "acme.stall")

    def test_the_value_picks_the_words(self):
        said = lambda f: (f["explanation"], f["next"], f["points_to"])
        self.assertEqual(said(self.stall("acme a0: stalled at 0")), ("empty", ["Try: acmectl a0"], "application"))
        self.assertEqual(said(self.stall(STALL)), ("plain", ["Look."], "adapter"))

    def test_a_neighbour_counts_by_side_time_and_device(self):
        up = "acme a0: link is up"
        for lines, why in ((((1, up), (1.5, STALL)), "a0 had just come up"),
                           (((1, up), (2.5, STALL)), "plain"),
                           (((1, STALL), (1.5, up)), "plain"),
                           (((1, up.replace("a0", "a1")), (1.5, STALL)), "plain")):
            self.assertEqual(self.stall(stamped(*lines))["explanation"], why, lines)

    def test_without_times_a_neighbour_is_within_fifty_lines(self):
        for between, why in ((49, "a0 had just come up"), (50, "plain")):
            log = "acme a0: link is up\n" + "hello\n" * between + STALL
            self.assertEqual(self.stall(log)["explanation"], why)

    def test_a_later_line_makes_it_harmless_and_is_quoted(self):
        others = [(3 + n / 100, "acme: resumed at 6 for x") for n in range(100)]
        finding = self.stall(stamped((1, STALL), (2, "acme: resumed at 5 for a;b"), *others))
        self.assertEqual((finding["severity"], finding["incident"]), ("info", None))
        self.assertEqual([line["line"] for line in finding["evidence"]], [1, 2])
        self.assertEqual(finding["next"], [r"Ask: finger a\;b"])
        self.assertEqual(self.stall(stamped((1, STALL), *others))["severity"], "error")

    def test_a_neighbour_on_another_host_does_not_count(self):
        log = f"Mar  3 09:00:00 n1 kernel: acme a0: link is up\nMar  3 09:00:00 n2 kernel: {STALL}\n"
        self.assertEqual(self.stall(log)["explanation"], "plain")

    def test_the_machine_counts_wherever_the_log_shows_it(self):
        ofed = "Compat-mlnx-ofed backport release: 1a2b3c4"
        for release, why in (("5.4.0-9", "OFED on 5.4.0-9"), ("5.15.0-9", "plain"), ("6.1.0", "plain")):
            log = stamped((0, f"Linux version {release} (a@b)"), (1, STALL), (2, ofed))
            self.assertEqual(self.stall(log)["explanation"], why)
        self.assertEqual(self.stall(stamped((1, STALL), (2, ofed)))["explanation"], "plain")

    def test_a_kernel_report_shows_the_machine_too(self):
        log = stamped((1, STALL), (2, "WARNING: CPU: 1 PID: 7 at lib/acme.c:9 acme_poll+0x10/0x20"),
                      (2, "Modules linked in: ib_core(OE) mlx_compat(OE)"),
                      (2, "CPU: 1 PID: 7 Comm: acmed Not tainted 5.4.0-9 #1"))
        self.assertEqual(self.stall(log)["explanation"], "OFED on 5.4.0-9")

    def test_what_a_user_sets_is_not_replaced(self):
        mine = self.write("mine.yaml", "format: 1\nrules: [{id: acme.stall, explanation: mine}]")
        finding = self.stall("acme a0: stalled at 0", "--rules", mine)
        self.assertEqual((finding["explanation"], finding["points_to"]), ("mine", "application"))

    def test_rules_show_and_list_give_the_advice(self):
        shown = run("rules", "show", "--rules", self.rules, "acme.stall").stdout
        self.assertRegex(shown, r"If +machine\.ofed and .*\n +Why +OFED on")
        (rule,) = json.loads(run("rules", "list", "-f", "json", "--rules", self.rules, "acme.stall").stdout)
        self.assertEqual(rule["advice"][0], {"when": "size == 0", "explanation": "empty", "severity": None,
                                             "next": ["Try: acmectl {dev}"], "points_to": "application"})

    def test_a_test_checks_the_words(self):
        for check, status in (("explains: empty, suggests: acmectl, points_to: application", 0),
                              ("explains: plain", 1), ("suggests: Look", 1), ("points_to: adapter", 1)):
            path = self.write("t.yaml", RULES + f"    tests: [{{fires: 'acme a0: stalled at 0', {check}}}]\n")
            self.assertEqual(run("rules", "test", path).returncode, status, check)

    @sweep
    def test_mistakes_are_refused_with_their_place(self):
        for old, new, words in (("      - old-stack", "      - older", "there is no advice 'older'"),
                                ("size == 0", "sise == 0", "there is no field 'sise'"),
                                ("rules: acme.up, ", "", "give 'near' either"),
                                ("title: stalled", "title: '{near.dev}'", "known only in advice"),
                                ("  old-stack:\n", "  old-stack:\n    - old-stack\n", "in a circle")):
            done = run("rules", "check", self.write("bad.yaml", RULES.replace(old, new)))
            self.assertRegex(done.stderr, rf"bad\.yaml:\d+:\d+: .*{words}")


class Fallback(Case):
    def test_any_other_rule_takes_the_line(self):
        rules = self.write("acme.yaml", """
format: 1
rules:
  - {id: acme.any, severity: error, title: any, match: 'frobbing failed', fallback: true}
  - {id: acme.own, severity: warning, title: own, match: '^acme: frobbing'}
""")
        report = scan("acme: frobbing failed\nother: frobbing failed\n", "--rules", rules)
        self.assertEqual([(f["rule"], f["line"], f["count"]) for f in report["findings"]],
                         [("acme.own", 1, 1), ("acme.any", 2, 1)])


class Queries(Case):
    def test_a_query_waits_for_its_event(self):
        rules = self.write("acme.yaml", """
format: 1
events:
  - {name: acme.start, match: '^acme: starting'}
  - {name: acme.stop, match: '^acme: stopping'}
rules:
  - {id: acme.any, severity: error, title: any, if_event: acme.start, sql: 'SELECT source_id, line FROM events'}
""")
        for log, count in (("acme: stopping\n", []), ("acme: stopping\nacme: starting\n", [2])):
            self.assertEqual([f["count"] for f in scan(log, "--rules", rules)["findings"]], count)
