/* Writes readings to the model. A register that shows the same value again is decoded once. */
#include "track/regs/dump.h"
#include "util/map.h"

/* Past this the cache starts afresh, which costs only repeated rows. */
#define MAX_CACHED_DECODINGS 65536

struct rdt_register_store {
	struct rdt_heap *heap;
	struct rdt_table *readings, *values, *fields;
	struct rdt_map decodings, value_ids; /* to their ids, each on a heap of its own */
	struct rdt_buf key;
	int64_t last_value, last_decoding;
};

struct rdt_register_store *rdt_register_store_new(const struct rdt_tracker_context *context)
{
	struct rdt_register_store *store = RDT_NEW(context->heap, struct rdt_register_store);

	store->heap = store->key.heap = context->heap;
	store->readings = rdt_model_table(context->model, "t_registers");
	store->values = rdt_model_table(context->model, "t_register_forms");
	store->fields = rdt_model_table(context->model, "t_register_fields");
	return store;
}

static int64_t remember(struct rdt_heap *heap, struct rdt_map *cache, size_t limit,
                        struct rdt_str key, int64_t id)
{
	rdt_map_make_room(cache, heap, limit);
	*RDT_MAP_ENTRY(cache, key, int64_t) = id;
	return id;
}

static int64_t decoding_of(struct rdt_register_store *store, const struct rdt_register *reg,
                           int64_t value)
{
	if (!reg || !reg->fields.count)
		return RDT_UNKNOWN;

	const uint64_t key[] = { (uintptr_t)reg, (uint64_t)value };
	const int64_t *known = rdt_map_get(&store->decodings, RDT_BYTES(key));

	if (known)
		return *known;
	int64_t id = remember(store->heap, &store->decodings, MAX_CACHED_DECODINGS, RDT_BYTES(key),
	                      ++store->last_decoding);

	rdt_vec_each(field, &reg->fields)
		RDT_PUT(store->fields, rdt_int(id), rdt_text_or_null(field->name),
		        rdt_int(field->msb), rdt_int(field->lsb),
		        rdt_int(rdt_register_field_value(field, value)));
	return id;
}

/* Readings that agree in register, access and value share one row for those. */
static int64_t value_id_of(struct rdt_register_store *store, const struct rdt_register_map *map,
                           const struct rdt_reading *reading, int64_t queue)
{
	const struct rdt_register *reg = reading->hit.reg;
	struct rdt_value name = reg ? rdt_text_or_null(reg->printed) : reading->name;
	const uint64_t numbers[] = {
		(uintptr_t)map,           (uintptr_t)reg,  (uint64_t)reading->address,
		(uint64_t)reading->value, (uint64_t)queue, name.type
	};

	store->key.len = 0;
	rdt_buf_add(&store->key, RDT_BYTES(numbers));
	rdt_buf_puts(&store->key, reading->access);
	rdt_buf_putc(&store->key, '\0');
	if (!reg)
		rdt_value_print(&store->key, name);
	const int64_t *known = rdt_map_get(&store->value_ids, rdt_buf_str(&store->key));

	if (known)
		return *known;
	int64_t decoding =
		reading->unanswered ? RDT_UNKNOWN : decoding_of(store, reg, reading->value);
	int64_t id = remember(store->heap, &store->value_ids, RDT_KEPT_REGISTER_VALUES,
	                      rdt_buf_str(&store->key), ++store->last_value);

	RDT_PUT(store->values, rdt_int(id), rdt_text_or_null(map ? map->name : NULL),
	        rdt_text_or_null(reading->access), name, rdt_int_or_null(reading->address),
	        rdt_int(reading->value), rdt_int_or_null(queue), rdt_int_or_null(decoding));
	return id;
}

void rdt_register_store_put(struct rdt_register_store *store, const struct rdt_scope *scope,
                            const struct rdt_register_map *map, const struct rdt_dump *dump,
                            const struct rdt_reading *reading)
{
	const struct rdt_place *at = &reading->line->at;
	int64_t queue = reading->hit.queue;

	if (dump && queue == RDT_UNKNOWN)
		queue = rdt_value_int(rdt_fields_get(&dump->fields, "queue"));

	int64_t value_id = value_id_of(store, map, reading, queue);

	RDT_PUT(store->readings, rdt_int((int64_t)at->line), rdt_int_or_null(at->time_us),
	        dump ? rdt_int(dump->id) : RDT_NO_VALUE, rdt_int(value_id), rdt_int(scope->id),
	        rdt_int(at->source), RDT_NO_VALUE);
}
