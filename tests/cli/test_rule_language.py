"""What a user's rule file can say, and how a bad one is refused."""
import textwrap

from support import FIXTURES, Case, findings, rules_of, run, scan, stamped, sweep

STALL = r"""
- id: acme.ring-stall
  severity: error
  match: '^acme (?<dev>\S+): ring (?<ring>\d+) stalled'
  title: 'ring {ring} of {dev} stalled'
"""
STALLED = "acme a0: ring 4 stalled"
RESUMED = r"match: '^acme (?<dev>\S+): ring resumed', same: dev"


class RuleCase(Case):
    def rule_file(self, rules, head=""):
        return self.write("acme.yaml", f"format: 1\n{head}rules:{textwrap.dedent(rules)}")

    def report(self, rules, log, head=""):
        return scan(log, "--rules", self.rule_file(rules, head))

    def stall(self, extra, log):
        return self.report(STALL + textwrap.indent(textwrap.dedent(extra), "  "), log)


class Firing(RuleCase):
    def test_five_lines_are_enough(self):
        report = self.report(STALL, stamped((1, "acme 0000:3b:00.0: ring 4 stalled")))
        (finding,) = report["findings"]
        self.assertEqual(finding["title"], "ring 4 of 0000:3b:00.0 stalled")
        self.assertEqual(finding["fields"], {"dev": "0000:3b:00.0", "ring": "4"})
        self.assertEqual(report["verdict"], "fault")

    def test_a_file_can_add_to_the_fields_that_are_integers(self):
        (finding,) = self.report(STALL, STALLED, "fields: {integers: [ring]}\n")["findings"]
        self.assertEqual(finding["fields"], {"dev": "a0", "ring": 4})

    def test_a_file_can_add_to_the_fields_that_links_compare(self):
        rules = STALL + r"""  causes: {rules: acme.drop}
- {id: acme.drop, severity: error, title: drop, match: '^acme dropped on ring (?<ring>\d+)'}
"""
        log = stamped((1, STALLED), (2, "acme dropped on ring 5"))
        self.assertEqual(len(self.report(rules, log)["incidents"]), 1)
        self.assertEqual(len(self.report(rules, log, "fields: {same: [ring]}\n")["incidents"]), 2)

    def test_a_file_can_add_to_the_fields_by_which_a_cause_is_preferred(self):
        rules = STALL + r"""  causes: {rules: acme.drop}
- {id: acme.drop, severity: error, title: drop, match: '^acme dropped on ring (?<ring>\d+)'}
"""
        for ring in (4, 5):
            log = stamped((1, STALLED), (2, "acme a0: ring 5 stalled"), (3, f"acme dropped on ring {ring}"))
            report = self.report(rules, log, "fields: {prefer_same: [ring]}\n")
            (incident,) = [each for each in report["incidents"] if len(each["findings"]) == 2]
            self.assertEqual(incident["title"], f"ring {ring} of a0 stalled")

    def test_fingerprint_is_pinned_and_ignores_what_is_not_identity(self):
        prints = [self.stall("identity: ring", log)["findings"][0]["fingerprint"]
                  for log in (STALLED, stamped((9, "acme b7: ring 4 stalled")),
                              "acme a0: ring 5 stalled")]
        self.assertEqual(prints[:2], ["6ca1f5353bac2b9e"] * 2)
        self.assertNotEqual(prints[2], prints[0])

    def test_repeats_with_other_titles_fold_only_if_the_rule_says_so(self):
        log = "".join(f"acme a0: ring {ring} stalled\n" for ring in (0, 1, 0))
        self.assertEqual([(f["title"], f["count"]) for f in self.stall("", log)["findings"]],
                         [("ring 0 of a0 stalled", 2), ("ring 1 of a0 stalled", 1)])
        rule = STALL.replace("'ring {ring} of {dev} stalled'", "'{dev} stalled{? on ring {ring}}'\n  fold_across: ring")
        self.assertEqual([(f["title"], f["count"]) for f in self.report(rule, log)["findings"]], [("a0 stalled", 3)])
        self.assertEqual(self.report(rule, STALLED)["findings"][0]["title"], "a0 stalled on ring 4")

    def test_a_field_of_identity_if_set_changes_only_the_fingerprints_that_have_it(self):
        extra = "identity: ring\nidentity_if_set: spare\nfields: {spare: \"{dev == 'b7' ? dev : null}\"}"
        prints = [self.stall(extra, log)["findings"][0]["fingerprint"] for log in (STALLED, "acme b7: ring 4 stalled")]
        self.assertEqual([each == "6ca1f5353bac2b9e" for each in prints], [True, False])

    def test_an_errno_by_name_is_its_number(self):
        for kind, number in (("int", -110), ("string", "-110")):
            rule = ("\n- {id: acme.failed, severity: error, title: '{status|errno}', identity: status,"
                    " match: '^acme: failed with (?<status>-?\\d+|{{errname}})', types: {status: " + kind + "}}")
            (finding,) = self.report(rule, "acme: failed with -110\nacme: failed with -ETIMEDOUT\n")["findings"]
            self.assertEqual((finding["title"], finding["fields"], finding["count"]), ("ETIMEDOUT", {"status": number}, 2))

    def test_unless_looks_back_and_through_a_wait_and_after_skips_the_start(self):
        extra = ("after: 1m\nunless: {match: '^acme: stopping', within: 10s}\n"
                 "not_followed_by: {" + RESUMED + ", within: 20s}")
        for fires, lines in ((True, [(80, "acme: stopping"), (100, STALLED)]), (False, [(30, STALLED)]),
                             (False, [(95, "acme: stopping"), (100, STALLED)]),
                             (False, [(100, STALLED), (110, "acme: stopping")])):
            self.assertEqual(bool(self.stall(extra, stamped(*lines, (500, "later")))["findings"]), fires, lines)

    def test_withdrawn_by_reaches_only_as_far_as_its_within(self):
        for at, stands in ((15, False), (500, True)):
            report = self.stall("withdrawn_by: {" + RESUMED + ", within: 20s}",
                                stamped((10, STALLED), (at, "acme a0: ring resumed")))
            self.assertEqual(bool(report["findings"]), stands)

    def test_types_and_code_tables(self):
        report = self.report(r"""
            - id: acme.code
              severity: warning
              match: '^acme failure (?<code>\w+) qid (?<qid>\d+) at (?<where>\w+)'
              types: {code: hex, where: hex64}
              title: '{code|acme}'
            """, "acme failure 1f qid 3 at FFFF000011112222",
                             "codes: {acme: {values: {31: overheated}}}\n")
        (finding,) = report["findings"]
        self.assertEqual(finding["title"], "overheated")
        self.assertEqual(finding["fields"], {"code": 31, "qid": 3, "where": "0xffff000011112222"})

    def test_later_lines_join_across_strangers_but_not_across_devices(self):
        report = self.stall(r"then: '^acme (?<dev>\S+): head (?<head>\d+)'",
                            f"{STALLED}\nusb 1-1: new device\nacme b0: head 1\nacme a0: head 2\n")
        (finding,) = report["findings"]
        self.assertEqual(finding["fields"]["head"], "2")
        self.assertEqual([e["line"] for e in finding["evidence"]], [1, 4])

    def test_repeats_fold_by_subject_and_boot(self):
        log = stamped((50, STALLED), (51, STALLED), (52, "acme b0: ring 4 stalled"), (1, STALLED))
        report = self.stall("subject: '{dev}'", log)
        self.assertEqual([(f["subject"], f["count"]) for f in report["findings"]],
                         [("a0", 2), ("b0", 1), ("a0", 1)])

    def test_past_a_thousand_findings_counts_stay_exact(self):
        log = "".join(f"acme d{i}: ring 1 stalled\n" for i in range(1500))
        report = self.stall("subject: '{dev}'", log)
        self.assertEqual(len(report["findings"]), 1001)
        self.assertEqual(sum(f["count"] for f in report["findings"]), 1500)
        self.assertTrue(any("fingerprint alone" in note for note in report["notes"]))

    def test_sql(self):
        report = self.report("""
            - id: acme.slow-connect
              severity: warning
              sql: >
                SELECT source_id, line, controller AS subject, connect_us FROM endpoints
                WHERE connect_us > 60000 AND side = 'active'
              title: '{subject} connected slowly'
            """, FIXTURES / "lab" / "nvme-clean-p-6.1.log")
        (finding,) = findings(report)
        self.assertEqual((finding["title"], finding["subject"], finding["line"]),
                         ("nvme0 connected slowly", "nvme0", 4))
        self.assertEqual(finding["fields"]["connect_us"], 68557)
        self.assertIn("address resolved", finding["evidence"][0]["text"])

    def test_stack_frames(self):
        rule = """
            - id: acme.frozen
              severity: warning
              stack: {kind: hung-task, frames: [mnt_want_write, '%s']}
              title: '{comm} waits for a frozen file system'
            """
        log = FIXTURES / "lab" / "hung-fsfreeze-6.12.log"
        self.assertIn("acme.frozen", rules_of(self.report(rule % "percpu_rwsem_*", log)))
        self.assertNotIn("acme.frozen", rules_of(self.report(rule % "do_user_addr_fault", log)))

    def test_a_specific_rule_replaces_a_general_one_in_either_order(self):
        specific = r"""
- id: acme.admin-stall
  severity: critical
  match: '^acme \S+: ring 0 stalled'
  title: admin ring stalled
  replaces: acme.ring-*
"""
        for rules in (STALL + specific, specific + STALL):
            report = self.report(rules, f"acme a0: ring 0 stalled\n{STALLED}\n")
            self.assertEqual([(f["id"], f["rule"], f["count"], f["line"]) for f in report["findings"]],
                             [(1, "acme.admin-stall", 1, 1), (2, "acme.ring-stall", 1, 2)])

    def test_generic_rules_see_only_unknown_lines(self):
        generic = "- {id: generic.acme, severity: warning, match: '^acme a0: ', title: unknown}\n"
        report = self.report(STALL + generic, f"{STALLED}\nacme a0: melted\n")
        self.assertEqual([(f["rule"], f["line"], f["count"]) for f in report["findings"]],
                         [("acme.ring-stall", 1, 1), ("generic.acme", 2, 1)])

    def test_built_in_rules_can_be_changed_and_disabled(self):
        log = FIXTURES / "lab" / "nvme-unreachable-6.1.log"
        (rule,) = rules_of(scan(log))
        self.assertEqual(self.report(f"\n- {{id: {rule}, severity: warning}}", log)["verdict"], "warning")
        self.assertNotIn(rule, rules_of(self.report(f"\n- {{id: {rule}, enabled: false}}", log)))


class Sequences(RuleCase):
    def test_count(self):
        count = "count: {times: 3, within: 10s, same: dev}"
        self.assertEqual(rules_of(self.stall(count, stamped((1, STALLED), (7, STALLED), (12, STALLED)))), [])
        other = stamped((1, STALLED), (2, STALLED), (3, "acme b0: ring 4 stalled"))
        self.assertEqual(rules_of(self.stall(count, other)), [])
        burst = stamped((1, STALLED), (20, STALLED), (21, STALLED), (22, STALLED), (23, STALLED))
        (finding,) = self.stall(count, burst)["findings"]
        self.assertEqual(finding["count"], 4)
        self.assertEqual([e["line"] for e in finding["evidence"]], [4, 2, 3, 5])

    def test_a_rate_needs_times(self):
        report = self.stall("count: {times: 2, within: 10s}", f"{STALLED}\n" * 3)
        self.assertEqual(report["findings"], [])
        self.assertTrue(any("needs times" in note for note in report["notes"]))

    def test_followed_by(self):
        clause = f"followed_by: {{{RESUMED}, within: 5s}}"
        for delay, device, fires in ((4, "a0", True), (6, "a0", False), (4, "b0", False)):
            log = stamped((1, STALLED), (1 + delay, f"acme {device}: ring resumed"))
            self.assertEqual(bool(rules_of(self.stall(clause, log))), fires, log)
        self.assertTrue(rules_of(self.stall(clause, f"{STALLED}\nacme a0: ring resumed\n")))

    def test_not_followed_by(self):
        clause = f"not_followed_by: {{{RESUMED}, within: 5s, printed_by: acme_resume}}"
        for rest, fires in (
                ([(3, "acme a0: ring resumed"), (9, "later")], False),
                ([(3, "acme b0: ring resumed"), (9, "later")], True),
                ([(7, "acme a0: ring resumed")], True),
                ([(3, "the log ends early")], False),
                ([(3, "** 4 printk messages dropped **"), (9, "later")], False),
                ([(3, "acme_resume: 4 callbacks suppressed"), (9, "later")], False),
                ([(3, "net_ratelimit: 4 callbacks suppressed"), (9, "later")], True)):
            log = stamped((1, STALLED), *rest)
            self.assertEqual(bool(rules_of(self.stall(clause, log))), fires, log)

    def test_preceded_by_and_its_negation(self):
        for time, preceded in ((3, True), (9, False)):
            log = stamped((1, "acme a0: ring resumed"), (time, STALLED))
            for key, fires in (("preceded_by", preceded), ("not_preceded_by", not preceded)):
                report = self.stall(f"{key}: {{{RESUMED}, within: 5s}}", log)
                self.assertEqual(bool(rules_of(report)), fires, (key, log))

    def test_looking_back_forgets_the_oldest_keys_and_says_so_only_if_it_matters(self):
        many = "".join(f"acme a{n}: ring resumed\n" for n in range(33000))
        for device, fires in (("a32000", True), ("a0", False)):
            report = self.stall(f"preceded_by: {{{RESUMED}}}", f"{many}acme {device}: ring 4 stalled\n")
            self.assertEqual(bool(rules_of(report)), fires)
            self.assertEqual("looked back only" in str(report["notes"]), not fires)

    def test_keys_that_are_out_of_time_leave_room_for_new_counts(self):
        log = "".join(f"[{n}.000000] acme a{n}: ring 4 stalled\n" for n in (*range(1, 201000), 200999))
        report = self.stall("count: {times: 2, within: 5s, same: dev}", log)
        self.assertEqual([each["fields"]["dev"] for each in report["findings"]], ["a200999"])
        self.assertNotIn("missed events", str(report["notes"]))

    def test_recovery(self):
        clause = f"recovered_by: {{{RESUMED}}}"
        resumed = (4, "acme a0: ring resumed")
        for rest, outcome in (([], "ongoing"), ([resumed], "recovered"),
                              ([(4, "acme b0: ring resumed")], "ongoing"),
                              ([resumed, (5, STALLED)], "ongoing")):
            (incident,) = self.stall(clause, stamped((1, STALLED), *rest))["incidents"]
            self.assertEqual(incident["outcome"], outcome, rest)

    def test_a_duration_covers_both_outages_and_the_time_between(self):
        log = stamped((1, STALLED), (4, "acme a0: ring resumed"),
                      (5000, STALLED), (5002, "acme a0: ring resumed"))
        (incident,) = self.stall(f"recovered_by: {{{RESUMED}}}", log)["incidents"]
        self.assertEqual(incident["duration_us"], 5001_000_000)

    def test_withdrawal_takes_back_one_repeat(self):
        clause = f"withdrawn_by: {{{RESUMED}}}"
        once = [(1, STALLED), (2, "acme a0: ring resumed")]
        self.assertEqual(self.stall(clause, stamped(*once))["findings"], [])
        (finding,) = self.stall(clause, stamped((0, STALLED), *once))["findings"]
        self.assertEqual((finding["count"], len(finding["evidence"])), (1, 1))

    def test_withdrawal_wins_over_recovery_on_the_same_line(self):
        report = self.stall(f"recovered_by: {{{RESUMED}}}\nwithdrawn_by: {{{RESUMED}}}",
                            stamped((1, STALLED), (2, "acme a0: ring resumed")))
        self.assertEqual(report["findings"], [])

    def test_a_run_holds_its_first_line_and_nothing_earlier(self):
        events = "events: [{name: acme.start, match: '^acme test (?<n>.) starts', marks: run}]\n"
        rule = STALL + "  preceded_by: {event: acme.start, when: n == 1}\n"
        self.assertTrue(rules_of(self.report(rule, f"acme test 1 starts\n{STALLED}", events)))
        log = f"acme test 1 starts\nacme test 2 starts\n{STALLED}"
        self.assertFalse(rules_of(self.report(rule, log, events)))


class Incidents(RuleCase):
    def link(self, link, *lines, severity="error"):
        return self.report(STALL + rf"""
- id: acme.fan
  severity: {severity}
  if_cause: error
  match: '^acme (?<dev>\S+): fan stopped'
  title: fan stopped
  {link}
""", stamped(*lines))

    def causes(self, report):
        rules = {f["id"]: f["rule"] for f in report["findings"]}
        return [rules[i["cause"]] for i in report["incidents"]]

    def test_causes_within_a_time_on_one_device(self):
        link = "causes: {rules: acme.ring-*, within: 5s}"
        for time, device, causes in ((4, "a0", ["acme.fan"]),
                                     (9, "a0", ["acme.fan", "acme.ring-stall"]),
                                     (4, "b0", ["acme.fan", "acme.ring-stall"])):
            report = self.link(link, (1, f"acme {device}: fan stopped"), (time, STALLED))
            self.assertEqual(self.causes(report), causes)

    def test_an_effect_may_print_first_only_where_the_link_says_so(self):
        lines = (1, STALLED), (1.5, "acme a0: fan stopped")
        self.assertEqual(self.causes(self.link("causes: {rules: acme.*, before: 1s}", *lines)), ["acme.fan"])
        self.assertEqual(len(self.link("causes: {rules: acme.*}", *lines)["incidents"]), 2)

    def test_joins_blames_neither(self):
        report = self.link("joins: {rules: acme.ring-stall}", (1, STALLED), (2, "acme a0: fan stopped"))
        self.assertEqual(self.causes(report), ["acme.ring-stall"])
        self.assertEqual([f["follows"] for f in report["findings"]], [None, None])

    def test_info_counts_only_as_a_cause(self):
        link, fan = "causes: {rules: acme.ring-stall}", (1, "acme a0: fan stopped")
        self.assertEqual(self.link(link, fan, severity="info")["verdict"], "clean")
        report = self.link(link, fan, (2, STALLED), severity="info")
        self.assertEqual(self.causes(report), ["acme.fan"])
        self.assertEqual(report["findings"][0]["severity"], "error")

    def test_a_device_is_known_by_its_address_too(self):
        head = "events: [{name: acme.probe, match: '^acme {{pci}} is named (?<dev>.+)', marks: device}]\n"
        rules = STALL + """
- id: acme.bus
  severity: error
  match: '^acme {{pci}} fell off the bus'
  title: gone
  causes: {rules: acme.ring-stall}
"""
        for address, incidents in (("0000:01:00.0", 1), ("0000:02:00.0", 2)):
            log = f"acme 0000:01:00.0 is named a0\nacme {address} fell off the bus\n{STALLED}"
            self.assertEqual(len(self.report(rules, log, head)["incidents"]), incidents)

    def test_nothing_links_across_a_reboot(self):
        report = self.link("causes: {rules: acme.ring-stall, before: 1h}",
                           (30, "acme a0: fan stopped"), (2, STALLED))
        self.assertEqual(len(report["incidents"]), 2)


class Outcomes(Case):
    def test_a_link_that_returns_does_not_mend_a_connection_that_never_does(self):
        (incident,) = scan(FIXTURES / "lab" / "smbd-link-down-6.12.log")["incidents"]
        self.assertEqual(incident["outcome"], "ongoing")

    def test_hung_tasks_follow_the_lost_connection_and_end_with_it(self):
        report = scan(FIXTURES / "lab" / "nvme-hung-io-p-6.1.log")
        by_id = {f["id"]: f for f in report["findings"]}
        hung = next(f for f in report["findings"] if f["rule"].startswith("hung."))
        self.assertEqual(by_id[hung["follows"]]["line"], 37)
        self.assertEqual(report["incidents"][0]["outcome"], "recovered")


class Refusals(RuleCase):
    def refused(self, text, *words):
        path = self.write("bad.yaml", text)
        for command in (["rules", "check", path], ["scan", "--rules", path, "-"]):
            self.assert_refused(run(*command), *words)

    @sweep
    def test_each_mistake_has_its_place_and_its_mend(self):
        good = "format: 1\nrules:" + STALL
        for old, new, words in (
                ("severity:", "severty:", ["bad.yaml:4:3:", "did you mean 'severity'"]),
                ("error", "fatal", ["bad.yaml:4:13:", "info, warning, error, critical"]),
                ("stalled'\n  title", "(stalled'\n  title", ["bad.yaml:5:10:", "parenthesis"]),
                ("{ring}", "{rung}", ["bad.yaml:6:10:", "no field 'rung'", "ring"]),
                ("  severity: error\n", "", ["bad.yaml:3:3:", "'severity' is missing"]),
                ("format: 1", "format: 2", ["bad.yaml:1:9:", "format: 1"]),
                ("format: 1\n", "", ["bad.yaml:1:1:", "format: 1"]),
                ("acme.ring-stall", "stall", ["bad.yaml:3:7:", "area.what"]),
                ("acme.ring-stall", "generic.acme", ["never above"]),
                ("  title", "\ttitle", ["bad.yaml:6:1:", "not valid YAML"]),
                ("  title", "  severity: info\n  title", ["bad.yaml:6:3:", "twice"]),
                ("  title", "  kind: nope\n  title", ["bad.yaml:6:9:", "no kind 'nope'"]),
                ("  title", "  count: {times: 2, within: soon}\n  title", ["not a duration"]),
                ("^acme", "^{{acme}}", ["'define'"])):
            with self.subTest(new):
                self.refused(good.replace(old, new), *words)
        self.refused(good + STALL, "already used at")
        self.refused("", "bad.yaml:1:1:", "empty")

    def test_sql_is_checked_and_read_only(self):
        for sql, word in (("SELECT nothing FROM endpoints", "nothing"),
                          ("SELECT id FROM endpoints", "source_id and line"),
                          ("DELETE FROM t_scopes", "read")):
            self.refused(f"format: 1\nrules:\n- {{id: a.b, severity: info, title: t, sql: '{sql}'}}",
                         "bad.yaml:3:", word)

    def test_a_failing_test_gives_status_1(self):
        path = self.rule_file(STALL + f"  tests:\n  - fires: '{STALLED}'\n  - quiet: '{STALLED}'\n")
        done = run("rules", "test", path)
        self.assertEqual(done.returncode, 1)
        self.assertIn("acme.yaml:9:5", done.stdout)
        self.assertIn("1 passed, 1 failed", done.stdout)
