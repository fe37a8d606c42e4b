# Each peer is built if what it needs is there.
include(CheckLanguage)
check_language(CXX)
find_path(OCIUS_BOOST_COMPUTE_INCLUDE boost/compute.hpp)
if(CMAKE_CXX_COMPILER AND OCIUS_BOOST_COMPUTE_INCLUDE)
    enable_language(CXX)
    add_library(ocius-peer-boost MODULE boost.cpp)
    set_target_properties(ocius-peer-boost PROPERTIES
        PREFIX "" CXX_STANDARD 17 LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
    target_compile_definitions(ocius-peer-boost PRIVATE CL_TARGET_OPENCL_VERSION=120)
    target_include_directories(ocius-peer-boost SYSTEM PRIVATE ${OCIUS_BOOST_COMPUTE_INCLUDE})
    target_link_libraries(ocius-peer-boost PRIVATE OpenCL::OpenCL)
    add_dependencies(ocius-bench ocius-peer-boost)
endif()

find_program(OCIUS_NVCC nvcc PATHS /usr/local/cuda/bin)
set(OCIUS_CUDA_ARCHITECTURE sm_90 CACHE STRING "What the CUB peer is compiled and tuned for")
if(OCIUS_NVCC)
    # A toolkit that is too old for it, or for the host's compiler, must not stop the rest of the build.
    set(module ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/ocius-peer-cub.so)
    add_custom_command(OUTPUT ${module} DEPENDS cub.cu peer.h
        COMMAND ${OCIUS_NVCC} -O3 -std=c++17 -arch=${OCIUS_CUDA_ARCHITECTURE} -shared -Xcompiler -fPIC
            ${CMAKE_CURRENT_SOURCE_DIR}/cub.cu -o ${module} || ${CMAKE_COMMAND} -E echo "Leaving out the CUB peer")
    add_custom_target(ocius-peer-cub DEPENDS ${module})
    add_dependencies(ocius-bench ocius-peer-cub)
endif()
