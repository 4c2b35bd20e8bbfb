/* Reads each end's steps from the model, and names the end by its place in the run's order. */
#include "output/inspect/diff/lives.h"

#include "db/json_columns.h"
#include "db/read/results.h"

#include <inttypes.h>

#define EVENT_DISCONNECTED 10
/* Not a step: whether it is logged depends on when the id is destroyed. */
#define EVENT_TIMEWAIT_EXIT 15
#define MAX_STEPS 16

struct loader {
	struct rdt_heap *heap;
	struct rdt_model *model;
	struct rdt_lives lives;
	struct rdt_endpoint_rows rows; /* of the lives, in the same order */
	struct rdt_map counters;
	struct rdt_map hosts_that_missed; /* their disconnects, by controller */
	struct rdt_map controllers;       /* a name on one side of one boot: struct controller */
};

/* The controllers that have had one name. */
struct controller {
	RDT_VEC(struct rdt_diff_place) starts;
	size_t begun;
	int64_t order; /* of the latest that has a connection; 0 before the first */
};

static struct rdt_life *life_by_id(const struct loader *loader, int64_t id)
{
	const struct rdt_endpoint_row *row = rdt_find_endpoint_row(&loader->rows, id);

	return row ? &loader->lives.at[row - loader->rows.at] : NULL;
}

static int64_t count_up(struct loader *loader, const char *key)
{
	int64_t *counter = rdt_map_entry(&loader->counters, rdt_str_of(key), sizeof(*counter));

	return ++*counter;
}

static struct controller *controller_named(struct loader *loader, const char *transport,
                                           bool active, struct rdt_row_place at, const char *name)
{
	char *key =
		rdt_format(loader->heap, "%s\n%d\n%s\n%" PRId64 "\n%s", rdt_str_of(transport).ptr,
	                   active, rdt_str_of(at.host).ptr, at.boot, name);
	struct controller *controller =
		rdt_map_entry(&loader->controllers, rdt_str_of(key), sizeof(*controller));

	rdt_free(key);
	return controller;
}

static void load_controllers(struct loader *loader)
{
	const struct rdt_controller_row *row = rdt_read_controllers(loader->heap, loader->model);

	for (size_t count = 0; count < RDT_MAX_LIVES && rdt_cursor_next(row);
	     count += row->active) {
		if (!row->active || !row->name)
			continue;
		struct controller *controller =
			controller_named(loader, row->transport, true, row->at, row->name);

		rdt_vec_push(loader->heap, &controller->starts, RDT_DIFF_PLACE(row->at));
	}
	rdt_cursor_close(row);
}

/* A host's controller lives through reconnects. A target makes a new one for each queue 0. */
static bool begins_controller(struct controller *controller, const struct rdt_life *life)
{
	bool begins = !controller->order || (!life->row->active && life->row->qid == 0);

	for (; controller->begun < controller->starts.count &&
	       rdt_diff_place_order(controller->starts.at[controller->begun],
	                            RDT_DIFF_PLACE(life->row->at)) <= 0;
	     controller->begun++)
		begins = true;
	return begins;
}

static void name_life(struct loader *loader, struct rdt_life *life)
{
	struct rdt_heap *heap = loader->heap;
	const struct rdt_endpoint_row *row = life->row;
	const char *side = rdt_format(heap, "%s %s", life->transport, life->side);
	int64_t order = 0;

	if (!rdt_map_get(&loader->lives.sides, rdt_str_of(side)))
		rdt_map_put(&loader->lives.sides, rdt_str_of(side), life);
	if (!row->active && row->peer_id != RDT_UNKNOWN)
		return;
	if (row->controller && *row->controller) {
		struct controller *controller = controller_named(
			loader, row->transport, row->active, row->at, row->controller);

		if (begins_controller(controller, life))
			controller->order = count_up(loader, side);
		order = controller->order;
	}
	life->group = rdt_format(heap, "%s %" PRId64, side, order);
	const char *queue = rdt_format(heap, "%s %" PRId64, life->group, life->row->qid);

	life->key = rdt_format(heap, "%s %" PRId64, queue, count_up(loader, queue));
	rdt_map_put(&loader->lives.by_key, rdt_str_of(life->key), life);
	rdt_free(queue);
	rdt_free(side);
}

static void load_ends(struct loader *loader)
{
	struct rdt_lives *lives = &loader->lives;

	loader->rows = rdt_read_endpoints(loader->heap, loader->model, RDT_MAX_LIVES + 1);
	lives->cut = loader->rows.count > RDT_MAX_LIVES;
	loader->rows.count -= lives->cut;
	lives->at = rdt_alloc(loader->heap, (loader->rows.count + 1) * sizeof(*lives->at));
	rdt_vec_each(row, &loader->rows) {
		struct rdt_life *life = &lives->at[lives->count++];

		life->row = row;
		life->transport = rdt_str_of(row->transport).ptr;
		life->label = row->transport_label ? row->transport_label : life->transport;
		life->side = row->active ? "active" : "passive";
		life->peer = life_by_id(loader, row->peer_id);
		name_life(loader, life);
	}
}

static void add_event(struct rdt_heap *heap, struct rdt_life *life,
                      const struct rdt_cm_event_row *row)
{
	int64_t event = row->event, status = row->status == RDT_UNKNOWN ? 0 : row->status;
	const char *name = row->name ? row->name : "event";
	struct rdt_life_step step = { .at = RDT_DIFF_PLACE(*row) };

	if (event == EVENT_DISCONNECTED && !status) {
		life->disconnected = step.at;
		return;
	}
	if (event == EVENT_TIMEWAIT_EXIT || life->steps.count == MAX_STEPS)
		return;
	step.text =
		status ? rdt_format(heap, "%s (%" PRId64 "), status %" PRId64, name, event, status)
		       : rdt_format(heap, "%s (%" PRId64 ")", name, event);
	if (!life->steps.count ||
	    strcmp(life->steps.at[life->steps.count - 1].text, step.text) != 0)
		rdt_vec_push(heap, &life->steps, step);
}

static void load_events(struct loader *loader)
{
	const struct rdt_cm_event_row *row = rdt_read_cm_events(loader->heap, loader->model);

	while (rdt_cursor_next(row)) {
		struct rdt_life *life = life_by_id(loader, row->endpoint_id);

		if (life)
			add_event(loader->heap, life, row);
	}
}

/* One event stands for a single end, or for many of one controller. */
static void load_misses(struct loader *loader)
{
	const char *name = "cm.unpaired";
	struct rdt_query *events =
		rdt_events_open(loader->heap, loader->model, &(struct rdt_names){ &name, 1, 1 },
	                        RDT_EVENTS_AS_WRITTEN);

	for (struct rdt_event_row event; rdt_events_next(events, &event);) {
		struct rdt_heap *scratch = rdt_heap_child(loader->heap);
		struct rdt_fields fields = { 0 };

		(void)rdt_fields_from_json(scratch, &fields, event.fields);
		struct rdt_life *life =
			life_by_id(loader, rdt_value_int(rdt_fields_get(&fields, "endpoint")));

		if (life)
			life->missed = true;
		else if (rdt_str_is(rdt_fields_get(&fields, "side").text, "active"))
			rdt_map_put(&loader->hosts_that_missed,
			            rdt_fields_get(&fields, "ctrl").text, loader);
		rdt_heap_free(scratch);
	}
}

static bool is_closed(const struct rdt_life *life)
{
	return life->row->closed || life->row->closing;
}

/* If neither end logged event 10, the active one began it, unless that was reported otherwise. */
static bool began_the_close(const struct loader *loader, const struct rdt_life *life)
{
	const struct rdt_life *peer = life->peer;

	if (life->missed)
		return false;
	if (!peer || peer->missed || !is_closed(peer))
		return true;
	if (rdt_map_get(&loader->hosts_that_missed,
	                rdt_str_of((life->row->active ? life : peer)->row->controller)))
		return !life->row->active;
	return life->row->active || peer->disconnected.source;
}

/* The starter of a disconnect may or may not log its event 10, so both count as the same step. */
static void add_ending(const struct loader *loader, struct rdt_life *life)
{
	struct rdt_heap *heap = loader->heap;
	struct rdt_life_step step = { "disconnected", life->disconnected };

	if (!step.at.source && life->row->closed_line != RDT_UNKNOWN)
		step.at = (struct rdt_diff_place){ life->row->at.source, life->row->closed_line };
	if (life->row->failed)
		step.text = "the attempt failed";
	else if (!life->disconnected.source && !is_closed(life))
		return;
	else if (!life->disconnected.source && !began_the_close(loader, life))
		step.text = "ended with no disconnect event (10)";
	rdt_vec_push(heap, &life->steps, step);
	if (life->row->phase && life->row->closing)
		rdt_vec_push(
			heap, &life->steps,
			(struct rdt_life_step){
				rdt_format(heap, "stopped at '%s'", life->row->phase), step.at });
}

struct rdt_lives rdt_lives_load(struct rdt_heap *heap, struct rdt_model *model)
{
	struct loader loader = { .heap = heap,
		                 .model = model,
		                 .lives.by_key.heap = heap,
		                 .lives.sides.heap = heap,
		                 .counters.heap = heap,
		                 .hosts_that_missed.heap = heap,
		                 .controllers.heap = heap };

	load_controllers(&loader);
	load_ends(&loader);
	if (!loader.lives.count)
		return loader.lives;
	load_events(&loader);
	load_misses(&loader);
	rdt_vec_each(life, &loader.lives)
		add_ending(&loader, life);
	return loader.lives;
}

const struct rdt_life *rdt_lives_first(const struct rdt_lives *lives, const struct rdt_life *like)
{
	char *side = rdt_format(lives->sides.heap, "%s %s", like->transport, like->side);
	const struct rdt_life *first = rdt_map_get(&lives->sides, rdt_str_of(side));

	rdt_free(side);
	return first;
}
