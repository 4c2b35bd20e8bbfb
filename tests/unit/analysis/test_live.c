/* Following a log through rdmatriage_live.h alone. */
#include "support.h"

#include "rdmatriage_live.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>

#define FAULT "Mar  3 10:00:00 quartz7 kernel: nvme nvme3: starting error recovery\n"
#define QUIET "Mar  3 10:00:01 quartz7 kernel: the last line\n"
#define COLUMNS 70
#define ROWS 12

static struct rdt_analysis *analysis;
static struct rdt_live *live;
static const char *path, *feed_path;
static FILE *feed;

static void close_all(void *unused)
{
	(void)unused;
	rdt_analysis_close(analysis);
	fclose(feed);
}

static void prepare(const char *log)
{
	const char *folder = test_folder();

	path = rdt_format(test_heap, "%s/kern.log", folder);
	feed_path = rdt_format(test_heap, "%s/feed", folder);
	test_write_file(path, "w", rdt_str_of(log));
	ck_assert_ptr_nonnull(feed = fopen(feed_path, "w"));
	ck_assert_int_eq(rdt_analysis_open(NULL, &analysis), 0);
	rdt_defer(test_heap, close_all, NULL);
}

static unsigned step(void)
{
	unsigned changes;

	poll(&(struct pollfd){ rdt_live_fd(live), POLLIN, 0 }, 1, rdt_live_timeout_ms(live));
	ck_assert_int_eq(rdt_live_step(live, &changes), 0);
	return changes;
}

static void read_to_end(void)
{
	while (!(step() & RDT_LIVE_FINISHED))
		continue;
}

static void assert_has(const char *text, const char *wanted)
{
	ck_assert_msg(strstr(text, wanted), "'%s' is missing:\n%.2000s", wanted, text);
}

static const char *written(void)
{
	return rdt_strdup(test_heap, test_read_file(feed_path));
}

START_TEST(an_appended_fault_is_fed_before_the_log_ends)
{
	unsigned changes;

	prepare("");
	ck_assert_int_eq(rdt_live_open(analysis, path, 0, &live), 0);
	ck_assert_int_eq(rdt_live_add_feed(live, _i ? "jsonl" : "text", feed), 0);
	ck_assert_uint_eq(step() & RDT_LIVE_FINISHED, 0);
	ck_assert_ptr_null(rdt_analysis_incident(analysis, 0));
	test_write_file(path, "a", RDT_STR(FAULT QUIET));
	while (!rdt_analysis_incident(analysis, 0))
		ck_assert_uint_eq(step() & RDT_LIVE_FINISHED, 0);
	assert_has(rdt_incident_title(rdt_analysis_incident(analysis, 0)), "nvme3");
	assert_has(written(), "nvme3");
	ck_assert_int_eq(written()[0], _i ? '{' : 'n');
	ck_assert_int_eq(rdt_analysis_metrics(analysis, feed), 0);
	assert_has(written(), "# TYPE rdmatriage_");

	ck_assert_int_eq(rdt_live_finish(live, &changes), 0);
	ck_assert(changes & RDT_LIVE_FINISHED);
	ck_assert_int_eq(rdt_live_fd(live), -1);
	ck_assert_int_eq(rdt_live_timeout_ms(live), -1);
	ck_assert_int_eq(rdt_live_step(live, &changes), 0);
	ck_assert_uint_eq(changes, 0);
}
END_TEST

START_TEST(text_that_is_no_log_gets_a_note)
{
	prepare("a shopping list\n");
	ck_assert_int_eq(rdt_live_open(analysis, path, RDT_LIVE_NO_FOLLOW, &live), 0);
	ck_assert_ptr_null(rdt_analysis_note(analysis, 0));
	read_to_end();
	ck_assert_ptr_nonnull(rdt_analysis_note(analysis, 0));
	assert_has(rdt_analysis_note(analysis, 0), "kern.log");
}
END_TEST

static void paint(void *grid, size_t row, size_t column, enum rdt_span_style style,
                  const char *text, size_t len_bytes)
{
	ck_assert(row < ROWS && len_bytes && column + len_bytes <= COLUMNS);
	char *start = (char *)grid + row * (COLUMNS + 1) + column;

	memcpy(start, text, len_bytes);
	if (style == RDT_SPAN_CHOSEN && *start == ' ')
		*start = '*';
}

static const char *drawn(void)
{
	char *grid = rdt_alloc(test_heap, ROWS * (COLUMNS + 1) + 1);

	for (size_t i = 0; i < ROWS * (COLUMNS + 1); i++)
		grid[i] = i % (COLUMNS + 1) == COLUMNS ? '\n' : ' ';
	ck_assert(rdt_live_needs_drawing(live));
	ck_assert_int_eq(rdt_live_draw(live, paint, grid), 0);
	ck_assert(!rdt_live_needs_drawing(live));
	return grid;
}

START_TEST(the_screen_takes_keys_and_draws_stand_ins)
{
	bool quit;

	prepare(FAULT QUIET);
	ck_assert_int_eq(rdt_analysis_set(analysis, "redact", NULL), 0);
	ck_assert_int_eq(rdt_live_open(analysis, path, RDT_LIVE_NO_FOLLOW, &live), 0);
	ck_assert_int_eq(rdt_live_add_screen(live, false), 0);
	ck_assert_int_eq(rdt_live_resize(live, COLUMNS, ROWS), 0);
	assert_has(drawn(), "No lines yet");
	read_to_end();
	assert_has(drawn(), "host-1 kernel: the last line");
	ck_assert_int_eq(rdt_live_press(live, '\t', &quit), 0);
	ck_assert(!quit);
	assert_has(drawn(), "*2 Incidents (1)");
	ck_assert_int_eq(rdt_live_press(live, RDT_KEY_HELP, &quit), 0);
	assert_has(drawn(), "move by a row");
	ck_assert_int_eq(rdt_live_press(live, 'q', &quit), 0);
	ck_assert(quit);
}
END_TEST

START_TEST(a_wrong_call_is_refused_and_changes_nothing)
{
	struct rdt_live *second;
	bool quit;

	prepare(FAULT);
	ck_assert_int_eq(rdt_live_open(analysis, NULL, 0, &live), -EINVAL);
	ck_assert_int_eq(rdt_live_open(analysis, path, 1U << 20, &live), -ENOTSUP);
	ck_assert_int_eq(rdt_live_open(analysis, path, RDT_LIVE_NO_FOLLOW, &live), 0);
	ck_assert_int_eq(rdt_live_open(analysis, path, 0, &second), -EINVAL);
	ck_assert_int_eq(rdt_analysis_begin(analysis, "other", NULL), -EINVAL);
	ck_assert_int_eq(rdt_live_add_feed(live, "html", feed), -EINVAL);
	ck_assert_int_eq(rdt_live_add_feed(live, "text", NULL), -EINVAL);
	ck_assert_int_eq(rdt_live_press(live, 'j', &quit), -EINVAL);
	assert_has(rdt_analysis_error(analysis), "rdt_live_add_screen()");
	read_to_end();
	ck_assert_ptr_nonnull(rdt_analysis_incident(analysis, 0));
}
END_TEST

START_TEST(a_missing_file_is_named)
{
	prepare("");
	ck_assert_int_eq(rdt_live_open(analysis, rdt_format(test_heap, "%s.gone", path), 0, &live),
	                 -ENOENT);
	ck_assert_ptr_null(live);
	assert_has(rdt_analysis_error(analysis), "kern.log.gone");
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = suite_create("live");
	TCase *tests = test_case(suite, "public");

	tcase_add_loop_test(tests, an_appended_fault_is_fed_before_the_log_ends, 0, 2);
	tcase_add_test(tests, text_that_is_no_log_gets_a_note);
	tcase_add_test(tests, the_screen_takes_keys_and_draws_stand_ins);
	tcase_add_test(tests, a_wrong_call_is_refused_and_changes_nothing);
	tcase_add_test(tests, a_missing_file_is_named);
	return suite;
}
