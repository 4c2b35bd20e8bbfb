#include "rules/knowledge/register_map.h"

#include <inttypes.h>

static const struct rdt_register_hit miss = { NULL, NULL, RDT_UNKNOWN };

const struct rdt_register_map *rdt_register_map_named(const struct rdt_register_maps *maps,
                                                      struct rdt_str name)
{
	rdt_vec_each(map, &maps->all)
		if (rdt_str_is(name, (*map)->name))
			return *map;
	return NULL;
}

bool rdt_register_map_extends(const struct rdt_register_map *map,
                              const struct rdt_register_map *ancestor)
{
	while (map && map != ancestor)
		map = map->parent;
	return map != NULL;
}

const struct rdt_register *rdt_register_set_at(const struct rdt_register_set *set, int64_t address)
{
	return rdt_map_get(&set->by_address, RDT_BYTES(address));
}

static struct rdt_register_hit in_bank(const struct rdt_register_bank *bank, int64_t address)
{
	if (address < bank->base)
		return miss;

	int64_t index = (address - bank->base) / bank->stride;
	int64_t offset = (address - bank->base) % bank->stride;

	if (index >= bank->count)
		return miss;
	return (struct rdt_register_hit){ rdt_register_set_at(&bank->registers, offset), bank,
		                          bank->first + index };
}

int64_t rdt_register_map_size(const struct rdt_register_map *map)
{
	int64_t size = 0;

	for (; map; map = map->parent)
		size = RDT_MAX(size, map->size);
	return size;
}

static int64_t offset_of(const struct rdt_register_map *map, int64_t address)
{
	for (const struct rdt_register_map *owner = map; owner; owner = owner->parent)
		rdt_vec_each(base, &owner->bases)
			if (address >= *base && address - *base < rdt_register_map_size(map))
				return address - *base;
	return address;
}

struct rdt_register_hit rdt_register_at(const struct rdt_register_map *map, int64_t address)
{
	return rdt_register_at_offset(map, offset_of(map, address));
}

struct rdt_register_hit rdt_register_at_offset(const struct rdt_register_map *map, int64_t address)
{
	for (; map; map = map->parent) {
		const struct rdt_register *reg = rdt_register_set_at(&map->registers, address);

		if (reg)
			return (struct rdt_register_hit){ reg, NULL, RDT_UNKNOWN };
		rdt_vec_each(bank, &map->banks) {
			struct rdt_register_hit hit = in_bank(*bank, address);

			if (hit.bank)
				return hit;
		}
	}
	return miss;
}

struct rdt_register_hit rdt_register_named(const struct rdt_register_map *map, struct rdt_str name)
{
	for (; map; map = map->parent) {
		const struct rdt_register *reg = rdt_map_get(&map->registers.by_name, name);

		if (reg)
			return (struct rdt_register_hit){ reg, NULL, RDT_UNKNOWN };
		rdt_vec_each(bank, &map->banks) {
			reg = rdt_map_get(&(*bank)->registers.by_name, name);
			if (reg)
				return (struct rdt_register_hit){ reg, *bank, RDT_UNKNOWN };
		}
	}
	return miss;
}

const struct rdt_register_state *rdt_register_state(const struct rdt_register_field *field,
                                                    int64_t value)
{
	rdt_vec_each(state, &field->states)
		if (state->value == value)
			return state;
	return NULL;
}

const char *rdt_register_fault(const struct rdt_register_field *field, int64_t value)
{
	const struct rdt_register_state *state = rdt_register_state(field, value);

	if (state && state->means)
		return state->means;
	return value ? field->means : NULL;
}

bool rdt_register_has_faults(const struct rdt_register *reg)
{
	rdt_vec_each(field, &reg->fields) {
		if (field->means)
			return true;
		rdt_vec_each(state, &field->states)
			if (state->means)
				return true;
	}
	return false;
}

struct rdt_counter_step rdt_counter_step(const struct rdt_register_field *counter, int64_t before,
                                         int64_t after)
{
	uint64_t most = (uint64_t)rdt_register_field_value(counter, -1);
	uint64_t rise = ((uint64_t)after - (uint64_t)before) & most;

	if (counter->counting.clear_on_read)
		return (struct rdt_counter_step){ .rise = (uint64_t)after };
	if ((uint64_t)after >= (uint64_t)before)
		return (struct rdt_counter_step){ .rise = rise };
	/* A reset is likelier than a count of over half the range. */
	if (counter->counting.wraps && rise <= most / 2)
		return (struct rdt_counter_step){ .rise = rise, .wrapped = true };
	return (struct rdt_counter_step){ .fell = true };
}

const char *rdt_counter_step_text(struct rdt_heap *heap, const struct rdt_register_field *counter,
                                  struct rdt_counter_step step, int64_t before, int64_t after)
{
	bool is_bound = step.fell || (!counter->counting.wraps &&
	                              after == rdt_register_field_value(counter, -1));
	const char *how = step.fell ? ", with a reset" : step.wrapped ? ", wrapped" : "";
	const char *doubt = counter->unconfirmed ? "; unconfirmed" : "";

	if (step.fell && !step.rise)
		return rdt_format(heap, "fell, so it was reset (%" PRIu64 " -> %" PRIu64 "%s)",
		                  (uint64_t)before, (uint64_t)after, doubt);
	if (counter->counting.clear_on_read)
		return rdt_format(heap, "rose by %" PRIu64 "%s (cleared on read%s)", step.rise,
		                  is_bound ? " or more" : "", doubt);
	return rdt_format(heap, "rose by %" PRIu64 "%s (%" PRIu64 " -> %" PRIu64 "%s%s)", step.rise,
	                  is_bound ? " or more" : "", (uint64_t)before, (uint64_t)after, how,
	                  doubt);
}

const char *rdt_register_mismatch(struct rdt_heap *heap, const struct rdt_register *reg,
                                  int64_t value)
{
	if (!reg->has_constant || reg->constant == value)
		return NULL;
	return rdt_format(heap,
	                  "%s is 0x%" PRIx64 " and not 0x%" PRIx64
	                  ", so this is another design, address or byte order",
	                  reg->name, (uint64_t)value, (uint64_t)reg->constant);
}
