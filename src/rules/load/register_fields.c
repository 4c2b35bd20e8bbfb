/* Reads what a map says of the inside of a register: fields, named values and counters. */
#include "rules/load/register_fields.h"

#include <inttypes.h>

int64_t rdt_int_within(struct rdt_heap *heap, const struct rdt_node *node, int64_t least,
                       int64_t most)
{
	int64_t number = rdt_node_int(heap, node, least);

	if (number < least || number > most)
		rdt_node_fail(heap, node, "expected a number from %lld to %lld", (long long)least,
		              (long long)most);
	return number;
}

static struct rdt_register_alias alias_named(struct rdt_heap *heap, const char *name)
{
	return (struct rdt_register_alias){ name, rdt_format(heap, "previous_%s", name),
		                            rdt_format(heap, "earlier_%s", name) };
}

void rdt_register_alias_load(struct rdt_heap *heap, const struct rdt_node *owner,
                             struct rdt_register_alias *alias)
{
	const char *name = rdt_key_text(heap, owner, "as", NULL);

	if (name)
		*alias = alias_named(heap, name);
}

static void load_bits(struct rdt_heap *heap, const struct rdt_node *bits,
                      struct rdt_register_field *field)
{
	size_t count = rdt_node_count(bits);

	if (count < 1 || count > 2)
		rdt_node_fail(heap, bits, "expected one bit number, or [highest, lowest]");
	field->msb = (unsigned)rdt_int_within(heap, rdt_node_item(bits, 0), 0, 63);
	field->lsb = (unsigned)rdt_int_within(heap, rdt_node_item(bits, count - 1), 0, 63);
	if (field->lsb > field->msb)
		rdt_node_fail(heap, bits, "write the highest bit first: [%u, %u]", field->lsb,
		              field->msb);
}

static int64_t load_value(struct rdt_heap *heap, const struct rdt_node *node, unsigned width,
                          const char *mend)
{
	int64_t value = rdt_node_int(heap, node, 0), most = rdt_register_ones(width);

	if ((uint64_t)value > (uint64_t)most)
		rdt_node_fail(heap, node,
		              "%s does not fit in %u bit%s; write 0 to 0x%" PRIx64 ", or %s",
		              node->text, width, width == 1 ? "" : "s", (uint64_t)most, mend);
	return value;
}

static void load_state(struct rdt_heap *heap, const struct rdt_node *key,
                       const struct rdt_node *node, struct rdt_register_field *field)
{
	static const char *const keys[] = { "name", "about", "means", NULL };
	const char *number = rdt_node_text(heap, key);

	if (!rdt_is_digit(number[0]))
		rdt_node_fail(heap, key, "write the number first and then its name, as in `3: %s`",
		              number[0] == '-' ? "BUSY" : number);
	struct rdt_register_state state = {
		.value = load_value(heap, key, field->msb - field->lsb + 1, "widen `bits`"),
	};
	const struct rdt_register_state *old = rdt_register_state(field, state.value);

	if (old)
		rdt_node_fail(heap, key, "%s is already named %s; keep one name", number,
		              old->name);
	if (node->type == RDT_NODE_MAP) {
		rdt_node_check_keys(heap, node, keys);
		state.about = rdt_key_text(heap, node, "about", NULL);
		state.means = rdt_key_text(heap, node, "means", NULL);
		node = rdt_node_need(heap, node, "name");
	}
	state.name = rdt_node_text(heap, node);
	if (!*state.name)
		rdt_node_fail(heap, key, "give this value a name, as in `%s: BUSY`", number);
	rdt_vec_push(heap, &field->states, state);
}

static void load_states(struct rdt_heap *heap, const struct rdt_node *values,
                        struct rdt_register_field *field)
{
	const char *name = field->alias.now ? field->alias.now : field->name;

	if (values && values->type != RDT_NODE_MAP)
		rdt_node_fail(heap, values,
		              "write each value as NUMBER: NAME, as in {0: IDLE, 3: BUSY}");
	for (size_t i = 0, count = rdt_node_pairs(heap, values); i < count; i++)
		load_state(heap, rdt_node_key(values, i), rdt_node_value(values, i), field);
	if (field->states.count)
		field->state_alias = alias_named(heap, rdt_format(heap, "%s_name", name));
}

static void load_counting(struct rdt_heap *heap, const struct rdt_node *owner,
                          struct rdt_counting *counting)
{
	static const char *const keys[] = { "of", "wraps", "clear_on_read", NULL };
	static const char *const counted[] = { "errors", "drops", "traffic", NULL };
	const struct rdt_node *node = rdt_node_get(owner, "counter"), *of = node;

	if (!node)
		return;
	if (node->type == RDT_NODE_MAP) {
		rdt_node_check_keys(heap, node, keys);
		of = rdt_node_need(heap, node, "of");
	}
	counting->of =
		(enum rdt_counted)(RDT_COUNTS_ERRORS + rdt_node_choice(heap, of, counted, 0));
	counting->wraps = rdt_key_bool(heap, node, "wraps", true);
	counting->clear_on_read = rdt_key_bool(heap, node, "clear_on_read", false);
}

static void load_field(struct rdt_heap *heap, const struct rdt_node *node,
                       struct rdt_register_field *field)
{
	static const char *const keys[] = { "bits",   "about",       "means",  "as",      "minor",
		                            "detail", "unconfirmed", "values", "counter", NULL };

	if (node->type != RDT_NODE_MAP) {
		load_bits(heap, node, field);
		return;
	}
	rdt_node_check_keys(heap, node, keys);
	load_bits(heap, rdt_node_need(heap, node, "bits"), field);
	rdt_register_alias_load(heap, node, &field->alias);
	field->about = rdt_key_text(heap, node, "about", NULL);
	field->means = rdt_key_text(heap, node, "means", NULL);
	field->detail = rdt_key_names(heap, node, "detail");
	field->minor = rdt_key_bool(heap, node, "minor", false);
	field->unconfirmed = rdt_key_bool(heap, node, "unconfirmed", false);
	load_states(heap, rdt_node_get(node, "values"), field);
	load_counting(heap, node, &field->counting);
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
			                   rdt_node_key(fields, i)->text),
			.reserved = reserved,
		};

		load_field(heap, rdt_node_value(fields, i), &field);
		if (field.msb >= reg->width && reg->has_width)
			rdt_node_fail(heap, rdt_node_value(fields, i),
			              "bit %u is outside this register of %u bits; mend the bits "
			              "or `width`",
			              field.msb, reg->width);
		if (field.msb >= reg->width)
			reg->width = 64;
		if (field.alias.now && reg->in_array)
			rdt_node_fail(heap, rdt_node_value(fields, i), RDT_NO_ALIAS_IN_ARRAY);
		put_field(heap, reg, &field);
	}
}

static int highest_first(const void *left, const void *right)
{
	const struct rdt_register_field *a = left;
	const struct rdt_register_field *b = right;

	return a->msb != b->msb ? RDT_ORDER(b->msb, a->msb) : strcmp(a->name, b->name);
}

static void list_counters(struct rdt_heap *heap, const struct rdt_node *node,
                          struct rdt_register *reg)
{
	const struct rdt_register_field whole = { .name = reg->name,
		                                  .msb = reg->width - 1,
		                                  .counting = reg->counting };

	memset(&reg->counters, 0, sizeof(reg->counters));
	rdt_vec_each(field, &reg->fields)
		if (field->counting.of)
			rdt_vec_push(heap, &reg->counters, *field);
	if (reg->counting.of && reg->counters.count)
		rdt_node_fail(heap, node,
		              "both %s and its field %s have `counter`; keep one of them",
		              reg->name, reg->counters.at[0].name);
	if (reg->counting.of)
		rdt_vec_push(heap, &reg->counters, whole);
	rdt_vec_each(counter, &reg->counters)
		counter->rise_name = rdt_format(heap, "%s_rise", counter->name);
}

void rdt_register_fields_load(struct rdt_heap *heap, const struct rdt_node *node,
                              struct rdt_register *reg)
{
	const struct rdt_node *constant = rdt_node_get(node, "constant");

	load_fields(heap, rdt_node_get(node, "fields"), false, reg);
	load_fields(heap, rdt_node_get(node, "reserved"), true, reg);
	rdt_vec_sort(&reg->fields, highest_first);
	load_counting(heap, node, &reg->counting);
	if (constant) {
		reg->constant = load_value(heap, constant, reg->width,
		                           "give the register a larger `width`");
		reg->has_constant = true;
	}
	list_counters(heap, node, reg);
}
