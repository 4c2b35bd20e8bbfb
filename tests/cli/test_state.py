"""Tools' output as the state of machines. All of it is made up, in the tools' formats."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

PROGRAM = os.environ.get("RDMATRIAGE", str(Path(__file__).parents[2] / "build/rdmatriage"))
PORT = "/sys/class/infiniband/mlx5_0/ports/1"
FAILURE = "Port number 1 state is Initializing\n"


def ibstat(state="Active", physical="LinkUp", dev="mlx5_0", guid=0x10):
    return (
        f"CA '{dev}'\n\tCA type: MT4123\n\tNumber of ports: 1\n\tFirmware version: 20.31.1014\n"
        f"\tNode GUID: 0x02000003{guid:08x}\n\tPort 1:\n\t\tState: {state}\n"
        f"\t\tPhysical state: {physical}\n\t\tRate: 200\n\t\tBase lid: 4\n\t\tSM lid: 0\n"
        f"\t\tPort GUID: 0x02000003{guid:08x}\n\t\tLink layer: InfiniBand\n"
    )


class State(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_on(self, *arguments, **files):
        for name, text in files.items():
            (self.folder / name).write_text(text)
        done = subprocess.run(
            [PROGRAM, *arguments, *files], cwd=self.folder, capture_output=True, text=True, check=False
        )
        self.assertIn(done.returncode, (0, 1), done.stderr)
        return done.stdout

    def rows(self, sql, *paths, **files):
        found = json.loads(self.run_on("query", "--format", "json", sql, *paths, **files))
        return [tuple(row.values()) for row in found]

    def incidents(self, **files):
        """The rules of each incident, its cause first."""
        rows = self.rows("SELECT incident, rule FROM findings WHERE incident ORDER BY follows IS NOT NULL", **files)
        return [[rule for each, rule in rows if each == incident] for incident in sorted({row[0] for row in rows})]

    def test_tools_merge_into_one_port(self):
        text = ibstat() + "mlx5_0 port 1 ==> ib0 (Down)\nhca_id: mlx5_0\nport: 1\nactive_mtu: 4096 (5)\n"
        self.assertEqual(
            self.rows("SELECT dev, port, state, rate, mtu, netdev, firmware FROM ports", paste=text),
            [("mlx5_0", 1, "active", 200, 4096, "ib0", "20.31.1014")],
        )

    def test_pasted_forms_give_the_same_port(self):
        text = ibstat("Down", "Polling")
        forms = {
            "no tabs": text.replace("\t", ""),
            "quoted": "".join(f"> {line}\n" for line in text.splitlines()),
            "pdsh": "".join(f"n4: {line}\n" for line in text.splitlines()),
            "one line": " ".join(text.split()) + "\n",
            "markdown": f"```\n{text}```\n",
            "double spaced": text.replace("\n", "\r\n\r\n"),
        }
        for name, form in forms.items():
            with self.subTest(name):
                self.assertEqual(
                    self.rows("SELECT dev, state, phys_state FROM ports", paste=form), [("mlx5_0", "down", "polling")]
                )

    def test_output_alone_is_understood(self):
        self.assertEqual(json.loads(self.run_on("scan", "--format", "json", paste=ibstat()))["verdict"], "clean")

    def test_another_guid_is_another_machine(self):
        sql = "SELECT machine, state FROM ports"
        self.assertEqual(self.rows(sql, paste=ibstat() + ibstat("Down", guid=0x20)), [(1, "active"), (2, "down")])
        self.assertEqual(self.rows(sql, paste=ibstat() + ibstat("Down")), [(1, "down")])

    def test_prompts_with_known_commands_part_hosts(self):
        text = "".join(f"root@{host}:~# ibv_devinfo\nhca_id: rxe0\nport: 1\nstate: PORT_ACTIVE (4)\n" for host in ("n4", "n5"))
        self.assertEqual(self.rows("SELECT host FROM ports", paste=text), [("n4",), ("n5",)])

    def test_counter_samples(self):
        text = "".join(
            f"sampled at 2026-03-03T09:14:{second}+00:00\n"
            f"{PORT}/counters/symbol_error:{rising}\n{PORT}/counters/port_rcv_errors:{falling}\n"
            for second, rising, falling in (("00.5", 3, 90), ("10.5", 13, 2))
        )
        self.assertEqual(
            self.rows("SELECT name, value, rise, span_us, reset FROM counters", paste=text),
            [("symbol_error", 13, 10, 10**7, 0), ("port_rcv_errors", 2, 2, 10**7, 1)],
        )

    def test_a_samples_time_counts_with_its_zone_and_only_if_it_can_be(self):
        for later, span_us in (("2026-03-03T10:14:10+01:00", 10**7), ("2026-03-03T08:44:10-00:30", 10**7),
                               ("2026-13-03T09:14:10+00:00", None)):
            text = "".join(f"sampled at {time}\n{PORT}/counters/symbol_error:{value}\n"
                           for time, value in (("2026-03-03T09:14:00+00:00", 3), (later, 13)))
            self.assertEqual(self.rows("SELECT rise, span_us FROM counters", paste=text), [(10, span_us)], later)

    def test_ports_without_headings_are_not_samples_of_one(self):
        text = "$ ibstat | grep -i state\nState: Active\nPhysical state: LinkUp\nState: Down\nPhysical state: Polling\n"
        self.assertEqual(self.rows("SELECT state, phys_state FROM ports", paste=text), [("active", "up"), ("down", "polling")])
        self.assertEqual(self.incidents(paste=text), [])

    def test_files_read_with_cat(self):
        shown = (("state", "1: DOWN"), ("phys_state", "2: Polling"), ("rate", "cat: rate: Invalid argument"))
        text = "".join(f"[root@n4 ~]# cat {PORT}/{name}\n{value}\n" for name, value in shown)
        self.assertEqual(self.rows("SELECT state, phys_state, rate FROM ports", paste=text), [("down", "polling", None)])

    def test_default_gid_is_not_blamed_if_the_log_shows_another(self):
        table = "GID[  1]: fe80::200:ff:fe00:1, RoCE v2\nGID[  3]: ::ffff:192.0.2.6, RoCE v2\n"
        failure = "NCCL WARN NET/IB : Got completion from peer 192.0.2.7<4> with status=12 opcode=0 len=0 vendor err 129 (Send)"
        self.assertEqual(self.incidents(paste=f"{failure}\n{table}"), [["state.gid-default", "verbs.completion-error"]])
        failure += " localGid ::ffff:192.0.2.6 remoteGids::ffff:192.0.2.7"
        self.assertEqual(self.incidents(paste=f"{failure}\n{table}"), [["verbs.completion-error"]])

    def test_state_is_the_cause_in_either_order_and_from_another_file(self):
        state = ibstat("Initializing")
        for files in ({"paste": state + FAILURE}, {"paste": FAILURE + state}, {"job": FAILURE, "ports": state}):
            with self.subTest(files):
                self.assertEqual(self.incidents(**files), [["state.no-subnet-manager", "perftest.port-down"]])

    def test_a_spare_port_explains_nothing(self):
        text = FAILURE + ibstat() + ibstat("Down", "Polling", "mlx5_1", 0x11)
        self.assertEqual(self.incidents(paste=text), [["perftest.port-down"]])

    def test_rows_survive_saving_and_merging(self):
        self.run_on("scan", "--db", "a.db", n4=ibstat() + f"{PORT}/counters/symbol_error:3\n")
        self.run_on("scan", "--db", "b.db", n5=ibstat("Down", guid=0x20))
        self.run_on("merge", "all.db", "a.db", "b.db")
        self.assertEqual(self.rows("SELECT state FROM ports", "all.db"), [("active",), ("down",)])
        self.assertEqual(self.rows("SELECT name, value FROM counters", "all.db"), [("symbol_error", 3)])

    def test_redaction_hides_guids_and_gids(self):
        text = ibstat("Initializing") + f"{PORT}/gids/3:0000:0000:0000:0000:0000:ffff:0a09:0807\n"
        shown = self.run_on("scan", "--redact", "--format", "json", "--db", "a.db", paste=text)
        shown += str(self.rows("SELECT fields FROM objects", "a.db"))
        self.assertIn("mlx5_0", shown)
        for secret in ("0200000300000010", "0a09:0807", "10.9.8.7"):
            self.assertNotIn(secret, shown)


if __name__ == "__main__":
    unittest.main()
