# The yardstick for ports/rp2040/run.js: m0plus's code at the chip's addresses, and at -O3 as the Pico SDK has it.
string(REGEX REPLACE "__flash=[^,]*" "__flash=0x10000000" CMAKE_EXE_LINKER_FLAGS "${CMAKE_EXE_LINKER_FLAGS}")
string(REGEX REPLACE "__ram=[^,]*" "__ram=0x20000000" CMAKE_EXE_LINKER_FLAGS "${CMAKE_EXE_LINKER_FLAGS}")

clack_add_kernel(rp2040_kernel fixed)
target_compile_options(rp2040_kernel PRIVATE -O3)
target_compile_definitions(rp2040_kernel PRIVATE [[CLACK_HOT=__attribute__((section("clack_hot")))]])
add_library(rp2040_clack_engine OBJECT EXCLUDE_FROM_ALL ../clack_engine.c)
target_link_libraries(rp2040_clack_engine PUBLIC rp2040_kernel)

foreach(engine IN ITEMS rp2040_clack ${CLACK_PEERS})
    string(REPLACE rp2040_ "" name ${engine})
    add_executable(rp2040.${name} EXCLUDE_FROM_ALL ../main.c "${PROJECT_SOURCE_DIR}/ports/rp2040/clock.c")
    target_link_libraries(rp2040.${name} PRIVATE ${engine}_engine yardstick_scenes)
    set_target_properties(rp2040.${name} PROPERTIES LINKER_LANGUAGE C)
endforeach()
