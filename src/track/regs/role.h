/* What a message does to the register tracker: the `register` key of an event. */
#ifndef RDT_TRACK_REGS_ROLE_H
#define RDT_TRACK_REGS_ROLE_H

#include "rules/knowledge/register_map.h"

enum rdt_register_action {
	RDT_REGISTER_OPEN,
	RDT_REGISTER_VALUE,
	RDT_REGISTER_REMARK,
	RDT_REGISTER_SECTION,
	RDT_REGISTER_CLOSE,
	RDT_REGISTER_VARIANT,
};

struct rdt_register_role {
	enum rdt_register_action action;
	struct rdt_names dumps;             /* the kinds of dump that the message is part of */
	const struct rdt_register_map *map; /* may be NULL */
	const char *access;
	bool opens;  /* it starts a dump of the first kind if none of them is open */
	bool skip;   /* the section's values are not this hardware's */
	bool resets; /* the queue was reset, so its earlier values no longer count */
};

/* The hook `load_role`. */
const void *rdt_register_role_load(struct rdt_heap *heap, const void *maps,
                                   const struct rdt_node *node);

#endif
