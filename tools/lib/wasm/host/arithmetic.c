#include "lib/wasm/host/arithmetic.h"

static const struct arithmetic arithmetic[] = {
    {0x8d, 0x91, 1, ONE_F32, ONE_F32},           /* ceil to sqrt */
    {0x92, 0x97, 2, ONE_F32, ONE_F32},           /* add to max */
    {0x9b, 0x9f, 1, ONE_F64, ONE_F64},           /* ceil to sqrt */
    {0xa0, 0xa5, 2, ONE_F64, ONE_F64},           /* add to max */
    {0xb6, 0xb6, 1, ONE_F64, ONE_F32},           /* demote */
    {0xbb, 0xbb, 1, ONE_F32, ONE_F64},           /* promote */
    {0xfd005e, 0xfd005e, 1, TWO_F64, FOUR_F32},  /* demote */
    {0xfd005f, 0xfd005f, 1, FOUR_F32, TWO_F64},  /* promote */
    {0xfd0067, 0xfd006a, 1, FOUR_F32, FOUR_F32}, /* ceil to nearest */
    {0xfd0074, 0xfd0075, 1, TWO_F64, TWO_F64},   /* ceil, floor */
    {0xfd007a, 0xfd007a, 1, TWO_F64, TWO_F64},   /* trunc */
    {0xfd0094, 0xfd0094, 1, TWO_F64, TWO_F64},   /* nearest */
    {0xfd00e3, 0xfd00e3, 1, FOUR_F32, FOUR_F32}, /* sqrt */
    {0xfd00e4, 0xfd00e9, 2, FOUR_F32, FOUR_F32}, /* add to max */
    {0xfd00ef, 0xfd00ef, 1, TWO_F64, TWO_F64},   /* sqrt */
    {0xfd00f0, 0xfd00f5, 2, TWO_F64, TWO_F64},   /* add to max */
    {0xfd0105, 0xfd0106, 3, FOUR_F32, FOUR_F32}, /* relaxed madd, nmadd */
    {0xfd0107, 0xfd0108, 3, TWO_F64, TWO_F64},   /* relaxed madd, nmadd */
};

const struct arithmetic *arithmetic_of(uint32_t opcode)
{
	for (const struct arithmetic *row = arithmetic; row < arithmetic + COUNT(arithmetic); row++)
		if (opcode >= row->first && opcode <= row->last)
			return row;
	return NULL;
}

bool is_relaxed(uint32_t opcode)
{
	return opcode >= 0xfd0100 && opcode <= 0xfd0113;
}
