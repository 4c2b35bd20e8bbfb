/* The *_hw.h of Vivado HLS and Vitis HLS: offsets in defines, and bits in a comment above. */
#include "import/header.h"

#include "util/cursor.h"

#include <strings.h>

/* Where a define's name says that it is an offset. NULL if it is none, or a size. */
static const char *find_address_word(const char *name)
{
	static const char *const sizes[] = { "_BITS_", "_WIDTH_", "_DEPTH_" };
	const char *at = strstr(name, "_ADDR_");

	for (size_t i = 0; at && i < RDT_COUNT(sizes); i++)
		if (strstr(name, sizes[i]) && strstr(name, sizes[i]) < at)
			return NULL;
	return at;
}

/* The number of the define called PREFIX, `middle`, `name`, `end`; 0 if there is none. */
static uint64_t take(struct rdt_header *header, const char *middle, struct rdt_str name,
                     const char *end)
{
	const char *whole = rdt_format(header->heap, "%s%s%.*s%s", header->prefix, middle,
	                               RDT_STR_ARG(name), end);

	rdt_vec_each(constant, &header->constants) {
		if (!strcmp(constant->define->name, whole)) {
			constant->used = true;
			return constant->number.value;
		}
	}
	return 0;
}

static void add_argument(struct rdt_header *header, const struct rdt_constant *constant,
                         const char *name)
{
	struct rdt_str stem = rdt_str_of(name);
	uint64_t address = constant->number.value,
		 words = (take(header, "_BITS_", stem, "") + 31) / 32;
	/* The offset of an argument's memory ends in _BASE, and other defines describe it. */
	bool is_memory = rdt_glob("*_BASE", stem);

	if (is_memory || rdt_glob("*_DATA", stem))
		stem.len -= strlen("_DATA");
	name = rdt_strdup(header->heap, stem);
	if (is_memory) {
		words = (take(header, "_ADDR_", stem, "_HIGH") + 1 - address) / 4;
		take(header, "_WIDTH_", stem, "");
		take(header, "_DEPTH_", stem, "");
	}
	for (uint64_t i = 0; i < (words == 2 && !is_memory ? 2 : 1); i++) {
		struct rdt_import_register *reg =
			rdt_import_add_register(header->import, header->map,
		                                constant->define->place, name, address + 4 * i);

		if (words == 2 && !is_memory) {
			reg->name = rdt_format(header->heap, "%s_%s", name, i ? "HI" : "LO");
		} else if (words > 1) {
			reg->count = words;
			reg->stride = 4;
		}
	}
}

static uint64_t take_number(struct rdt_str *text, unsigned base)
{
	int64_t number = -1;

	*text = rdt_str_trim(*text);
	(void)rdt_str_to_int(rdt_str_take_while(text, base == 16 ? rdt_is_hex : rdt_is_digit), base,
	                     &number);
	*text = rdt_str_trim(*text);
	return (uint64_t)number;
}

/* Such as "1 - ap_done (Read/COR)" and "31~0 - size[31:0] (Read/Write)". */
static void read_bits(struct rdt_header *header, struct rdt_import_register *reg,
                      struct rdt_str text)
{
	uint64_t msb = take_number(&text, 10),
		 lsb = rdt_str_take(&text, "~") ? take_number(&text, 10) : msb;

	if (!rdt_str_take(&text, "- ") || (msb == 31 && !lsb))
		return;
	char *name = rdt_import_upper(header->heap, text);
	const char *signal = rdt_find(text, RDT_STR("(ap_"));

	if (!signal)
		signal = rdt_find(text, RDT_STR(" ap_"));
	if (signal)
		name += signal + 1 - text.ptr;
	name[strcspn(name, signal ? " )" : "([")] = '\0';
	struct rdt_import_field *field =
		rdt_import_add_field(header->import, reg, reg->place, name, lsb, msb - lsb + 1);

	if (field)
		field->read_clears = rdt_find(text, RDT_STR("/COR)"));
}

/* A header has a comment for each of its interfaces, which begins with that name alone. */
static void read_comments(struct rdt_header *header, struct rdt_str text)
{
	struct rdt_import_register *reg = NULL;
	bool is_ours = true;

	while (text.len) {
		struct rdt_str line = rdt_take_line(&text);

		if (!rdt_str_take(&line, "//"))
			continue;
		line = rdt_str_trim(line);
		if (rdt_str_take(&line, "0x")) {
			uint64_t address = take_number(&line, 16);

			reg = NULL;
			rdt_vec_each(each, &header->map->registers)
				if (is_ours && (*each)->address == address && !(*each)->count)
					reg = *each;
			if (reg && rdt_str_take(&line, ": "))
				reg->about = rdt_strdup(header->heap, line);
		} else if (reg && rdt_str_take(&line, "bit ")) {
			read_bits(header, reg, line);
		} else {
			struct rdt_str word = rdt_str_take_while(&line, rdt_is_word);
			size_t len = strlen(header->prefix);

			if (word.len && !line.len)
				is_ours = word.len <= len &&
				          !strncasecmp(header->prefix + len - word.len, word.ptr,
				                       word.len);
		}
	}
}

bool rdt_header_read_hls(struct rdt_header *header, struct rdt_str text)
{
	struct rdt_import_map *first = header->map;

	if (!rdt_glob("*// 0x*COR = Clear on Read*", text))
		return false;
	header->prefix = NULL;
	rdt_vec_each(constant, &header->constants) {
		const char *name = constant->define->name;
		const char *at = find_address_word(name);

		if (!at || constant->used || rdt_ends_in(name, "MASK SHIFT"))
			continue;
		const char *prefix =
			rdt_strdup(header->heap, (struct rdt_str){ name, (size_t)(at - name) });

		if (header->prefix && strcmp(header->prefix, prefix) != 0) {
			read_comments(header, text);
			header->map = rdt_import_add_map(header->import, first->place, prefix);
		}
		header->map->name = header->prefix = prefix;
		constant->used = true;
		add_argument(header, constant, at + strlen("_ADDR_"));
	}
	if (header->prefix)
		read_comments(header, text);
	return header->prefix;
}
