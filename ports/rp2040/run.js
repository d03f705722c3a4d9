// Boots firmware in rp2040js as if it were a program, as ports/qemu/run does in QEMU.
//
// usage: node run.js flash|hot FIRMWARE [ARGUMENT...]
//
// rp2040js counts cycles by the Cortex-M0+'s rules, and has no flash cache. This adds a model of the chip's cache,
// on instruction fetches only. With "hot", the section clack_hot is fetched as if it were in RAM.
'use strict';
const fs = require('fs');
const {RP2040} = require('rp2040js');

const FLASH = 0x10000000;
const RAM_BYTES = 16 << 20; // the chip has 264 KB, but the benchmark's pools are generous
const CLOCK = 0x400f0000; // see clock.c
const CACHE = {sets: 1024, lineBits: 3, missCycles: 50}; // 16 KB in two ways; 400 ns at 125 MHz

function load(chip, elf) {
    for (let i = 0; i < elf.readUInt16LE(44); i++) {
        const header = elf.readUInt32LE(28) + i * elf.readUInt16LE(42);
        const [type, offset, , address, size] = [0, 4, 8, 12, 16].map(at => elf.readUInt32LE(header + at));
        if (type === 1 && size) chip.flash.set(elf.subarray(offset, offset + size), address - FLASH);
    }
    chip.core.VTOR = FLASH;
    chip.core.SP = chip.readUint32(FLASH);
    chip.core.PC = chip.readUint32(FLASH + 4) & ~1;
}

// The semihosting calls that picolibc needs for argv, standard output and main's result.
function semihost(chip, commandLine, output) {
    const registers = chip.core.registers, [call, argument] = registers;
    registers[0] = 0;
    if (call === 0x03) {
        output.push(chip.readUint8(argument));
    } else if (call === 0x15) {
        Buffer.from(commandLine + '\0').forEach((byte, i) => chip.writeUint8(chip.readUint32(argument) + i, byte));
    } else if (call === 0x18) {
        process.exitCode = argument === 0x20026 ? 0 : 1;
    } else {
        registers[0] = -1;
    }
}

function main([mode, firmware, ...words]) {
    const chip = new RP2040(), core = chip.core, output = [];
    const newer = new Int32Array(CACHE.sets), older = new Int32Array(CACHE.sets), hot = [0, 0];
    let waits = 0;
    chip.sram = new Uint8Array(RAM_BYTES);
    chip.sramView = new DataView(chip.sram.buffer);
    chip.onBreak = () => semihost(chip, words.join(' '), output);
    chip.peripherals[CLOCK >>> 12] = {
        readUint32: () => (core.cycles + waits) >>> 0,
        writeUint32Atomic: (offset, address) => (hot[offset / 4 - 1] = mode === 'hot' ? address : 0),
    };
    load(chip, fs.readFileSync(firmware));
    while (process.exitCode === undefined) {
        const pc = core.PC, line = pc >>> CACHE.lineBits, set = line % CACHE.sets;
        if (newer[set] !== line && (pc < hot[0] || pc >= hot[1])) {
            if (older[set] !== line) waits += CACHE.missCycles;
            older[set] = newer[set];
            newer[set] = line;
        }
        core.executeInstruction();
    }
    process.stdout.write(Buffer.from(output));
}

main(process.argv.slice(2));
