/* Shares the screen out among the bars and the panes. */
#include "output/screen/screen.h"
#include "util/text.h"

/* With fewer rows for them, only the pane that has the keys is shown. */
#define MIN_SPLIT_ROWS 12
#define MIN_ROWS_FOR_ALL_BARS 8
/* Beside a margin that leaves fewer, rows are cut and not wrapped. */
#define MIN_WRAP_COLUMNS 8

static void push(struct screen_row *row, enum rdt_span_style style, const char *from,
                 const char *end)
{
	rdt_vec_push(row->heap, &row->spans,
	             (struct screen_span){ style, { from, (size_t)(end - from) } });
}

/* A copy of `row` in which the search's matches and the cursor show. */
static struct screen_row decorate(struct rdt_screen *screen, const struct screen_rows *frame,
                                  const struct screen_row *row, bool chosen,
                                  enum rdt_span_style cursor)
{
	struct screen_row copy = SCREEN_ROW_LIKE(frame);
	size_t cell = row->cells.count ? screen_chosen_cell(screen, row)->span : SIZE_MAX;

	for (size_t i = 0; i < row->spans.count; i++) {
		struct rdt_str text = row->spans.at[i].text, match;
		enum rdt_span_style style =
			chosen && (cell == SIZE_MAX || cell == i) ? cursor : row->spans.at[i].style;
		const char *end = text.ptr + text.len;

		while ((match = screen_pattern_find(&screen->search, text)).len) {
			push(&copy, style, text.ptr, match.ptr);
			push(&copy, RDT_SPAN_MATCH, match.ptr, match.ptr + match.len);
			text = rdt_str_skip(text, (size_t)(match.ptr - text.ptr) + match.len);
			if (screen->search.text[0] == '^')
				break;
		}
		push(&copy, style, text.ptr, end);
		if (i < row->fixed)
			copy.fixed = copy.spans.count;
	}
	return copy;
}

static void put_cut(struct rdt_screen *screen, struct screen_rows *out, struct screen_pane *pane,
                    const struct screen_row *row, size_t width)
{
	struct screen_row *cut = screen_row_new(out);
	bool too_long = width > screen->width + pane->shift;

	if (width > screen->width + pane->excess)
		pane->excess = width - screen->width;
	screen_add_clipped(cut, row, pane->shift, screen->width - too_long);
	if (too_long) {
		screen_pad(cut, RDT_SPAN_PLAIN, screen->width - 1);
		screen_puts(cut, RDT_SPAN_ACCENT, ">");
	}
}

/* Its later rows begin under its text. One that needs more than `most` is cut at the last. */
static void put_wrapped(struct rdt_screen *screen, struct screen_rows *out, struct screen_row row,
                        size_t width, size_t margin, size_t most)
{
	for (size_t done = 0, count = 1;; count++) {
		struct screen_row *part = screen_row_new(out);
		bool too_long = count == most && width - done > screen->width;

		if (count > 1)
			screen_pad(part, RDT_SPAN_PLAIN, margin);
		screen_add_clipped(part, &row, done, screen->width - too_long);
		done += screen_less(part->width, margin);
		if (too_long)
			screen_puts(part, RDT_SPAN_ACCENT, ">");
		if (count == most || margin + done >= width)
			return;
		row.spans.at += row.fixed;
		row.spans.count -= row.fixed;
		row.fixed = 0;
	}
}

/* The rows of the screen that one row of a pane takes: `most` or fewer. */
static struct screen_rows rows_of(struct rdt_screen *screen, const struct screen_rows *frame,
                                  struct screen_pane *pane, size_t position, size_t most)
{
	struct screen_page *page = screen_page(screen);
	struct screen_rows out = { .heap = frame->heap, .utf8 = frame->utf8 };
	struct screen_row line = SCREEN_ROW_LIKE(frame);
	const struct screen_row *row = &line;
	bool focused = page->in_detail == (pane == &page->detail);
	bool chosen = position == pane->cursor && (focused || page->in_detail);
	enum rdt_span_style cursor = focused ? RDT_SPAN_CHOSEN : RDT_SPAN_BAR;
	size_t margin = 0;

	if (screen->view == VIEW_LOG) {
		screen_log_put(screen, position, &line);
		chosen &= screen->log.held;
	} else {
		row = pane->rows.at[position];
	}
	struct screen_row decorated = decorate(screen, frame, row, chosen, cursor);

	for (size_t i = 0; i < row->fixed; i++)
		margin += rdt_text_width(row->spans.at[i].text);
	if (screen->wraps && screen->width >= margin + MIN_WRAP_COLUMNS)
		put_wrapped(screen, &out, decorated, row->width, margin, most);
	else
		put_cut(screen, &out, pane, &decorated, row->width);
	for (size_t i = 0; chosen && !row->cells.count && i < out.count; i++)
		screen_pad(out.at[i], cursor, screen->width);
	return out;
}

/* The first row from which all up to `last` fit. */
static size_t top_for(struct rdt_screen *screen, const struct screen_rows *frame,
                      struct screen_pane *pane, size_t last, size_t height)
{
	size_t top = last + 1;

	if (!screen->wraps)
		return screen_less(top, height);
	for (size_t used = 0; top; top--) {
		used += rows_of(screen, frame, pane, top - 1, height).count;
		if (used > height)
			break;
	}
	return top;
}

static void put_pane(struct rdt_screen *screen, struct screen_rows *frame, struct screen_pane *pane,
                     size_t height)
{
	size_t end = frame->count + height, labels = screen->log.label_columns;

	if (pane->count) {
		size_t least = top_for(screen, frame, pane, pane->cursor, height);
		size_t most = top_for(screen, frame, pane, pane->count - 1, height);
		size_t top = RDT_MIN(pane->top, pane->cursor);

		pane->top = RDT_MAX(RDT_MIN(top, most), least);
	}
	pane->height = pane->excess = 0;
	for (size_t i = pane->top; i < pane->count && frame->count < end; i++) {
		struct screen_rows rows = rows_of(screen, frame, pane, i, height);

		pane->height += rows.count <= end - frame->count;
		for (size_t j = 0; j < rows.count && frame->count < end; j++)
			rdt_vec_push(frame->heap, frame, rows.at[j]);
	}
	for (; frame->count < end; pane->height++)
		screen_row_new(frame);
	/* A wider label has moved the lines below it, so those above it have to follow. */
	screen->changed |= labels != screen->log.label_columns;
}

static void put_bar(struct rdt_screen *screen, struct screen_rows *frame,
                    void (*fill)(struct rdt_screen *, struct screen_row *))
{
	struct screen_row row = SCREEN_ROW_LIKE(frame);

	fill(screen, &row);
	screen_add_clipped(screen_row_new(frame), &row, 0, screen->width);
}

static void put_rule(struct rdt_screen *screen, struct screen_row *row)
{
	const char *dash = row->utf8 ? "─" : "-";
	struct rdt_buf rest = { .heap = row->heap };

	screen_addf(row, RDT_SPAN_FAINT, "%s%s ", dash, dash);
	screen_addf(row, screen_page(screen)->in_detail ? RDT_SPAN_STRONG : RDT_SPAN_FAINT, "%s ",
	            screen_views[screen->view]->opens);
	for (size_t i = row->width; i < screen->width; i++)
		rdt_buf_puts(&rest, dash);
	screen_add(row, RDT_SPAN_FAINT, rdt_buf_str(&rest));
}

static void put_empty(struct rdt_screen *screen, struct screen_row *row)
{
	const char *why = screen_views[screen->view]->empty;

	if (screen->view == VIEW_LOG && screen->log.end && screen->log.end <= screen->log.first)
		why = "The paused lines have aged out. Space goes on.";
	else if (screen_page(screen)->filter.text[0])
		why = "Nothing passes the filter. Esc clears it.";
	screen_addf(row, RDT_SPAN_FAINT, " %s", why);
}

/* How many rows the list would take, counted no further than `most`. */
static size_t list_rows(struct rdt_screen *screen, const struct screen_rows *frame, size_t most)
{
	struct screen_pane *list = &screen_page(screen)->list;
	size_t rows = 0;

	for (size_t i = 0; i < list->count && rows < most; i++)
		rows += screen->wraps ? rows_of(screen, frame, list, i, most).count : 1;
	return rows;
}

static void put_body(struct rdt_screen *screen, struct screen_rows *frame, size_t height)
{
	struct screen_pane *focus = screen_focus(screen), *list = &screen_page(screen)->list;

	if (!list->count) {
		put_bar(screen, frame, put_empty);
		while (--height)
			screen_row_new(frame);
	} else if (!screen_views[screen->view]->detail || height < MIN_SPLIT_ROWS) {
		put_pane(screen, frame, focus, height);
	} else {
		size_t wanted = list_rows(screen, frame, height);
		size_t listed = RDT_MIN(wanted, height * 2 / 5);

		put_pane(screen, frame, list, listed);
		put_bar(screen, frame, put_rule);
		put_pane(screen, frame, screen_detail(screen), height - listed - 1);
	}
}

struct screen_rows screen_layout(struct rdt_screen *screen, struct rdt_heap *heap)
{
	struct screen_rows frame = { .heap = heap, .utf8 = screen->utf8 };
	bool roomy = screen->height >= MIN_ROWS_FOR_ALL_BARS;
	size_t body = screen_less(screen->height, roomy ? 4 : 2);

	screen->changed = false;
	if (!screen->width || !screen->height)
		return frame;
	if (screen->height > 1)
		put_bar(screen, &frame, screen_put_header);
	if (roomy)
		put_bar(screen, &frame, screen_put_tabs);
	if (body)
		put_body(screen, &frame, body);
	put_bar(screen, &frame, screen_put_status);
	if (roomy)
		put_bar(screen, &frame, screen_put_footer);
	return frame;
}
