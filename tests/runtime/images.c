#include "support/check.h"
#include "support/layer.h"

TestSuite(images, .init = open_default_env, .fini = close_env, .timeout = SECONDS_ALLOWED);

static oc_image *image_of(oc_image_desc desc) {
    oc_image *image = oc_image_create(env, &desc);
    cr_assert(image, "%s", oc_last_error());
    return image;
}

Test(images, every_format_keeps_its_bytes_or_is_refused_by_name) {
    unsigned char written[5 * 3 * 16];
    for (size_t i = 0; i < sizeof written; i++) written[i] = (unsigned char)(i % 59);
    for (oc_format format = OC_R8; oc_format_size(format); format++) {
        oc_image *image = oc_image_create(env, &(oc_image_desc){ format, 5, 3, .data = written });
        if (!image) {
            assert_fails(oc_last_status(), OC_ERROR_UNSUPPORTED, "has no OC_R");
            cr_assert_not(strstr(oc_last_error(), "OC_RGBA"));
            continue;
        }
        unsigned char read[sizeof written] = { 0 };
        assert_ok(oc_image_read(image, NULL, read));
        cr_assert_arr_eq(read, written, 15 * oc_format_size(format));
        assert_ok(oc_image_read(image_of((oc_image_desc){ format, 5, .height = 3 }), NULL, read));
        cr_assert_arr_eq(read, ((unsigned char[sizeof read]){ 0 }), 15 * oc_format_size(format));
    }
}

Test(images, kernels_sample_and_write_them) {
    oc_image *from = image_of((oc_image_desc){ OC_R32F, 2, 1, .data = (float[]){ 10, 20 } });
    oc_image *to = image_of((oc_image_desc){ OC_RGBA32F, 3, .height = 1 });
    oc_kernel *sample = kernel_from("kernel void k(read_only image2d_t from, sampler_t how, float x, int at,\n"
                                    "              write_only image2d_t to) {\n"
                                    "    write_imagef(to, (int2)(at, 0), read_imagef(from, how, (float2)(x, 0.5f)));\n"
                                    "}");
    oc_launch(sample, oc_range1(1), from, oc_sampler(OC_SAMPLE_LINEAR), 1.0, 0, to);
    oc_launch(sample, oc_range1(1), from, oc_sampler(0), 7.0, 1, to);
    oc_launch(sample, oc_range1(1), from, oc_sampler(OC_SAMPLE_REPEAT), 1.25, 2, to);
    float pixels[3][4];
    assert_ok(oc_image_read(to, NULL, pixels));
    cr_assert(pixels[0][0] == 15 && pixels[1][0] == 20 && pixels[2][0] == 10);

    assert_fails(oc_wait(oc_launch(sample, oc_range1(1), to, oc_sampler(0), 0, 0, to)), OC_ERROR_SIGNATURE, "Use two");
    assert_fails(oc_wait(oc_launch(sample, oc_range1(1), from, 0, 0, 0, to)), OC_ERROR_SIGNATURE, "oc_sampler");
    assert_fails(
        oc_wait(oc_launch(sample, oc_range1(1), from, oc_sampler(OC_SAMPLE_BORDER | OC_SAMPLE_MIRROR), 0, 0, to)),
        OC_ERROR_SIGNATURE, "at most one");
    assert_fails(oc_wait(oc_launch(sample, oc_range1(1), from, oc_sampler(0), from, 0, to)), OC_ERROR_SIGNATURE,
                 "a value");
}

Test(images, volumes_regions_and_buffers) {
    unsigned voxels[4 * 3 * 2];
    for (unsigned i = 0; i < LENGTH(voxels); i++) voxels[i] = i;
    oc_image *volume = image_of((oc_image_desc){ OC_R32UI, 4, 3, 2, .data = voxels });
    cr_assert_eq(oc_image_describe(volume).depth, 2);
    const oc_region corner = { 2, 2, 1, .width = 2, .height = 1 };
    assert_ok(oc_image_write(volume, &corner, (unsigned[]){ 100, 101 }));
    oc_kernel *pick =
        kernel_from("kernel void k(read_only image3d_t volume, global uint *out) {\n"
                    "    out[get_global_id(0)] = read_imageui(volume, (int4)(get_global_id(0), 2, 1, 0)).x;\n"
                    "}");
    oc_buffer *row = buffer_of(OC_UINT, 4, NULL);
    oc_launch(pick, oc_range1(4), volume, row);
    cr_assert_arr_eq(contents_of(row), ((unsigned[]){ 20, 21, 100, 101 }), 16);

    const oc_region pillar = { 1, 0, 0, 1, 1, 2 };
    oc_image_from_buffer(volume, &corner, oc_buffer_slice(row, 1, 2));
    oc_image_to_buffer(volume, &pillar, oc_buffer_slice(row, 1, 2));
    cr_assert_arr_eq(contents_of(row), ((unsigned[]){ 20, 1, 13, 101 }), 16);
    assert_ok(oc_image_read(volume, &corner, voxels));
    cr_assert(voxels[0] == 21 && voxels[1] == 100);

    assert_fails(oc_image_read(volume, &(oc_region){ .y = 2, 0, 1, 2, 1 }, voxels), OC_ERROR_RANGE, "from y = 2");
    assert_fails(oc_wait(oc_image_to_buffer(volume, NULL, row)), OC_ERROR_RANGE, "96 bytes");
    oc_image *flat = image_of((oc_image_desc){ OC_R32UI, 1, .height = 1 });
    assert_fails(oc_wait(oc_launch(pick, oc_range1(1), flat, row)), OC_ERROR_SIGNATURE, "the image is 2D");
    cr_assert_eq(oc_env_memory(env).used, 96 + 16 + 4);
}

Test(images, bad_shapes_are_named) {
    assert_not_created(oc_image_create(env, &(oc_image_desc){ .width = 1 }), OC_ERROR_INVALID, ".format");
    assert_not_created(oc_image_create(env, &(oc_image_desc){ OC_RGBA8, .width = 4 }), OC_ERROR_INVALID, "height is 0");
    assert_not_created(oc_image_create(env, &(oc_image_desc){ OC_RGBA8, SIZE_MAX, .height = 1 }), OC_ERROR_UNSUPPORTED,
                       "width");
    assert_fails(oc_image_write(NULL, NULL, ""), OC_ERROR_NULL_HANDLE,
                 "This failed earlier: oc_image_create: the width");
}

Test(faults, a_device_without_images_says_so) {
    misreport(LAYER_EVERY_DEVICE, CL_DEVICE_IMAGE_SUPPORT, cl_bool, CL_FALSE);
    open_default_env();
    assert_not_created(oc_image_create(env, &(oc_image_desc){ OC_RGBA8, 1, .height = 1 }), OC_ERROR_UNSUPPORTED,
                       "no images");
}
