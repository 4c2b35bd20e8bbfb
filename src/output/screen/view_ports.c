/* The ports of this machine as they are now, and then those that tools in the logs showed. */
#include "output/screen/views.h"

#define POLL_US 1000000

static const enum rdt_port_fact columns[] = { RDT_PORT_STATE, RDT_PORT_PHYS_STATE,
	                                      RDT_PORT_LINK_LAYER, RDT_PORT_RATE, RDT_PORT_NETDEV };

struct port {
	const char *whose;
	struct rdt_inventory_port facts;
	struct screen_place place;
};

struct ports {
	struct port *at;
	size_t count, room;
};

static const char *cell(struct rdt_heap *heap, const struct port *port, size_t column)
{
	if (column < 2)
		return column ? rdt_port_name(heap, &port->facts.id) : port->whose;
	return rdt_port_fact_text(heap, &port->facts, columns[column - 2]);
}

static enum rdt_span_style style_of(const struct port *port, size_t column)
{
	if (column < 2)
		return column ? RDT_SPAN_STRONG : RDT_SPAN_ACCENT;
	if (columns[column - 2] != RDT_PORT_STATE)
		return RDT_SPAN_PLAIN;
	return rdt_port_is_active(&port->facts) ? RDT_SPAN_GOOD : RDT_SPAN_WARNING;
}

static void put_table(struct screen_rows *rows, const struct ports *ports)
{
	size_t start = 1;

	rdt_vec_each(port, ports) {
		struct screen_row *row = screen_row_at(rows, port->place);

		row->key = rdt_quick_hash(rdt_quick_hash(0, rdt_str_of(port->whose)),
		                          rdt_str_of(cell(rows->heap, port, 1)));
		row->data = port;
	}
	for (size_t column = 0; column < 2 + RDT_COUNT(columns); column++) {
		size_t end = start;

		rdt_vec_each(row, rows) {
			screen_pad(*row, RDT_SPAN_PLAIN, start);
			screen_puts(*row, style_of((*row)->data, column),
			            cell(rows->heap, (*row)->data, column));
			end = RDT_MAX(end, (*row)->width);
		}
		start = end > start ? end + 2 : start;
	}
}

static bool list(struct rdt_screen *screen, struct screen_rows *rows)
{
	struct screen_ports own = screen->input->own_ports(screen->input->owner, rows->heap);
	struct rdt_inventory_ports logged =
		rdt_inventory_of_ports(rows->heap, screen->input->result->model, false);
	struct ports ports = { 0 };

	rdt_vec_each(port, &own.ports)
		rdt_vec_push(rows->heap, &ports, (struct port){ "this machine", *port, { 0 } });
	for (size_t i = 0; i < logged.count && ports.count < SCREEN_MAX_LISTED; i++) {
		const struct rdt_inventory_port *port = &logged.at[i];
		const char *host = rdt_machine_name(rows->heap, &port->id);

		rdt_vec_push(rows->heap, &ports,
		             (struct port){ host ? host : "in the log", *port,
		                            screen_place_of(&port->at) });
	}
	put_table(rows, &ports);
	if (own.problem)
		screen_addf(screen_row_new(rows), RDT_SPAN_WARNING, " %s", own.problem);
	return ports.count < own.ports.count + logged.count;
}

static void detail(struct rdt_screen *screen, const struct screen_row *chosen,
                   struct screen_rows *rows)
{
	const struct port *port = chosen->data;

	(void)screen;
	for (enum rdt_port_fact fact = 0; port && fact < RDT_PORT_FACT_COUNT; fact++) {
		const char *text = rdt_port_fact_text(rows->heap, &port->facts, fact);

		if (!text)
			continue;
		struct screen_row *row = screen_row_at(rows, chosen->place);

		screen_addf(row, RDT_SPAN_ACCENT, " %-12s", rdt_port_facts[fact].key);
		screen_puts(row, RDT_SPAN_PLAIN, text);
	}
}

const struct screen_view screen_ports_view = {
	.name = "Ports",
	.empty = "No RDMA port on this machine. A log's ports show here once it has ended.",
	.opens = "detail",
	.changes = RDT_LIVE_MODEL,
	.poll_us = POLL_US,
	.list = list,
	.detail = detail,
};
