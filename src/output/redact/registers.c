/* Knows which registers hold a part of an address, and gives their values stand-ins. */
#include "output/redact/redactor.h"

#include "rules/knowledge/register_map.h"

#include <inttypes.h>

#define PAGE_BYTES 4096
#define MAX_REGISTER_BYTES 8
#define FIRST_STAND_IN 0x5a5a0000

static bool is_listed(struct rdt_redactor *redactor, struct rdt_str name)
{
	return name.len &&
	       rdt_names_match(&redactor->knowledge.registers, rdt_alias_key(redactor, name));
}

static void add_names(struct rdt_redactor *redactor, const char *name,
                      const struct rdt_register_alias *alias)
{
	const char *const names[] = { name, alias->now, alias->previous, alias->earlier };

	for (size_t i = 0; i < RDT_COUNT(names); i++)
		if (names[i])
			rdt_map_put(&redactor->registers.names, rdt_str_of(names[i]), redactor);
}

static bool add_set(struct rdt_redactor *redactor, const struct rdt_register_set *set)
{
	bool any = false;

	rdt_vec_each(each, &set->all) {
		const struct rdt_register *reg = *each;
		bool whole = is_listed(redactor, rdt_str_of(reg->name)), holds = whole;

		rdt_vec_each(field, &reg->fields) {
			if (!whole && !is_listed(redactor, rdt_str_of(field->name)))
				continue;
			add_names(redactor, field->name, &field->alias);
			holds = true;
		}
		if (holds) {
			add_names(redactor, reg->name, &reg->alias);
			rdt_map_put(&redactor->registers.names, rdt_str_of(reg->printed), redactor);
		}
		any |= holds;
	}
	return any;
}

void rdt_address_registers_load(struct rdt_redactor *redactor)
{
	struct rdt_address_registers *registers = &redactor->registers;

	registers->names.heap = registers->values.heap = registers->parts.heap = redactor->heap;
	rdt_vec_each(map, &rdt_ruleset_register_maps(redactor->rules)->all) {
		bool any = add_set(redactor, &(*map)->registers);

		rdt_vec_each(bank, &(*map)->banks)
			any |= add_set(redactor, &(*bank)->registers);
		rdt_vec_each(earlier, &registers->maps)
			any |= rdt_register_map_extends(*map, *earlier);
		if (any)
			rdt_vec_push(redactor->heap, &registers->maps, *map);
	}
}

bool rdt_is_address_field(const struct rdt_redactor *redactor, const char *name)
{
	return rdt_map_get(&redactor->registers.names, rdt_str_of(name));
}

bool rdt_is_address_register(struct rdt_redactor *redactor, struct rdt_str name)
{
	return rdt_map_get(&redactor->registers.names, name) || is_listed(redactor, name);
}

/* 0 unless an address register begins there. A block on a bus is aligned to its size. */
static unsigned bytes_at(const struct rdt_redactor *redactor, const struct rdt_register_map *map,
                         int64_t address)
{
	int64_t size = PAGE_BYTES;
	unsigned bytes = 0;

	while (size < rdt_register_map_size(map))
		size *= 2;
	const struct rdt_register *const found[] = {
		rdt_register_at(map, address).reg,
		rdt_register_at_offset(map, address & (size - 1)).reg
	};

	for (size_t i = 0; i < RDT_COUNT(found); i++)
		if (found[i] && found[i]->width / 8 > bytes &&
		    rdt_is_address_field(redactor, found[i]->name))
			bytes = found[i]->width / 8;
	return bytes;
}

uint64_t rdt_address_register_bytes(const struct rdt_redactor *redactor, int64_t address,
                                    size_t count)
{
	uint64_t mask = 0;

	if (address < 0 || address > INT64_MAX / 2)
		return 0;
	rdt_vec_each(map, &redactor->registers.maps) {
		for (int64_t at = 1 - MAX_REGISTER_BYTES; at < (int64_t)count; at++) {
			int64_t end =
				at +
				(address + at < 0 ? 0 : bytes_at(redactor, *map, address + at));

			for (int64_t i = at < 0 ? 0 : at; i < end && i < (int64_t)count; i++)
				mask |= UINT64_C(1) << i;
		}
	}
	return mask;
}

/* A title may quote the value, and a program may print it before it writes it. */
static void learn_spellings(struct rdt_redactor *redactor, struct rdt_alias *alias, uint64_t value)
{
	struct rdt_buf text = { .heap = redactor->heap };
	struct rdt_str spelling;

	rdt_buf_printf(&text, "0x%" PRIx64 " 0x%08" PRIx64 " %" PRIu64, value, value, value);
	for (struct rdt_str rest = rdt_buf_str(&text); rdt_str_next_word(&rest, &spelling);)
		rdt_known_add(redactor, spelling, alias);
	rdt_buf_free(&text);
}

int64_t rdt_register_stand_in(struct rdt_redactor *redactor, int64_t value)
{
	struct rdt_address_registers *registers = &redactor->registers;

	if (!value || value == UINT32_MAX || value == -1)
		return value;
	struct rdt_alias *alias =
		rdt_alias_in(&registers->values, RDT_ALIAS_REGISTER, RDT_BYTES(value));

	if (!alias->number) {
		alias->number = registers->values.count;
		for (uint64_t rest = (uint64_t)value; rest; rest >>= 16) {
			const uint16_t part = (uint16_t)rest;

			if (part)
				rdt_map_put(&registers->parts, RDT_BYTES(part), alias);
		}
		/* A shorter number is too often something else. */
		if (rdt_mixed_bytes((const unsigned char *)&value, sizeof(value)) > 2)
			learn_spellings(redactor, alias, (uint64_t)value);
	}
	return FIRST_STAND_IN + (int64_t)alias->number;
}

bool rdt_shares_register_value(const struct rdt_redactor *redactor, uint64_t word)
{
	for (; word; word >>= 16) {
		const uint16_t part = (uint16_t)word;

		if (rdt_map_get(&redactor->registers.parts, RDT_BYTES(part)))
			return true;
	}
	return false;
}
