/* Compiled WebAssembly has no business ending the process, and its output goes nowhere. */
#include "runner/embedder.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void abort(void)
{
	finish(OUTCOME_CRASH, "it called abort");
}

void exit(int status)
{
	finish(OUTCOME_CRASH, "it called exit, with status %u", (uint32_t)status);
}

static intptr_t discard(void)
{
	return 0;
}

#define SAME_AS(function) __attribute__((alias(#function)))
void _Exit(int status) SAME_AS(exit), _exit(int status) SAME_AS(exit);
int printf(const char *pattern, ...) SAME_AS(discard);
int fprintf(FILE *stream, const char *pattern, ...) SAME_AS(discard);
int puts(const char *text) SAME_AS(discard);
int putchar(int letter) SAME_AS(discard);
int fputs(const char *text, FILE *stream) SAME_AS(discard);
int fputc(int letter, FILE *stream) SAME_AS(discard);
size_t fwrite(const void *items, size_t size, size_t count, FILE *stream) SAME_AS(discard);
int fflush(FILE *stream) SAME_AS(discard);
ptrdiff_t write(int descriptor, const void *data, size_t size) SAME_AS(discard);
