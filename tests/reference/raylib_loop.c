/*
 * The design of The Developer's Cry's raylib article, on real raylib: a 320 by 240 render texture,
 * a letterbox, a 200 Hz accumulator and raylib's own frame limiter. It records itself as CSV.
 *
 *   raylib_loop WIDTH HEIGHT SECONDS FPS
 */

#include "peer.h"

#include <raylib.h>
#include <stdio.h>
#include <stdlib.h>

static const double STEP = 1.0 / 200, MAX_FRAME = 0.25;

/* presented.c supplies the first two, if it is preloaded. GLFW is built into raylib. */
__attribute__((weak)) void presented_request(void *display, void *surface);
__attribute__((weak)) int presented_key(void);
void *glfwGetCurrentContext(void), *glfwGetWaylandDisplay(void), *glfwGetWaylandWindow(void *window);

static void fill(float x, float y, float width, float height)
{
    DrawRectangleRec((Rectangle){x, y, width, height}, WHITE);
}

static void present(RenderTexture2D canvas, Ball ball)
{
    BeginTextureMode(canvas);
    ClearBackground(DARKBLUE);
    DrawText("0     0", 110, 18, 30, GRAY);
    draw_rally(ball, fill);
    EndTextureMode();

    float width = GetScreenWidth(), height = GetScreenHeight();
    float scale = fminf(width / 320, height / 240);
    Rectangle box = {(width - 320 * scale) / 2, (height - 240 * scale) / 2, 320 * scale, 240 * scale};
    BeginDrawing();
    ClearBackground(BLACK);
    /* A render texture is upside down, hence the negative height. */
    DrawTexturePro(canvas.texture, (Rectangle){0, 0, 320, -240}, box, (Vector2){0, 0}, 0, WHITE);
    if (presented_request)
        presented_request(glfwGetWaylandDisplay(), glfwGetWaylandWindow(glfwGetCurrentContext()));
    EndDrawing();
}

int main(int argc, char **argv)
{
    if (argc != 5) {
        fputs("usage: raylib_loop WIDTH HEIGHT SECONDS FPS\n", stderr);
        return EXIT_FAILURE;
    }
    SetTraceLogLevel(LOG_NONE);
    InitWindow(atoi(argv[1]), atoi(argv[2]), "The raylib article's loop");
    RenderTexture2D canvas = LoadRenderTexture(320, 240);
    Ball previous = ball_at(0), current = previous;

    /* The first frame goes out before the limiter is set, so that its wait is not start-up time. */
    present(canvas, current);
    printf("now_ms,ticks,alpha,unix_ms,left_y\n0,0,0,%.3f,0\n", clock_ms(CLOCK_REALTIME));
    SetTargetFPS(atoi(argv[4]));

    double start = GetTime(), before = start, banked = 0, simulated = 0, paddle = 0, previous_paddle = 0;
    while (!WindowShouldClose() && before - start < atof(argv[3])) {
        double now = GetTime();
        int ticks = 0, key = presented_key ? presented_key() : 0;
        for (banked += fmin(now - before, MAX_FRAME); banked >= STEP; banked -= STEP) {
            previous = current;
            current = ball_at(simulated += STEP);
            previous_paddle = paddle;
            paddle += key * 250 * STEP;
            ticks++;
        }
        before = now;
        printf("%.3f,%d,%.4f,%.3f,%.3f\n", 1000 * (now - start), ticks, banked / STEP, clock_ms(CLOCK_REALTIME),
               previous_paddle + (paddle - previous_paddle) * banked / STEP);
        fflush(stdout);
        present(canvas, blend(previous, current, banked / STEP));
    }
    CloseWindow();
}
