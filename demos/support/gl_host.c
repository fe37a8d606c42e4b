#include "support/gl_host.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <stdio.h>
#include <string.h>

static int wanted[2] = { 3, 3 };

void gl_host_ask_for(int major, int minor) {
    wanted[0] = major;
    wanted[1] = minor;
}

static bool try_display(gl_host *host, EGLDisplay display) {
    const EGLint version[] = { EGL_CONTEXT_MAJOR_VERSION,
                               wanted[0],
                               EGL_CONTEXT_MINOR_VERSION,
                               wanted[1],
                               EGL_CONTEXT_OPENGL_PROFILE_MASK,
                               EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                               EGL_NONE };
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL)) return false;
    host->egl_display = display;
    eglBindAPI(EGL_OPENGL_API);
    host->egl_context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    if (host->egl_context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, host->egl_context) &&
        gladLoadGL(eglGetProcAddress)) {
        host->loader = eglGetProcAddress;
        return true;
    }
    gl_host_close(host);
    return false;
}

bool gl_host_open_headless(gl_host *host) {
    *host = (gl_host){ 0 };
    PFNEGLQUERYDEVICESEXTPROC query_devices = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[16];
    EGLint count = 0;
    /* GPUs are listed ahead of the software renderer. */
    if (query_devices) query_devices(sizeof devices / sizeof devices[0], devices, &count);
    for (EGLint i = 0; i < count; i++)
        if (try_display(host, eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL))) return true;
    if (try_display(host, eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL))) return true;
    snprintf(host->problem, sizeof host->problem,
             "EGL offers no GL %d.%d context (Debian and Ubuntu: install libegl-mesa0 and libgl1-mesa-dri)", wanted[0],
             wanted[1]);
    return false;
}

bool gl_host_open_window(gl_host *host, int width, int height, const char *title) {
    *host = (gl_host){ .loader = glfwGetProcAddress };
    if (glfwInit()) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, wanted[0]);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, wanted[1]);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_VISIBLE, title != NULL);
        host->window = glfwCreateWindow(width, height, title ? title : "", NULL, NULL);
    }
    if (host->window) {
        glfwMakeContextCurrent(host->window);
        if (gladLoadGL(glfwGetProcAddress)) return true;
    }
    const char *problem = NULL;
    glfwGetError(&problem);
    snprintf(host->problem, sizeof host->problem, "%s", problem ? problem : "GL does not load");
    glfwTerminate();
    host->window = NULL;
    return false;
}

void gl_host_close(gl_host *host) {
    if (host->window) glfwTerminate();
    if (host->egl_display) {
        eglMakeCurrent(host->egl_display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        if (host->egl_context) eglDestroyContext(host->egl_display, host->egl_context);
        eglTerminate(host->egl_display);
    }
    *host = (gl_host){ 0 };
}

bool gl_is_software(void) {
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    return strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe");
}
