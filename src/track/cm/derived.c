/* Builds the events that the CM tracker hands to the rules. */
#include "track/cm/cm.h"

#define MAX_LINES 8

void rdt_cm_add_field(struct rdt_cm_derived *event, const char *name, struct rdt_value value)
{
	if (value.type != RDT_NULL && event->field_count < RDT_COUNT(event->fields))
		event->fields[event->field_count++] = (struct rdt_field){ name, value };
}

void rdt_cm_add_line(struct rdt_cm_derived *event, const struct rdt_line *line)
{
	if (line && event->lines.count < MAX_LINES)
		rdt_quote_line(&event->lines, line);
}

static void add_text(struct rdt_cm_derived *event, const char *name, const char *text)
{
	rdt_cm_add_field(event, name, rdt_nonempty(rdt_str_of(text)));
}

static void begin(struct rdt_cm_derived *event, struct rdt_cm_conns *conns, enum rdt_cm_side side)
{
	const struct rdt_cm_transport *transport = conns->transport;

	event->conns = conns;
	event->repeats = 1;
	event->field_count = event->lines.count = 0;
	add_text(event, "transport", transport->name);
	add_text(event, "label", transport->label);
	add_text(event, "side", rdt_cm_side_names[side]);
	add_text(event, "who", transport->side_labels[side]);
	add_text(event, "peer", transport->side_labels[!side]);
}

void rdt_cm_derive_controller(struct rdt_cm_derived *event,
                              const struct rdt_cm_controller *controller)
{
	begin(event, controller->conns, controller->side);
	add_text(event, controller->conns->addressed ? "address" : "ctrl", controller->name);
}

void rdt_cm_derive(struct rdt_cm_derived *event, const struct rdt_cm_endpoint *end, bool with_qid)
{
	const struct rdt_cm_endpoint *active = end->side == RDT_CM_ACTIVE ? end : end->peer;
	const struct rdt_cm_controller *controller = active ? active->controller : end->teardown_of;

	begin(event, end->conns, end->side);
	if (end->conns->addressed)
		add_text(event, "address", end->controller->name);
	else
		add_text(event, "ctrl", controller ? controller->name : NULL);
	if (!with_qid || (end->anonymous && end->established))
		return;
	rdt_cm_add_field(event, "qid", rdt_int_or_null(end->qid));
	rdt_cm_add_field(event, "endpoint", rdt_int(end->id));
}

void rdt_cm_emit(struct rdt_cm_derived *event, const char *name)
{
	const struct rdt_tracker_context *context = &event->conns->cm->context;
	const struct rdt_fields fields = { event->fields, event->field_count, event->field_count };

	context->emit(context->self, &(struct rdt_event){
					     .name = name,
					     .scope = event->conns->scope,
					     .lines = event->lines.at,
					     .line_count = event->lines.count,
					     .fields = &fields,
					     .repeats = event->repeats,
				     });
}

void rdt_cm_report_up(const struct rdt_cm_controller *controller, const struct rdt_line *line)
{
	struct rdt_cm_derived event;

	rdt_cm_derive_controller(&event, controller);
	rdt_cm_add_line(&event, line);
	rdt_cm_emit(&event, "cm.up");
}
