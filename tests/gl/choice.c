/* Which device and which path an environment with GL ends up with. */
#include "support/gl_case.h"
#include "support/layer.h"

#include <CL/cl_ext.h>

TestSuite(choice, .init = open_headless_gl, .fini = close_gl, .timeout = SECONDS_ALLOWED);

static void assert_shares(void) {
    oc_buffer *buffer = shared_buffer_of(OC_INT, 1, NULL);
    oc_launch(kernel_from("kernel void k(global int *out) { *out = 42; }"), oc_range1(1), buffer);
    assert_ok(oc_gl_handoff(env));
    cr_assert_eq(*(const int *)gl_contents_of(oc_gl_name(buffer), sizeof(int)), 42);
}

static void assert_default_is_the_best_that_works(void) {
    oc_interop best = OC_INTEROP_EXTERNAL;
    while (best < OC_INTEROP_COPY && !try_env((oc_env_desc){ .gl_loader = host.loader, .interop = best })) best++;
    open_env((oc_env_desc){ .gl_loader = host.loader });
    assert_shares();
    cr_assert_eq(oc_gl_interop(env), best);
    for (oc_interop path = OC_INTEROP_EXTERNAL; path <= OC_INTEROP_COPY; path++)
        cr_assert_eq(*oc_gl_why_not(env, path) == '\0', path == best);
}

Test(choice, default_is_the_best_that_works_on_egl) {
    assert_default_is_the_best_that_works();
}

Test(choice, default_is_the_best_that_works_on_glx) {
    close_gl();
    open_gl_case(true, OC_INTEROP_COPY);
    assert_default_is_the_best_that_works();
}

Test(choice, variable_forces_a_path_unless_the_program_does) {
    setenv("OCIUS_INTEROP", "copy", 1);
    open_env((oc_env_desc){ .gl_loader = host.loader });
    cr_assert_eq(oc_gl_interop(env), OC_INTEROP_COPY);
    open_env((oc_env_desc){ .gl_loader = host.loader, .interop = OC_INTEROP_MAPPED });
    cr_assert_eq(oc_gl_interop(env), OC_INTEROP_MAPPED);
    setenv("OCIUS_INTEROP", "fastest", 1);
    assert_not_created(try_env((oc_env_desc){ .gl_loader = host.loader }), OC_ERROR_INVALID, "OCIUS_INTEROP=fastest");
}

Test(choice, forced_path_that_cannot_work_is_an_error) {
    use_two_pocl_devices();
    setenv("OCIUS_INTEROP", "khr", 1);
    assert_not_created(try_env((oc_env_desc){ .gl_loader = host.loader }), OC_ERROR_INTEROP, "lacks cl_khr_gl_sharing");
    cr_assert_eq(layer->gl_contexts(), 0, "a driver without sharing got a sharing call");
}

Test(choice, copying_is_logged_once_or_forbidden) {
    open_env((oc_env_desc){ .gl_loader = host.loader, .interop = OC_INTEROP_COPY });
    assert_shares();
    assert_shares();
    cr_assert(oc_gl_copies(env));
    cr_assert_eq(logged.warnings, 1);
    assert_contains(logged.last, "copied through the host");
    assert_not_created(
        try_env((oc_env_desc){ .gl_loader = host.loader, .interop = OC_INTEROP_COPY, .forbid_copies = true }),
        OC_ERROR_INTEROP, "forbid_copies");
}

Test(choice, a_cpu_kernel_writes_in_the_gl_buffer_itself) {
    use_two_pocl_devices();
    open_env((oc_env_desc){ .gl_loader = host.loader, .forbid_copies = true });
    oc_buffer *buffer = shared_buffer_of(OC_ULONG, 1, NULL);
    oc_launch(kernel_from("kernel void k(global ulong *out) { *out = (ulong)out; }"), oc_range1(1), buffer);
    assert_ok(oc_gl_handoff(env));
    void *mapping = NULL;
    glBindBuffer(GL_ARRAY_BUFFER, oc_gl_name(buffer));
    glGetBufferPointerv(GL_ARRAY_BUFFER, GL_BUFFER_MAP_POINTER, &mapping);
    cr_assert_eq(*(const uint64_t *)gl_contents_of(oc_gl_name(buffer), 8), (uintptr_t)mapping);
    cr_assert_eq(logged.warnings, 0);
}

Test(choice, listed_sharing_that_fails_leads_to_the_next_path) {
    use_two_pocl_devices();
    misreport_text(0, CL_DEVICE_EXTENSIONS, "cl_khr_gl_sharing");
    layer->reject_gl_contexts();
    open_env((oc_env_desc){ .gl_loader = host.loader });
    assert_shares();
    cr_assert_eq(oc_gl_interop(env), OC_INTEROP_MAPPED);
    assert_contains(oc_gl_why_not(env, OC_INTEROP_KHR), "CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR");
    cr_assert_str_empty(oc_last_error());
}

/* A GL that is version 3.3, with one extension and one device UUID. */
static const GLubyte *plain_string(GLenum name) {
    return name == GL_VERSION ? (const GLubyte *)"3.3" : glGetString(name);
}

static const GLubyte *plain_extension(GLenum name, GLuint index) {
    (void)name, (void)index;
    return (const GLubyte *)"GL_EXT_memory_object";
}

static void plain_integer(GLenum name, GLint *value) {
    const GLenum device_uuid_count = 0x9596;
    if (name == GL_NUM_EXTENSIONS || name == device_uuid_count)
        *value = 1;
    else
        glGetIntegerv(name, value);
}

static void plain_uuid(GLenum name, GLuint index, GLubyte *uuid) {
    (void)name, (void)index;
    memcpy(uuid, "the second card", 16);
}

static void *plain_loader(const char *name, void *user) {
    oc_gl_proc function = ((gl_host *)user)->loader(name);
    if (strcmp(name, "glGetString") == 0) function = (oc_gl_proc)plain_string;
    if (strcmp(name, "glGetStringi") == 0) function = (oc_gl_proc)plain_extension;
    if (strcmp(name, "glGetIntegerv") == 0) function = (oc_gl_proc)plain_integer;
    if (strcmp(name, "glGetUnsignedBytei_vEXT") == 0) function = (oc_gl_proc)plain_uuid;
    cr_assert_str_neq(name, "glGetError");
    return __extension__(void *) function;
}

Test(choice, plain_gl_3_3_gets_the_copy_path) {
    use_two_pocl_devices();
    open_env((oc_env_desc){ .gl_user_loader = plain_loader, .gl_user = &host });
    assert_shares();
    cr_assert_eq(oc_gl_interop(env), OC_INTEROP_COPY);
    assert_contains(oc_gl_why_not(env, OC_INTEROP_MAPPED), "GL_ARB_buffer_storage");
}

Test(choice, of_two_like_cards_the_one_that_drives_gl_is_chosen) {
    use_two_pocl_devices();
    misreport(LAYER_EVERY_DEVICE, CL_DEVICE_TYPE, cl_device_type, CL_DEVICE_TYPE_GPU);
    misreport_text(LAYER_EVERY_DEVICE, CL_DEVICE_EXTENSIONS, "cl_khr_device_uuid");
    layer->answer(0, CL_DEVICE_UUID_KHR, "the first card.", CL_UUID_SIZE_KHR);
    layer->answer(1, CL_DEVICE_UUID_KHR, "the second card", CL_UUID_SIZE_KHR);
    open_env((oc_env_desc){ .gl_user_loader = plain_loader, .gl_user = &host });
    cr_assert_eq(oc_env_device(env)->index, 1);
    open_default_env();
    cr_assert_eq(oc_env_device(env)->index, 0);
}

Test(choice, sharing_needs_a_loader_and_a_context) {
    open_default_env();
    assert_not_created(oc_buffer_create(env, &(oc_buffer_desc){ .type = OC_INT, .gl = true }), OC_ERROR_GL,
                       ".gl_loader");
    assert_fails(oc_gl_handoff(env), OC_ERROR_GL, ".gl_loader");
    cr_assert_eq(oc_gl_name(buffer_of(OC_INT, 1, NULL)), 0);
    assert_contains(oc_last_error(), ".gl = true");

    oc_gl_loader loader = host.loader;
    gl_host_close(&host);
    assert_not_created(try_env((oc_env_desc){ .gl_loader = loader }), OC_ERROR_GL, "no GL context is current");
}
