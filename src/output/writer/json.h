/* Builds a JSON document from text that may hold any byte. */
#ifndef RDT_OUTPUT_WRITER_JSON_H
#define RDT_OUTPUT_WRITER_JSON_H

#include "core/lookup.h"

#include <jansson.h>

/* Each value joins the tree as soon as it is made, so that freeing the root frees everything. */
struct rdt_json {
	struct rdt_heap *heap; /* freed at the end */
	const struct rdt_result *result;
	struct rdt_buf scratch;
	json_t *root;
};

struct rdt_json rdt_json_begin(struct rdt_heap *parent, const struct rdt_result *result);
/* ASCII only, so that no terminal takes log text for a command. */
void rdt_json_end(struct rdt_json *writer, size_t flags, FILE *out);

/* Both return `value`. */
json_t *rdt_json_set(struct rdt_json *writer, json_t *object, const char *key, json_t *value);
json_t *rdt_json_append(struct rdt_json *writer, json_t *array, json_t *value);
json_t *rdt_json_string(struct rdt_json *writer, struct rdt_str text);

/* NULL, RDT_UNKNOWN and, for an id or a line, 0 give null. */
void rdt_json_text(struct rdt_json *writer, json_t *object, const char *key, const char *text);
void rdt_json_number(struct rdt_json *writer, json_t *object, const char *key, int64_t number);
void rdt_json_ordinal(struct rdt_json *writer, json_t *object, const char *key, uint64_t number);
void rdt_json_texts(struct rdt_json *writer, json_t *object, const char *key,
                    const struct rdt_names *texts);
void rdt_json_fingerprint(struct rdt_json *writer, json_t *object, const char *key,
                          uint64_t fingerprint);
void rdt_json_fields(struct rdt_json *writer, json_t *object, const struct rdt_fields *fields);

#endif
