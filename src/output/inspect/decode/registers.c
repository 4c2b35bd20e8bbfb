/* Decodes a register's value by a map, and by each variant that the hardware might be. */
#include "output/inspect/decode/decode.h"

#include <errno.h>
#include <inttypes.h>

struct variants {
	const struct rdt_register_map **at;
	size_t count, room;
};

/* The maps that extend `map` and that no other extends, or else `map` itself. */
static struct variants variants_of(const struct rdt_decoder *decoder,
                                   const struct rdt_register_map *map)
{
	struct variants found = { 0 };

	rdt_vec_each(each, &decoder->maps->all) {
		bool extended = false;

		rdt_vec_each(other, &decoder->maps->all)
			extended |= (*other)->parent == *each;
		if (!extended && rdt_register_map_extends(*each, map))
			rdt_vec_push(decoder->heap, &found, *each);
	}
	return found;
}

static void list_set(struct rdt_heap *heap, const struct rdt_register_set *set,
                     const struct rdt_register_bank *bank, struct rdt_decodings *all)
{
	rdt_vec_each(each, &set->all) {
		const struct rdt_register *reg = *each;
		struct rdt_decoded entry = { .input = reg->name,
			                     .name = reg->name,
			                     .answer = reg->name,
			                     .known = true,
			                     .value = RDT_UNKNOWN,
			                     .queue = bank ? bank->first : RDT_UNKNOWN,
			                     .address = bank ? bank->base + reg->address
			                                     : reg->address };
		bool listed = false;

		rdt_vec_each(old, all)
			listed |= !strcmp(old->name, reg->name);
		if (entry.address != RDT_UNKNOWN)
			entry.heading = rdt_hex_text(heap, entry.address);
		if (bank)
			entry.answer = rdt_format(heap, "%s of %s %" PRId64, reg->name, bank->key,
			                          bank->first);
		if (!listed)
			rdt_vec_push(heap, all, entry);
	}
}

static int by_address(const void *left, const void *right)
{
	const struct rdt_decoded *a = left, *b = right;

	if (a->address != b->address)
		return (uint64_t)a->address < (uint64_t)b->address ? -1 : 1;
	return strcmp(a->name, b->name);
}

struct rdt_decodings rdt_decode_register_list(const struct rdt_decoder *decoder,
                                              const struct rdt_register_map *map)
{
	struct rdt_decodings all = { 0 };

	rdt_vec_each(each, &decoder->maps->all) {
		if (!rdt_register_map_extends(*each, map) && !rdt_register_map_extends(map, *each))
			continue;
		list_set(decoder->heap, &(*each)->registers, NULL, &all);
		rdt_vec_each(bank, &(*each)->banks)
			list_set(decoder->heap, &(*bank)->registers, *bank, &all);
	}
	rdt_vec_sort(&all, by_address);
	return all;
}

/* The name as the map spells it, or NULL if `word` is an address. */
static const char *name_of(const struct rdt_decoder *decoder, const struct rdt_register_map *map,
                           const char *word, int64_t *address)
{
	struct rdt_decodings all = rdt_decode_register_list(decoder, map);
	struct rdt_names choices = { 0 };

	if (rdt_register_named(map, rdt_str_of(word)).reg)
		return word;
	rdt_vec_each(entry, &all) {
		if (rdt_decode_same_name(entry->name, word))
			return entry->name;
		rdt_vec_push(decoder->heap, &choices, entry->name);
	}
	if (rdt_decode_number(word, address) && *address >= 0)
		return NULL;
	rdt_decode_refuse(decoder->heap,
	                  rdt_format(decoder->heap, "address, and no register of %s", map->name),
	                  word, choices);
}

static struct rdt_decoded_field decode_field(struct rdt_heap *heap, const struct rdt_register *reg,
                                             const struct rdt_register_field *field, int64_t value)
{
	bool prefixed = rdt_str_starts(rdt_str_of(field->name), reg->prefix);
	struct rdt_decoded_field part = {
		.name = field->name + (prefixed ? strlen(reg->prefix) : 0),
		.place = rdt_bits_text(heap, field->msb, field->lsb),
		.width = field->msb - field->lsb + 1,
		.value = rdt_register_field_value(field, value),
		.unconfirmed = field->unconfirmed,
	};

	const struct rdt_register_state *state = rdt_register_state(field, part.value);
	const char *fault = rdt_register_fault(field, part.value);

	part.code = state ? state->name : NULL;
	part.fault = fault;
	part.minor = part.fault && field->minor;
	part.meaning = fault ? fault : state && state->about ? state->about : field->about;
	if (!state && !fault && field->states.count)
		part.meaning = "this value has no name";
	part.ignorable =
		!part.value && !state && (field->means || (part.width == 1 && !field->about));
	return part;
}

static void add_field(struct rdt_heap *heap, struct rdt_decoded *decoded,
                      struct rdt_decoded_field part, const char *variant)
{
	rdt_vec_each(old, &decoded->fields) {
		if (!strcmp(old->name, part.name) && !strcmp(old->place, part.place)) {
			rdt_vec_push(heap, &old->variants, variant);
			return;
		}
	}
	rdt_vec_push(heap, &part.variants, variant);
	rdt_vec_push(heap, &decoded->fields, part);
}

/* Returns the set bits that no field of this variant explains. */
static uint64_t add_variant(struct rdt_heap *heap, struct rdt_decoded *decoded,
                            const struct rdt_register *reg, const char *variant)
{
	uint64_t rest = (uint64_t)decoded->value;

	rdt_vec_each(field, &reg->fields) {
		if (field->reserved)
			continue;
		add_field(heap, decoded, decode_field(heap, reg, field, decoded->value), variant);
		rest &= ~((uint64_t)rdt_register_field_value(field, -1) << field->lsb);
	}
	return rest;
}

/* False if a field of the register itself says that it holds nothing. */
static bool note_validity(struct rdt_heap *heap, struct rdt_decoded *decoded,
                          const struct rdt_register *reg)
{
	struct rdt_names others = { 0 };

	rdt_vec_each(name, &reg->valid) {
		const struct rdt_register_field *own = NULL;

		rdt_vec_each(field, &reg->fields)
			if (!strcmp(field->name, *name))
				own = field;
		if (own && !rdt_register_field_value(own, decoded->value)) {
			decoded->answer =
				rdt_format(heap, "it holds nothing, since %s is 0", own->name);
			return false;
		}
		if (!own)
			rdt_vec_push(heap, &others, *name);
	}
	if (others.count)
		rdt_names_printf(heap, &decoded->notes, "It counts only while these are not 0: %s.",
		                 rdt_join(heap, &others, ", "));
	return true;
}

static const char *answer_of(struct rdt_heap *heap, const struct rdt_decoded *decoded,
                             bool has_faults, uint64_t unexplained)
{
	struct rdt_names faults = { 0 }, values = { 0 };
	bool varies = false;

	rdt_vec_each(part, &decoded->fields) {
		const char *doubt = part->unconfirmed ? " (unconfirmed)" : "";

		if (part->variants.count)
			varies |= has_faults ? part->fault : !part->ignorable;
		else if (part->fault)
			rdt_names_printf(heap, &faults, "%s%s", part->meaning, doubt);
		else if (part->code)
			rdt_names_printf(heap, &values, "%s %s%s", part->name, part->code, doubt);
		else if (!part->ignorable)
			rdt_names_printf(heap, &values, "%s %" PRIu64 "%s", part->name,
			                 (uint64_t)part->value, doubt);
	}
	if (varies)
		rdt_vec_push(heap, has_faults ? &faults : &values,
		             (has_faults ? faults : values).count
		                     ? "the rest depends on the variant"
		                     : "its meaning depends on the variant");
	if (faults.count)
		return rdt_join(heap, &faults, "; ");
	if (has_faults)
		return unexplained ? "some set bits have no known meaning" : "no fault bit is set";
	if (values.count)
		return rdt_join(heap, &values, ", ");
	return decoded->fields.count ? "no known bit is set" : "no fields of it are known";
}

static void note_variants(struct rdt_heap *heap, struct rdt_decoded *decoded,
                          const struct variants *variants, bool differ)
{
	struct rdt_names names = { 0 };

	rdt_vec_each(part, &decoded->fields) {
		if (part->variants.count == variants->count)
			part->variants.count = 0;
		differ |= part->variants.count && !part->ignorable;
	}
	rdt_vec_each(variant, variants)
		rdt_vec_push(heap, &names, rdt_variant_name(*variant));
	if (variants->count < 2 || !decoded->fields.count)
		return;
	if (differ)
		rdt_names_printf(heap, &decoded->notes,
		                 "The variants differ here. Choose one with --variant: %s.",
		                 rdt_join(heap, &names, ", "));
	else
		rdt_vec_push(heap, &decoded->notes, "All variants read this value alike.");
}

static void decode_fields(const struct rdt_decoder *decoder, const struct rdt_register_map *map,
                          const struct rdt_register *found, struct rdt_decoded *decoded)
{
	struct rdt_heap *heap = decoder->heap;
	struct variants variants = variants_of(decoder, map);
	uint64_t unexplained = (uint64_t)decoded->value;
	bool has_faults = false, lacking = false;

	rdt_vec_each(variant, &variants) {
		const struct rdt_register *reg =
			rdt_register_named(*variant, rdt_str_of(found->name)).reg;

		lacking |= !reg;
		if (!reg)
			continue;
		unexplained &= add_variant(heap, decoded, reg, rdt_variant_name(*variant));
		has_faults |= rdt_register_has_faults(reg);
	}
	note_variants(heap, decoded, &variants, lacking);
	if (note_validity(heap, decoded, found))
		decoded->answer = answer_of(heap, decoded, has_faults, unexplained);
	if (unexplained && decoded->fields.count)
		rdt_names_printf(heap, &decoded->notes, "Bits 0x%" PRIx64 " have no known meaning.",
		                 unexplained);
}

static struct rdt_register_hit find(const struct rdt_decoder *decoder,
                                    const struct rdt_register_map *map, const char *name,
                                    int64_t address)
{
	struct variants variants = variants_of(decoder, map);
	struct rdt_register_hit hit =
		name ? rdt_register_named(map, rdt_str_of(name)) : rdt_register_at(map, address);

	rdt_vec_each(variant, &variants)
		if (!hit.reg)
			hit = name ? rdt_register_named(*variant, rdt_str_of(name))
			           : rdt_register_at(*variant, address);
	return hit;
}

static int64_t value_of(struct rdt_heap *heap, const char *text)
{
	const char *equals = strrchr(text, '=');
	int64_t value;

	if (!equals ||
	    !rdt_decode_number(rdt_strdup(heap, rdt_str_trim(rdt_str_of(equals + 1))), &value))
		rdt_raise(heap, -EINVAL,
		          "write a register as NAME=NUMBER or ADDRESS=NUMBER, not '%s'", text);
	/* Drivers print 32-bit values with %d. */
	return value < 0 && value >= INT32_MIN && strchr(equals, '-') ? (int64_t)(uint32_t)value
	                                                              : value;
}

struct rdt_decoded rdt_decode_reading(const struct rdt_decoder *decoder,
                                      const struct rdt_register_map *map, const char *name,
                                      int64_t address, int64_t value)
{
	struct rdt_heap *heap = decoder->heap;
	struct rdt_decoded decoded = { .value = value,
		                       .address = address,
		                       .answer = "no known register has this address" };
	struct rdt_register_hit hit = find(decoder, map, name, decoded.address);
	struct rdt_buf heading = { .heap = heap };

	decoded.queue = hit.queue;
	if (hit.reg) {
		decoded.known = true;
		decoded.name = hit.reg->name;
		decoded.address = hit.bank ? decoded.address : hit.reg->address;
		decoded.meaning = hit.reg->about;
		decoded.mismatch = rdt_register_mismatch(heap, hit.reg, value);
		decode_fields(decoder, map, hit.reg, &decoded);
		if (decoded.mismatch)
			decoded.answer = decoded.mismatch;
		else if (hit.reg->has_constant)
			decoded.answer = "as it should be";
		else if (hit.reg->counting.of)
			decoded.answer = rdt_format(heap, "a count of %" PRIu64, (uint64_t)value);
		rdt_buf_printf(&heading, "%s ", decoded.name);
	}
	if (hit.reg && hit.bank && hit.queue != RDT_UNKNOWN)
		rdt_buf_printf(&heading, "of %s %" PRId64 " ", hit.bank->key, hit.queue);
	if (decoded.address != RDT_UNKNOWN)
		rdt_buf_printf(&heading, hit.reg ? "(0x%" PRIx64 ") " : "0x%" PRIx64 " ",
		               (uint64_t)decoded.address);
	rdt_buf_printf(&heading, "= 0x%" PRIx64, (uint64_t)decoded.value);
	decoded.heading = rdt_buf_cstr(&heading);
	return decoded;
}

struct rdt_decoded rdt_decode_register(const struct rdt_decoder *decoder,
                                       const struct rdt_register_map *map, const char *text)
{
	struct rdt_heap *heap = decoder->heap;
	int64_t value = value_of(heap, text), address = RDT_UNKNOWN;
	const char *word = rdt_strdup(
		heap, rdt_str_trim((struct rdt_str){ text, (size_t)(strrchr(text, '=') - text) }));
	const char *name = name_of(decoder, map, word, &address);
	struct rdt_decoded decoded = rdt_decode_reading(decoder, map, name, address, value);
	const struct rdt_code *filler = rdt_codes_find(
		rdt_codes_table(decoder->codes, RDT_STR(RDT_BUS_ERROR_CODES)), rdt_int(value));

	decoded.input = text;
	if (value == UINT32_MAX)
		rdt_vec_push(heap, &decoded.notes,
		             "All ones is also what a PCIe device that does not answer reads as.");
	else if (filler && filler->meaning)
		rdt_names_printf(heap, &decoded.notes, "This is also what a failed read gives: %s.",
		                 filler->meaning);
	return decoded;
}
