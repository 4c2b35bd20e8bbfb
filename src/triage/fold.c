/* Makes one finding of a fault's repeats. */
#include "triage/devices.h"
#include "triage/tracked.h"

enum {
	MAX_FINGERPRINTS = 10000, /* findings before even the fingerprint stops counting */
	MAX_SPANS = 64,
	MAX_COLLECTED = 32,
	FIRST_EVENT_LINES = 30, /* leaves room in the evidence for repeats */
	BURST_GAP_US = 10000000,
};

int rdt_place_compare(const struct rdt_place *a, const struct rdt_place *b)
{
	if (a->source == b->source)
		return (a->line > b->line) - (a->line < b->line);
	if (a->time_us != RDT_UNKNOWN && b->time_us != RDT_UNKNOWN && a->time_us != b->time_us)
		return a->time_us < b->time_us ? -1 : 1;
	return a->source < b->source ? -1 : 1;
}

/* Waivers and baselines store the result, so this must never change. */
uint64_t rdt_fingerprint(const char *rule_id, const struct rdt_names *identity,
                         const struct rdt_fields *fields, struct rdt_buf *scratch)
{
	scratch->len = 0;
	rdt_buf_puts(scratch, rule_id);
	rdt_vec_each(name, identity) {
		rdt_buf_putc(scratch, '\0');
		rdt_value_print(scratch, rdt_fields_get(fields, *name));
	}
	return rdt_hash(RDT_HASH_START, rdt_buf_str(scratch));
}

static void add_bytes(struct rdt_buf *key, const void *bytes, size_t len)
{
	rdt_buf_add(key, (struct rdt_str){ bytes, len });
}

static struct rdt_value subject_of(const struct rdt_rule *rule, const struct rdt_env *env)
{
	if (!rule->subject && rule->sql)
		return rdt_fields_get(env->fields, "subject");
	return rdt_template_value(rule->subject, env);
}

/* Leaves in triage->key the key that was found, or the one that a new finding is to have. */
static struct rdt_tracked *find(struct rdt_triage *triage, const struct rdt_rule *rule,
                                const struct rdt_event *event, uint64_t fingerprint,
                                struct rdt_value subject)
{
	struct rdt_buf *key = &triage->key;
	uint32_t known = triage->findings_of_rule[rule->index];

	key->len = 0;
	add_bytes(key, &rule->index, sizeof(rule->index));
	add_bytes(key, &fingerprint, sizeof(fingerprint));
	add_bytes(key, &event->scope->id, sizeof(event->scope->id));
	rdt_buf_puts(key, event->lines[0].at.test);
	rdt_buf_putc(key, '\0');
	rdt_value_print(key, subject);
	rdt_buf_putc(key, '\0');
	rdt_buf_add(key, rdt_title_to_share(triage, rule, event->fields));
	struct rdt_tracked *tracked = rdt_map_get(&triage->by_key, rdt_buf_str(key));

	if (tracked || known < RDT_MAX_PER_RULE)
		return tracked;
	key->len = sizeof(rule->index) + sizeof(fingerprint);
	/* Never across hosts, or the later ones would pass for healthy. */
	rdt_buf_puts(key, event->scope->host);
	tracked = rdt_map_get(&triage->by_key, rdt_buf_str(key));
	if (!tracked && known >= MAX_FINGERPRINTS) {
		key->len = sizeof(rule->index);
		rdt_buf_puts(key, event->scope->host);
		tracked = rdt_map_get(&triage->by_key, rdt_buf_str(key));
	}
	if (!tracked && known >= MAX_FINGERPRINTS)
		rdt_note(triage->notes, "Past %d findings of %s, the rest are counted in one.",
		         MAX_FINGERPRINTS, rule->info.id);
	else if (!tracked)
		rdt_note(triage->notes,
		         "Past %d findings of %s, the rest are folded by fingerprint alone; counts "
		         "stay exact.",
		         RDT_MAX_PER_RULE, rule->info.id);
	return tracked;
}

static struct rdt_tracked *start(struct rdt_triage *triage, const struct rdt_rule *rule,
                                 const struct rdt_event *event, struct rdt_value subject)
{
	struct rdt_heap *heap = rdt_heap_child(triage->heap);
	struct rdt_tracked *tracked = RDT_NEW(heap, struct rdt_tracked);
	struct rdt_finding *finding = &tracked->finding;
	struct rdt_buf *text = &triage->key;

	tracked->heap = heap;
	tracked->rule = rule;
	tracked->key = (struct rdt_str){ rdt_strdup(heap, rdt_buf_str(text)), text->len };
	rdt_list_init(&tracked->in_open);
	finding->rule = rule->info.id;
	finding->scope = event->scope;
	finding->at = event->lines[0].at;
	finding->fields = RDT_NEW(heap, struct rdt_fields);
	text->len = 0;
	rdt_value_print(text, subject);
	if (text->len)
		finding->subject = rdt_strdup(heap, rdt_buf_str(text));
	rdt_vec_each(id, &rule->info.formerly)
		rdt_vec_push(heap, &finding->former_fingerprints,
		             rdt_fingerprint(*id, &rule->identity, event->fields, text));
	rdt_map_put(&triage->by_key, tracked->key, tracked);
	rdt_list_append(&triage->all, &tracked->in_triage);
	triage->findings_of_rule[rule->index]++;
	return tracked;
}

static void keep_field(struct rdt_tracked *tracked, const char *name, struct rdt_value value)
{
	if (value.type == RDT_TEXT)
		value.text.ptr = rdt_strdup(tracked->heap, value.text);
	rdt_fields_set(tracked->heap, tracked->finding.fields, name, value);
	tracked->worded = false;
}

static void keep_new_fields(struct rdt_tracked *tracked, const struct rdt_fields *fields)
{
	const struct rdt_fields *kept = tracked->finding.fields;
	size_t next = 0; /* a repeat mostly has the first event's fields, in their order */

	rdt_vec_each(field, fields) {
		const struct rdt_field *known =
			next < kept->count && kept->at[next].name == field->name
				? &kept->at[next]
				: rdt_fields_find(kept, field->name);

		if (known)
			next = (size_t)(known - kept->at) + 1;
		else
			keep_field(tracked, field->name, field->value);
	}
}

/* The length of a list's first item. */
static size_t item_len(struct rdt_str list)
{
	size_t len = 0;

	while (len + 1 < list.len && (list.ptr[len] != ',' || list.ptr[len + 1] != ' '))
		len++;
	return len + 1 < list.len ? len : list.len;
}

/* Adds the value to a list of the form "a, b", if it is new and there is room. */
static void collect(struct rdt_triage *triage, struct rdt_tracked *tracked, const char *name,
                    uint64_t bit, struct rdt_value value)
{
	struct rdt_value list = rdt_fields_get(tracked->finding.fields, name);
	struct rdt_buf *text = &triage->key;
	size_t items = 0;

	text->len = 0;
	rdt_value_print(text, value);
	struct rdt_str item = rdt_buf_str(text);

	for (struct rdt_str rest = list.text; rest.len; items++) {
		if (rest.len >= item.len && !memcmp(rest.ptr, item.ptr, item.len) &&
		    (rest.len == item.len || rest.ptr[item.len] == ','))
			return;
		size_t len = item_len(rest);

		rest = rdt_str_skip(rest, len < rest.len ? len + 2 : len);
	}
	if (items > MAX_COLLECTED)
		tracked->full_lists |= bit;
	if (!item.len || items > MAX_COLLECTED)
		return;
	text->len = 0;
	rdt_value_print(text, list);
	rdt_buf_puts(text, items ? ", " : "");
	rdt_value_print(text, items == MAX_COLLECTED ? rdt_text(RDT_STR("...")) : value);
	keep_field(tracked, name, rdt_text(rdt_buf_str(text)));
	if (list.type == RDT_TEXT)
		rdt_free(list.text.ptr);
}

static void quote(struct rdt_tracked *tracked, const struct rdt_line *line)
{
	rdt_vec_each(known, &tracked->finding.evidence)
		if (!rdt_place_compare(&(*known)->at, &line->at))
			return;
	rdt_vec_push(tracked->heap, &tracked->finding.evidence,
	             rdt_line_clone(tracked->heap, line));
}

static void add_evidence(struct rdt_tracked *tracked, const struct rdt_event *event)
{
	/* One place stays free for the line that ends it. A repeated stack or dump adds only its
	 * head. */
	size_t room = RDT_MAX_EVIDENCE - 1;
	size_t lines = event->line_count;

	if (!tracked->finding.count)
		room = FIRST_EVENT_LINES;
	else if (lines > 6)
		lines = 1;
	for (size_t i = 0; i < lines && tracked->finding.evidence.count < room; i++)
		quote(tracked, &event->lines[i]);
}

static bool begins_span(const struct rdt_tracked *tracked, const struct rdt_place *at)
{
	if (!tracked->spans.count)
		return true;
	const struct rdt_span *span = &tracked->spans.at[tracked->spans.count - 1];

	if (span->ended || span->last.run != at->run)
		return true;
	return !tracked->rule->can_end && !tracked->rule->lasted && at->time_us != RDT_UNKNOWN &&
	       span->last.time_us != RDT_UNKNOWN && at->time_us - span->last.time_us > BURST_GAP_US;
}

static void add_to_span(struct rdt_tracked *tracked, const struct rdt_place *at, int64_t lasted_s)
{
	if (begins_span(tracked, at) && tracked->spans.count < MAX_SPANS)
		rdt_vec_push(tracked->heap, &tracked->spans,
		             (struct rdt_span){ .first = *at, .last = *at });
	struct rdt_span *span = &tracked->spans.at[tracked->spans.count - 1];

	span->ended = false;
	if (rdt_place_compare(at, &span->last) > 0)
		span->last = *at;
	if (lasted_s <= 0 || lasted_s > INT32_MAX)
		return;
	int64_t lasted_us = lasted_s * 1000000;

	/* The log's own count wins over the clock, which differs by a fraction of a second. */
	if (at->time_us != RDT_UNKNOWN && span->first.time_us != RDT_UNKNOWN)
		lasted_us -= at->time_us - span->first.time_us;
	if (lasted_us > span->lasted_us)
		span->lasted_us = lasted_us;
}

static const char *earlier_test(const struct rdt_tracked *tracked)
{
	const struct rdt_span *span = tracked->spans.at;

	if (!span || span->lasted_us <= 0 || span->first.time_us == RDT_UNKNOWN)
		return NULL;
	const char *test =
		rdt_test_at(tracked->finding.scope, span->first.time_us - span->lasted_us);

	return test == tracked->finding.at.test ? NULL : test;
}

struct rdt_tracked *rdt_tracked_for(struct rdt_triage *triage, const struct rdt_rule *rule,
                                    const struct rdt_event *event)
{
	const struct rdt_env env = { .fields = event->fields, .scratch = &triage->scratch };
	uint64_t fingerprint =
		rdt_fingerprint(rule->info.id, &rule->identity, event->fields, &triage->key);

	return find(triage, rule, event, fingerprint, subject_of(rule, &env));
}

static void forget_repeats(struct rdt_tracked *tracked, const struct rdt_event *first)
{
	struct rdt_finding *finding = &tracked->finding;

	while (finding->evidence.count)
		rdt_free(finding->evidence.at[--finding->evidence.count]);
	while (finding->fields->count) {
		struct rdt_value value = finding->fields->at[--finding->fields->count].value;

		rdt_free(value.type == RDT_TEXT ? value.text.ptr : NULL);
	}
	finding->count = 0;
	finding->scope = first->scope;
	finding->at = first->lines[0].at;
	tracked->spans.count = 0;
	tracked->full_lists = tracked->varied = 0;
	tracked->recounting = false;
}

struct rdt_tracked *rdt_fold(struct rdt_triage *triage, const struct rdt_rule *rule,
                             const struct rdt_event *event)
{
	const struct rdt_env env = { .fields = event->fields, .scratch = &triage->scratch };
	uint64_t fingerprint =
		rdt_fingerprint(rule->info.id, &rule->identity, event->fields, &triage->key);
	struct rdt_value subject = subject_of(rule, &env);
	struct rdt_tracked *tracked = find(triage, rule, event, fingerprint, subject);

	if (!tracked) {
		tracked = start(triage, rule, event, subject);
		tracked->finding.fingerprint = fingerprint;
	}
	struct rdt_finding *finding = &tracked->finding;

	triage->revision++;
	if (tracked->recounting)
		forget_repeats(tracked, event);
	rdt_title_compare(tracked, event->fields);
	keep_new_fields(tracked, event->fields);
	if (!finding->count && !rule->sql &&
	    rdt_fields_get(finding->fields, "pci").type == RDT_NULL)
		keep_field(tracked, "pci", rdt_devices_address(event));
	for (size_t i = 0; i < rule->collect.count; i++) {
		uint64_t bit = i < 64 ? UINT64_C(1) << i : 0;

		if (!(tracked->full_lists & bit))
			collect(triage, tracked, rule->collect.at[i].field, bit,
			        rdt_template_value(rule->collect.at[i].template, &env));
	}
	finding->rdma = finding->rdma || (rule->rdma && rdt_expr_holds(rule->rdma, &env));
	add_evidence(tracked, event);
	finding->count += event->repeats;
	if (finding->scope == event->scope) {
		finding->outcome = rule->outcome;
		add_to_span(tracked, &event->lines[0].at,
		            rule->lasted ? rdt_value_int(rdt_expr_value(rule->lasted, &env)) : 0);
		if (rule->lasted && !finding->began_in_test)
			finding->began_in_test = earlier_test(tracked);
	}
	return tracked;
}

static void withdraw(struct rdt_triage *triage, struct rdt_tracked *tracked)
{
	rdt_map_remove(&triage->by_key, tracked->key);
	rdt_list_remove(&tracked->in_open);
	triage->findings_of_rule[tracked->rule->index]--;
	tracked->finding.withdrawn = tracked->dropped = true;
	/* One that has been shown stays, so that its withdrawal can be shown too. */
	if (!tracked->finding.id) {
		rdt_list_remove(&tracked->in_triage);
		rdt_heap_free(tracked->heap);
	}
}

bool rdt_unfold(struct rdt_triage *triage, struct rdt_tracked *tracked, const struct rdt_place *at,
                uint64_t repeats)
{
	struct rdt_finding *finding = &tracked->finding;
	size_t kept = 0;

	triage->revision++;
	if (repeats >= finding->count) {
		withdraw(triage, tracked);
		return false;
	}
	finding->count -= repeats;
	rdt_vec_each(line, &finding->evidence) {
		if (rdt_place_compare(&(*line)->at, at) || finding->evidence.count == 1)
			finding->evidence.at[kept++] = *line;
		else
			rdt_free(*line);
	}
	finding->evidence.count = kept;
	finding->at = finding->evidence.at[0]->at;

	struct rdt_span *span = &tracked->spans.at[tracked->spans.count - 1];

	if (tracked->spans.count > 1 && !rdt_place_compare(&span->first, at)) {
		tracked->spans.count--;
		if (span[-1].ended) {
			finding->outcome = span[-1].outcome;
			rdt_list_remove(&tracked->in_open);
		}
	}
	return true;
}

void rdt_tracked_end(struct rdt_tracked *tracked, enum rdt_outcome outcome,
                     const struct rdt_line *line)
{
	struct rdt_span *span = &tracked->spans.at[tracked->spans.count - 1];
	struct rdt_finding *finding = &tracked->finding;

	if (finding->evidence.count == RDT_MAX_EVIDENCE)
		rdt_free(finding->evidence.at[--finding->evidence.count]);
	quote(tracked, line);
	span->ended = true;
	span->end = line->at;
	span->outcome = outcome;
	finding->outcome = outcome;
	rdt_list_remove(&tracked->in_open);
}

static const char *render(struct rdt_heap *heap, const struct rdt_template *template,
                          const struct rdt_env *env)
{
	struct rdt_str text = template ? rdt_template_text(template, env) : RDT_STR("");

	return text.len ? rdt_strdup(heap, text) : NULL;
}

void rdt_tracked_word(struct rdt_triage *triage, struct rdt_tracked *tracked)
{
	struct rdt_finding *finding = &tracked->finding;
	const struct rdt_rule *rule = tracked->rule;
	const struct rdt_env env = { .fields = finding->fields, .scratch = &triage->scratch };

	if (tracked->worded)
		return;
	struct rdt_heap *heap = rdt_heap_child(tracked->heap);

	rdt_heap_free(tracked->words);
	tracked->words = heap;
	tracked->worded = true;
	struct rdt_value points_to = rdt_template_value(rule->points_to, &env);
	struct rdt_str title = rdt_title_of(triage, tracked);

	finding->title = title.len ? rdt_strdup(heap, title) : rule->info.id;
	finding->explanation = render(heap, rule->explanation, &env);
	finding->points_to = points_to.text.len ? rdt_strdup(heap, points_to.text) : NULL;
	finding->next = (struct rdt_names){ 0 };
	rdt_vec_each(template, &rule->next) {
		const char *step = render(heap, *template, &env);

		if (step)
			rdt_vec_push(heap, &finding->next, step);
	}
	rdt_arena_reset(&triage->scratch.arena);
}
