/* Preloaded, this makes every file seem to be on a network share that cannot sync. */

#include <errno.h>

int fsync(int descriptor)
{
    (void)descriptor;
    errno = ENOTSUP;
    return -1;
}
