/*
 * In: the models of a run that worked and of one that did not, and the records of both logs.
 * Out: what differs, as text or JSON. See docs/reference/diff.md.
 * Uses: output/redact, output/report, output/writer, triage, rules, db, core, util.
 */
#ifndef RDT_OUTPUT_INSPECT_DIFF_DIFF_H
#define RDT_OUTPUT_INSPECT_DIFF_DIFF_H

#include "db/model.h"
#include "output/inspect/counters.h"
#include "output/redact/redact.h"
#include "output/writer/wording.h"
#include "rules/ruleset.h"
#include "triage/inventory/inventory.h"

#include <stdio.h>

enum rdt_run {
	RDT_GOOD,
	RDT_BAD,
	RDT_RUN_COUNT,
};

/* A line of one of the runs. */
struct rdt_diff_place {
	int64_t source; /* from 1; anything else is nowhere */
	int64_t line;
};

struct rdt_diff_run {
	const char *path;
	struct rdt_model *model;
	bool saved, has_findings;
	bool unknown;             /* nothing in it was understood, or some of it was not read */
	struct rdt_names sources; /* their paths */
};

/* The findings of one run that share a fingerprint, under the first of the worst. */
struct rdt_diff_fault {
	const struct rdt_finding *finding;
	int64_t count;
	/* For a fault of BAD that GOOD has too. Otherwise the count is 0. */
	int64_t good_count;
	enum rdt_severity good_severity;
	struct rdt_names new_subjects;
};

struct rdt_diff_faults {
	struct rdt_diff_fault *at;
	size_t count, room;
};

/* Connections of one controller. */
struct rdt_diff_queues {
	const char *transport, *label, *side;
	const char *controller; /* may be NULL */
	RDT_VEC(int64_t) qids;  /* those that are known, once each */
	int64_t connections;
	struct rdt_diff_place at[RDT_RUN_COUNT]; /* of the first */
};

struct rdt_diff_departure {
	struct rdt_diff_queues queues;
	int64_t step;                    /* from 1; 0 if one run lacks the connections */
	const char *after;               /* the last step that they share, or NULL */
	const char *next[RDT_RUN_COUNT]; /* NULL if the run shows no more */
};

struct rdt_diff_timing {
	struct rdt_diff_queues queues;
	int64_t connect_us[RDT_RUN_COUNT]; /* the median */
};

struct rdt_diff_register {
	const char *name;
	const char *queue_key;
	int64_t address, queue;                 /* may be RDT_UNKNOWN */
	struct rdt_names values[RDT_RUN_COUNT]; /* in hex, in the order of their first lines */
	struct rdt_names fields;                /* each as "NAME 0x1 -> 0x2" */
	struct rdt_diff_place at;               /* in BAD */
};

struct rdt_diff_readings {
	const struct rdt_fields *fields;
	struct rdt_diff_place at;
};

/* A port, GID or other object of a machine that changed, came or went. */
struct rdt_diff_change {
	struct rdt_port_id id; /* its device is all of the object's keys, such as "mlx5_0/1" */
	const char *object;
	const struct rdt_diff_readings *in[RDT_RUN_COUNT]; /* NULL if the run lacks it */
	struct rdt_diff_place at;                          /* in BAD, unless only GOOD has it */
	struct rdt_names readings; /* that differ; or all, if one run lacks it */
};

struct rdt_diff_counter {
	struct rdt_port_id id;
	const struct rdt_inventory_counter *bad;
	int64_t rise;
};

struct rdt_diff_message {
	const char *shape;
	int64_t count;
	struct rdt_diff_place at;
	struct rdt_str first; /* the message itself; kept only for a redactor */
};

struct rdt_diff {
	struct rdt_heap *heap;
	const struct rdt_ruleset *rules;
	struct rdt_redactor *redactor; /* may be NULL */
	struct rdt_diff_run runs[RDT_RUN_COUNT];
	struct rdt_diff_faults fresh, worse, gone; /* the worst first */
	RDT_VEC(struct rdt_diff_departure) departures;
	RDT_VEC(struct rdt_diff_timing) timings;
	RDT_VEC(struct rdt_diff_register) registers;
	RDT_VEC(struct rdt_diff_change) changes;
	RDT_VEC(struct rdt_diff_counter) counters; /* that rose, the errors first */
	size_t risen_errors;
	struct rdt_counter_histories moved; /* among the registers, from GOOD's value to BAD's */
	size_t risen_register_errors;
	RDT_VEC(struct rdt_diff_message) messages;
	struct rdt_names notes;
};

/* diff.c */

extern const char *const rdt_run_names[RDT_RUN_COUNT];

/* Needs the heap, the rules and each run's path and model. With a saved run it compares events. */
void rdt_diff_compare(struct rdt_diff *diff);
/* How many new faults are warnings or worse. */
size_t rdt_diff_new_faults(const struct rdt_diff *diff);
/* NULL for nowhere. */
const char *rdt_diff_source(const struct rdt_diff *diff, enum rdt_run run,
                            struct rdt_diff_place at);

/* For the parts. */
#define rdt_diff_note(diff, ...) rdt_names_printf((diff)->heap, &(diff)->notes, __VA_ARGS__)
#define RDT_DIFF_PLACE(at) ((struct rdt_diff_place){ (at).source, (int64_t)(at).line })
int rdt_diff_place_order(struct rdt_diff_place a, struct rdt_diff_place b);

void rdt_diff_findings(struct rdt_diff *diff);
void rdt_diff_connections(struct rdt_diff *diff);
void rdt_diff_registers(struct rdt_diff *diff);
void rdt_diff_register_counters(struct rdt_diff *diff);
void rdt_diff_state(struct rdt_diff *diff);
void rdt_diff_events(struct rdt_diff *diff);

/* counters.c */

/* One that is cleared on read has risen only if BAD counted more than GOOD. */
bool rdt_diff_is_risen_error(const struct rdt_counter_history *moved);

/* messages.c */

struct rdt_shapes;

/* The observer for both hooks, which adds to diff->messages. GOOD must be read first. */
struct rdt_shapes *rdt_shapes_new(struct rdt_diff *diff);
void rdt_shapes_observe_good(void *observer, const struct rdt_record *record);
void rdt_shapes_observe_bad(void *observer, const struct rdt_record *record);

/* shape.c */

/* Replaces the contents of `shape` with the message, less what changes from run to run. */
void rdt_shape_of(struct rdt_buf *shape, struct rdt_str message);

/* text.c and json.c */

/* One line. */
const char *rdt_diff_answer(const struct rdt_diff *diff);
void rdt_diff_print_text(const struct rdt_diff *diff, FILE *out);
void rdt_diff_print_json(const struct rdt_diff *diff, FILE *out);

#endif
