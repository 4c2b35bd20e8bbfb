#include "triage/gate/baseline.h"

#include "core/lookup.h"
#include "triage/gate/saved_report.h"
#include "util/map.h"

#define REMEDY "make a baseline with 'rdmatriage scan --format json'"

/* The caller frees it. */
static char *test_key(struct rdt_heap *heap, uint64_t fingerprint, const char *test,
                      const char *host)
{
	struct rdt_str name = rdt_test_without_variant(test);

	return rdt_format(heap, RDT_FINGERPRINT "%.*s\n%s", fingerprint, RDT_STR_ARG(name),
	                  host ? host : "");
}

/* The value under the key, zeroed if it is new. Frees the key. */
static void *entry_at(struct rdt_map *map, char *key, size_t bytes)
{
	void *entry = rdt_map_entry(map, rdt_str_of(key), bytes);

	rdt_free(key);
	return entry;
}

uint64_t *rdt_count_in_test(struct rdt_map *sums, uint64_t fingerprint, const char *test,
                            const char *host)
{
	return entry_at(sums, test_key(sums->heap, fingerprint, test, host), sizeof(uint64_t));
}

static void add_finding(struct rdt_baseline *baseline, struct rdt_map *sums,
                        const struct rdt_saved_finding *saved)
{
	struct rdt_heap *heap = baseline->by_fingerprint.heap;
	const char *test = rdt_saved_text(saved->json, "test").ptr;
	uint64_t *sum = rdt_count_in_test(sums, saved->fingerprint, test,
	                                  rdt_saved_text(saved->json, "host").ptr);
	struct rdt_known_in_test *in_test =
		entry_at(&baseline->by_test, test_key(sums->heap, saved->fingerprint, test, NULL),
	                 sizeof(*in_test));
	struct rdt_known *known = RDT_MAP_ENTRY(&baseline->by_fingerprint,
	                                        RDT_BYTES(saved->fingerprint), struct rdt_known);

	if (!known->rule) {
		*known = (struct rdt_known){ saved->fingerprint, saved->severity,
			                     rdt_strdup(heap, rdt_saved_text(saved->json, "rule")),
			                     rdt_strdup(heap, rdt_saved_text(saved->json, "title")),
			                     baseline->count };
		rdt_vec_push(heap, baseline, known);
	}
	known->severity = RDT_MAX(known->severity, saved->severity);
	*sum += saved->count;
	in_test->count = RDT_MAX(in_test->count, *sum);
	in_test->severity = RDT_MAX(in_test->severity, saved->severity);
}

void rdt_baseline_read(struct rdt_baseline *baseline, const char *path)
{
	struct rdt_heap *heap = baseline->by_fingerprint.heap;
	struct rdt_map sums = { .heap = rdt_heap_child(heap) };
	struct rdt_saved_report report = rdt_saved_report_read(sums.heap, path, REMEDY);
	const json_t *tests = json_object_get(report.json, "tests");

	baseline->by_test.heap = baseline->failed_tests.heap = heap;
	rdt_vec_each(finding, &report.findings)
		add_finding(baseline, &sums, finding);
	for (size_t i = 0; i < json_array_size(tests); i++) {
		const json_t *test = json_array_get(tests, i);

		if (rdt_str_is(rdt_saved_text(test, "status"),
		               rdt_test_status_names[RDT_TEST_FAILED]))
			rdt_map_put(&baseline->failed_tests, rdt_saved_text(test, "name"),
			            baseline);
	}
	rdt_heap_free(sums.heap);
}

const struct rdt_known *rdt_baseline_find(const struct rdt_baseline *baseline,
                                          const struct rdt_finding *finding)
{
	const struct rdt_map *map = &baseline->by_fingerprint;
	const struct rdt_known *known = rdt_map_get(map, RDT_BYTES(finding->fingerprint));

	rdt_vec_each(former, &finding->former_fingerprints)
		known = known ? known : rdt_map_get(map, RDT_BYTES(*former));
	return known;
}

const struct rdt_known_in_test *rdt_baseline_in_test(const struct rdt_baseline *baseline,
                                                     const struct rdt_known *known,
                                                     const char *test)
{
	char *key = test_key(baseline->by_test.heap, known->fingerprint, test, NULL);
	const struct rdt_known_in_test *found = rdt_map_get(&baseline->by_test, rdt_str_of(key));

	rdt_free(key);
	return found;
}
