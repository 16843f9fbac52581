/* What passes between the steps of a hunt: failures, a shape, a cure and lessons. */
#include "fuzz.h"
#include "generate/lib/lesson.h"
#include "lib/record/cure.h"
#include "lib/record/failure.h"
#include "lib/record/shape.h"

void fuzz(struct bytes input)
{
	keep_memory();
	struct reader in = reader_open(as_file(0, next_part(&input)));
	for (struct failure failure; failure_next(&in, &failure);)
		failure_write(stdout, &failure);
	struct shape shape;
	if (shape_read(as_file(1, next_part(&input)), &shape))
		has_words(shape.operators, shape.plumbing);
	struct cure cure;
	if (cure_read(as_file(2, next_part(&input)), &cure))
		share_a_cure(&cure, &cure);
	struct map lessons = lessons_read(as_file(3, input));
	lessons_write(stdout, &lessons);
}
