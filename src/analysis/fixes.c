#include "analysis/fixes.h"

#include "analysis/config.h"
#include "analysis/fix_parser.h"
#include "core/event.h"
#include "db/read/event_summaries.h"
#include "db/read/stacks.h"
#include "fixes/fixes.h"
#include "util/map.h"

/* How many distinct stacks are looked up, besides those of the findings. */
#define MAX_OTHER_STACKS 1000
/* The `rule` of the findings that are made here. No rule file has it. */
#define QUOTED_RULE "fixes.quoted"

/* What a query is about: a finding, or else a line that has none. */
struct subject {
	struct rdt_finding *finding;
	const struct rdt_scope *scope;
	struct rdt_line line;
	bool is_stack;
};

struct lookup {
	struct rdt_analysis *analysis;
	struct rdt_heap *scratch;
	const struct rdt_result *result;
	struct rdt_fix_reading reading;
	struct rdt_fix_queries queries;
	RDT_VEC(struct subject) subjects;  /* one for each query */
	const struct rdt_kernel **kernels; /* by the id of their scope */
	const char *banner;                /* the first; NULL until it is needed */
	struct rdt_map signatures;
};

/* A kernel's banner and its reports name the distribution's package. */
static struct rdt_str version_lines(struct lookup *lookup, const struct rdt_scope *scope)
{
	struct rdt_buf lines = { .heap = lookup->scratch };

	rdt_vec_each(finding, &lookup->result->findings)
		for (size_t i = 0; (*finding)->scope == scope && i < (*finding)->evidence.count;
		     i++)
			rdt_buf_printf(&lines, "%.*s\n",
			               RDT_STR_ARG((*finding)->evidence.at[i]->text));
	if (!lookup->banner) {
		const struct rdt_event_summary *event =
			rdt_read_event_counts(lookup->scratch, lookup->result->model);

		for (lookup->banner = ""; rdt_cursor_next(event);)
			if (event->text && rdt_same_text(event->name, "kernel.version"))
				lookup->banner = event->text;
	}
	rdt_buf_puts(&lines, lookup->banner);
	return rdt_buf_str(&lines);
}

static const struct rdt_kernel *kernel_of(struct lookup *lookup, const struct rdt_scope *scope)
{
	const struct rdt_fix_knowledge *knowledge = &lookup->reading.knowledge;
	const struct rdt_kernel **known = &lookup->kernels[scope ? scope->id : 0];

	if (*known)
		return *known;
	struct rdt_kernel *kernel = RDT_NEW(lookup->scratch, struct rdt_kernel);

	*known = kernel;
	if (!scope || !scope->kernel)
		return kernel;
	*kernel = rdt_read_kernel(lookup->scratch, knowledge, scope->kernel, RDT_STR(""));
	/* OFED replaces the kernel's own RDMA drivers. */
	if (rdt_fields_find(&scope->facts, "ofed"))
		kernel->origin = RDT_KERNEL_VENDOR;
	else if (kernel->origin == RDT_KERNEL_ABI)
		*kernel = rdt_read_kernel(lookup->scratch, knowledge, scope->kernel,
		                          version_lines(lookup, scope));
	return kernel;
}

static void add_query(struct lookup *lookup, struct rdt_fix_query query, struct subject subject)
{
	query.kernel = kernel_of(lookup, subject.scope);
	rdt_vec_push(lookup->scratch, &lookup->queries, query);
	rdt_vec_push(lookup->scratch, &lookup->subjects, subject);
}

static void ask_of_finding(struct lookup *lookup, struct rdt_finding *finding)
{
	struct rdt_fix_query query = { .frames = rdt_fields_get(finding->fields, "frames").text };
	struct rdt_value signature = rdt_fields_get(finding->fields, "signature");

	if (signature.type == RDT_TEXT)
		rdt_map_put(&lookup->signatures, signature.text, lookup);
	rdt_vec_each(line, &finding->evidence)
		rdt_vec_push(lookup->scratch, &query.lines, (*line)->text);
	add_query(lookup, query, (struct subject){ .finding = finding, .scope = finding->scope });
}

static void ask_of_line(struct lookup *lookup, const struct rdt_unexplained *line)
{
	struct rdt_fix_query query = { .frames = RDT_STR("") };

	rdt_vec_push(lookup->scratch, &query.lines, line->line.text);
	add_query(lookup, query, (struct subject){ .scope = line->scope, .line = line->line });
}

static const struct rdt_scope *scope_at(const struct rdt_result *result,
                                        const struct rdt_row_place *at)
{
	rdt_vec_each(scope, result->scopes)
		if ((*scope)->boot == at->boot && !(*scope)->trace &&
		    rdt_same_text((*scope)->host, at->host))
			return *scope;
	return NULL;
}

/* A finding of several stacks has the frames of only one. */
static struct rdt_finding *finding_at(const struct rdt_result *result,
                                      const struct rdt_row_place *at)
{
	rdt_vec_each(finding, &result->findings)
		rdt_vec_each(line, &(*finding)->evidence)
			if ((*line)->at.source == at->source &&
			    (int64_t)(*line)->at.line == at->line)
				return *finding;
	return NULL;
}

static void ask_of_stack(struct lookup *lookup, const struct rdt_stack_row *stack)
{
	const struct rdt_frame_row *frame =
		rdt_read_frames(lookup->scratch, lookup->result->model, stack->id);
	struct rdt_fix_query query = { .frames = RDT_STR("") };
	struct subject subject = {
		.finding = finding_at(lookup->result, &stack->at),
		.scope = scope_at(lookup->result, &stack->at),
		.line.at = { .source = (uint32_t)stack->at.source,
		             .line = (uint64_t)stack->at.line,
		             .time_us = stack->at.time_us },
		.is_stack = true,
	};

	while (rdt_cursor_next(frame))
		if (frame->reliable)
			rdt_vec_push(lookup->scratch, &query.lines, rdt_str_of(frame->text));
	if (subject.scope && stack->at.source >= 1 &&
	    (size_t)stack->at.source <= lookup->result->sources->count)
		add_query(lookup, query, subject);
}

static void ask_of_other_stacks(struct lookup *lookup)
{
	const struct rdt_stack_row *stack = rdt_read_stacks(lookup->scratch, lookup->result->model);

	for (size_t count = 0; count < MAX_OTHER_STACKS && rdt_cursor_next(stack);) {
		if (!stack->signature ||
		    rdt_map_get(&lookup->signatures, rdt_str_of(stack->signature)))
			continue;
		rdt_map_put(&lookup->signatures, rdt_str_of(stack->signature), lookup);
		ask_of_stack(lookup, stack);
		count++;
	}
}

static bool is_listed(const struct rdt_result *result, const struct rdt_scope *scope,
                      const struct rdt_fix *fix)
{
	rdt_vec_each(finding, &result->findings)
		rdt_vec_each(other, &(*finding)->fixes)
			if ((*finding)->scope == scope && !strcmp(other->subject, fix->subject))
				return true;
	return false;
}

static struct rdt_finding *make_finding(struct rdt_heap *heap, const struct rdt_result *result,
                                        const struct subject *subject, const struct rdt_fix *fix)
{
	struct rdt_finding *finding = RDT_NEW(heap, struct rdt_finding);
	struct rdt_fields none = { 0 };

	*finding = (struct rdt_finding){
		.rule = QUOTED_RULE,
		.severity = RDT_INFO,
		.title = subject->is_stack ? "a known fix quotes this stack"
		                           : "a known fix quotes this line",
		.scope = subject->scope,
		.at = subject->line.at,
		.count = 1,
		.fingerprint = rdt_hash(rdt_hash(RDT_HASH_START, RDT_STR(QUOTED_RULE)),
		                        rdt_str_of(fix->subject)),
		.fields = rdt_fields_clone(heap, &none),
	};
	if (!subject->is_stack)
		rdt_vec_push(heap, &finding->evidence, rdt_line_clone(heap, &subject->line));
	rdt_vec_each(other, &result->findings)
		finding->id = RDT_MAX(finding->id, (*other)->id);
	finding->id++;
	return finding;
}

/* Reports hide an info finding that is in no incident, so a note tells of it. */
static void add_note(struct rdt_notes *notes, const struct rdt_result *result,
                     const struct rdt_finding *finding)
{
	const struct rdt_fix *fix = &finding->fixes.at[0];

	if (fix->status == RDT_FIX_PRESENT)
		return;
	RDT_NOTE(notes, RDT_NOTE_QUOTED_BY_FIX, .line = finding->at.line,
	         .path = result->sources->at[finding->at.source - 1]->path,
	         .name = fix->commit ? rdt_format(notes->heap, "commit %.12s", fix->commit)
	                             : fix->patch,
	         .other = fix->subject);
}

/* The first queries are those of the findings, in their order. */
static void store_fixes(struct lookup *lookup)
{
	struct rdt_heap *heap = lookup->analysis->heap;
	/* The input has ended, so nothing else changes these any more. */
	struct rdt_result *result = (struct rdt_result *)lookup->result;
	struct rdt_notes *notes = (struct rdt_notes *)result->notes;
	struct rdt_findings own = result->findings;

	result->findings = (struct rdt_findings){ 0 };
	rdt_vec_each(finding, &own)
		rdt_vec_push(heap, &result->findings, *finding);
	for (size_t i = 0; i < lookup->queries.count; i++) {
		const struct subject *subject = &lookup->subjects.at[i];
		struct rdt_fixes fixes = lookup->queries.at[i].fixes;

		if (i < own.count) {
			subject->finding->fixes = fixes;
		} else if (!fixes.count || is_listed(result, subject->scope, &fixes.at[0])) {
			continue;
		} else if (subject->finding) {
			rdt_vec_push(heap, &subject->finding->fixes, fixes.at[0]);
		} else {
			struct rdt_finding *finding =
				make_finding(heap, result, subject, &fixes.at[0]);

			finding->fixes = fixes;
			rdt_vec_push(heap, &result->findings, finding);
			add_note(notes, result, finding);
		}
	}
}

static void look_up(void *arg)
{
	struct lookup *lookup = arg;
	struct rdt_analysis *analysis = lookup->analysis;
	const struct rdt_result *result = lookup->result;
	const struct rdt_ruleset *rules = analysis->rules->set;
	struct rdt_heap *scratch = rdt_heap_child(analysis->heap);

	lookup->scratch = lookup->signatures.heap = scratch;
	lookup->reading =
		(struct rdt_fix_reading){ rdt_load_fixes(scratch, rules), rdt_fix_parser(rules),
		                          rdt_analysis_warn, analysis };
	lookup->kernels =
		rdt_alloc(scratch, (result->scopes->count + 1) * sizeof(*lookup->kernels));
	rdt_vec_each(finding, &result->findings)
		ask_of_finding(lookup, *finding);
	ask_of_other_stacks(lookup);
	rdt_vec_each(incident, &result->incidents)
		rdt_vec_each(line, &(*incident)->nearby)
			ask_of_line(lookup, *line);
	rdt_vec_each(line, &result->unexplained)
		ask_of_line(lookup, *line);
	rdt_search_fixes(analysis->heap, &lookup->reading, &analysis->settings.paths[RDT_FIX_PATHS],
	                 &lookup->queries);
	store_fixes(lookup);
	rdt_heap_free(scratch);
}

void rdt_find_fixes(struct rdt_analysis *analysis, const struct rdt_result *result)
{
	/* A fix may also quote a line or a stack that is no finding. */
	bool is_needed = result->findings.count || result->unexplained.count || result->conclusions;

	rdt_use_paths(analysis, RDT_FIX_PATHS, is_needed, look_up,
	              &(struct lookup){ analysis, .result = result });
}
