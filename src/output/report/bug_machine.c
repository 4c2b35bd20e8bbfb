/* What the input shows of the machine that a report to post is about. */
#include "db/json_columns.h"
#include "db/read/results.h"
#include "db/read/state.h"
#include "output/report/bug.h"

#define MAX_VALUES 6

/* Any member may be NULL. */
struct adapter {
	const char *pci, *dev, *driver, *model, *firmware;
	bool is_rdma;  /* and not just some network or FPGA card */
	bool is_named; /* by the incident */
	bool is_software;
};

struct machine {
	struct rdt_heap *heap;
	RDT_VEC(struct adapter) adapters;
	struct rdt_names drivers;
	const char *kernel, *hardware, *taint, *build;
	bool has_ofed;
};

static bool same(const char *a, const char *b)
{
	return a && b && !strcmp(a, b);
}

static void fill(const char **member, const char *value)
{
	if (!*member)
		*member = value;
}

/* What is known first stays, so the caller gives what is closest to the fault first. */
static void add_adapter(struct machine *machine, struct adapter seen)
{
	if (!seen.pci && !seen.dev)
		return;
	rdt_vec_each(known, &machine->adapters) {
		if (!same(known->pci, seen.pci) && !same(known->dev, seen.dev))
			continue;
		fill(&known->pci, seen.pci);
		fill(&known->dev, seen.dev);
		fill(&known->driver, seen.driver);
		fill(&known->model, seen.model);
		fill(&known->firmware, seen.firmware);
		known->is_rdma |= seen.is_rdma;
		known->is_named |= seen.is_named;
		known->is_software |= seen.is_software;
		return;
	}
	rdt_vec_push(machine->heap, &machine->adapters, seen);
}

static struct adapter adapter_in(struct rdt_heap *heap, const struct rdt_fields *fields)
{
	return (struct adapter){ .pci = rdt_field_text(heap, fields, "pci"),
		                 .dev = rdt_field_text(heap, fields, "dev"),
		                 .driver = rdt_field_text(heap, fields, "driver"),
		                 .model = rdt_field_text(heap, fields, "model"),
		                 .firmware = rdt_field_text(heap, fields, "firmware") };
}

static void read_event(struct machine *machine, const struct rdt_event_row *row)
{
	struct rdt_heap *heap = machine->heap;
	struct rdt_fields fields = { 0 };

	(void)rdt_fields_from_json(heap, &fields, row->fields);
	struct adapter adapter = adapter_in(heap, &fields);
	const char *version = rdt_field_text(heap, &fields, "version");

	if (rdt_str_is(row->name, "machine.adapter")) {
		adapter.is_rdma = rdt_value_int(rdt_fields_get(&fields, "is_rdma")) == 1;
		adapter.is_software = rdt_value_int(rdt_fields_get(&fields, "is_software")) == 1;
		add_adapter(machine, adapter);
	} else if (rdt_str_is(row->name, "machine.driver") && adapter.driver && version) {
		rdt_names_add_once(heap, &machine->drivers,
		                   rdt_format(heap, "%s %s", adapter.driver, version));
	} else if (rdt_str_is(row->name, "machine.hardware")) {
		fill(&machine->hardware, rdt_field_text(heap, &fields, "hardware"));
	} else if (rdt_str_is(row->name, "machine.ofed")) {
		machine->has_ofed = true;
	} else if (rdt_str_is(row->name, "kernel.version")) {
		fill(&machine->build, strstr(rdt_strdup(heap, row->line.text), "Linux version "));
	}
}

static void read_model(struct machine *machine, struct rdt_model *model,
                       const struct rdt_scope *scope)
{
	const char *globs[] = { "machine.*", "kernel.version" };
	struct rdt_heap *heap = machine->heap;
	const struct rdt_port_row *port = rdt_read_ports(heap, model);

	while (rdt_cursor_next(port))
		if (rdt_bug_in_boot(scope, port->at.host, port->at.boot))
			add_adapter(machine, (struct adapter){ .pci = port->pci,
			                                       .dev = port->dev,
			                                       .firmware = port->firmware,
			                                       .is_rdma = true });
	struct rdt_query *events = rdt_events_open(
		heap, model, &(struct rdt_names){ globs, RDT_COUNT(globs), 0 }, RDT_EVENTS_BY_LINE);

	for (struct rdt_event_row row; rdt_events_next(events, &row);)
		if (rdt_bug_in_boot(scope, row.host, row.boot))
			read_event(machine, &row);
}

/* The flags stand between the word and the release, which begins with a digit. */
static void read_taint(struct machine *machine, const char *text)
{
	struct rdt_buf flags = { .heap = machine->heap };
	struct rdt_str rest = rdt_str_of(text), word = { 0 };

	if (*text == '[') /* the line that spells them out */
		return;
	while (rdt_str_next_word(&rest, &word) && !rdt_is_digit(*word.ptr) && *word.ptr != '(')
		if (rdt_is_alpha(*word.ptr))
			rdt_add_part(&flags, " ", "%.*s", RDT_STR_ARG(word));
	fill(&machine->taint, rdt_buf_cstr(&flags));
	if (word.len && rdt_is_digit(*word.ptr))
		fill(&machine->kernel, rdt_strdup(machine->heap, word));
}

static void read_stack_line(struct machine *machine, const char *line)
{
	const char *found;

	if ((found = strstr(line, "Not tainted ")))
		read_taint(machine, found + strlen("Not tainted "));
	else if ((found = strstr(line, "Tainted: ")))
		read_taint(machine, found + strlen("Tainted: "));
	else if ((found = strstr(line, "Hardware name: ")))
		fill(&machine->hardware, found + strlen("Hardware name: "));
}

/* The kernel begins a device's message with its driver and its address. */
static void read_device(struct rdt_heap *heap, struct adapter *adapter, const char *line)
{
	const char *found = adapter->pci ? strstr(line, adapter->pci) : NULL;

	adapter->is_named |= found != NULL;
	if (!found || found == line || found[-1] != ' ' || found[strlen(adapter->pci)] != ':')
		return;
	const char *start = --found;

	while (start > line && rdt_is_word(start[-1]))
		start--;
	if (start < found && (start - line < 2 || strchr("]:", start[-2])))
		fill(&adapter->driver, rdt_format(heap, "%.*s", (int)(found - start), start));
}

static void read_log(struct machine *machine, const struct rdt_bug_log *log,
                     const struct rdt_scope *scope)
{
	rdt_vec_each(quote, &log->quotes) {
		const struct rdt_scope *own = (*quote)->finding->scope;

		if (!own || !rdt_bug_in_boot(scope, own->host, own->boot))
			continue;
		rdt_vec_each(line, &(*quote)->lines) {
			read_stack_line(machine, *line);
			rdt_vec_each(adapter, &machine->adapters)
				read_device(machine->heap, adapter, *line);
		}
	}
}

static const char *adapter_text(struct rdt_heap *heap, const struct adapter *adapter)
{
	const char *parts[] = { adapter->dev, adapter->driver, adapter->pci, adapter->model };
	struct rdt_buf text = { .heap = heap };

	for (size_t i = 0; i < RDT_COUNT(parts); i++)
		if (parts[i])
			rdt_add_part(&text, " ", "%s", parts[i]);
	return rdt_buf_cstr(&text);
}

static void put_row(const struct rdt_report *report, const char *label, const char *text)
{
	if (text)
		rdt_bug_put(report, rdt_format(report->heap, "%-10s", label), text);
}

static void put_rows(const struct rdt_report *report, const char *label, struct rdt_names *texts)
{
	rdt_bug_shorten(report->heap, texts, MAX_VALUES);
	for (size_t i = 0; i < texts->count; i++)
		put_row(report, i ? "" : label, texts->at[i]);
}

/* A PCI address alone may as well be that of a bridge or a GPU. */
static bool is_adapter(const struct adapter *adapter)
{
	return adapter->is_rdma || adapter->dev || adapter->firmware;
}

/* Those that the incident names, or failing that every RDMA adapter. */
static void put_adapters(const struct rdt_report *report, const struct machine *machine,
                         struct rdt_names *wanted)
{
	struct rdt_heap *heap = report->heap;
	struct rdt_names names = { 0 }, firmware = { 0 }, devices = { 0 };
	bool any_named = false, all_software = true, has_model = false;

	rdt_vec_each(adapter, &machine->adapters)
		any_named |= adapter->is_named && is_adapter(adapter);
	rdt_vec_each(adapter, &machine->adapters) {
		if (adapter->is_named && !is_adapter(adapter))
			rdt_vec_push(heap, &devices, adapter_text(heap, adapter));
		if (!is_adapter(adapter) || (any_named ? !adapter->is_named : !adapter->is_rdma))
			continue;
		rdt_vec_push(heap, &names, adapter_text(heap, adapter));
		all_software &= adapter->is_software;
		has_model |= adapter->model != NULL;
		if (adapter->firmware)
			rdt_names_printf(heap, &firmware, "%s on %s", adapter->firmware,
			                 adapter->pci ? adapter->pci : adapter->dev);
	}
	put_rows(report, "Device:", &devices);
	put_rows(report, "Adapter:", &names);
	put_rows(report, "Firmware:", &firmware);
	if (names.count && all_software)
		return;
	if (!firmware.count)
		rdt_vec_push(heap, wanted,
		             has_model
		                     ? "the adapter's firmware version (ibv_devinfo)"
		                     : "the adapter's model and firmware (lspci -nn, ibv_devinfo)");
	else if (!has_model)
		rdt_vec_push(heap, wanted, "the adapter's model (lspci -nn)");
	if (!machine->drivers.count)
		rdt_vec_push(heap, wanted,
		             machine->has_ofed
		                     ? "the version of OFED (ofed_info -s)"
		                     : "the driver's version, if it is not the kernel's own");
}

void rdt_bug_put_machine(const struct rdt_report *report, const struct rdt_incident *incident,
                         const struct rdt_scope *scope, const struct rdt_bug_log *log,
                         struct rdt_names *wanted)
{
	struct rdt_heap *heap = report->heap;
	const struct rdt_finding *cause = incident->cause;
	struct machine machine = { .heap = heap, .kernel = scope ? scope->kernel : NULL };

	rdt_vec_each(finding, &incident->findings) {
		struct adapter adapter = adapter_in(heap, (*finding)->fields);

		adapter.is_named = true;
		if ((*finding)->scope == scope)
			add_adapter(&machine, adapter);
	}
	read_model(&machine, report->result->model, scope);
	read_log(&machine, log, scope);
	put_row(report, "Host:", report->several_hosts && scope ? scope->host : NULL);
	put_row(report, "Kernel:", machine.kernel);
	put_row(report, "Build:", machine.build);
	if (machine.taint)
		put_row(report, "Taint:",
		        *machine.taint ? rdt_format(heap, "Tainted: %s", machine.taint)
		                       : "Not tainted");
	if (!machine.kernel)
		rdt_vec_push(
			heap, wanted,
			"the kernel and its taint (cat /proc/version /proc/sys/kernel/tainted)");
	else if (!machine.taint)
		rdt_vec_push(heap, wanted, "the kernel's taint (cat /proc/sys/kernel/tainted)");
	put_row(report, "Machine:", machine.hardware);
	put_adapters(report, &machine, wanted);
	if (machine.has_ofed)
		rdt_vec_push(heap, &machine.drivers, "OFED, which is out of tree");
	put_rows(report, "Driver:", &machine.drivers);
	put_row(report, "Test:", cause->at.test);
	put_row(report, "Began in:", cause->began_in_test);
	if (!cause->at.test)
		rdt_vec_push(heap, wanted, "what was running, and how to reproduce it");
	if (machine.has_ofed || (machine.taint && strpbrk(machine.taint, "PO")))
		rdt_vec_push(heap, wanted, "whether it happens without out-of-tree modules");
}
