import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { M6502Core } from "../../../../host/engine/cpu/m6502.ts";
import { Z80Core } from "../../../../host/engine/cpu/z80.ts";
import { interpretedCount, poke, TIERS } from "./support.ts";

describe.each(TIERS)("%s", (_, options) => {
  function z80(program, registers = {}) {
    const cpu = new Z80Core({ ...options, neverInterrupted: true });
    poke(cpu, program);
    Object.assign(cpu.registers, { a: 0, ...registers });
    return cpu;
  }

  test("ROM ignores stores, and a mirror leads to its original", () => {
    const cpu = z80({ 0: "34 23 7c fe 13 20 f9 76", 0x1000: "07" }, { hl: 0x1000 }); // inc (hl), up to 1300h
    cpu.bus.mapRom(0x1000, 0x1100);
    cpu.bus.mapMirror(0x1200, 0x1300, 0x1100);
    cpu.run(1e6);
    expect([0x1000, 0x10ff, 0x1100, 0x11ff, 0x1200].map((address) => cpu.bus.bytes[address])).toEqual([
      7, 0, 2, 2, 0,
    ]);
  });

  test("a word at FFFF wraps round to address 0", () => {
    // ld (ffffh),hl / ld de,(ffffh) / inc h / djnz back / halt
    const cpu = z80({ 0x100: "22 ff ff ed 5b ff ff 24 10 f6 76" }, { pc: 0x100, b: 100, hl: 0x0142 });
    cpu.run(1e6);
    expect([cpu.registers.de, cpu.bus.bytes[0]]).toEqual([0x6442, 0x64]);
  });

  test("the display holds up accesses until its line is drawn", () => {
    const cpu = z80({ 0: "7e 10 fd 76" }, { hl: 0x2400, b: 50 }); // ld a,(hl) / djnz back: 20 cycles a round
    cpu.bus.addWaits(0x2400, 0x2800, { frameCycles: 10_000, lineCycles: 100, busyLines: 30, busyCycles: 90 });
    cpu.run(1e6);
    // One read a line for 30 lines, at cycle 90 of each; then 20 rounds with no wait.
    expect(cpu.clock.cycles).toBe(2990 + 3 + 20 * 20 + 8 + 4);
  });

  test("a trap set or lifted later holds in code that has run before", () => {
    const cpu = z80({ 0: "23 13 18 fc" }); // inc hl / inc de / jr back
    cpu.run(2400);
    cpu.bus.setTrap(1, 2);
    expect([cpu.run(1e6), cpu.registers.hl, cpu.registers.de]).toEqual(["trap", 101, 100]);
    expect([cpu.step(), cpu.registers.de, cpu.run(1e6)]).toEqual(["until", 101, "trap"]);
    cpu.bus.setTrap(1, 2, false);
    expect(cpu.run(1e4)).toBe("until");
  });

  test("firmware can change code between runs without saying so", () => {
    const cpu = z80({ 0: "23 18 fd" });
    cpu.run(18_000);
    cpu.bus.bytes[0] = 0x13;
    cpu.run(36_000);
    expect([cpu.registers.hl, cpu.registers.de]).toEqual([1000, 1000]);
  });

  test("the clock counts on past 2^32", () => {
    const cpu = z80({ 0: "d3 00 18 fc" });
    let last;
    cpu.ports = { write: (_, __, cycle) => (last = cycle) };
    cpu.clock.moveTo(2 ** 32 - 1000);
    cpu.run(cpu.clock.cycles + 23 * 100);
    expect([cpu.clock.cycles, last]).toEqual([2 ** 32 + 1300, 2 ** 32 + 1300 - 16]);
  });

  test.each([
    ["up, apart", "b0", 0x2000, 0x5000],
    ["up, filling", "b0", 0x2000, 0x2001],
    ["up, repeating a pattern", "b0", 0x2000, 0x2003],
    ["up, over its source", "b0", 0x2003, 0x2000],
    ["down, filling", "b8", 0x3000, 0x2fff],
    ["down, repeating a pattern", "b8", 0x3000, 0x2ffb],
    ["down, over its source", "b8", 0x3000, 0x3005],
    ["up, round the end of memory", "b0", 0xff00, 0xfe80],
    ["down, round the start of memory", "b8", 0x100, 0x180],
  ])("a block move %s goes a byte at a time", (_, opcode, hl, de) => {
    const cpu = z80({}, { pc: 0x8000, hl, de, bc: 1000 });
    cpu.bus.bytes.forEach((_, address, bytes) => (bytes[address] = address * 7 + (address >> 8)));
    poke(cpu, { 0x8000: `ed ${opcode} 76` });
    const [expected, step] = [cpu.bus.bytes.slice(), opcode === "b0" ? 1 : -1];
    for (let done = 0; done < 1000; done++)
      expected[(de + done * step) & 0xffff] = expected[(hl + done * step) & 0xffff];
    cpu.run(1e6);
    expect([cpu.clock.cycles, cpu.registers.r, Buffer.compare(cpu.bus.bytes, expected)]).toEqual([
      20_999,
      2001 % 128,
      0,
    ]);
  });

  test("a block move stops when it has overwritten itself", () => {
    const cpu = z80({ 0x2200: "ed b0 76" }, { pc: 0x2200, hl: 0x5000, de: 0x2000, bc: 1000 });
    cpu.run(1e6);
    expect(cpu.registers.bc).toBe(1000 - 0x201);
  });

  test("a steady value spares the device until it expires, a device is written to, or the run ends", () => {
    const cpu = new M6502Core(options);
    poke(cpu, { 0x200: "ad 00 b0 85 10 4c 00 02" }); // lda $b000 / sta $10 / jmp back: 10 cycles a round
    poke(cpu, { 0x300: "ad 00 b0 8d 01 b0 4c 00 03" }); // the same with sta $b001: 11 cycles
    cpu.registers.pc = 0x200;
    const reads = [];
    cpu.bus.mapDevice(0xb000, 0xb100, {
      read(address, cycle) {
        reads.push(cycle);
        const value = Math.floor(cycle / 400);
        cpu.bus.keepSteady(address, address + 1, value, (value + 1) * 400);
        return value;
      },
      write() {},
    });
    cpu.run(1000);
    // A translation may add one.
    expect(reads.length).toBeLessThan(5);
    expect([reads.splice(0).slice(-2), cpu.bus.bytes[0x10]]).toEqual([[403, 803], 2]);
    cpu.run(1100);
    expect(reads.splice(0)).toEqual([1003]);
    cpu.registers.pc = 0x300;
    cpu.run(1133);
    expect(reads).toEqual([1103, 1114, 1125]);
  });

  test("the 6502's device sees the dummy accesses", () => {
    const cpu = new M6502Core(options);
    poke(cpu, { 0x200: "fe f0 b0 4c 00 02" }); // inc $b0f0,x / jmp back: 10 cycles a round
    Object.assign(cpu.registers, { pc: 0x200, x: 0x20 });
    const seen = [];
    cpu.bus.mapDevice(0xb000, 0xb200, {
      read: (address, cycle) => (seen.push([cycle, address]), 41),
      write: (address, value, cycle) => seen.push([cycle, address, value]),
    });
    cpu.run(1000);
    expect(seen.slice(-4)).toEqual([
      [993, 0xb010],
      [994, 0xb110],
      [995, 0xb110, 41],
      [996, 0xb110, 42],
    ]);
  });

  test("the 6502 sees a store into page zero, however it was addressed", () => {
    for (const store of ["95 10", "9d 10 00", "8d 10 00", "91 20", "81 20", "9d 10 ff"]) {
      const cpu = new M6502Core(options);
      const loop = `a5 10 18 69 01 ${store} 88 c8 c6 11 d0`; // add one to $10, $11 times
      poke(cpu, {
        0x11: "c8",
        0x20: "10 00",
        0x200: `${loop} ${(255 - loop.split(" ").length).toString(16)} 02`,
      });
      if (store.endsWith("ff")) poke(cpu, { 0x206: "ff" });
      Object.assign(cpu.registers, { pc: 0x200, x: store.endsWith("ff") ? 0x11 : 0 });
      expect([store, cpu.run(1e6), cpu.bus.bytes[0x10]]).toEqual([store, "halt", 200]);
    }
  });
});

test("a loop that rewrites its own opcodes and operands ends up wholly translated", () => {
  const cpu = new Z80Core({ translate: true });
  // inc b / ld a,b / ld (n),a / and 38h / or 80h / ld (op),a / ld a,n / op b / jr back
  poke(cpu, { 0x100: "04 78 32 0d 01 e6 38 f6 80 32 0e 01 3e 00 80 18 ef" });
  cpu.registers.pc = 0x100;
  cpu.run(1e7);
  const { translated } = cpu.translator.statistics;
  cpu.run(1e8);
  expect(cpu.translator.statistics.translated).toBe(translated);
  expect(interpretedCount(cpu)).toBeLessThan(100);
});

describe.each(TIERS)("block copies, %s", (_, options) => {
  const SCREEN = 0x3c00;
  const near = (place) => fc.integer({ min: place - 300, max: place + 300 }).map((each) => each & 0xffff);
  const places = fc.oneof(...[0, 0x100, 0x3800, SCREEN, SCREEN + 0x400, 0x8000].map(near));

  function copier(options, opcode, [hl, de, bc]) {
    const cpu = new Z80Core(options);
    const { bus } = cpu;
    bus.bytes.forEach((_, address) => (bus.bytes[address] = (address * 167) >> 2));
    bus.mapDevice(0x3800, 0x3900, { read: (_, cycle) => cycle });
    bus.mapNarrowRam(
      SCREEN,
      SCREEN + 0x400,
      Uint8Array.from({ length: 256 }, (_, value) => value | 0x40),
    );
    poke(cpu, { 0x100: `ed ${opcode} 76` });
    Object.assign(cpu.registers, { pc: 0x100, hl, de, bc });
    return cpu;
  }

  test("LDIR and LDDR leave what their rounds would, one by one", () => {
    const agree = (opcode, registers, until) => {
      const [stepped, whole] = [{ translate: false }, options].map((each) => copier(each, opcode, registers));
      while (stepped.clock.cycles < until && stepped.step() === "until");
      whole.run(until);
      expect([whole.clock.cycles, whole.save()]).toEqual([stepped.clock.cycles, stepped.save()]);
      expect(Buffer.from(whole.bus.bytes).equals(stepped.bus.bytes)).toBe(true);
    };
    const registers = fc.tuple(places, places, fc.integer({ min: 1, max: 1500 }));
    const until = fc.integer({ min: 1, max: 30_000 });
    fc.assert(fc.property(fc.constantFrom("b0", "b8"), registers, until, agree), { seed: 1978, numRuns: 60 });
  });
});
