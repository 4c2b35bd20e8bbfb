#include "util/vec.h"

bool rdt_names_have(const struct rdt_names *names, const char *name)
{
	rdt_vec_each(each, names)
		if (**each == *name && !strcmp(*each, name))
			return true;
	return false;
}

bool rdt_names_match(const struct rdt_names *globs, struct rdt_str text)
{
	rdt_vec_each(glob, globs)
		if (rdt_glob(*glob, text))
			return true;
	return false;
}

static int by_text(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void rdt_names_sort(struct rdt_names *names)
{
	rdt_vec_sort(names, by_text);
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
