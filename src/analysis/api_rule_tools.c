/* What can be done with rules alone: listing, checking, testing, importing and decoding. */
#include "analysis/decode_dump.h"
#include "analysis/handle.h"
#include "import/import.h"
#include "output/inspect/decode/decode.h"
#include "output/inspect/rule_page.h"
#include "output/inspect/rules.h"
#include "util/text.h"

#include <errno.h>

static int run_sealed(bool thorough, rdt_call_work *work, struct rdt_call call)
{
	int code = rdt_rules_seal(call.rules, thorough);

	return code ? code : rdt_call_try(call.rules->heap, work, call);
}

static const char *plural(size_t count)
{
	return count == 1 ? "" : "s";
}

/* A bare area, such as nvme, stands for all of its rules. */
static bool id_matches(const char *id, const char *glob)
{
	return rdt_glob(glob, rdt_str_of(id)) ||
	       (rdt_str_starts(rdt_str_of(id), glob) && id[strlen(glob)] == '.');
}

/* By index, whether one of the call's globs matches the rule. With none, every rule is chosen. */
static bool *choose_rules(const struct rdt_call *call)
{
	const struct rdt_ruleset *rules = call->rules->set;
	struct rdt_heap *heap = rdt_call_heap(call);
	struct rdt_names globs = rdt_require_list(heap, call->list, call->count), ids = { 0 };
	bool *chosen = rdt_alloc(heap, rdt_ruleset_count(rules));

	for (size_t i = 0; i < rdt_ruleset_count(rules); i++) {
		rdt_vec_push(heap, &ids, rdt_ruleset_rule(rules, i)->id);
		chosen[i] = !globs.count;
	}
	rdt_vec_each(glob, &globs) {
		bool matched = false;

		for (size_t i = 0; i < ids.count; i++)
			if (id_matches(ids.at[i], *glob))
				matched = chosen[i] = true;
		if (!matched)
			rdt_refuse_rule_glob(heap, "", *glob, ids);
	}
	return chosen;
}

/* Runs the logs of its `fires` tests, and keeps those in which it does fire. */
static struct rdt_rule_examples examples_of(struct rdt_heap *heap, const struct rdt_ruleset *rules,
                                            const struct rdt_rule_info *rule)
{
	struct rdt_rule_examples examples = { 0 };

	rdt_node_each(test, rdt_node_get(rule->node, "tests")) {
		const char *log = rdt_key_text(heap, test, "fires", NULL);
		const struct rdt_result *result =
			log ? rdt_analyse_text(heap, rules, log, NULL) : NULL;

		for (size_t i = 0; result && i < result->findings.count; i++)
			if (result->findings.at[i]->rule == rule->id)
				rdt_vec_push(
					heap, &examples,
					(struct rdt_rule_example){ log, result->findings.at[i] });
	}
	return examples;
}

static void print_pages(const struct rdt_call *call, const struct rdt_rule_list *listed)
{
	rdt_vec_each(rule, listed) {
		struct rdt_heap *heap = rdt_heap_child(call->scratch);
		struct rdt_rule_examples examples = examples_of(heap, call->rules->set, *rule);

		if (rule != listed->at)
			fputc('\n', call->out);
		rdt_print_rule_page(heap, call->rules->set, *rule, &examples, call->out);
		rdt_heap_free(heap);
	}
}

static void list(struct rdt_call *call)
{
	const struct rdt_ruleset *rules = call->rules->set;
	const bool *chosen = choose_rules(call);
	struct rdt_rule_list listed = { 0 };

	for (size_t i = 0; i < rdt_ruleset_count(rules); i++)
		if (chosen[i])
			rdt_vec_push(call->scratch, &listed, rdt_ruleset_rule(rules, i));
	if (rdt_same_text(call->format, "full"))
		print_pages(call, &listed);
	else if (rdt_same_text(call->format, "yaml"))
		rdt_print_rules_yaml(call->scratch, &listed, call->out);
	else if (rdt_call_wants_json(call))
		rdt_print_rules_json(call->scratch, &listed, call->out);
	else
		rdt_print_rule_table(call->scratch, &listed, call->out);
}

int rdt_rules_list(struct rdt_rules *rules, const char *const *globs, size_t count,
                   const char *format, FILE *out)
{
	struct rdt_call call = {
		.rules = rules, .list = globs, .count = count, .format = format, .out = out
	};

	return run_sealed(false, list, call);
}

static void print_lines(struct rdt_heap *heap, const struct rdt_names *lines, FILE *out)
{
	rdt_vec_each(line, lines)
		fprintf(out, "%s\n", rdt_text_safe(heap, *line));
}

static void require_tests(const struct rdt_call *call)
{
	if (call->rules->lacks_tests)
		rdt_raise(call->rules->heap, -EINVAL,
		          "these rules were opened with RDT_RULES_NO_TESTS");
}

static void check(struct rdt_call *call)
{
	const struct rdt_ruleset *rules = call->rules->set;
	const struct rdt_names *warnings = rdt_ruleset_warnings(rules);
	struct rdt_heap *heap = rdt_call_heap(call);
	size_t count = rdt_ruleset_count(rules), own = 0;

	require_tests(call);
	print_lines(call->scratch, warnings, call->out);
	for (size_t i = 0; i < count; i++)
		own += !rdt_ruleset_rule(rules, i)->builtin;
	/* A rule file may rightly take a built-in pattern's lines away from it. */
	struct rdt_names untested = call->rules->paths.count
	                                    ? (struct rdt_names){ 0 }
	                                    : rdt_builtin_rule_problems(heap, rules);

	print_lines(call->scratch, &untested, call->out);
	*call->status = untested.count ? RDT_STATUS_FAIL : RDT_STATUS_PASS;
	if (untested.count)
		return;
	fprintf(call->out, "ok: %zu rule%s", count, plural(count));
	if (own)
		fprintf(call->out, ", %zu of them yours", own);
	if (warnings->count)
		fprintf(call->out, "; %zu warning%s", warnings->count, plural(warnings->count));
	fputc('\n', call->out);
}

int rdt_rules_check(struct rdt_rules *rules, FILE *out, enum rdt_status *status)
{
	*status = RDT_STATUS_UNJUDGED;
	return run_sealed(true, check,
	                  (struct rdt_call){ .rules = rules, .out = out, .status = status });
}

static void test(struct rdt_call *call)
{
	const struct rdt_ruleset *rules = call->rules->set;
	const bool *chosen = choose_rules(call);
	struct rdt_selftest tally = { 0 };

	require_tests(call);
	for (size_t i = 0; i < rdt_ruleset_count(rules); i++)
		if (chosen[i] && !(call->rules->has_own && rdt_ruleset_rule(rules, i)->builtin))
			rdt_selftest_rule(call->scratch, rules, i, &tally);
	print_lines(call->scratch, &tally.failures, call->out);
	fprintf(call->out, "%zu rule%s tested: %zu passed, %zu failed\n", tally.rules,
	        plural(tally.rules), tally.passed, tally.failures.count);
	*call->status = tally.failures.count ? RDT_STATUS_FAIL : RDT_STATUS_PASS;
}

int rdt_rules_test(struct rdt_rules *rules, const char *const *globs, size_t count, FILE *out,
                   enum rdt_status *status)
{
	struct rdt_call call = {
		.rules = rules, .list = globs, .count = count, .out = out, .status = status
	};

	*status = RDT_STATUS_UNJUDGED;
	return run_sealed(!rules->has_own, test, call);
}

static void import(struct rdt_call *call)
{
	struct rdt_heap *heap = rdt_call_heap(call);
	struct rdt_names paths = rdt_require_list(heap, call->list, call->count), only = { 0 };
	struct rdt_str globs = rdt_str_of(call->value), glob;

	if (!paths.count)
		rdt_raise(heap, -EINVAL, "an import needs a file");
	if (call->name && (!rdt_is_alpha(*call->name) || strpbrk(call->name, " \t\n=")))
		rdt_raise(heap, -EINVAL, "a map's name is one word, such as acme-dma, not '%s'",
		          call->name);
	while (rdt_str_next_word(&globs, &glob))
		rdt_vec_push(heap, &only, rdt_strdup(heap, glob));
	struct rdt_imported imported =
		rdt_import_files(heap, call->rules->set, &paths, call->name, &only);

	fwrite(imported.yaml.ptr, 1, imported.yaml.len, call->out);
	rdt_call_flush(call);
	if (call->answer)
		print_lines(heap, &imported.notes, call->answer);
}

int rdt_rules_import(struct rdt_rules *rules, const char *const *paths, size_t count,
                     const char *name, const char *only, FILE *out, FILE *notes)
{
	struct rdt_call call = { .rules = rules,
		                 .list = paths,
		                 .count = count,
		                 .name = name,
		                 .value = only,
		                 .out = out,
		                 .answer = notes };

	return run_sealed(false, import, call);
}

static struct rdt_decoder decoder_of(const struct rdt_rules *rules, struct rdt_heap *heap)
{
	return (struct rdt_decoder){ heap, rdt_ruleset_codes(rules->set),
		                     rdt_ruleset_register_maps(rules->set) };
}

static void decode(struct rdt_call *call)
{
	struct rdt_decoder decoder = decoder_of(call->rules, rdt_call_heap(call));
	struct rdt_names values = rdt_require_list(decoder.heap, call->list, call->count);
	bool json = rdt_call_wants_json(call);

	if (!call->name && !call->value && !values.count) {
		struct rdt_kinds kinds = rdt_decode_kinds(&decoder);

		rdt_kinds_print(decoder.heap, &kinds, json, call->out);
		return;
	}
	rdt_require(decoder.heap, call->name, "a kind");
	struct rdt_kind kind = rdt_decode_kind(&decoder, call->name, call->value);
	struct rdt_decodings all =
		kind.map && values.count
			? rdt_decode_map_values(&decoder, call->rules->set, kind.map, &values)
			: rdt_decode(&decoder, &kind, &values);

	rdt_decodings_print(decoder.heap, &kind, &all, json, call->out);
}

int rdt_rules_decode(struct rdt_rules *rules, const char *kind, const char *variant,
                     const char *const *values, size_t count, const char *format, FILE *out)
{
	struct rdt_call call = { .rules = rules,
		                 .name = kind,
		                 .value = variant,
		                 .list = values,
		                 .count = count,
		                 .format = format,
		                 .out = out };

	return run_sealed(false, decode, call);
}

const char *rdt_rules_id(struct rdt_rules *rules, size_t index)
{
	if (rdt_rules_seal(rules, false) || index >= rdt_ruleset_count(rules->set))
		return NULL;
	return rdt_ruleset_rule(rules->set, index)->id;
}

static void list_kinds(struct rdt_call *call)
{
	struct rdt_decoder decoder = decoder_of(call->rules, call->rules->heap);
	struct rdt_kinds kinds = rdt_decode_kinds(&decoder);
	struct rdt_names names = { 0 };

	rdt_vec_each(kind, &kinds)
		rdt_vec_push(decoder.heap, &names, kind->name);
	call->rules->kinds = names;
}

const char *rdt_rules_kind(struct rdt_rules *rules, size_t index)
{
	if (!rules->kinds.count)
		(void)run_sealed(false, list_kinds, (struct rdt_call){ .rules = rules });
	return index < rules->kinds.count ? rules->kinds.at[index] : NULL;
}
