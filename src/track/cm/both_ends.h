/*
 * Both ends: a log that holds only the active side of its connections, and another machine's that
 * holds only the passive side. Their CM messages are recorded as they go by. At the end the two are
 * lined up, and replayed as one log, to find what neither shows alone.
 */
#ifndef RDT_TRACK_CM_BOTH_ENDS_H
#define RDT_TRACK_CM_BOTH_ENDS_H

#include "track/cm/cm.h"

struct rdt_cm_recorded {
	const struct rdt_cm_role *role; /* NULL where lines were lost */
	struct rdt_line *line;
	struct rdt_fields *fields;
	int64_t time_us;         /* on its own clock, and once lined up on the active side's */
	int64_t first_end;       /* the id of an end that it opens */
	struct rdt_str function; /* whose lines were lost, if not any */
};

/* One boot. */
struct rdt_cm_recording {
	struct rdt_scope *scope;
	struct rdt_heap *heap; /* NULL once it has turned out to be of no use */
	enum rdt_cm_side side;
	RDT_VEC(struct rdt_cm_recorded) messages;
};

/* recording.c */
void rdt_cm_record(struct rdt_cm *cm, const struct rdt_cm_role *role,
                   const struct rdt_event *event);
void rdt_cm_record_gap(struct rdt_cm *cm, struct rdt_scope *scope, struct rdt_str function);
/* Plays two recordings, whose times are now on one clock. */
void rdt_cm_play_together(struct rdt_cm *cm, const struct rdt_cm_recording *active,
                          const struct rdt_cm_recording *passive);

/* both_ends.c */
void rdt_cm_join_ends(struct rdt_cm *cm);

#endif
