ocius_library(particles ocius_particles $<TARGET_OBJECTS:ocius_kit>
    attribute.c batch.c births.c census.c contacts.c emitter.c kernels.c kinds.c physics.c report.c sort.c step.c system.c
    billboards.c renderer.c splats.c)
target_include_directories(ocius_particles PRIVATE ../kit ${PROJECT_SOURCE_DIR}/kernels/particles)
target_include_directories(ocius_particles SYSTEM PRIVATE ${OCIUS_GL_INCLUDE})
target_link_libraries(ocius_particles PUBLIC ocius_algo PRIVATE m)

set(kernels attributes.h birth.h coast.h flight.h forces.h items.h records.h state.h streams.h sweep.h
    advance.cl contacts.cl emit.cl react.cl settle.cl splat.cl)
list(TRANSFORM kernels PREPEND kernels/particles/)
set(shaders billboard.vert billboard.frag splat.vert splat.frag)
list(TRANSFORM shaders PREPEND shaders/particles/)
ocius_embed(ocius_particles ${kernels} ${common_kernels} ${shaders})
