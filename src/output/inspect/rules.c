#include "output/inspect/rules.h"

#include "output/writer/json.h"
#include "output/writer/page.h"
#include "rules/load/emit.h"
#include "rules/rule.h"
#include "util/cursor.h"
#include "util/text.h"

const char *rdt_rule_remark(const struct rdt_rule_info *rule)
{
	if (!rule->enabled)
		return " (disabled)";
	return rule->builtin ? "" : " (yours)";
}

void rdt_print_rule_table(struct rdt_heap *heap, const struct rdt_rule_list *rules, FILE *out)
{
	size_t id_columns = 0;

	rdt_vec_each(rule, rules)
		if (strlen((*rule)->id) > id_columns)
			id_columns = strlen((*rule)->id);
	rdt_vec_each(rule, rules)
		fprintf(out, "%-*s  %-8s  %s%s\n", (int)id_columns,
		        rdt_text_safe(heap, (*rule)->id), rdt_severity_names[(*rule)->severity],
		        rdt_text_safe(heap, (*rule)->title), rdt_rule_remark(*rule));
}

/* The log of its first `fires` test, or NULL. */
static const char *example_of(struct rdt_heap *heap, const struct rdt_rule_info *rule)
{
	rdt_node_each(test, rdt_node_get(rule->node, "tests"))
		if (rdt_node_get(test, "fires"))
			return rdt_key_text(heap, test, "fires", NULL);
	return NULL;
}

static void put_advice(struct rdt_json *json, const struct rdt_rule *rule)
{
	static const enum rdt_advised_key texts[] = { RDT_ADVISED_SEVERITY, RDT_ADVISED_POINTS_TO,
		                                      RDT_ADVISED_EXPLANATION };
	struct rdt_heap *heap = json->heap;

	rdt_json_each(advice, &rule->advice, json, "advice") {
		const char *when = rdt_key_text(heap, (*advice)->node, "when", NULL);
		struct rdt_names steps =
			rdt_node_names(heap, rdt_advice_key(rule, *advice, RDT_ADVISED_NEXT));

		rdt_json_text(json, "when", when);
		for (size_t i = 0; i < RDT_COUNT(texts); i++)
			rdt_json_text(json, rdt_advised_keys[texts[i]],
			              rdt_node_text(heap, rdt_advice_key(rule, *advice, texts[i])));
		rdt_json_texts(json, "next", &steps);
	}
}

void rdt_print_rules_json(struct rdt_heap *heap, const struct rdt_rule_list *rules, FILE *out)
{
	struct rdt_json *json = rdt_json_begin(heap, RDT_JSON_ROWS, out);

	rdt_vec_each(each, rules) {
		const struct rdt_rule_info *rule = *each;
		const struct rdt_node *if_cause = rdt_node_get(rule->node, "if_cause");

		rdt_json_object(json, NULL);
		rdt_json_text(json, "id", rule->id);
		rdt_json_text(json, "severity", rdt_severity_names[rule->severity]);
		rdt_json_text(json, "title", rule->title);
		rdt_json_text(json, "if_cause", if_cause ? if_cause->text : NULL);
		rdt_json_text(json, "kind", rule->kind);
		rdt_json_text(json, "points_to", rule->points_to);
		rdt_json_text(json, "explanation", rule->explanation);
		rdt_json_text(json, "example", example_of(heap, rule));
		rdt_json_texts(json, "next", &rule->next);
		put_advice(json, rdt_rule_of(rule));
		rdt_json_bool(json, "enabled", rule->enabled);
		rdt_json_bool(json, "builtin", rule->builtin);
		rdt_json_close(json);
	}
	rdt_json_end(json);
}

void rdt_print_rules_yaml(struct rdt_heap *heap, const struct rdt_rule_list *rules, FILE *out)
{
	const struct rdt_page page = { heap, out, false };

	fputs("format: 1\nrules:\n", out);
	rdt_vec_each(rule, rules) {
		const struct rdt_node *node = (*rule)->node;
		const char *lead = "  - ";

		rdt_page_line(&page, rdt_format(heap, "  # %s:%u", node->file, node->line));
		for (struct rdt_str rest = rdt_str_of(rdt_node_yaml(heap, node)); rest.len;
		     lead = "    ") {
			struct rdt_str line = rdt_take_line(&rest);

			rdt_page_line(&page, rdt_format(heap, "%s%.*s", line.len ? lead : "",
			                                RDT_STR_ARG(line)));
		}
	}
}
