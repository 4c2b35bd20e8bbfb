#include "rules/expr/expr.h"
#include "rules/load/document.h"
#include "support.h"

struct example {
	const char *template, *result;
};

static const struct example values[] = {
	{ "plain {{text}}", "plain {text}" },
	{ "{n + 2 * 3}", "13" },
	{ "{(n + 2) * 3}", "27" },
	{ "{(1 - 2) % 1024}", "1023" },
	{ "{hex >> 4 & 0xf}", "3" },
	{ "{1 << 64}", "0" },
	{ "{n / 0}", "?" },
	{ "{absent + 1}", "?" },
	{ "{hex == 63} {hex != 63} {n <= 7} {n > 7}", "1 0 1 0" },
	{ "{absent == absent} {absent != 1} {not absent}", "0 0 1" },
	{ "{not n == 8 and n in [1, 7]}", "1" },
	{ "{n < 0 ? 'low' : n < 9 ? 'mid' : 'high'}", "mid" },
	{ "{absent or name}", "nvme12" },
	{ "{name like 'nvme?*'} {name like 'nvme'}", "1 0" },
	{ "{list has 'b*'} {list has 'et'} {list has 'x alpha'}", "1 0 1" },
	{ "{n|hex} {n|hex2} {n|hex4} {'0a 0B'|unhex} {'Ab'|lower}", "0x7 07 0007 2571 ab" },
	{ "{'qp 0x1f on mlx5_0 at ffff88aa added'|shape}", "qp N on mlxN_N at N added" },
	{ "{-110|errors} {110|errors} {0xffffff92|errors}", "ETIMEDOUT ETIMEDOUT ETIMEDOUT" },
	{ "{110|errors.meaning}; {n|errors or n}", "timed out; 7" },
	{ "{name}{? queue {absent}}{? port {n}{? of {absent}}}.", "nvme12 port 7." },
};

static const struct example mistakes[] = {
	{ "{n +}", "expected a field" },
	{ "{n", "lacks its }" },
	{ "{(n}", "expected ')'" },
	{ "{'open}", "closing quote" },
	{ "{n|nothing}", "neither a filter nor a code table" },
	{ "{12ab}", "is not a number" },
};

static void render(void *arg)
{
	static const char tables[] =
		"errors: {sign: ignored, values: {110: [ETIMEDOUT, timed out]}}";
	struct example *example = arg;
	struct rdt_code_tables *codes = rdt_codes_new(test_heap);
	const struct rdt_node node = { .file = "rule", .text = example->template };
	const struct rdt_expr_site site = { .heap = test_heap, .codes = codes };
	struct rdt_scratch scratch = { .arena.heap = test_heap, .buf.heap = test_heap };
	struct rdt_fields fields = { 0 };
	const struct rdt_env env = { .fields = &fields, .scratch = &scratch };

	rdt_codes_load(codes, rdt_document_parse(test_heap, "codes", rdt_str_of(tables)));
	rdt_fields_set(test_heap, &fields, "n", rdt_int(7));
	rdt_fields_set(test_heap, &fields, "hex", rdt_text_or_null("0x3f"));
	rdt_fields_set(test_heap, &fields, "name", rdt_text_or_null("nvme12"));
	rdt_fields_set(test_heap, &fields, "list", rdt_text_or_null("alpha, beta"));
	example->result =
		rdt_strdup(test_heap, rdt_template_text(rdt_template_parse(&site, &node), &env));
}

START_TEST(templates_give_their_values)
{
	struct example example = values[_i];

	render(&example);
	ck_assert_str_eq(example.result, values[_i].result);
}
END_TEST

START_TEST(mistakes_are_named)
{
	struct example example = mistakes[_i];

	ck_assert_int_lt(rdt_try(test_heap, render, &example), 0);
	ck_assert_ptr_nonnull(strstr(rdt_heap_error(test_heap), mistakes[_i].result));
}
END_TEST

START_TEST(deep_nesting_is_refused)
{
	struct rdt_buf text = { .heap = test_heap };

	rdt_buf_putc(&text, '{');
	for (int i = 0; i < 100000; i++)
		rdt_buf_putc(&text, '(');
	struct example example = { rdt_buf_cstr(&text), NULL };

	ck_assert_int_lt(rdt_try(test_heap, render, &example), 0);
	ck_assert_ptr_nonnull(strstr(rdt_heap_error(test_heap), "terms"));
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = suite_create("expr");
	TCase *tests = test_case(suite, "templates");

	tcase_add_loop_test(tests, templates_give_their_values, 0, RDT_COUNT(values));
	tcase_add_loop_test(tests, mistakes_are_named, 0, RDT_COUNT(mistakes));
	tcase_add_test(tests, deep_nesting_is_refused);
	return suite;
}
