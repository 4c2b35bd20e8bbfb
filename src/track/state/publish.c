/* Hands each object and counter to the model, and to the rules as an event. */
#include "track/state/state.h"

#include "util/clock.h"
#include "util/text.h"

const char *const rdt_state_events[] = { "state.machine", "state.device",   "state.port",
	                                 "state.gid",     "state.pkey",     "state.interface",
	                                 "state.pci",     "state.limit",    "state.process",
	                                 "state.remote",  "state.part",     RDT_COUNTER_EVENT,
	                                 RDT_ENDS_EVENT,  RDT_SUBNET_EVENT, NULL };

_Static_assert(RDT_COUNT(rdt_state_events) == RDT_OBJECT_KINDS + 4, "name the object's event");

void rdt_state_emit(struct rdt_state *self, const char *name, const struct rdt_line *line,
                    const struct rdt_state_facts *facts)
{
	self->context.emit(self->context.self, &(struct rdt_event){ .name = name,
	                                                            .scope = facts->scope,
	                                                            .lines = line,
	                                                            .line_count = 1,
	                                                            .fields = &facts->fields,
	                                                            .repeats = 1,
	                                                            .readings = &facts->lines });
}

/* It lasts until the next call. */
static struct rdt_value as_json(struct rdt_state *self, const struct rdt_fields *fields)
{
	self->text.len = 0;
	rdt_text_json_fields(&self->text, fields);
	return rdt_text(rdt_buf_str(&self->text));
}

static int64_t per_hour(int64_t rise, int64_t span_us)
{
	double rate = (double)rise * (double)RDT_HOUR_US / (double)span_us;

	return rate < (double)INT64_MAX ? (int64_t)rate : INT64_MAX;
}

static void publish_counter(struct rdt_state *self, const struct rdt_state_machine *machine,
                            const struct rdt_state_object *object,
                            const struct rdt_state_reading *reading,
                            const struct rdt_state_facts *owner)
{
	const struct rdt_state_counter *known =
		rdt_state_counter_of(self->knowledge, reading->name);
	bool timed =
		reading->first_time_us != RDT_UNKNOWN && reading->time_us > reading->first_time_us;
	int64_t span_us = timed ? reading->time_us - reading->first_time_us : RDT_UNKNOWN;
	struct rdt_value class_name = rdt_text_or_null(known ? known->class_name : NULL);
	struct rdt_value rise = reading->samples > 1 ? rdt_int(reading->rise) : RDT_NO_VALUE;
	struct rdt_value stuck = rdt_int(known && known->max == reading->value.number);

	RDT_PUT(rdt_model_table(self->context.model, "t_counters"), RDT_NO_VALUE,
	        RDT_PLACE_COLUMNS(machine->scope, reading->line->at), rdt_int(machine->number),
	        rdt_text_or_null(rdt_object_names[object->kind]), as_json(self, &object->key),
	        rdt_text_or_null(reading->name), class_name, reading->value, reading->first,
	        rdt_int(reading->samples), rise, rdt_int_or_null(span_us), stuck,
	        rdt_int(reading->was_reset));
	if (!reading->value.number && !reading->first.number && !reading->rise)
		return;
	struct rdt_state_facts facts = { .heap = rdt_heap_child(owner->heap),
		                         .scope = owner->scope };

	rdt_facts_add(&facts, "counter", rdt_text_or_null(reading->name), reading->line);
	rdt_facts_add(&facts, "value", reading->value, reading->line);
	rdt_facts_add(&facts, "class", class_name, NULL);
	rdt_facts_add(&facts, "samples", rdt_int(reading->samples), NULL);
	if (reading->samples > 1)
		rdt_facts_add(&facts, "first", reading->first, reading->first_line);
	rdt_facts_add(&facts, "rise", rise, NULL);
	if (timed) {
		rdt_facts_add(&facts, "seconds",
		              rdt_int((span_us + RDT_SECOND_US / 2) / RDT_SECOND_US), NULL);
		rdt_facts_add(&facts, "per_hour", rdt_int(per_hour(reading->rise, span_us)), NULL);
	}
	rdt_facts_add(&facts, "stuck", stuck, NULL);
	rdt_facts_add(&facts, "reset", rdt_int(reading->was_reset), NULL);
	rdt_facts_add_all(&facts, owner);
	rdt_state_emit(self, RDT_COUNTER_EVENT, reading->line, &facts);
	rdt_heap_free(facts.heap);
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

	RDT_PUT(rdt_model_table(self->context.model, "t_objects"), RDT_NO_VALUE,
	        RDT_PLACE_COLUMNS(machine->scope, object->line->at), rdt_int(machine->number),
	        rdt_text_or_null(rdt_object_names[object->kind]), as_json(self, &facts.fields));
	rdt_state_emit(self, rdt_state_events[object->kind], object->line, &facts);
	rdt_state_add_member(self, machine, object, &facts);
	rdt_vec_each(reading, &object->readings)
		if (reading->is_counter)
			publish_counter(self, machine, object, reading, &facts);
	rdt_heap_free(heap);
}

void rdt_state_publish(void *state)
{
	struct rdt_state *self = state;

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
