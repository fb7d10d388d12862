/*
 * The algorithm of Jesse's GLUT article, defects and all, on real freeglut.
 *
 *   glut_loop                                        watch it; Esc closes
 *   glut_loop WIDTH HEIGHT SECONDS DELAY_MS STALL_MS record it as CSV
 *
 * DELAY_MS is added to every frame, and STALL_MS once, half a second in. The last column holds
 * every reading that the loop took of its clock in that frame, in order.
 */

#include "peer.h"

#include <GL/freeglut.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { TICK_MS = 1000 / 50, MAX_TICKS = 5, ESCAPE = 27 };

static int next_tick, ticks_so_far, ticks_in_frame;
static Ball previous, current;

static double seconds;
static int delay_ms, stall_ms;
static int readings[MAX_TICKS + 2], reading_count;

static int elapsed_ms(void)
{
    return readings[reading_count++] = glutGet(GLUT_ELAPSED_TIME);
}

static void fill(float x, float y, float width, float height)
{
    glRectf(x, y, x + width, y + height);
}

static void record(int ticks, float blend_by)
{
    int now = readings[reading_count - 1];
    printf("%d,%d,%.4f,%.3f,", now, ticks, blend_by, clock_ms(CLOCK_REALTIME));
    for (int i = 0; i < reading_count; i++)
        printf("%d%c", readings[i], i + 1 < reading_count ? ' ' : '\n');
    fflush(stdout);

    if (now > seconds * 1000)
        exit(EXIT_SUCCESS);
    int pause_ms = delay_ms;
    if (now > 500) {
        pause_ms += stall_ms;
        stall_ms = 0;
    }
    if (pause_ms > 0)
        usleep(1000 * pause_ms);
}

static void update(void)
{
    previous = current;
    current = ball_at(++ticks_so_far * TICK_MS / 1000.0);
    ticks_in_frame++;
}

static void draw(float interpolation)
{
    glClear(GL_COLOR_BUFFER_BIT);
    draw_rally(blend(previous, current, interpolation), fill);
    glutSwapBuffers();

    if (seconds > 0)
        record(ticks_in_frame, interpolation);
    reading_count = ticks_in_frame = 0;
}

static void game_loop(void)
{
    /* Defect 2: lost time is never dropped. */
    int ticks = 0;
    while (elapsed_ms() > next_tick && ticks < MAX_TICKS) {
        update();
        next_tick += TICK_MS;
        ticks++;
    }

    /* Defect 1: MAX_TICKS, 5, stands for TICK_MS, 20. */
    float part = elapsed_ms() + MAX_TICKS - next_tick;
    draw(part / MAX_TICKS);
}

static void on_key(unsigned char key, int x, int y)
{
    (void)x, (void)y;
    if (key == ESCAPE)
        exit(EXIT_SUCCESS);
}

int main(int argc, char **argv)
{
    glutInit(&argc, argv);
    glutInitWindowSize(640, 480);
    if (argc == 6) {
        glutInitWindowSize(atoi(argv[1]), atoi(argv[2]));
        seconds = atof(argv[3]);
        delay_ms = atoi(argv[4]);
        stall_ms = atoi(argv[5]);
        puts("now_ms,ticks,alpha,unix_ms,readings");
    } else if (argc != 1) {
        fputs("usage: glut_loop [WIDTH HEIGHT SECONDS DELAY_MS STALL_MS]\n", stderr);
        return EXIT_FAILURE;
    }
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB);
    glutCreateWindow("The GLUT article's loop, as printed");
    glMatrixMode(GL_PROJECTION);
    glOrtho(0, 320, 240, 0, -1, 1);
    previous = current = ball_at(0);

    glutKeyboardFunc(on_key);
    glutDisplayFunc(game_loop);
    glutIdleFunc(game_loop);
    glutMainLoop();
}
