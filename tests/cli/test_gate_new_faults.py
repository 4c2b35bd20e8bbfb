"""A waiver, a baseline or an expected fault lets through what it names, and nothing new."""
import xml.etree.ElementTree as xml

from gating import GateCase, blktest, dmesg, standings
from support import FIXTURES, run, scan, stamped

TIMEOUT = "nvme nvme1: I/O tag 9 (2009) opcode 0x2 (I/O Cmd) QID 3 timeout"


def closed(address):
    return f"rpcrdma: connection to {address}:20049 closed (-111)"


def hang(*frames):
    return ["INFO: task w:7 blocked for more than 120 seconds.", "Call Trace:", " schedule+0x1/0x20",
            *(f" {frame}+0x1/0x20" for frame in frames)]


def hangs(count):
    names = ("f_" + "".join(chr(ord("a") + int(digit)) for digit in str(i)) for i in range(count))
    return dmesg(*(line for name in names for line in hang(name)), step=0.1)


class ManyFindings(GateCase):
    LAB_NET = [closed(f"10.0.{i // 250}.{i % 250 + 1}") for i in range(1200)]

    def test_a_waived_subject_covers_no_other(self):
        waivers = self.waivers('subject: "10.0.*"')
        self.gate(0, dmesg(*self.LAB_NET), *waivers)
        report = self.judged(1, dmesg(*self.LAB_NET, closed("192.168.9.9")), *waivers)
        self.assertEqual([f["subject"] for f in report["findings"] if f["standing"] == "fails"], ["192.168.9.9"])

    def test_nor_in_a_saved_database(self):
        report = scan(dmesg(*self.LAB_NET, closed("192.168.9.9")), "--db", self.folder / "a.db")
        self.assertRegex(report["findings"][-1]["title"], "and others like it$")
        self.gate(1, self.folder / "a.db", *self.waivers('subject: "10.0.*"'))
        self.gate(0, self.folder / "a.db", *self.waivers("rule: nfs.*"))

    def test_a_waived_test_covers_no_other(self):
        log = dmesg(blktest("nvme/001"), *self.LAB_NET, blktest("srp/001"), closed("10.0.0.1"))
        self.gate(1, log, *self.waivers('test: "nvme/*"'))

    def test_every_test_that_logged_an_error_fails(self):
        log = dmesg(*(line for i in range(2000) for line in (blktest(f"nvme/{i}"), closed("10.0.0.1"))))
        self.assertEqual(xml.fromstring(self.gate(1, log, "--format", "junit").stdout).get("failures"), "2000")

    def test_new_fingerprints_are_new_to_a_baseline_and_to_diff(self):
        old, new = self.write("old.log", hangs(10500)), self.write("new.log", hangs(10600))
        self.assertIn("FAIL: 100 new findings", self.gate(1, new, *self.baseline(old)).stdout)
        self.assertIn("100 new findings", run("diff", old, new).stdout)

    def test_past_the_limit_on_fingerprints_the_rest_have_one_that_takes_in_each(self):
        rules = self.write("a.yaml", "format: 1\nrules:\n  - {id: acme.bad, severity: error, title: bad,"
                                     " match: '^acme: bad code (?<code>.+)', identity: code}\n")
        log = "".join(f"acme: bad code {code}\n" for code in range(50100))
        last = "SELECT fingerprint FROM findings ORDER BY id DESC LIMIT 1"
        found = [run("query", "--rules", rules, last, stdin=log + more).stdout
                 for more in ("acme: bad code a\n" * 1000, "acme: bad code a\n" * 1000,
                              "acme: bad code a\n" * 999 + "acme: bad code b\n")]
        self.assertEqual(found[0], found[1])
        self.assertNotEqual(found[0], found[2])


class Baselines(GateCase):
    def test_hangs_of_two_protocols_in_one_core_function_differ(self):
        nvme, srp = (FIXTURES / "made-up" / f"drain-{name}.log" for name in ("nvme", "srp"))
        self.gate(0, nvme, *self.baseline(nvme))
        self.gate(1, srp, *self.baseline(nvme))

    def test_so_do_other_waits_in_shared_code(self):
        for shared in (["cm_destroy_id", "_destroy_id", "rdma_destroy_id"], ["blk_mq_quiesce_queue"],
                       ["wait_func", "cmd_exec", "mlx5_cmd_do", "mlx5_ib_destroy_qp", "ib_destroy_qp_user"]):
            with self.subTest(shared[0]):
                baseline = self.baseline(dmesg(*hang(*shared, "nvme_rdma_free_queue"), step=0))
                self.gate(0, dmesg(*hang(*shared, "nvme_rdma_free_queue", "kthread"), step=0), *baseline)
                self.gate(1, dmesg(*hang(*shared, "iser_free_conn"), step=0), *baseline)

    def test_a_wait_that_no_protocol_owns_keeps_its_fingerprint(self):
        (finding,) = scan(dmesg(*hang("wait_for_completion", "__ib_drain_sq", "process_one_work"), step=0))["findings"]
        self.assertEqual(finding["fingerprint"], "3953f8bb738341ad")

    def test_a_known_fault_is_new_in_another_test(self):
        baseline = self.baseline(dmesg(blktest("nvme/003"), TIMEOUT))
        self.gate(0, dmesg(blktest("nvme/003"), TIMEOUT), *baseline)
        self.assertIn("does not have it in this test", self.gate(1, dmesg(blktest("nvme/011"), TIMEOUT), *baseline).stdout)
        self.gate(1, dmesg(TIMEOUT), *baseline)

    def test_a_known_fault_is_new_at_ten_times_its_count(self):
        baseline = self.baseline(dmesg(TIMEOUT, TIMEOUT))
        self.gate(0, dmesg(*[TIMEOUT] * 19), *baseline)
        self.assertIn("came 20 times", self.gate(1, dmesg(*[TIMEOUT] * 20), *baseline).stdout)
        self.gate(1, dmesg(*(TIMEOUT.replace("nvme1", f"nvme{i}") for i in range(20))), *baseline)

    def test_counts_are_compared_host_by_host(self):
        log = "".join(f"Mar  3 09:14:07 n{i} kernel: {TIMEOUT}\n" for i in range(30))
        self.gate(0, log, *self.baseline(dmesg(TIMEOUT)))


class Consequences(GateCase):
    HUNG = FIXTURES / "lab" / "nvme-hung-io-p-6.1.log"

    def test_a_waiver_or_an_expectation_covers_nothing_worse_than_it_names(self):
        for args in (self.waivers("rule: port.down"), ("--expect", "port.down")):
            report = self.judged(1, self.HUNG, *args)
            self.assertEqual({f["severity"] for f in report["findings"] if f["standing"] == "fails"}, {"critical"})

    def test_the_printed_waivers_name_the_worse_consequence_and_are_enough(self):
        done = self.gate(1, self.HUNG)
        self.assertRegex(done.stdout, r"(?s)rule: port.down.*rule: hung\.")
        self.gate(0, self.HUNG, *self.pasted(done))

    def test_a_consequence_that_comes_again_by_itself_is_not_covered(self):
        outage = [(10, "infiniband rxe0: set down"), (20, TIMEOUT), (30, "infiniband rxe0: set active"),
                  (40, "nvme nvme1: Successfully reconnected (1 attempts)")]
        waivers = self.waivers("rule: port.down")
        self.gate(0, stamped(*outage, *((at + 9000, line) for at, line in outage)), *waivers)
        scan(stamped(*outage, (9000, TIMEOUT)), "--db", self.folder / "a.db")
        for log in (stamped(*outage, (9000, TIMEOUT)), self.folder / "a.db"):
            self.assertEqual(sorted(standings(self.judged(1, log, *waivers)).values()), ["fails", "waived"])

    def test_one_protocols_fault_is_no_cause_of_anothers(self):
        for other in (TIMEOUT, "nvme nvme4: Connect rejected: status 8 (invalid service ID).",
                      "cma event RDMA_CM_EVENT_REJECTED, error 8"):
            report = self.judged(1, dmesg(closed("10.0.0.1"), other), *self.waivers("rule: nfs.*"))
            self.assertEqual(len(report["incidents"]), 2)

    def test_a_waived_frame_must_be_in_every_stack_of_a_finding(self):
        known, other = hang("acme_wait", "acme_reset"), hang("acme_wait", "acme_submit")
        waivers = self.waivers("frame: acme_reset")
        self.gate(0, dmesg(*known, *known, step=0), *waivers)
        self.gate(1, dmesg(*known, *other, step=0), *waivers)
        self.gate(0, dmesg(*known, *other, step=0), *self.waivers("frame: acme_wait"))
