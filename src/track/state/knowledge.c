/* Reads the `state` section of a rule file, and the `state` key of an event. */
#include "track/state/knowledge.h"

#include "rules/match/regex.h"

#define DEFAULT_PAIR "^(?<name>[^:]++):\\s*+(?<value>.*)"
#define DEFAULT_FOREIGN_LINES 8

const char *const rdt_object_names[] = { "machine", "device",    "port", "gid",
	                                 "pkey",    "interface", "pci",  "limit",
	                                 "process", "remote",    "part", NULL };

const char *const rdt_object_keys[RDT_OBJECT_KINDS][RDT_MAX_OBJECT_KEYS + 1] = {
	[RDT_OBJECT_DEVICE] = { "dev" },
	[RDT_OBJECT_PORT] = { "dev", "port" },
	[RDT_OBJECT_GID] = { "dev", "port", "gid_index" },
	[RDT_OBJECT_PKEY] = { "dev", "port", "pkey_index" },
	[RDT_OBJECT_INTERFACE] = { "netdev" },
	[RDT_OBJECT_PCI] = { "pci" },
	[RDT_OBJECT_LIMIT] = { "pid", "resource", "limit_host" },
	[RDT_OBJECT_PROCESS] = { "pid" },
	[RDT_OBJECT_REMOTE] = { "remote", "port" },
	[RDT_OBJECT_PART] = { "pci", "netdev", "dev", "part" },
};

bool rdt_object_has_key(enum rdt_object_kind kind, const char *field)
{
	for (const char *const *key = rdt_object_keys[kind]; *key; key++)
		if (!strcmp(*key, field))
			return true;
	return false;
}

static const char *load_pattern(struct rdt_heap *heap, const struct rdt_node *map, const char *key,
                                const char *absent)
{
	const struct rdt_node *node = rdt_node_get(map, key);
	const char *text = rdt_node_text(heap, node);
	struct rdt_names groups = { 0 };
	const char *fault = text ? rdt_regex_check(heap, text, &groups) : NULL;

	if (fault)
		rdt_node_fail(heap, node, "bad pattern: %s", fault);
	return text ? text : absent;
}

/* `to` is FIELD or OBJECT.FIELD, where a field of * is the printed name. NULL ignores the name. */
static void add_target(struct rdt_heap *heap, struct rdt_state_tool *tool, const char *printed,
                       const struct rdt_node *to, bool is_counter)
{
	struct rdt_state_target *target = RDT_NEW(heap, struct rdt_state_target);
	const char *field = rdt_node_text(heap, to);
	const char *dot = to && field ? strchr(field, '.') : NULL;

	*target = (struct rdt_state_target){ printed, RDT_OBJECT_CURRENT, field, is_counter };
	if (dot) {
		struct rdt_node object = *to;

		object.text = rdt_strdup(heap, (struct rdt_str){ field, (size_t)(dot - field) });
		target->kind =
			(enum rdt_object_kind)rdt_node_choice(heap, &object, rdt_object_names, 0);
		target->field = dot + 1;
	}
	if (target->field && !strcmp(target->field, "*")) {
		if (!is_counter)
			rdt_node_fail(heap, to, "only a counter may keep its printed name");
		target->field = NULL;
	}
	if (strpbrk(printed, "*?"))
		rdt_vec_push(heap, &tool->globs, target);
	else
		rdt_map_put(&tool->names, rdt_str_of(printed), target);
}

static void add_targets(struct rdt_heap *heap, struct rdt_state_tool *tool,
                        const struct rdt_node *map, bool are_counters)
{
	for (size_t i = 0; i < rdt_node_pairs(heap, map); i++)
		add_target(heap, tool, rdt_node_key(map, i)->text, rdt_node_value(map, i),
		           are_counters);
}

/* An entry for a known tool adds to it. */
static void load_tool(struct rdt_heap *heap, struct rdt_map *tools, const char *name,
                      const struct rdt_node *node)
{
	static const char *const keys[] = { "object",     "pair",     "foreign_lines",
		                            "names",      "counters", "ignores",
		                            "file",       "headings", "only_events",
		                            "unfinished", NULL };
	struct rdt_state_tool *tool = rdt_map_get(tools, rdt_str_of(name));

	if (!tool) {
		tool = RDT_NEW(heap, struct rdt_state_tool);
		*tool = (struct rdt_state_tool){ .name = name,
			                         .pair = DEFAULT_PAIR,
			                         .foreign_lines = DEFAULT_FOREIGN_LINES,
			                         .names.heap = heap };
		rdt_map_put(tools, rdt_str_of(name), tool);
	}
	rdt_node_check_keys(heap, node, keys);
	tool->kind = (enum rdt_object_kind)rdt_node_choice(heap, rdt_node_get(node, "object"),
	                                                   rdt_object_names, (int)tool->kind);
	tool->pair = load_pattern(heap, node, "pair", tool->pair);
	tool->file = load_pattern(heap, node, "file", tool->file);
	tool->unfinished = load_pattern(heap, node, "unfinished", tool->unfinished);
	tool->foreign_lines =
		rdt_node_int(heap, rdt_node_get(node, "foreign_lines"), tool->foreign_lines);
	tool->only_events = rdt_key_bool(heap, node, "only_events", tool->only_events);
	add_targets(heap, tool, rdt_node_get(node, "names"), false);
	rdt_node_each(ignored, rdt_node_get(node, "ignores"))
		add_target(heap, tool, rdt_node_text(heap, ignored), NULL, false);
	add_targets(heap, tool, rdt_node_get(node, "counters"), true);
	rdt_node_each(heading, rdt_node_get(node, "headings"))
		rdt_vec_push(heap, &tool->headings, rdt_node_text(heap, heading));
}

static struct rdt_state_value *load_value(struct rdt_heap *heap, const struct rdt_node *node)
{
	static const char *const keys[] = { "as", "match", "words", "identifies", "list", NULL };
	static const char *const types[] = { "auto", "text", "lower", "int", "hex",
		                             "guid", "gid",  "pci",   NULL };
	struct rdt_state_value *value = RDT_NEW(heap, struct rdt_state_value);

	rdt_node_check_keys(heap, node, keys);
	value->type = (enum rdt_state_type)rdt_node_choice(heap, rdt_node_get(node, "as"), types,
	                                                   RDT_STATE_AUTO);
	value->match = load_pattern(heap, node, "match", NULL);
	value->words = rdt_node_get(node, "words");
	for (size_t i = 0; i < rdt_node_pairs(heap, value->words); i++)
		rdt_node_each(glob, rdt_node_value(value->words, i))
			rdt_node_text(heap, glob);
	value->identifies = rdt_key_bool(heap, node, "identifies", false);
	value->is_list = rdt_key_bool(heap, node, "list", false);
	return value;
}

static struct rdt_state_counter load_counter(struct rdt_heap *heap, const char *name,
                                             const struct rdt_node *node)
{
	static const char *const keys[] = { "class", "max", NULL };

	rdt_node_check_keys(heap, node, keys);
	return (struct rdt_state_counter){ name, rdt_key_text(heap, node, "class", NULL),
		                           rdt_node_int(heap, rdt_node_get(node, "max"),
		                                        INT64_MIN) };
}

void rdt_state_load_section(struct rdt_heap *heap, void *any, const struct rdt_node *section)
{
	static const char *const keys[] = { "tools", "values", "counters", NULL };
	struct rdt_state_knowledge *knowledge = any;

	rdt_node_check_keys(heap, section, keys);
	const struct rdt_node *tools = rdt_node_get(section, "tools");
	const struct rdt_node *values = rdt_node_get(section, "values");
	const struct rdt_node *counters = rdt_node_get(section, "counters");

	knowledge->tools.heap = knowledge->values.heap = heap;
	for (size_t i = 0; i < rdt_node_pairs(heap, tools); i++)
		load_tool(heap, &knowledge->tools, rdt_node_key(tools, i)->text,
		          rdt_node_value(tools, i));
	for (size_t i = 0; i < rdt_node_pairs(heap, values); i++)
		rdt_map_put(&knowledge->values, rdt_str_of(rdt_node_key(values, i)->text),
		            load_value(heap, rdt_node_value(values, i)));
	for (size_t i = 0; i < rdt_node_pairs(heap, counters); i++)
		rdt_vec_push(heap, &knowledge->counters,
		             load_counter(heap, rdt_node_key(counters, i)->text,
		                          rdt_node_value(counters, i)));
}

const void *rdt_state_load_role(struct rdt_heap *heap, const void *any, const struct rdt_node *node)
{
	static const char *const keys[] = { "do", "tool", "object", "opens", NULL };
	static const char *const actions[] = { "read", "begin", "sample", "use", NULL };
	const struct rdt_state_knowledge *knowledge = any;
	struct rdt_state_role *role = RDT_NEW(heap, struct rdt_state_role);

	rdt_node_check_keys(heap, node, keys);
	role->action = (enum rdt_state_action)rdt_node_choice(heap, rdt_node_get(node, "do"),
	                                                      actions, RDT_STATE_READ);
	role->kind = (enum rdt_object_kind)rdt_node_choice(heap, rdt_node_get(node, "object"),
	                                                   rdt_object_names, RDT_OBJECT_CURRENT);
	role->opens = rdt_key_bool(heap, node, "opens", true);
	rdt_node_each(name, rdt_node_get(node, "tool")) {
		const struct rdt_state_tool *tool =
			rdt_map_get(&knowledge->tools, rdt_str_of(rdt_node_text(heap, name)));

		if (!tool)
			rdt_node_fail(heap, name,
			              "there is no tool '%s'; add it under 'state: tools'",
			              name->text);
		rdt_vec_push(heap, &role->tools, tool);
	}
	if (role->action <= RDT_STATE_BEGIN && !role->tools.count)
		rdt_node_fail(heap, node, "this role needs `tool`, the tool that prints the line");
	return role;
}

const struct rdt_state_target *rdt_state_target_of(const struct rdt_state_tool *tool,
                                                   struct rdt_str printed)
{
	const struct rdt_state_target *target = rdt_map_get(&tool->names, printed);

	for (size_t i = 0; !target && i < tool->globs.count; i++)
		if (rdt_glob(tool->globs.at[i]->printed, printed))
			target = tool->globs.at[i];
	return target;
}

/* A name goes before a glob, and a later entry before an earlier. */
const struct rdt_state_counter *rdt_state_counter_of(const struct rdt_state_knowledge *knowledge,
                                                     const char *name)
{
	const struct rdt_state_counter *named = NULL, *matched = NULL;
	struct rdt_str text = rdt_str_of(name);

	rdt_vec_each(counter, &knowledge->counters) {
		if (!rdt_glob(counter->name, text))
			continue;
		matched = counter;
		named = strcmp(counter->name, name) ? named : counter;
	}
	return named ? named : matched;
}
