#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef uintptr_t __attribute__((may_alias)) word;

static bool are_aligned(const void *a, const void *b)
{
	return ((uintptr_t)a | (uintptr_t)b) % sizeof(word) == 0;
}

void *memcpy(void *to, const void *from, size_t size)
{
	size_t done = 0;
	if (are_aligned(to, from))
		for (; size - done >= sizeof(word); done += sizeof(word))
			*(word *)((uint8_t *)to + done) = *(const word *)((const uint8_t *)from + done);
	for (; done < size; done++)
		((uint8_t *)to)[done] = ((const uint8_t *)from)[done];
	return to;
}

void *memmove(void *to, const void *from, size_t size)
{
	if ((uintptr_t)to - (uintptr_t)from >= size)
		return memcpy(to, from, size);
	while (size--)
		((uint8_t *)to)[size] = ((const uint8_t *)from)[size];
	return to;
}

void *memset(void *to, int byte, size_t size)
{
	size_t done = 0;
	if (are_aligned(to, to))
		for (; size - done >= sizeof(word); done += sizeof(word))
			*(word *)((uint8_t *)to + done) = UINTPTR_MAX / UINT8_MAX * (uint8_t)byte;
	for (; done < size; done++)
		((uint8_t *)to)[done] = (uint8_t)byte;
	return to;
}

int memcmp(const void *a, const void *b, size_t size)
{
	for (const uint8_t *left = a, *right = b; size; size--, left++, right++)
		if (*left != *right)
			return *left - *right;
	return 0;
}

int bcmp(const void *a, const void *b, size_t size) __attribute__((alias("memcmp")));

size_t strlen(const char *text)
{
	size_t size = 0;
	while (text[size])
		size++;
	return size;
}

#ifdef __ARM_EABI__
/* Arm's run-time ABI has names of its own for these, and a form for each alignment. */
static void aeabi_memset(void *to, size_t size, int byte)
{
	memset(to, byte, size);
}

static void aeabi_memclr(void *to, size_t size)
{
	memset(to, 0, size);
}

#define AEABI(name, function)                                                                      \
	__typeof__(function) __aeabi_##name __attribute__((alias(#function))),                         \
	    __aeabi_##name##4 __attribute__((alias(#function))),                                       \
	    __aeabi_##name##8 __attribute__((alias(#function)))
AEABI(memcpy, memcpy);
AEABI(memmove, memmove);
AEABI(memset, aeabi_memset);
AEABI(memclr, aeabi_memclr);
#endif
