"""The report on many hosts: suspects, missing hosts and groups."""
import json
import shutil

from support import Case, run, sweep

QUIET = "IPv6: ADDRCONF(NETDEV_CHANGE): ib0: link becomes ready"
ADAPTER = "mlx5_core 0000:5e:00.1: poll_health:800:(pid 0): device's health compromised - reached miss count"
LISTENS = "nvmet_rdma: enabling port 1 (10.9.0.4:4420)"
TIMEOUT = "nvme nvme3: I/O tag 7 (a007) opcode 0x18 (Keep Alive) QID 0 timeout"


def dials(address):
    return f'nvme nvme3: new ctrl: NQN "nqn.2025-03.org.example:a", addr {address}:4420'


def nfs(server):
    return f"nfs: server {server} not responding, still trying"


# What the owner of the address logs, what a client logs on connecting, and then on failing.
TRANSPORTS = {
    "nvme": (LISTENS, dials("10.9.0.4"), TIMEOUT),
    "nvme over IPv6": ("nvmet_rdma: enabling port 1 ([fd00::4]:4420)",
                       dials("fd00:0000:0000:0000:0000:0000:0000:0004"), TIMEOUT),
    "nfs by name": (QUIET, QUIET, nfs("node04.example.org")),
    "lustre": ("LNet: Added LNI 10.9.0.4@o2ib2 [8/256/0/180]", QUIET,
               "LNetError: 811:0:(o2iblnd_cb.c:3402:kiblnd_check_conns()) Timed out RDMA with 10.9.0.4@o2ib2 (57): "
               "c: 6, oc: 0, rc: 8"),
    "iser": ("avahi-daemon[9]: Registering new address record for 10.9.0.4 on ib0.IPv4.",
             "iscsid: Connection6:0 to [target: iqn.2025-03.org.example:a, portal: 10.9.0.4,3260] through "
             "[iface: iser] is operational now",
             "connection6:0: ping timeout of 10 secs expired, recv timeout 10, last rx 1, last ping 2, now 3"),
    "srp": ("ntpd[9]: Listen normally on 3 ib0 10.9.0.4:123",
            "scsi host9: ib_srp: new target: id_ext 01 ioc_guid 01 sgid fe80::1 dest 10.9.0.4",
            "scsi host9: SRP abort called"),
    "smb": (QUIET, "CIFS: VFS: RDMA transport established",
            "CIFS: VFS: \\\\node04 has not responded in 180 seconds. Reconnecting..."),
    "nccl": ("n4:71:71 [0] NCCL INFO Bootstrap : Using ib0:10.9.0.4<0>", QUIET,
             "n1:72:91 [3] net_ib.cc:700 NCCL WARN NET/IB : Got completion from peer 10.9.0.4<4100> with error 12, "
             "opcode 1, len 9, vendor err 129"),
    "ucx": ("NetworkManager[9]: <info>  [17.1] dhcp4 (ib0): state changed new lease, address=10.9.0.4", QUIET,
            "[n1:71:0] sock.c:320 UCX  ERROR   connect(fd=31, dest_addr=10.9.0.4:40100) failed: No route to host"),
}
CLIENTS = [5, 6, 7, 9]


class Fleet(Case):
    def fleet(self, events, hosts=12, dated=True):
        """Writes a log for each host. `events` maps its number to (second, message) pairs."""
        for number in range(1, hosts + 1):
            self.write(f"logs/node{number:02d}.log", "".join(
                f"2026-03-03T{at // 3600:02d}:{at // 60 % 60:02d}:{at % 60:02d}+00:00 node{number:02d} kernel: {text}\n"
                if dated else f"[{at:5d}.000000] {text}\n" for at, text in [(1, QUIET), *events.get(number, [])]))
        return self.folder / "logs"

    def bad_node(self, transport="nvme", fault_at=5000, **options):
        owns, connects, fails = TRANSPORTS[transport]
        events = {number: [(20, connects), (5005 + number, fails)] for number in CLIENTS}
        return self.fleet({**events, 4: [(10, owns)] + ([(fault_at, ADAPTER)] if fault_at else [])}, **options)

    def report(self, *args, **options):
        done = run("scan", "--format", "json", *args, **options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout).get("fleet")

    def suspects(self, *args):
        return [(each["host"] or each["address"], each["confidence"]) for each in self.report(*args)["suspects"]]

    def test_the_first_screen_names_the_bad_node_and_each_fault_is_told_once(self):
        text = run(self.bad_node()).stdout
        screen = "\n".join(text.splitlines()[:24])
        self.assertRegex(screen, r"(?m)^Suspect +node04 \(high confidence")
        self.assertIn("node[05-07,09] (4)", screen)
        self.assertRegex(screen, r"Together +4 hosts within 4.0 s from 2026-03-03 01:23:30")
        self.assertEqual(text.count("QID 0 timeout"), 1)

    def test_every_transport_leads_to_the_owner_of_the_address(self):
        for transport in TRANSPORTS:
            with self.subTest(transport):
                suspects = self.report(self.bad_node(transport))["suspects"]
                self.assertEqual([(each["host"], each["confidence"], each["witnesses"]) for each in suspects],
                                 [("node04", "high", [f"node{number:02d}" for number in CLIENTS])])

    def test_less_evidence_gives_less_confidence(self):
        for options in ({"fault_at": None}, {"fault_at": 9000}, {"dated": False}):
            self.assertEqual(self.suspects(self.bad_node(**options)), [("node04", "medium")], options)
        logs = self.bad_node(dated=False)
        self.assertIn("no wall clock", run(logs).stdout)
        self.assertEqual([group for group in self.report(logs)["groups"] if group["together"]], [])

    def test_an_address_with_no_one_owner_is_named_as_it_is(self):
        events = {number: [(20, dials("10.9.0.4")), (500, TIMEOUT)] for number in CLIENTS}
        self.assertEqual(self.suspects(self.fleet(events)), [("10.9.0.4", "medium")])
        self.assertEqual(self.suspects(self.fleet({**events, 1: [(9, LISTENS)], 2: [(9, LISTENS)]})),
                         [("10.9.0.4", "medium")])

    def test_a_port_that_went_down_explains_what_the_others_saw(self):
        events = {number: [(5010, nfs("node04"))] for number in CLIENTS}
        events[4] = [(5000, "mlx5_core 0000:5e:00.1: Port module event: module 1, Cable unplugged")]
        self.assertRegex(run(self.fleet(events)).stdout, r"(?m)^Its fault .*cable")
        self.assertEqual(self.suspects(self.fleet(events, dated=False)), [("node04", "low")])

    def test_only_faults_of_reaching_a_peer_point_at_the_fabric(self):
        killed = "Memory cgroup out of memory: Killed process 4411 (python3) total-vm:9000000kB, anon-rss:8000000kB"
        for line, points in ((killed, False), (TIMEOUT, True)):
            text = " ".join(run(self.fleet({number: [(5000 + number, line)] for number in CLIENTS})).stdout.split())
            self.assertIn("Together 4 hosts", text)
            self.assertEqual("fabric or a shared target" in text, points)

    def test_a_fault_that_recovered_long_ago_is_no_suspect(self):
        old = [(100, "infiniband rxe0: set down"), (110, TIMEOUT), (120, "infiniband rxe0: set active"),
               (130, "nvme nvme3: Successfully reconnected (1 attempts)"), (80000, QUIET)]
        for dated in (True, False):
            for theirs in ({5: [(80000, TIMEOUT)]}, {5: [(80000, "Out of memory: Killed process 7 (dd) total-vm:9kB")]}):
                self.assertEqual(self.suspects(self.fleet({3: old, **theirs}, dated=dated)), [])
        self.assertEqual([host for host, _ in self.suspects(self.fleet({3: old, 5: [(125, TIMEOUT)]}))], ["node03"])

    def test_a_controllers_peer_is_that_of_its_last_connect(self):
        events = {number: [(20, dials("10.9.0.1")), (30, dials("10.9.0.2")), (500, TIMEOUT), (900, dials("10.9.0.3"))]
                  for number in CLIENTS}
        self.assertEqual(self.suspects(self.fleet(events)), [("10.9.0.2", "medium")])

    def test_the_one_host_with_a_fault_of_its_own(self):
        self.assertEqual(self.suspects(self.fleet({3: [(100, ADAPTER)]})), [("node03", "medium")])
        others = {number: [(110, TIMEOUT)] for number in CLIENTS}
        self.assertEqual(self.suspects(self.fleet({**others, 3: [(100, ADAPTER)]})), [("node03", "medium")])

    def test_no_suspect_when_nothing_singles_one_out(self):
        cases = {
            "each has another peer": {n: [(100, nfs(f"10.9.1.{n}"))] for n in range(1, 13)},
            "all fail on all": {n: [(100, nfs(f"10.9.1.{m}")) for m in range(6)] for n in range(1, 13)},
            "many adapters": {n: [(100, ADAPTER)] for n in range(1, 7)},
            "hours apart": {n: [(n * 7200, nfs("files"))] for n in CLIENTS},
            "one witness": {5: [(100, nfs("node04"))]},
            "the adapter failed later": {**{n: [(100, TIMEOUT)] for n in CLIENTS}, 3: [(4000, ADAPTER)]},
        }
        for name, events in cases.items():
            with self.subTest(name):
                self.assertEqual(self.suspects(self.fleet(events)), [])
                self.assertRegex(run(self.folder / "logs").stdout, r"(?m)^Suspect +none: ")

    def test_a_healthy_fleet_and_two_hosts(self):
        logs = self.fleet({})
        self.assertEqual(run(logs).stdout.splitlines()[0], "12 hosts: no faults, in 12 lines")
        self.assertIsNone(self.report(logs / "node01.log", logs / "node02.log"))

    def test_a_failed_collection_is_neither_a_failed_job_nor_a_clean_log(self):
        logs = "".join(f"n{number}: [    1.000000] {QUIET}\n" for number in (1, 2, 3))
        for error in ["ssh: connect to host n4 port 22: No route to host", "ann@n4: Permission denied (publickey).",
                      "Host key verification failed."]:
            with self.subTest(error):
                self.assertEqual(run("gate", "-", stdin=error + "\n").returncode, 2)
                report = json.loads(run("-f", "json", "-", stdin=f"{logs}n4: {error}\n"
                                        "pdsh@head: n4: ssh exited with exit code 255\n").stdout)
                self.assertEqual((report["verdict"], report["fleet"]["missing"], report["incidents"]), ("unknown", ["n4"], []))

    def test_a_host_with_no_log_is_missing(self):
        logs = self.fleet({}, hosts=3)
        self.write("logs/node04.log", "")
        self.write("logs/node05.log", "ssh: connect to host node05 port 22: No route to host\n")
        self.assertEqual(self.report(logs)["missing"], ["node04", "node05"])
        self.assertEqual(self.report(shutil.make_archive(logs, "tar", logs))["missing"], ["node04", "node05"])
        expect = ["--expect-hosts", "node[01-06]", "--expect-hosts", "login,r[1-2]n[9-10]"]
        self.assertEqual(self.report(logs, *expect)["missing"],
                         ["login", "node04", "node05", "node06", "r1n9", "r1n10", "r2n9", "r2n10"])
        text = run(logs, *expect).stdout
        self.assertIn("no log from 8", text.splitlines()[0])
        self.assertNotIn("no faults", text)
        self.assertIn("r1n[9-10]", text)
        self.assertEqual([run("gate", logs, *args).returncode
                          for args in (expect, ["--strict"], ["--expect-hosts", "node[01-03]"])], [2, 2, 0])

    def test_a_damaged_log_is_missing(self):
        self.write("logs/node04.log.gz", b"\x1f\x8b\x08\x00broken")
        done = run("scan", "--format", "json", self.fleet({}, hosts=3))
        self.assertEqual(json.loads(done.stdout)["fleet"]["missing"], ["node04"])

    def test_the_errors_of_a_parallel_shell(self):
        log = "n7: ssh: connect to host n7 port 22: Connection timed out\nclush: n7: exited with exit code 255\n"
        log += "".join(f"n{number}: [    1.000000] {QUIET}\n" for number in (1, 2, 3))
        log += "clush: n[4-5] (2): exited with exit code 255\npdsh@head: n6: ssh exited with exit code 255\n"
        log += "n8: dmesg: read kernel buffer failed: Operation not permitted\n"
        fleet = self.report("-", stdin=log)
        self.assertEqual((len(fleet["hosts"]), fleet["missing"]), (8, ["n4", "n5", "n6", "n7", "n8"]))
        self.assertEqual(self.report("-", stdin="clush: n[1-3] (3): exited with exit code 255\n")["hosts"],
                         ["n1", "n2", "n3"])

    def test_a_bad_host_list_is_refused(self):
        for hosts in ("n[1-", "n[3-1]", "n[a]", "n]", "", "n[1-99999999]"):
            self.assert_refused(run("scan", "--expect-hosts", hosts, "-"), "--expect-hosts")

    @sweep
    def test_logs_databases_and_their_merge_agree(self):
        for dated in (True, False):
            logs = self.bad_node(dated=dated)
            self.write("logs/node13.log", "")
            saved = [self.folder / f"{dated}-{log.stem}.db" for log in logs.iterdir()]
            for log, database in zip(logs.iterdir(), saved):
                run("scan", "--db", database, log)
            self.assertEqual(run("merge", self.folder / f"{dated}.db", *saved).returncode, 0)
            direct = self.report(logs)
            self.assertEqual(direct["missing"], ["node13"])
            self.assertEqual(self.report(*saved), direct)
            self.assertEqual(self.report(self.folder / f"{dated}.db"), direct)

    def test_every_format_has_the_summary_and_redacts_it(self):
        args = [self.bad_node(), "--expect-hosts", "vault7"]
        for form in ("text", "json", "markdown", "html"):
            plain, hidden = (run("scan", "--format", form, *args, *more).stdout for more in ([], ["--redact"]))
            for text in (plain, hidden):
                self.assertIn("4 hosts failed to reach it", " ".join(text.split()))
            for secret in ("node04", "node[", "10.9.0.4", "vault7"):
                self.assertIn(secret, plain.replace("\\", ""))
                self.assertNotIn(secret, hidden.replace("\\", ""))

    def test_the_summary_fits_a_screen_and_no_host_is_folded_away(self):
        log = "".join(f"n{number}: [    1.000000] {TIMEOUT}\n" for number in range(1, 2400, 2))
        self.assertEqual(len(self.report("-", stdin=log)["faulty"]), 1200)
        rules = self.write("acme.yaml", "format: 1\nrules:\n" + "".join(
            f"  - {{id: acme.r{i}, severity: error, match: '^acme stalled {i}$', title: stall}}\n" for i in range(30)))
        log += "".join(f"n1: [    2.000000] acme stalled {i}\n" for i in range(30))
        lines = run("scan", "--rules", rules, "--expect-hosts", "n[1-2400]", "-", stdin=log).stdout.splitlines()
        self.assertRegex(lines[23], r"^and \d+ more faults, below")

    def test_a_rule_file_adds_a_transport(self):
        rules = self.write("acme.yaml", """format: 1
fleet:
  peer_faults: acme.*
  peer_fields: far
  own_addresses: {event: acme.up, field: mine}
events:
  - {name: acme.up, match: '^acme: up as (?<mine>\\S+)'}
rules:
  - {id: acme.silent, severity: error, match: '^acme: nothing from (?<far>\\S+)', title: silence}
""")
        logs = self.fleet({**{n: [(50, "acme: nothing from lid-9")] for n in CLIENTS}, 2: [(9, "acme: up as lid-9")]})
        self.assertEqual(self.suspects("--rules", rules, logs), [("node02", "medium")])
        rules.write_text("format: 1\nfleet:\n  no_log: {event: acme.gone, field: who}\n")
        self.assert_refused(run("scan", "--rules", rules, logs), "acme.yaml:3:", "acme.gone")
