/* The connections of one run, each under a key that holds in any run. */
#ifndef RDT_OUTPUT_INSPECT_DIFF_LIVES_H
#define RDT_OUTPUT_INSPECT_DIFF_LIVES_H

#include "db/read/connections.h"
#include "output/inspect/diff/diff.h"

struct rdt_life_step {
	const char *text;
	struct rdt_diff_place at;
};

/* One end of a connection, or of an attempt at one. */
struct rdt_life {
	const struct rdt_endpoint_row *row;
	const char *transport, *label, *side; /* never NULL */
	struct rdt_diff_place disconnected;   /* its event 10, unless that carried an error */
	bool missed;                          /* its disconnect was reported missing */
	const struct rdt_life *peer;
	const char *group; /* the transport, the side, and the controller's place in their order */
	const char *key; /* with the queue, and which of its lives; NULL for a paired passive end */
	RDT_VEC(struct rdt_life_step) steps;
};

struct rdt_lives {
	struct rdt_life *at;
	size_t count;
	struct rdt_map by_key;
	struct rdt_map sides; /* to the first life of each "TRANSPORT SIDE" */
	bool cut;             /* there were more than RDT_MAX_LIVES */
};

#define RDT_MAX_LIVES 100000

struct rdt_lives rdt_lives_load(struct rdt_heap *heap, struct rdt_model *model);
/* The first end that the run has on the same side of the same transport as `like`, or NULL. */
const struct rdt_life *rdt_lives_first(const struct rdt_lives *lives, const struct rdt_life *like);

#endif
