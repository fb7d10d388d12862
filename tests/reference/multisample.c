/* Preloaded, this forces multisampling on a program's window, as a driver's control panel can. */

#define _GNU_SOURCE
#define GL_GLEXT_PROTOTYPES
#include <SDL2/SDL.h>
#include <SDL2/SDL_opengl.h>
#include <dlfcn.h>

SDL_Window *SDL_CreateWindow(const char *title, int x, int y, int width, int height, Uint32 flags)
{
    __typeof__(&SDL_CreateWindow) real = dlsym(RTLD_NEXT, "SDL_CreateWindow");
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, 1);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, 4);
    return real(title, x, y, width, height, flags);
}

static void *real_gl(const char *name)
{
    __typeof__(&SDL_GL_GetProcAddress) real = dlsym(RTLD_NEXT, "SDL_GL_GetProcAddress");
    return real(name);
}

/* Mesa allows a blit into a multisampled framebuffer. Like a strict driver, this draws nothing. */
static void blit(GLint a, GLint b, GLint c, GLint d, GLint e, GLint f, GLint g, GLint h, GLbitfield mask, GLenum filter)
{
    __typeof__(&glGetIntegerv) get_integer = real_gl("glGetIntegerv");
    __typeof__(&glBlitFramebuffer) real_blit = real_gl("glBlitFramebuffer");
    GLint sample_buffers = 0;
    get_integer(GL_SAMPLE_BUFFERS, &sample_buffers);
    if (!sample_buffers) real_blit(a, b, c, d, e, f, g, h, mask, filter);
}

void *SDL_GL_GetProcAddress(const char *name)
{
    if (!strcmp(name, "glBlitFramebuffer")) return blit;
    return real_gl(name);
}
