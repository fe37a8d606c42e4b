find_package(PNG QUIET)
# The first version whose error handlers belong to a file, and not to the process.
find_package(TIFF 4.5 QUIET)
if(NOT PNG_FOUND OR NOT TIFF_FOUND)
    message(STATUS "Ocius: no libpng or no libtiff 4.5, so Ocius::terrain_io is left out")
    return()
endif()

ocius_library(terrain_io ocius_terrain_io
    load.c source.c cells.c voids.c save.c output.c relief.c
    c_locale.c decimal.c failure.c paths.c samples.c units.c
    ascii.c envi.c geokeys.c geotiff_read.c glb.c hgt.c png_errors.c png_read.c png_write.c raw_guess.c raw_read.c
    raw_write.c tiff_file.c tiff_read.c tiff_write.c wkt.c)
target_compile_definitions(ocius_terrain_io PRIVATE _XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64)
target_link_libraries(ocius_terrain_io PUBLIC ocius PRIVATE PNG::PNG TIFF::TIFF m)
