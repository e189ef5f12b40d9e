import { Cost } from "../../../assembly/machines/trs80-basic/costs.ts";
import { Device } from "../../../assembly/machines/trs80-basic/map.ts";
import { Code } from "../../trs80/control-codes.ts";
import { ENTER_CODE } from "../../trs80/keys.ts";
import { TAPE_LEADER } from "../../trs80/tape.ts";
import { COST } from "../costs.ts";
import type { Core } from "../store/core.ts";
import { At, type Memory } from "../store/memory.ts";
import { Entry, hasRomPrinter, hasRomScreen } from "../store/vectors.ts";
import { writeTape } from "./tape-time.ts";

export { Device };

/** The printer runs out of paper here. */
export const MOST_PRINTED = 1 << 20;
const OUT_OF_PAPER = `the printer is out of paper at ${MOST_PRINTED} characters, and keeps no more`;
const PRINTOUT = "printer.txt";

const endsLine = (code: number): boolean => code >= Code.LineFeed && code <= ENTER_CODE;

/** Where PRINT's characters go: the screen, or for one statement the printer or the tape. */
export class Output {
  private readonly memory: Memory;
  private offered = "";

  constructor(private readonly core: Core) {
    this.memory = core.memory;
  }

  get device(): Device {
    return this.memory.bytes[At.OutputDevice];
  }

  get column(): number {
    return this.core.routines.outputColumn();
  }

  select(device: Device): void {
    if (this.device === Device.Tape) this.core.board.recorder.finishRecording();
    if (device === Device.Tape) writeTape(this.core, TAPE_LEADER);
    this.memory.bytes[At.OutputDevice] = device;
  }

  get cursorColumn(): number {
    return this.core.routines.cursorColumn();
  }

  /** To the screen's driver, without counting columns. */
  show(code: number): void {
    if (hasRomScreen(this.memory) && !this.isBehind) this.draw(code);
    else this.core.request(Entry.Show, code);
  }

  /** The ROM's driver of the screen. */
  draw(code: number): void {
    this.core.routines.draw(code);
  }

  character(code: number): void {
    this.send(this.device, code);
    if (this.device === Device.Screen) this.countColumns();
  }

  text(text: string): void {
    const { device } = this;
    for (let index = 0; index < text.length; index++) this.send(device, text.charCodeAt(index));
    if (text !== "" && device === Device.Screen) this.countColumns();
  }

  bytes(start: number, length: number): void {
    const { device, core } = this;
    for (let index = 0; index < length; index++) this.send(device, core.engine.bytes[start + index]);
    if (length > 0 && device === Device.Screen) this.countColumns();
  }

  newLine(): void {
    this.character(ENTER_CODE);
  }

  freshLine(): void {
    if (this.isBehind) this.core.request(Entry.FreshLine);
    else if (this.column !== 0) this.newLine();
  }

  clearScreen(): void {
    if (!hasRomScreen(this.memory) || this.isBehind)
      return [Code.Home, Code.Clear].forEach((code) => this.show(code));
    this.core.board.video.clearScreen();
    this.memory.bytes[At.Column] = 0;
    this.core.clock.charge(COST.clearScreen);
  }

  /** To the printer's driver. */
  print(code: number): void {
    const { memory } = this;
    memory.bytes[At.PrinterColumn] = endsLine(code) ? 0 : memory.bytes[At.PrinterColumn] + 1;
    if (hasRomPrinter(memory) && !this.isBehind) this.type(code);
    else this.core.request(Entry.Print, code === Code.LineFeed ? ENTER_CODE : code);
  }

  /** The ROM's driver of the printer. */
  type(code: number): void {
    const { progress, ports } = this.core;
    if (progress.printed.length < MOST_PRINTED) {
      progress.printed += endsLine(code) ? "\n" : String.fromCharCode(code);
      // Its place among the saved files must not depend on where a run ends.
      if (progress.printed.length === 1) this.offerPrintout();
      if (progress.printed.length === MOST_PRINTED)
        ports.report({ severity: "notice", text: OUT_OF_PAPER, file: PRINTOUT });
    }
    this.core.clock.charge(Cost.Character);
  }

  /** Offers what has been printed as a file, if there is more of it. */
  offerPrintout(): void {
    const { progress, ports } = this.core;
    const { printed } = progress;
    const isNew = printed !== this.offered;
    // Assigned even if equal: comparing a string with itself is quick, and with a restored copy it is slow.
    this.offered = printed;
    if (!isNew) return;
    ports.offerLatest(PRINTOUT, () => new TextEncoder().encode(printed));
  }

  countColumns(): void {
    this.memory.bytes[At.Column] = this.cursorColumn;
  }

  /** Characters are waiting for a driver of the program's, and later ones must not overtake them. */
  private get isBehind(): boolean {
    return this.core.progress.hooks.requests.length > 0;
  }

  private send(device: Device, code: number): void {
    if (device === Device.Screen) this.show(code);
    else if (device === Device.Tape) writeTape(this.core, [code]);
    else if (device === Device.File && this.core.disk) this.core.disk.print(code);
    else this.print(code);
  }
}
