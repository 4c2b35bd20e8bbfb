#include "import/header.h"

#include "util/cursor.h"

/* An ending comes before any that it ends with. */
static const struct {
	const char *words;
	enum rdt_ending ending;
} endings[] = {
	{ "_FIELD_MASK", RDT_ENDING_MASK },  { "_FIELD_SHIFT", RDT_ENDING_SHIFT },
	{ "_BIT_OFFSET", RDT_ENDING_SHIFT }, { "_BIT_POS", RDT_ENDING_SHIFT },
	{ "_BIT_SHIFT", RDT_ENDING_SHIFT },  { "_BIT_WIDTH", RDT_ENDING_WIDTH },
	{ "_BIT_MASK", RDT_ENDING_MASK },    { "_OFFSET", RDT_ENDING_OFFSET },
	{ "_OFFS", RDT_ENDING_OFFSET },      { "_OFST", RDT_ENDING_OFFSET },
	{ "_OFF", RDT_ENDING_OFFSET },       { "_ADDR", RDT_ENDING_REGISTER },
	{ "_REG", RDT_ENDING_REGISTER },     { "_MASK", RDT_ENDING_MASK },
	{ "_MSK", RDT_ENDING_MASK },         { "_BM", RDT_ENDING_MASK },
	{ "_M", RDT_ENDING_MASK },           { "_SHIFT", RDT_ENDING_SHIFT },
	{ "_SHFT", RDT_ENDING_SHIFT },       { "_SFT", RDT_ENDING_SHIFT },
	{ "_POS", RDT_ENDING_SHIFT },        { "_LSB", RDT_ENDING_SHIFT },
	{ "_LBN", RDT_ENDING_SHIFT },        { "_BIT", RDT_ENDING_SHIFT },
	{ "_BP", RDT_ENDING_SHIFT },         { "_S", RDT_ENDING_SHIFT },
	{ "_WIDTH", RDT_ENDING_WIDTH },      { "_SIZE", RDT_ENDING_WIDTH },
	{ "_LEN", RDT_ENDING_WIDTH },        { "_BITS", RDT_ENDING_WIDTH },
	{ "_BW", RDT_ENDING_WIDTH },         { "_MSB", RDT_ENDING_MSB },
};

void *rdt_longest_start(const struct rdt_map *map, const char *name)
{
	for (size_t len = strlen(name); len; len--) {
		void *found = !name[len] || name[len] == '_'
		                      ? rdt_map_get(map, (struct rdt_str){ name, len })
		                      : NULL;

		if (found)
			return found;
	}
	return NULL;
}

struct rdt_constant *rdt_header_sibling(const struct rdt_header *header,
                                        const struct rdt_constant *constant, enum rdt_ending ending)
{
	struct rdt_constant **siblings = rdt_map_get(&header->stems, rdt_str_of(constant->stem));

	return siblings[ending];
}

bool rdt_header_is_shift(const struct rdt_header *header, const struct rdt_constant *constant)
{
	const struct rdt_constant *width = rdt_header_sibling(header, constant, RDT_ENDING_WIDTH);
	bool is_decimal = constant->number.form == RDT_NUMBER_DECIMAL;

	if (constant->number.value > 63 || constant->number.form > RDT_NUMBER_HEX ||
	    constant->stride)
		return false;
	/* ADDR_LSB 0x10 is a register, as is CTRL_OFFSET 0x10 whatever stands beside it. */
	if (constant->ending == RDT_ENDING_SHIFT)
		return is_decimal || rdt_header_sibling(header, constant, RDT_ENDING_MASK) ||
		       width || rdt_glob("*SHIFT", rdt_str_of(constant->name));
	return constant->ending == RDT_ENDING_OFFSET && is_decimal &&
	       !rdt_glob("*_REG_OFF*", rdt_str_of(constant->define->name)) &&
	       (width || rdt_header_sibling(header, constant, RDT_ENDING_MASK));
}

static void split_name(struct rdt_heap *heap, struct rdt_constant *constant)
{
	char *upper = rdt_import_upper(heap, rdt_str_of(constant->define->name));
	struct rdt_buf name = { .heap = heap };

	for (const char *at = upper; *at; at += strspn(at, "_")) {
		struct rdt_str word = { at, strcspn(at, "_") };

		at += word.len;
		if (*at && rdt_str_is(word, "REG") && !constant->has_reg_word)
			constant->has_reg_word = true;
		else if (word.len)
			rdt_buf_printf(&name, "%s%.*s", name.len ? "_" : "", RDT_STR_ARG(word));
	}
	constant->stem = constant->name = rdt_buf_cstr(&name);
	for (size_t i = 0; i < RDT_COUNT(endings) && !constant->ending; i++) {
		size_t len = strlen(endings[i].words);

		if (name.len <= len || !rdt_ends_with(rdt_buf_str(&name), endings[i].words))
			continue;
		constant->ending = endings[i].ending;
		constant->stem = rdt_strdup(heap, (struct rdt_str){ name.ptr, name.len - len });
	}
	if (constant->number.form > RDT_NUMBER_HEX &&
	    (rdt_glob("*_BIT", rdt_buf_str(&name)) || rdt_glob("*_BITS", rdt_buf_str(&name))))
		constant->ending = RDT_ENDING_MASK;
}

/* A macro is of use if it gives evenly spaced offsets, or masks its argument into a field. */
static const char *evaluate_macro(struct rdt_header *header, struct rdt_constant *constant)
{
	static const char *const arguments[] = { "0", "1", "2", "7", "0xffffffff" };
	struct rdt_number got[RDT_COUNT(arguments)] = { 0 };

	if (constant->define->parameters.count != 1)
		return "only macros with one parameter are read";
	for (size_t i = 0; i < RDT_COUNT(arguments); i++) {
		const char *call =
			rdt_format(header->heap, "%s(%s)", constant->define->name, arguments[i]);
		const char *error = rdt_defines_evaluate(header->defines, call, &got[i]);

		if (error && i < 4)
			return error;
	}
	uint64_t stride = got[1].value - got[0].value, all = got[4].value;

	if (!got[0].value && stride && all <= UINT32_MAX && rdt_is_one_run_of_bits(all) &&
	    (all & -all) == stride) {
		constant->number = (struct rdt_number){ .value = all, .form = RDT_NUMBER_BITS };
		return NULL;
	}
	if (got[0].form > RDT_NUMBER_HEX || !stride || stride > INT32_MAX ||
	    got[2].value != got[0].value + 2 * stride || got[3].value != got[0].value + 7 * stride)
		return "it gives neither evenly spaced offsets nor one field";
	constant->number = got[0];
	constant->stride = stride;
	return NULL;
}

static void list_constants(struct rdt_header *header)
{
	rdt_vec_each(each, &header->defines->all) {
		struct rdt_constant constant = { .define = *each };

		if (!rdt_import_wants(header->import, constant.define->name))
			continue;
		const char *error =
			constant.define->is_function
				? evaluate_macro(header, &constant)
				: rdt_defines_evaluate(header->defines, constant.define->body,
		                                       &constant.number);

		if (error) {
			rdt_import_note(header->import, constant.define->place, "left out %s: %s",
			                constant.define->name, error);
			continue;
		}
		split_name(header->heap, &constant);
		rdt_vec_push(header->heap, &header->constants, constant);
	}
	rdt_vec_each(constant, &header->constants) {
		struct rdt_constant **siblings =
			rdt_map_get(&header->stems, rdt_str_of(constant->stem));

		if (!siblings)
			siblings = rdt_alloc(header->heap, RDT_ENDINGS * sizeof(void *));
		rdt_map_put(&header->stems, rdt_str_of(constant->stem), siblings);
		if (!siblings[constant->ending])
			siblings[constant->ending] = constant;
		if (constant > header->constants.at &&
		    constant[-1].define->run == constant->define->run) {
			constant->before = constant - 1;
			constant[-1].after = constant;
		}
	}
}

void rdt_header_import(struct rdt_defines *defines, struct rdt_import_place place,
                       const char *file_stem, struct rdt_str text)
{
	struct rdt_import *import = defines->import;
	struct rdt_header header = { .import = import,
		                     .heap = import->heap,
		                     .defines = defines,
		                     .map = rdt_import_add_map(import, place, file_stem),
		                     .stems.heap = import->heap,
		                     .registers_by_stem.heap = import->heap };

	list_constants(&header);
	if (!rdt_header_read_hls(&header, text)) {
		rdt_header_find_registers(&header);
		rdt_header_find_fields(&header);
		rdt_header_drop_other_blocks(&header);
	}
	rdt_vec_each(constant, &header.constants)
		if (!constant->used)
			rdt_import_note(import, constant->define->place, "left out %s: %s",
			                constant->define->name,
			                constant->why_unused
			                        ? constant->why_unused
			                        : "it is no offset, field or value of a field");
}
