#include "triage/devices.h"

#include "util/map.h"

/* Names past this many are not learnt, and their findings link by name and time alone. */
#define MAX_NAMES 65536

static const char *const name_fields[] = { "dev", "netdev" };

void rdt_devices_learn(const struct rdt_event *event)
{
	struct rdt_scope *scope = event->scope;
	struct rdt_str address = rdt_fields_get(event->fields, "pci").text;
	struct rdt_map *addresses = scope->slots[RDT_SLOT_DEVICES];

	if (!addresses) {
		addresses = scope->slots[RDT_SLOT_DEVICES] = RDT_NEW(scope->heap, struct rdt_map);
		addresses->heap = scope->heap;
	}
	for (size_t i = 0; address.len && i < RDT_COUNT(name_fields); i++) {
		struct rdt_str name = rdt_fields_get(event->fields, name_fields[i]).text;
		const char *known = rdt_map_get(addresses, name);

		if (!name.len ||
		    (known ? rdt_str_is(address, known) : addresses->count >= MAX_NAMES))
			continue;
		rdt_map_put(addresses, name, rdt_strdup(scope->heap, address));
		rdt_free(known);
	}
}

struct rdt_value rdt_devices_address(const struct rdt_event *event)
{
	const struct rdt_map *addresses = event->scope->slots[RDT_SLOT_DEVICES];
	const char *address = NULL;

	for (size_t i = 0; addresses && !address && i < RDT_COUNT(name_fields); i++)
		address =
			rdt_map_get(addresses, rdt_fields_get(event->fields, name_fields[i]).text);
	return rdt_text_or_null(address);
}
