#include "support.h"

#include "util/ci_commands.h"
#include "util/text.h"

#include <jansson.h>

#define BAD "\xef\xbf\xbd"

static const struct {
	const char *input, *repaired, *escaped;
} cases[] = {
	{ "", "", "" },
	{ "plain text of more than a word", "plain text of more than a word",
	  "plain text of more than a word" },
	{ "é漢😀", "é漢😀", "é漢😀" },
	{ "\033[2J\r\x7f", "\033[2J\r\x7f", "\\x1b[2J\\x0d\\x7f" },
	{ "\xc2\x9b", "\xc2\x9b", "\\u009b" },
	{ "\xe2\x80\xae\xe2\x80\xac", "\xe2\x80\xae\xe2\x80\xac", "\\u202e\\u202c" },
	{ "twelve bytes\x9b", "twelve bytes" BAD, "twelve bytes\\x9b" },
	{ "\xc0\xaf", BAD BAD, "\\xc0\\xaf" },                           /* overlong */
	{ "\xed\xa0\x80", BAD BAD BAD, "\\xed\\xa0\\x80" },              /* a surrogate */
	{ "\xf4\x90\x80\x80", BAD BAD BAD BAD, "\\xf4\\x90\\x80\\x80" }, /* past U+10FFFF */
	{ "\xe6\xbc", BAD BAD, "\\xe6\\xbc" },                           /* cut short */
};

START_TEST(repairs_and_escapes)
{
	struct rdt_buf out = { .heap = test_heap };

	rdt_text_repair(&out, rdt_str_of(cases[_i].input));
	ck_assert_str_eq(rdt_buf_cstr(&out), cases[_i].repaired);
	ck_assert_str_eq(rdt_text_safe(test_heap, cases[_i].input), cases[_i].escaped);
}
END_TEST

START_TEST(any_bytes_make_json_that_reads_back_as_repaired)
{
	static const char alphabet[] = "ab \"\\\n\0\x1b\x7f\x80\x9b\xae\xc2\xe2\xed\xf0\x9f\xff";
	uint64_t seed = 1;

	for (int round = 0; round < 2000; round++) {
		char bytes[24];
		struct rdt_str text = { bytes, test_random(&seed) % sizeof(bytes) };
		struct rdt_buf json = { .heap = test_heap };
		struct rdt_buf repaired = { .heap = test_heap };

		for (size_t i = 0; i < text.len; i++)
			bytes[i] = alphabet[test_random(&seed) % (sizeof(alphabet) - 1)];
		rdt_text_json(&json, text);
		rdt_text_repair(&repaired, text);
		json_t *parsed = json_loadb(json.ptr, json.len, JSON_DECODE_ANY, NULL);

		ck_assert_ptr_nonnull(parsed);
		ck_assert(rdt_str_is(rdt_buf_str(&repaired), json_string_value(parsed)));
		json_decref(parsed);
	}
}
END_TEST

START_TEST(measures_columns)
{
	ck_assert_uint_eq(rdt_text_width(RDT_STR("└─ a")), 4);
	ck_assert_uint_eq(rdt_text_width(RDT_STR("漢字")), 4);
	ck_assert_uint_eq(rdt_text_width(RDT_STR("e\xcc\x81")), 1);
	assert_str(rdt_text_fit(RDT_STR("漢字"), 3), "漢");
	assert_str(rdt_text_fit(RDT_STR("漢字"), 0), "漢");
}
END_TEST

START_TEST(wraps_at_blanks_and_splits_only_long_words)
{
	static const char *const lines[] = { "one two", "three", "abcdefg", "hij k" };
	struct rdt_str text = RDT_STR("one two  three abcdefghij k");

	for (size_t i = 0; i < RDT_COUNT(lines); i++) {
		const char *line = rdt_strdup(test_heap, rdt_text_wrap(&text, 7));

		ck_assert_str_eq(line, lines[i]);
	}
	ck_assert_uint_eq(text.len, 0);
}
END_TEST

static const struct {
	const char *text, *escaped;
} for_runners[] = {
	{ "::ffff:10.0.0.2", "::ffff:10.0.0.2" },
	{ "::face::1 ##[3] ##vso ##[errors]", "::face::1 ##[3] ##vso ##[errors]" },
	{ "std::error::Error", "std::error::Error" },
	{ "::error::x", "\\x3a:error::x" },
	{ " \xc2\xa0::Add-Mask a=b::x", " \xc2\xa0\\x3a:Add-Mask a=b::x" },
	{ "a ###[group]b", "a #\\x23#[group]b" },
	{ "a##vso[task.complete]##teamcity[x]", "a\\x23#vso[task.complete]\\x23#teamcity[x]" },
};

START_TEST(escapes_only_what_a_ci_runner_would_obey)
{
	ck_assert_str_eq(rdt_text_safe(test_heap, for_runners[_i].text), for_runners[_i].escaped);
}
END_TEST

START_TEST(wraps_with_no_line_a_command_and_no_character_changed)
{
	static const char *const pieces[] = {
		"::error::", "::echo ", ":", " ", "\xc2\xa0", "word"
	};
	uint64_t seed = 1;

	for (int i = 0; i < 5000; i++) {
		struct rdt_buf whole = { .heap = test_heap };
		size_t columns = 1 + test_random(&seed) % 20;

		rdt_buf_putc(&whole, 'x');
		for (int j = 0; j < 12; j++)
			rdt_buf_puts(&whole, pieces[test_random(&seed) % RDT_COUNT(pieces)]);
		for (struct rdt_str rest = rdt_buf_str(&whole); rest.len;) {
			struct rdt_str line = rdt_text_wrap(&rest, columns);
			const char *end = line.ptr + line.len;

			if (rdt_ci_line_command(rest) ||
			    rdt_str_trim((struct rdt_str){ end, (size_t)(rest.ptr - end) }).len)
				ck_abort_msg("%s in %zu columns", rdt_buf_cstr(&whole), columns);
		}
	}
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = suite_create("text");
	TCase *all = test_case(suite, "text");

	tcase_add_loop_test(all, repairs_and_escapes, 0, (int)RDT_COUNT(cases));
	tcase_add_test(all, any_bytes_make_json_that_reads_back_as_repaired);
	tcase_add_test(all, measures_columns);
	tcase_add_test(all, wraps_at_blanks_and_splits_only_long_words);
	tcase_add_loop_test(all, escapes_only_what_a_ci_runner_would_obey, 0,
	                    (int)RDT_COUNT(for_runners));
	tcase_add_test(all, wraps_with_no_line_a_command_and_no_character_changed);
	return suite;
}
