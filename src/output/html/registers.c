/* Register values as bit-field diagrams. */
#include "db/read/registers.h"
#include "output/html/html.h"

#define MAX_DIAGRAMS 16
#define MAX_SECTION_BYTES (100 * 1024)
#define MAX_FIELDS 64
#define WIDTH 920
#define BITS_WIDTH 640
#define BITS_TOP 16
#define BITS_HEIGHT 26
#define LABEL_HEIGHT 18
#define LABEL_COLUMNS 22

struct field {
	const char *name;
	int msb, lsb;
	uint64_t value;
};

struct diagram {
	const struct rdt_register_row *row;
	uint64_t value;
	RDT_VEC(struct field) fields; /* the lowest first */
	int bits, cell, set_fields;
};

/* A field's name begins with its register's, or with the last words of that. Takes those off. */
static const char *short_name(const char *field, const char *name)
{
	for (const char *tail = name; tail; tail = strchr(tail, '_')) {
		tail += *tail == '_';
		size_t len = strlen(tail);

		len -= len && tail[len - 1] == 'i'; /* of a banked register */
		if (len && !strncmp(field, tail, len) && field[len] == '_' && field[len + 1])
			return field + len + 1;
	}
	return field;
}

static void read_fields(struct html *page, struct diagram *diagram)
{
	const struct rdt_register_field_row *row =
		rdt_read_register_fields(page->heap, page->result->model, diagram->row->id, false);

	diagram->bits = diagram->value >> 32 ? 64 : 32;
	while (diagram->fields.count < MAX_FIELDS && rdt_cursor_next(row)) {
		struct field field = { short_name(row->name, diagram->row->name), (int)row->msb,
			               (int)row->lsb, (uint64_t)row->value };

		rdt_vec_push(page->heap, &diagram->fields, field);
		diagram->set_fields += field.value != 0;
		if (field.msb >= 32)
			diagram->bits = 64;
	}
	rdt_cursor_close(row);
	diagram->cell = BITS_WIDTH / diagram->bits;
}

static int left_of(const struct diagram *diagram, int bit)
{
	return 1 + (diagram->bits - 1 - bit) * diagram->cell;
}

static const char *describe(struct html *page, const struct field *field)
{
	const char *bits = rdt_bits_text(page->heap, (unsigned)field->msb, (unsigned)field->lsb);

	return rdt_format(page->heap, "%s, %s, is %s", html_text(page, field->name), bits,
	                  rdt_field_value_text(page->heap, field->value));
}

/* The lowest field has the first label, so that no leaders cross. */
static void put_fields(struct html *page, const struct diagram *diagram)
{
	int y = BITS_TOP + BITS_HEIGHT;

	rdt_vec_each(field, &diagram->fields) {
		int x = left_of(diagram, field->msb),
		    width = (field->msb - field->lsb + 1) * diagram->cell;

		html_put(page,
		         "<rect class=\"field%s\" x=\"%d\" y=\"%d\" width=\"%d\" "
		         "height=\"%d\"><title>%s</title></rect>\n",
		         field->value ? " set" : "", x, BITS_TOP, width, BITS_HEIGHT,
		         describe(page, field));
		if (!field->value)
			continue;
		y += LABEL_HEIGHT;
		html_put(page,
		         "<path class=\"leader\" d=\"M%d %dV%dH%d\"/><text class=\"mono\" x=\"%d\" "
		         "y=\"%d\">"
		         "<tspan class=\"name\">%s</tspan> = %s</text>\n",
		         x + width / 2, BITS_TOP + BITS_HEIGHT, y - 4, BITS_WIDTH + 10,
		         BITS_WIDTH + 16, y, html_fit(page, rdt_str_of(field->name), LABEL_COLUMNS),
		         rdt_field_value_text(page->heap, field->value));
	}
}

static bool is_numbered(const struct diagram *diagram, int bit)
{
	if (bit == 0 || bit == diagram->bits - 1)
		return true;
	if (diagram->bits > 32)
		return bit % 8 == 0;
	rdt_vec_each(field, &diagram->fields)
		if (field->value && (field->msb == bit || field->lsb == bit))
			return true;
	return bit % 8 == 0;
}

static void put_bits(struct html *page, const struct diagram *diagram)
{
	html_put(page, "<g class=\"bits\">");
	for (int bit = diagram->bits; bit--;) {
		int x = left_of(diagram, bit) + diagram->cell / 2,
		    set = (int)(diagram->value >> bit & 1);

		html_put(page, "<text%s x=\"%d\" y=\"%d\">%d</text>", set ? " class=\"name\"" : "",
		         x, BITS_TOP + 17, set);
		if (is_numbered(diagram, bit))
			html_put(page, "<text class=\"tick\" x=\"%d\" y=\"%d\">%d</text>", x,
			         BITS_TOP - 5, bit);
	}
	html_put(page, "</g>\n");
}

static void put_caption(struct html *page, const struct diagram *diagram)
{
	const struct rdt_register_row *row = diagram->row;

	html_put(page, "<figcaption><code><b>%s</b> = 0x%0*" PRIx64 "</code><span class=\"meta\">",
	         html_text(page, row->name), diagram->bits / 4, diagram->value);
	if (row->address != RDT_UNKNOWN)
		html_put(page, " <span>at 0x%" PRIx64 "</span>", (uint64_t)row->address);
	if (row->queue != RDT_UNKNOWN)
		html_put(page, " <span>queue %" PRId64 "</span>", row->queue);
	if (row->count > 1)
		html_put(page, " <span>logged %s</span>",
		         rdt_count_text(page->heap, (uint64_t)row->count, "time"));
	else
		html_put(page, " <span>%s</span>", html_text(page, row->access));
	html_put(page, "</span> %s</figcaption>\n",
	         html_place(page, RDT_LINE_KEY(row->at.source, row->at.line)));
}

static void put_diagram(struct html *page, const struct rdt_register_row *row)
{
	struct diagram diagram = { .row = row, .value = (uint64_t)row->value };
	struct rdt_buf words = { .heap = page->heap };

	read_fields(page, &diagram);
	rdt_vec_each(field, &diagram.fields)
		if (field->value)
			rdt_buf_printf(&words, "%s. ", describe(page, field));
	rdt_buf_puts(&words, words.len ? "Any other field is zero." : "Every known field is zero.");
	html_put(page, "<figure class=\"register\">\n");
	put_caption(page, &diagram);
	html_open_svg(page, rdt_format(page->heap, "register-%" PRId64, row->id), WIDTH,
	              BITS_TOP + BITS_HEIGHT + diagram.set_fields * LABEL_HEIGHT + 6,
	              rdt_format(page->heap, "The bits of %s", html_text(page, row->name)),
	              rdt_buf_cstr(&words));
	html_put(page, "<rect class=\"unmapped\" x=\"1\" y=\"%d\" width=\"%d\" height=\"%d\"/>\n",
	         BITS_TOP, BITS_WIDTH, BITS_HEIGHT);
	put_fields(page, &diagram);
	put_bits(page, &diagram);
	html_close_svg(page);
	html_put(page, "</figure>\n");
}

void html_registers(struct html *page)
{
	RDT_VEC(int64_t) quoted = { 0 };
	size_t shown = 0, left_out = 0;

	rdt_vec_each(line, &page->lines)
		if ((*line)->findings.count)
			rdt_vec_push(page->heap, &quoted, (*line)->key);
	const struct rdt_register_row *row =
		rdt_read_register_values(page->heap, page->result->model, quoted.at, quoted.count);

	while (rdt_cursor_next(row)) {
		if (!shown)
			html_put(page, "<p class=\"lead\">Values other than zero that a register "
			               "map can decode, those "
			               "of a fault first. Fields that are not zero are named; a "
			               "dotted stretch has no known field.</p>\n");
		if (shown++ < MAX_DIAGRAMS && page->out.len < MAX_SECTION_BYTES)
			put_diagram(page, row);
		else
			left_out++;
	}
	html_left_out(page, left_out, "more value", "The <code>registers</code> view has all.");
}
