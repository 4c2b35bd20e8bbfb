/*
 * In: folders of C and C++ source, and the messages and function names of a log.
 * Out: the places in that source which print a message or define a function.
 * Uses: rules, for what is known of printing calls; core, util.
 */
#ifndef RDT_SITES_INDEX_H
#define RDT_SITES_INDEX_H

#include "core/site.h"

struct rdt_ruleset;
struct rdt_source_index;

struct rdt_source_index_options {
	struct rdt_names trees;
	const struct rdt_ruleset *rules;
	size_t threads; /* with the caller's; 0 means 1 */
	/* For what does not stop the work, such as a cache that cannot be written. */
	void (*warn)(void *context, const char *message);
	void *context;
};

/* Indexes each tree, or takes what still holds from its cache. Raises if a path is no tree. */
struct rdt_source_index *rdt_source_index_open(struct rdt_heap *heap,
                                               const struct rdt_source_index_options *options);
/*
 * The calls that print `message`, which is a record's: no time stamp or syslog tag, but with what
 * the kernel put before the format. More than one if the line cannot tell them apart, and none if
 * no format fits well. A site's line is that of the call's name. All is allocated on `heap`.
 */
struct rdt_sites rdt_source_index_message(struct rdt_source_index *index, struct rdt_heap *heap,
                                          struct rdt_str message);
/*
 * The definitions of a function, at the line of its name. A compiler's suffix such as ".cold" is
 * ignored. If some are in `module`, which may be empty, only those are given; one that a
 * Makefile puts in another module never is.
 */
struct rdt_sites rdt_source_index_function(struct rdt_source_index *index, struct rdt_heap *heap,
                                           struct rdt_str name, struct rdt_str module);

#endif
