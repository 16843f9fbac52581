#include "front/take-digest/program.h"

#include "lib/base/child.h"

#include <fcntl.h>
#include <gelf.h>
#include <sys/stat.h>
#include <unistd.h>

static const double LOADER_SECONDS = 60;

static char *program_at(const char *path, const char *folder)
{
	const char *home = getenv("HOME");
	while (after(path, "./"))
		path += strspn(path + 1, "/") + 1;
	char *whole = *path == '/'                ? duplicate(path)
	              : home && after(path, "~/") ? format("%s%s", home, path + 1)
	                                          : format("%s/%s", folder, path);
	struct stat status;
	return stat(whole, &status) || !S_ISREG(status.st_mode) || access(whole, X_OK) ? NULL : whole;
}

char *find_program(const char *name, const char *folder)
{
	const char *search_path = getenv("PATH");
	if (strchr(name, '/') || !search_path)
		return program_at(name, folder);
	char *found = NULL;
	for (char *rest = duplicate(search_path), *place; !found && (place = strsep(&rest, ":"));)
		found = program_at(format("%s/%s", *place ? place : ".", name), folder);
	return found;
}

static Elf *open_program(const char *path)
{
	elf_version(EV_CURRENT);
	return elf_begin(open(path, O_RDONLY | O_CLOEXEC), ELF_C_READ_MMAP, NULL);
}

bool is_script(const char *path)
{
	return elf_kind(open_program(path)) != ELF_K_ELF;
}

static char *loader_of(const char *path)
{
	Elf *elf = open_program(path);
	GElf_Phdr segment;
	for (int i = 0; gelf_getphdr(elf, i, &segment); i++) {
		if (segment.p_type != PT_INTERP)
			continue;
		const Elf_Data *name =
		    elf_getdata_rawchunk(elf, (int64_t)segment.p_offset, segment.p_filesz, ELF_T_BYTE);
		return name ? format("%.*s", (int)name->d_size, (const char *)name->d_buf) : NULL;
	}
	return NULL;
}

/* Its loader is asked each time, since a library may have appeared earlier on its search path. */
char *list_libraries(const char *path)
{
	char *loader = loader_of(path);
	if (!loader || !file_exists(loader))
		return NULL;
	struct child child = child_start((char *[]){loader, "--list", realpath(path, NULL), NULL}, -1);
	struct text paths = {0};
	while (!child.has_ended && child_wait(&child, seconds_now() + LOADER_SECONDS))
		for (char *line; (line = child_line(&child));) {
			const char *start = strstr(line, "=> "), *end = strrchr(line, '(');
			start = start ? start + strlen("=> ") : line + strspn(line, "\t");
			if (end > start)
				text_printf(&paths, "%.*s\n", (int)(end - start - 1), start);
		}
	child_stop(&child);
	return paths.data;
}
