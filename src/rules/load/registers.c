/* Reads register maps from rule files. */
#include "rules/knowledge/register_map.h"

#define MAX_BANK_QUEUES 65536

static int64_t int_within(struct rdt_heap *heap, const struct rdt_node *node, int64_t least,
                          int64_t most)
{
	int64_t number = rdt_node_int(heap, node, least);

	if (number < least || number > most)
		rdt_node_fail(heap, node, "expected a number from %lld to %lld", (long long)least,
		              (long long)most);
	return number;
}

static void load_alias(struct rdt_heap *heap, const struct rdt_node *owner,
                       struct rdt_register_alias *alias)
{
	const char *name = rdt_key_text(heap, owner, "as", NULL);

	if (name)
		*alias = (struct rdt_register_alias){ name, rdt_format(heap, "previous_%s", name),
			                              rdt_format(heap, "earlier_%s", name) };
}

static void load_bits(struct rdt_heap *heap, const struct rdt_node *bits,
                      struct rdt_register_field *field)
{
	size_t count = rdt_node_count(bits);

	if (count < 1 || count > 2)
		rdt_node_fail(heap, bits, "expected one bit number, or [highest, lowest]");
	field->msb = (unsigned)int_within(heap, rdt_node_item(bits, 0), 0, 63);
	field->lsb = (unsigned)int_within(heap, rdt_node_item(bits, count - 1), 0, 63);
	if (field->lsb > field->msb)
		rdt_node_fail(heap, bits, "write the highest bit first: [%u, %u]", field->lsb,
		              field->msb);
}

static void load_field(struct rdt_heap *heap, const struct rdt_node *node,
                       struct rdt_register_field *field)
{
	static const char *const keys[] = { "bits",  "about",  "means",       "as",
		                            "minor", "detail", "unconfirmed", NULL };

	if (node->type != RDT_NODE_MAP) {
		load_bits(heap, node, field);
		return;
	}
	rdt_node_check_keys(heap, node, keys);
	load_bits(heap, rdt_node_need(heap, node, "bits"), field);
	load_alias(heap, node, &field->alias);
	field->about = rdt_key_text(heap, node, "about", NULL);
	field->means = rdt_key_text(heap, node, "means", NULL);
	field->detail = rdt_key_names(heap, node, "detail");
	field->minor = rdt_key_bool(heap, node, "minor", false);
	field->unconfirmed = rdt_key_bool(heap, node, "unconfirmed", false);
}

static void put_field(struct rdt_heap *heap, struct rdt_register *reg,
                      const struct rdt_register_field *field)
{
	rdt_vec_each(old, &reg->fields) {
		if (!strcmp(old->name, field->name)) {
			*old = *field;
			return;
		}
	}
	rdt_vec_push(heap, &reg->fields, *field);
}

static void load_fields(struct rdt_heap *heap, const struct rdt_node *fields, bool reserved,
                        struct rdt_register *reg)
{
	for (size_t i = 0, count = rdt_node_pairs(heap, fields); i < count; i++) {
		struct rdt_register_field field = {
			.name = rdt_format(heap, "%s%s", reg->prefix,
			                   rdt_node_text(heap, rdt_node_key(fields, i))),
			.reserved = reserved,
		};

		load_field(heap, rdt_node_value(fields, i), &field);
		put_field(heap, reg, &field);
	}
}

static int highest_first(const void *left, const void *right)
{
	const struct rdt_register_field *a = left;
	const struct rdt_register_field *b = right;

	if (a->msb != b->msb)
		return a->msb > b->msb ? -1 : 1;
	return strcmp(a->name, b->name);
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

static void load_register(struct rdt_heap *heap, const struct rdt_node *node,
                          const char *printed_as, struct rdt_register *reg)
{
	static const char *const keys[] = { "name",   "prefix",   "valid", "as",
		                            "fields", "reserved", NULL };

	if (node->type == RDT_NODE_SCALAR) {
		set_name(heap, reg, node->text, printed_as);
		return;
	}
	rdt_node_check_keys(heap, node, keys);
	if (!reg->name || rdt_node_get(node, "name"))
		set_name(heap, reg, rdt_node_text(heap, rdt_node_need(heap, node, "name")),
		         printed_as);
	reg->prefix = rdt_key_text(heap, node, "prefix", reg->prefix);
	if (rdt_node_get(node, "valid"))
		reg->valid = rdt_key_names(heap, node, "valid");
	load_alias(heap, node, &reg->alias);
	load_fields(heap, rdt_node_get(node, "fields"), false, reg);
	load_fields(heap, rdt_node_get(node, "reserved"), true, reg);
	rdt_vec_sort(&reg->fields, highest_first);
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

	return hit.bank ? NULL : hit.reg;
}

/* Loads the `registers` of `owner`, which describes `bank` if that is given, and else `map`. */
static void load_set(struct rdt_heap *heap, const struct rdt_node *owner,
                     struct rdt_register_map *map, struct rdt_register_bank *bank)
{
	const struct rdt_node *entries = rdt_node_get(owner, "registers");
	const char *printed_as = rdt_key_text(heap, owner, "printed_as", NULL);

	if (printed_as && !strchr(printed_as, '*'))
		rdt_node_fail(heap, rdt_node_get(owner, "printed_as"),
		              "printed_as needs a * where the register's name goes");
	for (size_t i = 0, count = rdt_node_pairs(heap, entries); i < count; i++) {
		const struct rdt_node *key = rdt_node_key(entries, i);
		const char *text = rdt_node_text(heap, key);
		int64_t address = RDT_UNKNOWN;

		if (bank || rdt_is_digit(text[0]))
			address = int_within(heap, key, 0, bank ? bank->stride - 1 : INT64_MAX);

		const struct rdt_register *old = older(map, bank, address, text);
		struct rdt_register *reg = RDT_NEW(heap, struct rdt_register);

		reg->address = address;
		if (old)
			inherit(heap, reg, old);
		else if (address == RDT_UNKNOWN)
			set_name(heap, reg, text, NULL);
		load_register(heap, rdt_node_value(entries, i), printed_as, reg);
		put_register(heap, bank ? &bank->registers : &map->registers, reg, old);
	}
}

static struct rdt_register_bank *new_bank(struct rdt_heap *heap, const char *key,
                                          const struct rdt_node *node)
{
	struct rdt_register_bank *bank = RDT_NEW(heap, struct rdt_register_bank);

	bank->key = key;
	bank->base = int_within(heap, rdt_node_need(heap, node, "base"), 0, INT64_MAX / 2);
	bank->stride = int_within(heap, rdt_node_need(heap, node, "stride"), 1, INT32_MAX);
	bank->count = int_within(heap, rdt_node_need(heap, node, "count"), 1, MAX_BANK_QUEUES);
	bank->first = int_within(heap, rdt_node_get(node, "first"), 0, INT32_MAX);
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
	rdt_vec_push(heap, &maps->all, map);
	return map;
}

void rdt_register_maps_load(struct rdt_heap *heap, void *maps, const struct rdt_node *section)
{
	static const char *const keys[] = { "about", "extends", "printed_as", "registers",
		                            "banks", "varies",  NULL };

	for (size_t i = 0, count = rdt_node_pairs(heap, section); i < count; i++) {
		const struct rdt_node *node = rdt_node_value(section, i);

		rdt_node_check_keys(heap, node, keys);

		const struct rdt_node *banks = rdt_node_get(node, "banks");
		struct rdt_register_map *map =
			find_or_add(heap, maps, rdt_node_text(heap, rdt_node_key(section, i)),
		                    rdt_node_get(node, "extends"));

		map->about = rdt_key_text(heap, node, "about", map->about);
		load_set(heap, node, map, NULL);
		rdt_node_add_names(heap, rdt_node_get(node, "varies"), &map->varies);
		for (size_t j = 0, pairs = rdt_node_pairs(heap, banks); j < pairs; j++)
			load_bank(heap, map, rdt_node_text(heap, rdt_node_key(banks, j)),
			          rdt_node_value(banks, j));
	}
}
