#include "util/vec.h"

#ifdef RDT_WITH_GIT
#include "fixes/touched.h"

#include <stdio.h>

#define MAX_PATH_BYTES 512

/* libgit2's own diff goes through every entry of both trees, even below folders that are equal. */
struct comparison {
	git_repository *repository;
	const struct rdt_names *globs;
	char path[MAX_PATH_BYTES];
};

static bool may_match_below(const struct rdt_names *globs, const char *folder, size_t len)
{
	rdt_vec_each(glob, globs) {
		size_t fixed = strcspn(*glob, "*?");

		if (!strncmp(*glob, folder, RDT_MIN(fixed, len)))
			return true;
	}
	return false;
}

static int compare_trees(struct comparison *comparison, size_t len, const git_oid *a,
                         const git_oid *b);

static const git_oid *folder_id(const git_tree_entry *entry)
{
	return entry && rdt_git.git_tree_entry_type(entry) == GIT_OBJECT_TREE
	               ? rdt_git.git_tree_entry_id(entry)
	               : NULL;
}

static int compare_entries(struct comparison *comparison, size_t len, const git_tree_entry *entry,
                           const git_tree_entry *other)
{
	if (other && rdt_git.git_oid_equal(rdt_git.git_tree_entry_id(entry),
	                                   rdt_git.git_tree_entry_id(other)))
		return 0;
	int added = snprintf(comparison->path + len, MAX_PATH_BYTES - len, "%s%s",
	                     rdt_git.git_tree_entry_name(entry), folder_id(entry) ? "/" : "");

	if (added <= 0 || (size_t)added >= MAX_PATH_BYTES - len)
		return 0;
	len += (size_t)added;
	if (!folder_id(entry))
		return rdt_names_match(comparison->globs,
		                       (struct rdt_str){ comparison->path, len });
	if (!may_match_below(comparison->globs, comparison->path, len))
		return 0;
	return compare_trees(comparison, len, folder_id(entry), folder_id(other));
}

/* Mostly it is at the same place. */
static const git_tree_entry *entry_of_same_name(const git_tree *tree, const git_tree_entry *entry,
                                                size_t at)
{
	const char *name = rdt_git.git_tree_entry_name(entry);
	const git_tree_entry *likely = tree ? rdt_git.git_tree_entry_byindex(tree, at) : NULL;

	if (likely && !strcmp(rdt_git.git_tree_entry_name(likely), name))
		return likely;
	return tree ? rdt_git.git_tree_entry_byname(tree, name) : NULL;
}

/* `b` may be NULL. MAX_PATH_BYTES caps the depth. */
static int compare_trees(struct comparison *comparison, size_t len, const git_oid *a,
                         const git_oid *b)
{
	git_tree *now = NULL, *before = NULL;
	int answer = rdt_git.git_tree_lookup(&now, comparison->repository, a);
	size_t kept = 0;

	if (!answer && b)
		answer = rdt_git.git_tree_lookup(&before, comparison->repository, b);
	for (size_t i = 0; !answer && i < rdt_git.git_tree_entrycount(now); i++) {
		const git_tree_entry *entry = rdt_git.git_tree_entry_byindex(now, i);
		const git_tree_entry *other = entry_of_same_name(before, entry, i);

		kept += other != NULL;
		answer = compare_entries(comparison, len, entry, other);
	}
	size_t count = before ? rdt_git.git_tree_entrycount(before) : 0;

	for (size_t i = 0; !answer && kept < count && i < count; i++) {
		const git_tree_entry *entry = rdt_git.git_tree_entry_byindex(before, i);

		if (!entry_of_same_name(now, entry, i))
			answer = compare_entries(comparison, len, entry, NULL);
	}
	rdt_git.git_tree_free(now);
	rdt_git.git_tree_free(before);
	return answer;
}

int rdt_commit_touches(git_repository *repository, const git_oid *id, const struct rdt_names *globs)
{
	struct comparison comparison = { repository, globs, "" };
	git_commit *commit = NULL, *parent = NULL;
	int answer = rdt_git.git_commit_lookup(&commit, repository, id);

	if (!answer && rdt_git.git_commit_parentcount(commit))
		answer = rdt_git.git_commit_parent(&parent, commit, 0);
	if (!answer)
		answer = compare_trees(&comparison, 0, rdt_git.git_commit_tree_id(commit),
		                       parent ? rdt_git.git_commit_tree_id(parent) : NULL);
	rdt_git.git_commit_free(commit);
	rdt_git.git_commit_free(parent);
	return answer;
}

int rdt_commit_has(git_repository *repository, const git_oid *id, const struct rdt_names *paths)
{
	git_commit *commit = NULL;
	git_tree *tree = NULL;
	int answer = rdt_git.git_commit_lookup(&commit, repository, id);

	if (!answer)
		answer = rdt_git.git_commit_tree(&tree, commit);
	for (size_t i = 0; !answer && i < paths->count; i++) {
		git_tree_entry *entry = NULL;

		answer = !rdt_git.git_tree_entry_bypath(&entry, tree, paths->at[i]);
		rdt_git.git_tree_entry_free(entry);
	}
	rdt_git.git_tree_free(tree);
	rdt_git.git_commit_free(commit);
	return answer;
}
#endif
