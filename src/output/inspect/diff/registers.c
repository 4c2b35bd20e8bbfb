/* Finds the registers that take other values in BAD than in GOOD. */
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

struct setting {
	const char *name;
	int64_t address, queue;
	struct rdt_register_hit hit;
	bool varies;
	struct readings of[RDT_RUN_COUNT]; /* the first of each value */
};

struct settings {
	struct rdt_diff *diff;
	struct rdt_map by_key;
	RDT_VEC(struct setting *) all;
	bool cut;
};

static const struct reading *reading_of(const struct readings *readings, int64_t value)
{
	rdt_vec_each(reading, readings)
		if (reading->value == value)
			return reading;
	return NULL;
}

static struct setting *new_setting(struct rdt_heap *heap, const struct rdt_register_map *map,
                                   struct rdt_query *query)
{
	struct setting *setting = RDT_NEW(heap, struct setting);

	setting->address = rdt_diff_int(query, 2);
	setting->queue = rdt_diff_int(query, 3);
	setting->name = rdt_diff_text(heap, query, 1);
	setting->hit = setting->address == RDT_UNKNOWN
	                       ? rdt_register_named(map, rdt_str_of(setting->name))
	                       : rdt_register_at(map, setting->address);
	if (setting->hit.reg)
		setting->name = setting->hit.reg->name;
	for (; map; map = map->parent)
		rdt_vec_each(glob, &map->varies)
			setting->varies |= rdt_glob(*glob, rdt_str_of(setting->name));
	return setting;
}

/* NULL once there are too many. */
static struct setting *setting_of(struct settings *settings, struct rdt_query *query,
                                  struct rdt_buf *key)
{
	struct rdt_heap *heap = settings->diff->heap;
	const struct rdt_register_map *map = rdt_register_map_named(
		rdt_ruleset_register_maps(settings->diff->rules), rdt_query_value(query, 0).text);
	int64_t address = rdt_diff_int(query, 2);

	key->len = 0;
	rdt_buf_printf(key, "%s %" PRId64 " %" PRId64 " ", map ? map->root->name : "", address,
	               rdt_diff_int(query, 3));
	if (address == RDT_UNKNOWN)
		rdt_buf_add(key, rdt_query_value(query, 1).text);
	struct setting *setting = rdt_map_get(&settings->by_key, rdt_buf_str(key));

	if (setting)
		return setting;
	settings->cut = settings->all.count == MAX_REGISTERS;
	if (settings->cut)
		return NULL;
	setting = new_setting(heap, map, query);
	rdt_map_put(&settings->by_key, rdt_buf_str(key), setting);
	rdt_vec_push(heap, &settings->all, setting);
	return setting;
}

static void load(struct settings *settings, enum rdt_run run)
{
	struct rdt_heap *heap = settings->diff->heap;
	struct rdt_query *query = rdt_query_scan(heap, settings->diff->runs[run].model,
	                                         "SELECT map, name, address, queue, value, "
	                                         "source_id, line FROM registers ORDER BY id");
	struct rdt_buf key = { .heap = heap };

	while (rdt_query_next(query)) {
		struct setting *setting = setting_of(settings, query, &key);
		struct reading reading = { rdt_query_value(query, 4).number,
			                   rdt_diff_place(query, 5) };

		if (setting && !setting->varies && setting->of[run].count <= MAX_VALUES &&
		    !reading_of(&setting->of[run], reading.value))
			rdt_vec_push(heap, &setting->of[run], reading);
	}
	rdt_query_close(query);
}

/* The first of `these` whose value `those` lack, or NULL. */
static const struct reading *first_odd(const struct readings *these, const struct readings *those)
{
	rdt_vec_each(reading, these)
		if (!reading_of(those, reading->value))
			return reading;
	return NULL;
}

static struct rdt_names changed_fields(struct rdt_heap *heap, const struct rdt_register *reg,
                                       int64_t good, int64_t bad)
{
	struct rdt_names changes = { 0 };

	rdt_vec_each(field, &reg->fields) {
		uint64_t was = (uint64_t)rdt_register_field_value(field, good),
			 is = (uint64_t)rdt_register_field_value(field, bad);
		size_t prefix = rdt_str_starts(rdt_str_of(field->name), reg->prefix)
		                        ? strlen(reg->prefix)
		                        : 0;

		if (was != is)
			rdt_vec_push(heap, &changes,
			             rdt_format(heap, "%s 0x%" PRIx64 " -> 0x%" PRIx64 "%s",
			                        field->name + prefix, was, is,
			                        field->unconfirmed ? " (unconfirmed)" : ""));
	}
	return changes;
}

static void compare(struct rdt_diff *diff, const struct setting *setting)
{
	const struct readings *good = &setting->of[RDT_GOOD], *bad = &setting->of[RDT_BAD];
	const struct reading *was = first_odd(good, bad), *is = first_odd(bad, good);

	if (!good->count || !bad->count || (!was && !is))
		return;
	was = was ? was : &good->at[good->count - 1];
	is = is ? is : &bad->at[bad->count - 1];
	struct rdt_diff_register change = {
		.name = setting->name,
		.queue_key = setting->hit.bank ? setting->hit.bank->key : "queue",
		.address = setting->address,
		.queue = setting->queue,
		.at = is->at,
	};

	for (int run = 0; run < RDT_RUN_COUNT; run++)
		rdt_vec_each(reading, &setting->of[run])
			rdt_vec_push(
				diff->heap, &change.values[run],
				rdt_format(diff->heap, "0x%" PRIx64, (uint64_t)reading->value));
	if (setting->hit.reg)
		change.fields = changed_fields(diff->heap, setting->hit.reg, was->value, is->value);
	rdt_vec_push(diff->heap, &diff->registers, change);
}

void rdt_diff_registers(struct rdt_diff *diff)
{
	struct settings settings = { .diff = diff, .by_key.heap = diff->heap };
	size_t busy = 0;

	/* BAD comes first, so that its variant of a map names the fields. */
	load(&settings, RDT_BAD);
	load(&settings, RDT_GOOD);
	rdt_vec_each(setting, &settings.all) {
		if ((*setting)->of[RDT_GOOD].count > MAX_VALUES ||
		    (*setting)->of[RDT_BAD].count > MAX_VALUES)
			busy++;
		else
			compare(diff, *setting);
	}
	if (busy)
		rdt_vec_push(diff->heap, &diff->notes,
		             rdt_format(diff->heap,
		                        "Registers with more than %d values in a run are not "
		                        "compared; there are %zu.",
		                        MAX_VALUES, busy));
	if (settings.cut)
		rdt_vec_push(diff->heap, &diff->notes,
		             rdt_format(diff->heap, "Only the first %d registers are compared.",
		                        MAX_REGISTERS));
}
