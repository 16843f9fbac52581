/* Arm semihosting. */
#include "isa/kernel/kernel.h"

enum { OPEN = 0x01, WRITE = 0x05, READ = 0x06, SEEK = 0x0a, GET_CMDLINE = 0x15, EXIT = 0x18 };
enum { MODE_READ = 1, MODE_WRITE = 4, MODE_APPEND = 8, APPLICATION_EXIT = 0x20026 };

static uint64_t length(const char *text)
{
	uint64_t size = 0;
	while (text[size])
		size++;
	return size;
}

static uint64_t open_in_mode(const char *name, uint64_t mode)
{
	return semihost(OPEN, (uint64_t[]){(uintptr_t)name, mode, length(name)});
}

uint64_t host_open(const char *name)
{
	return open_in_mode(name, MODE_READ);
}

bool host_read(uint64_t file, uint64_t offset, void *data, uint64_t size)
{
	return semihost(SEEK, (uint64_t[]){file, offset}) == 0 &&
	       semihost(READ, (uint64_t[]){file, (uintptr_t)data, size}) == 0;
}

/* ":tt" is standard output when opened to write, and standard error when opened to append. */
bool host_write(bool is_error, const void *data, uint64_t size)
{
	static uint64_t files[2];
	if (!files[is_error])
		files[is_error] = open_in_mode(":tt", is_error ? MODE_APPEND : MODE_WRITE);
	return semihost(WRITE, (uint64_t[]){files[is_error], (uintptr_t)data, size}) == 0;
}

void host_command_line(char *line, uint64_t size)
{
	if (semihost(GET_CMDLINE, (uint64_t[]){(uintptr_t)line, size}))
		panic("the command line is too long\n");
}

void host_exit(uint64_t status)
{
	for (;;)
		semihost(EXIT, (uint64_t[]){APPLICATION_EXIT, status});
}

void panic(const char *why)
{
	host_write(true, why, length(why));
	host_exit(2);
}
