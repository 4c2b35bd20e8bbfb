/* Reads the JSON report of an earlier run. An error ends with `remedy`. */
#ifndef RDT_TRIAGE_GATE_SAVED_REPORT_H
#define RDT_TRIAGE_GATE_SAVED_REPORT_H

#include "core/finding.h"

#include <jansson.h>

struct rdt_saved_finding {
	const json_t *json;
	uint64_t fingerprint;
	enum rdt_severity severity;
	uint64_t count; /* at least 1 */
};

struct rdt_saved_report {
	const json_t *json;
	RDT_VEC(struct rdt_saved_finding) findings;
};

/* It lasts as long as `heap`. Raises if the file is no report. */
struct rdt_saved_report rdt_saved_report_read(struct rdt_heap *heap, const char *path,
                                              const char *remedy);

/* Empty if the object has no such string. */
static inline struct rdt_str rdt_saved_text(const json_t *object, const char *key)
{
	return rdt_str_of(json_string_value(json_object_get(object, key)));
}

#endif
