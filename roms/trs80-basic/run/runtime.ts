import type { Ports } from "../../contracts/ports.ts";
import type { Code, Position } from "../../languages/basic/code.ts";
import { type Basic, Engine, type Instantiate } from "../../languages/basic/engine.ts";
import type { Trs80 } from "../../trs80/board.ts";
import { KeyboardDriver } from "../console/keyboard.ts";
import { Output } from "../console/output.ts";
import { fail } from "../errors.ts";
import { Core } from "../store/core.ts";
import { At } from "../store/memory.ts";
import { lineAround } from "../store/program.ts";
import type { MachineCode } from "../store/progress.ts";
import { ROUTINES } from "../store/routines.ts";
import { Strings } from "../store/strings.ts";
import { stepAt, Steps } from "./steps.ts";

/**
 * How a routine of the ROM ended, if it did not simply return.
 * - `blocked`: it waits for a key, and will be entered again.
 * - `left`: it has gone elsewhere, and does not return to its caller now.
 * - `no key`: it returns as usual, from a scan that found no key.
 */
export type RomOutcome = "blocked" | "no key" | "left" | void;

/** All that a running program works with. */
export class Runtime extends Core implements Basic {
  readonly strings = new Strings(this);
  readonly output = new Output(this);
  readonly keyboard = new KeyboardDriver(this);
  readonly steps = new Steps(this);
  readonly fail = fail;
  readonly scribe = this.ports.scribe;
  readonly engine: Engine;
  readonly routines: Core["routines"];

  constructor(
    board: Trs80,
    ports: Ports,
    instantiate: Instantiate,
    private readonly compileStep: (runtime: Runtime, position: Position) => Code,
    readonly enterRom: (runtime: Runtime, code: MachineCode) => RomOutcome,
  ) {
    super(board, ports);
    this.engine = new Engine(this, instantiate, {
      collectStrings: () => this.strings.collect(),
      sendSlowly: (start, length) => this.output.bytes(start, length),
      fileColumn: () => this.disk?.column ?? this.memory.bytes[At.Column],
    });
    this.routines = this.engine.routines(ROUTINES);
  }

  lineOf(position: Position): number | undefined {
    return lineAround(this.memory, stepAt(position).statement + 1);
  }

  compile(position: Position): Code {
    return this.compileStep(this, position);
  }
}
