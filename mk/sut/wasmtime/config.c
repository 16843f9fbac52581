/* Finds out which wasmtime this is, configures it, and checks that it did as it was told. */
#include "wasmtime.h"

#include <dlfcn.h>
#include <elf.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* clang-format off */
/* (func (export "f") (param i32) (result i32) (i32.mul (local.get 0) (i32.const 8))) */
static char sample[] =
	"\0asm\1\0\0\0" "\x01\x06\x01\x60\1\x7f\1\x7f" "\x03\x02\x01\0" "\x07\x05\x01\1" "f" "\0\0"
	"\x0a\x09\x01\x07\0" "\x20\0\x41\x08\x6c\x0b";
/* clang-format on */
enum { HEADER_SIZE = 8 };

/* The code is an ELF file, which also records the release and the settings. */
static wasm_byte_vec_t code_of(wasm_engine_t *library, size_t size)
{
	wasm_byte_vec_t code, binary = {size, sample};
	wasm_module_t *module = library ? wasm_module_new(wasm_store_new(library), &binary) : NULL;
	if (!module)
		give_up("wasmtime", "it compiles nothing with these settings");
	wasm_module_serialize(module, &code);
	return code;
}

/* Where the name of the release is, after a byte with its length. */
static const char *release_in(wasm_byte_vec_t code)
{
	const Elf64_Ehdr *header = (const Elf64_Ehdr *)code.data;
	const Elf64_Shdr *sections = (const Elf64_Shdr *)(code.data + header->e_shoff);
	const char *names = code.data + sections[header->e_shstrndx].sh_offset;
	for (uint32_t i = 0; i < header->e_shnum; i++)
		if (strcmp(names + sections[i].sh_name, ".wasmtime.engine") == 0)
			return code.data + sections[i].sh_offset + 1;
	/* Before 3.0 it follows the ELF file. */
	static const char mark[] = "\0wasmtime-aot";
	const char *found = memmem(code.data, code.size, mark, sizeof mark - 1);
	if (!found)
		give_up("wasmtime", "cannot tell which release this is");
	return found + sizeof mark - 1;
}

typedef void setter(wasm_config_t *config, uint64_t value);

static setter *setter_of(const char *setting)
{
	char name[200];
	snprintf(name, sizeof name, "wasmtime_config_%.*s_set", (int)strcspn(setting, "="), setting);
	return (setter *)dlsym(RTLD_DEFAULT, name);
}

static void set_for_cranelift(wasm_config_t *config, const char *setting, const char *name,
                              const char *value)
{
	void (*set)(wasm_config_t *, const char *, const char *) =
	    dlsym(RTLD_DEFAULT, "wasmtime_config_cranelift_flag_set");
	if (!set)
		give_up(setting, "this wasmtime takes no flags for Cranelift");
	set(config, name, value);
}

static void set_target(wasm_config_t *config, const char *setting, const char *value)
{
	wasmtime_error_t *(*set)(wasm_config_t *, const char *) =
	    dlsym(RTLD_DEFAULT, "wasmtime_config_target_set");
	if (set(config, value))
		give_up(setting, "this wasmtime has no such target");
}

static void apply(wasm_config_t *config, const char *setting)
{
	const char *value = strchr(setting, '=');
	if (!value)
		give_up(setting,
		        "a flag of wasmtime's is NAME=NUMBER, target=TRIPLE or cranelift.NAME=VALUE");
	char name[200], *end;
	value++;
	if (sscanf(setting, "cranelift.%199[^=]", name) == 1) {
		set_for_cranelift(config, setting, name, value);
		return;
	}
	setter *set = setter_of(setting);
	if (!set)
		give_up(setting, "this wasmtime has no such setting");
	if (fnmatch("target=*", setting, 0) == 0) {
		set_target(config, setting, value);
		return;
	}
	if (fnmatch("*_creator=*", setting, 0) == 0 || fnmatch("cranelift_flag=*", setting, 0) == 0)
		give_up(setting, "this setting takes no number");
	uint64_t number = strtoull(value, &end, 0);
	if (*end || *value < '0' || *value > '9')
		give_up(setting, "the value is not a number");
	set(config, number);
}

static void apply_if_known(wasm_config_t *config, const char *setting)
{
	if (setter_of(setting))
		apply(config, setting);
}

/* Threads would cost more to start than most modules take to compile. */
static wasm_config_t *new_config(void)
{
	wasm_config_t *config = wasm_config_new();
	apply_if_known(config, "parallel_compilation=0");
	return config;
}

struct release find_release(void)
{
	struct release release = {0};
	wasm_byte_vec_t code = code_of(wasm_engine_new_with_config(new_config()), HEADER_SIZE);
	const char *name = release_in(code);
	memcpy(release.name, name + 1, (uint8_t)name[0]);
	release.major = (uint32_t)strtoul(release.name, NULL, 10);
	wasm_byte_vec_delete(&code);
	return release;
}

/* Each from the release that finished it, if that can be asked. Winch has its own defaults. */
static const struct {
	const char *setting;
	uint32_t since;
} features[] = {
    {"wasm_multi_memory=1", 0}, {"wasm_memory64=1", 0},
    {"wasm_tail_call=1", 22},   {"wasm_function_references=1", 27},
    {"wasm_gc=1", 27},          {"wasm_wide_arithmetic=1", 27},
    {"wasm_exceptions=1", 38},  {"wasm_custom_page_sizes=1", 38},
    {"shared_memory=1", 0},
};

static bool asks_for_winch(char *const *settings)
{
	for (; *settings; settings++)
		if (strcmp(*settings, "strategy=2") == 0)
			return true;
	return false;
}

/* Before 1.0 there is only Cranelift, and to ask for it undoes the defaults. */
static void apply_all(wasm_config_t *config, uint32_t major, char *const *settings)
{
	for (; settings && *settings; settings++)
		if (strcmp(*settings, USER_FLAGS) != 0 && (major || strcmp(*settings, "strategy=1") != 0))
			apply(config, *settings);
}

wasm_engine_t *configure(uint32_t major, char *const *settings, char *const *more_settings)
{
	wasm_config_t *config = new_config();
	for (size_t i = 0; i < COUNT(features) && !asks_for_winch(settings); i++)
		if (major >= features[i].since)
			apply_if_known(config, features[i].setting);
	apply_all(config, major, settings);
	apply_all(config, major, more_settings);
	return wasm_engine_new_with_config(config);
}

/* wasmtime finds fault with a setting only when it makes an engine, and then it panics. */
static bool compiles_with(uint32_t major, char *const *settings)
{
	int status;
	pid_t child = fork();
	if (child == 0) {
		close(STDERR_FILENO);
		code_of(configure(major, settings, NULL), sizeof sample - 1);
		_exit(0);
	}
	return child < 0 || waitpid(child, &status, 0) < 0 || status == 0;
}

void check_settings(uint32_t major, char **settings)
{
	apply_all(new_config(), major, settings);
	if (compiles_with(major, settings))
		return;
	/* Some hold only together, so the fault is with the one that follows the longest start that
	 * works. */
	size_t count = 0;
	while (settings[count])
		count++;
	const char *last;
	do {
		last = settings[--count];
		settings[count] = NULL;
	} while (count && !compiles_with(major, settings));
	give_up(last, "wasmtime does not take this flag, or cannot run what it compiles with it");
}

static bool changes_code(uint32_t major, char *const *settings, char *setting)
{
	wasm_byte_vec_t before = code_of(configure(major, settings, NULL), sizeof sample - 1),
	                after = code_of(configure(major, settings, (char *[]){setting, NULL}),
	                                sizeof sample - 1);
	return before.size != after.size || memcmp(before.data, after.data, before.size);
}

/* Before 45 a request for Winch silently gives Cranelift, so only the code can tell. */
const char *back_end_of(uint32_t major, char *const *settings)
{
	if (changes_code(major, settings, "strategy=1"))
		return "winch";
	bool (*is_pulley)(wasm_engine_t *) = dlsym(RTLD_DEFAULT, "wasmtime_engine_is_pulley");
	if (is_pulley && is_pulley(configure(major, settings, NULL)))
		return "pulley";
	return changes_code(major, settings, "cranelift_opt_level=0") ? "cranelift" : "cranelift-noopt";
}
