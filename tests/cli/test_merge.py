"""merge, and saved databases as input."""
import json
import shutil
import sqlite3
from contextlib import closing

from support import FIXTURES, Case, findings, run, scan, sweep

LOGS = {"n1": "lab/nvme-hung-io-p-6.1.log", "n2": "made-up/qdma-descriptor-error.log",
        "n3": "lab/nvme-clean-p-6.1.log", "n4": "made-up/hung-nfsd.log", "n5": "lab/nvme-clean-p-6.1.log",
        "n6": "made-up/reconic-thread.log"}
# Ids aside, so that only what they join is compared.
VIEWS = [
    "SELECT path, lines, digest FROM sources",
    "SELECT host, boot, kernel FROM boots",
    "SELECT v.host, v.line, v.name, json_remove(v.fields, '$.endpoint'), v.text, e.host, e.line FROM events v"
    " LEFT JOIN endpoints e ON e.id = json_extract(v.fields, '$.endpoint')",
    "SELECT e.host, e.line, e.transport, e.qid, e.state, p.line FROM endpoints e LEFT JOIN endpoints p ON p.id = e.peer_id",
    "SELECT c.host, c.line, c.name, e.host, e.line FROM cm_events c JOIN endpoints e ON e.id = endpoint_id",
    "SELECT host, name, state FROM controllers",
    "SELECT host, line, depth, function FROM stacks JOIN frames ON stack_id = id",
    "SELECT host, line, r.name, f.name, f.value FROM registers r JOIN register_fields f ON register_id = r.id",
    "SELECT min(host), max(host), min(line), count(*) FROM registers WHERE dump_id NOTNULL GROUP BY dump_id",
    "SELECT f.host, f.rule, f.fingerprint, f.count, json_remove(f.fields, '$.endpoint'), e.host, e.line,"
    " c.rule, i.title, i.outcome, i.duration_us FROM findings f"
    " LEFT JOIN endpoints e ON e.id = json_extract(f.fields, '$.endpoint')"
    " LEFT JOIN findings c ON c.id = f.follows LEFT JOIN incidents i ON i.id = f.incident",
    "SELECT f.host, f.rule, e.position, e.source, e.line, e.text FROM evidence e JOIN findings f ON f.id = finding_id",
]


class Merge(Case):
    def call(self, *args):
        done = run(*args, cwd=self.folder)
        self.assertEqual((done.returncode, done.stderr), (0, ""), args)
        return done.stdout

    def save(self, log, database, name):
        (self.folder / log).parent.mkdir(exist_ok=True)
        shutil.copy(FIXTURES / LOGS[name], self.folder / log)
        self.call("scan", "--db", database, log)
        return database

    def test_each_job_keeps_its_origin_and_its_ranks(self):
        outputs = {"1": "[rank3]: KeyError: 'labels'\n",
                   "2": "mpirun noticed that process rank 2 with PID 71 on node n4 exited on signal 9 (Killed).\n"}
        for job, text in outputs.items():
            self.write(f"slurm-{job}.out", text)
            self.call("scan", "--db", f"{job}.db", f"slurm-{job}.out")
        self.call("merge", "all.db", "1.db", "2.db")
        with closing(sqlite3.connect(self.folder / "all.db")) as database:
            rows = database.execute("SELECT o.job, o.host, o.rank, r.pid, f.rule FROM origins o JOIN findings f ON f.id = o.finding"
                                    " JOIN ranks r ON r.attempt_id = o.attempt_id ORDER BY o.job").fetchall()
        self.assertEqual(rows, [("1", None, 3, None, "python.exception"), ("2", "n4", 2, 71, "job.rank-killed")])
        report = json.loads(self.call("scan", "--format", "json", "all.db"))
        self.assertEqual([(job["id"], job["origin"]["rank"]) for job in report["jobs"]], [("1", 3), ("2", 2)])

    def save_all(self):
        return [self.save(f"{name}.log", f"{name}.db", name) for name in LOGS]

    def rows(self, database, queries=VIEWS):
        with closing(sqlite3.connect(self.folder / database)) as db:
            return [sorted(db.execute(sql), key=repr) for sql in queries]

    def hosts(self, database):
        return [host for host, in self.rows(database, ["SELECT DISTINCT host FROM boots"])[0]]

    @sweep
    def test_a_saved_database_gives_the_report_of_its_log(self):
        log = self.write("run.log", "[    1.000000] run blktests nvme/004 at 2026-01-01 00:00:00\n"
                         + (FIXTURES / LOGS["n1"]).read_text())
        for log in (log, *(FIXTURES / name for name in LOGS.values())):
            for form in ("json", "text", "junit"):
                with self.subTest(log=log.name, form=form):
                    self.assertEqual(self.call("scan", "-vf", form, "--db", "a.db", log),
                                     self.call("scan", "-vf", form, "a.db"))

    def test_merging_gives_the_model_of_scanning_the_logs_together(self):
        self.assertIn("6 hosts, 6 logs", self.call("merge", "all.db", *self.save_all()))
        self.call("scan", "--db", "whole.db", *(f"{name}.log" for name in LOGS))
        for sql, merged, whole in zip(VIEWS, self.rows("all.db"), self.rows("whole.db")):
            self.assertTrue(merged and merged == whole, sql)

    def test_the_same_input_twice_changes_nothing(self):
        files = self.save_all()
        self.call("merge", "all.db", *files)
        once = self.rows("all.db")
        shutil.copy(self.folder / "n1.db", self.folder / "copy.db")
        self.call("merge", "left.db", *files[:4])
        self.call("merge", "right.db", *files[2:])
        for args in (["all.db", *files], ["all.db", "n2.db"], ["all.db", "all.db"], ["a.db", *files, *files, "copy.db"],
                     ["b.db", "left.db", "right.db"], ["c.db", "n1.db", "all.db"]):
            with self.subTest(args=args):
                self.call("merge", *args)
                self.assertTrue(self.rows(args[0]) == once)

    def test_hosts_are_named_by_what_tells_them_apart(self):
        self.call("merge", "1.db", self.save("x/dmesg", "p.db", "n1"), self.save("y/dmesg", "q.db", "n2"))
        self.assertEqual(self.hosts("1.db"), ["x", "y"])
        self.call("merge", "2.db", self.save("out.log", "p.db", "n1"), self.save("out.log", "q.db", "n2"))
        self.assertEqual(self.hosts("2.db"), ["p", "q"])
        self.call("scan", "--as-host", "given", "--db", "r.db", "out.log")
        self.call("merge", "2.db", "r.db")
        self.assertEqual(self.hosts("2.db"), ["given", "p", "q"])

    def test_new_rules_run_without_the_logs(self):
        self.call("merge", "all.db", *self.save_all())
        for log in self.folder.glob("*.log"):
            log.unlink()
        rules = self.write("new.yaml", """format: 1
rules:
  - {id: new.slow, severity: warning, title: slow, sql: 'SELECT source_id, line FROM endpoints WHERE connect_us > 1'}
  - {id: new.stack, severity: warning, title: '{comm}', stack: {frames: svc_rdma_process_read_list}}
  - {id: new.match, severity: error, title: never, match: 'blocked for more than'}
  - {id: port.down, enabled: false}
""")
        report = scan(self.folder / "all.db", "--rules", rules)
        hosts = lambda rule: {f["host"] for f in findings(report, "info") if f["rule"] == rule}
        self.assertEqual([hosts(rule) for rule in ("new.slow", "new.stack", "new.match", "port.down")],
                         [{"n1", "n3", "n5"}, {"n4"}, set(), set()])
        self.assertTrue(any("new.match" in note and "skipped" in note for note in report["notes"]))
        self.call("scan", "--rules", rules, "--db", "again.db", "all.db")
        counts = lambda each: sorted((f["rule"], f["host"], f["count"]) for f in each["findings"])
        self.assertEqual(counts(scan(self.folder / "again.db", "--rules", rules)), counts(report))

    def test_a_match_rule_that_ran_on_the_logs_is_not_called_skipped(self):
        rules = self.write("own.yaml", "format: 1\nrules: [{id: own.match, severity: error, title: t, match: 'set down'}]")
        saved = scan(FIXTURES / LOGS["n1"], "--rules", rules, "--db", self.folder / "a.db")
        self.assertIn("own.match", [f["rule"] for f in saved["findings"]])
        self.assertEqual(scan(self.folder / "a.db", "--rules", rules), saved)

    def test_gate_judges_databases_beside_logs(self):
        self.save_all()
        self.assertEqual([run("gate", *files, cwd=self.folder).returncode
                          for files in (["n3.db"], ["n4.db"], ["n3.log", "n5.db"], ["n3.log", "n4.db"])], [0, 1, 0, 1])
        report = json.loads(self.call("scan", "-f", "json", "--as-host", "x", "n4.db"))
        self.assertEqual({f["host"] for f in report["findings"]}, {"x"})

    def test_every_table_is_carried_over(self):
        self.call("merge", "copy.db", self.save("n1.log", "n1.db", "n1"), self.save("n2.log", "n2.db", "n2"))
        (tables,) = self.rows("copy.db", ["SELECT name FROM sqlite_master WHERE type = 'table'"])
        counts = [self.rows(db, [f"SELECT count(*) > 0 FROM {name}" for name, in tables])
                  for db in ("n1.db", "n2.db", "copy.db")]
        self.assertEqual([max(a, b) for a, b in zip(*counts[:2])], counts[2])

    def test_bad_input_is_refused_and_the_target_stays_whole(self):
        self.call("merge", "all.db", *self.save_all()[:2])
        before = (self.folder / "all.db").read_bytes()
        self.write("cut.db", (self.folder / "n4.db").read_bytes()[:40000])
        for bad in ("n3.log", "absent.db", "cut.db"):
            self.assert_refused(run("merge", "all.db", "n3.db", bad, cwd=self.folder), bad)
        self.assertEqual((self.folder / "all.db").read_bytes(), before)
        self.assert_refused(run("merge", "n1.log", "n3.db", cwd=self.folder), "not be overwritten")
        self.assert_refused(run("merge", "all.db", cwd=self.folder), "needs")
        self.assert_refused(run("scan", "--since", "5", "all.db", cwd=self.folder), "--since")


class Redacted(Case):
    def saved(self, host):
        database = self.folder / f"{host}.db"
        scan(f"Mar  3 09:14:07 {host} kernel: rpcrdma: connection to 10.0.0.{len(host)}:20049 closed (-110)\n",
             "--redact", "--db", database)
        return database

    def test_hosts_that_were_redacted_apart_stay_apart(self):
        merged, databases = self.folder / "m.db", [self.saved(host) for host in ("alpha7", "beta9", "gamma100")]
        for _ in range(2):
            self.assertIn("3 hosts, 3 logs, 3 incidents", run("merge", merged, *databases).stdout)
        report = scan(merged)
        self.assertEqual(len(report["fleet"]["hosts"]), 3)
        self.assertEqual(report["fleet"]["suspects"], [], "their ip-1 are three addresses")
        self.assertNotIn(b"beta9", merged.read_bytes())

    def test_a_real_host_1_is_one_host_in_all_its_databases(self):
        for day in (3, 4):
            scan(f"Mar  {day} 09:14:07 host-1 kernel: hello\n", "--db", self.folder / f"{day}.db")
        self.assertIn("1 host,", run("merge", self.folder / "m.db", self.folder / "3.db", self.folder / "4.db").stdout)
