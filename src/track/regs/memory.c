/* Keeps values from one dump or access to the next, so that rules can see what has changed. */
#include "track/regs/dump.h"

struct key {
	uint64_t reg;
	int64_t queue;
};

void rdt_register_remember(struct rdt_register_memory *memory, const struct rdt_reading *reading,
                           bool in_dump)
{
	if (!reading->hit.reg || !reading->hit.reg->aliased)
		return;
	if (!memory->values.heap)
		memory->values.heap = rdt_heap_child(memory->parent);

	struct key key = { (uintptr_t)reading->hit.reg, reading->hit.queue };
	struct rdt_remembered *known = rdt_map_get(&memory->values, RDT_BYTES(key));

	if (!known) {
		known = RDT_NEW(memory->values.heap, struct rdt_remembered);
		rdt_map_put(&memory->values, RDT_BYTES(key), known);
	}
	known->latest = reading->value;
	if (in_dump) {
		known->dumped = reading->value;
		known->was_dumped = true;
	}
}

const struct rdt_remembered *rdt_register_recall(const struct rdt_register_memory *memory,
                                                 const struct rdt_register *reg, int64_t queue)
{
	struct key key = { (uintptr_t)reg, queue };

	return rdt_map_get(&memory->values, RDT_BYTES(key));
}

void rdt_register_forget_queue(struct rdt_register_memory *memory, struct rdt_register_hit hit)
{
	if (!hit.bank)
		return;
	rdt_vec_each(reg, &hit.bank->registers.aliased) {
		struct key key = { (uintptr_t)*reg, hit.queue };

		rdt_free(rdt_map_remove(&memory->values, RDT_BYTES(key)));
	}
}

void rdt_register_forget_all(struct rdt_register_memory *memory)
{
	rdt_heap_free(memory->values.heap);
	memory->values = (struct rdt_map){ 0 };
}
