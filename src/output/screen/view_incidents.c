/* Incidents, the most important first, and then the findings that belong to none. */
#include "output/report/outline.h"
#include "output/report/phrases.h"
#include "output/screen/views.h"

#include <inttypes.h>

#define MAX_DETAILED 200
#define LABEL_COLUMNS 10

static struct screen_place place_of(const struct rdt_place *at)
{
	return (struct screen_place){ at->source, at->line };
}

void screen_put_incident(struct screen_row *row, const struct rdt_incident *incident)
{
	const char *status = rdt_phrase_status(row->heap, incident);

	screen_puts(row, RDT_SPAN_STRONG, incident->title);
	if (status)
		screen_addf(row,
		            incident->outcome == RDT_OUTCOME_RECOVERED ? RDT_SPAN_GOOD
		                                                       : RDT_SPAN_FAINT,
		            "  (%s)", status);
}

static struct screen_row *start_row(struct rdt_screen *screen, struct screen_rows *rows,
                                    const struct rdt_finding *finding, enum rdt_severity severity)
{
	struct screen_row *row = screen_row_new(rows);

	row->key = finding->id;
	screen_add_severity(row, severity);
	row->fixed = row->spans.count;
	screen_add_origin(screen, row, finding->at.time_us,
	                  finding->scope ? finding->scope->host : NULL);
	return row;
}

static bool list(struct rdt_screen *screen, struct screen_rows *rows)
{
	const struct rdt_result *result = screen->input->result;

	rdt_vec_each(each, &result->incidents) {
		if (rows->count == SCREEN_MAX_LISTED)
			return true;
		screen_put_incident(start_row(screen, rows, (*each)->cause, (*each)->severity),
		                    *each);
	}
	rdt_vec_each(each, &result->findings) {
		if ((*each)->incident)
			continue;
		if (rows->count == SCREEN_MAX_LISTED)
			return true;
		screen_puts(start_row(screen, rows, *each, (*each)->severity), RDT_SPAN_PLAIN,
		            rdt_phrase_counted_title(rows->heap, *each));
	}
	return false;
}

static void put_tree(struct screen_rows *rows, const struct rdt_outline *outline, size_t width)
{
	for (size_t i = 0; i < RDT_MIN(outline->rows.count, MAX_DETAILED); i++) {
		const struct rdt_outline_row *node = &outline->rows.at[i];
		const struct rdt_finding *finding = node->finding;
		const char *tasks = rdt_stuck_tasks(rows->heap, finding);
		struct rdt_buf text = { .heap = rows->heap };
		struct screen_row *row = screen_row_at(rows, place_of(&finding->at));

		screen_add_severity(row, finding->severity);
		screen_pad(row, RDT_SPAN_PLAIN, LABEL_COLUMNS);
		if (node->depth)
			screen_puts(row, RDT_SPAN_FAINT, node->branch);
		if (tasks && finding->follows && finding->relation) {
			rdt_buf_printf(&text, "%s: %s", tasks, finding->relation);
		} else {
			rdt_buf_puts(&text, rdt_phrase_counted_title(rows->heap, finding));
			if (finding->relation)
				rdt_buf_printf(&text, "; %s", finding->relation);
		}
		if (finding->inferred)
			rdt_buf_puts(&text, " (inferred)");
		screen_add_wrapped(rows, i ? RDT_SPAN_PLAIN : RDT_SPAN_STRONG, rdt_buf_cstr(&text),
		                   width);
	}
	if (outline->rows.count > MAX_DETAILED)
		screen_addf(screen_row_new(rows), RDT_SPAN_FAINT, "and %s; s saves them all",
		            rdt_count_text(rows->heap, outline->rows.count - MAX_DETAILED,
		                           "more finding"));
}

static struct screen_row *put_label(struct screen_rows *rows, const char *label)
{
	struct screen_row *row = screen_row_new(rows);

	screen_addf(row, RDT_SPAN_ACCENT, "%-*s", LABEL_COLUMNS, label);
	return row;
}

static void put_labelled(struct screen_rows *rows, const char *label, const char *text,
                         size_t width)
{
	if (!text || !*text)
		return;
	put_label(rows, label);
	screen_add_wrapped(rows, RDT_SPAN_PLAIN, rdt_phrase_prose(rows->heap, text), width);
}

static void put_advice(struct screen_rows *rows, const struct rdt_ruleset *rules,
                       const struct rdt_finding *finding, size_t width)
{
	const struct rdt_incident *incident = finding->incident;
	const struct rdt_finding *cause = incident ? incident->cause : finding;
	const struct rdt_finding *bug = incident ? rdt_bug_to_explain(rules, incident) : NULL;

	screen_row_new(rows);
	for (size_t i = 0; incident && i < incident->nearby.count; i++)
		put_labelled(rows, "Near",
		             rdt_strdup(rows->heap, incident->nearby.at[i]->line.text), width);
	put_labelled(rows, "Why", cause->explanation, width);
	put_labelled(rows, "Bug", bug ? bug->explanation : NULL, width);
	put_labelled(rows, "Points to",
	             cause->points_to ? rdt_format(rows->heap, "the %s", cause->points_to) : NULL,
	             width);
	put_labelled(rows, "Test", cause->at.test, width);
	for (size_t i = 0; i < cause->next.count; i++) {
		screen_addf(put_label(rows, i ? "" : "Next"), RDT_SPAN_PLAIN, "%zu. ", i + 1);
		screen_add_wrapped(rows, RDT_SPAN_PLAIN,
		                   rdt_phrase_prose(rows->heap, cause->next.at[i]), width);
	}
}

/* NULL unless the source has the lines of exactly one host. */
static const char *host_of(const struct rdt_screen *screen, uint32_t source)
{
	const char *host = NULL;

	rdt_vec_each(each, screen->input->result->scopes) {
		const struct rdt_scope *scope = *each;

		if (!scope->host || (scope->first_source != source && scope->last_source != source))
			continue;
		if (host && strcmp(host, scope->host) != 0)
			return NULL;
		host = scope->host;
	}
	return host;
}

static void put_evidence(const struct rdt_screen *screen, struct screen_rows *rows,
                         const struct rdt_finding *finding)
{
	size_t width = screen->width;
	struct rdt_buf fields = { .heap = rows->heap };

	screen_row_new(rows);
	put_label(rows, "Finding")->place = place_of(&finding->at);
	screen_add_wrapped(rows, RDT_SPAN_STRONG,
	                   rdt_format(rows->heap, "%s [%s]",
	                              rdt_phrase_counted_title(rows->heap, finding), finding->rule),
	                   width);
	for (size_t i = 0; i < finding->fields->count; i++) {
		rdt_buf_printf(&fields, "%s%s=", i ? ", " : "", finding->fields->at[i].name);
		rdt_value_print(&fields, finding->fields->at[i].value);
	}
	put_labelled(rows, "Fields", rdt_buf_cstr(&fields), width);
	rdt_vec_each(line, &finding->evidence) {
		struct screen_row *row = screen_row_at(rows, place_of(&(*line)->at));

		screen_addf(row, RDT_SPAN_FAINT, "%7" PRIu64 " > ", (*line)->at.line);
		screen_add_host(screen, row,
		                screen->input->several ? host_of(screen, (*line)->at.source)
		                                       : NULL);
		row->fixed = row->spans.count;
		screen_add(row, RDT_SPAN_PLAIN, (*line)->text);
	}
}

static void detail(struct rdt_screen *screen, const struct screen_row *chosen,
                   struct screen_rows *rows)
{
	const struct rdt_finding *finding = screen_finding(screen, chosen->key);
	struct rdt_outline outline = { 0 };

	if (!finding) {
		screen_puts(screen_row_new(rows), RDT_SPAN_FAINT,
		            "Later lines have withdrawn this finding.");
		return;
	}
	if (finding->incident)
		outline = rdt_outline_make(rows->heap, finding->incident, true);
	else
		rdt_vec_push(rows->heap, &outline.rows,
		             (struct rdt_outline_row){ .finding = finding });
	rdt_outline_draw(rows->heap, &outline, rows->utf8);
	put_tree(rows, &outline, screen->width);
	put_advice(rows, screen->input->result->rules, finding, screen->width);
	for (size_t i = 0; i < RDT_MIN(outline.rows.count, MAX_DETAILED); i++)
		put_evidence(screen, rows, outline.rows.at[i].finding);
}

const struct screen_view screen_incidents_view = {
	.name = "Incidents",
	.empty = "No incidents.",
	.opens = "detail",
	.changes = RDT_LIVE_FINDINGS,
	.list = list,
	.detail = detail,
};
