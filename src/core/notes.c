#include "core/notes.h"

static bool same_note(const struct rdt_note *a, const struct rdt_note *b)
{
	return a->kind == b->kind && a->count == b->count && a->limit == b->limit &&
	       a->line == b->line && a->alignment.offset_us == b->alignment.offset_us &&
	       rdt_same_text(a->path, b->path) && rdt_same_text(a->name, b->name) &&
	       rdt_same_text(a->other, b->other);
}

void rdt_note_add(struct rdt_notes *notes, const struct rdt_note *note)
{
	rdt_vec_each(known, &notes->all)
		if (same_note(*known, note))
			return;
	if (notes->all.count == RDT_MAX_NOTES) {
		notes->left_out++;
		return;
	}
	struct rdt_note *copy = RDT_NEW(notes->heap, struct rdt_note);

	*copy = *note;
	copy->path = rdt_text_copy(notes->heap, copy->path);
	copy->name = rdt_text_copy(notes->heap, copy->name);
	copy->other = rdt_text_copy(notes->heap, copy->other);
	for (size_t i = 0; i < RDT_MAX_NAMED_FILES; i++) {
		copy->read.first[i] = rdt_text_copy(notes->heap, copy->read.first[i]);
		copy->skipped.first[i] = rdt_text_copy(notes->heap, copy->skipped.first[i]);
	}
	rdt_vec_push(notes->heap, &notes->all, copy);
}

void rdt_note_unread(struct rdt_notes *notes, struct rdt_unread file)
{
	file.path = rdt_text_copy(notes->heap, file.path);
	file.why = rdt_text_copy(notes->heap, file.why);
	file.host = rdt_text_copy(notes->heap, file.host);
	rdt_vec_push(notes->heap, &notes->unread, file);
	RDT_NOTE(notes, RDT_NOTE_UNREAD, .path = file.path, .name = file.why);
}
