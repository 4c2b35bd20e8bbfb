/* Which of a topic's listeners an event can concern, by their rules' stack kinds and frames. */
#ifndef RDT_RULES_RUN_LISTENERS_H
#define RDT_RULES_RUN_LISTENERS_H

#include "rules/rule.h"

struct rdt_listeners {
	size_t count;
	const struct rdt_clause *at[];
};

/* Set `heap` and `key.heap`, and leave the rest zero. */
struct rdt_listener_cache {
	struct rdt_heap *heap;
	struct rdt_map known; /* on a heap of its own */
	struct rdt_buf key;
};

/* In the listeners' order. It lasts until the next call. */
const struct rdt_listeners *rdt_listeners_of(struct rdt_listener_cache *listener_cache,
                                             const struct rdt_topic *topic,
                                             const struct rdt_fields *fields);

#endif
