#include "rules/expr/codes.h"

#define MAX_RECORD_BYTES 4096

struct rdt_code_tables *rdt_codes_new(struct rdt_heap *heap)
{
	struct rdt_code_tables *tables = RDT_NEW(heap, struct rdt_code_tables);

	tables->heap = heap;
	tables->by_name.heap = heap;
	return tables;
}

static int64_t canonical(const struct rdt_code_table *table, int64_t number)
{
	/* A negative int that was printed with %x or %u. */
	if (table->sign_ignored && number > INT32_MAX && number <= UINT32_MAX)
		number -= (int64_t)UINT32_MAX + 1;
	if (table->sign_ignored && number < 0)
		number = -number;
	/* A negative number is an errno in the place of a status, which a mask would disguise. */
	return number < 0 ? number : number & table->mask;
}

static void load_code(struct rdt_heap *heap, struct rdt_code_table *table, const char *key,
                      const struct rdt_node *node)
{
	struct rdt_code *code = RDT_NEW(heap, struct rdt_code);
	int64_t number = rdt_value_int(rdt_text_or_null(key));
	size_t count = rdt_node_count(node);

	if (count != 1 && count != 2)
		rdt_node_fail(heap, node, "write a name, or [name, meaning]; quote any commas");
	code->name = rdt_node_text(heap, rdt_node_item(node, 0));
	if (count == 2)
		code->meaning = rdt_node_text(heap, rdt_node_item(node, 1));
	code->number = number;
	if (number == RDT_UNKNOWN) {
		rdt_map_put(&table->words, rdt_str_of(key), code);
		return;
	}
	code->number = canonical(table, number);
	struct rdt_code *old = rdt_map_get(&table->numbers, RDT_BYTES(code->number));

	if (old) {
		*old = *code;
		return;
	}
	rdt_map_put(&table->numbers, RDT_BYTES(code->number), code);
	rdt_vec_push(heap, &table->numbered, code);
}

struct range {
	size_t low, high;
};

/* One number or two, in either order and below `limit`. With no node, all of them. */
static struct range load_range(struct rdt_heap *heap, const struct rdt_node *node, size_t limit)
{
	size_t count = rdt_node_count(node);

	if (!node)
		return (struct range){ 0, limit - 1 };
	if (count != 1 && count != 2)
		rdt_node_fail(heap, node, "expected one number, or a list of the two ends");
	size_t a = (size_t)rdt_node_int(heap, rdt_node_item(node, 0), 0);
	size_t b = (size_t)rdt_node_int(heap, rdt_node_item(node, count - 1), 0);

	if (a >= limit || b >= limit)
		rdt_node_fail(heap, node, "expected numbers from 0 to %zu", limit - 1);
	return a < b ? (struct range){ a, b } : (struct range){ b, a };
}

static void load_condition(struct rdt_heap *heap, const struct rdt_node *when,
                           const struct rdt_node *fields, struct rdt_code_field *field)
{
	if (rdt_node_pairs(heap, when) != 1 || !rdt_node_get(fields, rdt_node_key(when, 0)->text))
		rdt_node_fail(heap, when,
		              "name one of these fields and its values: {side: [1, 2]}");
	field->when = rdt_node_key(when, 0)->text;
	rdt_node_each(value, rdt_node_value(when, 0))
		rdt_vec_push(heap, &field->when_values, rdt_node_int(heap, value, 0));
}

static void load_field(struct rdt_heap *heap, struct rdt_code_table *table,
                       const struct rdt_node *fields, size_t index)
{
	static const char *const keys[] = { "bytes", "bits",        "about", "codes",
		                            "when",  "unconfirmed", NULL };
	const struct rdt_node *node = rdt_node_value(fields, index);
	struct range bytes = { 0, sizeof(int64_t) - 1 };

	rdt_node_check_keys(heap, node, keys);
	if (table->length)
		bytes = load_range(heap, rdt_node_need(heap, node, "bytes"), table->length);
	else if (rdt_node_get(node, "bytes"))
		rdt_node_fail(heap, node, "`bytes` needs a table with a `length`");
	if (bytes.high - bytes.low >= sizeof(int64_t))
		rdt_node_fail(heap, node, "a field has 8 bytes at most");
	struct range bits =
		load_range(heap, rdt_node_get(node, "bits"), 8 * (bytes.high - bytes.low + 1));
	struct rdt_code_field field = {
		.name = rdt_node_text(heap, rdt_node_key(fields, index)),
		.about = rdt_key_text(heap, node, "about", NULL),
		.codes = rdt_key_text(heap, node, "codes", NULL),
		.first = bytes.low,
		.last = bytes.high,
		.msb = (unsigned)bits.high,
		.lsb = (unsigned)bits.low,
		.unconfirmed = rdt_key_bool(heap, node, "unconfirmed", false),
	};

	if (rdt_node_get(node, "when"))
		load_condition(heap, rdt_node_get(node, "when"), fields, &field);
	rdt_vec_each(old, &table->fields) {
		if (!strcmp(old->name, field.name)) {
			*old = field;
			return;
		}
	}
	rdt_vec_push(heap, &table->fields, field);
}

static void load_layout(struct rdt_heap *heap, struct rdt_code_table *table,
                        const struct rdt_node *node)
{
	const struct rdt_node *length = rdt_node_get(node, "length");
	const struct rdt_node *fields = rdt_node_get(node, "fields");
	size_t bytes = (size_t)rdt_node_int(heap, length, (int64_t)table->length);

	if (length && (!bytes || bytes > MAX_RECORD_BYTES))
		rdt_node_fail(heap, length, "expected a number from 1 to %d", MAX_RECORD_BYTES);
	if (length && table->fields.count && bytes != table->length)
		rdt_node_fail(heap, length, "'%s' has fields already, so its length is fixed",
		              table->name);
	table->length = bytes;
	for (size_t i = 0; i < rdt_node_pairs(heap, fields); i++)
		load_field(heap, table, fields, i);
}

static void load_table(struct rdt_code_tables *tables, const char *name,
                       const struct rdt_node *node)
{
	static const char *const keys[] = { "about",   "sign",   "mask",   "values", "negative",
		                            "spelled", "length", "fields", NULL };
	static const char *const signs[] = { "kept", "ignored", NULL };
	struct rdt_heap *heap = tables->heap;
	struct rdt_code_table *table = rdt_map_get(&tables->by_name, rdt_str_of(name));

	rdt_node_check_keys(heap, node, keys);
	if (!table) {
		table = RDT_NEW(heap, struct rdt_code_table);
		table->name = name;
		table->mask = -1;
		table->numbers.heap = heap;
		table->words.heap = heap;
		rdt_map_put(&tables->by_name, rdt_str_of(name), table);
		rdt_vec_push(heap, &tables->all, table);
	}
	table->sign_ignored =
		rdt_node_choice(heap, rdt_node_get(node, "sign"), signs, table->sign_ignored);
	table->mask = rdt_node_int(heap, rdt_node_get(node, "mask"), table->mask);
	table->about = rdt_key_text(heap, node, "about", table->about);
	table->negative = rdt_key_text(heap, node, "negative", table->negative);
	table->spelled = rdt_key_text(heap, node, "spelled", table->spelled);
	load_layout(heap, table, node);

	const struct rdt_node *values = rdt_node_get(node, "fields")
	                                        ? rdt_node_get(node, "values")
	                                        : rdt_node_need(heap, node, "values");

	for (size_t i = 0; i < rdt_node_pairs(heap, values); i++)
		load_code(heap, table, rdt_node_key(values, i)->text, rdt_node_value(values, i));
}

void rdt_codes_load(struct rdt_code_tables *tables, const struct rdt_node *section)
{
	for (size_t i = 0; i < rdt_node_pairs(tables->heap, section); i++)
		load_table(tables, rdt_node_key(section, i)->text, rdt_node_value(section, i));
}

const struct rdt_code_table *rdt_codes_table(const struct rdt_code_tables *tables,
                                             struct rdt_str name)
{
	return rdt_map_get(&tables->by_name, name);
}

/* A name in the place of a number, such as -ETIMEDOUT. */
static const struct rdt_code *find_by_name(const struct rdt_code_table *table, struct rdt_str name)
{
	name = rdt_str_skip(name, rdt_str_starts(name, "-"));
	rdt_vec_each(code, &table->numbered)
		if (rdt_str_is(name, (*code)->name))
			return *code;
	return NULL;
}

const struct rdt_code *rdt_codes_find(const struct rdt_code_table *table, struct rdt_value value)
{
	if (!table || value.type == RDT_NULL)
		return NULL;
	int64_t number = rdt_value_int(value);

	if (number == RDT_UNKNOWN) {
		const struct rdt_code *word = rdt_map_get(&table->words, value.text);

		return word || !table->sign_ignored ? word : find_by_name(table, value.text);
	}
	number = canonical(table, number);
	return rdt_map_get(&table->numbers, RDT_BYTES(number));
}
