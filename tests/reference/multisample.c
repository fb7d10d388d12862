/* Preloaded, this forces multisampling on a program's window, as a driver's control panel can. */

#define _GNU_SOURCE
#include <SDL2/SDL.h>
#include <dlfcn.h>

SDL_Window *SDL_CreateWindow(const char *title, int x, int y, int width, int height, Uint32 flags)
{
    __typeof__(&SDL_CreateWindow) real = dlsym(RTLD_NEXT, "SDL_CreateWindow");
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, 1);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, 4);
    return real(title, x, y, width, height, flags);
}
