/** Runs SingleStepTests cases: one instruction each, with the state before and after. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { AFTER_EI, AFTER_LD_A_IR } from "../../../../assembly/z80/encoding.ts";
import { M6502Core } from "../../../../host/engine/cpu/m6502.ts";
import { Z80Core } from "../../../../host/engine/cpu/z80.ts";
import { eagerPace, interpretedCount } from "./support.ts";

const NO_BYTES = new Uint8Array(0x10000);

export function readVectors(folder) {
  return readdirSync(folder)
    .filter((name) => /\.jsonl(\.gz)?$/.test(name))
    .flatMap((file) => {
      const bytes = readFileSync(join(folder, file));
      const lines = (file.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString().split("\n");
      return lines.filter((line) => line.trim()).map((line) => ({ file, ...JSON.parse(line) }));
    });
}

function z80Driver(options) {
  const cpu = new Z80Core(options);
  let portAccesses;
  return {
    cpu,
    prepare({ initial: { ei, p, q, ...registers }, ports = [] }) {
      portAccesses = [];
      cpu.ports = {
        read(port) {
          const value = ports[portAccesses.length]?.[1];
          portAccesses.push([port, value, "r"]);
          return value;
        },
        write: (port, value) => portAccesses.push([port, value, "w"]),
      };
      cpu.restore({ ...cpu.save(), lines: 0, aftermath: ei ? AFTER_EI : p ? AFTER_LD_A_IR : 0 });
      Object.assign(cpu.registers, registers, { q: q ? 1 : 0 });
    },
    observe() {
      const [{ aftermath }, { q, f }] = [cpu.save(), cpu.registers];
      const hidden = {
        q: q ? f : 0,
        ei: Number(aftermath === AFTER_EI),
        p: Number(aftermath === AFTER_LD_A_IR),
      };
      return { ...cpu.registers, ...hidden, ports: portAccesses };
    },
  };
}

function m6502Driver(options) {
  const cpu = new M6502Core(options);
  return {
    cpu,
    prepare: ({ initial }) => cpu.restore({ ...initial, lines: 0, aftermath: 0 }),
    observe: () => ({ ...cpu.registers, ports: [] }),
  };
}

function runOnce(driver, vector) {
  const { cpu } = driver;
  const { bytes } = cpu.bus;
  cpu.clock.moveTo(0);
  for (const [address, value] of vector.initial.ram) bytes[address] = value;
  driver.prepare(vector);
  cpu.run(1);
  const ram = vector.final.ram.map(([address]) => [address, bytes[address]]);
  for (const [address] of [...vector.initial.ram, ...ram]) bytes[address] = 0;
  const strayWrites = Buffer.compare(bytes, NO_BYTES) !== 0;
  if (strayWrites) bytes.fill(0);
  return { ...driver.observe(), ram, cycles: cpu.clock.cycles, strayWrites };
}

/** Two interpreted runs show the translator whether the instruction needs the slow path. */
const REHEARSALS = 2;

/** Runs cases on one tier. */
export class VectorChecker {
  /** Cases that no interpreter had a part in. */
  translatedCases = 0;
  private readonly z80;
  private readonly m6502;

  constructor(private readonly translate) {
    const options = { translate, pace: eagerPace(REHEARSALS) };
    [this.z80, this.m6502] = [z80Driver(options), m6502Driver(options)];
  }

  /** Lists what came out wrong. */
  check(vector) {
    const driver = "ix" in vector.initial ? this.z80 : this.m6502;
    driver.cpu.translator?.forget();
    for (let round = 0; this.translate && round < REHEARSALS; round++) runOnce(driver, vector);
    const found = runOnce(driver, vector);
    if (this.translate && interpretedCount(driver.cpu) === 0) this.translatedCases++;
    const { final, cycles, ports = [] } = vector;
    return Object.entries({ ...final, cycles: cycles.length, ports, strayWrites: false })
      .map(([name, value]) => [name, JSON.stringify(found[name]), JSON.stringify(value)])
      .filter(([, got, wanted]) => got !== wanted)
      .map(([name, got, wanted]) => `${name} is ${got}, not ${wanted}`);
  }
}
