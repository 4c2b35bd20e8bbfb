#include "import/map.h"

#include "util/map.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <strings.h>

enum {
	MAX_REGISTERS = 200000
};

void rdt_import_fail(const struct rdt_import *import, struct rdt_import_place place,
                     const char *format, ...)
{
	char message[RDT_ERROR_BYTES];
	va_list args;

	va_start(args, format);
	(void)vsnprintf(message, sizeof(message), format, args);
	va_end(args);
	rdt_raise(import->heap, -EINVAL, "%s:%u:%u: %s", place.file, place.line, place.column,
	          message);
}

void rdt_import_note(struct rdt_import *import, struct rdt_import_place place, const char *format,
                     ...)
{
	char message[RDT_ERROR_BYTES];
	va_list args;

	va_start(args, format);
	(void)vsnprintf(message, sizeof(message), format, args);
	va_end(args);
	rdt_vec_push(import->heap, &import->notes,
	             (struct rdt_import_note){ place, rdt_text_copy(import->heap, message),
	                                       import->notes.count });
}

bool rdt_import_wants(const struct rdt_import *import, const char *name)
{
	return !import->only.count || rdt_names_match(&import->only, rdt_str_of(name));
}

bool rdt_has_word(const char *name, const char *words)
{
	for (; *name; name += *name == '_') {
		struct rdt_str word = { name, strcspn(name, "_") }, list = rdt_str_of(words), each;

		while (rdt_str_next_word(&list, &each))
			if (each.len == word.len && !strncasecmp(each.ptr, word.ptr, word.len))
				return true;
		name += word.len;
	}
	return false;
}

char *rdt_import_upper(struct rdt_heap *heap, struct rdt_str text)
{
	char *upper = rdt_strdup(heap, text);

	for (char *at = upper; *at; at++)
		*at = (char)(rdt_is_lower(*at) ? *at - 'a' + 'A' : *at);
	return upper;
}

const char *rdt_import_name(struct rdt_heap *heap, const char *text)
{
	struct rdt_buf name = { .heap = heap };
	bool gap = false;

	for (; *text; text++) {
		if (gap && name.len && rdt_is_word(*text))
			rdt_buf_putc(&name, '_');
		gap = !rdt_is_word(*text);
		if (!gap)
			rdt_buf_putc(&name, *text);
	}
	return name.len ? rdt_buf_cstr(&name) : "UNNAMED";
}

struct rdt_import_map *rdt_import_add_map(struct rdt_import *import, struct rdt_import_place place,
                                          const char *name)
{
	struct rdt_import_map *map = RDT_NEW(import->heap, struct rdt_import_map);

	map->place = place;
	map->name = rdt_import_name(import->heap, name);
	rdt_vec_push(import->heap, &import->maps, map);
	return map;
}

struct rdt_import_register *rdt_import_add_register(struct rdt_import *import,
                                                    struct rdt_import_map *map,
                                                    struct rdt_import_place place, const char *name,
                                                    uint64_t address)
{
	struct rdt_import_register *reg = RDT_NEW(import->heap, struct rdt_import_register);

	if (++import->registers > MAX_REGISTERS)
		rdt_import_fail(import, place, "more than %d registers; choose some with --only",
		                MAX_REGISTERS);
	reg->place = place;
	reg->name = rdt_import_name(import->heap, name);
	reg->address = address;
	rdt_vec_push(import->heap, &map->registers, reg);
	return reg;
}

struct rdt_import_field *rdt_import_add_field(struct rdt_import *import,
                                              struct rdt_import_register *reg,
                                              struct rdt_import_place place, const char *name,
                                              uint64_t lsb, uint64_t width)
{
	if (!width || lsb > 63 || width > 64 - lsb) {
		rdt_import_note(import, place, "left out %s: its bits are not within 63 to 0",
		                name);
		return NULL;
	}
	struct rdt_import_field *field = RDT_NEW(import->heap, struct rdt_import_field);

	field->place = place;
	field->name = rdt_import_name(import->heap, name);
	field->lsb = (unsigned)lsb;
	field->msb = (unsigned)(lsb + width - 1);
	rdt_vec_push(import->heap, &reg->fields, field);
	return field;
}

void rdt_import_add_value(struct rdt_import *import, struct rdt_import_field *field,
                          struct rdt_import_place place, const char *name, uint64_t number)
{
	if (number > rdt_import_mask(field) >> field->lsb || number > INT64_MAX) {
		rdt_import_note(import, place, "left out %s: %" PRIu64 " does not fit in %s", name,
		                number, field->name);
		return;
	}
	rdt_vec_each(old, &field->values) {
		if (old->number != number)
			continue;
		rdt_import_note(import, place, "left out %s: %" PRIu64 " in %s is %s already", name,
		                number, field->name, old->name);
		return;
	}
	rdt_vec_push(import->heap, &field->values,
	             (struct rdt_import_value){ rdt_import_name(import->heap, name), number });
}

static int narrowest_first(const void *left, const void *right)
{
	const struct rdt_import_field *a = *(const struct rdt_import_field *const *)left;
	const struct rdt_import_field *b = *(const struct rdt_import_field *const *)right;
	int order = RDT_ORDER(a->msb - a->lsb, b->msb - b->lsb);

	if (!order)
		order = RDT_ORDER(a->place.line, b->place.line);
	return order ? order : strcmp(a->name, b->name);
}

static int highest_first(const void *left, const void *right)
{
	return RDT_ORDER((*(const struct rdt_import_field *const *)right)->msb,
	                 (*(const struct rdt_import_field *const *)left)->msb);
}

/* Of fields that overlap the narrowest stay, since a wide one is mostly the sum of others. */
static void settle_fields(struct rdt_import *import, struct rdt_import_register *reg)
{
	size_t kept = 0;

	rdt_vec_sort(&reg->fields, narrowest_first);
	for (size_t i = 0; i < reg->fields.count; i++) {
		struct rdt_import_field *field = reg->fields.at[i], *rival = NULL;

		for (size_t j = 0; j < kept && !rival; j++) {
			if (rdt_import_mask(field) & rdt_import_mask(reg->fields.at[j]))
				rival = reg->fields.at[j];
			else if (!strcmp(field->name, reg->fields.at[j]->name))
				field->name =
					rdt_format(import->heap, "%s_%u", field->name, field->lsb);
		}
		if (rival)
			rdt_import_note(import, field->place, "left out %s: it overlaps %s in %s",
			                field->name, rival->name, reg->name);
		else
			reg->fields.at[kept++] = field;
	}
	reg->fields.count = kept;
	rdt_vec_sort(&reg->fields, highest_first);
}

/* Of registers at one address, the one that decodes the most comes first. */
static int by_address(const void *left, const void *right)
{
	const struct rdt_import_register *a = *(const struct rdt_import_register *const *)left;
	const struct rdt_import_register *b = *(const struct rdt_import_register *const *)right;
	int order = RDT_ORDER(a->address, b->address);

	if (!order)
		order = RDT_ORDER(b->fields.count, a->fields.count);
	if (!order)
		order = RDT_ORDER(a->place.line, b->place.line);
	return order ? order : strcmp(a->name, b->name);
}

/* Takes the register's addresses, or returns the register that has one of them. */
static const struct rdt_import_register *claim(struct rdt_map *taken,
                                               struct rdt_import_register *reg)
{
	uint64_t count = reg->count ? reg->count : 1;

	for (uint64_t i = 0; i < count; i++) {
		uint64_t address = reg->address + i * reg->stride;
		const struct rdt_import_register *rival = rdt_map_get(taken, RDT_BYTES(address));

		if (rival)
			return rival;
	}
	for (uint64_t i = 0; i < count; i++) {
		uint64_t address = reg->address + i * reg->stride;

		rdt_map_put(taken, RDT_BYTES(address), reg);
	}
	return NULL;
}

static bool keep_register(struct rdt_import *import, struct rdt_import_register *reg,
                          struct rdt_map *addresses, struct rdt_map *names)
{
	if (reg->count && !reg->bits && reg->stride < 4)
		reg->bits = reg->stride < 2 ? 8 : 16;
	if (reg->address > INT64_MAX / 2 || reg->first > INT32_MAX || reg->stride > INT32_MAX ||
	    reg->count > RDT_IMPORT_MAX_COUNT ||
	    (reg->count && reg->stride < (reg->bits ? reg->bits : 32) / 8)) {
		rdt_import_note(import, reg->place,
		                "left out %s: its address, count or stride is out of range",
		                reg->name);
		return false;
	}
	const struct rdt_import_register *rival = claim(addresses, reg);

	if (rival) {
		rdt_import_note(import, reg->place, "left out %s%s: it shares an address with %s",
		                reg->name, reg->fields.count ? " and its fields" : "", rival->name);
		return false;
	}
	if (rdt_map_get(names, rdt_str_of(reg->name)))
		reg->name = rdt_format(import->heap, "%s_%" PRIX64, reg->name, reg->address);
	rdt_map_put(names, rdt_str_of(reg->name), reg);
	settle_fields(import, reg);
	return true;
}

void rdt_import_settle(struct rdt_import *import, struct rdt_import_map *map)
{
	struct rdt_heap *scratch = rdt_heap_child(import->heap);
	struct rdt_map addresses = { .heap = scratch }, names = { .heap = scratch };
	size_t kept = 0;

	rdt_vec_each(base, &map->bases) {
		if (*base <= INT64_MAX / 2)
			continue;
		rdt_import_note(import, map->place,
		                "left out the base address 0x%" PRIx64 ": it has over 62 bits",
		                *base);
		map->bases.count = 0;
	}
	rdt_vec_sort(&map->registers, by_address);
	for (size_t i = 0; i < map->registers.count; i++)
		if (keep_register(import, map->registers.at[i], &addresses, &names))
			map->registers.at[kept++] = map->registers.at[i];
	map->registers.count = kept;
	rdt_heap_free(scratch);
}
