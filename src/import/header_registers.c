/* Tells which defines are the offsets of registers. */
#include "import/header.h"

#include <inttypes.h>
#include <strings.h>

enum {
	NEAR_BYTES = 0x10,
	LEAST_BASE = 0x10000,
	MOST_BARE_OFFSET = 0xffffff,
};

/* Last words that name a quantity more often than a register. */
static const char quantities[] =
	"MAX MIN SIZE SZ LEN LENGTH NUM NBR COUNT MAGIC STRIDE STEP BASE "
	"BASEADDR ALIGN DEFAULT DEF RESET VAL VALUE WIDTH DEPTH TIMEOUT MASK "
	"MSK SHIFT ALL SPAN RANGE";

static bool is_base(const struct rdt_constant *constant)
{
	return rdt_ends_in(constant->stem, "BASE BASEADDR") &&
	       constant->number.value >= LEAST_BASE && !constant->stride;
}

/* Whether it looks like the next offset after that of `last`. */
static bool continues(const struct rdt_constant *constant, const struct rdt_constant *last)
{
	if (!last || constant->number.form != RDT_NUMBER_HEX || constant->number.value % 4 ||
	    constant->number.value <= last->number.value ||
	    constant->define->place.column > last->define->place.column)
		return false;
	if (last->number.digits && constant->number.digits > last->number.digits + 1)
		return false;
	return constant->number.value - last->number.value <= NEAR_BYTES ||
	       (constant->before == last &&
	        (!rdt_is_one_run_of_bits(constant->number.value) ||
	         !rdt_str_starts(rdt_str_of(constant->name), last->reg->stem)));
}

static bool is_bare_hex(const struct rdt_constant *constant)
{
	return constant->number.form == RDT_NUMBER_HEX && !constant->ending &&
	       !constant->has_reg_word;
}

/* A list that begins 0x0, 0x1 or 0x1, 0x2 is one of codes or flags. */
static bool is_among_codes(const struct rdt_header *header, const struct rdt_constant *constant)
{
	struct rdt_str family = { constant->name,
		                  (size_t)(rdt_last_word(constant->name) - constant->name) };
	const char *own = rdt_format(header->heap, "%s_", constant->name);

	for (int step = -1; step <= 1; step += 2) {
		const struct rdt_constant *other = constant;

		for (int i = 0; i < 32; i++) {
			other = step < 0 ? other->before : other->after;
			if (!other || !is_bare_hex(other) || other->reg ||
			    strncmp(other->name, family.ptr, family.len) != 0 ||
			    rdt_str_starts(rdt_str_of(other->name), own) ||
			    other->number.digits != constant->number.digits)
				break;
			if (other->number.value % 4 && !strchr(other->name + family.len, '_'))
				return true;
			if (other->number.value % 4 && other->number.value < 4 && step < 0 &&
			    !rdt_longest_start(&header->registers_by_stem, other->name))
				return true;
		}
	}
	return false;
}

static bool says_offset(const struct rdt_header *header, const struct rdt_constant *constant)
{
	return constant->number.form <= RDT_NUMBER_SHIFTED &&
	       !rdt_header_is_shift(header, constant) &&
	       (constant->ending == RDT_ENDING_OFFSET || constant->ending == RDT_ENDING_REGISTER);
}

static bool has_code(const struct rdt_constant *constant, uint64_t code)
{
	return constant && constant->number.form == RDT_NUMBER_DECIMAL && !constant->has_reg_word &&
	       constant->number.value == code;
}

/* In an enum such as OP_SEND = 7, OP_REG_MR = 8, the REG stands for no register. */
static bool is_numbered_code(const struct rdt_constant *constant)
{
	return constant->number.form == RDT_NUMBER_DECIMAL &&
	       (has_code(constant->before, constant->number.value - 1) ||
	        has_code(constant->after, constant->number.value + 1));
}

/*
 * Whether the defines from `first` to the next blank line are rising offsets, some of which say so
 * by their names. The rest are then offsets too, whatever the header does elsewhere.
 */
static bool begins_list_of_offsets(const struct rdt_header *header,
                                   const struct rdt_constant *first)
{
	size_t said = 0, bare = 0;

	for (const struct rdt_constant *at = first; at; at = at->after) {
		if (at->number.form != RDT_NUMBER_HEX || at->number.value % 4 ||
		    at->number.digits != first->number.digits ||
		    (at->before && at->number.value <= at->before->number.value))
			return false;
		said += says_offset(header, at);
		bare += is_bare_hex(at);
	}
	return said >= 2 && bare >= 2;
}

/* `last` is the register before it. With `bare_ones_too`, a name need not say it is an offset. */
static bool is_register(const struct rdt_header *header, const struct rdt_constant *constant,
                        const struct rdt_constant *last, bool bare_ones_too)
{
	struct rdt_header_register *parent =
		rdt_longest_start(&header->registers_by_stem, constant->name);
	uint64_t value = constant->number.value;
	bool is_next = continues(constant, last);

	if (constant->stride)
		return !rdt_ends_in(constant->stem, "BASE") && !(constant->stride % 4) &&
		       !(value % 4);
	if (constant->has_reg_word && !constant->ending && is_numbered_code(constant))
		return false;
	if (!is_next && constant->has_reg_word &&
	    (rdt_ends_in(constant->stem, "MAX MIN NUM STRIDE") ||
	     (constant->ending == RDT_ENDING_WIDTH && constant->number.form == RDT_NUMBER_DECIMAL)))
		return false;
	/* Under CTRL, CTRL_IRQ_OFF 1 is no register, and CTRL_SET_OFFSET 0x4 is one. */
	if (says_offset(header, constant))
		return !(parent && (value % 4 || (!value && parent->made->address))) &&
		       (!bare_ones_too ||
		        (!(value % 4) && (!parent || constant->number.form == RDT_NUMBER_HEX)));
	if (constant->number.form > RDT_NUMBER_HEX || rdt_header_is_shift(header, constant) ||
	    value % 4)
		return false;
	if (constant->ending == RDT_ENDING_MASK &&
	    (rdt_header_sibling(header, constant, RDT_ENDING_SHIFT) ||
	     rdt_header_sibling(header, constant, RDT_ENDING_OFFSET)))
		return false;
	if (!constant->has_reg_word && (!bare_ones_too || constant->number.form != RDT_NUMBER_HEX))
		return false;
	if (parent && parent->hex_field_run == constant->define->run)
		return false;
	if (parent && !is_next)
		return value > parent->made->address && !rdt_is_one_run_of_bits(value) &&
		       constant->number.digits == parent->constant->number.digits &&
		       value - parent->made->address < 0x1000 && !constant->ending;
	if (constant->has_reg_word)
		return true;
	if (!is_next && ((value > MOST_BARE_OFFSET && value - header->base > MOST_BARE_OFFSET) ||
	                 rdt_ends_in(constant->name, quantities) ||
	                 rdt_has_word(constant->name, "MAX MIN NUM DEFAULT")))
		return false;
	return !is_among_codes(header, constant);
}

static void add_register(struct rdt_header *header, struct rdt_constant *constant,
                         bool drops_ending)
{
	struct rdt_header_register *reg = RDT_NEW(header->heap, struct rdt_header_register);

	reg->constant = constant;
	reg->stem = drops_ending ? constant->stem : constant->name;
	reg->made = rdt_import_add_register(header->import, header->map, constant->define->place,
	                                    reg->stem, constant->number.value);
	reg->made->about = constant->define->comment;
	reg->made->stride = constant->stride;
	constant->reg = reg;
	constant->used = true;
	rdt_vec_push(header->heap, &header->registers, reg);
	if (!rdt_map_get(&header->registers_by_stem, rdt_str_of(reg->stem)))
		rdt_map_put(&header->registers_by_stem, rdt_str_of(reg->stem), reg);
}

/* Where most offsets say that they are, a number that does not is something else. */
static bool has_bare_offsets(const struct rdt_header *header)
{
	size_t said = 0, bare = 0;

	rdt_vec_each(constant, &header->constants) {
		uint64_t value = constant->number.value;

		if (says_offset(header, constant) ||
		    (constant->has_reg_word && constant->number.form == RDT_NUMBER_HEX))
			said++;
		else if (is_bare_hex(constant) && !(value % 4) && value <= MOST_BARE_OFFSET)
			bare++;
	}
	return said <= bare;
}

/* The first words that nearly all registers share. */
static const char *common_prefix(const struct rdt_header *header)
{
	size_t count = header->registers.count, best = 0;
	const char *model = header->registers.at[count / 2]->stem;

	for (const char *gap = strchr(model, '_'); gap; gap = strchr(gap + 1, '_')) {
		size_t len = (size_t)(gap - model) + 1, sharing = 0;

		rdt_vec_each(reg, &header->registers)
			sharing += !strncmp((*reg)->stem, model, len);
		if (sharing * 4 < count * 3 || (best && (sharing < count || count == 1)))
			break;
		best = len;
	}
	return rdt_strdup(header->heap, (struct rdt_str){ model, best });
}

static void take_base(struct rdt_header *header)
{
	struct rdt_constant *base = NULL;
	size_t above = 0;

	rdt_vec_each(constant, &header->constants) {
		if (!is_base(constant))
			continue;
		if (base)
			return;
		base = constant;
	}
	if (!base)
		return;
	rdt_vec_each(reg, &header->registers)
		above += (*reg)->made->address >= base->number.value;
	/* With registers on both sides, it is the offset of a block within the device. */
	if (above != header->registers.count && (above || base->number.value <= MOST_BARE_OFFSET))
		return;
	rdt_vec_each(reg, &header->registers)
		(*reg)->made->address -= above ? base->number.value : 0;
	rdt_vec_push(header->heap, &header->map->bases, base->number.value);
	base->used = true;
}

/* Such as NUM_CHANNELS for CH_CTRL(n): some word of it begins with one of the macro's. */
static struct rdt_constant *count_of(const struct rdt_header *header,
                                     const struct rdt_header_register *reg)
{
	const char *words = rdt_format(header->heap, "%s_%s",
	                               reg->constant->define->parameters.at[0], reg->made->name);

	for (; *words; words += strcspn(words, "_"), words += *words == '_') {
		size_t len = strcspn(words, "_");

		rdt_vec_each(constant, &header->constants) {
			const char *at = constant->name;

			if (constant->reg || constant->number.form != RDT_NUMBER_DECIMAL ||
			    !constant->number.value || constant->stride ||
			    !rdt_has_word(at, "NUM NR N MAX COUNT CNT") ||
			    rdt_ends_in(at, "SHIFT WIDTH SIZE LEN BITS"))
				continue;
			for (at = rdt_short_name(header, at); *at;
			     at += strcspn(at, "_"), at += *at == '_')
				if ((len > 1 || *words == 'Q' || *words == 'q') &&
				    !strncasecmp(at, words, len))
					return constant;
		}
	}
	return NULL;
}

/* How many fit below the next register that is no part of the same repeated block; 0 with none. */
static uint64_t room_for(const struct rdt_header *header, const struct rdt_import_register *array)
{
	uint64_t next = 0;

	rdt_vec_each(each, &header->registers) {
		const struct rdt_import_register *other = (*each)->made;

		if (other->address >= array->address + array->stride &&
		    (!next || other->address < next))
			next = other->address;
	}
	return next ? (next - array->address + array->stride - 1) / array->stride : 0;
}

static void count_array(struct rdt_header *header, struct rdt_header_register *reg)
{
	struct rdt_import_register *array = reg->made;
	struct rdt_constant *count = count_of(header, reg);
	uint64_t room = room_for(header, array);

	if (count && (!room || count->number.value <= room)) {
		array->count = count->number.value;
		count->used = true;
		return;
	}
	array->count = room && room <= 32 ? room : 1;
	rdt_import_note(header->import, array->place,
	                "assumed that there %s %" PRIu64 " of %s; set its `count` in the map",
	                array->count == 1 ? "is" : "are", array->count,
	                reg->constant->define->name);
}

void rdt_header_find_registers(struct rdt_header *header)
{
	const struct rdt_constant *last = NULL;
	bool is_mostly_bare = has_bare_offsets(header), bare_ones_too = is_mostly_bare;

	rdt_vec_each(constant, &header->constants) {
		if (!constant->before)
			bare_ones_too = is_mostly_bare || begins_list_of_offsets(header, constant);
		struct rdt_header_register *parent =
			rdt_longest_start(&header->registers_by_stem, constant->name);

		if (is_base(constant)) {
			header->base = constant->number.value;
		} else if (is_register(header, constant, last, bare_ones_too)) {
			/* Beside bare names, SRC_ADDR is called that. */
			add_register(header, constant,
			             says_offset(header, constant) &&
			                     !((bare_ones_too || constant->has_reg_word) &&
			                       rdt_glob("*_ADDR", rdt_str_of(constant->name))));
			last = constant;
		} else if (parent && constant->number.form == RDT_NUMBER_HEX &&
		           constant->number.digits <= parent->constant->number.digits + 1 &&
		           !constant->ending) {
			parent->hex_field_run = constant->define->run;
		}
	}
	header->prefix = header->registers.count ? common_prefix(header) : "";
	if (*header->prefix)
		header->map->name =
			rdt_strdup(header->heap,
		                   (struct rdt_str){ header->prefix, strlen(header->prefix) - 1 });
	rdt_vec_each(reg, &header->registers)
		if (rdt_str_starts(rdt_str_of((*reg)->stem), header->prefix))
			(*reg)->made->name = (*reg)->stem + strlen(header->prefix);
	take_base(header);
	rdt_vec_each(reg, &header->registers)
		if ((*reg)->made->stride)
			count_array(header, *reg);
}
