ocius_library(terrain ocius_terrain $<TARGET_OBJECTS:ocius_kit>
    across.c area.c brush.c erosion.c generate.c history.c kernels.c lattices.c query.c terrain.c vertices.c
    patches.c renderer.c textures.c)
target_include_directories(ocius_terrain PRIVATE ../kit ${PROJECT_SOURCE_DIR}/kernels/terrain)
target_include_directories(ocius_terrain SYSTEM PRIVATE ${OCIUS_GL_INCLUDE})
target_link_libraries(ocius_terrain PUBLIC ocius_multi PRIVATE m)

set(kernels lanes.h noise.h records.h edit.cl erode.cl generate.cl query.cl shape.cl vertices.cl)
list(TRANSFORM kernels PREPEND kernels/terrain/)
ocius_embed(ocius_terrain ${kernels} ${common_kernels} shaders/terrain/ground.vert shaders/terrain/ground.frag)
