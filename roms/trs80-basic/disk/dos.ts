/** The documented calls of TRSDOS, as machine code makes them. DE points to a file's control block. */
import { hex } from "../../contracts/binary.ts";
import type { Z80Registers } from "../../contracts/cpu.ts";
import { ENTER_CODE } from "../../trs80/keys.ts";
import { BasicError } from "../errors.ts";
import { poke } from "../run/hardware.ts";
import type { Runtime } from "../run/runtime.ts";
import { exitToBasic, loadCode, needsDos, programOf, runCode } from "./command-files.ts";
import { ControlBlock } from "./control-block.ts";
import { DISK_COST } from "./costs.ts";
import { bytesOf, fileNameOf } from "./drive.ts";
import { DiskError } from "./errors.ts";
import { DiskAt, RST_0, SECTOR_BYTES } from "./map.ts";
import { timeText } from "./time.ts";

const enum Status {
  Done = 0,
  BadName = 19,
  NotFound = 24,
  DirectoryFull = 26,
  DiskFull = 27,
  AtEnd = 28,
  PastEnd = 29,
  NoProgram = 31,
  NotOpen = 38,
}

const MESSAGES: Partial<Record<number, string>> = {
  [Status.Done]: "NO ERROR",
  [Status.BadName]: "ILLEGAL FILE NAME",
  [Status.NotFound]: "FILE NOT IN DIRECTORY",
  [Status.DirectoryFull]: "DIRECTORY SPACE FULL",
  [Status.DiskFull]: "DISK SPACE FULL",
  [Status.AtEnd]: "END OF FILE ENCOUNTERED",
  [Status.PastEnd]: "RECORD NUMBER OUT OF RANGE",
  [Status.NoProgram]: "PROGRAM NOT FOUND",
  [Status.NotOpen]: "FILE NOT OPEN",
};

const STATUS_OF: Partial<Record<number, Status>> = {
  [DiskError.BadFileName]: Status.BadName,
  [DiskError.DiskFull]: Status.DiskFull,
  [DiskError.TooManyFiles]: Status.DirectoryFull,
};

const [CARRY, ZERO] = [0x01, 0x40];
const END_OF_TEXT = 3;
const [GET_BYTE, PUT_BYTE] = [0x0013, 0x001b];

/**
 * A status goes into A and the Z flag. With `returned` the call has set the registers itself, and with `left` it
 * does not come back to its caller.
 */
type Outcome = Status | "returned" | "left";
type Call = (runtime: Runtime, registers: Z80Registers, block: ControlBlock) => Outcome;

const exit: Call = (runtime) => (exitToBasic(runtime), "left");

const onOpenFile =
  (call: Call): Call =>
  (runtime, registers, block) =>
    block.isOpen ? call(runtime, registers, block) : Status.NotOpen;

function store(runtime: Runtime, address: number, text: string): void {
  bytesOf(text).forEach((byte, index) => poke(runtime, (address + index) & 0xffff, byte));
}

/** A message ends with a CR, which is sent, or with a 3, which is not. */
function messageAt({ memory }: Runtime, address: number): string {
  let end = address;
  while (end < 0xffff && memory.bytes[end] !== ENTER_CODE && memory.bytes[end] !== END_OF_TEXT) end++;
  return memory.text(address, end - address + Number(memory.bytes[end] === ENTER_CODE));
}

const open =
  (creates: boolean): Call =>
  ({ disk }, registers, block) => {
    const { drive } = disk!;
    const found = drive.find(block.spec);
    drive.chargeForDirectory();
    if (found < 0 && !creates) return Status.NotFound;
    block.open(found < 0 ? drive.create(block.spec) : found, registers.hl, registers.b);
    Object.assign(registers, { a: Status.Done, f: found < 0 ? ZERO | CARRY : ZERO });
    return "returned";
  };

const endStatus = ({ position, size, recordLength }: ControlBlock): Status =>
  position < size
    ? Status.Done
    : position < size + (recordLength || SECTOR_BYTES)
      ? Status.AtEnd
      : Status.PastEnd;

const recordAddress = (block: ControlBlock, { hl }: Z80Registers): number =>
  block.recordLength ? hl : block.buffer;

const write = onOpenFile(({ memory }, registers, block) => {
  block.write(memory.text(recordAddress(block, registers), block.recordLength || SECTOR_BYTES));
  return Status.Done;
});

const move = (offsetOf: (block: ControlBlock, recordBytes: number, record: number) => number): Call =>
  onOpenFile((_, { bc }, block) => {
    const offset = offsetOf(block, block.recordLength || SECTOR_BYTES, bc);
    if (offset < 0) return Status.PastEnd;
    block.moveTo(offset);
    return endStatus(block);
  });

const clockText =
  (from: number): Call =>
  (runtime, registers) => {
    store(runtime, registers.hl, timeText(runtime).slice(from, from + 8));
    registers.hl += 8;
    return "returned";
  };

/** By address. Each is named as in the manuals. */
const CALLS: Partial<Record<number, Call>> = {
  [DiskAt.Exit]: exit,
  [DiskAt.Abort]: exit,
  [DiskAt.Calls]: exit,
  /** CMNDI: obeys the command at HL. */
  0x4405(runtime, { hl }) {
    const command = messageAt(runtime, hl).trim();
    const [spec] = programOf(command).split(" ");
    const place = fileNameOf(spec) ? runtime.disk!.drive.find(spec) : -1;
    if (place < 0) throw needsDos(`the program gives the command "${command.slice(0, 64)}", which`);
    return (runCode(runtime, place, command), "left");
  },
  /** ERROR: bit 6 of A leaves out the code, and bit 7 asks to come back. */
  0x4409(runtime, registers, block) {
    const code = registers.a & 0x3f;
    const message = MESSAGES[code] ?? "UNKNOWN ERROR CODE";
    runtime.output.text(registers.a & 0x40 ? `${message}\r` : `*** ERRCOD=${code}, ${message} ***\r`);
    if (registers.a & 0x80) return "returned";
    exit(runtime, registers, block);
    runtime.ports.reportProgramError({ message });
    return "left";
  },
  /** FSPEC: copies the name at HL into the block. */
  0x441c({ memory }, registers, block) {
    const { 0: taken, 1: spec } = /^ *([A-Z\d/.:]*)/i.exec(memory.text(registers.hl, 64))!;
    block.spec = spec.toUpperCase();
    registers.hl += taken.length;
    Object.assign(registers, { a: memory.bytes[registers.hl], f: fileNameOf(spec) ? ZERO : 0 });
    return "returned";
  },
  /** INIT and OPEN: HL is a buffer, and B the record length. */
  0x4420: open(true),
  0x4424: open(false),
  /** CLOSE and KILL. */
  0x4428: onOpenFile(({ disk }, _, block) => (disk!.drive.chargeForDirectory(), block.close(), Status.Done)),
  0x442c: onOpenFile(({ disk }, _, block) => {
    disk!.drive.chargeForDirectory();
    disk!.drive.kill(block.place);
    block.spec = "";
    return Status.Done;
  }),
  /** LOAD and RUN. */
  0x4430(runtime, registers, block) {
    const place = runtime.disk!.drive.find(block.spec);
    if (place >= 0) registers.hl = loadCode(runtime, place);
    return place < 0 ? Status.NoProgram : Status.Done;
  },
  0x4433(runtime, _, block) {
    const place = runtime.disk!.drive.find(block.spec);
    return place < 0 ? Status.NoProgram : (runCode(runtime, place, block.spec), "left");
  },
  /** READ, WRITE and VERF: a record at HL, or a sector in the buffer. */
  0x4436: onOpenFile((runtime, registers, block) => {
    const status = endStatus(block);
    if (status === Status.Done)
      store(runtime, recordAddress(block, registers), block.read(block.recordLength || SECTOR_BYTES));
    return status;
  }),
  0x4439: write,
  0x443c: write,
  /** REW, POSN to the record in BC, BKSP and PEOF. */
  0x443f: onOpenFile((_, __, block) => ((block.position = 0), Status.Done)),
  0x4442: move((_, recordBytes, record) => record * recordBytes),
  0x4445: move(({ position }, recordBytes) => position - recordBytes),
  0x4448: move(({ size }) => size),
  /** DSPLY and PRINT: the message at HL. */
  0x4467: (runtime, { hl }) => (runtime.output.text(messageAt(runtime, hl)), Status.Done),
  0x446a(runtime, { hl }) {
    for (const code of bytesOf(messageAt(runtime, hl))) runtime.output.print(code);
    return Status.Done;
  },
  /** TIME and DATE: eight characters to HL. */
  0x446d: clockText(9),
  0x4470: clockText(0),
  /** FEXT: gives the name in the block the extension at HL, if it has none. */
  0x4473({ memory }, { hl }, block) {
    block.spec = block.spec.replace(
      /^([A-Z\d]+)(?![A-Z\d/])/i,
      (name) => `${name}/${memory.text(hl, 3).trim()}`,
    );
    return "returned";
  },
};

/** The ROM's calls for one byte of any device, when the device is an open file. */
const BYTE_CALLS: Partial<Record<number, Call>> = {
  [GET_BYTE](_, registers, block) {
    if (block.position >= block.size) return Status.AtEnd;
    Object.assign(registers, { a: block.read(1).charCodeAt(0), f: ZERO });
    return "returned";
  },
  [PUT_BYTE](_, registers, block) {
    block.write(String.fromCharCode(registers.a));
    registers.f = ZERO;
    return "returned";
  },
};

export const dosEntries = (): number[] => Object.keys(CALLS).map(Number);

const LAST_BYTE_ENTRY = Math.max(...Object.keys(BYTE_CALLS).map(Number));

/** Deals with the processor's arrival in the ROM, if it has come by way of the DOS. */
export function enterDos(runtime: Runtime): boolean {
  const { memory, board, disk } = runtime;
  const { registers } = board.cpu;
  if (registers.pc > LAST_BYTE_ENTRY) return false;
  const block = new ControlBlock(memory, disk!.drive, registers.de);
  const entry = memory.word(registers.sp) - 1;
  const isInTable = entry in CALLS || (entry >= DiskAt.Calls && entry < DiskAt.CallsEnd);
  const isDos = registers.pc === 0 && isInTable && memory.bytes[entry] === RST_0;
  const call = isDos ? CALLS[entry] : block.isOpen && BYTE_CALLS[registers.pc];
  if (isDos && !call) throw needsDos(`the program goes to ${hex(entry, 4)}H, which`);
  if (!call) return false;

  const outcome = attempt(() => call(runtime, registers, block));
  runtime.clock.charge(DISK_COST.fileByte);
  runtime.ports.waiting.forget();
  if (outcome === "left") return true;
  if (outcome !== "returned") Object.assign(registers, { a: outcome, f: outcome === Status.Done ? ZERO : 0 });
  if (isDos) board.cpu.pop();
  board.cpu.returnFromCall();
  return true;
}

function attempt(call: () => Outcome): Outcome {
  try {
    return call();
  } catch (error) {
    const status = error instanceof BasicError && STATUS_OF[error.code];
    if (!status) throw error;
    return status;
  }
}
