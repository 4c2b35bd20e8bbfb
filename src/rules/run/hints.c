#include "rules/run/hints.h"

/* Returns where its captures go. */
static struct rdt_hint_capture *add_hint(struct rdt_buf *hints, uint32_t regex, uint32_t captures)
{
	size_t bytes =
		sizeof(struct rdt_hint) +
		(captures == RDT_HINT_UNTRIED ? 0 : captures * sizeof(struct rdt_hint_capture));
	struct rdt_hint *hint =
		(void *)(hints->room - hints->len > bytes ? hints->ptr + hints->len
	                                                  : rdt_buf_reserve(hints, bytes));

	hints->len += bytes;
	*hint = (struct rdt_hint){ regex, captures };
	return (void *)(hint + 1);
}

static inline enum rdt_field_type type_of(struct rdt_hinter *hinter, uint32_t regex,
                                          const char *name)
{
	struct rdt_capture_type *known = &hinter->types[(uintptr_t)name % RDT_COUNT(hinter->types)];

	if (known->name != name)
		*known = (struct rdt_capture_type){
			name, rdt_field_type_of(&hinter->rules->by_regex.at[regex]->steps, name)
		};
	return known->type;
}

static inline int64_t typed_number(enum rdt_field_type type, struct rdt_str capture)
{
	int64_t number;

	if (type == RDT_AS_HEX64)
		return RDT_UNKNOWN;
	if (type == RDT_AS_STRING ||
	    !rdt_str_to_int(capture, type == RDT_AS_INT ? 10 : 16, &number))
		return RDT_STAYS_TEXT;
	return number == RDT_STAYS_TEXT ? RDT_UNKNOWN : number;
}

static void add_match(struct rdt_hinter *hinter, uint32_t regex, const char *message,
                      struct rdt_buf *hints)
{
	struct rdt_hint_capture *capture = add_hint(hints, regex, (uint32_t)hinter->fields.count);

	rdt_vec_each(field, &hinter->fields) {
		struct rdt_str text = field->value.text;

		*capture++ = (struct rdt_hint_capture){
			field->name, text.len ? (uint32_t)(text.ptr - message) : 0,
			(uint32_t)text.len, typed_number(type_of(hinter, regex, field->name), text)
		};
	}
}

static inline bool try_pattern(struct rdt_hinter *hinter, uint32_t regex,
                               struct rdt_subject *subject, struct rdt_buf *hints)
{
	bool matched =
		rdt_matcher_try(hinter->matcher, regex, subject, hinter->heap, &hinter->fields);

	if (subject->gave_up) {
		subject->gave_up = false;
		(void)add_hint(hints, regex, RDT_HINT_UNTRIED);
		return false;
	}
	if (matched)
		add_match(hinter, regex, subject->message.ptr, hints);
	return matched;
}

const char *rdt_hints_prescan(void *self, struct rdt_str text)
{
	struct rdt_hinter *hinter = self;

	rdt_matcher_prescan(hinter->matcher, text);
	return rdt_matcher_next_hit(hinter->matcher);
}

const char *rdt_hints_make(void *self, struct rdt_str message, struct rdt_buf *hints)
{
	struct rdt_hinter *hinter = self;
	const struct rdt_wording *const *wordings = hinter->rules->by_regex.at;
	const uint32_t *ids = NULL;
	size_t count = rdt_matcher_prescanned(hinter->matcher, message, &ids);
	struct rdt_subject subject = { .message = message };
	bool matched = false, any_generic = false;

	for (size_t i = 0; i < count; i++) {
		if (wordings[ids[i]]->message->generic)
			any_generic = true;
		else
			matched |= try_pattern(hinter, ids[i], &subject, hints);
	}
	for (size_t i = 0; any_generic && i < count; i++) {
		if (!wordings[ids[i]]->message->generic)
			continue;
		if (matched)
			(void)add_hint(hints, ids[i], RDT_HINT_UNTRIED);
		else
			matched = try_pattern(hinter, ids[i], &subject, hints);
	}
	return rdt_matcher_next_hit(hinter->matcher);
}
