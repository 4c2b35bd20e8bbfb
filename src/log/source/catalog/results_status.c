#include "log/source/catalog/results_status.h"

#include "util/cursor.h"

#define MAX_VALUE_BYTES 256
#define FRACTION_DIGITS 6
#define DATE_BYTES (sizeof("2000-01-01 00:00:00") - 1)

static bool is_in_line(char c)
{
	return c != '\n' && c != '\r';
}

static bool next_line(struct rdt_str *text, struct rdt_str *line)
{
	if (!text->len)
		return false;
	(void)rdt_str_take(text, "\xef\xbb\xbf");
	*line = rdt_str_trim(rdt_str_take_while(text, is_in_line));
	*text = rdt_str_skip(*text, text->len > 0);
	return true;
}

const char *rdt_first_line(struct rdt_heap *heap, struct rdt_str text)
{
	struct rdt_str line = { 0 };

	if (!next_line(&text, &line) || !line.len)
		return NULL;
	return rdt_strdup(heap, rdt_first_bytes(line, MAX_VALUE_BYTES));
}

/* NULL if no line has the key, which may be NULL. */
static const char *value_of(struct rdt_heap *heap, struct rdt_str text, const char *key)
{
	for (struct rdt_str line; key && next_line(&text, &line);)
		if (rdt_str_take(&line, key) &&
		    (rdt_str_take(&line, "\t") || rdt_str_take(&line, " ")))
			return rdt_first_line(heap, line);
	return NULL;
}

/* Such as 1.250s. The shell writes the decimal mark of its locale. */
static int64_t duration_us(struct rdt_str text)
{
	uint32_t seconds;
	int64_t fraction_us = 0;

	if (!rdt_take_number(&text, &seconds))
		return 0;
	if (rdt_str_take(&text, ".") || rdt_str_take(&text, ",")) {
		text = rdt_first_bytes(text, FRACTION_DIGITS);
		(void)rdt_take_fraction(&text, &fraction_us);
	}
	return seconds * RDT_SECOND_US + fraction_us;
}

void rdt_read_status_file(struct rdt_heap *heap, const struct rdt_harness *harness,
                          struct rdt_str text, struct rdt_recorded_test *test)
{
	const char *word = value_of(heap, text, harness->keys.status);
	const char *began = value_of(heap, text, harness->keys.began);

	for (enum rdt_test_status each = RDT_TEST_PASSED; word && each < RDT_TEST_STATUSES; each++)
		if (rdt_same_text(harness->keys.words[each], word))
			test->outcome.status = each;
	test->outcome.reason = value_of(heap, text, harness->keys.reason);
	test->duration_us = duration_us(rdt_str_of(value_of(heap, text, harness->keys.seconds)));
	if (began)
		test->began = began;
}

void rdt_read_summary(struct rdt_heap *heap, const struct rdt_harness *harness, struct rdt_str text,
                      struct rdt_test_finder finder)
{
	struct rdt_recorded_test *last = NULL;
	const char *kernel = NULL;

	for (struct rdt_str line, name; next_line(&text, &line);) {
		enum rdt_test_status status = RDT_TEST_PASSED;
		const char *const *lists = harness->summary.lists;

		if (harness->summary.kernel && rdt_str_take(&line, harness->summary.kernel)) {
			kernel = rdt_first_line(heap, line);
			last = NULL;
			continue;
		}
		while (status < RDT_TEST_STATUSES &&
		       !(lists[status] && rdt_str_take(&line, lists[status])))
			status++;
		/* With no names after it, the line is about the test that was begun last. */
		if (status == RDT_TEST_UNFINISHED && !line.len && last)
			last->outcome.status = status;
		while (status < RDT_TEST_STATUSES && rdt_str_next_word(&line, &name)) {
			struct rdt_recorded_test *test = finder.find(finder.self, name);

			if (!test)
				continue;
			test->outcome.status = status;
			test->outcome.kernel = kernel;
			last = test;
		}
	}
}

const char *rdt_began_in_log(struct rdt_heap *heap, const char *test, struct rdt_str head)
{
	const char *words = rdt_format(heap, " %s at ", test);
	const char *at = rdt_find(head, rdt_str_of(words));

	if (!at)
		return NULL;
	head = rdt_str_skip(head, (size_t)(at - head.ptr) + strlen(words));
	return head.len < DATE_BYTES ? NULL
	                             : rdt_strdup(heap, (struct rdt_str){ head.ptr, DATE_BYTES });
}
