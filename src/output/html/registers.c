/* Register values as bit-field diagrams. */
#include "db/model.h"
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

/* Each value once, at a line that a finding quotes if there is one. Those come first. */
#define READINGS_SQL                                                                               \
	"SELECT id, name, value, address, queue, access, " HTML_KEY_SQL ", count(*),"              \
	" min(id - ((" HTML_KEY_SQL " IN (%s)) << 48)) AS rank FROM registers r"                   \
	" WHERE value AND EXISTS (SELECT 1 FROM register_fields WHERE register_id = r.id)"         \
	" GROUP BY map, name, queue, value ORDER BY rank"

struct field {
	const char *name;
	int msb, lsb;
	uint64_t value;
};

struct diagram {
	int64_t id;
	const char *name;
	uint64_t value;
	RDT_VEC(struct field) fields; /* the lowest first */
	int bits, cell, set_fields;
};

/* Fields carry their register's name, or its end, in front. */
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
	struct rdt_query *query =
		html_query(page,
	                   "SELECT ifnull(name, ''), msb, lsb, value FROM register_fields WHERE "
	                   "register_id = %" PRId64 " ORDER BY lsb, msb LIMIT %d",
	                   diagram->id, MAX_FIELDS);

	diagram->bits = diagram->value >> 32 ? 64 : 32;
	while (rdt_query_next(query)) {
		struct field field = { short_name(rdt_strdup(page->heap,
			                                     rdt_query_value(query, 0).text),
			                          diagram->name),
			               (int)html_int_at(query, 1), (int)html_int_at(query, 2),
			               (uint64_t)html_int_at(query, 3) };

		rdt_vec_push(page->heap, &diagram->fields, field);
		diagram->set_fields += field.value != 0;
		if (field.msb >= 32)
			diagram->bits = 64;
	}
	rdt_query_close(query);
	diagram->cell = BITS_WIDTH / diagram->bits;
}

static int left_of(const struct diagram *diagram, int bit)
{
	return 1 + (diagram->bits - 1 - bit) * diagram->cell;
}

static const char *value_text(struct html *page, const struct field *field)
{
	return field->value < 10 ? rdt_format(page->heap, "%" PRIu64, field->value)
	                         : rdt_format(page->heap, "%" PRIu64 " (0x%" PRIx64 ")",
	                                      field->value, field->value);
}

static const char *describe(struct html *page, const struct field *field)
{
	const char *bits = field->msb == field->lsb
	                           ? rdt_format(page->heap, "bit %d", field->lsb)
	                           : rdt_format(page->heap, "bits %d:%d", field->msb, field->lsb);

	return rdt_format(page->heap, "%s, %s, is %s", html_text(page, field->name), bits,
	                  value_text(page, field));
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
		         value_text(page, field));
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

static void put_caption(struct html *page, const struct diagram *diagram, struct rdt_query *row)
{
	int64_t address = html_int_at(row, 3), queue = html_int_at(row, 4),
		count = html_int_at(row, 7);

	html_put(page, "<figcaption><code><b>%s</b> = 0x%0*" PRIx64 "</code><span class=\"meta\">",
	         html_text(page, diagram->name), diagram->bits / 4, diagram->value);
	if (address != RDT_UNKNOWN)
		html_put(page, " <span>at 0x%" PRIx64 "</span>", (uint64_t)address);
	if (queue != RDT_UNKNOWN)
		html_put(page, " <span>queue %" PRId64 "</span>", queue);
	if (count > 1)
		html_put(page, " <span>logged %s</span>",
		         rdt_page_count(page->heap, (uint64_t)count, "time"));
	else
		html_put(page, " <span>%s</span>", html_text(page, html_text_at(page, row, 5)));
	html_put(page, "</span> %s</figcaption>\n", html_place(page, html_int_at(row, 6)));
}

static void put_diagram(struct html *page, struct rdt_query *row)
{
	struct diagram diagram = { .id = html_int_at(row, 0),
		                   .name = html_text_at(page, row, 1),
		                   .value = (uint64_t)rdt_query_value(row, 2).number };
	struct rdt_buf words = { .heap = page->heap };

	read_fields(page, &diagram);
	rdt_vec_each(field, &diagram.fields)
		if (field->value)
			rdt_buf_printf(&words, "%s. ", describe(page, field));
	rdt_buf_puts(&words, words.len ? "Any other field is zero." : "Every known field is zero.");
	html_put(page, "<figure class=\"register\">\n");
	put_caption(page, &diagram, row);
	html_open_svg(page, rdt_format(page->heap, "register-%" PRId64, diagram.id), WIDTH,
	              BITS_TOP + BITS_HEIGHT + diagram.set_fields * LABEL_HEIGHT + 6,
	              rdt_format(page->heap, "The bits of %s", html_text(page, diagram.name)),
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
	struct rdt_buf quoted = { .heap = page->heap };
	size_t shown = 0, left_out = 0;

	rdt_vec_each(line, &page->lines)
		if ((*line)->findings.count)
			rdt_buf_printf(&quoted, "%s%" PRId64, quoted.len ? "," : "", (*line)->key);
	struct rdt_query *query = html_query(page, READINGS_SQL, rdt_buf_cstr(&quoted));

	while (rdt_query_next(query)) {
		if (!shown)
			html_put(page, "<p class=\"lead\">Values other than zero that a register "
			               "map can decode, those "
			               "of a fault first. Fields that are not zero are named; a "
			               "dotted stretch has no known field.</p>\n");
		if (shown++ < MAX_DIAGRAMS && page->out.len < MAX_SECTION_BYTES)
			put_diagram(page, query);
		else
			left_out++;
	}
	rdt_query_close(query);
	html_left_out(page, left_out, "more value", "The <code>registers</code> view has all.");
}
