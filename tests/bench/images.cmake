# The targets flash_NAME: what the fixed-point kernel takes in flash at -Os, as .bin and .map files.
# The compiler's support routines and the mem* functions count; start-up code and printf do not.

set(BARE_MAIN LINKER:--entry=main,--defsym=printf=main,--defsym=puts=main)

clack_add_kernel(small_kernel fixed)
target_compile_options(small_kernel PUBLIC -Os)
target_link_options(small_kernel INTERFACE -nostartfiles)

# add_flash_image(NAME SOURCE LINK_OPTION LIBRARY...)
function(add_flash_image name source sections)
    add_executable(flash_${name} EXCLUDE_FROM_ALL "${source}")
    target_link_libraries(flash_${name} PRIVATE ${ARGN})
    target_link_options(flash_${name} PRIVATE ${BARE_MAIN},-Map=${CMAKE_CURRENT_BINARY_DIR}/${name}.map,${sections})
    add_custom_command(TARGET flash_${name} POST_BUILD
        COMMAND "${CMAKE_OBJCOPY}" -O binary $<TARGET_FILE:flash_${name}> ${name}.bin VERBATIM)
endfunction()

set(hello "${PROJECT_SOURCE_DIR}/examples/hello.c")
add_flash_image(hello "${hello}" --gc-sections small_kernel)
add_flash_image(walker walker.c --gc-sections small_kernel)
# With no section dropped, a program holds every function of the kernel.
add_flash_image(kernel "${hello}" --no-gc-sections -Wl,--whole-archive small_kernel -Wl,--no-whole-archive)

# The targets call_graph.FORMAT: the yardstick's own kernel, whole, with what stack.py reads from it.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 10)
    foreach(format IN LISTS CLACK_FORMATS)
        target_compile_options(clack_${format} PRIVATE -fcallgraph-info=su -g2)
        add_executable(call_graph.${format} EXCLUDE_FROM_ALL "${PROJECT_SOURCE_DIR}/examples/hello.c")
        target_link_libraries(call_graph.${format} PRIVATE
            -Wl,--whole-archive clack_${format} -Wl,--no-whole-archive)
        target_link_options(call_graph.${format} PRIVATE -nostartfiles ${BARE_MAIN},--no-gc-sections,--emit-relocs)
    endforeach()
endif()
