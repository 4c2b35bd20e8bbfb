#include "db/read/state.h"

#include "db/layout.h"
#include "db/write/batch.h"

#define RDT_ROW struct rdt_port_row
static const struct rdt_layout port_layout = RDT_CURSOR_LAYOUT(
	RDT_PLACE_MEMBER, RDT_COLUMN(dev), RDT_COLUMN(pci), RDT_COLUMN(firmware), RDT_COLUMN(guid));
#undef RDT_ROW

#define RDT_ROW struct rdt_counter_row
static const struct rdt_layout counter_layout = RDT_CURSOR_LAYOUT(
	RDT_PLACE_MEMBER, RDT_COLUMN(machine), RDT_COLUMN(port), RDT_WIDE_COLUMN(value),
	RDT_WIDE_COLUMN(rise), RDT_COLUMN(span_us), RDT_COLUMN(object), RDT_COLUMN(dev),
	RDT_COLUMN(netdev), RDT_COLUMN(pci), RDT_COLUMN(remote), RDT_COLUMN(part), RDT_COLUMN(name),
	RDT_COLUMN(stuck), RDT_COLUMN(reset), RDT_MEMBER("class", class_name));
#undef RDT_ROW

#define RDT_ROW struct rdt_object_row
static const struct rdt_layout object_layout = RDT_CURSOR_LAYOUT(
	RDT_PLACE_MEMBER, RDT_COLUMN(machine), RDT_COLUMN(object), RDT_COLUMN(fields));
#undef RDT_ROW

const struct rdt_port_row *rdt_read_ports(struct rdt_heap *heap, struct rdt_model *model)
{
	return rdt_cursor_open(heap, model, &port_layout, "ports ORDER BY id");
}

const struct rdt_counter_row *rdt_read_counters(struct rdt_heap *heap, struct rdt_model *model)
{
	return rdt_cursor_open(heap, model, &counter_layout, "counters ORDER BY id");
}

const struct rdt_object_row *rdt_read_objects(struct rdt_heap *heap, struct rdt_model *model)
{
	return rdt_cursor_open(heap, model, &object_layout, "objects ORDER BY id");
}

const struct rdt_object_row *rdt_read_port_objects(struct rdt_heap *heap, struct rdt_model *model)
{
	return rdt_cursor_open(heap, model, &object_layout,
	                       "objects WHERE object IN ('port', 'remote') ORDER BY id");
}

bool rdt_model_may_have_objects(struct rdt_model *model)
{
	return model->stage != RDT_STAGE_EMPTY || rdt_model_table(model, "t_objects")->queued.len;
}

#define RDT_ROW struct rdt_scoped_object_row
static const struct rdt_layout scoped_layout =
	RDT_CURSOR_LAYOUT(RDT_COLUMN(scope_id), RDT_COLUMN(machine), RDT_COLUMN(fields));
#undef RDT_ROW

const struct rdt_scoped_object_row *rdt_read_scoped_objects(struct rdt_heap *heap,
                                                            struct rdt_model *model)
{
	return rdt_cursor_open(heap, model, &scoped_layout, "t_objects ORDER BY id");
}

#define RDT_ROW struct rdt_object_total
static const struct rdt_layout total_layout =
	RDT_CURSOR_LAYOUT(RDT_MEMBER("kind", object), RDT_MEMBER("count(*)", count));
#undef RDT_ROW

const struct rdt_object_total *rdt_read_object_totals(struct rdt_heap *heap,
                                                      struct rdt_model *model)
{
	return rdt_cursor_open(heap, model, &total_layout, "t_objects GROUP BY kind ORDER BY kind");
}

#define RDT_ROW struct rdt_counter_totals
static const struct rdt_layout totals_layout = RDT_CURSOR_LAYOUT(
	RDT_MEMBER("count(*)", counters), RDT_MEMBER("max(samples)", most_samples));
#undef RDT_ROW

struct rdt_counter_totals rdt_read_counter_totals(struct rdt_heap *heap, struct rdt_model *model)
{
	const struct rdt_counter_totals *row =
		rdt_cursor_open(heap, model, &totals_layout, "t_counters");
	struct rdt_counter_totals totals = { 0 };

	while (rdt_cursor_next(row))
		totals = *row;
	return totals;
}
