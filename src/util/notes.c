#include "util/notes.h"

#include "util/str.h"

void rdt_note(struct rdt_notes *notes, const char *format, ...)
{
	struct rdt_buf text = { .heap = notes->heap };
	va_list args;

	va_start(args, format);
	rdt_buf_vprintf(&text, format, args);
	va_end(args);
	rdt_vec_each(known, &notes->texts) {
		if (!strcmp(*known, text.ptr)) {
			rdt_buf_free(&text);
			return;
		}
	}
	if (notes->texts.count < RDT_MAX_NOTES) {
		rdt_vec_push(notes->heap, &notes->texts, text.ptr);
	} else {
		notes->left_out++;
		rdt_buf_free(&text);
	}
}

const char *rdt_note_unread(struct rdt_notes *notes, struct rdt_unread file)
{
	struct rdt_heap *heap = notes->heap;
	const char *note =
		rdt_format(heap, "Could not read all of %s (%s), so the report is incomplete.",
	                   file.path, file.why);

	file.path = rdt_strdup(heap, rdt_str_of(file.path));
	file.why = rdt_strdup(heap, rdt_str_of(file.why));
	file.host = file.host ? rdt_strdup(heap, rdt_str_of(file.host)) : NULL;
	rdt_vec_push(heap, &notes->unread, file);
	rdt_note(notes, "%s", note);
	return note;
}
