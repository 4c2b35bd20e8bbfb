"""What several logs of a host share counts once, and nothing else does. The logs are made up."""
from datetime import datetime, timedelta

from support import Case, findings, query, run, scan

DOWN, UP = "infiniband rxe0: set down", "infiniband rxe0: set active"
LOST, BACK = "nvme nvme0: starting error recovery", "nvme nvme0: Successfully reconnected (1 attempts)"
BANNER = "Linux version 6.1.0 (a@b) #1 SMP"
OLD, NEW = datetime(2026, 3, 3, 9, 14, 7), datetime(2026, 3, 9, 11, 0, 0)


def at(start, *messages):
    return [(start + timedelta(seconds=i), message) for i, message in enumerate(messages)]


def chatter(start, count=50):
    return at(start, *(f"acme: step {start:%j%H}.{i} done" for i in range(count)))


def written(pattern, lines, **shift):
    return "".join(f"{date + timedelta(**shift):{pattern}} {message}\n" for date, message in lines)


def syslog(lines, **shift):
    return written("%b %e %T n1 kernel:", lines, **shift)


def iso(lines, zone="+01:00", **shift):
    return written(f"%FT%T{zone} n1 kernel:", lines, **shift)


def ctime(lines, **shift):
    return written("[%a %b %e %T %Y]", lines, **shift)


def dmesg(lines, booted):
    return "".join(f"[{(date - booted).total_seconds():12.6f}] {message}\n" for date, message in lines)


RECOVERED, ONGOING = at(OLD, DOWN, LOST, UP, BACK), at(NEW, DOWN, LOST)


class Overlap(Case):
    def host(self, **logs):
        self.setUp()
        for name, text in logs.items():
            self.write(f"n1/{name.replace('_', '.')}", text)
        return self.folder / "n1"

    def losses(self, host, *args):
        return len(query(host, f"SELECT DISTINCT source_id, line FROM events WHERE text LIKE '%{LOST}'", *args))

    def assert_down(self, host):
        self.assertIn("ongoing", run(host).stdout)
        self.assertEqual(run("gate", "--year", "2026", "--since", "2026-03-08", host).returncode, 1)

    def test_the_same_text_days_later_is_another_fault(self):
        for first in (syslog, iso):
            for second in (syslog, iso, ctime):
                with self.subTest(first=first.__name__, second=second.__name__):
                    host = self.host(kern_log=first(RECOVERED), messages=second(ONGOING))
                    self.assertEqual(self.losses(host), 2)
                    self.assert_down(host)

    def test_so_it_is_a_minute_an_hour_or_a_year_later(self):
        for later in ({"minutes": 1}, {"hours": 1}, {"days": 1}, {"days": 365}):
            with self.subTest(later):
                host = self.host(kern_log=iso(RECOVERED), messages=iso(RECOVERED[:2], **later))
                self.assertEqual(self.losses(host), 2)
        self.assertEqual(self.losses(self.host(kern_log=syslog(RECOVERED),
                                               messages=syslog(RECOVERED, hours=1))), 2)

    def test_an_old_recovery_in_a_later_log_does_not_end_a_new_fault(self):
        for form in (syslog, iso):
            for messages in (RECOVERED + ONGOING, RECOVERED):
                with self.subTest(form=form.__name__, lines=len(messages)):
                    host = self.host(journal=form(ONGOING), messages=syslog(messages))
                    self.assertEqual(self.losses(host), 2)
                    self.assertEqual(self.losses(host, "--year", "2026", "--since", "2026-03-08"), 1)
                    self.assertIn("recovered", run(host).stdout)
                    self.assert_down(host)

    def test_old_lines_across_new_year(self):
        old, new = at(datetime(2025, 12, 29), DOWN, LOST, UP, BACK), at(datetime(2026, 1, 2), DOWN, LOST)
        host = self.host(journal=syslog(new), messages=syslog(old + new))
        self.assertEqual(self.losses(host), 2)
        self.assertEqual(self.losses(host, "--since", "2026-01-01"), 1)
        self.assertIn("ongoing", run(host).stdout)

    def test_old_boots_of_a_later_log_come_first(self):
        boots = [at(NEW - timedelta(days=days), BANNER) + chatter(NEW - timedelta(days=days, seconds=-2), 9) +
                 at(NEW - timedelta(days=days, minutes=-9), f"nvme nvme{days}: starting error recovery")
                 for days in (2, 1, 0)]
        host = self.host(journal=syslog(boots[2]), messages=syslog(sum(boots, [])))
        self.assertEqual(sorted((f["boot"], f["subject"]) for f in findings(scan(host))),
                         [(1, "nvme2"), (2, "nvme1"), (3, "nvme0")])
        for boot, subject in (("-1", "nvme0"), ("1", "nvme2"), ("-2", "nvme1")):
            self.assertEqual([f["subject"] for f in findings(scan(host, "--boot", boot))], [subject])

    def test_one_fault_on_clocks_that_differ_counts_once(self):
        busy = chatter(OLD - timedelta(minutes=5)) + RECOVERED
        for name, first, second in [
            ("a delay", syslog(RECOVERED), syslog(RECOVERED, seconds=2)),
            ("a year on one side", syslog(RECOVERED), iso(RECOVERED)),
            ("two zones", iso(RECOVERED), iso(RECOVERED, "-05:00", hours=-6)),
            ("a zone and UTC", iso(RECOVERED), syslog(RECOVERED, hours=-1)),
            ("dmesg -T", syslog(RECOVERED), ctime(RECOVERED, seconds=-40)),
            ("zones that are not named", syslog(busy), syslog(busy, hours=-8)),
            ("dmesg -T, far out", syslog(busy), ctime(busy, minutes=-7)),
            ("stamps", syslog(busy), dmesg(busy, OLD - timedelta(days=9))),
        ]:
            with self.subTest(name):
                host = self.host(journal=first, messages=second)
                self.assertEqual(self.losses(host), 1)
                self.assertNotIn("ongoing", run(host).stdout)

    def test_a_stamp_is_compared_with_a_date_once_the_logs_line_up(self):
        shared = chatter(NEW - timedelta(hours=1))
        journal = RECOVERED + shared + chatter(NEW - timedelta(minutes=30), 1)
        host = self.host(journal=syslog(journal), dmesg=dmesg(shared + ONGOING, OLD - timedelta(days=1)))
        self.assertEqual(self.losses(host), 2)
        self.assert_down(host)

    def test_a_dated_log_that_ends_before_the_ring_does_not_end_its_fault(self):
        host = self.host(dmesg=dmesg(ONGOING + chatter(NEW + timedelta(minutes=1), 1), OLD),
                         messages=syslog(RECOVERED))
        self.assert_down(host)

    def test_the_lines_of_another_host_are_its_own(self):
        host = self.host(journal=syslog(ONGOING),
                         messages=syslog(ONGOING).replace(" n1 ", " n2 ") + syslog(ONGOING))
        self.assertEqual(query(host, f"SELECT DISTINCT host, source_id FROM events ORDER BY 1"),
                         [("n1", 1), ("n2", 2)])

    def test_a_repeat_notice_follows_its_message(self):
        host = self.host(journal=syslog(at(OLD, LOST, LOST, LOST, DOWN)),
                         messages=syslog(at(OLD, LOST)) + "Mar  3 09:14:09 n1 last message repeated 2 times\n")
        self.assertEqual(query(host, "SELECT DISTINCT source_id FROM events"), [(1,)])
