#include "cli/tui/views.h"

#include "util/clock.h"

#include <stdio.h>

#define RATE_US 1000000
#define FINDINGS_GAP_US 50000
#define MODEL_GAP_US 300000
/* Making lists takes no more than one part in this many of the time. */
#define REFRESH_SHARE 10

const struct tui_view *const tui_views[TUI_VIEW_COUNT] = {
	&tui_log_view,    &tui_incidents_view, &tui_connections_view,
	&tui_stacks_view, &tui_registers_view, &tui_help_view,
};

struct tui_screen *tui_screen_new(struct rdt_heap *heap, struct rdt_live *live,
                                  const char *source_name, bool utf8)
{
	struct tui_screen *screen = RDT_NEW(heap, struct tui_screen);

	screen->heap = heap;
	screen->live = live;
	screen->source_name = source_name;
	screen->utf8 = utf8;
	screen->rate_us = TUI_NEVER;
	tui_resize(screen, 80, 24);
	return screen;
}

void tui_resize(struct tui_screen *screen, size_t width, size_t height)
{
	screen->width = width;
	screen->height = height;
	screen->changed = true;
	tui_refresh(screen);
}

void tui_say(struct tui_screen *screen, enum tui_style style, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	vsnprintf(screen->message, sizeof(screen->message), format, args);
	va_end(args);
	screen->message_style = style;
}

static void empty(struct tui_screen *screen, struct tui_pane *pane)
{
	struct rdt_heap *fresh = rdt_heap_child(screen->heap);

	rdt_heap_free(pane->rows.heap);
	pane->rows = (struct tui_rows){ .heap = fresh, .utf8 = screen->utf8 };
}

static void count_rows(struct tui_pane *pane)
{
	pane->count = pane->rows.count;
	pane->cursor = tui_min(pane->cursor, tui_less(pane->count, 1));
}

static void apply_filter(struct tui_rows *rows, const struct tui_pattern *filter)
{
	struct rdt_buf text = { .heap = rows->heap };
	size_t kept = 0;

	rdt_vec_each(row, rows) {
		text.len = 0;
		tui_row_print(&text, *row);
		if (tui_pattern_admits(filter, rdt_buf_str(&text)))
			rows->at[kept++] = *row;
	}
	rows->count = kept;
}

static void refresh_list(struct tui_screen *screen)
{
	const struct tui_view *view = tui_views[screen->view];
	struct tui_page *page = tui_page(screen);
	struct tui_pane *list = &page->list;
	uint64_t key = tui_chosen(list) ? tui_chosen(list)->key : 0;

	if (screen->view == TUI_INCIDENTS)
		key = tui_incident_key(screen, key);
	if (view->changes & RDT_LIVE_MODEL)
		screen->model = rdt_live_model(screen->live);
	empty(screen, list);
	page->cut = view->list(screen, &list->rows);
	apply_filter(&list->rows, &page->filter);
	for (size_t i = 0; key && i < list->rows.count; i++)
		if (list->rows.at[i]->key == key)
			list->cursor = i;
	count_rows(list);
	page->in_detail &= list->count > 0;
	page->detail_stale = true;
}

static bool has_several_hosts(const struct rdt_scopes *scopes)
{
	const char *first = NULL;

	rdt_vec_each(scope, scopes) {
		if (first && (*scope)->host && strcmp(first, (*scope)->host))
			return true;
		first = first ? first : (*scope)->host;
	}
	return false;
}

void tui_refresh(struct tui_screen *screen)
{
	screen->several_hosts = has_several_hosts(rdt_live_result(screen->live)->scopes);
	if (screen->view == TUI_LOG)
		tui_log_mark(screen);
	else
		refresh_list(screen);
	tui_page(screen)->stale = false;
	screen->changed = true;
}

void tui_show(struct tui_screen *screen, enum tui_view_id view)
{
	screen->view = screen->came_from = view;
	tui_refresh(screen);
}

struct tui_pane *tui_detail(struct tui_screen *screen)
{
	struct tui_page *page = tui_page(screen);
	const struct tui_row *chosen = tui_chosen(&page->list);

	if (page->detail_stale) {
		empty(screen, &page->detail);
		if (chosen && tui_views[screen->view]->detail)
			tui_views[screen->view]->detail(screen, chosen, &page->detail.rows);
		count_rows(&page->detail);
		page->detail_stale = false;
	}
	return &page->detail;
}

struct tui_pane *tui_focus(struct tui_screen *screen)
{
	if (screen->view == TUI_LOG)
		tui_log_sync(screen);
	return tui_page(screen)->in_detail ? tui_detail(screen) : &tui_page(screen)->list;
}

/* The clock runs only from a new line until the rate is back at 0. */
static int64_t update_rate(struct tui_screen *screen, int64_t now_us)
{
	uint64_t lines = rdt_live_totals(screen->live).lines;

	if (screen->rate_us == TUI_NEVER && lines != screen->rate_lines)
		screen->rate_us = now_us;
	if (screen->rate_us != TUI_NEVER && now_us - screen->rate_us >= RATE_US) {
		uint64_t span = (uint64_t)(now_us - screen->rate_us);

		screen->rate = ((lines - screen->rate_lines) * RATE_US + span - 1) / span;
		screen->rate_lines = lines;
		screen->rate_us = screen->rate ? now_us : TUI_NEVER;
		screen->changed = true;
	}
	return screen->rate_us == TUI_NEVER ? TUI_NEVER : screen->rate_us + RATE_US;
}

int64_t tui_update(struct tui_screen *screen, unsigned changes, int64_t now_us)
{
	const struct tui_view *view = tui_views[screen->view];
	struct tui_page *page = tui_page(screen);
	int64_t due_us = update_rate(screen, now_us);

	screen->changed |= (changes & ~(unsigned)RDT_LIVE_MODEL) != 0;
	page->stale |= (changes & view->changes) != 0;
	if (!page->stale || screen->paused)
		return due_us;
	if (now_us < screen->refresh_us)
		return due_us < screen->refresh_us ? due_us : screen->refresh_us;
	int64_t gap_us = view->changes & RDT_LIVE_MODEL ? MODEL_GAP_US : FINDINGS_GAP_US;
	int64_t began_us = rdt_monotonic_us();

	tui_refresh(screen);
	(void)tui_detail(screen);
	screen->refresh_us = now_us + gap_us + (rdt_monotonic_us() - began_us) * REFRESH_SHARE;
	return due_us;
}
