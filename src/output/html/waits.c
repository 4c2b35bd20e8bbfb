/* Who waits for whom, as a graph for each incident with stuck tasks. */
#include "output/html/html.h"
#include "rules/expr/codes.h"
#include "rules/ruleset.h"

#define MAX_GRAPHS 4
#define MAX_NODES 12
#define MAX_DEPTH 6
#define BOX_WIDTH 440
#define BOX_HEIGHT 50
#define ROW_HEIGHT 88
#define INDENT 56
#define BOX_COLUMNS 52
#define EDGE_COLUMNS 66

/* Stuck tasks, or what they wait for: a fault, or else the thing that their stack shows. */
struct node {
	const struct rdt_finding *finding;
	const char *name, *detail; /* raw text */
	const char *edge;          /* how it waits for its parent; NULL for a root */
	bool tasks;
	size_t parent;
	int depth, y;
};

struct graph {
	RDT_VEC(struct node) nodes;
	size_t left_out;
};

static const char *awaited(struct html *page, const struct rdt_finding *finding)
{
	const char *lock = rdt_field_text(page->heap, finding->fields, "waits_for");
	const char *wait = rdt_field_text(page->heap, finding->fields, "wait");

	if (lock || !wait)
		return lock ? lock : "something that the stack does not name";
	const struct rdt_code *code = rdt_codes_find(
		rdt_codes_table(rdt_ruleset_codes(page->result->rules), RDT_STR("task_wait")),
		rdt_text_or_null(wait));

	return code ? code->name : wait;
}

static size_t find_parent(struct html *page, struct graph *graph, const struct rdt_finding *finding)
{
	struct node root = { .finding = finding->follows };

	for (size_t i = 0; finding->follows && i < graph->nodes.count; i++)
		if (graph->nodes.at[i].finding == finding->follows)
			return i;
	root.name = root.finding ? root.finding->title : awaited(page, finding);
	root.detail = root.finding ? root.finding->rule : "the log does not show what holds it up";
	rdt_vec_push(page->heap, &graph->nodes, root);
	return graph->nodes.count - 1;
}

static void add_tasks(struct html *page, struct graph *graph, const struct rdt_finding *finding)
{
	const char *site = rdt_field_text(page->heap, finding->fields, "site");
	const char *module = rdt_field_text(page->heap, finding->fields, "module");
	struct node node = { .finding = finding,
		             .name = rdt_stuck_tasks(page->heap, finding),
		             .tasks = true,
		             .parent = find_parent(page, graph, finding) };

	node.detail = !site    ? "its stack is not in the log"
	              : module ? rdt_format(page->heap, "in %s [%s]", site, module)
	                       : rdt_format(page->heap, "in %s", site);
	node.edge = rdt_format(page->heap, "%s%s",
	                       finding->relation  ? finding->relation
	                       : finding->follows ? "follows"
	                                          : "waits for",
	                       finding->inferred ? " (inferred)" : "");
	node.depth = graph->nodes.at[node.parent].depth;
	node.depth += node.depth < MAX_DEPTH;
	rdt_vec_push(page->heap, &graph->nodes, node);
}

/* Each node goes right below its parent's earlier descendants. Returns the next free y. */
static int place(struct graph *graph, size_t index, int y)
{
	graph->nodes.at[index].y = y;
	y += ROW_HEIGHT;
	for (size_t i = index + 1; i < graph->nodes.count; i++)
		if (graph->nodes.at[i].edge && graph->nodes.at[i].parent == index)
			y = place(graph, i, y);
	return y;
}

static void put_edge(struct html *page, const struct node *node, const struct node *parent)
{
	int x = node->depth * INDENT + 1, stem = (node->depth - 1) * INDENT + 26;
	int top = parent->y + BOX_HEIGHT + 1;

	html_put(page,
	         "<path class=\"edge%s\" d=\"M%d %dH%dq-8 0-8-8V%d\"/><path class=\"arrow\" "
	         "d=\"M%d %dl5 9h-10z\"/>"
	         "<text class=\"faint\" x=\"%d\" y=\"%d\">%s</text>\n",
	         node->finding->inferred ? " inferred" : "", x, node->y + BOX_HEIGHT / 2, stem + 8,
	         top + 8, stem, top, x + 2, node->y - 9,
	         html_fit(page, rdt_str_of(node->edge), EDGE_COLUMNS));
}

static void put_node(struct html *page, const struct node *node)
{
	const struct rdt_finding *finding = node->finding;
	size_t number = finding ? html_number(page, finding) : 0;
	int x = node->depth * INDENT + 1;

	html_put(page,
	         "<a%s><title>%s</title><rect class=\"node%s\" x=\"%d\" y=\"%d\" width=\"%d\" "
	         "height=\"%d\" rx=\"%d\"/>"
	         "<text class=\"name\" x=\"%d\" y=\"%d\">%s</text><text class=\"%s\" x=\"%d\" "
	         "y=\"%d\">%s</text></a>\n",
	         finding ? html_cite(page, RDT_LINE_KEY(finding->at.source, finding->at.line)) : "",
	         html_text(page, node->name), node->tasks ? "" : " root", x, node->y, BOX_WIDTH,
	         BOX_HEIGHT, node->tasks ? 6 : BOX_HEIGHT / 2, x + 20, node->y + 21,
	         html_fit(page, rdt_str_of(node->name), BOX_COLUMNS - 4),
	         finding ? "faint mono" : "faint", x + 20, node->y + 38,
	         html_fit(page, rdt_str_of(node->detail), BOX_COLUMNS));
	if (number)
		html_put(page,
		         "<a class=\"pin %s\" href=\"#f%zu\"><circle cx=\"%d\" cy=\"%d\" r=\"10\"/>"
		         "<text x=\"%d\" y=\"%d\">%zu</text></a>\n",
		         rdt_severity_names[finding->severity], number, x + BOX_WIDTH - 24,
		         node->y + 25, x + BOX_WIDTH - 24, node->y + 29, number);
}

static void put_graph(struct html *page, const struct rdt_incident *incident, struct graph *graph)
{
	struct rdt_buf words = { .heap = page->heap };
	int y = 1, depth = 0;

	for (size_t i = 0; i < graph->nodes.count; i++) {
		const struct node *node = &graph->nodes.at[i];

		depth = RDT_MAX(depth, node->depth);
		if (!node->edge)
			y = place(graph, i, y);
		else
			rdt_buf_printf(&words, "%s, %s, %s: %s. ", html_text(page, node->name),
			               html_text(page, node->detail), html_text(page, node->edge),
			               html_text(page, graph->nodes.at[node->parent].name));
	}
	html_put(page, "<figure class=\"graph\">\n<figcaption><b>%s</b></figcaption>\n",
	         html_text(page, incident->title));
	html_open_svg(page, rdt_format(page->heap, "waits-%u", incident->id),
	              depth * INDENT + BOX_WIDTH + 2, y - ROW_HEIGHT + BOX_HEIGHT + 2,
	              "Who waits for whom", rdt_buf_cstr(&words));
	rdt_vec_each(node, &graph->nodes)
		if (node->edge)
			put_edge(page, node, &graph->nodes.at[node->parent]);
	rdt_vec_each(node, &graph->nodes)
		put_node(page, node);
	html_close_svg(page);
	html_left_out(page, graph->left_out, "more group",
	              "The <code>stacks</code> view has every task.");
	html_put(page, "</figure>\n");
}

void html_waits(struct html *page)
{
	size_t graphs = 0;

	rdt_vec_each(incident, &page->result->incidents) {
		struct graph graph = { 0 };

		rdt_vec_each(finding, &(*incident)->findings) {
			if (!rdt_stuck_tasks(page->heap, *finding))
				continue;
			if (graph.nodes.count < MAX_NODES)
				add_tasks(page, &graph, *finding);
			else
				graph.left_out++;
		}
		if (!graph.nodes.count)
			continue;
		if (!graphs)
			html_put(page,
			         "<p class=\"lead\">An arrow points from stuck tasks to what they "
			         "wait "
			         "for. A dashed one is likely, and not stated by the log.</p>\n");
		if (graphs++ < MAX_GRAPHS)
			put_graph(page, *incident, &graph);
	}
	html_left_out(page, graphs > MAX_GRAPHS ? graphs - MAX_GRAPHS : 0, "more chain",
	              "The <code>stacks</code> view has every task.");
}
