# Builds the scenes as a game's own makefile would: every source file, and no flag of clack's.
# `./dev determinism` runs this in an empty folder, and gives CC, CFLAGS, LDFLAGS and MAIN.
# Given a LIBRARY, or the single file as KERNEL, it takes that in place of the kernel's sources.
ROOT := $(dir $(MAKEFILE_LIST))../..
KERNEL := $(wildcard $(ROOT)/src/*/*.c)
HERE := $(ROOT)/tests/determinism
CPPFLAGS := -I$(ROOT)/include
VPATH := $(sort $(dir $(KERNEL))) $(HERE)
KERNEL_OBJECTS := $(notdir $(KERNEL:.c=.o))
OBJECTS := $(if $(LIBRARY),,$(KERNEL_OBJECTS)) scenes.o runs.o $(MAIN).o

program: $(OBJECTS) $(LIBRARY)
	$(CC) $(CFLAGS) $^ $(LDFLAGS) -o $@

$(OBJECTS): $(wildcard $(ROOT)/include/clack/*.h $(ROOT)/include/clack/*/*.h)
$(KERNEL_OBJECTS): $(filter-out %/clack_expected.h,$(wildcard $(ROOT)/src/*/*.h))
clack_self_test.o: clack_expected.h
scenes.o runs.o $(MAIN).o: $(wildcard $(HERE)/*.h)
