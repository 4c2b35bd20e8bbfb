/* Reads a folder of patches, or one file of them. */
#include "core/log_paths.h"
#include "fixes/index.h"
#include "fixes/mail.h"
#include "util/whole_file.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

#define MAX_FOLDER_DEPTH 8
#define MAX_WARNINGS 5
#define MAX_FILE_BYTES ((off_t)512 << 20)
#define PATCH_NAME "*.@(patch|diff|mbox|mbx|eml)"
/* In place of a problem, for a file such as `series` that does not claim to be a patch. */
#define OTHER_FILE "-"

struct folder {
	struct rdt_heap *heap;
	const struct rdt_fix_reading *reading;
	const char *root;      /* with its slash; the inputs' names are relative to it */
	const char *real_root; /* the same however it was spelt, as the cache is */
	struct rdt_names warnings;
	struct rdt_fix_index index;
};

static bool has_patch_name(const char *name)
{
	return !fnmatch(PATCH_NAME, name, FNM_EXTMATCH | FNM_CASEFOLD);
}

static void add_input(struct folder *folder, const char *name, const struct stat *status)
{
	const char *state = rdt_format(folder->heap, "%jd %jd.%ld", (intmax_t)status->st_size,
	                               (intmax_t)status->st_ctim.tv_sec, status->st_ctim.tv_nsec);
	const char *problem = NULL; /* until the cache or the file's content tells */

	/* As the t.mbox.gz that a list's archive gives for a thread. */
	if (!fnmatch(PATCH_NAME ".@(gz|xz|bz2|zst)", name, FNM_EXTMATCH | FNM_CASEFOLD))
		problem = "is compressed, and was left out; unpack it first";
	else if (status->st_size > MAX_FILE_BYTES)
		problem = has_patch_name(name) ? "is over 512 MiB, and was not read" : OTHER_FILE;
	rdt_vec_push(folder->heap, &folder->index.inputs,
	             (struct rdt_fix_input){ name, state, problem });
}

static void close_folder(void *listing)
{
	(void)closedir(listing);
}

static void list_files(struct folder *folder, const char *below, unsigned depth)
{
	struct rdt_heap *heap = rdt_heap_child(folder->heap);
	const char *path = rdt_format(heap, "%s%s", folder->root, below);
	DIR *listing = opendir(path);
	const struct dirent *entry;
	struct stat status;

	if (listing)
		rdt_defer(heap, close_folder, listing);
	else if (depth)
		rdt_vec_push(
			folder->heap, &folder->warnings,
			rdt_format(folder->heap, "%s cannot be read: %s", path, strerror(errno)));
	else
		rdt_raise(heap, -errno, "cannot read the folder of patches %s: %s", path,
		          strerror(errno));
	while (listing && (entry = readdir(listing))) {
		if (entry->d_name[0] == '.' || fstatat(dirfd(listing), entry->d_name, &status, 0))
			continue;
		if (S_ISREG(status.st_mode))
			add_input(folder, rdt_format(folder->heap, "%s%s", below, entry->d_name),
			          &status);
		else if (S_ISDIR(status.st_mode) && entry->d_type != DT_LNK &&
		         depth < MAX_FOLDER_DEPTH)
			list_files(folder, rdt_format(heap, "%s%s/", below, entry->d_name),
			           depth + 1);
	}
	rdt_heap_free(heap);
}

static bool touches(const struct rdt_mail *mail, const struct rdt_names *globs)
{
	rdt_vec_each(file, &mail->files)
		if (rdt_names_match(globs, rdt_str_of(*file)))
			return true;
	return false;
}

static bool quotes_rdma_code(const struct rdt_log_parser *parser, const struct rdt_quote *quote)
{
	struct rdt_str stacks = rdt_str_of(quote->stacks), line, word;

	while (rdt_next_line(&stacks, &line))
		while (rdt_str_next_word(&line, &word))
			if (parser->traits(parser->self, rdt_quoted_function(word)) &
			    RDT_FUNCTION_RDMA)
				return true;
	return false;
}

/* The stable queue keeps the patches of 6.1.55 in releases/6.1.55/. */
static const char *releases_of(struct rdt_heap *heap, const char *path,
                               const struct rdt_trailers *trailers)
{
	struct rdt_buf releases = { .heap = heap };
	struct rdt_str mainline = trailers->mainline;
	const char *folder = NULL;

	for (const char *at = path; (at = strstr(at, "/releases/")); at++)
		folder = at + strlen("/releases/");
	rdt_str_take(&mainline, "v");
	if (mainline.len)
		rdt_buf_printf(&releases, "v%.*s ", RDT_STR_ARG(mainline));
	if (folder && trailers->upstream.len)
		rdt_buf_printf(&releases, "v%.*s", (int)strcspn(folder, "/"), folder);
	return rdt_buf_cstr(&releases);
}

static void add_mail(struct folder *folder, struct rdt_heap *heap, const char *name,
                     const struct rdt_mail *mail)
{
	const struct rdt_fix_reading *reading = folder->reading;
	struct rdt_fix_entry entry = { .commit = rdt_strdup(heap, mail->commit),
		                       .patch = name,
		                       .subject = mail->subject };

	if (!rdt_may_quote(mail->message) ||
	    !rdt_read_quote(heap, reading, mail->message, &entry.quote))
		return;
	if (touches(mail, &reading->knowledge.kernel_paths) &&
	    !touches(mail, &reading->knowledge.paths) &&
	    !quotes_rdma_code(&reading->parser, &entry.quote))
		return;
	struct rdt_trailers trailers = rdt_read_trailers(rdt_str_of(rdt_format(
		heap, "%.*s%.*s", RDT_STR_ARG(mail->headers), RDT_STR_ARG(mail->message))));

	entry.releases =
		releases_of(heap, rdt_format(heap, "%s/%s", folder->real_root, name), &trailers);
	rdt_fix_index_add(folder->heap, &folder->index, entry, &trailers);
}

/* Returns its problem, which may be empty. */
static const char *read_mails(struct folder *folder, struct rdt_heap *heap, const char *name,
                              struct rdt_str text)
{
	const char *problem = "";

	for (bool first = true;; first = false) {
		struct rdt_heap *scratch = rdt_heap_child(heap);
		struct rdt_mail mail;

		if (!rdt_take_mail(scratch, &text, &mail))
			return first ? "is empty" : problem;
		/* A mailbox also has mails that are no patches. */
		bool is_alone = first && !text.len;

		if (mail.has_nul)
			problem = is_alone ? "has NUL bytes, so it is corrupt, packed or UTF-16, "
			                     "and was left out"
			                   : "has a mail with NUL bytes, which was left out";
		else if (is_alone && !mail.files.count && !mail.is_no_patch)
			problem = mail.subject ? "has no diff, so it may be cut short"
			                       : "is not a patch, and was left out";
		if (!mail.has_nul && mail.subject && !mail.is_no_patch &&
		    (mail.files.count || is_alone))
			add_mail(folder, scratch, name, &mail);
		rdt_heap_free(scratch);
	}
}

static const char *read_file(struct folder *folder, const char *name)
{
	struct rdt_heap *heap = rdt_heap_child(folder->heap);
	struct rdt_buf file = { .heap = heap };
	int error = rdt_read_whole_file(&file, rdt_format(heap, "%s%s", folder->root, name));
	struct rdt_str text = rdt_buf_str(&file);
	const char *problem;

	rdt_str_take(&text, "\xef\xbb\xbf");
	if (!has_patch_name(name) && !rdt_is_mail(text))
		problem = OTHER_FILE;
	else if (error)
		problem = rdt_format(folder->heap, "cannot be read: %s", strerror(error));
	else
		problem = read_mails(folder, heap, name, text);
	rdt_heap_free(heap);
	return problem;
}

static void update(struct folder *folder, const struct rdt_fix_index *cached)
{
	struct rdt_fix_index *index = &folder->index;

	rdt_vec_each(input, &index->inputs) {
		const struct rdt_fix_input *old = rdt_find_fix_input(&cached->inputs, input->name);

		if (old && !strcmp(old->state, input->state))
			input->problem = old->problem;
	}
	rdt_vec_each(entry, &cached->entries) {
		const struct rdt_fix_input *input =
			rdt_find_fix_input(&index->inputs, entry->patch);

		if (input && input->problem)
			rdt_vec_push(folder->heap, &index->entries, *entry);
	}
	rdt_vec_each(input, &index->inputs)
		if (!input->problem)
			input->problem = read_file(folder, input->name);
}

static void report_problems(struct folder *folder, const char *path)
{
	const struct rdt_fix_reading *reading = folder->reading;
	struct rdt_names *warnings = &folder->warnings;
	bool has_patch = false;

	rdt_vec_each(input, &folder->index.inputs) {
		if (!strcmp(input->problem, OTHER_FILE))
			continue;
		has_patch = true;
		if (*input->problem)
			rdt_vec_push(folder->heap, warnings,
			             rdt_format(folder->heap, "%s%s %s", folder->root, input->name,
			                        input->problem));
	}
	for (size_t i = 0; i < warnings->count && i < MAX_WARNINGS; i++)
		reading->warn(reading->listener, warnings->at[i]);
	if (warnings->count > MAX_WARNINGS)
		reading->warn(reading->listener,
		              rdt_format(folder->heap, "%zu more patches in %s have problems",
		                         warnings->count - MAX_WARNINGS, path));
	if (!has_patch)
		rdt_raise(folder->heap, -EINVAL,
		          "%s is no git clone and has no patches; give --fixes the top of a "
		          "clone, or a folder that git format-patch has filled",
		          path);
}

struct rdt_fix_index rdt_index_patches(struct rdt_heap *heap, const struct rdt_fix_reading *reading,
                                       const char *path)
{
	char real_root[PATH_MAX];
	struct folder folder = { .heap = heap, .reading = reading, .real_root = real_root };
	struct stat status;

	if (stat(path, &status))
		rdt_raise(heap, -errno, "cannot read the fixes in %s: %s", path, strerror(errno));
	if (S_ISDIR(status.st_mode)) {
		folder.root =
			rdt_format(heap, "%s%s", path, path[strlen(path) - 1] == '/' ? "" : "/");
		list_files(&folder, "", 0);
	} else if (S_ISREG(status.st_mode)) {
		folder.root = rdt_strdup(heap, rdt_path_folder(path));
		add_input(&folder, basename(path), &status);
	} else {
		rdt_raise(heap, -EINVAL,
		          "%s is a pipe or a device; save the patches in a file, and give --fixes "
		          "that",
		          path);
	}
	if (!realpath(*folder.root ? folder.root : ".", real_root))
		rdt_raise(heap, -errno, "cannot read the fixes in %s: %s", path, strerror(errno));
	rdt_sort_fix_inputs(&folder.index.inputs);

	struct rdt_fix_index cached = rdt_fix_index_load(heap, reading, path);

	update(&folder, &cached);
	report_problems(&folder, path);
	if (!rdt_same_fix_inputs(&folder.index.inputs, &cached.inputs))
		rdt_fix_index_save(heap, reading, path, &folder.index);
	return folder.index;
}
