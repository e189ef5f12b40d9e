/** All of the Z80's architecture but its instructions, which a BASIC needs only once it runs machine code. */
import { FD_CB } from "../../../assembly/z80/encoding.ts";
import type { Architecture } from "./architecture.ts";

const COLD_REGISTERS = ["af", "af_", "bc_", "de_", "hl_", "i", "r", "im", "iff1", "iff2"];

export const Z80_OUTLINE: Omit<Architecture, "opcode" | "counterOf"> = {
  registers: [
    "pc",
    "a",
    "bc",
    "de",
    "hl",
    "ix",
    "iy",
    "sp",
    "wz",
    "q",
    "carry",
    "result",
    "parity",
    "details",
    ...COLD_REGISTERS,
  ],
  coldRegisters: COLD_REGISTERS,
  coolRegisters: ["ix", "iy"],
  plainBelow: 0,
  typicalCycles: 8,
  prefixes: [0xcb, 0xdd, 0xed, 0xfd],
  opcodeCount: FD_CB + 0x100,
  cyclesToBranch: ({ mostTicks = 0 }) => mostTicks,
};
