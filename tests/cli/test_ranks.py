"""Who printed each line of a job, and the map of its ranks. The logs are made up."""
import json

from support import Case, findings, query, run, scan

TIMEOUT = ("[E303 09:10:02.123456789 ProcessGroupNCCL.cpp:616] [Rank 0] Watchdog caught collective operation "
           "timeout: WorkNCCL(SeqNum=91, OpType=ALLREDUCE, NumelIn=1, NumelOut=1, Timeout(ms)=600000) ran for "
           "600001 milliseconds before timing out.\n")
PORT_ERROR = "transport/net_ib.cc:93 NCCL WARN NET/IB : Got async event : port error\n"
CANCELLED = "slurmstepd: error: *** JOB {} ON node1 CANCELLED AT 2026-03-03T09:10:09 ***\n"


def nccl(rank, pids=100, nodes=1):
    return f"node{nodes + rank // 2}:{pids + rank}:{pids + rank} [{rank % 2}] "


def comm(rank, size, place=None, **where):
    return (f"{nccl(rank, **where)}NCCL INFO comm 0x55 rank {rank if place is None else place} nranks {size} "
            f"cudaDev {rank % 2} nvmlDev {rank % 2} busId {rank % 2 + 1}a000 commId 0x1 - Init COMPLETE\n")


def start(size, **where):
    return ("".join(f"{nccl(r, **where)}NCCL INFO Bootstrap : Using eth0:10.0.0.{1 + r // 2}<0>\n" for r in range(size))
            + "".join(comm(r, size, **where) for r in range(size)))


def failed(rank, local, pid, host, label=""):
    return "".join(label + line for line in (
        "Root Cause (first observed failure):\n", "[0]:\n", f"  host      : {host}\n",
        f"  rank      : {rank} (local_rank: {local})\n", f"  exitcode  : 1 (pid: {pid})\n"))


def found(log, rule):
    return [f["fields"] for f in findings(scan(log), "info") if f["rule"] == rule]


def warned(log):
    return [f["fields"] for f in findings(scan(log))]


class Prefixes(Case):
    def test_each_prefix_tells_who_printed_the_line(self):
        for line, who in {
            "node7:4711:4790 [1] NCCL INFO Using network IB": (None, None, "node7", 4711, 1),
            "[2026-03-03 09:00:01] node7:4711:4790 [1] NCCL INFO x": (None, None, "node7", 4711, 1),
            "[rank9]: Traceback": (9, None, None, None, None),
            "[default1]:[rank9]:[W303 09:00:01.1 x.cpp:1] x": (9, 1, None, None, None),
            "  9: node7:4711:4790 [1] NCCL INFO x": (9, None, "node7", 4711, 1),
            "[9] node7:4711:4790 [1] NCCL INFO x": (9, None, "node7", 4711, 1),
            "[E303 09:00:01.1 ProcessGroupNCCL.cpp:1] [PG 0 (default_pg) Rank 9] x": (9, None, None, None, None),
            "[E303 09:00:01.1 ProcessGroupNCCL.cpp:1] [PG ID 0 PG GUID 0(default_pg) Rank 9] x": (9, None, None, None, None),
            "[rank9]:[E303 09:00:01.1 ProcessGroupNCCL.cpp:1] [PG 3 Rank 1] x": (9, None, None, None, None),
            "9: [E ProcessGroupNCCL.cpp:1] [Rank 1] x": (9, None, None, None, None),
            "[9]<stderr>:x": (9, None, None, None, None),
            "Tue Mar  3 09:00:01 2026[9]<stderr>:x": (9, None, None, None, None),
            "[1,9]<stderr>:x": (9, None, None, None, None),
            "[1,9][node7:4711]<stdout>: x": (9, None, "node7", 4711, None),
            "> 2026-03-03T09:00:01.1Z [1,9]<stdout>:node7:4711:4790 [1] NCCL INFO x": (9, None, "node7", 4711, 1),
            "worker-1: [rank9]: x": (9, None, "worker-1", None, None),
            "[pod/job-worker-1/pytorch] [rank9]: x": (9, None, "job-worker-1", None, None),
            "\x1b[36m(RayWorkerWrapper pid=4711, ip=10.0.0.7)\x1b[0m [rank9]: x": (9, None, None, 4711, None),
            "(VllmWorker rank=9 pid=4711) INFO 03-03 09:00:01 [a.py:1] x": (9, None, None, 4711, None),
            "(Worker_TP1 pid=4711) x": (None, None, None, 4711, None),
            "[2026-03-03 09:00:01 DP0 TP1] [rank9]: x": (9, None, None, None, None),
            "[1772528401.104233] [node7:4711 :0]  a.c:1 UCX  DEBUG x": (None, None, "node7", 4711, None),
            "[node7][[47,1],9][a.c:1:f] x": (9, None, "node7", None, None),
            "[node7:04711] x": (None, None, "node7", 4711, None),
            "[node7:mpi_rank_9][f] x": (9, None, "node7", None, None),
            "Abort(1) on node 9 (rank 1 in comm 4): x": (9, None, None, None, None),
        }.items():
            with self.subTest(line):
                self.assertEqual(query(line + "\n", "SELECT rank, local_rank, host, pid, gpu FROM ranks"), [who])

    def test_other_text_is_no_job(self):
        for text in ("1: lo: <LOOPBACK,UP> mtu 65536\n2: eth0: <BROADCAST> mtu 1500\n", "00: b3 15 1b 10\n10: 0c 00\n",
                     "[ 1.000000] [rank0]: x\n", "[0] main\n[1] start\n", "[09:00:01] x\n", "[main.py:12345] x\n"):
            with self.subTest(text):
                self.assertEqual(query(text, "SELECT count(*) FROM ranks"), [(0,)])

    def test_no_prefix_hides_a_message_of_one_line_or_several(self):
        block = ("WARNING: There was an error initializing an OpenFabrics device.\n\n"
                 "  Local host:   node7\n  Local device: mlx5_0\n")
        for text in (block, "Couldn't allocate MR\n", nccl(0) + PORT_ERROR):
            bare = [(f["rule"], f["title"]) for f in scan(text)["findings"]]
            self.assertTrue(bare)
            for label in ("[default0]:", "3: [default0]:[rank9]: ", "(Worker pid=7, ip=10.0.0.7) ", "[1,0]<stderr>:",
                          "[2026-03-03 09:00:01 TP1] ", "worker-1: (A pid=7) (B pid=7) [rank9]: "):
                with self.subTest(label + text):
                    report = scan("".join(label + line for line in text.splitlines(True)))
                    self.assertEqual([(f["rule"], f["title"]) for f in report["findings"]], bare)


class Map(Case):
    def test_a_late_line_ties_a_pid_to_its_rank(self):
        log = (nccl(3) + PORT_ERROR + start(4) + nccl(3) + "NCCL INFO NET/IB : Using [0]mlx5_0:1/IB [1]mlx5_1:1/IB "
               "[RO]; OOB eth0:10.0.0.2<0>\n" + nccl(3) + "NCCL INFO NET/IB: Dev 0 Port 1 qpn 301 mtu 5 LID 17\n")
        self.assertEqual([(f["rank"], f["host"]) for f in warned(log)], [(3, "node2")])
        self.assertEqual(query(log, "SELECT size, host, pid, gpu, pci, devs, address, lid FROM ranks WHERE rank = 3"),
                         [(4, "node2", 103, 1, "0000:2a:00.0", "mlx5_0,mlx5_1", "10.0.0.2", 17)])

    def test_repeats_are_one_finding_with_every_rank(self):
        log = start(512) + "".join(f"[rank{r}]:{TIMEOUT}" for r in range(512) if r != 139)
        self.assertEqual([f["ranks"] for f in found(log, "nccl.collective-timeout")], ["0-138,140-511"])
        self.assertEqual(query(log, "SELECT rank, host FROM ranks WHERE last_us IS NULL"), [(139, "node70")])

    def test_a_groups_rank_is_not_the_global_one(self):
        groups = "".join(comm(r, 2, place=r % 2) for r in range(4))
        self.assertEqual(query(groups, "SELECT DISTINCT rank, size FROM ranks"), [(None, None)])
        self.assertEqual(query(groups + "".join(comm(r, 4) for r in range(4)), "SELECT rank, pid FROM ranks"),
                         [(r, 100 + r) for r in range(4)])

    def test_a_task_is_no_rank_when_it_runs_torchrun(self):
        log = f"1: [rank9]:{TIMEOUT}1: [rank10]:{TIMEOUT}srun: error: node2: task 1: Exited with exit code 1\n"
        self.assertEqual(query(log, "SELECT rank, host FROM ranks WHERE rank NOT NULL"), [(9, "node2"), (10, "node2")])

    def test_a_workers_label_and_its_nccl_lines_are_one_process(self):
        log = start(4) + "(Worker_TP1 pid=103) a\n(RayWorkerWrapper pid=102, ip=10.0.0.2) b\n"
        self.assertEqual(query(log, "SELECT rank, lines FROM ranks"), [(0, 2), (1, 2), (2, 3), (3, 3)])

    def test_deepspeed_ties_a_pid_to_its_local_rank(self):
        log = ("worker-1: [2026-03-03 09:00:01,104] [INFO] [launch.py:256:main] process 103 spawned with command: "
               "['python', 'train.py', '--local_rank=1']\nworker-1: " + comm(3, 4))
        self.assertEqual(query(log, "SELECT rank, local_rank, host FROM ranks WHERE pid = 103"), [(3, 1, "node2")])

    def test_lines_that_several_ranks_print_alike_give_none(self):
        gloo = "{}[Gloo] Rank {} is connected to 3 peer ranks. Expected number of connected peer ranks is : 3\n"
        for label in ("", "0: "):
            log = "".join(gloo.format(label, r) for r in (2, 1)) + label + TIMEOUT
            self.assertEqual([f.get("rank") for f in found(log, "nccl.collective-timeout")], [None])
        self.assertEqual(query(gloo.format("(W pid=7) ", 2), "SELECT size, rank, pid FROM ranks"), [(4, 2, 7)])

    def test_srun_places_tasks_and_speaks_for_none(self):
        log = "0: step 1\n1: step 1\n2: step 1\n0: " + CANCELLED.format(4411) + "srun: error: node2: tasks 1-2: Killed\n"
        self.assertEqual(query(log, "SELECT job, rank, host, lines FROM ranks WHERE rank NOT NULL"),
                         [("4411", 0, None, 1), ("4411", 1, "node2", 1), ("4411", 2, "node2", 1)])

    def test_a_date_with_no_year_takes_the_jobs(self):
        log = f"[2026-03-03 09:00:01] {nccl(0)}NCCL INFO x\n[rank1]:{TIMEOUT}"
        self.assertEqual(query(log, "SELECT datetime(last_us / 1000000, 'unixepoch') FROM ranks WHERE rank = 1"),
                         [("2026-03-03 09:10:02",)])

    def test_a_rank_is_heard_after_many_other_lines(self):
        log = start(2) + "loss 0.1\n" * 5000 + "[rank1]: bye\n"
        self.assertEqual(query(log, "SELECT last_line FROM ranks WHERE rank = 1"), [(5005,)])

    def test_ordinary_info_lines_are_not_stored(self):
        channel = nccl(0) + "NCCL INFO Channel 00/0 : 0[0] -> 8[0] [send] via NET/IB/0/GDRDMA\n"
        counts = [query(start(2) + (channel + comm(0, 2)) * n, "SELECT count(*) FROM events") for n in (1, 50)]
        self.assertEqual(counts[0], counts[1])


class Attempts(Case):
    SQL = "SELECT job, attempt, count(*), min(pid) FROM ranks WHERE rank NOT NULL GROUP BY attempt_id"

    def test_a_restart_is_another_attempt(self):
        first = start(4) + "[rank1]:" + TIMEOUT + "srun: error: node1: task 1: Aborted\n"
        for name, where in {"new pids": {"pids": 200}, "a container's pids": {}, "other nodes": {"nodes": 5}}.items():
            with self.subTest(name):
                log = first + start(4, **where) + "[rank2]:" + TIMEOUT
                self.assertEqual(query(log, self.SQL), [(None, 1, 4, 100), (None, 2, 4, where.get("pids", 100))])
                self.assertEqual([f["ranks"] for f in found(log, "nccl.collective-timeout")], ["1", "2"])

    def test_a_slow_start_is_no_restart(self):
        log = "srun: error: node2: task 3: Aborted\n" + start(4)
        self.assertEqual(query(log, self.SQL), [(None, 1, 4, 100)])

    def test_two_jobs_in_one_file_keep_their_ids(self):
        log = start(2) + CANCELLED.format(4411) + start(2, pids=200) + CANCELLED.format(4412)
        self.assertEqual(query(log, self.SQL), [("4411", 1, 2, 100), ("4412", 1, 2, 200)])

    def test_two_jobs_in_two_files(self):
        for job in (4411, 4412):
            self.write(f"slurm-{job}.out", start(2))
        self.assertEqual(query(self.folder, self.SQL), [("4411", 1, 2, 100), ("4412", 1, 2, 100)])


class Files(Case):
    def assert_one_job(self, ranks):
        report = scan(self.folder)
        self.assertEqual(len(report["incidents"]), 1)
        self.assertFalse(report.get("fleet"))
        self.assertEqual([f["ranks"] for f in found(self.folder, "nccl.collective-timeout")], [ranks])

    def test_a_file_for_each_rank(self):
        for rank in range(5):
            self.write(f"out/1/rank.{rank}/stderr", TIMEOUT if rank != 2 else "step 1\n")
        self.assert_one_job("0-1,3-4")

    def test_a_file_for_each_pod(self):
        for pod in range(4):
            self.write(f"bert-worker-{pod}.log", f"[rank{pod}]:{TIMEOUT}")
        self.assert_one_job("0-3")
        self.assertEqual(query(self.folder, "SELECT host FROM ranks WHERE rank = 2"), [("bert-worker-2",)])

    def test_torchruns_log_folder(self):
        for attempt in range(2):
            for local in range(2):
                self.write(f"none_x1/attempt_{attempt}/{local}/stderr.log", f"step 1\n[rank{local + 8}]: x\n")
        self.assertEqual(query(self.folder, "SELECT attempt, rank, local_rank, lines FROM ranks"),
                         [(1, 8, 0, 2), (1, 9, 1, 2), (2, 8, 0, 2), (2, 9, 1, 2)])

    def test_a_nodes_file_gives_its_ranks_their_host(self):
        for node in range(2):
            self.write(f"pod{node}.log", f"[rank{2 * node}]:{TIMEOUT}" + failed(2 * node + 1, 1, 57, f"n{node}"))
        self.assertEqual(query(self.folder, "SELECT rank, host FROM ranks WHERE rank NOT NULL"),
                         [(0, "n0"), (1, "n0"), (2, "n1"), (3, "n1")])


class Saved(Case):
    def test_the_map_survives_saving_and_merging(self):
        for job in (1, 2):
            run("scan", "--db", self.folder / f"{job}.db", self.write(f"slurm-{job}.out", start(2)))
        done = run("merge", self.folder / "all.db", self.folder / "1.db", self.folder / "2.db")
        self.assertEqual(done.returncode, 0, done.stderr)
        rows = run("query", "-f", "json", "--db", self.folder / "all.db", "SELECT job, rank, source_id FROM ranks").stdout
        self.assertEqual([tuple(row.values()) for row in json.loads(rows)],
                         [("1", 0, 1), ("1", 1, 1), ("2", 0, 2), ("2", 1, 2)])

    def test_redaction_covers_the_map(self):
        log = self.write("job.out", f"secret-7: [rank9]:{TIMEOUT}(W pid=7, ip=10.91.92.93) [rank3]:{TIMEOUT}")
        for form in ("text", "json", "html"):
            shown = run("scan", "--redact", "-f", form, "--db", self.folder / "a.db", log).stdout
            self.assertIn("ALLREDUCE", shown)
            for secret in ("secret-7", "10.91.92.93"):
                self.assertNotIn(secret, shown)
                self.assertNotIn(secret.encode(), (self.folder / "a.db").read_bytes())


class Knowledge(Case):
    def test_a_users_prefix_needs_no_code(self):
        rules = self.write("own.yaml", "format: 1\nranks:\n  prefixes:\n    - {is: label, match: '<r(?<rank>\\d+)>'}\n")
        self.assertEqual(query("<r7> x\n", "SELECT rank FROM ranks", "--rules", rules), [(7,)])

    def test_a_rule_may_name_the_ranks(self):
        rules = self.write("own.yaml", "format: 1\nrules:\n  - {id: acme.stall, severity: error, match: 'acme stalled',\n"
                                       "     title: 'acme stalled on ranks {ranks}'}\n")
        report = scan("[rank2]: acme stalled\n[rank1]: acme stalled\n", "--rules", rules)
        self.assertEqual([f["title"] for f in report["findings"]], ["acme stalled on ranks 1-2"])

    def test_an_unknown_group_is_refused(self):
        rules = self.write("own.yaml", "format: 1\nranks:\n  files: ['(?<rnak>\\d+)']\n")
        done = run("scan", "--rules", rules, "-", stdin="x\n")
        self.assertEqual(done.returncode, 2)
        self.assertIn("own.yaml:3:11: the group 'rnak' means nothing here", done.stderr)
