/* Reads what tools showed of machines. db/read/cursor.h says how to step through it. */
#ifndef RDT_DB_READ_STATE_H
#define RDT_DB_READ_STATE_H

#include "db/read/cursor.h"

/* The members are columns of the views in docs/reference/state.md. */
struct rdt_port_row {
	struct rdt_row_place at;
	const char *dev, *pci, *firmware, *guid;
};

struct rdt_counter_row {
	struct rdt_row_place at;
	int64_t machine, port, value, rise, span_us;
	const char *object, *dev, *netdev, *pci, *remote, *part, *name, *class_name;
	bool stuck, reset;
};

struct rdt_object_row {
	struct rdt_row_place at;
	int64_t machine;
	const char *object;
	const char *fields; /* JSON: see db/json_columns.h */
};

/* Each gives them machine by machine, in the order of the input. */
const struct rdt_port_row *rdt_read_ports(struct rdt_heap *heap, struct rdt_model *model);
const struct rdt_counter_row *rdt_read_counters(struct rdt_heap *heap, struct rdt_model *model);
const struct rdt_object_row *rdt_read_objects(struct rdt_heap *heap, struct rdt_model *model);
/* The machines' own ports, and those elsewhere in the fabric. */
const struct rdt_object_row *rdt_read_port_objects(struct rdt_heap *heap, struct rdt_model *model);

/* An object by the id of its boot, which is known before the boots are stored. */
struct rdt_scoped_object_row {
	int64_t scope_id, machine;
	const char *fields;
};

const struct rdt_scoped_object_row *rdt_read_scoped_objects(struct rdt_heap *heap,
                                                            struct rdt_model *model);

struct rdt_object_total {
	const char *object;
	int64_t count;
};

const struct rdt_object_total *rdt_read_object_totals(struct rdt_heap *heap,
                                                      struct rdt_model *model);

struct rdt_counter_totals {
	int64_t counters, most_samples;
};

struct rdt_counter_totals rdt_read_counter_totals(struct rdt_heap *heap, struct rdt_model *model);
/* Spares a short analysis the making of the tables. */
bool rdt_model_may_have_objects(struct rdt_model *model);

#endif
