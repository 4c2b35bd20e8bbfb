/* Writes JSON in the order of the calls, from text that may hold any byte. */
#ifndef RDT_OUTPUT_WRITER_JSON_H
#define RDT_OUTPUT_WRITER_JSON_H

#include "util/value.h"
#include "util/vec.h"

#include <stdio.h>

enum rdt_json_style {
	RDT_JSON_DOCUMENT, /* an object with a line for each value, in ASCII */
	RDT_JSON_LINE,     /* an object on one line with no blanks, in ASCII */
	RDT_JSON_ROWS,     /* an array with a line for each item, in UTF-8 */
};

struct rdt_json {
	struct rdt_heap *heap; /* for the caller's use too; freed at the end */
	enum rdt_json_style style;
	FILE *out;
	struct rdt_buf text;    /* not yet written */
	struct rdt_buf closers; /* a bracket for each open object or array, the outermost first */
	bool is_empty;          /* the innermost of them */
};

/*
 * Opens the outermost object or array. Rows are written as each is closed, and anything else only
 * at the end, so that a failure leaves no half of it. Write errors are left in the stream.
 */
struct rdt_json *rdt_json_begin(struct rdt_heap *parent, enum rdt_json_style style, FILE *out);
/* Closes whatever is open, and frees the writer. */
void rdt_json_end(struct rdt_json *json);

/* From here on, `key` is NULL for an item of an array. */
void rdt_json_object(struct rdt_json *json, const char *key);
void rdt_json_array(struct rdt_json *json, const char *key);
/* Closes the innermost object or array. */
void rdt_json_close(struct rdt_json *json);

/* Writes an array with an object for each item, whose members the body writes. No `break`. */
#define rdt_json_each(item, vec, json, key)                                                        \
	for (__typeof__(*(vec)->at) *item = (rdt_json_array(json, key), (vec)->at);                \
	     rdt_json_next(json, item && item < (vec)->at + (vec)->count);                         \
	     rdt_json_close(json), item++)

static inline bool rdt_json_next(struct rdt_json *json, bool has_more)
{
	if (has_more)
		rdt_json_object(json, NULL);
	else
		rdt_json_close(json);
	return has_more;
}

/* `literal` is valid JSON as it stands, such as a real number. */
void rdt_json_literal(struct rdt_json *json, const char *key, struct rdt_str literal);
void rdt_json_value(struct rdt_json *json, const char *key, struct rdt_value value);
void rdt_json_bool(struct rdt_json *json, const char *key, bool value);
/* NULL, RDT_UNKNOWN and, for an id or a line, 0 give null. */
void rdt_json_text(struct rdt_json *json, const char *key, const char *text);
void rdt_json_number(struct rdt_json *json, const char *key, int64_t number);
void rdt_json_ordinal(struct rdt_json *json, const char *key, uint64_t number);
void rdt_json_texts(struct rdt_json *json, const char *key, const struct rdt_names *texts);
void rdt_json_fingerprint(struct rdt_json *json, const char *key, uint64_t fingerprint);

#endif
