/* Plain text to post to a mailing list or a tracker. Whoever calls it has redacted the result. */
#include "output/report/bug.h"

#include "output/report/fleet.h"
#include "output/report/jobs.h"
#include "output/report/outline.h"
#include "output/report/phrases.h"
#include "output/report/sites.h"
#include "util/clock.h"
#include "util/text.h"

#define MAIL_COLUMNS 72
#define MAX_DEPTH 6
#define MAX_FULL_INCIDENTS 3
#define MAX_LISTED_INCIDENTS 10
#define MAX_NOTES 4
#define MAX_FIXES 5
#define MAX_NAMED_TASKS 4

void rdt_bug_put(const struct rdt_report *report, const char *lead, const char *text)
{
	struct rdt_heap *heap = report->heap;
	struct rdt_str rest = rdt_str_of(rdt_text_safe(heap, rdt_phrase_prose(heap, text)));
	int indent = (int)strlen(lead);

	for (; rest.len; lead = "") {
		size_t columns = MAIL_COLUMNS - (size_t)indent;
		const char *blank = memchr(rest.ptr, ' ', rest.len);
		size_t word = blank ? (size_t)(blank - rest.ptr) : rest.len;
		/* A path or a name that is cut in two cannot be searched for. */
		struct rdt_str line = rdt_text_wrap(&rest, word > columns ? word : columns);

		(void)fprintf(report->out, "%-*s%.*s\n", indent, lead, RDT_STR_ARG(line));
	}
}

void rdt_bug_put_line(const struct rdt_report *report, const char *text)
{
	struct rdt_str line = rdt_str_of(text);

	while (line.len && strchr(" \t", line.ptr[line.len - 1]))
		line.len--;
	rdt_page_line(&report->page, rdt_quoted_line(report->heap, line));
}

void rdt_bug_shorten(struct rdt_heap *heap, struct rdt_names *items, size_t most)
{
	if (items->count <= most)
		return;
	items->at[most] = rdt_format(heap, "and %zu more", items->count - most);
	items->count = most + 1;
}

static void put_paragraph(const struct rdt_report *report, const char *text)
{
	rdt_page_blank(&report->page);
	rdt_bug_put(report, "", text);
}

static void put_list(const struct rdt_report *report, const char *heading,
                     const struct rdt_names *items)
{
	if (items->count)
		put_paragraph(report, heading);
	rdt_vec_each(item, items)
		rdt_bug_put(report, " - ", *item);
}

static void put_notes(const struct rdt_report *report)
{
	struct rdt_names notes = rdt_shown_notes(report);

	if (notes.count > MAX_NOTES + 1 && !report->verbose)
		rdt_bug_shorten(report->heap, &notes, MAX_NOTES);
	put_list(report, "Notes on the log:", &notes);
}

/* Whether the line has the word as a driver's prefix, as in "mlx5_core 0000:..." or "nvmet: ". */
static bool has_prefix(const char *line, const char *word)
{
	for (const char *at = line; (at = strstr(at, word)); at++)
		if ((at == line || !rdt_is_word(at[-1])) && at[strlen(word)] &&
		    strchr(":_", at[strlen(word)]) && strcmp(word, "kernel") != 0)
			return true;
	return false;
}

/* Maintainers filter their mail by the name of a module or driver. NULL if the log gives none. */
static const char *area_of(struct rdt_heap *heap, const struct rdt_finding *cause)
{
	const char *module = rdt_field_text(heap, cause->fields, "blame_module");
	const char *family = rdt_format(heap, "%.*s", (int)strcspn(cause->rule, "."), cause->rule);

	if (!module)
		module = rdt_field_text(heap, cause->fields, "module");
	if (module || !cause->evidence.count || !*family)
		return module;
	return has_prefix(rdt_strdup(heap, cause->evidence.at[0]->text), family) ? family : NULL;
}

static void put_subject(const struct rdt_report *report, const struct rdt_incident *incident)
{
	struct rdt_heap *heap = report->heap;
	const struct rdt_finding *cause = incident->cause;
	const struct rdt_finding *bug = rdt_bug_to_explain(report->result->rules, incident);
	const char *area = area_of(heap, bug ? bug : cause);
	struct rdt_buf text = { .heap = heap };

	rdt_buf_puts(&text, "Subject: [BUG] ");
	if (area && !rdt_str_starts(rdt_str_of(incident->title), area))
		rdt_buf_printf(&text, "%s: ", area);
	rdt_buf_puts(&text, incident->title);
	if (bug && !strstr(incident->title, bug->title))
		rdt_buf_printf(&text, ", then %s", bug->title);
	if (cause->scope && cause->scope->kernel)
		rdt_buf_printf(&text, " (%s)", cause->scope->kernel);
	rdt_bug_put_line(report, rdt_phrase_prose(heap, rdt_buf_cstr(&text)));
}

static void add_tasks(struct rdt_buf *text, struct rdt_str tasks)
{
	size_t count = 0, len = tasks.len;

	for (size_t i = 0; i < tasks.len; i++)
		if (tasks.ptr[i] == ',' && ++count == MAX_NAMED_TASKS)
			len = i;
	rdt_buf_add(text, (struct rdt_str){ tasks.ptr, len });
	if (len < tasks.len)
		rdt_buf_printf(text, " and %zu more", count + 1 - MAX_NAMED_TASKS);
}

static const char *describe(const struct rdt_report *report, const struct rdt_finding *finding)
{
	struct rdt_heap *heap = report->heap;
	const char *tasks = rdt_field_text(heap, finding->fields, "tasks");
	const char *wait = rdt_field_text(heap, finding->fields, "site");
	const char *subject = finding->subject;
	struct rdt_buf text = { .heap = heap };

	if (tasks && wait) {
		if (!finding->follows && !strstr(finding->title, tasks) &&
		    !strstr(finding->title, wait))
			rdt_buf_printf(&text, "%s: ", finding->title);
		add_tasks(&text, rdt_str_of(tasks));
		rdt_buf_printf(&text, " blocked in %s()", wait);
	} else {
		rdt_buf_puts(&text, finding->title);
		if (subject &&
		    !memmem(finding->title, strlen(finding->title), subject, strcspn(subject, " ")))
			rdt_buf_printf(&text, " (%s)", subject);
		if (finding->count > 1)
			rdt_buf_printf(&text, ", %s", rdt_count_text(heap, finding->count, "time"));
	}
	if (report->several_hosts && finding->scope && finding->scope->host)
		rdt_buf_printf(&text, ", on %s", finding->scope->host);
	if (finding->relation)
		rdt_buf_printf(&text, "; %s", finding->relation);
	rdt_buf_puts(&text, finding->inferred ? " (inferred)" : "");
	if (finding->site && !tasks)
		rdt_buf_printf(&text, "; printed by %s", rdt_phrase_site(heap, finding->site));
	return rdt_buf_cstr(&text);
}

/* A title may also begin with the name of a device or function, which keeps its case. */
static const char *as_sentence(struct rdt_heap *heap, const char *text)
{
	static const char *const words[] = { "the ", "a ", "an ", "no ", "kernel ", "job " };

	for (size_t i = 0; i < RDT_COUNT(words); i++)
		if (rdt_str_starts(rdt_str_of(text), words[i]))
			return rdt_format(heap, "%c%s", *text - 'a' + 'A', text + 1);
	return text;
}

static const char *ending_of(struct rdt_heap *heap, const struct rdt_incident *incident)
{
	const char *span = incident->duration_us >= RDT_SECOND_US
	                           ? rdt_phrase_duration(heap, incident->duration_us)
	                           : NULL;
	const char *after = span ? rdt_format(heap, " after %s", span) : "";

	switch (incident->outcome) {
	case RDT_OUTCOME_RECOVERED:
		return rdt_format(heap, " It recovered%s.", after);
	case RDT_OUTCOME_GAVE_UP:
		return rdt_format(heap, " It gave up%s.", after);
	case RDT_OUTCOME_ONGOING:
		return span ? rdt_format(heap,
		                         " It lasts at least %s, and the log shows no recovery.",
		                         span)
		            : " The log shows no recovery.";
	default:
		return "";
	}
}

static void put_summary(const struct rdt_report *report, const struct rdt_incident *incident,
                        const char *opening)
{
	struct rdt_heap *heap = report->heap;
	struct rdt_outline outline = rdt_outline_make(heap, incident, report->verbose);
	const char *cause = describe(report, incident->cause);

	put_paragraph(report, rdt_format(heap, "%s%s.%s", opening,
	                                 *opening ? cause : as_sentence(heap, cause),
	                                 ending_of(heap, incident)));
	if (outline.rows.count > 1)
		put_paragraph(report, "What followed:");
	bool under_cause = true;

	rdt_vec_each(row, &outline.rows) {
		if (row->finding == incident->cause)
			continue;
		under_cause &= row->depth > 0;
		int depth = (int)RDT_MIN(row->depth, MAX_DEPTH) - under_cause;

		rdt_bug_put(report, rdt_format(heap, "%*s - ", 2 * depth, ""),
		            rdt_format(heap, "%s%s", row->depth ? "" : "also, ",
		                       describe(report, row->finding)));
	}
	if (outline.hidden.count)
		rdt_bug_put(report, " - ", rdt_format(heap, "and %zu more", outline.hidden.count));
}

/* It says whose words these are, since a maintainer weighs them differently from a person's. */
static void put_reading(const struct rdt_report *report, const struct rdt_incident *incident)
{
	const struct rdt_finding *cause = incident->cause;
	const struct rdt_finding *bug = rdt_bug_to_explain(report->result->rules, incident);
	struct rdt_buf text = { .heap = report->heap };

	if (!cause->explanation)
		return;
	rdt_buf_printf(&text, "rdmatriage's reading: %s", cause->explanation);
	if (cause->points_to)
		rdt_buf_printf(&text, " The evidence points to the %s.", cause->points_to);
	put_paragraph(report, rdt_buf_cstr(&text));
	if (bug)
		put_paragraph(report, bug->explanation);
}

static void put_fixes(const struct rdt_report *report, const struct rdt_incident *incident)
{
	struct rdt_heap *heap = report->heap;
	struct rdt_fixes fixes = rdt_incident_fixes(heap, incident);

	if (fixes.count)
		put_paragraph(report, "Fixes whose messages quote a log like this one:");
	for (size_t i = 0; i < rdt_report_limit(report, fixes.count, MAX_FIXES); i++) {
		const struct rdt_fix *fix = &fixes.at[i];

		rdt_page_blank(&report->page);
		rdt_bug_put_line(report, rdt_format(heap, "  %s", rdt_phrase_fix(heap, fix)));
		rdt_bug_put(report, "    ", rdt_phrase_fix_status(heap, fix));
		rdt_bug_put(report, "    ", rdt_phrase_fix_why(heap, fix));
	}
}

static void put_job(const struct rdt_report *report, const struct rdt_job *job)
{
	struct rdt_heap *heap = report->heap;
	const char *headline = as_sentence(heap, rdt_job_headline(heap, report->result, job));

	put_paragraph(report,
	              rdt_format(heap, "%s. Blame: %s. %s", headline, rdt_job_blame_text(job),
	                         rdt_str_of(job->explanation).ptr));
}

static void put_fleet(const struct rdt_report *report, const struct rdt_incident *incident)
{
	struct rdt_heap *heap = report->heap;
	const struct rdt_fleet *fleet = report->result->fleet;
	struct rdt_fleet_lines lines = rdt_fleet_summary(heap, fleet);

	rdt_vec_each(group, &fleet->groups)
		if (group->example->fingerprint == incident->cause->fingerprint)
			put_paragraph(report,
			              rdt_format(heap, "Seen on %zu of %s.", group->hosts.count,
			                         rdt_count_text(heap, fleet->hosts.count, "host")));
	rdt_vec_each(line, &lines)
		rdt_bug_put(report, "", rdt_format(heap, "%s: %s", line->label, line->text));
}

/*
 * A report is about one fault. Others of the same boot may bear on it, as an earlier warning that
 * tainted the kernel does, so those are quoted too. Returns a line for each of the rest.
 */
static struct rdt_names put_others(const struct rdt_report *report,
                                   const struct rdt_incidents *incidents,
                                   const struct rdt_incident *first, struct rdt_map *stacks)
{
	struct rdt_heap *heap = report->heap;
	struct rdt_map faults = { .heap = heap };
	struct rdt_names rest = { 0 };
	size_t full = 1;

	rdt_map_put(&faults, RDT_BYTES(first->cause->fingerprint), heap);
	rdt_vec_each(each, incidents) {
		const struct rdt_incident *incident = *each;
		const struct rdt_scope *scope = incident->cause->scope;
		bool is_new = !rdt_map_get(&faults, RDT_BYTES(incident->cause->fingerprint));
		bool same_boot =
			scope && rdt_bug_in_boot(first->cause->scope, scope->host, scope->boot);
		const char *start = rdt_phrase_start(heap, incident);

		if (incident == first)
			continue;
		if (report->verbose || (same_boot && is_new && full++ < MAX_FULL_INCIDENTS)) {
			struct rdt_bug_log log = rdt_bug_gather(report, incident, stacks);

			put_summary(report, incident,
			            same_boot
			                    ? "Also in this boot, and not known to be related: "
			                    : "Also in these logs, and not known to be related: ");
			put_fixes(report, incident);
			rdt_bug_put_log(report, &log);
			rdt_map_put(&faults, RDT_BYTES(incident->cause->fingerprint), heap);
		} else {
			rdt_names_printf(heap, &rest, "%s%s%s", start ? start : "",
			                 start ? " " : "", describe(report, incident->cause));
		}
	}
	rdt_bug_shorten(heap, &rest, MAX_LISTED_INCIDENTS);
	return rest;
}

/* A job's output is of no one machine, so take the last boot of the node where it began. */
static const struct rdt_scope *boot_of(const struct rdt_result *result, const struct rdt_job *job,
                                       const struct rdt_incident *incident)
{
	const struct rdt_scope *boot = incident->cause->scope;

	if (!job || !job->origin.host || (boot && rdt_same_text(boot->host, job->origin.host)))
		return boot;
	rdt_vec_each(scope, result->scopes)
		if (rdt_same_text((*scope)->host, job->origin.host))
			boot = *scope;
	return boot;
}

/* With no subject, so that nobody posts it by mistake. */
static void put_nothing(const struct rdt_report *report)
{
	struct rdt_heap *heap = report->heap;
	size_t left_out;
	struct rdt_unexplained_lines lines = rdt_unexplained_to_list(report, &left_out);

	rdt_bug_put(report, "",
	            rdt_format(heap, "No bug report: %s", rdt_phrase_answer(heap, report->result)));
	if (lines.count)
		put_paragraph(report, RDT_UNEXPLAINED_HEADING ":");
	rdt_vec_each(line, &lines)
		rdt_bug_put_line(report, rdt_strdup(heap, (*line)->line.text));
	put_notes(report);
}

void rdt_report_bug(const struct rdt_report *report)
{
	struct rdt_heap *heap = report->heap;
	const struct rdt_result *result = report->result;
	const struct rdt_job *job = rdt_jobs_to_show(report) ? &result->jobs.at[0] : NULL;
	const struct rdt_finding *origin = job ? job->origin.finding : NULL;
	struct rdt_incidents incidents = rdt_fleet_incidents(heap, result);

	if (!incidents.count) {
		put_nothing(report);
		return;
	}
	const struct rdt_incident *first =
		origin && origin->incident ? origin->incident : incidents.at[0];
	struct rdt_map stacks = { .heap = heap };
	struct rdt_bug_log log = rdt_bug_gather(report, first, &stacks);
	struct rdt_names wanted = { 0 };

	put_subject(report, first);
	put_summary(report, first, "");
	if (job)
		put_job(report, job);
	else if (result->fleet)
		put_fleet(report, first);
	rdt_page_blank(&report->page);
	rdt_bug_put_machine(report, first, boot_of(result, job, first), &log, &wanted);
	rdt_bug_put(report, "Found by: ", "rdmatriage " RDT_VERSION);
	put_reading(report, first);
	put_fixes(report, first);
	rdt_bug_put_log(report, &log);
	struct rdt_names others = put_others(report, &incidents, first, &stacks);

	put_list(report, "Other faults in these logs:", &others);
	put_notes(report);
	rdt_vec_push(heap, &wanted, "whether an older or the latest kernel works");
	put_list(report, "Not shown above, and worth adding:", &wanted);
}
