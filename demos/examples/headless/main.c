/*
 * With no display: kernels fill a vertex buffer and a texture, and GL renders them to a file.
 * usage: knot OUT.ppm
 */
#include "renderer.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <ocius/ocius.h>

#include <stdio.h>

enum {
    SIDES = 48,
    RINGS = 400,
    VERTICES = 2 * (SIDES * RINGS + 1),
    TEXELS = 256
};

/* Makes a GL 3.3 context current on the first device that has one. GPUs come before the software renderer. */
static EGLDisplay open_context(void) {
    const EGLint version[] = { EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE };
    PFNEGLQUERYDEVICESEXTPROC query_devices = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[16];
    EGLint count = 0;
    if (query_devices) query_devices(16, devices, &count);
    for (EGLint i = 0; i < count; i++) {
        EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
        if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) continue;
        EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
        if (context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) return display;
        eglTerminate(display);
    }
    return EGL_NO_DISPLAY;
}

static bool render_knot(oc_env *env, const char *path) {
    oc_buffer *vertices = oc_buffer_create(env, &(oc_buffer_desc){ .type = OC_FLOAT8, .count = VERTICES, .gl = true });
    oc_image *glaze =
        oc_image_create(env, &(oc_image_desc){ .format = OC_RGBA8, .width = TEXELS, .height = TEXELS, .gl = true });
    oc_kernel *tie = oc_kernel_create(env, &(oc_kernel_desc){ .path = KERNEL_FILE, .name = "tie" });
    oc_kernel *marble = oc_kernel_create(env, &(oc_kernel_desc){ .path = KERNEL_FILE, .name = "marble" });
    if (!vertices || !glaze || !tie || !marble) return false; /* The reason is on stderr, and in oc_last_error(). */

    oc_launch(tie, oc_range1(VERTICES), vertices, SIDES, RINGS);
    oc_launch(marble, oc_range2(TEXELS, TEXELS), glaze);
    if (oc_gl_handoff(env) != OC_OK) return false; /* Also reports a launch that failed. */

    printf("%s, sharing through %s\n", oc_env_device(env)->name, oc_interop_name(oc_gl_interop(env)));
    return render_to_ppm(path, oc_gl_name(vertices), VERTICES, oc_gl_texture(glaze));
}

int main(int argc, char *argv[]) {
    if (argc != 2) {
        fputs("usage: knot OUT.ppm\n", stderr);
        return 2;
    }
    EGLDisplay display = open_context();
    if (display == EGL_NO_DISPLAY) {
        fputs("no EGL device has GL 3.3\n", stderr);
        return 1;
    }
    oc_env *env = oc_env_create(&(oc_env_desc){ .gl_loader = eglGetProcAddress });
    const bool succeeded = env && render_knot(env, argv[1]);
    oc_env_destroy(env); /* Before the context goes. Frees the buffer, the image and the kernels too. */
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(display);
    return succeeded ? 0 : 1;
}
