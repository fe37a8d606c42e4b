/* An outside C program: it must build from the installed package, or from the source tree, and compute. */
#include <ocius/ocius.h>

int main(void) {
    float values[] = { 1, 2, 3 };
    oc_env *env = oc_env_create(NULL);
    oc_buffer *buffer = oc_buffer_create(env, &(oc_buffer_desc){ .type = OC_FLOAT, .count = 3, .data = values });
    oc_kernel *scale = oc_kernel_create(
        env,
        &(oc_kernel_desc){ .source = "kernel void scale(global float *v, float by) { v[get_global_id(0)] *= by; }" });
    oc_launch(scale, oc_range1(3), buffer, 2.5);
    bool right = oc_read(buffer, values) == OC_OK && values[2] == 7.5F;
    oc_env_destroy(env);
    return right ? 0 : 1;
}
