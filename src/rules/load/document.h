/* Reads YAML into a tree, within limits on its size, depth and aliases. */
#ifndef RDT_RULES_LOAD_DOCUMENT_H
#define RDT_RULES_LOAD_DOCUMENT_H

#include "util/tree.h"

#define RDT_MAX_YAML_BYTES (4U << 20)

/* `name` must outlive the tree. Raises "NAME:LINE:COLUMN: ..." for anything but one document. */
const struct rdt_node *rdt_document_parse(struct rdt_heap *heap, const char *name,
                                          struct rdt_str text);
const struct rdt_node *rdt_document_read(struct rdt_heap *heap, const char *path);
/* The same, but NULL for a file that has only comments, or nothing. */
const struct rdt_node *rdt_document_read_optional(struct rdt_heap *heap, const char *path);
/* A map with the pairs of `over`, and those of `under` whose keys it lacks. */
const struct rdt_node *rdt_document_overlay(struct rdt_heap *heap, const struct rdt_node *over,
                                            const struct rdt_node *under);
/* A copy of a map that lacks the NULL-terminated `keys`. */
const struct rdt_node *rdt_document_without(struct rdt_heap *heap, const struct rdt_node *map,
                                            const char *const *keys);
/* Sets a map's `lacks`, so that most searches for a key that it has not got end at once. */
void rdt_document_index_keys(struct rdt_node *map);

#endif
