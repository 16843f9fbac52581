/* Arguments: edges, the module's own constants, and pointers and lengths into buffers of data. */
#include "generate/program-gen/program.h"

#include <ctype.h>

static struct typed_value draw_known(void)
{
	return subject.constants.count ? subject.constants.at[draw_below(subject.constants.count)]
	                               : number(I32, 0);
}

/* One that the code is likely to compare a byte with. */
static uint8_t draw_byte(void)
{
	static const char common[] = "0123456789.+-%eExXpPdfgsaninf \t";
	for (uint32_t tries = chance(50) ? 20 : 0; tries; tries--) {
		struct typed_value known = draw_known();
		if (known.type == I32 && known.bits.low < 0x80)
			return (uint8_t)known.bits.low;
	}
	return chance(80) ? (uint8_t)common[draw_below(sizeof common - 1)] : (uint8_t)draw_below(256);
}

static void put_digits(struct text *out, uint32_t most, uint32_t base)
{
	for (uint32_t count = 1 + draw_below(chance(80) ? 4 : most); count--;)
		text_add_byte(out, (uint8_t) "0123456789abcdef"[chance(15) ? 0 : draw_below(base)]);
}

static void put_numeral(struct text *out)
{
	uint32_t base = chance(20) ? 16 : 10;
	text_put(out, DRAW_FROM(((const char *[]){"", "", "", "-", "+", " "})));
	text_put(out, base == 16 ? "0x" : "");
	put_digits(out, 30, base);
	if (chance(50)) {
		text_put(out, ".");
		put_digits(out, 30, base);
	}
	if (chance(40))
		text_printf(out, "%c%d", base == 16 ? 'p' : 'e',
		            (int)draw_below(chance(50) ? 40 : 700) * (chance(50) ? 1 : -1));
}

/* As printf has them, since firmware so often carries one. */
static void put_format(struct text *out)
{
	text_put(out, "%");
	text_put(out, DRAW_FROM(((const char *[]){"", "", "", "#", "+", "-", "0", " ", "1$"})));
	if (chance(40))
		text_printf(out, "%" PRIu32, draw_below(30));
	if (chance(40))
		text_printf(out, ".%" PRIu32, draw_below(30));
	text_put(out, DRAW_FROM(((const char *[]){"", "", "", "l", "ll", "h"})));
	text_add_byte(out,
	              (uint8_t)DRAW_FROM(((char[]){'d', 'u', 'x', 'o', 'c', 's', 'f', 'e', 'g', 'a'})));
}

/* From the start of one of the module's own strings, if the place is in one. */
static void put_own_data(struct text *out)
{
	struct bytes data = subject.wasm->data.at[draw_below(subject.wasm->data.count)].data;
	size_t at = draw_below(data.size + 1);
	while (at && at < data.size && isgraph(data.data[at - 1]))
		at--;
	for (size_t end = at + 1 + draw_below(24); at < end && at < data.size; at++)
		text_add_byte(out, data.data[at]);
}

static void draw_content(struct argument *argument)
{
	struct text text = {0};
	uint32_t kind = draw_below(10);
	text_clear(&text);
	if (kind < 3) {
		put_numeral(&text);
	} else if (kind < 4 && subject.wasm->data.count) {
		put_own_data(&text);
	} else if (kind < 5) {
		put_format(&text);
	} else if (kind < 7) {
		for (uint32_t count = draw_below(16); count--;)
			text_add_byte(&text, draw_byte());
	} else {
		for (uint32_t count = 1 + draw_below(LONGEST_CONTENT / 4); count--;)
			text_add(&text, &(uint32_t){kind == 9 ? draw_below(UINT32_MAX) : draw_below(40)}, 4);
	}
	/* With the NUL that ends a string. */
	argument->size = (uint8_t)(text.size < LONGEST_CONTENT ? text.size + 1 : LONGEST_CONTENT);
	memcpy(argument->content, text.data, argument->size);
	free(text.data);
}

/* Libraries of maths compare a float's high word with integers. */
static struct typed_value draw_float(enum value_type type)
{
	uint32_t fraction = type == F32 ? 23 : 52, bias = type == F32 ? 127 : 1023,
	         kind = draw_below(10);
	uint64_t bits = draw_ordinary(I64).bits.low, sign = UINT64_C(1) << (type == F32 ? 31 : 63);
	struct typed_value known = draw_known();
	if (kind < 2)
		return draw_edge(type);
	if (kind < 4 && known.type == type)
		return known;
	if (kind < 4 && known.type == I32 && known.bits.low >> 20)
		return number(type,
		              (known.bits.low << (type == F32 ? 0 : 32)) + (bits & 0xffffff) - 0x800000);
	uint64_t exponent =
	    kind == 9 ? draw_below(2 * bias + 1) : bias - 8 + draw_below(kind == 8 ? 70 : 18);
	bits &= (UINT64_C(1) << fraction) - (chance(25) ? UINT64_C(1) << (fraction - 3) : 1);
	return number(type, (chance(35) ? sign : 0) | exponent << fraction | bits);
}

static struct typed_value draw_integer(const struct call *call, uint32_t place,
                                       enum value_type type)
{
	uint32_t kind = draw_below(20);
	for (uint32_t i = place; kind < 5 && i--;)
		if (call->arguments[i].is_pointer)
			return number(type, call->arguments[i].size / DRAW_FROM(((uint32_t[]){1, 1, 4, 8})));
	struct typed_value known = draw_known();
	if (kind < 11)
		return number(type, draw_below(DRAW_FROM(((uint32_t[]){5, 5, 40, 40, 300}))));
	if (kind < 15 && known.type <= I64)
		return number(type, known.bits.low + (chance(70) ? 0 : (uint64_t)draw_below(3) - 1));
	return kind < 18 ? draw_edge(type) : draw_ordinary(type);
}

/* A script can give a null, or a reference of the host's. */
static bool can_draw(wasm_type type)
{
	return !(type & NON_NULL) || nullable(type) == EXTERNREF || nullable(type) == ANYREF;
}

bool can_draw_call(const struct wasm_export *export)
{
	struct type_list params = exact_types(signature_of(export)->params);
	FOR_EACH (type, params)
		if (!can_draw(*type))
			return false;
	return true;
}

void learn_from(const struct call *call)
{
	enum { LEAST_POINTER = 1024 };
	uint64_t bits = call->result.bits.low;
	if (call->result.type > I64 || !bits)
		return;
	APPEND(subject.constants, call->result);
	if (call->result.type == subject.address_type && bits >= LEAST_POINTER && bits % 4 == 0 &&
	    bits < subject.memory_size + (64 << 20))
		APPEND(subject.handles, call->result);
}

static struct typed_value draw_reference(enum value_type top, wasm_type type)
{
	enum { HOST_REFERENCES = 4 };
	if (nullable(type) == (wasm_type)top && (top == EXTERNREF || top == ANYREF) &&
	    (type & NON_NULL || chance(80)))
		return (struct typed_value){
		    top, {1 + draw_below(HOST_REFERENCES), top == EXTERNREF ? REF_EXTERN : REF_HOST}};
	return (struct typed_value){top, {0, REF_NULL}};
}

static void draw_argument(struct call *call, uint32_t place)
{
	enum value_type type = signature_of(call->export)->params.at[place];
	struct argument *argument = &call->arguments[place];
	/* By custom, a handle comes first. */
	if (type == subject.address_type && subject.handles.count && chance(place ? 10 : 40)) {
		*argument =
		    (struct argument){.value = subject.handles.at[draw_below(subject.handles.count)]};
		return;
	}
	argument->is_pointer = type == subject.address_type && subject.memory_size && chance(40);
	if (argument->is_pointer) {
		argument->value =
		    number(type, subject.memory_size - (BUFFERS - place % BUFFERS) * BUFFER_SIZE +
		                     (chance(10) ? draw_below(4) : 0));
		draw_content(argument);
	} else if (type > V128) {
		argument->value = draw_reference(type, signature_of(call->export)->params.exact[place]);
	} else {
		argument->value = type == V128     ? draw_vector()
		                  : is_float(type) ? draw_float(type)
		                                   : draw_integer(call, place, type);
	}
}

struct call draw_call(const struct wasm_export *export)
{
	uint32_t count = signature_of(export)->params.count;
	struct call call = {export, allocate(count, sizeof *call.arguments), .fuel = TRY_FUEL};
	for (uint32_t i = 0; i < count; i++)
		draw_argument(&call, i);
	return call;
}

static void vary_content(struct argument *argument)
{
	for (uint32_t edits = 1 + draw_below(3); edits--;) {
		size_t at = draw_below(argument->size), rest = argument->size - at;
		if (argument->size < LONGEST_CONTENT && chance(50)) {
			memmove(argument->content + at + 1, argument->content + at, rest);
			argument->size++;
		} else if (rest > 1 && chance(30)) {
			memmove(argument->content + at, argument->content + at + 1, rest - 1);
			argument->size--;
			continue;
		}
		argument->content[at] = draw_byte();
	}
}

struct call vary(const struct call *original)
{
	uint32_t count = signature_of(original->export)->params.count;
	struct call call = {original->export, allocate(count, sizeof *call.arguments),
	                    .fuel = TRY_FUEL};
	memcpy(call.arguments, original->arguments, count * sizeof *call.arguments);
	for (uint32_t changes = count ? 1 + chance(35) : 0; changes--;) {
		uint32_t place = draw_below(count);
		struct argument *argument = &call.arguments[place];
		if (argument->is_pointer && chance(65))
			vary_content(argument);
		else if (argument->is_pointer && chance(70))
			draw_content(argument);
		else
			draw_argument(&call, place);
	}
	return call;
}
