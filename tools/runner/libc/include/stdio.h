#pragma once

#include <stddef.h>

typedef struct stream FILE;
#define stdout ((FILE *)1)
#define stderr ((FILE *)2)

int printf(const char *pattern, ...);
int fprintf(FILE *stream, const char *pattern, ...);
int puts(const char *text);
int putchar(int letter);
int fputs(const char *text, FILE *stream);
int fputc(int letter, FILE *stream);
size_t fwrite(const void *items, size_t size, size_t count, FILE *stream);
int fflush(FILE *stream);
