/*
 * In: the events of the state machines that rule files declare.
 * Out: the rows of their lives and steps, and events for an illegal step and for being stuck.
 * Uses: rules, db, core, util.
 *
 * A log may start late or lose lines, so a life has the set of states that it may be in. A step is
 * illegal only if each of them forbids it, and a life is stuck only once the limits of all have
 * passed.
 */
#ifndef RDT_TRACK_LIVES_LIVES_H
#define RDT_TRACK_LIVES_LIVES_H

#include "rules/tracker.h"
#include "track/lives/table.h"
#include "util/list.h"

/* For each state machine and boot. docs/reference/limits.md states it. */
#define RDT_MAX_LIVES 65536

struct rdt_life_tracking {
	const struct rdt_tracker_context *context;
	struct rdt_table *lives_table, *steps_table;
	int64_t last_id;
	struct rdt_buf key, from, to, expected, json;
	struct rdt_fields fields;
};

/* The lives of one state machine in one scope. */
struct rdt_lives {
	struct rdt_life_tracking *tracker;
	const struct rdt_state_machine *machine;
	struct rdt_scope *scope;
	struct rdt_map by_key;
	/* Each life is in one of these two, the longest unchanged first. */
	struct rdt_list open, ended;
	struct rdt_list placed;  /* those that have taken a step since lines were last lost */
	struct rdt_list dirty;   /* whose rows are out of date */
	struct rdt_list doubted; /* with a finding to take back at the next line */
	struct rdt_list timers[RDT_MAX_STATES]; /* by the state whose limit applies */
};

/* A finding that may yet be taken back. */
struct rdt_life_fault {
	struct rdt_fields *fields; /* of its event; NULL if there is no finding */
	int64_t time_us;           /* of the step, or at which the limit ran out */
	bool doubted;
};

struct rdt_life {
	struct rdt_list by_age, in_placed, in_dirty, in_doubted, in_timer;
	int64_t id;
	struct rdt_str key, key_json;
	struct rdt_place first, last;
	int64_t steps, illegal_steps, times_stuck;
	uint64_t states;
	bool from_start, ended;
	/* The step into the present state. Both are NULL before the first. */
	struct rdt_line *entered;
	struct rdt_fields *fields;
	int64_t due_us;
	struct rdt_life_fault stuck, illegal;
	uint64_t stuck_at_line; /* the scope's count of lines, if it was found stuck while idle */
};

#define RDT_LIFE(link, member) RDT_OWNER(link, struct rdt_life, member)

/* steps.c */

/* Applies the event to the lives that it concerns. */
void rdt_lives_take(struct rdt_lives *lives, const struct rdt_machine_event *step,
                    const struct rdt_event *event);
void rdt_life_mark_dirty(struct rdt_lives *lives, struct rdt_life *life);
void rdt_life_store(struct rdt_lives *lives, struct rdt_life *life);
/* Stores it, and follows it no further. */
void rdt_life_drop(struct rdt_lives *lives, struct rdt_life *life);
/* Its state is no longer known. */
void rdt_life_lose_track(struct rdt_lives *lives, struct rdt_life *life);

/* faults.c */

/* Such as "IDLE" or "IDLE or DONE", in `out`. NULL if the set says nothing. */
const char *rdt_states_text(struct rdt_buf *out, const struct rdt_state_machine *machine,
                            uint64_t states);
/* The state with the longest limit, or -1 if one of them has none. */
int rdt_states_limit(const struct rdt_state_machine *machine, uint64_t states);
void rdt_life_report_illegal(struct rdt_lives *lives, struct rdt_life *life,
                             const struct rdt_machine_event *step, const struct rdt_event *event);
void rdt_life_report_stuck(struct rdt_lives *lives, struct rdt_life *life);
/* A stuck life takes a step on this line. */
void rdt_life_report_moved(struct rdt_lives *lives, struct rdt_life *life,
                           const struct rdt_line *line, bool failed);
void rdt_life_withdraw(struct rdt_lives *lives, struct rdt_life *life, struct rdt_life_fault *fault,
                       const struct rdt_line *line);
void rdt_life_forget_fault(struct rdt_life_fault *fault);

#endif
