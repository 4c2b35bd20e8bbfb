/*
 * A host's later log may reach further back than those before it. Its old lines must not continue
 * the newest boot, where an old recovery would end today's fault. They get timelines of their own.
 */
#ifndef RDT_LOG_BOOTS_HISTORY_H
#define RDT_LOG_BOOTS_HISTORY_H

#include "log/boots/timeline.h"

/* Call it for each line of a later log, before its date is completed. */
void rdt_history_resume(struct rdt_host *host, uint32_t log);
/* Whether the line is older than the end of what the host's earlier logs held. */
bool rdt_history_is_old(struct rdt_host *host, const struct rdt_prefix *prefix,
                        const struct rdt_placing *placing);
/*
 * For such a line: the number of the boot that `host->old` has to begin, or 0 if it goes on.
 * `reboots` is whether the line shows a reboot. The later boots may get higher numbers.
 */
uint32_t rdt_history_next_boot(struct rdt_boots *boots, struct rdt_host *host,
                               const struct rdt_prefix *prefix, const struct rdt_placing *placing,
                               bool reboots);

#endif
