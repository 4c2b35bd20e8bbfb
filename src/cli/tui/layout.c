/* Shares the screen out among the bars and the panes. */
#include "cli/tui/views.h"

/* With fewer rows for them, only the pane that has the keys is shown. */
#define MIN_SPLIT_ROWS 12
#define MIN_ROWS_FOR_ALL_BARS 8

static struct tui_row blank_row(const struct tui_rows *frame)
{
	return (struct tui_row){ .heap = frame->heap, .utf8 = frame->utf8 };
}

static void push(struct tui_row *row, enum tui_style style, const char *from, const char *end)
{
	rdt_vec_push(row->heap, &row->spans,
	             (struct tui_span){ style, { from, (size_t)(end - from) } });
}

/* A copy of `row` in which the search's matches and the cursor show. */
static struct tui_row decorate(struct tui_screen *screen, const struct tui_rows *frame,
                               const struct tui_row *row, bool chosen, enum tui_style cursor)
{
	struct tui_row copy = blank_row(frame);
	size_t cell =
		row->cells.count
			? row->cells.at[tui_min(tui_page(screen)->cell, row->cells.count - 1)].span
			: SIZE_MAX;

	for (size_t i = 0; i < row->spans.count; i++) {
		struct rdt_str text = row->spans.at[i].text, match;
		enum tui_style style =
			chosen && (cell == SIZE_MAX || cell == i) ? cursor : row->spans.at[i].style;
		const char *end = text.ptr + text.len;

		while ((match = tui_pattern_find(&screen->search, text)).len) {
			push(&copy, style, text.ptr, match.ptr);
			push(&copy, TUI_MATCH, match.ptr, match.ptr + match.len);
			text = rdt_str_skip(text, (size_t)(match.ptr - text.ptr) + match.len);
		}
		push(&copy, style, text.ptr, end);
		if (i < row->fixed)
			copy.fixed = copy.spans.count;
	}
	return copy;
}

static void put_row(struct tui_screen *screen, struct tui_rows *frame, struct tui_pane *pane,
                    size_t position)
{
	struct tui_page *page = tui_page(screen);
	struct tui_row line = blank_row(frame), *out = tui_row_new(frame);
	const struct tui_row *row = &line;
	bool focused = page->in_detail == (pane == &page->detail);
	bool chosen = position == pane->cursor && (focused || page->in_detail);
	enum tui_style cursor = focused ? TUI_CHOSEN : TUI_BAR;

	if (screen->view == TUI_LOG) {
		tui_log_put(screen, position, &line);
		chosen &= screen->log.held;
	} else {
		row = pane->rows.at[position];
	}
	struct tui_row decorated = decorate(screen, frame, row, chosen, cursor);
	bool too_long = row->width > screen->width + pane->shift;

	if (row->width > screen->width + pane->excess)
		pane->excess = row->width - screen->width;
	tui_add_clipped(out, &decorated, pane->shift, screen->width - too_long);
	if (too_long) {
		tui_pad(out, TUI_PLAIN, screen->width - 1);
		tui_addf(out, TUI_ACCENT, ">");
	} else if (chosen && !row->cells.count) {
		tui_pad(out, cursor, screen->width);
	}
}

static void put_pane(struct tui_screen *screen, struct tui_rows *frame, struct tui_pane *pane,
                     size_t height)
{
	pane->height = height;
	pane->excess = 0;
	pane->top = tui_min(tui_min(pane->top, pane->cursor), tui_less(pane->count, height));
	if (pane->cursor >= pane->top + height)
		pane->top = pane->cursor + 1 - height;
	for (size_t i = pane->top; i < pane->top + height; i++) {
		if (i < pane->count)
			put_row(screen, frame, pane, i);
		else
			tui_row_new(frame);
	}
}

static void put_bar(struct tui_screen *screen, struct tui_rows *frame,
                    void (*fill)(struct tui_screen *, struct tui_row *))
{
	struct tui_row row = blank_row(frame);

	fill(screen, &row);
	tui_add_clipped(tui_row_new(frame), &row, 0, screen->width);
}

static void put_rule(struct tui_screen *screen, struct tui_row *row)
{
	const char *dash = row->utf8 ? "─" : "-";
	struct rdt_buf rest = { .heap = row->heap };

	tui_addf(row, TUI_FAINT, "%s%s ", dash, dash);
	tui_addf(row, tui_page(screen)->in_detail ? TUI_STRONG : TUI_FAINT, "%s ",
	         tui_views[screen->view]->opens);
	for (size_t i = row->width; i < screen->width; i++)
		rdt_buf_puts(&rest, dash);
	tui_add(row, TUI_FAINT, rdt_buf_str(&rest));
}

static void put_empty(struct tui_screen *screen, struct tui_row *row)
{
	const char *why = tui_views[screen->view]->empty;

	if (screen->view == TUI_LOG && screen->log.end && screen->log.end <= screen->log.first)
		why = "The paused lines have aged out. Space goes on.";
	else if (tui_page(screen)->filter.text[0])
		why = "Nothing passes the filter. Esc clears it.";
	tui_addf(row, TUI_FAINT, " %s", why);
}

static void put_body(struct tui_screen *screen, struct tui_rows *frame, size_t height)
{
	struct tui_pane *focus = tui_focus(screen), *list = &tui_page(screen)->list;

	if (!list->count) {
		put_bar(screen, frame, put_empty);
		while (--height)
			tui_row_new(frame);
	} else if (!tui_views[screen->view]->detail || height < MIN_SPLIT_ROWS) {
		put_pane(screen, frame, focus, height);
	} else {
		size_t listed = tui_min(list->count, height * 2 / 5);

		put_pane(screen, frame, list, listed);
		put_bar(screen, frame, put_rule);
		put_pane(screen, frame, tui_detail(screen), height - listed - 1);
	}
}

struct tui_rows tui_layout(struct tui_screen *screen, struct rdt_heap *heap)
{
	struct tui_rows frame = { .heap = heap, .utf8 = screen->utf8 };
	bool roomy = screen->height >= MIN_ROWS_FOR_ALL_BARS;
	size_t body = tui_less(screen->height, roomy ? 4 : 2);

	screen->changed = false;
	if (!screen->width || !screen->height)
		return frame;
	if (screen->height > 1)
		put_bar(screen, &frame, tui_put_header);
	if (roomy)
		put_bar(screen, &frame, tui_put_tabs);
	if (body)
		put_body(screen, &frame, body);
	put_bar(screen, &frame, tui_put_status);
	if (roomy)
		put_bar(screen, &frame, tui_put_footer);
	return frame;
}
