#include "util/containers.h"

bool rdt_map_add(struct rdt_map *set, struct rdt_str key)
{
	size_t before = set->count;

	rdt_map_put(set, key, set);
	return set->count > before;
}

size_t rdt_map_number(struct rdt_map *map, struct rdt_str key)
{
	size_t *from_one = rdt_map_entry(map, key, sizeof(*from_one));

	if (!*from_one)
		*from_one = map->count;
	return *from_one - 1;
}

void *rdt_copy_items(struct rdt_heap *heap, const void *items, size_t bytes)
{
	return bytes ? memcpy(rdt_realloc(heap, NULL, bytes), items, bytes) : NULL;
}

void rdt_names_add_once(struct rdt_heap *heap, struct rdt_names *names, const char *name)
{
	if (name && !rdt_names_have(names, name))
		rdt_vec_push(heap, names, name);
}

void rdt_names_printf(struct rdt_heap *heap, struct rdt_names *names, const char *format, ...)
{
	struct rdt_buf text = { .heap = heap };
	va_list args;

	va_start(args, format);
	rdt_buf_vprintf(&text, format, args);
	va_end(args);
	rdt_vec_push(heap, names, rdt_buf_cstr(&text));
}

static int ascending(const void *a, const void *b)
{
	return RDT_ORDER(*(const int64_t *)a, *(const int64_t *)b);
}

void rdt_numbers_sort(struct rdt_numbers *numbers)
{
	rdt_vec_sort(numbers, ascending);
}
