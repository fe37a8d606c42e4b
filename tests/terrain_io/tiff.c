/* Odd and damaged TIFFs. tests/scripts/gdal has the ones that a GIS writes. */
#include "terrain_io/support.h"

#include <tiffio.h>

HEIGHTMAP_SUITE(heightmap_tiff);

/* Its one strip holds six 16-bit samples, whatever size it claims. */
static const char *write_tiff(uint32_t columns, uint32_t rows, int bits, int compression) {
    TIFF *file = TIFFOpen("a.tif", "wb");
    TIFFSetField(file, TIFFTAG_IMAGEWIDTH, columns);
    TIFFSetField(file, TIFFTAG_IMAGELENGTH, rows);
    TIFFSetField(file, TIFFTAG_BITSPERSAMPLE, bits);
    TIFFSetField(file, TIFFTAG_COMPRESSION, compression);
    TIFFWriteRawStrip(file, 0, (unsigned char[]){ 0, 0, 0, 1, 1, 0, 0x80, 1, 0xff, 0xfe, 0xff, 0xff }, 12);
    TIFFClose(file);
    return "a.tif";
}

Test(heightmap_tiff, a_plain_big_endian_one_keeps_every_bit) {
    load(write_tiff(3, 2, 16, COMPRESSION_NONE), NULL);
    assert_loaded_is(&(oc_heightmap){ .heights = (float[]){ 0, 1, 256, 32769, 65534, 65535 }, .columns = 3, .rows = 2 },
                     0);
    cr_assert(loaded.cell_x == 0 && !loaded.place);
}

static int host_messages;

static void count_message(const char *module, const char *format, va_list args) {
    (void)module, (void)format, (void)args;
    host_messages++;
}

Test(heightmap_tiff, damage_is_refused_without_the_hosts_handlers) {
    TIFFSetErrorHandler(count_message);
    TIFFSetWarningHandler(count_message);
    assert_refused(write_tiff(100000, 2, 16, COMPRESSION_NONE), NULL, "past the limit");
    assert_refused(write_tiff(30000, 30000, 16, COMPRESSION_NONE), NULL, "cut short");
    assert_refused(write_tiff(30000, 30000, 16, COMPRESSION_LZW), NULL, "a part of it is missing");
    assert_refused(write_tiff(3, 2, 16, COMPRESSION_ADOBE_DEFLATE), NULL, "damaged");
    assert_refused(write_tiff(3, 2, 12, COMPRESSION_NONE), NULL, "12-bit");

    oc_heightmap map = hills(20, 10, 100, 0);
    map.cell_x = map.cell_z = 3;
    assert_ok(oc_heightmap_save("good.tif", &map, NULL));
    size_t length = 0;
    const unsigned char *file = read_bytes("good.tif", &length);
    for (size_t kept = 4; kept < length; kept += 37) {
        write_bytes("cut.tif", file, kept);
        assert_refused("cut.tif", NULL, "cut short");
    }
    cr_assert(host_messages == 0 && TIFFSetErrorHandler(NULL) == count_message);
}
