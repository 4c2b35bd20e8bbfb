/* Writes a parsed document back as YAML. */
#ifndef RDT_RULES_LOAD_EMIT_H
#define RDT_RULES_LOAD_EMIT_H

#include "util/tree.h"

/* Text that a terminal must not see is in double quotes, where it can be escaped and still load. */
const char *rdt_node_yaml(struct rdt_heap *heap, const struct rdt_node *node);

#endif
