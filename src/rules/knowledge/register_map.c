#include "rules/knowledge/register_map.h"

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

struct rdt_register_hit rdt_register_at(const struct rdt_register_map *map, int64_t address)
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
