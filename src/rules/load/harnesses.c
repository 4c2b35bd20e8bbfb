/* Loads the entries of the `results` sections. */
#include "rules/load/load.h"

/* The keys of a map by status, from RDT_TEST_PASSED on. */
#define STATUS_KEYS "pass", "fail", "not_run", "unfinished"
static const char *const status_keys[] = { STATUS_KEYS, NULL };

static void load_words(struct rdt_heap *heap, const struct rdt_node *map, const char **words)
{
	for (size_t i = 0; status_keys[i]; i++)
		words[RDT_TEST_PASSED + i] = rdt_key_text(heap, map, status_keys[i], NULL);
}

static void load_status_file(struct rdt_heap *heap, struct rdt_harness *harness,
                             const struct rdt_node *map)
{
	static const char *const keys[] = { "status",  "reason",    "began",
		                            "seconds", STATUS_KEYS, NULL };

	rdt_node_check_keys(heap, map, keys);
	harness->keys.status = rdt_node_text(heap, rdt_node_need(heap, map, "status"));
	harness->keys.reason = rdt_key_text(heap, map, "reason", NULL);
	harness->keys.began = rdt_key_text(heap, map, "began", NULL);
	harness->keys.seconds = rdt_key_text(heap, map, "seconds", NULL);
	load_words(heap, map, harness->keys.words);
}

static void load_summary(struct rdt_heap *heap, struct rdt_harness *harness,
                         const struct rdt_node *map)
{
	static const char *const keys[] = { "file", "kernel", STATUS_KEYS, NULL };

	rdt_node_check_keys(heap, map, keys);
	harness->summary.file = rdt_node_text(heap, rdt_node_need(heap, map, "file"));
	harness->summary.kernel = rdt_key_text(heap, map, "kernel", NULL);
	load_words(heap, map, harness->summary.lists);
}

struct rdt_harness rdt_load_harness(struct rdt_heap *heap, const struct rdt_node *entry)
{
	static const char *const keys[] = { "harness",     "logs",    "log_reasons", "shows",
		                            "status_file", "summary", "top_files",   NULL };

	rdt_node_check_keys(heap, entry, keys);
	struct rdt_harness harness = {
		.name = rdt_node_text(heap, rdt_node_need(heap, entry, "harness")),
		.logs = rdt_node_names(heap, rdt_node_need(heap, entry, "logs")),
		.log_reasons = rdt_key_names(heap, entry, "log_reasons"),
		.top_files = rdt_key_names(heap, entry, "top_files"),
	};
	const struct rdt_node *shows = rdt_node_get(entry, "shows");

	rdt_node_check_keys(heap, shows, status_keys);
	for (size_t i = 0; status_keys[i]; i++)
		harness.shows[RDT_TEST_PASSED + i] = rdt_key_names(heap, shows, status_keys[i]);
	if (rdt_node_get(entry, "status_file"))
		load_status_file(heap, &harness, rdt_node_get(entry, "status_file"));
	if (rdt_node_get(entry, "summary"))
		load_summary(heap, &harness, rdt_node_get(entry, "summary"));
	if (!harness.keys.status && !harness.summary.file)
		rdt_node_fail(heap, entry,
		              "nothing says how a test ended; add 'status_file' or 'summary'");
	return harness;
}
