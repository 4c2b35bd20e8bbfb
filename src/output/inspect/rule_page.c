#include "output/inspect/rule_page.h"

#include "output/inspect/rules.h"
#include "output/report/phrases.h"
#include "output/writer/page.h"
#include "rules/rule.h"
#include "util/cursor.h"

#define MAX_EXAMPLE_LINES 12
#define MAX_CASE_LINES 4
#define MAX_PATTERNS 8
#define MAX_NAMES 16

struct writer {
	struct rdt_page page;
	struct rdt_heap *heap;
	const struct rdt_ruleset *rules;
	const struct rdt_rule *rule;
	const struct rdt_rule_examples *examples;
};

static const char *lead(const struct writer *writer, const char *label)
{
	return rdt_format(writer->heap, "  %-11s", label);
}

static void put(const struct writer *writer, const char *label, const char *text)
{
	if (text)
		RDT_PARAGRAPH(&writer->page, .lead = lead(writer, label),
		              .text = rdt_phrase_prose(writer->heap, text),
		              .break_after = strcmp(label, "Next") ? NULL : ": ");
}

static void put_lines(const struct writer *writer, const char *label, const char *text, size_t most)
{
	size_t count = 0;

	for (struct rdt_str rest = rdt_str_of(text); rest.len;) {
		struct rdt_str line = rdt_take_line(&rest);

		if (line.len && count++ < most)
			rdt_page_line(&writer->page,
			              rdt_format(writer->heap, "%s%.*s",
			                         lead(writer, count == 1 ? label : ""),
			                         RDT_STR_ARG(line)));
	}
	if (count > most)
		rdt_page_printf(&writer->page, lead(writer, ""), "... and %s",
		                rdt_count_text(writer->heap, count - most, "more line"));
}

/* Past the closing brace of the expression that begins at `at`. */
static const char *skip_expression(const char *at)
{
	for (char quote = 0; *at && (quote || *at != '}'); at++)
		if (*at == quote || (!quote && (*at == '\'' || *at == '"')))
			quote = (char)(quote ? 0 : *at);
	return at + (*at == '}');
}

/* A template with <field> for each expression, and its optional parts as if they were there. */
static const char *plain(const struct writer *writer, const char *at)
{
	struct rdt_buf out = { .heap = writer->heap };
	unsigned optional = 0;

	if (!at)
		return NULL;
	while (*at) {
		if (at[0] == '{' && at[1] == '?') {
			optional++;
			at += 2;
		} else if (*at == '{' && at[1] != '{') {
			const char *name = at + 1 + strspn(at + 1, " (");
			size_t len = 0;

			while (rdt_is_word(name[len]) || name[len] == '.')
				len++;
			rdt_buf_printf(&out, "<%.*s>", len ? (int)len : 3, len ? name : "...");
			at = skip_expression(at);
		} else if (*at == '}' && optional) {
			optional--;
			at++;
		} else {
			rdt_buf_putc(&out, *at);
			at += (*at == '{' || *at == '}') && at[1] == *at ? 2 : 1;
		}
	}
	return rdt_buf_cstr(&out);
}

/* `last` stands before the last name. NULL for an empty list. */
static const char *listed(const struct writer *writer, const struct rdt_names *names,
                          const char *last)
{
	if (names->count < 2 || names->count > MAX_NAMES)
		return rdt_list_text(writer->heap, names, MAX_NAMES);
	const struct rdt_names others = { names->at, .count = names->count - 1 };

	return rdt_format(writer->heap, "%s%s%s", rdt_join(writer->heap, &others, ", "), last,
	                  names->at[others.count]);
}

static void add_key(const struct writer *writer, struct rdt_buf *out, const char *before,
                    const struct rdt_node *node, const char *key, const char *last)
{
	struct rdt_names names = rdt_key_names(writer->heap, node, key);

	if (names.count)
		rdt_buf_printf(out, "%s%s", before, listed(writer, &names, last));
}

/* What a rule or a clause waits for, in words, and its patterns below that. */
static void put_clause(const struct writer *writer, const char *label, const char *start,
                       const struct rdt_node *node)
{
	const struct rdt_node *match = rdt_node_get(node, "match"),
			      *stack = rdt_node_get(node, "stack");
	struct rdt_buf out = { .heap = writer->heap };
	size_t count = rdt_node_count(match);

	rdt_buf_puts(&out, start);
	add_key(writer, &out, "the event ", node, "event", " or ");
	add_key(writer, &out, "a finding of ", node, "rules", " or ");
	if (match)
		rdt_buf_puts(&out, rdt_node_get(node, "event") ? " or a line" : "a line");
	if (stack)
		rdt_buf_puts(&out, "a stack trace");
	add_key(writer, &out, " of the kind ", stack, "kind", " or ");
	add_key(writer, &out, " through ", stack, "frames", " and ");
	if (rdt_node_get(node, "sql"))
		rdt_buf_puts(&out, "each row of a query on the whole log, once that has ended");
	add_key(writer, &out, " within ", node, "within", "");
	add_key(writer, &out, " with the same ", node, "same", " and ");
	add_key(writer, &out, ", if ", node, "when", "");
	if (match)
		rdt_buf_puts(&out, count > 1 ? ", matching one of:" : ", matching:");
	put(writer, label, rdt_buf_cstr(&out));
	for (size_t i = 0; i < count && i < MAX_PATTERNS; i++) {
		const struct rdt_node *item = rdt_node_item(match, i);

		rdt_node_each(pattern,
		              item->type == RDT_NODE_MAP ? rdt_node_get(item, "match") : item)
			put_lines(writer, "",
			          rdt_format(writer->heap, "  %s",
			                     rdt_node_text(writer->heap, pattern)),
			          1);
	}
	if (count > MAX_PATTERNS)
		put(writer, "", rdt_format(writer->heap, "... and %zu more", count - MAX_PATTERNS));
}

static void put_when(const struct writer *writer)
{
	static const struct {
		const char *key, *label, *start;
	} clauses[] = {
		{ "preceded_by", "Only", "after " },
		{ "not_preceded_by", "Not", "after " },
		{ "unless", "Not", "beside " },
		{ "followed_by", "Only", "when followed by " },
		{ "not_followed_by", "Only", "when not followed by " },
		{ "withdrawn_by", "Withdrawn", "by " },
		{ "recovered_by", "Recovers", "with " },
		{ "gave_up_by", "Gives up", "with " },
	};
	const struct rdt_node *node = writer->rule->info.node, *count = rdt_node_get(node, "count");
	struct rdt_buf often = { .heap = writer->heap };

	put_clause(writer, "Fires", "on ", node);
	if (count) {
		rdt_buf_printf(&often, "once that has come %s",
		               rdt_count_text(writer->heap, writer->rule->times, "time"));
		add_key(writer, &often, " within ", count, "within", "");
		add_key(writer, &often, " with the same ", count, "same", " and ");
		put(writer, "Only", rdt_buf_cstr(&often));
	}
	if (rdt_node_get(node, "after"))
		put(writer, "Not",
		    rdt_format(writer->heap, "in the first %s of a boot",
		               rdt_key_text(writer->heap, node, "after", "")));
	if (writer->rule->fallback)
		put(writer, "Not", "on a line that a more specific rule fires on");
	for (size_t i = 0; i < RDT_COUNT(clauses); i++)
		rdt_node_each(clause, rdt_node_get(node, clauses[i].key))
			put_clause(writer, clauses[i].label, clauses[i].start, clause);
}

static bool in_protocol(const struct writer *writer, const struct rdt_link *link,
                        const struct rdt_rule *rule)
{
	rdt_vec_each(protocol, &writer->rules->protocols)
		if (link->protocol && !strcmp(protocol->name, link->protocol))
			return rdt_rule_among(rule, &protocol->rules);
	return !link->protocol;
}

/* The name under which `other` has the link: its kind, or else its id. */
static const char *owner_of(const struct writer *writer, const struct rdt_rule *other,
                            enum rdt_link_sense sense, const struct rdt_link *link)
{
	const struct rdt_links *kind =
		rdt_map_get(&writer->rules->kinds, rdt_str_of(other->info.kind));

	for (size_t i = 0; kind && i < kind->by_sense[sense].count; i++)
		if (kind->by_sense[sense].at[i] == link)
			return other->info.kind;
	return other->info.id;
}

struct linked {
	struct rdt_names kinds, rules;
};

static void add_linked(const struct writer *writer, struct linked *linked, const char *name)
{
	bool is_kind = rdt_map_get(&writer->rules->kinds, rdt_str_of(name));

	rdt_names_add_once(writer->heap, is_kind ? &linked->kinds : &linked->rules, name);
}

/* Dozens of rules link to a whole kind, so of those only the ones of this rule's area are named. */
static void add_reverse(const struct writer *writer, struct linked *linked,
                        const struct rdt_rule *other, enum rdt_link_sense sense,
                        const struct rdt_link *link)
{
	const char *owner = owner_of(writer, other, sense, link), *id = writer->rule->info.id;
	bool same_area = !strncmp(other->info.id, id, strcspn(id, ".") + 1);

	if (owner != other->info.id || same_area || rdt_names_match(&link->rules, rdt_str_of(id)))
		add_linked(writer, linked, owner);
}

/* From the rule's own links of one sense, and other rules' links of the opposite sense to it. */
static void put_links(const struct writer *writer, const char *label, enum rdt_link_sense own,
                      enum rdt_link_sense theirs)
{
	struct linked linked = { 0 };

	rdt_vec_each(link, &writer->rule->links.by_sense[own])
		if (in_protocol(writer, *link, writer->rule))
			rdt_vec_each(name, &(*link)->rules)
				add_linked(writer, &linked, *name);
	rdt_vec_each(other, &writer->rules->rules)
		rdt_vec_each(link, &(*other)->links.by_sense[theirs])
			if ((*other)->info.enabled &&
			    rdt_rule_among(writer->rule, &(*link)->rules) &&
			    in_protocol(writer, *link, writer->rule) &&
			    in_protocol(writer, *link, *other))
				add_reverse(writer, &linked, *other, theirs, *link);
	if (linked.kinds.count)
		put(writer, label,
		    rdt_format(writer->heap, "faults of the kind %s",
		               listed(writer, &linked.kinds, " or ")));
	put(writer, linked.kinds.count ? "" : label, listed(writer, &linked.rules, ", "));
}

static const char *kind_of(const struct writer *writer)
{
	const char *kind = writer->rule->info.kind, *about = NULL;

	rdt_vec_each(file, &writer->rules->files)
		if (kind)
			about = rdt_key_text(writer->heap,
			                     rdt_node_get(rdt_node_get(file->root, "kinds"), kind),
			                     "about", about);
	return about ? rdt_format(writer->heap, "%s: %s", kind, about) : kind;
}

/* The first that got this advice, or with NULL none. */
static const struct rdt_rule_example *example_of(const struct writer *writer,
                                                 const struct rdt_advice *advice)
{
	rdt_vec_each(example, writer->examples)
		if (example->finding->advice == (advice ? advice->index + 1 : 0))
			return example;
	return NULL;
}

/* The keys of the rule itself, or those that `advice` gives in their place. */
static void put_meaning(const struct writer *writer, const struct rdt_advice *advice,
                        const struct rdt_rule_example *example)
{
	const struct rdt_finding *finding = example ? example->finding : NULL;
	const struct rdt_node *given[RDT_ADVISED_KEYS];

	for (enum rdt_advised_key key = 0; key < RDT_ADVISED_KEYS; key++)
		given[key] = advice ? rdt_advice_key(writer->rule, advice, key)
		                    : rdt_node_get(writer->rule->info.node, rdt_advised_keys[key]);
	if (advice)
		put(writer, "Severity", rdt_node_text(writer->heap, given[RDT_ADVISED_SEVERITY]));
	if (given[RDT_ADVISED_POINTS_TO])
		put(writer, "Points to",
		    finding ? finding->points_to
		            : plain(writer, given[RDT_ADVISED_POINTS_TO]->text));
	if (given[RDT_ADVISED_EXPLANATION])
		put(writer, "Why",
		    finding && finding->explanation
		            ? finding->explanation
		            : plain(writer, given[RDT_ADVISED_EXPLANATION]->text));
	/* A report leaves out a step that the example has no use for, or no values for. */
	if (given[RDT_ADVISED_NEXT] && finding &&
	    finding->next.count == rdt_node_count(given[RDT_ADVISED_NEXT]))
		rdt_vec_each(step, &finding->next)
			put(writer, "Next", *step);
	else
		rdt_node_each(step, given[RDT_ADVISED_NEXT])
			put(writer, "Next", plain(writer, step->text));
}

static void put_case(const struct writer *writer, const struct rdt_advice *advice)
{
	const struct rdt_node *near = rdt_node_get(advice->node, "near");
	const struct rdt_rule_example *example = example_of(writer, advice);

	rdt_page_blank(&writer->page);
	if (near)
		put_clause(writer, "Beside", "", near);
	put(writer, "If",
	    rdt_key_text(writer->heap, advice->node, "when", near ? NULL : "nothing above fits"));
	if (example)
		put_lines(writer, "Example", example->log, MAX_CASE_LINES);
	put_meaning(writer, advice, example);
}

void rdt_print_rule_page(struct rdt_heap *heap, const struct rdt_ruleset *rules,
                         const struct rdt_rule_info *rule, const struct rdt_rule_examples *examples,
                         FILE *out)
{
	const struct writer writer = {
		{ heap, out, false }, heap, rules, rdt_rule_of(rule), examples
	};
	const struct rdt_rule_example *usual = example_of(&writer, NULL),
				      *shown = usual ? usual : examples->at;
	const char *severity = rdt_severity_names[rule->severity];

	rdt_page_line(&writer.page, rdt_format(heap, "%s%s", rule->id, rdt_rule_remark(rule)));
	put(&writer, "Severity",
	    writer.rule->if_cause < 0
	            ? severity
	            : rdt_format(heap, "%s, or %s if a fault follows from it", severity,
	                         rdt_severity_names[writer.rule->if_cause]));
	put(&writer, "Kind", kind_of(&writer));
	rdt_page_blank(&writer.page);
	if (shown)
		put_lines(&writer, "Example", shown->log, MAX_EXAMPLE_LINES);
	put(&writer, "Says", shown ? shown->finding->title : plain(&writer, rule->title));
	put_meaning(&writer, NULL, usual);
	rdt_page_blank(&writer.page);
	put_when(&writer);
	put_links(&writer, "Can follow", RDT_FOLLOWS, RDT_CAUSES);
	put_links(&writer, "Can cause", RDT_CAUSES, RDT_FOLLOWS);
	put_links(&writer, "Goes with", RDT_JOINS, RDT_JOINS);
	put(&writer, "Replaces", listed(&writer, &writer.rule->replaces, ", "));
	put(&writer, "Formerly", listed(&writer, &rule->formerly, ", "));
	put(&writer, "Defined",
	    rdt_format(heap, "at %s:%u; --yaml prints it", rule->node->file, rule->node->line));
	if (writer.rule->advice.count) {
		rdt_page_blank(&writer.page);
		rdt_page_line(&writer.page,
		              "Special cases, of which the first that fits is reported:");
	}
	rdt_vec_each(advice, &writer.rule->advice)
		put_case(&writer, *advice);
}
