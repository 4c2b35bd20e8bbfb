/* Incidents, the most important first, and then the findings that belong to none. */
#include "cli/tui/views.h"
#include "output/report/outline.h"
#include "output/report/phrases.h"
#include "output/writer/page.h"

#include <inttypes.h>

#define MAX_DEPTH 8
#define MAX_DETAILED 200
#define LABEL_COLUMNS 10

const struct rdt_finding *tui_finding(const struct tui_screen *screen, uint64_t id)
{
	rdt_vec_each(finding, &rdt_live_result(screen->live)->findings)
		if ((*finding)->id == id)
			return *finding;
	return NULL;
}

uint64_t tui_incident_key(const struct tui_screen *screen, uint64_t finding_id)
{
	const struct rdt_finding *finding = tui_finding(screen, finding_id);

	return finding && finding->incident ? finding->incident->cause->id : finding_id;
}

static struct tui_place place_of(const struct rdt_place *at)
{
	return (struct tui_place){ at->source, at->line };
}

static const char *title_of(struct rdt_heap *heap, const struct rdt_finding *finding)
{
	struct rdt_buf text = { .heap = heap };

	rdt_phrase_title(&text, finding);
	rdt_phrase_count(&text, finding);
	return rdt_buf_cstr(&text);
}

static void add_status(struct tui_row *row, const struct rdt_incident *incident)
{
	const char *status = rdt_phrase_status(row->heap, incident);

	if (status)
		tui_addf(row, incident->outcome == RDT_OUTCOME_RECOVERED ? TUI_GOOD : TUI_FAINT,
		         "  (%s)", status);
}

void tui_put_incident(struct tui_row *row, const struct rdt_incident *incident)
{
	tui_add_severity(row, incident->severity);
	tui_add(row, TUI_STRONG, rdt_str_of(incident->title));
	add_status(row, incident);
}

static struct tui_row *start_row(struct tui_screen *screen, struct tui_rows *rows,
                                 const struct rdt_finding *finding, enum rdt_severity severity)
{
	struct tui_row *row = tui_row_new(rows);

	row->key = finding->id;
	tui_add_severity(row, severity);
	row->fixed = row->spans.count;
	tui_add_origin(screen, row, finding->at.time_us,
	               finding->scope ? finding->scope->host : NULL);
	return row;
}

static bool list(struct tui_screen *screen, struct tui_rows *rows)
{
	const struct rdt_result *result = rdt_live_result(screen->live);

	rdt_vec_each(each, &result->incidents) {
		if (rows->count == TUI_MAX_LISTED)
			return true;
		struct tui_row *row = start_row(screen, rows, (*each)->cause, (*each)->severity);

		tui_add(row, TUI_STRONG, rdt_str_of((*each)->title));
		add_status(row, *each);
	}
	rdt_vec_each(each, &result->findings) {
		if ((*each)->incident)
			continue;
		if (rows->count == TUI_MAX_LISTED)
			return true;
		tui_add(start_row(screen, rows, *each, (*each)->severity), TUI_PLAIN,
		        rdt_str_of(title_of(rows->heap, *each)));
	}
	return false;
}

static void put_tree(struct tui_rows *rows, const struct rdt_outline *outline, size_t width)
{
	const char *above[MAX_DEPTH + 1] = { "" };

	for (size_t i = 0; i < tui_min(outline->rows.count, MAX_DETAILED); i++) {
		const struct rdt_outline_row *node = &outline->rows.at[i];
		const struct rdt_finding *finding = node->finding;
		struct rdt_value tasks =
			finding->fields ? rdt_fields_get(finding->fields, "tasks") : RDT_NO_VALUE;
		size_t depth = tui_min(node->depth, MAX_DEPTH);
		struct rdt_buf text = { .heap = rows->heap };
		struct tui_row *row = tui_row_new(rows);

		row->place = place_of(&finding->at);
		tui_add_severity(row, finding->severity);
		tui_pad(row, TUI_PLAIN, LABEL_COLUMNS);
		if (depth) {
			tui_addf(row, TUI_FAINT, "%s%s", above[depth - 1],
			         node->last ? (rows->utf8 ? "└─ " : "`- ")
			                    : (rows->utf8 ? "├─ " : "|- "));
			above[depth] = rdt_format(rows->heap, "%s%s", above[depth - 1],
			                          node->last   ? "   "
			                          : rows->utf8 ? "│  "
			                                       : "|  ");
		}
		if (tasks.text.len && finding->follows && finding->relation) {
			rdt_buf_printf(&text, "%.*s: %s", RDT_STR_ARG(tasks.text),
			               finding->relation);
		} else {
			rdt_buf_puts(&text, title_of(rows->heap, finding));
			if (finding->relation)
				rdt_buf_printf(&text, "; %s", finding->relation);
		}
		if (finding->inferred)
			rdt_buf_puts(&text, " (inferred)");
		tui_add_wrapped(rows, i ? TUI_PLAIN : TUI_STRONG, rdt_buf_cstr(&text), width);
	}
	if (outline->rows.count > MAX_DETAILED)
		tui_addf(tui_row_new(rows), TUI_FAINT, "and %s; s saves them all",
		         rdt_page_count(rows->heap, outline->rows.count - MAX_DETAILED,
		                        "more finding"));
}

static struct tui_row *put_label(struct tui_rows *rows, const char *label)
{
	struct tui_row *row = tui_row_new(rows);

	tui_addf(row, TUI_ACCENT, "%-*s", LABEL_COLUMNS, label);
	return row;
}

static void put_labelled(struct tui_rows *rows, const char *label, const char *text, size_t width)
{
	if (!text || !*text)
		return;
	put_label(rows, label);
	tui_add_wrapped(rows, TUI_PLAIN, rdt_phrase_prose(rows->heap, text), width);
}

static void put_advice(struct tui_rows *rows, const struct rdt_finding *cause, size_t width)
{
	tui_row_new(rows);
	put_labelled(rows, "Why", cause->explanation, width);
	put_labelled(rows, "Points to",
	             cause->points_to ? rdt_format(rows->heap, "the %s", cause->points_to) : NULL,
	             width);
	put_labelled(rows, "Test", cause->at.test, width);
	for (size_t i = 0; i < cause->next.count; i++) {
		tui_addf(put_label(rows, i ? "" : "Next"), TUI_PLAIN, "%zu. ", i + 1);
		tui_add_wrapped(rows, TUI_PLAIN, rdt_phrase_prose(rows->heap, cause->next.at[i]),
		                width);
	}
}

static void put_evidence(struct tui_rows *rows, const struct rdt_finding *finding, size_t width)
{
	struct rdt_buf fields = { .heap = rows->heap };

	tui_row_new(rows);
	put_label(rows, "Finding")->place = place_of(&finding->at);
	tui_add_wrapped(
		rows, TUI_STRONG,
		rdt_format(rows->heap, "%s [%s]", title_of(rows->heap, finding), finding->rule),
		width);
	for (size_t i = 0; finding->fields && i < finding->fields->count; i++) {
		rdt_buf_printf(&fields, "%s%s=", i ? ", " : "", finding->fields->at[i].name);
		rdt_value_print(&fields, finding->fields->at[i].value);
	}
	put_labelled(rows, "Fields", rdt_buf_cstr(&fields), width);
	rdt_vec_each(line, &finding->evidence) {
		struct tui_row *row = tui_row_new(rows);

		row->place = place_of(&(*line)->at);
		tui_addf(row, TUI_FAINT, "%7" PRIu64 " > ", (*line)->at.line);
		row->fixed = row->spans.count;
		tui_add(row, TUI_PLAIN, (*line)->text);
	}
}

static void detail(struct tui_screen *screen, const struct tui_row *chosen, struct tui_rows *rows)
{
	const struct rdt_finding *finding = tui_finding(screen, chosen->key);
	struct rdt_outline outline = { 0 };

	if (!finding) {
		tui_addf(tui_row_new(rows), TUI_FAINT, "Later lines have withdrawn this finding.");
		return;
	}
	if (finding->incident)
		outline = rdt_outline_make(rows->heap, finding->incident, true);
	else
		rdt_vec_push(rows->heap, &outline.rows,
		             (struct rdt_outline_row){ .finding = finding });
	put_tree(rows, &outline, screen->width);
	put_advice(rows, finding->incident ? finding->incident->cause : finding, screen->width);
	for (size_t i = 0; i < tui_min(outline.rows.count, MAX_DETAILED); i++)
		put_evidence(rows, outline.rows.at[i].finding, screen->width);
}

const struct tui_view tui_incidents_view = {
	.name = "Incidents",
	.empty = "No incidents.",
	.opens = "detail",
	.changes = RDT_LIVE_FINDINGS,
	.list = list,
	.detail = detail,
};
