# A stand-in. Like the SDK's, it gives the flags to the game alone, and hides the linker's warning of a mismatch.
set(core -mthumb -mcpu=cortex-m7 -mfloat-abi=hard -mfpu=fpv5-sp-d16 --specs=picolibc.specs)
target_include_directories(${PLAYDATE_GAME_DEVICE} PRIVATE "${SDK}/C_API")
target_compile_options(${PLAYDATE_GAME_DEVICE} PRIVATE ${core} -Wall -Wdouble-promotion -Werror -mword-relocations)
target_link_options(${PLAYDATE_GAME_DEVICE} PRIVATE ${core} -nostartfiles
                    LINKER:--no-warn-mismatch,--entry=eventHandler,--defsym=__flash_size=1M)
