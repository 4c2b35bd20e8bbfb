/* Holds SQLite's sorts and temporary tables to the running query's share of the disk. */
#include "db/database.h"

struct counting_vfs {
	sqlite3_vfs base;
	sqlite3_vfs *real;
	struct rdt_model *model;
	int64_t bytes; /* in the counted files that are open */
};

/* It follows the real file's own members, and the file's methods point at it. */
struct counted_file {
	sqlite3_io_methods methods;
	const sqlite3_io_methods *real;
	struct counting_vfs *vfs;
	int64_t bytes;
};

static struct counted_file *counted_of(sqlite3_file *file)
{
	return (struct counted_file *)file->pMethods;
}

static int write_counted(sqlite3_file *file, const void *bytes, int count, sqlite3_int64 offset)
{
	struct counted_file *counted = counted_of(file);
	struct rdt_budget *budget = counted->vfs->model->budget;
	int64_t growth = offset + count - counted->bytes;

	/* After any other error, SQLite would roll back what the model has not yet committed. */
	if (growth > 0 && budget && counted->vfs->bytes + growth > budget->max_temp_bytes) {
		budget->overrun = RDT_OVERRUN_DISK;
		return SQLITE_INTERRUPT;
	}
	if (growth > 0) {
		counted->bytes += growth;
		counted->vfs->bytes += growth;
	}
	return counted->real->xWrite(file, bytes, count, offset);
}

static int close_counted(sqlite3_file *file)
{
	struct counted_file *counted = counted_of(file);

	counted->vfs->bytes -= counted->bytes;
	file->pMethods = counted->real;
	return counted->real->xClose(file);
}

static int open_file(sqlite3_vfs *base, const char *name, sqlite3_file *file, int flags,
                     int *opened_as)
{
	struct counting_vfs *vfs = (struct counting_vfs *)base;
	int code = vfs->real->xOpen(vfs->real, name, file, flags, opened_as);

	if (code != SQLITE_OK || !(flags & (SQLITE_OPEN_TRANSIENT_DB | SQLITE_OPEN_TEMP_JOURNAL)))
		return code;
	struct counted_file *counted = (void *)((char *)file + vfs->real->szOsFile);

	*counted = (struct counted_file){ *file->pMethods, file->pMethods, vfs, 0 };
	counted->methods.xWrite = write_counted;
	counted->methods.xClose = close_counted;
	file->pMethods = &counted->methods;
	return code;
}

sqlite3_vfs *rdt_db_counting_vfs(struct rdt_model *model)
{
	struct counting_vfs *vfs = RDT_NEW(model->heap, struct counting_vfs);

	vfs->real = sqlite3_vfs_find("unix");
	if (!vfs->real)
		rdt_raise_nomem(model->heap); /* SQLite could not start */
	vfs->model = model;
	/* Another thread may be changing the real one's link in SQLite's list. */
	sqlite3_mutex *mutex = sqlite3_mutex_alloc(SQLITE_MUTEX_STATIC_MASTER);

	sqlite3_mutex_enter(mutex);
	vfs->base = *vfs->real;
	sqlite3_mutex_leave(mutex);
	vfs->base.zName = rdt_format(model->heap, "rdmatriage-%p", (void *)vfs);
	vfs->base.szOsFile += (int)sizeof(struct counted_file);
	vfs->base.xOpen = open_file;
	return &vfs->base;
}
