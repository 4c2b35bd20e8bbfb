/* Compares the last readings of each port, GID or other object, and of each counter. */
#include "db/read/state.h"
#include "db/json_columns.h"
#include "output/inspect/diff/diff.h"
#include "rules/knowledge/display.h"

#include <inttypes.h>

struct object {
	struct rdt_port_id id; /* its device is all of its keys, such as "mlx5_0/1" */
	const struct rdt_compared_object *kind;
	struct rdt_diff_readings readings;
};

/* What one run shows. */
struct side {
	RDT_VEC(struct object) objects;
	struct rdt_inventory_counters counters;
	struct rdt_map latest; /* struct object, by its key */
	struct rdt_map kinds;  /* a key for each kind of object that each machine has */
	const char *host;      /* of the first object */
	bool any, several_hosts;
};

struct comparison {
	struct rdt_diff *diff;
	struct side sides[RDT_RUN_COUNT];
	bool by_host; /* otherwise each run has one host, whose name plays no part */
};

static struct rdt_port_id id_of(const struct comparison *comparison, struct rdt_port_id id)
{
	id.host = comparison->by_host ? id.host : NULL;
	return id;
}

static struct rdt_str key_of(const struct comparison *comparison, struct rdt_port_id id,
                             const char *name)
{
	return rdt_str_of(rdt_format(comparison->diff->heap, "%s\n%" PRId64 "\n%s\n%" PRId64 "\n%s",
	                             rdt_str_of(id_of(comparison, id).host).ptr, id.machine,
	                             rdt_str_of(id.device).ptr, id.port, name));
}

static struct rdt_str kind_key(const struct comparison *comparison, const struct object *object)
{
	struct rdt_port_id machine = object->id;

	machine.device = NULL;
	return key_of(comparison, machine, object->kind->object);
}

static struct object object_of(struct rdt_heap *heap, const struct rdt_compared_object *kind,
                               const struct rdt_object_row *row)
{
	struct rdt_heap *scratch = rdt_heap_child(heap);
	struct rdt_fields all = { 0 }, kept = { 0 };
	struct rdt_buf name = { .heap = heap };

	(void)rdt_fields_from_json(scratch, &all, rdt_str_of(row->fields));
	rdt_vec_each(key, &kind->keys) {
		if (name.len && rdt_fields_find(&all, *key))
			rdt_buf_putc(&name, '/');
		rdt_value_print(&name, rdt_fields_get(&all, *key));
	}
	rdt_vec_each(reading, &kind->readings)
		rdt_fields_set(scratch, &kept, *reading, rdt_fields_get(&all, *reading));
	struct object object = { { row->at.host, rdt_buf_cstr(&name), row->machine, RDT_UNKNOWN },
		                 kind,
		                 { rdt_fields_clone(heap, &kept), RDT_DIFF_PLACE(row->at) } };

	rdt_heap_free(scratch);
	return object;
}

static void read_side(struct rdt_diff *diff, struct side *side, struct rdt_model *model)
{
	const struct rdt_display *display = rdt_ruleset_display(diff->rules);
	const struct rdt_object_row *row = rdt_read_objects(diff->heap, model);

	while (rdt_cursor_next(row)) {
		side->host = side->any ? side->host : row->at.host;
		side->several_hosts |= row->at.host != side->host;
		side->any = true;
		rdt_vec_each(kind, &display->compared)
			if (rdt_same_text(row->object, kind->object))
				rdt_vec_push(diff->heap, &side->objects,
				             object_of(diff->heap, kind, row));
	}
	side->counters = rdt_inventory_of_counters(diff->heap, model, diff->rules);
}

static void index_side(const struct comparison *comparison, struct side *side)
{
	side->latest.heap = side->kinds.heap = comparison->diff->heap;
	rdt_vec_each(object, &side->objects) {
		rdt_map_put(&side->latest, key_of(comparison, object->id, object->kind->object),
		            object);
		rdt_map_put(&side->kinds, kind_key(comparison, object), object);
	}
}

/* `other` is the same object in the other run, or NULL. */
static void add_change(const struct comparison *comparison, enum rdt_run run,
                       const struct object *object, const struct object *other)
{
	struct rdt_diff *diff = comparison->diff;
	struct rdt_diff_change change = { .id = id_of(comparison, object->id),
		                          .object = object->kind->object,
		                          .at = object->readings.at };

	change.in[run] = &object->readings;
	change.in[!run] = other ? &other->readings : NULL;
	rdt_vec_each(field, object->readings.fields) {
		const struct rdt_field *theirs =
			other ? rdt_fields_find(other->readings.fields, field->name) : NULL;

		if (!other || (theirs && !rdt_value_equal(field->value, theirs->value)))
			rdt_vec_push(diff->heap, &change.readings, field->name);
	}
	if (change.readings.count)
		rdt_vec_push(diff->heap, &diff->changes, change);
}

static void compare_objects(const struct comparison *comparison, enum rdt_run run)
{
	const struct side *own = &comparison->sides[run], *theirs = &comparison->sides[!run];

	rdt_vec_each(object, &own->objects) {
		struct rdt_str key = key_of(comparison, object->id, object->kind->object);
		const struct object *other = rdt_map_get(&theirs->latest, key);

		if (rdt_map_get(&own->latest, key) != object)
			continue;
		/* A run with no object of the kind just lacks the tool that lists them. */
		if (other ? run == RDT_BAD
		          : object->kind->may_vanish &&
		                    rdt_map_get(&theirs->kinds, kind_key(comparison, object)))
			add_change(comparison, run, object, other);
	}
}

/* Errors, then retries and whatever else has a class, then traffic; the greatest rise first. */
static int compare_rises(const void *left, const void *right)
{
	const struct rdt_diff_counter *a = left, *b = right;

	if (a->bad->is_error != b->bad->is_error)
		return a->bad->is_error ? -1 : 1;
	if (!a->bad->class_name != !b->bad->class_name)
		return a->bad->class_name ? -1 : 1;
	if (a->rise != b->rise)
		return RDT_ORDER(b->rise, a->rise);
	return RDT_ORDER(a->bad, b->bad);
}

static void compare_counters(const struct comparison *comparison)
{
	struct rdt_diff *diff = comparison->diff;
	struct rdt_map before = { .heap = diff->heap };
	size_t fell = 0, stuck = 0, unmatched = 0;

	rdt_vec_each(good, &comparison->sides[RDT_GOOD].counters)
		rdt_map_put(&before, key_of(comparison, good->id, good->name), good);
	rdt_vec_each(bad, &comparison->sides[RDT_BAD].counters) {
		const struct rdt_inventory_counter *good =
			rdt_map_get(&before, key_of(comparison, bad->id, bad->name));

		if (!good) {
			unmatched += bad->is_error && bad->value;
			continue;
		}
		fell += bad->value < good->value;
		stuck += bad->is_stuck && good->is_stuck;
		if (bad->value <= good->value)
			continue;
		rdt_vec_push(diff->heap, &diff->counters,
		             (struct rdt_diff_counter){ id_of(comparison, bad->id), bad,
		                                        bad->value - good->value });
		diff->risen_errors += bad->is_error;
	}
	rdt_vec_sort(&diff->counters, compare_rises);
	if (fell)
		rdt_diff_note(diff, "%s fell: there was a reset, or BAD was read before GOOD.",
		              rdt_count_text(diff->heap, fell, "counter"));
	if (stuck)
		rdt_diff_note(diff, "%s stood at the maximum in both runs, and could not rise.",
		              rdt_count_text(diff->heap, stuck, "counter"));
	if (unmatched)
		rdt_diff_note(diff, "BAD has %s above zero that GOOD does not show.",
		              rdt_count_text(diff->heap, unmatched, "error counter"));
}

/* Host names cannot tell, as they may come from folders such as before/ and after/. */
static bool are_two_machines(struct rdt_diff *diff)
{
	struct rdt_map guids = { .heap = diff->heap };
	const struct rdt_port_row *port = rdt_read_ports(diff->heap, diff->runs[RDT_GOOD].model);
	bool other = false, same = false;

	while (rdt_cursor_next(port))
		if (port->guid)
			rdt_map_put(&guids, rdt_str_of(port->guid), diff);
	port = rdt_read_ports(diff->heap, diff->runs[RDT_BAD].model);
	while (rdt_cursor_next(port)) {
		other |= port->guid && guids.count;
		same |= port->guid && rdt_map_get(&guids, rdt_str_of(port->guid));
	}
	return other && !same;
}

void rdt_diff_state(struct rdt_diff *diff)
{
	struct comparison comparison = { .diff = diff };
	struct side *good = &comparison.sides[RDT_GOOD], *bad = &comparison.sides[RDT_BAD];

	read_side(diff, good, diff->runs[RDT_GOOD].model);
	read_side(diff, bad, diff->runs[RDT_BAD].model);
	if (good->any != bad->any)
		rdt_diff_note(diff, "Only %s shows a machine's state, so that was not compared.",
		              rdt_run_names[good->any ? RDT_GOOD : RDT_BAD]);
	if (!good->any || !bad->any)
		return;
	comparison.by_host = good->several_hosts || bad->several_hosts;
	index_side(&comparison, good);
	index_side(&comparison, bad);
	compare_objects(&comparison, RDT_BAD);
	compare_objects(&comparison, RDT_GOOD);
	if (comparison.by_host || !bad->counters.count || !are_two_machines(diff))
		compare_counters(&comparison);
	else
		rdt_diff_note(diff,
		              "Counters were not compared: the ports' GUIDs show that GOOD and "
		              "BAD are two machines.");
}
