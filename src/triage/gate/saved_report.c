#include "triage/gate/saved_report.h"

#include "triage/gate/waivers.h"

#include <errno.h>

static void release(void *root)
{
	json_decref(root);
}

/* Some editors put a byte order mark before what they save. */
static void skip_mark(FILE *file)
{
	int first = getc(file);

	if (first != 0xef || getc(file) != 0xbb || getc(file) != 0xbf)
		(void)ungetc(first, file);
}

/* json_loadf() would take a byte at a time. */
static size_t read_block(void *block, size_t bytes, void *file)
{
	return fread(block, 1, bytes, file);
}

static json_t *parse(struct rdt_heap *heap, const char *path, const char *remedy)
{
	FILE *file = fopen(path, "re");
	json_error_t error;

	if (!file)
		rdt_raise(heap, -errno, "%s: %s", path, strerror(errno));
	skip_mark(file);
	json_t *root = json_load_callback(read_block, file, 0, &error);
	int cause = ferror(file) ? errno : 0;

	(void)fclose(file);
	if (!root && cause)
		rdt_raise(heap, -cause, "%s: %s", path, strerror(cause));
	if (!root)
		rdt_raise(heap, -EINVAL, "%s:%d:%d: %s; %s", path, error.line, error.column,
		          error.text, remedy);
	return root;
}

/* False if it lacks a fingerprint or a severity. */
static bool read_finding(const json_t *json, struct rdt_saved_finding *finding)
{
	json_int_t count = json_integer_value(json_object_get(json, "count"));

	*finding = (struct rdt_saved_finding){ json, .count = count > 0 ? (uint64_t)count : 1 };
	while (rdt_severity_names[finding->severity] &&
	       !rdt_str_is(rdt_saved_text(json, "severity"), rdt_severity_names[finding->severity]))
		finding->severity++;
	return rdt_severity_names[finding->severity] &&
	       rdt_fingerprint_parse(rdt_saved_text(json, "fingerprint"), &finding->fingerprint);
}

struct rdt_saved_report rdt_saved_report_read(struct rdt_heap *heap, const char *path,
                                              const char *remedy)
{
	json_t *root = parse(heap, path, remedy);
	json_int_t format = json_integer_value(json_object_get(root, "format"));
	const json_t *findings = json_object_get(root, "findings");
	struct rdt_saved_report report = { .json = root };

	(void)rdt_defer(heap, release, root);
	if (format > 1)
		rdt_raise(heap, -EINVAL,
		          "%s has format %lld, and rdmatriage " RDT_VERSION " reads format 1", path,
		          (long long)format);
	if (format != 1 || !json_is_array(findings))
		rdt_raise(heap, -EINVAL, "%s is not an rdmatriage report; %s", path, remedy);
	for (size_t i = 0; i < json_array_size(findings); i++) {
		struct rdt_saved_finding finding;

		if (!read_finding(json_array_get(findings, i), &finding))
			rdt_raise(heap, -EINVAL,
			          "%s: finding %zu lacks a fingerprint or a severity; %s", path,
			          i + 1, remedy);
		rdt_vec_push(heap, &report.findings, finding);
	}
	return report;
}
