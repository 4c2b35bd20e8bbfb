/* Reads each end's steps from the model, and names the end by its place in the run's order. */
#include "output/inspect/diff/lives.h"

#include <inttypes.h>

#define EVENT_DISCONNECTED 10
/* Whether it is logged depends on when the id is destroyed. */
#define EVENT_TIMEWAIT_EXIT 15
#define MAX_STEPS 16

struct loader {
	struct rdt_heap *heap;
	struct rdt_model *model;
	struct rdt_lives lives;
	struct rdt_map by_id, counters;
	struct rdt_map deaf_hosts;  /* the controllers whose active side missed its disconnects */
	struct rdt_map controllers; /* a name on one side of one boot: struct controller */
};

/* The lives of one name. */
struct controller {
	RDT_VEC(struct rdt_diff_place) starts;
	size_t begun;
	int64_t order; /* of the latest life that has an end; 0 before the first */
};

#define CONTROLLER_KEY(name) "json_array(transport, side, host, boot, " name ")"

static struct rdt_life *life_by_id(const struct loader *loader, int64_t id)
{
	return rdt_map_get(&loader->by_id, (struct rdt_str){ (const char *)&id, sizeof(id) });
}

static int64_t count_up(struct loader *loader, const char *key)
{
	int64_t *counter = rdt_map_get(&loader->counters, rdt_str_of(key));

	if (!counter) {
		counter = RDT_NEW(loader->heap, int64_t);
		rdt_map_put(&loader->counters, rdt_str_of(key), counter);
	}
	return ++*counter;
}

static struct controller *controller_named(struct loader *loader, struct rdt_str key)
{
	struct controller *controller = rdt_map_get(&loader->controllers, key);

	if (!controller) {
		controller = RDT_NEW(loader->heap, struct controller);
		rdt_map_put(&loader->controllers, key, controller);
	}
	return controller;
}

static void load_controllers(struct loader *loader)
{
	struct rdt_query *query = rdt_query_scan(
		loader->heap, loader->model,
		"SELECT " CONTROLLER_KEY("name") ", source_id, line FROM controllers WHERE side = "
						 "'active' ORDER BY id");

	for (size_t rows = 0; rows < RDT_MAX_LIVES && rdt_query_next(query); rows++) {
		struct controller *controller =
			controller_named(loader, rdt_query_value(query, 0).text);

		rdt_vec_push(loader->heap, &controller->starts, rdt_diff_place(query, 1));
	}
	rdt_query_close(query);
}

/* A host's controller lives through reconnects. A target makes a new one for each queue 0. */
static bool begins_controller(struct controller *controller, const struct rdt_life *life)
{
	bool begins = !controller->order || (!life->active && life->qid == 0);

	for (; controller->begun < controller->starts.count &&
	       rdt_diff_place_order(controller->starts.at[controller->begun], life->at) <= 0;
	     controller->begun++)
		begins = true;
	return begins;
}

static void name_life(struct loader *loader, struct rdt_life *life, struct rdt_str controller_key)
{
	struct rdt_heap *heap = loader->heap;
	const char *side = rdt_format(heap, "%s %s", life->transport, life->side);
	int64_t order = 0;

	if (!rdt_map_get(&loader->lives.sides, rdt_str_of(side)))
		rdt_map_put(&loader->lives.sides, rdt_str_of(side), life);
	if (!life->active && life->peer_id != RDT_UNKNOWN)
		return;
	if (life->controller) {
		struct controller *controller = controller_named(loader, controller_key);

		if (begins_controller(controller, life))
			controller->order = count_up(loader, side);
		order = controller->order;
	}
	life->group = rdt_format(heap, "%s %" PRId64, side, order);
	const char *queue = rdt_format(heap, "%s %" PRId64, life->group, life->qid);

	life->key = rdt_format(heap, "%s %" PRId64, queue, count_up(loader, queue));
	rdt_map_put(&loader->lives.by_key, rdt_str_of(life->key), life);
	rdt_free(queue);
	rdt_free(side);
}

static struct rdt_life *read_life(struct rdt_heap *heap, struct rdt_query *query)
{
	struct rdt_life *life = RDT_NEW(heap, struct rdt_life);

	life->transport = rdt_strdup(heap, rdt_query_value(query, 2).text);
	life->label = rdt_strdup(heap, rdt_query_value(query, 3).text);
	life->active = rdt_str_is(rdt_query_value(query, 4).text, "active");
	life->side = life->active ? "active" : "passive";
	life->controller = rdt_diff_text(heap, query, 5);
	life->state = rdt_strdup(heap, rdt_query_value(query, 6).text);
	life->phase = rdt_diff_text(heap, query, 7);
	life->qid = rdt_diff_int(query, 8);
	life->connect_us = rdt_diff_int(query, 9);
	life->peer_id = rdt_diff_int(query, 10);
	life->at = rdt_diff_place(query, 11);
	life->closed = (struct rdt_diff_place){ life->at.source, rdt_diff_int(query, 13) };
	if (life->closed.line == RDT_UNKNOWN)
		life->closed.source = 0;
	return life;
}

static void load_ends(struct loader *loader)
{
	struct rdt_query *query = rdt_query_scan(
		loader->heap, loader->model,
		rdt_format(
			loader->heap,
			"SELECT id, " CONTROLLER_KEY(
				"controller") ", transport, coalesce(transport_label, transport), "
					      "side,"
					      " nullif(controller, ''), state, phase, qid, "
					      "connect_us, peer_id, source_id, line, closed_line "
					      "FROM endpoints ORDER BY id LIMIT %d",
			RDT_MAX_LIVES + 1));

	while (rdt_query_next(query)) {
		loader->lives.cut = loader->lives.all.count == RDT_MAX_LIVES;
		if (loader->lives.cut)
			break;
		struct rdt_life *life = read_life(loader->heap, query);
		int64_t id = rdt_diff_int(query, 0);

		rdt_vec_push(loader->heap, &loader->lives.all, life);
		rdt_map_put(&loader->by_id, (struct rdt_str){ (const char *)&id, sizeof(id) },
		            life);
		name_life(loader, life, rdt_query_value(query, 1).text);
	}
	rdt_query_close(query);
	rdt_vec_each(life, &loader->lives.all)
		(*life)->peer = life_by_id(loader, (*life)->peer_id);
}

static void add_event(struct rdt_heap *heap, struct rdt_life *life, struct rdt_query *query)
{
	int64_t event = rdt_diff_int(query, 1), status = rdt_query_value(query, 3).number;
	struct rdt_str name = rdt_query_value(query, 2).text;
	struct rdt_life_step step = { .at = rdt_diff_place(query, 4) };

	if (event == EVENT_DISCONNECTED && !status) {
		life->disconnected = step.at;
		return;
	}
	if (event == EVENT_TIMEWAIT_EXIT || life->steps.count == MAX_STEPS)
		return;
	step.text = status ? rdt_format(heap, "%.*s (%" PRId64 "), status %" PRId64,
	                                RDT_STR_ARG(name), event, status)
	                   : rdt_format(heap, "%.*s (%" PRId64 ")", RDT_STR_ARG(name), event);
	if (!life->steps.count ||
	    strcmp(life->steps.at[life->steps.count - 1].text, step.text) != 0)
		rdt_vec_push(heap, &life->steps, step);
}

static void load_events(struct loader *loader)
{
	struct rdt_query *query =
		rdt_query_scan(loader->heap, loader->model,
	                       "SELECT endpoint_id, event, coalesce(name, 'event'), status, "
	                       "source_id, line FROM cm_events");

	while (rdt_query_next(query)) {
		struct rdt_life *life = life_by_id(loader, rdt_diff_int(query, 0));

		if (life)
			add_event(loader->heap, life, query);
	}
	rdt_query_close(query);
}

/* One event stands for a single end, or for many of one controller. */
static void load_misses(struct loader *loader)
{
	struct rdt_query *query = rdt_query_scan(
		loader->heap, loader->model,
		"SELECT json_extract(fields, '$.endpoint'), json_extract(fields, '$.ctrl'),"
		" json_extract(fields, '$.side') FROM events WHERE name = 'cm.unpaired'");

	while (rdt_query_next(query)) {
		struct rdt_life *life = life_by_id(loader, rdt_diff_int(query, 0));

		if (life)
			life->missed = true;
		else if (rdt_str_is(rdt_query_value(query, 2).text, "active"))
			rdt_map_put(&loader->deaf_hosts, rdt_query_value(query, 1).text, loader);
	}
	rdt_query_close(query);
}

static bool is_closed(const struct rdt_life *life)
{
	return !strcmp(life->state, "closed") || !strcmp(life->state, "closing");
}

/* If neither end logged event 10, the active one began it, unless that was reported otherwise. */
static bool began_the_close(const struct loader *loader, const struct rdt_life *life)
{
	const struct rdt_life *peer = life->peer;

	if (life->missed)
		return false;
	if (!peer || peer->missed || !is_closed(peer))
		return true;
	if (rdt_map_get(&loader->deaf_hosts, rdt_str_of((life->active ? life : peer)->controller)))
		return !life->active;
	return life->active || peer->disconnected.source;
}

/* The starter of a disconnect may or may not log its event 10, so both count as the same step. */
static void add_ending(const struct loader *loader, struct rdt_life *life)
{
	struct rdt_heap *heap = loader->heap;
	struct rdt_life_step step = { "disconnected", life->disconnected.source ? life->disconnected
		                                                                : life->closed };

	if (!strcmp(life->state, "failed"))
		step.text = "the attempt failed";
	else if (!life->disconnected.source && !is_closed(life))
		return;
	else if (!life->disconnected.source && !began_the_close(loader, life))
		step.text = "ended with no disconnect event (10)";
	rdt_vec_push(heap, &life->steps, step);
	if (life->phase && !strcmp(life->state, "closing"))
		rdt_vec_push(heap, &life->steps,
		             (struct rdt_life_step){
				     rdt_format(heap, "stopped at '%s'", life->phase), step.at });
}

struct rdt_lives rdt_lives_load(struct rdt_heap *heap, struct rdt_model *model)
{
	struct loader loader = { .heap = heap,
		                 .model = model,
		                 .lives.by_key.heap = heap,
		                 .lives.sides.heap = heap,
		                 .by_id.heap = heap,
		                 .counters.heap = heap,
		                 .deaf_hosts.heap = heap,
		                 .controllers.heap = heap };

	load_controllers(&loader);
	load_ends(&loader);
	if (!loader.lives.all.count)
		return loader.lives;
	load_events(&loader);
	load_misses(&loader);
	rdt_vec_each(life, &loader.lives.all)
		add_ending(&loader, *life);
	return loader.lives;
}

const struct rdt_life *rdt_lives_first(const struct rdt_lives *lives, const struct rdt_life *like)
{
	char *side = rdt_format(lives->sides.heap, "%s %s", like->transport, like->side);
	const struct rdt_life *first = rdt_map_get(&lives->sides, rdt_str_of(side));

	rdt_free(side);
	return first;
}
