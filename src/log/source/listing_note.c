/* The note that names what was read of a folder or an archive, and what was not. */
#include "log/source/listing.h"

void rdt_skipped_add(struct rdt_skipped *skipped, const char *name)
{
	struct rdt_names *list =
		rdt_log_name_of(name).log_like ? &skipped->log_like : &skipped->others;

	skipped->count++;
	if (list->count < RDT_MAX_NAMED_FILES)
		rdt_vec_push(skipped->heap, list, rdt_strdup(skipped->heap, rdt_str_of(name)));
}

struct rdt_file_list rdt_skipped_files(const struct rdt_skipped *skipped)
{
	struct rdt_file_list files = { 0 };

	rdt_vec_each(path, &skipped->log_like)
		rdt_file_list_add(&files, *path);
	rdt_vec_each(path, &skipped->others)
		rdt_file_list_add(&files, *path);
	files.count = skipped->count;
	return files;
}

void rdt_survey_note(struct rdt_survey *survey, struct rdt_notes *notes)
{
	struct rdt_note note = { .path = rdt_path_spoken(survey->path),
		                 .count = survey->skipped.count,
		                 .skipped = rdt_skipped_files(&survey->skipped) };

	rdt_vec_each(log, &survey->logs)
		if (!log->unread)
			rdt_file_list_add(&note.read, log->folder.ptr);
	if (note.read.count)
		note.kind = note.count ? RDT_NOTE_READ_AND_SKIPPED : RDT_NOTE_READ;
	else if (note.count)
		note.kind = RDT_NOTE_ALL_SKIPPED;
	else if (!survey->logs.count)
		note.kind = survey->files ? RDT_NOTE_EMPTY_FILES : RDT_NOTE_EMPTY_FOLDER;
	else
		return;
	rdt_note_add(notes, &note);
}
