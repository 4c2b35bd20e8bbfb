/* The log: a window on the scrollback, with findings marked in the margin. */
#include "cli/tui/views.h"

#include <inttypes.h>
#include <stdlib.h>

const struct tui_view tui_log_view = {
	.name = "Log",
	.empty = "No lines yet.",
	.opens = "incident",
	.changes = RDT_LIVE_FINDINGS,
};

static uint64_t index_at(const struct tui_log *log, size_t position)
{
	return log->filtered ? log->admitted.at[position] : log->first + position;
}

/* Of the first line shown that is not before `index`. */
static size_t position_of(const struct tui_log *log, uint64_t index)
{
	size_t low = 0, high = log->admitted.count;

	if (!log->filtered)
		return index > log->first ? (size_t)(index - log->first) : 0;
	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (log->admitted.at[middle] < index)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static void admit(struct tui_screen *screen, uint64_t from, uint64_t end)
{
	const struct rdt_scrollback *kept = rdt_live_scrollback(screen->live);

	for (uint64_t i = from; screen->log.filtered && i < end; i++)
		if (tui_pattern_admits(&screen->pages[TUI_LOG].filter,
		                       rdt_scrollback_line(kept, i).text))
			rdt_vec_push(screen->heap, &screen->log.admitted, i);
}

static void count_lines(struct tui_screen *screen)
{
	struct tui_pane *pane = &screen->pages[TUI_LOG].list;

	pane->count = position_of(&screen->log, screen->log.end);
	if (!screen->log.held || pane->cursor >= pane->count)
		pane->cursor = tui_less(pane->count, 1);
}

static void advance(struct tui_screen *screen, uint64_t end)
{
	struct tui_log *log = &screen->log;
	struct tui_pane *pane = &screen->pages[TUI_LOG].list;
	uint64_t first = rdt_scrollback_first(rdt_live_scrollback(screen->live));
	size_t gone = position_of(log, first);

	if (log->filtered && gone) {
		log->admitted.count -= gone;
		memmove(log->admitted.at, log->admitted.at + gone,
		        log->admitted.count * sizeof(*log->admitted.at));
	}
	pane->cursor = tui_less(pane->cursor, gone);
	pane->top = tui_less(pane->top, gone);
	admit(screen, log->end > first ? log->end : first, end);
	log->first = first;
	log->end = end;
	count_lines(screen);
}

void tui_log_sync(struct tui_screen *screen)
{
	advance(screen, screen->paused ? screen->log.end
	                               : rdt_scrollback_end(rdt_live_scrollback(screen->live)));
}

void tui_log_refilter(struct tui_screen *screen)
{
	struct tui_log *log = &screen->log;
	struct tui_page *page = &screen->pages[TUI_LOG];

	tui_log_sync(screen);
	uint64_t index = page->list.count ? index_at(log, page->list.cursor) : log->end;

	log->filtered = page->filter.text[0];
	log->admitted.count = 0;
	admit(screen, log->first, log->end);
	page->list.cursor = position_of(log, index);
	page->list.top = tui_less(page->list.cursor, page->list.height / 2);
	count_lines(screen);
}

static int by_place(const void *left, const void *right)
{
	const struct tui_place *a = left, *b = right;

	if (a->source != b->source)
		return a->source < b->source ? -1 : 1;
	return (a->line > b->line) - (a->line < b->line);
}

static int by_place_and_weight(const void *left, const void *right)
{
	const struct tui_mark *a = left, *b = right;
	int order = by_place(&a->place, &b->place);

	if (order)
		return order;
	if (a->telling != b->telling)
		return a->telling ? -1 : 1;
	if (a->severity != b->severity)
		return a->severity > b->severity ? -1 : 1;
	return (a->finding > b->finding) - (a->finding < b->finding);
}

static void mark(struct tui_screen *screen, const struct rdt_finding *finding,
                 const struct rdt_place *at, bool telling)
{
	rdt_vec_push(screen->heap, &screen->log.marks,
	             (struct tui_mark){
			     { at->source, at->line }, finding->id, finding->severity, telling });
}

void tui_log_mark(struct tui_screen *screen)
{
	struct tui_log *log = &screen->log;
	size_t kept = 0;

	log->marks.count = 0;
	rdt_vec_each(finding, &rdt_live_result(screen->live)->findings) {
		mark(screen, *finding, &(*finding)->at, true);
		rdt_vec_each(line, &(*finding)->evidence)
			mark(screen, *finding, &(*line)->at, false);
	}
	if (!log->marks.count)
		return;
	qsort(log->marks.at, log->marks.count, sizeof(*log->marks.at), by_place_and_weight);
	rdt_vec_each(each, &log->marks)
		if (!kept || by_place(&each->place, &log->marks.at[kept - 1].place))
			log->marks.at[kept++] = *each;
	log->marks.count = kept;
}

struct rdt_kept_line tui_log_line(const struct tui_screen *screen, size_t position)
{
	return rdt_scrollback_line(rdt_live_scrollback(screen->live),
	                           index_at(&screen->log, position));
}

const struct tui_mark *tui_log_mark_at(const struct tui_screen *screen, size_t position)
{
	const struct tui_log *log = &screen->log;

	if (!log->marks.count || position >= screen->pages[TUI_LOG].list.count)
		return NULL;
	struct rdt_kept_line line = tui_log_line(screen, position);
	struct tui_place place = { line.source, line.line };

	return bsearch(&place, log->marks.at, log->marks.count, sizeof(*log->marks.at), by_place);
}

void tui_log_put(const struct tui_screen *screen, size_t position, struct tui_row *row)
{
	const struct tui_mark *marked = tui_log_mark_at(screen, position);
	struct rdt_kept_line line = tui_log_line(screen, position);
	bool telling = marked && marked->telling;

	if (telling)
		tui_add_severity(row, marked->severity);
	else
		tui_addf(row, marked ? tui_severity_style(marked->severity) : TUI_PLAIN, "%7s%s ",
		         "",
		         !marked     ? " "
		         : row->utf8 ? "│"
		                     : "|");
	row->fixed = row->spans.count;
	if (line.bare) {
		tui_add_time(row, line.time_us);
		tui_add_host(screen, row, line.host);
	}
	tui_add(row, telling && marked->severity > RDT_INFO ? TUI_STRONG : TUI_PLAIN, line.text);
}

void tui_log_jump(struct tui_screen *screen, struct tui_place place)
{
	struct tui_page *page = &screen->pages[TUI_LOG];
	const struct rdt_scrollback *kept = rdt_live_scrollback(screen->live);
	enum tui_view_id from = screen->view;
	uint64_t index = 0;

	if (!rdt_scrollback_find(kept, place.source, place.line, &index)) {
		tui_say(screen, TUI_WARNING, "Line %" PRIu64 " has aged out of the log view.",
		        place.line);
		return;
	}
	tui_show(screen, TUI_LOG);
	screen->came_from = from;
	screen->log.held = true;
	if (!tui_pattern_admits(&page->filter, rdt_scrollback_line(kept, index).text)) {
		page->filter.text[0] = '\0';
		tui_log_refilter(screen);
		tui_say(screen, TUI_PLAIN, "The filter hid this line, and is now off.");
	}
	/* A pause may have begun before the line came. */
	advance(screen, index < screen->log.end ? screen->log.end : rdt_scrollback_end(kept));
	page->list.cursor = position_of(&screen->log, index);
	page->list.top = tui_less(page->list.cursor, screen->height / 3);
}
