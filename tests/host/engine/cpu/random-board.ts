/** A board with one of everything, running a random program that overwrites itself. */
import { M6502_ARCHITECTURE } from "../../../../host/engine/cpu/m6502-opcodes.ts";
import { Z80_ARCHITECTURE } from "../../../../host/engine/cpu/z80-opcodes.ts";
import { seededRandom } from "./random.ts";
import { CORES, poke } from "./support.ts";

const [CODE, DATA, MIRROR, DEVICE, WAITING, SCREEN, ROM] = [4, 5, 6, 7, 8, 9, 0xff].map((page) => page << 8);
const PAGES = [CODE, DATA, DATA, DATA, DATA, MIRROR, DEVICE, WAITING, SCREEN, ROM, 0];
const ARCHITECTURES = { z80: Z80_ARCHITECTURE, "6502": M6502_ARCHITECTURE };
const EVENTS = 60;

/** Instructions whose branches mostly land on one another, so that there are loops and subroutines. */
function randomProgram(architecture, random) {
  const count = 4 + random(60);
  const pick = () => architecture.opcode(random(3) ? random(256) : random(architecture.opcodeCount));
  const opcodes = Array.from({ length: count }, () => {
    const wanted = [
      (each) => each.goesTo,
      (each) => each.calls,
      (each) => each.returns,
      (each) => each.cells || each.goesTo === "itself",
      (each) => each.stores,
    ][random(16)];
    let opcode = pick();
    while (wanted ? !wanted(opcode) : opcode.ends && random(8)) opcode = pick();
    return opcode;
  });
  const starts = [CODE];
  for (const { pattern } of opcodes) starts.push(starts.at(-1) + pattern.length);
  const bytes = opcodes.flatMap(({ pattern, goesTo }, index) => {
    const target = starts[random(count)];
    const data = PAGES[random(PAGES.length)] + [random(8), random(8), random(64), 255 - random(2)][random(4)];
    let operand = goesTo === "relative" ? target - starts[index + 1] : goesTo ? target : data;
    return pattern.map((byte) => {
      if (byte !== undefined) return byte;
      const low = operand & 0xff;
      operand >>= 8;
      return low;
    });
  });
  return { bytes, starts: starts.slice(0, count) };
}

function wire(cpu, log) {
  const { bus } = cpu;
  const device = {
    read(address, cycle) {
      log.push(["read", address, cycle]);
      if (cycle % 5 === 0) cpu.irq = false;
      return cycle * 7;
    },
    write(address, value, cycle) {
      log.push(["write", address, value, cycle]);
      if (value % 8 === 0) cpu.irq = true;
      if (value % 8 === 1) cpu.stop();
    },
  };
  cpu.ports = device;
  bus.mapRom(ROM, 0x10000);
  bus.mapMirror(MIRROR, MIRROR + 0x100, CODE);
  bus.mapDevice(DEVICE, DEVICE + 0x100, device);
  bus.mapNarrowRam(
    SCREEN,
    SCREEN + 0x100,
    Uint8Array.from({ length: 256 }, (_, value) => value & 0x7f),
  );
  bus.addWaits(WAITING, WAITING + 0x100, {
    frameCycles: 1000,
    lineCycles: 50,
    busyLines: 12,
    busyCycles: 30,
  });
}

/** Gives all that could be seen of a run. `sliceSeed` decides only how the run is cut up. */
export function runRandomBoard(name, options, seed, sliceSeed) {
  const [random, randomSlice] = [seededRandom(seed), seededRandom(sliceSeed)];
  const cpu = new CORES[name](options);
  const { bus, registers } = cpu;
  const log = [];
  const program = randomProgram(ARCHITECTURES[name], random);
  const anyStart = () => program.starts[random(program.starts.length)];
  if (random(3)) wire(cpu, log);
  for (let address = 0; address < 0x200; address++)
    bus.bytes[address] = address & 1 ? PAGES[random(PAGES.length)] >> 8 : random(random(2) ? 8 : 256);
  // Interrupt handlers that return at once, or go back into the program.
  poke(
    cpu,
    name === "z80" ? { 0x38: "fb c9", 0x66: "ed 45" } : { 0xfff0: "40", 0xfffa: "f0 ff 00 04 00 04" },
  );
  // A program that strays is soon brought back.
  for (let address = 0x10; address < 0x10000; address += 0x20) {
    if (address >> 8 !== CODE >> 8 && address !== 0xfff0) bus.setTrap(address, address + 4);
  }

  for (let event = 0, time = 0; event < EVENTS; event++) {
    const kind = event === 0 ? 0 : random(11);
    if (kind === 0) bus.bytes.set(program.bytes, CODE);
    if (kind <= 2 || registers.pc >> 8 !== CODE >> 8) registers.pc = anyStart();
    if (name === "z80" && kind <= 3) {
      for (const pair of ["bc", "de", "hl", "ix", "iy", "sp"])
        registers[pair] = PAGES[random(PAGES.length)] + random(64);
    }
    if (kind === 4 || kind === 5) cpu.irq = kind === 4;
    if (kind === 6) cpu.nmi();
    if (kind === 7) bus.bytes[anyStart() + random(2)] = random(256);
    if (kind === 8) bus.setTrap(...[0, 1].map((offset) => program.starts.at(-2) + offset), random(2) === 0);

    for (time += 1 + random(1500); cpu.clock.cycles < time;) {
      const stop = cpu.run(randomSlice(2) ? time : Math.min(time, cpu.clock.cycles + 1 + randomSlice(400)));
      if (stop === "until") continue;
      log.push([stop, cpu.save()]);
      if (stop === "stop") continue;
      cpu.clock.charge(10);
      Object.assign(registers, { pc: anyStart() }, name === "z80" && { halted: 0 });
    }
    log.push([cpu.save()]);
  }
  return { cpu, log: log.map((entry) => JSON.stringify(entry)), memory: Buffer.from(bus.bytes) };
}
