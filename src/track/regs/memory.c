/* Keeps values from one dump or access to the next, so that rules can see what has changed. */
#include "track/regs/dump.h"
#include "util/map.h"

struct key {
	uint64_t reg;
	int64_t queue, instance;
};

void rdt_register_remember(struct rdt_register_memory *memory, const struct rdt_reading *reading,
                           const struct rdt_dump *dump)
{
	if (!reading->hit.reg || reading->unanswered ||
	    !(reading->hit.reg->aliased || reading->hit.reg->counters.count))
		return;
	if (!memory->values.heap)
		memory->values.heap = rdt_heap_child(memory->parent);

	struct key key = { (uintptr_t)reading->hit.reg, reading->hit.queue,
		           dump ? dump->instance : 0 };
	struct rdt_remembered *known =
		RDT_MAP_ENTRY(&memory->values, RDT_BYTES(key), struct rdt_remembered);

	known->latest = reading->value;
	if (dump) {
		known->dumped = reading->value;
		known->was_dumped = true;
	}
}

const struct rdt_remembered *rdt_register_recall(const struct rdt_register_memory *memory,
                                                 const struct rdt_register *reg, int64_t queue,
                                                 int64_t instance)
{
	struct key key = { (uintptr_t)reg, queue, instance };

	return rdt_map_get(&memory->values, RDT_BYTES(key));
}

void rdt_register_forget_queue(struct rdt_register_memory *memory, struct rdt_register_hit hit)
{
	if (!hit.bank)
		return;
	rdt_vec_each(reg, &hit.bank->registers.aliased) {
		struct key key = { (uintptr_t)*reg, hit.queue, 0 };

		rdt_free(rdt_map_remove(&memory->values, RDT_BYTES(key)));
	}
}

void rdt_register_forget_all(struct rdt_register_memory *memory)
{
	rdt_heap_free(memory->values.heap);
	memory->values = (struct rdt_map){ 0 };
}
