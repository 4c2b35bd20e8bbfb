/* The note that names what was read of a folder or an archive, and what was not. */
#include "input/survey.h"

#define MAX_NAMED 12

void rdt_skipped_add(struct rdt_skipped *skipped, const char *name)
{
	struct rdt_names *list =
		rdt_log_name_of(name).log_like ? &skipped->log_like : &skipped->others;

	skipped->count++;
	if (list->count < MAX_NAMED)
		rdt_vec_push(skipped->heap, list, rdt_strdup(skipped->heap, rdt_str_of(name)));
}

/* A bare word gets a "./", by which a reader and the redactor know it for a file's name. */
static void list_name(struct rdt_buf *out, size_t *listed, const char *name)
{
	if (++*listed <= MAX_NAMED)
		rdt_buf_printf(out, "%s%s%s", *listed > 1 ? ", " : "",
		               strpbrk(name, "./") ? "" : "./", name);
}

static void list_rest(struct rdt_buf *out, size_t count)
{
	if (count > MAX_NAMED)
		rdt_buf_printf(out, " and %zu more", count - MAX_NAMED);
}

void rdt_skipped_list(const struct rdt_skipped *skipped, struct rdt_buf *out)
{
	size_t listed = 0;

	rdt_vec_each(path, &skipped->log_like)
		list_name(out, &listed, *path);
	rdt_vec_each(path, &skipped->others)
		list_name(out, &listed, *path);
	list_rest(out, skipped->count);
}

void rdt_survey_note(struct rdt_survey *survey, struct rdt_notes *notes)
{
	struct rdt_buf text = { .heap = survey->heap };
	const char *place = rdt_path_spoken(survey->path);
	size_t read = 0, skipped = survey->skipped.count;

	rdt_vec_each(log, &survey->logs)
		if (!log->unread)
			list_name(&text, &read, log->folder.ptr);
	list_rest(&text, read);
	if (skipped) {
		rdt_buf_printf(&text, "%sskipped %zu %sfile%s: ", read ? "; " : "", skipped,
		               read ? "other " : "", skipped == 1 ? "" : "s");
		rdt_skipped_list(&survey->skipped, &text);
	}
	if (read)
		rdt_note(notes, "From %s, read %s.", place, rdt_buf_cstr(&text));
	else if (skipped)
		rdt_note(notes, "%s holds no logs that can be read; %s.", place,
		         rdt_buf_cstr(&text));
	else if (!survey->logs.count)
		rdt_note(notes, "%s holds no logs: %s empty.", place,
		         survey->files ? "its files are" : "it is");
}
