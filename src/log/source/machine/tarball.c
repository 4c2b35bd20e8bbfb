#include "log/source/machine/tarball.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <time.h>

static void free_archive(void *archive)
{
	(void)archive_write_free(archive);
}

static void free_entry(void *entry)
{
	archive_entry_free(entry);
}

static void check(struct rdt_heap *heap, struct archive *archive, bool succeeded)
{
	if (succeeded)
		return;
	int error = archive_errno(archive) > 0 ? archive_errno(archive) : EIO;

	rdt_raise(heap, -error, "cannot write the archive: %s", strerror(error));
}

void rdt_tarball_write(struct rdt_heap *heap, const char *folder,
                       const struct rdt_tar_member *members, size_t count, FILE *out)
{
	struct archive *archive = archive_write_new();

	if (!archive)
		rdt_raise_nomem(heap);
	rdt_defer(heap, free_archive, archive);
	struct archive_entry *entry = archive_entry_new();

	if (!entry)
		rdt_raise_nomem(heap);
	rdt_defer(heap, free_entry, entry);
	check(heap, archive,
	      !archive_write_set_format_gnutar(archive) &&
	              !archive_write_add_filter_gzip(archive) &&
	              !archive_write_set_bytes_in_last_block(archive, 1) &&
	              !archive_write_open_FILE(archive, out));
	archive_entry_set_filetype(entry, AE_IFREG);
	archive_entry_set_perm(entry, 0644);
	archive_entry_set_mtime(entry, time(NULL), 0);
	for (size_t i = 0; i < count; i++) {
		struct rdt_str text = members[i].text;

		archive_entry_set_pathname(entry,
		                           rdt_format(heap, "%s/%s", folder, members[i].name));
		archive_entry_set_size(entry, (la_int64_t)text.len);
		check(heap, archive, archive_write_header(archive, entry) >= ARCHIVE_WARN);
		check(heap, archive,
		      archive_write_data(archive, text.ptr, text.len) == (la_ssize_t)text.len);
	}
	check(heap, archive, !archive_write_close(archive));
}
