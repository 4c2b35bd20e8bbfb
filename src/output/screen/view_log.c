/* The log: a window on the scrollback, with findings marked in the margin. */
#include "output/screen/views.h"

#include <inttypes.h>
#include <stdlib.h>

#define MAX_LABEL_COLUMNS 16

const struct screen_view screen_log_view = {
	.name = "Log",
	.empty = "No lines yet.",
	.opens = "incident",
	.changes = RDT_LIVE_FINDINGS,
};

static uint64_t index_at(const struct screen_log *log, size_t position)
{
	return log->listed ? log->entries.at[position].index : log->first + position;
}

/* The position of the line with that index in the scrollback, or of the next one read. */
static size_t position_of(const struct screen_log *log, uint64_t index)
{
	size_t found = log->entries.count;

	if (!log->listed)
		return index > log->first ? (size_t)(index - log->first) : 0;
	for (size_t i = 0; i < log->entries.count; i++)
		if (index_at(log, i) >= index &&
		    (found == log->entries.count || index_at(log, i) < index_at(log, found)))
			found = i;
	return found;
}

static int by_time(const void *left, const void *right)
{
	const struct screen_entry *a = left, *b = right;

	return a->time_us != b->time_us ? RDT_ORDER(a->time_us, b->time_us)
	                                : RDT_ORDER(a->index, b->index);
}

/* Adds the lines that pass the filter. Only the entries that they come before are sorted again. */
static void admit(struct rdt_screen *screen, uint64_t from, uint64_t end)
{
	struct screen_log *log = &screen->log;
	size_t sorted = log->entries.count;
	int64_t earliest_us = INT64_MAX;

	for (uint64_t i = from; i < end; i++) {
		struct rdt_kept_line line = rdt_scrollback_line(screen->input->scrollback, i);
		int64_t time_us =
			screen->input->several ? screen_timeline_time(&log->timeline, &line) : 0;

		if (!screen_pattern_admits(&screen->pages[VIEW_LOG].filter, line.text))
			continue;
		rdt_vec_push(screen->heap, &log->entries, (struct screen_entry){ time_us, i });
		earliest_us = RDT_MIN(earliest_us, time_us);
	}
	if (!screen->input->several || sorted == log->entries.count)
		return;
	while (sorted && log->entries.at[sorted - 1].time_us > earliest_us)
		sorted--;
	qsort(log->entries.at + sorted, log->entries.count - sorted, sizeof(*log->entries.at),
	      by_time);
}

static void drop_aged(struct screen_log *log, uint64_t first)
{
	size_t kept = 0;

	rdt_vec_each(entry, &log->entries)
		if (entry->index >= first)
			log->entries.at[kept++] = *entry;
	log->entries.count = kept;
}

/* Shows the lines up to `end`. The cursor stays on its line, and that on its row. */
static void advance(struct rdt_screen *screen, uint64_t end, bool anew)
{
	struct screen_log *log = &screen->log;
	struct screen_page *page = &screen->pages[VIEW_LOG];
	struct screen_pane *pane = &page->list;
	const struct rdt_scrollback *kept = screen->input->scrollback;
	uint64_t chosen = pane->count ? index_at(log, pane->cursor) : log->end;
	size_t row = screen_less(pane->cursor, pane->top);
	bool moved = anew || end != log->end || kept->first != log->first;

	log->timeline.heap = screen->heap;
	if (screen->input->several &&
	    screen_timeline_learn(&log->timeline, kept, end, screen->input->result->scopes))
		moved = anew = true;
	if (anew) {
		log->listed = page->filter.text[0] || screen->input->several;
		log->entries.count = log->end = 0;
		screen_timeline_rewind(&log->timeline, kept);
	}
	if (kept->first != log->first)
		drop_aged(log, kept->first);
	if (log->listed)
		admit(screen, RDT_MAX(log->end, kept->first), end);
	log->first = kept->first;
	log->end = end;
	pane->count = log->listed ? log->entries.count : position_of(log, end);
	if (log->held && moved) {
		pane->cursor = position_of(log, chosen);
		pane->top = screen_less(pane->cursor, row);
	}
	if (!log->held || pane->cursor >= pane->count)
		pane->cursor = screen_less(pane->count, 1);
}

static uint64_t end_to_show(const struct rdt_screen *screen)
{
	return screen->paused ? screen->log.end : screen->input->scrollback->end;
}

void screen_log_sync(struct rdt_screen *screen)
{
	advance(screen, end_to_show(screen), screen->input->several && !screen->log.listed);
}

void screen_log_refilter(struct rdt_screen *screen)
{
	advance(screen, end_to_show(screen), true);
}

static int by_place(const void *left, const void *right)
{
	const struct screen_place *a = left, *b = right;

	return a->source != b->source ? RDT_ORDER(a->source, b->source)
	                              : RDT_ORDER(a->line, b->line);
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
	return RDT_ORDER(a->finding, b->finding);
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

const char *screen_log_label(const struct rdt_screen *screen, const struct rdt_kept_line *line)
{
	const char *path = screen->input->result->sources->at[line->source - 1]->path;
	const char *slash = strrchr(path, '/');

	if (screen->several_hosts && line->scope->host)
		return line->scope->host;
	if (!strcmp(path, "-"))
		return "stdin";
	return slash ? slash + 1 : path;
}

/* The column only widens, so that the lines stay where they are. */
static void put_label(struct rdt_screen *screen, const struct rdt_kept_line *line,
                      struct screen_row *row)
{
	struct screen_row label = SCREEN_ROW_LIKE(row);
	size_t start = row->width, most = RDT_MIN(MAX_LABEL_COLUMNS, screen->width / 6);

	screen_puts(&label, line->source % 2 ? RDT_SPAN_ACCENT : RDT_SPAN_GOOD,
	            screen_log_label(screen, line));
	if (label.width > screen->log.label_columns)
		screen->log.label_columns = label.width;
	/* Names of hosts differ at their ends. */
	screen_add_clipped(row, &label, screen_less(label.width, most), start + most);
	screen_pad(row, RDT_SPAN_PLAIN, start + RDT_MIN(screen->log.label_columns, most) + 1);
}

void screen_log_put(struct rdt_screen *screen, size_t position, struct screen_row *row)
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
	if (screen->input->several)
		put_label(screen, &line, row);
	row->fixed = row->spans.count;
	if (line.bare) {
		screen_add_time(row, line.time_us);
		screen_add_host(screen, row, screen->input->several ? NULL : line.scope->host);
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
	advance(screen, index < screen->log.end ? screen->log.end : kept->end, false);
	page->list.cursor = position_of(&screen->log, index);
	page->list.top = screen_less(page->list.cursor, screen->height / 3);
	return true;
}
