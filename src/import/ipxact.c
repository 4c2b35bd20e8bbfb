/* IP-XACT 2009, 2014 and 2022: a map for each memory map of a component. */
#include "import/number.h"
#include "import/xml.h"
#include "util/map.h"

enum {
	MAX_REFERENCES = 10000, /* in working out one number */
	MAX_DEPTH = 32,
	MAX_STEPS = 2000000,
};

struct ipxact {
	struct rdt_import *import;
	struct rdt_heap *heap;
	struct rdt_map parameters; /* by id and by name: the element with the value */
	unsigned references, depth;
	size_t steps;
	struct rdt_import_map *map;
	uint64_t unit_bytes; /* that an address counts in */
};

static void list_parameters(struct ipxact *ipxact, const struct rdt_element *element)
{
	const struct rdt_element *value = rdt_xml_child(element, "value");
	const char *keys[] = { rdt_xml_attribute(element, "parameterId"),
		               rdt_xml_attribute(value, "id"), rdt_xml_text(element, "name") };

	if (value && rdt_glob("*arameter", rdt_str_of(element->name)))
		for (size_t i = 0; i < RDT_COUNT(keys); i++)
			if (keys[i] &&
			    (i < 2 || !rdt_map_get(&ipxact->parameters, rdt_str_of(keys[i]))))
				rdt_map_put(&ipxact->parameters, rdt_str_of(keys[i]),
				            (void *)value);
	rdt_vec_each(child, &element->children)
		list_parameters(ipxact, *child);
}

static uint64_t number_in(struct ipxact *ipxact, const struct rdt_element *element,
                          uint64_t absent);

static bool look_up(void *context, struct rdt_str name, uint64_t *value)
{
	struct ipxact *ipxact = context;
	const struct rdt_element *parameter = rdt_map_get(&ipxact->parameters, name);

	if (rdt_str_is(name, "true") || rdt_str_is(name, "false")) {
		*value = rdt_str_is(name, "true");
		return true;
	}
	if (parameter && (ipxact->depth > MAX_DEPTH || ++ipxact->references > MAX_REFERENCES))
		rdt_import_fail(ipxact->import, parameter->place,
		                "this parameter depends on itself, or on too many others; write "
		                "its number");
	*value = number_in(ipxact, parameter, 0);
	return parameter;
}

static uint64_t number_in(struct ipxact *ipxact, const struct rdt_element *element, uint64_t absent)
{
	static const char scales[] = "kmgt";
	struct rdt_number number;

	if (!element)
		return absent;
	struct rdt_str text = rdt_str_of(element->text), digits = text;
	const char *scale = NULL;

	/* 2009 has #ff for hex and 4k for 4096. Vivado puts some numbers in quotes. */
	if (text.len > 2 && text.ptr[0] == '"')
		digits = text = (struct rdt_str){ text.ptr + 1, text.len - 2 };
	if (rdt_str_take_while(&digits, rdt_is_digit).len && digits.len == 1 &&
	    (scale = strchr(scales, digits.ptr[0] | 0x20)))
		text.len--;
	while (text.len > 1 && text.ptr[0] == '0' && rdt_is_digit(text.ptr[1]))
		text = rdt_str_skip(text, 1);
	if (rdt_str_take(&text, "#"))
		text = rdt_str_of(rdt_format(ipxact->heap, "0x%.*s", RDT_STR_ARG(text)));
	if (!ipxact->depth++)
		ipxact->references = 0;
	const char *error = rdt_number_read(ipxact->heap, text,
	                                    (struct rdt_number_names){ look_up, ipxact }, &number);

	ipxact->depth--;
	if (error)
		rdt_import_fail(
			ipxact->import, element->place,
			"<%s> holds '%.60s', and %s; write a number such as 16, 0x10 or 'h10",
			element->name, element->text, error);
	return number.value << (scale ? 10 * (scale - scales + 1) : 0);
}

static const struct rdt_element *need(const struct ipxact *ipxact,
                                      const struct rdt_element *element, const char *name)
{
	if (!rdt_xml_text(element, name))
		rdt_import_fail(ipxact->import, element->place, "this <%s> has no <%s>; add one",
		                element->name, name);
	return rdt_xml_child(element, name);
}

static uint64_t number_of(struct ipxact *ipxact, const struct rdt_element *element,
                          const char *name)
{
	return number_in(ipxact, need(ipxact, element, name), 0);
}

static bool leave_out(const struct ipxact *ipxact, const struct rdt_element *element,
                      const char *why)
{
	const char *name = rdt_xml_text(element, "name");

	rdt_import_note(ipxact->import, element->place, "left out <%s>%s%s: %s", element->name,
	                name ? " " : "", name ? name : "", why);
	return false;
}

static bool is_usable(struct ipxact *ipxact, const struct rdt_element *element)
{
	if (!number_in(ipxact, rdt_xml_child(element, "isPresent"), 1))
		return leave_out(ipxact, element, "its isPresent is false");
	rdt_vec_each(child, &element->children)
		if (rdt_glob("*DefinitionRef", rdt_str_of((*child)->name)) ||
		    rdt_xml_is(*child, "aliasOf"))
			return leave_out(ipxact, element, "it is defined elsewhere");
	return true;
}

/* How often it repeats, in all dimensions; 0 if it is no array. 2022 puts these under <array>. */
static uint64_t count_of(struct ipxact *ipxact, const struct rdt_element *element)
{
	const struct rdt_element *array = rdt_xml_child(element, "array");
	uint64_t count = 0;

	rdt_vec_each(child, &(array ? array : element)->children) {
		uint64_t dim = rdt_xml_is(*child, "dim") ? number_in(ipxact, *child, 0) : 0;

		if (dim &&
		    (__builtin_mul_overflow(count ? count : 1, dim, &count) || count > MAX_STEPS))
			rdt_import_fail(ipxact->import, (*child)->place,
			                "this array is too long; make it shorter");
	}
	return count;
}

static uint64_t stride_of(struct ipxact *ipxact, const struct rdt_element *element, uint64_t absent)
{
	const struct rdt_element *array = rdt_xml_child(element, "array"),
				 *stride = rdt_xml_child(array, "stride");

	return number_in(ipxact, stride ? stride : rdt_xml_child(array, "bitStride"), absent);
}

static bool read_clears(const struct ipxact *ipxact, const struct rdt_element *field)
{
	const struct rdt_element *policy =
		rdt_xml_child(rdt_xml_child(field, "fieldAccessPolicies"), "fieldAccessPolicy");

	const struct rdt_element *elsewhere =
		rdt_xml_child(policy, "fieldAccessPolicyDefinitionRef");

	if (elsewhere)
		leave_out(ipxact, elsewhere, "it is defined elsewhere");
	return rdt_same_text(rdt_xml_text(policy ? policy : field, "readAction"), "clear");
}

static void read_values(struct ipxact *ipxact, const struct rdt_element *list,
                        struct rdt_import_field *field)
{
	rdt_vec_each(each, &list->children) {
		const struct rdt_element *value = *each;

		if (!rdt_xml_is(value, "enumeratedValue"))
			leave_out(ipxact, value, "it is defined elsewhere");
		else if (rdt_same_text(rdt_xml_attribute(value, "usage"), "write"))
			leave_out(ipxact, value, "it is only for writing");
		else
			rdt_import_add_value(ipxact->import, field, value->place,
			                     need(ipxact, value, "name")->text,
			                     number_of(ipxact, value, "value"));
	}
}

static void read_field(struct ipxact *ipxact, const struct rdt_element *element,
                       struct rdt_import_register *reg)
{
	const char *name = need(ipxact, element, "name")->text;
	uint64_t lsb = number_of(ipxact, element, "bitOffset"),
		 width = number_of(ipxact, element, "bitWidth");
	uint64_t count = count_of(ipxact, element), stride = stride_of(ipxact, element, width);

	for (unsigned i = 0; i < (count ? count : 1) && i <= 64; i++) {
		struct rdt_import_field *field = rdt_import_add_field(
			ipxact->import, reg, element->place,
			count ? rdt_format(ipxact->heap, "%s_%u", name, i) : name, lsb + i * stride,
			width);

		if (!field)
			continue;
		field->about = rdt_xml_text(element, "description");
		field->read_clears = read_clears(ipxact, element);
		if (rdt_xml_child(element, "enumeratedValues"))
			read_values(ipxact, rdt_xml_child(element, "enumeratedValues"), field);
	}
}

static void read_register(struct ipxact *ipxact, const struct rdt_element *element,
                          const char *name, uint64_t address)
{
	struct rdt_import_register *reg =
		rdt_import_add_register(ipxact->import, ipxact->map, element->place, name, address);
	uint64_t bits = number_of(ipxact, element, "size"), unit_bits = 8 * ipxact->unit_bytes;

	reg->bits = bits < 64 ? (unsigned)bits : 64;
	if (bits > 64)
		rdt_import_note(ipxact->import, element->place, "left out the bits of %s above 63",
		                name);
	reg->about = rdt_xml_text(element, "description");
	reg->count = count_of(ipxact, element);
	reg->stride =
		stride_of(ipxact, element, (bits + unit_bits - 1) / unit_bits) * ipxact->unit_bytes;
	rdt_vec_each(child, &element->children) {
		if (rdt_xml_is(*child, "field") && is_usable(ipxact, *child))
			read_field(ipxact, *child, reg);
		else if (rdt_xml_is(*child, "alternateRegisters"))
			leave_out(ipxact, *child, "a map has one layout for each address");
	}
}

static void read_group(struct ipxact *ipxact, const struct rdt_element *group, const char *name,
                       uint64_t address, bool is_named);

static void read_members(struct ipxact *ipxact, const struct rdt_element *owner, const char *prefix,
                         uint64_t base)
{
	rdt_vec_each(each, &owner->children) {
		const struct rdt_element *member = *each;

		if (++ipxact->steps > MAX_STEPS)
			rdt_import_fail(ipxact->import, member->place,
			                "its arrays are too long; choose some blocks with --only");
		if ((!rdt_xml_is(member, "register") && !rdt_xml_is(member, "registerFile")) ||
		    !is_usable(ipxact, member))
			continue;
		const char *name = rdt_format(ipxact->heap, "%s%s", prefix,
		                              need(ipxact, member, "name")->text);
		uint64_t address =
			base + number_of(ipxact, member, "addressOffset") * ipxact->unit_bytes;

		if (rdt_xml_is(member, "register"))
			read_register(ipxact, member, name, address);
		else
			read_group(ipxact, member, name, address, true);
	}
}

/* An address block or a register file. With `is_named`, or as an array, it prefixes its members. */
static void read_group(struct ipxact *ipxact, const struct rdt_element *group, const char *name,
                       uint64_t address, bool is_named)
{
	uint64_t count = count_of(ipxact, group);
	uint64_t stride = count ? stride_of(ipxact, group, number_of(ipxact, group, "range")) : 0;

	if (!count)
		read_members(ipxact, group, is_named ? rdt_format(ipxact->heap, "%s_", name) : "",
		             address);
	for (unsigned i = 0; i < count; i++)
		read_members(ipxact, group, rdt_format(ipxact->heap, "%s_%u_", name, i),
		             address + i * stride * ipxact->unit_bytes);
}

static bool has_registers(const struct rdt_element *block)
{
	return rdt_xml_child(block, "register") || rdt_xml_child(block, "registerFile");
}

static void read_block(struct ipxact *ipxact, const struct rdt_element *block, bool is_one_of_many)
{
	const char *name = need(ipxact, block, "name")->text;

	if (!has_registers(block))
		leave_out(ipxact, block, "it has no registers");
	else
		read_group(ipxact, block, name,
		           number_of(ipxact, block, "baseAddress") * ipxact->unit_bytes,
		           is_one_of_many);
}

static bool is_wanted(const struct ipxact *ipxact, const struct rdt_element *block)
{
	return rdt_xml_is(block, "addressBlock") &&
	       (rdt_import_wants(ipxact->import, need(ipxact, block, "name")->text) ||
	        rdt_import_wants(ipxact->import, need(ipxact, block->parent, "name")->text));
}

static void read_memory_map(struct ipxact *ipxact, const struct rdt_element *element,
                            const char *name)
{
	const struct rdt_element *unit = rdt_xml_child(element, "addressUnitBits");
	uint64_t unit_bits = number_in(ipxact, unit, 8);
	size_t blocks = 0;

	if (!unit_bits || unit_bits % 8 || unit_bits > 1024)
		rdt_import_fail(ipxact->import, unit->place,
		                "addresses must count whole bytes; write 8, 16, 32 or 64");
	ipxact->unit_bytes = unit_bits / 8;
	ipxact->map = rdt_import_add_map(ipxact->import, element->place, name);
	ipxact->map->about = rdt_xml_text(element, "description");
	rdt_vec_each(child, &element->children)
		blocks += is_wanted(ipxact, *child) && has_registers(*child);
	rdt_vec_each(child, &element->children) {
		if (is_wanted(ipxact, *child) && is_usable(ipxact, *child))
			read_block(ipxact, *child, blocks > 1);
		else if (rdt_xml_is(*child, "bank") || rdt_xml_is(*child, "subspaceMap") ||
		         rdt_xml_is(*child, "memoryRemap"))
			leave_out(ipxact, *child, "only address blocks are read");
	}
}

void rdt_ipxact_import(struct rdt_import *import, const struct rdt_element *component)
{
	struct ipxact ipxact = { import, import->heap, .parameters.heap = import->heap };
	const struct rdt_element *maps = rdt_xml_child(component, "memoryMaps"),
				 *spaces = rdt_xml_child(component, "addressSpaces");
	const char *name = need(&ipxact, component, "name")->text;

	list_parameters(&ipxact, component);
	for (size_t i = 0; maps && i < maps->children.count; i++) {
		const struct rdt_element *map = maps->children.at[i];

		if (is_usable(&ipxact, map))
			read_memory_map(&ipxact, map,
			                maps->children.count == 1
			                        ? name
			                        : rdt_format(import->heap, "%s_%s", name,
			                                     need(&ipxact, map, "name")->text));
	}
	for (size_t i = 0; spaces && i < spaces->children.count; i++) {
		const struct rdt_element *map =
			rdt_xml_child(spaces->children.at[i], "localMemoryMap");

		if (map && is_usable(&ipxact, map))
			read_memory_map(&ipxact, map,
			                rdt_format(import->heap, "%s_%s", name,
			                           need(&ipxact, map, "name")->text));
	}
}
