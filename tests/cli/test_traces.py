"""Connections from ftrace and trace-cmd text, alone and beside the kernel log of the same run."""
import json
import re

from support import FIXTURES, Case, cause_of, findings, query, rules_of, run, scan

TRACES = FIXTURES / "traces"
FORMS = ["ftrace", "trace-cmd"]
CLIENT, SERVER = "198.51.100.1", "198.51.100.2"
NAMES = {0: "ADDR_RESOLVED", 1: "ADDR_ERROR", 2: "ROUTE_RESOLVED", 4: "CONNECT_REQUEST",
         7: "UNREACHABLE", 8: "REJECTED", 9: "ESTABLISHED", 10: "DISCONNECTED"}
COUNTS = ("SELECT (SELECT count(*) FROM endpoints), (SELECT count(*) FROM connections),"
          " (SELECT count(*) FROM cm_events)")


def capture(name, form="ftrace"):
    return TRACES / f"trace-{name}.{form}.log"


def kernel_log(name):
    return FIXTURES / "lab" / f"trace-{name}.log"


def trace(*lines):
    """A made-up trace from (seconds, event) pairs. Other items are whole lines."""
    return "# tracer: nop\n" + "".join(
        f"{line}\n" if isinstance(line, str) else
        f"     kworker/0:1-31      [000] .....  {line[0]:.6f}: {line[1]}\n" for line in lines)


class End:
    def __init__(self, number, local, remote):
        self.name = f"cm.id={number} src={local} dst={remote} tos=0"

    def __call__(self, point):
        return f"{point}: {self.name}"

    def event(self, number, status=0):
        return f"{self('cm_event_handler')} {NAMES[number]} ({number}/{status})"


def ends(port=7471, source=40001, client=CLIENT, server=SERVER):
    """Both have one id, as they may on two devices."""
    near, far = f"{client}:{source}", f"{server}:{port}"
    return End(3, near, far), End(3, far, near)


def request(at, active):
    return [(at, active.event(0)), (at + .001, active.event(2)),
            (at + .002, active("cm_send_req") + " qp_num=5")]


def connect(at, active, passive):
    return request(at, active) + [(at + .003, passive.event(4)), (at + .004, active.event(9)),
                                  (at + .005, passive.event(9))]


def close(at, starter, other):
    return [(at, starter("cm_disconnect")), (at + .001, other.event(10)),
            (at + .002, other("cm_disconnect")), (at + .003, starter("cm_id_destroy")),
            (at + .004, other("cm_id_destroy"))]


def later(at):
    return at, "cq_process: cq.id=1 poll_ctx=softirq"


class Captures(Case):
    def test_each_agrees_with_its_labels(self):
        logs = sorted(TRACES.glob("*.log"))
        self.assertEqual(len(logs), 10)
        for log in logs:
            with self.subTest(log.name):
                label, report = json.loads(log.with_suffix(".json").read_text()), scan(log)
                self.assertEqual(report["verdict"], label["verdict"])
                quoted = {e["line"] for f in findings(report) for e in f["evidence"]}
                self.assertFalse({f["line"] for f in findings(report)} & set(label["benign_lines"]))
                for group in label["fault_lines"]:
                    self.assertTrue(quoted & set(group))
                if label["cause_lines"]:
                    self.assertEqual(len(report["incidents"]), 1)
                    self.assertIn(cause_of(report)["line"], label["cause_lines"])
                facts = label["facts"]
                self.assertEqual(
                    query(log, "SELECT sum(established), sum(disconnected), count(peer_id)"
                               " FROM endpoints GROUP BY side ORDER BY side"),
                    [(facts[f"{side}_connections"], facts[f"{side}_disconnected_events"],
                      facts["host_connections"]) for side in ("host", "target")])

    def test_a_healthy_mount_is_named(self):
        for form in FORMS:
            self.assertIn("1 NFS connection established and closed",
                          run(capture("nfs-clean-6.1", form)).stdout)

    def test_three_lost_disconnects_are_one_finding(self):
        [finding] = findings(scan(capture("nvme-lost-disconnect-p-6.12")))
        self.assertEqual((finding["rule"], finding["fields"]["queues"], finding["fields"]["why"]),
                         ("cm.unpaired-disconnect", 3, "ended"))


class Lifecycles(Case):
    def test_ipv6_ends_pair_by_address_while_connects_overlap(self):
        pairs = [ends(3260, port, "[2001:db8::1]", "[2001:db8::2]") for port in (40001, 40002)]
        lines = sorted(connect(5, *pairs[0]) + connect(5.0001, *pairs[1]))
        self.assertEqual(
            query(trace(*lines), "SELECT a.transport, a.local_address, p.remote_address FROM"
                  " endpoints a JOIN endpoints p ON p.id = a.peer_id WHERE a.side = 'active'"),
            [("iser", *[f"[2001:db8::1]:{port}"] * 2) for port in (40001, 40002)])

    def test_a_late_trace_finds_the_sides(self):
        active, passive = ends()
        log = trace(*close(5, passive, active), later(30))
        self.assertEqual(rules_of(scan(log)), [])
        self.assertEqual(query(log, "SELECT active_address, passive_address FROM connections"),
                         [(f"{CLIENT}:40001", f"{SERVER}:7471")])

    def test_nfs_is_named_on_any_port(self):
        log = trace((4, f"xprtrdma_op_connect: peer=[{SERVER}]:2050 delay=0"),
                    *connect(5, *ends(2050)))
        self.assertEqual(query(log, "SELECT transport FROM endpoints"), [("nfs",), ("nfs",)])

    def test_a_server_may_hang_up_first(self):
        active, passive = ends()
        first = connect(5, active, passive) + close(6, passive, active)
        again = ends(source=40002)
        refused = request(7, again[0]) + [(7.1, again[0].event(8, 8))]
        self.assertEqual(rules_of(scan(trace(*first, later(30)))), [])
        self.assertEqual(rules_of(scan(trace(*first, *connect(7, *again)))), [])
        self.assertEqual(cause_of(scan(trace(*first, *refused)))["rule"], "cm.unexpected-disconnect")
        asked = connect(5, active, passive) + close(6, active, passive)
        self.assertEqual(rules_of(scan(trace(*asked, *refused))), ["cm.connect-rejected"])

    def test_a_disconnect_falls_due_only_in_a_whole_trace(self):
        active, passive = ends()
        lines = connect(5, active, passive) + [(6, active("cm_disconnect"))]
        self.assertEqual(rules_of(scan(trace(*lines, later(30)))), ["cm.unpaired-disconnect"])
        self.assertEqual(rules_of(scan(trace(*lines, later(9)))), [])
        self.assertEqual(rules_of(scan(trace(*lines, "CPU:0 [LOST 12 EVENTS]", later(30)))), [])
        self.assertEqual(rules_of(scan(trace(*lines, (6.01, passive("cm_disconnect")), later(30)))), [])

    def test_failed_connects(self):
        active, _ = ends()
        for lines, rules in [
                ([(5, End(0, "(einval)", f"{SERVER}:7471").event(1, -110))], ["cm.peer-unreachable"]),
                (request(5, active) + [later(30)], ["cm.connect-stalled"]),
                (request(5, active) + [(8.1, active("cm_id_destroy"))], ["cm.connect-stalled"]),
                ([(5, active.event(0)), later(30)], []),
                ([(5, ends(5445)[0].event(8, 8))], []),
                ([(5, ends(445)[0].event(8, 8))], ["cm.connect-rejected"])]:
            with self.subTest(lines):
                self.assertEqual(rules_of(scan(trace(*lines))), rules)


class BesideTheLog(Case):
    CLEAN = "nvme-clean-p-6.12"

    def both_orders(self, log, traced):
        return [(log, traced), (traced, log)]

    def test_a_connection_counts_once(self):
        for name in (self.CLEAN, "nvme-lost-disconnect-p-6.12"):
            log = kernel_log(name)
            for form in FORMS:
                for first, second in self.both_orders(log, capture(name, form)):
                    with self.subTest(first=first.name, second=second.name):
                        done = run("query", "--format", "json", COUNTS, first, second)
                        self.assertEqual([tuple(json.loads(done.stdout)[0].values())], query(log, COUNTS))
                        self.assertEqual(sorted(rules_of(scan(second, first))), sorted(rules_of(scan(log))))

    def rows(self, sql, *logs):
        done = run("query", "--format", "json", sql, *logs)
        return [tuple(row.values()) for row in json.loads(done.stdout)]

    def test_the_log_keeps_its_rows_and_gains_addresses(self):
        logs = kernel_log(self.CLEAN), capture(self.CLEAN)
        self.assertEqual(
            self.rows("SELECT controller, qid, active_address FROM connections ORDER BY qid", *logs),
            [("nvme0", qid, f"192.0.2.1:{port}") for qid, port in enumerate((45390, 52578, 34982))])
        self.assertIn("3 NVMe connections established and closed", run("scan", *logs).stdout)

    def test_other_clocks_and_half_a_log(self):
        text = kernel_log(self.CLEAN).read_text()

        def restamp(change):
            return re.sub(r"(?m)^\[ *([\d.]+)\]", lambda m: f"[{change(float(m[1])):12.6f}]", text)

        for what, log in {"far": restamp(lambda t: t + 900), "seconds": restamp(int),
                          "untimed": re.sub(r"(?m)^\[.*?\] ", "", text),
                          "host only": re.sub(r"(?m)^.*nvmet.*\n", "", text)}.items():
            with self.subTest(what):
                self.assertEqual(
                    self.rows("SELECT count(*), count(peer_id), count(local_address) FROM endpoints",
                              self.write("dmesg.log", log), capture(self.CLEAN)), [(6, 6, 6)])

    def test_a_connection_that_only_the_trace_shows_counts(self):
        more = capture(self.CLEAN).read_text() + trace(*connect(161, *ends(4420)))
        self.assertEqual(self.rows("SELECT count(*) FROM connections", kernel_log(self.CLEAN),
                                   self.write("more.log", more)), [(4,)])

    def test_one_outage_is_one_incident(self):
        name = "nvme-port-removed-6.12"
        for first, second in self.both_orders(kernel_log(name), capture(name)):
            self.assertEqual(len(scan(second, first)["incidents"]), 1)


class Dumped(Case):
    """ftrace_dump_on_oops prints the trace into the kernel's log."""
    EVENT = "7d..1. 812104233us : xprtrdma_wc_send: cq.id=3 cid=17 status=RETRY_EXC_ERR (12/0x81)"

    def test_a_trace_line_in_a_kernel_line(self):
        for head in ["[  813.000100] ", "<0>[  813.000100][  T77] ", "[Tue Mar  3 09:14:07 2026] ",
                     "Mar  3 09:14:07 n1 kernel: ", "0,7,813000100,-;"]:
            for task in ["kworker/-233       ", "  <idle>-0         ", "     fio-4711      "]:
                with self.subTest(head=head, task=task):
                    log = f"{head}acme: up\n" * 40 + f"{head}{task}{self.EVENT}\n" * 3
                    self.assertEqual(rules_of(scan(log)), ["trace.nfs-completion-error"])
                    self.assertEqual(query(log, "SELECT boot, time_us FROM events"),
                                     [(1, 812104233)] * 3)
