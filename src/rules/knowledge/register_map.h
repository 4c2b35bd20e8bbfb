/* What the `registers` sections of the rule files say. See docs/reference/registers.md. */
#ifndef RDT_RULES_KNOWLEDGE_REGISTER_MAP_H
#define RDT_RULES_KNOWLEDGE_REGISTER_MAP_H

#include "util/map.h"
#include "util/tree.h"
#include "util/value.h"

/* The short names under which a register or field goes into derived events. NULL if it has none. */
struct rdt_register_alias {
	const char *now, *previous, *earlier;
};

/* One value of a field. */
struct rdt_register_state {
	int64_t value;
	const char *name;
	const char *about, *means; /* as for a field */
};

/* In the order in which they are reported. */
enum rdt_counted {
	RDT_COUNTS_NOTHING,
	RDT_COUNTS_ERRORS,
	RDT_COUNTS_DROPS,
	RDT_COUNTS_TRAFFIC,
};

struct rdt_counting {
	enum rdt_counted of;
	bool wraps, clear_on_read;
};

struct rdt_register_field {
	const char *name; /* in full, as the driver prints it */
	unsigned msb, lsb;
	const char *about; /* may be NULL */
	const char *means; /* what is wrong when it is not zero; NULL unless it shows a fault */
	struct rdt_names detail; /* registers that tell more about the same fault */
	struct rdt_register_alias alias;
	RDT_VEC(struct rdt_register_state) states;
	/* Where events carry the name of its value. NULL without states. */
	struct rdt_register_alias state_alias;
	struct rdt_counting counting;
	const char *rise_name; /* of its rise in events; only among a register's counters */
	bool reserved, minor, unconfirmed;
};

struct rdt_register {
	const char *name;
	const char *printed; /* the name as logs have it */
	const char *prefix;  /* of its fields' names */
	int64_t address;     /* the offset in a bank; RDT_UNKNOWN for one known only by name */
	/* Fields or registers that must all be non-zero for this one to say anything. */
	struct rdt_names valid;
	struct rdt_register_alias alias;
	const char *about; /* may be NULL */
	unsigned width;    /* in bits */
	bool has_width;    /* the map states it */
	bool has_constant;
	int64_t constant;
	struct rdt_counting counting;
	/* Its fields that count, or one that stands for all of it. */
	RDT_VEC(struct rdt_register_field) counters;
	bool in_array;
	bool aliased;                              /* it or one of its fields has an alias */
	RDT_VEC(struct rdt_register_field) fields; /* the highest first */
};

struct rdt_register_set {
	struct rdt_map by_address, by_name;
	RDT_VEC(const struct rdt_register *) all; /* as loaded, with those that were replaced */
	RDT_VEC(const struct rdt_register *) aliased;
};

/* Registers that repeat for each queue. */
struct rdt_register_bank {
	const char *key; /* the field that holds the queue's number */
	int64_t base, stride, first, count;
	struct rdt_register_set registers;
};

struct rdt_register_map {
	const char *name;
	const char *about;                     /* may be NULL */
	const struct rdt_register_map *parent; /* the map that it extends, or NULL */
	const struct rdt_register_map *root;   /* the top of that chain: the block of hardware */
	struct rdt_register_set registers;
	RDT_VEC(struct rdt_register_bank *) banks;
	struct rdt_names varies; /* globs of the registers that differ from one run to the next */
	RDT_VEC(int64_t) bases;  /* the bus address of each instance */
	int64_t size;            /* in bytes, up to the end of its own last register */
	unsigned width;          /* of a register in bits, or 0 if it is not stated */
	bool big_endian;
	bool has_constant;
};

#define RDT_REGISTER_SECTION_KEY "registers"
/* The code table of the words that a bus gives for a read that failed. */
#define RDT_BUS_ERROR_CODES "bus-error"
/* The access of a reading that holds such a word, or all ones, in place of a value. */
#define RDT_UNANSWERED "unanswered"

/* The knowledge of the tracker that has that section. */
struct rdt_register_maps {
	RDT_VEC(struct rdt_register_map *) all;
};

struct rdt_register_hit {
	const struct rdt_register *reg;       /* NULL when the map lacks it */
	const struct rdt_register_bank *bank; /* NULL outside a bank */
	int64_t queue;                        /* RDT_UNKNOWN unless an address lies in a bank */
};

/* Adds a file's `registers` section to a struct rdt_register_maps. */
void rdt_register_maps_load(struct rdt_heap *heap, void *maps, const struct rdt_node *section);
/* The map that `name` names. Raises at that node if there is none. */
const struct rdt_register_map *rdt_register_maps_need(struct rdt_heap *heap,
                                                      const struct rdt_register_maps *maps,
                                                      const struct rdt_node *name);

/* NULL when there is no such map. */
const struct rdt_register_map *rdt_register_map_named(const struct rdt_register_maps *maps,
                                                      struct rdt_str name);
/* Whether `map` is `ancestor` or a variant of it. */
bool rdt_register_map_extends(const struct rdt_register_map *map,
                              const struct rdt_register_map *ancestor);
/* In bytes, with what it inherits. */
int64_t rdt_register_map_size(const struct rdt_register_map *map);
/* Takes an offset, or a bus address within one of the map's instances. */
struct rdt_register_hit rdt_register_at(const struct rdt_register_map *map, int64_t address);
struct rdt_register_hit rdt_register_at_offset(const struct rdt_register_map *map, int64_t address);
/* Takes the short name or the printed one. */
struct rdt_register_hit rdt_register_named(const struct rdt_register_map *map, struct rdt_str name);
/* In this set alone. NULL when it lacks the address. */
const struct rdt_register *rdt_register_set_at(const struct rdt_register_set *set, int64_t address);

static inline int64_t rdt_register_field_value(const struct rdt_register_field *field,
                                               int64_t value)
{
	return (int64_t)(((uint64_t)value << (63 - field->msb)) >> (63 - field->msb + field->lsb));
}

static inline int64_t rdt_register_ones(unsigned width)
{
	return (int64_t)(UINT64_MAX >> (64 - width));
}

/* These take the field's value. NULL if it has no name, or is no fault. */
const struct rdt_register_state *rdt_register_state(const struct rdt_register_field *field,
                                                    int64_t value);
const char *rdt_register_fault(const struct rdt_register_field *field, int64_t value);
bool rdt_register_has_faults(const struct rdt_register *reg);

struct rdt_counter_step {
	uint64_t rise;
	bool wrapped;
	bool fell; /* it was reset, so the rise is unknown and given as 0 */
};

/* What a counter counted between two of its values. */
struct rdt_counter_step rdt_counter_step(const struct rdt_register_field *counter, int64_t before,
                                         int64_t after);
/* Such as "rose by 3 (5 -> 8)". */
const char *rdt_counter_step_text(struct rdt_heap *heap, const struct rdt_register_field *counter,
                                  struct rdt_counter_step step, int64_t before, int64_t after);
/* NULL unless the register has a constant and the value is another. */
const char *rdt_register_mismatch(struct rdt_heap *heap, const struct rdt_register *reg,
                                  int64_t value);

#endif
