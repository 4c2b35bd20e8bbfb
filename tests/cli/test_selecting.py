"""--since, --until and --boot on the logs of jobs and of several boots. The logs are made up."""
import gzip
import json
import os

from support import Case, query, run, scan, stamped

TORCH = ("[rank3]:[E305 09:10:02.123456789 ProcessGroupNCCL.cpp:616] [Rank 3] Watchdog caught collective "
         "operation timeout: WorkNCCL(SeqNum=91, OpType=ALLREDUCE, NumelIn=1024, NumelOut=1024, "
         "Timeout(ms)=600000) ran for 600012 milliseconds before timing out.\n")
NCCL = ("g7:71:90 [2] net_ib.cc:900 NCCL WARN NET/IB : Got completion from peer 10.0.0.2<51234> with "
        "error 12, opcode 1, len 9, vendor err 129\n")
KERNEL = "rpcrdma: connection to 10.0.0.1:20049 closed (-111)"


def lines(log, *args):
    return [line for line, in query(log, "SELECT DISTINCT line FROM events ORDER BY 1", *args)]


def progress(time):
    return f"I0305 {time}.000000 77 train.py:9] a step is done\n"


class Jobs(Case):
    def test_the_stamp_of_pytorch(self):
        self.assertEqual(scan(TORCH, "--since", "2026-03-05T09:00")["findings"], scan(TORCH)["findings"])
        for args, status in [(["--since", "2026-03-05"], 1), (["--until", "2026-03-05T09:10:02"], 1),
                             (["--since", "2026-03-06"], 0), (["--until", "2026-03-05T09:10:01"], 0)]:
            self.assertEqual(run("gate", *args, "-", stdin=TORCH).returncode, status, args)

    def test_the_stamps_of_other_programs(self):
        for stamp in ["E0305 09:10:02.123456  77 a.cc:1] ", "E20260305 09:10:02.123456 77 a.cc:1] ",
                      "[default0]:[rank0]:W0305 09:10:02.123000 77 run.py:7] ",
                      "12: [2026-03-05 09:10:02] ", "[1,0]<stderr>:[1772701802.104233] ",
                      "2026-03-05 09:10:02,123 - train - ERROR - ", "[2026-03-05 09:10:02,123] [INFO] ",
                      "[2026-03-05T09:10:02.123] error: ", "(Worker pid=7) ERROR 03-05 09:10:02 ",
                      "Thu Mar  5 09:10:02 2026[3]<stderr>:", "2026-04-01T00:00:00.1234567Z [2026-03-05 09:10:02] "]:
            with self.subTest(stamp):
                self.assertEqual(lines(stamp + NCCL, "--since", "2026-03-05T09:10:02",
                                       "--until", "2026-03-05T09:10:02"), [1])
                self.assertEqual(lines(stamp + NCCL, "--since", "2026-03-05T09:10:03"), [])

    def test_a_line_with_no_time_is_left_out_only_if_it_is_surely_outside(self):
        log = NCCL + progress("08:00:00") + NCCL + progress("09:00:00") + NCCL + progress("10:00:00") + NCCL
        for args, expected in [(["--since", "2026-03-05T07:00"], [1, 3, 5, 7]),
                               (["--since", "2026-03-05T09:30"], [5, 7]),
                               (["--since", "2026-03-05T11:00"], [7]),
                               (["--until", "2026-03-05T08:30"], [1, 3])]:
            self.assertEqual(lines(log, *args), expected, args)
        self.assertIn("cannot place", " ".join(scan(log, "--since", "2026-03-05T11:00")["notes"]))

    def test_so_is_one_on_a_console(self):
        log = stamped((10, "a")) + NCCL + stamped((20, "b")) + NCCL + stamped((5, "c")) + NCCL + stamped((200, "d"))
        self.assertEqual(lines(log, "--since", "100"), [4, 6])

    def test_a_date_without_a_year_is_near_the_bound(self):
        self.assertEqual(lines(TORCH.replace("E305", "E102"), "--since", "2025-12-30"), [1])
        self.assertEqual(lines(TORCH.replace("E305", "E1230"), "--since", "2026-01-02"), [])

    def test_a_log_that_lacks_that_kind_of_time_is_read(self):
        dated = self.write("n1.log", f"2026-03-01T09:00:00+00:00 n1 kernel: {KERNEL}\n")
        for text in (NCCL, stamped((5, KERNEL))):
            done = run("gate", "-f", "json", "--since", "2026-03-05", dated, self.write("n2.log", text))
            report = json.loads(done.stdout)
            self.assertEqual((done.returncode, {f["host"] for f in report["findings"]}), (1, {"n2"}))
            self.assertIn("n2.log lacks the kind of time", " ".join(report["notes"]))

    def test_a_stamp_has_no_date_until_a_line_gives_both(self):
        self.write("n1/journal", "Mar  5 09:00:00 n1 kernel: acme: up\n")
        self.write("n1/dmesg", stamped((500000, KERNEL)))
        self.assertEqual(lines(self.folder / "n1", "--until", "2026-03-06"), [1])

    def test_a_repeat_in_the_window_of_a_message_before_it(self):
        log = f"Mar  5 09:00:00 n1 kernel: {KERNEL}\nMar  5 09:02:00 n1 last message repeated 4 times\n"
        self.assertEqual(lines(log, "--since", "2026-03-05T09:01"), [2])


def boots(count, host="", filler=0):
    return "".join(host + line + "\n" for _ in range(count) for line in stamped(
        (0, "Linux version 6.1.0 (a@b) #1 SMP"), *[(5, "acme: nothing to tell")] * filler,
        (50, KERNEL)).splitlines())


class Boots(Case):
    def read(self, log, boot):
        return query(log, f"SELECT DISTINCT host, boot FROM events WHERE text LIKE '%{KERNEL}' ORDER BY 1",
                     "--boot", boot)

    def test_counting_from_the_last(self):
        for boot, expected in [("-1", [3]), ("0", [3]), ("-2", [2]), ("-3", [1]), ("-4", []), ("2", [2])]:
            self.assertEqual([number for _, number in self.read(boots(3), boot)], expected, boot)

    def test_the_report_is_that_of_the_boot_by_its_number(self):
        log = boots(2) + "** 3 printk messages dropped **\n[   51.000000] acme_poll: 2 callbacks suppressed\n"
        self.assertEqual(scan(log, "--boot", "-1"), scan(log, "--boot", "2"))

    def test_each_host_has_its_own_last(self):
        self.assertEqual(self.read(boots(2, "n1: ") + boots(1, "n2: ") + boots(1, "n1: "), "-1"),
                         [("n1", 3), ("n2", 1)])
        self.write("n1/kern.log.1", boots(2))
        self.write("n1/kern.log", boots(1))
        self.write("n2/kern.log", boots(2))
        self.assertEqual(self.read(self.folder, "-1"), [("n1", 3), ("n2", 2)])

    def test_a_big_compressed_pipe(self):
        log = gzip.compress(boots(3, filler=40000).encode(), 1)
        self.assertEqual([number for _, number in self.read(log, "-2")], [2])
        done = run("scan", "--boot", "-1", "-", stdin=log, env={**os.environ, "TMPDIR": str(self.folder)})
        self.assertEqual((done.returncode, list(self.folder.iterdir())), (0, []))
        self.assert_refused(run("scan", "--boot", "-1", "-", stdin=log,
                                env={**os.environ, "TMPDIR": str(self.folder / "none")}), "TMPDIR")

    def test_a_log_that_goes_on_has_no_last_boot(self):
        self.assert_refused(run("tail", "--boot", "-1", "-", stdin=boots(1)), "count from 1")
