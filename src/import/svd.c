/* CMSIS-SVD: a map for each peripheral. */
#include "import/number.h"
#include "import/xml.h"

#include <inttypes.h>

enum {
	MAX_DERIVED = 16,
	MAX_CLUSTER_DEPTH = 16,
	MAX_STEPS = 2000000,
};

struct svd {
	struct rdt_import *import;
	struct rdt_heap *heap;
	const struct rdt_element *device;
	struct rdt_import_map *map;
	size_t steps;
};

/* What the elements around a register give it. */
struct scope {
	const char *prefix;
	uint64_t address;
	unsigned bits, depth;
};

/* The element below `top` that the last part of a dotted path names, by way of the others. */
static const struct rdt_element *find(const struct rdt_element *top, struct rdt_str path,
                                      const struct rdt_element *user, bool deep)
{
	const char *dot = memchr(path.ptr, '.', path.len);
	struct rdt_str first = { path.ptr, dot ? (size_t)(dot - path.ptr) : path.len };

	rdt_vec_each(each, &top->children) {
		const struct rdt_element *child = *each, *found = NULL;
		const char *name = rdt_xml_text(child, "name");

		if (name && rdt_str_is(first, name) && dot)
			found = find(child, rdt_str_skip(path, first.len + 1), user, false);
		else if (name && rdt_str_is(first, name) && child != user &&
		         rdt_xml_is(child, user->name))
			found = child;
		if (!found && (!name || deep))
			found = find(child, path, user, deep);
		if (found)
			return found;
	}
	return NULL;
}

/* What the element is derived from, or NULL. The nearest of that name counts. */
static const struct rdt_element *origin(const struct svd *svd, const struct rdt_element *element)
{
	const char *path = rdt_xml_attribute(element, "derivedFrom");

	for (const struct rdt_element *top = element->parent; path && top; top = top->parent) {
		const struct rdt_element *found = find(top, rdt_str_of(path), element, false);

		if (found || (found = find(top, rdt_str_of(path), element, true)))
			return found;
	}
	if (path)
		rdt_import_fail(svd->import, element->place,
		                "there is no <%s> '%s' to derive from; mend the name, or write its "
		                "whole path",
		                element->name, path);
	return NULL;
}

/* Its own child, or else that of what it is derived from. */
static const struct rdt_element *child_of(const struct svd *svd, const struct rdt_element *element,
                                          const char *name)
{
	for (unsigned i = 0; element; i++, element = origin(svd, element)) {
		if (i == MAX_DERIVED)
			rdt_import_fail(svd->import, element->place,
			                "derivedFrom leads in a circle; remove it from one <%s>",
			                element->name);
		if (rdt_xml_child(element, name))
			return rdt_xml_child(element, name);
	}
	return NULL;
}

static const char *text_of(const struct svd *svd, const struct rdt_element *element,
                           const char *name)
{
	const struct rdt_element *child = child_of(svd, element, name);

	return child && *child->text ? child->text : NULL;
}

static const struct rdt_element *need(const struct svd *svd, const struct rdt_element *element,
                                      const char *name)
{
	if (!text_of(svd, element, name))
		rdt_import_fail(svd->import, element->place, "this <%s> has no <%s>; add one",
		                element->name, name);
	return child_of(svd, element, name);
}

static uint64_t number_in(const struct svd *svd, const struct rdt_element *element, uint64_t absent)
{
	struct rdt_number number;

	if (!element)
		return absent;
	const char *text = element->text;

	/* A leading zero does not mean octal here. */
	while (text[0] == '0' && rdt_is_digit(text[1]))
		text++;
	if (*text == '#')
		text = rdt_format(svd->heap, "0b%s", text + 1);
	if (rdt_number_read(svd->heap, rdt_str_of(text), (struct rdt_number_names){ 0 }, &number))
		rdt_import_fail(svd->import, element->place,
		                "<%s> holds '%.40s'; write a number such as 16, 0x10 or #10000",
		                element->name, element->text);
	return number.value;
}

/* What stands for the %s in each name of a <dim> list; one empty text for a single element. */
static struct rdt_names indices_of(const struct svd *svd, const struct rdt_element *element)
{
	const struct rdt_element *dim = child_of(svd, element, "dim"),
				 *index = child_of(svd, element, "dimIndex");
	uint64_t count = number_in(svd, dim, 1);
	struct rdt_str list = rdt_str_of(index ? index->text : "0-"), word;
	const char *dash = strchr(list.ptr, '-');
	struct rdt_names indices = { 0 };

	if (!count || count > 16 * (uint64_t)RDT_IMPORT_MAX_COUNT)
		rdt_import_fail(svd->import, dim->place, "write a <dim> from 1 to %d",
		                16 * RDT_IMPORT_MAX_COUNT);
	for (unsigned i = 0; dash && i < count; i++)
		rdt_vec_push(svd->heap, &indices,
		             !dim ? ""
		             : rdt_is_digit(*list.ptr)
		                     ? rdt_format(svd->heap, "%lu", strtoul(list.ptr, NULL, 10) + i)
		                     : rdt_format(svd->heap, "%c", *list.ptr + (int)i));
	while (!dash && rdt_str_next_word(&list, &word))
		rdt_vec_push(svd->heap, &indices, rdt_strdup(svd->heap, word));
	if (index && indices.count != count)
		rdt_import_fail(svd->import, index->place,
		                "<dimIndex> lists %zu and <dim> says %" PRIu64 "; make them agree",
		                indices.count, count);
	return indices;
}

static uint64_t increment_of(const struct svd *svd, const struct rdt_element *element)
{
	return child_of(svd, element, "dim") ? number_in(svd, need(svd, element, "dimIncrement"), 0)
	                                     : 0;
}

/* CH%s_CTRL becomes CH0_CTRL, and BUF[%s] becomes BUF_0. */
static const char *name_of(const struct svd *svd, const struct rdt_element *element,
                           const char *prefix, const char *index)
{
	const char *name = need(svd, element, "name")->text, *mark = strstr(name, "%s");
	struct rdt_buf out = { .heap = svd->heap };

	rdt_buf_puts(&out, prefix);
	for (const char *at = name; *at; at++) {
		if (at == mark)
			rdt_buf_puts(&out, index);
		else if (*at != ']' && !(mark && at == mark + 1))
			rdt_buf_putc(&out, (char)(rdt_is_word(*at) ? *at : '_'));
	}
	if (!mark && *index)
		rdt_buf_printf(&out, "_%s", index);
	return rdt_buf_cstr(&out);
}

static bool read_clears(const struct svd *svd, const struct rdt_element *element)
{
	return rdt_same_text(text_of(svd, element, "readAction"), "clear");
}

static void read_value(const struct svd *svd, const struct rdt_element *element,
                       struct rdt_import_field *field)
{
	const struct rdt_element *value = rdt_xml_child(element, "value");
	const char *name = rdt_xml_text(element, "name");

	if (!name || !value)
		rdt_import_note(svd->import, element->place,
		                "left out %s: it lacks a name or a number",
		                name ? name : "a value");
	else if (rdt_glob("#*x*", rdt_str_of(value->text)) ||
	         rdt_glob("0b*x*", rdt_str_of(value->text)))
		rdt_import_note(svd->import, element->place,
		                "left out %s: it stands for several numbers", name);
	else
		rdt_import_add_value(svd->import, field, element->place, name,
		                     number_in(svd, value, 0));
}

static void read_values(const struct svd *svd, const struct rdt_element *element,
                        struct rdt_import_field *field)
{
	const struct rdt_element *first = child_of(svd, element, "enumeratedValues");

	if (!first)
		return;
	rdt_vec_each(set, &first->parent->children) {
		const struct rdt_element *value = rdt_xml_is(*set, first->name)
		                                          ? child_of(svd, *set, "enumeratedValue")
		                                          : NULL;

		if (value && rdt_same_text(text_of(svd, *set, "usage"), "write"))
			rdt_import_note(svd->import, (*set)->place,
			                "left out values of %s: they are only for writing",
			                field->name);
		else if (value)
			rdt_vec_each(each, &value->parent->children)
				if (rdt_xml_is(*each, value->name))
					read_value(svd, *each, field);
	}
}

/* Returns the width. The field's own way of giving its bits comes before an inherited one. */
static uint64_t read_bits(const struct svd *svd, const struct rdt_element *field, uint64_t *lsb)
{
	const struct rdt_element *range =
		rdt_xml_child(field, "bitOffset") || rdt_xml_child(field, "lsb")
			? NULL
			: child_of(svd, field, "bitRange");

	if (range) {
		struct rdt_str text = rdt_str_of(range->text);
		int64_t high, low;

		if (!rdt_str_take(&text, "[") ||
		    !rdt_str_to_int(rdt_str_take_while(&text, rdt_is_digit), 10, &high) ||
		    !rdt_str_take(&text, ":") ||
		    !rdt_str_to_int(rdt_str_take_while(&text, rdt_is_digit), 10, &low))
			rdt_import_fail(svd->import, range->place,
			                "write <bitRange> as [highest:lowest], such as [7:0]");
		*lsb = (uint64_t)low;
		return (uint64_t)high - *lsb + 1;
	}
	if (!rdt_xml_child(field, "bitOffset") && child_of(svd, field, "lsb")) {
		*lsb = number_in(svd, child_of(svd, field, "lsb"), 0);
		return number_in(svd, need(svd, field, "msb"), 0) - *lsb + 1;
	}
	*lsb = number_in(svd, need(svd, field, "bitOffset"), 0);
	return number_in(svd, child_of(svd, field, "bitWidth"), 1);
}

static void read_field(const struct svd *svd, const struct rdt_element *element,
                       struct rdt_import_register *reg)
{
	struct rdt_names indices = indices_of(svd, element);
	uint64_t lsb, width = read_bits(svd, element, &lsb);

	for (size_t i = 0; i < indices.count && i <= 64; i++) {
		struct rdt_import_field *field = rdt_import_add_field(
			svd->import, reg, element->place, name_of(svd, element, "", indices.at[i]),
			lsb + i * increment_of(svd, element), width);

		if (!field)
			continue;
		field->about = text_of(svd, element, "description");
		field->read_clears = read_clears(svd, element);
		read_values(svd, element, field);
	}
}

static struct rdt_import_register *read_register(struct svd *svd, const struct rdt_element *element,
                                                 struct scope scope, const char *name)
{
	struct rdt_import_register *reg =
		rdt_import_add_register(svd->import, svd->map, element->place, name, scope.address);
	const struct rdt_element *fields = child_of(svd, element, "fields");

	reg->name = name;
	reg->bits = scope.bits;
	reg->about = text_of(svd, element, "description");
	reg->read_clears = read_clears(svd, element);
	for (size_t i = 0; fields && i < fields->children.count; i++)
		read_field(svd, fields->children.at[i], reg);
	return reg;
}

static bool counts_up(const struct rdt_names *indices)
{
	for (size_t i = 0; i < indices->count; i++)
		if (!rdt_is_digit(*indices->at[i]) ||
		    strtoul(indices->at[i], NULL, 10) != strtoul(indices->at[0], NULL, 10) + i)
			return false;
	return true;
}

static void read_members(struct svd *svd, const struct rdt_element *owner, struct scope scope);

/* A register or a cluster. */
static void read_member(struct svd *svd, const struct rdt_element *element, struct scope scope)
{
	struct rdt_names indices = indices_of(svd, element);
	uint64_t increment = increment_of(svd, element);
	bool is_register = rdt_xml_is(element, "register");
	const char *prefix = scope.prefix;

	svd->steps += indices.count;
	if (++scope.depth > MAX_CLUSTER_DEPTH || svd->steps > MAX_STEPS)
		rdt_import_fail(svd->import, element->place,
		                "its clusters are too many or too deep; see that none is derived "
		                "from one around it");
	scope.address += number_in(svd, need(svd, element, "addressOffset"), 0);
	scope.bits = (unsigned)number_in(svd, child_of(svd, element, "size"), scope.bits);
	if (is_register && indices.at && counts_up(&indices)) {
		struct rdt_import_register *array =
			read_register(svd, element, scope, name_of(svd, element, prefix, "*"));

		array->count = indices.count;
		array->stride = increment;
		array->first = strtoul(indices.at[0], NULL, 10);
		return;
	}
	rdt_vec_each(index, &indices) {
		const char *name = name_of(svd, element, prefix, *index);

		scope.prefix = rdt_format(svd->heap, "%s_", name);
		if (is_register)
			read_register(svd, element, scope, name);
		else
			read_members(svd, element, scope);
		scope.address += increment;
	}
}

/* Of a peripheral or cluster: its own, and the inherited ones whose names it does not use again. */
static void read_members(struct svd *svd, const struct rdt_element *owner, struct scope scope)
{
	struct rdt_names own = { 0 };

	/* This refuses a circle. */
	child_of(svd, owner, "");
	for (; owner; owner = origin(svd, owner)) {
		const struct rdt_element *list = rdt_xml_child(owner, "registers");
		struct rdt_names before = own;

		rdt_vec_each(member, &(list ? list : owner)->children) {
			if (!rdt_xml_is(*member, "register") && !rdt_xml_is(*member, "cluster"))
				continue;
			const char *name = need(svd, *member, "name")->text;

			before.at = own.at;
			if (!rdt_names_have(&before, name))
				read_member(svd, *member, scope);
			rdt_vec_push(svd->heap, &own, name);
		}
	}
}

static void read_peripheral(struct svd *svd, const struct rdt_element *element)
{
	const char *name = name_of(svd, element, "", "");
	const struct rdt_element *size = child_of(svd, element, "size");
	uint64_t base = number_in(svd, need(svd, element, "baseAddress"), 0);
	size_t count = indices_of(svd, element).count;

	if (!rdt_import_wants(svd->import, rdt_import_name(svd->heap, name)))
		return;
	svd->map = rdt_import_add_map(svd->import, element->place, name);
	svd->map->about = text_of(svd, element, "description");
	svd->map->big_endian =
		rdt_same_text(rdt_xml_text(rdt_xml_child(svd->device, "cpu"), "endian"), "big");
	for (size_t i = 0; i < count; i++)
		rdt_vec_push(svd->heap, &svd->map->bases, base + i * increment_of(svd, element));
	uint64_t bits = number_in(svd, size ? size : rdt_xml_child(svd->device, "size"), 32);

	read_members(svd, element, (struct scope){ "", .bits = (unsigned)bits });
	if (!svd->map->registers.count)
		rdt_import_note(svd->import, element->place, "left out %s: it has no registers",
		                name);
}

void rdt_svd_import(struct rdt_import *import, const struct rdt_element *device)
{
	struct svd svd = { import, import->heap, device, NULL, 0 };
	const struct rdt_element *unit = rdt_xml_child(device, "addressUnitBits");

	if (number_in(&svd, unit, 8) != 8)
		rdt_import_note(import, unit->place,
		                "assumed that addresses count bytes, though this says otherwise");
	const struct rdt_element *peripherals = rdt_xml_child(device, "peripherals");

	for (size_t i = 0; peripherals && i < peripherals->children.count; i++)
		read_peripheral(&svd, peripherals->children.at[i]);
}
