# For the Playdate SDK's makefile. Set PLAYDATE_SDK_PATH, and run make.
HEAP_SIZE = 8388208
STACK_SIZE = 61800
PRODUCT = Crane.pdx

SDK = $(PLAYDATE_SDK_PATH)
ifeq ($(SDK),)
$(error Set PLAYDATE_SDK_PATH to the folder of the Playdate SDK)
endif

VPATH += src
SRC = $(wildcard src/*.c src/*/*.c)
UINCDIR = src

include $(SDK)/C_API/buildsupport/common.mk
