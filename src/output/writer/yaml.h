/* Writes YAML, with libyaml. */
#ifndef RDT_OUTPUT_WRITER_YAML_H
#define RDT_OUTPUT_WRITER_YAML_H

#include "util/str.h"

struct rdt_yaml_pair {
	const char *key, *value; /* valid UTF-8 */
	bool quoted;             /* even if it need not be */
};

/* Adds a mapping as an item of a list that stands under a key of the top level. */
void rdt_yaml_add_item(struct rdt_buf *out, const struct rdt_yaml_pair *pairs, size_t count);

#endif
