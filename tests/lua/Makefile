# Builds Lua with 32-bit numbers, and the binding for each host. `./dev lua` runs this in an empty folder, and gives
# LUA, the folder of Lua's source, and KERNEL, the single file.
ROOT := $(dir $(MAKEFILE_LIST))../..
PORT := $(ROOT)/ports/lua
HERE := $(ROOT)/tests/lua
VPATH := $(LUA):$(PORT):$(PORT)/binding:$(PORT)/template/src:$(HERE):$(HERE)/stand_in:$(dir $(KERNEL)):$(ROOT)/ports/cortex-m
CPPFLAGS := -I$(ROOT)/include -I$(PORT) -I$(HERE)/stand_in -I$(ROOT)/ports -isystem $(LUA)

DESKTOP := lua.o linit.o liolib.o loslib.o loadlib.o ldblib.o lutf8lib.o
CORE := $(filter-out $(DESKTOP) luac.o,$(notdir $(patsubst %.c,%.o,$(wildcard $(LUA)/*.c))))
BINDING := $(notdir $(patsubst %.c,%.o,$(wildcard $(PORT)/binding/*.c)))
PLAYDATE := playdate_lua.o playdate.o main.o $(BINDING) clack.o $(CORE)

tests: lua clack_core.so playdate_lua

$(BINDING) stock.o playdate.o main.o: CPPFLAGS += -std=c99 -Wall -Wextra -Wconversion -Wdouble-promotion -pedantic -Werror
$(BINDING) stock.o playdate.o: $(wildcard $(PORT)/*.h $(PORT)/binding/*.h $(PORT)/binding/*.inc $(ROOT)/include/clack/*.h $(ROOT)/include/clack/*/*.h)
$(DESKTOP): CPPFLAGS += -DLUA_USE_LINUX

lua: $(DESKTOP) $(CORE)
	$(CC) $(CFLAGS) -Wl,-E $^ -lm -ldl -o $@

clack_core.so: stock.o $(BINDING) clack.o
	$(CC) $(CFLAGS) -shared $^ -o $@

playdate_lua: $(PLAYDATE)
	$(CC) $(CFLAGS) $^ -lm -o $@

benchmark: $(PLAYDATE) bench.o clock.o
	$(CC) $(CFLAGS) $^ $(LDFLAGS) -lm -o $@
