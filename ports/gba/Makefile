# Builds the ROMs, and the host's programs that check them. Run it in an empty folder: make -f THIS_FILE
HERE := $(dir $(MAKEFILE_LIST))
ROOT := $(HERE)../..
KERNEL := $(notdir $(basename $(wildcard $(ROOT)/src/*/*.c)))
HEADERS := $(wildcard $(ROOT)/include/clack/*.h $(ROOT)/include/clack/*/*.h $(ROOT)/src/*/*.h $(HERE)*/*.h)
vpath clack_%.c $(wildcard $(ROOT)/src/*)
vpath %.c $(HERE) $(HERE)..
vpath %.s $(HERE)

ARM := arm-none-eabi-
FLAGS := -std=gnu99 -O2 -Wall -Wextra -DCLACK_FIXED -I$(ROOT)/include -ffunction-sections -fdata-sections
ROM_FLAGS := $(FLAGS) -mcpu=arm7tdmi -ffreestanding -fno-schedule-insns

# A ROM's hot.ld names the functions that go to IWRAM. Their files are compiled as ARM, and the rest as Thumb.
hot = $(shell sed -n 's/^\*\(clack_[a-z_]*\)\.o.*/\1/p' $(HERE)$1/hot.ld)
objects = $(patsubst %,arm/%.o,console/start console/memory $(call hot,$1)) \
          $(patsubst %,thumb/%.o,console/console $1/main $2 $(filter-out $(call hot,$1),$(KERNEL)))
checker = $(patsubst %,host/%.o,check/emulator check/profile check/check_$1 $2 $(KERNEL))
GAME := game/game game/level

roms: game.gba pyramid.gba
game.elf: $(call objects,game,$(GAME) game/art game/screen font/font)
pyramid.elf: $(call objects,pyramid,pyramid/pyramid)
two_files.elf: arm/console/start.o thumb/console/memory.o thumb/console/console.o thumb/pyramid/main.o \
               thumb/pyramid/pyramid.o two_files/clack.o
check_game: $(call checker,game,$(GAME))
check_pyramid: $(call checker,pyramid,pyramid/pyramid)

check_game check_pyramid:
	$(CC) $^ -lmgba -lpng -o $@
%.gba: %.elf
	$(ARM)objcopy -O binary $< $@
%.elf: $(HERE)console/gba.ld $(HERE)%/hot.ld
	$(ARM)gcc -mcpu=arm7tdmi -nostdlib -L$(HERE)$* -T $< -Wl,--gc-sections $(filter %.o,$^) -lgcc -o $@
	$(ARM)nm -n -S $@ > $*.symbols
# As docs/gba.md tells a user of devkitARM to build the two files.
two_files/clack.o: $(wildcard $(ROOT)/src/*/*.c) $(HEADERS)
	python3 -B $(ROOT)/tools/release/amalgamate.py $(@D)
	$(ARM)gcc $(FLAGS) -mcpu=arm7tdmi -ffreestanding -mthumb -mthumb-interwork -c $(@D)/clack.c -o $@ \
	    '-DCLACK_HOT=__attribute__((section(".iwram"), target("arm")))'
arm/%.o: %.c $(HEADERS)
	@mkdir -p $(@D)
	$(ARM)gcc $(ROM_FLAGS) -marm -c $< -o $@
arm/%.o: %.s
	@mkdir -p $(@D)
	$(ARM)gcc -mcpu=arm7tdmi -c $< -o $@
thumb/%.o: %.c $(HEADERS)
	@mkdir -p $(@D)
	$(ARM)gcc $(ROM_FLAGS) -mthumb -c $< -o $@
host/%.o: %.c $(HEADERS)
	@mkdir -p $(@D)
	$(CC) $(FLAGS) -c $< -o $@
