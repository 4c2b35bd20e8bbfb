/* Writes imported maps as a rule file. */
#include "import/map.h"
#include "util/cursor.h"
#include "util/text.h"

#include <inttypes.h>

struct writer {
	struct rdt_import *import;
	struct rdt_heap *heap;
	struct rdt_buf out;
};

/* As YAML: on one line, and in quotes unless it is a plain word. */
static const char *quoted(const struct writer *writer, const char *text)
{
	struct rdt_buf flowed = { .heap = writer->heap }, out = { .heap = writer->heap };

	if (rdt_is_all(rdt_str_of(text), rdt_is_word) && rdt_is_alpha(*text) &&
	    !rdt_has_word(text, "null"))
		return text;
	for (const char *at = text; *at; at++)
		if ((unsigned char)*at > ' ' || (unsigned char)at[1] > ' ')
			rdt_buf_putc(&flowed, (char)((unsigned char)*at > ' ' ? *at : ' '));
	rdt_text_json(&out, rdt_str_trim(rdt_buf_str(&flowed)));
	return rdt_buf_cstr(&out);
}

/* What a register or field of that name counts, or NULL. DROP or ERR alone may be a flag. */
static const char *counted_by(const char *name, bool read_clears)
{
	bool says_count = rdt_has_word(name, "CNT COUNT COUNTER CNTR");
	bool says_packets =
		rdt_has_word(name, says_count ? "PKT PACKET PKTS PACKETS" : "PKTS PACKETS");

	if (rdt_has_word(name, "MAX LIMIT THRESH THRESHOLD EN ENABLE CLR CLEAR RESET CTRL CONTROL "
	                       "CFG MASK IRQ INT STATUS"))
		return NULL;
	if (rdt_has_word(name, "DROPS DISCARDS") ||
	    ((says_count || says_packets) && rdt_has_word(name, "DROP DROPPED DISCARD DISCARDED")))
		return "drops";
	if (rdt_has_word(name, "ERRS ERRORS") ||
	    ((says_count || says_packets) && rdt_has_word(name, "ERR ERROR")))
		return "errors";
	return says_packets || (says_count && read_clears) ? "traffic" : NULL;
}

/* The keys that registers and fields share, each after `lead`. `counter` may be NULL. */
static void put_details(struct writer *writer, const char *lead, const char *about,
                        const char *counter, bool read_clears)
{
	if (counter && read_clears)
		rdt_buf_printf(&writer->out, "%scounter: {of: %s, clear_on_read: true}", lead,
		               counter);
	else if (counter)
		rdt_buf_printf(&writer->out, "%scounter: %s", lead, counter);
	else if (read_clears)
		about = about ? rdt_format(writer->heap, "%s (a read clears it)", about)
		              : "a read clears it";
	if (about)
		rdt_buf_printf(&writer->out, "%sabout: %s", lead, quoted(writer, about));
}

static const char *counter_of(struct writer *writer, struct rdt_import_place place,
                              const char *name, bool read_clears)
{
	const char *counter = counted_by(name, read_clears);

	if (counter)
		rdt_import_note(writer->import, place, "assumed from its name that %s counts %s",
		                name, counter);
	return counter;
}

static void put_field(struct writer *writer, const struct rdt_import_register *reg,
                      const struct rdt_import_field *field)
{
	struct rdt_buf *out = &writer->out;
	bool read_clears = field->read_clears || reg->read_clears;
	const char *bits = field->msb == field->lsb
	                           ? rdt_format(writer->heap, "%u", field->lsb)
	                           : rdt_format(writer->heap, "[%u, %u]", field->msb, field->lsb);
	const char *name = reg->fields.count == 1
	                           ? rdt_format(writer->heap, "%s_%s", reg->name, field->name)
	                           : field->name;
	const char *counter = field->msb - field->lsb >= 3 && !field->values.count
	                              ? counter_of(writer, field->place, name, read_clears)
	                              : NULL;

	rdt_buf_printf(out, "\n          %s: ", quoted(writer, field->name));
	if (!field->about && !field->values.count && !field->read_clears && !counter) {
		rdt_buf_puts(out, bits);
		return;
	}
	rdt_buf_printf(out, "{bits: %s", bits);
	put_details(writer, ", ", field->about, counter,
	            counter ? read_clears : field->read_clears);
	rdt_vec_each(value, &field->values)
		rdt_buf_printf(out, "%s%" PRIu64 ": %s",
		               value == field->values.at ? ", values: {" : ", ", value->number,
		               quoted(writer, value->name));
	rdt_buf_puts(out, field->values.count ? "}}" : "}");
}

static unsigned width_of(const struct rdt_import_register *reg)
{
	unsigned width = reg->bits ? 8 : 32;

	while (width < 64 &&
	       (width < reg->bits || (reg->fields.count && width <= reg->fields.at[0]->msb)))
		width *= 2;
	return width;
}

static void put_register(struct writer *writer, const struct rdt_import_register *reg)
{
	struct rdt_buf *out = &writer->out;
	const char *lead = reg->fields.count ? "\n        " : ", ",
		   *name = quoted(writer, reg->name);
	const char *counter = reg->fields.count
	                              ? NULL
	                              : counter_of(writer, reg->place, reg->name, reg->read_clears);
	unsigned width = width_of(reg);

	rdt_buf_printf(out, "\n      0x%02" PRIx64 ":", reg->address);
	if (!reg->fields.count && !reg->about && !reg->count && !reg->read_clears && !counter &&
	    width == 32) {
		rdt_buf_printf(out, " %s", name);
		return;
	}
	rdt_buf_printf(out, "%sname: %s", reg->fields.count ? lead : " {", name);
	if (width != 32)
		rdt_buf_printf(out, "%swidth: %u", lead, width);
	if (reg->count)
		rdt_buf_printf(out, "%scount: %" PRIu64 "%sstride: 0x%" PRIx64, lead, reg->count,
		               lead, reg->stride);
	if (reg->first)
		rdt_buf_printf(out, "%sfirst: %" PRIu64, lead, reg->first);
	put_details(writer, lead, reg->about, counter, reg->read_clears);
	rdt_buf_puts(out, reg->fields.count ? "\n        fields:" : "}");
	rdt_vec_each(field, &reg->fields)
		put_field(writer, reg, *field);
}

static void put_map(struct writer *writer, const struct rdt_import_map *map)
{
	struct rdt_buf *out = &writer->out;
	bool is_list = map->bases.count > 1;

	rdt_buf_printf(out, "\n  %s:", quoted(writer, map->name));
	put_details(writer, "\n    ", map->about, NULL, false);
	rdt_vec_each(base, &map->bases)
		rdt_buf_printf(out, "%s0x%" PRIx64,
		               base > map->bases.at ? ", "
		               : is_list            ? "\n    base: ["
		                                    : "\n    base: ",
		               *base);
	if (is_list)
		rdt_buf_putc(out, ']');
	if (map->big_endian)
		rdt_buf_puts(out, "\n    endian: big");
	rdt_buf_puts(out, "\n    registers:");
	rdt_vec_each(reg, &map->registers)
		put_register(writer, *reg);
}

struct rdt_str rdt_import_yaml(struct rdt_import *import, const char *source)
{
	struct writer writer = { import, import->heap, { .heap = import->heap } };

	rdt_buf_printf(&writer.out,
	               "# Made by 'rdmatriage rules import' from %s.\nformat: 1\nregisters:",
	               rdt_text_safe(import->heap, source));
	rdt_vec_each(map, &import->maps)
		put_map(&writer, *map);
	rdt_buf_putc(&writer.out, '\n');
	return rdt_buf_str(&writer.out);
}
