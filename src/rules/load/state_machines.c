/*
 * Adds to a file the events and rules that its state machines stand for. The tracker has already
 * checked the tables: see track/lives/table.c.
 */
#include "rules/load/document.h"
#include "rules/load/load.h"

/* In both, @ stands for the name of the state machine, and $ for its longest limit. */
static const char stuck_rule[] =
	"severity: error\n"
	"event: '@/stuck'\n"
	"identity: [state]\n"
	"subject: '@{? {key}}'\n"
	"title: '@{? {key}} is stuck in {state}'\n"
	"explanation: 'It waited{? for the event {expected}} longer than its limit of {limit}.'\n"
	"next: ['See the steps that led there, with the same rules and log: rdmatriage show "
	"lives']\n"
	"withdrawn_by: {event: '@/withdrawn', when: finding == 'stuck', same: [key, state]}\n"
	"recovered_by: {event: '@/moved', when: not failed, same: [key, state]}\n"
	"gave_up_by: {event: '@/moved', when: failed, same: [key, state]}\n"
	"follows:\n"
	/* The finding stands at the start of the wait, so its cause may be logged after it. */
	"  - {rules: [bus, adapter], when: cause.pci == effect.pci, within: 5m, before: $}\n"
	"  - {rules: '@.illegal-step', same: [key], inferred: true}\n";

static const char illegal_rule[] =
	"severity: error\n"
	"event: '@/illegal'\n"
	"identity: [state, event]\n"
	"subject: '@{? {key}}'\n"
	"title: '@{? {key}} got {event} in {state}, which is not allowed'\n"
	"explanation: >-\n"
	"  The table allows {expected or 'nothing'} in {state}. The design took a wrong step, or\n"
	"  the table lacks one, or a line is missing with no sign of it in the log.\n"
	"next: ['See the steps that led there, with the same rules and log: rdmatriage show "
	"lives']\n"
	"withdrawn_by: {event: '@/withdrawn', when: finding == 'illegal', same: [key, state, "
	"event]}\n"
	"follows:\n"
	"  - {rules: [bus, adapter], when: cause.pci == effect.pci, within: 5m}\n"
	"  - {rules: '@.stuck', same: [key], lasting: true, inferred: true}\n";

struct expansion {
	struct rdt_ruleset *rules;
	struct rdt_heap *heap;
	const struct rdt_node *defaults;
	RDT_VEC(const struct rdt_node *) new_events, new_rules;
};

/* A node that errors will place at `at`. */
static struct rdt_node *new_node(struct rdt_heap *heap, const struct rdt_node *at,
                                 enum rdt_node_type type, size_t items)
{
	struct rdt_node *node = RDT_NEW(heap, struct rdt_node);

	*node = (struct rdt_node){
		.type = type, .file = at->file, .line = at->line, .column = at->column
	};
	node->items = rdt_alloc(heap, items * sizeof(void *));
	return node;
}

static const struct rdt_node *new_text(struct rdt_heap *heap, const struct rdt_node *at,
                                       const char *text)
{
	struct rdt_node *node = new_node(heap, at, RDT_NODE_SCALAR, 0);

	node->text = text;
	return node;
}

/* `map`, which may be NULL, with this key set and first. */
static const struct rdt_node *with_key(struct rdt_heap *heap, const struct rdt_node *at,
                                       const struct rdt_node *map, const char *key,
                                       const struct rdt_node *value)
{
	struct rdt_node *pair = new_node(heap, at, RDT_NODE_MAP, 2);

	pair->items[0] = new_text(heap, at, key);
	pair->items[1] = value;
	pair->count = 1;
	return rdt_document_overlay(heap, pair, map);
}

static const char *event_name(struct rdt_heap *heap, const struct rdt_node *machine,
                              const struct rdt_node *name)
{
	return rdt_format(heap, "%s.%s", rdt_node_get(machine, "name")->text, name->text);
}

static void add_event(struct expansion *out, const struct rdt_node *machine,
                      const struct rdt_node *name, const struct rdt_node *value)
{
	static const char *const keys[] = { RDT_PATTERN_KEYS, "examples", "all", NULL };
	struct rdt_heap *heap = out->heap;
	const struct rdt_node *full_name = new_text(heap, name, event_name(heap, machine, name));

	if (value->type == RDT_NODE_SCALAR && !*value->text)
		rdt_node_fail(heap, name, "'%s' has no pattern; add one in single quotes",
		              name->text);
	if (value->type != RDT_NODE_MAP)
		value = with_key(heap, value, NULL, "match", value);
	rdt_node_check_keys(heap, value, keys);
	value = rdt_document_without(heap, value, (const char *const[]){ "all", NULL });
	value = with_key(heap, name, value, "step", full_name);
	value = with_key(heap, name, value, "name", full_name);
	rdt_vec_push(heap, &out->new_events, value);
}

static const char *longest_limit(struct rdt_heap *heap, const struct rdt_node *limits)
{
	const struct rdt_node *longest = NULL;

	for (size_t i = 0; i < rdt_node_pairs(heap, limits); i++)
		if (rdt_node_duration_us(heap, rdt_node_value(limits, i), 0) >
		    rdt_node_duration_us(heap, longest, 0))
			longest = rdt_node_value(limits, i);
	return longest ? longest->text : "0s";
}

/* The table's keys come before the file's `defaults`, and those before `yaml`. */
static void add_rule(struct expansion *out, const struct rdt_node *machine, const char *key,
                     const char *id_end, const char *yaml)
{
	static const char *const fixed[] = { "id", "event", "match", "stack", "sql" };
	struct rdt_heap *heap = out->heap;
	const struct rdt_node *name = rdt_node_get(machine, "name"),
			      *own = rdt_node_get(machine, key);
	const struct rdt_node *at = own ? own : name;
	struct rdt_buf text = { .heap = heap };

	rdt_node_check_keys(heap, own, rdt_rule_keys);
	for (size_t i = 0; i < RDT_COUNT(fixed); i++)
		if (rdt_node_get(own, fixed[i]))
			rdt_node_fail(heap, rdt_node_get(own, fixed[i]),
			              "the table names and fires this rule; take out '%s'",
			              fixed[i]);
	for (; *yaml; yaml++) {
		if (*yaml == '@')
			rdt_buf_puts(&text, name->text);
		else if (*yaml == '$')
			rdt_buf_puts(&text, longest_limit(heap, rdt_node_get(machine, "limits")));
		else
			rdt_buf_putc(&text, *yaml);
	}
	const struct rdt_node *rule =
		with_key(heap, at, own, "id",
	                 new_text(heap, name, rdt_format(heap, "%s.%s", name->text, id_end)));

	rule = rdt_document_overlay(heap, rule, out->defaults);
	rule = rdt_document_overlay(heap, rule,
	                            rdt_document_parse(heap, at->file, rdt_buf_str(&text)));
	rdt_vec_push(heap, &out->new_rules, rule);
}

static void expand(struct expansion *out, const struct rdt_node *machine)
{
	static const char *const derived[] = { "illegal", "stuck", "moved", "withdrawn" };
	const struct rdt_node *events = rdt_node_get(machine, "events");
	const char *name = rdt_node_get(machine, "name")->text;

	for (size_t i = 0; i < RDT_COUNT(derived); i++)
		rdt_load_topic(out->rules, rdt_format(out->heap, "%s/%s", name, derived[i]))
			->derived = true;
	for (size_t i = 0; i < events->count; i++)
		add_event(out, machine, rdt_node_key(events, i), rdt_node_value(events, i));
	add_rule(out, machine, "stuck", "stuck", stuck_rule);
	add_rule(out, machine, "illegal", "illegal-step", illegal_rule);
}

static const struct rdt_node *append(struct rdt_heap *heap, const struct rdt_node *root,
                                     const char *key, const struct rdt_node **items, size_t count)
{
	const struct rdt_node *old = rdt_list_section(root, key);
	struct rdt_node *list = new_node(heap, root, RDT_NODE_LIST, rdt_node_count(old) + count);

	rdt_node_each(item, old)
		list->items[list->count++] = item;
	for (size_t i = 0; i < count; i++)
		list->items[list->count++] = items[i];
	return with_key(heap, root, root, key, list);
}

void rdt_expand_state_machines(struct rdt_ruleset *rules, struct rdt_rule_file *file)
{
	const struct rdt_node *machines = rdt_list_section(file->root, "state_machines");
	struct expansion out = { rules, rules->heap,
		                 .defaults = rdt_node_get(file->root, "defaults") };

	if (!machines)
		return;
	rdt_node_each(machine, machines)
		expand(&out, machine);
	file->root =
		append(out.heap, file->root, "events", out.new_events.at, out.new_events.count);
	file->root = append(out.heap, file->root, "rules", out.new_rules.at, out.new_rules.count);
}

static void check_key(struct rdt_ruleset *rules, const struct rdt_node *machine)
{
	struct rdt_heap *heap = rules->heap;
	const struct rdt_node *events = rdt_node_get(machine, "events");

	for (size_t i = 0; i < events->count; i++) {
		const struct rdt_node *name = rdt_node_key(events, i);
		struct rdt_loader loader = rdt_loader_of(rules, NULL, true);

		if (rdt_key_bool(heap, rdt_node_value(events, i), "all", false))
			continue;
		rdt_load_topic_fields(&loader,
		                      rdt_load_topic(rules, event_name(heap, machine, name)));
		rdt_node_each(field, rdt_node_get(machine, "key"))
			if (!rdt_names_have(&loader.fields, field->text))
				rdt_node_fail(
					heap, name,
					"'%s' does not capture '%s' of the key; add (?<%s>...) to "
					"its pattern, or write {match: PATTERN, all: true} if it "
					"concerns every %s",
					name->text, field->text, field->text, field->text);
	}
}

void rdt_check_state_machines(struct rdt_ruleset *rules, const struct rdt_node *root)
{
	rdt_node_each(machine, rdt_list_section(root, "state_machines"))
		check_key(rules, machine);
}
