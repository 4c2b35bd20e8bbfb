#include "output/screen/screen.h"

#include "util/clock.h"

#define RATE_US 1000000
#define FINDINGS_GAP_US 5000
#define MODEL_GAP_US 300000
/* Making lists takes no more than one part in this many of the time. */
#define REFRESH_SHARE 10

const struct screen_view *const screen_views[VIEW_COUNT] = {
	&screen_log_view,    &screen_incidents_view, &screen_connections_view,
	&screen_stacks_view, &screen_registers_view, &screen_unexplained_view,
	&screen_ports_view,  &screen_help_view,
};

struct rdt_screen *screen_new(struct rdt_heap *heap, const struct screen_input *input, bool utf8)
{
	struct rdt_screen *screen = RDT_NEW(heap, struct rdt_screen);

	screen->heap = heap;
	screen->input = input;
	screen->utf8 = utf8;
	screen->rate_us = INT64_MAX;
	screen->width = 80;
	screen->height = 24;
	screen_refresh(screen);
	return screen;
}

static void empty(struct rdt_screen *screen, struct screen_pane *pane)
{
	struct rdt_heap *fresh = rdt_heap_child(screen->heap);

	rdt_heap_free(pane->rows.heap);
	pane->rows = (struct screen_rows){ .heap = fresh, .utf8 = screen->utf8 };
}

static void count_rows(struct screen_pane *pane)
{
	pane->count = pane->rows.count;
	pane->cursor = RDT_MIN(pane->cursor, screen_less(pane->count, 1));
}

static void refresh_list(struct rdt_screen *screen)
{
	const struct screen_view *view = screen_views[screen->view];
	struct screen_page *page = screen_page(screen);
	struct screen_pane *list = &page->list;
	uint64_t key = screen_chosen(list) ? screen_chosen(list)->key : 0;
	size_t kept = 0;

	if (screen->view == VIEW_INCIDENTS)
		key = screen_incident_key(screen, key);
	if (view->changes & RDT_LIVE_MODEL)
		screen->input->update_model(screen->input->owner);
	empty(screen, list);
	page->cut = view->list(screen, &list->rows);
	rdt_vec_each(row, &list->rows) {
		if (!screen_pattern_admits(&page->filter, screen_row_text(*row)))
			continue;
		if (key && (*row)->key == key)
			list->cursor = kept;
		list->rows.at[kept++] = *row;
	}
	list->rows.count = kept;
	count_rows(list);
	page->in_detail &= list->count > 0;
	page->detail_stale = true;
}

static void count_hosts(struct rdt_screen *screen)
{
	bool several = rdt_scopes_name_several_hosts(screen->input->result->scopes);

	/* The log's labels turn from files into hosts. */
	if (several != screen->several_hosts)
		screen->log.label_columns = 0;
	screen->several_hosts = several;
}

void screen_refresh(struct rdt_screen *screen)
{
	count_hosts(screen);
	if (screen->view == VIEW_LOG)
		screen_log_mark(screen);
	else
		refresh_list(screen);
	screen_page(screen)->stale = false;
	screen->changed = true;
}

void screen_show(struct rdt_screen *screen, enum screen_view_id view)
{
	screen->view = screen->came_from = view;
	screen_refresh(screen);
}

struct screen_pane *screen_detail(struct rdt_screen *screen)
{
	struct screen_page *page = screen_page(screen);
	const struct screen_row *chosen = screen_chosen(&page->list);

	if (page->detail_stale) {
		empty(screen, &page->detail);
		if (chosen && screen_views[screen->view]->detail)
			screen_views[screen->view]->detail(screen, chosen, &page->detail.rows);
		count_rows(&page->detail);
		page->detail_stale = false;
	}
	return &page->detail;
}

struct screen_pane *screen_focus(struct rdt_screen *screen)
{
	if (screen->view == VIEW_LOG)
		screen_log_sync(screen);
	return screen_page(screen)->in_detail ? screen_detail(screen) : &screen_page(screen)->list;
}

/* Returns when the rate is next due. An idle log sets no timer, once its rate shows 0. */
static int64_t count_lines(struct rdt_screen *screen, int64_t now_us)
{
	screen->lines = screen->lost_lines = 0;
	rdt_vec_each(source, screen->input->result->sources) {
		screen->lines += (*source)->lines;
		screen->lost_lines += (*source)->lost_lines;
	}
	if (screen->rate_us == INT64_MAX && screen->lines != screen->rate_lines)
		screen->rate_us = now_us;
	if (screen->rate_us != INT64_MAX && now_us - screen->rate_us >= RATE_US) {
		uint64_t span = (uint64_t)(now_us - screen->rate_us);

		screen->rate = ((screen->lines - screen->rate_lines) * RATE_US + span - 1) / span;
		screen->rate_lines = screen->lines;
		screen->rate_us = screen->rate ? now_us : INT64_MAX;
		screen->changed = true;
	}
	return screen->rate_us == INT64_MAX ? INT64_MAX : screen->rate_us + RATE_US;
}

int64_t screen_update(struct rdt_screen *screen, unsigned changes, int64_t now_us)
{
	const struct screen_view *view = screen_views[screen->view];
	struct screen_page *page = screen_page(screen);
	int64_t due_us = count_lines(screen, now_us);

	if (changes)
		count_hosts(screen);
	screen->changed |= (changes & ~(unsigned)RDT_LIVE_MODEL) != 0;
	page->stale |= (changes & view->changes) != 0;
	if (view->poll_us && !screen->paused) {
		page->stale |= now_us >= screen->refresh_us + view->poll_us;
		due_us = rdt_earlier_us(due_us, (page->stale ? now_us : screen->refresh_us) +
		                                        view->poll_us);
	}
	if (!page->stale || screen->paused)
		return due_us;
	if (now_us < screen->refresh_us)
		return rdt_earlier_us(due_us, screen->refresh_us);
	int64_t gap_us = view->changes == RDT_LIVE_FINDINGS ? FINDINGS_GAP_US : MODEL_GAP_US;
	int64_t began_us = rdt_monotonic_us();

	screen_refresh(screen);
	(void)screen_detail(screen);
	screen->refresh_us = now_us + gap_us + (rdt_monotonic_us() - began_us) * REFRESH_SHARE;
	return due_us;
}
