/*
 * Which boot is a host's last is known only at the end of its logs, and a pipe cannot be read
 * twice. So the lines are kept while the boots are counted, and are delivered at the end.
 */
#ifndef RDT_LOG_RECORDS_REPLAY_H
#define RDT_LOG_RECORDS_REPLAY_H

#include "log/records/delivery.h"

struct rdt_replay;

/* Call it before the first line. */
struct rdt_replay *rdt_replay_new(struct rdt_delivery *delivery);
void rdt_replay_begin(struct rdt_replay *replay, struct rdt_source *source, struct rdt_str host);
void rdt_replay_add(struct rdt_replay *replay, const struct rdt_peeled_line *line);
/* Delivers every source. */
void rdt_replay_run(struct rdt_replay *replay);

#endif
