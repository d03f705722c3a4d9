# The targets yardstick.box2d and yardstick.chipmunk, for a board. CLACK_PEER_SOURCE holds Debian's sources.
enable_language(CXX)
set(CLACK_PEERS box2d chipmunk)

file(GLOB_RECURSE box2d_sources "${CLACK_PEER_SOURCE}/box2d/src/*.cpp")
add_library(box2d_engine STATIC EXCLUDE_FROM_ALL peers/box2d_engine.cpp peers/bare_cplusplus.cpp ${box2d_sources})
target_include_directories(box2d_engine PRIVATE "${CLACK_PEER_SOURCE}/box2d/include" "${CLACK_PEER_SOURCE}/box2d/src")
target_compile_options(box2d_engine PRIVATE -fno-exceptions -fno-rtti -fno-threadsafe-statics -fno-use-cxa-atexit)
target_compile_definitions(box2d_engine PRIVATE NDEBUG)

# Chipmunk as its own build has it, but in float and with small buffers. The threaded space is left out.
file(GLOB chipmunk_sources "${CLACK_PEER_SOURCE}/chipmunk/src/*.c")
list(FILTER chipmunk_sources EXCLUDE REGEX "Hasty|Polyline")
add_library(chipmunk_engine STATIC EXCLUDE_FROM_ALL peers/chipmunk_engine.c ${chipmunk_sources})
target_include_directories(chipmunk_engine PRIVATE "${CLACK_PEER_SOURCE}/chipmunk/include")
target_compile_options(chipmunk_engine PRIVATE -w -ffast-math -ffp-contract=fast)
target_compile_definitions(chipmunk_engine PRIVATE NDEBUG CP_USE_DOUBLES=0 CP_BUFFER_BYTES=2048)

foreach(peer IN LISTS CLACK_PEERS)
    add_executable(yardstick.${peer} EXCLUDE_FROM_ALL main.c)
    target_link_libraries(yardstick.${peer} PRIVATE ${peer}_engine yardstick_scenes)
    set_target_properties(yardstick.${peer} PROPERTIES LINKER_LANGUAGE C)
endforeach()
