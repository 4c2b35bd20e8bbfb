/* What can be decoded, and by which table or map. */
#include "output/inspect/decode/decode.h"

#include <errno.h>
#include <inttypes.h>

static struct rdt_kind kind_of_map(const struct rdt_register_map *map)
{
	return (struct rdt_kind){ map->name, map->about, NULL, map };
}

static int by_name(const void *a, const void *b)
{
	return strcmp(((const struct rdt_kind *)a)->name, ((const struct rdt_kind *)b)->name);
}

struct rdt_kinds rdt_decode_kinds(const struct rdt_decoder *decoder)
{
	struct rdt_kinds kinds = { 0 };

	rdt_vec_each(table, &decoder->codes->all)
		if ((*table)->numbered.count || (*table)->fields.count)
			rdt_vec_push(
				decoder->heap, &kinds,
				(struct rdt_kind){ (*table)->name, (*table)->about, *table, NULL });
	rdt_vec_each(map, &decoder->maps->all)
		if (!(*map)->parent)
			rdt_vec_push(decoder->heap, &kinds, kind_of_map(*map));
	rdt_vec_sort(&kinds, by_name);
	return kinds;
}

const char *rdt_variant_name(const struct rdt_register_map *map)
{
	size_t len = strlen(map->root->name);

	return !strncmp(map->name, map->root->name, len) && map->name[len] == '-'
	               ? map->name + len + 1
	               : map->name;
}

static struct rdt_kind variant_of(const struct rdt_decoder *decoder, const struct rdt_kind *kind,
                                  const char *variant)
{
	struct rdt_names choices = { 0 };

	rdt_vec_each(each, &decoder->maps->all) {
		const struct rdt_register_map *map = *each;

		if (!kind->map || map == kind->map || !rdt_register_map_extends(map, kind->map))
			continue;
		if (rdt_decode_same_name(variant, map->name) ||
		    rdt_decode_same_name(variant, rdt_variant_name(map)))
			return kind_of_map(map);
		rdt_vec_push(decoder->heap, &choices, rdt_variant_name(map));
	}
	if (!choices.count)
		rdt_raise(decoder->heap, -EINVAL, "%s has no variants; leave out --variant",
		          kind->name);
	rdt_decode_refuse(decoder->heap, rdt_format(decoder->heap, "variant of %s", kind->name),
	                  variant, choices);
}

struct rdt_kind rdt_decode_kind(const struct rdt_decoder *decoder, const char *name,
                                const char *variant)
{
	struct rdt_kinds kinds = rdt_decode_kinds(decoder);
	struct rdt_names choices = { 0 };

	rdt_vec_each(kind, &kinds)
		rdt_vec_push(decoder->heap, &choices, kind->name);
	rdt_vec_each(map, &decoder->maps->all)
		if ((*map)->parent)
			rdt_vec_push(decoder->heap, &kinds, kind_of_map(*map));
	rdt_vec_each(kind, &kinds)
		if (rdt_decode_same_name(kind->name, name))
			return variant ? variant_of(decoder, kind, variant) : *kind;
	rdt_decode_refuse(decoder->heap, "kind of value, nor a register map of the rules given",
	                  name, choices);
}

static struct rdt_decodings every_code(const struct rdt_decoder *decoder,
                                       const struct rdt_code_table *table)
{
	struct rdt_decodings all = { 0 };

	if (table->length || !table->numbered.count)
		rdt_raise(decoder->heap, -EINVAL, "%s needs a value%s", table->name,
		          table->length ? ": the hex digits of a dump" : "");
	rdt_vec_each(code, &table->numbered)
		rdt_vec_push(
			decoder->heap, &all,
			rdt_decode_code(decoder, table,
		                        rdt_format(decoder->heap, "%" PRId64, (*code)->number)));
	return all;
}

/* A dump that was not quoted comes as a value for each word. */
static bool is_one_dump(const struct rdt_names *values)
{
	rdt_vec_each(value, values)
		if (!strchr(*value, ' ') && strlen(*value) <= 16)
			return true;
	return false;
}

struct rdt_decodings rdt_decode(const struct rdt_decoder *decoder, const struct rdt_kind *kind,
                                const struct rdt_names *values)
{
	struct rdt_heap *heap = decoder->heap;
	struct rdt_decodings all = { 0 };

	if (!values->count)
		return kind->map ? rdt_decode_register_list(decoder, kind->map)
		                 : every_code(decoder, kind->table);
	if (kind->table->length && is_one_dump(values)) {
		rdt_vec_push(heap, &all,
		             rdt_decode_record(decoder, kind->table, rdt_join(heap, values, " ")));
		return all;
	}
	rdt_vec_each(value, values) {
		const char *text = rdt_strdup(heap, rdt_str_trim(rdt_str_of(*value)));

		if (kind->table->length)
			rdt_vec_push(heap, &all, rdt_decode_record(decoder, kind->table, text));
		else
			rdt_vec_push(heap, &all, rdt_decode_code(decoder, kind->table, text));
	}
	return all;
}
