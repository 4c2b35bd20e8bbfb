/* How a log is cut up, the prefilter, its vector code, skimming and threads change no result. */
#include "analysis/analysis.h"
#include "log/fast/skimmed.h"
#include "log/format/lines.h"
#include "log/source/file.h"
#include "output/report/report.h"
#include "output/writer/rows.h"
#include "rules/run/recognise.h"
#include "support.h"
#include "util/map.h"

#include <glob.h>
#include <stdlib.h>

struct way {
	size_t max_chunk_bytes; /* 0 feeds the log whole */
	bool exhaustive;        /* every pattern on every line, and no skimming */
	bool slow;              /* no skimming, and the texts are kept for check_prefilter() */
	bool portable;
	bool from_file; /* and not fed */
	size_t threads;
};

static const struct way ways[] = {
	{ .max_chunk_bytes = 1 },   { .max_chunk_bytes = 7 },
	{ .max_chunk_bytes = 200 }, { .max_chunk_bytes = 9000 },
	{ .slow = true },           { .portable = true },
	{ .from_file = true },      { .slow = true, .exhaustive = true },
};

/* What every log is called. */
static const char *log_path;
/* Of the last report. */
static bool had_job;

/*
 * Every text that the slow way gave to the prefilter. Logs repeat their lines and the reader asks
 * about each several times, so it is far quicker to try every pattern on these than on the logs.
 * What stands behind a rank's prefix is not among them, so jobs also go the exhaustive way.
 */
static RDT_VEC(struct rdt_str) texts;
static struct rdt_map is_kept;

static void keep_text(struct rdt_str text)
{
	if (rdt_map_get(&is_kept, text))
		return;
	rdt_map_put(&is_kept, text, &is_kept);
	rdt_vec_push(test_heap, &texts, (struct rdt_str){ rdt_strdup(test_heap, text), text.len });
}

static void keep_message(void *self, const struct rdt_record *record)
{
	(void)self;
	keep_text(record->message);
}

static void keep_and_look_up(void *lookup, struct rdt_str text, struct rdt_meaning *meaning)
{
	keep_text(text);
	*meaning = rdt_meaning_of(lookup, text);
	meaning->ignorable = false;
}

/* No pattern that the prefilter rules out may match, or give up. */
static void check_prefilter(void)
{
	struct rdt_ruleset *rules = rdt_ruleset_new(test_heap);
	const uint32_t *all, *ids;

	rdt_ruleset_seal(rules, false);
	struct rdt_matcher *exhaustive = rdt_matcher_new(test_heap, rules->patterns, true);
	struct rdt_matcher *filtered = rdt_matcher_new(test_heap, rules->patterns, false);
	struct rdt_subject *subjects = rdt_alloc(test_heap, texts.count * sizeof(*subjects));
	size_t count = rdt_matcher_candidates(exhaustive, RDT_STR(""), &all), matches = 0;

	for (size_t i = 0; i < texts.count; i++)
		subjects[i].message = texts.at[i];
	for (const uint32_t *id = all; id < all + count; id++) {
		for (size_t i = 0; i < texts.count; i++) {
			subjects[i].gave_up = false;
			if (!rdt_matcher_try(exhaustive, *id, &subjects[i], test_heap, NULL) &&
			    !subjects[i].gave_up)
				continue;
			size_t left = rdt_matcher_candidates(filtered, texts.at[i], &ids);

			while (left && ids[left - 1] != *id)
				left--;
			if (!left)
				ck_abort_msg("%s is not tried on '%s'",
				             rules->by_regex.at[*id]->first.text, texts.at[i].ptr);
			matches++;
		}
	}
	ck_assert_uint_gt(matches, 100);
}

static void start(void)
{
	log_path = rdt_format(test_heap, "%s/a.log", test_folder());
	memset(&texts, 0, sizeof(texts));
	is_kept = (struct rdt_map){ .heap = test_heap };
}

/* Each chunk is a copy that is spoilt after the call, as a caller's buffer would be. */
static void feed(struct rdt_heap *heap, struct rdt_reader *reader, struct rdt_str log,
                 size_t max_bytes, uint64_t *seed)
{
	while (log.len) {
		size_t len = max_bytes ? 1 + test_random(seed) % max_bytes : log.len;

		len = len < log.len ? len : log.len;
		char *chunk = memcpy(rdt_alloc(heap, len), log.ptr, len);

		rdt_reader_feed(reader, (struct rdt_str){ chunk, len });
		rdt_free(memset(chunk, '#', len));
		log = rdt_str_skip(log, len);
	}
}

static void dump_rows(struct rdt_heap *heap, struct rdt_model *model, const char *sql, FILE *out)
{
	rdt_rows_write(heap, rdt_query_open(heap, model, sql), 1, out);
}

static char *report(const struct rdt_ruleset *rules, struct rdt_str log, struct way way,
                    uint64_t *seed)
{
	struct rdt_heap *heap = rdt_heap_child(test_heap);
	struct rdt_pipeline *pipeline = rdt_pipeline_new(
		heap, rules,
		&(struct rdt_pipeline_options){ .exhaustive = way.exhaustive,
	                                        .observe = way.slow ? keep_message : NULL,
	                                        .portable = way.portable,
	                                        .threads = way.threads });
	struct rdt_reader *reader = rdt_pipeline_reader(pipeline);
	struct rdt_lookup lookup;
	char *json = NULL;
	size_t len = 0;
	FILE *out = open_memstream(&json, &len);

	ck_assert_ptr_nonnull(out);
	if (way.slow) {
		lookup = rdt_recogniser_lookup(
			rdt_recogniser_new(heap, rules, false, (struct rdt_event_sink){ 0 }));
		rdt_reader_aids(reader)->lookup = (struct rdt_lookup){ &lookup, keep_and_look_up };
		rdt_reader_aids(reader)->skimmer = NULL;
	}
	if (way.from_file) {
		test_write_file(log_path, "we", log);
		rdt_inputs_read(heap, reader, rdt_pipeline_notes(pipeline),
		                &(struct rdt_names){ &log_path, 1, 1 }, false, NULL, NULL);
	} else {
		rdt_reader_begin(reader, log_path, NULL);
		feed(heap, reader, log, way.max_chunk_bytes, seed);
		rdt_reader_end(reader);
	}
	const struct rdt_result *result = rdt_pipeline_finish(pipeline);

	rdt_report_write(rdt_format_find("json"), heap, result, &(struct rdt_report_options){ 0 },
	                 out);
	dump_rows(heap, result->model, "SELECT * FROM sources", out);
	dump_rows(heap, result->model, "SELECT * FROM boots", out);
	dump_rows(heap, result->model,
	          "SELECT name, line, time_us, host, boot, fields, text FROM events ORDER BY line, "
	          "name, fields",
	          out);
	dump_rows(heap, result->model, "SELECT * FROM endpoints ORDER BY id", out);
	dump_rows(heap, result->model, "SELECT * FROM ranks", out);
	rdt_vec_each(scope, result->scopes)
		fprintf(out, "%llu %lld %lld\n", (unsigned long long)(*scope)->lines,
		        (long long)(*scope)->now_us, (long long)(*scope)->wall_offset_us);
	ck_assert_int_eq(fclose(out), 0);
	had_job = result->attempts.count;
	rdt_heap_free(heap);
	return json;
}

START_TEST(every_fixture_gives_one_report)
{
	struct rdt_ruleset *rules = rdt_ruleset_new(test_heap);
	uint64_t seed = 1;
	size_t faults = 0;
	glob_t logs;

	rdt_ruleset_seal(rules, false);
	ck_assert_int_eq(glob(FIXTURES "/*/*.log", 0, NULL, &logs), 0);
	for (char **path = logs.gl_pathv; *path; path++) {
		struct rdt_str log = test_read_file(*path);
		char *whole = report(rules, log, (struct way){ 0 }, &seed);

		faults += strstr(whole, "\"fault\"") != NULL;
		for (size_t i = 0; i < RDT_COUNT(ways); i++) {
			if (ways[i].exhaustive && !had_job)
				continue;
			char *other = report(rules, log, ways[i], &seed);

			ck_assert_msg(!strcmp(whole, other), "%s differs in way %zu", *path, i);
			free(other);
		}
		free(whole);
	}
	globfree(&logs);
	ck_assert_uint_gt(faults, 10);
}
END_TEST

/* Lines that the skimmer must leave to the reader, or that come close to it. */
static const char *const oddities[] = {
	"nvme_rdma_cm_handler: 7 callbacks suppressed",
	"Linux version 6.1.0 (builder) #1",
	"message repeated 3 times: [ nvme nvme0: starting error recovery]",
	"last message repeated 2 times",
	"cut short[    1.000000] nvme nvme0: starting error recovery",
	"node1 kernel: nvme nvme0: starting error recovery",
	"node1 systemd[1]: Started it.",
	"kernel: nvme nvme0: starting error recovery",
	"[   T12] nvme nvme0: starting error recovery",
	"one#012nvme nvme0: starting error recovery",
	"nvme nvme0: starting error recovery```",
	"nvme nvme0: starting error recovery  ",
	"nvme nvme0:\tstarting \\x65rror recovery\r",
	("a line that is just as long as a mail client lets any one be, nvme\nnvme0: starting "
	 "error "
	 "recovery"),
	"pci 0000:00:01.0: BAR 0 [mem 0xfe000000-0xfe000fff]",
	"",
	"   nvme nvme0: starting error recovery",
	"   [   T12] nvme nvme0: starting error recovery",
	"? nvme_rdma_setup_ctrl+0x10/0x20 [nvme_rdma]",
	"** 3 printk messages dropped ** nvme nvme0: starting error recovery",
	"a_first_word_that_is_longer_than_the_vectors_that_search_for_its_end kernel: hello",
	"Oops#1 Part1",
	"6,1,100,-;nvme nvme0: starting error recovery",
	"# tracer: nop",
	"=> nvme_rdma_setup_ctrl",
	"node7: [    1.000000] nvme nvme0: starting error recovery",
	"node7: nvme nvme0: starting error recovery",
	"login: [    1.000000] nvme nvme0: starting error recovery",
	"cut[Tue Mar  3 09:14:07 2026] nvme nvme0: starting error recovery",
	"cutMar  3 09:14:07 node2 kernel: nvme nvme0: starting error recovery",
	"Connecting... cq completion failed status 12",
	"45%cq completion failed status 12",
	"head kernel: nvme nvme0: starting error recovery",
	"kworker/-233 7d..1. 812104233us : xprtrdma_wc_send: cq.id=3 cid=17 status=X (12/0x81)",
	("a line that is just as long as a mail client lets any one be\n"
	 "cq completion failed status 12"),
	"I0305 09:10:02.123456 77 train.py:9] a step is done",
};

enum form {
	DMESG,
	SYSLOG,
	SYSLOG_UNSTAMPED,
	SYSLOG_ISO,
	SYSTEM_LOG, /* in which programs say most of it */
	BARE,
	DMESG_DATED,
	PDSH,
	CI,
	CI_BARE,
	RANKS,
	FORM_COUNT,
};

static void add_prefix(struct rdt_buf *log, int form, int64_t us, const char *host)
{
	long long seconds = us / 1000000, fraction = us % 1000000;

	static const char *const tags[] = { "sshd[7]:", "rping:", "daemon.err nvme:", "untagged" };
	bool by_program = form == SYSTEM_LOG && us / 4000 % 3;

	if (form == SYSLOG_ISO)
		rdt_buf_printf(log, "2026-03-03T%02lld:%02lld:%02lld.%06lld+01:00 %s kernel: ",
		               seconds / 3600 % 24, seconds / 60 % 60, seconds % 60, fraction,
		               host);
	else if (form == DMESG_DATED)
		rdt_buf_printf(log, "[Tue Mar  3 %02lld:%02lld:%02lld 2026] ", seconds / 3600 % 24,
		               seconds / 60 % 60, seconds % 60);
	else if (form == PDSH)
		rdt_buf_printf(log, "%s: ", host);
	else if (form == CI || form == CI_BARE)
		rdt_buf_printf(log, "2026-03-03T%02lld:%02lld:%02lld.%06lld0Z ",
		               seconds / 3600 % 24, seconds / 60 % 60, seconds % 60, fraction);
	else if (form == RANKS)
		rdt_buf_printf(log, us % 2 ? "%2d: " : "[rank%d]:", (int)(us % 17));
	else if (form != DMESG && form != BARE)
		rdt_buf_printf(log, "Mar  3 %02lld:%02lld:%02lld %s %s ", seconds / 3600 % 24,
		               seconds / 60 % 60, seconds % 60, host,
		               by_program ? tags[us % 50 ? us % 3 : 3] : "kernel:");
	if (form != SYSLOG_UNSTAMPED && form != BARE && form != DMESG_DATED && form != CI_BARE &&
	    form != RANKS && !by_program)
		rdt_buf_printf(log, "[%5lld.%06lld] ", seconds, fraction);
}

/* The lab's messages under fresh prefixes, with oddities, jumps in time and other hosts thrown in.
 */
static struct rdt_str shuffled_log(int form, size_t bytes, uint64_t *seed)
{
	struct rdt_buf log = { .heap = test_heap };
	int64_t us = 1000000;
	glob_t logs;

	ck_assert_int_eq(glob(FIXTURES "/lab/*.log", 0, NULL, &logs), 0);
	while (log.len < bytes) {
		struct rdt_str rest =
			test_read_file(logs.gl_pathv[test_random(seed) % logs.gl_pathc]);
		const char *host = test_random(seed) % 4 ? "node1" : "node2";

		for (const char *end; (end = memchr(rest.ptr, '\n', rest.len));
		     rest = rdt_str_skip(rest, (size_t)(end + 1 - rest.ptr))) {
			const char *message = memchr(rest.ptr, ']', (size_t)(end - rest.ptr));
			uint64_t dice = test_random(seed) % 1000;

			if (!message || end - message < 2)
				continue;
			us += dice < 3 ? 11000000 : dice < 6 ? -5000 : (int64_t)dice;
			us = dice == 6 ? 1000000 : us;
			const char *oddity = oddities[test_random(seed) % RDT_COUNT(oddities)];

			/* Once a host is named, lines that name none are checked again. */
			if (log.len < bytes / 2 &&
			    (dice == 7 || strstr(oddity, "node") || strstr(oddity, " kernel:")))
				dice = 9;
			add_prefix(&log, dice == 7 ? (form + 1) % FORM_COUNT : form, us,
			           dice == 8 ? "node3" : host);
			if (dice >= 980)
				rdt_buf_printf(&log, "%s\n", oddity);
			else
				rdt_buf_add(&log, (struct rdt_str){ message + 2,
				                                    (size_t)(end - message - 1) });
		}
	}
	globfree(&logs);
	return rdt_buf_str(&log);
}

static const struct way fast_ways[] = {
	{ .threads = 1 },
	{ .threads = 2, .max_chunk_bytes = 300000 },
	{ .threads = 2, .from_file = true },
	{ .threads = 3, .portable = true },
	{ .threads = 4, .portable = true, .from_file = true },
};

static void check_fast_paths(int form)
{
	struct rdt_ruleset *rules = rdt_ruleset_new(test_heap);
	uint64_t seed = (uint64_t)form + 1;
	/* Enough for threads, once. */
	struct rdt_str log = shuffled_log(form, form == SYSTEM_LOG ? 600000 : 150000, &seed);

	rdt_ruleset_seal(rules, false);
	char *slow = report(rules, log, (struct way){ .slow = true, .exhaustive = form == RANKS },
	                    &seed);

	ck_assert_ptr_nonnull(strstr(slow, "nvme.connection-lost"));
	for (size_t i = 0; i < RDT_COUNT(fast_ways); i++) {
		if (fast_ways[i].portable)
			rdt_patterns_avoid_vectors(rules->patterns);
		char *fast = report(rules, log, fast_ways[i], &seed);

		ck_assert_msg(!strcmp(slow, fast), "form %d differs in way %zu", form, i);
		free(fast);
	}
	free(slow);
}

START_TEST(every_fast_path_agrees_with_the_slow_one)
{
	for (int form = 0; form < FORM_COUNT; form++)
		check_fast_paths(form);
}
END_TEST

static void check_fast_ways(struct rdt_str log, const char *wanted)
{
	struct rdt_ruleset *rules = rdt_ruleset_new(test_heap);
	uint64_t seed = 1;

	rdt_ruleset_seal(rules, false);
	char *slow = report(rules, log, (struct way){ .slow = true }, &seed);

	ck_assert_ptr_nonnull(strstr(slow, wanted));
	for (size_t i = 0; i < RDT_COUNT(fast_ways); i++) {
		char *fast = report(rules, log, fast_ways[i], &seed);

		ck_assert_msg(!strcmp(slow, fast), "it differs in way %zu", i);
		free(fast);
	}
	free(slow);
}

/* Most lines that a rank prints in a row are only counted. */
START_TEST(counted_lines_agree_with_those_that_are_read)
{
	static const char *const rare[] = {
		"Channel 00/0 : 7[7] -> 8[0] [receive] via NET/IB/0/GDRDMA",
		"Channel 00/0 : 7[7] -> 8[0] [receive] via NET/Socket/0",
		"Connecting... cq completion failed status 12",
		"done\na line with no prefix",
		"done\nRequested QP size might be too big",
	};
	struct rdt_buf log = { .heap = test_heap };
	uint64_t seed = 1;

	for (int rank = 0; log.len < 200000;) {
		uint64_t dice = test_random(&seed) % 200;

		rank = dice < 8 ? (int)dice : rank;
		rdt_buf_printf(
			&log, "%d: n%d:7%d:9%d [0] NCCL INFO %s\n", rank, rank / 2, rank, rank,
			dice % 40 ? "Channel 03/0 : 0[0] -> 1[1] via P2P/CUMEM" : rare[dice / 40]);
	}
	check_fast_ways(rdt_buf_str(&log), "nccl.uses-sockets");
}
END_TEST

/* Each line has a new zeroed text, and is about as long as a skimmed one may be. */
START_TEST(lines_at_the_skimmers_limit_agree)
{
	static const char message[] = "nvme nvme0: starting error recovery\n";
	struct rdt_buf log = { .heap = test_heap };
	uint64_t seed = 1;

	for (size_t line = 0; line < 60; line++) {
		size_t end =
			log.len + RDT_MAX_SKIMMED_LINE_BYTES - 2 + (line % 8 ? 2 : line / 8 % 4);

		add_prefix(&log, line < 30 ? DMESG : BARE, 1000000 + (int64_t)line, NULL);
		for (size_t at = 0; at < 8; at++)
			rdt_buf_putc(&log, (char)('a' + test_random(&seed) % 26));
		rdt_buf_printf(&log, "%-*s", (int)(end - log.len - strlen(message)), ":");
		rdt_buf_puts(&log, message);
	}
	check_fast_ways(rdt_buf_str(&log), "nvme.connection-lost");
}
END_TEST

/* Members that the scanner of the journal's JSON must leave to jansson, or that come close. */
static const char *const odd_members[] = {
	"\"MESSAGE\":null",
	"\"MESSAGE\":[110,118,109,101,10,120]",
	"\"MESSAGE\":[\"nvme nvme0: starting error recovery\",\"again\"]",
	"\"MESSAGE\":\"nvme nvme1: starting error recovery\\nnvme nvme2:\\tx \\\"y\\\\\"",
	"\"MESSAGE\":\"nvme nvme1: \\u0073tarting error recovery\"",
	"\"MESSAGE\":\"nvme\xc2\xa0nvme1: starting error recovery\"",
	"\"MESSAGE\":\"not UTF-8: \xe9\"",
	"\"MESSAGE\":\"a bad escape: \\x41\"",
	"\"MESSAGE\":\"cut short",
	"\"MESSAGE\":\"\"",
	"\"MESS\\u0041GE\":\"nvme nvme3: starting error recovery\"",
	"\"msg\":\"nvme nvme4: starting error recovery\"",
	"\"_HOSTNAME\" : \"node2\" ",
	"\"_HOSTNAME\":\"no\\/de\"",
	"\"_BOOT_ID\":\"5d\"",
	"\"_TRANSPORT\":\"stdout\"",
	"\"_TRANSPORT\":\"\"",
	"\"SYSLOG_FACILITY\":\"3\"",
	"\"PRIORITY\":3",
	"\"_SOURCE_MONOTONIC_TIMESTAMP\":\"soon\"",
	"\"_SELINUX_CONTEXT\":\"unconfined\\n\",\"\":\"{\\\"}\"",
	"\"A\":\"b\"}{\"MESSAGE\":\"nvme nvme5: starting error recovery\"",
	"\"A\":\"b\",",
	"\n\"A\":\"b\"",
};

/* Each line as an entry. Only jansson reads one that `first` gives a number. */
static struct rdt_str as_journal(struct rdt_str text, const char *first, uint64_t seed)
{
	struct rdt_buf log = { .heap = test_heap };

	for (long long us = 1000000; text.len; us += 900) {
		struct rdt_str line = rdt_take_line(&text);
		uint64_t dice = test_random(&seed) % 1000;

		rdt_buf_printf(
			&log,
			"{\"_PID\":%s,\"_BOOT_ID\":\"7c\",\"_HOSTNAME\":\"node1\","
			"\"__REALTIME_TIMESTAMP\":\"%lld\",\"__MONOTONIC_TIMESTAMP\":\"%lld\",",
			first, 1772000000000000 + us, us + 50);
		if (dice % 7)
			rdt_buf_printf(&log, "\"_TRANSPORT\":\"%s\",",
			               dice % 5 ? "kernel" : "syslog");
		if (us > 1100000)
			rdt_buf_printf(&log, "\"_SOURCE_MONOTONIC_TIMESTAMP\":\"%lld\",", us);
		rdt_buf_puts(&log, "\"MESSAGE\":\"");
		for (size_t i = 0; i < line.len; i++) {
			if (strchr("\"\\\t\r", line.ptr[i]))
				rdt_buf_putc(&log, '\\');
			rdt_buf_putc(&log, (char)(line.ptr[i] == '\t'   ? 't'
			                          : line.ptr[i] == '\r' ? 'r'
			                                                : line.ptr[i]));
		}
		rdt_buf_printf(&log, "\",%s}%s\n",
		               dice < 50 ? odd_members[test_random(&seed) % RDT_COUNT(odd_members)]
		                         : "\"PRIORITY\":\"4\"",
		               dice > 990 ? "\r" : "");
	}
	return rdt_buf_str(&log);
}

START_TEST(the_scanner_of_the_journal_agrees_with_jansson)
{
	struct rdt_ruleset *rules = rdt_ruleset_new(test_heap);
	uint64_t seed = 1;
	struct rdt_str text = shuffled_log(BARE, 200000, &seed);
	struct rdt_str log = as_journal(text, "\"1\"", seed);

	rdt_ruleset_seal(rules, false);
	char *slow =
		report(rules, as_journal(text, "111", seed), (struct way){ .slow = true }, &seed);

	ck_assert_ptr_nonnull(strstr(slow, "nvme.connection-lost"));
	for (size_t i = 0; i < RDT_COUNT(fast_ways); i++) {
		char *fast = report(rules, log, fast_ways[i], &seed);

		ck_assert_msg(!strcmp(slow, fast), "it differs in way %zu", i);
		free(fast);
	}
	free(slow);
}
END_TEST

static TCase *checked_case(Suite *suite, const char *name)
{
	TCase *tests = test_case(suite, name);

	tcase_add_checked_fixture(tests, start, check_prefilter);
	return tests;
}

Suite *test_suite(void)
{
	Suite *suite = suite_create("chunking");
	TCase *zeroed_texts = test_case(suite, "zeroed_texts");

	tcase_add_checked_fixture(zeroed_texts, start, NULL);
	tcase_add_test(zeroed_texts, counted_lines_agree_with_those_that_are_read);
	tcase_add_test(zeroed_texts, lines_at_the_skimmers_limit_agree);
	tcase_add_test(checked_case(suite, "reports"), every_fixture_gives_one_report);
	tcase_add_test(checked_case(suite, "paths"), every_fast_path_agrees_with_the_slow_one);
	tcase_add_test(checked_case(suite, "journal"),
	               the_scanner_of_the_journal_agrees_with_jansson);
	return suite;
}
