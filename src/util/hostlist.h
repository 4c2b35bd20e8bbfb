/* Slurm's way to write many host names: node[003-017,020],login1. */
#ifndef RDT_UTIL_HOSTLIST_H
#define RDT_UTIL_HOSTLIST_H

#include "util/str.h"
#include "util/vec.h"

#define RDT_MAX_LISTED_HOSTS 100000

/* Adds the names that `list` stands for. Returns NULL, or what is wrong with it. */
const char *rdt_hostlist_expand(struct rdt_heap *heap, struct rdt_str list,
                                struct rdt_names *names);
/* The order in which node9 comes before node10. */
int rdt_hostlist_compare(const char *a, const char *b);
/* Sorts the names, and joins them. */
const char *rdt_hostlist_fold(struct rdt_heap *heap, struct rdt_names names);

#endif
