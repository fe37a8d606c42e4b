#include "doctor/gl_context.h"

#include "support/command.h"
#include "support/text.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glx.h>

#include <dlfcn.h>
#include <string.h>

/* ISO C has no cast from what dlsym() returns to a function. */
static oc_gl_proc find(void *library, const char *name) {
    void *address = dlsym(library, name);
    oc_gl_proc function = NULL;
    memcpy(&function, &address, sizeof function);
    return function;
}

/* A function with the type that its header declares, without linking to it. */
#define FROM(library, function) ((__typeof__(&(function)))find(library, #function))

static void *open_library(const char *name, const char *package, finding *found) {
    void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    if (!library) conclude(found, ABSENT, "%s (Debian and Ubuntu: install %s)", dlerror(), package);
    return library;
}

static bool try_egl_display(void *egl, EGLDisplay display) {
    static const EGLint version[] = {
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE
    };
    if (display == EGL_NO_DISPLAY || !FROM(egl, eglInitialize)(display, NULL, NULL)) return false;
    FROM(egl, eglBindAPI)(EGL_OPENGL_API);
    EGLContext context = FROM(egl, eglCreateContext)(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    if (context && FROM(egl, eglMakeCurrent)(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) return true;
    FROM(egl, eglTerminate)(display);
    return false;
}

static oc_gl_loader open_egl(finding *found) {
    void *egl = open_library("libEGL.so.1", "libegl1", found);
    if (!egl) return NULL;
    oc_gl_loader load = FROM(egl, eglGetProcAddress);
    PFNEGLGETPLATFORMDISPLAYEXTPROC get_display = (PFNEGLGETPLATFORMDISPLAYEXTPROC)load("eglGetPlatformDisplayEXT");
    PFNEGLQUERYDEVICESEXTPROC query_devices = (PFNEGLQUERYDEVICESEXTPROC)load("eglQueryDevicesEXT");
    EGLDeviceEXT devices[16];
    EGLint count = 0;
    /* GPUs are listed ahead of the software renderer. */
    if (get_display && query_devices) query_devices(LENGTH(devices), devices, &count);
    for (EGLint i = 0; i < count; i++)
        if (try_egl_display(egl, get_display(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL))) return load;
    if (get_display && try_egl_display(egl, get_display(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL))) return load;
    conclude(found, ABSENT,
             "no driver offers a GL 3.3 context (Debian and Ubuntu: install libegl-mesa0 and libgl1-mesa-dri)");
    return NULL;
}

/* Xlib's own handler would exit, which would look like a crash. */
static int ignore_x_error(Display *display, XErrorEvent *event) {
    (void)display;
    (void)event;
    return 0;
}

/* It is never shown. A window, not a pbuffer, since that is what applications have. */
static GLXWindow make_window(void *x11, void *glx, Display *display, GLXFBConfig config) {
    XVisualInfo *visual = FROM(glx, glXGetVisualFromFBConfig)(display, config);
    if (!visual) return None;
    Window root = RootWindow(display, visual->screen);
    XSetWindowAttributes attributes = { 0 };
    attributes.colormap = FROM(x11, XCreateColormap)(display, root, visual->visual, AllocNone);
    Window window = FROM(x11, XCreateWindow)(display, root, 0, 0, 16, 16, 0, visual->depth, InputOutput, visual->visual,
                                             CWColormap | CWBorderPixel, &attributes);
    FROM(x11, XFree)(visual);
    return FROM(glx, glXCreateWindow)(display, config, window, NULL);
}

static bool try_x_display(void *x11, void *glx, Display *display, oc_gl_loader load) {
    static const int wanted[] = { GLX_DOUBLEBUFFER, True, GLX_RED_SIZE, 8, None };
    static const int version[] = {
        GLX_CONTEXT_MAJOR_VERSION_ARB,    3,   GLX_CONTEXT_MINOR_VERSION_ARB, 3, GLX_CONTEXT_PROFILE_MASK_ARB,
        GLX_CONTEXT_CORE_PROFILE_BIT_ARB, None
    };
    int count = 0;
    GLXFBConfig *configs = FROM(glx, glXChooseFBConfig)(display, DefaultScreen(display), wanted, &count);
    if (!configs) return false;
    PFNGLXCREATECONTEXTATTRIBSARBPROC create = (PFNGLXCREATECONTEXTATTRIBSARBPROC)load("glXCreateContextAttribsARB");
    GLXContext context = create && count ? create(display, configs[0], NULL, True, version) : NULL;
    GLXWindow window = context ? make_window(x11, glx, display, configs[0]) : None;
    FROM(x11, XFree)(configs);
    return window && FROM(glx, glXMakeCurrent)(display, window, context);
}

static oc_gl_loader open_glx(finding *found) {
    const char *name = variable("DISPLAY");
    if (!name) {
        conclude(found, ABSENT, "DISPLAY is not set");
        return NULL;
    }
    void *x11 = open_library("libX11.so.6", "libx11-6", found);
    void *glx = x11 ? open_library("libGL.so.1", "libgl1", found) : NULL;
    if (!glx) return NULL;
    FROM(x11, XInitThreads)();
    FROM(x11, XSetErrorHandler)(ignore_x_error);
    Display *display = FROM(x11, XOpenDisplay)(name);
    oc_gl_loader load = (oc_gl_loader)find(glx, "glXGetProcAddressARB");
    if (display && try_x_display(x11, glx, display, load)) return load;
    conclude(found, ABSENT, display ? "display %s offers no GL 3.3 context" : "cannot open display %s", name);
    return NULL;
}

const char *window_system_name(window_system system) {
    return system == HEADLESS_EGL ? "EGL" : "GLX";
}

oc_gl_loader gl_context_open(window_system system, finding *found) {
    return system == HEADLESS_EGL ? open_egl(found) : open_glx(found);
}

void gl_describe(oc_gl_loader load, char *text, size_t size) {
    __typeof__(&glGetString) get = (__typeof__(&glGetString))load("glGetString");
    write_text(text, size, "%s, GL %s", (const char *)get(GL_RENDERER), (const char *)get(GL_VERSION));
}

/* Through a second buffer, so that the GPU does the reading, as it does for a draw. */
void gl_read_buffer(oc_gl_loader load, unsigned name, void *destination, size_t bytes) {
    PFNGLBINDBUFFERPROC bind = (PFNGLBINDBUFFERPROC)load("glBindBuffer");
    GLsizeiptr size = (GLsizeiptr)bytes;
    GLuint copy = 0;
    ((PFNGLGENBUFFERSPROC)load("glGenBuffers"))(1, &copy);
    bind(GL_COPY_READ_BUFFER, name);
    bind(GL_COPY_WRITE_BUFFER, copy);
    ((PFNGLBUFFERDATAPROC)load("glBufferData"))(GL_COPY_WRITE_BUFFER, size, NULL, GL_STREAM_READ);
    ((PFNGLCOPYBUFFERSUBDATAPROC)load("glCopyBufferSubData"))(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, size);
    ((PFNGLGETBUFFERSUBDATAPROC)load("glGetBufferSubData"))(GL_COPY_WRITE_BUFFER, 0, size, destination);
    ((PFNGLDELETEBUFFERSPROC)load("glDeleteBuffers"))(1, &copy);
}
