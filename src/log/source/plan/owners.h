/* Finds the inputs that are no machine of their own, such as a job's output beside a dmesg. */
#ifndef RDT_LOG_SOURCE_PLAN_OWNERS_H
#define RDT_LOG_SOURCE_PLAN_OWNERS_H

#include "log/source/input.h"

struct rdt_plan_entry {
	struct rdt_input input;
	/* With no last slash. For a log with a usual name, such as dmesg, it is the machine's. */
	struct rdt_str folder;
	size_t given;                       /* its place in the list */
	size_t machine;                     /* the place of the first input of its machine */
	const struct rdt_plan_entry *owner; /* the log whose machine it goes with, if any */
};

struct rdt_plan_entries {
	struct rdt_plan_entry *at;
	size_t count, room;
};

/* Empty if its folder stands for its machine, as it does for dmesg and messages. */
struct rdt_str rdt_plan_own_name(const struct rdt_plan_entry *entry);
/* Sets `owner` or `is_hostless` for each such input. An owner has neither. */
void rdt_plan_find_owners(struct rdt_heap *heap, struct rdt_plan_entries *entries);

#endif
