find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)
find_path(OCIUS_XXHASH_INCLUDE xxhash.h REQUIRED)
find_path(OCIUS_VULKAN_INCLUDE vulkan/vulkan_core.h)

# The core does not export these, so a shared Ocius::algo has them too.
add_library(ocius_plumbing OBJECT EXCLUDE_FROM_ALL program/hash.c runtime/os_posix_threads.c runtime/text.c)
ocius_library_code(ocius_plumbing)
target_include_directories(ocius_plumbing PRIVATE . ../include)
target_include_directories(ocius_plumbing SYSTEM PRIVATE ${OCIUS_XXHASH_INCLUDE})

ocius_library(ocius ocius
    lifecycle.c $<TARGET_OBJECTS:ocius_plumbing>
    runtime/adopt.c runtime/buffer.c runtime/callbacks.c runtime/copiers.c runtime/copy.c runtime/device.c
    runtime/device_choice.c runtime/device_list.c runtime/env.c runtime/error.c runtime/events.c
    runtime/extend.c runtime/fill.c
    runtime/formats.c runtime/future.c runtime/gate.c runtime/image.c runtime/image_transfer.c runtime/kept.c
    runtime/layout.c runtime/map.c runtime/memory.c runtime/os_posix.c runtime/pinned.c
    runtime/poller.c runtime/profile.c runtime/queue.c runtime/quirks.c runtime/resize.c runtime/slice.c
    runtime/storage.c runtime/stream_copy.c runtime/task.c runtime/trace.c runtime/transfer.c
    runtime/types.c runtime/watcher.c
    program/arguments.c program/cache_folder.c program/compile.c program/disk_cache.c program/empty_kernels.c
    program/image_arguments.c program/kernel.c program/launch.c program/lines.c program/numbers.c
    program/placement.c program/probe.c program/program.c program/range.c program/records.c program/reload.c
    program/signatures.c
    program/source.c program/source_files.c program/traits.c program/whole_program.c program/wrapper.c
    gl/buffer_object.c gl/detach.c gl/functions.c gl/give.c gl/handoff.c gl/objects.c gl/path_choice.c gl/path_copy.c
    gl/path_khr.c gl/path_mapped.c gl/ranges.c gl/share_group.c gl/shared.c gl/sharing.c gl/swap.c gl/take.c
    gl/texture_object.c gl/trial.c gl/window_system.c)
ocius_embed(ocius kernels/program/probe.cl)
target_include_directories(ocius PRIVATE .)
target_link_libraries(ocius PRIVATE OpenCL::OpenCL Threads::Threads ${CMAKE_DL_LIBS})

if(OCIUS_VULKAN_INCLUDE)
    target_sources(ocius PRIVATE gl/path_external.c gl/vulkan.c)
    target_include_directories(ocius SYSTEM PRIVATE ${OCIUS_VULKAN_INCLUDE})
else()
    message(STATUS "Ocius: no Vulkan headers, so the `external` sharing path is left out")
    target_sources(ocius PRIVATE gl/path_external_absent.c)
endif()

add_subdirectory(algo)
if(TARGET ocius_algo)
    add_subdirectory(multi)
endif()

# The libraries below get no path into src/, which holds them to the public API.
set(common_kernels basics.h hash.h height_sweep.h heightfield.h)
list(TRANSFORM common_kernels PREPEND kernels/common/)

find_path(OCIUS_GL_INCLUDE GL/glcorearb.h)
if(TARGET ocius_algo AND OCIUS_GL_INCLUDE)
    add_subdirectory(kit)
    add_subdirectory(particles)
    add_subdirectory(terrain)
else()
    message(STATUS "Ocius: no Ocius::algo or no GL/glcorearb.h, so Ocius::particles and Ocius::terrain are left out")
endif()

add_subdirectory(terrain_io)
