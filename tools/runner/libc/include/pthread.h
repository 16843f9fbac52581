/* Runtime headers name this type even for modules that have no threads. */
#pragma once

typedef int pthread_mutex_t;
