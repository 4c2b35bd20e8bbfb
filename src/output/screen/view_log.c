/* The log: a window on the scrollback, with findings marked in the margin. */
#include "output/screen/views.h"

#include <inttypes.h>
#include <stdlib.h>

const struct screen_view screen_log_view = {
	.name = "Log",
	.empty = "No lines yet.",
	.opens = "incident",
	.changes = RDT_LIVE_FINDINGS,
};

static uint64_t index_at(const struct screen_log *log, size_t position)
{
	return log->filtered ? log->admitted.at[position] : log->first + position;
}

/* The position of the line with that index in the scrollback, or of the next one shown. */
static size_t position_of(const struct screen_log *log, uint64_t index)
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

static void admit(struct rdt_screen *screen, uint64_t from, uint64_t end)
{
	for (uint64_t i = from; screen->log.filtered && i < end; i++)
		if (screen_pattern_admits(&screen->pages[VIEW_LOG].filter,
		                          rdt_scrollback_line(screen->input->scrollback, i).text))
			rdt_vec_push(screen->heap, &screen->log.admitted, i);
}

static void count_lines(struct rdt_screen *screen)
{
	struct screen_pane *pane = &screen->pages[VIEW_LOG].list;

	pane->count = position_of(&screen->log, screen->log.end);
	if (!screen->log.held || pane->cursor >= pane->count)
		pane->cursor = screen_less(pane->count, 1);
}

static void advance(struct rdt_screen *screen, uint64_t end)
{
	struct screen_log *log = &screen->log;
	struct screen_pane *pane = &screen->pages[VIEW_LOG].list;
	uint64_t first = screen->input->scrollback->first;
	size_t gone = position_of(log, first);

	if (log->filtered && gone) {
		log->admitted.count -= gone;
		memmove(log->admitted.at, log->admitted.at + gone,
		        log->admitted.count * sizeof(*log->admitted.at));
	}
	pane->cursor = screen_less(pane->cursor, gone);
	pane->top = screen_less(pane->top, gone);
	admit(screen, log->end > first ? log->end : first, end);
	log->first = first;
	log->end = end;
	count_lines(screen);
}

void screen_log_sync(struct rdt_screen *screen)
{
	advance(screen, screen->paused ? screen->log.end : screen->input->scrollback->end);
}

void screen_log_refilter(struct rdt_screen *screen)
{
	struct screen_log *log = &screen->log;
	struct screen_page *page = &screen->pages[VIEW_LOG];

	screen_log_sync(screen);
	uint64_t index = page->list.count ? index_at(log, page->list.cursor) : log->end;

	log->filtered = page->filter.text[0];
	log->admitted.count = 0;
	admit(screen, log->first, log->end);
	page->list.cursor = position_of(log, index);
	page->list.top = screen_less(page->list.cursor, page->list.height / 2);
	count_lines(screen);
}

static int by_place(const void *left, const void *right)
{
	const struct screen_place *a = left, *b = right;

	if (a->source != b->source)
		return a->source < b->source ? -1 : 1;
	return (a->line > b->line) - (a->line < b->line);
}

static int by_place_and_importance(const void *left, const void *right)
{
	const struct screen_mark *a = left, *b = right;
	int order = by_place(&a->place, &b->place);

	if (order)
		return order;
	if (a->is_main != b->is_main)
		return a->is_main ? -1 : 1;
	if (a->severity != b->severity)
		return a->severity > b->severity ? -1 : 1;
	return (a->finding > b->finding) - (a->finding < b->finding);
}

static void mark(struct rdt_screen *screen, const struct rdt_finding *finding,
                 const struct rdt_place *at)
{
	struct screen_mark mark = {
		{ at->source, at->line }, finding->id, finding->severity, at == &finding->at
	};

	rdt_vec_push(screen->heap, &screen->log.marks, mark);
}

void screen_log_mark(struct rdt_screen *screen)
{
	struct screen_log *log = &screen->log;
	size_t kept = 0;

	log->marks.count = 0;
	rdt_vec_each(finding, &screen->input->result->findings) {
		mark(screen, *finding, &(*finding)->at);
		rdt_vec_each(line, &(*finding)->evidence)
			mark(screen, *finding, &(*line)->at);
	}
	rdt_vec_sort(&log->marks, by_place_and_importance);
	rdt_vec_each(each, &log->marks)
		if (!kept || by_place(&each->place, &log->marks.at[kept - 1].place))
			log->marks.at[kept++] = *each;
	log->marks.count = kept;
}

struct rdt_kept_line screen_log_line(const struct rdt_screen *screen, size_t position)
{
	return rdt_scrollback_line(screen->input->scrollback, index_at(&screen->log, position));
}

const struct screen_mark *screen_log_mark_at(const struct rdt_screen *screen, size_t position)
{
	const struct screen_log *log = &screen->log;

	if (!log->marks.count || position >= screen->pages[VIEW_LOG].list.count)
		return NULL;
	struct rdt_kept_line line = screen_log_line(screen, position);
	struct screen_place place = { line.source, line.line };

	return bsearch(&place, log->marks.at, log->marks.count, sizeof(*log->marks.at), by_place);
}

void screen_log_put(const struct rdt_screen *screen, size_t position, struct screen_row *row)
{
	const struct screen_mark *marked = screen_log_mark_at(screen, position);
	struct rdt_kept_line line = screen_log_line(screen, position);
	bool is_main = marked && marked->is_main;

	if (is_main)
		screen_add_severity(row, marked->severity);
	else
		screen_addf(row, marked ? screen_severity_style(marked->severity) : RDT_SPAN_PLAIN,
		            "%7s%s ", "",
		            !marked     ? " "
		            : row->utf8 ? "│"
		                        : "|");
	row->fixed = row->spans.count;
	if (line.bare) {
		screen_add_time(row, line.time_us);
		screen_add_host(screen, row, line.host);
	}
	screen_add(row, is_main && marked->severity > RDT_INFO ? RDT_SPAN_STRONG : RDT_SPAN_PLAIN,
	           line.text);
}

bool screen_log_seek(struct rdt_screen *screen, struct screen_place place)
{
	struct screen_page *page = &screen->pages[VIEW_LOG];
	const struct rdt_scrollback *kept = screen->input->scrollback;
	uint64_t index = 0;

	if (!rdt_scrollback_find(kept, place.source, place.line, &index)) {
		screen_say(screen, RDT_SPAN_WARNING,
		           "Line %" PRIu64 " has aged out of the log view.", place.line);
		return false;
	}
	screen->log.held = true;
	if (!screen_pattern_admits(&page->filter, rdt_scrollback_line(kept, index).text)) {
		page->filter.text[0] = '\0';
		screen_log_refilter(screen);
		screen_say(screen, RDT_SPAN_PLAIN, "The filter hid this line, and is now off.");
	}
	/* A pause may have begun before the line came. */
	advance(screen, index < screen->log.end ? screen->log.end : kept->end);
	page->list.cursor = position_of(&screen->log, index);
	page->list.top = screen_less(page->list.cursor, screen->height / 3);
	return true;
}
