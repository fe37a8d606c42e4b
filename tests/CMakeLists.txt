if(TARGET ocius_demo_support)
    set(DEMO_LIBRARIES_FOUND ON)
    find_package(PkgConfig QUIET)
    pkg_check_modules(CRITERION QUIET IMPORTED_TARGET criterion)
    pkg_check_modules(CLBLAST QUIET IMPORTED_TARGET clblast)
endif()
if(TARGET ocius-cli)
    set(CLI_IS_BUILT ON)
endif()
include(CheckLanguage)
if(NOT CMAKE_CXX_COMPILER)
    # Or a miss would be remembered after the compiler has been installed.
    unset(CMAKE_CXX_COMPILER CACHE)
endif()
check_language(CXX)
ocius_require(OCIUS_TESTS DEMO_LIBRARIES_FOUND CLI_IS_BUILT OCIUS_RANDOM123_INCLUDE CRITERION_FOUND CLBLAST_FOUND
    CMAKE_CXX_COMPILER)
enable_language(CXX)
find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)
find_package(PNG REQUIRED)
find_package(TIFF REQUIRED)

add_executable(ocius-test-child support/child.c)
ocius_own_code(ocius-test-child)
target_compile_definitions(ocius-test-child PRIVATE _GNU_SOURCE)
target_link_libraries(ocius-test-child PRIVATE Ocius::ocius)

add_executable(ocius-tests
    support/main.c support/check.c support/gl_case.c support/layer.c layer/tests.c
    runtime/buffers.c runtime/chains.c runtime/devices.c runtime/errors.c runtime/futures.c runtime/images.c
    runtime/lifetime.c runtime/memory.c runtime/native.c runtime/profile.c runtime/staging.c runtime/sweep.c
    runtime/transfers.c
    program/arguments.c program/awkward.c program/cache.c program/ranges.c program/reload.c program/slices.c
    program/sources.c program/structs.c
    gl/choice.c gl/contexts.c gl/contract.c gl/endurance.c gl/ordering.c gl/partial.c gl/swap.c gl/textures.c
    gl/wrapped.c
    terrain_io/support.c terrain_io/ascii.c terrain_io/hgt.c terrain_io/load.c terrain_io/png.c terrain_io/raw.c
    terrain_io/relief.c terrain_io/save.c terrain_io/tiff.c terrain_io/voids.c
    terrain_io/fuzz/seeded.c terrain_io/fuzz/target.c
    algo/support.c algo/cores.c algo/errors.c algo/limits.c algo/map.c algo/random.c algo/reduce.c algo/scan.c
    algo/shared.c algo/sort.c algo/sorted.c algo/views.c
    multi/support.c multi/balancer.c multi/copy.c multi/erosion.c multi/split.c multi/team.c
    particles/support.c particles/colliders.c particles/contacts.c particles/emitters.c particles/forces.c
    particles/settings.c particles/system.c
    particles/canvas.c particles/billboards.c particles/guest.c particles/splats.c
    terrain/support.c terrain/reference_noise.c terrain/drawing.c terrain/editing.c terrain/erosion.c terrain/noise.c
    terrain/queries.c terrain/vertices.c demos/reload.c demos/scenes.c demos/volcano.c)
ocius_embed(ocius-tests kernels/demos/volcano.cl kernels/common/hash.h kernels/common/heightfield.h)
ocius_own_code(ocius-tests)
target_include_directories(ocius-tests PRIVATE .)
target_include_directories(ocius-tests SYSTEM PRIVATE ${CGLM_INCLUDE_DIRS})
target_compile_definitions(ocius-tests PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(ocius-tests PRIVATE ocius_demo_support Ocius::multi Ocius::particles Ocius::terrain Ocius::terrain_io
    PkgConfig::CRITERION PkgConfig::CJSON PkgConfig::CLBLAST OpenCL::OpenCL Threads::Threads PNG::PNG TIFF::TIFF
    ${CMAKE_DL_LIBS})
add_subdirectory(layer)
add_dependencies(ocius-tests ocius-test-layer ocius-test-child ocius-demo)
add_test(NAME suite COMMAND ocius-tests)

# Compiled in every build, so that the linter has their commands.
foreach(part asan_unloading tsan_arena)
    add_library(ocius_${part} OBJECT support/${part}.c)
    ocius_own_code(ocius_${part})
    target_compile_definitions(ocius_${part} PRIVATE _GNU_SOURCE)
endforeach()
if(OCIUS_SANITIZE MATCHES "address")
    foreach(program ocius-tests ocius-test-child ocius-demo)
        target_link_libraries(${program} PRIVATE ocius_asan_unloading)
    endforeach()
elseif(OCIUS_SANITIZE MATCHES "thread")
    target_link_libraries(ocius-tests PRIVATE ocius_tsan_arena)
endif()
if(OCIUS_SANITIZE MATCHES "address|thread")
    target_compile_definitions(ocius-tests PRIVATE SANITIZER_OWNS_THE_HEAP)
endif()

add_executable(ocius-test-cpp package/user.cpp)
ocius_own_code(ocius-test-cpp)
set_target_properties(ocius-test-cpp PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
target_link_libraries(ocius-test-cpp PRIVATE Ocius::algo Ocius::particles Ocius::terrain Ocius::terrain_io Threads::Threads)
add_test(NAME cpp COMMAND ocius-test-cpp)

foreach(example wave sparks)
    add_executable(ocius-test-${example} demos/${example}.c)
    ocius_own_code(ocius-test-${example})
    target_include_directories(ocius-test-${example} PRIVATE ${PROJECT_SOURCE_DIR}/demos)
    target_link_libraries(ocius-test-${example} PRIVATE Ocius::particles PkgConfig::GLFW PkgConfig::GL m)
    add_test(NAME ${example} COMMAND ocius-test-${example} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/demos/examples)
endforeach()

add_test(NAME two_tasks COMMAND ocius-example-two-tasks)
set_tests_properties(two_tasks PROPERTIES PASS_REGULAR_EXPRESSION "about 3.14, .* 333333833333500000")
add_test(NAME mpi COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts/mpi ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/ocius-example-mpi)
add_test(NAME benchmarks COMMAND ocius-bench --n 4096 --json)
add_test(NAME cli COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts/cli $<TARGET_FILE:ocius-cli>)
add_test(NAME heightmaps COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts/heightmaps $<TARGET_FILE:ocius-cli>)
add_test(NAME landscapes COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts/landscapes $<TARGET_FILE:ocius-cli>)
add_test(NAME gdal COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts/gdal $<TARGET_FILE:ocius-cli>)
add_test(NAME examples COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts/examples ${PROJECT_BINARY_DIR})
add_test(NAME oclgrind COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts/oclgrind $<TARGET_FILE:ocius-tests>)
add_test(NAME readme COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts/readme)
add_test(NAME headers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts/headers)
add_test(NAME package COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts/package)

set_tests_properties(wave sparks mpi oclgrind gdal PROPERTIES SKIP_RETURN_CODE 77)
set_tests_properties(cpp wave sparks two_tasks mpi landscapes benchmarks package PROPERTIES
    ENVIRONMENT OCIUS_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache)
