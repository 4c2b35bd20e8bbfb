/* Any rule file is refused with its name, or else loads and can analyse a log. */
#include "fuzz.h"

#include "rules/rule.h"

#define FILE_NAME "fuzz.yaml"

/* Made up. The logs in the rules' own tests follow it. */
static const char opening[] = "[    1.000000] acme 0000:3b:00.0: ring 4 started\n"
			      "[    2.000000] acme 0000:3b:00.0: ring 4 stalled\n"
			      "[    2.500000] acme_poll: 7 callbacks suppressed\n"
			      "[    3.000000] acme 0000:3b:00.0: ring 4 stalled\n";

struct trial {
	struct rdt_heap *heap;
	struct rdt_str yaml;
	struct rdt_ruleset *rules;
};

static bool is_vocabulary(const struct rdt_node *root)
{
	return !rdt_node_get(root, "rules") && !rdt_node_get(root, "events") &&
	       !rdt_node_get(root, "notes") && !rdt_node_get(root, "registers");
}

/*
 * Loading every built-in rule would cost far more than the input does. This set has only their
 * code tables, kinds and pieces of patterns, which are parsed once.
 */
static struct rdt_ruleset *small_ruleset(struct rdt_heap *heap)
{
	static struct rdt_ruleset *builtin;
	struct rdt_ruleset *rules = RDT_NEW(heap, struct rdt_ruleset);

	if (!builtin)
		builtin = rdt_ruleset_new(fuzz_heap());
	rules->heap = heap;
	rdt_vec_each(file, &builtin->files)
		if (is_vocabulary(file->root))
			rdt_vec_push(heap, &rules->files, *file);
	return rules;
}

static void load(void *arg)
{
	struct trial *trial = arg;

	trial->rules = small_ruleset(trial->heap);
	rdt_ruleset_add_text(trial->rules, FILE_NAME, trial->yaml);
	rdt_ruleset_seal(trial->rules, true);
}

static void add_case(struct rdt_buf *log, const struct rdt_node *text)
{
	if (text && text->type == RDT_NODE_SCALAR)
		rdt_buf_printf(log, "%s\n", text->text);
}

static void analyse(void *arg)
{
	const struct trial *trial = arg;
	struct rdt_buf log = { .heap = trial->heap };

	rdt_buf_puts(&log, opening);
	rdt_vec_each(rule, &trial->rules->rules) {
		const struct rdt_node *tests = rdt_node_get((*rule)->info.node, "tests");

		for (size_t i = 0; i < rdt_node_count(tests); i++) {
			add_case(&log, rdt_node_get(rdt_node_item(tests, i), "fires"));
			add_case(&log, rdt_node_get(rdt_node_item(tests, i), "quiet"));
		}
	}
	fuzz_analyse(trial->heap, trial->rules, rdt_buf_str(&log));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t len_bytes)
{
	struct trial trial = { .heap = fuzz_heap(), .yaml = { (const char *)data, len_bytes } };

	if (fuzz_try(trial.heap, load, &trial))
		fuzz_try(trial.heap, analyse, &trial);
	else if (!strstr(rdt_heap_error(trial.heap), ".yaml:"))
		fuzz_fail(__FILE__, __LINE__, rdt_heap_error(trial.heap));
	rdt_heap_free(trial.heap);
	return 0;
}
