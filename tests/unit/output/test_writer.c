#include "support.h"

#include "output/report/gate.h"
#include "output/writer/json.h"
#include "output/writer/rows.h"
#include "output/writer/xml.h"
#include "util/text.h"

#include <jansson.h>
#include <stdlib.h>

struct capture {
	FILE *out;
	char *text;
	size_t len;
};

static void begin(struct capture *capture)
{
	capture->out = open_memstream(&capture->text, &capture->len);
	ck_assert_ptr_nonnull(capture->out);
}

static const char *end(struct capture *capture)
{
	ck_assert_int_eq(fclose(capture->out), 0);
	const char *text = rdt_strdup(test_heap, rdt_str_of(capture->text));

	free(capture->text);
	return text;
}

static const char *const layouts[] = {
	[RDT_JSON_DOCUMENT] =
		("{\n  \"a\": {\n    \"n\": null,\n    \"none\": [],\n    \"all\": [\n"
	         "      {\n        \"s\": \"\\u00E9\\n\"\n      }\n    ]\n  }\n}\n"),
	[RDT_JSON_LINE] = "{\"a\":{\"n\":null,\"none\":[],\"all\":[{\"s\":\"\\u00E9\\n\"}]}}\n",
	[RDT_JSON_ROWS] = "[\n  {\"n\": null, \"none\": [], \"all\": [{\"s\": \"é\\u000a\"}]}\n]\n",
};

START_TEST(lays_out_each_style_of_json)
{
	const struct rdt_names none = { 0 }, one = { (const char *[]){ "é\n" }, 1, 1 };
	struct capture capture;

	begin(&capture);
	struct rdt_json *json = rdt_json_begin(test_heap, (enum rdt_json_style)_i, capture.out);

	rdt_json_object(json, _i == RDT_JSON_ROWS ? NULL : "a");
	rdt_json_ordinal(json, "n", 0);
	rdt_json_each(text, &none, json, "none")
		rdt_json_text(json, "s", *text);
	rdt_json_each(text, &one, json, "all")
		rdt_json_text(json, "s", *text);
	rdt_json_end(json);
	ck_assert_str_eq(end(&capture), layouts[_i]);
}
END_TEST

START_TEST(only_rows_are_written_before_the_end)
{
	struct capture capture;

	begin(&capture);
	struct rdt_json *json = rdt_json_begin(test_heap, (enum rdt_json_style)_i, capture.out);

	rdt_json_object(json, _i == RDT_JSON_ROWS ? NULL : "a");
	rdt_json_close(json);
	ck_assert_str_eq(end(&capture), _i == RDT_JSON_ROWS ? "[\n  {}" : "");
}
END_TEST

START_TEST(ascii_json_is_what_jansson_writes)
{
	static const char *const pieces[] = { "a",  "\"", "\\", "/",  "\b", "\f",   "\n",  "\r",
		                              "\t", "\1", "é",  "漢", "😀",  "\177", "\xff" };
	uint64_t state = 1;

	for (int round = 0; round < 500; round++) {
		struct rdt_buf text = { .heap = test_heap }, repaired = text, ours = text;

		for (int i = 0; i < 12; i++)
			rdt_buf_puts(&text, pieces[test_random(&state) % RDT_COUNT(pieces)]);
		rdt_text_repair(&repaired, rdt_buf_str(&text));
		rdt_text_json_ascii(&ours, rdt_buf_str(&text));
		json_t *string = json_string(rdt_buf_cstr(&repaired));
		char *theirs = json_dumps(string, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);

		ck_assert_str_eq(rdt_buf_cstr(&ours), theirs);
		free(theirs);
		json_decref(string);
	}
}
END_TEST

START_TEST(escapes_xml)
{
	struct rdt_buf xml = { .heap = test_heap };

	rdt_xml_escape(&xml, RDT_STR("::error::<a b='\"'>&\033é ##[group]"));
	ck_assert_str_eq(rdt_buf_cstr(&xml),
	                 "&#58;:error::&lt;a b=&#39;&quot;&#39;&gt;&amp;\\x1bé &#35;#[group]");
}
END_TEST

START_TEST(a_grid_aligns_and_leaves_out_empty_columns)
{
	struct rdt_grid grid = { .heap = test_heap, .alignment = "rlll" };
	struct capture capture;

	rdt_grid_add(&grid, &(struct rdt_grid_row){ .cells = { "7", NULL, "漢", "\033" } });
	rdt_grid_add(&grid, &(struct rdt_grid_row){ { "100", "", "x" }, "a note" });
	begin(&capture);
	rdt_grid_print(&grid, capture.out);
	ck_assert_str_eq(end(&capture), "  7  漢  \\x1b\n100  x\n     ^ a note\n");
}
END_TEST

static const char *const two_rows[] = {
	"a  a\n7  x,y\n   =1\n",
	"a,a\r\n7,\"x,y\"\r\n,'=1\r\n",
	"[\n  {\"a\": 7, \"a:1\": \"x,y\"},\n  {\"a\": null, \"a:1\": \"=1\"}\n]\n",
};

START_TEST(a_row_ends_with_its_last_column)
{
	static const char *const names[] = { "a", "a", NULL };
	struct capture capture;

	begin(&capture);
	struct rdt_row_writer *rows = rdt_row_writer_begin(test_heap, names, _i, capture.out);

	rdt_put_number_cell(rows, 7);
	rdt_put_text_cell(rows, "x,y");
	rdt_put_number_cell(rows, RDT_UNKNOWN);
	rdt_put_text_cell(rows, "=1");
	rdt_row_writer_end(rows);
	ck_assert_str_eq(end(&capture), two_rows[_i]);
}
END_TEST

START_TEST(a_suggested_waiver_is_safe_to_print)
{
	struct rdt_finding finding = { .title = "é \"\033\\", .rule = "a.b", .fingerprint = 0x12 };
	struct rdt_buf yaml = { .heap = test_heap };

	finding.at.test = "t* ##[error]\n";
	rdt_waiver_suggest(&yaml, &finding);
	ck_assert_str_eq(rdt_buf_cstr(&yaml), "  - reason: \"é \\\"\\\\x1b\\\\\"\n"
	                                      "    rule: a.b\n"
	                                      "    fingerprint: \"0000000000000012\"\n"
	                                      "    test: \"t? ?#[error]?\"\n");
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = suite_create("writer");
	TCase *all = test_case(suite, "writer");

	tcase_add_loop_test(all, lays_out_each_style_of_json, 0, (int)RDT_COUNT(layouts));
	tcase_add_loop_test(all, only_rows_are_written_before_the_end, 0, (int)RDT_COUNT(layouts));
	tcase_add_test(all, ascii_json_is_what_jansson_writes);
	tcase_add_test(all, escapes_xml);
	tcase_add_test(all, a_grid_aligns_and_leaves_out_empty_columns);
	tcase_add_loop_test(all, a_row_ends_with_its_last_column, 0, (int)RDT_COUNT(two_rows));
	tcase_add_test(all, a_suggested_waiver_is_safe_to_print);
	return suite;
}
