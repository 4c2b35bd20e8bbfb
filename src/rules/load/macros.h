/* Expands the {{pieces}} of a pattern. */
#ifndef RDT_RULES_LOAD_MACROS_H
#define RDT_RULES_LOAD_MACROS_H

#include "util/map.h"
#include "util/tree.h"

/* `macros` maps names to nodes. Raises at `node` if a piece is unknown, or nothing is left. */
const char *rdt_macros_expand(struct rdt_heap *heap, const struct rdt_map *macros,
                              const struct rdt_node *node);

#endif
