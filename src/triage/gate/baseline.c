#include "triage/gate/baseline.h"

#include "core/lookup.h"
#include "triage/gate/waivers.h"

#include <errno.h>
#include <jansson.h>

#define REMEDY "make a baseline with 'rdmatriage scan --format json'"

static struct rdt_str text_at(const json_t *object, const char *key)
{
	return rdt_str_of(json_string_value(json_object_get(object, key)));
}

/* The caller frees it. */
static char *test_key(struct rdt_heap *heap, uint64_t fingerprint, const char *test,
                      const char *host)
{
	return rdt_format(heap, RDT_FINGERPRINT "%s\n%s", fingerprint, test ? test : "",
	                  host ? host : "");
}

/* The value under the key, zeroed if it is new. Frees the key. */
static void *entry_at(struct rdt_map *map, char *key, size_t bytes)
{
	void *entry = rdt_map_get(map, rdt_str_of(key));

	if (!entry) {
		entry = rdt_alloc(map->heap, bytes);
		rdt_map_put(map, rdt_str_of(key), entry);
	}
	rdt_free(key);
	return entry;
}

uint64_t *rdt_count_in_test(struct rdt_map *sums, uint64_t fingerprint, const char *test,
                            const char *host)
{
	return entry_at(sums, test_key(sums->heap, fingerprint, test, host), sizeof(uint64_t));
}

static void add_to_test(struct rdt_baseline *baseline, struct rdt_map *sums, const json_t *finding,
                        uint64_t fingerprint, enum rdt_severity severity)
{
	const char *test = text_at(finding, "test").ptr;
	json_int_t count = json_integer_value(json_object_get(finding, "count"));
	uint64_t *sum = rdt_count_in_test(sums, fingerprint, test, text_at(finding, "host").ptr);
	struct rdt_known_in_test *known = entry_at(
		&baseline->by_test, test_key(sums->heap, fingerprint, test, NULL), sizeof(*known));

	*sum += count > 0 ? (uint64_t)count : 1;
	if (*sum > known->count)
		known->count = *sum;
	if (severity > known->severity)
		known->severity = severity;
}

static bool add_finding(struct rdt_baseline *baseline, struct rdt_map *sums, const json_t *finding)
{
	struct rdt_heap *heap = baseline->by_fingerprint.heap;
	enum rdt_severity severity = RDT_INFO;
	uint64_t fingerprint;

	while (rdt_severity_names[severity] &&
	       !rdt_str_is(text_at(finding, "severity"), rdt_severity_names[severity]))
		severity++;
	if (!rdt_severity_names[severity] ||
	    !rdt_fingerprint_parse(text_at(finding, "fingerprint"), &fingerprint))
		return false;
	struct rdt_known *known = rdt_map_get(&baseline->by_fingerprint, RDT_BYTES(fingerprint));

	if (!known) {
		known = RDT_NEW(heap, struct rdt_known);
		*known = (struct rdt_known){ fingerprint, severity,
			                     rdt_strdup(heap, text_at(finding, "rule")),
			                     rdt_strdup(heap, text_at(finding, "title")),
			                     baseline->count };
		rdt_map_put(&baseline->by_fingerprint, RDT_BYTES(fingerprint), known);
		rdt_vec_push(heap, baseline, known);
	}
	if (severity > known->severity)
		known->severity = severity;
	add_to_test(baseline, sums, finding, fingerprint, severity);
	return true;
}

static void release(void *root)
{
	json_decref(root);
}

static json_t *parse(struct rdt_heap *heap, const char *path)
{
	FILE *file = fopen(path, "re");
	json_error_t error;

	if (!file)
		rdt_raise(heap, -errno, "%s: %s", path, strerror(errno));
	json_t *root = json_loadf(file, 0, &error);
	int cause = ferror(file) ? errno : 0;

	(void)fclose(file);
	if (!root && cause)
		rdt_raise(heap, -cause, "%s: %s", path, strerror(cause));
	if (!root)
		rdt_raise(heap, -EINVAL, "%s:%d:%d: %s; " REMEDY, path, error.line, error.column,
		          error.text);
	return root;
}

void rdt_baseline_read(struct rdt_baseline *baseline, const char *path)
{
	struct rdt_heap *heap = baseline->by_fingerprint.heap;
	json_t *root = parse(heap, path);
	struct rdt_cleanup *cleanup = rdt_defer(heap, release, root);
	const json_t *findings = json_object_get(root, "findings");
	json_int_t format = json_integer_value(json_object_get(root, "format"));
	struct rdt_map sums = { .heap = rdt_heap_child(heap) };

	baseline->by_test.heap = heap;
	if (format > 1)
		rdt_raise(heap, -EINVAL,
		          "%s has format %lld, and rdmatriage " RDT_VERSION " reads format 1", path,
		          (long long)format);
	if (format != 1 || !json_is_array(findings))
		rdt_raise(heap, -EINVAL, "%s is not an rdmatriage report; " REMEDY, path);
	for (size_t i = 0; i < json_array_size(findings); i++)
		if (!add_finding(baseline, &sums, json_array_get(findings, i)))
			rdt_raise(heap, -EINVAL,
			          "%s: finding %zu lacks a fingerprint or a severity; " REMEDY,
			          path, i + 1);
	rdt_heap_free(sums.heap);
	rdt_release(cleanup);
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
