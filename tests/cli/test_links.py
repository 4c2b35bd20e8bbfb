"""Links that go down, stay down or flap. The log lines are made up."""
from support import FIXTURES, Case, cause_of, rules_of, scan, stamped

CARD = "mlx5_core 0000:3b:00.0"
UP, DOWN = f"{CARD} ens1: Link up", f"{CARD} ens1: Link down"
ACTIVE, LOST = f"{CARD} mlx5_0: Port: 1 Link ACTIVE", f"{CARD} mlx5_0: Port: 1 Link DOWN"
UNPLUGGED = f"{CARD}: Port module event: module 0, Cable unplugged"
PROBE = f"{CARD}: firmware version: 22.39.1002"
LATER = "usb 1-1: USB disconnect, device number 2"
DAY = 86400


def flaps(start, step, times, down=DOWN, up=UP):
    return [each for i in range(times) for each in ((start + i * step, down), (start + i * step + 1, up))]


class Links(Case):
    def check(self, verdict, *lines):
        report = scan(stamped(*lines))
        self.assertEqual((report["verdict"], len(report["incidents"])), (verdict, int(verdict != "clean")),
                         rules_of(report))
        return report

    def test_a_cable_pulled_for_good_is_an_error(self):
        report = scan(FIXTURES / "made-up/cable-pulled.log")
        self.assertEqual((report["verdict"], rules_of(report)), ("fault", ["port.unplugged"]))

    def test_it_leads_whichever_line_comes_first_and_however_long_the_log_goes_on(self):
        for first, second in ((UNPLUGGED, DOWN), (DOWN, UNPLUGGED)):
            report = self.check("fault", (12, UP), (13, ACTIVE), (DAY, first), (DAY + 0.2, second), (DAY + 0.3, LOST),
                                (DAY + 20, "nvme nvme0: I/O 9 QID 0 timeout"), (2 * DAY, LATER))
            self.assertEqual(cause_of(report)["rule"], "port.unplugged")

    def test_a_ring_buffer_that_has_lost_the_start(self):
        self.check("warning", (DAY, UNPLUGGED), (DAY + 0.2, DOWN))

    def test_a_link_that_was_long_up_and_stays_down(self):
        for up, down in ((UP, DOWN), (ACTIVE, LOST), ("infiniband rxe0: set active", "infiniband rxe0: set down")):
            self.check("warning", (12, up), (DAY, down), (DAY + 300, LATER))
            self.check("clean", (12, up), (DAY, down), (DAY + 20, up), (DAY + 300, LATER))

    def test_a_log_that_ends_too_soon_to_tell_has_a_note(self):
        report = self.check("clean", (12, UP), (DAY, DOWN), (DAY + 5, LATER))
        self.assertRegex(report["notes"][0], "ens1 went down at line 2")

    def test_quick_and_slow_flaps(self):
        self.assertEqual(scan(FIXTURES / "made-up/link-flaps.log")["verdict"], "warning")
        for step, times in ((10, 8), (4 * 3600, 3), (5 * 3600, 5)):
            self.check("warning", (12, UP), *flaps(DAY, step, times))
        self.check("clean", (12, UP), *flaps(DAY, 2 * DAY, 5))

    def test_carrier_that_only_networkd_logs(self):
        log = "".join(f"Mar  3 {hour:02d}:00:{second} n1 systemd-networkd[7]: ib0: {word} carrier\n"
                      for hour in range(1, 6) for second, word in ((10, "Lost"), (40, "Gained")))
        self.assertEqual(rules_of(scan(log)), ["port.unstable"])

    def test_bring_up_is_silent_at_boot_and_after_a_reload(self):
        self.check("clean", (11, DOWN), (12, UP), *flaps(20, 5, 3), (DAY, LATER))
        self.check("clean", (12, UP), (DAY, PROBE), (DAY + 5, UP), *flaps(DAY + 9, 5, 3), (2 * DAY, LATER))

    def test_shutdown_is_silent(self):
        self.check("clean", (12, UP), (13, ACTIVE), (DAY, "systemd-shutdown[1]: Syncing filesystems and block devices."),
                   (DAY + 1, DOWN), (DAY + 1, LOST), (DAY + 400, "reboot: Power down"))

    def test_a_port_that_was_never_cabled_is_silent(self):
        self.check("clean", (4, PROBE), (5, UNPLUGGED), (12, DOWN), *((DAY + i * 3600, DOWN) for i in range(6)),
                   (2 * DAY, PROBE), (2 * DAY + 1, UNPLUGGED), (3 * DAY, LATER))
