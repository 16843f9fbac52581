/* A lock is what sha256sum prints for the scripts, after comments that start with '#'. */
#include "front/suite-gather/suite.h"

#include "lib/base/record.h"

static _Noreturn void refuse(const char *lock, const char *name, const char *why)
{
	die("the testsuite does not match %s: %s %s. Check out the commit that the lock names, or move "
	    "the lock with the goal 'repin'",
	    lock, name, why);
}

void check_lock(const struct suite *suite, const char *lock)
{
	enum { DIGITS = 2 * SHA256_DIGEST_SIZE };
	struct map locked = {0};
	for (struct reader in = reader_open(lock); record_next(&in, 1);) {
		const char *line = in.field[0];
		if (*line == '#')
			continue;
		if (strspn(line, "0123456789abcdef") != DIGITS || strlen(line) < DIGITS + 3)
			die_at(in.name, in.line, "this line must hold a SHA-256 digest and a file's name");
		const char *name = line + DIGITS + 2;
		map_set(&locked, name, format("%.*s", DIGITS, line));
		if (!map_get(&suite->known, format("%d%s", OFFICIAL, name)))
			refuse(lock, name, "is missing");
	}
	FOR_EACH (script, suite->scripts) {
		if (script->family != OFFICIAL || strchr(script->identity, '/'))
			continue;
		const char *digest = map_get(&locked, script->identity);
		if (!digest)
			refuse(lock, script->identity, "is not in it");
		if (!same(digest, digest_file(script->path).hex))
			refuse(lock, script->identity,
			       strstr(read_file(script->path).data, "\r\n")
			           ? "differs; it has CRLF line ends, so see git's core.autocrlf"
			           : "differs");
	}
}
