"""Lines that healthy machines print often, or once for each function, and the faults that resemble them."""
import unittest

from support import Case, cause_of, findings, query, rules_of, run, scan, stamped

FUNCTIONS = [f"0000:{bus:02x}:00.{function}" for bus in range(0x20, 0x80, 0x10) for function in (0, 1)]


def refused(command, modifier, status):
    return (f"mlx5_core 0000:d2:00.0: mlx5_cmd_out_err:838:(pid 4100): {command} op_mod({modifier:#x}) "
            f"failed, status {status}, syndrome (0x1a2b3c), err(-22)")


def weak_slot(pci, watts=27):
    return (f"mlx5_core {pci}: mlx5_pcie_event:301:(pid 9): "
            f"Detected insufficient power on the PCIe slot ({watts}W).")


def slow_link(pci, bridge):
    return (f"mlx5_core {pci}: 32.000 Gb/s available PCIe bandwidth, limited by 2.5 GT/s PCIe x16 link at "
            f"{bridge} (capable of 252.048 Gb/s with 16.0 GT/s PCIe x16 link)")


def at_probe(lines):
    return [(5 + index, line) for index, line in enumerate(lines)]


def polled(*lines):
    return stamped(*((100 + 15 * poll, line) for poll in range(40) for line in lines))


class Monitoring(Case):
    def test_refused_queries_pass_the_gate(self):
        for lines in (
                [refused("ACCESS_REG(0x805)", 1, "bad resource(0x5)")],
                [refused("ACCESS_REG(0x805)", 1, "bad operation(0x2)"),
                 "mlx5_core 0000:d2:00.0 eth4: mlx5e_ethtool_get_link_ksettings: query port ptys failed: -22"],
                [refused("QUERY_VPORT_COUNTER(0x770)", 0, "bad resource(0x5)")],
                ["bnxt_en 0000:c1:00.1: QPLIB: cmdq[0x51]=0x92 status 0x4"],
                ["hns3 0000:7d:00.1: Cmdq IO error, opcode = 0x8206, return = -95."],
                ["mlx4_core 0000:82:00.0: command 0x30 failed: fw status = 0x3"],
                ["efa 0000:10:1b.0 efa_0: Failed to process command GET_STATS (opcode 13) err -95",
                 "efa 0000:10:1b.0 efa_0: Failed to get stats type-2 scope-0.0 [-95]"]):
            with self.subTest(lines[0]):
                report = scan(polled(*lines))
                self.assertEqual([(f["severity"], f["count"]) for f in report["findings"]], [("info", 40)])
                self.assertEqual(run("gate", "-", stdin=polled(*lines)).returncode, 0)

    def test_failed_commands_fail_the_gate(self):
        for line in (refused("ACCESS_REG(0x805)", 0, "bad resource(0x5)"),
                     refused("ACCESS_REG(0x805)", 1, "internal error(0x1)"),
                     refused("CREATE_QP(0x500)", 0, "bad resource(0x5)"),
                     "mlx4_core 0000:82:00.0: command 0x19 failed: fw status = 0x3",
                     "efa 0000:10:1b.0 efa_0: Failed to process command GET_STATS (opcode 13) err -62"):
            with self.subTest(line):
                self.assertEqual(run("gate", "-", stdin=polled(line)).returncode, 1)

    def test_refused_queries_are_not_blamed_for_a_later_fault(self):
        log = polled(refused("ACCESS_REG(0x805)", 1, "bad resource(0x5)"))
        log += stamped((686, refused("CREATE_QP(0x500)", 0, "bad resource(0x5)")))
        self.assertEqual(cause_of(scan(log))["fields"]["command"], "CREATE_QP")


class NoticesAtProbe(Case):
    def test_slot_power_is_one_remark_for_a_boot(self):
        report = scan(stamped(*at_probe(weak_slot(pci, 25 + i % 3) for i, pci in enumerate(FUNCTIONS))))
        [finding] = report["findings"]
        self.assertEqual((finding["rule"], finding["severity"], finding["count"]), ("mlx5.slot-power", "info", 12))
        self.assertEqual(finding["title"], "a slot offers less power than its adapter asks for")
        self.assertEqual(finding["fields"]["functions"], ", ".join(FUNCTIONS))
        self.assertEqual((report["verdict"], report["incidents"]), ("clean", []))

    def test_slot_power_explains_a_module_only_on_a_function_that_reported_it(self):
        for pci, cause in ((FUNCTIONS[7], "mlx5.slot-power"), ("0000:e1:00.0", "mlx5.module-error")):
            with self.subTest(pci):
                report = scan(stamped(
                    *at_probe(map(weak_slot, FUNCTIONS)),
                    (20, f"mlx5_core {pci}: port_module:257:(pid 0): "
                         "Port module event[error]: module 1, Cable error, Power budget exceeded")))
                self.assertEqual(len(report["incidents"]), 1)
                self.assertEqual(cause_of(report)["rule"], cause)

    def test_a_slow_link_is_one_incident_for_all_behind_it(self):
        report = scan(stamped(*at_probe([
            slow_link("0000:20:00.0", "0000:1f:00.0"), weak_slot("0000:20:00.0"),
            slow_link("0000:20:00.1", "0000:1f:00.0"), weak_slot("0000:20:00.1"),
            slow_link("0000:30:00.0", "0000:2f:00.0")])))
        self.assertEqual(len(report["incidents"]), 2)
        self.assertEqual(cause_of(report)["rule"], "platform.link-degraded")
        self.assertEqual(rules_of(report, "info").count("mlx5.poor-slot"), 2)

    def test_one_reason_on_many_functions_is_one_incident(self):
        for notice in ("The DDP package file was not found or could not be read. Entering Safe Mode",
                       "failed to reserve vectors for RDMA"):
            with self.subTest(notice):
                report = scan(stamped(*at_probe(f"ice {pci}: {notice}" for pci in FUNCTIONS)))
                self.assertEqual((len(report["incidents"]), len(findings(report))), (1, 12))


class LinkWordings(Case):
    def test_each_driver_gives_the_common_events(self):
        for prefix, up, down in (
                ("mlx5_core 0000:5e:00.0 eth2: ", "Link up", "Link down"),
                ("mlx5_core.sf mlx5_core.sf.2 eth2: ", "Link up", "Link down"),
                ("mlx4_en: eth2: ", "Link Up", "Link Down"),
                ("bnxt_en 0000:5e:00.0 eth2: ", "NIC Link is Up, speed unknown", "NIC Link is Down"),
                ("ice 0000:5e:00.0 eth2: ", "NIC Link is up 100 Gbps Full Duplex", "NIC Link is Down"),
                ("i40e 0000:5e:00.0 eth2: ", "NIC Link is Up, 10 Gbps Full Duplex", "NIC Link is Down"),
                ("iavf 0000:5e:01.0 eth2: ", "NIC Link is Up Speed is 25 Gbps Full Duplex", "NIC Link is Down"),
                ("cxgb4 0000:5e:00.4 eth2: ", "link up, 40Gbps, full-duplex, Tx/Rx PAUSE", "link down"),
                ("hns3 0000:7d:00.0 eth2: ", "link up", "link down"),
                ("be2net 0000:5e:00.0 eth2: ", "Link is Up", "Link is Down"),
                ("[qede_link_update:2624(eth2)]", "Link is up", "Link is down")):
            with self.subTest(prefix):
                rows = query(stamped((10, prefix + up), (20, prefix + down)),
                             "SELECT name FROM events WHERE name LIKE 'netdev.%' ORDER BY line")
                self.assertEqual(rows, [("netdev.up",), ("netdev.down",)])

    def test_ports_without_an_interface_give_the_port_events(self):
        for prefix, up, down in (
                ("rdma_rxe: ", "set rxe0 active", "set rxe0 down"),
                ("hfi1 0000:18:00.0: hfi1_0: ", "logical state changed to PORT_ACTIVE (0x4)",
                 "set_link_state: current ACTIVE, new OFFLINE")):
            with self.subTest(prefix):
                rows = query(stamped((10, prefix + up), (20, prefix + down)),
                             "SELECT name FROM events WHERE name IN ('port.active', 'port.lost') ORDER BY line")
                self.assertEqual(rows, [("port.active",), ("port.lost",)])


class Storms(Case):
    def test_errors_that_differ_are_separate_findings_of_one_incident(self):
        report = scan(stamped((10, "bnxt_en 0000:c1:00.1 bnxt_re1: Failed to add GID: 0xfffffff2"),
                              (11, "bnxt_en 0000:c1:00.1 bnxt_re1: Failed to add GID: 0xffffff92")))
        self.assertEqual((len(findings(report)), len(report["incidents"])), (2, 1))

    def test_a_command_that_irdma_logs_twice_is_one_incident(self):
        report = scan(stamped(
            (10, "ice 0000:4b:00.1 irdma3: cqp opcode = 0x1 maj_err_code = 0xffff min_err_code = 0x8029"),
            (10, "ice 0000:4b:00.1 irdma3: [Modify QP Cmd Error][op_code=8] status=-5 waiting=1 "
                 "completion_err=1 maj=0xffff min=0x8029")))
        self.assertEqual((len(findings(report)), len(report["incidents"])), (2, 1))


if __name__ == "__main__":
    unittest.main()
