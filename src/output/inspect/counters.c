#include "output/inspect/counters.h"

#include "output/writer/wording.h"

#include <inttypes.h>

static const char *name_of(struct rdt_heap *heap, const struct rdt_register_map *map,
                           struct rdt_register_hit hit, const struct rdt_register_field *counter,
                           int64_t address)
{
	struct rdt_buf name = { .heap = heap };

	rdt_buf_puts(&name, counter->name);
	if (hit.bank && hit.queue != RDT_UNKNOWN)
		rdt_buf_printf(&name, " of %s %" PRId64, hit.bank->key, hit.queue);
	if (map->root->bases.count > 1 && address != RDT_UNKNOWN)
		rdt_buf_printf(&name, " at 0x%" PRIx64, (uint64_t)address);
	return rdt_buf_cstr(&name);
}

static void add_reading(struct rdt_counter_history *history, const struct rdt_register_row *row)
{
	int64_t value = rdt_register_field_value(history->counter, row->value);

	if (history->readings++) {
		struct rdt_counter_step step =
			rdt_counter_step(history->counter, history->last, value);

		history->rise += step.rise;
		history->wrapped |= step.wrapped;
		history->fell |= step.fell;
	} else {
		history->first = value;
	}
	history->total += (uint64_t)value;
	history->last = value;
	history->at = row->at;
}

struct rdt_counter_histories rdt_counters_read(struct rdt_heap *heap, struct rdt_model *model,
                                               const struct rdt_register_maps *maps)
{
	const struct rdt_register_row *row = rdt_read_registers(heap, model);
	struct rdt_counter_histories all = { 0 };
	struct rdt_map indices = { .heap = heap };

	while (rdt_cursor_next(row)) {
		const struct rdt_register_map *map =
			rdt_register_map_named(maps, rdt_str_of(row->map));
		struct rdt_register_hit hit =
			row->address == RDT_UNKNOWN ? rdt_register_named(map, rdt_str_of(row->name))
						    : rdt_register_at(map, row->address);

		if (!hit.reg || !rdt_same_text(row->access, "read"))
			continue;
		rdt_vec_each(counter, &hit.reg->counters) {
			const uint64_t key[] = { (uintptr_t)counter, (uintptr_t)row->at.host,
				                 (uint64_t)row->at.boot, (uint64_t)hit.queue,
				                 map->root->bases.count > 1 ? (uint64_t)row->address
				                                            : 0 };
			size_t index = rdt_map_number(&indices, RDT_BYTES(key));

			if (index >= all.count)
				rdt_vec_push(heap, &all,
				             (struct rdt_counter_history){
						     .counter = counter,
						     .map = map->root->name,
						     .name = name_of(heap, map, hit, counter,
				                                     row->address) });
			add_reading(&all.at[index], row);
		}
	}
	return all;
}

static int by_weight(const void *left, const void *right)
{
	const struct rdt_counter_history *a = left, *b = right;

	if (a->counter->counting.of != b->counter->counting.of)
		return RDT_ORDER(a->counter->counting.of, b->counter->counting.of);
	if (a->rise != b->rise)
		return RDT_ORDER(b->rise, a->rise);
	int order = strcmp(a->name, b->name);

	return order ? order
	             : RDT_ORDER(RDT_LINE_KEY(a->at.source, a->at.line),
	                         RDT_LINE_KEY(b->at.source, b->at.line));
}

void rdt_counters_keep_moved(struct rdt_counter_histories *histories)
{
	size_t kept = 0;

	rdt_vec_each(history, histories)
		if (history->rise || history->fell)
			histories->at[kept++] = *history;
	histories->count = kept;
	rdt_vec_sort(histories, by_weight);
}

const char *rdt_counter_history_text(struct rdt_heap *heap,
                                     const struct rdt_counter_history *history)
{
	const struct rdt_counter_step step = { history->rise, history->wrapped, history->fell };

	return rdt_format(
		heap, "%s %s", history->name,
		rdt_counter_step_text(heap, history->counter, step, history->first, history->last));
}
