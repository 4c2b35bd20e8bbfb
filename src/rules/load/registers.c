/* Reads register maps from rule files. */
#include "rules/load/register_fields.h"

#include <inttypes.h>

#define MAX_BANK_QUEUES 65536
#define MAX_ARRAY 4096
#define MAX_ADDRESS (INT64_MAX / 2)
#define USUAL_WIDTH 32

/* Where the entries of one `registers` key go. */
struct target {
	struct rdt_register_map *map;
	struct rdt_register_bank *bank; /* may be NULL */
	const char *printed_as;         /* may be NULL */
};

/* 0 if the owner states none. */
static unsigned load_width(struct rdt_heap *heap, const struct rdt_node *owner)
{
	static const char *const widths[] = { "8", "16", "32", "64", NULL };
	const struct rdt_node *node = rdt_node_get(owner, "width");

	return node ? 8U << rdt_node_choice(heap, node, widths, 0) : 0;
}

static void inherit(struct rdt_heap *heap, struct rdt_register *reg, const struct rdt_register *old)
{
	*reg = *old;
	memset(&reg->fields, 0, sizeof(reg->fields));
	rdt_vec_each(field, &old->fields)
		rdt_vec_push(heap, &reg->fields, *field);
}

/* `printed_as` is the printed name with a star for the short one, or NULL. */
static void set_name(struct rdt_heap *heap, struct rdt_register *reg, const char *name,
                     const char *printed_as)
{
	const char *star = printed_as ? strchr(printed_as, '*') : NULL;

	reg->name = name;
	reg->prefix = rdt_format(heap, "%s_", name);
	reg->printed = star ? rdt_format(heap, "%.*s%s%s", (int)(star - printed_as), printed_as,
	                                 name, star + 1)
	                    : name;
}

/* The index takes the place of a star, or else ends the name. */
static const char *indexed(struct rdt_heap *heap, const char *name, int64_t index)
{
	const char *star = strchr(name, '*');

	if (!star)
		return rdt_format(heap, "%s_%" PRId64, name, index);
	return rdt_format(heap, "%.*s%" PRId64 "%s", (int)(star - name), name, index, star + 1);
}

/* `index` is RDT_UNKNOWN outside an array. */
static void load_register(struct rdt_heap *heap, const struct rdt_node *node,
                          const char *printed_as, int64_t index, struct rdt_register *reg)
{
	static const char *const keys[] = { "name",   "about",    "prefix", "valid",    "as",
		                            "fields", "reserved", "width",  "constant", "counter",
		                            "count",  "stride",   "first",  NULL };

	if (node->type == RDT_NODE_SCALAR) {
		set_name(heap, reg, node->text, printed_as);
		return;
	}
	rdt_node_check_keys(heap, node, keys);
	reg->in_array = index != RDT_UNKNOWN;
	if (!reg->name || rdt_node_get(node, "name")) {
		const char *name = rdt_node_text(heap, rdt_node_need(heap, node, "name"));

		set_name(heap, reg, reg->in_array ? indexed(heap, name, index) : name, printed_as);
	}
	reg->about = rdt_key_text(heap, node, "about", reg->about);
	reg->prefix = rdt_key_text(heap, node, "prefix", reg->prefix);
	if (reg->in_array && rdt_node_get(node, "prefix"))
		reg->prefix = strchr(reg->prefix, '*')
		                      ? indexed(heap, reg->prefix, index)
		                      : rdt_format(heap, "%s%" PRId64 "_", reg->prefix, index);
	if (rdt_node_get(node, "valid"))
		reg->valid = rdt_key_names(heap, node, "valid");
	if (rdt_node_get(node, "width")) {
		reg->width = load_width(heap, node);
		reg->has_width = true;
	}
	if (reg->in_array && rdt_node_get(node, "as"))
		rdt_node_fail(heap, rdt_node_get(node, "as"), RDT_NO_ALIAS_IN_ARRAY);
	rdt_register_alias_load(heap, node, &reg->alias);
	rdt_register_fields_load(heap, node, reg);
}

static bool has_alias(const struct rdt_register *reg)
{
	rdt_vec_each(field, &reg->fields)
		if (field->alias.now)
			return true;
	return reg->alias.now != NULL;
}

static void put_register(struct rdt_heap *heap, struct rdt_register_set *set,
                         struct rdt_register *reg, const struct rdt_register *old)
{
	reg->aliased = has_alias(reg);
	set->by_address.heap = heap;
	set->by_name.heap = heap;
	rdt_vec_push(heap, &set->all, reg);
	if (reg->address != RDT_UNKNOWN)
		rdt_map_put(&set->by_address, RDT_BYTES(reg->address), reg);
	rdt_map_put(&set->by_name, rdt_str_of(reg->name), reg);
	rdt_map_put(&set->by_name, rdt_str_of(reg->printed), reg);
	rdt_vec_each(aliased, &set->aliased) {
		if (*aliased == old) {
			*aliased = reg;
			return;
		}
	}
	if (reg->aliased)
		rdt_vec_push(heap, &set->aliased, reg);
}

/* The entry that a new one at `address`, or else called `key`, builds on. */
static const struct rdt_register *older(const struct rdt_register_map *map,
                                        const struct rdt_register_bank *bank, int64_t address,
                                        const char *key)
{
	if (bank)
		return rdt_register_set_at(&bank->registers, address);

	struct rdt_register_hit hit = address == RDT_UNKNOWN
	                                      ? rdt_register_named(map, rdt_str_of(key))
	                                      : rdt_register_at(map, address);

	if (hit.bank || !hit.reg)
		return NULL;
	return address == RDT_UNKNOWN || hit.reg->address == address ? hit.reg : NULL;
}

/* An entry may add to a register of an array, but one with a name of its own is a mistake. */
static void refuse_overlap(struct rdt_heap *heap, const struct rdt_node *key,
                           const struct rdt_register *reg, const struct rdt_register *old)
{
	if (old && (old->in_array || reg->in_array) && strcmp(old->name, reg->name) != 0)
		rdt_node_fail(heap, key,
		              "%s and %s are both at 0x%" PRIx64
		              "; mend the address, or the array's `count` or `stride`",
		              old->name, reg->name, (uint64_t)reg->address);
}

static const struct rdt_register *load_entry(struct rdt_heap *heap, const struct target *target,
                                             const struct rdt_node *key,
                                             const struct rdt_node *node, int64_t address,
                                             int64_t index)
{
	struct rdt_register_map *map = target->map;
	struct rdt_register_set *set = target->bank ? &target->bank->registers : &map->registers;
	const struct rdt_register *old = older(map, target->bank, address, key->text);
	struct rdt_register *reg = RDT_NEW(heap, struct rdt_register);

	reg->address = address;
	reg->width = map->width ? map->width : USUAL_WIDTH;
	reg->has_width = map->width;
	if (old)
		inherit(heap, reg, old);
	else if (address == RDT_UNKNOWN)
		set_name(heap, reg, key->text, NULL);
	load_register(heap, node, target->printed_as, index, reg);
	refuse_overlap(heap, key, reg, rdt_register_set_at(set, address));
	put_register(heap, set, reg, old);
	map->has_constant |= reg->has_constant;
	if (!target->bank && address != RDT_UNKNOWN && address <= MAX_ADDRESS)
		map->size = RDT_MAX(map->size, address + reg->width / 8);
	return reg;
}

static void load_array(struct rdt_heap *heap, const struct target *target,
                       const struct rdt_node *key, const struct rdt_node *node, int64_t address)
{
	const struct rdt_node *stated = rdt_node_get(node, "stride");
	int64_t count = rdt_int_within(heap, rdt_node_get(node, "count"), 1, MAX_ARRAY);
	int64_t first = rdt_int_within(heap, rdt_node_get(node, "first"), 0, INT32_MAX);

	if (address == RDT_UNKNOWN || address > MAX_ADDRESS)
		rdt_node_fail(heap, key, "an array needs the offset of its first register here");
	(void)rdt_node_need(heap, node, "name");
	int64_t bytes = load_entry(heap, target, key, node, address, first)->width / 8;
	int64_t stride = stated ? rdt_int_within(heap, stated, 1, INT32_MAX) : bytes;

	if (stride < bytes)
		rdt_node_fail(heap, stated,
		              "the stride is in bytes; these registers need %" PRId64 " or more",
		              bytes);
	if (target->bank && address + (count - 1) * stride >= target->bank->stride)
		rdt_node_fail(
			heap, rdt_node_get(node, "count"),
			"the array runs into the bank's next queue; lower `count` or `stride`");
	for (int64_t i = 1; i < count; i++)
		load_entry(heap, target, key, node, address + i * stride, first + i);
}

/* Loads the `registers` of `owner`, which describes `bank` if that is given, and else `map`. */
static void load_set(struct rdt_heap *heap, const struct rdt_node *owner,
                     struct rdt_register_map *map, struct rdt_register_bank *bank)
{
	const struct rdt_node *entries = rdt_node_get(owner, "registers");
	const struct target target = { map, bank, rdt_key_text(heap, owner, "printed_as", NULL) };

	if (target.printed_as && !strchr(target.printed_as, '*'))
		rdt_node_fail(heap, rdt_node_get(owner, "printed_as"),
		              "printed_as needs a * where the register's name goes");
	for (size_t i = 0, count = rdt_node_pairs(heap, entries); i < count; i++) {
		const struct rdt_node *key = rdt_node_key(entries, i),
				      *node = rdt_node_value(entries, i);
		int64_t address = RDT_UNKNOWN;

		if (bank || rdt_is_digit(*key->text))
			address = rdt_int_within(heap, key, 0, bank ? bank->stride - 1 : INT64_MAX);
		if (rdt_node_get(node, "count"))
			load_array(heap, &target, key, node, address);
		else if (rdt_node_get(node, "stride") || rdt_node_get(node, "first"))
			rdt_node_fail(heap, node,
			              "an array needs `count`, the number of its registers");
		else
			load_entry(heap, &target, key, node, address, RDT_UNKNOWN);
	}
}

static struct rdt_register_bank *new_bank(struct rdt_heap *heap, const char *key,
                                          const struct rdt_node *node)
{
	struct rdt_register_bank *bank = RDT_NEW(heap, struct rdt_register_bank);

	bank->key = key;
	bank->base = rdt_int_within(heap, rdt_node_need(heap, node, "base"), 0, MAX_ADDRESS);
	bank->stride = rdt_int_within(heap, rdt_node_need(heap, node, "stride"), 1, INT32_MAX);
	bank->count = rdt_int_within(heap, rdt_node_need(heap, node, "count"), 1, MAX_BANK_QUEUES);
	bank->first = rdt_int_within(heap, rdt_node_get(node, "first"), 0, INT32_MAX);
	return bank;
}

static void load_bank(struct rdt_heap *heap, struct rdt_register_map *map, const char *key,
                      const struct rdt_node *node)
{
	static const char *const keys[] = { "base",       "stride",    "first", "count",
		                            "printed_as", "registers", NULL };
	static const char *const keys_of_known[] = { "printed_as", "registers", NULL };

	rdt_vec_each(known, &map->banks) {
		if (!strcmp((*known)->key, key)) {
			rdt_node_check_keys(heap, node, keys_of_known);
			load_set(heap, node, map, *known);
			return;
		}
	}
	rdt_node_check_keys(heap, node, keys);

	struct rdt_register_bank *bank = new_bank(heap, key, node);

	load_set(heap, node, map, bank);
	rdt_vec_push(heap, &map->banks, bank);
	map->size = RDT_MAX(map->size, bank->base + bank->count * bank->stride);
}

const struct rdt_register_map *rdt_register_maps_need(struct rdt_heap *heap,
                                                      const struct rdt_register_maps *maps,
                                                      const struct rdt_node *name)
{
	const char *text = rdt_node_text(heap, name);
	const struct rdt_register_map *map = rdt_register_map_named(maps, rdt_str_of(text));

	if (!map)
		rdt_node_fail(heap, name,
		              "no register map '%s' so far; define it under `registers` first",
		              text);
	return map;
}

static struct rdt_register_map *find_or_add(struct rdt_heap *heap, struct rdt_register_maps *maps,
                                            const char *name, const struct rdt_node *extends)
{
	rdt_vec_each(known, &maps->all) {
		if (strcmp((*known)->name, name) != 0)
			continue;
		if (extends && rdt_register_maps_need(heap, maps, extends) != (*known)->parent)
			rdt_node_fail(heap, extends,
			              "the map '%s' exists already; leave out `extends`", name);
		return *known;
	}

	struct rdt_register_map *map = RDT_NEW(heap, struct rdt_register_map);

	map->name = name;
	map->parent = extends ? rdt_register_maps_need(heap, maps, extends) : NULL;
	map->root = map->parent ? map->parent->root : map;
	if (map->parent) {
		map->width = map->parent->width;
		map->big_endian = map->parent->big_endian;
	}
	rdt_vec_push(heap, &maps->all, map);
	return map;
}

static void load_layout(struct rdt_heap *heap, const struct rdt_node *node,
                        struct rdt_register_map *map)
{
	static const char *const orders[] = { "little", "big", NULL };

	if (rdt_node_get(node, "width"))
		map->width = load_width(heap, node);
	map->big_endian =
		rdt_node_choice(heap, rdt_node_get(node, "endian"), orders, map->big_endian);
	rdt_node_each(item, rdt_node_get(node, "base")) {
		int64_t base = rdt_int_within(heap, item, 0, MAX_ADDRESS);
		bool known = false;

		rdt_vec_each(old, &map->bases)
			known |= *old == base;
		if (!known)
			rdt_vec_push(heap, &map->bases, base);
	}
}

void rdt_register_maps_load(struct rdt_heap *heap, void *maps, const struct rdt_node *section)
{
	static const char *const keys[] = { "about",  "extends", "printed_as", "registers", "banks",
		                            "varies", "base",    "width",      "endian",    NULL };

	for (size_t i = 0, count = rdt_node_pairs(heap, section); i < count; i++) {
		const struct rdt_node *node = rdt_node_value(section, i);

		rdt_node_check_keys(heap, node, keys);

		const struct rdt_node *banks = rdt_node_get(node, "banks");
		struct rdt_register_map *map = find_or_add(
			heap, maps, rdt_node_key(section, i)->text, rdt_node_get(node, "extends"));

		map->about = rdt_key_text(heap, node, "about", map->about);
		load_layout(heap, node, map);
		load_set(heap, node, map, NULL);
		rdt_node_add_names(heap, rdt_node_get(node, "varies"), &map->varies);
		for (size_t j = 0, pairs = rdt_node_pairs(heap, banks); j < pairs; j++)
			load_bank(heap, map, rdt_node_key(banks, j)->text,
			          rdt_node_value(banks, j));
	}
}
