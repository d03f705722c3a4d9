# Each FOLDER/test_*.c is one cmocka program, built in both formats and linked with support/*.c. Only
# test_small_*.c run on the micro:bit, and test_*.cpp only on the host. bench/ and harness/ list their own.

include(CheckCSourceCompiles)

# Checks that apply to the kernel and the tests alike.
add_library(test_checks INTERFACE)
target_compile_options(test_checks INTERFACE -UNDEBUG "-include${CMAKE_CURRENT_SOURCE_DIR}/harness/assert_hook.h")
target_include_directories(test_checks INTERFACE .)
target_link_libraries(test_checks INTERFACE clack_warnings)
if(CLACK_BOARD)
    target_compile_definitions(test_checks INTERFACE TEST_ON_BOARD)
    target_compile_options(test_checks INTERFACE -ffunction-sections -fdata-sections)
elseif(CLACK_SANITIZE)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    string(JOIN " " CMAKE_REQUIRED_FLAGS ${sanitizers})
    check_c_source_compiles("int main(void) { return 0; }" CLACK_HAVE_SANITIZERS)
    if(CLACK_HAVE_SANITIZERS)
        target_compile_options(test_checks INTERFACE ${sanitizers} -fno-omit-frame-pointer)
        set(kernel_optimisation -O1) # instrumented code is slow to compile at -O2
        target_link_options(test_checks INTERFACE ${sanitizers})
    else()
        message(WARNING "This compiler lacks ASan or UBSan, so the tests run without them.")
    endif()
endif()

# Most of a test run is compiling, and only the kernel's speed matters.
set(quick_to_compile -Og)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
foreach(format IN LISTS CLACK_FORMATS)
    if(CLACK_BOARD) # runs the library as shipped; the kernel's asserts are on only on the host
        add_library(test_kernel_${format} STATIC)
        target_link_libraries(test_kernel_${format} PUBLIC clack_${format})
    else()
        clack_add_kernel(test_kernel_${format} ${format})
    endif()
    target_sources(test_kernel_${format} PRIVATE harness/assert_hook.c)
    target_compile_options(test_kernel_${format} PRIVATE ${kernel_optimisation})
    target_link_libraries(test_kernel_${format} PUBLIC test_checks)
    if(CLACK_COVERAGE) # set by ./dev coverage
        target_compile_options(test_kernel_${format} PRIVATE --coverage)
        target_link_options(test_kernel_${format} PUBLIC --coverage)
    endif()

    if(support_sources)
        add_library(test_support_${format} STATIC ${support_sources})
        target_compile_options(test_support_${format} PRIVATE ${quick_to_compile})
        target_link_libraries(test_support_${format} PUBLIC test_kernel_${format} clack_cmocka m)
    else()
        add_library(test_support_${format} INTERFACE)
        target_link_libraries(test_support_${format} INTERFACE test_kernel_${format} clack_cmocka m)
    endif()
endforeach()

function(clack_add_test_program name format)
    add_executable(${name} ${ARGN})
    set_target_properties(${name} PROPERTIES C_STANDARD 99 CXX_STANDARD 11 CXX_EXTENSIONS OFF)
    # With no fused multiply-add, a test's own arithmetic is the same on every target.
    target_compile_options(${name} PRIVATE ${quick_to_compile} -ffp-contract=off)
    target_link_libraries(${name} PRIVATE test_support_${format} $<TARGET_NAME_IF_EXISTS:clack_port>)
endfunction()

# The target tests.FORMAT builds only what the tests named *.FORMAT run or read.
foreach(format IN LISTS CLACK_FORMATS)
    add_custom_target(tests.${format})
endforeach()

# The time limit only ends a hang.
function(clack_add_test name program)
    add_test(NAME ${name} COMMAND ${program} ${ARGN})
    set_tests_properties(${name} PROPERTIES TIMEOUT 900)

    get_filename_component(ending ${name} LAST_EXT)
    string(REGEX MATCHALL "<TARGET_[A-Z]+:[^>]+" needed "${ARGN}")
    list(TRANSFORM needed REPLACE ".*:" "")
    foreach(each IN LISTS program needed)
        if(ending AND TARGET "tests${ending}" AND TARGET "${each}")
            add_dependencies(tests${ending} ${each})
        endif()
    endforeach()
endfunction()

# Passes if the command fails, and prints something that matches the regular expression.
function(clack_add_failing_test name output)
    string(JOIN "$<SEMICOLON>" command ${ARGN})
    clack_add_test(${name} ${CMAKE_COMMAND} "-DCOMMAND=${command}" "-DOUTPUT=${output}"
                   -P "${PROJECT_SOURCE_DIR}/tests/harness/expect_failure.cmake")
endfunction()

if(CLACK_BOARD STREQUAL "microbit")
    file(GLOB test_sources CONFIGURE_DEPENDS */test_small_*.c)
else()
    file(GLOB test_sources CONFIGURE_DEPENDS */test_*.c)
endif()
list(FILTER test_sources EXCLUDE REGEX "/(bench|harness)/[^/]*$")

# One core for each kind of multiply runs everything, as does one with an FPU and one without. The others share
# that arithmetic, and ./dev determinism shows that they give the same bits, so they run the tests that are
# nearest the compiler and the core.
get_filename_component(target "${CMAKE_TOOLCHAIN_FILE}" NAME_WE)
set(runs_everything "^((m0|m4f)[.].*|(m0plus|rv32imac)[.]fixed)$")
set(runs_everywhere "^test_(arithmetic|numbers|collisions|joints|small_pyramid)$")

if(CLACK_HAVE_CXX)
    file(GLOB cpp_sources CONFIGURE_DEPENDS */test_*.cpp)
    list(APPEND test_sources ${cpp_sources})
endif()

find_package(Python3 3.9 QUIET)
if(NOT Python3_FOUND)
    message(STATUS "Python 3.9 was not found, so the tests that convert a Tiled map are left out.")
    list(FILTER test_sources EXCLUDE REGEX "test_(tiled_level|ldtk_rooms|small_platformer)[.]c$")
endif()

foreach(source IN LISTS test_sources)
    get_filename_component(name "${source}" NAME_WE)
    foreach(format IN LISTS CLACK_FORMATS)
        if(NOT CLACK_BOARD OR "${target}.${format}" MATCHES "${runs_everything}" OR name MATCHES "${runs_everywhere}")
            clack_add_test_program(${name}.${format} ${format} "${source}")
            clack_add_test(${name}.${format} ${name}.${format})
        endif()
    endforeach()
endforeach()

add_subdirectory(harness)
if(TARGET test_random_calls.fixed)
    add_subdirectory(fuzz)
endif()
if(Python3_FOUND)
    add_subdirectory(tiled)
endif()

# A host may lack Python, or have objects that are not ELF.
if(CLACK_BOARD)
    find_package(Python3 REQUIRED)
else()
    find_package(Python3 QUIET)
endif()
if(CLACK_BOARD OR (Python3_FOUND AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|aarch64"))
    add_subdirectory(objects)
endif()
if(NOT CLACK_BOARD AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_subdirectory(linking)
endif()
