/* Tells which defines are fields and their values, and of which registers. */
#include "import/header.h"

#include <strings.h>

#define MAX_NAME_BYTES 127

struct owners {
	RDT_VEC(struct rdt_header_register *) all;
	const char *field_name;
};

/* One field of the header, which several registers may have. */
struct field {
	const char *stem;
	uint64_t mask;
	RDT_VEC(struct rdt_import_field *) made;
	RDT_VEC(struct rdt_constant *) values;
};

struct finder {
	struct rdt_header *header;
	RDT_VEC(struct field *) fields;
	/* The fields that may have named values, by each start that those names may have. */
	struct rdt_map by_value_start;
	struct rdt_map by_tail; /* struct owners, by the last words of the registers' names */
	const struct rdt_constant *last; /* of which the latest field was made; may be NULL */
	struct owners last_owners;
};

static void list_tails(struct finder *finder)
{
	struct rdt_heap *heap = finder->header->heap;

	rdt_vec_each(reg, &finder->header->registers) {
		for (const char *tail = (*reg)->made->name; *tail; tail += *tail == '_') {
			struct owners *owners = rdt_map_get(&finder->by_tail, rdt_str_of(tail));

			if (!owners) {
				owners = RDT_NEW(heap, struct owners);
				owners->field_name = tail;
				rdt_map_put(&finder->by_tail, rdt_str_of(tail), owners);
			}
			rdt_vec_push(heap, &owners->all, *reg);
			tail += strcspn(tail, "_");
		}
	}
}

static const char *after(const char *name, const char *start)
{
	name += strlen(start);
	return *name ? name + 1 : "VALUE";
}

/*
 * Of the registers whose names end in a heading's word, the one that begins most like the field;
 * NULL if two do. Unless the heading calls it a register, a name may have only one word before it.
 */
static struct rdt_header_register *closest(const struct owners *tail, const char *field,
                                           bool is_called_register)
{
	struct rdt_header_register *best = NULL;
	size_t most = 0;

	rdt_vec_each(reg, &tail->all) {
		const char *name = (*reg)->made->name, *gap = strchr(name, '_');
		size_t shared = 1;

		if (!is_called_register && strcmp(name, tail->field_name) != 0 &&
		    (!gap || strcmp(gap + 1, tail->field_name) != 0))
			continue;
		for (size_t i = 0; field[i] && field[i] == (*reg)->stem[i]; i++)
			shared += field[i] == '_';
		if (shared >= most)
			best = shared > most ? *reg : NULL;
		most = RDT_MAX(most, shared);
	}
	return best;
}

/*
 * Adds the registers that the field's heading names, as in "Bits of ISR and IER" or "the status
 * register". Only its first paragraph that names any counts.
 */
static void add_named_by(const struct finder *finder, const struct rdt_constant *field,
                         struct owners *owners)
{
	const struct rdt_header *header = finder->header;

	for (struct rdt_str rest = rdt_str_of(field->define->heading); rest.len;
	     rest = rdt_str_skip(rest, rest.len > 0)) {
		if (owners->all.count && rest.ptr[-1] == '\n' &&
		    rest.ptr[strspn(rest.ptr, " \t\r*")] == '\n')
			return;
		struct rdt_str word = rdt_str_take_while(&rest, rdt_is_word);
		bool is_called_register = rest.len > 3 && !strncasecmp(rest.ptr, " reg", 4);

		if (!word.len || word.len > MAX_NAME_BYTES)
			continue;
		const char *name = is_called_register ? rdt_import_upper(header->heap, word)
		                                      : rdt_strdup(header->heap, word);
		struct rdt_header_register *reg =
			rdt_longest_start(&header->registers_by_stem, name);
		const struct owners *tail = rdt_map_get(&finder->by_tail, rdt_str_of(name));

		if (!reg && tail && (is_called_register || word.len > 1))
			reg = closest(tail, field->name, is_called_register);
		rdt_vec_each(known, &owners->all)
			reg = *known == reg ? NULL : reg;
		if (reg)
			rdt_vec_push(header->heap, &owners->all, reg);
		rdt_free(name);
	}
}

/* The register that it is written under, unless that only ends a list of registers. */
static struct rdt_header_register *register_above(const struct rdt_constant *constant)
{
	const struct rdt_constant *above = constant;

	while (!above->reg && above->before)
		above = above->before;
	if (above->before && above->before->reg &&
	    constant->define->place.column <= above->define->place.column)
		return NULL;
	return above->reg;
}

/* Such as TX_CR and RX_CR, which both have the CR_RESET below them. */
static bool differ_in_first_word(const struct owners *tail, const struct rdt_constant *field)
{
	rdt_vec_each(reg, &tail->all) {
		const char *gap = strchr((*reg)->made->name, '_');

		if (!gap || strcmp(gap + 1, tail->field_name) != 0 || (*reg)->constant > field)
			return false;
	}
	return tail->all.count > 1;
}

/* Whether it directly follows the latest field, whose name begins with the same two words. */
static bool goes_on_from_last(const struct finder *finder, const struct rdt_constant *constant)
{
	const struct rdt_constant *last = finder->last;
	size_t words = 0;

	if (!last || last + 1 != constant || constant->define->after_blank_line ||
	    constant->number.value <= last->number.value)
		return false;
	for (size_t i = 0; last->name[i] && last->name[i] == constant->name[i]; i++)
		words += last->name[i] == '_';
	return words >= 2;
}

static struct owners owners_of(const struct finder *finder, const struct rdt_constant *constant,
                               const char *stem)
{
	const struct rdt_header *header = finder->header;
	struct rdt_header_register *reg = rdt_longest_start(&header->registers_by_stem, stem);
	struct owners owners = { .field_name = rdt_short_name(header, stem) };
	const struct owners *tail = rdt_longest_start(&finder->by_tail, owners.field_name);

	/* A field may be called what some other register is. */
	if (reg && !strcmp(reg->stem, stem) && constant->ending != RDT_ENDING_MASK &&
	    reg != register_above(constant)) {
		add_named_by(finder, constant, &owners);
		if (owners.all.count == 1 && owners.all.at[0] != reg)
			return owners;
		owners.all.count = 0;
	}
	if (reg)
		owners.field_name = after(stem, reg->stem);
	else
		reg = register_above(constant);
	if (reg)
		rdt_vec_push(header->heap, &owners.all, reg);
	else
		add_named_by(finder, constant, &owners);
	if (!owners.all.count && tail && differ_in_first_word(tail, constant) &&
	    strcmp(tail->field_name, owners.field_name) != 0)
		owners.all = tail->all;
	if (!owners.all.count && goes_on_from_last(finder, constant))
		owners.all = finder->last_owners.all;
	if (tail && owners.field_name == rdt_short_name(header, stem))
		rdt_vec_each(each, &tail->all)
			if (owners.all.count && *each == owners.all.at[0])
				return (struct owners){ owners.all, after(owners.field_name,
					                                  tail->field_name) };
	return owners;
}

/* Without the first words that the register's name has too. */
static const char *unshared(const char *field, const char *reg)
{
	const char *rest = field;

	for (size_t i = 0; field[i] && field[i] == reg[i]; i++)
		if (field[i] == '_')
			rest = field + i + 1;
	return rest;
}

static void offer_for_values(struct finder *finder, const char *start, struct field *field)
{
	if (!rdt_map_get(&finder->by_value_start, rdt_str_of(start)))
		rdt_map_put(&finder->by_value_start, rdt_str_of(start), field);
}

/* Returns NULL, or why it is no field. */
static const char *add_field(struct finder *finder, const struct rdt_constant *constant,
                             const char *stem, uint64_t mask, const char *about)
{
	struct rdt_header *header = finder->header;

	if (!rdt_is_one_run_of_bits(mask) || (mask >> 63 && strchr(constant->define->body, '~')))
		return "it is not one run of bits";
	struct owners owners = owners_of(finder, constant, stem);
	const char *whole = rdt_short_name(header, stem);
	struct field *field = RDT_NEW(header->heap, struct field);

	if (!owners.all.count)
		return "nothing shows of which register it is a field";
	finder->last = constant;
	finder->last_owners = owners;
	field->stem = stem;
	field->mask = mask;
	rdt_vec_each(reg, &owners.all) {
		struct rdt_import_field *made = rdt_import_add_field(
			header->import, (*reg)->made, constant->define->place,
			owners.field_name == whole ? unshared(whole, (*reg)->made->name)
						   : owners.field_name,
			(unsigned)__builtin_ctzll(mask), (unsigned)__builtin_popcountll(mask));

		made->about = about;
		rdt_vec_push(header->heap, &field->made, made);
	}
	rdt_vec_push(header->heap, &finder->fields, field);
	if (mask & (mask - 1) || constant->ending) {
		offer_for_values(finder, stem, field);
		offer_for_values(finder, owners.field_name, field);
		offer_for_values(
			finder, rdt_format(header->heap, "%s%s", header->prefix, owners.field_name),
			field);
	}
	return NULL;
}

static struct rdt_constant *unused(const struct finder *finder, const struct rdt_constant *constant,
                                   enum rdt_ending ending)
{
	struct rdt_constant *sibling = rdt_header_sibling(finder->header, constant, ending);

	return sibling && !sibling->used && !sibling->stride ? sibling : NULL;
}

/* A field whose defines end in _MASK, _SHIFT, _WIDTH and the like, from any one of them. */
static void take_described(struct finder *finder, struct rdt_constant *constant)
{
	struct rdt_constant *mask = unused(finder, constant, RDT_ENDING_MASK);
	struct rdt_constant *shift = unused(finder, constant, RDT_ENDING_SHIFT);
	struct rdt_constant *width = unused(finder, constant, RDT_ENDING_WIDTH);
	struct rdt_constant *msb = unused(finder, constant, RDT_ENDING_MSB);
	struct rdt_constant *plain = unused(finder, constant, RDT_ENDING_NONE);

	if (!shift)
		shift = unused(finder, constant, RDT_ENDING_OFFSET);
	if (shift && !rdt_header_is_shift(finder->header, shift))
		shift = NULL;
	if (!shift)
		width = msb = NULL;
	if (constant != mask && constant != shift)
		return;
	unsigned lsb = shift ? (unsigned)shift->number.value : 0;

	if (plain && (plain->number.form == RDT_NUMBER_DECIMAL || !plain->number.value ||
	              (mask ? plain->number.value != mask->number.value
	                    : (unsigned)__builtin_ctzll(plain->number.value) != lsb)))
		plain = NULL;
	uint64_t bits = 0;

	if (mask) /* One that begins at bit 0 is meant for after the shift. */
		bits = mask->number.value & 1 ? mask->number.value << lsb : mask->number.value;
	else if (width && width->number.value <= 64 - lsb)
		bits = rdt_import_ones((unsigned)width->number.value) << lsb;
	else if (msb && msb->number.value < 64 && msb->number.value >= lsb)
		bits = rdt_import_ones((unsigned)msb->number.value - lsb + 1) << lsb;
	else if (plain)
		bits = plain->number.value;
	else if (rdt_glob("*_BIT", rdt_str_of(constant->name)))
		bits = UINT64_C(1) << lsb;
	struct rdt_constant *parts[] = { mask, shift, width, msb, plain };
	const char *about = NULL, *why = NULL;

	for (size_t i = 0; i < RDT_COUNT(parts) && !about; i++)
		about = parts[i] ? parts[i]->define->comment : NULL;
	if (!bits && !mask)
		why = "no mask or width of up to 64 bits goes with it";
	else if (bits && shift && (unsigned)__builtin_ctzll(bits) != lsb)
		why = "its mask and its shift disagree";
	else if (mask && mask->number.form == RDT_NUMBER_UNION)
		why = "it only combines other bits";
	else
		why = add_field(finder, constant, constant->stem, bits, about);
	for (size_t i = 0; i < RDT_COUNT(parts); i++) {
		if (parts[i]) {
			parts[i]->used = !why;
			parts[i]->why_unused = why;
		}
	}
}

static bool is_free(const struct rdt_constant *constant)
{
	return !constant->used && !constant->stride && !constant->why_unused;
}

/* As in (0 << 4), (1 << 4), (2 << 4). `other` may be NULL. */
static bool are_choices(const struct rdt_constant *constant, const struct rdt_constant *other)
{
	return other && constant->number.form == RDT_NUMBER_SHIFTED &&
	       other->number.form == RDT_NUMBER_SHIFTED &&
	       other->number.shift == constant->number.shift &&
	       other->number.value != constant->number.value;
}

static bool take_value(struct finder *finder, struct rdt_constant *constant)
{
	struct field *field = rdt_longest_start(&finder->by_value_start, constant->name);

	if (!field || constant->number.form > RDT_NUMBER_SHIFTED ||
	    !strcmp(field->stem, constant->name))
		return false;
	if (constant->number.form == RDT_NUMBER_SHIFTED &&
	    (constant->number.value & ~field->mask ||
	     constant->number.shift != field->made.at[0]->lsb))
		return false;
	if (rdt_ends_in(constant->name, "DEFAULT DEFVAL MAX MIN WIDTH DEPTH") ||
	    rdt_glob("*_RESET_VAL*", rdt_str_of(constant->name)) ||
	    (rdt_glob("*_RESET", rdt_str_of(constant->name)) &&
	     rdt_header_sibling(finder->header, &(struct rdt_constant){ .stem = field->stem },
	                        RDT_ENDING_WIDTH))) {
		constant->why_unused = "a limit or a value after reset is no name for a value";
		return true;
	}
	rdt_vec_push(finder->header->heap, &field->values, constant);
	constant->used = true;
	return true;
}

static void take_bare(struct finder *finder, struct rdt_constant *constant)
{
	enum rdt_number_form form = constant->number.form;

	if (form == RDT_NUMBER_UNION)
		constant->why_unused = "it only combines other bits";
	else if (are_choices(constant, constant->before) || are_choices(constant, constant->after))
		constant->why_unused = "it is a value of a field that has no mask";
	else if (rdt_has_word(constant->name, "DEFAULT DEFVAL") ||
	         rdt_ends_in(constant->name, "MAGIC STRIDE ALIGN GET") ||
	         (form == RDT_NUMBER_HEX && constant->number.value & (constant->number.value - 1) &&
	          rdt_ends_in(constant->name, "RESET VALUE VAL MAX ALL")))
		constant->why_unused = "by its name it is no field";
	else if (form != RDT_NUMBER_DECIMAL && constant->number.value)
		constant->used = !(constant->why_unused = add_field(
					   finder, constant, constant->name, constant->number.value,
					   constant->define->comment));
}

/* Three or more single bits under a mask, and no name for 0: the mask only sums them up. */
static bool has_flags(const struct field *field)
{
	rdt_vec_each(value, &field->values)
		if ((*value)->number.form == RDT_NUMBER_DECIMAL ||
		    __builtin_popcountll((*value)->number.value) != 1 ||
		    !((*value)->number.value & field->mask))
			return false;
	return field->values.count >= 3;
}

static void name_values(const struct finder *finder, const struct field *field)
{
	const struct rdt_header *header = finder->header;
	bool in_place = true; /* they are written as the register holds them */

	rdt_vec_each(value, &field->values)
		in_place &=
			!((*value)->number.value & ~field->mask) &&
			((*value)->number.form != RDT_NUMBER_DECIMAL || !(*value)->number.value);
	rdt_vec_each(value, &field->values) {
		const struct rdt_constant *constant = *value;
		const char *name = constant->name;
		bool is_shifted = in_place || constant->number.form == RDT_NUMBER_SHIFTED;

		for (size_t len = strlen(name); len && name == constant->name; len--)
			if (name[len] == '_' &&
			    rdt_map_get(&finder->by_value_start, (struct rdt_str){ name, len }))
				name += len + 1;
		if (rdt_str_starts(rdt_str_of(name), "VALUE_"))
			name += strlen("VALUE_");
		rdt_vec_each(made, &field->made)
			rdt_import_add_value(header->import, *made, constant->define->place, name,
			                     constant->number.value >>
			                             (is_shifted ? (*made)->lsb : 0));
	}
}

void rdt_header_find_fields(struct rdt_header *header)
{
	struct finder finder = { header, .by_value_start.heap = header->heap,
		                 .by_tail.heap = header->heap };

	list_tails(&finder);
	rdt_vec_each(constant, &header->constants)
		if (is_free(constant) && constant->ending)
			take_described(&finder, constant);
	rdt_vec_each(constant, &header->constants)
		if (is_free(constant) && constant->number.form == RDT_NUMBER_BITS)
			take_bare(&finder, constant);
	rdt_vec_each(constant, &header->constants)
		if (is_free(constant) && !take_value(&finder, constant))
			take_bare(&finder, constant);
	for (size_t i = 0; i < finder.fields.count; i++) {
		const struct field *field = finder.fields.at[i];

		if (!has_flags(field)) {
			name_values(&finder, field);
			continue;
		}
		rdt_vec_each(flag, &field->values) {
			(*flag)->used = false;
			take_bare(&finder, *flag);
		}
	}
}
