/* Where the entries of one source leave, whichever form they came in. */
#ifndef RDT_LOG_FORMAT_OUTLET_H
#define RDT_LOG_FORMAT_OUTLET_H

#include "log/format/entries.h"

struct rdt_outlet {
	struct rdt_heap *heap;
	const char *path;
	struct rdt_notes *notes;
	struct rdt_entry_sink sink;
	struct rdt_entry_counts counts;
	uint64_t lost;        /* for the next entry to carry */
	struct rdt_buf hosts; /* that each entry stands for, each followed by a blank */
	struct rdt_buf cleaned;
};

#define RDT_EMPTY_ENVELOPE                                                                         \
	((struct rdt_envelope){ .host = RDT_STR(""),                                               \
	                        .hosts = RDT_STR(""),                                              \
	                        .boot_id = RDT_STR(""),                                            \
	                        .kernel_us = RDT_UNKNOWN,                                          \
	                        .wall_us = RDT_UNKNOWN })

/* Adds the pending loss and the hosts to an entry's envelope, and sends it. */
void rdt_outlet_address(struct rdt_outlet *outlet, struct rdt_entry entry);

/* Sends text that is already one clean line. */
static inline void rdt_outlet_send(struct rdt_outlet *outlet, const struct rdt_entry *entry)
{
	if (outlet->lost || outlet->hosts.len)
		rdt_outlet_address(outlet, *entry);
	else
		outlet->sink.entry(outlet->sink.self, entry);
}

/* Cleans any bytes, and sends an entry for each line in them. `envelope` may be NULL. */
void rdt_outlet_message(struct rdt_outlet *outlet, struct rdt_str message, uint64_t line,
                        const struct rdt_envelope *envelope);

#endif
