"""How a job's origin is weighed, shown and saved. All logs here are made up."""
import json
import unittest

from support import Case, cause_of, query, run, scan

HOSTS = ["gpu1", "gpu2", "gpu3", "gpu4"]


def nccl(rank, clock, text):
    return f"[2025-03-04 {clock}] {HOSTS[rank]}:{700 + rank}:{800 + rank} [0] {text}\n"


START = "".join(
    nccl(rank, "08:00:00", f"NCCL INFO Bootstrap : Using eth0:192.0.2.{rank + 1}<0>")
    + nccl(rank, "08:00:00", f"NCCL INFO NET/IB : Using [0]mlx5_0:1/IB [RO]; OOB eth0:192.0.2.{rank + 1}<0>")
    + nccl(rank, "08:00:01", f"NCCL INFO comm 0x55d0 rank {rank} nranks 4 cudaDev 0 nvmlDev 0 busId 9b000 commId 0x1f - Init COMPLETE")
    for rank in range(4))


def retries(rank, peer):
    return nccl(rank, "09:00:20", "transport/net_ib.cc:1295 NCCL WARN NET/IB : Got completion from peer "
                f"192.0.2.{peer + 1}<4000> with error 12, opcode 0, len 0, vendor err 129 (Send)")


def closed(rank, peer):
    return nccl(rank, "09:00:20", "misc/socket.cc:49 NCCL WARN socketProgress: Connection closed by remote peer "
                f"{HOSTS[peer]}-ib.example.org<4000>")


def timeouts(*ranks):
    return "".join(f"[rank{rank}]:[E304 09:10:00.000000000 ProcessGroupNCCL.cpp:616] [Rank {rank}] Watchdog caught collective operation "
                   "timeout: WorkNCCL(SeqNum=91, OpType=ALLREDUCE, NumelIn=8, NumelOut=8, Timeout(ms)=600000) ran for 600010 "
                   "milliseconds before timing out.\n" for rank in ranks)


def firmware_fault(host, date):
    return f"{date} {host} kernel: mlx5_core 0000:3b:00.0: poll_health:819:(pid 0): device's health compromised - reached miss count\n"


def answer(report):
    job, = report["jobs"]
    return job["origin"]["host"], job["origin"]["rank"], job["blame"], job["way"]


class Ways(unittest.TestCase):
    def test_the_peer_that_unanswered_connections_share(self):
        report = scan(START + retries(1, 2) + retries(2, 3) + timeouts(0, 3))
        self.assertEqual(answer(report), ("gpu3", 2, "network", "common_peer"))
        self.assertIn("with gpu3 left out", report["jobs"][0]["next"][0])

    def test_the_test_of_a_path_names_only_an_rdma_device(self):
        up = "2025-03-04T07:00:00+00:00 gpu3 kernel: mlx5_core 0000:3b:00.0 ens1np0: Link up\n"
        for message, device, command in (
                ("mlx5_core 0000:3b:00.0 ens1np0: Link down", "ens1np0", "ib_write_bw gpu"),
                ("mlx5_core 0000:3b:00.0: poll_health:819:(pid 0): device's health compromised - reached miss count",
                 "0000:3b:00.0", "ib_write_bw gpu"),
                ("infiniband mlx5_0: set down", "mlx5_0", "ib_write_bw -d mlx5_0 gpu")):
            with self.subTest(device):
                job, = scan(START + up + f"2025-03-04T09:00:05+00:00 gpu3 kernel: {message}\n"
                            + retries(1, 2) + retries(2, 3) + timeouts(0, 3))["jobs"]
                self.assertEqual(job["origin"]["device"], device)
                self.assertIn(command, job["next"][1])

    def test_one_pair_names_neither_end(self):
        report = scan(START + retries(1, 2) + timeouts(0, 2, 3))
        self.assertEqual(answer(report), (None, None, "network", "none"))
        self.assertRegex(report["jobs"][0]["next"][0], "on gpu2, and then on gpu3: ib_write_bw gpu2$")

    def test_closed_connections_lead_back_to_the_rank_that_reports_none(self):
        self.assertEqual(answer(scan(START + closed(0, 1) + closed(1, 2) + closed(3, 0))), ("gpu3", 2, "unknown", "common_peer"))

    def test_a_rank_that_timed_out_and_closed_is_no_origin(self):
        late = (closed(1, 0) + closed(2, 0)).replace("09:00:20", "09:10:05")
        self.assertEqual(answer(scan(START + timeouts(0) + late)), ("gpu4", 3, "unknown", "silent"))

    def test_the_rank_that_is_behind(self):
        dump = ("[rank2]:[E304 09:10:01.000000000 ProcessGroupNCCL.cpp:1746] [PG ID 0 PG GUID 0(default_pg) Rank 2] Received a dump "
                "signal due to a collective timeout from  rank 0 and we will try our best to dump the debug info. "
                "Last enqueued NCCL work: 90, last completed NCCL work: 90.\n")
        self.assertEqual(answer(scan(START + timeouts(0, 1) + dump)), ("gpu3", 2, "unknown", "behind"))

    def test_the_silent_rank(self):
        report = scan(START + timeouts(0, 1, 3))
        self.assertEqual(answer(report), ("gpu3", 2, "unknown", "silent"))
        self.assertEqual(report["jobs"][0]["affected"], "0-1,3")

    def test_a_paste_of_some_ranks_names_none(self):
        self.assertEqual(answer(scan(timeouts(1, 3)))[:2], (None, None))

    def test_when_all_fail_alike_it_says_what_to_turn_on(self):
        report = scan(START + timeouts(0, 1, 2, 3))
        self.assertEqual(answer(report), (None, None, "unknown", "alike"))
        self.assertIn("TORCH_NCCL_DUMP_ON_TIMEOUT", " ".join(report["jobs"][0]["next"]))

    def test_an_own_fault_counts_before_what_was_printed_first(self):
        own = nccl(3, "09:00:20", "include/alloc.h:178 NCCL WARN Cuda failure 'out of memory'")
        log = START + closed(0, 1) + own
        report = scan(log)
        self.assertEqual(answer(report), ("gpu4", 3, "application", "own_fault"))
        self.assertEqual([len(incident["findings"]) for incident in report["incidents"]], [2])
        self.assertIn("it is not the network", run("scan", "-", stdin=log).stdout)

    def test_a_kernel_log_is_no_job(self):
        self.assertEqual(scan(firmware_fault("gpu3", "Mar  4 09:00:00"))["jobs"], [])


class Nodes(Case):
    def logs(self, output, **faults):
        logs = self.folder / "logs"
        logs.mkdir(exist_ok=True)
        (logs / "slurm-4411.out").write_text(START + output)
        for host, date in faults.items():
            (logs / f"{host}.log").write_text(firmware_fault(host, date))
        return logs

    def test_a_fault_in_the_jobs_time_is_the_first_cause_and_an_old_one_is_not(self):
        report = scan(self.logs(timeouts(0, 1, 2, 3), gpu1="Mar  1 09:00:00", gpu3="Mar  4 09:00:00"))
        self.assertEqual(answer(report), ("gpu3", None, "network", "own_fault"))
        self.assertEqual((cause_of(report)["host"], cause_of(report)["id"]), ("gpu3", report["jobs"][0]["origin"]["finding"]))
        self.assertEqual([len(incident["findings"]) for incident in report["incidents"]], [2, 1])

    def test_another_time_zone_counts_only_on_the_node_that_the_output_points_at(self):
        self.assertEqual(answer(scan(self.logs(timeouts(0, 1, 3), gpu3="Mar  4 17:00:00"))), ("gpu3", 2, "network", "own_fault"))
        self.assertEqual(answer(scan(self.logs(timeouts(0, 1, 2, 3), gpu3="Mar  4 17:00:00"))), (None, None, "unknown", "alike"))

    def test_faults_on_several_nodes_name_none(self):
        report = scan(self.logs(timeouts(0, 1, 2, 3), gpu1="Mar  4 09:00:00", gpu3="Mar  4 09:00:01"))
        self.assertEqual(answer(report), (None, None, "network", "alike"))

    def test_reports_open_with_the_job(self):
        logs = self.logs(timeouts(0, 1, 3), gpu3="Mar  4 09:00:00")
        opening = "job 4411: failed at 2025-03-04 09:10:00; it began on gpu3, rank 2 of 4"
        self.assertTrue(run("scan", logs).stdout.startswith(opening))
        self.assertTrue(run("scan", "--format", "markdown", logs).stdout.startswith("## " + opening))

    def test_a_saved_job_keeps_its_origin(self):
        logs, saved = self.logs(timeouts(0, 1, 3), gpu1="Mar  1 09:00:00", gpu3="Mar  4 09:00:00"), self.folder / "job.db"
        before = scan(logs, "--db", saved)
        after = scan(saved)
        self.assertEqual(after["jobs"], before["jobs"])
        self.assertEqual(cause_of(after)["host"], "gpu3")
        self.assertEqual(query(saved, "SELECT job, host, rank, blame FROM origins"), [("4411", "gpu3", 2, "network")])

    def test_redaction_covers_the_origin_and_its_steps(self):
        logs, saved = self.logs(retries(1, 2) + retries(2, 3)), self.folder / "job.db"
        report = scan(logs, "--redact", "--db", saved)
        self.assertIn(f"--exclude={answer(report)[0]} ", report["jobs"][0]["next"][0])
        self.assertNotRegex(json.dumps(report), r"gpu\d")
        self.assertNotRegex(saved.read_bytes(), rb"gpu\d")

    def test_a_fault_that_recovered_days_before_is_no_part_of_the_job(self):
        logs = self.logs(timeouts(0, 1, 3), gpu3="Mar  1 09:00:00")
        with (logs / "gpu3.log").open("a") as log:
            log.write("Mar  1 09:00:40 gpu3 kernel: mlx5_core 0000:3b:00.0: health recovery succeeded\n")
        report = scan(logs)
        self.assertEqual((answer(report), report["jobs"][0]["failed_at"]), (("gpu3", 2, "unknown", "silent"), "2025-03-04 09:10:00"))
