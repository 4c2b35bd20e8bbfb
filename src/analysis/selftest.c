/* Runs the cases that a rule carries, each through a whole analysis. */
#include "analysis/analysis.h"

#include "rules/rule.h"

#include <errno.h>

struct test_run {
	struct rdt_heap *heap;
	const struct rdt_ruleset *rules;
	const struct rdt_rule *rule;
	const struct rdt_node *test;
	const char *failure;
};

const struct rdt_result *rdt_analyse_text(struct rdt_heap *heap, const struct rdt_ruleset *rules,
                                          const char *log, bool *used_patterns)
{
	struct rdt_pipeline_options options = { .no_query = true };

	options.used_patterns = used_patterns;
	struct rdt_pipeline *pipeline = rdt_pipeline_new(heap, rules, &options);
	struct rdt_reader *reader = rdt_pipeline_reader(pipeline);

	rdt_reader_begin(reader, "test", NULL);
	rdt_reader_feed(reader, rdt_str_of(log));
	rdt_reader_end(reader);
	return rdt_pipeline_finish(pipeline);
}

static void expect(struct test_run *run, const char *what, const struct rdt_node *wanted,
                   struct rdt_value got)
{
	struct rdt_buf text = { .heap = run->heap };

	if (!wanted || run->failure || rdt_value_equal(got, rdt_text_or_null(wanted->text)) ||
	    (got.type == RDT_NULL && !strcmp(wanted->text, "null")))
		return;
	rdt_value_print(&text, got.type == RDT_NULL ? rdt_text(RDT_STR("null")) : got);
	run->failure = rdt_format(run->heap, "%s is '%s', not '%s'", what, rdt_buf_cstr(&text),
	                          wanted->text);
}

static void expect_words(struct test_run *run, const char *key, const struct rdt_names *texts)
{
	rdt_node_each(words, rdt_node_get(run->test, key)) {
		bool found = false;

		rdt_vec_each(text, texts)
			found |= *text && strstr(*text, words->text);
		if (!found && !run->failure)
			run->failure = rdt_format(
				run->heap, "nothing that it %s holds '%s'; it begins '%.70s'", key,
				words->text, texts->count && texts->at[0] ? texts->at[0] : "");
	}
}

static void check_finding(struct test_run *run, const struct rdt_finding *finding)
{
	const struct rdt_node *fields = rdt_node_get(run->test, "fields");
	const struct rdt_field checks[] = {
		{ "title", rdt_text_or_null(finding->title) },
		{ "subject", rdt_text_or_null(finding->subject) },
		{ "count", rdt_int((int64_t)finding->count) },
		{ "severity", rdt_text_or_null(rdt_severity_names[finding->severity]) },
		{ "outcome", rdt_text_or_null(rdt_outcome_names[finding->outcome]) },
		{ "points_to", rdt_text_or_null(finding->points_to) },
	};
	const char *explanation = finding->explanation;

	for (size_t i = 0; i < RDT_COUNT(checks); i++)
		expect(run, checks[i].name, rdt_node_get(run->test, checks[i].name),
		       checks[i].value);
	expect_words(run, "explains", &(struct rdt_names){ &explanation, 1, 0 });
	expect_words(run, "suggests", &finding->next);
	for (size_t i = 0; i < rdt_node_pairs(run->heap, fields); i++) {
		const char *name = rdt_node_key(fields, i)->text;

		expect(run, rdt_format(run->heap, "field %s", name), rdt_node_value(fields, i),
		       rdt_fields_get(finding->fields, name));
	}
}

static void run_test(void *arg)
{
	struct test_run *run = arg;
	const struct rdt_node *fires = rdt_node_get(run->test, "fires");
	const struct rdt_node *log = fires ? fires : rdt_node_need(run->heap, run->test, "quiet");
	const struct rdt_result *result =
		rdt_analyse_text(run->heap, run->rules, rdt_node_text(run->heap, log), NULL);
	const struct rdt_finding *own = NULL;
	struct rdt_buf others = { .heap = run->heap };
	bool fired = false;

	rdt_vec_each(finding, &result->findings) {
		if (!own && (*finding)->rule == run->rule->info.id)
			own = *finding;
		rdt_buf_printf(&others, "%s%s",
		               others.len ? ", " : "; these did: ", (*finding)->rule);
	}
	rdt_vec_each(id, &result->fired_notes)
		fired |= *id == run->rule->info.id;
	fired |= own != NULL;
	if (fires && !fired)
		run->failure = rdt_format(run->heap, "it did not fire%s", rdt_buf_cstr(&others));
	else if (!fires && fired)
		run->failure = "it fired, and should have stayed quiet";
	else if (own)
		check_finding(run, own);
}

void rdt_selftest_rule(struct rdt_heap *heap, const struct rdt_ruleset *rules, size_t index,
                       struct rdt_selftest *tally)
{
	const struct rdt_rule *rule = rules->rules.at[index];
	const struct rdt_node *tests =
		rule->info.enabled ? rdt_node_get(rule->info.node, "tests") : NULL;

	tally->rules += rdt_node_count(tests) > 0;
	rdt_node_each(test, tests) {
		struct test_run run = { rdt_heap_child(heap), rules, rule, test, NULL };
		int status = rdt_try(heap, run_test, &run);

		if (status == -ENOMEM)
			rdt_raise_nomem(heap);
		if (status)
			run.failure = rdt_heap_error(heap);
		if (run.failure)
			rdt_vec_push(heap, &tally->failures,
			             rdt_format(heap, "%s:%u:%u: %s: %s", test->file, test->line,
			                        test->column, rule->info.id, run.failure));
		else
			tally->passed++;
		rdt_heap_free(run.heap);
	}
}
