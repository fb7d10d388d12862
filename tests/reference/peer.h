/* What the reference programs share: two clocks, and a rally that plays itself. */

#ifndef PEER_H
#define PEER_H

#include <math.h>
#include <time.h>

static inline double clock_ms(clockid_t which)
{
    struct timespec now;
    clock_gettime(which, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

/* A ball's centre in a 320 by 240 court. The paddles simply follow it. */
typedef struct {
    float x, y;
} Ball;

static inline float bounce(double distance, float low, float high)
{
    double span = high - low;
    return (float)(high - fabs(fmod(distance, 2 * span) - span));
}

static inline Ball ball_at(double seconds)
{
    return (Ball){bounce(210 * seconds, 20, 300), bounce(63 * seconds, 22, 218)};
}

static inline Ball blend(Ball from, Ball to, float amount)
{
    return (Ball){from.x + (to.x - from.x) * amount, from.y + (to.y - from.y) * amount};
}

/* Draws the rally with a function that fills a rectangle, given its corner and size. */
static inline void draw_rally(Ball ball, void (*fill)(float x, float y, float width, float height))
{
    for (int dash = 0; dash < 19; dash++)
        fill(159, 9 + 12 * dash, 2, 6);
    fill(14, ball.y - 16, 4, 32);
    fill(302, ball.y - 16, 4, 32);
    fill(ball.x - 2, ball.y - 2, 4, 4);
}

#endif
