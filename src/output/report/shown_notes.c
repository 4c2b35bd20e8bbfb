/* Chooses the notes that a report for people shows. JSON and --verbose have them all. */
#include "output/report/phrases.h"
#include "output/writer/notes.h"
#include "rules/knowledge/register_map.h"
#include "rules/rule.h"
#include "rules/ruleset.h"

/* Lines this near each other belong together, whatever their times. */
#define NEAR_LINES 50
#define MAX_NAMED_MAPS 4

static bool is_of_dated_job(const struct rdt_result *result, const struct rdt_finding *finding)
{
	rdt_vec_each(job, &result->jobs)
		if (job->failed_at && job->origin.finding &&
		    job->origin.finding->incident == finding->incident)
			return true;
	return false;
}

/* Whether times might have shown that it does not follow from its cause. */
static bool is_linked_by_order(const struct rdt_result *result, const struct rdt_finding *finding)
{
	if (!finding->follows)
		return false;
	const struct rdt_place *at = &finding->at, *cause = &finding->follows->at;

	return (at->time_us == RDT_UNKNOWN || cause->time_us == RDT_UNKNOWN) &&
	       (at->source != cause->source || at->line > cause->line + NEAR_LINES ||
	        cause->line > at->line + NEAR_LINES) &&
	       !is_of_dated_job(result, finding);
}

/* A dump's rows are looked for only with --map, or once a map has a base or a constant. */
static void suggest_map(struct rdt_heap *heap, const struct rdt_result *result,
                        struct rdt_names *notes)
{
	struct rdt_names maps = { 0 };

	if (result->events || rdt_result_is_understood(result) || !result->sources->count ||
	    !result->sources->at[0]->lines)
		return;
	rdt_vec_each(file, &result->rules->files) {
		const struct rdt_node *section = rdt_node_get(file->root, RDT_REGISTER_SECTION_KEY);

		for (size_t i = 0; !file->builtin && section && i < section->count; i++)
			rdt_vec_push(heap, &maps, rdt_node_key(section, i)->text);
	}
	if (maps.count)
		rdt_names_printf(heap, notes, "If it is a dump of registers, give --map %s%s.",
		                 maps.count > 1 ? "with one of " : "",
		                 rdt_list_text(heap, &maps, MAX_NAMED_MAPS));
}

struct rdt_names rdt_shown_notes(const struct rdt_report *report)
{
	struct rdt_heap *heap = report->heap;
	const struct rdt_result *result = report->result;
	struct rdt_names notes = rdt_notes_text(heap, result->notes), shown = { 0 };

	suggest_map(heap, result, &notes);
	if (report->verbose)
		return notes;
	rdt_vec_each(finding, &result->findings)
		if (is_linked_by_order(result, *finding))
			return notes;
	/* A saved or redacted note has only its text. */
	rdt_vec_each(note, &notes)
		if (!strstr(*note, RDT_UNTIMED_WORDS))
			rdt_vec_push(heap, &shown, *note);
	return shown;
}
