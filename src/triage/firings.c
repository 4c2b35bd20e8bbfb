/* Takes the rules that fire, and lets a specific rule replace a general one on the same line. */
#include "triage/tracked.h"

#include "util/cursor.h"

/* How far back a specific rule can take a line from a general one. */
#define RECENT 128

/* A line that a rule fired on. */
struct firing {
	const struct rdt_rule *rule;
	struct rdt_tracked *tracked; /* NULL in a claim, and once taken back */
	struct rdt_place at;
	uint64_t repeats;
	uint64_t highest_order; /* of this one and all before it */
};

/* The latest RECENT. It grows as it is used, since a fleet has thousands of scopes at once. */
struct ring {
	RDT_VEC(struct firing) items;
	size_t added; /* ever */
	uint64_t highest_order;
};

/* A rule's findings that can still end. */
struct open {
	const struct rdt_rule *rule;
	struct rdt_list findings;
};

struct scope_state {
	struct rdt_heap *heap;
	struct ring firings;
	struct ring claims; /* the lines that a rule takes from those that it replaces */
	struct rdt_index open;
	size_t open_count;
};

struct rdt_triage *rdt_triage_new(struct rdt_heap *heap, const struct rdt_ruleset *rules,
                                  struct rdt_notes *notes, struct rdt_fold_judge judge)
{
	struct rdt_triage *triage = RDT_NEW(heap, struct rdt_triage);

	triage->heap = heap;
	triage->rules = rules;
	triage->notes = notes;
	triage->scratch = RDT_SCRATCH(heap);
	triage->key.heap = heap;
	triage->by_key.heap = heap;
	triage->fingerprints.heap = heap;
	triage->neighbours.heap = heap;
	triage->judge = judge;
	triage->of_rule = rdt_alloc(heap, rules->rules.count * sizeof(*triage->of_rule));
	rdt_list_init(&triage->all);
	return triage;
}

static struct scope_state *state_of(struct rdt_scope *scope)
{
	if (!scope->slots[RDT_SLOT_TRIAGE]) {
		struct scope_state *state = RDT_NEW(scope->heap, struct scope_state);

		state->heap = scope->heap;
		scope->slots[RDT_SLOT_TRIAGE] = state;
	}
	return scope->slots[RDT_SLOT_TRIAGE];
}

static uint32_t hash_of(const struct rdt_rule *rule)
{
	return rule->index + 1;
}

static inline bool is_of_rule(const void *open, struct rdt_str rule)
{
	return (const char *)((const struct open *)open)->rule == rule.ptr;
}

static struct rdt_list *open_of(const struct scope_state *state, const struct rdt_rule *rule)
{
	void **found = rdt_index_find(&state->open, hash_of(rule), RDT_BYTES(*rule), is_of_rule);

	return found ? &((struct open *)*found)->findings : NULL;
}

/* The list is on the triage's heap, since its members outlive the scope. */
static struct rdt_list *open_list(struct rdt_triage *triage, struct rdt_scope *scope,
                                  const struct rdt_rule *rule)
{
	struct scope_state *state = state_of(scope);
	struct rdt_list *findings = open_of(state, rule);

	if (findings)
		return findings;
	struct open *open = RDT_NEW(triage->heap, struct open);

	open->rule = rule;
	rdt_list_init(&open->findings);
	rdt_index_reserve(scope->heap, &state->open, ++state->open_count);
	rdt_index_add(&state->open, hash_of(rule), open);
	return &open->findings;
}

static bool same_line(const struct rdt_place *a, const struct rdt_place *b)
{
	return a->line == b->line && a->source == b->source;
}

static bool replaces(const struct rdt_rule *specific, const struct rdt_rule *general)
{
	return specific != general && ((general->fallback && !specific->fallback) ||
	                               rdt_rule_among(general, &specific->replaces));
}

static inline void add_to_ring(struct rdt_heap *heap, struct ring *ring, struct firing firing)
{
	firing.highest_order = ring->highest_order = RDT_MAX(ring->highest_order, firing.at.order);
	if (ring->items.count < RECENT)
		rdt_vec_push(heap, &ring->items, firing);
	else
		ring->items.at[ring->added % RECENT] = firing;
	ring->added++;
}

/* The next older one on the line, or NULL. `back` starts at 0, and counts those passed. */
static inline const struct firing *next_on_line(const struct ring *ring, const struct rdt_place *at,
                                                size_t *back)
{
	while (++*back <= ring->items.count) {
		const struct firing *firing = &ring->items.at[(ring->added - *back) % RECENT];

		if (firing->highest_order < at->order)
			break;
		if (same_line(&firing->at, at))
			return firing;
	}
	return NULL;
}

static bool is_claimed(const struct scope_state *state, const struct rdt_rule *rule,
                       const struct rdt_place *at)
{
	const struct firing *claim;

	for (size_t back = 0; (claim = next_on_line(&state->claims, at, &back));)
		if (replaces(claim->rule, rule))
			return true;
	return false;
}

static void undo_firing(struct rdt_triage *triage, struct scope_state *state,
                        struct rdt_tracked *tracked, struct rdt_place at, uint64_t repeats)
{
	bool last = repeats >= tracked->finding.count;

	rdt_vec_each(firing, &state->firings.items)
		if (firing->tracked == tracked && (last || same_line(&firing->at, &at)))
			firing->tracked = NULL;
	rdt_unfold(triage, tracked, &at, repeats);
}

static void claim(struct rdt_triage *triage, struct scope_state *state, const struct rdt_rule *rule,
                  const struct rdt_place *at)
{
	const struct firing *firing;

	add_to_ring(state->heap, &state->claims, (struct firing){ rule, .at = *at });
	for (size_t back = 0; (firing = next_on_line(&state->firings, at, &back));)
		if (firing->tracked && replaces(rule, firing->rule))
			undo_firing(triage, state, firing->tracked, *at, firing->repeats);
}

static void claim_lines(struct rdt_triage *triage, struct scope_state *state,
                        const struct rdt_rule *rule, const struct rdt_event *event)
{
	size_t lines = rule->replaces.count ? event->line_count : !rule->fallback;

	for (size_t i = 0; i < lines; i++)
		claim(triage, state, rule, &event->lines[i].at);
}

static void add_note(struct rdt_triage *triage, const struct rdt_rule *note,
                     const struct rdt_event *event)
{
	const uint32_t key[] = { note->index, event->scope->id };
	struct rdt_str key_bytes = RDT_BYTES(key);
	struct rdt_fields fields = { 0 };
	const struct rdt_env env = { .fields = &fields, .scratch = &triage->scratch };
	const char *host = event->scope->host;

	if (rdt_map_get(&triage->by_key, key_bytes))
		return;
	rdt_map_put(&triage->by_key, key_bytes, triage);
	rdt_vec_push(triage->heap, &triage->fired_notes, note->info.id);
	rdt_fields_assign(triage->heap, &fields, event->fields);
	rdt_fields_set(triage->heap, &fields, "line", rdt_int((int64_t)event->lines[0].at.line));
	char *text = rdt_strdup(triage->heap, rdt_template_text(note->title, &env));

	RDT_NOTE(triage->notes, host ? RDT_NOTE_OF_HOST : RDT_NOTE_TEXT, .name = text,
	         .other = host);
	rdt_free(text);
	rdt_free(fields.at);
}

/* The index of the first line that has the text of a field which the rule `quotes`, or else 0. */
static size_t telling_line(const struct rdt_rule *rule, const struct rdt_event *event)
{
	rdt_vec_each(name, &rule->quotes) {
		struct rdt_str text = rdt_fields_get(event->fields, *name).text;

		for (size_t i = 0; text.len && i < event->line_count; i++)
			if (rdt_find(event->lines[i].text, text))
				return i;
	}
	return 0;
}

/* The first line of a message may only lead up to the one that fails. */
static struct rdt_tracked *fold_message(struct rdt_triage *triage, const struct rdt_rule *rule,
                                        const struct rdt_event *event)
{
	size_t telling = telling_line(rule, event);

	if (!telling)
		return rdt_fold(triage, rule, event);
	struct rdt_line *lines = rdt_alloc(triage->heap, event->line_count * sizeof(*lines));
	struct rdt_event reordered = *event;

	for (size_t i = 0; i < event->line_count; i++)
		lines[i == telling ? 0 : i + (i < telling)] = event->lines[i];
	reordered.lines = lines;
	struct rdt_tracked *tracked = rdt_fold(triage, rule, &reordered);

	rdt_free(lines);
	return tracked;
}

static void fire(void *self, const struct rdt_rule *rule, const struct rdt_event *event)
{
	struct rdt_triage *triage = self;
	const struct rdt_place *at = &event->lines[0].at;

	rdt_arena_reset(&triage->scratch.arena);
	if (rule->is_note) {
		add_note(triage, rule, event);
		return;
	}
	/* A query runs, and state is judged, when the scope may be over. */
	if (rule->sql || event->readings) {
		rdt_fold(triage, rule, event);
		return;
	}
	struct scope_state *state = state_of(event->scope);

	claim_lines(triage, state, rule, event);
	if (is_claimed(state, rule, at))
		return;
	struct rdt_tracked *tracked = fold_message(triage, rule, event);

	/* No single scope may end or retract a finding that several share. */
	if (tracked->finding.scope != event->scope)
		return;
	add_to_ring(state->heap, &state->firings,
	            (struct firing){ rule, tracked, *at, .repeats = event->repeats });
	if ((rule->can_end || rule->can_be_withdrawn) && rdt_list_empty(&tracked->in_open))
		rdt_list_append(open_list(triage, event->scope, rule), &tracked->in_open);
}

/* Saves making a finding that would be withdrawn at once. */
static void fire_replaced(void *self, const struct rdt_rule *rule, const struct rdt_event *event)
{
	struct rdt_triage *triage = self;
	uint32_t known = triage->of_rule[rule->index].findings;

	rdt_arena_reset(&triage->scratch.arena);
	if (known >= RDT_MAX_PER_RULE || (known && rdt_fold_key(triage, rule, event).tracked))
		fire(self, rule, event);
	else
		claim_lines(triage, state_of(event->scope), rule, event);
}

static bool ends(const struct rdt_clause *clause, const struct rdt_event *event,
                 const struct rdt_tracked *tracked)
{
	const struct rdt_place *last = &rdt_last_span(tracked)->last;
	const struct rdt_place *at = &event->lines[0].at;

	/* A mixed finding has the fields of only one of its subjects, so nothing can end it. */
	if (tracked->finding.mixed || at->run != last->run || rdt_place_compare(at, last) <= 0)
		return false;
	if (clause->within_us != RDT_NO_DURATION && at->time_us != RDT_UNKNOWN &&
	    last->time_us != RDT_UNKNOWN && at->time_us - last->time_us > clause->within_us)
		return false;
	return rdt_fields_agree(&clause->same, event->fields, tracked->finding.fields) >= 0;
}

static bool is_open(const struct rdt_rule *rule, const struct rdt_scope *scope)
{
	const struct scope_state *state = scope->slots[RDT_SLOT_TRIAGE];
	const struct rdt_list *open = state ? open_of(state, rule) : NULL;

	return open && !rdt_list_empty(open);
}

static void end(void *self, const struct rdt_clause *clause, const struct rdt_event *event)
{
	struct rdt_triage *triage = self;
	struct scope_state *state = event->scope->slots[RDT_SLOT_TRIAGE];
	struct rdt_list *open = state ? open_of(state, clause->rule) : NULL;

	if (!open)
		return;
	rdt_list_each(link, open) {
		struct rdt_tracked *tracked = RDT_OWNER(link, struct rdt_tracked, in_open);

		if (!ends(clause, event, tracked))
			continue;
		triage->revision++;
		if (clause->role == RDT_WITHDRAWN_BY) {
			rdt_list_remove(link);
			undo_firing(self, state, tracked, rdt_last_span(tracked)->last, 1);
		} else {
			rdt_tracked_end(tracked,
			                clause->role == RDT_RECOVERED_BY ? RDT_OUTCOME_RECOVERED
			                                                 : RDT_OUTCOME_GAVE_UP,
			                event->lines);
		}
	}
}

static void retract(void *self, const struct rdt_rule *rule, const struct rdt_event *event)
{
	struct rdt_tracked *tracked =
		rule->is_note ? NULL : rdt_fold_key(self, rule, event).tracked;

	if (tracked && tracked->finding.scope == event->scope)
		undo_firing(self, state_of(event->scope), tracked, event->lines[0].at,
		            event->repeats);
}

void rdt_triage_recount(struct rdt_triage *triage)
{
	rdt_list_each(link, &triage->all) {
		struct rdt_tracked *tracked = RDT_OWNER(link, struct rdt_tracked, in_triage);

		tracked->recounting = tracked->rule->sql && !tracked->dropped;
	}
}

void rdt_triage_recounted(struct rdt_triage *triage, struct rdt_model *model)
{
	struct rdt_heap *heap = rdt_heap_child(triage->heap);

	rdt_list_each(link, &triage->all) {
		struct rdt_tracked *tracked = RDT_OWNER(link, struct rdt_tracked, in_triage);
		struct rdt_place at = tracked->finding.at;
		struct rdt_line line;
		uint32_t scope_id;

		if (tracked->recounting &&
		    rdt_model_find_line(model, heap, at.source, at.line, &scope_id, &line))
			rdt_unfold(triage, tracked, &at, UINT64_MAX);
	}
	rdt_heap_free(heap);
}

void rdt_triage_rejoin(struct rdt_triage *triage, bool is_preview)
{
	triage->previews = is_preview;
	rdt_list_each(link, &triage->all) {
		struct rdt_tracked *tracked = RDT_OWNER(link, struct rdt_tracked, in_triage);

		tracked->recounting = tracked->two_sided && !tracked->dropped;
		if (tracked->recounting)
			rdt_list_remove(&tracked->in_open);
	}
}

void rdt_triage_rejoined(struct rdt_triage *triage)
{
	triage->previews = false;
	rdt_list_each(link, &triage->all) {
		struct rdt_tracked *tracked = RDT_OWNER(link, struct rdt_tracked, in_triage);
		struct rdt_place at = tracked->finding.at;

		if (tracked->recounting && tracked->two_sided && !tracked->dropped)
			rdt_unfold(triage, tracked, &at, UINT64_MAX);
	}
}

uint64_t rdt_triage_revision(const struct rdt_triage *triage)
{
	return triage->revision;
}

struct rdt_rule_sink rdt_triage_sink(struct rdt_triage *triage)
{
	return (struct rdt_rule_sink){ triage, fire,    fire_replaced,     is_open,
		                       end,    retract, rdt_neighbours_see };
}
