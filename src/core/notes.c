#include "core/notes.h"

static bool same_text(const char *a, const char *b)
{
	return rdt_str_equal(rdt_str_of(a), rdt_str_of(b));
}

static bool same_note(const struct rdt_note *a, const struct rdt_note *b)
{
	return a->kind == b->kind && a->count == b->count && a->limit == b->limit &&
	       a->line == b->line && a->alignment.offset_us == b->alignment.offset_us &&
	       same_text(a->path, b->path) && same_text(a->name, b->name) &&
	       same_text(a->other, b->other);
}

static void keep(struct rdt_heap *heap, const char **text)
{
	*text = *text ? rdt_strdup(heap, rdt_str_of(*text)) : NULL;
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
	keep(notes->heap, &copy->path);
	keep(notes->heap, &copy->name);
	keep(notes->heap, &copy->other);
	for (size_t i = 0; i < RDT_MAX_NAMED_FILES; i++) {
		keep(notes->heap, &copy->read.first[i]);
		keep(notes->heap, &copy->skipped.first[i]);
	}
	rdt_vec_push(notes->heap, &notes->all, copy);
}

void rdt_note_unread(struct rdt_notes *notes, struct rdt_unread file)
{
	keep(notes->heap, &file.path);
	keep(notes->heap, &file.why);
	keep(notes->heap, &file.host);
	rdt_vec_push(notes->heap, &notes->unread, file);
	RDT_NOTE(notes, RDT_NOTE_UNREAD, .path = file.path, .name = file.why);
}
