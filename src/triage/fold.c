/* Makes one finding of a fault's repeats. */
#include "triage/devices.h"
#include "triage/tracked.h"
#include "util/clock.h"

#include <inttypes.h>

enum {
	MAX_SPANS = 64,
	MAX_COLLECTED = 32,
	FIRST_EVENT_LINES = 30, /* leaves room in the evidence for repeats */
	BURST_GAP_US = 10000000,
};

int rdt_place_compare(const struct rdt_place *a, const struct rdt_place *b)
{
	if (a->source == b->source)
		return RDT_ORDER(a->line, b->line);
	if (a->time_us != RDT_UNKNOWN && b->time_us != RDT_UNKNOWN && a->time_us != b->time_us)
		return a->time_us < b->time_us ? -1 : 1;
	return a->source < b->source ? -1 : 1;
}

static struct rdt_tracked *start(struct rdt_triage *triage, const struct rdt_rule *rule,
                                 const struct rdt_event *event, const struct rdt_fold_key *key)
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
	finding->fingerprint = key->fingerprint;
	finding->subject = key->subject.len ? rdt_strdup(heap, key->subject) : NULL;
	finding->waivers_agree = triage->judge.waivers_of != NULL;
	tracked->wording = key->wording;
	rdt_vec_each(id, &rule->info.formerly)
		rdt_vec_push(heap, &finding->former_fingerprints,
		             rdt_fingerprint(*id, rule, event->fields, text));
	rdt_map_put(&triage->by_key, tracked->key, tracked);
	rdt_list_append(&triage->all, &tracked->in_triage);
	triage->of_rule[rule->index].findings++;
	rdt_neighbours_keep(triage, tracked);
	return tracked;
}

static void keep_field(struct rdt_tracked *tracked, const char *name, struct rdt_value value)
{
	rdt_fields_set(tracked->heap, tracked->finding.fields, name,
	               rdt_value_clone(tracked->heap, value));
	tracked->rendered = false;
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

/* Adds the value to a list such as "a, b", if it is new and there is room. */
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
	/* Keep room for the line that ends it. Of a long repeat, quote one line. */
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
	const struct rdt_span *span = rdt_last_span(tracked);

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
	struct rdt_span *span = rdt_last_span(tracked);

	span->ended = false;
	if (rdt_place_compare(at, &span->last) > 0)
		span->last = *at;
	if (lasted_s <= 0 || lasted_s > INT32_MAX)
		return;
	int64_t lasted_us = lasted_s * RDT_SECOND_US;

	/* The log's own count wins over the clock, which differs by a fraction of a second. */
	if (at->time_us != RDT_UNKNOWN && span->first.time_us != RDT_UNKNOWN)
		lasted_us -= at->time_us - span->first.time_us;
	span->lasted_us = RDT_MAX(span->lasted_us, lasted_us);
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

/* Keeps the frames that every repeat has, since a waiver may match only on those. */
static void keep_common_frames(struct rdt_triage *triage, struct rdt_tracked *tracked,
                               const struct rdt_fields *fields)
{
	struct rdt_str frames = rdt_fields_get(fields, "frames").text;
	struct rdt_str kept = rdt_finding_common_frames(&tracked->finding), rest = kept, frame;
	struct rdt_buf *common = &triage->key;

	if (rdt_str_equal(frames, kept))
		return;
	common->len = 0;
	while (rdt_str_next_word(&rest, &frame)) {
		struct rdt_str others = frames, other;
		bool shared = false;

		while (!shared && rdt_str_next_word(&others, &other))
			shared = rdt_str_equal(frame, other);
		if (shared)
			rdt_buf_printf(common, "%s%.*s", common->len ? " " : "",
			               RDT_STR_ARG(frame));
	}
	if (common->len < kept.len)
		keep_field(tracked, RDT_COMMON_FRAMES, rdt_text(rdt_buf_str(common)));
}

/* Takes note of how a repeat differs from those before it. */
static void compare_repeat(struct rdt_triage *triage, struct rdt_tracked *tracked,
                           const struct rdt_event *event, const struct rdt_fold_key *key)
{
	struct rdt_finding *finding = &tracked->finding;

	rdt_title_compare(tracked, event->fields);
	if (tracked->has_frames)
		keep_common_frames(triage, tracked, event->fields);
	if (key->wording == tracked->wording)
		return;
	tracked->rendered &= finding->mixed;
	finding->mixed = true;
	/* Mix in each fingerprint, so that a baseline matches only the same faults. */
	if (key->width == RDT_FOLD_FINGERPRINTS) {
		triage->key.len = 0;
		rdt_buf_printf(&triage->key, "%" PRIx64, key->fingerprint);
		finding->fingerprint = rdt_hash(finding->fingerprint, rdt_buf_str(&triage->key));
		finding->former_fingerprints.count = 0;
	}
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
	struct rdt_fold_key key = rdt_fold_key(triage, rule, event);
	struct rdt_tracked *tracked = key.tracked ? key.tracked : start(triage, rule, event, &key);
	struct rdt_finding *finding = &tracked->finding;

	/* Every preview would add the same firings to it again. */
	if (triage->previews && key.tracked && !tracked->two_sided)
		return tracked;
	tracked->two_sided = triage->previews;
	triage->revision++;
	if (tracked->recounting)
		forget_repeats(tracked, event);
	if (finding->count)
		compare_repeat(triage, tracked, event, &key);
	else
		tracked->has_frames = rdt_fields_find(event->fields, "frames") != NULL;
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
	rdt_keep_rank_firing(triage, tracked, key.firing);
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
	triage->of_rule[tracked->rule->index].findings--;
	tracked->finding.withdrawn = tracked->dropped = true;
	/* One that has been shown stays, so that its withdrawal can be shown too. */
	if (!tracked->finding.id) {
		rdt_list_remove(&tracked->in_triage);
		rdt_heap_free(tracked->heap);
	}
}

void rdt_unfold(struct rdt_triage *triage, struct rdt_tracked *tracked, const struct rdt_place *at,
                uint64_t repeats)
{
	struct rdt_finding *finding = &tracked->finding;
	size_t kept = 0;

	triage->revision++;
	if (repeats >= finding->count) {
		withdraw(triage, tracked);
		return;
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

	struct rdt_span *span = rdt_last_span(tracked);

	if (tracked->spans.count > 1 && !rdt_place_compare(&span->first, at)) {
		tracked->spans.count--;
		if (span[-1].ended) {
			finding->outcome = span[-1].outcome;
			rdt_list_remove(&tracked->in_open);
		}
	}
}

void rdt_tracked_end(struct rdt_tracked *tracked, enum rdt_outcome outcome,
                     const struct rdt_line *line)
{
	struct rdt_span *span = rdt_last_span(tracked);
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
