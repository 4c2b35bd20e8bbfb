/* Shares the screen out among the bars and the panes. */
#include "output/screen/screen.h"

/* With fewer rows for them, only the pane that has the keys is shown. */
#define MIN_SPLIT_ROWS 12
#define MIN_ROWS_FOR_ALL_BARS 8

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
	size_t cell =
		row->cells.count
			? row->cells.at[screen_min(screen_page(screen)->cell, row->cells.count - 1)]
				  .span
			: SIZE_MAX;

	for (size_t i = 0; i < row->spans.count; i++) {
		struct rdt_str text = row->spans.at[i].text, match;
		enum rdt_span_style style =
			chosen && (cell == SIZE_MAX || cell == i) ? cursor : row->spans.at[i].style;
		const char *end = text.ptr + text.len;

		while ((match = screen_pattern_find(screen->search.text, text)).len) {
			push(&copy, style, text.ptr, match.ptr);
			push(&copy, RDT_SPAN_MATCH, match.ptr, match.ptr + match.len);
			text = rdt_str_skip(text, (size_t)(match.ptr - text.ptr) + match.len);
		}
		push(&copy, style, text.ptr, end);
		if (i < row->fixed)
			copy.fixed = copy.spans.count;
	}
	return copy;
}

static void put_row(struct rdt_screen *screen, struct screen_rows *frame, struct screen_pane *pane,
                    size_t position)
{
	struct screen_page *page = screen_page(screen);
	struct screen_row line = SCREEN_ROW_LIKE(frame), *out = screen_row_new(frame);
	const struct screen_row *row = &line;
	bool focused = page->in_detail == (pane == &page->detail);
	bool chosen = position == pane->cursor && (focused || page->in_detail);
	enum rdt_span_style cursor = focused ? RDT_SPAN_CHOSEN : RDT_SPAN_BAR;

	if (screen->view == VIEW_LOG) {
		screen_log_put(screen, position, &line);
		chosen &= screen->log.held;
	} else {
		row = pane->rows.at[position];
	}
	struct screen_row decorated = decorate(screen, frame, row, chosen, cursor);
	bool too_long = row->width > screen->width + pane->shift;

	if (row->width > screen->width + pane->excess)
		pane->excess = row->width - screen->width;
	screen_add_clipped(out, &decorated, pane->shift, screen->width - too_long);
	if (too_long) {
		screen_pad(out, RDT_SPAN_PLAIN, screen->width - 1);
		screen_puts(out, RDT_SPAN_ACCENT, ">");
	} else if (chosen && !row->cells.count) {
		screen_pad(out, cursor, screen->width);
	}
}

static void put_pane(struct rdt_screen *screen, struct screen_rows *frame, struct screen_pane *pane,
                     size_t height)
{
	pane->height = height;
	pane->excess = 0;
	pane->top =
		screen_min(screen_min(pane->top, pane->cursor), screen_less(pane->count, height));
	if (pane->cursor >= pane->top + height)
		pane->top = pane->cursor + 1 - height;
	for (size_t i = pane->top; i < pane->top + height; i++) {
		if (i < pane->count)
			put_row(screen, frame, pane, i);
		else
			screen_row_new(frame);
	}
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
		size_t listed = screen_min(list->count, height * 2 / 5);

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
