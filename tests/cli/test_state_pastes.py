"""A few lines of a tool, as people paste them. All are made up."""
import json
import re
import textwrap

from packing import Packed
from support import cause_of, run, sweep

PORT = "/sys/class/infiniband/mlx5_0/ports/1"
CRC = "rx_crc_errors_phy: 5200\n"


class Pastes(Packed):
    def text(self, paste, *options):
        return run("scan", *options, "-", stdin=paste.encode()).stdout

    def titles(self, paste):
        return [f["title"] for f in json.loads(self.text(paste, "-f", "json"))["findings"] if f["severity"] != "info"]

    def test_a_count_is_a_warning_only_in_a_short_paste(self):
        self.assertEqual(len(self.titles(CRC)), 1)
        self.assertEqual(self.titles(CRC + "".join(f"tx{n}_packets: 9\n" for n in range(60))), [])

    def test_empty_switch_ports_matter_only_if_nothing_else_is_shown(self):
        down = "".join(f'3 {port:4}[  ] ==(          Down/ Polling)==>        [  ] "" ( )\n' for port in range(1, 13))
        up = '3   13[  ] ==( 4X 25.78125 Gbps Active/  LinkUp)==>   8    1[  ] "node6 mlx5_0" ( )\n'
        switches = 'Switch  : 0x0002c90300a1b2c0 ports 36 "leaf1" base port 0 lid 3 lmc 0\n' * 2
        for paste in down + up, up + down, switches + down + up:
            report = json.loads(self.text(paste, "-f", "json"))
            self.assertEqual((report["findings"], report["unexplained"]), ([], []))
        finding, = json.loads(self.text(down, "-f", "json"))["findings"]
        self.assertEqual((finding["count"], finding["explanation"].count("LID 3 port")), (12, 12))
        # The rows of two switches, whose headings grep has dropped.
        finding, = json.loads(self.text(down + down.replace("3   ", "4   "), "-f", "json"))["findings"]
        self.assertEqual((finding["count"], finding["explanation"].count("LID 4 port")), (24, 12))

    def test_a_blanked_guid_is_not_a_zero_one(self):
        paste = "CA 'mlx5_0'\nNode GUID: {}\nPort 1:\nState: Active\nRate: 100\nLink layer: InfiniBand\n"
        for guid in "0x0", "0x000", "0000:0000":
            self.assertEqual(self.titles(paste.format(guid)), [])
        self.assertEqual(self.titles(paste.format("0x" + "0" * 16)), ["mlx5_0 has a node GUID of zero"])

    @sweep
    def test_wrapped_lspci_reads_as_the_whole_does(self):
        rows = ("        Subsystem: Acme Device 0001\n"
                "        Capabilities: [60] Express (v2) Endpoint, MSI 00\n"
                "                DevCtl: Report errors: Correctable- Non-Fatal- Fatal- Unsupported-\n"
                "                LnkCap: Port #0, Speed 8GT/s, Width x8, ASPM L0s, Exit Latency L0s unlimited\n"
                "                LnkSta: Speed 2.5GT/s (downgraded), Width x8 (ok), TrErr- Train- SlotClk+\n"
                "        Kernel driver in use: acme\n")
        slow = ["the PCIe link of 0000:3b:00.0 runs at 2.5 GT/s x8, below the 8 GT/s x8 of the device"]
        for name, titles in (("InfiniBand: Mellanox Technologies MT25418 [ConnectX VPI PCIe 2.0 - IB DDR] (rev a0)", slow),
                             ("Ethernet controller: Intel Corporation Ethernet Controller E810-C for QSFP (rev 02)", slow),
                             ("Ethernet controller: Mellanox Technologies MT27800 Family [ConnectX-5 Virtual Function]", []),
                             ("3D controller: NVIDIA Corporation GA100 [A100 SXM4 40GB] (rev a1)", [])):
            for width in 45, 52, 58, 64, 72, 78, 200:
                with self.subTest(name=name, width=width):
                    paste = "".join(textwrap.fill(line, width, break_on_hyphens=False) + "\n"
                                    for line in f"3b:00.0 {name}\n{rows}".splitlines())
                    self.assertEqual(self.titles(paste), titles)
                    self.assertNotIn("Not understood", self.text(paste))
        self.assertNotIn("Not understood", self.text(rows.split("\n", 2)[2]))

    def test_nvidias_tools_are_suggested_only_for_devices_that_they_take(self):
        for dev, model, layer, commands in (
                ("mlx5_0", "MT4123", "InfiniBand", ["mlxlink -d mlx5_0", "mlxconfig -d mlx5_0"]),
                ("ibp3s0", "MT4123", "InfiniBand", ["mlxlink -d PCI_ADDRESS", "mlxconfig -d PCI_ADDRESS"]),
                ("mlx4_0", "MT4099", "InfiniBand", ["mlxconfig -d mlx4_0"]),
                ("ibp3s0", "MT4099", "InfiniBand", ["mlxconfig -d PCI_ADDRESS"]),
                ("bnxt_re0", "Broadcom", "Ethernet", [])):
            with self.subTest(dev=dev, model=model):
                paste = f"CA '{dev}'\nCA type: {model}\nPort 1:\nState: Down\nPhysical state: Polling\nLink layer: {layer}\n"
                steps = json.loads(self.text(paste, "-f", "json"))["findings"][0]["next"]
                self.assertEqual(re.findall(r"mlx\w+ -d \w+", " ".join(steps)), commands)
                self.assertNotIn("", steps)

    def faults_by_host(self, line, values):
        paste = "".join(f"n{n}: \t\t{line}: {value}\n" for n, value in enumerate(values, 1))
        report = json.loads(self.text(paste, "-f", "json"))
        self.assertNotEqual(report["verdict"], "unknown")
        return [(f["host"], f["rule"]) for f in report["findings"] if f["severity"] != "info"]

    def test_one_state_from_each_host(self):
        self.assertEqual(self.faults_by_host("State", ["Active"] * 3), [])
        self.assertEqual(self.faults_by_host("State", ["Down", "Active", "Initializing"]),
                         [("n1", "state.no-link"), ("n3", "state.no-subnet-manager")])

    def test_one_rate_from_each_host(self):
        self.assertEqual(self.faults_by_host("Rate", [200] * 3), [])
        self.assertEqual(self.faults_by_host("Rate", [200, 100, 200, 100]), [])
        self.assertEqual(self.faults_by_host("Rate", [200, 100, 200]), [("n2", "state.link-slower")])
        self.assertEqual(self.faults_by_host("Rate", [100, 100] + [200] * 30),
                         [("n1", "state.link-slower"), ("n2", "state.link-slower")])

    def test_a_programs_own_states_and_rates_are_no_ports(self):
        for paste in ("Rate: 100\nRate: 10\nRate: 100\n",
                      "Mar  3 09:00:00 n1 acmed[7]: State: Down\nMar  3 09:00:00 n2 acmed[7]: State: Down\n"):
            with self.subTest(paste):
                self.assertEqual(self.titles(paste), [])

    def test_a_row_of_ibqueryerrors_wrapped_at_any_blank(self):
        start = "> GUID 0x2c90300a1b2c0 port 3:"
        words = "[LinkDownedCounter == 2] [SymbolErrorCounter == 4100] [PortXmitWait == 7]".split()
        for at in range(len(words)):
            paste = f"{' '.join([start] + words[:at])}\n> {' '.join(words[at:])}\n"
            with self.subTest(paste):
                self.assertEqual(self.titles(paste), ["the link at 0x2c90300a1b2c0 port 3 has counted very many errors"])
                self.assertIn("3 counters", str(self.text(paste)))

    def test_a_cut_row_takes_no_value_from_the_next(self):
        self.assertEqual(self.titles("GUID 0x2c90300a1b2c0 port 3: [SymbolErrorCounter ==\n"
                                     "GUID 0x2c90300a1b2c0 port 4: [PortXmitWait == 4100]\n"), [])

    def test_healthy_output_is_clean(self):
        for paste in ("NIC statistics:\n     rx_packets: 8400\n     tx_bytes: 91000\n",
                      "lo               UNKNOWN        127.0.0.1/8 ::1/128 \n"
                      "ib0              UP             192.0.2.5/24 \neno2             DOWN           \n",
                      "lo               UNKNOWN        00:00:00:00:00:00 <LOOPBACK,UP,LOWER_UP> \n"
                      "tunl0@NONE       DOWN           0.0.0.0 <NOARP> \n"
                      "eno1             UP             02:00:00:00:00:05 <BROADCAST,MULTICAST,UP,LOWER_UP> \n"):
            with self.subTest(paste):
                report = json.loads(self.text(paste, "-f", "json"))
                self.assertEqual((report["verdict"], report["unexplained"]), ("clean", []))

    def test_what_follows_from_a_state_or_a_module_is_one_incident(self):
        for paste, cause in (
                ("4: ib0: <NO-CARRIER,BROADCAST,MULTICAST,UP> mtu 4092 qdisc mq state DOWN\n"
                 "CA 'mlx5_0'\nPort 1:\nState: Initializing\nSM lid: 0\n", "state.no-subnet-manager"),
                (CRC + "mlx5_core 0000:5e:00.0: Port module event[error]: module 0, Cable error, High Temperature\n",
                 "mlx5.module-error")):
            with self.subTest(cause):
                report = json.loads(self.text(paste, "-f", "json"))
                self.assertEqual((len(report["incidents"]), cause_of(report)["rule"]), (1, cause))

    def test_a_paste_stays_short_when_mail_doubles_its_spacing(self):
        paste = CRC + "".join(f"tx{n}_packets: 9\n" for n in range(30))
        for empty in "\n", ">\n":
            with self.subTest(empty):
                self.assertEqual(len(self.titles(paste.replace("\n", "\n" + empty))), 1)

    def test_underscores_that_markdown_escaped(self):
        paste = "hca_id: mlx5_3\nport: 1\nstate: PORT_DOWN (1)\n".replace("_", "\\_")
        self.assertEqual(self.titles(paste), ["no RDMA port is up: mlx5_3 is down"])

    def test_only_a_log_is_said_to_lack_times(self):
        self.assertNotIn("timestamps", str(self.text(CRC, "--verbose")))
        self.assertIn("timestamps", str(self.text("poller: wc.status = 12\n" + CRC, "--verbose")))

    def test_empty_gids_are_not_too_many(self):
        table = "".join(f"{PORT}/gids/{n}:{':'.join(['0000'] * 8)}\n" for n in range(1024))
        self.assertNotIn("Only the first", str(self.text(f"{table}{PORT}/pkeys/0:0xffff\n")))

    def test_the_node_of_a_limit_is_redacted(self):
        paste = "$ pdsh -a ulimit -l\ngpu41: 64\n"
        self.assertEqual(self.titles(paste), ["the locked-memory limit on gpu41 is 64 KiB"])
        self.assertNotIn("gpu41", str(self.text(paste, "--redact", "-f", "json")))

    def test_diff_shows_a_changed_state_once(self):
        for name, state in ("good", "4: ACTIVE"), ("bad", "1: DOWN"):
            (self.folder / name).write_text(f"{PORT}/state:{state}\n")
        text = str(run("diff", "good", "bad", cwd=self.folder).stdout)
        self.assertIn("state active -> down", text)
        self.assertNotIn("only in BAD", text)

    def test_a_value_that_a_mailer_moved_to_the_next_line(self):
        paste = "> hca_id: mlx5_3\n> port: 1\n> state:\n> PORT_INIT (2)\n"
        self.assertEqual(self.titles(paste), ["no subnet manager has activated mlx5_3 port 1"])
        gids = "ibv_rc_pingpong -d rxe0 -g 0\nhca_id: rxe0\nGID[  0]:\nfe80::200:ff:fe00:1, RoCE v2\nGID[  1]:\n::ffff:192.0.2.5, RoCE v2\n"
        self.assertEqual(self.titles(gids), ["GID index 0 of rxe0 is link-local; use index 1 (RoCE v2, 192.0.2.5)"])

    def test_prose_after_a_name_is_not_its_value(self):
        self.assertEqual(self.titles("hca_id: mlx5_3\nport: 1\nstate:\nit was never down\n"), [])

    def test_the_first_device_explains_a_test_that_found_its_port_down(self):
        paste = "Port number 1 state is Down\nmlx5_0 port 1 ==> eth0 (Down)\nmlx5_1 port 1 ==> eth1 (Up)\n"
        report = json.loads(self.text(paste, "-f", "json"))
        rules = {f["id"]: f["rule"] for f in report["findings"]}
        self.assertEqual([rules[i["cause"]] for i in report["incidents"]], ["state.port-down"])
