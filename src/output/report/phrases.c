#include "output/report/phrases.h"

#include "core/lookup.h"
#include "output/report/fleet.h"
#include "output/writer/page.h"
#include "util/map.h"

#define SHOWN_UNEXPLAINED 5
#define SECOND_US INT64_C(1000000)

const char *rdt_phrase_duration(struct rdt_heap *heap, int64_t us)
{
	long long seconds = (us + SECOND_US / 2) / SECOND_US;

	if (us < SECOND_US)
		return rdt_format(heap, "%d ms", (int)(us / 1000));
	if (us < 10 * SECOND_US)
		return rdt_format(heap, "%d.%d s", (int)(us / SECOND_US), (int)(us / 100000 % 10));
	if (seconds < 600)
		return rdt_format(heap, "%lld s", seconds);
	if (seconds < 7200)
		return rdt_format(heap, "%lld min", seconds / 60);
	return rdt_format(heap, "%lld h %lld min", seconds / 3600, seconds / 60 % 60);
}

const char *rdt_phrase_status(struct rdt_heap *heap, const struct rdt_incident *incident)
{
	static const char *const forms[][2] = {
		[RDT_OUTCOME_UNKNOWN] = { NULL, "seen for" },
		[RDT_OUTCOME_ONGOING] = { "ongoing", "ongoing," },
		[RDT_OUTCOME_RECOVERED] = { "recovered", "recovered after" },
		[RDT_OUTCOME_GAVE_UP] = { "gave up", "gave up after" },
	};

	/* A brief fault that recovered is news; the time between two lines of one failure is not.
	 */
	if (incident->duration_us < (incident->outcome == RDT_OUTCOME_RECOVERED ? 1000 : SECOND_US))
		return forms[incident->outcome][0];
	return rdt_format(heap, "%s %s", forms[incident->outcome][1],
	                  rdt_phrase_duration(heap, incident->duration_us));
}

const char *rdt_phrase_prose(struct rdt_heap *heap, const char *text)
{
	char *prose = rdt_strdup(heap, rdt_str_trim(rdt_str_of(text)));

	for (char *at = strchr(prose, '\n'); at; at = strchr(at, '\n'))
		*at = ' ';
	return prose;
}

static const char *base_name(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash && slash[1] ? slash + 1 : path;
}

/* The bytes of the folder that every path is in. */
static size_t common_folder(const struct rdt_sources *sources)
{
	const char *first = sources->at[0]->path;
	size_t len = (size_t)(base_name(first) - first);

	rdt_vec_each(source, sources) {
		while (len && (first[len - 1] != '/' || strncmp(first, (*source)->path, len) != 0))
			len--;
	}
	return len;
}

const char **rdt_phrase_file_names(struct rdt_heap *heap, const struct rdt_sources *sources)
{
	const char **names = rdt_alloc(heap, sources->count * sizeof(*names));
	struct rdt_map seen = { .heap = heap };

	for (size_t i = 0; i < sources->count; i++) {
		names[i] = base_name(sources->at[i]->path);
		if (!strcmp(sources->at[i]->path, "-"))
			names[i] = "stdin";
		rdt_map_put(&seen, rdt_str_of(names[i]), sources->at[i]);
	}
	if (seen.count < sources->count) {
		size_t shared = common_folder(sources);

		for (size_t i = 0; i < sources->count; i++)
			names[i] = sources->at[i]->path + shared;
	}
	return names;
}

/* NULL unless the log shows exactly one release. */
static const char *only_kernel(const struct rdt_scopes *scopes)
{
	const char *kernel = NULL;

	rdt_vec_each(scope, scopes) {
		if (kernel && (*scope)->kernel && strcmp(kernel, (*scope)->kernel))
			return NULL;
		kernel = kernel ? kernel : (*scope)->kernel;
	}
	return kernel;
}

const char *rdt_phrase_no_faults(const struct rdt_result *result)
{
	return result->unexplained.count ? "no known fault" : "no faults";
}

/* Names what the answer does not speak for. */
static void add_blind_spots(struct rdt_buf *text, const struct rdt_result *result)
{
	size_t strange = 0, last = 0;

	for (size_t i = 0; i < result->sources->count; i++) {
		const struct rdt_source *source = result->sources->at[i];

		if (!rdt_source_is_understood(source) && !source->live) {
			strange++;
			last = i;
		}
	}
	if (result->notes->unread.count)
		rdt_buf_printf(text, "; could not read all of %s",
		               rdt_page_count(text->heap, result->notes->unread.count, "file"));
	if (strange && !result->incidents.count && rdt_result_is_understood(result))
		rdt_buf_printf(text, "; nothing was understood in %s",
		               strange > 1
		                       ? rdt_page_count(text->heap, strange, "file")
		                       : rdt_phrase_file_names(text->heap, result->sources)[last]);
}

void rdt_phrase_answer(struct rdt_buf *text, const struct rdt_result *result)
{
	const char *kernel = only_kernel(result->scopes);
	size_t incidents = result->incidents.count;
	uint64_t lines = 0;

	if (result->fleet) {
		rdt_fleet_answer(text, result);
		return;
	}
	rdt_vec_each(source, result->sources)
		lines += (*source)->lines;
	rdt_buf_printf(text, "%s: ",
	               result->sources->count == 1
	                       ? rdt_phrase_file_names(text->heap, result->sources)[0]
	                       : rdt_page_count(text->heap, result->sources->count, "file"));
	if (incidents)
		rdt_buf_puts(text,
		             rdt_page_count(text->heap, incidents,
		                            result->verdict == RDT_VERDICT_FAULT ? "incident"
		                                                                 : "warning"));
	else if (result->verdict == RDT_VERDICT_CLEAN)
		rdt_buf_puts(text, rdt_phrase_no_faults(result));
	else
		rdt_buf_printf(text, "verdict unknown: nothing was %s",
		               rdt_result_is_understood(result) ? "found" : "understood");
	if (lines || result->verdict != RDT_VERDICT_UNKNOWN || result->notes->unread.count)
		rdt_buf_printf(text, " in %s", rdt_page_count(text->heap, lines, "line"));
	else
		rdt_buf_puts(text, ", as the input is empty");
	if (kernel)
		rdt_buf_printf(text, " (kernel %s)", kernel);
	add_blind_spots(text, result);
}

void rdt_phrase_title(struct rdt_buf *text, const struct rdt_finding *finding)
{
	if (finding->subject && !strstr(finding->title, finding->subject))
		rdt_buf_printf(text, "%s: ", finding->subject);
	rdt_buf_puts(text, finding->title);
}

void rdt_phrase_count(struct rdt_buf *text, const struct rdt_finding *finding)
{
	if (finding->count > 1)
		rdt_buf_printf(text, " x%s", rdt_page_count(text->heap, finding->count, NULL));
}

const char *rdt_phrase_place(struct rdt_heap *heap, const char *file, uint64_t line)
{
	return file && line ? rdt_format(heap, "%s:%" PRIu64, file, line) : file;
}

const char *rdt_phrase_excuse(struct rdt_heap *heap, const struct rdt_judgement *judgement,
                              const struct rdt_finding *finding)
{
	const struct rdt_ruling *ruling = &judgement->rulings[finding->id];

	if (ruling->standing == RDT_STANDING_WAIVED)
		return rdt_format(heap, "waived: %s",
		                  rdt_phrase_prose(heap, ruling->waiver->reason));
	if (ruling->standing == RDT_STANDING_KNOWN)
		return "known from the baseline";
	return ruling->standing == RDT_STANDING_EXPECTED ? "expected" : NULL;
}

const char *rdt_phrase_began(struct rdt_heap *heap, const struct rdt_finding *finding)
{
	return finding->began_in_test
	               ? rdt_format(heap, "began in the earlier test %s", finding->began_in_test)
	               : NULL;
}

const char *rdt_phrase_verdict(struct rdt_heap *heap, const struct rdt_judgement *judgement)
{
	static const char *const words[] = { "PASS", "FAIL", "INCOMPLETE" };

	return rdt_format(heap, "%s: %s", words[judgement->verdict], judgement->reason);
}

const char *rdt_phrase_case(struct rdt_heap *heap, const struct rdt_result *result,
                            const struct rdt_case *item)
{
	bool several = false;

	rdt_vec_each(scope, result->scopes) {
		several = !rdt_str_is(rdt_str_of(item->host), (*scope)->host);
		if (several || !item->host)
			break;
	}
	return item->host && several ? rdt_format(heap, "%s on %s", item->name, item->host)
	                             : item->name;
}

static const char *trouble_with(struct rdt_heap *heap, const struct rdt_waiver_use *use)
{
	if (use->state == RDT_WAIVER_EXPIRED)
		return rdt_format(heap, "expired after %s", use->waiver->until);
	if (use->state == RDT_WAIVER_UNUSED)
		return "is unused";
	return rdt_format(heap, "allows %" PRId64 ", and the log has %" PRIu64, use->waiver->max,
	                  use->count);
}

struct rdt_names rdt_phrase_remarks(struct rdt_heap *heap, const struct rdt_judgement *judgement)
{
	struct rdt_names remarks = { 0 };

	rdt_vec_each(use, &judgement->waivers)
		if (use->state != RDT_WAIVER_USED)
			rdt_vec_push(heap, &remarks,
			             rdt_format(heap, "The waiver at %s %s: %s", use->waiver->place,
			                        trouble_with(heap, use),
			                        rdt_phrase_prose(heap, use->waiver->reason)));
	rdt_vec_each(finding, &judgement->to_waive)
		if (judgement->rulings[(*finding)->id].why_new)
			rdt_vec_push(heap, &remarks,
			             rdt_format(heap, "New, as %s: %s",
			                        judgement->rulings[(*finding)->id].why_new,
			                        (*finding)->title));
	rdt_vec_each(known, &judgement->gone)
		rdt_vec_push(heap, &remarks,
		             rdt_format(heap,
		                        "Gone since the baseline: %s [%s " RDT_FINGERPRINT "]",
		                        (*known)->title, (*known)->rule, (*known)->fingerprint));
	return remarks;
}

static void add_line(struct rdt_heap *heap, struct rdt_names *lines, const char *label,
                     const char *text)
{
	if (text)
		rdt_vec_push(heap, lines,
		             rdt_format(heap, "  %s%s", label, rdt_phrase_prose(heap, text)));
}

struct rdt_names rdt_phrase_finding(struct rdt_heap *heap, const struct rdt_result *result,
                                    const struct rdt_judgement *judgement,
                                    const struct rdt_finding *finding)
{
	const char *file = rdt_result_path(result, finding->at.source);
	struct rdt_buf head = { .heap = heap };
	struct rdt_names lines = { 0 };

	rdt_buf_printf(&head, "%s: ", rdt_severity_names[finding->severity]);
	rdt_buf_puts(&head, finding->title);
	rdt_phrase_count(&head, finding);
	rdt_buf_printf(&head, " [%s]", finding->rule);
	rdt_vec_push(heap, &lines, rdt_buf_cstr(&head));
	add_line(heap, &lines, "", rdt_phrase_excuse(heap, judgement, finding));
	add_line(heap, &lines, "", rdt_phrase_began(heap, finding));
	if (finding->follows)
		add_line(heap, &lines, finding->inferred ? "likely follows: " : "follows: ",
		         finding->follows->title);
	if (finding->subject && !strstr(finding->title, finding->subject))
		add_line(heap, &lines, "subject: ", finding->subject);
	add_line(heap, &lines, "at: ", rdt_phrase_place(heap, file, finding->at.line));
	if (finding->evidence.count)
		add_line(heap, &lines, "log: ", rdt_strdup(heap, finding->evidence.at[0]->text));
	if (finding->follows)
		return lines;
	add_line(heap, &lines, "why: ", finding->explanation);
	rdt_vec_each(step, &finding->next)
		add_line(heap, &lines, "next: ", *step);
	return lines;
}

size_t rdt_phrase_unexplained_shown(const struct rdt_result *result, bool verbose)
{
	size_t count = result->unexplained.count;

	return verbose || count < SHOWN_UNEXPLAINED ? count : SHOWN_UNEXPLAINED;
}

const char *rdt_phrase_unexplained(struct rdt_heap *heap, const char *const *file_names,
                                   const struct rdt_unexplained *line)
{
	const struct rdt_place *at = &line->line.at;

	return rdt_format(heap, "%s%s%s  %.*s",
	                  rdt_phrase_place(heap, file_names[at->source - 1], at->line),
	                  line->count > 1 ? " x" : "",
	                  line->count > 1 ? rdt_page_count(heap, line->count, NULL) : "",
	                  RDT_STR_ARG(line->line.text));
}
