#include "output/report/outline.h"

#include "util/map.h"
#include "util/vec.h"

#define MAX_ROWS 10
#define MAX_ROWS_OF_RULE 3
#define MAX_DEPTH 8 /* deeper rows are not indented further */

struct node {
	const struct rdt_finding *finding;
	struct node *parent;
	struct node *child, *sibling; /* among those shown */
	size_t *rows_of_rule;
	enum rdt_severity worst; /* of it and all that follows it */
	bool shown;
};

static struct node *make_nodes(struct rdt_heap *heap, const struct rdt_findings *findings)
{
	struct node *nodes = rdt_alloc(heap, findings->count * sizeof(*nodes));
	struct rdt_map by_id = { .heap = heap };
	struct rdt_map by_rule = { .heap = heap };

	for (size_t i = 0; i < findings->count; i++) {
		struct node *node = &nodes[i];
		struct rdt_finding *finding = findings->at[i];

		node->finding = finding;
		node->worst = finding->severity;
		if (finding->follows)
			node->parent = rdt_map_get(&by_id, RDT_BYTES(finding->follows->id));
		rdt_map_put(&by_id, RDT_BYTES(finding->id), node);
		node->rows_of_rule = RDT_MAP_ENTRY(&by_rule, rdt_str_of(finding->rule), size_t);
	}
	for (size_t i = findings->count; i--;)
		if (nodes[i].parent && nodes[i].parent->worst < nodes[i].worst)
			nodes[i].parent->worst = nodes[i].worst;
	return nodes;
}

/* Shows more nodes, up to `of_rule` for each rule. Returns the rows that are then left. */
static size_t show_more(struct node *nodes, size_t count, size_t rows, size_t of_rule,
                        enum rdt_severity at_least)
{
	for (struct node *node = nodes; node < nodes + count && rows; node++) {
		if (node->shown || node->worst < at_least || *node->rows_of_rule >= of_rule ||
		    (node->parent && !node->parent->shown))
			continue;
		node->shown = true;
		++*node->rows_of_rule;
		rows--;
	}
	return rows;
}

/* Shows the chain from a root to the first of the worst findings, if it fits in `rows`. */
static size_t show_worst(struct node *nodes, size_t count, size_t rows)
{
	struct node *worst = nodes;
	size_t length = 0;

	for (struct node *node = nodes; node < nodes + count; node++)
		if (node->finding->severity > worst->finding->severity)
			worst = node;
	for (struct node *node = worst; node && !node->shown; node = node->parent)
		length++;
	if (length > rows)
		return rows;
	for (struct node *node = worst; node && !node->shown; node = node->parent) {
		node->shown = true;
		++*node->rows_of_rule;
	}
	return rows - length;
}

/* Different faults say more than one fault many times, and the worst say most. */
static void choose(struct node *nodes, size_t count)
{
	size_t rows = show_more(nodes, 1, 1, 1, RDT_INFO) + MAX_ROWS - 1;
	size_t wanted = 0;

	rows = show_worst(nodes, count, rows);
	for (size_t i = 0; i < count; i++)
		wanted += nodes[i].worst >= RDT_WARNING;
	rows = show_more(nodes, count, rows, MAX_ROWS_OF_RULE, RDT_CRITICAL);
	for (size_t of_rule = 1; of_rule <= MAX_ROWS_OF_RULE; of_rule++)
		for (enum rdt_severity worst = RDT_ERROR; worst >= RDT_WARNING; worst--)
			rows = show_more(nodes, count, rows, of_rule, worst);
	if (wanted <= MAX_ROWS)
		(void)show_more(nodes, count, rows, MAX_ROWS, RDT_WARNING);
}

/* Returns the first root. */
static struct node *link_shown(struct node *nodes, size_t count)
{
	struct node *roots = NULL;

	for (size_t i = count; i--;) {
		struct node **first = nodes[i].parent ? &nodes[i].parent->child : &roots;

		if (nodes[i].shown) {
			nodes[i].sibling = *first;
			*first = &nodes[i];
		}
	}
	return roots;
}

struct rdt_outline rdt_outline_make(struct rdt_heap *heap, const struct rdt_incident *incident,
                                    bool whole)
{
	size_t count = incident->findings.count;
	struct node *nodes = make_nodes(heap, &incident->findings);
	struct rdt_outline outline = { 0 };
	size_t depth = 0;

	if (whole)
		(void)show_more(nodes, count, count, count, RDT_INFO);
	else
		choose(nodes, count);
	/* A chain can be as long as the log, so this does not recurse. */
	for (struct node *node = link_shown(nodes, count); node;) {
		rdt_vec_push(
			heap, &outline.rows,
			(struct rdt_outline_row){ node->finding, depth, .last = !node->sibling });
		if (node->child) {
			node = node->child;
			depth++;
			continue;
		}
		for (; !node->sibling && node->parent; depth--)
			node = node->parent;
		node = node->sibling;
	}
	for (size_t i = 0; i < count; i++)
		if (!nodes[i].shown && nodes[i].finding->severity >= RDT_WARNING)
			rdt_vec_push(heap, &outline.hidden, incident->findings.at[i]);
	return outline;
}

void rdt_outline_draw(struct rdt_heap *heap, struct rdt_outline *outline, bool utf8)
{
	const char *branch = utf8 ? "├─ " : "|- ", *last_branch = utf8 ? "└─ " : "`- ";
	const char *stem = utf8 ? "│  " : "|  ", *above[MAX_DEPTH + 1] = { "" };

	rdt_vec_each(row, &outline->rows) {
		size_t depth = RDT_MIN(row->depth, MAX_DEPTH);

		row->branch = row->below = "";
		if (!depth)
			continue;
		row->branch = rdt_format(heap, "%s%s", above[depth - 1],
		                         row->last ? last_branch : branch);
		row->below = above[depth] =
			rdt_format(heap, "%s%s", above[depth - 1], row->last ? "   " : stem);
	}
}
