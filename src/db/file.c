/* Saved databases: recognising ours, migrating older ones, and replacing one safely. */
#include "db/database.h"

#include "util/atomic_file.h"
#include "util/embedded.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* From SQLite's file format. Reading it ourselves leaves another program's file untouched. */
#define HEADER_WORDS 25
#define HEADER_MAGIC "SQLite format 3"
#define USER_VERSION_WORD 15
#define APPLICATION_ID_WORD 17

#define OLDEST_VERSION 2

/* The first takes a database from OLDEST_VERSION to the next version, and so on. */
extern const struct rdt_embedded rdt_migration_files[];

static _Noreturn void fail(struct rdt_heap *heap, const char *path, int code)
{
	rdt_raise(heap, -code, "%s: %s", path, strerror(code));
}

/* The schema version of a file, or 0 if it is not ours. */
static uint32_t version_of(struct rdt_heap *heap, const char *path)
{
	uint32_t header[HEADER_WORDS];
	struct stat info;

	if (stat(path, &info))
		fail(heap, path, errno);
	if (!S_ISREG(info.st_mode))
		return 0;
	int fd = open(path, O_RDONLY | O_CLOEXEC);

	if (fd < 0)
		fail(heap, path, errno);
	ssize_t got = read(fd, header, sizeof(header));
	int cause = errno;

	(void)close(fd);
	if (got < 0)
		fail(heap, path, cause);
	if ((size_t)got < sizeof(header) ||
	    memcmp(header, HEADER_MAGIC, sizeof(HEADER_MAGIC)) != 0 ||
	    be32toh(header[APPLICATION_ID_WORD]) != RDT_APPLICATION_ID)
		return 0;
	return be32toh(header[USER_VERSION_WORD]);
}

bool rdt_model_is_saved(struct rdt_heap *heap, const char *path)
{
	return strcmp(path, "-") != 0 && !access(path, R_OK) && version_of(heap, path);
}

static void copy(struct rdt_model *to, struct rdt_model *from)
{
	sqlite3_backup *backup = sqlite3_backup_init(to->db, "main", from->db, "main");

	if (!backup)
		rdt_db_check(to, sqlite3_errcode(to->db));
	int code = sqlite3_backup_step(backup, -1);

	rdt_db_check(to, sqlite3_backup_finish(backup));
	rdt_db_check(to, code);
}

/* Works on a copy, since reading a file must not change it. */
static struct rdt_model *migrate(struct rdt_model *old, uint32_t version)
{
	struct rdt_model *model = rdt_model_new(old->heap);

	copy(model, old);
	for (; version < RDT_SCHEMA_VERSION; version++)
		rdt_db_exec(model, "%s", rdt_migration_files[version - OLDEST_VERSION].text);
	rdt_db_exec(model, "PRAGMA user_version = %d", RDT_SCHEMA_VERSION);
	return model;
}

struct rdt_model *rdt_model_open(struct rdt_heap *heap, const char *path)
{
	uint32_t version = version_of(heap, path);

	if (!version)
		rdt_raise(heap, -EINVAL,
		          "%s is not an rdmatriage database; make one with 'scan --db'", path);
	if (version < OLDEST_VERSION)
		rdt_raise(heap, -EINVAL,
		          "%s has schema version %u, which no release wrote; scan its logs again "
		          "with --db",
		          path, version);
	if (version > RDT_SCHEMA_VERSION)
		rdt_raise(heap, -EINVAL,
		          "%s has schema version %u, and rdmatriage " RDT_VERSION
		          " reads up to %d; use a newer release",
		          path, version, RDT_SCHEMA_VERSION);
	struct rdt_model *model = rdt_db_connect(heap, path, SQLITE_OPEN_READONLY);

	/* Damage is then reported as the file's, not as a mistake in the first query. */
	(void)rdt_db_number(model, "SELECT count(*) FROM sqlite_master");
	if (version < RDT_SCHEMA_VERSION)
		model = migrate(model, version);
	model->stage = RDT_STAGE_INDEXES;
	model->saved_version = version;
	return model;
}

uint32_t rdt_model_saved_version(const struct rdt_model *model)
{
	return model->saved_version;
}

/* SQLite would play a journal of the old file into the new one. */
static void check_no_journal(struct rdt_heap *heap, const char *path, const char *suffix)
{
	char *journal = rdt_format(heap, "%s%s", path, suffix);
	struct stat info;

	if (!stat(journal, &info) && info.st_size)
		rdt_raise(heap, -EBUSY,
		          "%s is being changed by another program; close that, or remove %s", path,
		          journal);
	rdt_free(journal);
}

void rdt_model_check_target(struct rdt_heap *heap, const char *path)
{
	struct stat info;

	check_no_journal(heap, path, "-journal");
	check_no_journal(heap, path, "-wal");
	if (stat(path, &info)) {
		if (errno != ENOENT)
			fail(heap, path, errno);
	} else if (!(S_ISREG(info.st_mode) && !info.st_size) && !version_of(heap, path)) {
		rdt_raise(heap, -EEXIST,
		          "%s is not an rdmatriage database, so it will not be overwritten", path);
	}
}

struct saving {
	struct rdt_heap *heap;
	struct rdt_model *model;
	const char *path;
	struct rdt_file_watcher watcher;
};

static void save(void *arg)
{
	const struct saving *saving = arg;
	struct rdt_atomic_file *file =
		rdt_watched_file_open(saving->heap, saving->path, saving->watcher);
	struct rdt_heap *connection = rdt_heap_child(saving->heap);
	struct rdt_model *saved =
		rdt_db_connect(connection, rdt_atomic_file_path(file), SQLITE_OPEN_READWRITE);

	saved->name = saving->path;
	copy(saved, saving->model);
	rdt_heap_free(connection);
	rdt_atomic_file_commit(file);
}

void rdt_model_save(struct rdt_model *model, const char *path)
{
	rdt_model_save_watched(model, path, (struct rdt_file_watcher){ 0 });
}

void rdt_model_save_watched(struct rdt_model *model, const char *path,
                            struct rdt_file_watcher watcher)
{
	rdt_db_build(model, RDT_STAGE_INDEXES);
	rdt_model_check_target(model->heap, path);
	struct saving saving = { rdt_heap_child(model->heap), model, path, watcher };
	int code = rdt_try(saving.heap, save, &saving);

	/* The partial file goes now: the model may outlive the failure. */
	rdt_heap_free(saving.heap);
	if (code)
		rdt_raise(model->heap, code, "%s", rdt_heap_error(model->heap));
}
