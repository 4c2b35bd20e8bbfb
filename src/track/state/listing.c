/* Reads the names and values of one tool's output into objects. */
#include "track/state/state.h"

#define MAX_LIST_BYTES 1024
#define MAX_QUOTED_BYTES 1024
/* Finding a reading takes time in proportion to this. */
#define MAX_READINGS_OF_OBJECT 8192

static bool has_room(struct rdt_state *self)
{
	if (self->readings < RDT_MAX_STATE_READINGS) {
		self->readings++;
		return true;
	}
	RDT_NOTE(self->context.notes, RDT_NOTE_TOO_MANY_READINGS, .limit = RDT_MAX_STATE_READINGS);
	return false;
}

/* The readings of one line share one copy of it. */
static const struct rdt_line *keep_line(struct rdt_state *self, struct rdt_state_listing *listing,
                                        const struct rdt_line *line)
{
	struct rdt_line cut = *line;

	if (listing->line && listing->line->at.order == line->at.order)
		return listing->line;
	cut.text.len = RDT_MIN(cut.text.len, MAX_QUOTED_BYTES);
	listing->line = rdt_line_clone(self->heap, &cut);
	return listing->line;
}

/* The object that the headings so far lead to. NULL if there is no room for it. */
static struct rdt_state_object *object_at(struct rdt_state *self, struct rdt_state_listing *listing,
                                          enum rdt_object_kind kind, const struct rdt_line *line)
{
	struct rdt_state_object *object =
		rdt_objects_find(self, &listing->objects, kind, &listing->place);

	if (object || !has_room(self))
		return object;
	object = RDT_NEW(self->heap, struct rdt_state_object);
	object->kind = kind;
	object->line = keep_line(self, listing, line);
	rdt_vec_push(self->heap, &object->tools, listing->tool->name);
	for (const char *const *key = rdt_object_keys[kind]; *key; key++)
		rdt_fields_set(self->heap, &object->key, *key,
		               rdt_fields_get(&listing->place, *key));
	if (kind == RDT_OBJECT_PORT || kind == RDT_OBJECT_REMOTE)
		rdt_fields_set(self->heap, &object->key, RDT_NTH_KEY,
		               rdt_fields_get(&listing->place, RDT_NTH_KEY));
	rdt_objects_add(self, &listing->objects, object);
	return object;
}

/* A heading ends those below it: after another `dev`, the port is not known. */
static void set_key(struct rdt_state *self, struct rdt_state_listing *listing, const char *field,
                    struct rdt_value printed)
{
	struct rdt_value value = rdt_state_convert(self, field, printed);

	if (value.type == RDT_NULL ||
	    rdt_value_equal(value, rdt_fields_get(&listing->place, field)) ||
	    self->readings == RDT_MAX_STATE_READINGS)
		return;
	if (value.type == RDT_TEXT)
		value = rdt_text_or_null(rdt_map_intern(&self->names, value.text));
	if (!strcmp(field, "dev"))
		rdt_fields_set(self->heap, &listing->place, RDT_NTH_KEY, RDT_NO_VALUE);
	for (size_t kind = 0; kind < RDT_OBJECT_KINDS; kind++) {
		bool below = false;

		for (const char *const *key = rdt_object_keys[kind]; *key; key++) {
			/* A part belongs to any of three, of which none is below another. */
			if (below && (kind != RDT_OBJECT_PART || !key[1]))
				rdt_fields_set(self->heap, &listing->place, *key, RDT_NO_VALUE);
			below |= !strcmp(*key, field);
		}
	}
	rdt_fields_set(self->heap, &listing->place, rdt_map_intern(&self->names, rdt_str_of(field)),
	               value);
}

static void extend_list(struct rdt_state *self, struct rdt_state_reading *list,
                        struct rdt_value value)
{
	struct rdt_buf text = { .heap = self->heap };

	if (list->value.text.len > MAX_LIST_BYTES || !has_room(self))
		return;
	rdt_value_print(&text, list->value);
	rdt_buf_putc(&text, ' ');
	rdt_value_print(&text, value);
	list->value = list->first = rdt_text(rdt_buf_str(&text));
}

static bool is_unnamed_port(const struct rdt_state_object *object)
{
	return object && object->kind == RDT_OBJECT_PORT &&
	       (!rdt_fields_find(&object->key, "dev") || !rdt_fields_find(&object->key, "port"));
}

/* `reading` has its name, value and flags. */
static void add_reading(struct rdt_state *self, struct rdt_state_scope *state,
                        enum rdt_object_kind kind, struct rdt_state_reading reading,
                        const struct rdt_line *line)
{
	struct rdt_state_listing *listing = &state->listing;
	struct rdt_state_object *object =
		reading.value.type == RDT_NULL ? NULL : object_at(self, listing, kind, line);
	struct rdt_state_reading *old = rdt_object_reading(object, reading.name);

	if (old && rdt_state_value_of(self, reading.name)->is_list) {
		extend_list(self, old, reading.value);
		return;
	}
	if (old && old->line->at.order == line->at.order)
		return;
	/* A tool prints each reading once, so this is its next run, or else the next port. */
	if (old) {
		if (reading.is_counter || !is_unnamed_port(object))
			rdt_machines_merge(self, state);
		else
			rdt_fields_set(
				self->heap, &listing->place, RDT_NTH_KEY,
				rdt_int(rdt_fields_get(&listing->place, RDT_NTH_KEY).number + 1));
		object = object_at(self, listing, kind, line);
	}
	if (object && object->readings.count == MAX_READINGS_OF_OBJECT) {
		RDT_NOTE(self->context.notes, RDT_NOTE_TOO_MANY_READINGS,
		         .limit = MAX_READINGS_OF_OBJECT);
		return;
	}
	if (!object || !has_room(self))
		return;
	reading.value = reading.first = rdt_value_clone(self->heap, reading.value);
	reading.line = reading.first_line = keep_line(self, listing, line);
	reading.time_us = state->sample_us == RDT_UNKNOWN ? line->at.time_us : state->sample_us;
	reading.first_time_us = reading.time_us;
	reading.samples = 1;
	rdt_vec_push(self->heap, &object->readings, reading);
}

static void take_part(struct rdt_state *self, struct rdt_state_scope *state,
                      enum rdt_object_kind kind, const struct rdt_field *part,
                      const struct rdt_line *line)
{
	if (rdt_object_has_key(kind, part->name)) {
		set_key(self, &state->listing, part->name, part->value);
		object_at(self, &state->listing, kind, line);
		return;
	}
	add_reading(self, state, kind,
	            (struct rdt_state_reading){
			    .name = rdt_map_intern(&self->names, rdt_str_of(part->name)),
			    .value = rdt_state_convert(self, part->name, part->value),
			    .is_field = true },
	            line);
}

static void take_field(struct rdt_state *self, struct rdt_state_scope *state,
                       enum rdt_object_kind kind, const struct rdt_field *field,
                       const struct rdt_line *line)
{
	const char *pattern = rdt_state_value_of(self, field->name)->match;

	if (!pattern || field->value.type != RDT_TEXT)
		take_part(self, state, kind, field, line);
	else if (rdt_state_match(self, pattern, rdt_str_trim(field->value.text), &self->parts))
		rdt_vec_each(part, &self->parts)
			take_part(self, state, kind, part, line);
}

bool rdt_listing_take_pair(struct rdt_state *self, struct rdt_state_scope *state,
                           struct rdt_str name, struct rdt_value value, const struct rdt_line *line)
{
	name = rdt_str_trim(name);
	const struct rdt_state_target *target = rdt_state_target_of(state->listing.tool, name);

	if (!target)
		return false;
	enum rdt_object_kind kind =
		target->kind == RDT_OBJECT_CURRENT ? state->listing.kind : target->kind;

	if (!target->is_counter) {
		if (target->field)
			take_field(self, state, kind, &(struct rdt_field){ target->field, value },
			           line);
		return true;
	}
	value.text = rdt_str_trim(value.text);
	int64_t count = rdt_value_int(value);

	if (count == RDT_UNKNOWN)
		return target->field != NULL;
	if (!has_room(self))
		return true;
	self->readings--; /* add_reading() counts it */
	/* A count past 2^63 reads as negative. */
	add_reading(self, state, kind,
	            (struct rdt_state_reading){
			    .name = rdt_map_intern(
				    &self->names, target->field ? rdt_str_of(target->field) : name),
			    .value = rdt_int(count < 0 ? INT64_MAX : count),
			    .is_counter = true,
			    .is_field = target->field != NULL },
	            line);
	return true;
}

bool rdt_listing_take_pairs(struct rdt_state *self, struct rdt_state_scope *state,
                            struct rdt_str text, const struct rdt_line *line)
{
	bool known = false;

	while (text.len && rdt_state_match(self, state->listing.tool->pair, text, &self->pair)) {
		struct rdt_value name = rdt_fields_get(&self->pair, "name");
		struct rdt_value value = rdt_fields_get(&self->pair, "value");

		if (!name.text.len || value.type == RDT_NULL)
			break;
		known |= rdt_listing_take_pair(self, state, name.text, value, line);
		const char *name_end = name.text.ptr + name.text.len;
		const char *end = value.text.len ? value.text.ptr + value.text.len : name_end;

		text = rdt_str_skip(text, (size_t)(RDT_MAX(end, name_end) - text.ptr));
	}
	return known;
}

void rdt_listing_take_file(struct rdt_state *self, struct rdt_state_listing *listing)
{
	if (!listing->tool->file)
		return;
	const char *path = self->context.sources->at[listing->source - 1]->path;
	const char *slash = strrchr(path, '/');

	if (rdt_state_match(self, listing->tool->file, rdt_str_of(slash ? slash + 1 : path),
	                    &self->parts))
		rdt_vec_each(key, &self->parts)
			set_key(self, listing, key->name, key->value);
}

static bool is_reading(enum rdt_object_kind kind, const char *field)
{
	return !rdt_object_has_key(kind, field) && strcmp(field, "name") != 0 &&
	       strcmp(field, "value") != 0 && strcmp(field, "pairs") != 0 && *field != '_';
}

/* A row is a line that has its object's last key. Two rows may be of one object. */
static void pass_headings(struct rdt_state *self, struct rdt_state_scope *state,
                          const struct rdt_event *event)
{
	struct rdt_state_listing *listing = &state->listing;
	bool is_row = false;

	for (const char *const *key = rdt_object_keys[listing->kind]; *key; key++)
		is_row = rdt_fields_find(event->fields, *key) != NULL;
	rdt_vec_each(heading, &listing->tool->headings) {
		const char *name = rdt_map_intern(&self->names, rdt_str_of(*heading));
		const struct rdt_state_object *row =
			rdt_objects_find(self, &listing->objects, listing->kind, &listing->place);

		set_key(self, listing, name, rdt_fields_get(event->fields, name));
		if (is_row && !rdt_object_reading(row, name))
			take_part(
				self, state, listing->kind,
				&(struct rdt_field){ name, rdt_fields_get(&listing->place, name) },
				event->lines);
	}
}

void rdt_listing_take_event(struct rdt_state *self, struct rdt_state_scope *state,
                            enum rdt_object_kind kind, const struct rdt_event *event)
{
	struct rdt_state_listing *listing = &state->listing;
	const struct rdt_fields *fields = event->fields;
	struct rdt_value name = rdt_fields_get(fields, "name");
	bool is_heading = false;

	if (kind != RDT_OBJECT_CURRENT)
		listing->kind = kind;
	kind = listing->kind;
	for (const char *const *key = rdt_object_keys[kind]; *key; key++) {
		is_heading |= rdt_fields_find(fields, *key) != NULL;
		set_key(self, listing, *key, rdt_fields_get(fields, *key));
	}
	/* grep leaves the rows of several switches without their headings. */
	if (is_heading && kind == RDT_OBJECT_REMOTE)
		rdt_fields_set(
			self->heap, &listing->place, RDT_NTH_KEY,
			rdt_fields_find(&listing->place, "remote")
				? RDT_NO_VALUE
				: rdt_int_or_null(rdt_value_int(rdt_fields_get(fields, "lid"))));
	if (is_heading && name.type == RDT_NULL)
		object_at(self, listing, kind, event->lines);
	rdt_vec_each(field, fields)
		if (is_reading(kind, field->name) &&
		    !rdt_names_have(&listing->tool->headings, field->name))
			take_field(self, state, kind, field, event->lines);
	if (name.type == RDT_TEXT && !rdt_fields_find(fields, "value") &&
	    self->readings < RDT_MAX_STATE_READINGS)
		listing->awaited = rdt_map_intern(&self->names, name.text);
	else if (name.type == RDT_TEXT)
		rdt_listing_take_pair(self, state, name.text, rdt_fields_get(fields, "value"),
		                      event->lines);
	rdt_listing_take_pairs(self, state, rdt_fields_get(fields, "pairs").text, event->lines);
	pass_headings(self, state, event);
}
