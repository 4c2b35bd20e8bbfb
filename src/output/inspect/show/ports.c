/* show ports */
#include "output/inspect/show/show.h"
#include "triage/inventory/inventory.h"

#define MAX_ROWS 500

static void print_rows(struct rdt_show *show, const struct rdt_inventory_ports *ports)
{
	const char *keys[] = { "dev", "port", [2 + RDT_PORT_FACT_COUNT] = RDT_SHOW_PLACE_KEYS,
		               NULL };

	for (size_t i = 0; i < RDT_PORT_FACT_COUNT; i++)
		keys[2 + i] = rdt_port_facts[i].key;
	struct rdt_row_writer *rows = rdt_show_rows(show, keys);

	rdt_vec_each(port, ports) {
		rdt_put_text_cell(rows, port->id.device);
		rdt_put_number_cell(rows, port->id.port);
		for (size_t i = 0; i < RDT_PORT_FACT_COUNT; i++)
			rdt_put_cell(rows, port->facts[i]);
		rdt_show_put_place(show, rows, rdt_show_place(show, port->at, 0));
	}
	rdt_row_writer_end(rows);
}

static void print_table(struct rdt_show *show, const struct rdt_inventory_ports *ports)
{
	static const enum rdt_port_fact columns[] = {
		RDT_PORT_STATE, RDT_PORT_PHYS_STATE, RDT_PORT_LINK_LAYER,
		RDT_PORT_RATE,  RDT_PORT_WIDTH,      RDT_PORT_MTU,
		RDT_PORT_LID,   RDT_PORT_NETDEV,     RDT_PORT_FIRMWARE,
	};
	struct rdt_grid grid = { .heap = show->heap,
		                 .alignment = "lllllrrrrll",
		                 .heading.cells = { "HOST", "PORT", "STATE", "PHYSICAL", "LINK",
		                                    "RATE", "WIDTH", "MTU", "LID", "INTERFACE",
		                                    "FIRMWARE" } };

	rdt_vec_each(port, ports) {
		struct rdt_grid_row row = { .cells = { rdt_machine_name(grid.heap, &port->id),
			                               rdt_port_name(grid.heap, &port->id) } };

		if (!show->all && grid.rows.count == MAX_ROWS)
			break;
		for (size_t i = 0; i < RDT_COUNT(columns); i++)
			row.cells[2 + i] = rdt_port_fact_text(grid.heap, port, columns[i]);
		rdt_grid_add(&grid, &row);
	}
	if (grid.rows.count)
		rdt_grid_print(&grid, show->out);
	rdt_show_left_out(show, ports->count - grid.rows.count, "more port");
}

void rdt_show_ports(struct rdt_show *show)
{
	struct rdt_inventory_ports ports = rdt_inventory_of_ports(show->heap, show->model, true);

	if (show->format == RDT_SHOW_TABLE)
		print_table(show, &ports);
	else
		print_rows(show, &ports);
	if (!ports.count)
		rdt_show_remark(show, "No ports to show. They come from 'rdmatriage collect', and "
		                      "from tools such as ibstat, ibv_devinfo and 'rdma link'.");
}
