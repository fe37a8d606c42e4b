find_path(OCIUS_RANDOM123_INCLUDE Random123/philox.h)
if(NOT OCIUS_RANDOM123_INCLUDE)
    message(STATUS "Ocius: no Random123, so Ocius::algo is left out")
    return()
endif()

ocius_library(algo ocius_algo
    board.c call.c code.c element.c import.c job.c node.c overlap.c rows.c state.c tiling.c views.c
    source.c source_code.c source_types.c source_views.c
    core_map.c core_merge.c core_radix.c core_sums.c
    flat_set.c histogram.c map.c order.c random.c reduce.c scan.c select.c sort.c sorted.c tune.c tuning.c)
target_include_directories(ocius_algo PRIVATE ..)
target_link_libraries(ocius_algo PUBLIC ocius PRIVATE Threads::Threads  m)
if(BUILD_SHARED_LIBS)
    target_sources(ocius_algo PRIVATE $<TARGET_OBJECTS:ocius_plumbing>)
endif()

# Users get one header, so Random123's are joined to ours, with its licence.
set(random_parts features/openclfeatures.h features/compilerfeatures.h array.h philox.h)
list(TRANSFORM random_parts PREPEND ${OCIUS_RANDOM123_INCLUDE}/Random123/)
list(APPEND random_parts ${PROJECT_SOURCE_DIR}/kernels/algo/random.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${random_parts})
set(random "#ifndef OCIUS_RANDOM_H\n#define OCIUS_RANDOM_H\n#define R123_STATIC_INLINE static inline\n")
foreach(part IN LISTS random_parts)
    file(READ ${part} text)
    string(REGEX REPLACE "\n#include [^\n]*" "\n" text "${text}")
    string(APPEND random "${text}\n")
endforeach()
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/random.new "${random}#endif\n")
file(COPY_FILE ${CMAKE_CURRENT_BINARY_DIR}/random.new ${CMAKE_CURRENT_BINARY_DIR}/random.h ONLY_IF_DIFFERENT)

set(kernels board.h derived.h order.h prefix.h radix_rank.h views.h warp.h
    compact.cl histogram.cl map.cl merge.cl radix_chunks.cl radix_sweep.cl reduce.cl scan.cl)
list(TRANSFORM kernels PREPEND kernels/algo/)
ocius_embed(ocius_algo ${kernels} ${CMAKE_CURRENT_BINARY_DIR}/random.h)
