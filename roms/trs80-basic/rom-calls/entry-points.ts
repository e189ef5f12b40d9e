/** The ROM's documented routines, as machine code calls them. `table.ts` says what each takes and leaves. */
import { NeedsStockRom } from "../../contracts/absent-rom.ts";
import { hex } from "../../contracts/binary.ts";
import { ROM_END } from "../../trs80/board.ts";
import { HOOK_RETURN, returnFromHook } from "../machine-code/hooks.ts";
import { returnFromUsr, USR_RETURN } from "../machine-code/results.ts";
import type { RomOutcome, Runtime } from "../run/runtime.ts";
import type { MachineCode } from "../store/progress.ts";
import { ARITHMETIC } from "./arithmetic.ts";
import { CONVERSION } from "./conversion.ts";
import { JUMP_COST, OWN_COST, SHORT_ROUTINE_COST } from "./costs.ts";
import { DEVICE_RETURNS, DEVICES } from "./devices.ts";
import { EXPRESSIONS } from "./expressions.ts";
import { INTERPRETER } from "./interpreter.ts";
import type { Routine, Routines } from "./routine.ts";
import { TAPE } from "./tape.ts";

export const ROUTINES: Routines = {
  ...DEVICES,
  ...TAPE,
  ...ARITHMETIC,
  ...CONVERSION,
  ...EXPRESSIONS,
  ...INTERPRETER,
};

/** By address. A game may call the ROM millions of times, and a full array is far quicker than a map. */
const ENTRIES = new Array<{ routine: Routine; cost: number } | undefined>(ROM_END).fill(undefined);
for (const [key, routine] of Object.entries({ ...DEVICE_RETURNS, ...ROUTINES }))
  ENTRIES[Number(key)] = { routine, cost: OWN_COST[Number(key)] ?? SHORT_ROUTINE_COST };

/** Does what the ROM would at the address that the processor has reached. */
export function enterRom(runtime: Runtime, { slot }: MachineCode): RomOutcome {
  const { clock } = runtime;
  const { cpu } = runtime.board;
  const { pc } = cpu.registers;
  if (pc === USR_RETURN && slot !== undefined) return returnFromUsr(runtime, slot);
  if (pc === HOOK_RETURN && returnFromHook(runtime)) return "left";
  const entry = ENTRIES[pc];
  if (!entry) throw new NeedsStockRom(`${hex(pc, 4)}H`);
  const { routine, cost } = entry;
  const start = clock.cycles;
  const outcome = routine(runtime, cpu.registers);
  if (outcome === "blocked") return outcome;
  if (outcome === "left") {
    if (clock.cycles === start) clock.charge(JUMP_COST);
    return outcome;
  }
  clock.moveTo(Math.max(start + JUMP_COST, clock.cycles + cost));
  cpu.returnFromCall();
  return outcome;
}
