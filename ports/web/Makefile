# Builds the page. Run it in an empty folder: make -f THIS_FILE
HERE := $(dir $(MAKEFILE_LIST))
ROOT := $(HERE)../..
MAP := $(ROOT)/examples/scenes/platformer/level.tmx
SOURCES := $(wildcard $(addprefix $(ROOT)/,src/*/*.c examples/sandbox/*.c examples/scenes/*.c examples/scenes/*/*.c))
HEADERS := $(wildcard $(addprefix $(ROOT)/,include/clack/*.h include/*/*/*.h src/*/*.h examples/s*/*.h examples/*/*/*.h))
EXPORTS := scene_name scene_key start key press drag release tick draw button_name is_on title notice status

FLAGS := --target=wasm32 -std=c99 -O2 -Wall -Wextra -Werror=sign-compare -ffreestanding -nostdlib -mbulk-memory -I$(ROOT)/include -I.
fixed.wasm: FLAGS += -DCLACK_FIXED

clack.html: float.wasm fixed.wasm $(wildcard $(HERE)pa*)
	python3 -B $(HERE)pack_page.py float.wasm fixed.wasm $@

# What is left undefined is canvas.h, which the script provides.
float.wasm fixed.wasm: level.c $(SOURCES) $(HEADERS)
	clang $(FLAGS) $(SOURCES) level.c -o $@ -Wl,--no-entry,--allow-undefined,-s $(EXPORTS:%=-Wl,--export=sandbox_%)

level.c: $(MAP)
	python3 -B $(ROOT)/ports/tiled/tiled_to_c.py $< $@
