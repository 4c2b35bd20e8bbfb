"""The origin in a short excerpt of a job's output. All logs here are made up."""
from support import Case, run, scan

KILLED = "ERROR:torch.distributed.elastic.multiprocessing.api:failed (exitcode: -9) local_rank: {} (pid: {}) of binary: python\n"
WATCHDOG = "Process group watchdog thread terminated with exception: CUDA error: an illegal memory access was encountered"
HYDRA = "=   BAD TERMINATION OF ONE OF YOUR APPLICATION PROCESSES\n=   RANK {0} PID 7{0} RUNNING AT n{0}\n=   KILLED BY SIGNAL: {1}\n".format
ABORT = "application called MPI_Abort(MPI_COMM_WORLD, 1) - process {}\n".format
UNREACHED = "n4:71:95 [1] misc/socket.cc:480 NCCL WARN socketStartConnect: Connect to 192.0.2.5<4100> failed : No route to host\n"
PROXY = "{}:71:95 [1] proxy.cc:1500 NCCL WARN [Proxy Service 9] Failed to execute operation Connect from rank 9, retcode {}\n".format
CLOSED = "{}:71:90 [1] misc/socket.cc:50 NCCL WARN socketProgress: Connection closed by remote peer {}<4200>\n".format
FAILURE = "[{1}]:\n  host      : {0}\n  rank      : {1} (local_rank: {1})\n  exitcode  : {2} (pid: 7{1})\n".format
NOTICES = {
    "Exception: process 3 terminated with signal SIGKILL": (None, 3),
    "-- Process 1 terminated with the following error:\nKeyError: 'labels'": (None, 1),
    "[rank: 1] Child process with PID 71 terminated with code -9.": (None, 1),
    "Container rank 1 status failed cmd ['python'] code 1 log log/workerlog.1": (None, 1),
    "Horovod detected that one or more processes exited with non-zero status\nProcess name: 2\nExit code: 137": (None, 2),
    "Task /job:jax_worker/replica:0/task:7 heartbeat timeout. This indicates that it has failed.": (None, 7),
    "[2025-03-04 10:00:00 TP3] Scheduler hit an exception: Traceback (most recent call last):\nKeyError: 'labels'": (None, 3),
    f"[E ProcessGroupNCCL.cpp:90] [Rank 5] {WATCHDOG}": (None, 5),
    "[n4.example.org:mpi_rank_9][error_sighandler] Caught error: Segmentation fault (signal 11)": ("n4", 9),
    "[n4:mpispawn_1][child_handler] MPI process (rank: 9, pid: 71) exited with status 1": ("n4", 9),
    "[n4:00071] *** reported by process [4100,9]\n[n4:00071] *** MPI_ERR_RANK: invalid rank": ("n4", 9),
    "[n4:00071] Signal: Segmentation fault (11)": ("n4", None),
    "[n4:71   :0:71] Caught signal 11 (Segmentation fault: address not mapped to object at address 0x8)": ("n4", None),
    f"MPICH ERROR [Rank 9] [job id 4411.0] [Tue Mar  4 10:00:00 2025] [n4] - Abort(1) (rank 9 in comm 0): {ABORT(9)}": ("n4", 9),
    ABORT(1) + ABORT(3): (None, None),
    HYDRA(1, "6 (Aborted)") + HYDRA(2, "9 (Killed)"): ("n1", 1),
    "RayTaskError(KeyError): \ufffd[36mray::Fit.**init**()\ufffd[39m (pid=71, ip=192.0.2.4, actor_id=5a)\nKeyError: 1": ("192.0.2.4", None),
    "(Fit pid=71, ip=[192.0.2.4](http://192.0.2.4/)) RuntimeError: CUDA error: misaligned address": ("192.0.2.4", None),
    "RayTaskError(ActorDiedError): ray::Main.run() (pid=70, ip=n1, actor_id=5a)\n"
    "The actor died unexpectedly before finishing this task.\n\tip: [192.0.2.4](http://192.0.2.4/)": ("192.0.2.4", None),
}


def origin(log):
    found = (scan(log)["jobs"] or [{}])[0].get("origin") or {}
    return found.get("host"), found.get("rank")


class Excerpts(Case):
    def test_a_prefix_counts_behind_any_text(self):
        self.assertEqual(origin("fit.eu.log [err] [rank6]: KeyError: 'labels'\n"), (None, 6))
        self.assertEqual(origin("{pool a, try 1} n4:71:71 [0] init.cc:90 NCCL WARN Invalid rank requested : 8/8\n")[0], "n4")
        self.assertEqual(origin("Tue Mar  4 10:00:00 2025[1,7]<stdout>:[1700000000.100000] [n4:71:0] rc_iface.c:90  UCX  ERROR "
                                "failed to create qp: Cannot allocate memory\n"), ("n4", 7))

    def test_a_launchers_date_before_the_label_dates_the_failure(self):
        for label in ("[7]", "[1,7]"):
            lines = ["Traceback (most recent call last):", '  File "fit.py", line 9, in <module>', "ValueError: bad sample"]
            (job,) = scan("".join(f"Tue Mar  4 10:00:00 2025{label}<stderr>:{line}\n" for line in lines))["jobs"]
            self.assertEqual((job["origin"]["rank"], job["blame"], job["failed_at"]), (7, "application", "2025-03-04 10:00:00"))

    def test_a_gpu_kernel_that_timed_out_does_not_clear_the_network(self):
        for error, blame in (("the launch timed out and was terminated", "unknown"), ("misaligned address", "application")):
            (job,) = scan(f"[rank3]: RuntimeError: CUDA error: {error}\n")["jobs"]
            self.assertEqual((job["origin"]["rank"], job["blame"]), (3, blame))

    def test_no_step_turns_on_the_logging_that_is_on(self):
        start = "n{0}:71:71 [0] NCCL INFO comm 0x55d0 rank {0} nranks 2 cudaDev 0 busId 2a000 - Init COMPLETE\n".format
        timeout = ("[rank{0}]:[E304 10:00:00.100000000 ProcessGroupNCCL.cpp:616] [Rank {0}] Watchdog caught collective operation "
                   "timeout: WorkNCCL(SeqNum=4, OpType=ALLREDUCE)\n").format
        for before, asks in (("", True), (start(0) + start(1), False)):
            (job,) = scan(before + timeout(0) + timeout(1))["jobs"]
            self.assertEqual("NCCL_DEBUG=INFO" in "".join(job["next"]), asks)
            self.assertIn("TORCH_NCCL_TRACE_BUFFER_SIZE", "".join(job["next"]))

    def test_a_rank_that_a_line_only_quotes_is_not_its_own(self):
        self.assertEqual(origin("[rank2]: ValueError: bad reply to [rank5]: hello\n"), (None, 2))

    def test_a_local_rank_serves_and_is_called_one(self):
        (job,) = scan(KILLED.format(2, 71))["jobs"]
        self.assertEqual(job["origin"]["rank"], 2)
        self.assertIn("local rank", job["explanation"])

    def test_two_local_ranks_name_neither(self):
        self.assertEqual(origin(KILLED.format(2, 71) + KILLED.format(5, 90)), (None, None))

    def test_a_worker_that_died(self):
        self.assertEqual(origin("api-1  | Worker proc VllmWorker-5 died unexpectedly, shutting down executor.\n"), (None, 5))

    def test_an_address_stands_for_a_host(self):
        for log in ("The actor died unexpectedly before finishing this task.\n\tpid: 71\n\tip: 192.0.2.4\n",
                    "Task was killed due to the node running low on memory.\nMemory on the node (IP: 192.0.2.4, ID: 5a) was full\n",
                    "A worker died or was killed while executing a task. Node ID: 5a Worker IP address: 192.0.2.4 Worker port: 1\n",
                    "(Fit pid=71, ip=192.0.2.4) ModuleNotFoundError: No module named 'kit'\n"):
            self.assertEqual(origin(log)[0], "192.0.2.4", log)

    def test_the_only_rank_that_could_not_start(self):
        abort = "Abort(15) on node {0} (rank {0} in comm 0): Fatal error in PMPI_Init: Other MPI error, error stack:\n"
        self.assertEqual(origin(abort.format(9)), (None, 9))
        self.assertEqual(origin(abort.format(9) + abort.format(3)), (None, None))

    def test_each_notice_that_names_a_process(self):
        for log, who in NOTICES.items():
            with self.subTest(log):
                self.assertEqual(origin(log + "\n"), who)

    def test_a_local_rank_is_global_only_on_the_first_node(self):
        killed = "ProcessExitedException: process 2 terminated with signal SIGKILL\n"
        self.assertEqual(origin("[rank0]: step 9\n" + killed), (None, 2))
        self.assertEqual(origin("[rank8]: step 9\n" + killed), (None, None))

    def test_a_rank_in_a_group_serves_and_is_called_one(self):
        (job,) = scan(f"  what():  [PG ID 2 PG GUID 3 Rank 1] {WATCHDOG}\n")["jobs"]
        self.assertEqual(job["origin"]["rank"], 1)
        self.assertIn("in its group", job["explanation"])
        self.assertEqual(origin(f"[rank9]:[E ProcessGroupNCCL.cpp:90] [PG 2 Rank 1] {WATCHDOG}\n  what():  [PG 2 Rank 1] {WATCHDOG}\n"),
                         (None, 9))

    def test_the_host_that_gave_up_without_losing_a_peer(self):
        gave_up = "{}: Test NCCL failure common.cu:90 'internal error / '\n".format
        closed = "n5:71:80 [0] misc/socket.cc:50 NCCL WARN socketProgress: Connection closed by remote peer 192.0.2.4<4100>\n"
        self.assertEqual(origin(gave_up("n4") + closed + gave_up("n5")), ("n4", None))
        self.assertEqual(origin(gave_up("n4") + gave_up("n5")), (None, None))

    def test_a_proxy_that_closes_its_own_connection_is_no_peer(self):
        (job,) = (report := scan(UNREACHED + PROXY("n4", 2) + CLOSED("n4", "alias")))["jobs"]
        self.assertEqual((job["origin"]["host"], job["blame"]), (None, "configuration"))
        self.assertIn("between n4 and 192.0.2.5", job["explanation"])
        self.assertEqual([each["line"] for each in report["findings"] if each["id"] == report["incidents"][0]["cause"]], [1])

    def test_a_proxy_that_failed_is_the_origin_unless_it_only_followed(self):
        self.assertEqual(origin(PROXY("n4", 2) + CLOSED("n4", "alias")), ("n4", None))
        self.assertEqual(origin(PROXY("<host>", 2) + CLOSED("<host>", "<host>.ib")), (None, None))
        for code in 3, 6:
            self.assertEqual(origin(PROXY("n4", code) + CLOSED("n4", "alias")), (None, None))

    def test_a_peer_that_closed_before_the_proxy_failed_is_still_named(self):
        self.assertEqual(origin(CLOSED("n4", "n5") + PROXY("n4", 6) + CLOSED("n4", "alias")), ("n5", None))

    def test_a_summary_without_its_root_cause_names_the_host_and_no_rank(self):
        self.assertEqual(origin("Failures:\n" + FAILURE("n4", 0, 1)), ("n4", None))
        self.assertEqual(origin("3: Failures:\n" + "".join(f"3: {line}\n" for line in FAILURE("n4", 0, 1).splitlines())), ("n4", None))
        self.assertEqual(origin("Failures:\n" + FAILURE("n4", 1, -15)), (None, None))
        self.assertEqual(origin("Failures:\n" + FAILURE("n4", 1, 1) + "Failures:\n" + FAILURE("n5", 9, 1)), (None, None))

    def test_a_whole_summary_is_not_called_cut(self):
        root = "Root Cause (first observed failure):\n"
        for others in "  <NO_OTHER_FAILURES>\n", FAILURE("n4", 1, 1), FAILURE("n4", 1, 1) + FAILURE("n4", 2, 1):
            log = "Failures:\n" + others + root + FAILURE("n4", 0, 1)
            self.assertEqual(origin(log), ("n4", 0))
            self.assertNotIn("job.summary-cut", [each["rule"] for each in scan(log + log.replace("n4", "n5"))["findings"]])

    def test_a_jax_job_that_never_connected_gets_no_steps_for_pytorch(self):
        (job,) = scan("XlaRuntimeError: DEADLINE_EXCEEDED: Barrier timed out. Barrier_id: PjRT_Client_Connect\n")["jobs"]
        self.assertEqual(job["blame"], "unknown")
        self.assertIn("every process was started", job["next"][0])

    def test_a_task_with_several_gpus_is_no_rank(self):
        listed = "".join(f"#  Rank  {rank} Group  0 Pid 71 on n{4 + rank // 2} device  {rank % 2} [0x01] GPU\n" for rank in range(4))
        self.assertEqual(origin(listed + "mpirun detected that one or more processes exited with non-zero status\n"
                                "  Process name: [[41,1],1]\n  Exit code:    3\n"), (None, None))

    def test_a_jobs_output_is_not_counted_as_a_host(self):
        for node in "n1", "n2", "n3":
            self.write(f"{node}/kern.log", f"Mar  4 10:00:00 {node} kernel: mlx5_core 0000:3b:00.0 ib0: Link up\n")
        self.write("slurm-4411.out", "[rank3]: KeyError: 'labels'\n")
        self.assertIn("3 hosts: faults only in the job's output", run("scan", self.folder).stdout)

    def test_a_report_that_opens_with_a_job_may_be_written_again(self):
        for start in ("", "SLURM_JOB_ID=4411\n"):
            for form in ("text", "markdown") * 2:
                done = run("scan", f"--report={form}={self.folder / form}", "-", stdin=start + KILLED.format(2, 71))
                self.assertEqual(done.returncode, 0, done.stderr)
