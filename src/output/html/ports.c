/* The ports that the input shows, and their error counters that are not zero. */
#include "output/html/html.h"
#include "triage/fleet/fleet.h"
#include "triage/inventory/inventory.h"

#define MAX_PORTS 64
#define MAX_COUNTERS 30

static const struct {
	enum rdt_port_fact fact;
	const char *heading;
} columns[] = {
	{ RDT_PORT_STATE, "State" },       { RDT_PORT_PHYS_STATE, "Physical" },
	{ RDT_PORT_LINK_LAYER, "Link" },   { RDT_PORT_RATE, "Rate" },
	{ RDT_PORT_MTU, "MTU" },           { RDT_PORT_NETDEV, "Interface" },
	{ RDT_PORT_FIRMWARE, "Firmware" },
};

static void open_row(struct html *page, const struct rdt_port_id *id)
{
	html_put(page, "<tr><th scope=\"row\">%s</th>",
	         html_text(page, rdt_port_full_name(page->heap, id)));
}

static void close_row(struct html *page, struct rdt_row_place at)
{
	html_put(page, "<td>%s</td></tr>\n",
	         at.source > 0 && at.line > 0 ? html_place(page, RDT_LINE_KEY(at.source, at.line))
	                                      : "");
}

/* Whether a fleet's report names this value as one in which the port's host differs. */
static bool differs(struct html *page, const struct rdt_inventory_port *port, const char *value)
{
	const struct rdt_fleet *fleet = page->result->fleet;

	for (size_t i = 0; fleet && value && i < fleet->differences.count; i++) {
		const struct rdt_fleet_difference *difference = &fleet->differences.at[i];

		if (!strcmp(difference->value, value) &&
		    rdt_same_text(port->id.host, difference->host->name) &&
		    (rdt_names_have(&difference->subjects, rdt_str_of(port->id.device).ptr) ||
		     rdt_names_have(&difference->subjects, rdt_port_name(page->heap, &port->id))))
			return true;
	}
	return false;
}

/* `shown` has a flag for each column. A port that is down may just have no cable: no alarm. */
static void put_port(struct html *page, const struct rdt_inventory_port *port, const bool *shown)
{
	open_row(page, &port->id);
	for (size_t i = 0; i < RDT_COUNT(columns); i++) {
		const char *value = rdt_port_fact_text(page->heap, port, columns[i].fact);
		const char *text = html_text(page, value);

		if (shown[i] && columns[i].fact == RDT_PORT_STATE)
			html_put(page, "<td><b class=\"%s\">%s</b></td>",
			         rdt_port_is_active(port) ? "good" : "info", text);
		else if (differs(page, port, value))
			html_put(page, "<td><b class=\"warning\">%s</b></td>", text);
		else if (shown[i])
			html_put(page, "<td>%s</td>", text);
	}
	close_row(page, port->at);
}

/* The names of a fleet's hosts that have a fault or differ, whose ports are listed first. */
static struct rdt_map notable_hosts(const struct html *page)
{
	const struct rdt_fleet *fleet = page->result->fleet;
	struct rdt_map hosts = { .heap = page->heap };

	for (size_t i = 0; fleet && i < fleet->hosts.count; i++) {
		struct rdt_fleet_host *host = fleet->hosts.at[i];

		if (host->faulty || host->differs)
			rdt_map_put(&hosts, rdt_str_of(host->name), host);
	}
	return hosts;
}

static void put_ports(struct html *page)
{
	struct rdt_inventory_ports ports =
		rdt_inventory_of_ports(page->heap, page->result->model, true);
	struct rdt_map notable = notable_hosts(page);
	bool shown[RDT_COUNT(columns)] = { false };
	size_t rows = 0;

	if (!ports.count)
		return;
	html_put(page, "<div class=\"scroll ports\"><table>\n<thead><tr><th>Port</th>");
	for (size_t i = 0; i < RDT_COUNT(columns); i++) {
		rdt_vec_each(port, &ports)
			shown[i] |= port->facts[columns[i].fact].type != RDT_NULL;
		if (shown[i])
			html_put(page, "<th>%s</th>", columns[i].heading);
	}
	html_put(page, "<th>From</th></tr></thead>\n<tbody>\n");
	for (int first = 1; first >= 0; first--) {
		rdt_vec_each(port, &ports) {
			bool is_notable = rdt_map_get(&notable, rdt_str_of(port->id.host));

			if (is_notable != first || (!page->verbose && rows == MAX_PORTS))
				continue;
			put_port(page, port, shown);
			rows++;
		}
	}
	html_put(page, "</tbody>\n</table></div>\n");
	html_left_out(page, ports.count - rows, "port", HTML_SEE_VERBOSE);
}

static void put_counter(struct html *page, const struct rdt_inventory_counter *counter)
{
	open_row(page, &counter->id);
	html_put(page, "<td><code>%s</code></td><td>%s</td><td>", html_text(page, counter->name),
	         rdt_count_text(page->heap, (uint64_t)counter->value, NULL));
	if (counter->rise > 0)
		html_put(page, "<b class=\"warning\">rose by %s</b>",
		         rdt_count_text(page->heap, (uint64_t)counter->rise, NULL));
	else if (counter->is_stuck)
		html_put(page, "stuck at its maximum");
	else if (counter->rise == RDT_UNKNOWN)
		html_put(page, "read once, so it may be old");
	else
		html_put(page, "%s", counter->was_reset ? "reset" : "none");
	html_put(page, "</td>");
	close_row(page, counter->at);
}

static void put_counters(struct html *page)
{
	struct rdt_inventory_counters counters =
		rdt_inventory_of_counters(page->heap, page->result->model, page->result->rules);
	size_t errors = 0, rows = 0;

	for (int rising = 1; rising >= 0; rising--) {
		rdt_vec_each(counter, &counters) {
			if (!counter->is_error || !counter->value || (counter->rise > 0) != rising)
				continue;
			if (!errors++)
				html_put(page,
				         "<h3>Error counters that are not zero</h3>\n"
				         "<div class=\"scroll ports\"><table>\n<thead><tr>"
				         "<th>Port</th><th>Counter</th><th>Value</th>"
				         "<th>Change</th><th>From</th></tr></thead>\n<tbody>\n");
			if (!page->verbose && rows == MAX_COUNTERS)
				continue;
			put_counter(page, counter);
			rows++;
		}
	}
	if (errors)
		html_put(page, "</tbody>\n</table></div>\n");
	html_left_out(page, errors - rows, "counter", HTML_SEE_VERBOSE);
}

void html_ports(struct html *page)
{
	put_ports(page);
	put_counters(page);
}
