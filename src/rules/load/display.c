/* Loads the `display` sections. */
#include "rules/load/load.h"
#include "util/cursor.h"

static struct rdt_compared_object load_compared(struct rdt_heap *heap, const struct rdt_node *entry)
{
	static const char *const keys[] = { "object", "keys", "readings", "may_vanish", NULL };

	rdt_node_check_keys(heap, entry, keys);
	return (struct rdt_compared_object){
		.object = rdt_node_text(heap, rdt_node_need(heap, entry, "object")),
		.keys = rdt_key_names(heap, entry, "keys"),
		.readings = rdt_node_names(heap, rdt_node_need(heap, entry, "readings")),
		.may_vanish = rdt_key_bool(heap, entry, "may_vanish", false),
	};
}

void rdt_load_display(struct rdt_heap *heap, struct rdt_display *display,
                      const struct rdt_node *section)
{
	static const char *const keys[] = { "controller_steps",
		                            "controller_fields",
		                            "missed_disconnects",
		                            "unconfirmed_disconnects",
		                            "error_classes",
		                            "compared",
		                            NULL };
	const struct rdt_node *steps = rdt_node_get(section, "controller_steps");

	rdt_node_check_keys(heap, section, keys);
	for (size_t i = 0; i < rdt_node_pairs(heap, steps); i++) {
		const struct rdt_node *glob = rdt_node_key(steps, i);

		for (const char *c = glob->text; *c; c++)
			if (!rdt_is_name_byte(*c) && !strchr("*?", *c))
				rdt_node_fail(
					heap, glob,
					"expected an event's name, in which * and ? may stand");
		rdt_vec_push(heap, &display->step_events, glob->text);
		rdt_vec_push(heap, &display->step_words,
		             rdt_node_text(heap, rdt_node_value(steps, i)));
	}
	rdt_node_each(entry, rdt_node_get(section, "compared"))
		rdt_vec_push(heap, &display->compared, load_compared(heap, entry));
	rdt_node_add_names(heap, rdt_node_get(section, "error_classes"), &display->error_classes);
	rdt_node_add_names(heap, rdt_node_get(section, "controller_fields"),
	                   &display->controller_fields);
	rdt_node_add_names(heap, rdt_node_get(section, "missed_disconnects"),
	                   &display->missed_disconnects);
	rdt_node_add_names(heap, rdt_node_get(section, "unconfirmed_disconnects"),
	                   &display->unconfirmed_disconnects);
}
