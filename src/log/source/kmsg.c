#include "log/source/kmsg.h"

#include "util/process.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

/* A read gives one record, and fails if that does not fit. The kernel's longest is 8 KiB. */
#define RECORD_BYTES 16384

int rdt_kmsg_open(struct rdt_heap *heap, const char *path)
{
	int *fd = rdt_fd_new(heap);

	*fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
	if (*fd >= 0)
		return *fd;
	int error = errno;

	if (error == EPERM || error == EACCES)
		rdt_raise(heap, -error,
		          "cannot read the kernel's log: %s needs read permission, and CAP_SYSLOG "
		          "while kernel.dmesg_restrict is 1; name a log file, or pipe one in: "
		          "sudo dmesg | rdmatriage",
		          path);
	rdt_raise(heap, -error,
	          "cannot read the kernel's log from %s: %s; name a log file, or pipe one in: "
	          "dmesg | rdmatriage",
	          path, strerror(error));
}

bool rdt_kmsg_feed(struct rdt_heap *heap, int fd, struct rdt_reader *reader,
                   struct rdt_notes *notes, int max_records)
{
	char record[RECORD_BYTES];

	for (int reads = 0; reads < max_records; reads++) {
		ssize_t got = read(fd, record, sizeof(record));
		int error = got < 0 ? errno : 0;

		if (!got || error == EAGAIN)
			return false;
		if (got > 0)
			rdt_reader_feed(reader, (struct rdt_str){ record, (size_t)got });
		else if (error == EPIPE) /* The next read gives the oldest record that is left. */
			RDT_NOTE(notes, RDT_NOTE_OVERWRITTEN);
		else if (error != EINTR)
			rdt_raise(heap, -error, "cannot read the kernel's log: %s",
			          strerror(error));
	}
	return true;
}

int rdt_kmsg_copy(struct rdt_buf *out)
{
	struct rdt_heap *scratch = rdt_heap_child(out->heap);
	int *fd = rdt_fd_new(scratch);

	*fd = open(RDT_KMSG_PATH, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
	int error = *fd < 0 ? errno : 0;

	/* The reader will note overwritten records by the gap in their numbers. */
	for (int reads = 0; !error && reads < RDT_KMSG_WHOLE_RING; reads++) {
		ssize_t got = read(*fd, rdt_buf_reserve(out, RECORD_BYTES), RECORD_BYTES);

		if (got > 0)
			out->len += (size_t)got;
		else if (!got || errno == EAGAIN)
			break;
		else if (errno != EPIPE && errno != EINTR)
			error = errno;
	}
	rdt_heap_free(scratch);
	return error;
}
