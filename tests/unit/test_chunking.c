/* How a log is cut up, the prefilter, its vector code, skimming and threads change no result. */
#include "analysis/analysis.h"
#include "report/report.h"
#include "report/rows.h"
#include "ruleset/rule.h"
#include "support.h"

#include <glob.h>
#include <stdlib.h>

struct way {
	size_t max_chunk_bytes; /* 0 feeds the log whole */
	bool exhaustive;        /* every pattern on every line, and no skimming */
	size_t threads;
};

static const struct way ways[] = {
	{ .max_chunk_bytes = 1 },    { .max_chunk_bytes = 7 }, { .max_chunk_bytes = 200 },
	{ .max_chunk_bytes = 9000 }, { .exhaustive = true },
};

static struct rdt_str read_file(struct rdt_heap *heap, const char *path)
{
	struct rdt_buf text = { .heap = heap };
	FILE *file = fopen(path, "rbe");
	char block[4096];

	ck_assert_ptr_nonnull(file);
	for (size_t len; (len = fread(block, 1, sizeof(block), file));)
		rdt_buf_add(&text, (struct rdt_str){ block, len });
	fclose(file);
	return rdt_buf_str(&text);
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
	struct rdt_pipeline *pipeline =
		rdt_pipeline_new(heap, rules,
	                         &(struct rdt_pipeline_options){ .exhaustive = way.exhaustive,
	                                                         .threads = way.threads });
	struct rdt_reader *reader = rdt_pipeline_reader(pipeline);
	char *json = NULL;
	size_t len = 0;
	FILE *out = open_memstream(&json, &len);

	ck_assert_ptr_nonnull(out);
	rdt_reader_begin(reader, "a.log", NULL);
	feed(heap, reader, log, way.max_chunk_bytes, seed);
	rdt_reader_end(reader);
	const struct rdt_result *result = rdt_pipeline_finish(pipeline);

	rdt_format_find("json")->write(heap, result, &(struct rdt_report_options){ 0 }, out);
	dump_rows(heap, result->model, "SELECT * FROM sources", out);
	dump_rows(heap, result->model, "SELECT * FROM boots", out);
	dump_rows(heap, result->model,
	          "SELECT name, line, time_us, host, boot, fields, text FROM events ORDER BY line, "
	          "name, fields",
	          out);
	dump_rows(heap, result->model, "SELECT * FROM endpoints ORDER BY id", out);
	rdt_vec_each(scope, result->scopes)
		fprintf(out, "%llu %lld %lld\n", (unsigned long long)(*scope)->lines,
		        (long long)(*scope)->now_us, (long long)(*scope)->wall_offset_us);
	ck_assert_int_eq(fclose(out), 0);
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
		struct rdt_str log = read_file(test_heap, *path);
		char *whole = report(rules, log, (struct way){ 0 }, &seed);

		faults += strstr(whole, "\"fault\"") != NULL;
		for (size_t i = 0; i < RDT_COUNT(ways); i++) {
			char *other = report(rules, log, ways[i], &seed);

			ck_assert_msg(!strcmp(whole, other),
			              "%s differs in chunks of up to %zu bytes, exhaustive %d",
			              *path, ways[i].max_chunk_bytes, ways[i].exhaustive);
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
};

static void add_prefix(struct rdt_buf *log, int form, int64_t us, const char *host)
{
	long long seconds = us / 1000000, fraction = us % 1000000;

	if (form == 1 || form == 2)
		rdt_buf_printf(log, "Mar  3 %02lld:%02lld:%02lld %s kernel: ", seconds / 3600 % 24,
		               seconds / 60 % 60, seconds % 60, host);
	if (form == 3)
		rdt_buf_printf(log, "2026-03-03T%02lld:%02lld:%02lld.%06lld+01:00 %s kernel: ",
		               seconds / 3600 % 24, seconds / 60 % 60, seconds % 60, fraction,
		               host);
	if (form != 2)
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
			read_file(test_heap, logs.gl_pathv[test_random(seed) % logs.gl_pathc]);
		const char *host = test_random(seed) % 4 ? "node1" : "node2";

		for (const char *end; (end = memchr(rest.ptr, '\n', rest.len));
		     rest = rdt_str_skip(rest, (size_t)(end + 1 - rest.ptr))) {
			const char *message = memchr(rest.ptr, ']', (size_t)(end - rest.ptr));
			uint64_t dice = test_random(seed) % 1000;

			if (!message || end - message < 2)
				continue;
			us += dice < 3 ? 11000000 : dice < 6 ? -5000 : (int64_t)dice;
			us = dice == 6 ? 1000000 : us;
			add_prefix(&log, dice == 7 ? (form + 1) % 4 : form, us,
			           dice == 8 ? "node3" : host);
			if (dice >= 980)
				rdt_buf_printf(&log, "%s\n",
				               oddities[test_random(seed) % RDT_COUNT(oddities)]);
			else
				rdt_buf_add(&log, (struct rdt_str){ message + 2,
				                                    (size_t)(end - message - 1) });
		}
	}
	globfree(&logs);
	return rdt_buf_str(&log);
}

START_TEST(every_fast_path_agrees_with_the_slow_one)
{
	struct rdt_ruleset *rules = rdt_ruleset_new(test_heap);
	uint64_t seed = (uint64_t)_i + 1;
	struct rdt_str log =
		shuffled_log(_i, _i ? 120000 : 600000, &seed); /* enough for threads, once */

	rdt_ruleset_seal(rules, false);
	char *slow = report(rules, log, (struct way){ .exhaustive = true }, &seed);

	ck_assert_ptr_nonnull(strstr(slow, "nvme.connection-lost"));
	for (size_t threads = 1; threads <= 4; threads++) {
		if (threads == 3)
			rdt_patterns_avoid_vectors(rules->patterns);
		char *fast = report(rules, log,
		                    (struct way){ .threads = threads,
		                                  .max_chunk_bytes = threads % 2 ? 0 : 300000 },
		                    &seed);

		ck_assert_msg(!strcmp(slow, fast), "form %d differs on %zu threads", _i, threads);
		free(fast);
	}
	free(slow);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = suite_create("chunking");

	tcase_add_test(test_case(suite, "reports"), every_fixture_gives_one_report);
	tcase_add_loop_test(test_case(suite, "paths"), every_fast_path_agrees_with_the_slow_one, 0,
	                    4);
	return suite;
}
