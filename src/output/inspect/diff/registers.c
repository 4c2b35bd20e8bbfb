/* Finds the registers that take other values in BAD than in GOOD. */
#include "db/read/registers.h"
#include "output/inspect/diff/diff.h"
#include "rules/knowledge/register_map.h"

#include <inttypes.h>

#define MAX_REGISTERS 65536
/* One that takes more values in a run is a counter, though no map says so. */
#define MAX_VALUES 8

struct reading {
	int64_t value;
	struct rdt_diff_place at;
};

struct readings {
	struct reading *at;
	size_t count, room;
};

/* One register of one queue, with what it held in each run. */
struct history {
	const char *name;
	int64_t address, queue;
	struct rdt_register_hit hit;
	bool varies;
	struct readings of[RDT_RUN_COUNT]; /* the first of each value */
};

struct histories {
	struct rdt_diff *diff;
	struct rdt_map by_key;
	RDT_VEC(struct history *) all;
	bool cut;
};

static const struct reading *reading_of(const struct readings *readings, int64_t value)
{
	rdt_vec_each(reading, readings)
		if (reading->value == value)
			return reading;
	return NULL;
}

static struct history *new_history(struct rdt_heap *heap, const struct rdt_register_map *map,
                                   const struct rdt_register_row *row)
{
	struct history *history = RDT_NEW(heap, struct history);

	history->address = row->address;
	history->queue = row->queue;
	history->name = row->name;
	history->hit = history->address == RDT_UNKNOWN
	                       ? rdt_register_named(map, rdt_str_of(history->name))
	                       : rdt_register_at(map, history->address);
	if (history->hit.reg)
		history->name = history->hit.reg->name;
	for (; map; map = map->parent)
		rdt_vec_each(glob, &map->varies)
			history->varies |= rdt_glob(*glob, rdt_str_of(history->name));
	return history;
}

/* NULL once there are too many. */
static struct history *history_of(struct histories *histories, const struct rdt_register_row *row,
                                  struct rdt_buf *key)
{
	struct rdt_heap *heap = histories->diff->heap;
	const struct rdt_register_map *map = rdt_register_map_named(
		rdt_ruleset_register_maps(histories->diff->rules), rdt_str_of(row->map));

	key->len = 0;
	rdt_buf_printf(key, "%s %" PRId64 " %" PRId64 " ", map ? map->root->name : "", row->address,
	               row->queue);
	if (row->address == RDT_UNKNOWN)
		rdt_buf_puts(key, row->name);
	struct history *history = rdt_map_get(&histories->by_key, rdt_buf_str(key));

	if (history)
		return history;
	histories->cut = histories->all.count == MAX_REGISTERS;
	if (histories->cut)
		return NULL;
	history = new_history(heap, map, row);
	rdt_map_put(&histories->by_key, rdt_buf_str(key), history);
	rdt_vec_push(heap, &histories->all, history);
	return history;
}

static int64_t without_counters(const struct rdt_register *reg, int64_t value)
{
	uint64_t rest = (uint64_t)value;

	rdt_vec_each(counter, &reg->counters)
		rest &= ~((uint64_t)rdt_register_field_value(counter, -1) << counter->lsb);
	return (int64_t)rest;
}

static void load(struct histories *histories, enum rdt_run run)
{
	struct rdt_heap *heap = histories->diff->heap;
	const struct rdt_register_row *row =
		rdt_read_registers(heap, histories->diff->runs[run].model);
	struct rdt_buf key = { .heap = heap };

	while (rdt_cursor_next(row)) {
		if (rdt_same_text(row->access, RDT_UNANSWERED))
			continue;
		struct history *history = history_of(histories, row, &key);
		struct reading reading = { row->value, RDT_DIFF_PLACE(row->at) };

		if (history && history->hit.reg)
			reading.value = without_counters(history->hit.reg, reading.value);
		if (history && !history->varies && history->of[run].count <= MAX_VALUES &&
		    !reading_of(&history->of[run], reading.value))
			rdt_vec_push(heap, &history->of[run], reading);
	}
}

/* The first of `these` whose value `those` lack, or NULL. */
static const struct reading *first_not_in(const struct readings *these,
                                          const struct readings *those)
{
	rdt_vec_each(reading, these)
		if (!reading_of(those, reading->value))
			return reading;
	return NULL;
}

static const char *value_text(struct rdt_heap *heap, const struct rdt_register_field *field,
                              uint64_t value)
{
	const struct rdt_register_state *state = rdt_register_state(field, (int64_t)value);

	return state ? state->name : rdt_format(heap, "0x%" PRIx64, value);
}

static struct rdt_names changed_fields(struct rdt_heap *heap, const struct rdt_register *reg,
                                       int64_t good, int64_t bad)
{
	struct rdt_names changes = { 0 };

	rdt_vec_each(field, &reg->fields) {
		uint64_t was = (uint64_t)rdt_register_field_value(field, good),
			 is = (uint64_t)rdt_register_field_value(field, bad);
		struct rdt_str name = rdt_str_of(field->name);

		(void)rdt_str_take(&name, reg->prefix);
		if (was != is)
			rdt_names_printf(heap, &changes, "%s %s -> %s%s", name.ptr,
			                 value_text(heap, field, was), value_text(heap, field, is),
			                 field->unconfirmed ? " (unconfirmed)" : "");
	}
	return changes;
}

static void compare(struct rdt_diff *diff, const struct history *history)
{
	const struct readings *good = &history->of[RDT_GOOD], *bad = &history->of[RDT_BAD];
	const struct reading *was = first_not_in(good, bad), *is = first_not_in(bad, good);

	if (!good->count || !bad->count || (!was && !is))
		return;
	was = was ? was : &good->at[good->count - 1];
	is = is ? is : &bad->at[bad->count - 1];
	struct rdt_diff_register change = {
		.name = history->name,
		.queue_key = history->hit.bank ? history->hit.bank->key : "queue",
		.address = history->address,
		.queue = history->queue,
		.at = is->at,
	};

	for (int run = 0; run < RDT_RUN_COUNT; run++)
		rdt_vec_each(reading, &history->of[run])
			rdt_vec_push(diff->heap, &change.values[run],
			             rdt_hex_text(diff->heap, reading->value));
	if (history->hit.reg)
		change.fields = changed_fields(diff->heap, history->hit.reg, was->value, is->value);
	rdt_vec_push(diff->heap, &diff->registers, change);
}

void rdt_diff_registers(struct rdt_diff *diff)
{
	struct histories histories = { .diff = diff, .by_key.heap = diff->heap };
	size_t busy = 0;

	/* BAD comes first, so that its variant of a map names the fields. */
	load(&histories, RDT_BAD);
	load(&histories, RDT_GOOD);
	rdt_vec_each(history, &histories.all) {
		if ((*history)->of[RDT_GOOD].count > MAX_VALUES ||
		    (*history)->of[RDT_BAD].count > MAX_VALUES)
			busy++;
		else
			compare(diff, *history);
	}
	if (busy)
		rdt_diff_note(diff,
		              "Registers with more than %d values in a run are not "
		              "compared; there are %zu.",
		              MAX_VALUES, busy);
	if (histories.cut)
		rdt_diff_note(diff, "Only the first %d registers are compared.", MAX_REGISTERS);
}
