#include "log/source/ahead.h"

#include "log/source/content.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

struct planned {
	const char *path;
	dev_t device;
	ino_t inode;
	uint64_t bytes;
	size_t first_block;
};

/* Each thread opens the files for itself. */
struct handle {
	const struct planned *file; /* NULL if none is open */
	int fd;                     /* -1 if it could not be */
};

struct rdt_ahead {
	struct rdt_heap *heap;
	struct rdt_skimmer *skimmer;
	struct rdt_supply supply;
	RDT_VEC(struct planned) files;
	size_t next_file;
	bool running;
	struct handle handles[RDT_MAX_WORKERS];
};

struct ahead_stream {
	struct rdt_stream stream;
	struct rdt_ahead *ahead;
	struct planned file;
	uint64_t offset;
	bool as_planned;
	struct rdt_stream *usual; /* gives the rest */
};

static bool is_same(const struct planned *file, int fd)
{
	struct stat status;

	return !fstat(fd, &status) && status.st_dev == file->device && status.st_ino == file->inode;
}

static void close_handle(struct handle *handle)
{
	if (handle->file && handle->fd >= 0)
		close(handle->fd);
	handle->file = NULL;
}

static void open_handle(struct handle *handle, const struct planned *file)
{
	close_handle(handle);
	/* The name may have gone to a FIFO since. */
	*handle = (struct handle){ file,
		                   open(file->path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK) };
	if (handle->fd >= 0 && !is_same(file, handle->fd)) {
		close(handle->fd);
		handle->fd = -1;
	}
}

static const struct planned *file_of(const struct rdt_ahead *ahead, size_t block)
{
	size_t low = 0, high = ahead->files.count;

	while (high - low > 1) {
		size_t middle = low + (high - low) / 2;

		*(ahead->files.at[middle].first_block <= block ? &low : &high) = middle;
	}
	return &ahead->files.at[low];
}

static size_t block_bytes(const struct planned *file, uint64_t offset)
{
	return (size_t)RDT_MIN(file->bytes - offset, RDT_PIECE_BYTES);
}

static size_t load(void *self, size_t worker, size_t block, char *buffer)
{
	struct rdt_ahead *ahead = self;
	const struct planned *file = file_of(ahead, block);
	struct handle *handle = &ahead->handles[worker];
	uint64_t offset = (uint64_t)(block - file->first_block) * RDT_PIECE_BYTES;

	if (handle->file != file)
		open_handle(handle, file);
	ssize_t got = handle->fd < 0
	                      ? 0
	                      : pread(handle->fd, buffer, block_bytes(file, offset), (off_t)offset);

	/* Packed data may begin near a NUL. Looking here spares the reader's thread a pass. */
	return got < 0 || memchr(buffer, 0, (size_t)got) ? 0 : (size_t)got;
}

void rdt_ahead_pause(struct rdt_ahead *ahead)
{
	if (!ahead->running)
		return;
	ahead->running = false;
	rdt_skimmer_supply(ahead->skimmer, NULL, 0);
	for (size_t i = 0; i < RDT_COUNT(ahead->handles); i++)
		close_handle(&ahead->handles[i]);
}

static void release(void *ahead)
{
	rdt_ahead_pause(ahead);
}

struct rdt_ahead *rdt_ahead_new(struct rdt_heap *heap, struct rdt_skimmer *skimmer)
{
	struct rdt_ahead *ahead = RDT_NEW(heap, struct rdt_ahead);

	ahead->heap = heap;
	ahead->skimmer = skimmer;
	rdt_defer(heap, release, ahead);
	return ahead;
}

/* Up to the first input that is packed or no regular file. A file of /proc has size 0. */
static void plan(struct rdt_ahead *ahead, const struct rdt_input *input,
                 const struct rdt_input *end)
{
	struct rdt_supply *supply = &ahead->supply;
	struct stat status;

	rdt_ahead_pause(ahead);
	rdt_vec_each(file, &ahead->files)
		rdt_free(file->path);
	ahead->files.count = ahead->next_file = 0;
	*supply = (struct rdt_supply){ .self = ahead, .load = load };
	for (; input < end && rdt_input_is_named_file(input) && !input->name.packed &&
	       !stat(input->path, &status) && S_ISREG(status.st_mode);
	     input++) {
		struct planned file = { rdt_text_copy(ahead->heap, input->path), status.st_dev,
			                status.st_ino, (uint64_t)status.st_size, supply->blocks };

		rdt_vec_push(ahead->heap, &ahead->files, file);
		supply->bytes += file.bytes;
		supply->blocks += (size_t)((file.bytes + RDT_PIECE_BYTES - 1) / RDT_PIECE_BYTES);
	}
}

/* Empty if the rest has to be read the usual way. */
static struct rdt_str fetch(struct ahead_stream *self)
{
	struct rdt_ahead *ahead = self->ahead;
	size_t index = self->file.first_block + (size_t)(self->offset / RDT_PIECE_BYTES);

	if (self->offset == self->file.bytes)
		return RDT_STR("");
	struct rdt_str block = rdt_skimmer_fetch(ahead->skimmer, index);

	if (block.len == block_bytes(&self->file, self->offset) &&
	    (self->offset || rdt_content_packing(block) == RDT_PLAIN))
		return block;
	rdt_ahead_pause(ahead);
	return RDT_STR("");
}

static struct rdt_str fill(struct rdt_stream *stream)
{
	struct ahead_stream *self = (struct ahead_stream *)stream;
	struct rdt_str block = self->as_planned ? fetch(self) : RDT_STR("");

	if (block.len) {
		self->offset += block.len;
		rdt_stream_stored(stream, block.len);
		return block;
	}
	if (self->as_planned && self->offset)
		rdt_stream_seek(self->usual, self->offset);
	self->as_planned = false;
	block = rdt_stream_next(self->usual);
	stream->nul_free &= !block.len;
	if (*self->usual->damage)
		rdt_stream_fail(stream, self->usual, NULL);
	return block;
}

struct rdt_stream *rdt_ahead_open(struct rdt_ahead *ahead, struct rdt_heap *heap,
                                  struct rdt_stream_context *context, const struct rdt_input *input,
                                  const struct rdt_input *end)
{
	if (ahead->next_file == ahead->files.count ||
	    strcmp(ahead->files.at[ahead->next_file].path, input->path) != 0)
		plan(ahead, input, end);
	struct rdt_stream *usual = rdt_stream_of_path(heap, context, input->path);

	if (!ahead->files.count)
		return usual;
	const struct planned *file = &ahead->files.at[ahead->next_file++];

	if (!file->bytes || usual->ended || !is_same(file, rdt_stream_fd(usual)))
		return usual;
	struct ahead_stream *self = RDT_NEW(heap, struct ahead_stream);

	*self = (struct ahead_stream){
		.stream = { .heap = heap, .context = context, .fill = fill, .nul_free = true },
		.ahead = ahead,
		.file = *file,
		.as_planned = true,
		.usual = usual
	};
	if (!ahead->running) {
		ahead->running = true;
		rdt_skimmer_supply(ahead->skimmer, &ahead->supply, file->first_block);
	}
	return &self->stream;
}
