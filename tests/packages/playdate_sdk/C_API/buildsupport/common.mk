# A stand-in for the SDK's makefile, with its flags for the device.
FLAGS = -mthumb -mcpu=cortex-m7 -mfloat-abi=hard -mfpu=fpv5-sp-d16 -O2 -falign-functions=16 -fomit-frame-pointer \
	-Wall -Wstrict-prototypes -Wdouble-promotion -Werror -mword-relocations -fno-common -ffunction-sections -fdata-sections

pdex.elf: $(SRC)
	arm-none-eabi-gcc $(FLAGS) --specs=picolibc.specs $(UINCDIR:%=-I%) -I$(SDK)/C_API $(SRC) \
		-nostartfiles -Wl,--gc-sections,--entry=eventHandler,--defsym=__flash_size=1M -o $@
