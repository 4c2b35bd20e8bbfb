/* The columns that hold JSON: `fields` is an object, and `next` an array of strings. */
#ifndef RDT_DB_JSON_COLUMNS_H
#define RDT_DB_JSON_COLUMNS_H

#include "util/value.h"
#include "util/vec.h"

/* These add to the list, with names and text on `heap`. False if `json` is not JSON. */
bool rdt_fields_from_json(struct rdt_heap *heap, struct rdt_fields *fields, struct rdt_str json);
bool rdt_strings_from_json(struct rdt_heap *heap, struct rdt_names *strings, struct rdt_str json);
void rdt_strings_to_json(struct rdt_buf *out, const struct rdt_names *strings);

#endif
