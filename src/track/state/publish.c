/* Hands each object and counter to the model, and to the rules as an event. */
#include "track/state/state.h"
#include "util/clock.h"

#include "db/schema/state_rows.h"

const char *const rdt_state_events[] = { "state.machine", "state.device",   "state.port",
	                                 "state.gid",     "state.pkey",     "state.interface",
	                                 "state.pci",     "state.limit",    "state.process",
	                                 "state.remote",  "state.part",     RDT_COUNTER_EVENT,
	                                 RDT_ENDS_EVENT,  RDT_SUBNET_EVENT, NULL };

_Static_assert(RDT_COUNT(rdt_state_events) == RDT_OBJECT_KINDS + 4, "name the object's event");

void rdt_state_emit(struct rdt_state *self, const char *name, struct rdt_scope *scope,
                    const struct rdt_line *line, const struct rdt_state_facts *facts)
{
	self->context.emit(self->context.self, &(struct rdt_event){ .name = name,
	                                                            .scope = scope,
	                                                            .lines = line,
	                                                            .line_count = 1,
	                                                            .fields = &facts->fields,
	                                                            .repeats = 1,
	                                                            .readings = &facts->lines });
}

static struct rdt_state_place place_of(const struct rdt_state_machine *machine,
                                       const struct rdt_line *line)
{
	return (struct rdt_state_place){ machine->scope->id, line->at.source,
		                         (int64_t)line->at.line, line->at.time_us,
		                         machine->number };
}

static int64_t per_hour(const struct rdt_stored_counter *row)
{
	if (row->span_us == RDT_UNKNOWN)
		return RDT_UNKNOWN;
	double rate = (double)row->rise * (double)RDT_HOUR_US / (double)row->span_us;

	return rate < (double)INT64_MAX ? (int64_t)rate : INT64_MAX;
}

static void emit_counter(struct rdt_state *self, const struct rdt_state_machine *machine,
                         const struct rdt_state_reading *reading,
                         const struct rdt_stored_counter *row, const struct rdt_state_facts *owner)
{
	struct rdt_state_facts facts = { .heap = rdt_heap_child(owner->heap) };
	bool timed = row->span_us != RDT_UNKNOWN;

	rdt_facts_add(&facts, "counter", rdt_text_or_null(row->name), reading->line);
	rdt_facts_add(&facts, "value", reading->value, reading->line);
	rdt_facts_add(&facts, "class", rdt_text_or_null(row->class_name), NULL);
	rdt_facts_add(&facts, "samples", rdt_int(row->samples), NULL);
	rdt_facts_add(&facts, "first", row->samples > 1 ? reading->first : RDT_NO_VALUE,
	              reading->first_line);
	rdt_facts_add(&facts, "rise", rdt_int_or_null(row->rise), NULL);
	rdt_facts_add(&facts, "seconds",
	              timed ? rdt_int((row->span_us + 500000) / 1000000) : RDT_NO_VALUE, NULL);
	rdt_facts_add(&facts, "per_hour", rdt_int_or_null(per_hour(row)), NULL);
	rdt_facts_add(&facts, "stuck", rdt_int(row->stuck), NULL);
	rdt_facts_add(&facts, "reset", rdt_int(row->reset), NULL);
	rdt_vec_each(field, &owner->fields)
		rdt_facts_add(&facts, field->name, field->value, NULL);
	rdt_vec_each(line, &owner->lines)
		rdt_vec_push(facts.heap, &facts.lines, *line);
	rdt_state_emit(self, RDT_COUNTER_EVENT, machine->scope, reading->line, &facts);
	rdt_heap_free(facts.heap);
}

static void publish_counter(struct rdt_state *self, const struct rdt_state_machine *machine,
                            struct rdt_state_object *object,
                            const struct rdt_state_reading *reading,
                            const struct rdt_state_facts *owner)
{
	const struct rdt_state_counter *known =
		rdt_state_counter_of(self->knowledge, reading->name);
	bool timed =
		reading->first_time_us != RDT_UNKNOWN && reading->time_us > reading->first_time_us;
	const struct rdt_stored_counter row = {
		.at = place_of(machine, reading->line),
		.object = rdt_object_names[object->kind],
		.fields = &object->key,
		.name = reading->name,
		.class_name = known ? known->class_name : NULL,
		.value = reading->value.number,
		.first = reading->first.number,
		.samples = reading->samples,
		.rise = reading->samples > 1 ? reading->rise : RDT_UNKNOWN,
		.span_us = timed ? reading->time_us - reading->first_time_us : RDT_UNKNOWN,
		.stuck = known && known->max == reading->value.number,
		.reset = reading->was_reset,
	};

	rdt_model_put_counter(self->context.model, &row);
	if (row.value || row.first || reading->rise)
		emit_counter(self, machine, reading, &row, owner);
}

static void publish_object(struct rdt_state *self, const struct rdt_state_machine *machine,
                           struct rdt_state_object *object)
{
	/* A command's arguments may name an object of which nothing was then printed. */
	if (!object->readings.count && !object->entries.count)
		return;
	if (rdt_object_is_empty(object))
		return;
	struct rdt_heap *heap = rdt_heap_child(self->heap);
	struct rdt_state_facts facts = rdt_state_facts_of(self, heap, machine, object);

	rdt_model_put_object(self->context.model,
	                     &(struct rdt_stored_object){ place_of(machine, object->line),
	                                                  rdt_object_names[object->kind],
	                                                  &facts.fields });
	rdt_state_emit(self, rdt_state_events[object->kind], machine->scope, object->line, &facts);
	rdt_state_add_member(self, machine, object, &facts);
	rdt_vec_each(reading, &object->readings)
		if (reading->is_counter)
			publish_counter(self, machine, object, reading, &facts);
	rdt_heap_free(heap);
}

void rdt_state_publish(struct rdt_state *self)
{
	self->uses_are_of_one_host = true;
	rdt_vec_each(use, &self->uses)
		self->uses_are_of_one_host &= use->scope == self->uses.at->scope;
	if (self->uses_left_out && self->machines.count)
		RDT_NOTE(self->context.notes, RDT_NOTE_TOO_MANY_USES, .limit = RDT_MAX_STATE_USES);
	rdt_vec_each(machine, &self->machines)
		rdt_machine_complete(self, *machine);
	rdt_vec_each(machine, &self->machines)
		rdt_vec_each(object, &(*machine)->objects.all)
			publish_object(self, *machine, *object);
	rdt_state_compare_ends(self);
	rdt_state_compare_subnets(self);
}
