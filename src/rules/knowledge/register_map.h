/* Register maps: what the `registers` section of the rule files says. See
 * docs/reference/registers.md. */
#ifndef RDT_RULES_KNOWLEDGE_REGISTER_MAP_H
#define RDT_RULES_KNOWLEDGE_REGISTER_MAP_H

#include "util/map.h"
#include "util/tree.h"
#include "util/value.h"

/* The short names under which a register or field goes into derived events. NULL if it has none. */
struct rdt_register_alias {
	const char *now, *previous, *earlier;
};

struct rdt_register_field {
	const char *name; /* in full, as the driver prints it */
	unsigned msb, lsb;
	const char *about; /* may be NULL */
	const char *means; /* what is wrong when it is not zero; NULL unless it shows a fault */
	struct rdt_names detail; /* registers that tell more about the same fault */
	struct rdt_register_alias alias;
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
};

#define RDT_REGISTER_SECTION_KEY "registers"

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
struct rdt_register_hit rdt_register_at(const struct rdt_register_map *map, int64_t address);
/* Takes the short name or the printed one. */
struct rdt_register_hit rdt_register_named(const struct rdt_register_map *map, struct rdt_str name);
/* In this set alone. NULL when it lacks the address. */
const struct rdt_register *rdt_register_set_at(const struct rdt_register_set *set, int64_t address);

static inline int64_t rdt_register_field_value(const struct rdt_register_field *field,
                                               int64_t value)
{
	return (int64_t)(((uint64_t)value << (63 - field->msb)) >> (63 - field->msb + field->lsb));
}

#endif
