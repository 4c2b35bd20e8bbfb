/* One incident of the text report: its tree of findings, and what to do. */
#include "output/report/gate.h"
#include "output/report/outline.h"
#include "output/report/phrases.h"
#include "output/report/text.h"
#include "util/text.h"

#define MAX_TASK_COLUMNS 36
#define MAX_HIDDEN_RULES 3
#define MAX_SHORT_LINES 3

static const struct {
	const char *word;
	enum rdt_style style;
} badges[] = {
	[RDT_INFO] = { "INFO      ", RDT_STYLE_PLAIN },
	[RDT_WARNING] = { "WARNING   ", RDT_STYLE_WARNING },
	[RDT_ERROR] = { "ERROR     ", RDT_STYLE_BAD },
	[RDT_CRITICAL] = { "CRITICAL  ", RDT_STYLE_BAD },
};

struct rdt_paragraph rdt_text_badge(enum rdt_severity severity)
{
	return (struct rdt_paragraph){ .lead = badges[severity].word,
		                       .lead_style = badges[severity].style };
}

/* Names the file only if the row above, whose source is `*last`, is in another. */
static const char *next_place(const struct rdt_report *report, const struct rdt_place *at,
                              uint32_t *last)
{
	bool same = at->source == *last;

	*last = at->source;
	return same ? rdt_phrase_line(report->heap, NULL, at->line) : rdt_report_place(report, at);
}

void rdt_text_labelled(const struct rdt_report *report, const char *label, const char *text)
{
	struct rdt_heap *heap = report->heap;

	if (text && *text)
		RDT_PARAGRAPH(&report->page, .lead = rdt_format(heap, "  %-5s ", label),
		              .lead_style = RDT_STYLE_STRONG, .text = rdt_phrase_prose(heap, text));
}

static void put_quote(const struct rdt_report *report, const char *lead,
                      const struct rdt_line *line, const char *place)
{
	RDT_PARAGRAPH(&report->page, .lead = lead,
	              .lead_style = place ? RDT_STYLE_PLAIN : RDT_STYLE_STRONG,
	              .text = rdt_quoted_line(report->heap, rdt_str_trim(line->text)),
	              .style = RDT_STYLE_FAINT, .tail = place,
	              .max_lines = report->verbose ? 0 : MAX_SHORT_LINES);
}

static void put_evidence(const struct rdt_report *report, const struct rdt_finding *finding,
                         const char *indent, uint32_t *last_source)
{
	const char *lead = rdt_format(report->heap, "%s> ", indent);

	rdt_vec_each(line, &finding->evidence)
		put_quote(report, lead, *line, next_place(report, &(*line)->at, last_source));
	rdt_text_sites(report, finding, indent);
}

/* What stuck tasks wait for: another task if that is known, else a place in the code. */
static void add_wait(struct rdt_buf *text, const struct rdt_finding *finding, bool in_heading)
{
	const char *site = rdt_field_text(text->heap, finding->fields, "site");
	const char *module = rdt_field_text(text->heap, finding->fields, "module");

	if (finding->follows && finding->relation) {
		rdt_buf_puts(text, finding->relation);
	} else if (in_heading && site) {
		rdt_buf_puts(text, site);
		if (module)
			rdt_buf_printf(text, " [%s]", module);
	} else {
		rdt_buf_puts(text, finding->title);
	}
}

static void add_standing(struct rdt_buf *text, const struct rdt_report *report,
                         const struct rdt_finding *finding)
{
	if (report->gate && rdt_is_excused(rdt_standing_of(report->gate, finding)))
		rdt_buf_printf(text, " [%s]",
		               rdt_standing_names[rdt_standing_of(report->gate, finding)]);
}

static void add_description(struct rdt_buf *text, const struct rdt_report *report,
                            const struct rdt_incident *incident, const struct rdt_finding *finding)
{
	bool in_heading = finding == incident->cause && !strcmp(finding->title, incident->title);
	bool tasks = rdt_stuck_tasks(text->heap, finding);
	bool names_rule = report->verbose;

	if (tasks) {
		add_wait(text, finding, in_heading);
	} else if (in_heading) {
		names_rule = finding->subject;
		rdt_buf_puts(text, finding->subject ? finding->subject : finding->rule);
	} else if (finding->follows && rdt_same_text(finding->follows->subject, finding->subject)) {
		rdt_buf_puts(text, finding->title);
	} else {
		rdt_buf_puts(text, rdt_phrase_title(text->heap, finding));
	}
	rdt_buf_puts(text, rdt_phrase_count(text->heap, finding->count));
	if (!tasks && finding->relation)
		rdt_buf_printf(text, "; %s", finding->relation);
	if (finding->inferred)
		rdt_buf_puts(text, " (inferred)");
	/* Show where the heading's severity comes from. */
	if (finding->severity == incident->severity &&
	    finding->severity > incident->cause->severity)
		rdt_buf_printf(text, " [%s]", rdt_severity_names[finding->severity]);
	if (finding->at.test && finding->at.test != incident->cause->at.test)
		rdt_buf_printf(text, " [in %s]", finding->at.test);
	if (names_rule)
		rdt_buf_printf(text, " [%s]", finding->rule);
	add_standing(text, report, finding);
}

/* What stands before a row, and what goes on below it. */
struct margin {
	struct rdt_buf lead;
	const char *hang, *tasks;
};

static struct margin *draw_margins(struct rdt_heap *heap, struct rdt_outline *outline)
{
	struct margin *margins = rdt_alloc(heap, outline->rows.count * sizeof(*margins));
	const char *indent = "  ";

	rdt_outline_draw(heap, outline, rdt_page_is_utf8());
	for (size_t i = 0; i < outline->rows.count; i++) {
		const struct rdt_outline_row *row = &outline->rows.at[i];
		bool is_also = i && !row->depth;

		indent = is_also ? "       " : indent;
		margins[i] = (struct margin){ { .heap = heap },
			                      rdt_format(heap, "%s%s", indent, row->below),
			                      rdt_stuck_tasks(heap, row->finding) };
		rdt_buf_printf(&margins[i].lead, "%s%s", is_also ? "  also " : indent, row->branch);
	}
	return margins;
}

/* Whole names while they fit, then how many more there are. */
static void add_tasks(struct rdt_buf *lead, const char *tasks)
{
	struct rdt_str all = rdt_str_of(rdt_text_safe(lead->heap, tasks));
	size_t used = rdt_text_width(rdt_buf_str(lead));
	size_t room = used + 16 < MAX_TASK_COLUMNS ? MAX_TASK_COLUMNS - used : 16;
	struct rdt_str part = rdt_text_fit(all, room);
	const char *comma = part.len < all.len ? memrchr(part.ptr, ',', part.len + 1) : NULL;
	size_t more = 0;

	if (comma)
		part.len = (size_t)(comma - part.ptr);
	else if (part.len < all.len)
		part = rdt_text_fit((struct rdt_str){ all.ptr, strcspn(all.ptr, ",") }, room + 10);
	rdt_buf_add(lead, part);
	for (size_t i = part.len; i < all.len; i++)
		more += all.ptr[i] == ',';
	if (more)
		rdt_buf_printf(lead, " +%zu", more);
}

/* Puts each row's tasks in its margin, so that what they wait for forms a column. */
static void align_tasks(struct margin *margins, size_t count)
{
	size_t widest = 0;

	for (struct margin *margin = margins; margin < margins + count; margin++) {
		if (!margin->tasks)
			continue;
		add_tasks(&margin->lead, margin->tasks);
		size_t width = rdt_text_width(rdt_buf_str(&margin->lead));

		widest = width > widest ? width : widest;
	}
	for (struct margin *margin = margins; margin < margins + count; margin++)
		if (margin->tasks)
			rdt_buf_printf(
				&margin->lead, "%*s",
				(int)(widest + 2 - rdt_text_width(rdt_buf_str(&margin->lead))), "");
}

static void put_hidden(const struct rdt_report *report, const struct rdt_findings *hidden)
{
	struct rdt_names rules = { 0 };

	for (size_t i = 0; i < hidden->count && rules.count <= MAX_HIDDEN_RULES; i++)
		rdt_names_add_once(report->heap, &rules, hidden->at[i]->rule);
	if (rules.count > MAX_HIDDEN_RULES)
		rules.at[MAX_HIDDEN_RULES] = "...";
	rdt_page_printf(&report->page, "  and ", "%s with --verbose: %s",
	                rdt_count_text(report->heap, hidden->count, "more finding"),
	                rdt_join(report->heap, &rules, ", "));
}

static void put_tree(const struct rdt_report *report, const struct rdt_incident *incident)
{
	struct rdt_heap *heap = report->heap;
	struct rdt_outline outline = rdt_outline_make(heap, incident, report->verbose);
	struct margin *margins = draw_margins(heap, &outline);
	uint32_t source = 0;

	align_tasks(margins, outline.rows.count);
	for (size_t i = 0; i < outline.rows.count; i++) {
		const struct rdt_finding *finding = outline.rows.at[i].finding;
		const char *hang = margins[i].hang;
		struct rdt_buf text = { .heap = heap };

		add_description(&text, report, incident, finding);
		RDT_PARAGRAPH(&report->page, .lead = rdt_buf_cstr(&margins[i].lead), .hang = hang,
		              .text = rdt_buf_cstr(&text),
		              .tail = next_place(report, &finding->at, &source));
		if (report->verbose)
			put_evidence(report, finding, rdt_format(heap, "%s  ", hang), &source);
	}
	if (outline.hidden.count)
		put_hidden(report, &outline.hidden);
}

static void put_where(const struct rdt_report *report, const struct rdt_finding *cause)
{
	struct rdt_buf text = { .heap = report->heap };

	if (cause->scope && cause->scope->host && report->several_hosts)
		rdt_buf_printf(&text, "on %s", cause->scope->host);
	if (cause->scope && report->several_boots)
		rdt_add_part(&text, ", ", "boot %u", cause->scope->boot);
	if (cause->at.test)
		rdt_add_part(&text, ", ", "test %s", cause->at.test);
	if (cause->began_in_test)
		rdt_add_part(&text, "; ", "it %s", rdt_phrase_began(text.heap, cause));
	rdt_text_labelled(report, "Where", rdt_buf_cstr(&text));
}

static void put_nearby(const struct rdt_report *report, const struct rdt_incident *incident)
{
	rdt_vec_each(line, &incident->nearby)
		RDT_PARAGRAPH(&report->page,
		              .lead = line == incident->nearby.at ? "  Near  " : "        ",
		              .lead_style = RDT_STYLE_STRONG,
		              .text = rdt_phrase_unexplained(report, *line),
		              .style = RDT_STYLE_FAINT,
		              .max_lines = report->verbose ? 0 : MAX_SHORT_LINES);
}

void rdt_text_steps(const struct rdt_report *report, const struct rdt_names *steps)
{
	struct rdt_heap *heap = report->heap;

	for (size_t i = 0; i < steps->count; i++) {
		const char *number = steps->count > 1 ? rdt_format(heap, "%zu. ", i + 1) : "";

		RDT_PARAGRAPH(&report->page,
		              .lead = rdt_format(heap, "  %-5s %s", i ? "" : "Next", number),
		              .lead_style = RDT_STYLE_STRONG,
		              .text = rdt_phrase_prose(heap, steps->at[i]), .break_after = ": ");
	}
}

void rdt_text_incident(const struct rdt_report *whole, const struct rdt_incident *incident,
                       const struct rdt_incident *explained, const char *hosts)
{
	const struct rdt_finding *cause = incident->cause;
	struct rdt_report report = *whole;
	struct rdt_heap *heap = report.heap = rdt_heap_child(whole->heap);
	const struct rdt_finding *bug = rdt_bug_to_explain(report.result->rules, incident);
	const char *start = rdt_phrase_start(heap, incident);
	struct rdt_paragraph heading = rdt_text_badge(incident->severity);
	const char *as_for =
		explained && !bug ? rdt_report_place(&report, &explained->cause->at) : NULL;
	bool is_excused = !report.verbose && rdt_text_is_excused(&report, incident);

	heading.text = start ? rdt_format(heap, "%s  %s", start, incident->title) : incident->title;
	heading.style = RDT_STYLE_STRONG;
	heading.tail = rdt_phrase_status(heap, incident);
	heading.max_lines = report.verbose ? 0 : MAX_SHORT_LINES;
	rdt_page_put(&report.page, heading);
	put_tree(&report, incident);
	put_where(&report, cause);
	rdt_text_labelled(&report, "Hosts", hosts);
	if (cause->evidence.count && !report.verbose)
		put_quote(&report, "  Log   ", cause->evidence.at[0], NULL);
	put_nearby(&report, incident);
	if (is_excused) {
		rdt_text_labelled(&report, "Gate", rdt_phrase_excuse(heap, report.gate, cause));
	} else if (as_for) {
		rdt_text_labelled(&report, "Why", rdt_format(heap, "As for %s above.", as_for));
	} else {
		rdt_text_labelled(&report, "Why", cause->explanation);
		rdt_text_labelled(&report, "Bug", bug ? bug->explanation : NULL);
		if (cause->points_to)
			rdt_text_labelled(&report, "Points to",
			                  rdt_format(heap, "the %s", cause->points_to));
	}
	/* A fix that exists is a better step than any other. */
	rdt_text_fixes(&report, incident);
	if (!is_excused && !as_for)
		rdt_text_steps(&report, &cause->next);
	rdt_heap_free(heap);
}

void rdt_text_finding(const struct rdt_report *whole, const struct rdt_finding *finding,
                      enum rdt_severity severity)
{
	struct rdt_report report = *whole;
	struct rdt_buf text = { .heap = rdt_heap_child(whole->heap) };

	report.heap = text.heap;
	rdt_buf_puts(&text, rdt_phrase_counted_title(text.heap, finding));
	if (report.verbose)
		rdt_buf_printf(&text, " [%s]", finding->rule);
	add_standing(&text, &report, finding);
	RDT_PARAGRAPH(&report.page, .lead = badges[severity].word,
	              .lead_style = badges[severity].style, .text = rdt_buf_cstr(&text),
	              .tail = rdt_report_place(&report, &finding->at),
	              .max_lines = report.verbose ? 0 : MAX_SHORT_LINES);
	if (report.verbose)
		put_evidence(&report, finding, "    ", &(uint32_t){ finding->at.source });
	rdt_heap_free(text.heap);
}
