/* The rows above and below the panes. Each says less as the screen narrows. */
#include "cli/tui/views.h"
#include "output/report/phrases.h"
#include "output/writer/page.h"

#include <inttypes.h>

#define MIN_NAME_COLUMNS 12

static struct tui_row part_of(const struct tui_row *row)
{
	return (struct tui_row){ .heap = row->heap, .utf8 = row->utf8 };
}

/* `right` is shown whole, and `left` as far as it fits. */
static void spread(struct tui_row *row, const struct tui_row *left, const struct tui_row *right,
                   enum tui_style gap, size_t width)
{
	size_t start = tui_less(width, right->width);

	tui_add_clipped(row, left, 0, start);
	tui_pad(row, gap, start);
	tui_add_clipped(row, right, 0, width);
}

/* Cuts the start off, which matters least in a path or a prompt. */
static void add_end(struct tui_row *row, enum tui_style style, const char *text, size_t columns)
{
	struct tui_row whole = part_of(row);
	size_t end = row->width + columns;

	tui_add(&whole, style, rdt_str_of(text));
	if (whole.width > columns && columns)
		tui_addf(row, style, "<");
	tui_add_clipped(row, &whole, tui_less(whole.width, end - row->width), end);
}

static void add_counts(struct tui_row *row, const struct rdt_result *result, bool all, size_t width)
{
	uint64_t counts[RDT_CRITICAL + 1] = { 0 };

	rdt_vec_each(finding, &result->findings)
		counts[(*finding)->severity]++;
	for (int i = RDT_CRITICAL; i >= (all ? RDT_INFO : RDT_WARNING); i--) {
		const char *text =
			rdt_format(row->heap, " %" PRIu64 " %s ", counts[i], rdt_severity_names[i]);

		if ((all || counts[i]) && row->width + strlen(text) <= width)
			tui_add(row,
			        counts[i] ? tui_severity_style((enum rdt_severity)i) : TUI_FAINT,
			        rdt_str_of(text));
	}
	if (row->width)
		return;
	if (!rdt_result_is_understood(result))
		tui_addf(row, tui_severity_style(RDT_WARNING), " nothing understood ");
	else
		tui_addf(row, TUI_GOOD, " %s ", rdt_phrase_no_faults(result));
}

void tui_put_header(struct tui_screen *screen, struct tui_row *row)
{
	struct rdt_live_totals totals = rdt_live_totals(screen->live);
	struct tui_row left = part_of(row), figures = part_of(row), right = part_of(row);
	const char *lost = rdt_page_count(row->heap, totals.lost_lines, NULL);

	add_counts(&right, rdt_live_result(screen->live), screen->width >= 110,
	           screen->width * 2 / 3);
	size_t room = tui_less(screen->width, right.width + 1);

	tui_addf(&figures, TUI_BAR, "  %s  %s/s  %s lost ",
	         rdt_page_count(row->heap, totals.lines, "line"),
	         rdt_page_count(row->heap, screen->rate, NULL), lost);
	if (figures.width + MIN_NAME_COLUMNS / 2 > room) {
		figures = part_of(row);
		if (totals.lost_lines)
			tui_addf(&figures, TUI_BAR, " %s lost ", lost);
	}
	tui_addf(&left, TUI_BAR, " ");
	add_end(&left, TUI_BAR, screen->source_name, tui_less(room, figures.width));
	tui_add_clipped(&left, &figures, 0, screen->width);
	spread(row, &left, &right, TUI_BAR, screen->width);
}

static void add_mode(struct tui_screen *screen, struct tui_row *row)
{
	if (screen->paused)
		tui_addf(row, TUI_WARNING, " PAUSED ");
	else if (rdt_live_is_finished(screen->live))
		tui_addf(row, TUI_FAINT, " ended ");
	else if (screen->view == TUI_LOG && screen->log.held)
		tui_addf(row, TUI_ACCENT, " G follows ");
	else
		tui_addf(row, TUI_GOOD, " following ");
}

void tui_put_tabs(struct tui_screen *screen, struct tui_row *row)
{
	struct tui_row left = part_of(row), right = part_of(row);
	size_t incidents = rdt_live_result(screen->live)->incidents.count;

	for (enum tui_view_id i = TUI_LOG; i < TUI_HELP; i++) {
		enum tui_style style = i == screen->view ? TUI_CHOSEN : TUI_PLAIN;

		tui_addf(&left, i == screen->view ? style : TUI_ACCENT, " %d ", (int)i + 1);
		if (screen->width < 76 && i != screen->view)
			continue;
		tui_addf(&left, style, "%s ", tui_views[i]->name);
		if (i == TUI_INCIDENTS && incidents)
			tui_addf(&left, style, "(%zu) ", incidents);
	}
	add_mode(screen, &right);
	spread(row, &left, &right, TUI_PLAIN, screen->width);
}

/* The finding at the cursor, or while the log is followed the most important incident. */
static void add_finding(struct tui_screen *screen, struct tui_row *row)
{
	const struct rdt_incidents *incidents = &rdt_live_result(screen->live)->incidents;
	const struct tui_mark *mark = tui_log_mark_at(screen, tui_focus(screen)->cursor);
	const struct rdt_finding *finding = mark ? tui_finding(screen, mark->finding) : NULL;
	struct rdt_buf title = { .heap = row->heap };

	if (!screen->log.held && incidents->count) {
		tui_put_incident(row, incidents->at[0]);
	} else if (finding) {
		rdt_phrase_title(&title, finding);
		tui_add_severity(row, finding->severity);
		tui_add(row, TUI_STRONG, rdt_buf_str(&title));
	}
}

static void add_position(struct tui_screen *screen, struct tui_row *row)
{
	const struct tui_page *page = tui_page(screen);
	const struct tui_pane *pane = tui_focus(screen);

	if (screen->paused && screen->height < 8)
		add_mode(screen, row);
	if (page->filter.text[0]) {
		tui_addf(row, TUI_WARNING, " &");
		add_end(row, TUI_WARNING, page->filter.text, screen->width / 5);
	}
	if (pane->shift)
		tui_addf(row, TUI_FAINT, " col %zu", pane->shift + 1);
	if (!pane->count)
		return;
	if (screen->view != TUI_LOG)
		tui_addf(row, TUI_FAINT, " %zu/%zu%s", pane->cursor + 1, pane->count,
		         page->cut && !page->in_detail ? "+" : "");
	else if (screen->log.held)
		tui_addf(row, TUI_FAINT, " line %" PRIu64, tui_log_line(screen, pane->cursor).line);
}

void tui_put_status(struct tui_screen *screen, struct tui_row *row)
{
	struct tui_row left = part_of(row), right = part_of(row);
	const char *damage = rdt_live_damage(screen->live);

	if (screen->prompt) {
		tui_addf(row, TUI_ACCENT, "%s", screen->prompt == '/' ? "Search: " : "Filter: ");
		add_end(row, TUI_PLAIN, screen->typed.text,
		        tui_less(screen->width, row->width + 1));
		tui_addf(row, TUI_CHOSEN, " ");
		return;
	}
	if (screen->message[0]) {
		tui_add(row, screen->message_style, rdt_str_of(screen->message));
		return;
	}
	if (damage && !(screen->view == TUI_LOG && screen->log.held))
		tui_add(&left, TUI_BAD, rdt_str_of(damage));
	else if (screen->view == TUI_LOG)
		add_finding(screen, &left);
	else if (screen->view == TUI_CONNECTIONS)
		tui_put_queue_legend(&left);
	add_position(screen, &right);
	spread(row, &left, &right, TUI_PLAIN, screen->width);
}

/* Nothing if it would pass column `end`. */
static void add_hint(struct tui_row *row, const char *key, const char *action, size_t end)
{
	if (!action || row->width + strlen(key) + strlen(action) + 3 > end)
		return;
	tui_addf(row, TUI_STRONG, " %s ", key);
	tui_addf(row, TUI_BAR, "%s ", action);
}

void tui_put_footer(struct tui_screen *screen, struct tui_row *row)
{
	struct tui_row left = part_of(row), right = part_of(row);
	bool in_detail = tui_page(screen)->in_detail;

	if (screen->prompt) {
		add_hint(row, "Enter", "apply", screen->width);
		add_hint(row, "Esc", "cancel", screen->width);
		tui_pad(row, TUI_BAR, screen->width);
		return;
	}
	add_hint(&right, "?", "help", screen->width);
	add_hint(&right, "q", "quit", screen->width);
	size_t end = screen->width - right.width;

	add_hint(&left, "Enter", in_detail ? "log line" : tui_views[screen->view]->opens, end);
	add_hint(&left, "Esc", in_detail || screen->came_from != screen->view ? "back" : NULL, end);
	add_hint(&left, "h l", screen->view == TUI_CONNECTIONS && !in_detail ? "queue" : NULL, end);
	add_hint(&left, "Space", screen->paused ? "go on" : "pause", end);
	add_hint(&left, "/", "search", end);
	add_hint(&left, "] [", "finding", end);
	add_hint(&left, "&", "filter", end);
	add_hint(&left, "s", "save", end);
	add_hint(&left, "Tab", "view", end);
	spread(row, &left, &right, TUI_BAR, screen->width);
}
