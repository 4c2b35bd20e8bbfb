/*
 * In: the events of patterns that have a `register` role.
 * Out: rows of the `registers` and `register_fields` views, and events that sum up each dump.
 * Uses: rules, db, core, util.
 */
#ifndef RDT_TRACK_REGS_DUMP_H
#define RDT_TRACK_REGS_DUMP_H

#include "rules/knowledge/register_map.h"
#include "track/evidence.h"
#include "track/trackers.h"

#define RDT_DUMP_EVENT "registers.dump"
#define RDT_DUMP_QUEUE_EVENT "registers.queue"
#define RDT_MAX_DUMP_VALUES 8192

enum rdt_register_action {
	RDT_REGISTER_OPEN,
	RDT_REGISTER_VALUE,
	RDT_REGISTER_REMARK,
	RDT_REGISTER_SECTION,
	RDT_REGISTER_CLOSE,
	RDT_REGISTER_VARIANT,
	RDT_REGISTER_ROW,
	RDT_REGISTER_REPEAT,
	RDT_REGISTER_COMMAND,
};

enum rdt_radix {
	RDT_HEX,
	RDT_OCTAL,
	RDT_DECIMAL,
	RDT_RADIX_COUNT,
};

/* How a printed word lies in memory. */
enum rdt_byte_order {
	RDT_ORDER_UNKNOWN, /* taken as little-endian */
	RDT_AS_PRINTED,
	RDT_LITTLE_ENDIAN,
};

/* What a message does to the tracker: the `register` key of an event. */
struct rdt_register_role {
	enum rdt_register_action action;
	struct rdt_names dumps;             /* the kinds of dump that the message is part of */
	const struct rdt_register_map *map; /* may be NULL */
	const char *access;
	bool opens;      /* it starts a dump of the first kind if none of them is open */
	bool skip;       /* the section's values are not this hardware's */
	bool resets;     /* the queue was reset, so its earlier values no longer count */
	bool takes_rows; /* the rows after this opener are its dump */

	/* For rows and commands. */
	const char *tool;
	RDT_VEC(enum rdt_radix) radixes; /* that its addresses may have, the likeliest first */
	enum rdt_byte_order order;
	bool order_varies, octal_words;
};

/* The hook `load_role`. */
const void *rdt_register_role_load(struct rdt_heap *heap, const void *maps,
                                   const struct rdt_node *node);

/* The hook `only_introduces`: a row says nothing until it is known what it is of. */
bool rdt_register_role_is_of_rows(const void *role);

/* One value, read from a register or written to it. */
struct rdt_reading {
	const struct rdt_line *line;
	const char *access;
	struct rdt_value name; /* as printed */
	int64_t address;       /* may be RDT_UNKNOWN */
	int64_t value;
	struct rdt_register_hit hit; /* in a dump, only once it has ended */
	bool unanswered;             /* the bus made the value up */
};

struct rdt_dump {
	struct rdt_heap *heap; /* holds the dump and all that it points to */
	int64_t id;
	const char *kind;
	const struct rdt_register_map *map; /* may be NULL */
	struct rdt_fields fields;           /* from its lines that hold no value */
	RDT_VEC(const struct rdt_line *) remarks;
	RDT_VEC(struct rdt_reading) readings;
	int64_t instance; /* its base if the map has several, and otherwise 0 */
	bool ends_in_repeats;
};

/* Marks the readings that the device did not answer, and adds fields that say so. */
void rdt_dump_find_no_answer(struct rdt_dump *dump, const struct rdt_code_tables *codes);

/* The values of aliased registers and counters in one program run. The maps bound their number. */
struct rdt_register_memory {
	struct rdt_heap *parent;
	struct rdt_map values; /* its heap is made when first needed */
};

struct rdt_remembered {
	int64_t latest; /* from any access */
	int64_t dumped; /* from the last dump */
	bool was_dumped;
};

/* `dump` may be NULL. */
void rdt_register_remember(struct rdt_register_memory *memory, const struct rdt_reading *reading,
                           const struct rdt_dump *dump);
/* NULL when this run has not shown the register. */
const struct rdt_remembered *rdt_register_recall(const struct rdt_register_memory *memory,
                                                 const struct rdt_register *reg, int64_t queue,
                                                 int64_t instance);
void rdt_register_forget_queue(struct rdt_register_memory *memory, struct rdt_register_hit hit);
void rdt_register_forget_all(struct rdt_register_memory *memory);

/* Writes rows of the `registers` and `register_fields` views. */
struct rdt_register_store;

struct rdt_register_store *rdt_register_store_new(const struct rdt_tracker_context *context);
/* `map` and `dump` may be NULL. */
void rdt_register_store_put(struct rdt_register_store *store, const struct rdt_scope *scope,
                            const struct rdt_register_map *map, const struct rdt_dump *dump,
                            const struct rdt_reading *reading);

/* Emits the derived events of a dump that has ended. It reorders the readings. */
void rdt_dump_emit(struct rdt_dump *dump, const struct rdt_register_memory *memory,
                   struct rdt_scope *scope, const struct rdt_tracker_context *context);

#endif
