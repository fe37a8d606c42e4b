# The language level, warnings and sanitizers for one of the project's own targets.
function(ocius_own_code target)
    set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
    if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wvla -Wundef
            $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes> $<$<BOOL:${OCIUS_WERROR}>:-Werror>)
    endif()
    if(OCIUS_SANITIZE)
        target_compile_options(${target} PRIVATE
            -fsanitize=${OCIUS_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
        # Public, since the sanitizer's runtime must be in any program that links the target.
        target_link_options(${target} PUBLIC -fsanitize=${OCIUS_SANITIZE})
    endif()
endfunction()

# The same for code that goes into the libraries.
function(ocius_library_code target)
    ocius_own_code(${target})
    if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
        target_compile_options(${target} PRIVATE -Wconversion -Wdouble-promotion -Wformat=2 -Wwrite-strings)
    endif()
    set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
endfunction()

# A library that users link as Ocius::NAME. Inside another project, it is built only if something links it.
function(ocius_library name output_name)
    add_library(${output_name} ${ARGN})
    add_library(Ocius::${name} ALIAS ${output_name})
    ocius_library_code(${output_name})
    target_include_directories(${output_name} PUBLIC
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    set_target_properties(${output_name} PROPERTIES
        EXPORT_NAME ${name} INSTALL_RPATH "$ORIGIN"
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    if(NOT OCIUS_INSTALL)
        set_target_properties(${output_name} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
    set_property(GLOBAL APPEND PROPERTY OCIUS_LIBRARIES ${output_name})
endfunction()

# Makes each file, such as kernels/x/step.cl, a string `step_cl` in the header "embedded/step_cl.h".
function(ocius_embed target)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/generated/${target})
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Embed.cmake)
    foreach(file IN LISTS ARGN)
        get_filename_component(name ${file} NAME)
        string(MAKE_C_IDENTIFIER ${name} name)
        set(header ${folder}/embedded/${name}.h)
        get_filename_component(file ${file} ABSOLUTE BASE_DIR ${PROJECT_SOURCE_DIR})
        add_custom_command(OUTPUT ${header} DEPENDS ${file} ${script} VERBATIM
            COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DOUTPUT=${header} -DNAME=${name} -P ${script})
        target_sources(${target} PRIVATE ${header})
    endforeach()
    target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()

# Leaves the calling folder if one of the named variables is false: an error if the part was asked for, else a note.
macro(ocius_require part)
    set(missing "")
    foreach(found ${ARGN})
        if(NOT ${found})
            list(APPEND missing ${found})
        endif()
    endforeach()
    if(missing AND ${part} AND NOT ${part} STREQUAL "AUTO")
        message(FATAL_ERROR "${part} is on, but these are false: ${missing}. `./run test` installs them on Debian and Ubuntu.")
    elseif(missing)
        message(STATUS "Ocius: leaving out ${part}, since these are false: ${missing}")
        return()
    endif()
endmacro()
