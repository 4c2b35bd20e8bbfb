/* Makes the redacted copy of a result. */
#include "output/redact/redact.h"
#include "output/writer/notes.h"

struct copier {
	struct rdt_heap *heap;
	struct rdt_mirror *mirror;
	struct rdt_arena texts; /* of fields */
	struct rdt_map copies;  /* of findings and incidents, by the original's address */
};

static void mirror_scopes(struct rdt_mirror *mirror)
{
	const struct rdt_scopes *scopes = mirror->original->scopes;

	for (size_t i = mirror->scopes.count; i < scopes->count; i++)
		rdt_vec_push(mirror->heap, &mirror->scopes,
		             RDT_NEW(mirror->heap, struct rdt_scope));
	for (size_t i = 0; i < scopes->count; i++) {
		struct rdt_scope *copy = mirror->scopes.at[i];
		const char *host = copy->host, *kernel = copy->kernel;

		*copy = *scopes->at[i];
		copy->host = host ? host
		                  : rdt_redacted(mirror->redactor, mirror->heap, rdt_redact_host,
		                                 copy->host);
		copy->kernel = kernel ? kernel
		                      : rdt_redacted(mirror->redactor, mirror->heap,
		                                     rdt_redact_version, copy->kernel);
		copy->partner = copy->partner ? mirror->scopes.at[copy->partner->id - 1] : NULL;
		copy->test = NULL;
	}
}

static void mirror_sources(struct rdt_mirror *mirror)
{
	const struct rdt_sources *sources = mirror->original->sources;

	for (size_t i = mirror->sources.count; i < sources->count; i++)
		rdt_vec_push(mirror->heap, &mirror->sources,
		             RDT_NEW(mirror->heap, struct rdt_source));
	for (size_t i = 0; i < sources->count; i++) {
		struct rdt_source *copy = mirror->sources.at[i];
		const char *path = copy->path;

		*copy = *sources->at[i];
		copy->path = path ? path
		                  : rdt_redacted(mirror->redactor, mirror->heap, rdt_redact_path,
		                                 copy->path);
	}
}

static void mirror_unread(struct rdt_mirror *mirror, const struct rdt_unread *file)
{
	struct rdt_unread copy = {
		rdt_redacted(mirror->redactor, mirror->heap, rdt_redact_path, file->path),
		rdt_redacted(mirror->redactor, mirror->heap, rdt_redact_note, file->why),
		rdt_redacted(mirror->redactor, mirror->heap, rdt_redact_host, file->host),
	};

	rdt_vec_push(mirror->heap, &mirror->notes.unread, copy);
}

void rdt_mirror_inputs(struct rdt_mirror *mirror)
{
	const struct rdt_result *original = mirror->original;
	struct rdt_result *result = &mirror->result;

	if (mirror->sources.count < original->sources->count ||
	    mirror->notes.all.count < original->notes->all.count)
		rdt_redactor_learn_inputs(mirror->redactor, original);
	mirror_scopes(mirror);
	mirror_sources(mirror);
	for (size_t i = mirror->notes.all.count; i < original->notes->all.count; i++) {
		struct rdt_note *note = RDT_NEW(mirror->heap, struct rdt_note);

		note->name = rdt_redacted(mirror->redactor, mirror->heap, rdt_redact_note,
		                          rdt_note_text(mirror->heap, original->notes->all.at[i]));
		rdt_vec_push(mirror->heap, &mirror->notes.all, note);
	}
	for (size_t i = mirror->notes.unread.count; i < original->notes->unread.count; i++)
		mirror_unread(mirror, &original->notes->unread.at[i]);
	mirror->notes.left_out = original->notes->left_out;
	result->sources = &mirror->sources;
	result->scopes = &mirror->scopes;
	result->notes = &mirror->notes;
	result->fired_notes = original->fired_notes;
	result->events = original->events;
	result->conclusions = original->conclusions;
}

static const char *copy_text(const struct copier *copier, const char *text)
{
	return rdt_redacted(copier->mirror->redactor, copier->heap, rdt_redact_text, text);
}

/* Where the copy of an object is, or will be. NULL for NULL. */
static void *copy_of(struct copier *copier, const void *original, size_t bytes)
{
	struct rdt_str key = { (const char *)&original, sizeof(original) };
	void *copy = rdt_map_get(&copier->copies, key);

	if (original && !copy) {
		copy = rdt_alloc(copier->heap, bytes);
		rdt_map_put(&copier->copies, key, copy);
	}
	return copy;
}

static struct rdt_fields *copy_fields(struct copier *copier, const struct rdt_finding *finding)
{
	struct rdt_fields *copy = rdt_fields_clone(copier->heap, finding->fields);

	rdt_redact_fields(copier->mirror->redactor, finding->rule, copy, &copier->texts);
	return copy;
}

/* Of the finding whose fields were copied last. */
static const char *copy_prose(const struct copier *copier, const char *text)
{
	return rdt_redacted(copier->mirror->redactor, copier->heap, rdt_redact_prose, text);
}

static struct rdt_line *copy_line(const struct copier *copier, const struct rdt_line *line)
{
	struct rdt_line *copy = RDT_NEW(copier->heap, struct rdt_line);
	struct rdt_buf text = { .heap = copier->heap };

	rdt_redact_text(copier->mirror->redactor, &text, line->text);
	*copy = (struct rdt_line){ line->at, rdt_buf_str(&text) };
	copy->at.test = copy_text(copier, line->at.test);
	return copy;
}

static struct rdt_finding *copy_finding(struct copier *copier, const struct rdt_finding *finding)
{
	struct rdt_finding *copy = copy_of(copier, finding, sizeof(*copy));

	if (copy->unredacted)
		return copy;
	*copy = *finding;
	copy->unredacted = finding;
	copy->fields = copy_fields(copier, finding);
	memset(&copy->evidence, 0, sizeof(copy->evidence));
	rdt_vec_each(line, &finding->evidence)
		rdt_vec_push(copier->heap, &copy->evidence, copy_line(copier, *line));
	copy->next = (struct rdt_names){ 0 };
	rdt_vec_each(step, &finding->next)
		rdt_vec_push(copier->heap, &copy->next, copy_prose(copier, *step));
	memset(&copy->former_fingerprints, 0, sizeof(copy->former_fingerprints));
	rdt_vec_each(former, &finding->former_fingerprints)
		rdt_vec_push(copier->heap, &copy->former_fingerprints, *former);
	copy->title = copy_prose(copier, finding->title);
	copy->subject = copy_prose(copier, finding->subject);
	copy->explanation = copy_prose(copier, finding->explanation);
	copy->relation = copy_prose(copier, finding->relation);
	copy->at.test = copy_text(copier, finding->at.test);
	copy->began_in_test = copy_text(copier, finding->began_in_test);
	copy->scope = finding->scope ? copier->mirror->scopes.at[finding->scope->id - 1] : NULL;
	copy->incident = copy_of(copier, finding->incident, sizeof(*copy->incident));
	copy->follows = copy_of(copier, finding->follows, sizeof(*copy));
	return copy;
}

static struct rdt_findings copy_findings(struct copier *copier, const struct rdt_findings *findings)
{
	struct rdt_findings copies = { 0 };

	rdt_vec_each(finding, findings) {
		struct rdt_finding *copy = copy_finding(copier, *finding);

		rdt_vec_push(copier->heap, &copies, copy);
	}
	return copies;
}

static struct rdt_incidents copy_incidents(struct copier *copier,
                                           const struct rdt_incidents *incidents)
{
	struct rdt_incidents copies = { 0 };

	rdt_vec_each(incident, incidents) {
		struct rdt_incident *copy = copy_of(copier, *incident, sizeof(*copy));

		*copy = **incident;
		copy->cause = copy_finding(copier, copy->cause);
		copy->title = strcmp(copy->title, (*incident)->cause->title)
		                      ? copy_text(copier, copy->title)
		                      : copy->cause->title;
		copy->findings = copy_findings(copier, &(*incident)->findings);
		rdt_vec_push(copier->heap, &copies, copy);
	}
	return copies;
}

static const struct rdt_tests *copy_tests(const struct copier *copier,
                                          const struct rdt_tests *tests)
{
	struct rdt_tests *copies = RDT_NEW(copier->heap, struct rdt_tests);

	copies->heap = copies->by_key.heap = copier->heap;
	rdt_vec_each(test, tests) {
		struct rdt_test *copy = RDT_NEW(copier->heap, struct rdt_test);

		*copy = **test;
		copy->name = copy_text(copier, copy->name);
		copy->at.test = copy_text(copier, copy->at.test);
		copy->host = rdt_redacted(copier->mirror->redactor, copier->heap, rdt_redact_host,
		                          copy->host);
		rdt_tests_add(copies, copy);
	}
	return copies;
}

/* One finding may show a name to be a host that an earlier one only mentions. */
static void learn_findings(struct rdt_redactor *redactor, const struct rdt_findings *findings)
{
	rdt_vec_each(finding, findings)
		rdt_redact_fields(redactor, NULL, (*finding)->fields, NULL);
}

static struct rdt_unexplained_lines copy_unexplained(const struct copier *copier,
                                                     const struct rdt_unexplained_lines *lines)
{
	struct rdt_unexplained_lines copies = { 0 };

	rdt_vec_each(line, lines) {
		struct rdt_unexplained *copy = RDT_NEW(copier->heap, struct rdt_unexplained);

		*copy = **line;
		copy->line = *copy_line(copier, &(*line)->line);
		copy->scope = copier->mirror->scopes.at[copy->scope->id - 1];
		rdt_vec_push(copier->heap, &copies, copy);
	}
	return copies;
}

void rdt_mirror_findings(struct rdt_mirror *mirror)
{
	const struct rdt_result *original = mirror->original;
	struct rdt_heap *heap = rdt_heap_child(mirror->heap);
	struct copier copier = { heap, mirror, { .heap = heap }, { .heap = heap } };

	learn_findings(mirror->redactor, &original->findings);
	rdt_vec_each(line, &original->unexplained)
		rdt_redactor_learn(mirror->redactor, (*line)->line.text);
	rdt_mirror_inputs(mirror);
	mirror->result.verdict = original->verdict;
	mirror->result.incidents = copy_incidents(&copier, &original->incidents);
	mirror->result.findings = copy_findings(&copier, &original->findings);
	mirror->result.withdrawn = copy_findings(&copier, &original->withdrawn);
	mirror->result.unexplained = copy_unexplained(&copier, &original->unexplained);
	mirror->result.tests = copy_tests(&copier, original->tests);
	rdt_heap_free(mirror->findings_heap);
	mirror->findings_heap = heap;
}

void rdt_mirror_model(struct rdt_mirror *mirror)
{
	struct rdt_heap *heap = rdt_heap_child(mirror->heap);

	mirror->result.model = rdt_redact_model(mirror->redactor, heap, mirror->original->model);
	rdt_heap_free(mirror->model_heap);
	mirror->model_heap = heap;
}

const struct rdt_result *rdt_redact_result(struct rdt_redactor *redactor, struct rdt_heap *heap,
                                           const struct rdt_result *result)
{
	struct rdt_mirror *mirror = RDT_NEW(heap, struct rdt_mirror);

	*mirror = (struct rdt_mirror){ .heap = heap, .redactor = redactor, .original = result };
	rdt_redactor_learn_inputs(redactor, result);
	rdt_redactor_learn_model(redactor, result->model);
	/* The report's stand-ins get the low numbers. */
	rdt_mirror_findings(mirror);
	rdt_mirror_model(mirror);
	return &mirror->result;
}
