/* Makes the redacted copy of a result. */
#include "output/redact/redactor.h"
#include "output/writer/notes.h"

struct copier {
	struct rdt_heap *heap;
	struct rdt_redacted_result *shown;
	struct rdt_arena texts; /* of fields */
	struct rdt_map copies;  /* of findings and incidents, by the original's address */
};

static const char *redacted(const struct rdt_redacted_result *shown, rdt_redaction *how,
                            const char *text)
{
	return rdt_redacted(shown->redactor, shown->heap, how, text);
}

static void update_scopes(struct rdt_redacted_result *shown)
{
	const struct rdt_scopes *scopes = shown->original->scopes;

	for (size_t i = shown->scopes.count; i < scopes->count; i++)
		rdt_vec_push(shown->heap, &shown->scopes, RDT_NEW(shown->heap, struct rdt_scope));
	for (size_t i = 0; i < scopes->count; i++) {
		struct rdt_scope *copy = shown->scopes.at[i];
		const char *host = copy->host, *kernel = copy->kernel;

		*copy = *scopes->at[i];
		copy->host = host ? host : redacted(shown, rdt_redact_host, copy->host);
		copy->kernel = kernel ? kernel : redacted(shown, rdt_redact_version, copy->kernel);
		copy->partner = copy->partner ? shown->scopes.at[copy->partner->id - 1] : NULL;
		copy->test = NULL;
	}
}

static void update_sources(struct rdt_redacted_result *shown)
{
	const struct rdt_sources *sources = shown->original->sources;

	for (size_t i = 0; i < sources->count; i++) {
		if (i == shown->sources.count)
			rdt_vec_push(shown->heap, &shown->sources,
			             RDT_NEW(shown->heap, struct rdt_source));
		struct rdt_source *copy = shown->sources.at[i];
		const char *path = copy->path;

		*copy = *sources->at[i];
		copy->path = path ? path : redacted(shown, rdt_redact_path, copy->path);
	}
}

/* Each is redacted as a sentence, as it is in the model, so that the two agree. */
static void update_notes(struct rdt_redacted_result *shown)
{
	const struct rdt_notes *notes = shown->original->notes;

	for (size_t i = shown->notes.all.count; i < notes->all.count; i++) {
		struct rdt_note *note = RDT_NEW(shown->heap, struct rdt_note);

		note->name = redacted(shown, rdt_redact_note,
		                      rdt_note_text(shown->heap, notes->all.at[i]));
		rdt_vec_push(shown->heap, &shown->notes.all, note);
	}
	for (size_t i = shown->notes.unread.count; i < notes->unread.count; i++) {
		struct rdt_unread file = notes->unread.at[i];

		file.path = redacted(shown, rdt_redact_path, file.path);
		file.why = redacted(shown, rdt_redact_note, file.why);
		file.host = redacted(shown, rdt_redact_host, file.host);
		rdt_vec_push(shown->heap, &shown->notes.unread, file);
	}
	shown->notes.left_out = notes->left_out;
}

void rdt_redact_update_inputs(struct rdt_redacted_result *shown)
{
	const struct rdt_result *original = shown->original;
	struct rdt_result *result = &shown->result;

	if (shown->sources.count < original->sources->count ||
	    shown->notes.all.count < original->notes->all.count)
		rdt_redactor_learn_inputs(shown->redactor, original);
	update_scopes(shown);
	update_sources(shown);
	update_notes(shown);
	result->sources = &shown->sources;
	result->scopes = &shown->scopes;
	result->notes = &shown->notes;
	result->fired_notes = original->fired_notes;
	result->rules = original->rules;
	result->events = original->events;
	result->conclusions = original->conclusions;
}

/* These change a shallow copy, and never what it shares with the original. */
static void redact(const struct copier *copier, rdt_redaction *how, const char **text)
{
	*text = rdt_redacted(copier->shown->redactor, copier->heap, how, *text);
}

static void redact_all(const struct copier *copier, rdt_redaction *how, struct rdt_names *texts)
{
	rdt_vec_unshare(copier->heap, texts);
	rdt_vec_each(text, texts)
		redact(copier, how, text);
}

/* Where the copy of an object is, or will be. NULL for NULL. */
static void *copy_of(struct copier *copier, const void *original, size_t bytes)
{
	return original ? rdt_map_entry(&copier->copies, RDT_BYTES(original), bytes) : NULL;
}

static const struct rdt_scope *copy_of_scope(const struct copier *copier,
                                             const struct rdt_scope *scope)
{
	const struct rdt_scopes *copies = &copier->shown->scopes;

	return scope && scope->id - 1 < copies->count ? copies->at[scope->id - 1] : NULL;
}

static void redact_line(const struct copier *copier, struct rdt_line *line)
{
	struct rdt_buf text = { .heap = copier->heap };

	rdt_redact_text(copier->shown->redactor, &text, line->text);
	line->text = rdt_buf_str(&text);
	redact(copier, rdt_redact_text, &line->at.test);
}

/* In source code a common word is no host's name, though a host may be called "server". */
static void redact_code(struct rdt_redactor *redactor, struct rdt_buf *out, struct rdt_str text)
{
	rdt_redact_walk(redactor, out, text, RDT_BY_KNOWLEDGE);
}

/* A build may give a file in full, below the folders of whoever built it. */
static void redact_source_file(struct rdt_redactor *redactor, struct rdt_buf *out,
                               struct rdt_str file)
{
	const char *slash = rdt_str_starts(file, "/") ? memrchr(file.ptr, '/', file.len) : NULL;
	const char *name = slash ? slash + 1 : file.ptr;

	rdt_redact_path(redactor, out, rdt_between(file.ptr, name));
	redact_code(redactor, out, rdt_between(name, file.ptr + file.len));
}

static void redact_site(const struct copier *copier, struct rdt_site *site)
{
	redact(copier, rdt_redact_path, &site->tree);
	redact(copier, site->basis == RDT_SITE_FROM_LOG ? rdt_redact_text : redact_source_file,
	       &site->file);
	rdt_vec_unshare(copier->heap, &site->code);
	rdt_vec_each(line, &site->code)
		redact(copier, redact_code, &line->text);
}

static void redact_sites(const struct copier *copier, struct rdt_finding *finding)
{
	if (finding->site) {
		struct rdt_site *site = rdt_copy_items(copier->heap, finding->site, sizeof(*site));

		redact_site(copier, site);
		finding->site = site;
	}
	rdt_vec_unshare(copier->heap, &finding->frame_sites);
	rdt_vec_each(frame, &finding->frame_sites) {
		redact(copier, rdt_redact_text, &frame->frame);
		rdt_vec_unshare(copier->heap, &frame->sites);
		rdt_vec_each(site, &frame->sites)
			redact_site(copier, site);
	}
	rdt_vec_unshare(copier->heap, &finding->fixes);
	rdt_vec_each(fix, &finding->fixes) {
		redact(copier, rdt_redact_text, &fix->patch);
		redact(copier, redact_code, &fix->subject);
		redact(copier, rdt_redact_text, &fix->why);
	}
}

static struct rdt_finding *copy_finding(struct copier *copier, const struct rdt_finding *finding)
{
	struct rdt_finding *copy = copy_of(copier, finding, sizeof(*copy));

	if (copy->unredacted)
		return copy;
	*copy = *finding;
	copy->unredacted = finding;
	copy->fields = rdt_fields_clone(copier->heap, finding->fields);
	/* The fields go first, as they show which words of the rule's sentences are names. */
	rdt_redact_fields(copier->shown->redactor, finding->rule, copy->fields, &copier->texts);
	rdt_vec_unshare(copier->heap, &copy->evidence);
	rdt_vec_each(line, &copy->evidence) {
		*line = rdt_copy_items(copier->heap, *line, sizeof(**line));
		redact_line(copier, *line);
	}
	redact_all(copier, rdt_redact_prose, &copy->next);
	rdt_vec_unshare(copier->heap, &copy->former_fingerprints);
	redact(copier, rdt_redact_prose, &copy->title);
	redact(copier, rdt_redact_prose, &copy->subject);
	redact(copier, rdt_redact_prose, &copy->explanation);
	redact(copier, rdt_redact_prose, &copy->relation);
	redact_sites(copier, copy);
	redact(copier, rdt_redact_text, &copy->at.test);
	redact(copier, rdt_redact_text, &copy->began_in_test);
	copy->scope = copy_of_scope(copier, finding->scope);
	copy->incident = copy_of(copier, finding->incident, sizeof(*copy->incident));
	copy->follows = copy_of(copier, finding->follows, sizeof(*copy));
	return copy;
}

static struct rdt_findings copy_findings(struct copier *copier, struct rdt_findings findings)
{
	rdt_vec_unshare(copier->heap, &findings);
	rdt_vec_each(finding, &findings)
		*finding = copy_finding(copier, *finding);
	return findings;
}

static struct rdt_unexplained_lines copy_unexplained(const struct copier *copier,
                                                     struct rdt_unexplained_lines lines)
{
	rdt_vec_unshare(copier->heap, &lines);
	rdt_vec_each(each, &lines) {
		*each = rdt_copy_items(copier->heap, *each, sizeof(**each));
		redact_line(copier, &(*each)->line);
		(*each)->scope = copy_of_scope(copier, (*each)->scope);
	}
	return lines;
}

static struct rdt_incidents copy_incidents(struct copier *copier, struct rdt_incidents incidents)
{
	rdt_vec_unshare(copier->heap, &incidents);
	rdt_vec_each(incident, &incidents) {
		struct rdt_incident *copy =
			rdt_map_entry(&copier->copies, RDT_BYTES(*incident), sizeof(*copy));

		*copy = **incident;
		copy->cause = copy_finding(copier, copy->cause);
		if (strcmp(copy->title, (*incident)->cause->title))
			redact(copier, rdt_redact_text, &copy->title);
		else
			copy->title = copy->cause->title;
		copy->findings = copy_findings(copier, copy->findings);
		copy->nearby = copy_unexplained(copier, copy->nearby);
		*incident = copy;
	}
	return incidents;
}

static const struct rdt_tests *copy_tests(const struct copier *copier,
                                          const struct rdt_tests *tests)
{
	struct rdt_tests *copies = RDT_NEW(copier->heap, struct rdt_tests);

	copies->heap = copies->by_key.heap = copier->heap;
	rdt_vec_each(test, tests) {
		struct rdt_test *copy = rdt_copy_items(copier->heap, *test, sizeof(*copy));

		redact(copier, rdt_redact_text, &copy->name);
		redact(copier, rdt_redact_text, &copy->at.test);
		redact(copier, rdt_redact_text, &copy->outcome.reason);
		redact(copier, rdt_redact_version, &copy->outcome.kernel);
		redact(copier, rdt_redact_text, &copy->outcome.variant);
		redact(copier, rdt_redact_path, &copy->outcome.file);
		redact(copier, rdt_redact_host, &copy->host);
		rdt_tests_add(copies, copy);
	}
	return copies;
}

static struct rdt_jobs copy_jobs(struct copier *copier, struct rdt_jobs jobs)
{
	rdt_vec_unshare(copier->heap, &jobs);
	rdt_vec_each(job, &jobs) {
		redact(copier, rdt_redact_text, &job->id);
		redact(copier, rdt_redact_host, &job->origin.host);
		redact(copier, rdt_redact_text, &job->origin.device);
		if (job->origin.finding)
			job->origin.finding = copy_finding(copier, job->origin.finding);
		redact(copier, rdt_redact_note, &job->explanation);
		redact_all(copier, rdt_redact_note, &job->next);
	}
	return jobs;
}

void rdt_redact_update_findings(struct rdt_redacted_result *shown)
{
	const struct rdt_result *original = shown->original;
	struct rdt_heap *heap = rdt_heap_child(shown->heap);
	struct copier copier = { heap, shown, { .heap = heap }, { .heap = heap } };

	/* One finding may show a name to be a host that an earlier one only mentions. */
	rdt_vec_each(finding, &original->findings)
		rdt_redact_fields(shown->redactor, NULL, (*finding)->fields, NULL);
	rdt_vec_each(line, &original->unexplained)
		rdt_redactor_learn(shown->redactor, (*line)->line.text);
	rdt_vec_each(incident, &original->incidents)
		rdt_vec_each(line, &(*incident)->nearby)
			rdt_redactor_learn(shown->redactor, (*line)->line.text);
	rdt_vec_each(job, &original->jobs)
		rdt_redactor_learn_host(shown->redactor, job->origin.host);
	rdt_redact_update_inputs(shown);
	shown->result.verdict = original->verdict;
	shown->result.incidents = copy_incidents(&copier, original->incidents);
	shown->result.findings = copy_findings(&copier, original->findings);
	shown->result.withdrawn = copy_findings(&copier, original->withdrawn);
	shown->result.unexplained = copy_unexplained(&copier, original->unexplained);
	shown->result.jobs = copy_jobs(&copier, original->jobs);
	shown->result.tests = copy_tests(&copier, original->tests);
	rdt_heap_free(shown->findings_heap);
	shown->findings_heap = heap;
}

void rdt_redact_update_model(struct rdt_redacted_result *shown)
{
	struct rdt_heap *heap = rdt_heap_child(shown->heap);

	shown->result.model = rdt_redact_tables(shown->redactor, heap, shown->original->model,
	                                        shown->original->few_events);
	shown->result.counted_model = shown->original->counted_model;
	rdt_heap_free(shown->model_heap);
	shown->model_heap = heap;
}

const struct rdt_result *rdt_redact_result(struct rdt_redactor *redactor, struct rdt_heap *heap,
                                           const struct rdt_result *result)
{
	struct rdt_redacted_result *shown = RDT_NEW(heap, struct rdt_redacted_result);

	*shown = (struct rdt_redacted_result){ .heap = heap,
		                               .redactor = redactor,
		                               .original = result };
	rdt_redactor_learn_inputs(redactor, result);
	rdt_redactor_learn_model(redactor, result->model);
	/* The report's stand-ins get the low numbers. */
	rdt_redact_update_findings(shown);
	rdt_redact_update_model(shown);
	return &shown->result;
}
