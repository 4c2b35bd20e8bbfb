/* All log lines here are made up. */
#include "log/format/lines.h"
#include "log/reader.h"
#include "output/writer/notes.h"
#include "support.h"

#include <inttypes.h>

/* A reader whose sink writes down what it is given. */
struct probe {
	struct rdt_reader *reader;
	struct rdt_notes notes;
	struct rdt_buf messages; /* "MESSAGE;" for a record, and "gap(FUNCTION);" */
	struct rdt_buf boots;    /* each record's scope id, and a dot where a scope ends */
	struct rdt_buf places;   /* "HOST/BOOT@SECONDS " for a record, with a "t" in a trace */
	struct rdt_record last;  /* its text is no longer valid */
};

static void on_record(void *self, struct rdt_record *record)
{
	struct probe *probe = self;

	rdt_buf_add(&probe->messages, record->message);
	rdt_buf_putc(&probe->messages, ';');
	rdt_buf_int(&probe->boots, record->scope->id);
	rdt_buf_printf(&probe->places, "%s/%" PRIu32 "%s",
	               record->scope->host ? record->scope->host : "", record->scope->boot,
	               record->scope->trace ? "t" : "");
	if (record->line.at.time_us != RDT_UNKNOWN)
		rdt_buf_printf(&probe->places, "@%" PRId64, record->line.at.time_us / 1000000);
	rdt_buf_putc(&probe->places, ' ');
	probe->last = *record;
}

static void on_gap(void *self, struct rdt_scope *scope, struct rdt_str function)
{
	ck_assert_ptr_nonnull(scope->heap);
	rdt_buf_printf(&((struct probe *)self)->messages, "gap(%.*s);", RDT_STR_ARG(function));
}

static void on_scope_end(void *self, struct rdt_scope *scope)
{
	ck_assert_ptr_nonnull(scope->heap);
	rdt_buf_putc(&((struct probe *)self)->boots, '.');
}

static struct probe *probe_new(void)
{
	struct probe *probe = RDT_NEW(test_heap, struct probe);
	struct rdt_record_sink sink = { probe, on_record, on_gap, on_scope_end, NULL, NULL };

	probe->notes.heap = probe->messages.heap = probe->boots.heap = probe->places.heap =
		test_heap;
	probe->reader = rdt_reader_new(test_heap, &(struct rdt_reader_options){ .digest = true },
	                               sink, &probe->notes);
	return probe;
}

static const struct rdt_source *read_source(struct probe *probe, const char *host, const char *text)
{
	const struct rdt_sources *sources = rdt_reader_sources(probe->reader);

	rdt_reader_begin(probe->reader, "a.log", host);
	rdt_reader_feed(probe->reader, rdt_str_of(text));
	rdt_reader_end(probe->reader);
	return sources->at[sources->count - 1];
}

static const struct {
	const char *line, *message;
	int64_t time_us;
	bool kernel, caller;
} forms[] = {
	{ "[  812.104233] ring up \t\r\n", "ring up;", 812104233, true, false },
	{ "[123456.999999]   indented", "indented;", 123456999999, true, false },
	{ "  [    0.000000]", ";", 0, true, false },
	{ "<3>[    5.000001] ring up", "ring up;", 5000001, true, false },
	{ "<6>ring up", "ring up;", RDT_UNKNOWN, true, false },
	{ "[    5.000001][  T123] ring up", "ring up;", 5000001, true, true },
	{ "[    5.000001] [    C0] [drm] up", "[drm] up;", 5000001, true, true },
	{ "[ T9] ring up", "ring up;", RDT_UNKNOWN, true, true },
	{ "[    5.000001] <0> [ 6.000000] x", "<0> [ 6.000000] x;", 5000001, true, false },
	{ "[-- MARK -- Tue Mar  3 09:00:00 2026]", ";", RDT_UNKNOWN, false, false },
	{ "[1772525647.104233] ucx", "[1772525647.104233] ucx;", RDT_UNKNOWN, false, false },
	{ "[ 5.00000:] x", "[ 5.00000:] x;", RDT_UNKNOWN, false, false },
	{ "[ 5.0000", "[ 5.0000;", RDT_UNKNOWN, false, false },
	{ "<999> x", "<999> x;", RDT_UNKNOWN, false, false },
	{ "\tprose\n", "prose;", RDT_UNKNOWN, false, false },
};

START_TEST(peels_prefixes)
{
	struct probe *probe = probe_new();

	ck_assert_uint_eq(read_source(probe, NULL, forms[_i].line)->lines, 1);
	assert_str(rdt_buf_str(&probe->messages), forms[_i].message);
	ck_assert_int_eq(probe->last.line.at.time_us, forms[_i].time_us);
	ck_assert((probe->last.origin == RDT_ORIGIN_KERNEL) == forms[_i].kernel);
	ck_assert((probe->last.caller != 0) == forms[_i].caller);
}
END_TEST

#define KERNEL RDT_ORIGIN_KERNEL
#define PROGRAM RDT_ORIGIN_PROGRAM
#define TRACE RDT_ORIGIN_TRACE
#define NOBODY RDT_ORIGIN_UNKNOWN

/* A NULL message stands for the whole line. */
static const struct {
	const char *line, *message, *host;
	enum rdt_origin origin;
} senders[] = {
	{ "Mar  3 09:14:07 n7 sshd[12]: [ 1.000000] x", "[ 1.000000] x", "n7", PROGRAM },
	{ "Mar 03 09:14:07 rsyslogd: x", "x", "", PROGRAM },
	{ "3月 03 09:14:07 n7 kernel: x", "x", "n7", KERNEL },
	{ "Mar  3 09:14:07 192.0.2.1 [ 1.000000] x", "x", "192.0.2.1", KERNEL },
	{ "Tue 2026-03-03 09:14:07 CET n7 init.scope[1]: x", "x", "n7", PROGRAM },
	{ "Tue Mar  3 09:14:07 2026 kern.err kernel: [ 1.000000] x", "x", "", KERNEL },
	{ "<30>1 - n7 fio 12 - - x", "x", "n7", PROGRAM },
	{ "[ 1.000000] n7 systemd[1]: x", "x", "n7", PROGRAM },
	{ "[ 1.000000] kernel: x", "x", "", KERNEL },
	{ "[ 1.000000] nvme nvme0: x", "nvme nvme0: x", "", KERNEL },
	{ "[ 1.000000] Booting kernel: x", "Booting kernel: x", "", KERNEL },
	{ "[<    0.500000>] x", "x", "", KERNEL },
	{ "2026-03-03T08:14:09.1234567Z nvme nvme0: x", "nvme nvme0: x", "", NOBODY },
	{ "/var/log/messages:Mar  3 09:14:07 n7 kernel: x", "x", "n7", KERNEL },
	{ "kern.log-12-2026-03-03T09:14:07+01:00 n7 kernel: x", "x", "n7", KERNEL },
	{ "12:[ 1.000000] x```", "x", "", KERNEL },
	{ "mlx5_0: [ 1.000000] x", "x", "", KERNEL },
	{ "10.0.0.1: user: warning: [2026-03-03T09:14:07.1Z]: x", "x", "10.0.0.1", PROGRAM },
	{ "```text", "", "", NOBODY },
	{ " kworker/7:1-233 [007] d..1. 812.104233: ev: a", "ev: a", "", TRACE },
	{ " <idle>-0 (-------) [000] 4711: ev: a", "ev: a", "", TRACE },
	{ "my [x]: y-9 [001] 812.104233: ev: a", "ev: a", "", TRACE },
	{ "kworker/-233       7d..1.  104us+: ev: a", "ev: a", "", TRACE },
	{ "fio 233 [007] 812.104233: rdma_cma:ev: a", "ev: a", "", TRACE },
	{ "mlx5_0: x", NULL, "", NOBODY },
	{ "n7: x", NULL, "", NOBODY },
	{ "Running kernel: 6.1", NULL, "", NOBODY },
	{ "rdma.c:2249:poll: x", NULL, "", NOBODY },
	{ "+ modprobe x", NULL, "", NOBODY },
	{ "[0.5]", NULL, "", NOBODY },
	{ "[<ffffffff81000000>] f+0x1/0x2", NULL, "", NOBODY },
	{ "2026-03-03 09:14:07 ERROR job: x", NULL, "", NOBODY },
	{ "n7:815:864 [0] NCCL INFO x", NULL, "", NOBODY },
};

START_TEST(tells_who_wrote_a_line)
{
	struct rdt_str line = rdt_str_of(senders[_i].line);
	struct rdt_prefix prefix = rdt_prefix_of(line);

	assert_str(prefix.message, senders[_i].message ? senders[_i].message : senders[_i].line);
	assert_str(prefix.host, senders[_i].host);
	ck_assert_int_eq(prefix.origin, senders[_i].origin);

	/* Cut anywhere, it is still read within its bounds. */
	for (size_t len = 1; len < line.len; len++) {
		char *cut = memcpy(rdt_alloc(test_heap, len), line.ptr, len);

		prefix = rdt_prefix_of((struct rdt_str){ cut, len });
		ck_assert(prefix.message.ptr >= cut &&
		          prefix.message.ptr + prefix.message.len <= cut + len);
	}
}
END_TEST

static const char *const dates[] = {
	"[Tue Mar  3 09:14:07 2026] x",
	"[Di,  3. Mär 2026, 09:14:07] x",
	"[mar. 3 mars 09:14:07 2026] x",
	"[火  3月  3 09:14:07 2026] x",
	"[2026. 03. 03. (화) 09:14:07] x",
	"[Tue Mar  3 09:14:07 2026 <    0.500000>] x",
	"2026-03-03T10:14:07,000000+0100 x",
	"2026-03-03T03:44:07-05:30 n7 kernel: x",
	"Tue 2026-03-03 06:14:07 -03 n7 kernel: x",
	"1772529247.000000 n7 kernel: x",
};

START_TEST(reads_dates)
{
	struct probe *probe = probe_new();

	read_source(probe, NULL, dates[_i]);
	assert_str(rdt_buf_str(&probe->messages), "x;");
	ck_assert(probe->last.scope->wall_has_year);
	ck_assert_int_eq(probe->last.line.at.time_us + probe->last.scope->wall_offset_us,
	                 1772529247 * RDT_SECOND_US);
}
END_TEST

static const struct {
	const char *log, *places;
} timelines[] = {
	/* Lines with one time land on the clock of those with both. */
	{ "Mar  3 09:00:00 a kernel: [ 50.000000] x\nMar  3 09:00:07 a fio[1]: x\n[ 58.000000] x\n",
	  "a/1@50 a/1@57 a/1@58 " },
	{ "Dec 31 23:59:58 a kernel: x\nJan  1 00:00:01 a kernel: x\nJan  1 00:00:02 a kernel: x\n",
	  "a/1@0 a/1@3 a/1@4 " },
	{ "Feb 28 23:59:59 a kernel: x\nMar  1 00:00:00 a kernel: x\n", "a/1@0 a/1@1 " },
	{ "Feb 29 23:59:59 a kernel: x\nMar  1 00:00:00 a kernel: x\n", "a/1@0 a/1@1 " },
	/* The wall clock is set back, and a line is delivered late. */
	{ "Oct 25 02:59:50 a kernel: x\nOct 25 02:00:00 a kernel: x\nOct 25 02:00:05 a kernel: x\n",
	  "a/1@0 a/1@0 a/1@5 " },
	{ "Mar  3 09:00:30 a kernel: x\nMar  3 09:00:00 a fio: x\nMar  3 09:00:31 a kernel: x\n",
	  "a/1@0 a/1@0 a/1@1 " },
	{ "[Mar 3 09:14] x\n[  +2.000000] x\n[Mar 3 09:15] x\n[Mar 3 09:18] x\n",
	  "/1@0 /1@2 /1@2 /1@122 " },
	{ "2026-03-03T08:14:09.1234567Z x\n[2026-03-03T08:15:00.123Z] [ 4.000000] x\n",
	  "/1 /1@4 " },
	{ "[ 2.000000] a kernel: x\n[ 9.000000] a fio: x\n[ 3.000000] a kernel: x\n",
	  "a/1@2 a/1@9 a/1@3 " },
	{ "a: [ 90.000000] x\nb: [ 1.000000] x\nbare\na: x\n", "a/1@90 b/1@1 b/1 a/1 " },
	{ "-- Boot 0123456789abcdef0123456789abcdef --\nMar  3 09:00:00 a kernel: x\n-- Reboot --\n"
	  "Mar  3 09:05:00 a init: x\nMar  3 09:05:01 a kernel: Linux version 6.1\n",
	  "a/1@0 a/2@0 a/2@1 " },
	{ "[Tue Mar  3 09:00:00 2026] x\n[Tue Mar  3 09:00:09 2026] x\nLinux version 6.1\n"
	  "[Tue Mar  3 09:05:00 2026] Linux version 6.1\n",
	  "/1@0 /1@9 /1 /2@0 " },
	{ "[ 90.000000] x\n# tracer: nop\n#\nfio-1 [000] 5.000000: ev: a\n[ 91.000000] x\n",
	  "/1@90 /1t /1t /1t@5 /1@91 " },
};

START_TEST(places_lines)
{
	struct probe *probe = probe_new();

	read_source(probe, NULL, timelines[_i].log);
	assert_str(rdt_buf_str(&probe->places), timelines[_i].places);
}
END_TEST

START_TEST(a_trace_joins_its_log_in_either_order)
{
	static const char *const texts[] = {
		"# tracer: nop\nfio-1 [000] 5.000000: ev:      a\n",
		"prose\nMar  3 09:00:00 n7 kernel: [ 90.000000] x\nMar  3 09:09:00 n7 kernel: [ "
		"1.000000] x\n",
	};
	struct probe *probe = probe_new();
	const struct rdt_scopes *scopes = rdt_reader_scopes(probe->reader);

	read_source(probe, "stem", texts[_i]);
	read_source(probe, "stem", texts[!_i]);
	ck_assert_ptr_nonnull(strstr(rdt_buf_cstr(&probe->messages), ";ev: a;"));
	ck_assert_uint_eq(scopes->count, 3);
	rdt_vec_each(scope, scopes) {
		ck_assert_str_eq((*scope)->host, "n7");
		ck_assert(!(*scope)->trace || (*scope)->boot == 2);
	}
}
END_TEST

#define HEAD "Mar  3 09:00:00 a "

static const struct {
	const char *log, *messages;
	uint64_t repeats, lost;
} notices[] = {
	{ HEAD "kernel: message repeated 5 times: [ [ 1.000000] x [y]]", "x [y];", 5, 0 },
	{ HEAD "kernel: x\nMar  3 09:00:00 b kernel: y\n" HEAD "last message repeated 7 times",
	  "x;y;x;", 7, 0 },
	{ HEAD "kernel: #011a#011b#012 c #1", "a\tb;c #1;", 1, 0 },
	{ HEAD "systemd-journald[9]: Missed 37 kernel messages", "gap();Missed 37 kernel messages;",
	  1, 37 },
	{ HEAD "rsyslogd: imklog: 4 messages lost due to rate-limiting",
	  "gap();imklog: 4 messages lost due to rate-limiting;", 1, 4 },
	{ HEAD "kernel: [1.2K blob data]", "gap();[1.2K blob data];", 1, 1 },
	{ "CPU:7 [LOST 37 EVENTS]\nCPU:1 [EVENTS DROPPED]\nCPU:1 [2 EVENTS DROPPED]",
	  "gap();;gap();;gap();;", 1, 40 },
};

START_TEST(follows_what_log_tools_say)
{
	struct probe *probe = probe_new();

	ck_assert_uint_eq(read_source(probe, NULL, notices[_i].log)->lost_lines, notices[_i].lost);
	assert_str(rdt_buf_str(&probe->messages), notices[_i].messages);
	ck_assert_uint_eq(probe->last.repeats, notices[_i].repeats);
}
END_TEST

static const struct {
	const char *log, *boots;
} histories[] = {
	{ "[ 9.000000] a\n[ 6.500000] b\n[ 5.900000] c\n", "11.2." },
	{ "prose\n\n\n\n\nmore\n[ 0.000000] Linux version 6.1\n", "1111111." },
	{ "[ 0.000000] Booting Linux on CPU 0\n[ 0.000000] Linux version 6.1\n", "11." },
	{ "[ 50.000000] a\n[ 0.000000] Booting Linux on\n[ 0.000000] Linux version 6.1\n",
	  "1.22." },
	{ "[ 0.000000] Linux version 6.1\n[ 0.000000] Linux version 6.1\n", "1.2." },
	{ "[ 2.000000] a\n[ 0.000000] Linux version 6.1\n", "1.2." },
	{ "Linux version 6.1\na\nLinux version 6.1\n", "11.2." },
	{ "[ 50.000000] a\nLinux version 6.1\n[ 51.000000] Linux version of it\n", "111." },
	{ "Linux version 6.1\n[ 0.000000] Booting\n[ 0.000000] Linux version 6.1\n", "111." },
	{ "", "" },
};

START_TEST(tells_boots_apart)
{
	struct probe *probe = probe_new();

	read_source(probe, NULL, histories[_i].log);
	rdt_reader_finish(probe->reader);
	assert_str(rdt_buf_str(&probe->boots), histories[_i].boots);
}
END_TEST

START_TEST(sources_of_one_host_continue_its_history)
{
	struct probe *probe = probe_new();

	read_source(probe, "left", "[ 90.000000] a");
	read_source(probe, "right", "[ 1.000000] b");

	struct rdt_scope *left = rdt_reader_scopes(probe->reader)->at[0];

	left->run = 4;
	left->test = "t1";
	read_source(probe, "left", "[ 89.000000] c");
	ck_assert_int_eq(left->now_us, 90000000);
	ck_assert_uint_eq(probe->last.line.at.run, 0);
	ck_assert_uint_eq(read_source(probe, "left", "[ 91.000000] d\ne")->prefixed_lines, 1);
	ck_assert_uint_eq(probe->last.line.at.run, 4);
	ck_assert_uint_eq(probe->last.line.at.source, 4);
	ck_assert_uint_eq(probe->last.line.at.line, 2);
	ck_assert_uint_eq(probe->last.line.at.order, 4);
	ck_assert_str_eq(probe->last.line.at.test, "t1");
	rdt_reader_finish(probe->reader);
	assert_str(rdt_buf_str(&probe->boots), "12111..");
	ck_assert_str_eq(left->host, "left");
}
END_TEST

static const struct {
	const char *text;
	bool is_log;
} kinds[] = {
	{ "[ 1.000000] x", true },
	{ "Mar  3 09:14:07 n7 sshd[12]: x", true },
	{ "6,1,1000,-;x", true },
	{ "30,1,1000,-;x", true },
	{ "{\"MESSAGE\": \"x\", \"__REALTIME_TIMESTAMP\": \"1772525647104233\"}", true },
	{ "prose\n[rank3]:[E305 09:10:02.123456789 a.cpp:6] x", true },
	{ "12: W0305 09:10:02.123000 77 run.py:7] x", true },
	{ "2026-03-05 09:10:02,123 - train - INFO - x", true },
	{ "[2026-03-05 09:10:02] n7:11:12 [0] x", true },
	{ "[1772525647.104233] [n7:11 :0] x", true },
	{ "[2026-03-05T09:10:02.123] error: x", true },
	{ "2026-03-03T08:14:09.1234567Z I0305 09:10:02.123456 1 a.cc:1] x", true },
	{ "", false },
	{ "a.c:1:2: error: x", false },
	{ "2026-03-03T08:14:09.1234567Z x", false },
	{ "[2026-03-03T08:14:09.123Z] x", false },
	{ "[2026-03-03 08:14:09] x", false },
	{ "> n7: x", false },
	{ "----------------\nn[1-2]\n----------------\nx", false },
	{ "E305 09:10 is the room", false },
};

START_TEST(tells_a_log_from_other_text)
{
	ck_assert((read_source(probe_new(), NULL, kinds[_i].text)->log_lines > 0) ==
	          kinds[_i].is_log);
}
END_TEST

START_TEST(counts_lost_messages)
{
	struct probe *probe = probe_new();
	const struct rdt_source *source =
		read_source(probe, NULL,
	                    "a\n** 30 printk messages dropped ** [ 1.000000] b\n"
	                    "[ 2.000000] acme_poll: 12 callbacks suppressed\n"
	                    "it said 3 callbacks suppressed\n");

	assert_str(rdt_buf_str(&probe->messages),
	           "a;gap();b;gap(acme_poll);acme_poll: 12 callbacks suppressed;"
	           "it said 3 callbacks suppressed;");
	ck_assert_uint_eq(source->lost_lines, 42);
	ck_assert_uint_eq(probe->notes.all.count, 1);
	ck_assert_ptr_nonnull(strstr(rdt_note_text(probe->notes.heap, probe->notes.all.at[0]),
	                             "42 kernel messages"));
}
END_TEST

START_TEST(chunking_changes_nothing)
{
	struct probe *whole = probe_new(), *pieces = probe_new();
	struct rdt_buf log = { .heap = test_heap };
	uint64_t seed = 1 + (uint64_t)_i;

	for (int i = 0; i < 200; i++)
		rdt_buf_printf(&log, "[%5d.000100] n %" PRIu64 "\r\n\n", i, test_random(&seed));
	rdt_buf_printf(&log, "%0*d\r\n%0*d\nlast", RDT_MAX_LINE_BYTES, 1, 2 * RDT_MAX_LINE_BYTES,
	               2);

	const struct rdt_source *want = read_source(whole, NULL, rdt_buf_cstr(&log));

	rdt_reader_begin(pieces->reader, "a.log", NULL);
	for (struct rdt_str rest = rdt_buf_str(&log); rest.len;) {
		size_t len = test_random(&seed) % (2U << 2 * _i);

		len = len < rest.len ? len : rest.len;
		rdt_reader_feed(pieces->reader, (struct rdt_str){ rest.ptr, len });
		rest = rdt_str_skip(rest, len);
	}
	rdt_reader_end(pieces->reader);

	const struct rdt_source *got = rdt_reader_sources(pieces->reader)->at[0];

	ck_assert(rdt_str_equal(rdt_buf_str(&pieces->messages), rdt_buf_str(&whole->messages)));
	ck_assert_uint_eq(got->lines, 403);
	ck_assert_uint_eq(got->cut_lines, 1);
	ck_assert_uint_eq(want->cut_lines, 1);
	ck_assert_str_eq(got->digest, want->digest);
	ck_assert_ptr_nonnull(
		strstr(rdt_note_text(pieces->notes.heap, pieces->notes.all.at[0]), "line 402"));
}
END_TEST

START_TEST(digest_depends_on_every_byte)
{
	struct probe *probe = probe_new();
	char text[] = "a text that fills two of the digest's blocks and then a part of a third\n";
	const char *original = read_source(probe, NULL, text)->digest;

	/* Saved databases hold digests. */
	ck_assert_str_eq(original, "c7ce03e3232c0be8");
	for (char *byte = text; *byte; byte++) {
		*byte ^= 1;
		ck_assert_str_ne(read_source(probe, NULL, text)->digest, original);
		*byte ^= 1;
	}
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = suite_create("reader");
	TCase *tests = test_case(suite, "reading");

	tcase_add_loop_test(tests, peels_prefixes, 0, RDT_COUNT(forms));
	tcase_add_loop_test(tests, tells_who_wrote_a_line, 0, RDT_COUNT(senders));
	tcase_add_loop_test(tests, reads_dates, 0, RDT_COUNT(dates));
	tcase_add_loop_test(tests, places_lines, 0, RDT_COUNT(timelines));
	tcase_add_loop_test(tests, a_trace_joins_its_log_in_either_order, 0, 2);
	tcase_add_loop_test(tests, follows_what_log_tools_say, 0, RDT_COUNT(notices));
	tcase_add_loop_test(tests, tells_boots_apart, 0, RDT_COUNT(histories));
	tcase_add_test(tests, sources_of_one_host_continue_its_history);
	tcase_add_loop_test(tests, tells_a_log_from_other_text, 0, RDT_COUNT(kinds));
	tcase_add_test(tests, counts_lost_messages);
	tcase_add_loop_test(tests, chunking_changes_nothing, 0, 9);
	tcase_add_test(tests, digest_depends_on_every_byte);
	return suite;
}
